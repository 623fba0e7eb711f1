"""Many hands summed up: a player's loss a hand, by kind of decision and by habit."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from pinochle_analysis.experiment.statistics import Estimate, Sums
from pinochle_analysis.review.card import CARD
from pinochle_analysis.review.decisions import Decision, HandReview
from pinochle_analysis.review.judging import YARDSTICKS
from pinochle_sim.model.strategy import Tip
from pinochle_sim.play.pricing import Figures

KINDS = ("bid", "trump", "bury", "pass", "throw-in", "meld", "lead", "follow")
MOST_HABITS, MOST_EXAMPLES = 3, 3
USUAL_LOSS = 0.1  # in a hand, as a share of its usual score: a few hands may have shown none


class Example(NamedTuple):
    hand: int  # its place among those reviewed
    decision: Decision


@dataclass(frozen=True)
class Habit:
    """A tip of the card that a player keeps breaking."""

    tip: Tip
    times: int
    loss: Estimate  # in points a hand, against the card's own choices
    examples: tuple[Example, ...]  # the dearest first


class Yardstick(NamedTuple):
    """What a strategy loses a hand at the same turns, and how much more the player does."""

    loss: Estimate
    excess: Estimate


class Kind(NamedTuple):
    choices: int
    loss: Estimate


@dataclass(frozen=True)
class Summary:
    """Every loss is in points a hand for one seat, and the hand is the unit of its interval."""

    hands: int
    loss: Estimate
    yardsticks: Mapping[str, Yardstick]
    by_decision: Mapping[str, Kind]
    habits: tuple[Habit, ...]

    def to_dict(self) -> dict[str, Any]:
        """What `review --summary --json` prints."""
        return {
            "hands": self.hands,
            "loss": self.loss.as_dict(),
            "strategies": [
                {"strategy": name, "loss": each.loss.as_dict(), "excess": each.excess.as_dict()}
                for name, each in self.yardsticks.items()
            ],
            "by_decision": [
                {"decision": kind, "choices": each.choices, "loss": each.loss.as_dict()}
                for kind, each in self.by_decision.items()
            ],
            "habits": [
                {"tip": each.tip.name, "text": each.tip.advice, "times": each.times}
                | {"loss": each.loss.as_dict()}
                for each in self.habits
            ],
        }


def _kind(decision: Decision) -> str:
    if decision.decision == "play":
        return "lead" if decision.is_lead else "follow"
    return decision.decision


def _loss(decision: Decision, strategy: str | None = None) -> float:
    """Of the choice made, or of a strategy's. In a sum the luck of many turns would mount up."""
    option = decision.yardsticks[strategy] if strategy else decision.made
    assert option
    return option.loss.value - decision.luck


def _beyond_the_card(decision: Decision) -> float:
    return _loss(decision) - _loss(decision, CARD)


def summed_up(hands: Sequence[HandReview]) -> Summary:
    """The summary of some hands that were played under the same rules."""
    seats = np.array([len(hand.seats) for hand in hands])
    swing = USUAL_LOSS * hands[0].history.rules.score_scale
    every = [Example(at, each) for at, hand in enumerate(hands) for each in hand.decisions]
    by_kind = {kind: [each for each in every if _kind(each.decision) == kind] for kind in KINDS}

    def by_hand(examples: Sequence[Example], figure: Callable[[Decision], float]) -> Figures:
        """The totals; or none, if noise has made a gain of what can only be a loss."""
        totals = np.zeros(len(hands))
        for hand, decision in examples:
            totals[hand] += figure(decision)
        return totals if totals.sum() > 0 else np.zeros(len(hands))

    def in_all(strategy: str | None) -> Figures:
        figure = partial(_loss, strategy=strategy)
        return np.asarray(np.sum([by_hand(some, figure) for some in by_kind.values()], axis=0))

    def a_hand(totals: Figures) -> Estimate:
        mean = Sums.of(totals, seats).mean(swing)
        return replace(mean, low=max(mean.low, 0))

    def yardstick(name: str) -> Yardstick:
        return Yardstick(
            a_hand(in_all(name)), Sums.of(in_all(None) - in_all(name), seats).mean(swing)
        )

    broken: dict[Tip, list[Example]] = {}
    for example in sorted(every, key=lambda each: -_beyond_the_card(each.decision)):
        if tip := example.decision.broken.get(example.decision.chosen):
            broken.setdefault(tip, []).append(example)
    # A tip is no habit of his unless breaking it was clearly a mistake at least once.
    habits = [
        Habit(
            tip, len(times), a_hand(by_hand(times, _beyond_the_card)), tuple(clear[:MOST_EXAMPLES])
        )
        for tip, times in broken.items()
        if (clear := [each for each in times if each.decision.cited])
    ]
    dearest = sorted((h for h in habits if h.loss.value > 0), key=lambda each: -each.loss.value)
    return Summary(
        len(hands),
        a_hand(in_all(None)),
        {name: yardstick(name) for name in YARDSTICKS},
        {k: Kind(len(some), a_hand(by_hand(some, _loss))) for k, some in by_kind.items() if some},
        tuple(dearest[:MOST_HABITS]),
    )
