"""One tip in depth: other opponents, other places in the order, other parameters, single deals."""

from __future__ import annotations

import shlex
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from pinochle_analysis.experiment.lineups import Outcome, Trial
from pinochle_analysis.experiment.pairing import Differences, Pairing
from pinochle_analysis.experiment.result import Result
from pinochle_analysis.experiment.statistics import Estimate
from pinochle_analysis.present.tables import Section
from pinochle_analysis.verdicts import controls
from pinochle_analysis.verdicts.cases import Extremes, split
from pinochle_analysis.verdicts.comparison import (
    Comparison,
    advice_section,
    judged,
    signed,
    verdict_section,
)
from pinochle_analysis.verdicts.table import COLUMNS, TipVerdict, Verdicts, verdicts_on
from pinochle_sim.engine.dealing import Dealing
from pinochle_sim.model.strategy import Number, Parameter, Strategy, Tip
from pinochle_sim.rules.house import Rules
from pinochle_sim.runner.threads import Workers
from pinochle_strategies.catalog import PLAIN
from pinochle_strategies.editing import use_of, with_parameters
from pinochle_strategies.loading import load_strategy

if TYPE_CHECKING:
    from rich.console import Console, ConsoleOptions, RenderResult

OPPONENTS = ("random", "plain", "book", "expert")
VALUES_TRIED = 7  # across a parameter's range, besides its default
Variant = tuple[str, str, Any]
HEADLINE: Variant = ("opponents", "", "book")


@dataclass(frozen=True)
class Example:
    """A deal on which the tip mattered, and the commands that show both lines of play."""

    deal: int
    side: int
    gain: float
    with_tip: str
    without_tip: str


@dataclass(frozen=True, repr=False)
class TipStudy(Result):
    """One tip in depth. All but `verdict.added` is measured for a book player."""

    rules: Rules
    tip: Tip
    verdict: TipVerdict
    opponents: dict[str, Comparison]
    places: dict[str, Comparison]
    parameters: dict[str, dict[Number, Comparison]]
    splits: dict[str, dict[str, Estimate]]
    examples: tuple[Example, ...]  # the largest gains, then the largest losses
    _table: Verdicts

    def heading(self) -> str:
        return f"{self.tip.name} at {self.rules.title}"

    def _parameter_sections(self) -> Iterator[Section]:
        for parameter in self.tip.parameters:
            default = parameter.default_in(self.rules.game)
            lines = {
                f"{value:g}{' (default)' * (value == default)}": each
                for value, each in self.parameters[parameter.name].items()
            }
            yield verdict_section(f"With other values of {parameter.name}", parameter.name, lines)

    def sections(self) -> list[Section]:
        lines = {COLUMNS[column]: each for column, each in self.verdict.columns.items()}
        notes = [
            f"{name}: {each.a} over {each.b}, against {each.against}. "
            f"Where it applied: {signed(each.where_applied)}."
            for name, each in lines.items()
        ]
        splits = [
            [fact, case, signed(effect)]
            for fact, cases in self.splits.items()
            for case, effect in cases.items()
        ]
        return [
            advice_section([use_of(self.tip, self.rules.game)]),
            verdict_section("The verdict", "", lines, *notes),
            *self._table.special_sections(),
            verdict_section("Against each kind of opponent", "Opponent", self.opponents),
            verdict_section("By its place among the book's tips", "Place", self.places),
            *self._parameter_sections(),
            Section("By what was dealt", ["Fact", "Case", "Points a hand"], splits),
            *(
                Section(
                    f"Deal {each.deal}, side {each.side}: {each.gain:+g}. With, and without",
                    notes=[each.with_tip, each.without_tip],
                )
                for each in self.examples
            ),
            Section(notes=self._table.method()),
        ]

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        from rich.text import Text

        commands = {line for each in self.examples for line in (each.with_tip, each.without_tip)}
        for part in super().__rich_console__(console, options):
            is_command = isinstance(part, Text) and part.plain in commands
            yield Text(_continued(str(part), options.max_width)) if is_command else part

    def rows(self) -> list[dict[str, Any]]:
        tables: dict[str, dict[Any, Comparison]] = {
            "verdict": self.verdict.columns,
            "opponent": self.opponents,
            "place": self.places,
        }
        tables |= {f"parameter {name}": values for name, values in self.parameters.items()}
        compared = [
            {"study": study, "case": str(case)} | each.rows()[0]
            for study, table in tables.items()
            for case, each in table.items()
        ]
        return compared + [
            {"study": fact.lower(), "case": case} | effect.as_dict("effect")
            for fact, cases in self.splits.items()
            for case, effect in cases.items()
        ]

    def to_dict(self) -> dict[str, Any]:
        # It extends the whole table's JSON, so that a script can read either.
        return self._table.to_dict() | {
            "opponents": [each.to_dict() for each in self.opponents.values()],
            "places": [{"place": place} | each.to_dict() for place, each in self.places.items()],
            "parameters": [
                {"parameter": name, "value": value} | each.to_dict()
                for name, values in self.parameters.items()
                for value, each in values.items()
            ],
            "splits": [
                {"fact": fact.lower(), "case": case} | effect.as_dict("effect")
                for fact, cases in self.splits.items()
                for case, effect in cases.items()
            ],
            "examples": [asdict(each) for each in self.examples],
        }


