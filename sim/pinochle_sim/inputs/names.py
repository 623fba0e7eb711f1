"""Names as people type them, and the nearest to one that is unknown."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Mapping
from typing import Any

from pinochle_sim.inputs.errors import PinochleError


def canonical(name: str) -> str:
    """Spell a name one way, whatever its letter case and its hyphens or underscores."""
    return re.sub(r"[\s_\-‐-―]+", "-", unicodedata.normalize("NFKC", name).strip().lower())


def look_up(kind: str, name: str, valid: Iterable[str]) -> str:
    """Return the valid name that `name` spells, or fail with the nearest one."""
    spellings = {canonical(each): each for each in valid}
    if canonical(name) in spellings:
        return spellings[canonical(name)]
    nearest = difflib.get_close_matches(canonical(name), spellings, n=1, cutoff=0)
    mend = f"Did you mean {spellings[nearest[0]]!r}?" if nearest else "There are none."
    if nearest and not canonical(name):
        mend = f"Name one, such as {next(iter(spellings.values()))!r}."
    if 1 < len(spellings) <= 9:
        mend += f" The choices are {', '.join(spellings.values())}."
    raise PinochleError(f"Unknown {kind} {name!r}. {mend}")


def known_keys(kind: str, table: object, valid: Iterable[str]) -> dict[str, Any]:
    """Respell a table's keys as the valid ones. None is ignored, and none may come twice."""
    if not isinstance(table, Mapping):
        raise PinochleError(f"Expected a table with a {kind} on each line, not {table!r}.")
    valid = list(valid)
    known: dict[str, Any] = {}
    for typed, value in table.items():
        key = look_up(kind, str(typed), valid)
        if key in known:
            raise PinochleError(f"The {kind} {key!r} is given twice. Keep one.")
        known[key] = value
    return known
