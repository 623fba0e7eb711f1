"""Find a stored run, and check all of it. This needs no compiler and no reader of parquet."""

from pathlib import Path

from pinochle_sim.inputs.errors import PinochleError
from pinochle_sim.inputs.files import path_of
from pinochle_sim.store.folder import RunFolder
from pinochle_sim.store.record import read_record


def open_run(path: str | Path) -> RunFolder:
    """The run in a folder. One that is missing, damaged, unfinished or mixed is named as such."""
    path = path_of(path)
    folder = RunFolder(path, read_record(path))
    folder.reach()  # which refuses a shard beyond the end
    for shard in folder.shards():
        if fault := folder.fault(shard):
            raise PinochleError(
                f"The run in {path} is not whole: {fault}. "
                "Run the same `pinochle simulate` command again to complete it."
            )
        if folder.record.format == 1:
            from pinochle_sim.store.format_1 import fits_its_deals

            if not fits_its_deals(folder, shard):
                raise folder.foreign(shard)
    return folder
