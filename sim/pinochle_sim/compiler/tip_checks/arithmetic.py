"""Compile a user's arithmetic so that it gives Python's answer or raises, and never another."""

import math
import operator
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils, errors
from numba.core.ir import Const, FreeVar, Global

from pinochle_sim.compiler.passes import Brief, Lower

I64, REAL = ir.IntType(64), ir.DoubleType()
LARGEST = 9e18  # a little under 2 ** 63
INVERTED_TRUTH = "~ of a truth"  # for `failures` to word
_WITH_OVERFLOW = {operator.add: "sadd", operator.sub: "ssub", operator.mul: "smul"}
_CONSTANTS = (Const, FreeVar, Global)
_TO_WHOLE = (int, round, math.floor, math.ceil, math.trunc)


class Exact(Lower):
    """LLVM drops each check that it can prove needless, as it can for most sums of the view's."""

    def lower_assign(self, kind: Any, statement: Any) -> Any:
        constant = statement.value.value if isinstance(statement.value, _CONSTANTS) else None
        if isinstance(constant, int) and constant >= 2**63:  # numba would take it as unsigned
            raise errors.TypingError("Int value is too large", loc=statement.loc)
        return super().lower_assign(kind, statement)

    def lower_expr(self, kind: Any, expression: Any) -> Any:
        is_inverted = expression.op == "unary" and expression.fn is operator.invert
        if is_inverted and isinstance(self.typeof(expression.value.name), types.Boolean):
            raise errors.TypingError(INVERTED_TRUTH, loc=expression.loc)
        return super().lower_expr(kind, expression)

    def lower_binop(self, kind: Any, expression: Any, sign: Any) -> Any:
        result = self.fndesc.calltypes[expression].return_type
        if sign in (operator.pow, operator.ipow):
            answer = super().lower_binop(kind, expression, sign)
            self._check_power(result, *self.operands(expression, [types.float64] * 2))
            return answer
        sign = expression.immutable_fn if expression.op == "inplace_binop" else sign  # + for +=
        if not isinstance(result, types.Integer) or result == types.uint64:  # which numpy wraps too
            return super().lower_binop(kind, expression, expression.fn)
        if sign in _WITH_OVERFLOW:
            emit = getattr(self.builder, f"{_WITH_OVERFLOW[sign]}_with_overflow")
            both = emit(*self.operands(expression, [types.int64] * 2))
            answer, overflows = (self.builder.extract_value(both, part) for part in (0, 1))
            self._raise_if(overflows)
        elif sign in (operator.lshift, operator.rshift):
            answer = self._shifted(sign, *self.operands(expression, [types.int64] * 2))
        else:
            return super().lower_binop(kind, expression, expression.fn)
        return self.context.cast(self.builder, answer, types.int64, kind)

    def lower_call(self, kind: Any, expression: Any) -> Any:
        function = getattr(self.typeof(expression.func.name), "typing_key", None)
        result, builder = self.fndesc.calltypes[expression].return_type, self.builder
        kinds = [self.typeof(each.name) for each in expression.args]
        if not kinds or not all(isinstance(each, types.Number | types.Boolean) for each in kinds):
            return super().lower_call(kind, expression)
        reals = [
            self.context.cast(builder, self.loadvar(each.name), its_kind, types.float64)
            for each, its_kind in zip(expression.args, kinds, strict=True)
        ]
        if function is pow:
            self._check_power(result, *reals[:2])
        elif function in _TO_WHOLE and isinstance(kinds[0], types.Float) and len(kinds) == 1:
            self._raise_if(self._reaches(reals[0], LARGEST))
        answer = super().lower_call(kind, expression)
        if getattr(function, "__module__", None) == "math" and isinstance(result, types.Float):
            self._check_finite(self.context.cast(builder, answer, kind, types.float64), reals)
        return answer

    def _shifted(self, sign: Any, number: Any, places: Any) -> Any:
        builder = self.builder
        self._raise_if(builder.icmp_signed("<", places, I64(0)))
        is_far = builder.icmp_signed(">", places, I64(63))
        places = builder.select(is_far, I64(63), places)
        if sign is operator.rshift:
            return builder.ashr(number, places)
        answer = builder.select(is_far, I64(0), builder.shl(number, places))
        self._raise_if(builder.icmp_signed("!=", builder.ashr(answer, places), number))
        return answer

    def _check_power(self, result: Any, base: Any, exponent: Any) -> None:
        power = self.builder.module.declare_intrinsic("llvm.pow", [REAL])
        answer = self.builder.call(power, [base, exponent])
        if isinstance(result, types.Integer):
            self._raise_if(self.builder.fcmp_ordered("<", exponent, REAL(0)))
            self._raise_if(self._reaches(answer, LARGEST))
        else:
            self._check_finite(answer, [base, exponent])

    def _check_finite(self, answer: Any, given: list[Any]) -> None:
        """Python raises where C makes a NaN or an infinity out of finite numbers."""
        fails = self._reaches(answer, math.inf)
        for each in given:
            fails = self.builder.and_(fails, self.builder.not_(self._reaches(each, math.inf)))
        self._raise_if(fails)

    def _reaches(self, real: Any, limit: float) -> Any:
        """Whether a number is this far from zero, or is NaN."""
        size = self.builder.call(self.builder.module.declare_intrinsic("llvm.fabs", [REAL]), [real])
        return self.builder.fcmp_unordered(">=", size, REAL(limit))

    def _raise_if(self, condition: Any) -> None:
        with cgutils.if_unlikely(self.builder, condition):
            self.return_exception(ArithmeticError)


class Careful(Brief):
    """The pipeline for users' code."""

    skipped = ()
    lower = Exact
