"""Split a line into words, numbers and marks, whatever their spelling."""

import re
import unicodedata
from typing import NamedTuple

from pinochle_sim.cards.names import SUIT_NAMES
from pinochle_sim.cards.notation import parse_suit

ARTICLE, STOP, COMMA = "a", ".", ","
_SAME = {
    **dict.fromkeys(("an", "the", "your", "my"), ARTICLE),
    **dict.fromkeys("!;", STOP),
    **{"are": "is", "am": "is", "have": "has", "does": "do", "which": "that", "i": "you"},
    **{"passes": "pass", "matches": "match", "dixes": "dix", "&": "and"},
}
_SPELT_OUT = {
    "can't": "can not",
    "cannot": "can not",
    "won't": "will not",
    "you're": "you are",
    "you've": "you have",
    "it's": "it is",
    **{f"{verb}n't": f"{verb} not" for verb in ("do", "does", "did", "has", "have", "is", "are")},
    "dont": "do not",
}
_TOKEN = re.compile(r"\{\w+\}|(?<!\w)-?\d+(?:,\d{3}(?!\d))*(?:\.\d+)?(?!\w)|\w+(?:'\w+)?|\S")
_PLAIN = str.maketrans(
    dict.fromkeys("‘’ʼ´", "'")
    | dict.fromkeys("‐‑‒–—―−", "-")
    | dict.fromkeys('"“”„«»`*\u200b\ufeff\ufe0e\ufe0f', " ")
)
_SUIT_SYMBOLS = "♠♥♦♣♤♡♢♧❤"


class Token(NamedTuple):
    stem: str
    """The same for a singular and its plural, for every article, and in any letter case."""
    typed: str
    start: int  # in the line


def plain(line: str) -> str:
    """A line without what word processors and web pages put in."""
    return unicodedata.normalize("NFKC", line.translate(_PLAIN)).translate(_PLAIN)


def stem_of(word: str) -> str:
    word = word.removesuffix("'s") if word.endswith("'s") else word
    is_plural = len(word) > 3 and word.endswith("s") and not word.endswith("ss")
    return _SAME.get(word) or (word[:-1] if is_plural else word)


def tokens_of(line: str) -> list[Token]:
    """The tokens of a line that is `plain`. Hyphens and quotes only part them."""
    tokens = []
    for found in _TOKEN.finditer(line):
        typed, lower = found[0], found[0].lower()
        if typed in _SUIT_SYMBOLS:
            lower = SUIT_NAMES[parse_suit(typed)]
        if typed not in "-'":
            words = _SPELT_OUT.get(lower, lower).split()
            tokens += [Token(stem_of(word), typed, found.start()) for word in words]
    return tokens
