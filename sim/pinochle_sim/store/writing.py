"""Write a run so that nothing is lost, whenever it is stopped."""

import json
import os
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

import filelock

from pinochle_sim.errors import PinochleError
from pinochle_sim.store.folder import RECEIPTS, RunFolder, receipt_for
from pinochle_sim.store.record import FILE_NAME, RunRecord, read_record

LOCK, PARTIAL = ".lock", ".partial"
# Files that a folder may hold and still count as empty: ours, and those of file browsers.
LITTER = {LOCK, PARTIAL, ".DS_Store", "Thumbs.db", "desktop.ini"}


class RunWriter:
    """Adds shards to a run. Until the first one arrives, the folder is left as it was."""

    def __init__(self, folder: RunFolder, stored: int) -> None:
        self.folder, self._stored, self._has_begun = folder, stored, False

    def add(self, shard: range, files: Mapping[str, bytes]) -> None:
        folder = self.folder
        if not self._has_begun:
            self._check_room(shard, sum(map(len, files.values())))
            self._write(folder.path / FILE_NAME, folder.record.model_dump_json(indent=1).encode())
            self._has_begun = True
        for table, data in files.items():
            self._write(folder.file(table, shard), data)
        self._write(folder.file(RECEIPTS, shard), json.dumps(receipt_for(shard, files)).encode())

    def _check_room(self, shard: range, shard_bytes: int) -> None:
        record = self.folder.record
        needed = shard_bytes * max(record.size - self._stored, len(shard)) // len(shard)
        free = shutil.disk_usage(self.folder.path).free
        if needed > free:
            raise PinochleError(
                f"{record.size:,} {record.unit} need about {needed / 1e9:,.2f} GB more, but the "
                f"disk that holds {self.folder.path} has {free / 1e9:,.2f} GB free. Ask for fewer, "
                "free some space, or leave out --out: the summary needs no disk."
            )

    def _write(self, path: Path, data: bytes) -> None:
        """A file appears under its own name only once it is whole."""
        partial = self.folder.path / PARTIAL
        try:
            path.parent.mkdir(exist_ok=True)
            partial.write_bytes(data)
            partial.replace(path)
        except OSError as error:
            raise PinochleError(
                f"Cannot write {path}: {error.strerror}. The finished shards are kept: mend that "
                "and run the same command to resume."
            ) from None


@contextmanager
def open_for_writing(path: Path, wanted: RunRecord) -> Iterator[RunWriter]:
    """Begin a run in a new or empty folder, or go on with the same run."""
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
        folder = RunFolder(path, _continued(path, wanted))
        finished = len(list(path.glob(f"{RECEIPTS}/*.json"))) * folder.record.shard_size
        yield RunWriter(folder, finished)
    finally:
        with suppress(OSError):
            (path / PARTIAL).unlink(missing_ok=True)
        lock.release()
        if not (path / FILE_NAME).exists():
            with suppress(OSError):
                (path / LOCK).unlink(missing_ok=True)
                for folder_made in created:
                    folder_made.rmdir()


def _continued(path: Path, wanted: RunRecord) -> RunRecord:
    """The record that the folder should have, once it is known to hold no other run."""
    others = sorted({entry.name for entry in path.iterdir()} - LITTER)
    if not others:
        return wanted
    if FILE_NAME not in others:
        raise PinochleError(
            f"{path} holds other files, such as {others[0]}, and is left alone. "
            "Choose a new or empty folder for --out."
        )
    stored = read_record(path)
    if differences := stored.differences(wanted):
        raise PinochleError(
            f"{path} holds a different run: {'; '.join(differences[:5])}. Choose another --out."
        )
    if wanted.size < stored.size:
        raise PinochleError(
            f"{path} is a run of {stored.size:,} {stored.unit}, and a run is never cut short. "
            "Ask for at least that many, or choose another --out."
        )
    return stored.model_copy(update={"size": wanted.size})
