"""A set of weights, as a strategy's network."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Mapping
from copy import copy
from dataclasses import dataclass, fields, replace
from functools import cache, cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pinochle_sim.compiler.compiling import compiled
from pinochle_sim.compiler.intrinsics import FIRST_PARAMETER
from pinochle_sim.compiler.vectors import ROWS, WIDTH
from pinochle_sim.engine.program import Program
from pinochle_sim.model.layout import LANES, Cells, Numbers
from pinochle_sim.model.script import Stage, stages_of
from pinochle_sim.model.strategy import Strategy
from pinochle_sim.play.batch import Batch
from pinochle_sim.play.choices import NO_CHOICE, packed_left
from pinochle_sim.rules.house import Rules
from pinochle_strategies.master.kernels import (
    JUMP,
    NETWORKS,
    NOTE,
    OFFERED,
    READ_NOTES,
    kernel_for,
    read_notes,
)
from pinochle_strategies.master.raises import (
    FIRST_RAISE,
    LOWEST_BID,
    SHOWING_MELD,
    raised_bids,
    size_matters,
)

CACHE_LINE = 64
NO_NOTES, NOTES_SETTING = 0, FIRST_PARAMETER + 1


def network_stages(rules: Rules) -> list[Stage]:
    """The decisions for which a master needs a network under these rules."""
    return [stage for stage in stages_of(rules) if stage in NETWORKS]


class Weights(NamedTuple):
    """One stage's networks. A row that training never met is all zeros, and is left out."""

    rows: NDArray[np.int32]  # their numbers, counting on from one network to the next
    weights: NDArray[np.int8]  # [row, unit]
    points: NDArray[np.float32]  # for each network, what 1 in its output is worth
    outputs: NDArray[np.float32]  # [network, unit]: the first rows unrounded, for more training


@dataclass(frozen=True, eq=False)
class Master:
    """A network for each kind of decision, and how they were trained."""

    rules: Rules
    weights: Mapping[Stage, Weights]
    seed: int = 0
    seconds: float = 0
    rounds: int = 0
    deals: int = 0
    origin: str = ""  # what its training started from; empty for random weights
    name: str = "master"

    def moved_to(self, rules: Rules) -> Master:
        """The same networks under other rules, with their values in that table's points."""
        if rules == self.rules:
            return self
        worth = np.float32(rules.score_scale / self.rules.score_scale)
        weights = {
            stage: each._replace(points=each.points * worth)
            for stage, each in self.weights.items()
            if stage in stages_of(rules)
        }
        return replace(self, rules=rules, weights=weights)

    @property
    def stages(self) -> tuple[Stage, ...]:
        return tuple(self.weights)

    @cached_property
    def digest(self) -> str:
        arrays = (array for stage in self.weights.values() for array in stage[:2])
        return hashlib.sha256(b"".join(array.tobytes() for array in arrays)).hexdigest()[:16]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Master):
            return False
        return self is other or (self.name, self.digest) == (other.name, other.digest)

    def __hash__(self) -> int:
        return hash(self.name)

    def __getstate__(self) -> dict[str, Any]:
        return {each.name: getattr(self, each.name) for each in fields(self)}  # no addresses

    def description(self) -> dict[str, Any]:
        return {"weights": self.digest}

    @cached_property
    def _laid_out(self) -> dict[Stage, NDArray[np.int8]]:
        """Every row in its place. Memory that is never touched costs nothing."""
        laid_out = {}
        for stage, each in self.weights.items():
            memory = np.zeros(NETWORKS[stage] * ROWS * WIDTH + CACHE_LINE, np.int8)
            start = -memory.ctypes.data % CACHE_LINE
            laid_out[stage] = memory[start : start - CACHE_LINE].reshape(-1, WIDTH)
            laid_out[stage][each.rows] = each.weights
        return laid_out

    def kernel(self, stage: Stage) -> tuple[int, ...]:
        return kernel_for(stage, self.rules), self._laid_out[stage].ctypes.data, NO_NOTES

    @cached_property
    def _at_every_seat(self) -> Callable[[Rules], Program]:
        alone = Strategy("", (), network=replace(self))  # a copy, so that no cycle holds the rows
        vars(alone.network)["_laid_out"] = self._laid_out
        return cache(lambda rules: Program(rules, [alone] * rules.sides))

    def stage_for(self, batch: Batch) -> Stage:
        [stage] = (each for each in batch.stages if each in self.weights)
        return stage

    def notes(self, batch: Batch) -> Cells:
        """What the kernel makes of each hand's decision, [hand, cell]: see `kernels.NOTE`."""
        notes = np.empty(1 + (len(batch) + LANES) * NOTE, np.int32)
        noting = copy(self._at_every_seat(batch.rules))
        noting.settings = noting.settings.copy()
        notes[0], noting.settings[:, NOTES_SETTING] = 0, notes.ctypes.data
        batch.narrowed(noting)
        return notes[1:].reshape(-1, NOTE)[: len(batch)]

    def weighed(self, batch: Batch, notes: Cells) -> tuple[Numbers, Numbers, NDArray[np.float64]]:
        """Each option's place in its note, its choice and its value, [hand, option]."""
        shape = len(batch), int(np.bitwise_count(notes[:, OFFERED]).max(initial=1))
        places, values = np.empty(shape, np.int64), np.empty(shape)
        points = self.weights[self.stage_for(batch)].points.astype(np.float64)
        compiled(read_notes, READ_NOTES)(notes, points, places, values)
        if batch.decision != "bid":
            return places, places, values
        bids = raised_bids(batch.lowest_bid, places, batch.rules)
        bids += (places == SHOWING_MELD) * notes[:, JUMP, None]
        return places, np.where(places >= LOWEST_BID, bids, places), values

    def valued(self, batch: Batch) -> tuple[Numbers, NDArray[np.float64]]:
        """Values are in points, counted from the best choice, which is 0.

        Unless a bid's size matters, a raise is listed only if it is the best: the rest are clutter.
        """
        places, options, values = self.weighed(batch, self.notes(batch))
        if batch.decision != "bid" or size_matters(batch.rules):
            return options, values
        is_best = np.arange(places.shape[1]) == values.argmax(axis=1, keepdims=True)
        listed = packed_left((places != NO_CHOICE) & ((places < FIRST_RAISE) | is_best))
        picks, is_there = (np.arange(len(batch))[:, None], listed), listed != NO_CHOICE
        return (
            np.where(is_there, options[picks], NO_CHOICE),
            np.where(is_there, values[picks], -np.inf),
        )
