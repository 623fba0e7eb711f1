"""Score many versions of one sentence at once, on stored positions.

A sentence is a row of numbers that name rows of a table, in which a kind of card is a set and a
condition is every card or none. It is all in whole numbers, so that a seed gives one answer.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pinochle_sim.cards.cardsets import highest
from pinochle_sim.cards.sets import Cards, count_bits, helper
from pinochle_sim.compiler.compiling import compiled
from pinochle_sim.compiler.signatures import INTEGER, array
from pinochle_sim.games.tricks import last_resort
from pinochle_sim.model.formula import TRUE
from pinochle_sim.model.layout import Cells
from pinochle_strategies.discovery.positions import Positions

MOST_RESORTS, MOST_WORDS, MOST_CONDITIONS = 3, 3, 3
BLOCK = 256  # positions at a time: their part of the table stays in the processor's cache
USUAL_LOSS = 200  # values are rounded so that a choice loses about this on average
_RESORT = MOST_WORDS + 1
_WHEN = MOST_RESORTS * _RESORT
_NEVER = _WHEN + MOST_CONDITIONS


class Resort(NamedTuple):
    rows: tuple[int, ...]
    is_highest: bool = False


class Rule(NamedTuple):
    """A sentence, as rows of a table. Row 0 is every card."""

    resorts: tuple[Resort, ...]
    when: tuple[int, ...] = ()
    never: bool = False

    def as_numbers(self) -> list[int]:
        numbers = []
        for rows, is_highest in self.resorts:
            numbers += [*rows, *[0] * (MOST_WORDS - len(rows)), is_highest]
        numbers += [-1] * (_WHEN - len(numbers))
        return [*numbers, *self.when, *[0] * (MOST_CONDITIONS - len(self.when)), self.never]


@helper
def _narrow(left: Cells, found: Cells, table: Cells, rule: Cells) -> None:
    flip = Cards(TRUE * rule[_NEVER])
    for lane in range(BLOCK):
        found[lane] = 0
    for at in range(0, _WHEN, _RESORT):
        if rule[at] < 0:
            break
        one, two, three = table[rule[at]], table[rule[at + 1]], table[rule[at + 2]]
        is_highest = rule[at + MOST_WORDS] != 0
        for lane in range(BLOCK):
            cards = Cards(left[lane] & ((one[lane] & two[lane] & three[lane]) ^ flip.bits))
            found[lane] = (Cards(found[lane]) or (highest(cards) if is_highest else cards)).bits
    one, two, three = table[rule[_WHEN]], table[rule[_WHEN + 1]], table[rule[_WHEN + 2]]
    for lane in range(BLOCK):
        advice = Cards(found[lane] & one[lane] & two[lane] & three[lane])
        left[lane] = (advice or Cards(left[lane])).bits


@helper
def _finish(left: Cells, found: Cells, table: Cells, rules: Cells, trump: Cells) -> None:
    """Follow these rules and the last resort, and leave each choice as its place."""
    for rule in range(len(rules)):
        _narrow(left, found, table, rules[rule])
    for lane in range(BLOCK):
        left[lane] = count_bits(last_resort(Cards(left[lane]), Cards(trump[lane])).bits - 1)


def _score(
    table: Cells, values: Cells, truths: NDArray[np.int8], rules: Cells, tried: Cells, place: int,
    gains: Cells, scratch: Cells,
) -> int:  # fmt: skip
    """Add up what each tried rule gains at a place, [tried, condition]; return the list's value."""
    before, usual, left, found, total = scratch[0], scratch[1], scratch[2], scratch[3], 0
    for block in range(len(table)):
        rows, worth, holds = table[block], values[block], truths[block]
        choices, trump = rows[len(rows) - 2], rows[len(rows) - 1]
        for lane in range(BLOCK):
            before[lane] = choices[lane]
        for rule in range(place):
            _narrow(before, found, rows, rules[rule])
        for lane in range(BLOCK):
            usual[lane] = before[lane]
        _finish(usual, found, rows, rules[place:], trump)
        for lane in range(BLOCK):
            total += worth[lane, usual[lane]]
        for each in range(len(tried)):
            for lane in range(BLOCK):
                left[lane] = before[lane]
            _narrow(left, found, rows, tried[each])
            _finish(left, found, rows, rules[place:], trump)
            changed, sums = 0, gains[each]
            for lane in range(BLOCK):  # without a branch, which could not be foreseen
                found[changed] = lane
                changed += left[lane] != usual[lane]
            for at in range(changed):
                lane = found[at]
                gain, truth = worth[lane, left[lane]] - worth[lane, usual[lane]], holds[lane]
                for condition in range(len(sums)):
                    sums[condition] += gain * truth[condition]
    return total


_SCORE = (*[array(np.int32, 3)] * 2, array(np.int8, 3), *[array(np.int32, 2)] * 2, INTEGER)
_SCORE += (array(np.int32, 2), array(np.int32, 2))


def _as_numbers(rules: Sequence[Rule]) -> Cells:
    return np.array([each.as_numbers() for each in rules], np.int32).reshape(-1, _NEVER + 1)


class Scorer:
    """Some positions, laid out for scoring. Every figure is in points a hand."""

    def __init__(self, positions: Positions, conditions: Sequence[int], last_resort: int) -> None:
        """`conditions` are the rows that may be added to a rule. The first is 0, for none.

        The row `last_resort` follows every list.
        """
        self._last = [Rule((Resort((last_resort,)),))] * bool(last_resort)
        spare = -len(positions) % BLOCK
        rows = np.pad(
            np.vstack([positions.table, positions.choices, positions.trump]), [(0, 0), (0, spare)]
        )
        rows[-2, len(positions) :] = 1
        unit = (
            -float(np.append(positions.values[positions.values < 0], -1e-6).mean(dtype=float))
            / USUAL_LOSS
        )
        values = np.pad(np.rint(positions.values / unit).astype(np.int32), [(0, spare), (0, 0)])
        self._table = np.ascontiguousarray(rows.reshape(len(rows), -1, BLOCK).transpose(1, 0, 2))
        self._values = values.reshape(len(self._table), BLOCK, -1)
        truths = (rows[conditions] != 0).astype(np.int8).T
        self._truths = np.ascontiguousarray(truths).reshape(len(self._table), BLOCK, -1)
        self._unit = unit / positions.deals

    def _run(
        self, rules: Sequence[Rule], place: int, tried: Sequence[Rule], columns: int
    ) -> tuple[float, Cells]:
        gains = np.zeros((len(tried), columns), np.int32)
        about = (
            _as_numbers([*rules, *self._last]),
            _as_numbers(tried),
            place,
            gains,
            np.empty((4, BLOCK), np.int32),
        )
        total = compiled(_score, _SCORE)(self._table, self._values, self._truths, *about)
        return total * self._unit, gains

    def value(self, rules: Sequence[Rule]) -> float:
        """What a list gives away to `master`, as a figure below 0."""
        return self._run(rules, 0, (), 1)[0]

    def gains(
        self, rules: Sequence[Rule], place: int, tried: Sequence[Rule], with_conditions: bool
    ) -> NDArray[np.float64]:
        """What each rule gains at a place in a list: as it is, or with each more condition."""
        columns = self._truths.shape[2] if with_conditions else 1
        return self._run(rules, place, tried, columns)[1].astype(np.float64) * self._unit
