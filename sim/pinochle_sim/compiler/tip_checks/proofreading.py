"""Read a user's tip for slips that the compiler would let through, or would explain badly."""

import ast
import builtins
import dis
import random
import sys
from collections.abc import Iterator
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

from pinochle_sim.cards.cardsets import count
from pinochle_sim.cards.sets import BitSet, Cards
from pinochle_sim.compiler.inspection import code_within, is_helper, is_ours
from pinochle_sim.compiler.tip_checks.paths import slips_on_paths
from pinochle_sim.compiler.tip_checks.reports import (
    AS_A_SET,
    NOT_TEXT,
    did_you_mean,
    report,
    users_functions,
)
from pinochle_sim.compiler.tip_checks.syntax import syntax_nodes
from pinochle_sim.model.layout import BySeat
from pinochle_sim.model.script import Stage
from pinochle_sim.model.strategy import Tip
from pinochle_sim.model.view import View

UNKNOWN = object()
SINGLE_CARDS = ("led", "winning_card", "upcard")
SEATS = ("seat", "partner", "dealer", "leader", "winner", "bidder")
BY_SIDE = ("points", "totals")
BY_SEAT = [name for name, kind in View.__annotations__.items() if "Sequence" in str(kind)]
TRUTHS = [
    name
    for name, member in vars(View).items()
    if isinstance(member, property) and member.fget.__annotations__["return"] is bool
]
USE_AND = "Between sets of cards write & for those in both, and | for those in either."


def proofread(tip: Tip, stage: Stage) -> None:
    """Raise an error for the first slip in a tip or in its author's helpers."""
    for function in users_functions(tip, stage):
        asked = stage if function is tip.functions[stage] else None
        code = function.__code__
        slips = (*_signature(code, tip, asked), *Proofreader(function, asked).slips())
        for line, hint in (*slips, *slips_on_paths(function, asked)):
            raise report(tip, "has a mistake", code.co_filename, line, hint)


def refuse_seats_for_sides(tip: Tip, stage: Stage) -> None:
    """Raise an error for a slip that is one only where there are partners."""
    for function in users_functions(tip, stage):
        reader = Proofreader(function, stage if function is tip.functions[stage] else None)
        for line, hint in reader.seats_for_sides():
            raise report(tip, "has a mistake", function.__code__.co_filename, line, hint)


def prints(tip: Tip, stage: Stage) -> Iterator[tuple[str, int]]:
    """The file and line of each call to print."""
    for function in users_functions(tip, stage):
        for each in dis.get_instructions(function):
            if each.opname == "LOAD_GLOBAL" and each.argval == "print" and each.positions:
                yield function.__code__.co_filename, each.positions.lineno or 0


def refuse_printing(tip: Tip, stage: Stage) -> None:
    hint = "It would print millions of times. Use print with pinochle.try_tip, then take it out."
    for file, line in prints(tip, stage):
        raise report(tip, "prints", file, line, hint)


def _signature(code: CodeType, tip: Tip, stage: Stage | None) -> Iterator[tuple[int, str]]:
    names = code.co_varnames[2 : code.co_argcount + code.co_kwonlyargcount]
    if stage and names != tuple(each.name for each in tip.parameters):
        yield code.co_firstlineno, "Every part of a tip takes the same parameters, in one order."
    if stage and code.co_varnames[1] == "view":
        yield code.co_firstlineno, "The view comes first, as in (view, cards)."


