"""The cards, the shape of each game, and the default house rules."""

from copy import deepcopy

RANKS = "9JQKTA"  # Low to high.
SUITS = "SHDC"
RANK_NAMES = {"A": "ace", "T": "ten", "K": "king", "Q": "queen", "J": "jack", "9": "nine"}

SEATS = {"two-handed": 2, "three-handed": 3, "double-deck": 4, "partnership": 4}
SIDES = {"two-handed": 2, "three-handed": 3, "double-deck": 2, "partnership": 2}
STOCK_SIZE = 23

TWO_HANDED = {
    "card_points": {"ace": 11, "ten": 10, "king": 4, "queen": 3, "jack": 2, "nine": 0},
    "last_trick": 10,
    "must_beat": "never",
    "game_points": 1000,
    "game_hands": 50,
    "meld": {
        "run": 150,
        "royal_marriage": 40,
        "marriage": 20,
        "dix": 10,
        "aces_around": 100,
        "kings_around": 80,
        "queens_around": 60,
        "jacks_around": 40,
        "pinochle": 40,
    },
}
AUCTION = {
    "card_points": {"ace": 1, "ten": 1, "king": 1, "queen": 0, "jack": 0, "nine": 0},
    "last_trick": 1,
    "must_beat": "always",
    "game_points": 0,
    "game_hands": 8,
    "beat_suit_after_ruff": False,
    "first_bid": 26,
    "dropped_bid": 25,
    "steps_of_five_from": 30,
    "bid_must_be_exceeded": False,
    "marriage_to_name_trump": False,
    "first_lead": "bidder",
    "lead_trump_first": False,
    "minimum_meld": 0,
    "bidder_minimum_points": 0,
    "save_meld": 1,
    "keep_points_when_unsaved": True,
    "bid_step": 1,
    "all_pass": "dealer",
    "throw_in": "never",
    "bidder_minimum_meld": 0,
    "throw_in_keeps_meld": True,
    "throw_in_bonus": 0,
    "no_marriage_keeps_meld": False,
    "trick_saves_meld": False,
    "one_bid_each": False,
    "bury_any": False,
    "defenders_meld": True,
    "run_counts_as_marriage": False,
    "meld": {
        "run": [15, 150],
        "royal_marriage": 4,
        "marriage": 2,
        "dix": 1,
        "aces_around": [10, 100],
        "kings_around": [8, 80],
        "queens_around": [6, 60],
        "jacks_around": [4, 40],
        "pinochle": [4, 30],
        "run_extra_card": 0,
    },
}
THREE_HANDED = AUCTION | {
    "misdeal_nines": 0,
    "kitty_cards": 3,
    "double_pack": False,
    "stakes": [],
    "double_bete": False,
    "spades_double": False,
}
DOUBLE_DECK = AUCTION | {
    "last_trick": 2,
    "game_hands": 5,
    "first_bid": 51,
    "dropped_bid": 50,
    "steps_of_five_from": 60,
    "save_meld": 20,
    "pass_cards": 0,
    "meld": {
        "run": [15, 150, 225, 300],
        "royal_marriage": 4,
        "marriage": 2,
        "dix": 0,
        "aces_around": [10, 100, 150, 200],
        "kings_around": [8, 80, 120, 160],
        "queens_around": [6, 60, 90, 120],
        "jacks_around": [4, 40, 60, 80],
        "pinochle": [4, 30, 60, 90],
        "run_extra_card": 0,
    },
}
PARTNERSHIP = AUCTION | {
    "game_points": 150,
    "game_hands": 50,
    "first_bid": 25,
    "steps_of_five_from": 0,
    "pass_cards": 4,
    "misdeal_nines": 0,
    "kitty_cards": 0,
}
DEFAULTS = {
    "two-handed": TWO_HANDED,
    "three-handed": THREE_HANDED,
    "double-deck": DOUBLE_DECK,
    "partnership": PARTNERSHIP,
}


def tenfold(value):
    if isinstance(value, dict):
        return {key: tenfold(each) for key, each in value.items()}
    return [10 * each for each in value] if isinstance(value, list) else 10 * value


RULE_SETS = {
    "partnership-classic": {
        "game": "partnership",
        "card_points": tenfold(PARTNERSHIP["card_points"]),
        "meld": tenfold(PARTNERSHIP["meld"]) | {"run_extra_card": 40},
        "last_trick": 10,
        "first_bid": 250,
        "dropped_bid": 250,
        "bid_step": 10,
        "game_points": 1500,
        "save_meld": 10,
        "throw_in": "allowed",
    },
    "double-deck-club": {
        "game": "double-deck",
        "first_bid": 50,
        "game_points": 500,
        "game_hands": 50,
        "marriage_to_name_trump": True,
        "minimum_meld": 20,
        "bidder_minimum_meld": 20,
        "bidder_minimum_points": 20,
        "keep_points_when_unsaved": False,
        "throw_in": "hopeless",
    },
    "auction": {
        "game": "three-handed",
        "card_points": TWO_HANDED["card_points"],
        "meld": TWO_HANDED["meld"],
        "last_trick": 10,
        "first_bid": 300,
        "dropped_bid": 300,
        "bid_step": 10,
        "steps_of_five_from": 0,
        "all_pass": "redeal",
        "throw_in": "allowed",
        "bury_any": True,
        "defenders_meld": False,
        "stakes": [[300, 1], *([bid, (bid - 300) // 25] for bid in range(350, 601, 50))],
        "double_bete": True,
        "spades_double": True,
    },
    "three-handed-double": {
        "game": "three-handed",
        "double_pack": True,
        "card_points": tenfold(DOUBLE_DECK["card_points"]),
        "meld": tenfold(DOUBLE_DECK["meld"]),
        "last_trick": 20,
        "first_bid": 500,
        "dropped_bid": 500,
        "bid_step": 10,
        "steps_of_five_from": 0,
        "game_points": 4550,
        "game_hands": 50,
        "save_meld": 10,
        "throw_in": "allowed",
        "throw_in_bonus": 100,
    },
}


def rules_for(game, **changes):
    """The game's rules, shaped like a rules file; changes to a nested table merge into it."""
    rules = {"game": game, **deepcopy(DEFAULTS[game])}
    if changes.get("double_pack"):
        rules.update(kitty_cards=2, meld=deepcopy(DOUBLE_DECK["meld"]))
    merge(rules, changes, game)
    return rules


def merge(table, changes, game):
    for key, value in changes.items():
        if key not in table:
            raise ValueError(f"{game} has no rule called {key}")
        if isinstance(table[key], dict):
            merge(table[key], value, game)
        else:
            table[key] = value


def pack_for(rules):
    if rules["game"] == "double-deck" or rules.get("double_pack"):
        return [rank + suit for suit in SUITS for rank in RANKS if rank != "9"] * 4
    return [rank + suit for suit in SUITS for rank in RANKS] * 2


def hand_size(rules):
    if rules["game"] == "two-handed":
        return 12
    return (len(pack_for(rules)) - rules.get("kitty_cards", 0)) // SEATS[rules["game"]]


def height(card):
    return RANKS.index(card[0])


def in_suit(cards, suit):
    return [card for card in cards if card[1] == suit]


def card_points(cards, rules):
    return sum(rules["card_points"][RANK_NAMES[card[0]]] for card in cards)
