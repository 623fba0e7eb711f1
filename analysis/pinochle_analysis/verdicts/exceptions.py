"""A tip with the exceptions that are played with it."""

from dataclasses import dataclass

from pinochle_analysis.verdicts.strong.verdict import StrongVerdict
from pinochle_sim.model.strategy import Tip
from pinochle_sim.rules.house import Rules


@dataclass(frozen=True)
class Amended:
    tip: Tip
    provisos: tuple[str, ...]


def amend(tip: Tip, strong: StrongVerdict, rules: Rules) -> Amended:
    return Amended(tip, ())
