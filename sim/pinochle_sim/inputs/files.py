"""Read users' files as their editors really save them, and write files for them."""

import json
import os
import re
import tomllib
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from pinochle_sim.inputs.errors import PinochleError, quoted

LARGEST_FILE = 1_000_000
_MOST_DOTS = 100
# A byte that is not UTF-8 is escaped as 0xDC00 more than itself, and means what it does in Windows.
_WINDOWS = {0xDC00 + byte: bytes([byte]).decode("cp1252", "replace") for byte in range(128, 256)}


def path_of(typed: object) -> Path:
    """A file's name as typed, with ~ for the home folder where there is such a user."""
    name = os.fsdecode(typed) if isinstance(typed, str | bytes | os.PathLike) else "\0"
    if "\0" in name:
        raise PinochleError(f"A file's name must be text or a Path, not {quoted(typed)}.")
    return Path(os.path.expanduser(name))  # noqa: PTH111 (Path's own raises for ~stranger)


def read_text(path: Path) -> str:
    """The text of a file."""
    try:
        with path.open("rb") as file:
            return decoded(file.read(LARGEST_FILE + 1), path)
    except (OSError, UnicodeError) as error:
        raise PinochleError(f"Cannot read {path}: {getattr(error, 'strerror', error)}.") from None


def decoded(data: bytes, source: object) -> str:
    """UTF-8, UTF-16 or Windows text, with or without a byte-order mark, and with plain newlines."""
    if len(data) > LARGEST_FILE:
        raise PinochleError(f"{source} is over 1 MB. Is it the right file?")
    with suppress(UnicodeError):
        text = data.decode(json.detect_encoding(data), "surrogateescape").translate(_WINDOWS)
        if "\0" not in text:
            return re.sub("\r\n?", "\n", text)
    raise PinochleError(f"{source} is not a text file. Save it as plain text, in UTF-8.")


def write_text(path: Path, text: str) -> None:
    """Save text in UTF-8."""
    with writing(path):
        path.write_text(text, "utf-8", "replace")


def write_whole(path: Path, data: bytes, mode: int = 0o666) -> None:
    """Replace a file in one step, so that no reader and no crash ever meets a part of it."""
    draft = path.with_name(f"{uuid.uuid4().hex}.draft")
    try:
        draft.touch(mode)
        draft.write_bytes(data)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def writing(path: object) -> Iterator[None]:
    """Turn a failure to write a file or a folder into one line."""
    try:
        yield
    except OSError as error:
        cause = error.strerror or error
        raise PinochleError(f"Cannot write {path}: {cause}. Choose another place.") from None


# What word processors and web pages put in place of plain quotes and spaces.
_TYPOGRAPHY = str.maketrans("“”‘’\u00a0", "\"\"'' ", "\u200b\ufeff")
_CAPITALISED_TRUTH = re.compile(r"(?im)(=\s*)(true|false)(?=\s*(?:#|$))")


def read_toml(path: Path) -> dict[str, Any]:
    """Parse a TOML file, which is data and never code. Decimals stay text, as typed."""
    text = read_text(path) + "\n"  # so that a fault in the last line gets its number
    # tomllib's time grows with the square of a key's depth.
    if any(line.partition("#")[0].count(".") > _MOST_DOTS for line in text.split("\n")):
        raise PinochleError(f"{path} has a line with over {_MOST_DOTS} dots. Is it the right file?")
    tidied = _CAPITALISED_TRUTH.sub(lambda match: match[0].lower(), text.translate(_TYPOGRAPHY))
    for attempt in (text, tidied):
        try:
            return tomllib.loads(attempt, parse_float=str)
        except (ValueError, RecursionError) as error:
            problem = str(error)
    where = re.search(r"line (\d+)", problem)
    line = f": {tidied.split(chr(10))[int(where[1]) - 1].strip()[:80]!r}" if where else ""
    raise PinochleError(
        f"{path} is not valid TOML. {problem}{line}. "
        'Write each key once, as key = value, with text in "quotes" and a list as [15, 150].'
    )
