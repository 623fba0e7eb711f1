"""Follow every path through a function's bytecode, for slips that only some of them meet."""

import dis
from collections.abc import Iterator
from types import CodeType

from pinochle_sim.compiler.tip_checks.reports import answer_wanted
from pinochle_sim.model.script import Stage

NEVER_GOES_ON = ("RETURN_", "RAISE_", "RERAISE", "JUMP_FORWARD", "JUMP_BACKWARD")


def _line(instruction: dis.Instruction, code: CodeType) -> int:
    return (instruction.positions and instruction.positions.lineno) or code.co_firstlineno


def returns_nothing(code: CodeType, stage: Stage | None) -> Iterator[tuple[int, str]]:
    previous = None
    for each in dis.get_instructions(code):
        last = each if each.opname == "RETURN_CONST" else previous
        is_none = last and last.opname.endswith("_CONST") and last.argval is None
        if each.opname.startswith("RETURN_") and is_none:
            wanted = answer_wanted(stage) if stage else "Return a value."
            yield _line(each, code), f"After this line {code.co_name} returns nothing. {wanted}"
        previous = each


def read_before_set(code: CodeType) -> Iterator[tuple[int, str]]:
    """Python raises on reading a variable that was never set, but compiled code would read 0."""
    steps = list(dis.get_instructions(code))
    places = {step.offset: place for place, step in enumerate(steps)}
    for name in code.co_varnames[code.co_argcount + code.co_kwonlyargcount :]:
        reached = [0]  # without setting it
        for place in reached:
            step = steps[place]
            named = step.argval if isinstance(step.argval, tuple) else (step.argval,)
            if step.opname.startswith("STORE_FAST") and name in named:
                continue
            if step.opname in ("LOAD_FAST", "LOAD_FAST_CHECK") and name in named:
                yield _line(step, code), f"{name} may not be set yet. Give it a value at the start."
            onward = [] if step.opname.startswith(NEVER_GOES_ON) else [place + 1]
            onward += [places[step.argval]] if step.opcode in dis.hasjrel else []
            reached += [each for each in onward if each not in reached and each < len(steps)]
