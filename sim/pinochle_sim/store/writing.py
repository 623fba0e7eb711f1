"""Write a run so that nothing is lost, whenever it is stopped."""

import os
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import filelock

from pinochle_sim.inputs.errors import PinochleError
from pinochle_sim.store.folder import RECEIPTS, WEIGHTS, Receipt, RunFolder
from pinochle_sim.store.record import FILE_NAME, RunRecord, read_record

LOCK, PARTIAL = ".lock", ".partial"
# Files that a folder may hold and still count as empty: ours, and those of file browsers.
LITTER = {LOCK, PARTIAL, ".DS_Store", "Thumbs.db", "desktop.ini"}
BLOCK = 4096  # a file takes whole blocks of the disk, which tells when shards are small


class RunWriter:
    """Adds shards to a run. Until the first one arrives, the folder is left as it was."""

    def __init__(self, held: RunFolder, size: int, weights: Mapping[str, bytes]) -> None:
        self.reach, self._has_begun, self._weights = held.reach(), False, weights
        self.folder = _resized(held, size)
        # A short shard is mostly parquet's overhead, so only a full one shows what a run needs.
        first = held.receipt(next(held.shards()))
        if first and first.count == held.record.shard_size:
            self._check_room(first)

    def add(self, shard: range, files: Mapping[str, bytes], sums: Any) -> None:
        folder, receipt = self.folder, self.folder.receipt_for(shard, files, sums)
        if not self._has_begun:
            self._check_room(receipt)
            self._begin()
        for table, data in files.items():
            self._write(folder.file(table, shard), data)
        self._write(folder.file(RECEIPTS, shard), receipt.model_dump_json().encode())

    def finish(self, size: int) -> None:
        """End the run at this size, which its shards must reach."""
        self.folder = _resized(self.folder, size)
        if read_record(self.folder.path).size != size:
            self._begin()
        elif not self._has_begun:
            self._write_weights()

    def _begin(self) -> None:
        folder, record = self.folder, self.folder.record
        # A run that was stopped and is now wanted smaller may have part of a shard beyond its end.
        beyond = -(-record.size // record.shard_size) * record.shard_size
        for table in record.tables:
            with suppress(OSError):
                folder.file(table, range(beyond, beyond + 1)).unlink()
        # A shard lost in a power cut is played again, but nothing could restore the record.
        self._write(folder.path / FILE_NAME, record.model_dump_json(indent=1).encode(), sync=True)
        self._write_weights()
        self._has_begun = True

    def _write_weights(self) -> None:
        for name, data in self._weights.items():
            self._write(self.folder.path / WEIGHTS / f"{name}.npz", data, sync=True)

    def _check_room(self, like: Receipt) -> None:
        record = self.folder.record
        shard_bytes = BLOCK + sum(-(-size // BLOCK) * BLOCK for size, _ in like.files.values())
        needed = shard_bytes * (record.size - self.reach) // like.count
        free = shutil.disk_usage(self.folder.path).free
        if needed > free:
            raise PinochleError(
                f"{record.size:,} {record.unit} need about {needed / 1e9:,.2f} GB more, but the "
                f"disk that holds {self.folder.path} has {free / 1e9:,.2f} GB free. Ask for fewer, "
                "free some space, or leave out --out: the summary needs no disk."
            )

    def _write(self, path: Path, data: bytes, sync: bool = False) -> None:
        """A file appears under its own name only once it is whole."""
        partial = self.folder.path / PARTIAL
        try:
            path.parent.mkdir(exist_ok=True)
            with partial.open("wb") as file:
                file.write(data)
                if sync:
                    file.flush()
                    os.fsync(file.fileno())
            partial.replace(path)
        except OSError as error:
            raise PinochleError(
                f"Cannot write {path}: {error.strerror}. The finished shards are kept: mend that "
                "and run the same command to resume."
            ) from None


@contextmanager
def open_for_writing(
    path: Path, wanted: RunRecord, weights: Mapping[str, bytes] | None = None
) -> Iterator[RunWriter]:
    """Begin a run in a new or empty folder, or go on with the same run.

    `weights` are the files of its players' networks, by the hashes that the record gives them.
    """
    created = [folder for folder in (path, *path.parents) if not os.path.lexists(folder)]
    lock = filelock.FileLock(path / LOCK, timeout=0)
    try:
        path.mkdir(parents=True, exist_ok=True)
        _continued(path, wanted)  # before the lock file is put in a folder that is not ours
        lock.acquire()
    except filelock.Timeout:
        raise PinochleError(
            f"Another run is writing to {path}. Wait for it, or choose another --out."
        ) from None
    except OSError as error:
        cause = "it is a file, not a folder" if os.path.isfile(path) else error.strerror  # noqa: PTH113
        raise PinochleError(f"Cannot write to {path}: {cause}. Choose another --out.") from None
    try:
        writer = RunWriter(_continued(path, wanted), wanted.size, weights or {})
        yield writer
        writer.finish(wanted.size)
    finally:
        with suppress(OSError):
            (path / PARTIAL).unlink(missing_ok=True)
        lock.release()
        if not (path / FILE_NAME).exists():
            with suppress(OSError):
                (path / LOCK).unlink(missing_ok=True)
                for folder_made in created:
                    folder_made.rmdir()


def _continued(path: Path, wanted: RunRecord) -> RunFolder:
    """The run as the folder holds it so far, once it is known to hold no other."""
    others = sorted({entry.name for entry in path.iterdir()} - LITTER)
    if not others:
        return RunFolder(path, wanted)
    if FILE_NAME not in others:
        raise PinochleError(
            f"{path} holds other files, such as {others[0]}, and is left alone. "
            "Choose a new or empty folder for --out."
        )
    held = RunFolder(path, stored := read_record(path))
    reach = held.reach()
    if differences := stored.differences(wanted):
        raise PinochleError(
            f"{path} holds a different run: {'; '.join(differences[:5])}. Choose another --out."
        )
    if wanted.size < reach:
        raise PinochleError(
            f"{path} holds {reach:,} {stored.unit} already, and none is ever thrown away. "
            "Ask for at least that many, or choose another --out."
        )
    return held


def _resized(folder: RunFolder, size: int) -> RunFolder:
    return RunFolder(folder.path, folder.record.model_copy(update={"size": size}))
