"""Conditions about your hand, the trick, the cards that are out, and the score."""

from typing import Any

from pinochle_sim.cards import cardsets
from pinochle_sim.cards.cardsets import ALL_CARDS, NINES, NO_CARDS, greatest_length
from pinochle_sim.cards.sets import Cards, small
from pinochle_sim.games import scoring
from pinochle_sim.games.tricks import following
from pinochle_sim.model.formula import TRUE, Term, Value, all_of, operation, opposite, term
from pinochle_sim.model.seating import side_of
from pinochle_sim.model.view import View
from pinochle_strategies import helpers
from pinochle_strategies.vocabulary import needs
from pinochle_strategies.vocabulary.amounts import define_figure
from pinochle_strategies.vocabulary.arithmetic import (
    BEATERS,
    FAR,
    HAND,
    LEADING,
    LED,
    OUT,
    SIDE,
    SUIT_LED,
    TRUMP,
    between,
    in_following,
    number_held,
    number_out,
    overlap,
    plus,
)
from pinochle_strategies.vocabulary.cards import WILL_HOLD
from pinochle_strategies.vocabulary.players import ALLY, winner
from pinochle_strategies.vocabulary.suits import shortest, with_
from pinochle_strategies.vocabulary.word import Word, define, define_both


def define_condition(yes: str, no: str, truth: Any, explanation: str, **more: Any) -> Word:
    """Add a condition and its opposite. One about following is false on lead, either way."""
    within = in_following if needs.FOLLOWING in more.get("needs", ()) else None
    return define_both("condition", yes, no, truth, explanation, within, **more)


def _any_of(source: Value) -> Any:
    return lambda cards: term(overlap, source, cards)


# Your hand, and the cards that are out.


@operation
def number_of_suits(view: View, suits: Cards) -> int:
    return small(cardsets.count(suits & NINES))


@operation
def longest_length(view: View, among: Cards) -> int:
    return small(greatest_length(view.hand & among))


@operation
def number_different(view: View, cards: Cards) -> int:
    return small(cardsets.count(cards & view.hand))


@operation
def likely_tricks(view: View, trump: Cards) -> int:
    return helpers.likely_tricks(view, trump)


VOIDS = term(number_of_suits, opposite(with_(TRUE)))
LIKELY_TRICKS = term(likely_tricks, TRUMP)
_TRUMP: dict[str, Any] = {"needs": (needs.NAMED_TRUMP,)}
define_condition(
    "you hold {cards} | you have {cards}",
    "you hold no {cards:bare} | you have no {cards} | you do not hold/have {cards} "
    "| you lack {cards}",
    _any_of(HAND),
    "At least one",
)
define_figure(
    "you hold {amount} {cards:plural}",
    lambda cards: term(number_held, cards),
    "Duplicates count",
    also="you have {amount} {cards}",
)
define_figure(
    "you hold {amount} different {cards:plural}",
    lambda cards: term(number_different, cards),
    "Duplicates do not count, so different aces are aces of different suits",
    also="you have {amount} different {cards}",
)
define_figure(
    "you hold {kind:plural} in {amount} suit(s)",
    lambda cards: term(number_of_suits, with_(cards)),
    "At least one in each",
    also="you have {kind} in {amount} suits",
)
define_figure(
    "your longest suit has {amount} card(s)", term(longest_length, ALL_CARDS), "Trump or not"
)
define_figure(
    "your longest side suit has {amount} card(s)", term(longest_length, SIDE), "Or none", **_TRUMP
)
define_figure(
    "your shortest side suit has {amount} card(s)",
    term(longest_length, term(shortest, SIDE)),
    "A void is not the shortest",
    **_TRUMP,
)
define_condition(
    "you have a void | you hold a void",
    "you have no void",
    term(between, VOIDS, 1, FAR),
    "A suit of which you hold no card",
)
define_condition(
    "there is {suit}",
    "there is not {suit} | there is no {suit}",
    _any_of(TRUE),
    "Some suit is like that",
)
define_figure(
    "you have {amount} likely trick(s)",
    LIKELY_TRICKS,
    "Aces, tens behind all their aces, and trumps beyond a quarter of a hand",
    **_TRUMP,
)
IS_OUT = define_condition(
    "{cards} is out | {cards} is still out",
    "no {cards:bare} is out | {cards} is not out",
    _any_of(OUT),
    "Not yours, and still to be played for all you know",
)
define_figure(
    "{amount} {cards:plural} is/are out",
    lambda cards: term(number_out, cards),
    "Duplicates count",
    also="{amount} {cards} are still out | there are {amount} {cards} out",
)
TRUMPS_OVER = plus(term(number_held, TRUMP), term(number_out, TRUMP), -1)
define_condition(
    "you hold more trumps than are out | you have more trumps than are out",
    "you hold no more trumps than are out",
    term(between, TRUMPS_OVER, 1, FAR),
    "Than all the others together",
    **_TRUMP,
)
define_figure(
    "you hold {amount} more trump(s) than are out",
    TRUMPS_OVER,
    "It may be 0 or less",
    **_TRUMP,
)
define_condition(
    "trump is {suits}",
    "trump is not {suits}",
    _any_of(TRUMP),
    "One of these, as in: trump is spades or diamonds",
    **_TRUMP,
)

