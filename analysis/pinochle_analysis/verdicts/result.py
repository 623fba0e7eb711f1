"""`tips()`, and what it returns: a whole table, or one tip in depth."""

from __future__ import annotations

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypedDict, Unpack, overload

from pinochle_analysis.comparison.result import Comparison
from pinochle_analysis.experiment.lineups import DEFAULT_DEALS, read_sizes
from pinochle_analysis.experiment.statistics import flat
from pinochle_analysis.render.formats import for_a_terminal
from pinochle_analysis.render.result import Result
from pinochle_analysis.render.tables import Section
from pinochle_analysis.verdicts import sentences, words
from pinochle_analysis.verdicts.depth import words as depth_words
from pinochle_analysis.verdicts.depth.variants import Variants, study
from pinochle_analysis.verdicts.strong.examples import typical_positions
from pinochle_analysis.verdicts.strong.judge import load_judge
from pinochle_analysis.verdicts.table import TipTable, TipVerdict, judge_tips, verdicts_on
from pinochle_sim.engine.dealing import read_dealing
from pinochle_sim.inputs.arguments import of_type, several, yes_or_no
from pinochle_sim.inputs.errors import PinochleError
from pinochle_sim.inputs.numbers import Count
from pinochle_sim.model.strategy import Tip
from pinochle_sim.rules.loading import Game, load_rules
from pinochle_sim.rules.naming import game_name
from pinochle_sim.runner.workers import workers
from pinochle_strategies.catalog import advice_for, file_of_tips, find_tips
from pinochle_strategies.plugins import Plugins, load_plugins, takes_plugins

if TYPE_CHECKING:
    from rich.console import Console, ConsoleOptions, RenderResult


class Verdicts(Result, TipTable):
    """Every tip of a game. `tips["win-with-tens"].bottom_line` is a headline."""

    def heading(self) -> str:
        return words.heading(self)

    def sections(self) -> list[Section]:
        return list(words.tables(self).values())

    def rows(self) -> list[dict[str, Any]]:
        return [
            {"name": name, "kind": kind, "bottom_line": each.bottom_line, "column": column}
            | comparison.rows()[0]
            | (flat("bidder_set", each.bidder_set.get(column)) if self.rules.sides == 3 else {})
            | (each.strong.row() if each.strong else {})
            | ({"as_printed": sentences.advice(each)} if each.strong else {})
            | (flat("as_printed_effect", each.readers[column].effect) if each.strong else {})
            for kind, group in (("tip", self.tips), ("family", self.families))
            for name, each in group.items()
            for column, comparison in each.columns.items()
        ]

    def situation_rows(self) -> list[dict[str, Any]]:
        """Each tip's situations under strong play, unrounded."""
        strong = {name: each.strong for name, each in self.tips.items() if each.strong}
        return [{"tip": name} | each.row() for name in strong for each in strong[name].situations]

    def to_dict(self) -> dict[str, Any]:
        return {
            "game": self.rules.game,
            "seed": self.seed,
            "deals": self.deals,
            "games": self.whole_games,
            "judge": self.judge and {"name": self.judge},
            "tips": [_tip_as_dict(each) for each in self.tips.values()],
            "families": [
                {"family": name, "tips": [tip.name for tip in each.tips]} | _columns(each)
                for name, each in self.families.items()
            ],
            "disputes": [each.to_dict() for each in self.disputes.values()],
        }


def _columns(verdict: TipVerdict) -> dict[str, Any]:
    found = {column: each.to_dict() for column, each in verdict.columns.items()}
    for column, change in verdict.bidder_set.items():
        found[column]["bidder_set"] = change.as_dict("effect")
    return found


def _tip_as_dict(verdict: TipVerdict) -> dict[str, Any]:
    printed = {column: each.to_dict() for column, each in verdict.readers.items()}
    return {
        "tip": verdict.name,
        "bottom_line": verdict.bottom_line,
        "why": sentences.reason(verdict),
        "needed": verdict.needed,
        "advice": verdict.tips[0].advice,
        "rule": verdict.use.rule,
        "as_printed": verdict.as_printed
        and {"text": sentences.advice(verdict), "typed": verdict.printed.as_typed, **printed},
        "strong": verdict.strong and verdict.strong.to_dict(),
    } | _columns(verdict)


