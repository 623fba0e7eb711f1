"""A sentence, its standard wording, and whether it means anything at a table."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from pinochle_sim.model.formula import Value, all_of, any_of, opposite
from pinochle_sim.rules.house import Rules
from pinochle_strategies.vocabulary.actions import FOLLOW
from pinochle_strategies.vocabulary.needs import Moment
from pinochle_strategies.vocabulary.word import Phrase, Said

Conditions = tuple[Said, ...]
"""All of them must hold."""


@dataclass(frozen=True)
class Either(Said):
    """Any one of some suits."""

    suits: tuple[Said, ...]

    @property
    def meaning(self) -> Value:
        return any_of(*(each.meaning for each in self.suits))

    def pieces(self) -> Iterator[Said]:
        return iter(self.suits)

    def text(self, form: str = "") -> str:
        *others, last = (each.text() for each in self.suits)
        return f"{', '.join(others)} or {last}" if others else last


@dataclass(frozen=True)
class Sentence(Said):
    """[When CONDITIONS,] ACTION [, unless CONDITIONS]."""

    action: Phrase
    resorts: tuple[Said, ...] = ()
    """What a verb chooses: the first, or else the next."""
    never: bool = False
    when: Conditions = ()
    unless: tuple[Conditions, ...] = ()
    """It stops where all of any one of these hold."""

    @cached_property
    def effect(self) -> Any:
        """What the action does: see `vocabulary.actions`."""
        return self.action.meaning

    @cached_property
    def applies(self) -> Value:
        """Whether its conditions let it speak."""
        return applies(self.when, self.unless)

    def pieces(self) -> Iterator[Said]:
        return iter((*self.when, self.action, *self.resorts, *sum(self.unless, ())))

    def text(self, form: str = "") -> str:
        form = "" if self.action.word is FOLLOW else "from"
        chosen = ", or else ".join(each.text(form) for each in self.resorts)
        action = f"{'never ' * self.never}{self.action.text()} {chosen}".rstrip()
        return framed(action, self.when, self.unless)

    def meaningless(self, rules: Rules) -> str | None:
        """Why it can mean nothing under these rules, if it cannot."""
        return meaningless(self, self.effect.moments, rules)

    def under(self, when: Conditions, unless: tuple[Conditions, ...] = ()) -> Sentence:
        """The same sentence, with more conditions."""
        return replace(self, when=in_order((*self.when, *when)), unless=(*self.unless, *unless))


def _has_opener(condition: Said) -> bool:
    return isinstance(condition, Phrase) and bool(condition.word.opener)


def in_order(conditions: Conditions) -> Conditions:
    """Conditions as they are printed: each once, and first those with an opening of their own."""
    return tuple(sorted(dict.fromkeys(conditions), key=lambda each: not _has_opener(each)))


def applies(when: Conditions, unless: Iterable[Conditions]) -> Value:
    stops = (all_of(*(each.meaning for each in conditions)) for conditions in unless)
    return all_of(*(each.meaning for each in when), *map(opposite, stops))


def joined(conditions: Iterable[Said]) -> str:
    return " and ".join(each.text() for each in conditions)


def opening(conditions: Conditions) -> str:
    """Conditions as they start a sentence: "from trick 5, when you are the bidder"."""
    own = [*filter(_has_opener, conditions)]
    others = joined(each for each in conditions if each not in own)
    return ", ".join([*(each.text("opener") for each in own), *[f"when {others}"] * bool(others)])


def framed(action: str, when: Conditions, unless: Iterable[Conditions]) -> str:
    """An action with its conditions, as a sentence."""
    stops = ", or unless ".join(map(joined, unless))
    text = ", ".join(filter(None, [opening(when), action, stops and f"unless {stops}"]))
    return f"{text[0].upper()}{text[1:]}."


def meaningless(said: Said, moments: Iterable[Moment], rules: Rules) -> str | None:
    """Why something can mean nothing at any of these moments, if it cannot."""
    for phrase in said.phrases():
        for need in phrase.word.needs:
            if not any(need.is_met(rules, moment) for moment in moments):
                return f'"{phrase.text()}" {need.otherwise.format(game=rules.game)}.'
    return None
