"""A word of the vocabulary, and a phrase: a word with its blanks filled in."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

from pinochle_sim.model.formula import Setting, cell, opposite
from pinochle_strategies.vocabulary.needs import Need

Part = Literal[
    "verb", "action", "countable", "condition", "player", "deed", "amount",
    "extreme", "noun", "adjective", "qualifier", "suit", "meld",
]  # fmt: skip
BLANK = re.compile(r"\{(\w+)(?::(\w+))?\}")


@dataclass(eq=False)
class Word:
    """A wording, with blanks such as `{cards}` or `{number}`, and what it means."""

    part: Part
    wording: str
    """The standard one. In it, `card(s)` and `is/are` agree with the number before them."""
    meaning: Any
    """A value; or, if it has blanks, a function from their meanings to one."""
    explanation: str
    also: str = ""
    """Other wordings, with `|` between them, `[optional]` words and `either/or` words."""
    needs: tuple[Need, ...] = ()
    opener: str = ""  # a condition's wording at the start of a sentence, in place of "When ..."
    is_signal: bool = False  # it makes or reads an agreement between partners
    reads_the_auction: bool = False  # so it is not known when the cards are picked up
    built_in: bool = True
    opposite: Word | None = field(default=None, repr=False)
    figure: Callable[..., Any] | None = None  # the number that it compares with its `{amount}`

    @cached_property
    def blanks(self) -> list[str]:
        return [blank[1] for blank in BLANK.finditer(self.wording)]

    @property
    def key(self) -> tuple[str, str]:
        return self.part, self.wording

    def __call__(self, *filling: Any) -> Phrase:
        return Phrase(self, filling)

    def __reduce_ex__(self, protocol: Any) -> Any:
        return (_built_in, (self.key,)) if self.built_in else super().__reduce_ex__(protocol)


# Built-in words, and those of the user's own script or notebook, last as long as the process.
WORDS: ContextVar[dict[tuple[str, str], Word]] = ContextVar("words", default={})  # noqa: B039


@contextmanager
def only_built_in_words() -> Iterator[None]:
    """Within the block, no plugin's word is known."""
    token = WORDS.set({key: word for key, word in WORDS.get().items() if word.built_in})
    try:
        yield
    finally:
        WORDS.reset(token)


def _built_in(key: tuple[str, str]) -> Word:
    return WORDS.get()[key]


def define(part: Part, wording: str, meaning: Any, explanation: str, **more: Any) -> Word:
    """Add a word to the vocabulary."""
    word = Word(part, wording, meaning, explanation, **more)
    WORDS.get()[word.key] = word
    return word


def define_both(
    part: Part, yes: str, no: str, truth: Any, explanation: str, within: Any = None, **more: Any
) -> Word:
    """Add a word and its opposite. Any wordings after a `|` are other ways of saying each.

    `within` makes a truth hold only where it applies, as "you cannot win" does only in following.
    """

    def meaning(is_yes: bool) -> Any:
        def of(*filling: Any) -> Any:
            value = truth(*filling) if BLANK.search(yes) else truth
            value = value if is_yes else opposite(value)
            return within(value) if within else value

        return of if BLANK.search(yes) else of()

    words = []
    for wordings, said in ((yes, explanation), (no, "")):
        wording, _, also = wordings.partition(" | ")
        words.append(define(part, wording, meaning(wordings is yes), said, also=also, **more))
    words[0].opposite, words[1].opposite = words[1], words[0]
    return words[0]


class Said:
    """Any piece of a sentence."""

    @property
    def meaning(self) -> Any:
        raise NotImplementedError

    def pieces(self) -> Iterator[Said]:
        """The pieces directly within it."""
        return iter(())

    def text(self, form: str = "") -> str:
        """Its standard wording. Cards have forms: `bare`, `plural` and `your`."""
        raise NotImplementedError

    def phrases(self) -> Iterator[Phrase]:
        """Every phrase in it, however deep."""
        if isinstance(self, Phrase):
            yield self
        for piece in self.pieces():
            yield from piece.phrases()


@dataclass(frozen=True)
class Number(Said):
    """A whole number, or a built-in tip's parameter."""

    value: int | Setting

    @property
    def meaning(self) -> int | Setting:
        return self.value

    def text(self, form: str = "") -> str:
        return f"{{{self.value.name}}}" if isinstance(self.value, Setting) else f"{self.value:,}"


@dataclass(frozen=True)
class Phrase(Said):
    """A word, and what fills each of its blanks."""

    word: Word
    filling: tuple[Said, ...] = ()

    @property
    def meaning(self) -> Any:
        if not self.filling:
            return cell(self.word.meaning)
        return cell(self.word.meaning(*(each.meaning for each in self.filling)))

    def pieces(self) -> Iterator[Said]:
        return iter(self.filling)

    def text(self, form: str = "") -> str:
        wording = self.word.opener if form == "opener" else self.word.wording
        filling = dict(zip(self.word.blanks, self.filling, strict=True))
        amount = filling.get("amount", filling.get("number"))
        is_one = amount is not None and "1" in amount.text().split()

        def filled(blank: re.Match[str]) -> str:
            wanted = blank[2] or ""
            return filling[blank[1]].text("bare" if wanted == "plural" and is_one else wanted)

        wording = wording.replace("(s)", "" if is_one else "s")
        wording = re.sub(r"(\w+)/(\w+)", r"\1" if is_one else r"\2", wording)
        if "player" in filling:
            before, _, after = wording.partition("{player} ")
            wording = before + agreeing(filling["player"].text(), after)
        return BLANK.sub(filled, wording)


def agreeing(who: str, deed: str) -> str:
    """A subject and what is said of it, with a verb that agrees."""
    verb, space, rest = deed.partition(" ")
    plurals = {"has": "have", "is": "are", "holds": "hold", "plays": "play", "does": "do"}
    verb = plurals.get(verb, verb) if who in ("you", "both opponents") else verb
    return f"{who} {verb}{space}{rest}"
