"""A verdict on every tip of a game, and on each family of tips."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from pinochle_analysis.experiment.lineups import Trial
from pinochle_analysis.experiment.pairing import Differences, Pairing
from pinochle_analysis.experiment.result import Result
from pinochle_analysis.experiment.statistics import Estimate
from pinochle_analysis.present.tables import Section
from pinochle_analysis.verdicts import controls
from pinochle_analysis.verdicts.comparison import (
    MARGIN,
    Comparison,
    advice_section,
    flat,
    judged,
    over_whole_games,
    signed,
    verdict_section,
)
from pinochle_analysis.verdicts.disputes import Dispute, dispute_section, disputed, settled
from pinochle_sim.engine.dealing import Dealing
from pinochle_sim.model.strategy import Tip, Use
from pinochle_sim.rules.house import Rules
from pinochle_sim.runner.threads import Workers
from pinochle_strategies.editing import use_of

MORE = "See one tip in depth with `pinochle tips TIP`, or add those in no book with --all."
COLUMNS = {"kept": "For a book player", "added": "For a beginner"}


@dataclass(frozen=True)
class TipVerdict:
    """A tip or a family, measured for a book player (`kept`) and for a beginner (`added`)."""

    name: str
    tips: tuple[Tip, ...]
    kept: Comparison
    added: Comparison
    # For a cooperative tip among three: the change in how often the bidder is set when all three
    # seats take it up, by column.
    bidder_set: dict[str, Estimate]

    @property
    def use(self) -> Use:
        """The tip, or the family's first, with the parameters that it was measured with."""
        return use_of(self.tips[0], self.kept.rules.game)

    @property
    def columns(self) -> dict[str, Comparison]:
        return {"kept": self.kept, "added": self.added}

    def to_dict(self) -> dict[str, Any]:
        found = {column: each.to_dict() for column, each in self.columns.items()}
        for column, change in self.bidder_set.items():
            found[column]["bidder_set"] = change.as_dict("effect")
        return found


@dataclass(frozen=True, repr=False)
class Verdicts(Result):
    """Every tip of a game. `tips["win-with-tens"].kept.effect` is a headline figure."""

    rules: Rules
    deals: int
    whole_games: int
    seed: int
    tips: dict[str, TipVerdict]
    families: dict[str, TipVerdict]
    disputes: dict[str, Dispute]

    def heading(self) -> str:
        return f"Which tips work at {self.rules.title}"

    def sections(self) -> list[Section]:
        best_first = sorted(self.tips.values(), key=lambda each: -each.kept.effect.value)
        lines = {each.name: each for each in best_first}
        lines |= {f"all {name}": each for name, each in self.families.items()}
        kept = {name: each.kept for name, each in lines.items()}
        added = {name: each.added for name, each in lines.items()}
        where = [
            [name, signed(kept[name].where_applied), signed(added[name].where_applied)]
            for name in lines
        ]
        members = [
            f"All {name}: {', '.join(tip.name for tip in each.tips)}."
            for name, each in self.families.items()
        ]
        advice = advice_section(each.use for each in best_first)
        return [
            verdict_section(
                "For a book player (kept): book with the tip, over book without", "Tip", kept
            ),
            verdict_section("For a beginner (added): plain with the tip, over plain", "Tip", added),
            Section(
                "Points a hand on the deals where it applied", ["Tip", *COLUMNS.values()], where
            ),
            *self.special_sections(),
            replace(advice, notes=members),
            Section(notes=[*self.method(), MORE]),
        ]

    def special_sections(self) -> list[Section]:
        """The measures that only some tips have."""
        rows = [
            [name, *(signed(each.bidder_set[column], percent=True) for column in COLUMNS)]
            for name, each in self.tips.items()
            if each.bidder_set
        ]
        cooperative = Section(
            "How much more often the bidder is set when all three seats follow the tip",
            ["Tip", "Among book players", "Among beginners"],
            rows,
            ["A tip that helps the other defender as much as its user shows little in a margin."],
        )
        disputes = [dispute_section(self.disputes)] if self.disputes else []
        return [cooperative, *disputes] if rows else disputes

    def method(self) -> list[str]:
        games = f" and {self.whole_games:,} whole games" if self.whole_games else ""
        shares = [c.applied for each in self.tips.values() for c in each.columns.values()]
        reach = max(max(each.high - each.value, each.value - each.low) for each in shares)
        return [
            f"{self.deals:,} deals{games}, each from every side; seed {self.seed}. Each ± is a "
            "95% interval; verdicts are on points, after Holm's correction within each table.",
            f"Applied is the share of deals on which the tip changed a choice (±{reach:.1%}).",
            MARGIN,
        ]

    def rows(self) -> list[dict[str, Any]]:
        return [
            {"name": name, "kind": kind, "column": column}
            | comparison.rows()[0]
            | (flat("bidder_set", each.bidder_set.get(column)) if self.rules.sides == 3 else {})
            for kind, group in (("tip", self.tips), ("family", self.families))
            for name, each in group.items()
            for column, comparison in each.columns.items()
        ]

    def to_dict(self) -> dict[str, Any]:
        return {
            "game": self.rules.game,
            "seed": self.seed,
            "deals": self.deals,
            "games": self.whole_games,
            "tips": [
                {"tip": name, "advice": each.tips[0].advice, "rule": each.use.rule} | each.to_dict()
                for name, each in self.tips.items()
            ],
            "families": [
                {"family": name, "tips": [tip.name for tip in each.tips]} | each.to_dict()
                for name, each in self.families.items()
            ],
            "disputes": [each.to_dict() for each in self.disputes.values()],
        }


