"""A run's folder, and whether each shard in it is whole.

A shard is one parquet file for each table, and a receipt with their checksums. The receipt is
written last, so finished shards are the only state that a run has.
"""

import json
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pinochle_sim.store.record import RunRecord

RECEIPTS = "receipts"


def receipt_for(shard: range, files: Mapping[str, bytes]) -> dict[str, Any]:
    sums = {table: [len(data), zlib.crc32(data)] for table, data in files.items()}
    return {"first": shard.start, "count": len(shard), "files": sums}


@dataclass(frozen=True)
class RunFolder:
    path: Path
    record: RunRecord

    def file(self, table: str, shard: range) -> Path:
        suffix = "json" if table == RECEIPTS else "parquet"
        return self.path / table / f"{shard.start // self.record.shard_size:08}.{suffix}"

    def receipt(self, shard: range) -> Any:
        """The shard's receipt, or None if the shard was never finished at this size."""
        try:
            receipt = json.loads(self.file(RECEIPTS, shard).read_bytes())
            return receipt if receipt["count"] == len(shard) else None
        except (OSError, ValueError, LookupError, TypeError):
            return None

    def fault(self, shard: range) -> str | None:
        """What is wrong with a shard, in words, or None if it is whole."""
        receipt = self.receipt(shard)
        if receipt is None:
            return f"it is unfinished, from {self.record.unit[:-1]} {shard.start:,}"
        for table in self.record.tables:
            path = self.file(table, shard)
            try:
                found = receipt_for(shard, {table: path.read_bytes()})["files"][table]
            except OSError:
                return f"{path} is missing"
            if found != receipt.get("files", {}).get(table):
                return f"{path} is truncated or damaged"
        return None
