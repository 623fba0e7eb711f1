"""Find where a tip has nothing to say, such as one about leading when a card has been led.

It is asked in plain Python, and shown only the rules and the place in the hand. If that is enough
for it to give the cards back untouched, it would do so in every deal.
"""

from collections.abc import Iterator
from functools import lru_cache, reduce
from operator import and_
from types import SimpleNamespace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pinochle_sim.compiler.inspection import is_ours
from pinochle_sim.games.scripts import script_of
from pinochle_sim.model.formula import (
    TRUE,
    Formula,
    Setting,
    Value,
    evaluated,
    functions_in,
    substituted,
)
from pinochle_sim.model.script import Stage, Step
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
    if isinstance(use, Use) and (formula := use.tip.formulas.get(stage)) and stage in DURING_PLAY:
        return _steps_that_ask(None, stage, rules) & _steps_with(formula.occasions, use, rules)
    # A user's tip may change, or do anything, when it is run.
    if isinstance(use, Use) and use.tip.built_in and stage in DURING_PLAY:
        return _steps_that_ask(use, stage, rules)
    return _steps_that_ask(None, stage, rules)


def where_asked(formula: Formula, rules: Rules) -> Value:
    """A typed formula's value, less the truths that are sure wherever it is asked."""
    if formula.stage not in DURING_PLAY or len(formula.occasions) != 1:
        return formula.value
    sure = (truth for truth in formula.occasions[0] if np.ndim(_may_hold(truth, (), rules)))
    return substituted(formula.value, dict.fromkeys(sure, TRUE))


def _blind_views(rules: Rules) -> Iterator[tuple[Step, View]]:
    """Each step, with a view that has only the rules and the place in the hand."""
    view: Any = View.__new__(View)
    view._deal = SimpleNamespace(rules=table_rules(rules))
    for step in script_of(rules):
        view._deal.now = step
        yield step, view


@lru_cache(maxsize=1024)
def _steps_that_ask(use: Use | None, stage: Stage, rules: Rules) -> NDArray[np.bool_]:
    views = _blind_views(rules)
    return np.array(
        [stage in at.stages and not (use and _is_idle(use, stage, view)) for at, view in views]
    )


@lru_cache(maxsize=1024)
def _steps_with(
    occasions: tuple[tuple[Value, ...], ...], use: Use, rules: Rules
) -> NDArray[np.bool_]:
    """The steps at which all the truths of some occasion may hold."""
    settings = tuple(use.parameters.items())
    possible = np.zeros(len(script_of(rules)), np.bool_)
    for truths in occasions:
        possible |= reduce(and_, (_may_hold(each, settings, rules) for each in truths), np.True_)
    return possible


@lru_cache(maxsize=1024)
def _may_hold(truth: Value, settings: tuple[tuple[str, Any], ...], rules: Rules) -> Any:
    """The truth at each step; or one True for them all, if it depends on the deal."""
    if not all(map(is_ours, functions_in(truth))):
        return np.True_
    known: dict[Value, int] = {Setting(name): each for name, each in settings}
    views = _blind_views(rules)
    try:
        return np.array(
            [bool(at.stages and evaluated(truth, view, {**known})) for at, view in views]
        )
    except AttributeError:  # it looked at the deal
        return np.True_


def _is_idle(use: Use, stage: Stage, view: View) -> bool:
    cards = _FaceDown()
    try:
        return use.tip.functions[stage](view, cards, **use.parameters) is cards
    except (AttributeError, TypeError):  # it looked at the deal, or at the cards
        return False
