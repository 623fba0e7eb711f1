"""A batch of hands, all stopped at the same decision. It is the one way through a hand."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pinochle_sim.engine.cancellation import stop_if_asked
from pinochle_sim.engine.dealing import Dealing
from pinochle_sim.engine.driver import ALL
from pinochle_sim.engine.outcomes import Hands
from pinochle_sim.engine.program import FIRST_TIP, Program, bare_program
from pinochle_sim.engine.shortcuts import hurried
from pinochle_sim.engine.stack import NO_CHOICES, OWN_VALUES, Stack
from pinochle_sim.games.scripts import script_of
from pinochle_sim.model.layout import Cells, Numbers
from pinochle_sim.model.script import Stage, Step
from pinochle_sim.model.state import REPORTED, Deal
from pinochle_sim.model.view import View
from pinochle_sim.play.choices import NO_CHOICE, NO_MELD, WORDS, lowest_place, members, packed_left
from pinochle_sim.play.redealing import redeal, room_for
from pinochle_sim.rules.house import HIGHEST_BID, Rules

Mask = NDArray[np.bool_]
Indexes = Sequence[int] | Numbers | Mask
NO_SEAT = -1


_ROWS = {name: each.rows for name, each in Deal.FIELDS.items()}


@lru_cache(maxsize=64)
def _steps_to_a_decision(rules: Rules) -> list[int]:
    """From each place in the script, how far off the next decision is, or else the end."""
    distances = [0]
    for step in reversed(script_of(rules)):
        distances.append(0 if step.decision else distances[-1] + 1)
    return distances[::-1]


def _run_to_a_decision(stack: Stack, place: int, choices: Numbers = NO_CHOICES) -> int:
    """Run on until choices have been offered, and return that step's place."""
    distance = _steps_to_a_decision(stack.rules)[place]
    stack.run(bare_program(stack.rules), place, distance + 1, choices)
    return place + distance


def _lengthened(plans: Numbers, steps: int) -> Numbers:
    more = np.full((max(steps - len(plans), 0), plans.shape[1]), NO_CHOICE)
    return np.concatenate([plans, more])


