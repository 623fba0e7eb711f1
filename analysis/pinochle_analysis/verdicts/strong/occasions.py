"""Where a tip has something to say, and the best way to follow it there and to break it."""

from __future__ import annotations

from dataclasses import dataclass
from math import inf

import numpy as np

from pinochle_sim.cards.cardsets import first
from pinochle_sim.cards.sets import Cards, count_bits
from pinochle_sim.compiler.compiling import compiled
from pinochle_sim.compiler.signatures import array
from pinochle_sim.engine.program import Program
from pinochle_sim.model.layout import Cells, Numbers
from pinochle_sim.play.batch import Batch, Mask
from pinochle_sim.play.choices import NO_CHOICE, PASS
from pinochle_sim.play.pricing import Figures
from pinochle_strategies.master.valuing import valued

UNCONSIDERED = -1e9  # the value of a legal choice that master does not weigh
TIE_BREAK = 1e-6  # that of its own choice, a little over the 0 of any that is as good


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


def _best_among(
    options: Numbers, values: Figures, own: Numbers, among: Cells, best: Numbers, worth: Figures
) -> None:
    for hand in range(len(among)):
        choice = count_bits(first(Cards(among[hand])).bits - 1) % 32
        most = UNCONSIDERED if among[hand] else -inf
        for each in range(options.shape[1]):
            option = options[hand, each]
            if option != NO_CHOICE and among[hand] >> option & 1 and values[hand, each] > most:
                choice, most = option, values[hand, each]
        if own[hand] != NO_CHOICE and among[hand] >> own[hand] & 1:
            choice, most = own[hand], TIE_BREAK
        best[hand], worth[hand] = choice, most


_LIST = array(np.int64, 1)
_VALUED = array(np.int64, 2), array(np.float64, 2)
_BEST_AMONG = (*_VALUED, _LIST, array(np.int32, 1), _LIST, array(np.float64, 1))


class MasterView:
    """A batch as master sees it."""

    def __init__(self, batch: Batch, master: Program) -> None:
        self.batch, self.master, self.own = batch, master, batch.decide(master)
        # Not a cached property: in Python 3.11, one lock would serve those of all the threads.
        self._valued: tuple[Numbers, Figures] | None = None

    def best(self, among: Cells) -> tuple[Numbers, Figures]:
        """Master's best of each hand's set of choices, and its value, or -inf if there is none."""
        self._valued = self._valued or valued(self.batch, self.master.lineup[0])
        best, worth = np.empty(len(among), np.int64), np.empty(len(among))
        compiled(_best_among, _BEST_AMONG)(*self._valued, self.own, among, best, worth)
        return best, worth


def share_of(part: Cells, whole: Cells) -> Figures:
    """How much of each set another is."""
    return np.asarray(np.bitwise_count(part) / np.maximum(np.bitwise_count(whole), 1))


def _between(view: MasterView, favoured: Cells, others: Cells) -> Occasions | None:
    if not len(hands := np.flatnonzero(np.logical_and(favoured, others))):
        return None
    following, its_value = view.best(favoured)
    breaking, other_value = view.best(others)
    following, breaking = following[hands], breaking[hands]
    expected = its_value[hands] - other_value[hands]
    chance = share_of(favoured, favoured | others)[hands]
    followed, broken = expected > 0, breaking == view.own[hands]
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


def in_choosing(view: MasterView, alone: Program) -> Occasions | None:
    """Where the tip, asked alone, keeps some cards, suits or melds and not others."""
    kept = view.batch.narrowed(alone)
    return _between(view, kept, view.batch.legal & ~kept)


def in_keeping(view: MasterView, alone: Program) -> Occasions | None:
    """Where it strikes off a card while others are still kept. To follow is to give that one up."""
    kept = view.batch.narrowed(alone, "keep")
    return _between(view, view.batch.field("keep") & ~kept, kept)


def in_calling(view: MasterView, with_tip: Program, without: Program) -> Occasions:
    """Where `book` bids or throws in differently with it. Master takes the call nearer its own."""
    calls = np.array([view.batch.advised(program) for program in (with_tip, without)])
    hands = np.flatnonzero(calls[0] != calls[1])
    calls, own = calls[:, hands], view.own[hands]
    distance = np.where((calls == PASS) == (own == PASS), np.abs(calls - own), np.inf)
    followed = np.where(own == PASS, calls[0] < calls[1], distance[0] < distance[1])
    half = np.full(len(hands), 0.5)
    return Occasions(hands, calls[:1], calls[1:], followed, ~followed, half, followed - half)
