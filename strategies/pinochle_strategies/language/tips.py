"""Tips that are sentences, and any tip with a condition put on it."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from pinochle_sim.model.formula import TRUE, all_of, substituted
from pinochle_sim.model.script import Stage
from pinochle_sim.model.strategy import Strategy, Tip, Use
from pinochle_sim.rules.house import GAMES, STANDARD, Rules
from pinochle_strategies.language.counting import Sum, formulas_of_count, suits_that_count_most
from pinochle_strategies.language.formulas import WHEN_ASKED, formulas_of
from pinochle_strategies.language.sentence import (
    Conditions,
    Sentence,
    applies,
    framed,
    joined,
    meaningless,
)
from pinochle_strategies.vocabulary.actions import Counting
from pinochle_strategies.vocabulary.arithmetic import AMONG, CHOICES
from pinochle_strategies.vocabulary.bidding import COUNTS_MOST
from pinochle_strategies.vocabulary.needs import Moment
from pinochle_strategies.vocabulary.word import Said


@dataclass(frozen=True, eq=False, repr=False)
class SentenceTip(Tip):
    """A tip that is nothing but its sentences."""

    sentences: tuple[Sentence, ...] = ()

    @property
    def count(self) -> tuple[Sentence, ...]:
        """Those of its sentences that count."""
        return _counting(self.sentences)

    def fits(self, rules: Rules) -> bool:
        return super().fits(rules) if self.built_in else not self.meaningless(rules)

    def meaningless(self, rules: Rules) -> str | None:
        """Why it can mean nothing under these rules, if it cannot."""
        return next(filter(None, (each.meaningless(rules) for each in self.sentences)), None)


def _counting(sentences: Iterable[Sentence]) -> tuple[Sentence, ...]:
    return tuple(each for each in sentences if isinstance(each.effect, Counting))


def _formulas(
    sentences: Sequence[Sentence], count: Sequence[Sentence], follows_late: bool = False
) -> dict[Stage, Any]:
    best, formulas = suits_that_count_most(count), formulas_of(sentences, follows_late)
    return {
        stage: each.with_parts(
            {COUNTS_MOST: substituted(best, {AMONG: CHOICES if stage is Stage.TRUMP else TRUE})}
        )
        for stage, each in formulas.items()
    }


@lru_cache(maxsize=4096)
def tip_of(
    sentences: tuple[Sentence, ...], name: str = "", follows_late: bool = False
) -> SentenceTip:
    """Some sentences as one tip. Without a name, it goes by its words."""
    text, count = " ".join(each.text() for each in sentences), _counting(sentences)
    words = [phrase.word for each in sentences for phrase in each.phrases()]
    fits = (g for g in GAMES if not any(each.meaningless(STANDARD[g]) for each in sentences))
    functions = formulas_of_count(count) if count else {}
    return SentenceTip(
        name=name or text,
        functions=functions | _formulas(sentences, count, follows_late),
        advice=text,
        rule=re.sub(r"\{(\w+)\}", r"`\1`", text),
        games=tuple(fits),
        cooperative=any("partner" in word.wording for word in words),
        text=text,
        is_signal=any(word.is_signal for word in words),
        joined=with_one_count,
        sentences=sentences,
    )


@lru_cache(maxsize=1024)
def with_one_count(uses: tuple[Use, ...]) -> tuple[Use, ...]:
    """A strategy's tips, with all their counting done at once and first, by the first that counts.

    The best suit is best by the whole count, so its lines cannot be played one by one.
    """
    own = {u: u.tip for u in uses if isinstance(u.tip, SentenceTip) and not u.tip.built_in}
    if not (counters := [tip for tip in own.values() if tip.count]):
        return uses
    count = tuple(each for tip in counters for each in tip.count)
    rest = (Use(_beside(own[use], count)) if use in own else use for use in uses)
    return Use(_counter(counters[0], count)), *rest


@lru_cache(maxsize=1024)
def _counter(tip: SentenceTip, count: tuple[Sentence, ...]) -> Tip:
    return replace(tip, functions={**formulas_of_count(count)})


@lru_cache(maxsize=4096)
def _beside(tip: SentenceTip, count: tuple[Sentence, ...]) -> Tip:
    """A tip, as it plays in a strategy that has this count."""
    functions = _formulas(tip.sentences, count)
    return tip if functions == tip.functions else replace(tip, functions=functions)


def adds_to_the_bases_count(strategy: Strategy) -> bool:
    """Whether a strategy has sentences that count, and none that starts the count afresh."""
    tips = (use.tip for use in strategy.uses if isinstance(use.tip, SentenceTip))
    count = [sentence for tip in tips for sentence in tip.count]
    return bool(count) and Sum.of(count).is_afresh != TRUE


def moments_of(tip: Tip) -> list[Moment]:
    """The moments of a hand at which a tip may speak."""
    if isinstance(tip, SentenceTip):
        return [*dict.fromkeys(at for each in tip.sentences for at in each.effect.moments)]
    stages = {*tip.stages}
    stages |= {Stage.PLAY, Stage.TAKE} if stages & {Stage.PLAY, Stage.KEEP} else set()
    stages |= {Stage.CALL} if any(stage.is_numeric for stage in stages) else set()
    return [moment for moment, (stage, _) in WHEN_ASKED.items() if stage in stages]


def can_restrict(tip: Tip, condition: Said, rules: Rules) -> bool:
    """Whether a condition means something wherever it would be put on this tip."""
    if isinstance(tip, SentenceTip) and not tip.built_in:
        return not any(meaningless(condition, s.effect.moments, rules) for s in tip.sentences)
    is_early = Stage.VALUE in tip.stages and any(
        phrase.word.reads_the_auction for phrase in condition.phrases()
    )
    return not is_early and not meaningless(condition, moments_of(tip), rules)


@lru_cache(maxsize=1024)
def restricted(use: Use, when: Conditions = (), unless: tuple[Conditions, ...] = ()) -> Use:
    """A tip that speaks only where all of `when` hold, and not where all of any `unless` do.

    A built-in or Python tip keeps its name, parameters and place, and its `text` is then a sentence
    that can be typed: "Use cash-aces, unless you are defending."
    """
    tip = use.tip
    if not when and not unless:
        return use
    if isinstance(tip, SentenceTip) and not tip.built_in:
        sentences = tuple(each.under(when, unless) for each in tip.sentences)
        return Use(tip_of(sentences, "" if tip.name == tip.text else tip.name))
    limits = [f"Only when {joined(when)}."] * bool(when) + [
        f"Not when {joined(u)}." for u in unless
    ]
    truth = substituted(applies(when, unless), {COUNTS_MOST: suits_that_count_most(())})
    changes: dict[str, Any] = {
        "advice": " ".join([tip.advice, *limits]),
        "rule": " ".join([tip.rule, *limits]),
        "text": framed(f"use {tip.name}", when, unless),
        "only_when": all_of(tip.only_when, substituted(truth, {AMONG: TRUE})),
        "found_by": None,
    }
    return Use(replace(tip, **changes), use.values)
