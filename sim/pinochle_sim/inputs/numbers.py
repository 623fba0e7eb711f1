"""Numbers as people type them."""

import re
from decimal import Decimal, InvalidOperation
from fractions import Fraction

from pinochle_sim.inputs.errors import PinochleError, quoted

Count = int | float | str
"""A number, or one typed as 1,000,000, 1e6 or 1M."""

_COUNT = re.compile(
    r"([-+]?(?:\d{1,3}(?:[, ]\d{3}){1,30}|[\d_.]{1,100}(?:e\+?\d{1,2})?)) ?([kmb]?)"
)
_MULTIPLIERS = {"": 1, "k": 10**3, "m": 10**6, "b": 10**9}


def whole_number(what: str, typed: float | str, low: int = 1, high: int = 10**12) -> int:
    """Read a number typed as 1000000, 1,000,000, 1_000_000, 1e6 or 1M, and check its range."""
    number = None
    if isinstance(typed, int) and abs(typed) > 10**100:  # Python will not even write it down
        raise PinochleError(f"{what} must be from {low:,} to {high:,}.")
    if re.fullmatch(r"[1-9]\d{0,2}\.000", str(typed).strip()):
        meant = f"{str(typed).strip()[:-4]} or {str(typed).strip().replace('.', '')}"
        raise PinochleError(f"{what} is {typed}, which could be {meant}. Write it with no point.")
    if match := _COUNT.fullmatch(str(typed).strip().lower()):
        try:
            number = Decimal(re.sub("[, _]", "", match[1])) * _MULTIPLIERS[match[2]]
        except InvalidOperation:
            number = None
    if number is None or number != int(number):
        raise PinochleError(f"{what} must be a whole number, not {quoted(typed)}.")
    if not low <= number <= high:
        raise PinochleError(f"{what} must be from {low:,} to {high:,}, not {typed}.")
    return int(number)


def real_number(what: str, given: object) -> Fraction:
    """Any finite number, as it was written: 0.1 is one tenth."""
    if not re.fullmatch(r"[-+]?(\d+/[1-9]\d*|(\d+\.?\d*|\.\d+)(e[-+]?\d\d?)?)", str(given)[:100]):
        raise PinochleError(f"{what} must be a number, not {quoted(given)}.")
    return Fraction(str(given)[:100])
