"""`breakdown()`, and what it returns."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path
from typing import Any

from pinochle_analysis.breakdown import words
from pinochle_analysis.breakdown.curves import HandFigures, break_down
from pinochle_analysis.experiment.lineups import DEFAULT_DEALS, default_deals
from pinochle_analysis.render.result import Result
from pinochle_analysis.render.tables import Section
from pinochle_sim.engine.dealing import read_dealing
from pinochle_sim.inputs.errors import PinochleError
from pinochle_sim.inputs.numbers import Count, whole_number
from pinochle_sim.rules.loading import Game, load_rules
from pinochle_sim.runner.match import Match
from pinochle_sim.runner.workers import workers
from pinochle_sim.store.opening import open_run
from pinochle_strategies.loading import Players, load_players
from pinochle_strategies.plugins import Plugins, load_plugins, takes_plugins


class Breakdown(Result, HandFigures):
    """Hands by their kind: how often each meld is `dealt`, and the `curves`."""

    def heading(self) -> str:
        return words.heading(self)

    def sections(self) -> list[Section]:
        return list(words.tables(self).values())

    def meld_rows(self) -> list[dict[str, Any]]:
        return [
            {"meld": meld, "dealt": float(chance), "dealt_exactly": str(chance), "strategy": name}
            | figures[meld].as_dict("scored")
            for meld, chance in self.dealt.items()
            for name, figures in self.summary.figures.items()
        ]

    def rows(self) -> list[dict[str, Any]]:
        return [
            {"curve": curve, "case": case, **point.estimate.as_dict(), "hands": point.cases}
            for curve, points in self.curves.items()
            for case, point in points.items()
        ]

    def to_dict(self) -> dict[str, Any]:
        found = {"band": self.band, "melds": self.meld_rows(), "curves": self.rows()}
        return self.summary.to_dict() | found


@takes_plugins
def breakdown(
    run: str | Path | None = None,
    *,
    players: Players | None = None,
    game: Game = None,
    deals: Count | None = None,
    seed: Count | None = None,
    plugin: Plugins = None,
    jobs: Count | None = None,
) -> Breakdown:
    """Melds, bids made and tricks by trump length, of a stored run or of fresh deals.

    With no run it plays 100,000 deals with `book` in every seat, unless told.
    """
    if run is not None:
        refuse_with_runs(players=players, game=game, deals=deals, seed=seed)
        folder = open_run(run)
        with workers(jobs) as crew:
            return Breakdown.of(break_down(folder, folder.record.size, crew))
    rules = load_rules(game)
    load_plugins(plugin)
    lineup = load_players("book" if players is None else players, rules)
    size = whole_number("--deals", default_deals(DEFAULT_DEALS, lineup) if deals is None else deals)
    match = Match.in_rotation(rules, lineup, read_dealing(rules, 0 if seed is None else seed))
    if len(set(lineup)) == 1:  # every rotation would be the same hand
        match = replace(match, lineups=match.lineups[:1])
    with workers(jobs) as crew:
        return Breakdown.of(break_down(match, size, crew))


def refuse_with_runs(**flags: object) -> None:
    """A stored run has its own rules, players, size and seed."""
    for flag in (flag for flag, value in flags.items() if value is not None):
        raise PinochleError(
            f"--{flag} is for a fresh study; a stored run has its own. Leave out one or the other."
        )
