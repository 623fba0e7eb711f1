"""What someone has written of a hand: read, but not yet checked against the rules."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from pinochle_sim.history.history import Held
from pinochle_sim.history.tricks import Trick
from pinochle_sim.inputs.errors import PinochleError
from pinochle_sim.rules.house import Rules

Value = TypeVar("Value", covariant=True)
NUMBERED_SEATS = ("Seat 0", "Seat 1", "Seat 2", "Seat 3")


@dataclass(frozen=True)
class Given(Generic[Value]):
    """A fact, with the tag, flag or keyword that gave it, for any refusal to name."""

    value: Value
    name: str
    line: int = 0  # in a record

    @property
    def where(self) -> str:
        return f"Line {self.line}" if self.line else self.name


@dataclass(frozen=True)
class Moment:
    """A turn of seat 0's, told by the cards in sight then. What led to it need not be known."""

    decision: str
    trick: int  # from 1; for a meld, the trick just won; 0 before the play
    hand: Held  # all of it, or only the cards that matter
    face_up: Mapping[int, tuple[Held, ...]]  # each seat's melds, in the order laid
    just_melded: bool  # the leader laid the last of his after the last trick
    upcard: str | None
    played: Held  # by seat 0, in the tricks that are given


@dataclass(frozen=True)
class Draft:
    """Whatever is left out is not known, or has not happened yet."""

    rules: Rules
    dealer: int
    names: Sequence[str] = NUMBERED_SEATS
    hands: Given[Sequence[Held | None]] | None = None  # as dealt, by seat
    totals: tuple[int, ...] = ()  # the game's score before this hand, by side
    hands_left: int = 0
    upcard: Given[Held] | None = None
    stock: Given[Held] | None = None
    calls: Sequence[Given[int]] = ()
    kitty: Given[Held] | None = None
    trump: Given[str] | None = None
    buried: Given[Held] | None = None
    passed: Sequence[Given[tuple[int, Held]]] = ()  # each with the seat that passed them
    melds: Sequence[Given[tuple[int, Held]]] = ()
    outcome: Given[str] | None = None
    play: Given[int | None] | None = None  # that play began, and who led if that is said
    tricks: Sequence[Trick] = field(default_factory=list)
    first_trick: int = 1  # the number of the first of `tricks`
    in_columns: bool = False  # each trick has a column for each seat, not the order played
    now: Moment | None = None
    is_ending: bool = False  # `hands` are the cards left at `first_trick`, and the past is unknown


def refusal(where: str, cause: str) -> PinochleError:
    return PinochleError(f"{where}: {cause}")


def refuse_any(facts: Sequence[Given[Any] | None], cause: str) -> None:
    """Refuse the first of these facts that is given."""
    for fact in filter(None, facts):
        message = f"{fact.name} is given, but {cause}"
        raise refusal(fact.where, message) if fact.line else PinochleError(message)


def of_size(fact: Given[Any], cards: Held, size: int) -> Held:
    """A fact's cards, if there are as many as the rules call for."""
    if len(cards) != size:
        message = f"{fact.name} has {len(cards)} cards, but the rules call for {size}."
        raise refusal(fact.where, message) if fact.line else PinochleError(message)
    return cards
