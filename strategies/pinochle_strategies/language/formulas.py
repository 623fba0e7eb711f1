"""Turn sentences into the formulas that the engine plays. The count is in `counting`."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from pinochle_sim.model.formula import (
    TRUE,
    Formula,
    Value,
    all_of,
    choose,
    conjuncts,
    given_at,
    opposite,
    substituted,
    term,
)
from pinochle_sim.model.script import Stage
from pinochle_strategies.language.sentence import Sentence
from pinochle_strategies.vocabulary.actions import (
    Calling,
    Choosing,
    Conceding,
    Counting,
    Jumping,
    first_call,
)
from pinochle_strategies.vocabulary.arithmetic import (
    AMONG,
    CHOICES,
    LEADING,
    greatest,
    or_else,
)
from pinochle_strategies.vocabulary.melds import YOUR_MELD, YOUR_MELD_IN_THE_AUCTION
from pinochle_strategies.vocabulary.needs import Moment
from pinochle_strategies.vocabulary.players import IS_BIDDER

WHEN_ASKED: dict[Moment, tuple[Stage, Value]] = {
    "call": (Stage.CALL, TRUE),
    "name": (Stage.TRUMP, TRUE),
    "bury": (Stage.BURY, TRUE),
    "pass": (Stage.PASS, opposite(IS_BIDDER)),
    "pass back": (Stage.PASS, IS_BIDDER),
    "throw in": (Stage.THROW_IN, TRUE),
    "lead": (Stage.PLAY, LEADING),
    "follow": (Stage.TAKE, TRUE),  # so as to come before all of a base strategy's tips
    "lay": (Stage.MELD, TRUE),
}
"""The stage at which each moment comes, and what tells it from the stage's others."""


def _stages(sentence: Sentence, follows_late: bool) -> Iterator[tuple[Stage, Value]]:
    moments = sentence.effect.moments
    if isinstance(sentence.effect, Jumping):
        yield Stage.JUMP, TRUE
    elif follows_late and "follow" in moments:
        yield Stage.PLAY, TRUE if "lead" in moments else opposite(LEADING)
    elif not isinstance(sentence.effect, Counting):
        yield from (WHEN_ASKED[moment] for moment in moments)


def wanted_by(sentence: Sentence) -> Value:
    """The choices that a sentence keeps where it applies: none, if it has nothing to say."""
    if isinstance(sentence.effect, Conceding):
        return sentence.effect.choice
    is_meld = sentence.effect.among == "meld"
    *firsts, wanted = (each.meaning.kinds if is_meld else each.meaning for each in sentence.resorts)
    for resort in reversed(firsts):
        wanted = term(or_else, CHOICES, resort, wanted)
    return opposite(wanted) if sentence.never else wanted


def _narrowed(said: list[tuple[Sentence, Value]], stage: Stage) -> Value:
    """Each sentence works on what the last one left. The engine itself heeds one alone."""
    left: Value = CHOICES
    for sentence, applies in said:
        changes: dict[Value, Value] = {CHOICES: left, AMONG: left if stage is Stage.TRUMP else TRUE}
        advice = substituted(all_of(applies, wanted_by(sentence)), changes)
        left = term(or_else, left, advice, left)
    return left if said[1:] else advice


def _answer(said: list[tuple[Sentence, Value]], stage: Stage) -> Value:
    if isinstance(said[0][0].effect, Choosing | Conceding):
        return _narrowed(said, stage)
    answer: Value = given_at(stage)
    for sentence, applies in said:
        if isinstance(effect := sentence.effect, Calling):
            answer = term(first_call, answer, applies, effect.call)
        else:
            answer = term(choose, applies, term(greatest, answer, effect.jump, 0, 0), answer)
    return substituted(answer, {AMONG: TRUE, YOUR_MELD: YOUR_MELD_IN_THE_AUCTION})


def formulas_of(sentences: Sequence[Sentence], follows_late: bool) -> dict[Stage, Formula]:
    """A formula for each stage at which these sentences speak.

    With `follows_late` they follow at `PLAY`, once tips have settled whether to win the trick.
    """
    by_stage = defaultdict(list)
    for sentence in sentences:
        for stage, is_time in _stages(sentence, follows_late):
            by_stage[stage].append((sentence, all_of(is_time, sentence.applies)))
    return {
        stage: Formula(stage, _answer(said, stage), tuple(conjuncts(each) for _, each in said))
        for stage in Stage
        if (said := by_stage[stage])
    }
