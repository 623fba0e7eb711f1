"""The one error that bad input raises, and the wording that its messages share."""

import difflib
import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal, InvalidOperation


class PinochleError(ValueError):
    """Bad input. The message names the cause and the mend."""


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


_COUNT = re.compile(r"([-+]?(?:\d{1,3}(?:[, ]\d{3})+|[\d_.]+(?:e\+?\d{1,2})?)) ?([kmb]?)")
_MULTIPLIERS = {"": 1, "k": 10**3, "m": 10**6, "b": 10**9}


def whole_number(what: str, typed: float | str, low: int = 1, high: int = 10**12) -> int:
    """Read a number typed as 1000000, 1,000,000, 1_000_000, 1e6 or 1M, and check its range."""
    number = None
    if re.fullmatch(r"[1-9]\d{0,2}\.000", str(typed).strip()):
        meant = f"{str(typed).strip()[:-4]} or {str(typed).strip().replace('.', '')}"
        raise PinochleError(f"{what} is {typed}, which could be {meant}. Write it with no point.")
    if match := _COUNT.fullmatch(str(typed).strip().lower()):
        try:
            number = Decimal(re.sub("[, _]", "", match[1])) * _MULTIPLIERS[match[2]]
        except InvalidOperation:
            number = None
    if number is None or number != int(number):
        raise PinochleError(f"{what} must be a whole number, not {typed!r}.")
    if not low <= number <= high:
        raise PinochleError(f"{what} must be from {low:,} to {high:,}, not {typed}.")
    return int(number)
