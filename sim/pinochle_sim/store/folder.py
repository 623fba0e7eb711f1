"""A run's folder, and whether each shard in it is whole and its own.

A shard is one parquet file for each table, and a receipt that ties them to their run and to their
place in it. The receipt is written last, so finished shards are the only state that a run has.
"""

import zlib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from pinochle_sim.inputs.errors import PinochleError
from pinochle_sim.store.record import FILE_NAME, RunRecord, digest

RECEIPTS, WEIGHTS = "receipts", "weights"


class Receipt(BaseModel, frozen=True):
    """Those that were written with format 1 stop at `files`."""

    first: int
    count: int
    files: dict[str, tuple[int, int]]  # each table's bytes, and their CRC-32
    run: str | None = None  # the record's identity
    sums: Any = None  # whatever spares a summary from reading the rows
    seal: str | None = None  # a hash of all the above

    @property
    def due_seal(self) -> str | None:
        if self.run is None and self.sums is None:
            return None
        return digest([self.first, self.count, self.files, self.run, self.sums])


def stored_weights(folder: Path | None) -> list[Path]:
    """The weights files that a run keeps, so that its players can be seated on any machine."""
    with suppress(OSError):  # a folder that cannot be read is named when it is opened
        return sorted((folder / WEIGHTS).glob("*.npz")) if folder else []
    return []


def _checksum(data: bytes) -> tuple[int, int]:
    return len(data), zlib.crc32(data)


@dataclass(frozen=True)
class RunFolder:
    path: Path
    record: RunRecord

    def shards(self) -> Iterator[range]:
        return map(self._shard, range(-(-self.record.size // self.record.shard_size)))

    def _shard(self, number: int) -> range:
        size = self.record.shard_size
        return range(number * size, min((number + 1) * size, self.record.size))

    def file(self, table: str, shard: range) -> Path:
        suffix = "json" if table == RECEIPTS else "parquet"
        return self.path / table / f"{shard.start // self.record.shard_size:08}.{suffix}"

    def receipt_for(self, shard: range, files: Mapping[str, bytes], sums: Any) -> Receipt:
        checksums = {table: _checksum(data) for table, data in files.items()}
        run = self.record.identity
        receipt = Receipt(first=shard.start, count=len(shard), files=checksums, run=run, sums=sums)
        return receipt.model_copy(update={"seal": receipt.due_seal})

    def receipt(self, shard: range) -> Receipt | None:
        """The sound receipt at this shard's place. A run that was extended has a shorter one."""
        path = self.file(RECEIPTS, shard)
        try:
            receipt = Receipt.model_validate_json(path.read_bytes())
        except (OSError, ValueError):
            return None
        if receipt.seal != receipt.due_seal:
            return None
        is_ours = receipt.run == self.record.identity if receipt.run else self.record.format == 1
        if not is_ours or (receipt.count > len(shard) and receipt.first == shard.start):
            raise self.foreign(shard)
        return receipt if receipt.first == shard.start else None

    def foreign(self, shard: range, table: str = "hands") -> PinochleError:
        """The error for a shard that may be someone's only copy, and so is never written over."""
        path = self.file(table, shard)
        return PinochleError(
            f"{path} is not of this run: it was made by another, or {FILE_NAME} has been edited. "
            f"Undo the edit, or move every file named {path.stem} out of {self.path} and run the "
            "same `pinochle simulate` command again."
        )

    def reach(self) -> int:
        """The number of the deal or game after the last one stored, with its receipt or without."""
        stored = (
            (int(path.stem), table)
            for table in (*self.record.tables, RECEIPTS)
            for path in (self.path / table).glob("[0-9]" * 8 + "*")
            if path.stem.isdecimal() and path == self.file(table, self._shard(int(path.stem)))
        )
        number, table = max(stored, default=(0, RECEIPTS))
        if not (last := self._shard(number)):
            raise self.foreign(last, table)
        if receipt := self.receipt(last):
            return receipt.first + receipt.count
        is_written = all(self.file(table, last).exists() for table in self.record.tables)
        return last.stop if is_written else last.start

    def fault(self, shard: range) -> str | None:
        """What playing a shard again would mend, in words, or None if it is whole."""
        receipt = self.receipt(shard)
        if receipt is None or receipt.count != len(shard):
            numbers = f"{self.record.unit} {shard.start:,} to {shard.stop - 1:,}"
            cause = "" if receipt else ", or its receipt is lost or changed"
            return f"{self.file('hands', shard)} is unfinished ({numbers}){cause}"
        for table in self.record.tables:
            path = self.file(table, shard)
            try:
                found = _checksum(path.read_bytes())
            except FileNotFoundError:
                return f"{path} is missing"
            except OSError as error:
                return f"{path} cannot be read ({error.strerror})"
            if found != receipt.files.get(table):
                return f"{path} is truncated or damaged, or is not of this run"
        return None
