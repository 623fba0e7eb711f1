"""Melds: those that you hold, those that you may lay, and the cards that make them."""

from typing import Any, NamedTuple

from pinochle_sim.cards.cardsets import (
    ACES,
    CLUBS,
    DIAMONDS,
    HEARTS,
    JACKS,
    KINGS,
    NINES,
    NO_CARDS,
    QUEENS,
    SPADES,
    count,
    first,
    suits,
)
from pinochle_sim.cards.sets import Cards, Melds, helper, small
from pinochle_sim.games import counting, laying
from pinochle_sim.games.counting import PINOCHLE_CARDS
from pinochle_sim.model.formula import (
    TRUE,
    Term,
    Value,
    all_of,
    choose,
    operation,
    opposite,
    term,
)
from pinochle_sim.model.view import View
from pinochle_strategies import helpers
from pinochle_strategies.vocabulary import needs
from pinochle_strategies.vocabulary.amounts import define_figure
from pinochle_strategies.vocabulary.arithmetic import (
    AMONG,
    CHOICES,
    FAR,
    HAND,
    SUITS,
    TRUMP,
    best_suits,
    greatest,
    overlap,
    plus,
)
from pinochle_strategies.vocabulary.cards import duplicates, near_melds, passed_on
from pinochle_strategies.vocabulary.suits import define_suit, with_
from pinochle_strategies.vocabulary.word import Word, define, define_both


class Meld(NamedTuple):
    """Some kinds of meld, and the cards in which to look for them."""

    kinds: Value
    among: Value = HAND

    @property
    def cards(self) -> Value:
        """The cards of those that you hold."""
        return term(in_melds, self.kinds, self.among, TRUMP)


@operation
def in_melds(view: View, kinds: Melds, cards: Cards, trump: Cards) -> Cards:
    """Before trump is named, any suit's run or marriage will do."""
    pairs = counting.married(cards)
    royal = pairs & (trump or pairs) if kinds & laying.ROYAL_MARRIAGE else NO_CARDS
    runs = ~suits(~cards & ~NINES) & ~NINES & (trump or cards) if kinds & laying.RUN else NO_CARDS
    side = pairs & ~trump & laying.cards_of(kinds & laying.MARRIAGES, trump)
    others = laying.cards_of_those_within(kinds & (laying.AROUNDS | laying.PINOCHLE), cards, trump)
    return royal | runs | side | others


@operation
def biggest(view: View, melds: Melds) -> Melds:
    return helpers.biggest_melds(view, melds)


@operation
def ready(view: View) -> Melds:
    return view.ready_melds


@operation
def worth_of_ready(view: View) -> int:
    return helpers.meld_in_hand(view)


@operation
def dix_to_score(view: View) -> bool:
    return helpers.holds_dix(view) & view.stock_lasts


@operation
def meld_outside_trump(view: View) -> int:
    return small(counting.meld_without_trump(view.hand, view.rules))


@operation
def gain_as_trump(view: View, trump: Cards) -> int:
    return counting.gain_as_trump(view.hand, trump, view.rules)


@operation
def best_meld_as_dealt(view: View) -> int:
    return view.best_meld


@operation
def own_meld(view: View, as_held: int) -> int:
    """What you have scored or shown, once you have; until then, what your hand would."""
    is_scored = (view.rules.seats == 2) | bool(view.meld[view.seat] | (view.trick > 1))
    return small(view.meld[view.seat] if is_scored else as_held)


@helper
def open_place(view: View, meld: Cards) -> Cards:
    """The one card that your hand lacks for a meld, if it lacks just one."""
    missing = meld & ~view.hand
    return missing if missing == first(missing) else NO_CARDS


@helper
def open_places(view: View) -> Cards:
    """The cards that would complete a run, an around or a pinochle."""
    runs = open_place(view, SPADES & ~NINES) | open_place(view, HEARTS & ~NINES)
    runs |= open_place(view, DIAMONDS & ~NINES) | open_place(view, CLUBS & ~NINES)
    arounds = open_place(view, ACES) | open_place(view, KINGS)
    arounds |= open_place(view, QUEENS) | open_place(view, JACKS)
    return runs | arounds | open_place(view, PINOCHLE_CARDS)


@operation
def number_of_open_places(view: View) -> int:
    return small(count(open_places(view)))


@operation
def mates_of(view: View, cards: Cards) -> Cards:
    return Cards((cards & KINGS).bits >> 4 | (cards & QUEENS).bits << 4)


def _meld(wording: str, kinds: Melds, explanation: str, **more: Any) -> Word:
    return define("meld", wording, Meld(kinds.bits), explanation, **more)


_MARRIAGES = laying.MARRIAGES | laying.ROYAL_MARRIAGE
_meld("a meld", laying.ALL_MELDS, "Any but the dix", also="any meld")
_meld("a run", laying.RUN, "Before trump is named, in any suit", also="a flush | a family")
_meld("a marriage", _MARRIAGES, "In any suit")
_meld("a royal marriage", laying.ROYAL_MARRIAGE, "In trump", also="a trump marriage")
_meld("a side marriage", laying.MARRIAGES, "Outside trump", also="a common/plain marriage")
_meld("a pinochle", laying.PINOCHLE, "The Q♠ and the J♦")
_meld("an around", laying.AROUNDS, "Aces, kings, queens or jacks in every suit")
_AROUNDS = {
    "aces": laying.ACES_AROUND,
    "kings": laying.KINGS_AROUND,
    "queens": laying.QUEENS_AROUND,
    "jacks": laying.JACKS_AROUND,
}
for _rank, _kinds in _AROUNDS.items():
    _meld(f"{_rank} around", _kinds, "One in every suit", also=f"{_rank} in every/each suit")