class Proofreader:
    """Finds the slips in one function. `stage` is None for a helper."""

    def __init__(self, function: FunctionType, stage: Stage | None) -> None:
        self.function, self.stage = function, stage
        self.returns_a_set = bool(stage and not stage.is_numeric and stage is not Stage.THROW_IN)
        code = function.__code__
        self.view, self.choices = code.co_varnames[:2] if stage else ("view", "cards")
        cells = zip(code.co_freevars, function.__closure__ or (), strict=True)
        self.names = vars(builtins) | function.__globals__ | {n: c.cell_contents for n, c in cells}
        self.nodes = syntax_nodes(function)
        self.locals = {n for each in code_within(code) for n in each.co_varnames + each.co_cellvars}

    def slips(self) -> Iterator[tuple[int, str]]:
        for node in self.nodes:
            for hint in (*self._names(node), *self._changes(node), *self._logic(node)):
                yield getattr(node, "lineno", 0), hint

    def seats_for_sides(self) -> Iterator[tuple[int, str]]:
        for node in self.nodes:
            match node:
                case ast.Subscript(owner, index) if self.field(owner) in BY_SIDE:
                    if (seat := self.field(index)) in SEATS:
                        is_mine = seat in ("seat", "partner")
                        side = "view.side" if is_mine else f"view.{seat} % view.rules.sides"
                        points = ast.unparse(owner)
                        yield node.lineno, f"{points} goes by side here. Write {points}[{side}]."

    def value(self, node: ast.AST) -> Any:
        """The constant that `NAME`, `module.NAME` or `KINGS & HEARTS` stands for."""
        match node:
            case ast.Name(name) if name not in self.locals:
                return self.names.get(name, UNKNOWN)
            case ast.Attribute(owner, name) if isinstance(self.value(owner), ModuleType):
                return getattr(self.value(owner), name, UNKNOWN)
            case ast.BinOp(left, ast.BitAnd() | ast.BitOr() as sign, right):
                one, other = self.value(left), self.value(right)
                if isinstance(one, BitSet) and type(one) is type(other):
                    return one & other if isinstance(sign, ast.BitAnd) else one | other
        return UNKNOWN

    def field(self, node: ast.AST) -> str | None:
        """The name in `view.name`."""
        match node:
            case ast.Attribute(ast.Name(self.view), name):
                return name
        return None

    def is_cards(self, node: ast.AST) -> bool:
        match node:
            case ast.Name(self.choices):
                return self.stage is None or self.returns_a_set
            case ast.BinOp(left, ast.BitAnd() | ast.BitOr(), right):
                return self.is_cards(left) or self.is_cards(right)
        return isinstance(self.value(node), BitSet) or self.field(node) in ("hand", "trump")

    def _names(self, node: ast.AST) -> Iterator[str]:
        value = self.value(node)
        match node:
            case ast.Name(name) if name not in self.locals and value is UNKNOWN:
                ours = dir(sys.modules["pinochle"]) if "pinochle" in sys.modules else []
                mend = did_you_mean(name, [*ours, *self.function.__globals__, *self.locals])
                if name in ours:
                    mend = f"Write pinochle.{name}, or add `from pinochle import {name}`."
                yield f"{name} is not defined. {mend}"
            case ast.Attribute(owner, name) if value is UNKNOWN:
                if isinstance(module := self.value(owner), ModuleType):
                    yield f"{ast.unparse(owner)} has no {name}. {did_you_mean(name, dir(module))}"
                elif name.startswith("_"):
                    yield "A tip may use only the view's public names."
        source = getattr(value, "__self__", value)
        if source in (random, np.random) if isinstance(source, ModuleType) else _is_dice(source):
            yield "The seed could not repeat this. Use roll(view, sides) or any_card(view, cards)."
        elif isinstance(value, Tip):
            yield "A tip cannot call another. Put what they share in a function marked @helper."
        elif isinstance(value, FunctionType) and not is_helper(value) and not _is_library(value):
            if not is_ours(value):
                yield f"{value.__name__} needs @helper above its def."
            elif not is_ours(self.function):  # built-in tips may use `small` and its like
                yield f"{value.__name__} is not for use in a tip."

    def _changes(self, node: ast.AST) -> Iterator[str]:
        match node:
            case ast.GeneratorExp():
                yield "A tip cannot use a generator. Write a for loop, or use & and count()."
            case ast.Global():
                yield "A tip keeps no memory of its own. What has happened so far is in the view."
            case ast.Attribute(ctx=ast.Store()):
                yield "A tip may read the view, but not change it."
            case ast.Subscript(owner, index) if self.field(owner) in BY_SEAT:
                if isinstance(node.ctx, ast.Store):
                    yield "A tip may read the view, but not change it."
                elif self._leaves_the_table(index):
                    yield (
                        "That can be a seat that the table does not have. Seats count from 0, and "
                        "the one on your left is (view.seat + 1) % view.rules.seats."
                    )

    def _leaves_the_table(self, index: ast.AST) -> bool:
        match index:
            case ast.Constant(int(seat)):
                return seat >= BySeat.SIZE
            case ast.UnaryOp(ast.USub()):
                return True
            case ast.BinOp(seat_node, ast.Add() | ast.Sub(), _):
                return self.field(seat_node) in SEATS
        return False

    def _logic(self, node: ast.AST) -> Iterator[str]:
        """Expressions that run, but never mean what they seem to."""
        match node:
            case ast.BoolOp(word, values):
                tested = values if isinstance(word, ast.And) else values[:-1]
                if any(isinstance(self.value(each), BitSet) for each in tested):
                    yield USE_AND
            case ast.Return(ast.BoolOp(ast.And())) if self.returns_a_set:
                yield USE_AND
            case ast.UnaryOp(ast.Invert(), truth) if self.field(truth) in TRUTHS:
                yield f"~ is for sets of cards. Write not {ast.unparse(truth)}."
            case ast.For(iter=over) | ast.Compare(ops=[ast.In() | ast.NotIn()], comparators=[over]):
                if self.is_cards(over):
                    yield AS_A_SET
        match node:
            case ast.Compare(left, [sign], [right]):
                yield from self._comparison(left, sign, right)
                yield from self._comparison(right, sign, left)

    def _comparison(self, one: ast.expr, sign: ast.cmpop, other: ast.expr) -> Iterator[str]:
        texts = other.elts if isinstance(other, ast.Tuple | ast.List | ast.Set) else [other]
        values = [e.value if isinstance(e, ast.Constant) else self.value(e) for e in texts]
        if any(isinstance(each, str) for each in values):
            yield NOT_TEXT
        elif isinstance(sign, ast.Is | ast.IsNot) and self.is_cards(one):
            yield "Compare cards with ==, and test for none with `not cards`."
        elif isinstance(sign, ast.Is | ast.IsNot) and not any(map(_is_singleton, (one, other))):
            yield "Compare numbers with == or !=, not with `is`."
        elif isinstance(sign, ast.Eq | ast.NotEq) and self.field(one) in SINGLE_CARDS:
            is_several = any(isinstance(each, Cards) and count(each) > 1 for each in values)
            if is_several or self.field(other) == "trump":
                yield f"One card never equals several. Use &, as in {ast.unparse(one)} & ACES."


def _is_singleton(node: ast.expr) -> bool:
    return isinstance(node, ast.Constant) and isinstance(node.value, bool | None)


def _is_dice(value: object) -> bool:
    return isinstance(value, random.Random | np.random.RandomState | np.random.Generator)


def _is_library(function: FunctionType) -> bool:
    """The compiler has its own versions of numpy's functions."""
    return str(function.__module__).partition(".")[0] == "numpy"
