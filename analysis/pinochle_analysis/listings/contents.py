"""The strategies and tips that a game has."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from pinochle_sim.model.strategy import Tip
from pinochle_sim.rules.house import Rules
from pinochle_strategies.catalog import BOOK, PLAIN, RANDOM


def _group(tip: Tip) -> str:
    groups = {"book": BOOK, "plain": PLAIN, "random": RANDOM}
    other = "other" if tip.built_in else "yours"
    return next((group for group, names in groups.items() if tip.name in names), other)


@dataclass(frozen=True)
class Listing:
    """The built-in strategies, and every tip that applies to a game."""

    rules: Rules
    tips: tuple[Tip, ...]
    descriptions: dict[str, str]
    """What each strategy is, your own players included."""

    def _parameters(self, tip: Tip) -> str:
        return ", ".join(
            f"{each.name} = {each.default_in(self.rules.game)} ({each.low} to {each.high})"
            for each in tip.parameters
        )

    def described(self) -> list[dict[str, Any]]:
        """Each tip, with its group, its wording and its parameters."""
        return [
            {
                "tip": tip.name,
                "group": _group(tip),
                "stage": ", ".join(stage.value for stage in tip.stages),
                "family": tip.family,
                "advice": tip.advice,
                "rule": tip.rule,
                "parameters": self._parameters(tip),
            }
            for tip in self.tips
        ]
