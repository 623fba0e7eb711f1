"""Numbers as people type them."""

import re
from decimal import Decimal, InvalidOperation

from pinochle_sim.inputs.errors import PinochleError

Count = int | float | str
"""A number, or one typed as 1,000,000, 1e6 or 1M."""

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
