"""Follow every path through a function, for slips that only some of them meet.

The paths are numba's reading of the bytecode, which is the same on every Python.
"""

from collections.abc import Iterator
from types import FunctionType
from typing import Any

from numba.core import compiler, errors, ir

from pinochle_sim.compiler.tip_checks.reports import answer_wanted
from pinochle_sim.model.script import Stage

UNSET = "{} may not be set yet. Give it a value at the start."


def slips_on_paths(function: FunctionType, stage: Stage | None) -> Iterator[tuple[int, str]]:
    """The line of each slip, and a hint. `stage` is None for a helper."""
    try:
        code = compiler.run_frontend(function)
    except errors.NotDefinedError as error:
        yield error.loc.line, UNSET.format(error.name)
    except (errors.NumbaError, errors.UnsupportedBytecodeError):
        return  # compiling will say what it cannot read
    else:
        wanted = answer_wanted(stage) if stage else "Return a value."
        for line in _returns_nothing(code):
            yield line, f"After this line {function.__code__.co_name} returns nothing. {wanted}"
        for name in function.__code__.co_varnames:
            for line in _read_before_set(code.blocks, name):
                yield line, UNSET.format(name)


def _returns_nothing(code: Any) -> Iterator[int]:
    for block in code.blocks.values():
        if isinstance(block.terminator, ir.Return):
            for answer in code._definitions[code.get_definition(block.terminator.value).value.name]:
                if isinstance(answer, ir.Const) and answer.value is None:
                    yield block.terminator.loc.line


def _read_before_set(blocks: Any, name: str) -> Iterator[int]:
    """Python raises on reading a variable that was never set, but compiled code would read 0."""
    reached = [min(blocks)]  # without setting it
    for label in reached:
        for statement in blocks[label].body:
            target = statement.target if isinstance(statement, ir.Assign) else None
            for read in statement.list_vars():
                if read is not target and read.unversioned_name == name:
                    yield statement.loc.line
            if target and target.unversioned_name == name:
                break
        else:
            reached += [each for each in statement.get_targets() if each not in reached]
