"""The text of a record, in the manner of bridge's PBN: [Tag "value"], and lines under some."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from pinochle_sim.history.seats import COMPASS
from pinochle_sim.inputs.arguments import within_limit
from pinochle_sim.inputs.errors import PinochleError, naming, quoted

LONGEST_LINE = 10_000
WITH_LINES, REPEATED = ("Auction", "Play"), ("Passed", "Meld")
_KNOWN = (
    *("Game", "Rules", *COMPASS, "Score", "HandsLeft", "Dealer", "Deal", "Upcard", "Stock"),
    *("Kitty", "Trump", "Buried", "Outcome", "Order", *WITH_LINES, *REPEATED),
)
_NAMES = {name.lower(): name for name in _KNOWN} | {"undealt": "Kitty", "melds": "Meld"}
_TAG = re.compile(
    r"""\[ *([^\W\d]\w*) *[:=]? *"((?:[^"\\]|\\.)*)" *\]"""
    rf"""|\[ *({"|".join(_NAMES)})\b *[:=]? *([^\]"\[]*)\]""",
    re.IGNORECASE,
)
# Comments, and what forums and mail put around a pasted record.
_NO_PART = re.compile(r"[%;#].*|`{3}\w*|\[/?(?:code|pre|quote)\]|[-=_]{5,}", re.IGNORECASE)
_TYPOGRAPHY = str.maketrans("“”„″\u00a0\t", '""""  ', "\u200b\ufeff")


@dataclass
class Tag:
    name: str
    value: str
    line: int = 0
    lines: list[tuple[int, str]] = field(default_factory=list)  # under it, each with its number

    def __str__(self) -> str:
        value = re.sub(r'["\\]', r"\\\g<0>", " ".join(self.value.split()))
        return "\n".join([f'[{self.name} "{value}"]', *(text for _, text in self.lines)])


def first(tags: list[Tag], name: str) -> Tag | None:
    """The tag of this name, unless it is missing or left blank."""
    given = (tag for tag in tags if tag.lines or tag.value not in ("", "?"))
    return next((tag for tag in given if tag.name == name), None)


@contextmanager
def on_line(line: int) -> Iterator[None]:
    with naming(f"Line {line}"):
        yield


def refusal(line: int, cause: str) -> PinochleError:
    return PinochleError(f"Line {line}: {cause}")


def read_tags(text: str) -> list[list[Tag]]:
    """The known tags of each hand. A hand begins with the paragraph in which a tag comes again."""
    hands: list[list[Tag]] = [[]]
    last: Tag | None = None
    paragraph = None  # where the last blank line came, unless calls or tricks have followed it
    for number, line in _lines(text):
        if not line:
            paragraph = len(hands[-1])
        while match := _TAG.match(line):
            name = _NAMES.get((match[1] or match[3]).lower(), "")
            value = re.sub(r'\\(["\\])', r"\1", match[2] or "") or (match[4] or "").strip(" '‘’")
            last, line = Tag(name, value.strip(), number), line[match.end() :].lstrip()
            if name not in REPEATED and name in (tag.name for tag in hands[-1]):
                start = paragraph or len(hands[-1])
                hands[-1:], paragraph = [hands[-1][:start], hands[-1][start:]], None
            if name:
                hands[-1].append(last)
        if not line or _NO_PART.fullmatch(line):
            continue
        if re.match(r'\[.*"|\[ *(?:' + "|".join(_NAMES) + r")\b", line, re.IGNORECASE):
            raise refusal(number, f'Cannot read {quoted(line)}. Write a tag like [Trump "C"].')
        if last and last.name in WITH_LINES:
            last.lines.append((number, line))
            paragraph = None
        elif last and last.name:
            raise refusal(
                number,
                f"{quoted(line)} stands under {last.name}, but only Auction and Play have lines "
                "under them. Put one of those above it, or start it with % to make it a comment.",
            )
    return hands if hands[0] else []


def _lines(text: str) -> Iterator[tuple[int, str]]:
    """Each line with its number, less any {commentary}. A blank line is empty; a comment is %."""
    in_braces = False
    for number, line in enumerate(re.split(r"\r\n?|\n", text.translate(_TYPOGRAPHY)), 1):
        line = within_limit(f"Line {number}", line.strip(), LONGEST_LINE).lstrip("> ")
        if line and not _NO_PART.fullmatch(line):
            kept = ""
            for piece in re.findall(r'"(?:[^"\\]|\\.)*"|[^"{}]+|.', line):
                kept += "" if in_braces or piece == "{" else piece
                in_braces = piece == "{" or (in_braces and piece != "}")
            line = kept.strip() or "%"
        yield number, line
