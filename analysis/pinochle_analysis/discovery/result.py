"""`discover()`, and what it returns."""

import os
from itertools import chain, count
from pathlib import Path
from typing import Any

from pinochle_analysis.discovery import words
from pinochle_analysis.discovery.gaps import Discovered, gaps
from pinochle_analysis.experiment.statistics import flat
from pinochle_analysis.render.files import check_output, save
from pinochle_analysis.render.result import Result
from pinochle_analysis.render.tables import Section
from pinochle_sim.inputs.arguments import several
from pinochle_sim.inputs.errors import PinochleError
from pinochle_sim.inputs.files import path_of
from pinochle_sim.inputs.numbers import Count, whole_number
from pinochle_sim.rules.loading import Game, load_rules
from pinochle_sim.rules.naming import game_name
from pinochle_sim.runner.workers import workers
from pinochle_strategies.basic import MOST_TIPS
from pinochle_strategies.discovery.discovering import discovered
from pinochle_strategies.language.reading import read_tips
from pinochle_strategies.plugins import Plugins, load_plugins, takes_plugins
from pinochle_strategies.tip_lists import alone

MOST_TO_ASK_FOR = 40


class Discovery(Result, Discovered):
    """A basic `strategy`, its `lines`, and what it `gives_away` to master."""

    def heading(self) -> str:
        return words.heading(self)

    def sections(self) -> list[Section]:
        return words.sections(self)

    def rows(self) -> list[dict[str, Any]]:
        return [
            {"strategy": name, **flat("gives_away", gap), "gap_closed": self.gap_closed(name)}
            for name, gap in self.gives_away.items()
        ]

    def to_dict(self) -> dict[str, Any]:
        about = {"game": self.rules.game, "seed": self.seed, "file": self.file and str(self.file)}
        return about | {"tips": [{"text": line} for line in self.lines], "strength": self.rows()}


def _new_file(out: str | Path) -> Path:
    """People edit these files, so not even an earlier one is replaced."""
    if os.path.lexists(path := path_of(out)):
        raise PinochleError(f"{path} exists. Choose another --out, or move it away.")
    return check_output(out, "", "strategy", suffixes=(".txt",))


def _still_free(path: Path) -> Path:
    """The same file, or the next of its name if one was made there during the search."""
    names = chain([path], (path.with_stem(f"{path.stem}-{number}") for number in count(2)))
    return next(each for each in names if not os.path.lexists(each))


@takes_plugins
def discover(
    *,
    out: str | Path | None = None,
    tips: Count = MOST_TIPS,
    game: Game = None,
    seed: Count = 0,
    plugin: Plugins = None,
    jobs: Count | None = None,
) -> Discovery:
    """Find a basic strategy for some rules: a count, and at most so many `tips` of one sentence.

    It takes a few minutes, and a seed always gives the same one. A plugin's words may be used.
    """
    rules, path = load_rules(game), None if out is None else _new_file(out)
    most = whole_number("--tips", tips, 1, MOST_TO_ASK_FOR)
    number = whole_number("--seed", seed, 0, 2**63 - 1)
    load_plugins(plugin)
    with workers(jobs) as crew:
        lines = discovered(rules, most, number, crew)
        typed: list[object] = ["discover", "--game", game_name(game), "--seed", number]
        typed += ["--tips", most] * (most != MOST_TIPS)
        typed += [word for file in several("--plugin", plugin) for word in ("--plugin", file)]
        if path := path and _still_free(path):
            save(path, words.as_a_file(lines, [*typed, "--out", path.name]).encode())
        found = alone(read_tips("\n".join(lines), rules), rules, path.stem if path else "found")
        return Discovery(rules, number, lines, found, gaps(found, rules, number, crew), path)
