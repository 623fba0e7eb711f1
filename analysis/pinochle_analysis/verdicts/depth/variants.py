"""One tip in depth: other opponents, other places in the order, other parameters, single deals."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from pinochle_analysis.comparison.result import Comparison, judged
from pinochle_analysis.experiment.lineups import OPPONENTS, Experiment, Gains
from pinochle_analysis.experiment.pairing import Differences, Pairing
from pinochle_analysis.experiment.statistics import Estimate
from pinochle_analysis.render import shell
from pinochle_analysis.verdicts import controls
from pinochle_analysis.verdicts.depth.splits import Extremes, split
from pinochle_analysis.verdicts.strong.examples import Position
from pinochle_analysis.verdicts.table import TipTable, TipVerdict
from pinochle_sim.engine.dealing import Dealing
from pinochle_sim.model.strategy import Number, Parameter, Strategy, Tip
from pinochle_sim.rules.house import Rules
from pinochle_sim.runner.threads import Workers
from pinochle_strategies.catalog import PLAIN
from pinochle_strategies.editing import with_parameters
from pinochle_strategies.loading import load_strategy

VALUES_TRIED = 7  # across a parameter's range, besides its default
Variant = tuple[str, str, Any]
HEADLINE: Variant = ("opponents", "", "book")


@dataclass(frozen=True)
class Example:
    """A deal on which the tip mattered, and the commands that show both lines of play."""

    deal: int
    side: int
    gain: float
    replays: tuple[tuple[str, ...], ...]  # each command's words

    @property
    def with_tip(self) -> str:
        return shell.command(self.replays[0])

    @property
    def without_tip(self) -> str:
        return shell.command(self.replays[1])

    def to_dict(self) -> dict[str, Any]:
        commands = {"with_tip": self.with_tip, "without_tip": self.without_tip}
        return {"deal": self.deal, "side": self.side, "gain": self.gain} | commands


@dataclass(frozen=True)
class Variants:
    """One tip in depth. Outside `verdict` and `positions`, all is measured for a book player."""

    rules: Rules
    tip: Tip
    verdict: TipVerdict
    opponents: dict[str, Comparison]
    places: dict[str, Comparison]
    parameters: dict[str, dict[Number, Comparison]]
    splits: dict[str, dict[str, Estimate]]
    examples: tuple[Example, ...]  # the largest gains, then the largest losses
    positions: tuple[Position, ...]  # from master's play: one for the rule, and each exception
    table: TipTable
    flags: tuple[str, ...]  # what `replay` must be told, to deal and play the same


def _moved(strategy: Strategy, tip: Tip, place: str) -> Strategy:
    """Last still means ahead of `plain`'s tips, which often leave only one choice."""
    use = strategy.uses[strategy.tips.index(tip.name)]
    rest = [each for each in strategy.uses if each is not use]
    last = len(rest) if tip.name in PLAIN else sum(each.tip.name not in PLAIN for each in rest)
    rest.insert(0 if place == "first" else last, use)
    return replace(strategy, name=f"{strategy.name} with {tip.name} {place}", uses=tuple(rest))


def _values(parameter: Parameter, game: str) -> list[Number]:
    spread = np.linspace(parameter.low, parameter.high, VALUES_TRIED).tolist()
    rounded = (
        round(v) if isinstance(parameter.default, int) else float(f"{v:.3g}") for v in spread
    )
    within = (min(max(value, parameter.low), parameter.high) for value in rounded)
    return sorted({parameter.default_in(game), *within})


def _variants(tip: Tip, rules: Rules) -> dict[Variant, Pairing]:
    kept = controls.kept([tip], rules)
    variants: dict[Variant, Pairing] = {
        ("opponents", "", name): replace(kept, field=load_strategy(name, rules))
        for name in OPPONENTS
    }
    for place in ("first", "usual", "last"):
        moved = kept.a if place == "usual" else _moved(kept.a, tip, place)
        variants["places", "", place] = replace(kept, a=moved)
    for parameter in tip.parameters:
        for value in _values(parameter, rules.game):
            changed = with_parameters(kept.a, tip, {parameter.name: value})
            named = replace(changed, name=f"book+{tip.name}:{parameter.name}={value}")
            variants["parameters", parameter.name, value] = replace(kept, a=named)
    return variants


def _measure(differences: Differences[Variant], played: list[Gains]) -> dict[Any, Any]:
    if not (hands := played[0].hands):  # a whole game has no one deal to split by or to show
        return differences(played)
    gains = differences.by_side(played, HEADLINE)
    extremes = {+1: Extremes.of(hands.deals, gains), -1: Extremes.of(hands.deals, -gains)}
    splits = split(differences.experiment, hands.deals, gains)
    return {**differences(played), **extremes, **{("splits", *k): v for k, v in splits.items()}}


def study(
    table: TipTable,
    positions: Sequence[Position],
    dealing: Dealing,
    crew: Workers,
    flags: Sequence[str],
) -> Variants:
    """Go deeper into a table's one tip. `flags` make `replay` deal and play the same."""
    rules, [verdict] = table.rules, table.tips.values()
    tip, in_games = verdict.tips[0], verdict.kept.unit == "games"
    experiment, variants = Experiment(rules, dealing, in_games), _variants(tip, rules)
    measure = partial(_measure, Differences(experiment, variants))
    found = experiment.run(measure, verdict.kept.size, crew)

    def column(*title: str) -> dict[Any, Comparison]:
        pairings = {key: each for key, each in variants.items() if key[:2] == title}
        return {key[2]: each for key, each in judged(experiment, pairings, found, {}).items()}

    def replays(deal: int, side: int) -> tuple[tuple[str, ...], ...]:
        which = "--deal", str(deal), "--rotation", str(-side % rules.sides)
        lines = variants[HEADLINE].a, variants[HEADLINE].b
        return tuple(("replay", *flags, "--players", f"{each.name},book", *which) for each in lines)

    splits: dict[str, dict[str, Estimate]] = {}
    for key, sums in found.items():
        if isinstance(key, tuple) and key[0] == "splits" and sums.x:
            splits.setdefault(key[1], {})[key[2]] = sums.mean(rules.score_scale)
    examples = (
        Example(deal, side, sign * swing / experiment.scale, replays(deal, side))
        for sign in (() if in_games else (+1, -1))
        for swing, deal, side in found[sign].swings
    )
    return Variants(
        rules=rules,
        tip=tip,
        verdict=verdict,
        opponents=column("opponents", ""),
        places=column("places", ""),
        parameters={each.name: column("parameters", each.name) for each in tip.parameters},
        splits=splits,
        examples=tuple(examples),
        positions=tuple(positions),
        table=table,
        flags=tuple(flags),
    )
