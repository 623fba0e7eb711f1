"""Whole numbers, in digits or in words."""

import re
from collections.abc import Iterator, Sequence

from pinochle_strategies.language.tokens import Token

LARGEST = 100_000
_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_NAMES = {name: value for value, name in enumerate(_SMALL.split())}
_NAMES |= {name: 20 + 10 * place for place, name in enumerate(_TENS.split())}


def numbers_at(tokens: Sequence[Token], start: int) -> Iterator[tuple[int, int]]:
    """Each number that can be read from a place, with the place after it. The longest is first."""
    words = [token.typed.lower() for token in tokens[start : start + 8]]
    if words and re.fullmatch(r"-?[0-9][0-9,]{0,8}", words[0]):
        if abs(number := int(words[0].replace(",", ""))) <= LARGEST:
            yield number, start + 1
    else:
        yield from ((number, start + used) for number, used in _in_words(words, 1000))


def _in_words(words: list[str], unit: int) -> Iterator[tuple[int, int]]:
    """The numbers with no larger unit than this, and how many words each uses."""
    if unit == 10:
        first, second = (_NAMES.get(word, -1) for word in [*words, "", ""][:2])
        if first >= 20 and 0 < second < 10:
            yield first + second, 2
        if first >= 0:
            yield first, 1
        return
    name = "thousand" if unit == 1000 else "hundred"
    for times, used in [*_in_words(words, 10), *[(1, 1)] * (words[:1] == ["a"])]:
        if words[used : used + 1] == [name]:
            after = used + 1 + (words[used + 1 : used + 2] == ["and"])
            for rest, more in _in_words(words[after:], unit // 10):
                yield times * unit + rest, after + more
            yield times * unit, used + 1
    yield from _in_words(words, unit // 10)
