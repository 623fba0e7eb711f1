"""The effect of one strategy over another, with its verdict."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from pinochle_analysis.experiment.lineups import Experiment
from pinochle_analysis.experiment.pairing import Difference, Differences, Key, Pairing
from pinochle_analysis.experiment.result import Result
from pinochle_analysis.experiment.statistics import ENOUGH, Estimate, holm
from pinochle_analysis.present.tables import Section
from pinochle_analysis.verdicts.judging import (
    NEGLIGIBLE,
    Verdict,
    size_to_settle,
    verdict_on,
)
from pinochle_sim.engine.dealing import Dealing
from pinochle_sim.model.strategy import Use
from pinochle_sim.rules.house import Rules
from pinochle_sim.runner.threads import Workers

MARGIN = (
    "Points are margin: a side's score less the mean of the others', so that points taken from an "
    "opponent count both as your gain and as his loss."
)


@dataclass(frozen=True, repr=False)
class Comparison(Result):
    """A over B. `effect` is in points a hand, or for whole games in the share of them won."""

    rules: Rules
    a: str
    b: str
    against: str
    size: int
    unit: str  # "deals" or "games"
    effect: Estimate
    applied: Estimate  # the share of deals or games that A and B played differently
    where_applied: Estimate | None
    verdict: Verdict
    p_value: float  # after Holm's correction, if this is one of a table
    needed: int | None  # the size that should settle an inconclusive verdict
    games_won: Estimate | None  # the change in the share won, if games were played besides deals
    _dealing: Dealing
    _uses: tuple[Use, ...]  # the tips that A and B do not share
    differing: int = ENOUGH  # the deals or games whose result was not the same for A and B

    @property
    def seed(self) -> int:
        return self._dealing.seed

    def heading(self) -> str:
        return f"{self.a} over {self.b}, against {self.against}, at {self.rules.title}"

    def sections(self) -> list[Section]:
        is_games = self.unit == "games"
        rows = [
            [
                "Games won" if is_games else "Points a hand",
                self.effect.text(signed=True, percent=is_games),
            ],
            [f"{self.unit.title()} played differently", self.applied.text(percent=True)],
        ]
        if self.where_applied:
            where = self.where_applied.text(signed=True, percent=is_games)
            rows.append([f"Effect on those {self.unit}", where])
        verdict = f"Verdict: {self.verdict}."
        if self.needed:
            verdict += f" About {self.needed:,} {self.unit} should settle it."
        if self.differing < ENOUGH and self.effect.low < self.effect.high:
            verdict += (
                f" The result differed in {self.differing or 'none'} of the {self.unit}, so the "
                "interval allows for differences not yet seen."
            )
        seats = "only side 0 is studied" if self._dealing.is_fixed else "each from every side"
        notes = [f"{self.size:,} {self.unit}, {seats}; {self._dealing.describe()}."]
        advice = [advice_section(self._uses)] if 0 < len(self._uses) <= 3 else []
        return [
            Section("", ["", "Estimate (95% interval)"], rows),
            Section(notes=[verdict]),
            *advice,
            Section(notes=notes if is_games else [*notes, MARGIN]),
        ]

    def to_dict(self) -> dict[str, Any]:
        found = self.effect.as_dict("effect") | {
            self.unit: self.size,
            "applied": self.applied.value,
            "verdict": self.verdict,
            "needed": self.needed,
            "p_value": self.p_value,
            "applied_interval": {"low": self.applied.low, "high": self.applied.high},
            "where_applied": self.where_applied and self.where_applied.as_dict("effect"),
        }
        if self.games_won:
            found["games_won"] = self.games_won.as_dict("effect")
        about = {"a": self.a, "b": self.b, "against": self.against}
        return found | about | {"game": self.rules.game, "seed": self.seed}

    def rows(self) -> list[dict[str, Any]]:
        about = {"a": self.a, "b": self.b, "against": self.against, self.unit: self.size}
        return [
            about
            | self.effect.as_dict("effect")
            | {"verdict": self.verdict, "needed": self.needed, "p_value": self.p_value}
            | flat("applied", self.applied)
            | flat("where_applied", self.where_applied)
            | (flat("games_won", self.games_won) if self.games_won else {})
        ]


def flat(name: str, estimate: Estimate | None) -> dict[str, Any]:
    """An estimate as three columns."""
    figures = estimate.as_dict().values() if estimate else [None] * 3
    return dict(zip((name, f"{name}_low", f"{name}_high"), figures, strict=True))


def signed(estimate: Estimate | None, percent: bool = False) -> str:
    """A difference, for a cell of a table."""
    return estimate.text(signed=True, percent=percent, short=True) if estimate else "-"


def advice_section(uses: Iterable[Use]) -> Section:
    """The advice and the rule that stood for it, without which a verdict means little."""
    rows = [
        [
            use.tip.name,
            use.rule if use.tip.rule == use.tip.advice else f"{use.tip.advice} Rule: {use.rule}",
        ]
        for use in uses
    ]
    return Section("What was tested", ["Tip", "The advice, and its exact rule"], rows)


def verdict_section(
    title: str, label: str, named: Mapping[str, Comparison], *notes: str
) -> Section:
    """A line for each comparison."""
    has_games = any(each.games_won for each in named.values())
    rows = [
        [
            name,
            signed(each.effect),
            each.verdict,
            *([signed(each.games_won, percent=True)] if has_games else []),
            f"{each.applied.value:.{2 if each.applied.value < 0.01 else 1}%}",
        ]
        for name, each in named.items()
    ]
    columns = [label, "Points a hand", "Verdict", *(["Games won"] if has_games else []), "Applied"]
    open_ones = [f"{name} {each.needed:,}" for name, each in named.items() if each.needed]
    settle = [f"Deals that should settle the rest: {'; '.join(open_ones)}."] if open_ones else []
    return Section(title, columns, rows, [*notes, *settle])


def judged(
    experiment: Experiment,
    pairings: Mapping[Key, Pairing],
    found: Mapping[Key, Difference],
    games: Mapping[Key, Difference],
) -> dict[Key, Comparison]:
    """Verdicts on one column of comparisons, corrected together."""
    negligible = NEGLIGIBLE * (1 if experiment.whole_games else experiment.rules.trick_points)
    p_values = holm([found[key].p_value for key in pairings])
    column = {}
    for (key, pairing), p_value in zip(pairings.items(), p_values, strict=True):
        assert pairing.field
        difference = found[key]
        verdict = verdict_on(difference, p_value, negligible)
        a, b = pairing.a.uses, pairing.b.uses
        column[key] = Comparison(
            rules=experiment.rules,
            a=pairing.a.name,
            b=pairing.b.name,
            against=pairing.field.name,
            size=difference.sums.units,
            unit=experiment.match.unit,
            effect=difference.effect(),
            applied=difference.applied(),
            where_applied=difference.where_applied(),
            verdict=verdict,
            p_value=p_value,
            needed=size_to_settle(difference, negligible, len(pairings))
            if verdict == "inconclusive"
            else None,
            games_won=games[key].effect() if key in games else None,
            _dealing=experiment.dealing,
            _uses=tuple(dict.fromkeys(u for u in (*a, *b) if (u in a) != (u in b))),
            differing=difference.sums.units - difference.sums.zeros,
        )
    return column


def over_whole_games(
    experiment: Experiment, pairings: Mapping[Key, Pairing], size: int, crew: Workers
) -> dict[Key, Difference]:
    """The same pairings, measured by the games that they win."""
    if not size:
        return {}
    return Differences(Experiment(experiment.rules, experiment.dealing, True), pairings).run(
        size, crew
    )
