"""Play many lineups on the same deals, and add up what a study takes from each shard."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Protocol, Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from pinochle_sim.engine.dealing import Dealing
from pinochle_sim.engine.outcomes import WHOLE_WIN, Hands
from pinochle_sim.engine.program import Program
from pinochle_sim.inputs.numbers import Count, whole_number
from pinochle_sim.model.layout import Cells
from pinochle_sim.model.state import NO_MARRIAGE, SET, THROWN_IN
from pinochle_sim.model.strategy import PYTHON_PACE, Strategy
from pinochle_sim.play.hands import Lineup, play_programs
from pinochle_sim.rules.house import Rules
from pinochle_sim.runner.match import Match, shards
from pinochle_sim.runner.threads import Workers
from pinochle_sim.runner.whole_games import play_games
from pinochle_sim.runner.workers import progress

# A match's shards shrink as its lineups grow, and below this Python's overhead would show.
# Slower players need fewer to hide it.
SMALLEST_SHARD = 2048
DEALS_FOR_EACH_GAME = 10  # so that the deals and the whole games take about as long
DEFAULT_DEALS, SEARCHED_DEALS = 100_000, 300
OPPONENTS = ("random", "plain", "book", "expert")  # the kinds of player that studies range over


class Addable(Protocol):
    def __add__(self, other: Self, /) -> Self: ...


Key = TypeVar("Key", bound=Hashable)
Total = TypeVar("Total", bound=Addable)
Seats = tuple[int, ...]
"""For each side studied, the lineup that has a strategy on that side."""


@dataclass(frozen=True)
class Gains:
    """What one lineup made of a shard's deals or games."""

    gain: Cells  # [side, unit]: the margin or the win, times `Experiment.scale` to keep it whole
    trail: Cells
    hands: Hands | None = None  # not kept for whole games


def bidder_is_set(hands: Hands) -> NDArray[np.int8]:
    """1 for each deal on which the bidder lost his bid, whether he played the hand or not."""
    return np.isin(hands.outcome, (SET, THROWN_IN, NO_MARRIAGE)).view(np.int8)


def gain_of(played: list[Gains], seats: Seats) -> Cells:
    """A strategy's gain from each side in turn, [side, unit]."""
    return np.stack([played[lineup].gain[side] for side, lineup in enumerate(seats)])


def unnamed(strategy: Strategy) -> Strategy:
    """A form in which two strategies are equal if they play alike."""
    first = replace(strategy, name="", partner=None)
    partner = strategy.partner and unnamed(strategy.partner)
    return first if partner == first else replace(first, partner=partner)


class Experiment:
    """The lineups of a study. One that several comparisons need is played only once."""

    def __init__(self, rules: Rules, dealing: Dealing, whole_games: bool = False) -> None:
        self.rules, self.dealing, self.whole_games = rules, dealing, whole_games
        self.lineups: list[Lineup] = []
        self._programs: list[Program] = []

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_programs": []}  # they hold addresses in this process

    @property
    def match(self) -> Match:
        return Match(self.rules, tuple(self.lineups), self.dealing, self.whole_games)

    @property
    def scale(self) -> int:
        return WHOLE_WIN if self.whole_games else self.rules.sides - 1

    @property
    def swing(self) -> int:
        """How much one unit's gain could well change: by a game, or by a hand's trick points."""
        return 1 if self.whole_games else self.rules.score_scale

    def enter(self, lineup: Lineup) -> int:
        """Add a lineup, unless it is there under any names, and return its place."""
        nameless = tuple(map(unnamed, lineup))
        if nameless not in self.lineups:
            self.lineups.append(nameless)
        return self.lineups.index(nameless)

    def seat(self, strategy: Strategy, field: Strategy) -> Seats:
        """Enter a strategy on each side in turn, with the field on the others."""
        return tuple(
            self.enter([strategy if each == side else field for each in range(self.rules.sides)])
            for side in range(self.dealing.rotations(self.rules))
        )

    def compile(self) -> list[Program]:
        if len(self._programs) != len(self.lineups):
            self._programs = self.match.compile()
        return self._programs

    def play(self, shard: range) -> list[Gains]:
        numbers = np.arange(shard.start, shard.stop)
        if not self.whole_games:
            every = play_programs(self.compile(), self.dealing, numbers)
            return [Gains(hands.lead, hands.trail, hands) for hands in every]
        played = (play_games(program, self.dealing, numbers).games for program in self.compile())
        return [Gains(games.win, games.trail) for games in played if games]

    def run(
        self,
        measure: Callable[[list[Gains]], Mapping[Key, Total]],
        size: int,
        crew: Workers,
        start: int = 0,
    ) -> dict[Key, Total]:
        """Play `size` deals or games from `start` on, and add up what `measure` finds."""
        self.compile()
        match = self.match
        shard_size = max(match.shard_size, min(SMALLEST_SHARD, match.pace // 100))
        work = partial(_measured, self, measure)
        return add_up(work, size, shard_size, crew, f"Playing {size:,} {match.unit}", start)


def _measured(
    experiment: Experiment, measure: Callable[[list[Gains]], Mapping[Key, Total]], shard: range
) -> Mapping[Key, Total]:
    return measure(experiment.play(shard))


def add_up(
    work: Callable[[range], Mapping[Key, Total]],
    size: int,
    shard_size: int,
    crew: Workers,
    label: str,
    start: int = 0,
) -> dict[Key, Total]:
    """Add each shard's sums to the totals as it arrives, so that memory stays flat."""
    totals: dict[Key, Total] = {}
    answers = crew.map(work, shards(size, shard_size, start))
    with progress(label, size) as advance:
        for sums, shard in zip(answers, shards(size, shard_size, start), strict=True):
            for key, each in sums.items():
                totals[key] = totals[key] + each if key in totals else each
            advance(len(shard))
    return totals


def default_deals(usual: int, strategies: Iterable[Strategy]) -> int:
    """The usual size, or what the slowest player gets through in two seconds. Search has longer."""
    pace = min(strategy.pace for strategy in strategies)
    return SEARCHED_DEALS if pace < PYTHON_PACE else min(usual, 2 * pace)


def read_sizes(deals: Count | None, whole_games: Count | None, default: int) -> tuple[int, int]:
    """The sizes of a study that plays both single deals and whole games."""
    size = whole_number("--deals", default if deals is None else deals)
    if whole_games is None:
        return size, -(-size // DEALS_FOR_EACH_GAME)
    return size, whole_number("--whole-games", whole_games, 0)
