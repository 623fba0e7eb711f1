"""The calls of an auction, as players type them. Whether they are legal is for the game to say."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence

from pinochle_sim.inputs.arguments import several, within_limit
from pinochle_sim.inputs.errors import PinochleError, quoted
from pinochle_sim.inputs.numbers import Count, whole_number

TypedCalls = Count | Iterable[Count | None] | None
"""Calls in order, as "26 pass 28" or [26, None, 28]."""

PASS, DASH, ALL_PASS = 0, -1, -2
HIGHEST_BID = 100_000
MOST_CALLS = 2_000

_PASSES = ("pass", "passed", "passes", "p")
# One hyphen between two words only parts them, as in 25-pass-26. Two or more there are a dash.
_GAP = re.compile(r"[\s,;/|\[\]()\"'‘’“”]+|(?<=\w)-(?=\w)|(?<=\w)(-{2,3})(?=\w)|\.(?!\S)")


def parse_calls(typed: TypedCalls, seats: int, one_each: bool = False) -> list[int]:
    """The calls that were made, from the first: each a bid, or PASS."""
    return [call for made in calls_made(read_calls(typed), seats, one_each) for call in made]


def read_calls(typed: TypedCalls) -> list[int]:
    """Each word of an auction, or of one line of it: a bid, PASS, DASH or ALL_PASS."""
    parts = several("An auction", typed, MOST_CALLS)
    if not all(part is None or isinstance(part, Count) or hasattr(part, "item") for part in parts):
        raise PinochleError(f"Calls must be text or a list of bids, not {quoted(typed)}.")
    text = " ".join("pass" if part is None else str(part) for part in parts)
    text = unicodedata.normalize("NFKC", within_limit("The auction", text, 20 * MOST_CALLS))
    text = "".join(char for char in text.lower() if unicodedata.category(char) != "Cf")
    text = re.sub(r"\bno[ -]bid\b", "pass", re.sub("[‐-―−]", "-", text))
    text = re.sub(r"\ball[ -]pass(?:ed)?\b", "ap", text)
    words = [word for word in _GAP.split(text) if word]
    return [_call(word) for word in several("An auction", words, MOST_CALLS)]


def _call(word: str) -> int:
    if word in _PASSES:
        return PASS
    if word == "ap":
        return ALL_PASS
    if not word.strip("-"):
        return DASH
    if word[0].isdecimal():
        return whole_number("A bid", word, 1, HIGHEST_BID)
    raise PinochleError(
        f"Cannot read {quoted(word)} as a call. Give each call in turn, from the dealer's left, "
        'as a number or pass: "26 pass 27".'
    )


def calls_made(words: Sequence[int], seats: int, one_each: bool = False) -> Iterator[list[int]]:
    """The calls that each word stands for.

    A dash is none: it holds the place of a seat that is out, and is refused elsewhere. ALL_PASS is
    a pass by everyone who is still in, but the highest bidder. With `one_each` it is one by
    each seat that has yet to call.
    """
    calls: list[int] = []
    out: set[int] = set()
    seat = 0
    for place, word in enumerate(words):
        still_to_pass = seats - len(out) - any(calls)
        still_to_pass = min(still_to_pass, seats - len(calls)) if one_each else still_to_pass
        if word == DASH:
            if seat not in out and still_to_pass > 0:
                raise PinochleError(_two_readings(calls, words[place + 1 :]))
            seat = (seat + 1) % seats
        made = {DASH: [], ALL_PASS: [PASS] * still_to_pass}.get(word, [word])
        for call in made:
            while seat in out and len(out) < seats:
                seat = (seat + 1) % seats
            out |= {seat} if call == PASS else set()
            seat = (seat + 1) % seats
        calls += made
        yield made


def _two_readings(before: list[int], after: Sequence[int]) -> str:
    as_a_pass = show_calls([*before, *(PASS if word == DASH else word for word in (DASH, *after))])
    as_a_gap = show_calls([*before, *(word for word in after if word != DASH)])
    where = f"after call {len(before)}" if before else "before the first call"
    return (
        f"The dash {where} stands for a seat that is not out, so it has two readings: a pass "
        f"({quoted(as_a_pass)}) or no call ({quoted(as_a_gap)}). Type the one that you mean."
    )


def show_calls(calls: Iterable[int]) -> str:
    """Write calls as they are typed: "25 pass 26"."""
    words = {PASS: "pass", DASH: "-", ALL_PASS: "AP"}
    return " ".join(words.get(call, str(call)) for call in calls)
