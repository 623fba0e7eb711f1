"""Which script a game follows."""

from dataclasses import replace
from functools import lru_cache

from pinochle_sim.games import auction_games, two_handed
from pinochle_sim.model.script import Stage, Step
from pinochle_sim.rules.house import Rules


@lru_cache(maxsize=64)
def script_of(rules: Rules) -> tuple[Step, ...]:
    """The steps of one hand, from the deal to the score."""
    steps, number = [], 0
    for step in (auction_games if rules.has_auction else two_handed).script(rules):
        steps.append(replace(step, number=number))
        # A hand that does without one of these steps still makes the same draws.
        number += not (step.keeps or Stage.THROW_IN in step.stages)
    return tuple(steps)
