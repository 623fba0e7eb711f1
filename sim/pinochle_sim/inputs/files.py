"""Read users' files as their editors really save them."""

import codecs
import os
import re
import tomllib
from pathlib import Path
from typing import Any

from pinochle_sim.inputs.errors import PinochleError

LARGEST_FILE = 1_000_000


def path_of(typed: str | Path) -> Path:
    """A file's name as typed, with ~ for the home folder where there is such a user."""
    return Path(os.path.expanduser(typed))  # noqa: PTH111 (Path's own raises for ~stranger)


def read_text(path: Path) -> str:
    """Decode UTF-8, UTF-16 or Windows text, with or without a byte-order mark."""
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except (OSError, ValueError) as error:
        raise PinochleError(f"Cannot read {path}: {getattr(error, 'strerror', error)}.") from None
    if len(data) > LARGEST_FILE:
        raise PinochleError(f"{path} is over 1 MB. Is it the right file?")
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings = ["utf-16"]
    elif b"\0" in data[:2]:
        encodings = ["utf-16-be" if data[0] == 0 else "utf-16-le"]
    else:
        encodings = ["utf-8-sig", "cp1252"]
    for encoding in encodings:
        try:
            text = data.decode(encoding)
        except UnicodeError:
            continue
        if "\0" not in text:
            return re.sub("\r\n?", "\n", text)
    raise PinochleError(f"{path} is not a text file. Save it as plain text, in UTF-8.")


# What word processors and web pages put in place of plain quotes and spaces.
_TYPOGRAPHY = str.maketrans("“”‘’\u00a0", "\"\"'' ", "\u200b\ufeff")
_CAPITALISED_TRUTH = re.compile(r"(?im)(=\s*)(true|false)(?=\s*(?:#|$))")


def read_toml(path: Path) -> dict[str, Any]:
    """Parse a TOML file, which is data and never code. Decimals stay text, as typed."""
    text = read_text(path) + "\n"  # so that a fault in the last line gets its number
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
