"""The broad search: CMA-ES over which tips are used, their order and their parameters."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from cmaes import CMA
from numpy.typing import NDArray

from pinochle_analysis.tuning.contest import Contest, Tips
from pinochle_sim.model.strategy import Number, Parameter, Use

POPULATION = 24
PARAMETER_SPAN = 6.0  # a parameter's whole range, in the optimizer's first steps


def within_range(parameter: Parameter, value: float) -> Number:
    """The nearest value that a parameter takes, rounded so that a person can use it."""
    value = min(max(value, parameter.low), parameter.high)
    if isinstance(parameter.default, int):
        return round(value)
    digits = 1 - int(np.floor(np.log10(parameter.high - parameter.low or 1)))
    return float(min(max(round(value, max(digits, 1)), parameter.low), parameter.high))


def _decoded(pool: Sequence[Use], point: NDArray[Any]) -> Tips:
    """A point holds, for each tip, whether it is used, its priority and its parameters' shifts."""
    numbers, ranked = iter(point.tolist()), []
    for use in pool:
        is_used, priority = next(numbers) > 0, next(numbers)
        values = tuple(
            within_range(each, value + next(numbers) * (each.high - each.low) / PARAMETER_SPAN)
            for each, value in zip(use.tip.parameters, use.values, strict=True)
        )
        if is_used:
            ranked.append((priority, Use(use.tip, values)))
    return tuple(use for _, use in sorted(ranked, key=lambda pair: -pair[0]))


def evolve(
    contest: Contest, start: Tips, unused: Tips, generations: int, advance: Callable[[int], None]
) -> Tips:
    """Search around `start`, bringing in any of the unused tips."""
    pool, centre = (*start, *unused), []
    for place, use in enumerate(pool):
        is_used = place < len(start)
        priority = 1 - 2 * place / len(start) if is_used else 0.0
        centre += [0.5 if is_used else -0.25, priority, *[0.0] * len(use.values)]
    seed = contest.dealing.seed % 2**32
    optimizer = CMA(np.array(centre), sigma=1.0, seed=seed, population_size=POPULATION)
    for _ in range(generations):
        points = [optimizer.ask() for _ in range(POPULATION)]
        margins = contest.margins([_decoded(pool, point) for point in points]).mean(axis=1)
        optimizer.tell(list(zip(points, -margins, strict=True)))
        advance(1)
    return _decoded(pool, optimizer.mean)
