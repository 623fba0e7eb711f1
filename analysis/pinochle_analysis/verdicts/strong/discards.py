"""Occasions in burying and passing, where the choice is the whole set of cards.

Tips and master both pick one card at a time, each in an order of its own. A set obeys a tip if
its cards can be picked in the tip's order.
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from pinochle_analysis.verdicts.strong.occasions import MasterView, Occasions, share_of
from pinochle_sim.cards.names import CARDS
from pinochle_sim.engine.program import Program
from pinochle_sim.model.layout import Cells, Numbers
from pinochle_sim.play.batch import Batch, Mask
from pinochle_sim.play.choices import members
from pinochle_sim.play.pricing import Figures


def set_size(batch: Batch) -> int:
    """How many cards are put away together at this decision."""
    return batch.rules.kitty_size if batch.decision == "bury" else batch.rules.pass_cards


@dataclass(frozen=True)
class Believer:
    """One who obeys a tip, among the cards that he would put away at all."""

    with_tip: Program
    without: Program | None  # what he holds to first; with none, any legal card will do

    def willing(self, batch: Batch) -> Cells:
        return batch.narrowed(self.without) if self.without else batch.legal

    def obeying(self, batch: Batch) -> Cells:
        """The cards that obey the tip: all that are legal, where it has nothing to say."""
        kept = batch.narrowed(self.with_tip)
        return np.where(kept == self.willing(batch), batch.legal, kept)


@dataclass(frozen=True)
class Discards:
    """Master's own set in each hand, card by card, and the luck for a set drawn at random."""

    steps: list[MasterView]
    draws: Figures  # [step, hand, card]

    @classmethod
    def at(cls, first: MasterView, luck: np.random.Generator) -> Discards:
        steps = [first]
        while len(steps) < set_size(first.batch):
            steps.append(MasterView(steps[-1].batch.after(steps[-1].own), first.master))
        return cls(steps, luck.random((len(steps), len(first.batch), len(CARDS))))

    @property
    def own(self) -> Numbers:
        return np.array([step.own for step in self.steps])

    def _drawn(self, believer: Believer) -> Numbers:
        drawn, batch = [], self.steps[0].batch
        for draw in self.draws:
            drawn.append((draw + members(believer.willing(batch))).argmax(1))
            batch = batch.after(drawn[-1])
        return np.array(drawn)

    def occasions(self, believer: Believer) -> Occasions:
        """Where master's set breaks the tip, or could by changing one card."""
        own, first = self.own, self.steps[0]
        obeys, following, swapped = _in_the_tips_order(first, own, believer)
        is_occasion = first.batch.asked & (~obeys | (swapped != following).any(axis=0))
        chance = _in_the_tips_order(first, self._drawn(believer), believer)[0].astype(np.float64)
        # Master's sets are less mixed than random ones, so even a placebo may be obeyed by more
        # of them. Card by card, it cannot.
        lean = np.zeros(len(obeys))
        for step, card in zip(self.steps, own.clip(0), strict=True):
            kept, willing = step.batch.narrowed(believer.with_tip), believer.willing(step.batch)
            lean += ((kept >> card & 1) - share_of(kept, willing)) * (willing >> card & 1)
        hands, lean = np.flatnonzero(is_occasion), lean / len(own)
        lines = np.where(obeys, own, following)[:, hands], np.where(obeys, swapped, own)[:, hands]
        return Occasions(hands, *lines, obeys[hands], ~obeys[hands], chance[hands], lean[hands])


def _in_the_tips_order(
    view: MasterView, cards: Numbers, believer: Believer
) -> tuple[Mask, Numbers, Numbers]:
    """Pick as many of these cards as the tip allows, and master's best where it allows none.

    Returns whether that was all of them; the cards picked; and those again with one swapped for a
    card that the tip forbids, at the step where master minds it least.
    """
    hands = np.arange(cards.shape[1])
    left = ((cards >= 0) << cards.clip(0)).astype(np.int32)  # each as a set, emptied once picked
    picks, forbidden, regrets = list[Numbers](), [], []
    for _ in cards:
        view = MasterView(view.batch.after(picks[-1]), view.master) if picks else view
        kept, unpicked = believer.obeying(view.batch), np.bitwise_or.reduce(left)
        pick, value = view.best(np.where(kept & unpicked, kept & unpicked, kept))
        other, other_value = view.best(view.batch.legal & ~kept & ~unpicked)
        picks.append(pick)
        forbidden.append(np.where(np.isfinite(other_value), other, pick))
        regrets.append(np.where(np.isfinite(value), value, 0) - other_value)
        left[(left == 1 << pick).argmax(axis=0), hands] &= ~(1 << pick)
    is_swapped = np.arange(len(cards))[:, None] == np.argmin(regrets, axis=0)
    return ~left.any(axis=0), np.array(picks), np.where(is_swapped, forbidden, picks)
