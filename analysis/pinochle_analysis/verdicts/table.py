"""A verdict on every tip of a game, and on each family of tips."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

from pinochle_analysis.comparison.effects import over_whole_games
from pinochle_analysis.comparison.result import Comparison, judged
from pinochle_analysis.experiment.lineups import DEALS_FOR_EACH_GAME, Experiment
from pinochle_analysis.experiment.pairing import Differences, Pairing
from pinochle_analysis.experiment.statistics import Estimate
from pinochle_analysis.verdicts import controls
from pinochle_analysis.verdicts.bottom_line import BottomLine, bottom_line_of
from pinochle_analysis.verdicts.disputes import Dispute, disputed, settled
from pinochle_analysis.verdicts.exceptions import with_exceptions
from pinochle_analysis.verdicts.strong.judge import DEALS_FOR_EACH, strong_tallies
from pinochle_analysis.verdicts.strong.measuring import TipTally
from pinochle_analysis.verdicts.strong.verdict import StrongVerdict, signal_verdict, strong_verdicts
from pinochle_sim.engine.dealing import Dealing
from pinochle_sim.model.strategy import Strategy, Tip, Use
from pinochle_sim.rules.house import Rules
from pinochle_sim.runner.threads import Workers
from pinochle_strategies.editing import use_of

Line = tuple[str, str, str]  # a column, "tip" or "family", and its name
CONTROLS = {"kept": controls.kept, "added": controls.added}


@dataclass(frozen=True)
class AsPrinted:
    """A tip with the exceptions that strong play found, played so by each kind of reader."""

    tip: Tip
    kept: Comparison
    added: Comparison


@dataclass(frozen=True)
class TipVerdict:
    """A tip or a family, measured for a book player (`kept`) and for a beginner (`added`).

    Unless strong play was left out, a tip also has the verdict of `strong` play, the same two
    measures `as_printed` with its exceptions, and a `bottom_line`.
    """

    name: str
    tips: tuple[Tip, ...]
    kept: Comparison
    added: Comparison
    # For a cooperative tip among three: the change in how often the bidder is set when all three
    # seats take it up, by column.
    bidder_set: dict[str, Estimate]
    strong: StrongVerdict | None = None
    as_printed: AsPrinted | None = None

    @property
    def use(self) -> Use:
        """The tip, or the family's first, with the parameters that it was measured with."""
        return use_of(self.tips[0], self.kept.rules.game)

    @property
    def columns(self) -> dict[str, Comparison]:
        return {"kept": self.kept, "added": self.added}

    @property
    def readers(self) -> dict[str, Comparison]:
        """The figures to print: a beginner's and then a book player's, with any exceptions."""
        played = self.as_printed or self
        return {"added": played.added, "kept": played.kept}

    @property
    def printed(self) -> Tip:
        """The tip with any exceptions."""
        return self.as_printed.tip if self.as_printed else self.tips[0]

    @property
    def has_exceptions(self) -> bool:
        return self.printed is not self.tips[0]

    @property
    def bottom_line(self) -> BottomLine | None:
        """follow, ignore, depends or unsettled."""
        readers = [each.verdict for each in self.readers.values()]
        return bottom_line_of(self.strong, readers) if self.strong else None

    @property
    def needed(self) -> int | None:
        """The `deals` that should settle an unsettled tip."""
        if not (self.strong and self.strong.needed and self.bottom_line == "unsettled"):
            return None
        return self.strong.needed * DEALS_FOR_EACH[self.strong.unit]


