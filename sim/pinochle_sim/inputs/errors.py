"""The one error that bad input raises."""

from collections.abc import Iterator
from contextlib import contextmanager


class PinochleError(ValueError):
    """Bad input. The message names the cause and the mend."""


@contextmanager
def naming(source: object) -> Iterator[None]:
    """Put a file's name in front of any complaint about its contents."""
    try:
        yield
    except PinochleError as error:
        raise PinochleError(f"{source}: {error}") from None
