"""Score candidate strategies against a field. All those in one round play the same deals."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pinochle_analysis.experiment.lineups import Experiment, gain_of
from pinochle_sim.engine.dealing import Dealing
from pinochle_sim.model.strategy import Strategy, Use
from pinochle_sim.rules.house import Rules
from pinochle_sim.runner.threads import Workers

Tips = tuple[Use, ...]
"""A candidate: the tips that stand ahead of the base's."""


@dataclass
class Contest:
    rules: Rules
    dealing: Dealing
    base: Strategy
    field: Strategy
    crew: Workers
    deals: int  # in an ordinary round
    dealt: int = 0  # no round repeats another's deals, so nothing is fitted to their luck

    def strategy(self, tips: Tips) -> Strategy:
        return replace(self.base, name="tuned", uses=(*tips, *self.base.uses))

    def margins(self, candidates: Sequence[Tips], rounds: int = 1) -> NDArray[Any]:
        """Each candidate's margin on each of some new deals, [candidate, deal]."""
        deals = range(self.dealt, self.dealt + rounds * self.deals)
        self.dealt = deals.stop
        return np.array(list(self.crew.map(partial(self._margins, deals), candidates)))

    def _margins(self, deals: range, tips: Tips) -> NDArray[Any]:
        experiment = Experiment(self.rules, self.dealing)
        seats = experiment.seat(self.strategy(tips), self.field)
        margins: NDArray[Any] = (
            gain_of(experiment.play(deals), seats).mean(axis=0) / experiment.scale
        )
        return margins
