"""Report a tip that does not compile, or that raises, in one plain message."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import filterfalse
from typing import Any

from pinochle_sim.compiler.inspection import is_ours
from pinochle_sim.compiler.tip_checks.failures import not_compiled, not_finished
from pinochle_sim.inputs.errors import PinochleError
from pinochle_sim.model.formula import functions_in
from pinochle_sim.model.script import Stage
from pinochle_sim.model.strategy import Tip


@contextmanager
def explained(tip: Tip, stage: Stage) -> Iterator[None]:
    """Turn the compiler's pages about a user's tip into a line and a hint."""
    try:
        yield
    except Exception as error:
        if tip.built_in or isinstance(error, PinochleError):
            raise
        raise not_compiled(tip, stage, error) from None


def as_a_tip(word: Callable[..., Any]) -> Tip:
    """A tip that calls a user's word, so that the word is checked as a tip's helper is."""

    def asks(view: Any, cards: Any) -> Any:
        return cards & word(view)

    return Tip(f"that uses {word.__name__}", {Stage.PLAY: asks}, "", "", ())


def raised(tip: Tip, stage: Stage, error: Exception | None) -> PinochleError:
    """The error that stops a run. `error` is what the tip raised when run again uncompiled."""
    if formula := tip.formulas.get(stage):
        tip, stage = as_a_tip(next(filterfalse(is_ours, functions_in(formula.value)))), Stage.PLAY
    return PinochleError(f"{not_finished(tip, stage, error)} The run was stopped.")
