"""The auction games: three-handed, double-deck and partnership."""

from .following import legal_cards, trick_winner
from .meld import MELD_CLASS, count_meld
from .rules import SEATS, SIDES, SUITS, card_points, hand_size, in_suit
from .scoring import counted, makes_bid, must_throw_in, score_hand, score_throw_in, settle_stakes
from .transcript import require


def is_legal_bid(bid, standing, rules):
    """`standing` is the last bid made, or None."""
    if bid < rules["first_bid"] or (standing is not None and bid <= standing):
        return False
    in_fives = 0 < rules["steps_of_five_from"] < bid
    return bid % (rules["bid_step"] * (5 if in_fives else 1)) == 0


def lowest_bid(standing, rules):
    bid = rules["first_bid"] if standing is None else standing
    while not is_legal_bid(bid, standing, rules):
        bid += 1
    return bid


def hold_auction(dealer, rules, players):
    """Returns the bidder and his bid, both None if nobody takes it, and the calls."""
    seats = SEATS[rules["game"]]
    waiting = [(dealer + step) % seats for step in range(1, seats + 1)]
    calls = []
    standing = None
    # The one seat left is the high bidder, or else the dealer, who has not had a turn.
    while len(waiting) > 1 or (waiting and standing is None and rules["all_pass"] == "redeal"):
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
        if rules["one_bid_each"] and seat == dealer and standing is not None:
            [highest] = [call["seat"] for call in calls if call["bid"] == standing]
            return highest, standing, calls
    if not waiting:
        return None, None, calls
    return waiting[0], rules["dropped_bid"] if standing is None else standing, calls


def is_misdeal(hands, rules):
    nines = max(sum(card[0] == "9" for card in hand) for hand in hands)
    return 0 < rules.get("misdeal_nines", 0) <= nines


def nameable_suits(hand, rules):
    if rules["marriage_to_name_trump"]:
        return [suit for suit in SUITS if "K" + suit in hand and "Q" + suit in hand]
    return list(SUITS)


def bury(hand, bidder, trump, rules, players):
    buried = []
    for _ in range(rules["kitty_cards"]):
        others = [card for card in hand if card[0] != "A" and card[1] != trump]
        legal = hand if rules["bury_any"] or not others else others
        buried.append(players.choose(bidder, "bury", sorted(set(legal))))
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
    for number in range(1, hand_size(rules) + 1):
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


def exchange(hands, bidder, trump, rules, players):
    """Bury and pass, where the rules have them and there is a trump. Returns the cards buried."""
    buried = []
    if rules.get("kitty_cards"):
        buried = bury(hands[bidder], bidder, trump, rules, players) if trump else []
        players.note("buried", buried)
    if rules.get("pass_cards"):
        givers = [(bidder + 2) % 4, bidder] if trump else []
        passed = [pass_cards(hands, giver, rules, players) for giver in givers]
        players.note("passed", passed or [[], []])
    return buried


def play_auction_game(deal, rules, players):
    """Play the hand out, and return its rows of the seats table."""
    sides = SIDES[rules["game"]]
    hands = [list(cards) for cards in deal["hands"]]
    seats = [dict.fromkeys(["meld", "tricks", "trump_length", *MELD_CLASS], 0) for _ in hands]
    meld, points, tricks_won = [0] * sides, [0] * sides, [0] * sides

    def show_meld(seat):
        total, times = count_meld(hands[seat], trump, rules)
        seats[seat].update(times, meld=total)
        meld[seat % sides] += total

    def end(outcome, score):
        if rules.get("stakes") and outcome != "void":
            score = settle_stakes(outcome, bidder, bid, trump, rules)
        facts = {"meld": meld, "trick_points": points, "outcome": outcome, "score": score}
        for key, value in facts.items():
            players.note(key, value)
        return seats

    bidder, bid, calls = None, None, []
    if not is_misdeal(hands, rules):
        bidder, bid, calls = hold_auction(deal["dealer"], rules, players)
    for key, value in {"bids": calls, "bidder": bidder, "bid": bid}.items():
        players.note(key, value)
    trump = None
    if bidder is not None:
        hands[bidder].extend(deal.get("kitty", []))
        if suits := nameable_suits(hands[bidder], rules):
            trump = players.choose(bidder, "trump", suits)
    players.note("trump", trump)
    buried = exchange(hands, bidder, trump, rules, players)

    if bidder is None:
        return end("void", [0] * sides)
    ours = bidder % sides
    for seat in range(len(hands)):
        if trump:
            seats[seat]["trump_length"] = len(in_suit(hands[seat], trump))
        defends = seat % sides != ours
        if defends and not rules["defenders_meld"]:
            continue
        if trump or (rules["no_marriage_keeps_meld"] and defends):
            show_meld(seat)
    if not trump:
        score = [-bid if side == ours else counted(meld[side], rules) for side in range(sides)]
        return end("no-marriage", score)
    if must_throw_in(meld[ours], bid, rules) or (
        rules["throw_in"] == "allowed" and players.choose(bidder, "throw-in", [False, True])
    ):
        return end("thrown-in", score_throw_in(meld, ours, bid, rules))

    leader = bidder if rules["first_lead"] == "bidder" else (deal["dealer"] + 1) % len(hands)
    tricks = play_tricks(hands, leader, trump, rules, players)
    points[ours] += card_points(buried, rules)
    for winner, cards in tricks:
        seats[winner]["tricks"] += 1
        tricks_won[winner % sides] += 1
        points[winner % sides] += card_points(cards, rules)
    last_winner, _ = tricks[-1]
    points[last_winner % sides] += rules["last_trick"]
    outcome = "made" if makes_bid(meld[ours], points[ours], bid, rules) else "set"
    return end(outcome, score_hand(meld, points, ours, bid, rules, tricks_won))
