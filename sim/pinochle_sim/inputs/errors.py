"""The one error that bad input raises."""

import re
import reprlib
from collections.abc import Iterator
from contextlib import contextmanager

_VALUE = r'"[^"]*"|\d+(?:,\d{3})*\b|\w+(?:[-.]\w+)+|(?:partnership|spades|hearts|diamonds|clubs)\b'
# What the user typed ('quoted') and whole commands are matched only to be left as they are.
_FLAG = re.compile(
    r"(?<!\w)'[^']*'|\bpinochle [a-z]+(?:[^.\n]|\.(?=\S))*"
    rf"|(?<![^\s(])--(?P<flag>[a-z][a-z-]*)(?: (?P<value>{_VALUE}))?"
)


class PinochleError(ValueError):
    """Bad input. The message names the cause and the mend.

    Write it for the command line (`--game double-deck`), which prints `with_flags`. Python's
    callers read keywords in place of the flags (`game="double-deck"`).
    """

    @property
    def with_flags(self) -> str:
        """The message as the command line gives it."""
        return super().__str__()

    def __str__(self) -> str:
        return _FLAG.sub(_as_keyword, self.with_flags)


def _as_keyword(match: re.Match[str]) -> str:
    if not match["flag"]:
        return match[0]
    name, value = match["flag"].replace("-", "_"), match["value"]
    if name.startswith("no_"):
        return f"{name[3:]}=False{match[0][len(name) + 2 :]}"
    if not value:
        return f"`{name}`" if match.start() else name
    if value.replace(",", "").isdecimal():
        return f"{name}={value.replace(',', '_')}"
    return f"{name}={value}" if value.startswith('"') else f'{name}="{value}"'


@contextmanager
def naming(source: object) -> Iterator[None]:
    """Put a file's name in front of any complaint about its contents."""
    try:
        yield
    except PinochleError as error:
        raise PinochleError(f"{source}: {error.with_flags}") from None


def quoted(typed: object) -> str:
    """What was typed, quoted on one short line for a message."""
    if not isinstance(typed, str):
        return " ".join(reprlib.repr(typed).split())
    line = " ".join(typed.replace("\t", " ⇥ ").split())
    return repr(line if len(line) <= 80 else line[:77] + "...")
