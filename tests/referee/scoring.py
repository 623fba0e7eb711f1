"""What an auction hand scores. Meld is given by side, as shown."""

from .rules import card_points, pack_for


def counted(shown, rules):
    return shown if shown >= rules["minimum_meld"] else 0


def makes_bid(shown, points, bid, rules):
    total = counted(shown, rules) + points
    enough = total > bid if rules["bid_must_be_exceeded"] else total >= bid
    return enough and points >= rules["bidder_minimum_points"]


def must_throw_in(shown, bid, rules):
    every_point = card_points(pack_for(rules), rules) + rules["last_trick"]
    is_hopeless = rules["throw_in"] != "never" and not makes_bid(shown, every_point, bid, rules)
    return is_hopeless or shown < rules["bidder_minimum_meld"]


def score_throw_in(meld, bidding_side, bid, rules):
    kept = [counted(shown, rules) if rules["throw_in_keeps_meld"] else 0 for shown in meld]
    return [
        -bid if side == bidding_side else points + rules["throw_in_bonus"]
        for side, points in enumerate(kept)
    ]


def settle_stakes(outcome, bidder, bid, trump, rules):
    """Each of three seats' units."""
    paid = [units for lowest, units in rules["stakes"] if bid >= lowest][-1]
    if outcome == "set" and rules["double_bete"]:
        paid *= 2
    if trump == "S" and rules["spades_double"]:
        paid *= 2
    scores = [0, 0, 0]
    for opponent in {0, 1, 2} - {bidder}:
        payer, payee = (opponent, bidder) if outcome == "made" else (bidder, opponent)
        scores[payer] -= paid
        scores[payee] += paid
    return scores


def score_hand(meld, trick_points, bidding_side, bid, rules, tricks_won=(0, 0, 0)):
    """Each side's score for a hand that was played out."""
    scores = []
    for side, (shown, points) in enumerate(zip(meld, trick_points, strict=True)):
        total = points + counted(shown, rules)
        if side == bidding_side:
            scores.append(total if makes_bid(shown, points, bid, rules) else -bid)
        elif points >= rules["save_meld"] or (rules["trick_saves_meld"] and tricks_won[side]):
            scores.append(total)
        else:
            scores.append(points if rules["keep_points_when_unsaved"] else 0)
    return scores
