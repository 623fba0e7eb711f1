"""The work that can be left undone when deals are played through, and nobody stops them to look.

Kernels wait on memory more than on arithmetic, so a row that is never touched is time saved.
"""

from collections.abc import Callable, Sequence
from copy import copy
from functools import cache, lru_cache
from typing import Any, get_args, get_origin

import numpy as np

from pinochle_sim.cards.sets import Hand
from pinochle_sim.compiler.inspection import helpers_of
from pinochle_sim.engine.program import END_OF_TIPS, TRICK, Program
from pinochle_sim.games.scripts import script_of
from pinochle_sim.model.layout import BySeat, Numbers, Pile, width
from pinochle_sim.model.script import DURING_PLAY
from pinochle_sim.model.state import REPORTED, Deal
from pinochle_sim.model.strategy import Use
from pinochle_sim.model.view import RENAMED, View
from pinochle_sim.rules.house import Rules


def shortcuts(programs: Sequence[Program]) -> tuple[Numbers, Numbers]:
    """Each program's steps that its outcomes depend on, and the rows to clear before them."""
    rules, read_until = programs[0].rules, dict[str, int]()
    for program in programs:
        for call, is_due in zip(program.calls, program.is_due.T, strict=True):
            if not (isinstance(call.use, Use) and call.use.tip.built_in):  # it may read anything
                every = frozenset((name, len(is_due)) for name in Deal.FIELDS)
                return np.stack([each.steps for each in programs]), _needs(rules, every)[1]
            if call.stage in DURING_PLAY:
                last = int(np.flatnonzero(is_due).max(initial=0))
                for name in fields_named(call.use.tip.functions[call.stage]):
                    read_until[name] = max(read_until.get(name, 0), last)
    places, rows = _needs(rules, frozenset(read_until.items()))
    return np.stack([hurried(each).steps[places] for each in programs]), rows


def hurried(program: Program) -> Program:
    """The same program, but that it asks no tip at the last trick, where there is no choice."""
    quicker = copy(program)
    quicker.steps = program.steps.copy()
    quicker.steps[quicker.steps[:, TRICK] == program.rules.tricks - 1, END_OF_TIPS] = 0
    return quicker


@cache
def fields_named(function: Callable[..., Any]) -> frozenset[str]:
    """The fields of a deal that a tip or a kernel may touch, itself or through its view."""
    names = {name for each in helpers_of(function) for name in each.__code__.co_names}
    getters = [each.fget for name in names if isinstance(each := vars(View).get(name), property)]
    own = frozenset(RENAMED.get(name, name) for name in names).intersection(Deal.FIELDS)
    return own.union(*(fields_named(getter) for getter in getters if getter is not function))


@lru_cache(maxsize=64)
def _needs(rules: Rules, read_until: frozenset[tuple[str, int]]) -> tuple[Numbers, Numbers]:
    """The steps to run for tips that read each field up to some step, and the rows in use."""
    script, last = script_of(rules), dict(read_until)
    places = [
        at
        for at, step in enumerate(script)
        if not step.keeps or any(at < last.get(name, 0) for name in step.keeps)
    ]
    fields = [Deal.FIELDS[name] for at in places for name in fields_named(script[at].kernel)]
    rows = {each.row + row for each in {*fields} for row in _rows_used(each.kind, rules)}
    return np.array(places), np.array(sorted(row for row in rows if row >= REPORTED.start))


def _rows_used(kind: Any, rules: Rules) -> list[int]:
    """The rows of a field, less those of the seats, copies and cards that a game lacks."""
    if several := get_origin(kind):
        [item] = get_args(kind)
        count = {BySeat: rules.seats, Pile: len(rules.pack)}.get(several, several.SIZE)
        rows = _rows_used(item, rules)
        return [each * width(item) + row for each in range(count) for row in rows]
    return list(range(rules.copies if kind is Hand else width(kind)))