# The trick.


@operation
def place_in_trick(view: View, place: int) -> bool:
    """From 0, or from the end if it is negative."""
    return view.position == (place if place >= 0 else small(view.rules.seats + place))


@operation
def trick_number(view: View) -> int:
    return small(view.trick)


@operation
def tricks_left(view: View) -> int:
    return small(view.rules.tricks - view.trick + 1)


@operation
def stock_lasts(view: View) -> bool:
    return view.stock_lasts


@operation
def playable(view: View) -> Cards:
    cards = following(view.hand.once, view.led, view.trump, NO_CARDS)
    return view.hand.once if view.stock_lasts else cards


@operation
def winning_card(view: View) -> Cards:
    return view.winning_card


@operation
def in_trick(view: View) -> Cards:
    trick = view.recent_tricks[0]
    cards = (trick[1] if view.position > 1 else NO_CARDS) | view.led
    return cards | (trick[2] if view.position > 2 else NO_CARDS)


@operation
def points_in_trick(view: View) -> int:
    return view.points_in_trick


TRICK, TRICKS_LEFT, STOCK_LASTS = map(Term, (trick_number, tricks_left, stock_lasts))
_ON_A_TRICK: dict[str, Any] = {"needs": (needs.ON_A_TRICK,)}
_FOLLOWING: dict[str, Any] = {"needs": (needs.FOLLOWING,)}
_IN_PLAY: dict[str, Any] = {"needs": (needs.IN_PLAY,)}
define_condition(
    "you are leading | you lead | you are on lead",
    "you are following | you follow",
    LEADING,
    "You play first",
    **_ON_A_TRICK,
)
for _name, _place, _more in (
    ("second", 1, ()),
    ("third", 2, (needs.THIRD_SEAT,)),
    ("last", -1, ()),
):
    define_both(
        "condition",
        f"you play {_name} | you are {_name} [to play] | in {_name} seat",
        f"you do not play {_name} | you are not {_name} [to play]",
        term(place_in_trick, _place),
        "To this trick",
        needs=(needs.FOLLOWING, *_more),
    )
define_condition(
    "{cards} is led | {cards} was led",
    "no {cards:bare} is led | {cards} is/was not led",
    _any_of(LED),
    "To this trick",
    **_FOLLOWING,
)
define_condition(
    "{cards} is winning",
    "no {cards:bare} is winning",
    _any_of(Term(winning_card)),
    "The best card in this trick so far",
    **_FOLLOWING,
)
define_condition(
    "the trick has {cards} | the trick holds/contains {cards} | there is {cards} in the trick",
    "the trick has no {cards:bare} | the trick holds/contains no {cards}",
    _any_of(Term(in_trick)),
    "So far",
    **_FOLLOWING,
)
define_figure(
    "the trick is worth {amount}",
    Term(points_in_trick),
    "In points, so far",
    also="the trick has {amount} points | the trick counts {amount}",
    **_FOLLOWING,
)
define_condition(
    "partner's card will hold",
    "partner's card may not hold | partner's card will not hold",
    all_of(term(overlap, ALLY, Term(winner)), term(overlap, Term(winning_card), WILL_HOLD)),
    "He is winning, and his card will hold",
    needs=(needs.THIRD_SEAT, needs.FOLLOWING),
)
define_condition(
    "you can win | you can win/beat/take the trick",
    "you cannot win | you cannot win/beat/take the trick",
    term(overlap, Term(playable), BEATERS),
    "With a card that you may play",
    **_FOLLOWING,
)
define_condition(
    "you can win in suit",
    "you cannot win in suit",
    term(overlap, HAND, all_of(BEATERS, SUIT_LED)),
    "With a card of the suit led",
    **_FOLLOWING,
)
define_condition(
    "you are out of the suit led | you cannot follow suit | you are void in the suit led",
    "you can follow suit | you are not out of the suit led",
    opposite(term(overlap, HAND, SUIT_LED)),
    "You hold none of it",
    **_FOLLOWING,
)
FROM_TRICK = define(
    "condition",
    "it is trick {number} or later",
    lambda number: term(between, TRICK, number, FAR),
    "Tricks are numbered from 1",
    opener="from trick {number}",
    also="from trick {number} on/onward",
    **_IN_PLAY,
)
BEFORE_TRICK = define(
    "condition",
    "it is before trick {number}",
    lambda number: term(between, TRICK, 1, plus(number, -1)),
    "That trick is not included",
    opener="before trick {number}",
    opposite=FROM_TRICK,
    **_IN_PLAY,
)
FROM_TRICK.opposite = BEFORE_TRICK
define(
    "condition",
    "it is trick {number} or earlier",
    lambda number: term(between, TRICK, 1, number),
    "That trick is included",
    opener="up to trick {number}",
    also="through trick {number}",
    **_IN_PLAY,
)
define(
    "condition",
    "it is trick {number}",
    lambda number: term(between, TRICK, number, number),
    "That one alone",
    opener="at trick {number}",
    also="on trick {number}",
    **_IN_PLAY,
)
for _which, _number in (("first", TRICK), ("last", TRICKS_LEFT)):
    define(
        "condition",
        f"it is the {_which} trick",
        term(between, _number, 1, 1),
        "Of the hand",
        opener=f"on the {_which} trick",
        also=f"at/to the {_which} trick",
        **_IN_PLAY,
    )
