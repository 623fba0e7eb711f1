"""A batch of hands, all stopped at the same decision. It is the one way through a hand."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pinochle_sim.engine.cancellation import stop_if_asked
from pinochle_sim.engine.dealing import Dealing
from pinochle_sim.engine.outcomes import Hands
from pinochle_sim.engine.program import Program, bare_program
from pinochle_sim.engine.shortcuts import hurried
from pinochle_sim.engine.stack import Stack
from pinochle_sim.games.scripts import script_of
from pinochle_sim.model.layout import Cells, Numbers
from pinochle_sim.model.script import Stage, Step
from pinochle_sim.model.state import REPORTED, rows
from pinochle_sim.model.view import View
from pinochle_sim.play.choices import NO_CHOICE, NO_MELD, WORDS, lowest_place, members, packed_left
from pinochle_sim.play.redealing import redeal, room_for
from pinochle_sim.rules.house import HIGHEST_BID, Rules

Mask = NDArray[np.bool_]
Indexes = Sequence[int] | Numbers | Mask
NO_SEAT = -1


def _rows(name: str) -> slice:
    return rows(name, name)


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
        stack, start = Stack.blank(rules, len(packs)), _rows("pack").start
        stack[start : start + len(rules.pack)] = 1 << np.asarray(packs, np.int32).T
        stack[_rows("dealer")], stack[_rows("luck")] = dealer, luck
        return cls._begun(stack, np.arange(len(packs)), totals)

    @classmethod
    def _begun(cls, stack: Stack, deals: Numbers, totals: Cells | None) -> Batch:
        if totals is not None and len(totals):
            start = _rows("totals").start
            stack[start : start + len(totals)] = totals
        return cls(stack, -1, deals, np.zeros((0, 2, len(deals)), np.int64))._on_from(0)

    def _on_from(self, place: int) -> Batch:
        """Run this batch's own stack up to the next decision."""
        script = script_of(self.rules)
        stop = next((at for at in range(place, len(script)) if script[at].decision), len(script))
        self.stack.run(bare_program(self.rules).up_to(stop + 1), place)
        return Batch(self.stack, stop, self.deals, self.calls)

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
        cells = self.stack[_rows(name)]
        return cells if len(cells) > 1 else cells[0]

    def view(self, hand: int) -> View:
        """One hand as the seat to act sees it."""
        return View(self.stack.deal(hand))

    @cached_property
    def seat(self) -> Cells:
        return self.field("turn")

    @cached_property
    def legal(self) -> Cells:
        """The set of choices; 0 where the hand is not asked. For bids, see `lowest_bid`."""
        return self._as_set(self.field("choices")) * (not self.over)

    def _as_set(self, choices: Cells) -> Cells:
        return choices & (1 << len(WORDS.get(self.decision, "P"))) - 1

    @cached_property
    def lowest_bid(self) -> Cells:
        return self.field("lowest_bid")

    @property
    def asked(self) -> Mask:
        return np.asarray(self.legal != 0)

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
        return np.asarray(self.asked & (self._chosen(bare_program(self.rules), choices) == choices))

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

    def _ready_for(self, program: Program) -> Stack:
        """The stack, with each seat's cards valued as this program would before the auction."""
        if self.decision != "bid" or not program.asks(Stage.VALUE):
            return self.stack
        earlier = enumerate(program.script[: self.place])
        valuing = [at for at, step in earlier if Stage.VALUE in step.stages]
        fresh, stack = self.stack.copy(), self.stack.copy()
        fresh.tables[:, REPORTED.start :] = 0
        fresh.tables[:, _rows("hands")] = stack.tables[:, _rows("hands")]
        fresh.run(program.up_to(valuing[-1] + 2), valuing[0])
        stack.tables[:, _rows("value")] = fresh.tables[:, _rows("value")]
        return stack

    def _imposed(self, choices: Numbers, hands: Numbers | slice = slice(None)) -> Cells:
        """Choices as the engine holds them: a set, a limit and a jump, [hand, 3]."""
        imposed, is_made = np.zeros((len(choices), 3), np.int32), self.asked[hands] & (choices >= 0)
        if self.decision == "bid":
            imposed[:, 0], imposed[:, 1], imposed[:, 2] = self.asked[hands], choices, HIGHEST_BID
        else:
            imposed[:, 0] = is_made << np.maximum(choices, 0)
        return imposed

    def _chosen(self, program: Program, imposed: Numbers | None = None) -> Numbers:
        """What the engine makes of the program's answers, or of the imposed choices."""
        stack, both = self._ready_for(program), program.up_to(self.place + 2, loops=False)
        if imposed is None:
            [chosen] = stack.tried(both, self.place, _rows("chosen"))
        else:
            [chosen] = stack.tried(
                both, self.place + 1, _rows("chosen"), None, self._imposed(imposed)
            )
        if self.decision == "bid":
            return np.where(self.asked, chosen - 1, NO_CHOICE).astype(np.int64)
        return np.where(self.asked, np.where(chosen, lowest_place(chosen), NO_MELD), NO_CHOICE)

    def narrowed(self, program: Program, name: str = "choices") -> Cells:
        """The set of choices that a program's tips leave; or their `keep`, `limit` or `jump`."""
        [left] = self._ready_for(program).tried(
            program.up_to(self.place + 1), self.place, _rows(name)
        )
        return self._as_set(left) if name == "choices" else left

    def advised(self, program: Program) -> Numbers:
        """Each hand's choice by the program's compiled part alone: its tips, or its network."""
        return self._chosen(program)

    def decide(self, program: Program) -> Numbers:
        """Each hand's choice by the strategy at its seat, or NO_CHOICE where it is not asked."""
        return np.asarray(self._plans(program)[0])

    def _plans(self, program: Program, planned: Numbers | None = None) -> Numbers:
        """The choices, [1, hand], with further rows if a player names a whole burial or pass."""
        plans = self._chosen(program)[None]
        if planned is not None:
            plans = np.pad(plans, ((0, len(planned) - 1), (0, 0)), constant_values=NO_CHOICE)
            plans = np.where(planned[0] == NO_CHOICE, plans, planned)
        is_open = (
            self.has_choice if planned is None else self.has_choice & (planned[0] == NO_CHOICE)
        )
        for strategy, seats in program.choosers(self.decision):
            hands = np.flatnonzero(is_open & (seats >> self.seat & 1 == 1))
            if strategy.chooser and len(hands):
                chosen = np.atleast_2d(
                    strategy.chooser.choose(strategy, self, hands, plans[0, hands])
                )
                more = max(len(chosen) - len(plans), 0)
                plans = np.pad(plans, ((0, more), (0, 0)), constant_values=NO_CHOICE)
                plans[: len(chosen), hands] = chosen
        return plans

    def after(self, choices: Any) -> Batch:
        """The batch at its next decision. Choices are not checked: see `allows`."""
        choices = np.broadcast_to(np.asarray(choices, np.int64), len(self))
        batch, imposed = replace(self, stack=self.stack.copy()), self._imposed(choices).T
        batch.stack[_rows("choices")] = imposed[0]
        if self.decision != "bid":
            return batch._on_from(self.place + 1)
        batch.stack[_rows("limit")], batch.stack[_rows("jump")] = imposed[1:]
        batch.stack.run(bare_program(self.rules).up_to(self.place + 2, loops=False), self.place + 1)
        called = np.stack([np.where(self.asked, self.seat, NO_SEAT), choices])
        batch = replace(batch, calls=np.concatenate([self.calls, called[None]]))._on_from(
            self.place
        )
        return batch if batch.asked.any() else batch._on_from(self.place + 2)

    def turns(self, program: Program) -> Iterator[tuple[Batch, Numbers]]:
        """Play on, yielding each decision's batch and choices. The last batch is over."""
        batch, planned = self, None
        while not batch.over:
            stop_if_asked()
            plans = batch._plans(program, planned)
            yield batch, plans[0]
            batch, planned = batch.after(plans[0]), plans[1:] if len(plans) > 1 else None
        yield batch, np.full(len(batch), NO_CHOICE)

    def until(self, program: Program, is_there: Callable[[Batch], object]) -> Batch:
        """Play on to the first decision that passes a test, this one included, or to the end."""
        return next(batch for batch, _ in self.turns(program) if batch.over or is_there(batch))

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
        picks = np.arange(len(self)) if hands is None else hands
        stack, program = self._ready_for(program), hurried(program)
        if choices is None:
            cells = stack.tried(program, self.place, REPORTED, picks)
        else:
            imposed = self._imposed(choices, picks)
            cells = stack.tried(program, self.place + 1, REPORTED, picks, imposed)
        return Hands(self.rules, self.deals[picks], cells)
