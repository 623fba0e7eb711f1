"""When to give up after the meld. What the bidder has learned by then is his side's meld."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from pinochle_analysis.advice.contracts import Contract
from pinochle_analysis.experiment.statistics import Estimate, Sums
from pinochle_sim.history.history import YOU


@dataclass(frozen=True)
class ThrowIn:
    meld: int | None  # throw in if your side shows this much or less; None to play on regardless
    chance: Estimate  # that it does
    forced: Estimate  # the chance that the rules leave you no choice
    gain: Estimate  # in margin, over playing on whenever you may

    def to_dict(self) -> dict[str, Any]:
        figures = {"chance": self.chance, "forced": self.forced, "gain": self.gain}
        return {"meld": self.meld} | {name: each.as_dict() for name, each in figures.items()}


def when_to_throw_in(contract: Contract, rung: int) -> ThrowIn | None:
    """The best rule by meld at one bid, or None where no hand is ever thrown in."""
    rules, hands = contract.hands[rung].rules, contract.hands[rung]
    counted = contract.stands[rung] & (hands.suit >= 0)
    if (rules.throw_in == "never" and not rules.bidder_minimum_meld) or not counted.any():
        return None
    meld, forced = hands.meld[YOU][counted], ~contract.played[rung][counted]
    played = contract.returns[rung]
    gain = ((contract.thrown_in[rung] if contract.thrown_in else played) - played).among(counted)
    least = int(meld[forced].max(initial=-1))
    limits = [least, *np.unique(meld[meld > least]).tolist()]
    best = max(limits, key=lambda most: gain.worth[meld <= most].sum())
    swing = rules.score_scale * (best > least)
    return ThrowIn(
        best if best >= 0 else None,
        Sums.of(meld <= best).share(),
        Sums.of(forced).share(),
        Sums.of(gain.margin * (meld <= best)).mean(swing),
    )
