"""Gather positions from a card's own play, with `master`'s value for every choice in them."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pinochle_sim.cards.names import CARDS
from pinochle_sim.engine.dealing import Dealing
from pinochle_sim.engine.program import Program
from pinochle_sim.games.two_handed import STOCK_TRICKS
from pinochle_sim.model.formula import TRUE, Value, substituted
from pinochle_sim.model.layout import Cells
from pinochle_sim.model.strategy import Network
from pinochle_sim.play.batch import Batch
from pinochle_sim.play.choices import NO_CHOICE
from pinochle_sim.play.evaluating import evaluate
from pinochle_sim.play.pricing import priced
from pinochle_sim.runner.threads import Workers
from pinochle_strategies.discovery.phrases import Question
from pinochle_strategies.language.formulas import WHEN_ASKED
from pinochle_strategies.vocabulary.arithmetic import AMONG, CHOICES

DEALS_IN_A_BATCH, BATCHES_AT_ONCE, MOST_BATCHES = 512, 2, 32
# A call's choices, and after their values whether the count decided it, and not another sentence.
BY_THE_COUNT, PASSING, BIDDING, IS_COUNTED = range(4)


@dataclass(frozen=True)
class Positions:
    """Some decisions of one kind, all made by the first side."""

    table: Cells  # [row, position]: the values that were asked for
    choices: Cells
    trump: Cells  # for the last resort: 0 where the choice is not of a card
    values: NDArray[np.float32]  # [position, choice]: in points, of which the best is 0
    deals: float  # how many it took to find them

    def __len__(self) -> int:
        return len(self.choices)

    def __add__(self, other: Positions) -> Positions:
        return Positions.joined([self, other], self.deals + other.deals)

    def halved(self) -> Positions:
        halves = self.table[:, ::2], self.choices[::2], self.trump[::2], self.values[::2]
        return Positions(*halves, self.deals / 2)

    @staticmethod
    def joined(parts: Sequence[Positions], deals: float) -> Positions:
        return Positions(
            np.concatenate([each.table for each in parts], axis=1),
            np.concatenate([each.choices for each in parts]),
            np.concatenate([each.trump for each in parts]),
            np.concatenate([each.values for each in parts]),
            deals,
        )


def _call_values(batch: Batch, program: Program, options: Any, values: Any) -> Any:
    """What a pass is worth, what the best bid is, and which of those the count comes to."""
    passing = values[:, 0]
    bidding = np.where(options > 0, values, -np.inf).max(axis=1)
    by_the_count = np.where(batch.narrowed(program, "limit") >= batch.lowest_bid, bidding, passing)
    is_counted = batch.narrowed(program, "call") == 0
    return np.stack([by_the_count, passing, bidding, is_counted], axis=1)


def _positions(
    batch: Batch, question: Question, rows: list[Value], judge: Network, program: Program
) -> Positions:
    if batch.rules.has_auction or batch.trick <= STOCK_TRICKS:
        options, values = judge.valued(batch)
    else:  # nothing is hidden in the end game, so one playout is exact
        values = np.nan_to_num(priced(batch, options := batch.options(), program), nan=-np.inf)
        values -= values.max(axis=1, keepdims=True)
    by_choice = np.zeros((len(batch), len(CARDS) + 1), np.float32)  # the last takes the padding
    choices = batch.field("choices")
    if question.moment == "call":
        by_choice[:, : IS_COUNTED + 1] = _call_values(batch, program, options, values)
        choices = choices & 0b111
    else:
        np.put_along_axis(by_choice, options, np.where(options == NO_CHOICE, 0, values), axis=1)
    trump = batch.field("trump") * question.is_of_cards
    return Positions(evaluate(batch, rows), choices, trump, by_choice[:, :-1], 0)


def gather(
    wanted: Mapping[Question, list[Value]],
    size: int,
    programs: Sequence[Program],
    judge: Network,
    dealing: Dealing,
    next_deals: Callable[[int], range],
    crew: Workers,
) -> dict[Question, Positions]:
    """About `size` positions for each question, with its rows. The programs take turns."""
    rows = {
        q: [substituted(each, {AMONG: CHOICES if q.moment == "name" else TRUE}) for each in values]
        for q, values in wanted.items()
    }
    found: dict[Question, list[Positions]] = {question: [] for question in wanted}
    used = dict.fromkeys(wanted, 0)

    def play(task: tuple[Program, range]) -> list[tuple[Question, Positions]]:
        program, deals = task
        parts = []
        for batch, _ in Batch.dealt(program.rules, dealing, deals).turns(program):
            is_ours = batch.has_choice & (batch.seat % program.rules.sides == 0)
            for question in short if is_ours.any() else ():
                stage, is_time = WHEN_ASKED[question.moment]
                if stage in batch.stages:
                    [is_asked] = evaluate(batch, [is_time])
                    if len(some := batch.take(is_ours & (is_asked != 0))):
                        part = _positions(some, question, rows[question], judge, program)
                        parts.append((question, part))
            if batch.trick and not any(each.moment in ("lead", "follow", "lay") for each in short):
                break
        return parts

    for start in range(0, MOST_BATCHES, BATCHES_AT_ONCE):
        short = [q for q in wanted if sum(map(len, found[q])) < size * (len(q.phases) or 1)]
        if not short:
            break
        turns = range(start, start + BATCHES_AT_ONCE)
        tasks = [(programs[each % len(programs)], next_deals(DEALS_IN_A_BATCH)) for each in turns]
        for parts in crew.map(play, tasks):
            for question, part in parts:
                found[question].append(part)
        used |= {each: used[each] + BATCHES_AT_ONCE * DEALS_IN_A_BATCH for each in short}
    return {each: Positions.joined(parts, used[each]) for each, parts in found.items() if parts}
