"""Arguments as Python's callers give them: one or several, of the right type or not."""

import os
from collections.abc import Iterable, Mapping
from contextvars import ContextVar
from itertools import islice
from typing import Any, TypeVar

from pinochle_sim.inputs.errors import PinochleError, quoted

T = TypeVar("T")

JOBS: ContextVar[Any] = ContextVar("jobs", default=None)
"""The `jobs` of the user's call, for work that starts deep within it, such as fitting `master`."""


def several(what: str, given: object, most: int = 1_000) -> list[Any]:
    """A list, from None (empty), from one thing, or from any list, array or column of them."""
    if given is None:
        return []
    is_one = isinstance(given, str | bytes | os.PathLike | Mapping)
    if is_one or not isinstance(given, Iterable) or getattr(given, "ndim", 1) == 0:
        return [given]
    things = list(islice(given, most + 1))
    if len(things) > most:
        raise PinochleError(f"{what} takes at most {most:,} entries. Give fewer.")
    return things


def of_type(what: str, given: object, kind: type[T], wanted: str) -> T:
    """The argument, if it is of this type. `wanted` says what it should be: "a tip's name"."""
    if not isinstance(given, kind):
        raise PinochleError(f"{what} must be {wanted}, not {quoted(given)}.")
    return given


def within_limit(what: str, text: str, most: int) -> str:
    """The text, unless it is longer than anyone would type."""
    if len(text) > most:
        raise PinochleError(
            f"{what} is {len(text):,} characters long, and the limit is {most:,}. Shorten it."
        )
    return text


def yes_or_no(what: str, given: object) -> bool:
    """A switch. Text is refused, since "no" would count as true."""
    if isinstance(given, Iterable):
        raise PinochleError(f"{what} must be True or False, not {quoted(given)}.")
    return bool(given)
