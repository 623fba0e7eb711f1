"""Fill the cache for the games still to come, on a core that would otherwise wait.

A process compiles one thing at a time, so this takes a second one. It gives no answer: whatever it
has not finished, for any reason, is compiled in the usual way when it is needed.
"""

import pickle
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from subprocess import DEVNULL, Popen
from tempfile import TemporaryFile

from pinochle_sim.engine.program import Program
from pinochle_sim.model.strategy import Strategy
from pinochle_sim.rules.house import Rules
from pinochle_strategies.catalog import advice_for
from pinochle_strategies.editing import use_of
from pinochle_strategies.master.nearest import nearest, starting_point


@contextmanager
def compiling_ahead(games: Sequence[Rules]) -> Iterator[Popen[bytes]]:
    """Compile each game's master and built-in tips, in order, for as long as the block lasts."""
    with TemporaryFile() as given:
        pickle.dump([*games], given)
        given.seek(0)
        with Popen([sys.executable, "-P", "-m", __name__], stdin=given, stderr=DEVNULL) as process:
            try:
                yield process
            finally:
                process.kill()


def compile_for(rules: Rules) -> None:
    uses = (use_of(tip, rules.game) for tip in advice_for(rules, unpublished=True))
    master = starting_point(nearest(rules), rules)  # any weights will do, so none are fitted here
    for strategy in (Strategy("", (), network=master), Strategy("", tuple(uses))):
        Program(rules, [strategy] * rules.sides)


if __name__ == "__main__":
    for each in pickle.load(sys.stdin.buffer):
        compile_for(each)
