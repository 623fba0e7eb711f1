"""The work that can be left undone when deals are played through, and nobody stops them to look.

Kernels wait on memory more than on arithmetic, so a row that is never touched is time saved.
"""

from collections.abc import Sequence
from copy import copy
from functools import lru_cache

import numpy as np

from pinochle_sim.engine.fields import EVERY_FIELD, fields_named, rows_of
from pinochle_sim.engine.program import END_OF_TIPS, TRICK, Program
from pinochle_sim.games.scripts import script_of
from pinochle_sim.model.layout import Numbers
from pinochle_sim.model.state import REPORTED, Deal
from pinochle_sim.rules.house import Rules


def shortcuts(programs: Sequence[Program]) -> tuple[Numbers, Numbers]:
    """Each program's steps that its outcomes depend on, and the rows to clear before them."""
    read_until, is_open_ended = dict[str, int](), False
    for program in programs:
        lasts = (program.is_due.T * np.arange(len(program.is_due))).max(axis=1).tolist()
        for call, last in zip(program.calls, lasts, strict=True):
            read_until |= {name: max(read_until.get(name, 0), last) for name in call.reads}
            is_open_ended |= call.reads == EVERY_FIELD
    places, rows = _needs(programs[0].rules, frozenset(read_until.items()))
    # A user's tip is asked even where there is no choice, so that a fault in it always shows.
    steps = [(each if is_open_ended else hurried(each)).steps[places] for each in programs]
    return np.stack(steps), rows


@lru_cache(maxsize=64)
def _needs(rules: Rules, read_until: frozenset[tuple[str, int]]) -> tuple[Numbers, Numbers]:
    """The steps to run for tips that read each field up to some step, and the rows in use."""
    script, last = script_of(rules), dict(read_until)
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


def rows_needed(program: Program, step: int, wanted: slice) -> Numbers:
    """The rows on which the wanted ones depend, once a program has run on from a step."""
    places = range(max(step - 1, 0), len(program.steps))  # an auction goes back a step
    due = np.flatnonzero(program.is_due[places.start : places.stop].any(axis=0)).tolist()
    reads = frozenset(program.calls[call].reads for call in due)
    return _rows_needed(program.rules, reads, places, range(wanted.start, wanted.stop))


@lru_cache(maxsize=1024)
def _rows_needed(
    rules: Rules, reads: frozenset[frozenset[str]], places: range, wanted: range
) -> Numbers:
    if EVERY_FIELD in reads:
        return np.arange(Deal.ROWS)
    read, steps = set[str]().union(*reads), script_of(rules)[places.start : places.stop]
    kernels = {step.kernel for step in steps if not step.keeps or read & {*step.keeps}}
    return np.union1d(rows_of(read.union(*map(fields_named, kernels)), rules), wanted)
