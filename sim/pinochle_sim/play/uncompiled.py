"""Run a step or ask a strategy's tips in plain Python, where `print` and a debugger work."""

from collections.abc import Iterator
from typing import NamedTuple

from pinochle_sim.compiler.consulting import consult_uncompiled
from pinochle_sim.compiler.tip_checks.failures import not_finished
from pinochle_sim.engine.program import Consultation, Program
from pinochle_sim.games.scripts import script_of
from pinochle_sim.model.formula import FIELDS
from pinochle_sim.model.script import Stage, Step
from pinochle_sim.model.state import REPORTED, Deal, rows
from pinochle_sim.model.strategy import Strategy, Use
from pinochle_sim.play.batch import Batch
from pinochle_sim.play.choices import NO_MELD


def run_step(step: Step, deal: Deal) -> bool:
    """Run a step as the driver does. Return whether the script goes back."""
    now = deal.now
    now.step, now.trick, now.position = step.number, step.trick, step.position
    now.stock_lasts = step.stock_lasts
    return bool(step.kernel(deal))


class Answer(NamedTuple):
    """What one tip did: a number in bidding, and otherwise a set of choices."""

    tip: str
    stage: Stage
    given: int
    kept: int


def _asked(step: Step, deal: Deal, strategy: Strategy) -> Iterator[Answer]:
    def cell(stage: Stage) -> int:
        return int(deal.cells[Deal.FIELDS[FIELDS[stage]].row])

    for stage in step.stages:
        for use in strategy.in_stage(stage):
            given, deal.now.salt = cell(stage), Consultation(stage, use, 1).salt
            try:
                consult_uncompiled(use, stage, deal)
            except Exception as error:
                raise not_finished(use.tip, stage, error) from None
            yield Answer(use.name, stage, given, cell(stage))


def _by_tips(batch: Batch, strategy: Strategy) -> tuple[list[Answer], int]:
    script, deal = script_of(batch.rules), batch.stack.copy().deal(0)
    answers: list[Answer] = []
    if batch.decision == "bid":  # the hand was valued before the auction, with none of it known
        fresh = batch.stack.copy().deal(0)
        fresh.cells[REPORTED.start :] = 0
        fresh.cells[rows("hands", "hands")] = deal.cells[rows("hands", "hands")]
        valuing = [step for step in script if Stage.VALUE in step.stages][deal.turn]
        run_step(valuing, fresh)
        answers += _asked(valuing, fresh, strategy)
        deal.limit = fresh.limit
    answers += _asked(script[batch.place], deal, strategy)
    run_step(script[batch.place + 1], deal)
    if batch.decision == "bid":
        return answers, deal.chosen - 1
    return answers, (deal.chosen & -deal.chosen).bit_length() - 1 if deal.chosen else NO_MELD


def _beside_a_network(batch: Batch, program: Program) -> Iterator[Answer]:
    def before(place: int, stage: Stage) -> int:
        earlier = program.without(range(place, len(program.calls)))
        return int(batch.narrowed(earlier, FIELDS[stage])[0])

    stages = {*batch.stages, *([Stage.VALUE] if batch.decision == "bid" else [])}
    for place, call in enumerate(program.calls):
        if call.stage in stages and isinstance(call.use, Use):
            stage = call.stage
            yield Answer(call.use.name, stage, before(place, stage), before(place + 1, stage))


def watched(batch: Batch, strategy: Strategy) -> tuple[list[Answer], int]:
    """What each of a strategy's tips does with a batch of one hand, and the strategy's choice.

    A list of tips is run uncompiled. A network, a search or a Python player needs it compiled.
    """
    if not (strategy.network or strategy.chooser):
        return _by_tips(batch, strategy)
    program = Program(batch.rules, [strategy] * batch.rules.sides)
    answers = (
        _beside_a_network(batch, program) if strategy.network else _by_tips(batch, strategy)[0]
    )
    return [*answers], int(batch.decide(program)[0])
