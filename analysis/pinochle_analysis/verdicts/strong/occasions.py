"""Where a tip has something to say, and the best way to follow it there and to break it."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from pinochle_analysis.verdicts.strong.facts import SAYS_TO_BID, FactValues
from pinochle_sim.cards.names import CARDS
from pinochle_sim.engine.program import Program
from pinochle_sim.model.layout import Cells, Numbers
from pinochle_sim.play.batch import Batch, Mask
from pinochle_sim.play.choices import NO_CHOICE, PASS, members
from pinochle_sim.play.pricing import Figures
from pinochle_strategies.master.valuing import valued

UNCONSIDERED = -1e9  # the value of a legal choice that master does not weigh


@dataclass(frozen=True)
class Occasions:
    """A tip's occasions at one decision. A line of choices is [step, occasion]."""

    hands: Numbers  # their places in the batch
    following: Numbers
    breaking: Numbers
    followed: Mask  # master prefers following
    broken: Mask  # master's own choice breaks the tip
    chance: Figures
    lean: Figures
    """How much oftener master obeys than chance would. For a placebo it averages exactly 0."""
    expected: Figures | None = None  # the gain as master values it, where it has a value for both
    facts: FactValues = field(default_factory=dict)  # besides the position's


@dataclass(frozen=True)
class Outlook:
    """A batch as master sees it."""

    batch: Batch
    master: Program

    @cached_property
    def own(self) -> Numbers:
        return self.batch.decide(self.master)

    @cached_property
    def values(self) -> Figures:
        """Of each card, suit or meld, [hand, place]. Its own choice wins any tie."""
        options, worth = valued(self.batch, self.master.lineup[0])
        values = np.full((len(self.batch), len(CARDS)), UNCONSIDERED)
        hands, which = np.nonzero(options != NO_CHOICE)
        values[hands, options[hands, which]] = worth[hands, which]
        values[np.arange(len(values)), self.own] = values.max(axis=1) + 1e-6
        return values

    def best(self, among: Mask, hands: Numbers | slice = slice(None)) -> tuple[Numbers, Figures]:
        """Master's best of some choices, [hand, place], and its value, or -inf if there is none."""
        values = np.where(among, self.values[hands], -np.inf)
        best = values.argmax(axis=1)
        return best, values[np.arange(len(best)), best]


def share_of(part: Cells, whole: Cells) -> Figures:
    """How much of each set another is."""
    return np.asarray(np.bitwise_count(part) / np.maximum(np.bitwise_count(whole), 1))


def _between(outlook: Outlook, favoured: Cells, others: Cells) -> Occasions:
    hands = np.flatnonzero((favoured != 0) & (others != 0))
    favoured, others = favoured[hands], others[hands]
    following, its_value = outlook.best(members(favoured), hands)
    breaking, other_value = outlook.best(members(others), hands)
    expected, chance = its_value - other_value, share_of(favoured, favoured | others)
    followed, broken = expected > 0, breaking == outlook.own[hands]
    return Occasions(
        hands,
        following[None],
        breaking[None],
        followed,
        broken,
        chance,
        followed - chance,
        expected,
    )


def in_choosing(outlook: Outlook, alone: Program) -> Occasions:
    """Where the tip, asked alone, keeps some cards, suits or melds and not others."""
    kept = outlook.batch.narrowed(alone)
    return _between(outlook, kept, outlook.batch.legal & ~kept)


def in_keeping(outlook: Outlook, alone: Program) -> Occasions:
    """Where it strikes off a card while others are still kept. To follow is to give that one up."""
    kept = outlook.batch.narrowed(alone, "keep")
    return _between(outlook, outlook.batch.field("keep") & ~kept, kept)


def in_calling(outlook: Outlook, with_tip: Program, without: Program) -> Occasions:
    """Where `book` bids or throws in differently with it. Master takes the call nearer its own."""
    calls = np.array([outlook.batch.advised(program) for program in (with_tip, without)])
    hands = np.flatnonzero(calls[0] != calls[1])
    calls, own = calls[:, hands], outlook.own[hands]
    distance = np.where((calls == PASS) == (own == PASS), np.abs(calls - own), np.inf)
    followed = np.where(own == PASS, calls[0] < calls[1], distance[0] < distance[1])
    says = {SAYS_TO_BID: (calls[0] != PASS).astype(np.int32)}
    half, facts = np.full(len(hands), 0.5), says if outlook.batch.decision == "bid" else {}
    return Occasions(
        hands, calls[:1], calls[1:], followed, ~followed, half, followed - half, None, facts
    )
