"""Where a tip's effect comes from: kinds of deal, and the deals on which it mattered most."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pinochle_analysis.experiment.lineups import Experiment
from pinochle_analysis.experiment.statistics import Sums
from pinochle_sim.model.layout import Cells, Numbers
from pinochle_sim.play.hands import packs

EXAMPLES = 3  # of gains, and of losses
LENGTHS_APART = 5  # rarer lengths are pooled with the nearest


def _kinds(experiment: Experiment, deals: Numbers) -> Iterator[tuple[str, str, NDArray[np.bool_]]]:
    """Each fact, each of its cases, and where that holds, [side, deal].

    Only what is fixed at the deal will do: a split by anything that the tip can change is biased.
    """
    rules = experiment.rules
    is_dealer = deals % rules.sides == np.arange(rules.sides)[:, None]
    yield "Deal", "our side dealt", is_dealer
    yield "Deal", "another dealt", ~is_dealer

    suits = packs(rules, experiment.dealing, deals).T % 4
    held = suits[: rules.seats * rules.hand_size].reshape(rules.seats, rules.hand_size, -1)
    if rules.has_auction:  # trump is not named yet, and the longest suit is the likeliest
        longest = np.max([(held == suit).sum(axis=1) for suit in range(4)], axis=0)
        lengths = longest.reshape(-1, rules.sides, len(deals)).max(axis=0)
        fact, fewest = "Longest suit dealt", rules.hand_size // 4 + 1
    else:
        fact, fewest, lengths = "Trumps dealt", 1, (held == suits[-1]).sum(axis=1)
    most = fewest + LENGTHS_APART - 1
    for length in range(fewest, most + 1):
        case = f"{length}{' or fewer' * (length == fewest)}{' or more' * (length == most)}"
        yield fact, case, lengths.clip(fewest, most) == length


def split(experiment: Experiment, deals: Numbers, gains: Cells) -> dict[Any, Sums]:
    """The effect in each case. The unit is still the deal, however many of its sides fit."""
    return {
        (fact, case): Sums.of((gains * fits).sum(axis=0), fits.sum(axis=0) * experiment.scale)
        for fact, case, fits in _kinds(experiment, deals)
    }


@dataclass(frozen=True)
class Extremes:
    """The few largest swings one way, as (size, deal, side). The earlier deal settles a tie."""

    swings: tuple[tuple[int, int, int], ...]

    @classmethod
    def of(cls, deals: Numbers, gains: Cells) -> Extremes:
        best, sides = gains.max(axis=0), gains.argmax(axis=0)
        top = np.argsort(-best, kind="stable")[:EXAMPLES]
        return cls(tuple((int(best[i]), int(deals[i]), int(sides[i])) for i in top if best[i] > 0))

    def __add__(self, other: Extremes) -> Extremes:
        swings = sorted(self.swings + other.swings, key=lambda swing: (-swing[0], swing[1]))
        return Extremes(tuple(swings[:EXAMPLES]))
