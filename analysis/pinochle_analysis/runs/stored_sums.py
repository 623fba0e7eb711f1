"""Sum up a stored run from the sums in its receipts, or from its rows where they have none."""

from dataclasses import astuple, fields
from functools import partial
from pathlib import Path
from typing import Any

from pinochle_analysis.experiment.statistics import Sums
from pinochle_analysis.runs.summaries import (
    MEASURES,
    RunFigures,
    Totals,
    added,
    summed_up,
    totals_of,
)
from pinochle_sim.runner.workers import progress, workers
from pinochle_sim.store.folder import RunFolder
from pinochle_sim.store.opening import open_run
from pinochle_sim.store.record import digest

MEANINGS = 1  # raise this when a measure keeps its name and is counted in another way
KIND = digest([MEANINGS, MEASURES, [each.name for each in fields(Sums)]])


def for_a_receipt(totals: Totals) -> dict[str, Any]:
    """A shard's sums, under a key that only a release that adds up the same things will ask for."""
    return {KIND: [[*key, *astuple(sums)] for key, sums in totals.items()]}


def stored_totals(folder: RunFolder, shard: range) -> Totals:
    """The sums of a shard that is known to be whole."""
    receipt = folder.receipt(shard)
    if receipt and KIND in (receipt.sums or ()):
        return {(name, measure): Sums(*sums) for name, measure, *sums in receipt.sums[KIND]}
    from pinochle_sim.store.scanning import read_shard

    return totals_of(read_shard(folder, shard), folder.record.names, folder.record.dealing)


def stored_figures(folder: str | Path) -> RunFigures:
    """Add up every shard of the run in a folder."""
    run = open_run(folder)
    record = run.record
    totals: Totals = {}
    with workers() as crew, progress("Reading", record.size) as advance:
        for shard in crew.map(partial(stored_totals, run), run.shards()):
            totals = added([totals, shard])
            advance(record.shard_size)
    rules, names = record.table_rules, record.names
    return summed_up(totals, rules, names, record.dealing, record.size, record.unit, str(run.path))
