"""How a hand of an auction game ends, and what each side scores.

The bidder's side makes its bid or is set, unless the hand is thrown in after the meld. The others
keep their meld if they take enough points. With stakes, only the bidder's payments count.
"""

from pinochle_sim.cards.cardsets import ACES, NO_CARDS, SPADES, count
from pinochle_sim.cards.sets import helper, small
from pinochle_sim.games.tricks import give_turn, is_played, note_choice, note_trump_lengths
from pinochle_sim.model.seating import partner_of, side_of
from pinochle_sim.model.state import MADE, PLAY_ON, SET, THROW_IN, THROWN_IN, VOID, Deal, TableRules
from pinochle_sim.rules.checks import MOST_STAKES
from pinochle_sim.rules.house import THROWING_IN

NEVER, ALLOWED = THROWING_IN.index("never"), THROWING_IN.index("allowed")


@helper
def shown_meld(deal: Deal, seat: int) -> int:
    """What a seat and any partner have shown."""
    return small(deal.meld[seat] + deal.meld[partner_of(seat, deal.rules)])


@helper
def counted_meld(deal: Deal, seat: int) -> int:
    """That meld, or none if it is under the table's minimum."""
    meld = shown_meld(deal, seat)
    return meld if meld >= deal.rules.minimum_meld else 0


@helper
def points_needed(deal: Deal) -> int:
    """The trick points with which the bidder's side makes its bid."""
    short = small(deal.bid + deal.rules.bid_must_be_exceeded - counted_meld(deal, deal.bidder))
    return max(short, deal.rules.bidder_minimum_points)


@helper
def makes_bid(deal: Deal, points: int) -> bool:
    return points >= points_needed(deal)


@helper
def must_throw_in(deal: Deal) -> bool:
    rules = deal.rules
    is_hopeless = (rules.throw_in != NEVER) & (not makes_bid(deal, rules.trick_points))
    return is_hopeless | (shown_meld(deal, deal.bidder) < rules.bidder_minimum_meld)


def offer_throw_in(deal: Deal) -> None:
    give_turn(deal, max(deal.bidder, 0))
    may_choose = (deal.rules.throw_in == ALLOWED) & is_played(deal) & (not must_throw_in(deal))
    deal.choices = PLAY_ON | THROW_IN if may_choose else NO_CARDS


def play_on_or_throw_in(deal: Deal) -> None:
    choices = deal.choices if deal.rules.throw_in == ALLOWED else NO_CARDS
    choice = choices & PLAY_ON or choices & THROW_IN
    is_thrown_in = is_played(deal) & ((choice == THROW_IN) | must_throw_in(deal))
    deal.outcome = THROWN_IN if is_thrown_in else deal.outcome
    note_trump_lengths(deal)
    deal.bidders_aces = count(deal.hands[max(deal.bidder, 0)] & ACES)

    trail = deal.trail  # playing on leaves no mark, as where there is no choice
    note_choice(deal, choice.bits)
    deal.trail = trail + (deal.trail - trail) * (choice == THROW_IN)


def count_buried_points(deal: Deal) -> None:
    """They join the bidder's only now, since the running count is open to all."""
    deal.points[side_of(deal.bidder, deal.rules)] += deal.buried_points * is_played(deal)


@helper
def _defenders_score(deal: Deal, side: int) -> int:
    rules, meld, points = deal.rules, counted_meld(deal, side), deal.points[side]
    won_a_trick = (deal.tricks[side] | deal.tricks[partner_of(side, rules)]) > 0
    is_saved = (points >= rules.save_meld) | (rules.trick_saves_meld & won_a_trick)
    if is_played(deal):
        return small(meld + points if is_saved else points * rules.keep_points_when_unsaved)
    if deal.outcome == THROWN_IN:
        return small(meld * rules.throw_in_keeps_meld + rules.throw_in_bonus)
    return meld  # none was shown, unless `no_marriage_keeps_meld` lets it count


def score_side(deal: Deal) -> None:
    side, points = deal.now.position, deal.points[deal.now.position]
    is_bidders = side == side_of(deal.bidder, deal.rules)
    is_made = is_played(deal) & makes_bid(deal, points)
    bidders_score = small(counted_meld(deal, side) + points if is_made else -deal.bid)
    deal.score[side] = bidders_score if is_bidders else _defenders_score(deal, side)
    outcome = deal.outcome
    deal.outcome = (MADE if is_made else SET) if is_bidders & is_played(deal) else outcome


@helper
def units_of(bid: int, rules: TableRules) -> int:
    """What a bid is worth, before any doubling."""
    units = small(0)
    for step in range(MOST_STAKES):
        units = max(units, small(rules.stake_units[step] if bid >= rules.stake_bids[step] else 0))
    return units


@helper
def stake_up_to(bid: int, rules: TableRules) -> int:
    """The highest step of the stakes that is at most this, or 0."""
    highest = small(0)
    for step in range(MOST_STAKES):
        highest = max(highest, small(rules.stake_bids[step] * (rules.stake_bids[step] <= bid)))
    return highest


def pay_stakes(deal: Deal) -> None:
    rules = deal.rules
    units = units_of(deal.bid, rules) * (deal.outcome != VOID)
    units *= 1 + (rules.spades_double & bool(deal.trump & SPADES))
    units *= 1 + (rules.double_bete & (deal.outcome == SET))
    from_each = small(units if deal.outcome == MADE else -units)
    deal.score[0] = from_each * (2 if deal.bidder == 0 else -1)
    deal.score[1] = from_each * (2 if deal.bidder == 1 else -1)
    deal.score[2] = from_each * (2 if deal.bidder == 2 else -1)
