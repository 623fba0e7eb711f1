"""Seats and sides. Comparisons stand in for division, which vector code lacks."""

from pinochle_sim.cards.sets import helper, small
from pinochle_sim.model.state import TableRules


@helper
def seat_after(seat: int, places: int, rules: TableRules) -> int:
    """The seat so many places to the left."""
    ahead = small(seat + places)
    return small(ahead - (rules.seats if ahead >= rules.seats else 0))


@helper
def side_of(seat: int, rules: TableRules) -> int:
    return small(seat - (rules.sides if seat >= rules.sides else 0))


@helper
def partner_of(seat: int, rules: TableRules) -> int:
    """The seat opposite, or -1 where each plays for himself."""
    return seat ^ 2 if rules.seats == 4 else -1


@helper
def ally_of(seat: int, bidder: int, rules: TableRules) -> int:
    """A seat's partner or, among three, its fellow defender; -1 if it has neither."""
    return small(
        3 - seat - bidder if (rules.seats == 3) & (seat != bidder) else partner_of(seat, rules)
    )
