"""Count the deals that give each value of a number, exactly.

A tally lists the ways to deal some of the cards: a row for each state, which is how many cards
each holder has had and how far each unfinished fold has got. Tallies join by pairing their rows. A
fold whose cards are all dealt is finished and forgotten, equal rows merge, and a row that has
broken the condition is dropped. Cards that the question cannot tell apart are dealt together, and
so are holders.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, reduce
from math import comb
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pinochle_analysis.odds.folds import Drawn, Fold, Integers, Number, bottom_up, least
from pinochle_sim.cards.names import CARDS

# Work is counted in cells, a pair of rows times its columns, and not in seconds, so that the same
# question is exact on every machine. This much takes a few seconds.
MOST_WORK = 400_000_000
_MOST_KEPT, _AT_ONCE = 20_000_000, 3_000_000
_SORTING, _LONG_INTEGERS = 8, 10  # what each costs, in columns
_FEW_SPLITS = 40

# Spades and diamonds come together, so that the pinochle is soon finished.
_ORDER = sorted(CARDS, key=lambda card: ("SDHC".index(card[1]), "9KQJTA".index(card[0])))
_REST = ""  # the holder of every card that nobody asks about


class OutOfReach(Exception):
    """The next step of an exact count would cost too much. It has not been started."""


@dataclass(frozen=True)
class _Tally:
    cards: frozenset[str]
    sizes: Integers  # [holder, row]
    folds: dict[Fold, Integers]
    ways: NDArray[Any]

    def rows(self, which: NDArray[Any]) -> _Tally:
        folds = {fold: column[which] for fold, column in self.folds.items()}
        return _Tally(self.cards, self.sizes[:, which], folds, self.ways[which])

    def merged(self) -> _Tally:
        """With one row for each state, in order of their sizes."""
        if len(self.ways) < 2:
            return self
        keys = _keys([*self.sizes[1:], *self.folds.values()], len(self.ways))
        order = np.argsort(keys)
        starts = np.flatnonzero(np.diff(keys[order], prepend=-1))
        first = self.rows(order[starts])
        ways = np.add.reduceat(self.ways[order], starts)
        return _Tally(self.cards, first.sizes, first.folds, ways)

    def groups(self) -> tuple[Integers, Integers]:
        """Where each stretch of rows with the same sizes starts, and how long it is."""
        starts = np.flatnonzero(np.diff(self.sizes, prepend=-1).any(0))
        return starts, np.diff(starts, append=len(self.ways))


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
        keys += column - low
        room *= span
    return keys


@cache
def _splits(cards: int, room: tuple[int, ...]) -> list[tuple[tuple[int, ...], int]]:
    """Each way to share out some cards among holders with so much room, and how often it occurs."""
    if not room:
        return [] if cards else [((), 1)]
    return [
        ((taken, *others), comb(cards, taken) * ways)
        for taken in range(min(cards, room[0]) + 1)
        for others, ways in _splits(cards - taken, room[1:])
    ]


def deals_of(pool: Counter[str], sizes: Sequence[int]) -> int:
    """How many ways there are to draw hands of these sizes."""
    left, ways = pool.total(), 1
    for size in sizes:
        left, ways = left - size, ways * comb(left, size)
    return ways


class _Count:
    """One count. The condition and the value are columns that are never finished."""

    def __init__(
        self, pool: Counter[str], sizes: Mapping[str, int], value: Number, given: Number
    ) -> None:
        self.pool, self.work = pool, 0
        self.value = Fold(np.add, {value: 1} if isinstance(value, Fold) else {})
        self.given = least([given, 1])
        roots = [self.value, self.given]
        folds = bottom_up(roots)
        self.unfinished = [fold for fold in folds if fold not in roots]
        self.parents: dict[Fold | Drawn, list[tuple[Fold, int]]] = defaultdict(list)
        for fold in folds:
            for part, weight in fold.parts.items():
                self.parents[part].append((fold, weight))
        self.holders, self.room = self._holders(
            {_REST: pool.total() - sum(sizes.values()), **sizes}
        )
        self.deals = deals_of(pool, self.room)
        self.kind = np.int64 if self.deals < 2**63 else object

    def _uses(self, holder: str, card: str) -> Hashable:
        return frozenset(self.parents[Drawn(holder, card)])

    def _holders(self, sizes: Mapping[str, int]) -> tuple[list[str], tuple[int, ...]]:
        """One holder to stand for each set that the question treats alike, and the set's room."""
        alike = defaultdict(list)
        for holder in sizes:
            alike[tuple(self._uses(holder, card) for card in self.pool)].append(holder)
        room = tuple(sum(sizes[holder] for holder in each) for each in alike.values())
        return [each[0] for each in alike.values()], room

    def finished(self) -> _Tally:
        """The tally of the whole pool."""
        alike = defaultdict(list)
        for card in filter(self.pool.get, _ORDER):
            alike[tuple(self._uses(holder, card) for holder in self.holders)].append(card)
        unasked = alike.pop((frozenset(),) * len(self.holders), [])
        tallies = [self._dealt(cards) for cards in alike.values()]
        # Many splits make each step dear, and two halves meet cheaply, as their sizes must match.
        is_wide = any(len(tally.ways) > _FEW_SPLITS for tally in tallies)
        tallies += [self._dealt(unasked)] if unasked or not tallies else []
        middle = len(tallies) // 2 if is_wide else 0
        halves = (half for half in (tallies[:middle], tallies[middle:]) if half)
        return reduce(self._joined, (reduce(self._joined, half) for half in halves))

    def _dealt(self, cards: list[str]) -> _Tally:
        """The tally of some cards that are all alike."""
        splits, ways = zip(*_splits(sum(self.pool[c] for c in cards), self.room), strict=True)
        sizes, folds = np.array(splits).T, dict[Fold, Integers]()
        for holder, taken in zip(self.holders, sizes, strict=True):
            self._pass_up(Drawn(holder, next(iter(cards), "")), taken, folds)
        return self._settled(_Tally(frozenset(cards), sizes, folds, np.array(ways, self.kind)))

    def _pass_up(self, part: Fold | Drawn, value: Integers, folds: dict[Fold, Integers]) -> None:
        for fold, weight in self.parents[part]:
            share = value if weight == 1 else weight * value
            folds[fold] = fold.combine(folds[fold], share) if fold in folds else share

    def _settled(self, tally: _Tally) -> _Tally:
        """Finish the folds that can be, drop the rows that break the condition, and merge."""
        folds = tally.folds
        for fold in filter(folds.__contains__, self.unfinished):
            if fold.cards <= tally.cards:
                self._pass_up(fold, fold.finished(folds.pop(fold)), folds)
            elif fold.most is not None:
                folds[fold] = np.minimum(folds[fold], fold.most)
        if isinstance(self.given, Fold) and self.given in folds:
            is_true = folds.pop(self.given) > 0
            tally = tally.rows(np.flatnonzero(is_true))
        return tally.merged()

    def _joined(self, one: _Tally, other: _Tally) -> _Tally:
        columns = len(self.room) + len(one.folds | other.folds)
        pieces, kept = [], 0
        for mine, theirs in self._pairs(one, other, columns):
            folds = {fold: column[mine] for fold, column in one.folds.items()}
            for fold, column in other.folds.items():
                share = column[theirs]
                folds[fold] = fold.combine(folds[fold], share) if fold in folds else share
            sizes = one.sizes.take(mine, 1) + other.sizes.take(theirs, 1)
            ways = one.ways[mine] * other.ways[theirs]
            pieces.append(self._settled(_Tally(one.cards | other.cards, sizes, folds, ways)))
            if (kept := kept + len(pieces[-1].ways) * columns) > _MOST_KEPT:
                raise OutOfReach
        if len(pieces) == 1:
            return pieces[0]
        return _Tally(
            pieces[0].cards,
            np.hstack([piece.sizes for piece in pieces]),
            {fold: np.hstack([piece.folds[fold] for piece in pieces]) for fold in pieces[0].folds},
            np.hstack([piece.ways for piece in pieces]),
        ).merged()

    def _pairs(
        self, one: _Tally, other: _Tally, columns: int
    ) -> Iterator[tuple[Integers, Integers]]:
        """The pairs of rows that overfill no holder, a batch at a time, once they are paid for."""
        (my_starts, mine), (their_starts, theirs) = one.groups(), other.groups()
        self._spend(len(mine) * len(theirs) // 4)
        fits = np.ones((len(mine), len(theirs)), np.bool_)
        for room, my_sizes, their_sizes in zip(self.room, one.sizes, other.sizes, strict=True):
            left = (room - my_sizes[my_starts]).astype(np.int8)
            fits &= left[:, None] >= their_sizes[their_starts].astype(np.int8)
        pairs = int(np.einsum("ij,j->i", fits, theirs) @ mine)
        self._spend(pairs * (columns + _SORTING + _LONG_INTEGERS * (self.kind is object)))
        # Each of my rows meets whole stretches of theirs.
        my_group = np.repeat(np.arange(len(mine)), mine)
        step = max(1, _AT_ONCE * len(my_group) // max(pairs * columns, 1))
        for first in range(0, max(len(my_group), 1), step):
            rows, groups = np.nonzero(fits[my_group[first : first + step]])
            lengths = theirs[groups]
            offsets = np.repeat(their_starts[groups] - lengths.cumsum() + lengths, lengths)
            yield np.repeat(rows + first, lengths), offsets + np.arange(len(offsets))

    def _spend(self, work: int) -> None:
        self.work += work
        if self.work > MOST_WORK:
            raise OutOfReach


def deals_by_value(
    pool: Counter[str], sizes: Mapping[str, int], value: Number = 0, given: Number = 1
) -> dict[int, int]:
    """How many deals of the pool give each value, among those in which `given` is true.

    Each holder draws as many cards as `sizes` says, and `deals_of` is the number of deals in all.
    """
    count = _Count(pool, sizes, value, given)
    if (count.given if isinstance(count.given, int) else count.given.start) < 1:
        return {}
    tally = count.finished()
    values = tally.folds.get(count.value, np.full(len(tally.ways), value))
    # Holders that were counted as one can share their cards in this many ways.
    each = deals_of(pool, list(sizes.values())) // count.deals
    return {int(found): int(ways) * each for found, ways in zip(values, tally.ways, strict=True)}
