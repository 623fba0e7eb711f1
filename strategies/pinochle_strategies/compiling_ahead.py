"""Have another process compile all that a report needs for some games."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from functools import partial
from subprocess import Popen

from pinochle_sim.engine.program import Program
from pinochle_sim.model.script import stages_of
from pinochle_sim.model.strategy import Strategy
from pinochle_sim.rules.house import Rules
from pinochle_sim.runner.ahead import in_another_process
from pinochle_strategies.basic import nearest_basic
from pinochle_strategies.catalog import advice_for
from pinochle_strategies.editing import use_of
from pinochle_strategies.master.nearest import nearest, starting_point


def compiling_ahead(games: Sequence[Rules]) -> AbstractContextManager[Popen[bytes]]:
    """Compile each game's master, tips and sentences, in order, for as long as the block lasts."""
    return in_another_process([partial(compile_for, rules) for rules in games])


def compile_for(rules: Rules) -> None:
    uses = (use_of(tip, rules.game) for tip in advice_for(rules, unpublished=True))
    master = starting_point(nearest(rules), rules)  # any weights will do, so none are fitted here
    card = nearest_basic(rules)
    # The process that waits comes to master last, so beginning there doubles no work.
    for stage in stages_of(rules):
        if stage in master.stages:
            master.kernel(stage)
    for strategy in (Strategy("", tuple(uses)), card):
        Program(rules, [strategy] * rules.sides)
