"""Checks one hand by playing it again from the dealt cards."""

from collections import Counter

from .auction import play_auction_game
from .rules import SEATS, STOCK_SIZE, hand_size, pack_for
from .transcript import Transcript, require
from .two_handed import play_two_handed

COMMON_KEYS = {"deal", "rotation", "dealer", "hands", "tricks", "decisions"}
GAME_KEYS = {"upcard", "stock", "bids", "bidder", "bid", "kitty", "buried", "passed"}
# A game that usually has a kitty or a pass may keep their keys, empty, at a table that has none.
LEFT_EMPTY = {"three-handed": {"kitty": [], "buried": []}, "partnership": {"passed": [[], []]}}


def check_hand(record, rules):
    """Raise AssertionError at the first fault in a `replay --json` record.

    Returns {"seats": rows}, by seat, as the seats table should hold them.
    """
    transcript = Transcript(record)
    try:
        check_keys(record, rules)
        check_deal(record, rules)
        seats = play_hand(record, rules, transcript)
        transcript.finish()
    except AssertionError as fault:
        fault.args = (f"deal {record.get('deal')}, rotation {record.get('rotation')}: {fault}",)
        raise
    return {"seats": seats}


def play_hand(deal, rules, players):
    """Play the dealt cards out. `players` has a Transcript's `choose`, `note` and `note_trick`."""
    play = play_two_handed if rules["game"] == "two-handed" else play_auction_game
    return play(deal, rules, players)


def keys_for(rules):
    if rules["game"] == "two-handed":
        return {"upcard", "stock"}
    kitty = {"kitty", "buried"} if rules.get("kitty_cards") else set()
    return {"bids", "bidder", "bid"} | kitty | ({"passed"} if rules.get("pass_cards") else set())


def check_keys(record, rules):
    game, wanted = rules["game"], keys_for(rules)
    missing = (COMMON_KEYS | wanted) - set(record)
    require(not missing, f"the record lacks {sorted(missing)}")
    empty = {key for key, value in LEFT_EMPTY.get(game, {}).items() if record.get(key) == value}
    stray = (GAME_KEYS & set(record)) - wanted - empty
    require(not stray, f"{sorted(stray)} do not belong in a {game} record under these rules")
    if game != "two-handed":
        melded = any("meld" in trick for trick in record["tricks"])
        require(not melded, f"a meld does not belong in a {game} trick")


def check_deal(record, rules):
    game = rules["game"]
    require(record["dealer"] in range(SEATS[game]), f"dealer {record['dealer']!r} is not a seat")
    sizes = [len(hand) for hand in record["hands"]]
    require(sizes == [hand_size(rules)] * SEATS[game], f"the hands have the wrong sizes: {sizes}")
    dealt = Counter(card for hand in record["hands"] for card in hand)
    if game == "two-handed":
        require(len(record["stock"]) == STOCK_SIZE, f"the stock has {len(record['stock'])} cards")
        dealt.update([record["upcard"], *record["stock"]])
    if size := rules.get("kitty_cards"):
        require(len(record["kitty"]) == size, f"the kitty has {len(record['kitty'])} cards")
        dealt.update(record["kitty"])
    pack = Counter(pack_for(rules))
    require(
        dealt == pack,
        f"the deal is not a whole pack: it lacks {list((pack - dealt).elements())} "
        f"and has an extra {list((dealt - pack).elements())}",
    )
