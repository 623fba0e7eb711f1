"""A tag of a hand record, such as [Trump "C"], and errors that name the line it stands on."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from pinochle_sim.history.seats import COMPASS
from pinochle_sim.inputs.errors import PinochleError, naming

HEADINGS = ("Game", "Rules", *COMPASS, "Score", "HandsLeft", "Dealer", "Order")
"""The tags that say where a hand was played, as against what happened in it."""
WITH_LINES = ("Auction", "Play")
_OTHERS = ("Deal", "Upcard", "Stock", "Kitty", "Trump", "Buried", "Passed", "Meld", "Outcome")

TAG_NAMES = {name.lower(): name for name in (*HEADINGS, *WITH_LINES, *_OTHERS)} | {
    "rule": "Rules",
    "houserules": "Rules",
    "undealt": "Kitty",
    "widow": "Kitty",
    "trumps": "Trump",
    "melds": "Meld",
}
"""Each tag's own name, by every spelling of it in lower case."""


@dataclass
class Tag:
    """A name and its value. Auction and Play have lines under them too, each with its number."""

    name: str
    value: str
    line: int = 0
    lines: list[tuple[int, str]] = field(default_factory=list)

    def __str__(self) -> str:
        value = re.sub(r'["\\]', r"\\\g<0>", " ".join(self.value.split()))
        return "\n".join([f'[{self.name} "{value}"]', *(text for _, text in self.lines)])


def first(tags: list[Tag], name: str) -> Tag | None:
    """The tag of this name, unless it is missing or left blank."""
    given = (tag for tag in tags if tag.lines or tag.value not in ("", "?"))
    return next((tag for tag in given if tag.name == name), None)


@contextmanager
def on_line(line: int) -> Iterator[None]:
    """Put a line's number in front of any complaint raised inside."""
    with naming(f"Line {line}"):
        yield


def refusal(line: int, cause: str) -> PinochleError:
    """The error to raise for a fault on this line."""
    return PinochleError(f"Line {line}: {cause}")
