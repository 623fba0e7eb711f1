"""Which script a game follows."""

from functools import lru_cache

from pinochle_sim.games import auction_games, two_handed
from pinochle_sim.model.script import Step
from pinochle_sim.rules.house import Rules


@lru_cache(maxsize=64)
def script_of(rules: Rules) -> tuple[Step, ...]:
    """The steps of one hand, from the deal to the score."""
    return tuple((auction_games if rules.has_auction else two_handed).script(rules))
