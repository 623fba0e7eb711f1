"""Open a stored run."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from pinochle_sim.engine.outcomes import Played
from pinochle_sim.inputs.errors import PinochleError
from pinochle_sim.inputs.files import path_of
from pinochle_sim.rules.house import Rules
from pinochle_sim.runner.match import shards
from pinochle_sim.store.dealt import with_dealt_cards
from pinochle_sim.store.folder import RunFolder
from pinochle_sim.store.record import read_record
from pinochle_sim.store.tables import played_in


def read_tables(folder: RunFolder, shard: range) -> dict[str, pl.DataFrame]:
    files = {table: folder.file(table, shard) for table in folder.record.tables}
    return {table: pl.read_parquet(path, glob=False) for table, path in files.items()}


def read_shard(folder: RunFolder, shard: range) -> list[Played]:
    return played_in(read_tables(folder, shard), folder.record.table_rules)


@dataclass(frozen=True, repr=False)
class Run:
    """A stored run, checked to be whole. Its tables are lazy polars frames."""

    _folder: RunFolder
    _with_cards: bool = False

    @property
    def path(self) -> Path:
        return self._folder.path

    @property
    def rules(self) -> Rules:
        return self._folder.record.table_rules

    @property
    def players(self) -> list[str]:
        """The strategies' names, by side in rotation 0."""
        return self._folder.record.names

    @property
    def seed(self) -> int:
        return self._folder.record.seed

    @property
    def size(self) -> int:
        """How many deals, or whole games."""
        return self._folder.record.size

    @property
    def hands(self) -> pl.LazyFrame:
        """A row for each deal, rotation and side."""
        return self._scan("hands")

    @property
    def seats(self) -> pl.LazyFrame:
        """A row for each deal, rotation and seat."""
        seats = self._scan("seats")
        record = self._folder.record
        return with_dealt_cards(seats, self.rules, record.dealing) if self._with_cards else seats

    @property
    def games(self) -> pl.LazyFrame | None:
        """A row for each whole game, rotation and side; None in a run of single deals."""
        return self._scan("games") if "games" in self._folder.record.tables else None

    def _scan(self, table: str) -> pl.LazyFrame:
        files = [self._folder.file(table, shard) for shard in all_shards(self._folder)]
        return pl.scan_parquet(files, glob=False, hive_partitioning=False)

    def __repr__(self) -> str:
        size = f"{self.size:,} {self._folder.record.unit}"
        return f"<run {self.path}: {self.rules.title}, {', '.join(self.players)}, {size}>"


def all_shards(folder: RunFolder) -> Iterator[range]:
    return shards(folder.record.size, folder.record.shard_size)


def open_run(path: str | Path) -> RunFolder:
    """The run in a folder. One that is missing, empty, damaged or unfinished is named as such."""
    path = path_of(path)
    folder = RunFolder(path, read_record(path))
    for shard in all_shards(folder):
        if fault := folder.fault(shard):
            raise PinochleError(
                f"The run in {path} is not whole: {fault}. "
                "Run the same `pinochle simulate` command again to complete it."
            )
    return folder


def load(path: str | Path, *, cards: bool = False) -> Run:
    """Open a stored run.

    With `cards`, its `seats` table gains each seat's dealt `cards` and the suit lengths `spades`,
    `hearts`, `diamonds` and `clubs`, worked out again from the seed.
    """
    return Run(open_run(path), cards)
