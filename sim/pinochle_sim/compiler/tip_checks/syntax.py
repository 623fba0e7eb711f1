"""A function's syntax, for proofreading: from its source, or else rebuilt from its bytecode.

There is no source at the `>>>` prompt, under `python -`, or where a tip has been unpickled.
"""

import ast
import dis
import linecache
import operator
from collections import Counter
from contextlib import suppress
from types import CellType, CodeType, FunctionType
from typing import Any

from numba.core import compiler, errors, ir

from pinochle_sim.compiler.inspection import code_within

_SIGNS: dict[Any, Any] = {
    operator.and_: ast.BitAnd(),
    operator.or_: ast.BitOr(),
    operator.add: ast.Add(),
    operator.sub: ast.Sub(),
    operator.invert: ast.Invert(),
    operator.neg: ast.USub(),
}
_COMPARISONS: dict[Any, Any] = {
    operator.eq: ast.Eq(),
    operator.ne: ast.NotEq(),
    operator.is_: ast.Is(),
    operator.is_not: ast.IsNot(),
    operator.lt: ast.Lt(),
    operator.le: ast.LtE(),
    operator.gt: ast.Gt(),
    operator.ge: ast.GtE(),
}


def syntax_nodes(function: FunctionType) -> list[ast.AST]:
    """Every node of a function's body, each with its line."""
    if body := _body_in_source(function.__code__):
        return [node for statement in body for node in ast.walk(statement)]
    nodes: list[ast.AST] = []
    codes = [*code_within(function.__code__)]
    # Python 3.14 puts an `is` of its own around `any(...)`, so nothing near a generator is read.
    if lines := [code.co_firstlineno for code in codes if code.co_name == "<genexpr>"]:
        return [ast.GeneratorExp(ast.Constant(...), [], lineno=min(lines))]
    for code in codes:
        steps = dis.get_instructions(code)
        nodes += [
            ast.Global([each.argval], lineno=each.positions.lineno or 0)
            for each in steps
            if each.opname == "STORE_GLOBAL" and each.positions
        ]
        with suppress(errors.NumbaError, errors.UnsupportedBytecodeError):  # compiling will say
            nodes += _Rebuilder(code).nodes
    return nodes


def _body_in_source(code: CodeType) -> list[ast.stmt]:
    linecache.checkcache(code.co_filename)
    with suppress(SyntaxError):  # the file has been edited since it ran
        for node in ast.walk(ast.parse("".join(linecache.getlines(code.co_filename)))):
            if isinstance(node, ast.FunctionDef) and node.name == code.co_name:
                lines = [node.lineno, *(each.lineno for each in node.decorator_list)]
                if code.co_firstlineno in lines:
                    return node.body
    return []