for _wording, _kinds in (
    ("a double run", laying.RUN),
    ("a double pinochle", laying.PINOCHLE),
    ("a double around", laying.AROUNDS),
    ("double aces", laying.ACES_AROUND),
):
    define(
        "meld",
        _wording,
        Meld(_kinds.bits, Term(duplicates)),
        "Two of each of its cards",
        needs=(needs.Need(lambda _, moment: moment != "lay", "cannot be laid all at once"),),
    )
_LAYING: dict[str, Any] = {"needs": (needs.only_at("can only be laid", "lay"),)}
BIGGEST_MELD = define(
    "meld",
    "your biggest meld",
    Meld(term(biggest, CHOICES)),
    "Of those left, all that score most",
    also="your best/highest/largest meld | the meld that scores most",
    **_LAYING,
)
_meld("no meld", laying.DECLINE, "Lay nothing", also="nothing", **_LAYING)

define(
    "qualifier",
    "of {meld}",
    lambda meld: meld.cards,
    "One of its cards, if you hold them all",
    also="in/from {meld}",
)
define(
    "qualifier",
    "that is not in {meld}",
    lambda meld: opposite(meld.cards),
    "Any other card",
    also="[that is] not of/in/from {meld}",
)
define_both(
    "qualifier",
    "that is within {number} card(s) of {meld}",
    "that is not within {number} card(s) of {meld}",
    lambda number, meld: term(near_melds, meld.kinds, number),
    "A new one needs it, and lacks no more cards than that, all still to be had",
    needs=(needs.STOCK,),
)
define(
    "qualifier",
    "whose mate you have passed",
    term(mates_of, Term(passed_on)),
    "The other card of its marriage",
    needs=(needs.PASSING, needs.CONTRACT),
)

_GAINS = [term(gain_as_trump, suit) for suit in SUITS]
SURE_MELD, OPEN_PLACES = Term(meld_outside_trump), Term(number_of_open_places)
MELD_WITH_TRUMP = plus(SURE_MELD, term(gain_as_trump, TRUMP))


def best_among(figures: list[Value]) -> Value:
    """The suits with the highest of these four figures, of those to be compared."""
    pairs = zip(SUITS, figures, strict=True)
    return term(best_suits, *(term(choose, all_of(AMONG, s), n, -FAR) for s, n in pairs))


MELDS_MOST = best_among([*_GAINS])
define_suit(
    "the suit that melds most",
    MELDS_MOST,
    "As trump. All that tie",
    also="the suit with the most meld | your best suit for meld",
)
define_suit(
    "a suit with {meld}",
    lambda meld: with_(meld.cards),
    "You hold it in that suit",
    also="a suit in which you hold/have {meld}",
)

define_both(
    "condition",
    "you hold {meld} | you have {meld}",
    "you lack {meld} | you hold/have no {meld} | you do not hold/have {meld}",
    lambda meld: term(overlap, meld.cards, TRUE),
    "With the trump that is named, or being counted",
)
_LAYABLE: dict[str, Any] = {"needs": (needs.STOCK,)}
define_both(
    "condition",
    "you have {meld} to lay | you hold {meld} to lay | you can lay {meld}",
    "you cannot lay {meld} | you have/hold no {meld} to lay",
    lambda meld: term(overlap, Term(ready), meld.kinds),
    "Were you to win this trick",
    **_LAYABLE,
)
define_figure(
    "you have a meld of {amount} to lay",
    Term(worth_of_ready),
    "What the biggest would score; 0 with none",
    **_LAYABLE,
)
define_both(
    "condition",
    "you have a dix to score | you have/hold a dix to lay/exchange",
    "you have no dix to score",
    Term(dix_to_score),
    "Were you to win this trick",
    **_LAYABLE,
)
_AS_HELD = term(choose, TRUMP, MELD_WITH_TRUMP, plus(SURE_MELD, term(greatest, *_GAINS)))
YOUR_MELD = term(own_meld, _AS_HELD)
YOUR_MELD_IN_THE_AUCTION = Term(best_meld_as_dealt)  # the same, but not counted again at each call
define_figure(
    "your meld is {amount}",
    YOUR_MELD,
    "What you have shown or laid. Until then, your hand's: with the best trump if none is named",
    also="you hold/have {amount} [in/of] meld",
)
define_figure(
    "your meld outside trump is {amount}",
    SURE_MELD,
    "What your hand melds with no trump",
    also="your meld without trump is {amount} | you hold/have {amount} meld outside trump",
    needs=(needs.AUCTION,),
)
define_figure(
    "you have {amount} open place(s)",
    OPEN_PLACES,
    "Cards that would complete a run, an around or a pinochle",
    also="{amount} places are open",
)