class TipStudy(Result, Variants):
    """One tip in depth: its `verdict`, and how that changes with opponents and parameters."""

    def heading(self) -> str:
        return depth_words.heading(self)

    def sections(self) -> list[Section]:
        return list(depth_words.tables(self).values())

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        """Commands are broken to the terminal's width as a shell allows, to be pasted."""
        sections = depth_words.tables(self, options.max_width).values()
        yield from for_a_terminal(self.heading(), sections, options.max_width)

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
        splits = [
            {"study": fact.lower(), "case": case} | effect.as_dict("effect")
            for fact, cases in self.splits.items()
            for case, effect in cases.items()
        ]
        situations = [
            {"study": "strong", "case": each.when} | each.row()
            for each in (self.verdict.strong.situations if self.verdict.strong else ())
        ]
        return [*compared, *splits, *situations]

    def to_dict(self) -> dict[str, Any]:
        # It extends the whole table's JSON, so that a script can read either.
        return Verdicts.of(self.table).to_dict() | {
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
            "examples": [each.to_dict() for each in self.examples],
            "positions": [
                asdict(each) | {"replay": depth_words.replay_of(self, each)}
                for each in self.positions
            ],
        }


class Flags(TypedDict, total=False):
    all: bool
    strong: bool
    master: str | Path | None
    game: Game
    deals: Count | None
    whole_games: Count | None
    seed: Count
    plugin: Plugins
    jobs: Count | None
    scheduler: str | None


@overload
def tips(tip: Path | None = None, **flags: Unpack[Flags]) -> Verdicts: ...
@overload
def tips(tip: Tip, **flags: Unpack[Flags]) -> TipStudy: ...
@overload
def tips(tip: str | None, **flags: Unpack[Flags]) -> TipStudy | Verdicts: ...
@takes_plugins
def tips(
    tip: str | Path | Tip | None = None,
    *,
    all: bool = False,
    strong: bool = True,
    master: str | Path | None = None,
    game: Game = None,
    deals: Count | None = None,
    whole_games: Count | None = None,
    seed: Count = 0,
    plugin: Plugins = None,
    jobs: Count | None = None,
    scheduler: str | None = None,
) -> Verdicts | TipStudy:
    """A verdict on each of the game's published tips and on your own, or one tip in depth.

    `tip` is a tip's name, a sentence such as "Lead a side ace.", or a file of sentences, each of
    whose lines gets a verdict. `all` adds the tips that are in no book. It plays 100,000 deals
    unless told, and for the change in games won a tenth as many whole games; `whole_games=0` leaves
    those out. Strong play takes a tenth as many deals and most of the time; `strong=False` leaves
    it out, and `master` names a file of weights to judge by.
    """
    rules = load_rules(game)
    dealing = read_dealing(rules, seed)
    size, games = read_sizes(deals, whole_games, DEFAULT_DEALS)
    all, strong = yes_or_no("--all", all), yes_or_no("strong", strong)
    if master is not None and not strong:
        raise PinochleError("--master judges strong play, which was left out. Give only one.")
    if tip is not None and not isinstance(tip, Tip | Path):
        of_type(
            "The tip", tip, str, "one tip, its name, a sentence or a file (for them all, give none)"
        )
    files = several("--plugin", plugin)
    load_plugins(files)
    chosen = advice_for(rules, all) if tip is None else find_tips(tip, rules)
    judge = load_judge(rules, master) if strong else None
    with workers(jobs, scheduler) as crew:
        if judge:
            table, tallies = judge_tips(chosen, rules, dealing, size, games, judge, crew)
        else:
            table = verdicts_on(chosen, rules, dealing, size, games, crew)
        if tip is None or file_of_tips(tip):
            return Verdicts.of(table)
        [(name, verdict)] = table.tips.items()
        positions = (
            typical_positions(tallies[name], verdict.strong) if verdict.strong and tallies else ()
        )
        flags = ["--game", game_name(game), *(["--seed", str(dealing.seed)] * bool(dealing.seed))]
        flags += [word for file in files for word in ("--plugin", str(file))]
        return TipStudy.of(study(table, positions, dealing, crew, flags))
