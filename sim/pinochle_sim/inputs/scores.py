"""The score of a game in progress, as players type it: "120,95", "We 120 They 95", "EW -25 NS 120".

Flags, keywords and hand records all read it here. A score that could mean two things is refused.
"""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import permutations
from typing import Protocol

from pinochle_sim.inputs.arguments import several, within_limit
from pinochle_sim.inputs.errors import PinochleError, quoted
from pinochle_sim.inputs.numbers import Count, whole_number

TypedScore = str | Iterable[Count] | None
LONGEST_SCORE, HIGHEST_TOTAL = 300, 10**8

_WE = ("we", "us", "our", "ours", "me", "i", "mine", "you")
_THEY = ("they", "them", "their", "theirs", "he", "him", "she", "her", "opponent", "opponents")
_FILLERS = (
    *("to", "v", "vs", "and", "has", "have", "team", "side", "score", "points", "pts"),
    *("before", "this", "hand", "so", "far"),
)


class GameLength(Protocol):
    """The part of the rules that a score is checked against."""

    @property
    def sides(self) -> int: ...
    @property
    def game_points(self) -> int: ...
    @property
    def game_hands(self) -> int: ...


def parse_score(
    typed: TypedScore, rules: GameLength, names: Sequence[Iterable[str]] = (), we: int | None = 0
) -> tuple[int, ...]:
    """Each side's total before this hand, or () if none is typed. A finished game is refused.

    Bare numbers run from side 0. `names` holds what each side may be called, and `we` is the side
    of whoever typed the score, if that is known.
    """
    if not (parts := several("A score", typed)):
        return ()
    text = within_limit("The score", " ; ".join(map(str, parts)), LONGEST_SCORE)
    sides_called = _sides_by_word(names, we, rules.sides)
    totals, labels = _totals_and_labels(text, sides_called, rules.sides)
    by_side = _by_side(totals, labels, sides_called, text)
    highest = max(by_side)
    if 0 < rules.game_points <= highest and by_side.count(highest) == 1:  # a tie plays on
        raise PinochleError(
            f"With a score of {highest:,} the game is over: it goes to {rules.game_points:,}. "
            "Check the score, or set game_points."
        )
    return by_side


def parse_hands_left(typed: Count | None, rules: GameLength, what: str = "--hands-left") -> int:
    """The most hands that a game can still last. Unless told, one with no target ends now."""
    if typed is None:
        return rules.game_hands if rules.game_points else 1
    return whole_number(what, typed, 1, rules.game_hands)


def _plain(text: str) -> str:
    """The text in lower case, with one kind of dash and nothing invisible."""
    text = unicodedata.normalize("NFKC", text).casefold()
    text = "".join(char for char in text if unicodedata.category(char) != "Cf")
    return re.sub("[‐-―−]", "-", " ".join(text.split()))


def _sides_by_word(
    names: Sequence[Iterable[str]], we: int | None, sides: int
) -> dict[str, set[int]]:
    """The sides that each word may stand for. A player goes by any part of his name too."""
    every = set(range(sides))
    called = dict.fromkeys(_WE, every if we is None else {we}) | dict.fromkeys(_THEY, every - {we})
    for side, aliases in enumerate(names):
        for name in map(_plain, aliases):
            for word in (name, *re.findall(r"[^\W\d_]{2,}", name)):
                if re.search(r"[^\W\d_]", word):  # WE may be West and East as well as us
                    called[word] = called.get(word, set()) | {side}
    return called


def _totals_and_labels(
    text: str, known: Iterable[str], sides: int
) -> tuple[list[int], list[list[str]]]:
    """The numbers in the order typed, and the words that go with each."""
    # Known names are tried first, since one may hold a digit or a dash.
    names = "|".join(map(re.escape, sorted(known, key=len, reverse=True)))
    word = rf"(?:{names})(?![^\W\d_])|[^\W\d_]+"
    plain = _plain(text)
    # A comma marks thousands if that leaves a total for each side: 1,200 950, but 95,120.
    for number in (r"\d{1,3}(?:,\d{3})+(?!\d)|\d+(?:\.\d+)?", r"(?<!\d)(?!0\d\d)\d+(?:\.\d+)?"):
        numbers = [each for each in re.finditer(f"{word}|({number})", plain) if each[1]]
        if len(numbers) == sides:
            break
    else:
        example = ",".join(("120", "95", "-30")[:sides])
        raise PinochleError(
            f"A score needs {sides} numbers, one for each side, as in {example}, "
            f"not {quoted(text)}."
        )
    edges = [0, *(edge for each in numbers for edge in each.span()), len(plain)]
    gaps = [plain[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]
    words = [[w for w in re.findall(rf"{word}|\d+", gap) if w not in _FILLERS] for gap in gaps]
    if words[0] and words[-1]:
        raise PinochleError(
            f"Cannot tell whose each total is in {quoted(text)}. Put each name before its number."
        )
    totals = [
        sign * whole_number("A score", each[1], 0, HIGHEST_TOTAL)
        for sign, each in zip(_signs(gaps[:-1], text), numbers, strict=True)
    ]
    return totals, words[1:] if words[-1] else words[:-1]


def _signs(gaps: list[str], text: str) -> list[int]:
    """The sign of each number, from the text before it. In 140-145 a dash only parts the two."""
    touching = [bool(re.search(r"\w-$", gap)) for gap in gaps]
    apart = [bool(re.search(r"\w\W*- $", gap)) for gap in gaps]
    has_label = bool(re.search(r"\w", gaps[0]))
    # "We-120 They-95" may be two minuses or none; "We 120 They - 95" may be one or none.
    if (
        (any(touching) and (all(touching) or not has_label))
        or (any(apart) and has_label and not all(apart))
        or gaps[0] == "- "
    ):
        raise PinochleError(
            f"A dash in {quoted(text)} may or may not be a minus. Leave it out, or write a minus "
            "with a space before it and none after: 120 -25."
        )
    return [
        -1 if gap.endswith("-") and (gap != "-" or not at) else 1 for at, gap in enumerate(gaps)
    ]


def _by_side(
    totals: list[int], labels: list[list[str]], called: dict[str, set[int]], text: str
) -> tuple[int, ...]:
    """Put the totals in the one order of the sides that their labels allow."""
    in_turn = tuple(range(len(totals)))
    for word in (word for label in labels for word in label if word not in called):
        raise PinochleError(
            f"{quoted(word.title())} in the score is no side or player that is known here. "
            "Write We and They, or the numbers alone. A record takes seats too, as in S 120 W 95."
        )
    fitting = [
        order
        for order in permutations(in_turn)
        if all(side in called[w] for side, label in zip(order, labels, strict=True) for w in label)
    ]
    # Numbers that nothing tells apart stay as typed, so long as the first is side 0's.
    if in_turn in fitting and (not any(labels) or all(order[0] == 0 for order in fitting)):
        fitting = [in_turn]
    if len({tuple(totals[order.index(side)] for side in in_turn) for order in fitting}) != 1:
        raise PinochleError(
            f"Cannot tell whose each total is in {quoted(text)}. Name each side once, or give the "
            "numbers alone. A record takes seats too, as in S 120 W 95."
        )
    return tuple(totals[fitting[0].index(side)] for side in in_turn)