define_figure(
    "{amount} trick(s) is/are left",
    TRICKS_LEFT,
    "Counting this one",
    also="{amount} tricks remain",
    **_IN_PLAY,
)
_half = define_condition(
    "it is the first half of the hand",
    "it is the second half of the hand",
    term(between, plus(TRICKS_LEFT, TRICK, -1), 1, FAR),
    "By the number of tricks",
    **_IN_PLAY,
)
_stock = define_condition(
    "the stock lasts | there is a stock",
    "the stock is gone | it is the end game/endgame | in the endgame | in the end game",
    STOCK_LASTS,
    "Tricks 1 to 12",
    needs=(needs.STOCK,),
)
assert _half.opposite and _stock.opposite
_half.opener, _half.opposite.opener = (f"in the {n} half of the hand" for n in ("first", "second"))
_stock.opener, _stock.opposite.opener = "while the stock lasts", "once the stock is gone"
NO_STOCK = define(
    "condition",
    "there is no stock",
    opposite(STOCK_LASTS),
    "For a tip that serves every game: always so where there is an auction",
    **_IN_PLAY,
)

# The contract and the score.


@operation
def sides_meld(view: View) -> int:
    return scoring.shown_meld(view._deal, view.seat)


@operation
def still_needed(view: View) -> int:
    taken = small(view.points[side_of(view.bidder, view.rules)] + helpers.buried_points(view))
    return small(helpers.points_needed(view) - taken)


@operation
def own_score(view: View) -> int:
    return view.totals[view.side]


@operation
def best_other_score(view: View) -> int:
    sides = view.rules.sides
    one, other = view.totals[(view.side + 1) % sides], view.totals[(view.side + 2) % sides]
    return max(one, other) if sides == 3 else one


_OURS, _THEIRS = Term(own_score), Term(best_other_score)
_SHOWN: dict[str, Any] = {"needs": (needs.AUCTION, needs.SHOWN_MELD)}
define_figure("your side's meld is {amount}", Term(sides_meld), "As shown", **_SHOWN)
define_figure(
    "the bidder needs {amount} point(s)",
    Term(still_needed),
    "In the tricks still to come, to make the bid. Only he knows what his buried cards add",
    also="the bidder needs {amount} [more] [points] [in tricks]",
    **_SHOWN,
)
define_figure(
    "your score is {amount}",
    _OURS,
    "In the whole game, before this hand",
    also="your side's score is {amount} | your side has {amount}",
)
define_figure(
    "the opponents' score is {amount}",
    _THEIRS,
    "Among three, the higher",
    also="their score is {amount} | they have {amount} | the opponents have {amount}",
)
define_figure(
    "you lead by {amount}",
    plus(_OURS, _THEIRS, -1),
    "In the whole game. It is below 0 when you trail",
    also="you are ahead by {amount}",
)
define_figure(
    "you trail by {amount}",
    plus(_THEIRS, _OURS, -1),
    "Likewise",
    also="you are behind by {amount}",
)
