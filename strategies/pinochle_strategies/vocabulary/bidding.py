"""The auction: what has been called, and what a count may be made of."""

from typing import Any

from pinochle_sim.cards.cardsets import ALL_CARDS
from pinochle_sim.cards.sets import Cards, helper, small
from pinochle_sim.games.scoring import units_of
from pinochle_sim.model.formula import Given, Setting, Term, Value, operation, term
from pinochle_sim.model.view import View
from pinochle_sim.rules.bids import legal_bid_after, legal_bid_up_to
from pinochle_sim.rules.house import HIGHEST_BID
from pinochle_strategies.helpers import nameable_suits, scaled
from pinochle_strategies.vocabulary import needs
from pinochle_strategies.vocabulary.amounts import define_figure
from pinochle_strategies.vocabulary.arithmetic import (
    FAR,
    between,
    greatest,
    number_held,
    overlap,
    plus,
)
from pinochle_strategies.vocabulary.conditions import LIKELY_TRICKS, VOIDS, define_condition
from pinochle_strategies.vocabulary.meld_jump import tens_shown_by
from pinochle_strategies.vocabulary.melds import OPEN_PLACES, YOUR_MELD
from pinochle_strategies.vocabulary.players import BIDDER, define_deed, seats_where
from pinochle_strategies.vocabulary.suits import define_suit
from pinochle_strategies.vocabulary.word import define

LIMIT = Given("limit")
COUNTS_MOST = Setting("the suit that counts most")
"""Filled in once all of a strategy's count is known."""


@operation
def suits_to_count(view: View) -> Cards:
    """Those that you could name. With none, a kitty or a partner might still give you any."""
    return nameable_suits(view) or ALL_CARDS


@operation
def as_value(view: View, count: int) -> int:
    """A value of 0 would leave the hand to the base strategy."""
    return count or small(-HIGHEST_BID)


@operation
def as_limit(view: View, value: int, more: int) -> int:
    return small((0 if value == -HIGHEST_BID else value) + more)


@operation
def highest_bid(view: View) -> int:
    return view.bid


@operation
def units(view: View) -> int:
    return units_of(view.bid, view.rules)


@operation
def lowest_bid(view: View) -> int:
    return view.lowest_bid


@operation
def bids_above(view: View, times: int) -> Cards:
    """Those who have bid at all, or with `times` at 2, more than once."""
    bids, firsts, again = view.bids, view.first_bids, small(times - 1)
    return seats_where(
        bids[0] > small(firsts[0] * again),
        bids[1] > small(firsts[1] * again),
        bids[2] > small(firsts[2] * again),
        bids[3] > small(firsts[3] * again),
    )


@operation
def passed(view: View) -> Cards:
    return seats_where(view.passed[0], view.passed[1], view.passed[2], view.passed[3])


@helper
def _is_opener(view: View, seat: int) -> bool:
    first = view.first_bids[seat]
    return (first > 0) & (small(first - view.jumps[seat]) == legal_bid_after(0, view.rules))


@helper
def _opened(view: View, seat: int, bid: int) -> bool:
    return _is_opener(view, seat) & (view.first_bids[seat] == bid)


@operation
def opened(view: View, bid: int) -> Cards:
    zero, one = _opened(view, 0, bid), _opened(view, 1, bid)
    return seats_where(zero, one, _opened(view, 2, bid), _opened(view, 3, bid))


@helper
def _raised(view: View, seat: int, steps: int) -> bool:
    """The bid before his was the highest legal one below the lowest that he could have made."""
    rules, first = view.rules, view.first_bids[seat]
    lowest = small(first - view.jumps[seat])
    before = legal_bid_up_to(lowest - 1, rules)
    before = small(lowest - rules.bid_step) if _is_opener(view, seat) else before
    return (first > 0) & (small(first - before) == small(steps * rules.bid_step))


@operation
def raised(view: View, steps: int) -> Cards:
    zero, one = _raised(view, 0, steps), _raised(view, 1, steps)
    return seats_where(zero, one, _raised(view, 2, steps), _raised(view, 3, steps))


@operation
def partners_meld(view: View) -> int:
    return small(scaled(view, 10 * tens_shown_by(view, view.partner)))


@operation
def number_passed(view: View) -> int:
    return view._deal.passes


