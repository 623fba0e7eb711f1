"""Where an answer is saved. Nothing is written over but an earlier answer of the same kind."""

import os
from contextlib import suppress
from pathlib import Path

from pinochle_sim.inputs.errors import PinochleError, quoted
from pinochle_sim.inputs.files import path_of, writing

MARKED_WITHIN = 1024  # bytes


def check_output(
    typed: str | Path, mark: str, what: str, *, flag: str = "--out", suffixes: tuple[str, ...] = ()
) -> Path:
    """The file to save `what` in, such as a "report". Call it before the work is done.

    A file that is there already is refused, unless it has `mark` near its start.
    """
    path = path_of(typed)
    if suffixes and path.suffix.lower() not in suffixes:
        raise PinochleError(f"{flag} must name a {suffixes[0]} file, not {quoted(str(typed))}.")
    with writing(path):
        with suppress(FileNotFoundError, NotADirectoryError):
            path.lstat()  # a name that the disk refuses is found now
        if os.path.lexists(path) and not (path.is_file() and mark.encode() in _start_of(path)):
            raise PinochleError(
                f"{path} exists and is not an earlier {what}. "
                f"Choose another {flag}, or move it away."
            )
        home = next(each for each in path.absolute().parents if each.exists())
    if not (home.is_dir() and os.access(home, os.W_OK)):
        raise PinochleError(f"Cannot write in {home}. Choose another {flag}.")
    return path


def save(path: Path, contents: bytes) -> None:
    """Write a file that `check_output` has passed, making its folder if need be."""
    with writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(contents)


def _start_of(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(MARKED_WITHIN)
