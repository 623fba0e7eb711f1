"""The main job: play many deals, store them if asked, and sum them up."""

from __future__ import annotations

from collections.abc import Generator
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from itertools import chain, dropwhile, takewhile
from pathlib import Path
from typing import TYPE_CHECKING

from pinochle_analysis.experiment.lineups import DEFAULT_DEALS
from pinochle_analysis.studies.summaries import Summary, Totals, added, totals_of
from pinochle_sim.engine.dealing import TypedCards, read_dealing
from pinochle_sim.inputs.errors import PinochleError
from pinochle_sim.inputs.files import path_of
from pinochle_sim.inputs.numbers import Count
from pinochle_sim.rules.loading import Game, load_rules
from pinochle_sim.runner.match import Match, read_size, shards
from pinochle_sim.runner.threads import Workers
from pinochle_sim.runner.workers import progress, workers
from pinochle_strategies.loading import Players, load_players
from pinochle_strategies.plugins import Plugins, load_plugins, takes_plugins

if TYPE_CHECKING:
    from pinochle_sim.store.folder import RunFolder


@dataclass(frozen=True)
class Shard:
    """What a worker sends back. It holds the files themselves, so workers need no shared disk."""

    numbers: range
    totals: Totals
    files: dict[str, bytes]


def _names(match: Match) -> list[str]:
    return [strategy.name for strategy in match.lineups[0]]


def _play(match: Match, with_files: bool, numbers: range) -> Shard:
    played, files = match.play(numbers), {}
    if with_files:
        from pinochle_sim.store.tables import files_of

        files = files_of(played, _names(match), match.dealing)
    return Shard(numbers, totals_of(played, _names(match), match.dealing), files)


def _played(match: Match, size: int, crew: Workers) -> Generator[Shard]:
    yield from crew.map(partial(_play, match, False), shards(size, match.shard_size))


def _read(folder: RunFolder, numbers: range) -> Totals:
    from pinochle_sim.store.reading import read_shard

    return totals_of(read_shard(folder, numbers), folder.record.names, folder.record.dealing)


def _stored(
    match: Match, size: int, crew: Workers, readers: Workers, out: str | Path
) -> Generator[Shard]:
    """Read back the shards that the folder has, then play and write those that it lacks."""
    from pinochle_sim.store.reading import all_shards
    from pinochle_sim.store.record import RunRecord
    from pinochle_sim.store.writing import open_for_writing

    with open_for_writing(path_of(out), RunRecord.of(match, size)) as writer:
        folder, faulty = writer.folder, []

        def is_begun(numbers: range) -> bool:
            return numbers.start < writer.reach

        def read_if_whole(numbers: range) -> Shard:
            return Shard(numbers, {} if folder.fault(numbers) else _read(folder, numbers), {})

        for shard in readers.map(read_if_whole, takewhile(is_begun, all_shards(folder))):
            if shard.totals:
                yield shard
            else:
                faulty.append(shard.numbers)
        lacking = chain(faulty, dropwhile(is_begun, all_shards(folder)))
        for shard in crew.map(partial(_play, match, True), lacking):
            writer.add(shard.numbers, shard.files)
            yield shard


@takes_plugins
def simulate(
    players: Players = "book,plain",
    *,
    game: Game = None,
    deals: Count | None = None,
    whole_games: Count | None = None,
    out: str | Path | None = None,
    seed: Count = 0,
    hand: TypedCards | None = None,
    dealer: Count | None = None,
    upcard: str | None = None,
    plugin: Plugins = None,
    jobs: Count | None = None,
    scheduler: str | None = None,
) -> Summary:
    """Play deals (100,000 unless told) or whole games, each once for every side.

    With `out`, the rows are stored there as parquet. The same call resumes a run that was stopped,
    and a larger size extends it.
    """
    rules = load_rules(game)
    size, is_whole = read_size(deals, whole_games, DEFAULT_DEALS)
    dealing = read_dealing(rules, seed, hand, dealer, upcard)
    if out == "":
        raise PinochleError("--out is empty. Name a folder, or leave the flag out.")
    load_plugins(plugin)
    match = Match.in_rotation(rules, load_players(players, rules), dealing, is_whole)
    with workers(jobs, scheduler) as crew, workers(jobs) as readers:
        match.compile()
        source = _stored(match, size, crew, readers, out) if out else _played(match, size, crew)
        totals: Totals = {}
        with closing(source), progress(f"Playing {rules.game}", size) as advance:
            for shard in source:
                totals = added([totals, shard.totals])
                advance(len(shard.numbers))
    return Summary.of(
        totals, rules, _names(match), dealing, size, match.unit, str(out) if out else None
    )


def summary(folder: str | Path) -> Summary:
    """Win rates, margins and meld frequencies of a stored run, with their intervals."""
    from pinochle_sim.store.reading import all_shards, open_run

    run = open_run(folder)
    record = run.record
    totals: Totals = {}
    with workers() as crew, progress("Reading", record.size) as advance:
        for shard in crew.map(partial(_read, run), all_shards(run)):
            totals = added([totals, shard])
            advance(record.shard_size)
    rules, names = record.table_rules, record.names
    return Summary.of(totals, rules, names, record.dealing, record.size, record.unit, str(folder))
