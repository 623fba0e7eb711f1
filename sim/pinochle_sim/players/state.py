"""One hand, played a choice at a time from Python."""

from __future__ import annotations

from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from pinochle_sim.engine.cancellation import interruptibly
from pinochle_sim.engine.dealing import TypedCards, read_dealing
from pinochle_sim.engine.stack import Stack
from pinochle_sim.inputs.errors import PinochleError, quoted
from pinochle_sim.inputs.numbers import Count, whole_number
from pinochle_sim.inputs.scores import TypedScore, parse_score
from pinochle_sim.model.layout import Cells, Numbers
from pinochle_sim.play.batch import Batch
from pinochle_sim.play.choices import NO_CHOICE
from pinochle_sim.play.records import Record, records_of
from pinochle_sim.players.answers import read_answers
from pinochle_sim.players.turn import Turn, turns_in
from pinochle_sim.rules.house import Rules
from pinochle_sim.rules.loading import Game, load_rules

ONLY_HAND = np.zeros(1, np.int64)


@dataclass(frozen=True, eq=False)
class _OneHand:
    """A batch of one hand without its 127 spare lanes, so that a search can keep many."""

    rules: Rules
    cells: Cells
    shared: Cells
    place: int
    deals: Numbers
    calls: Numbers

    @classmethod
    def of(cls, batch: Batch) -> _OneHand:
        cells, shared = batch.stack.tables[0, :, :1].copy(), batch.stack.shared
        return cls(batch.rules, cells, shared, batch.place, batch.deals, batch.calls)

    def batch(self) -> Batch:
        stack = Stack.empty(self.rules, 1, self.shared)
        stack.tables[0] = self.cells
        return Batch(stack, self.place, self.deals, self.calls)


@dataclass(frozen=True, eq=False, repr=False)
class State:
    """A hand in progress. It never changes: `after` gives the next one.

    A state knows every card. Give a player its `turn`, which does not.
    """

    _first: _OneHand
    _now: _OneHand
    _choices: tuple[int, ...] = ()

    @property
    def rules(self) -> Rules:
        return self._now.rules

    @cached_property
    def _turn(self) -> Turn | None:
        batch = self._now.batch()
        return None if batch.over else turns_in(batch, ONLY_HAND)[0]

    @property
    def turn(self) -> Turn | None:
        """The decision to be made now, as your own copy; None once the hand is over."""
        return copy(self._turn)

    @property
    def over(self) -> bool:
        return self._turn is None

    @property
    def score(self) -> list[int] | None:
        """By side, once the hand is over."""
        return self._now.batch().hands().score[:, 0].tolist() if self.over else None

    @property
    def record(self) -> Record:
        """The hand so far, as `replay --json` prints it."""

        def turns(batch: Batch) -> Iterator[tuple[Batch, Numbers]]:
            for choice in self._choices:
                yield batch, np.array([choice])
                batch = batch.after(choice)
            yield batch, np.array([NO_CHOICE])

        first = self._first.batch()
        [record] = records_of(first, turns(first))
        return {"deal": record["deal"], "rotation": 0} | record

    def after(self, choice: object) -> State:
        """The state after a legal choice, and after any that are then forced.

        The choice is one of `turn.legal`, or is typed as anywhere else: "spades", "pass", "10♠".
        """
        if self._turn is None:
            raise PinochleError("The hand is over. Look at state.over before choosing.")
        batch = self._now.batch()
        plan = read_answers(batch, ONLY_HAND, [choice])[:, 0]
        if plan[0] == NO_CHOICE:
            raise PinochleError(
                f"Seat {self._turn.seat} cannot choose {quoted(choice)} for its "
                f"{self._turn.decision}. The legal choices are {self._turn.legal}."
            )
        return self._play_on(batch, plan.tolist())

    def _play_on(self, batch: Batch, plan: list[int]) -> State:
        """Make the planned choices, and then any that are forced."""
        choices = list(self._choices)
        while not batch.over and (plan or not batch.has_choice[0]):
            choices.append(plan.pop(0) if plan else int(batch.options()[0, 0]))
            batch = batch.after(choices[-1])
        return replace(self, _now=_OneHand.of(batch), _choices=tuple(choices))

    def __repr__(self) -> str:
        now = (
            f"seat {self.turn.seat} to {self.turn.decision}" if self.turn else f"over, {self.score}"
        )
        return f"<deal {self._now.deals[0]} of {self.rules.game}: {now}>"


def deal(
    number: Count = 0,
    *,
    game: Game = None,
    seed: Count = 0,
    hand: TypedCards | None = None,
    dealer: Count | None = None,
    upcard: str | None = None,
    totals: TypedScore = None,
) -> State:
    """The cards of `replay --deal NUMBER`, at their first choice.

    `hand`, `dealer` and `upcard` are as for `replay`. `totals` is a whole game's score, by side.
    """
    rules = load_rules(game)
    dealing = read_dealing(rules, seed, hand, dealer, upcard)
    deals = [whole_number("The deal's number", number, 0, 10**16)]
    scores = np.array(parse_score(totals, rules), np.int32)[:, None]
    batch = interruptibly(lambda: Batch.dealt(rules, dealing, deals, scores))
    return State(_OneHand.of(batch), _OneHand.of(batch))._play_on(batch, [])
