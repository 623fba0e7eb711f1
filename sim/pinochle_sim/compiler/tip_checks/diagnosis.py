"""Report a tip that does not compile, or that raises, in one plain message."""

from collections.abc import Iterator
from contextlib import contextmanager

from pinochle_sim.compiler.tip_checks.failures import not_compiled, not_finished
from pinochle_sim.inputs.errors import PinochleError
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


def raised(tip: Tip, stage: Stage, error: Exception | None) -> PinochleError:
    """The error that stops a run. `error` is what the tip raised when run again uncompiled."""
    return PinochleError(f"{not_finished(tip, stage, error)} The run was stopped.")
