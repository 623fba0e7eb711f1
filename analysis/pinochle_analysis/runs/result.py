"""`simulate()` and `summary()`, and what they return."""

from functools import partial
from pathlib import Path
from typing import Any

from pinochle_analysis.experiment.lineups import DEFAULT_DEALS, add_up
from pinochle_analysis.render.result import Result
from pinochle_analysis.render.tables import Section
from pinochle_analysis.runs import words
from pinochle_analysis.runs.summaries import RunFigures, Totals, summed_up, totals_of
from pinochle_sim.engine.dealing import TypedCards, read_dealing
from pinochle_sim.inputs.arguments import of_type
from pinochle_sim.inputs.errors import PinochleError
from pinochle_sim.inputs.files import path_of
from pinochle_sim.inputs.numbers import Count
from pinochle_sim.rules.loading import Game, load_rules
from pinochle_sim.runner.match import Match, read_size
from pinochle_sim.runner.workers import workers
from pinochle_strategies.loading import Players, load_players
from pinochle_strategies.plugins import Plugins, load_plugins, takes_plugins


class Summary(Result, RunFigures):
    """How each strategy did. `figures[strategy][measure]` is an estimate with its interval."""

    def heading(self) -> str:
        return words.heading(self)

    def sections(self) -> list[Section]:
        return list(words.tables(self).values())

    def rows(self) -> list[dict[str, Any]]:
        return [
            {"strategy": name, "measure": measure, **estimate.as_dict()}
            for name, figures in self.figures.items()
            for measure, estimate in figures.items()
        ]

    def to_dict(self) -> dict[str, Any]:
        strategies = [
            {"strategy": name, **{measure: each.as_dict() for measure, each in figures.items()}}
            for name, figures in self.figures.items()
        ]
        about = {"game": self.rules.game, "players": list(self.players), "seed": self.seed}
        outcomes = {outcome: share.as_dict() for outcome, share in self.outcomes.items()}
        return about | {self.unit: self.size, "strategies": strategies, "outcomes": outcomes}


def _totals(match: Match, shard: range) -> Totals:
    return totals_of(match.play(shard), match.names, match.dealing)


@takes_plugins
def simulate(
    players: Players = "book,plain",
    *,
    game: Game = None,
    deals: Count | None = None,
    whole_games: Count | None = None,
    out: str | Path | None = None,
    decisions: bool = False,
    seed: Count = 0,
    hand: TypedCards | None = None,
    dealer: Count | None = None,
    upcard: str | None = None,
    plugin: Plugins = None,
    jobs: Count | None = None,
    scheduler: str | None = None,
) -> Summary:
    """Play deals (100,000 unless told) or whole games, each once for every side.

    With `out`, the rows are stored there as parquet, and with `decisions` every choice is too. The
    same call resumes a run that was stopped, and a larger size extends it.
    """
    rules = load_rules(game)
    size, is_whole = read_size(deals, whole_games, DEFAULT_DEALS)
    dealing = read_dealing(rules, seed, hand, dealer, upcard)
    folder = None if out is None else path_of(out)
    if out == "":
        raise PinochleError("--out is empty. Name a folder, or leave it out.")
    if of_type("--decisions", decisions, int, "True or False") and not folder:
        raise PinochleError("--decisions stores a table, so it needs a folder. Add --out.")
    load_plugins(plugin)
    if folder:
        from pinochle_analysis.runs import storing  # its libraries are slow to import

        seated = storing.load_players_of(folder, players, rules)
    else:
        seated = load_players(players, rules)
    match = Match.in_rotation(rules, seated, dealing, is_whole)
    with workers(jobs, scheduler) as crew:
        match.compile()
        if folder:
            totals = storing.store(match, size, folder, bool(decisions), crew, jobs)
        else:
            work = partial(_totals, match)
            totals = add_up(work, size, match.shard_size, crew, f"Playing {rules.game}")
    stored_in = str(folder) if folder else None
    return Summary.of(summed_up(totals, rules, match.names, dealing, size, match.unit, stored_in))


def summary(folder: str | Path) -> Summary:
    """Win rates, margins and meld frequencies of a stored run, with their intervals."""
    from pinochle_analysis.runs.stored_sums import stored_figures  # storage is slow to import

    return Summary.of(stored_figures(folder))
