"""The one error that bad input raises."""

import reprlib
from collections.abc import Iterator
from contextlib import contextmanager


class PinochleError(ValueError):
    """Bad input. The message names the cause and the mend.

    It names an argument by its flag: `--whole-games` is `whole_games` in Python.
    """

    @property
    def with_flags(self) -> str:
        return str(self)


@contextmanager
def naming(source: object) -> Iterator[None]:
    """Put a file's name in front of any complaint about its contents."""
    try:
        yield
    except PinochleError as error:
        raise PinochleError(f"{source}: {error}") from None


def quoted(typed: object) -> str:
    """What was typed, quoted on one short line for a message."""
    if not isinstance(typed, str):
        return " ".join(reprlib.repr(typed).split())
    line = " ".join(typed.replace("\t", " ⇥ ").split())
    return repr(line if len(line) <= 80 else line[:77] + "...")