class _Rebuilder:
    """Rebuilds the nodes that proofreading looks at, from numba's reading of the bytecode."""

    def __init__(self, code: CodeType) -> None:
        cells = tuple(CellType(0) for _ in code.co_freevars)
        self.flow = compiler.run_frontend(FunctionType(code, {}, closure=cells))
        self.names = {*code.co_names, *code.co_varnames, *code.co_cellvars, *code.co_freevars}
        self.nodes: list[ast.AST] = []
        self.built: dict[int, Any] = {}
        self.joined_by: dict[str, ast.boolop] = {}  # the values that come of an `and` or an `or`
        forks = [
            each for each in self.flow.blocks.values() if len(each.terminator.get_targets()) > 1
        ]
        for block in forks:
            self._find_and_or(block)
        ways_in = Counter(label for each in forks for label in each.terminator.get_targets())
        for block in self.flow.blocks.values():
            for statement in block.body:
                self._add(self._statement(statement, ways_in), statement.loc)

    def _tested(self, branch: Any) -> Any:
        test = branch.cond
        while isinstance(call := self._definition(test), ir.Expr) and call.op == "call":
            if getattr(self._definition(call.func), "value", None) is not bool:
                break
            [test] = call.args
        return test

    def _definition(self, variable: Any) -> Any:
        return None if variable.unversioned_name in self.names else self._sources(variable)[0]

    def _sources(self, variable: Any) -> list[Any]:
        return list(self.flow._definitions[variable.name])

    def _find_and_or(self, block: Any) -> None:
        """These test a value, and also hand it on as their answer when they skip the rest."""
        branch = block.terminator
        for each in block.find_insts(ir.Assign):
            is_handed_on = each.target.name.startswith(f"$phi{max(branch.get_targets())}.")
            if is_handed_on and each.value == self._tested(branch):
                is_and = branch.truebr < branch.falsebr
                self.joined_by[each.target.name] = ast.And() if is_and else ast.Or()

    def _add(self, node: Any, place: Any) -> Any:
        if not hasattr(node, "lineno"):
            node.lineno = place.line
            self.nodes.append(node)
        return node

    def _statement(self, statement: Any, ways_in: Counter[int]) -> Any:
        match statement:
            case ir.Assign():
                return self._node(statement.value)
            case ir.Return():
                return ast.Return(self._node(statement.value))
            case ir.SetAttr():
                return ast.Attribute(self._node(statement.target), statement.attr, ast.Store())
            case ir.SetItem():
                owner, index = self._node(statement.target), self._node(statement.index)
                return ast.Subscript(owner, index, ast.Store())
            # The tests of `if a and b` lead to one place when they fail.
            case ir.Branch() if any(ways_in[label] > 1 for label in statement.get_targets()):
                return ast.BoolOp(ast.And(), [self._node(self._tested(statement))])
        return ast.Pass()

    def _node(self, value: Any) -> Any:
        if id(value) not in self.built:
            self.built[id(value)] = ast.Constant(...)  # for a loop's values, which lead back here
            self.built[id(value)] = self._add(self._expression(value), value.loc)
        return self.built[id(value)]

    def _expression(self, value: Any) -> Any:
        match value:
            case ir.Var() if value.unversioned_name in self.names:
                return ast.Name(value.unversioned_name, ast.Load())
            case ir.Var():
                sources = [*dict.fromkeys(map(self._node, self._sources(value)))]
                if len(sources) == 1:
                    return sources[0]
                if value.name in self.joined_by:
                    return ast.BoolOp(self.joined_by[value.name], sources)
            case ir.Global() | ir.FreeVar() if value.name in self.names:
                return ast.Name(value.name, ast.Load())
            case ir.Const():
                return _constant(value.value)
            case ir.Expr():
                return self._operation(value)
        return ast.Constant(...)

    def _operation(self, value: Any) -> Any:
        node = self._node
        match value.op:
            case "cast":
                return node(value.value)
            case "getattr":
                return ast.Attribute(node(value.value), value.attr, ast.Load())
            case "getitem":
                return ast.Subscript(node(value.value), node(value.index), ast.Load())
            case "getiter":
                return ast.For(ast.Name("_"), node(value.value), [], [])
            case "build_tuple" | "build_list" | "build_set":
                return ast.Tuple([*map(node, value.items)], ast.Load())
            case "unary" if value.fn in _SIGNS:
                return ast.UnaryOp(_SIGNS[value.fn], node(value.value))
            case "binop" if value.fn in _SIGNS:
                return ast.BinOp(node(value.lhs), _SIGNS[value.fn], node(value.rhs))
            case "binop" if value.fn in _COMPARISONS:
                return ast.Compare(node(value.lhs), [_COMPARISONS[value.fn]], [node(value.rhs)])
            case "binop" if value.fn is operator.contains:
                return ast.Compare(node(value.rhs), [ast.In()], [node(value.lhs)])
        return ast.Constant(...)


def _constant(value: Any) -> ast.expr:
    """Python has already folded `-1` and `("S", "H")` into single constants."""
    if isinstance(value, tuple | frozenset):
        return ast.Tuple([*map(_constant, value)], ast.Load())
    if isinstance(value, int) and value < 0:
        return ast.UnaryOp(ast.USub(), ast.Constant(-value))
    return ast.Constant(value)
