"""Count the deals that give each value of a number, exactly.

The pack is dealt a few cards at a time, and a tally keeps the ways to reach each state. A fold
whose cards are all dealt is finished and forgotten, equal states merge, and a state that has broken
the condition is dropped. Cards that the question cannot tell apart are dealt together, and holders
become one as soon as it can no longer tell them apart.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Mapping, Sequence
from functools import lru_cache, reduce
from itertools import accumulate
from math import comb

import numpy as np

from pinochle_analysis.odds.counting.folds import Drawn, Fold, Integers, Number, bottom_up, least
from pinochle_analysis.odds.counting.tallies import Pairing, Tally
from pinochle_sim.cards.names import CARDS

# Work is counted in cells, a pair of rows times its columns, and not in seconds, so that the same
# question is exact on every machine. This much takes a few seconds.
MOST_WORK = 400_000_000
_MOST_KEPT, _AT_ONCE = 40_000_000, 2_000_000
_SORTING, _LONG_INTEGERS = 8, 10  # what each costs, in columns
_FEW_SPLITS, _MORE_OPEN = 40, 4

# Spades and diamonds come together, so that the pinochle is soon finished.
_ORDER = sorted(CARDS, key=lambda card: ("SDHC".index(card[1]), "9KQJTA".index(card[0])))
_REST = ""  # the holder of every card that nobody asks about


class OutOfReach(Exception):
    """The next step of an exact count would take too long, or too much memory."""


@lru_cache(maxsize=4096)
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


def _is_open(fold: Fold, dealt: set[str]) -> bool:
    """Whether some of a fold's parts are known, but not all."""
    known = {p.card in dealt if isinstance(p, Drawn) else p.cards <= dealt for p in fold.parts}
    return len(known) > 1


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
        room = {_REST: pool.total() - sum(sizes.values()), **sizes}
        self.holders = [holder for holder in room if room[holder]]
        self.room = tuple(room[holder] for holder in self.holders)
        self._pool_holders(self._alike(pool))
        self.deals = deals_of(pool, self.room)
        self.kind = np.int64 if self.deals < 2**63 else object

    def _uses(self, holder: str, card: str) -> Hashable:
        return frozenset(self.parents[Drawn(holder, card)])

    def _alike(self, cards: Collection[str]) -> list[list[int]]:
        """The places of the holders, in sets among which it is all one who has these cards."""
        alike = defaultdict(list)
        for place, holder in enumerate(self.holders):
            alike[tuple(self._uses(holder, card) for card in cards)].append(place)
        return list(alike.values())

    def _pool_holders(self, alike: list[list[int]]) -> None:
        self.holders = [self.holders[each[0]] for each in alike]
        self.room = tuple(sum(self.room[place] for place in each) for each in alike)

    def _lots(self) -> list[list[str]]:
        """The cards, in sets that are alike, in the order of dealing.

        First come those of the holder who is asked about the fewest, who is then out of the way;
        unless that leaves many more folds open than going suit by suit.
        """
        asked = [[card for card in self.pool if self._uses(each, card)] for each in self.holders]
        alike = defaultdict(list)
        for card in filter(self.pool.get, _ORDER):
            alike[tuple(self._uses(holder, card) for holder in self.holders)].append(card)

        def fewest_asked(lot: list[str]) -> int:
            return min((len(cards) for cards in asked if lot[0] in cards), default=len(CARDS) + 1)

        def most_open(lots: list[list[str]]) -> int:
            dealt = map(set, accumulate(lots))
            return max(sum(_is_open(fold, cards) for fold in self.unfinished) for cards in dealt)

        by_suit = sorted(alike.values(), key=lambda lot: fewest_asked(lot) > len(CARDS))
        by_holder = sorted(by_suit, key=fewest_asked)
        if by_holder == by_suit or most_open(by_holder) > most_open(by_suit) + _MORE_OPEN:
            return by_suit
        return by_holder

    def finished(self) -> Tally:
        """The tally of the whole pool."""
        lots = self._lots()
        all_stay = len(self._alike([lot[0] for lot in lots[-2:]])) == len(self.holders)
        widest = max(len(self._shared_out(lot)) for lot in lots)
        if all_stay and len(lots) > 3 and widest > _FEW_SPLITS:
            # Each step is dear, but two halves meet cheaply, because their sizes must match.
            halves = lots[: len(lots) // 2], lots[len(lots) // 2 :]
            return self._joined(*(reduce(self._joined, map(self._dealt, h)) for h in halves))
        tally = self._dealt(lots[0])
        for done, lot in enumerate(lots[1:], 1):
            alike = self._alike([cards[0] for cards in lots[done:]])
            if len(alike) < len(self.holders):
                tally = tally.pooled(alike, self.room)
                self._pool_holders(alike)
            tally = self._joined(tally, self._dealt(lot))
        return tally

    def _shared_out(self, cards: list[str]) -> list[tuple[tuple[int, ...], int]]:
        return _splits(sum(self.pool[card] for card in cards), self.room)

    def _dealt(self, cards: list[str]) -> Tally:
        """The tally of some cards that are all alike."""
        splits, ways = zip(*self._shared_out(cards), strict=True)
        sizes, folds = np.array(splits).T, dict[Fold, Integers]()
        for holder, taken in zip(self.holders, sizes, strict=True):
            self._pass_up(Drawn(holder, cards[0]), taken, folds)
        return self._settled(Tally(frozenset(cards), sizes, folds, np.array(ways, self.kind)))

    def _pass_up(self, part: Fold | Drawn, value: Integers, folds: dict[Fold, Integers]) -> None:
        for fold, weight in self.parents[part]:
            share = value if weight == 1 else weight * value
            folds[fold] = fold.combine(folds[fold], share) if fold in folds else share

    def _settled(self, tally: Tally) -> Tally:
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

    def _joined(self, one: Tally, other: Tally) -> Tally:
        columns = len(self.room) + len(one.folds | other.folds)
        pairing = Pairing(one, other, self.room)
        cost = columns + _SORTING + _LONG_INTEGERS * (self.kind is object)
        self.work += pairing.fits.size + pairing.size * cost
        if self.work > MOST_WORK:
            raise OutOfReach
        pieces, kept = [], 0
        for mine, theirs in pairing.batches(_AT_ONCE // columns):
            pieces.append(self._settled(one.paired(mine, other, theirs)))
            if (kept := kept + len(pieces[-1].ways) * cost) > _MOST_KEPT:
                raise OutOfReach
        return Tally.stacked(pieces)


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
