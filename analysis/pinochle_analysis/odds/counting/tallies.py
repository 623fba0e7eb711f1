"""The ways to deal some of the cards, as a table of states."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import comb
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pinochle_analysis.odds.counting.folds import Fold, Integers


@dataclass(frozen=True)
class Tally:
    """A row for each state: how many cards each holder has, and how far each fold has got."""

    cards: frozenset[str]
    taken: Integers  # [holder, row]
    folds: dict[Fold, Integers]
    ways: NDArray[Any]

    def rows(self, which: Integers) -> Tally:
        folds = {fold: column[which] for fold, column in self.folds.items()}
        return Tally(self.cards, self.taken.take(which, 1), folds, self.ways[which])

    def merged(self) -> Tally:
        """With one row for each state, in order of the cards taken."""
        if len(self.ways) < 2:
            return self
        keys = _keys([*self.taken[1:], *self.folds.values()], len(self.ways))
        order = np.argsort(keys)
        starts = np.flatnonzero(np.diff(keys[order], prepend=-1))
        first, ways = self.rows(order[starts]), np.add.reduceat(self.ways[order], starts)
        folds = {fold: _compact(column) for fold, column in first.folds.items()}
        return Tally(self.cards, first.taken, folds, ways)

    def pooled(self, alike: Sequence[Sequence[int]], room: Sequence[int]) -> Tally:
        """With each set of holders made one, counting now how they will share what it draws."""
        ways = self.ways
        for first, *others in alike:
            size, taken = room[first], self.taken[first]
            for other in others:
                shares = [[comb(a + b, a) for b in range(room[other] + 1)] for a in range(size + 1)]
                left = size - taken, room[other] - self.taken[other]
                ways = ways * np.array(shares, ways.dtype)[left]
                size, taken = size + room[other], taken + self.taken[other]
        taken = np.array([self.taken[[*each]].sum(0) for each in alike])
        return Tally(self.cards, taken, self.folds, ways).merged()

    def paired(self, mine: Integers, other: Tally, theirs: Integers) -> Tally:
        """Some of these rows, each together with a row of a tally of other cards."""
        one, other = self.rows(mine), other.rows(theirs)
        folds = {fold: column.astype(np.int64) for fold, column in one.folds.items()}
        for fold, column in other.folds.items():
            wide = column.astype(np.int64)
            folds[fold] = fold.combine(folds[fold], wide) if fold in folds else wide
        return Tally(one.cards | other.cards, one.taken + other.taken, folds, one.ways * other.ways)

    @staticmethod
    def stacked(pieces: Sequence[Tally]) -> Tally:
        """The rows of several tallies of the same cards."""
        if len(pieces) == 1:
            return pieces[0]
        folds = {fold: np.hstack([each.folds[fold] for each in pieces]) for fold in pieces[0].folds}
        taken, ways = np.hstack([p.taken for p in pieces]), np.hstack([p.ways for p in pieces])
        return Tally(pieces[0].cards, taken, folds, ways).merged()


class Pairing:
    """The pairs of rows of two tallies that overfill no holder.

    Rows in which each holder has taken as many cards lie together, and pair off as groups.
    """

    def __init__(self, one: Tally, other: Tally, room: Sequence[int]) -> None:
        (starts, mine), (self.starts, self.lengths) = _groups(one), _groups(other)
        self.fits = np.ones((len(mine), len(self.starts)), np.bool_)
        for size, my_cards, their_cards in zip(room, one.taken, other.taken, strict=True):
            left = (size - my_cards[starts]).astype(np.int8)
            self.fits &= left[:, None] >= their_cards[self.starts].astype(np.int8)
        self.group = np.repeat(np.arange(len(mine)), mine)
        self.partners = np.einsum("ij,j->i", self.fits, self.lengths)  # for a row of each group
        self.size = int(self.partners @ mine)

    def batches(self, size: int) -> Iterator[tuple[Integers, Integers]]:
        """The pairs, about so many at a time. There is always a batch, if only an empty one."""
        counts = self.partners[self.group]
        cuts = np.searchsorted(counts.cumsum(), np.arange(size, self.size, size)).tolist()
        for first, end in pairwise([0, *cuts, len(counts)]):
            groups, which = np.unique(self.group[first:end], return_inverse=True)
            met = np.nonzero(self.fits[groups])[1]
            theirs, partners = _runs(self.starts[met], self.lengths[met]), self.partners[groups]
            places = _runs((partners.cumsum() - partners)[which], counts[first:end])
            yield np.repeat(np.arange(first, end), counts[first:end]), theirs[places]


def _compact(column: Integers) -> NDArray[Any]:
    """In a byte to a row, where that will do."""
    return column.astype(np.int8) if column.min() >= 0 and column.max() < 128 else column


def _groups(tally: Tally) -> tuple[Integers, Integers]:
    """Where each group of rows starts, and how long it is."""
    starts = np.flatnonzero(np.diff(tally.taken, prepend=-1).any(0))
    return starts, np.diff(starts, append=len(tally.ways))


def _runs(starts: Integers, lengths: Integers) -> Integers:
    """Several ranges, end to end."""
    offsets = np.repeat(starts - lengths.cumsum() + lengths, lengths)
    return np.asarray(offsets + np.arange(len(offsets)))


def _keys(columns: Sequence[Integers], rows: int) -> Integers:
    """A number for each row, which sorts as the rows do."""
    keys, room = np.zeros(rows, np.int64), 1
    for column in columns:
        low = int(column.min())
        span = int(column.max()) - low + 1
        if span > rows:
            column, low, span = np.unique(column, return_inverse=True)[1], 0, rows
        if room * span >= 2**63:
            keys, room = np.unique(keys, return_inverse=True)[1], rows
        keys *= span
        keys += column
        keys -= low
        room *= span
    return keys
