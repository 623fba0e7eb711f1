"""Where a hand's time goes, kernel by kernel, and whether each one is vector code.

python benchmarks/kernels.py [STRATEGY] [GAME...]

One that reads "1 lanes wide" is about ten times slower than it could be. The usual causes:

- A loop inside a tip or a step. Use mask algebra, or write out the four suits.
- Choosing between two fields, as in `deal.a if c else deal.b`. Read both first, or LLVM merges the
  loads into a gather.
- Anything that can raise, such as dividing by what may be 0. Keep it out of built-in tips.
- Two stores to places that depend on the step. Give each a step of its own.
- 64-bit arithmetic, which halves the lanes. Stay with `Cards`, or pass a sum through `small`.

Check on a processor with AVX2 alone, too: it lacks many 64-bit operations. To get that code on one
with AVX-512, set NUMBA_CPU_NAME=znver3 NUMBA_CPU_FEATURES=+avx2.

Kernels are apart, and one vector wide, because `book` is no quicker with a decision's kernels
fused into one loop, and slower with two vectors at a time.
"""

import sys
import time
from collections import Counter

import numpy as np

from pinochle_sim.compiler.formulas import loop_of
from pinochle_sim.compiler.loops import step_loop, vector_width
from pinochle_sim.engine.dealing import Dealing
from pinochle_sim.engine.program import BACK, Program
from pinochle_sim.engine.stack import Stack
from pinochle_sim.model.layout import LANES
from pinochle_sim.model.strategy import Use
from pinochle_sim.rules.house import GAMES, STANDARD
from pinochle_strategies.loading import load_players

REPEATS = 100


def nanoseconds(stack, program, at, tips):
    """The time for one lane of a step, with so many of the program's tips."""
    program, copy = program.without(range(tips, len(program.calls))), stack.copy()
    program.steps = np.repeat(program.steps[at, None], REPEATS, axis=0)
    program.steps[:, BACK] = -1
    times = []
    for _ in range(3):
        start = time.thread_time_ns()
        copy.run(program, 0)
        times.append(time.thread_time_ns() - start)
    return min(times) / REPEATS / LANES


def profile(game, strategy):
    rules = STANDARD[game]
    program = Program(rules, load_players(strategy, rules))
    stack, at = Stack.shuffled(rules, Dealing(), np.arange(LANES)), 0
    costs, widths = Counter(), {}
    while at < len(program.script):
        step = program.script[at]
        so_far = nanoseconds(stack, program, at, 0)
        costs[step.kernel.__name__] += so_far
        widths[step.kernel.__name__] = vector_width(step_loop(step.kernel, rules))
        for place, call in enumerate(program.calls):
            if call.stage in step.stages:
                before, so_far = so_far, nanoseconds(stack, program, at, place + 1)
                name = f"{call.use.name} ({call.stage.value})"
                costs[name] += so_far - before
                if isinstance(call.use, Use):  # a network takes one lane at a time
                    widths[name] = vector_width(loop_of(call.use.tip, call.stage, rules))
        at = stack.run(program, at, count=1)
    print(f"\n{game}, {strategy}: {costs.total():.0f} ns a hand")
    for name, cost in costs.most_common():
        print(f"  {name:34}{cost:7.1f} ns  {widths.get(name, 1):3} lanes wide")


if __name__ == "__main__":
    for game in sys.argv[2:] or GAMES:
        profile(game, sys.argv[1] if sys.argv[1:] else "book")