def families_of(tips: Sequence[Tip]) -> dict[str, tuple[Tip, ...]]:
    """The families that have more than one of these tips."""
    families: dict[str, tuple[Tip, ...]] = defaultdict(tuple)
    for tip in tips:
        if tip.family:
            families[tip.family] += (tip,)
    return {name: members for name, members in families.items() if len(members) > 1}


def verdicts_on(
    tips: Sequence[Tip], rules: Rules, dealing: Dealing, deals: int, games: int, crew: Workers
) -> Verdicts:
    """Measure these tips, their families and their disputes, all on the same deals."""
    subjects: dict[tuple[str, str], tuple[Tip, ...]] = {("tip", tip.name): (tip,) for tip in tips}
    subjects |= {("family", name): members for name, members in families_of(tips).items()}
    pairings = {("kept", *key): controls.kept(each, rules) for key, each in subjects.items()}
    pairings |= {("added", *key): controls.added(each, rules) for key, each in subjects.items()}
    for name, pairing in disputed(rules).items():
        if ("tip", name) in subjects:
            pairings["disputed", "tip", name] = pairing
    shared = {
        (column, "everyone", tip.name): replace(pairings[column, "tip", tip.name], field=None)
        for tip in tips
        for column in COLUMNS
        if tip.cooperative and rules.sides == 3
    }
    trial = Trial(rules, dealing)
    found = Differences(trial, pairings | shared).run(deals, crew)
    won = over_whole_games(trial, pairings, games, crew)
    results: dict[tuple[str, str, str], Comparison] = {}
    for column in (*COLUMNS, "disputed"):
        results |= judged(trial, _column(pairings, column), found, won)

    def of_kind(wanted: str) -> dict[str, TipVerdict]:
        return {
            name: TipVerdict(
                name,
                members,
                results["kept", kind, name],
                results["added", kind, name],
                {
                    key[0]: found[key].sums.mean()
                    for key in shared
                    if (kind, name) == ("tip", key[2])
                },
            )
            for (kind, name), members in subjects.items()
            if kind == wanted
        }

    disputes = settled({key[2]: results[key] for key in _column(pairings, "disputed")})
    return Verdicts(rules, deals, games, dealing.seed, of_kind("tip"), of_kind("family"), disputes)


def _column(
    pairings: Mapping[tuple[str, str, str], Pairing], column: str
) -> dict[tuple[str, str, str], Pairing]:
    return {key: pairing for key, pairing in pairings.items() if key[0] == column}
