"""The players, and what can be said of any of them: "partner has passed", "no one has bid".

A set of seats has a bit for each, and is carried as if it were a set of cards.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from pinochle_sim.cards.cardsets import ALL_CARDS, NO_CARDS
from pinochle_sim.cards.sets import Cards, helper, small
from pinochle_sim.model.formula import (
    TRUE,
    Term,
    Value,
    all_of,
    any_of,
    operation,
    opposite,
    term,
)
from pinochle_sim.model.seating import ally_of, partner_of, seat_after
from pinochle_sim.model.view import View
from pinochle_strategies.helpers import could_hold, trumped_by
from pinochle_strategies.vocabulary import needs
from pinochle_strategies.vocabulary.arithmetic import SUIT_LED, in_following, overlap
from pinochle_strategies.vocabulary.suits import define_suit, with_
from pinochle_strategies.vocabulary.word import Phrase, Said, Word, agreeing, define

Deed = Callable[[Value], Value]
"""Given some seats, whether any of them has done something."""


@helper
def as_set(seat: int) -> Cards:
    return Cards(1 << (seat & 3)) if seat >= 0 else NO_CARDS


@helper
def seats_where(zero: bool, one: bool, two: bool, three: bool) -> Cards:
    low = (Cards(1) if zero else NO_CARDS) | (Cards(2) if one else NO_CARDS)
    return low | (Cards(4) if two else NO_CARDS) | (Cards(8) if three else NO_CARDS)


@helper
def _over(view: View, seats: Cards, of: Callable[[View, int], Cards]) -> Cards:
    """All the cards that a function gives for any of these seats."""
    seats &= everyone(view)
    cards = of(view, 0) & (ALL_CARDS if seats & Cards(1) else NO_CARDS)
    cards |= of(view, 1) & (ALL_CARDS if seats & Cards(2) else NO_CARDS)
    cards |= of(view, 2) & (ALL_CARDS if seats & Cards(4) else NO_CARDS)
    return cards | of(view, 3) & (ALL_CARDS if seats & Cards(8) else NO_CARDS)


@operation
def everyone(view: View) -> Cards:
    return Cards((1 << view.rules.seats) - 1)


@operation
def seat_at(view: View, places: int) -> Cards:
    """The seat so many places to your left, or to your right if that is negative."""
    onward = small(places + (view.rules.seats if places < 0 else 0))
    return as_set(seat_after(view.seat, onward, view.rules))


@operation
def ally(view: View) -> Cards:
    is_known = (view.rules.seats != 3) | bool(view.trump)
    return as_set(ally_of(view.seat, view.bidder, view.rules)) if is_known else NO_CARDS


@operation
def opponents(view: View) -> Cards:
    return everyone(view) & ~(as_set(view.seat) | ally(view))


@operation
def bidder(view: View) -> Cards:
    return as_set(view.bidder)


@operation
def is_bidder(view: View) -> bool:
    return view.is_bidder


@operation
def bidders_partner(view: View) -> Cards:
    return as_set(partner_of(view.bidder, view.rules))


@operation
def still_to_play(view: View) -> Cards:
    seats = view.rules.seats
    later = Cards(((1 << seats - 1 - view.position) - 1) * 2)
    moved = Cards(later.bits << (view.seat & 3))
    return Cards(moved.bits | moved.bits >> seats) & everyone(view)


class Who(NamedTuple):
    """Some seats, and how many of them a condition speaks of."""

    seats: Value
    how_many: Literal["one", "some", "none", "all"] = "one"

    def did(self, deed: Deed, is_denied: bool = False) -> Value:
        """Whether that many of them have done something; or, if it is denied, have not."""
        if self.how_many == "one" or (self.how_many == "all") == is_denied:
            is_none = is_denied or self.how_many == "none"
            return opposite(deed(self.seats)) if is_none else deed(self.seats)
        each = [all_of(self.seats, 1 << seat) for seat in range(4)]
        did_all = all_of(*(any_of(opposite(term(overlap, s, TRUE)), deed(s)) for s in each))
        return opposite(did_all) if self.how_many == "some" else did_all

    def cards(self, of: Callable[[Value], Value]) -> Value:
        """The cards that something holds of, for that many of them."""
        if self.how_many != "all":
            return opposite(of(self.seats)) if self.how_many == "none" else of(self.seats)
        each = [all_of(self.seats, 1 << seat) for seat in range(4)]
        return all_of(*(any_of(opposite(term(overlap, s, TRUE)), of(s)) for s in each))


def _player(wording: str, who: Who, explanation: str, **more: Any) -> Word:
    return define("player", wording, who, explanation, **more)


def _some_or_none(some: str, none: str, seats: Value, explanation: str, **more: Any) -> None:
    words = []
    for wordings, who in ((some, Who(seats, "some")), (none, Who(seats, "none"))):
        wording, _, also = wordings.partition(" | ")
        words.append(_player(wording, who, explanation * (wordings is some), also=also, **more))
    words[0].opposite, words[1].opposite = words[1], words[0]


ALLY, OPPONENTS, BIDDER, LATER = map(Term, (ally, opponents, bidder, still_to_play))
IS_BIDDER = Term(is_bidder)
_THE_BIDDER: dict[str, Any] = {"needs": (needs.AUCTION, needs.CONTRACT)}
YOU = _player("you", Who(term(seat_at, 0)), "The player whose turn it is")
_player(
    "partner",
    Who(ALLY),
    "Among three, the other defender",
    also="your fellow/other defender",
    needs=(needs.THIRD_SEAT, needs.ALLY),
)
_player("your side", Who(opposite(OPPONENTS)), "You or partner", needs=(needs.THIRD_SEAT,))
_some_or_none("an opponent", "no opponent | neither opponent", OPPONENTS, "Any one of them")
_some_or_none(
    "an opponent behind you | a later opponent",
    "no opponent behind you | no later opponent",
    all_of(OPPONENTS, LATER),
    "One who is still to play to this trick",
    needs=(needs.ON_A_TRICK,),
)
BOTH_OPPONENTS = _player(
    "both opponents",
    Who(OPPONENTS, "all"),
    "Every opponent",
    also="each/every/all opponent",
    needs=(needs.THIRD_SEAT,),
)
_some_or_none("someone | anyone", "no one | nobody", Term(everyone), "Any player, even you")
_player("the bidder", Who(BIDDER), "Who won the auction", also="the declarer", **_THE_BIDDER)
_player(
    "the bidder's partner",
    Who(Term(bidders_partner)),
    "The player opposite him",
    needs=(needs.PARTNERSHIP, needs.CONTRACT),
)
for _side, _places in (("left", 1), ("right", -1)):
    _player(
        f"the player on your {_side}",
        Who(term(seat_at, _places)),
        "He plays after you" if _places > 0 else "He plays before you",
        also=f"the opponent on your {_side} | your {_side} hand opponent",
        needs=(needs.THIRD_SEAT,),
    )


@dataclass(frozen=True)
class Statement(Said):
    """A condition about a player: who, and then a deed or its denial."""

    who: Phrase
    deed: Phrase

    @property
    def meaning(self) -> Value:
        deed, is_denied = self.deed.meaning
        truth: Value = self.who.meaning.did(deed, is_denied)
        return in_following(truth) if needs.FOLLOWING in self.deed.word.needs else truth

    def pieces(self) -> Iterator[Said]:
        return iter((self.who, self.deed))

    def text(self, form: str = "") -> str:
        return agreeing(self.who.text(), self.deed.text())


def define_deed(yes: str, no: str, deed: Any, explanation: str, **more: Any) -> Word:
    """Add what can be said of a player, and its denial. Wordings after a `|` say the same.

    `deed` is the set of seats of which it is true; or a function of some seats, and of what fills
    the blanks, that says whether it is true of any of them.
    """
    of: Any = deed if callable(deed) else lambda seats: term(overlap, seats, deed)

    def meaning(is_denied: bool) -> Any:
        def filled(*filling: Any) -> tuple[Deed, bool]:
            return lambda seats: of(seats, *filling), is_denied

        return filled if "{" in yes else filled()

    words = []
    for wordings, said in ((yes, explanation), (no, "")):
        wording, _, also = wordings.partition(" | ")
        words.append(define("deed", wording, meaning(wordings is no), said, also=also, **more))
    words[0].opposite, words[1].opposite = words[1], words[0]
    return words[0]


@operation
def dealer(view: View) -> Cards:
    return as_set(view.dealer)


@operation
def leader(view: View) -> Cards:
    return as_set(view.leader)


@operation
def winner(view: View) -> Cards:
    return as_set(view.winner)


@operation
def just_melded(view: View) -> Cards:
    return as_set(view.leader) if view.last_meld else NO_CARDS


@helper
def _shown(view: View, seat: int) -> Cards:
    return view.shown[seat].once


@helper
def _played(view: View, seat: int) -> Cards:
    return view.played[seat].once


@helper
def _led(view: View, seat: int) -> Cards:
    return view.leads[seat]


@helper
def _trumped(view: View, seat: int) -> Cards:
    return trumped_by(view, _possible(view, seat))


@helper
def _possible(view: View, seat: int) -> Cards:
    others, own = could_hold(view, seat), view.hand.once
    return own if seat == view.seat else others


@operation
def shown_by(view: View, seats: Cards) -> Cards:
    return _over(view, seats, _shown)


@operation
def known_in(view: View, seats: Cards) -> Cards:
    passed = view.given.once & (ALL_CARDS if seats & as_set(view.partner) else NO_CARDS)
    return _over(view, seats, _shown) | passed


@operation
def played_by(view: View, seats: Cards) -> Cards:
    return _over(view, seats, _played)


@operation
def led_by(view: View, seats: Cards) -> Cards:
    return _over(view, seats, _led)


@operation
def possible_in(view: View, seats: Cards) -> Cards:
    return _over(view, seats, _possible)


@operation
def must_be_trumped_by(view: View, seats: Cards) -> Cards:
    return _over(view, seats, _trumped)


@operation
def under_your_aces(view: View) -> Cards:
    return view.under_aces[view.seat]


def _among(source: Callable[..., Cards]) -> Callable[[Value, Value], Value]:
    return lambda seats, cards: term(overlap, term(source, seats), cards)


_FOLLOWING: dict[str, Any] = {"needs": (needs.FOLLOWING,)}
_IN_PLAY: dict[str, Any] = {"needs": (needs.IN_PLAY,)}
_SHOWN: dict[str, Any] = {"needs": (needs.SHOWN_MELD,)}
define_deed("dealt | is the dealer", "did not deal | is not the dealer", Term(dealer), "This hand")
define_deed("is the bidder", "is not the bidder", BIDDER, "He won the auction", **_THE_BIDDER)
define_deed(
    "is the bidder's partner",
    "is not the bidder's partner",
    Term(bidders_partner),
    "He sits opposite the bidder",
    needs=(needs.PARTNERSHIP, needs.CONTRACT),
)
define_deed(
    "is defending | is a defender | defends",
    "is not defending | is on the bidding side",
    opposite(any_of(BIDDER, Term(bidders_partner))),
    "Neither the bidder nor his partner",
    **_THE_BIDDER,
)
define_deed("led | has led", "did not lead", Term(leader), "To this trick", **_FOLLOWING)
define_deed(
    "is winning | is winning/taking the trick | holds the trick",
    "is not winning | does not hold the trick",
    Term(winner),
    "His card is the best in this trick so far",
    **_FOLLOWING,
)
define_deed(
    "plays after you | plays later | is still/yet to play",
    "does not play after you | has already played",
    LATER,
    "To this trick",
    needs=(needs.ON_A_TRICK,),
)
define_deed(
    "plays next",
    "does not play next",
    all_of(LATER, term(seat_at, 1)),
    "Straight after you",
    needs=(needs.ON_A_TRICK,),
)
define_deed(
    "must trump",
    "need not trump | does not have to trump",
    lambda seats: _among(must_be_trumped_by)(seats, SUIT_LED),
    "He is known to have none of the suit led, and may have trump",
    **_FOLLOWING,
)
define_deed(
    "has just melded",
    "has not just melded",
    Term(just_melded),
    "After the last trick",
    needs=(needs.STOCK, needs.ON_A_TRICK),
)
define_deed(
    "has shown {cards} | [has] melded {cards} | showed {cards}",
    "has shown no {cards:bare} | has not shown/melded {cards} | [has] melded no {cards}",
    _among(shown_by),
    "In meld, the kitty or the last draw, and still holds it",
    **_SHOWN,
)
define_deed(
    "may hold {cards} | may/might/could [still] hold/have {cards}",
    "can hold no {cards:bare} | cannot hold/have {cards} | can have no {cards} | is out of {cards}",
    _among(possible_in),
    "For all that the play has shown",
    **_IN_PLAY,
)
define_deed(
    "has played {cards}",
    "has played no {cards:bare} | has not played {cards}",
    _among(played_by),
    "To any trick of this hand",
    **_IN_PLAY,
)
define_deed(
    "has led {cards}",
    "has led no {cards:bare} | has not led {cards}",
    _among(led_by),
    "Likewise",
    **_IN_PLAY,
)


def _in_a_suit(source: Callable[..., Cards]) -> Callable[[Who, Value], Value]:
    return lambda who, cards: who.cards(lambda seats: with_(cards, term(source, seats)))


define_suit(
    "a suit that {player} must trump",
    lambda who: who.cards(lambda seats: term(must_be_trumped_by, seats)),
    "He is known to have none of it, and may have trump",
    also="a suit [that] {player} must/will trump/ruff | a suit [that] {player} has to trump/ruff",
    **_IN_PLAY,
)
define_suit(
    "a suit that {player} is out of",
    lambda who: who.cards(lambda seats: opposite(with_(TRUE, term(possible_in, seats)))),
    "He is known to have none of it",
    **_IN_PLAY,
)
define_suit(
    "a suit that {player} has led",
    lambda who: _in_a_suit(led_by)(who, TRUE),
    "To any trick of this hand",
    also="a suit [that] {player} [has] led",
    **_IN_PLAY,
)
define_suit(
    "a suit in which {player} has shown {kind}",
    _in_a_suit(shown_by),
    "He still holds the card that he showed",
    also="a suit in which {player} [has] melded/showed {kind}",
    **_SHOWN,
)
define_suit(
    "a suit in which {player} is known to hold {kind}",
    _in_a_suit(known_in),
    "He has shown it, or you passed it to him",
    **_SHOWN,
)
define_suit(
    "a suit in which {player} may hold {kind}",
    _in_a_suit(possible_in),
    "For all that the play has shown",
    **_IN_PLAY,
)
define_suit(
    "a suit in which partner played {kind} under your ace",
    lambda cards: with_(cards, Term(under_your_aces)),
    "At any trick of this hand that your ace led",
    also="a suit in which partner [has] played/dropped/put {kind} under/on your ace",
    needs=(needs.THIRD_SEAT, needs.IN_PLAY),
    is_signal=True,
)
