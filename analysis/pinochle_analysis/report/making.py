"""`report`: read the flags, make the chapters, and write the files."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pinochle_analysis.breakdown.result import refuse_with_runs
from pinochle_analysis.card.measuring import lines_of
from pinochle_analysis.experiment.lineups import DEFAULT_DEALS
from pinochle_analysis.render.phrases import capital, margin_note
from pinochle_analysis.render.result import Result
from pinochle_analysis.render.tables import Section
from pinochle_analysis.report import files
from pinochle_analysis.report.chapters import (
    NEED_A_STUDY,
    NEED_MASTER,
    ONE_PAGE,
    SECTIONS,
    Study,
    fresh_chapter,
    sections_of,
    stored_chapter,
)
from pinochle_analysis.report.document import Chapter
from pinochle_analysis.report.page import render
from pinochle_analysis.report.sheet import odds_sheet
from pinochle_analysis.verdicts.strong.judge import load_judge
from pinochle_sim.engine.dealing import read_dealing
from pinochle_sim.inputs.arguments import of_type, several
from pinochle_sim.inputs.errors import PinochleError
from pinochle_sim.inputs.names import look_up
from pinochle_sim.inputs.numbers import Count, whole_number
from pinochle_sim.rules.house import GAMES, STANDARD, Rules
from pinochle_sim.rules.loading import Game, load_rules
from pinochle_sim.rules.naming import game_name
from pinochle_sim.runner.workers import cores
from pinochle_sim.store.opening import open_run
from pinochle_strategies.compiling_ahead import compiling_ahead
from pinochle_strategies.loading import load_strategy
from pinochle_strategies.plugins import Plugins, load_plugins, takes_plugins


@dataclass(frozen=True, repr=False)
class Report(Result):
    """A report that has been written: its page, its charts and tables, and its main findings."""

    path: Path
    files: tuple[Path, ...]
    headlines: dict[str, list[str]]
    """By game, or by run."""

    def heading(self) -> str:
        return "A Pinochle report"

    def sections(self) -> list[Section]:
        found = [Section(name, notes=lines) for name, lines in self.headlines.items() if lines]
        where = [f"Charts and tables: {files.folder_of(self.path)}", f"Report: {self.path}"]
        return [*found, Section(notes=where)]

    def rows(self) -> list[dict[str, Any]]:
        return [{"file": str(path)} for path in (self.path, *self.files)]

    def to_dict(self) -> dict[str, Any]:
        paths = {"path": str(self.path), "files": [str(path) for path in self.files]}
        return paths | {"headlines": self.headlines}


def _distinct(names: Sequence[str]) -> list[str]:
    return [
        f"{name}-{names[:place].count(name) + 1}" if name in names[:place] else name
        for place, name in enumerate(names)
    ]


def _by_name(tables: Iterable[Rules]) -> dict[str, Rules]:
    """Each distinct set of rules, under a name that tells it from the others."""
    every = list(dict.fromkeys(tables))
    names = [each.game + ", house rules" * (each != STANDARD[each.game]) for each in every]
    return dict(zip(_distinct(names), every, strict=True))


def _read_only(only: str | Iterable[str] | None, games: Sequence[Rules], stored: bool) -> set[str]:
    given = (of_type("--only", each, str, "a section's name") for each in several("--only", only))
    typed = [name for each in given for name in each.split(",")]
    wanted = [look_up("section", name, SECTIONS) for name in typed]
    for name in wanted:
        if stored and name in NEED_A_STUDY:
            raise PinochleError(
                f"--only {name} needs a fresh study, which a stored run does not hold. "
                "Leave out the run's folder."
            )
        if not any(name in sections_of(rules) for rules in games):
            home = next(game for game in GAMES if name in sections_of(STANDARD[game]))
            raise PinochleError(f"{games[0].game} has no {name}. Did you mean --game {home}?")
    return set(wanted or SECTIONS)


def _saved(chapters: Iterable[Chapter]) -> dict[str, bytes]:
    """The files are named by game and section, never by a user's text.

    A CSV file starts with a byte-order mark, without which Excel reads it as Windows text.
    """
    saved: dict[str, bytes] = {}
    for chapter in chapters:
        for part in chapter.parts:
            saved |= {f"{chapter.key}-{each.name}.png": each.png for each in part.pictures}
            saved |= {
                f"{chapter.key}-{each.name}.csv": each.csv().encode("utf-8-sig", "replace")
                for each in (*part.tables, *part.files)
                if each.figures or each.section.rows
            }
    return saved


@takes_plugins
def report(
    *runs: str | Path,
    out: str | Path = "report.html",
    only: str | Iterable[str] | None = None,
    game: Game | Iterable[Game] = None,
    deals: Count | None = None,
    seed: Count | None = None,
    strategy: str | Path | None = None,
    master: str | Path | None = None,
    plugin: Plugins = None,
    jobs: Count | None = None,
) -> Report:
    """Write one HTML page, with its charts as PNG and its tables as CSV in a folder beside it.

    It covers the stored runs, a chapter each. With none it makes a fresh study of `game` (one or
    several; all four unless told), of 100,000 deals unless told. `only` keeps some sections:
    advice, tips, league, melds, bids, kitty, trump, claims, hand; or for one printed page, card or
    odds. The card is `basic`'s, unless `strategy` names a file of sentences, which is for one game.
    `master` names a file of weights to judge by, in place of the shipped ones.
    """
    page, plugins = files.read_out(out), several("--plugin", plugin)
    runs = tuple(run for each in runs for run in several("A report", each))
    if runs:
        refuse_with_runs(game=game, deals=deals, seed=seed, strategy=strategy, master=master)
    folders = list({run.path.resolve(): run for run in map(open_run, runs)}.values())
    named = several("--game", game) or (GAMES if strategy is None else [None])
    typed = {load_rules(each): each for each in named}
    games = _by_name([run.record.table_rules for run in folders] or typed)
    wanted = _read_only(only, [*games.values()], bool(runs))
    study = Study(
        whole_number("--deals", DEFAULT_DEALS if deals is None else deals),
        read_dealing(next(iter(typed)), 0 if seed is None else seed).seed,
        [str(each) for each in plugins],
        master,
        strategy,
        cores(jobs),
    )
    load_plugins(plugins)

    def has_chapter(rules: Rules) -> bool:
        return bool(wanted & sections_of(rules) - {"odds"})

    if runs:
        title = "What the stored runs show" if len(folders) > 1 else "What the stored run shows"
        chapters = [
            stored_chapter(f"run-{number}", run, wanted, jobs)
            for number, run in enumerate(folders, 1)
            if has_chapter(run.record.table_rules)
        ]
    else:
        title, keys = "What works at Pinochle", _distinct([each.game for each in games.values()])
        for rules in games.values():  # so that no study is played in vain
            if master is not None:
                load_judge(rules, master)
            if strategy is not None:
                lines_of(load_strategy(strategy, rules))
        gets_help = wanted & NEED_MASTER and study.jobs > 1
        with compiling_ahead([*games.values()]) if gets_help else nullcontext():
            chapters = [
                fresh_chapter(key, capital(name), game_name(typed[rules]), rules, study, wanted)
                for key, (name, rules) in zip(keys, games.items(), strict=True)
                if has_chapter(rules)
            ]
    headlines = {c.title: [f"{each.label}: {each.text}" for each in c.headlines] for c in chapters}
    sheets = [odds_sheet(games)] if "odds" in wanted else []
    saved, folder = _saved([*chapters, *sheets]), files.folder_of(page)
    if wanted <= ONE_PAGE:  # to be printed, with nothing around them
        title = "Pinochle strategy cards" if chapters else "Pinochle odds"
        chapters, sheets = [], [*chapters, *sheets]
    margins = dict.fromkeys(map(margin_note, games.values()))
    html = render(title, chapters, sheets, folder.name, " ".join(margins))
    files.write(page, html, saved)
    return Report(page.absolute(), tuple(folder.absolute() / name for name in saved), headlines)