@dataclass(frozen=True)
class TipTable:
    """Some tips of one game, with their families and their disputes."""

    rules: Rules
    deals: int
    whole_games: int
    seed: int
    tips: dict[str, TipVerdict]
    families: dict[str, TipVerdict]
    disputes: dict[str, Dispute]
    judge: str | None = None  # the master who gave the strong verdicts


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
    pairings: dict[Line, Pairing] = {
        (column, *key): control(each, rules)
        for column, control in CONTROLS.items()
        for key, each in subjects.items()
    }
    for name, pairing in disputed(rules).items():
        if ("tip", name) in subjects:
            pairings["disputed", "tip", name] = pairing
    in_games = {key for key in pairings if any(map(controls.reads_the_score, subjects[key[1:]]))}
    pairings |= {
        (column, "everyone", name): replace(pairing, field=None)
        for (column, kind, name), pairing in pairings.items()
        if kind == "tip" and column in CONTROLS and (column, kind, name) not in in_games
        if subjects[kind, name][0].cooperative and rules.sides == 3
    }
    found, sets = _compared(pairings, in_games, rules, dealing, deals, games, crew)

    def of_kind(wanted: str) -> dict[str, TipVerdict]:
        return {
            name: TipVerdict(
                name,
                members,
                found["kept", kind, name],
                found["added", kind, name],
                {key[0]: each for key, each in sets.items() if (kind, name) == ("tip", key[2])},
            )
            for (kind, name), members in subjects.items()
            if kind == wanted
        }

    disputes = settled({key[2]: found[key] for key in found if key[0] == "disputed"})
    return TipTable(rules, deals, games, dealing.seed, of_kind("tip"), of_kind("family"), disputes)


def _compared(
    pairings: Mapping[Line, Pairing],
    in_games: Collection[Line],
    rules: Rules,
    dealing: Dealing,
    deals: int,
    games: int,
    crew: Workers,
) -> tuple[dict[Line, Comparison], dict[Line, Estimate]]:
    """Each pairing's verdict, corrected by column; or with no field, its change in sets."""
    hands, whole = Experiment(rules, dealing), Experiment(rules, dealing, whole_games=True)
    by_deal = {key: each for key, each in pairings.items() if key not in in_games}
    by_game = {key: each for key, each in pairings.items() if key in in_games}
    found = Differences(hands, by_deal).run(deals, crew) if by_deal else {}
    sets = {key: found[key].effect() for key, each in by_deal.items() if not each.field}
    by_deal = {key: each for key, each in by_deal.items() if each.field}
    won = over_whole_games(hands, by_deal, games if by_deal else 0, crew)
    if by_game:  # these need whole games, even if the others were to go without
        won |= Differences(whole, by_game).run(games or -(-deals // DEALS_FOR_EACH_GAME), crew)
    results: dict[Line, Comparison] = {}
    for column in (*CONTROLS, "disputed"):
        for experiment, lines, sums in ((hands, by_deal, found), (whole, by_game, won)):
            in_column = {key: each for key, each in lines.items() if key[0] == column}
            results |= judged(experiment, in_column, sums, won)
    return results, sets


def judge_tips(
    tips: Sequence[Tip],
    rules: Rules,
    dealing: Dealing,
    deals: int,
    games: int,
    master: Strategy,
    crew: Workers,
) -> tuple[TipTable, dict[str, TipTally]]:
    """Every measure of these tips, and the sums that strong play's verdicts came from."""
    table = verdicts_on(tips, rules, dealing, deals, games, crew)
    signals = [tip for tip in tips if controls.needs_a_reader(tip)]
    others = [tip for tip in tips if tip not in signals]
    tallies = strong_tallies(others, rules, dealing, master, deals, crew)
    strong, printed = strong_verdicts(tallies), {tip.name: tip for tip in tips}
    for name, tally in tallies.items():
        printed[name] = with_exceptions(table.tips[name].use, strong[name], tally.splits)

    def compared(
        pairings: Mapping[Line, Pairing], deals: int, games: int
    ) -> dict[Line, Comparison]:
        in_games = {key for key in pairings if table.tips[key[2]].kept.unit == "games"}
        return _compared(pairings, in_games, rules, dealing, deals, games, crew)[0]

    agreed = {("kept", "tip", tip.name): controls.agreed(tip, master, rules) for tip in signals}
    for (_, _, name), each in compared(agreed, -(-deals // DEALS_FOR_EACH["deals"]), 0).items():
        strong[name] = signal_verdict(each)
    amended = {
        (column, "tip", name): control([tip], rules)
        for column, control in CONTROLS.items()
        for name, tip in printed.items()
        if tip not in tips
    }
    found = compared(amended, deals, games)

    def completed(name: str, verdict: TipVerdict) -> TipVerdict:
        columns = {c: found.get((c, "tip", name), each) for c, each in verdict.columns.items()}
        return replace(verdict, strong=strong[name], as_printed=AsPrinted(printed[name], **columns))

    judged_tips = {name: completed(name, each) for name, each in table.tips.items()}
    return replace(table, tips=judged_tips, judge=master.name), tallies
