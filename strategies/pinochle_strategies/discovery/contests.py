"""Compare strategies by paired play, on deals that nothing else uses."""

from collections.abc import Callable, Sequence
from itertools import cycle
from typing import NamedTuple

import numpy as np

from pinochle_sim.engine.dealing import Dealing
from pinochle_sim.engine.program import Program
from pinochle_sim.model.strategy import Strategy
from pinochle_sim.play.hands import Playthrough
from pinochle_sim.play.pricing import Figures, margins
from pinochle_sim.rules.house import Rules
from pinochle_sim.runner.match import shards
from pinochle_sim.runner.threads import Workers

FIRST_DEAL = 2**60  # far beyond those that a report plays
FEWEST_DEALS, DEALS_IN_A_SHARD = 4096, 2048


class Gain(NamedTuple):
    """In points a hand."""

    mean: float
    error: float

    def at_least(self, errors: float) -> float:
        return self.mean - errors * self.error

    def at_most(self, errors: float) -> float:
        return self.mean + errors * self.error


class Contest:
    """Plays strategies on the first side. Each comparison has fresh deals."""

    def __init__(self, rules: Rules, seed: int, crew: Workers) -> None:
        self.rules, self.dealing, self.crew, self._next = rules, Dealing(seed), crew, FIRST_DEAL

    def fresh(self, count: int) -> range:
        self._next += count
        return range(self._next - count, self._next)

    def program(self, strategy: Strategy, field: Strategy) -> Program:
        return Program(self.rules, [strategy, *[field] * (self.rules.sides - 1)])

    def _sums(self, task: tuple[list[Program], range]) -> Figures:
        programs, deals = task
        played = Playthrough(programs, self.dealing).play(np.arange(deals.start, deals.stop))
        first, *others = (margins(each)[0] for each in played)
        gains = np.array(others) - first
        return np.array([gains.sum(axis=1), np.square(gains).sum(axis=1)])

    def gains(
        self,
        base: Strategy,
        others: Sequence[Strategy],
        fields: Sequence[Strategy],
        most_deals: int,
        is_settled: Callable[[Gain, list[Gain]], bool] = lambda *_: False,
    ) -> list[Gain]:
        """What each of the others gains over a base, against each field in turn.

        One that is settled plays no more deals.
        """
        programs = [[self.program(each, field) for each in (*others, base)] for field in fields]
        sums, deals = np.zeros((2, len(others))), np.zeros(len(others))
        playing, gains, size = [*range(len(others))], list[Gain](), min(FEWEST_DEALS, most_deals)
        while playing and size:
            lineups = cycle([[each[at] for at in (-1, *playing)] for each in programs])
            parts = shards(size, min(DEALS_IN_A_SHARD, -(-size // 2)), self.fresh(size).start)
            sums[:, playing] += sum(self.crew.map(self._sums, zip(lineups, parts, strict=False)))
            deals[playing] += size
            means = sums[0] / deals
            errors = np.sqrt(np.maximum(sums[1] / deals - means**2, 0) / deals)
            gains = [*map(Gain, means.tolist(), errors.tolist())]
            playing = [each for each in playing if not is_settled(gains[each], gains)]
            size = min(int(deals.max()), most_deals - int(deals.max()))
        return gains

    def best(
        self,
        base: Strategy,
        others: Sequence[Strategy],
        fields: Sequence[Strategy],
        most_deals: int,
        costs: Sequence[float],
    ) -> list[int]:
        """The places of those others that gain more over a base than they cost, the best first."""

        def net(gains: list[Gain]) -> list[Gain]:
            return [Gain(g.mean - cost, g.error) for g, cost in zip(gains, costs, strict=True)]

        def is_out(gain: Gain, gains: list[Gain]) -> bool:
            own = net(gains)[gains.index(gain)]
            return not own.error or own.at_most(1) < max(0, *(e.at_least(2) for e in net(gains)))

        sure = [
            each.at_least(1.5) for each in net(self.gains(base, others, fields, most_deals, is_out))
        ]
        return sorted((at for at, gain in enumerate(sure) if gain > 0), key=lambda at: -sure[at])
