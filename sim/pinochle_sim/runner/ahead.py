"""Fill the cache with what is wanted soon, on a core that would otherwise wait.

A process compiles one thing at a time, so this takes a second one. It gives no answer: whatever it
has not finished, for any reason, is compiled in the usual way when it is needed.
"""

import gc
import pickle
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import partial
from subprocess import DEVNULL, Popen
from tempfile import TemporaryFile

from pinochle_sim.compiler import caching
from pinochle_sim.compiler.formulas import loop_of
from pinochle_sim.compiler.loops import is_compiled, step_loop
from pinochle_sim.engine.program import consultations
from pinochle_sim.games.scripts import script_of
from pinochle_sim.model.script import stages_of
from pinochle_sim.model.strategy import Strategy, Use
from pinochle_sim.play.hands import compiled_driver
from pinochle_sim.rules.house import Rules
from pinochle_sim.runner.workers import cores

Job = Callable[[], object]
_at_work: list[Popen[bytes]] = []


@contextmanager
def in_another_process(jobs: Sequence[Job]) -> Iterator[Popen[bytes]]:
    """Do some jobs in another process, in order, for as long as the block lasts.

    If one is at work already it is left to go on, since a third would find no core free.
    """
    if busy := [process for process in _at_work if process.poll() is None]:
        yield busy[0]
        return
    with TemporaryFile() as given:
        pickle.dump([*jobs], given)
        given.seek(0)
        with Popen([sys.executable, "-P", "-m", __name__], stdin=given, stderr=DEVNULL) as process:
            _at_work.append(process)
            try:
                yield process
            finally:
                _at_work.remove(process)
                process.kill()


def with_help(rules: Rules, players: Sequence[Strategy]) -> AbstractContextManager[object]:
    """When a game is first compiled, have another process work from the far end of the list."""
    kernels = [*dict.fromkeys(step.kernel for step in script_of(rules))]
    if (
        all(is_compiled(each, rules) for each in kernels)
        or cores(None) < 2
        or not caching.code_folder()
    ):
        return nullcontext()
    jobs: list[Job] = [partial(step_loop, each, rules) for each in kernels]
    for call in (each for each in consultations(players) if each.stage in stages_of(rules)):
        if not isinstance(call.use, Use):
            jobs.append(partial(call.use.kernel, call.stage))
        elif call.use.tip.found_by and call.use.tip.found_by() is call.use.tip:  # no user's code
            jobs.append(partial(loop_of, call.use.tip, call.stage, rules))
    return in_another_process([compiled_driver, *jobs[::-1]])


if __name__ == "__main__":
    gc.set_threshold(100_000)  # the compiler's objects last, so sweeping them is time lost
    for job in pickle.load(sys.stdin.buffer):
        job()
