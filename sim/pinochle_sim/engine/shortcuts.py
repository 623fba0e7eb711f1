"""The work that can be left undone when deals are played through, and nobody stops them to look.

Kernels wait on memory more than on arithmetic, so a row that is never touched is time saved.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from copy import copy
from functools import lru_cache
from typing import Any

import numpy as np

from pinochle_sim.engine.driver import ALL
from pinochle_sim.engine.fields import EVERY_FIELD, EVERY_ROW, fields_named, rows_of
from pinochle_sim.engine.program import END_OF_TIPS, TRICK, Program
from pinochle_sim.games.scripts import script_of
from pinochle_sim.model.layout import Numbers
from pinochle_sim.model.state import REPORTED
from pinochle_sim.rules.house import Rules


def shortcuts(programs: Sequence[Program]) -> tuple[Numbers, Numbers]:
    """Each program's steps that its outcomes depend on, and the rows to clear before them."""
    read_until = defaultdict[frozenset[str], int](int)
    for program in programs:
        lasts = (program.is_due.T * np.arange(len(program.is_due), dtype=np.int16)).max(axis=1)
        for call, last in zip(program.calls, lasts.tolist(), strict=True):
            read_until[call.reads] = max(read_until[call.reads], last)
    places, rows = _needs(programs[0].rules, frozenset(read_until.items()))
    # A user's tip is asked even where there is no choice, so that a fault in it always shows.
    quickest = programs if EVERY_FIELD in read_until else map(hurried, programs)
    return np.stack([each.steps[places] for each in quickest]), rows


@lru_cache(maxsize=64)
def _needs(
    rules: Rules, read_until: frozenset[tuple[frozenset[str], int]]
) -> tuple[Numbers, Numbers]:
    """The steps to run for tips that read some fields up to some step, and the rows in use."""
    script, in_order = script_of(rules), sorted(read_until, key=lambda each: each[1])
    last = {name: step for names, step in in_order for name in names}
    places = [
        at
        for at, step in enumerate(script)
        if not step.keeps or any(at < last.get(name, 0) for name in step.keeps)
    ]
    rows = rows_of({name for at in places for name in fields_named(script[at].kernel)}, rules)
    return np.array(places), rows[rows >= REPORTED.start]


def hurried(program: Program) -> Program:
    """The same program, but that it asks no tip at the last trick, where there is no choice."""
    quicker = copy(program)
    quicker.steps = program.steps.copy()
    quicker.steps[quicker.steps[:, TRICK] == program.rules.tricks - 1, END_OF_TIPS] = 0
    return quicker


def rows_needed(program: Program, step: int, wanted: slice, count: int = ALL) -> Numbers:
    """The rows on which the wanted ones depend, once a program has run so many steps from one."""
    stop = len(program.steps) if count == ALL else step + count
    places = range(max(step - 1, 0), stop)  # an auction goes back a step
    return _rows_needed(program.rules, program.reads, places, range(wanted.start, wanted.stop))


@lru_cache(maxsize=4096)
def _rows_needed(rules: Rules, read: frozenset[str], places: range, wanted: range) -> Numbers:
    steps = script_of(rules)[places.start : places.stop]
    kernels = frozenset(s.kernel for s in steps if not (s.keeps and read.isdisjoint(s.keeps)))
    return _rows_touched(rules, read, kernels, wanted)


@lru_cache(maxsize=1024)
def _rows_touched(
    rules: Rules, read: frozenset[str], kernels: frozenset[Callable[..., Any]], wanted: range
) -> Numbers:
    if read == EVERY_FIELD:
        return EVERY_ROW
    return np.union1d(rows_of(read.union(*map(fields_named, kernels)), rules), wanted)
