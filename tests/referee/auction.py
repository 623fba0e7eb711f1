"""The auction games: three-handed, double-deck and partnership."""

from .following import legal_cards, trick_winner
from .meld import MELD_CLASS, count_meld
from .rules import HAND_SIZE, KITTY_SIZE, SEATS, SIDES, SUITS, card_points, in_suit
from .transcript import require


def is_legal_bid(bid, standing, rules):
    """`standing` is the last bid made, or None."""
    if bid < rules["first_bid"] or (standing is not None and bid <= standing):
        return False
    fives_from = rules["steps_of_five_from"]
    return fives_from == 0 or bid <= fives_from or bid % 5 == 0


def lowest_bid(standing, rules):
    bid = rules["first_bid"] if standing is None else standing
    while not is_legal_bid(bid, standing, rules):
        bid += 1
    return bid


def hold_auction(dealer, rules, players):
    """Returns the bidder and his bid."""
    seats = SEATS[rules["game"]]
    waiting = [(dealer + step) % seats for step in range(1, seats + 1)]
    calls = []
    standing = None
    # The one seat left is the high bidder, or else the dealer, who has not had a turn.
    while len(waiting) > 1:
        seat = waiting.pop(0)
        bid = players.choose(seat, "bid", [lowest_bid(standing, rules)])
        calls.append({"seat": seat, "bid": bid})
        if bid is not None:
            require(
                type(bid) is int and is_legal_bid(bid, standing, rules),
                f"illegal bid of {bid!r} by seat {seat}, with the bid standing at {standing}",
            )
            standing = bid
            waiting.append(seat)
    bid = rules["dropped_bid"] if standing is None else standing
    players.note("bids", calls)
    players.note("bidder", waiting[0])
    players.note("bid", bid)
    return waiting[0], bid


def nameable_suits(hand, rules):
    if rules["marriage_to_name_trump"]:
        return [suit for suit in SUITS if "K" + suit in hand and "Q" + suit in hand]
    return list(SUITS)


def bury(hand, bidder, trump, players):
    buried = []
    for _ in range(KITTY_SIZE):
        others = [card for card in hand if card[0] != "A" and card[1] != trump]
        buried.append(players.choose(bidder, "bury", sorted(set(others or hand))))
        hand.remove(buried[-1])
    return buried


def pass_cards(hands, giver, rules, players):
    passed = []
    for _ in range(rules["pass_cards"]):
        passed.append(players.choose(giver, "pass", sorted(set(hands[giver]))))
        hands[giver].remove(passed[-1])
    hands[(giver + 2) % 4].extend(passed)
    return passed


def play_tricks(hands, leader, trump, rules, players):
    """Returns each trick as (winner, cards)."""
    tricks = []
    for number in range(1, HAND_SIZE[rules["game"]] + 1):
        players.note_trick(number, "leader", leader)
        trick = []
        for position in range(len(hands)):
            seat = (leader + position) % len(hands)
            legal = legal_cards(hands[seat], trick, trump, rules)
            if number == 1 and position == 0 and rules["lead_trump_first"]:
                legal = in_suit(legal, trump) or legal
            trick.append(players.choose(seat, "play", legal))
            hands[seat].remove(trick[-1])
        leader = (leader + trick_winner(trick, trump)) % len(hands)
        players.note_trick(number, "cards", trick)
        players.note_trick(number, "winner", leader)
        tricks.append((leader, trick))
    return tricks


def score_hand(meld, trick_points, bidding_side, bid, rules):
    """Each side's score for a played auction hand, from its meld as shown and its trick points."""
    scores = []
    for side, (shown, points) in enumerate(zip(meld, trick_points, strict=True)):
        total = points + (shown if shown >= rules["minimum_meld"] else 0)
        if side == bidding_side:
            enough = total > bid if rules["bid_must_be_exceeded"] else total >= bid
            scores.append(total if enough and points >= rules["bidder_minimum_points"] else -bid)
        elif points >= rules["save_meld"]:
            scores.append(total)
        else:
            scores.append(points if rules["keep_points_when_unsaved"] else 0)
    return scores


def play_auction_game(deal, rules, players):
    """Play the hand out, and return its rows of the seats table."""
    game = rules["game"]
    sides = SIDES[game]
    hands = [list(cards) for cards in deal["hands"]]
    seats = [dict.fromkeys(["meld", "tricks", "trump_length", *MELD_CLASS], 0) for _ in hands]
    meld, points = [0] * sides, [0] * sides

    bidder, bid = hold_auction(deal["dealer"], rules, players)
    if game == "three-handed":
        hands[bidder].extend(deal["kitty"])
    suits = nameable_suits(hands[bidder], rules)
    trump = players.choose(bidder, "trump", suits) if suits else None
    players.note("trump", trump)

    if game == "three-handed":
        buried = bury(hands[bidder], bidder, trump, players) if trump else []
        players.note("buried", buried)
        points[bidder] += card_points(buried, rules)
    if game == "partnership":
        givers = [(bidder + 2) % 4, bidder]
        passed = [pass_cards(hands, giver, rules, players) if trump else [] for giver in givers]
        players.note("passed", passed)

    if trump:
        for seat, hand in enumerate(hands):
            total, times = count_meld(hand, trump, rules)
            seats[seat].update(times, meld=total, trump_length=len(in_suit(hand, trump)))
            meld[seat % sides] += total
        leader = bidder if rules["first_lead"] == "bidder" else (deal["dealer"] + 1) % len(hands)
        tricks = play_tricks(hands, leader, trump, rules, players)
        for winner, cards in tricks:
            seats[winner]["tricks"] += 1
            points[winner % sides] += card_points(cards, rules)
        last_winner, _ = tricks[-1]
        points[last_winner % sides] += rules["last_trick"]
        score = score_hand(meld, points, bidder % sides, bid, rules)
    else:
        score = [-bid if side == bidder % sides else 0 for side in range(sides)]

    players.note("meld", meld)
    players.note("trick_points", points)
    players.note("score", score)
    return seats
