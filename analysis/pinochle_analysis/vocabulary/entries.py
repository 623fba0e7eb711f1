"""The vocabulary of some tables, as entries for a reader."""

from collections.abc import Sequence
from typing import NamedTuple

from pinochle_sim.rules.house import Rules
from pinochle_strategies.language.examples import example, shown
from pinochle_strategies.vocabulary.word import WORDS, Part


class Entry(NamedTuple):
    """A phrase with its blanks in capitals, its opposite if it has one, and a sentence with it."""

    part: Part
    phrase: str
    opposite: str
    meaning: str
    example: str


def entries(tables: Sequence[Rules]) -> list[Entry]:
    """Each word that means something at any of these tables. An opposite goes with its word."""
    found, seen = [], set()
    for word in WORDS.get().values():
        sentence = next(filter(None, (example(word, rules) for rules in tables)), None)
        if word.explanation and sentence and word not in seen:
            opposite = shown(word.opposite) if word.opposite else ""
            found.append(Entry(word.part, shown(word), opposite, word.explanation, sentence.text()))
            seen.add(word.opposite)
    return found
