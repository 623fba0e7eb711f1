"""Find where a tip has nothing to say, such as one about leading when a card has been led.

It is asked in plain Python, and shown only the rules and the place in the hand. If that is enough
for it to give the cards back untouched, it would do so in every deal.
"""

from functools import lru_cache
from types import SimpleNamespace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pinochle_sim.games.scripts import script_of
from pinochle_sim.model.script import Stage
from pinochle_sim.model.state import table_rules
from pinochle_sim.model.strategy import Network, Use
from pinochle_sim.model.view import View
from pinochle_sim.rules.house import Rules

DURING_PLAY = (Stage.KEEP, Stage.TAKE, Stage.PLAY, Stage.MELD)


class _FaceDown:
    """Cards that cannot be looked at."""

    __bool__: Any = None
    __eq__: Any = None
    __hash__: Any = None


def steps_that_ask(use: Use | Network, stage: Stage, rules: Rules) -> NDArray[np.bool_]:
    """For each step of the script, whether a tip or a network must be asked there."""
    # A user's tip may change, or do anything, when it is run.
    if isinstance(use, Use) and use.tip.built_in and stage in DURING_PLAY:
        return _steps_that_ask(use, stage, rules)
    return _steps_that_ask(None, stage, rules)


@lru_cache(maxsize=1024)
def _steps_that_ask(use: Use | None, stage: Stage, rules: Rules) -> NDArray[np.bool_]:
    view: Any = View.__new__(View)
    view._deal, asks = SimpleNamespace(rules=table_rules(rules)), []
    for step in script_of(rules):
        view._deal.now = step
        asks.append(stage in step.stages and not (use and _is_idle(use, stage, view)))
    return np.array(asks)


def _is_idle(use: Use, stage: Stage, view: View) -> bool:
    cards = _FaceDown()
    try:
        return use.tip.functions[stage](view, cards, **use.parameters) is cards
    except (AttributeError, TypeError):  # it looked at the deal, or at the cards
        return False
