"""A verdict on every tip of a game, and on each family of tips."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from pinochle_analysis.comparison.effects import over_whole_games
from pinochle_analysis.comparison.result import Comparison, judged
from pinochle_analysis.experiment.lineups import DEALS_FOR_EACH_GAME, Experiment
from pinochle_analysis.experiment.pairing import Differences, Pairing
from pinochle_analysis.experiment.statistics import Estimate
from pinochle_analysis.verdicts import controls
from pinochle_analysis.verdicts.disputes import Dispute, disputed, settled
from pinochle_analysis.verdicts.strong.judge import Judge
from pinochle_analysis.verdicts.strong.measuring import TipTally
from pinochle_analysis.verdicts.strong.verdict import StrongVerdict, strong_verdicts
from pinochle_sim.engine.dealing import Dealing
from pinochle_sim.model.strategy import Tip, Use
from pinochle_sim.rules.house import Rules
from pinochle_sim.runner.threads import Workers
from pinochle_strategies.editing import use_of

COLUMNS = ("kept", "added")


@dataclass(frozen=True)
class TipVerdict:
    """A tip or a family, measured for a book player (`kept`) and for a beginner (`added`).

    A tip also has the verdict of `strong` play, unless that was left out.
    """

    name: str
    tips: tuple[Tip, ...]
    kept: Comparison
    added: Comparison
    # For a cooperative tip among three: the change in how often the bidder is set when all three
    # seats take it up, by column.
    bidder_set: dict[str, Estimate]
    strong: StrongVerdict | None = None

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


@dataclass(frozen=True)
class TipTable:
    """Every tip of a game. `tips["win-with-tens"].strong.verdict` is a headline."""

    rules: Rules
    deals: int
    whole_games: int
    seed: int
    tips: dict[str, TipVerdict]
    families: dict[str, TipVerdict]
    disputes: dict[str, Dispute]
    judge: Judge | None = None  # who gave the strong verdicts


def with_strong(verdicts: TipTable, judge: Judge, tallies: Mapping[str, TipTally]) -> TipTable:
    """The same table with the verdicts of strong play, corrected for its own tips alone."""
    strong = strong_verdicts({name: tallies[name] for name in verdicts.tips})
    tips = {name: replace(each, strong=strong[name]) for name, each in verdicts.tips.items()}
    return replace(verdicts, tips=tips, judge=judge)


def families_of(tips: Sequence[Tip]) -> dict[str, tuple[Tip, ...]]:
    """The families that have more than one of these tips."""
    families: dict[str, tuple[Tip, ...]] = defaultdict(tuple)
    for tip in tips:
        if tip.family:
            families[tip.family] += (tip,)
    return {name: members for name, members in families.items() if len(members) > 1}


def verdicts_on(
    tips: Sequence[Tip], rules: Rules, dealing: Dealing, deals: int, games: int, crew: Workers
) -> TipTable:
    """Measure these tips, their families and their disputes, all on the same deals."""
    subjects: dict[tuple[str, str], tuple[Tip, ...]] = {("tip", tip.name): (tip,) for tip in tips}
    subjects |= {("family", name): members for name, members in families_of(tips).items()}
    pairings = {("kept", *key): controls.kept(each, rules) for key, each in subjects.items()}
    pairings |= {("added", *key): controls.added(each, rules) for key, each in subjects.items()}
    for name, pairing in disputed(rules).items():
        if ("tip", name) in subjects:
            pairings["disputed", "tip", name] = pairing
    in_games = {
        key: pairings.pop(key)
        for key in [*pairings]
        if any(map(controls.reads_the_score, subjects[key[1:]]))
    }
    shared = {
        (column, "everyone", name): replace(pairing, field=None)
        for (column, kind, name), pairing in pairings.items()
        if kind == "tip" and column in COLUMNS
        if subjects[kind, name][0].cooperative and rules.sides == 3
    }
    hands, whole = Experiment(rules, dealing), Experiment(rules, dealing, whole_games=True)
    found = Differences(hands, pairings | shared).run(deals, crew) if pairings else {}
    won = over_whole_games(hands, pairings, games if pairings else 0, crew)
    if in_games:
        # These need whole games, even if the others were to go without.
        won |= Differences(whole, in_games).run(games or -(-deals // DEALS_FOR_EACH_GAME), crew)
    results: dict[tuple[str, str, str], Comparison] = {}
    for column in (*COLUMNS, "disputed"):
        results |= judged(hands, _column(pairings, column), found, won)
        results |= judged(whole, _column(in_games, column), won, won)

    def of_kind(wanted: str) -> dict[str, TipVerdict]:
        return {
            name: TipVerdict(
                name,
                members,
                results["kept", kind, name],
                results["added", kind, name],
                {key[0]: found[key].effect() for key in shared if (kind, name) == ("tip", key[2])},
            )
            for (kind, name), members in subjects.items()
            if kind == wanted
        }

    disputes = settled({key[2]: results[key] for key in _column(pairings, "disputed")})
    return TipTable(rules, deals, games, dealing.seed, of_kind("tip"), of_kind("family"), disputes)


def _column(
    pairings: Mapping[tuple[str, str, str], Pairing], column: str
) -> dict[tuple[str, str, str], Pairing]:
    return {key: pairing for key, pairing in pairings.items() if key[0] == column}