@dataclass(frozen=True, eq=False)
class Batch:
    """Any number of hands. It never changes: each step gives a new one.

    Arrays have an entry for each hand, and choices are numbers, as in `choices`. A batch stops at
    every decision of the script, so some hands may not be `asked`: their auction is over, say.
    It takes about 2 kB a hand, and is quickest with some hundreds or thousands.
    """

    stack: Stack
    place: int  # in the script, of the step that has just offered the choices
    deals: Numbers
    calls: Numbers
    """The auction so far, [round, seat or bid, hand]. Where no one called, the seat is -1."""
    values: dict[bytes, Cells] = field(default_factory=dict)
    """The seats' values for bidding, [seat, hand], by the settings of the tips that gave them."""

    @classmethod
    def dealt(
        cls, rules: Rules, dealing: Dealing, deals: Indexes, totals: Cells | None = None
    ) -> Batch:
        """These deals at their first decision.

        `totals` is a whole game's score so far, [side, deal]. A fifth row is its `hands_left`.
        """
        numbers = np.array(deals, np.int64)
        return cls._begun(Stack.shuffled(rules, dealing, numbers), numbers, totals)

    @classmethod
    def from_packs(
        cls, rules: Rules, packs: Any, dealer: Any, luck: Any = 0, totals: Cells | None = None
    ) -> Batch:
        """Hands dealt from given packs, [hand, place], of cards as places in `CARDS`.

        A pack holds the hands seat by seat, then the kitty or the stock, and the upcard last.
        `luck` seeds the tips' random draws.
        """
        stack, start = Stack.blank(rules, len(packs)), _ROWS["pack"].start
        stack[start : start + len(rules.pack)] = 1 << np.asarray(packs, np.int32).T
        stack[_ROWS["dealer"]], stack[_ROWS["luck"]] = dealer, luck
        return cls._begun(stack, np.arange(len(packs)), totals)

    @classmethod
    def _begun(cls, stack: Stack, deals: Numbers, totals: Cells | None) -> Batch:
        if totals is not None and len(totals):
            start = _ROWS["totals"].start
            stack[start : start + len(totals)] = totals
        place = _run_to_a_decision(stack, 0)
        return cls(stack, place, deals, np.zeros((0, 2, len(deals)), np.int64))

    # Where the hands stand.

    def __len__(self) -> int:
        return self.stack.size

    @property
    def rules(self) -> Rules:
        return self.stack.rules

    @cached_property
    def _step(self) -> Step | None:
        script = script_of(self.rules)
        return script[self.place] if self.place < len(script) else None

    @property
    def over(self) -> bool:
        return self._step is None

    @cached_property
    def decision(self) -> str:
        """bid, trump, bury, pass, throw-in, play or meld; empty once the hands are over."""
        return (self._step and self._step.decision) or ""

    @property
    def stages(self) -> tuple[Stage, ...]:
        """Those at which tips are asked about this decision."""
        return self._step.stages if self._step else ()

    @property
    def trick(self) -> int:
        """The number of the trick being played or melded on, from 1; otherwise 0."""
        return self._step.trick + 1 if self._step and self.decision in ("play", "meld") else 0

    @property
    def position(self) -> int:
        """How many cards are in the trick, or have been buried or passed."""
        return self._step.position if self._step else 0

    def field(self, name: str) -> Cells:
        """A field of `Deal`, hidden or not: [hand], or [row, hand] if it has several rows."""
        cells = self.stack[_ROWS[name]]
        return cells if len(cells) > 1 else cells[0]

    def holdings(self) -> Numbers:
        """How many of each card each seat holds, [seat, hand, card]."""
        layers = members(self.field("hands"))
        return np.asarray(layers.reshape(-1, 4, *layers.shape[1:]).sum(axis=1))

    def view(self, hand: int) -> View:
        """One hand as the seat to act sees it."""
        return View(self.stack.deal(hand))

    @cached_property
    def seat(self) -> Cells:
        return self.field("turn")

    @cached_property
    def legal(self) -> Cells:
        """The set of choices; 0 where the hand is not asked. For bids, see `lowest_bid`."""
        return np.zeros(len(self), np.int32) if self.over else self._as_set(self.field("choices"))

    def _as_set(self, choices: Cells) -> Cells:
        return choices & (1 << len(WORDS.get(self.decision, "P"))) - 1

    @cached_property
    def lowest_bid(self) -> Cells:
        return self.field("lowest_bid")

    @property
    def asked(self) -> Mask:
        return self.legal.astype(np.bool_)

    @property
    def has_choice(self) -> Mask:
        """Whether more than one choice is legal."""
        if self.decision == "bid":
            return self.asked & (self.lowest_bid <= HIGHEST_BID)
        return np.asarray(self.legal & self.legal - 1 != 0)

    def options(self) -> Numbers:
        """The legal choices, [hand, option], lowest first and padded with NO_CHOICE.

        Of the bids there are only a pass and the lowest.
        """
        if self.decision == "bid":
            both = [np.where(self.asked, 0, -1), np.where(self.has_choice, self.lowest_bid, -1)]
            return np.stack(both, axis=1).astype(np.int64)
        return packed_left(members(self.legal))

    def allows(self, choices: Numbers) -> Mask:
        """Whether each hand's choice is legal."""
        if self.decision != "bid":
            is_a_place = (choices >= 0) & (choices < 32)
            return np.asarray(is_a_place & (self.legal >> choices % 32 & 1 == 1))
        bids, bare = np.full(len(self), choices, np.int64), bare_program(self.rules)
        [[made]] = self.stack.tried(bare, self.place + 1, _ROWS["chosen"], 1, choices=bids)
        return np.asarray(self.asked & (self._as_choices(made) == choices))

    def hands(self) -> Hands:
        """How the hands ended, once they are over."""
        return Hands(self.rules, self.deals, self.stack[REPORTED])

    # Other batches at the same decision.

    def take(self, hands: Indexes) -> Batch:
        """Copies of some hands, by a mask, or by indexes in any order and as often as wanted."""
        hands = np.arange(len(self))[hands if len(hands) else np.zeros(0, np.int64)]
        return Batch(self.stack.taken(hands), self.place, self.deals[hands], self.calls[..., hands])

    @staticmethod
    def joined(batches: Sequence[Batch]) -> Batch:
        """The hands of several batches that stand at the same decision."""
        [place], first = {each.place for each in batches}, batches[0].stack
        stack = Stack.empty(first.rules, sum(map(len, batches)), first.shared)
        stack[:] = np.concatenate([each.stack[:] for each in batches], axis=1)
        calls, start = np.full((max(len(b.calls) for b in batches), 2, stack.size), NO_SEAT), 0
        for each in batches:
            calls[: len(each.calls), :, start : (start := start + len(each))] = each.calls
        return Batch(stack, place, np.concatenate([each.deals for each in batches]), calls)

    def redealt(self, hands: int | Numbers, count: int, first_round: int = 0) -> Batch:
        """A hand, `count` times over, each with its own deal of what the seat to act cannot see.

        They depend only on what that seat has seen, and on the hand's luck. Each 128 are one
        round; start from a later one for more. Of several hands, each takes up whole rounds, and
        its copies past `count` keep their true cards.
        """
        batch = self.take(np.repeat(hands, room_for(count) if np.ndim(hands) else count))
        melds_shown = self.rules.has_auction and self.decision in ("throw-in", "play")
        redeal(batch.stack, count, melds_shown, first_round)
        return batch

    # Deciding, and playing on.

    def _values_by(self, program: Program) -> Cells:
        """Each seat's cards as this program would have valued them before the auction."""
        if self.decision != "bid" or not (before := program.steps[self.place, FIRST_TIP]):
            return OWN_VALUES
        key = program.settings[program.tips[:before]].tobytes()
        if key not in self.values:
            earlier = enumerate(program.script[: self.place])
            first, *_, last = (at for at, step in earlier if Stage.VALUE in step.stages)
            fresh = Stack.blank(self.rules, len(self))
            for known in (slice(REPORTED.start), _ROWS["hands"]):
                fresh.tables[:, known] = self.stack.tables[:, known]
            fresh.run(program, first, last + 2 - first)
            self.values[key] = np.ascontiguousarray(fresh[_ROWS["value"]])
        return self.values[key]

    def preview(
        self, program: Program, name: str, steps: int, left_out: Sequence[Sequence[int]] = ()
    ) -> Cells:
        """What a field would be after one step (the tips have spoken) or two (the choice is made).

        The batch does not move. The answer is [way, hand]: one way, or to learn which tips matter,
        one for each list of the program's `calls` to leave out.
        """
        settings = program.settings_without(left_out) if left_out else None
        rows, values = _ROWS[name], self._values_by(program)
        found = self.stack.tried(program, self.place, rows, steps, values=values, settings=settings)
        return found[:, 0]

    def _as_choices(self, chosen: Cells) -> Numbers:
        """The field `chosen`, as numbers."""
        if self.decision == "bid":
            return np.where(self.asked, chosen - 1, NO_CHOICE).astype(np.int64)
        places = lowest_place(chosen | 1 << NO_MELD if self.decision == "meld" else chosen)
        return np.where(self.asked, places, NO_CHOICE)

    def narrowed(self, program: Program, name: str = "choices") -> Cells:
        """The set of choices that a program's tips leave; or their `keep`, `limit` or `jump`."""
        [left] = self.preview(program, name, 1)
        return self._as_set(left) if name == "choices" else left

    def advised(self, program: Program) -> Numbers:
        """Each hand's choice by the program's compiled part alone: its tips, or its network."""
        return self._as_choices(self.preview(program, "chosen", 2)[0])

    def decide(self, program: Program) -> Numbers:
        """Each hand's choice by the strategy at its seat, or NO_CHOICE where it is not asked."""
        return np.asarray(self._plans(program)[0])

    def _plans(self, program: Program, planned: Numbers | None = None) -> Numbers:
        """The choices, [1, hand], with further rows if a player names a whole burial or pass."""
        plans = self.advised(program)[None]
        if not program.has_chooser:
            return plans
        if planned is not None:
            plans = np.where(planned[0] == NO_CHOICE, _lengthened(plans, len(planned)), planned)
        is_open = (
            self.has_choice if planned is None else self.has_choice & (planned[0] == NO_CHOICE)
        )
        for strategy, seats in program.choosers(self.decision):
            hands = np.flatnonzero(is_open & (seats >> self.seat & 1 == 1))
            if strategy.chooser and len(hands):
                chosen = np.atleast_2d(
                    strategy.chooser.choose(strategy, self, hands, plans[0, hands])
                )
                plans = _lengthened(plans, len(chosen))
                plans[: len(chosen), hands] = chosen
        return plans

    def after(self, choices: Any) -> Batch:
        """The batch at its next decision. Choices are not checked: see `allows`."""
        return self._after(np.full(len(self), choices, np.int64), self.stack.copy())

    def _after(self, choices: Numbers, stack: Stack) -> Batch:
        """Make the choices on this batch's stack, or on a copy of it."""
        if self.decision != "bid":
            place = _run_to_a_decision(stack, self.place + 1, choices)
            return Batch(stack, place, self.deals, self.calls)
        called = [[np.where(self.asked, self.seat, NO_SEAT), choices]]
        calls = np.concatenate([self.calls, called])
        stack.run(bare_program(self.rules), self.place + 1, 1, choices)
        batch = Batch(stack, _run_to_a_decision(stack, self.place), self.deals, calls, self.values)
        if batch.legal.any():
            return batch
        return Batch(stack, _run_to_a_decision(stack, self.place + 2), self.deals, calls)

    def turns(self, program: Program) -> Iterator[tuple[Batch, Numbers]]:
        """Play on, yielding each decision's batch and choices. The last batch is over."""
        return self._turns(program, are_kept=True)

    def _turns(self, program: Program, are_kept: bool) -> Iterator[tuple[Batch, Numbers]]:
        """Unless the batches `are_kept`, each one after this is spoilt when the next is made."""
        batch, planned = self, None
        while not batch.over:
            stop_if_asked()
            plans = batch._plans(program, planned)
            yield batch, plans[0]
            stack = batch.stack.copy() if are_kept or batch is self else batch.stack
            batch, planned = batch._after(plans[0], stack), plans[1:] if len(plans) > 1 else None
        yield batch, np.full(len(batch), NO_CHOICE)

    def until(self, program: Program, is_there: Callable[[Batch], object]) -> Batch:
        """Play on to the first decision that passes a test, this one included, or to the end."""
        turns = self._turns(program, are_kept=False)
        return next(batch for batch, _ in turns if batch.over or is_there(batch))

    def play_on(
        self, program: Program, choices: Numbers | None = None, hands: Numbers | None = None
    ) -> Hands:
        """How the hands end, after any given choices.

        `hands` picks some by index, as often as wanted and with no batch made of them; `choices`
        then has an entry for each pick.
        """
        if program.has_chooser or self.over:
            batch = self if hands is None else self.take(hands)
            batch = batch if choices is None else batch.after(choices)
            return batch.until(program, lambda _: False).hands()
        made = NO_CHOICES if choices is None else np.array(choices, np.int64)
        step, values = self.place + (choices is not None), self._values_by(program)
        [cells] = self.stack.tried(hurried(program), step, REPORTED, ALL, hands, made, values)
        return Hands(self.rules, self.deals if hands is None else self.deals[hands], cells)
