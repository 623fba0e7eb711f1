"""Play the shards that a run's folder lacks, and write them there."""

import os
from collections.abc import Generator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, dropwhile, takewhile
from pathlib import Path

from pinochle_analysis.runs.stored_sums import for_a_receipt, stored_totals
from pinochle_analysis.runs.summaries import Totals, added, totals_of
from pinochle_sim.inputs.errors import PinochleError
from pinochle_sim.inputs.numbers import Count
from pinochle_sim.model.strategy import Strategy
from pinochle_sim.rules.house import Rules
from pinochle_sim.runner.match import Match
from pinochle_sim.runner.threads import Workers
from pinochle_sim.runner.workers import progress, workers
from pinochle_sim.store.describing import record_of
from pinochle_sim.store.folder import RunFolder, stored_weights
from pinochle_sim.store.record import FILE_NAME, RunRecord, read_record
from pinochle_sim.store.tables import played_and_files
from pinochle_sim.store.writing import RunWriter, open_for_writing
from pinochle_strategies.loading import Players, load_players
from pinochle_strategies.master.loading import reusing, weights_to_store
from pinochle_strategies.recorded import recorded_players


@dataclass(frozen=True)
class Shard:
    """What a worker sends back. It holds the files themselves, so workers need no shared disk."""

    numbers: range
    totals: Totals
    files: dict[str, bytes] = field(default_factory=dict)


def load_players_of(folder: Path, players: Players, rules: Rules) -> Sequence[Strategy]:
    """A run's players. A master that was fitted for it is not fitted again.

    Sentences and weights are found by the names that the run gave them, with no need of a file.
    """
    if os.path.isfile(folder / FILE_NAME):  # noqa: PTH113 (Path's own raises for a bad name)
        run = RunFolder(folder, read_record(folder))
        is_named = players in (run.record.names, ",".join(run.record.names))
        holds_them = run.record.has_sentences or any("network" in p for p in run.record.players)
        if is_named and holds_them and run.record.table_rules == rules:
            return recorded_players(run)
    with reusing(stored_weights(folder)):
        return load_players(players, rules)


def store(
    match: Match, size: int, path: Path, decisions: bool, crew: Workers, jobs: Count | None
) -> Totals:
    """Begin, resume or extend the run in a folder, and return the sums of all of it."""
    totals: Totals = {}
    weights = weights_to_store(match.lineups[0])
    with (
        open_for_writing(path, record_of(match, size, decisions), weights) as writer,
        workers(jobs) as readers,
        closing(_every_shard(match, writer, crew, readers)) as shards,
        progress(f"Playing {match.rules.game}", size) as advance,
    ):
        for shard in shards:
            totals = added([totals, shard.totals])
            advance(len(shard.numbers))
    return totals


def _every_shard(
    match: Match, writer: RunWriter, crew: Workers, readers: Workers
) -> Generator[Shard]:
    """Check all that the folder holds before anything is written, and then play what it lacks."""
    folder, faulty = writer.folder, []

    def is_begun(numbers: range) -> bool:
        return numbers.start < writer.reach

    for shard in readers.map(partial(_held, match, folder), takewhile(is_begun, folder.shards())):
        if shard.totals:
            yield shard
        else:
            faulty.append(shard.numbers)
    lacking, whole_until = chain(faulty, dropwhile(is_begun, folder.shards())), 0
    try:
        for shard in crew.map(partial(_play, match, folder.record), lacking):
            whole_until = 0  # a disk that fails is left alone
            writer.add(shard.numbers, shard.files, for_a_receipt(shard.totals))
            whole_until = shard.numbers.stop
            yield shard
    except PinochleError as error:
        # The same command would only meet a faulty player again, so leave a run that opens.
        if whole_until < max(writer.reach, 1):
            raise
        writer.finish(whole_until)
        kept = f"The first {whole_until:,} {match.unit} are kept in {folder.path}, as a whole run."
        raise PinochleError(f"{error}\n{kept}") from error.__cause__


def _held(match: Match, folder: RunFolder, numbers: range) -> Shard:
    """A shard's sums, or none if it must be played."""
    receipt = folder.receipt(numbers)
    stored = numbers[: receipt.count if receipt else None]  # shorter, if the run is being extended
    if folder.fault(stored):
        return Shard(numbers, {})
    # An old receipt names no run, and a Python player may depend on more than its own code.
    if (receipt and not receipt.run) or (match.is_slow and numbers.start == 0):
        from pinochle_sim.store.replaying import refuse_unless_played_by

        refuse_unless_played_by(match, folder, stored)
    return Shard(numbers, stored_totals(folder, numbers) if stored == numbers else {})


def _play(match: Match, record: RunRecord, numbers: range) -> Shard:
    played, files = played_and_files(match, record, numbers)
    return Shard(numbers, totals_of(played, match.names, match.dealing), files)
