"""Share a tip's occasions out among a few situations, each of which a player can recognise."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np

from pinochle_analysis.verdicts.strong.splits import Split
from pinochle_sim.model.layout import Numbers
from pinochle_sim.play.batch import Mask
from pinochle_sim.play.pricing import Figures
from pinochle_strategies.language.sentence import Conditions, in_order, opening
from pinochle_strategies.vocabulary.word import Said

MOST_SITUATIONS, MOST_CONDITIONS = 5, 3
RAREST, FEWEST = 0.03, 40  # of the occasions, in any one situation
SLIGHTEST = 0.001  # of the variance; a split that explains less is not worth remembering
Truths = Mapping[Said, Mask]
"""On which occasions each condition holds."""


def in_words(conditions: Conditions) -> str:
    """As "from trick 11, when you have a meld to lay"."""
    return opening(conditions) or "on every occasion"


def sorted_into(situations: Sequence[Conditions], truths: Truths, hands: Numbers) -> Numbers:
    """The place of each of these hands' situation."""
    places = np.zeros(len(hands), np.int64)
    for place, conditions in enumerate(situations[1:], 1):
        places[np.all([truths[each][hands] for each in conditions], axis=0)] = place
    return places


@dataclass
class _Node:
    """The occasions where some conditions hold, and any two halves into which they are split."""

    conditions: Conditions
    gain: float  # in all
    halves: tuple[_Node, ...] = ()
    explained: float = 0  # by the split

    def nodes(self) -> Iterator[_Node]:
        yield self
        for half in self.halves:
            yield from half.nodes()

    def use(self) -> tuple[float, float]:
        """What knowing the split saves a player, and then how much it explains."""
        one, other = (half.gain for half in self.halves)
        return min(abs(one), abs(other)) * (one * other < 0), self.explained


def find_situations(splits: Sequence[Split], sides: Mask, gains: Figures) -> tuple[Conditions, ...]:
    """The situations that best tell where following gains from where it loses.

    `sides` is [split, side, occasion]. The situations are the leaves of a regression tree, fitted
    to each gain's sign, weighted by its size. Fitted to the gain itself, it would spend its few
    leaves on telling large gains from larger ones.
    """
    if not splits or np.count_nonzero(gains) < 2 * FEWEST:
        return ((),)
    truths = dict(zip(chain(*splits), chain(*sides), strict=True))
    figures = np.array([np.ones(len(gains)), np.abs(gains), gains], np.float32)
    fewest, slightest = max(FEWEST, RAREST * len(gains)), SLIGHTEST * np.abs(gains).sum()

    def grow(conditions: Conditions, rows: Numbers) -> _Node:
        node = _Node(conditions, gains[rows].sum())
        if len(conditions) == MOST_CONDITIONS or not gains[rows].any():
            return node
        sizes, weights, totals = np.einsum("fo,sho->fsh", figures[:, rows], sides[..., rows])
        explained = (totals**2 / weights.clip(1e-9)).sum(1) - node.gain**2 / abs(gains[rows]).sum()
        # "You can win" and "you cannot win" leave out the leads, and so cannot split all occasions.
        explained *= (sizes.sum(axis=1) == len(rows)) & (sizes.min(axis=1) >= fewest)
        if explained[best := explained.argmax()] > slightest:
            halves = zip(splits[best], sides[best][:, rows], strict=True)
            node.halves = tuple(grow((*conditions, said), rows[holds]) for said, holds in halves)
            node.explained = explained[best]
        return node

    root = grow((), np.arange(len(gains)))
    _prune(root)
    return tuple(_shortest(node.conditions, truths) for node in root.nodes() if not node.halves)


def _prune(root: _Node) -> None:
    """From the bottom, and last of all the splits that change what a player should do."""
    while splits := [node for node in root.nodes() if node.halves]:
        lowest = [node for node in splits if not any(half.halves for half in node.halves)]
        # An exception in two halves is one exception.
        idle = [node for node in lowest if all(h.gain * root.gain < 0 for h in node.halves)]
        # A third condition is too much to remember, unless it changes the advice.
        idle += [n for n in lowest if len(n.conditions) == MOST_CONDITIONS - 1 and not n.use()[0]]
        if not idle and len(splits) < MOST_SITUATIONS:
            break
        min(idle or lowest, key=_Node.use).halves = ()


def _shortest(conditions: Conditions, truths: Truths) -> Conditions:
    """Without any condition that the others imply."""
    for condition in conditions:
        others = tuple(each for each in conditions if each != condition)
        if others and truths[condition][np.all([truths[each] for each in others], axis=0)].all():
            conditions = others
    return in_order(conditions)
