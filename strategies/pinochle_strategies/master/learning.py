"""Weights in floating point, and the gradient descent that improves them."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pinochle_sim.cards.sets import helper
from pinochle_sim.compiler.compiling import compiled
from pinochle_sim.compiler.signatures import REAL, array
from pinochle_sim.compiler.vectors import ROWS, WIDTH, add_to_row, dot, row_of, where_positive
from pinochle_sim.model.layout import Numbers
from pinochle_strategies.master.network import Weights

Floats = NDArray[np.float32]
Rows = NDArray[np.uint16]
TRIED = 3  # options in a lesson
FIRST_SPREAD, FIRST_OUTPUT = 0.005, 0.14
OUTPUT_PACE = 0.1  # every lesson moves the first row, so it moves slowly
MOST_PACE = 8  # a row that few lessons meet moves faster, or it would never be learned
BYTE = 127


class Draft(NamedTuple):
    """A learner's exact state, from which a training that was stopped goes on."""

    met: NDArray[np.int32]  # the rows that it has met, numbered as in `Weights`
    unrounded: Floats  # [row, unit]


class Lessons(NamedTuple):
    """Decisions for one network, each with some options and what they came to."""

    shared: Rows  # [lesson, fact]
    own: Rows  # [lesson, option, fact]
    results: Floats  # [lesson, option], with NaN for a third option that there was not


@helper
def _sum(weights: Floats, rows: Rows) -> Floats:
    total: Floats = row_of(weights, rows[0])
    for place in range(1, len(rows)):
        total += row_of(weights, rows[place])
    return total


@helper
def _move(weights: Floats, rows: Rows, change: Floats, rates: Floats, fading: float) -> None:
    for row in rows:
        add_to_row(weights, row, (change + row_of(weights, row) * -fading) * rates[row])


def _descend(
    weights: Floats,
    shared: Rows,
    own: Rows,
    results: Floats,
    order: Numbers,
    rates: Floats,
    fading: float,
) -> float:
    """Take a step down the gradient for each lesson. Return half the squared errors met.

    Only the differences between a lesson's options count, so the luck of its deal cancels.
    A row fades a little whenever it is met, so that it keeps only what many lessons bear out.
    """
    loss = 0.0
    for lesson in order:
        rows, result, out = own[lesson], results[lesson], row_of(weights, 0)
        has_third = not np.isnan(result[2])
        common = _sum(weights, shared[lesson])
        one, two = common + _sum(weights, rows[0]), common + _sum(weights, rows[1])
        three = common + _sum(weights, rows[2]) if has_third else common
        one, two, three = (
            where_positive(one, one),
            where_positive(two, two),
            where_positive(three, three),
        )
        first, second = result[0] - dot(one, out), result[1] - dot(two, out)
        third = result[2] - dot(three, out) if has_third else 0.0
        mean = (first + second + third) / (2 + has_third)
        first, second, third = first - mean, second - mean, (third - mean) * has_third
        loss += (first * first + second * second + third * third) / 2

        add_to_row(weights, 0, (one * first + two * second + three * third) * rates[0])
        one = where_positive(one, out) * first
        two = where_positive(two, out) * second
        three = where_positive(three, out) * third
        _move(weights, shared[lesson], one + two + three, rates, fading)
        _move(weights, rows[0], one, rates, fading)
        _move(weights, rows[1], two, rates, fading)
        if has_third:
            _move(weights, rows[2], three, rates, fading)
    return loss


_FLOATS = array(np.float32, 2)
_LESSONS = array(np.uint16, 2), array(np.uint16, 3), _FLOATS
_DESCEND = (_FLOATS, *_LESSONS, array(np.int64, 1), array(np.float32, 1), REAL)


class Learner:
    """One stage's networks while they learn. Their outputs are in units of `scale` points."""

    def __init__(self, networks: int, scale: float, random: np.random.Generator) -> None:
        self.scale, self.is_met = scale, np.zeros((networks, ROWS), np.bool_)
        self.weights = random.standard_normal((networks, ROWS, WIDTH), np.float32)
        self.weights *= FIRST_SPREAD
        self.weights[:, 0], self.is_met[:, 0] = FIRST_OUTPUT * (-1) ** np.arange(WIDTH), True

    def learn(
        self, network: int, lessons: Lessons, order: Numbers, rate: float, fading: float = 0
    ) -> float:
        """Descend once through some lessons, and return their loss."""
        met = sum(np.bincount(rows.ravel(), minlength=ROWS) for rows in lessons[:2])
        self.is_met[network] |= met > 0
        paces = np.minimum(np.sqrt(len(order) / np.maximum(met, 1)), MOST_PACE)
        paces[0] = OUTPUT_PACE
        results = lessons.results / np.float32(self.scale)
        descend, rates = compiled(_descend, _DESCEND), (rate * paces).astype(np.float32)
        return float(descend(self.weights[network], *lessons[:2], results, order, rates, fading))

    def rounded(self) -> Weights:
        """The weights as bytes. Each unit is scaled to fill them, and its output scaled back."""
        parts, points, outputs = [], [], self.weights[:, 0].copy()
        for weights, is_met, out in zip(self.weights, self.is_met, outputs, strict=True):
            rows = weights[is_met]
            reach = np.abs(out) * np.abs(rows[1:]).max(axis=0, initial=FIRST_SPREAD) / BYTE
            step = reach.max() / BYTE
            whole_out = np.copysign(np.clip(np.ceil(reach / step), 1, BYTE), out)
            rows *= out / (whole_out * step)
            rows[0] = whole_out
            parts.append(np.rint(rows).clip(-BYTE, BYTE).astype(np.int8))
            points.append(step * self.scale)
        met = np.flatnonzero(self.is_met).astype(np.int32)
        return Weights(met, np.concatenate(parts), np.array(points, np.float32), outputs)

    def draft(self) -> Draft:
        return Draft(np.flatnonzero(self.is_met).astype(np.int32), self.weights[self.is_met])

    def restore(self, draft: Draft) -> None:
        rows = np.divmod(draft.met, ROWS)
        self.weights[rows], self.is_met[rows] = draft.unrounded, True

    def resume(self, rounded: Weights) -> None:
        """Take up weights that were rounded."""
        network, row = np.divmod(rounded.rows, ROWS)
        steps = rounded.points[:, None] / self.scale
        back = rounded.weights[row == 0] * steps / rounded.outputs
        self.restore(Draft(rounded.rows, rounded.weights * back[network]))
        self.weights[:, 0] = rounded.outputs
