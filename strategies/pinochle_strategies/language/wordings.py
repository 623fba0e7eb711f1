"""Each way of typing a word, as a row of stems and blanks, indexed by how it starts."""

import re
from collections import defaultdict
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from pinochle_strategies.language.tokens import ARTICLE, tokens_of
from pinochle_strategies.vocabulary.cards import CARD_WORDS
from pinochle_strategies.vocabulary.word import BLANK, Word


class Blank(NamedTuple):
    part: str


class Wording(NamedTuple):
    word: Word
    items: tuple[str | Blank, ...]
    """Articles are left out, since any may be typed before any word."""


def _choices(piece: str) -> list[tuple[str | Blank, ...]]:
    if blank := BLANK.fullmatch(piece):
        return [(Blank(blank[1]),)]
    spellings = piece.strip("[]").replace("(s)", "").split("/")
    stems = [tuple(t.stem for t in tokens_of(each) if t.stem != ARTICLE) for each in spellings]
    return [*stems, *[()] * piece.startswith("[")]


@lru_cache(maxsize=4096)
def wordings_of(word: Word) -> list[Wording]:
    texts = filter(None, (word.wording, word.opener, *word.also.split(" | ")))
    pieces = (map(_choices, re.findall(r"\[.*?\]|\S+", text)) for text in texts)
    rows = (sum(row, ()) for each in pieces for row in product(*each))
    return [Wording(word, row) for row in dict.fromkeys(rows) if row]


@lru_cache(maxsize=8)
def indexed(words: tuple[Word, ...]) -> dict[tuple[str, str], list[Wording]]:
    """The wordings by their part and first stem. Those that start with a blank are under ""."""
    index: dict[tuple[str, str], list[Wording]] = defaultdict(list)
    named = {*CARD_WORDS.values()}  # the grammar spells those itself
    for word in (each for each in words if each not in named):
        for wording in wordings_of(word):
            first = wording.items[0]
            index[word.part, first if isinstance(first, str) else ""].append(wording)
    return dict(index)
