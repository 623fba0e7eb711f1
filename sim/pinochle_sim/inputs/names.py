"""Names as people type them, and the nearest to one that is unknown."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

from pinochle_sim.inputs.errors import PinochleError, quoted

_MOST_LISTED = 80


@lru_cache(maxsize=2**12)
def canonical(name: str) -> str:
    """Spell a name one way, whatever its letter case and its hyphens or underscores."""
    return re.sub(r"[\s_\-‐-―]+", "-", unicodedata.normalize("NFKC", name).strip().lower())


def look_up(kind: str, name: object, valid: Iterable[str]) -> str:
    """Return the valid name that `name` spells, or fail with one that is near, or else with all."""
    spellings = {canonical(each): each for each in valid}
    typed = canonical(name) if isinstance(name, str) else ""
    if typed in spellings:
        return spellings[typed]
    near = difflib.get_close_matches(typed[:100], spellings, n=1, cutoff=0.65)
    near = near or [each for each in spellings if len(typed) > 2 and f"-{typed}" in f"-{each}"]
    mend = [f"Did you mean {spellings[near[0]]!r}?"] if near else []
    if len(near) != 1 or 1 < len(spellings) <= 9:
        more = f" and {len(spellings) - _MOST_LISTED} more" * (len(spellings) > _MOST_LISTED)
        listed = ", ".join([*spellings.values()][:_MOST_LISTED]) + more
        mend.append(f"The choices are {listed}." if spellings else "There are none.")
    raise PinochleError(f"Unknown {kind} {quoted(name)}. {' '.join(mend)}")


def known_keys(kind: str, table: object, valid: Iterable[str]) -> dict[str, Any]:
    """Respell a table's keys as the valid ones. None is ignored, and none may come twice."""
    if not isinstance(table, Mapping):
        raise PinochleError(f"Expected a table with a {kind} on each line, not {quoted(table)}.")
    valid = list(valid)
    known: dict[str, Any] = {}
    for typed, value in table.items():
        key = look_up(kind, str(typed), valid)
        if key in known:
            raise PinochleError(f"The {kind} {key!r} is given twice. Keep one.")
        known[key] = value
    return known