def _continued(command: str, width: int) -> str:
    """Break a long command as a shell allows, so that it can still be pasted."""
    lines: list[str] = []
    for word in map(shlex.quote, shlex.split(command)):
        if lines and len(f"{lines[-1]} {word} \\") <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(f"  {word}" if lines else word)
    return " \\\n".join(lines)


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


def _measure(differences: Differences[Variant], outcomes: list[Outcome]) -> dict[Any, Any]:
    assert outcomes[0].hands
    deals, gains = outcomes[0].hands.deals, differences.by_side(outcomes, HEADLINE)
    extremes = {+1: Extremes.of(deals, gains), -1: Extremes.of(deals, -gains)}
    splits = split(differences.trial, deals, gains)
    return {**differences(outcomes), **extremes, **{("splits", *k): v for k, v in splits.items()}}


def study(
    tip: Tip,
    rules: Rules,
    dealing: Dealing,
    sizes: tuple[int, int],
    crew: Workers,
    flags: Sequence[str],
) -> TipStudy:
    """Study a tip. `flags` are what `replay` needs to be told to deal and play the same."""
    table = verdicts_on([tip], rules, dealing, *sizes, crew)
    trial, variants = Trial(rules, dealing), _variants(tip, rules)
    found = trial.run(partial(_measure, Differences(trial, variants)), sizes[0], crew)

    def column(*title: str) -> dict[Any, Comparison]:
        pairings = {key: each for key, each in variants.items() if key[:2] == title}
        return {key[2]: each for key, each in judged(trial, pairings, found, {}).items()}

    def replay(strategy: Strategy, deal: int, side: int) -> str:
        players = ["--players", f"{strategy.name},book"]
        which = ["--deal", str(deal), "--rotation", str(-side % rules.sides)]
        return shlex.join(["pinochle", "replay", *flags, *players, *which])

    splits: dict[str, dict[str, Estimate]] = {}
    for key, sums in found.items():
        if isinstance(key, tuple) and key[0] == "splits" and sums.x:
            splits.setdefault(key[1], {})[key[2]] = sums.mean()
    a, b = variants[HEADLINE].a, variants[HEADLINE].b
    examples = (
        Example(deal, side, sign * size / trial.scale, replay(a, deal, side), replay(b, deal, side))
        for sign in (+1, -1)
        for size, deal, side in found[sign].swings
    )
    return TipStudy(
        rules=rules,
        tip=tip,
        verdict=table.tips[tip.name],
        opponents=column("opponents", ""),
        places=column("places", ""),
        parameters={each.name: column("parameters", each.name) for each in tip.parameters},
        splits=splits,
        examples=tuple(examples),
        _table=table,
    )
