"""The close search: one tip at a time, keep only the changes that prove themselves.

A population cannot tell a small gain from none, so it leaves idle tips in and fine gains out.
"""

from collections.abc import Callable, Iterator

from pinochle_analysis.experiment.statistics import Estimate, Sums
from pinochle_analysis.tuning.contest import Contest, Tips
from pinochle_analysis.tuning.evolving import within_range
from pinochle_sim.model.strategy import Use

PROOF_ROUNDS = 12  # the best-looking change is played again, on this many rounds of new deals
WORTH_LEARNING = 0.0005  # of a hand's trick points; a tip that gains less is left out


def _placed(others: Tips, use: Use) -> Iterator[Tips]:
    """The tip in each place that makes a difference."""
    rivals = [at for at, other in enumerate(others) if {*other.tip.stages} & {*use.tip.stages}]
    for place in (*rivals, len(others)):
        yield (*others[:place], use, *others[place:])


def _nudged(tips: Tips, use: Use) -> Iterator[Tips]:
    for index, (parameter, value) in enumerate(zip(use.tip.parameters, use.values, strict=True)):
        step = (parameter.high - parameter.low) / 40
        step = max(step, 1) if isinstance(parameter.default, int) else step
        nearby = (within_range(parameter, value + steps * step) for steps in (-4, -2, -1, 1, 2, 4))
        for new in dict.fromkeys(near for near in nearby if near != value):
            values = (*use.values[:index], new, *use.values[index + 1 :])
            yield tuple(Use(use.tip, values) if each == use else each for each in tips)


def _gain(contest: Contest, new: Tips, old: Tips) -> Estimate:
    ahead, behind = contest.margins([new, old], PROOF_ROUNDS)
    return Sums.of(ahead - behind).mean()


def improved(contest: Contest, tips: Tips, candidates: list[Tips], by: float = 0) -> Tips:
    """The best of the candidates, if it proves better than the tips by so much."""
    if not (candidates := [each for each in candidates if each != tips]):
        return tips
    best = candidates[int(contest.margins(candidates, 2).mean(axis=1).argmax())]
    gain = _gain(contest, best, tips)
    return best if gain.low > 0 and gain.value > by else tips


def polish(contest: Contest, tips: Tips, pool: Tips, advance: Callable[[int], None]) -> Tips:
    """Try each tip of the pool in, out, elsewhere and with other parameters."""
    worth = WORTH_LEARNING * contest.rules.score_scale
    for spare in pool:
        others = tuple(use for use in tips if use.tip is not spare.tip)
        use = next((use for use in tips if use.tip is spare.tip), spare)
        if use in tips and _gain(contest, tips, others).value < worth:
            tips = others
        tips = improved(contest, tips, [*_placed(others, use)], 0 if use in tips else worth)
        while use in tips and tips != (nudged := improved(contest, tips, [*_nudged(tips, use)])):
            tips, use = nudged, next(each for each in nudged if each.tip is use.tip)
        advance(1)
    return tips
