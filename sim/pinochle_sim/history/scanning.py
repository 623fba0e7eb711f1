"""Cut a record's text into tags, lines of text and blank lines, by the rules of bridge's PBN.

Comments, annotations and what forums put around a pasted record are taken out here, and nowhere
else. Where that would take cards or calls with it by mistake, the record is refused.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from pinochle_sim.history.plays_or_prose import (
    AFTER_A_TRICK,
    CARD,
    count_plays,
    has_no_prose,
    is_surely_plays,
)
from pinochle_sim.history.tags import TAG_NAMES, Tag, refusal
from pinochle_sim.inputs.arguments import within_limit
from pinochle_sim.inputs.errors import PinochleError, quoted

LONGEST_LINE, MOST_LINES = 10_000, 100_000

_QUOTES = '"“”„″'
_NAME, _KNOWN_NAME = r"[^\W\d]\w*+", rf"(?:{'|'.join(TAG_NAMES)})\b"
_TAG_OPENING = rf"\[\s*+{_NAME}\s*+[:=]?\s*+[{_QUOTES}]"
# The second kind of value has bare quotes in it, as a nickname has, but never the next tag.
_VALUE = rf"(?:[^{_QUOTES}\\\n]|\\.)*+|(?:\\.|(?!{_TAG_OPENING}).)*?"
_PIECE = re.compile(
    rf"""(?P<newlines>\n+)
    |(?P<wrapping>\[/?(?:code|pre|quote)(?:=[^][\n]*)?\]|```\w*|^[-=_]{{5,}}$)
    |\[\s*+(?P<name>{_NAME})\s*+[:=]?\s*+[{_QUOTES}](?P<value>{_VALUE})[{_QUOTES}]\s*+\]
    |\[\ *+(?P<bare_name>{_KNOWN_NAME})\ *+[:=]?(?P<bare_value>[^][{_QUOTES}\n]*+)\]
    |(?P<broken_tag>{_TAG_OPENING}|\[\ *+{_KNOWN_NAME}|^\[(?=[^]\n]*[{_QUOTES}]))
    |(?P<braces>\{{[^}}]*\}}+)
    |(?P<number>\#\ *\d+\b[.:)]?)
    |(?P<remark>[;%\#].*)
    |(?P<text>[^][{{}};%\#`\n]+|.)""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
# A lone ? with more to come is kept, since it may stand for a card or a call that is not known.
_ANNOTATION = re.compile(r"=\d+=|\$\d{1,3}(?!\d)|\*|[!?]{2,}|!|(?<=\S)\?")
_SPACES = str.maketrans("\u00a0\t", "  ", "\u200b\ufeff")


class Text(NamedTuple):
    """What a line holds besides tags and comments. It is empty for a blank line."""

    line: int
    text: str


def scan(text: str) -> Iterator[Tag | Text]:
    """The tags, named as they are typed, and the lines between them, in order."""
    text = _tidied(text)
    place, line = 0, 1
    held: list[str] = []  # the text of the line so far
    held_line = line

    def finish_line() -> Iterator[Text]:
        if words := " ".join(_ANNOTATION.sub(" ", "".join(held)).split()).rstrip("? "):
            yield Text(held_line, words)
        held.clear()

    while piece := _PIECE.match(text, place):
        kind, typed, place = piece.lastgroup, piece[0], piece.end()
        held_line = held_line if held else line
        if kind in ("newlines", "value", "bare_value"):
            yield from finish_line()
        if kind == "newlines" and len(typed) > 1:
            yield Text(line + 1, "")
        elif kind == "value":
            yield Tag(piece["name"], re.sub(r'\\(["\\])', r"\1", piece["value"]).strip(), line)
        elif kind == "bare_value":
            yield Tag(piece["bare_name"], piece["bare_value"].strip(" '‘’"), line)
        elif kind == "broken_tag":
            tag = quoted(_rest_of_line(text, piece.start()))
            raise refusal(line, f'Cannot read {tag}. Write a tag like [Trump "C"].')
        elif kind == "braces":
            _check_closed(typed, line)
            if "\n" in typed and not _goes_on("".join(held), _rest_of_line(text, place)):
                yield from finish_line()
            held += [" "] * bool(held)
        elif kind == "number":
            rest = _rest_of_line(text, place)
            if _is_a_trick_number(typed, rest[:200], line):
                held.append(f" {typed} ")
            else:
                place += len(rest)
        elif kind == "remark":
            if held and typed[0] == ";" and _is_a_divided_list(held[-1], typed, line):
                held.append(typed.replace(";", " "))
        elif typed in ("{", "}"):
            other = "is never closed. Add }" if typed == "{" else "closes no comment. Add {"
            raise refusal(line, f"This {typed} {other}, or take it out.")
        elif kind == "text" and (held or typed.strip()):
            held.append(typed)
        line += typed.count("\n")
    yield from finish_line()


def _tidied(text: str) -> str:
    """The text with plain spaces and line ends, and without the > of quoted mail."""
    lines = text.translate(_SPACES).splitlines()
    if len(lines) > MOST_LINES:
        raise PinochleError(f"That is over {MOST_LINES:,} lines. Give fewer hands at a time.")
    return "\n".join(
        within_limit(f"Line {number}", line.strip(), LONGEST_LINE).lstrip("> ")
        for number, line in enumerate(lines, 1)
    )


def _rest_of_line(text: str, place: int) -> str:
    return text[place : place + LONGEST_LINE].partition("\n")[0]


def _check_closed(comment: str, line: int) -> None:
    """Refuse a { that is closed only by a later comment's }, with part of the record between."""
    for swallowed in comment.rpartition("{")[0].split("\n")[1:]:
        before = re.split("[{;%]", swallowed)[0]
        if re.match(_TAG_OPENING, before) or is_surely_plays(_ANNOTATION.sub(" ", before)):
            raise refusal(line, "This { is never closed. Add }, or take it out.")


def _goes_on(before: str, after: str) -> bool:
    """Whether a comment of several lines stands within a two-handed trick's meld or draws."""
    is_next_trick = re.search(f"(?i)draw.? +{CARD}", before) and re.match(
        rf"(?i)[^{{;%]{{0,12}}?{CARD}\W+{CARD}", after
    )
    return bool(re.search(f"(?i){AFTER_A_TRICK}", before)) and not is_next_trick


def _is_a_trick_number(number: str, rest: str, line: int) -> bool:
    """Whether # and a number stand before cards or calls. Otherwise they begin a comment."""
    plays = _ANNOTATION.sub(" ", re.split(r"[;%#[]", re.sub(r"\{[^}]*\}?", " ", rest))[0])
    if count_plays(plays) < 2 and not (plays.strip() and has_no_prose(plays)):
        return "{" in rest and not plays.strip()
    if " " in number:
        raise refusal(
            line,
            f"{quoted(number + rest)} may be a comment or a numbered trick. Start a comment with "
            f"%, or write {number.replace(' ', '')}.",
        )
    return True


def _is_a_divided_list(before: str, remark: str, line: int) -> bool:
    """Whether semicolons part cards or calls, as in AC; QC; KS, and so begin no comment."""
    is_plain = has_no_prose(remark) and not re.search(r"[{}#*]", remark)
    touches, is_repeated = not before[-1].isspace(), remark.rstrip("; ").count(";") > 1
    if is_plain and touches != is_repeated and len(re.findall(r"\w+", remark)) > 1:
        raise refusal(
            line,
            f"A ; starts a comment, so {quoted(remark)} would be skipped. Part cards and calls "
            "with spaces, or put a comment in {braces}.",
        )
    return is_plain and touches and is_repeated
