"""Read the sentences of a line. Every reading is tried, so the words need no reserved marks."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from typing import Any

from pinochle_sim.cards.names import RANKS, SUITS
from pinochle_sim.model.formula import Setting
from pinochle_strategies.language.numbers import numbers_at
from pinochle_strategies.language.sentence import Conditions, Either, Sentence, in_order
from pinochle_strategies.language.tokens import ARTICLE, COMMA, STOP, Token, tokens_of
from pinochle_strategies.language.wordings import Blank, Wording, indexed
from pinochle_strategies.vocabulary.cards import (
    CARD,
    CARD_WORDS,
    OF_SUIT,
    RANK_WORDS,
    Kind,
    kind_of,
)
from pinochle_strategies.vocabulary.players import Statement
from pinochle_strategies.vocabulary.suits import NAMED_SUITS
from pinochle_strategies.vocabulary.word import WORDS, Number

Readings = Iterator[tuple[Any, int]]
"""What can be read from a place, each with the place after it. The likeliest comes first."""


def _links(*places: Iterable[str]) -> list[str]:
    """Every phrase that has one of the words for each place, with or without a comma first."""
    return [" ".join(each) for each in product(("", COMMA), *places) if any(each)]


_WHEN = ("when", "if", "while", "whenever", "once")
_AND = _links(("and", "but", ""), ("", *_WHEN))
_ONLY_WHEN = _links(("", "only", "but only"), _WHEN)
_UNLESS = _links(
    ("", "or"), ("unless", "except when", "except if", "except", "but not when", "but not if")
)
_ROLES = {
    "bidder": "you are the bidder",
    "bidder partner": "you are the bidder's partner",
    "defender": "you are defending",
    "dealer": "you dealt",
}
_CARD = re.compile(rf"([{RANKS}])([{SUITS}])|([{SUITS}])([{RANKS}])")


@dataclass(frozen=True)
class Borrowing:
    """A sentence that plays another tip, where its conditions let it."""

    name: str
    when: Conditions
    unless: tuple[Conditions, ...]


class Reader:
    """One line. It notes how far it got and what it looked for, so that a failure can say so."""

    def __init__(self, line: str, has_parameters: bool = False) -> None:
        self.line, self.has_parameters = line, has_parameters
        self.tokens: list[Token] = tokens_of(line)
        self.stems = [token.stem for token in self.tokens] + ["", ""]
        self.index = indexed(tuple(WORDS.get().values()))
        self.found: dict[tuple[str, int], list[tuple[Any, int]]] = {}
        self.begun: list[tuple[Wording, int, int]] = []  # so many items of it, read up to a place
        self.ends: set[int] = set()  # where a sentence could have ended
        self.farthest = 0

    def sentences(self) -> list[Sentence | Borrowing] | None:
        """All of the line's, or None if it cannot be read."""
        read, place = [], self._past(0, STOP)
        while place < len(self.tokens):
            self.farthest = place
            ends = (each for each in self._sentence(place) if self.stems[each[1]] in (STOP, ""))
            if not (first := next(ends, None)):
                return None
            read.append(first[0])
            place = self._past(first[1], STOP)
        return read

    def read(self, part: str, place: int) -> list[tuple[Any, int]]:
        """The readings of one part of speech. Of those that end alike, only the first counts."""
        if (part, place) not in self.found:
            special = getattr(self, f"_{part}", None)
            by_end: dict[int, Any] = {}
            for said, end in special(place) if special else self._words(part, place):
                by_end.setdefault(end, said)
                self.farthest = max(self.farthest, end)
            self.found[part, place] = [(said, end) for end, said in by_end.items()]
        return self.found[part, place]

    # Words.

    def _past(self, place: int, *stems: str) -> int:
        while self.stems[place] in stems:
            place += 1
        return place

    def _after(self, place: int, *phrases: str) -> Iterator[int]:
        """The place after each of these phrases that comes next. An empty one always does."""
        for phrase in phrases:
            stems = phrase.split()
            if self.stems[place : place + len(stems)] == stems:
                self.farthest = max(self.farthest, place + len(stems))
                yield place + len(stems)

    def _words(self, part: str, place: int, first: str = "") -> Readings:
        """The vocabulary's phrases. `first` is a word to be taken as said already."""
        stem = first or self.stems[self._past(place, ARTICLE)]
        for wording in self.index.get((part, stem), []):
            yield from self._wording(wording, bool(first), place, {})
        for wording in [] if first else self.index.get((part, ""), []):
            yield from self._wording(wording, 0, place, {})

    def _wording(self, wording: Wording, at: int, place: int, filling: dict[str, Any]) -> Readings:
        self.begun += [(wording, at, place)] * (0 < at < len(wording.items))
        if at == len(wording.items):
            yield wording.word(*(filling[blank] for blank in wording.word.blanks)), place
        elif isinstance(item := wording.items[at], Blank):
            for said, end in self.read(item.part, place):
                yield from self._wording(wording, at + 1, end, filling | {item.part: said})
        else:
            for end in self._after(self._past(place, ARTICLE), item):
                yield from self._wording(wording, at + 1, end, filling)

    def _series(self, part: str, place: int, *links: str, most: int = 12) -> Readings:
        """One or more of a part, with any of these links between them. The fewest come first."""
        found: list[tuple[tuple[Any, ...], int]] = [((), place)]
        for earlier, end in found:
            for start in self._after(end, *links) if earlier else [end]:
                for said, last in self.read(part, start) if len(earlier) < most else ():
                    if all(last != other for _, other in found):
                        found.append(((*earlier, said), last))
                        yield found[-1]

    def _none_or_more(self, part: str, place: int, *links: str) -> Readings:
        yield (), place
        yield from self._series(part, place, *links, most=6)

    def _either(self, part: str, place: int, *links: str) -> Readings:
        """A list such as "king", "king or ten" or "ace, ten or king"."""
        for firsts, end in self._series(part, place, COMMA, "or", *links, most=6):
            if len(firsts) == 1 or "or" in self.stems[place:end]:
                yield firsts, end

    # Numbers and cards.

    def _number(self, place: int) -> Readings:
        if self.has_parameters and (name := re.fullmatch(r"\{(\w+)\}", self._typed(place))):
            yield Number(Setting(name[1])), place + 1
        for number, end in numbers_at(self.tokens, place):
            yield Number(number), end

    def _typed(self, place: int) -> str:
        return self.tokens[place].typed if place < len(self.tokens) else ""

    def _bare(self, part: str, place: int) -> Readings:
        """A word that may not have an article before it."""
        return iter(()) if self.stems[place] == ARTICLE else self._words(part, place)

    def _adjective(self, place: int) -> Readings:
        return self._bare("adjective", place)

    def _noun(self, place: int) -> Readings:
        typed = self._typed(place)
        # "10s" and "Ks" may be a plural or a spade, unless an article says that there is one card.
        is_unclear = re.fullmatch(r"(10|[9JQKTA])s", typed) and self.stems[place - 1] != ARTICLE
        if not is_unclear and (card := _CARD.fullmatch(typed.upper().replace("10", "T"))):
            yield CARD_WORDS[(card[1] or card[4]) + (card[2] or card[3])](), place + 1
        ranks = [*self._ranks(place)]
        yield from ((RANK_WORDS[rank](), end) for rank, end in ranks)
        yield from self._bare("noun", place)
        for rank, end in ranks:
            is_an_article = self.stems[place] == ARTICLE and self._typed(end).isalpha()  # "a club"
            for start in self._after(end, "of", *[""] * (not is_an_article)):
                for suit, last in self._named_suit(start):
                    yield CARD_WORDS[rank + suit](), last
        for suit, end in () if typed.isalpha() else self._named_suit(place):  # "♠Q"
            yield from ((CARD_WORDS[rank + suit](), last) for rank, last in self._ranks(end))

    def _ranks(self, place: int) -> Readings:
        if self._typed(place).upper() == "A":
            yield "A", place + 1
        for said, end in self._bare("noun", place):
            yield from ((rank, end) for rank, word in RANK_WORDS.items() if word is said.word)

    def _named_suit(self, place: int) -> Readings:
        for suit, word in NAMED_SUITS.items():
            if self.stems[place] == word.wording[:-1]:
                yield suit, place + 1

    def _rank(self, place: int) -> Readings:
        for start in self._after(place, ARTICLE, ""):
            yield from ((Kind((RANK_WORDS[rank],)), end) for rank, end in self._ranks(start))

    def _suits(self, place: int) -> Readings:
        for said, end in self._either("named", place, ", or"):
            yield Either(said), end

    def _named(self, place: int) -> Readings:
        return ((NAMED_SUITS[suit](), end) for suit, end in self._named_suit(place))

    def _described(self, place: int) -> Readings:
        """Adjectives and nouns. An article may come again only where no adjective covers both."""
        for adjectives, start in self._none_or_more("adjective", place, ""):
            links = () if adjectives else (f"or {ARTICLE}", f"{COMMA} {ARTICLE}")
            for nouns, end in self._either("noun", start, *links, ", or"):
                yield ([each.word for each in adjectives], [each.word for each in nouns]), end

    def _kind(self, place: int) -> Readings:
        for start in self._after(place, ARTICLE, "any", ""):
            for (adjectives, nouns), end in self.read("described", start):
                if self.stems[place:end] != [ARTICLE]:  # "Lead a" is cut short: it is no ace
                    yield kind_of(nouns, adjectives), end

    def _cards(self, place: int, extreme: Any = None) -> Readings:
        # The shortest comes first, so that "of spades" covers both of "a king or queen".
        for kind, start in sorted(self.read("kind", place), key=lambda each: each[1]):
            names_a_card = not {*CARD_WORDS.values()}.isdisjoint(kind.nouns)
            if names_a_card and self.stems[start] == "of" and any(self._named_suit(start + 1)):
                continue  # "the queen of spades or jack of diamonds"
            for qualifiers, end in self._none_or_more("qualifier", start, "", "and"):
                yield kind_of(kind.nouns, kind.adjectives, qualifiers, extreme), end

    def _chosen_cards(self, place: int) -> Readings:
        yield from self._cards(place)
        for extreme, start in self.read("extreme", place):
            yield from self._cards(start, extreme.word)
            yield kind_of([CARD], extreme=extreme.word), start  # "lead low"
        for start in self._after(place, "from", ""):
            for suit, end in self.read("suit", start):
                yield kind_of([CARD], qualifiers=[OF_SUIT(suit)]), end

    # Conditions.

    def _condition(self, place: int) -> Readings:
        yield from self._words("condition", place)
        for who, start in self.read("player", place):
            yield from ((Statement(who, deed), end) for deed, end in self.read("deed", start))
        if self.stems[place] == "as":
            start = self._past(place + 1, ARTICLE)
            for role, condition in _ROLES.items():
                for end in self._after(start, role):
                    yield phrase("condition", condition), end
        if self.stems[place - 1] == "and":  # "you are defending and hold a trump"
            yield from self._words("condition", place, first="you")

    def _conditions(self, place: int) -> Readings:
        return self._series("condition", place, *_AND)

    def _after_a_word(self, place: int, links: Iterable[str], part: str) -> Readings:
        for start in self._after(place, *links):
            yield from self.read(part, start)

    def _exception(self, place: int) -> Readings:
        return self._after_a_word(place, _UNLESS, "conditions")

    # Sentences.

    def _order(self, place: int) -> Readings:
        """An action, as (phrase, resorts, never); or the name of a tip to use."""
        if self.stems[place] == "use" and place + 1 < len(self.tokens):
            start = self.tokens[place + 1].start
            if name := re.match(r"[\w-]+", self.line[start:]):
                yield name[0], sum(token.start < start + name.end() for token in self.tokens)
        for start in self._after(place, "", "alway"):
            for action, end in self.read("action", start):
                yield (action, (), False), end
            yield from self._choice(start, False)
        for start in self._after(place, "never", "do not"):
            yield from self._choice(start, True)

    def _choice(self, place: int, never: bool) -> Readings:
        for verb, start in self.read("verb", place):
            part = verb.meaning.among.replace("cards", "chosen_cards")
            links = ("or else", ", or else", ", else", ", otherwise", ", or failing that")
            for resorts, end in self._series(part, start, *links, most=1 if never else 12):
                yield (verb, resorts, never), end

    def _sentence(self, place: int) -> Readings:
        opened = self._after_a_word(place, (*_WHEN, ""), "conditions")
        for first, start in (((), place), *opened):
            for order, end in self._after_a_word(start, ("", COMMA, ", then", "then"), "order"):
                links = ("",) if self.stems[end] == "as" else _ONLY_WHEN
                for later, rest in (((), end), *self._after_a_word(end, links, "conditions")):
                    for unless, last in self._none_or_more("exception", rest, ""):
                        self.ends.add(last)
                        yield _sentence_of(order, (*first, *later), unless), last


def sentences_in(text: str) -> tuple[Sentence, ...]:
    """Our own sentences, which must read, and may have a `{parameter}` for a number."""
    return _sentences_in(text, tuple(WORDS.get().values()))


@lru_cache(maxsize=4096)
def _sentences_in(text: str, _: object) -> tuple[Sentence, ...]:
    sentences: Any = Reader(text, has_parameters=True).sentences()
    assert sentences, text
    return tuple(sentences)


def phrase(part: str, text: str) -> Any:
    """One of our own phrases, such as a "condition", which must read whole."""
    reader = Reader(text)
    return {end: said for said, end in reader.read(part, 0)}[len(reader.tokens)]


def _sentence_of(order: Any, when: Conditions, unless: tuple[Conditions, ...]) -> Any:
    if isinstance(order, str):
        return Borrowing(order, in_order(when), unless)
    return Sentence(*order).under(when, unless)