BID, LOWEST_BID, PARTNERS_MELD = map(Term, (highest_bid, lowest_bid, partners_meld))
_CALLS: dict[str, Any] = {"needs": (needs.AUCTION,), "reads_the_auction": True}
_WHILE_OPEN: dict[str, Any] = {"needs": (needs.AUCTION, needs.BIDDING), "reads_the_auction": True}
_AGREED: dict[str, Any] = _CALLS | {"is_signal": True}
_MELD_SHOWN: dict[str, Any] = _AGREED | {"needs": (needs.MELD_JUMP,)}

define_deed(
    "has bid | bid", "has not bid | did not bid", term(bids_above, 1), "At any turn", **_CALLS
)
define_deed(
    "has bid twice | has bid again | has bid two/2 times",
    "has not bid twice",
    term(bids_above, 2),
    "Or more often",
    **_CALLS,
)
define_deed(
    "has passed | passed",
    "has not passed | is still in",
    Term(passed),
    "He is out of the auction",
    **_CALLS,
)
define_deed(
    "holds the bid | has the [highest] bid",
    "does not hold the bid",
    BIDDER,
    "His is the highest",
    **_CALLS,
)
define_deed(
    "opened {number} | [has] opened [at/with] {number}",
    "did not open {number}",
    lambda seats, bid: term(overlap, seats, term(opened, bid)),
    "His was the auction's first bid, and it was that",
    **_AGREED,
)
define_deed(
    "raised by {number} | [has] raised/jumped [by] {number} [steps]",
    "did not raise by {number}",
    lambda seats, steps: term(overlap, seats, term(raised, steps)),
    "His first bid was so many steps over the highest",
    **_AGREED,
)
define_figure("the bid is {amount}", BID, "The highest so far; 0 with none", **_CALLS)
define_figure(
    "the bid is worth {amount} unit(s)",
    Term(units),
    "By the stakes, before any doubling",
    **_CALLS | {"needs": (needs.STAKES,)},
)
define_figure("the next bid is {amount}", LOWEST_BID, "The lowest that you may make", **_WHILE_OPEN)
define_figure(
    "{amount} player(s) has/have passed",
    Term(number_passed),
    "So far",
    also="after {amount} passes",
    **_WHILE_OPEN,
)
_SHORT_BY = plus(LOWEST_BID, YOUR_MELD, -1)
define_condition(
    "your meld covers the next bid",
    "your meld does not cover the next bid",
    term(between, _SHORT_BY, -FAR, 0),
    "With no tricks",
    **_WHILE_OPEN,
)
define_figure(
    "the next bid is {amount} above your meld", _SHORT_BY, "What you must find", **_WHILE_OPEN
)
_CALLING = _CALLS | {"needs": (needs.AUCTION, needs.CALLING)}
define_figure(
    "your count is {amount}",
    LIMIT,
    "Your limit at this turn",
    also="your limit is {amount} | your hand counts {amount}",
    **_CALLING,
)
define_figure(
    "your count is {amount} above the next bid",
    plus(LIMIT, LOWEST_BID, -1),
    "From 0 up, you can afford to bid",
    **_CALLING,
)
define_condition(
    "partner has shown meld",
    "partner has shown no meld | partner has not shown meld | partner has shown nothing",
    term(between, PARTNERS_MELD, 1, FAR),
    "By the size of his first bid",
    **_MELD_SHOWN,
)
define_figure("partner has shown {amount} meld", PARTNERS_MELD, "Ten for each step", **_MELD_SHOWN)
define_suit(
    "the suit that counts most",
    COUNTS_MOST,
    "By your sentences' count or, with none, by meld. All that tie",
    also="your best suit",
    needs=(needs.AUCTION, needs.Need(lambda _, moment: moment != "count", "is not counted yet")),
)


def _over(cards: Value, number: Value) -> Value:
    return term(greatest, plus(term(number_held, cards), number, -1), 0, 0, 0)


define(
    "countable",
    "{cards:bare} over {number}",
    _over,
    "Those beyond so many",
    also="{cards} beyond/after {number}",
)
define("countable", "{cards:bare}", lambda cards: term(number_held, cards), "Duplicates count")
define("countable", "void", VOIDS, "A suit of which you hold no card")
define(
    "countable",
    "likely trick",
    LIKELY_TRICKS,
    "An ace; a ten, if you hold all the aces of its suit; and each trump beyond a quarter of a "
    "hand, though no ace counts twice",
    needs=(needs.NAMED_TRUMP,),
)
define(
    "countable",
    "open place",
    OPEN_PLACES,
    "The one card that you lack for a run in any suit, an around or a pinochle, but not a double",
)
