"""A run's folder, and whether each shard in it is whole.

A shard is one parquet file for each table, and a receipt with their checksums. The receipt is
written last, so finished shards are the only state that a run has.
"""

import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from pydantic import BaseModel

from pinochle_sim.store.record import RunRecord

RECEIPTS = "receipts"


class Receipt(BaseModel, frozen=True):
    first: int
    count: int
    files: dict[str, tuple[int, int]]  # each table's bytes, and their CRC-32


def receipt_for(shard: range, files: Mapping[str, bytes]) -> Receipt:
    sums = {table: (len(data), zlib.crc32(data)) for table, data in files.items()}
    return Receipt(first=shard.start, count=len(shard), files=sums)


@dataclass(frozen=True)
class RunFolder:
    path: Path
    record: RunRecord

    def file(self, table: str, shard: range) -> Path:
        suffix = "json" if table == RECEIPTS else "parquet"
        return self.path / table / f"{shard.start // self.record.shard_size:08}.{suffix}"

    def receipt(self, shard: range) -> Receipt | None:
        """The receipt at this shard's place. A run that was extended since has a shorter one."""
        try:
            receipt = Receipt.model_validate_json(self.file(RECEIPTS, shard).read_bytes())
        except (OSError, ValueError):
            return None
        return receipt if receipt.first == shard.start else None

    def reach(self) -> int:
        """The number of the deal or game after the last one that was finished."""
        size, names = self.record.shard_size, (self.path / RECEIPTS).glob("*.json")
        last = max((int(name.stem) for name in names if name.stem.isdecimal()), default=-1)
        receipt = self.receipt(range(last * size, (last + 1) * size))
        return receipt.first + receipt.count if receipt else max(last, 0) * size

    def fault(self, shard: range) -> str | None:
        """What is wrong with a shard, in words, or None if it is whole."""
        receipt = self.receipt(shard)
        if receipt is None or receipt.count != len(shard):
            numbers = f"{self.record.unit} {shard.start:,} to {shard.stop - 1:,}"
            return f"{self.file('hands', shard)} is unfinished ({numbers})"
        for table in self.record.tables:
            path = self.file(table, shard)
            try:
                found = receipt_for(shard, {table: path.read_bytes()}).files[table]
            except FileNotFoundError:
                return f"{path} is missing"
            except OSError as error:
                return f"{path} cannot be read ({error.strerror})"
            if found != receipt.files.get(table):
                return f"{path} is truncated or damaged"
        return None
