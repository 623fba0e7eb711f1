"""Where the authorities disagree, their advice is played head to head."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from pinochle_analysis.comparison.result import Comparison
from pinochle_analysis.experiment.pairing import Pairing
from pinochle_sim.rules.house import Rules
from pinochle_strategies.catalog import all_tips
from pinochle_strategies.loading import load_strategy

# For each disputed tip, its advice and then its rival's, in words and as strategies.
DISPUTES = {
    "bid-on-the-kitty": {
        "three places open": "book+bid-on-the-kitty:places=3",
        "four places open": "book+bid-on-the-kitty:places=4",
    },
    "name-long-suit": {"the longest suit": "book", "the most meld": "book~name-long-suit"},
    "draw-trump": {
        "drawing trump": "book",
        "exiting with the queen": "book~draw-trump+exit-with-queen",
    },
}


@dataclass(frozen=True)
class Dispute:
    """A tip's advice over its rival's, against players who follow the rival's."""

    tip: str
    advice: str
    rival: str
    comparison: Comparison

    @property
    def winner(self) -> str | None:
        """The advice that proved better, if either did."""
        return {"helps": self.advice, "hurts": self.rival}.get(self.comparison.verdict)

    def to_dict(self) -> dict[str, Any]:
        about = {"tip": self.tip, "advice": self.advice, "rival": self.rival}
        return about | {"winner": self.winner} | self.comparison.to_dict()


def disputed(rules: Rules) -> dict[str, Pairing]:
    """The pairing that settles each of a game's disputes."""
    pairings = {}
    for tip, sides in DISPUTES.items():
        if all_tips()[tip].fits(rules):
            own, rival = (load_strategy(each, rules) for each in sides.values())
            pairings[tip] = Pairing(own, rival, rival)
    return pairings


def settled(comparisons: Mapping[str, Comparison]) -> dict[str, Dispute]:
    disputes = {}
    for tip, comparison in comparisons.items():
        advice, rival = DISPUTES[tip]
        disputes[tip] = Dispute(tip, advice, rival, comparison)
    return disputes
