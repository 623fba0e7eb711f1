"""A hand as a list of what happened, and the part of it that one seat saw."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, replace
from typing import NamedTuple

from pinochle_sim.cards.names import CARDS
from pinochle_sim.play.choices import PASS, Choice, from_words
from pinochle_sim.rules.house import Rules

Held = tuple[str, ...]
YOU, PARTNER = 0, 2  # where flags and keywords seat you. Your seat is your side's number too


class Event(NamedTuple):
    """A decision, or cards that turn up by themselves: a `kitty`, `show`, `dix` or `draw`.

    In a history with no known past, `skip` says who leads to the first trick that is known, and
    in an ending its `choice` is trump. `hold` gives cards that a seat holds at that point.
    """

    kind: str
    seat: int
    choice: Choice = None
    cards: Held = ()
    """Those found, put away, shown, played or drawn. For a meld, all that it proves to be held."""
    trick: int = 0
    denied: Held = ()  # what the seat cannot hold, or this play would have been illegal
    gained: Held = ()  # the upcard, for a dix
    hidden: bool = False  # there were other `cards`, which are not known
    points: int = 0  # what a meld or a dix scored


class Call(NamedTuple):
    seat: int
    bid: int  # or PASS


@dataclass(frozen=True)
class History:
    """A hand that keeps the rules, as far as it is known."""

    rules: Rules
    dealer: int
    hands: tuple[Held | None, ...]  # as dealt
    upcard: str | None
    totals: tuple[int, ...]  # by side, before this hand; none if the game's score is not given
    hands_left: int
    events: tuple[Event, ...]
    waiting: Event | None
    """What comes next, with nothing chosen; None once the hand is over."""

    @property
    def is_ending(self) -> bool:
        """Whether it starts in the middle of the play, with `hands` as they then were."""
        return bool(self.events) and self.events[0].kind == "skip"

    @property
    def is_open(self) -> bool:
        """Whether it is an ending with every hand given, which are taken to be known to all."""
        return self.is_ending and None not in self.hands

    @property
    def hand_size(self) -> int:
        """How many cards each seat starts with."""
        return (
            self.rules.tricks + 1 - self.events[0].trick if self.is_ending else self.rules.hand_size
        )

    def before(self, place: int) -> History:
        """The history as it stood just before one of its events."""
        if place == len(self.events):
            return self
        event = self.events[place]
        waiting = Event(event.kind, event.seat, trick=event.trick)
        return replace(self, events=self.events[:place], waiting=waiting)

    def seen_by(self, seat: int) -> History:
        """All that a seat saw, and nothing else."""
        if self.is_open:
            return self
        hands = tuple(hand if each == seat else None for each, hand in enumerate(self.hands))
        return replace(self, hands=hands, events=tuple(self._seen(e, seat) for e in self.events))

    def gap_for(self, seat: int) -> int | None:
        """The place of any event that the seat saw, and whose cards the record leaves out."""
        events = enumerate(self.events)
        return next((at for at, event in events if event.hidden and self._sees(seat, event)), None)

    def _sees(self, seat: int, event: Event) -> bool:
        if event.kind == "pass":
            return (event.seat - seat) % self.rules.sides == 0
        return event.seat == seat or event.kind not in ("bury", "draw") or bool(event.gained)

    def _seen(self, event: Event, seat: int) -> Event:
        if self._sees(seat, event):
            return event
        face_up = guarded(self.trump) if event.kind == "bury" else ()
        return event._replace(cards=tuple(c for c in event.cards if c in face_up), hidden=True)

    @property
    def trump(self) -> str | None:
        named = (str(event.choice) for event in self.events if event.kind in ("trump", "skip"))
        return self.upcard[1] if self.upcard else next(named, None)

    def cards(self, kind: str, seat: int | None = None) -> Held:
        """The cards of every event of one kind, by one seat or by any."""
        events = (each for each in self.events if each.kind == kind and seat in (None, each.seat))
        return tuple(card for event in events for card in event.cards)

    def holding(self, seat: int) -> Held:
        """The cards that a seat holds at the end, if it has been given all that it saw."""
        held = Counter(self.hands[seat])
        for event in self.events:
            if event.seat == seat and event.kind in ("play", "bury", "pass", "dix"):
                held -= Counter(event.cards[: len(event.gained) if event.kind == "dix" else None])
            elif (event.seat ^ 2 if event.kind == "pass" else event.seat) == seat:
                held.update(event.cards if event.kind in ("kitty", "draw", "pass") else ())
            held.update(event.gained if event.seat == seat else ())
        return tuple(held.elements())

    # The auction.

    @property
    def calls(self) -> list[Call]:
        """They are the first events, so each has the same place in both."""
        return [Call(e.seat, from_words("bid", e.choice)) for e in self.events if e.kind == "bid"]

    @property
    def to_call(self) -> int | None:
        """The seat whose turn it is to bid or pass; None once the auction is over."""
        return self.waiting.seat if self.waiting and self.waiting.kind == "bid" else None

    @property
    def contract(self) -> Call | None:
        """The highest bid so far, or the one that was dropped on the dealer."""
        if bids := [call for call in self.calls if call.bid]:
            return bids[-1]
        is_dropped = self.to_call is None and len(self.calls) == self.rules.seats - 1
        return Call(self.dealer, self.rules.dropped_bid) if is_dropped else None

    @property
    def bidder(self) -> int | None:
        return self.contract.seat if self.contract else None

    @property
    def bid(self) -> int:
        return self.contract.bid if self.contract else 0

    def has_passed(self, seat: int) -> bool:
        return Call(seat, PASS) in self.calls


def guarded(trump: str | None) -> Held:
    """The aces and trump, which are buried face up, and at most tables only for want of others."""
    return tuple(card for card in CARDS if card[0] == "A" or card[1] == trump)
