"""The tip that would have led to the better choice. Only `expert`'s are cited: they earn points."""

from pinochle_analysis.review.options import Plan
from pinochle_sim.engine.program import Program
from pinochle_sim.model.script import Stage
from pinochle_sim.model.strategy import Tip, Use
from pinochle_sim.play.batch import Batch
from pinochle_sim.play.reasons import reasons
from pinochle_strategies.loading import load_strategy


def tip_for(turn: Batch, better: list[Plan], worse: list[Plan]) -> Tip | None:
    """The first tip that, by itself, allows the first of `better` and none of `worse`."""
    expert = load_strategy("expert", turn.rules)
    program = Program(turn.rules, [expert] * turn.rules.sides)
    if turn.decision == "bid":  # a bid is the work of several tips together
        [name] = reasons(turn, program) if (turn.advised(program)[0],) in better else [None]
        return next((use.tip for use in expert.uses if use.tip.name == name), None)
    asked = [
        place
        for place, call in enumerate(program.calls)
        if call.stage in turn.stages and call.stage is not Stage.KEEP
    ]
    for place in asked:
        alone, use = program.without(set(asked) - {place}), program.calls[place].use
        if _allows(turn, alone, better[0]) and not any(_allows(turn, alone, p) for p in worse):
            return use.tip if isinstance(use, Use) else None
    return None


def _allows(turn: Batch, program: Program, plan: Plan) -> bool:
    """Whether the tips leave room for all of a plan's choices, in some order."""
    left = list(plan)
    while left:
        allowed = int(turn.narrowed(program)[0])
        if (choice := next((each for each in left if allowed >> each & 1), None)) is None:
            return False
        left.remove(choice)
        turn = turn.after(choice) if left else turn
    return True
