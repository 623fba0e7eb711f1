"""numba's passes, less the work that our own kernels do not need."""

import operator
from collections.abc import Callable
from functools import cache
from typing import Any

from numba import extending, types
from numba.core import (
    compiler,
    compiler_machinery,
    ir,
    lowering,
    typed_passes,
    typing,
    untyped_passes,
)
from numba.core.typing import templates
from numba.cpython.builtins import do_minmax

_REALS = types.integer_domain | types.real_domain
# For closures, `with`, arithmetic on whole arrays, freeing memory and the like.
_NEEDLESS = (
    untyped_passes.IRProcessing,
    untyped_passes.WithLifting,
    untyped_passes.InlineClosureLikes,
    untyped_passes.RewriteSemanticConstants,
    untyped_passes.DeadBranchPrune,
    untyped_passes.RewriteDynamicRaises,
    untyped_passes.MakeFunctionToJitFunction,
    untyped_passes.InlineInlinables,
    untyped_passes.FindLiterallyCalls,
    untyped_passes.LiteralUnroll,
    untyped_passes.LiteralPropagationSubPipelinePass,
    typed_passes.InlineOverloads,
    typed_passes.NopythonRewrites,
    typed_passes.NoPythonSupportedFeatureValidation,
    typed_passes.IRLegalization,
    typed_passes.DumpParforDiagnostics,
)


class Lower(lowering.Lower):  # type: ignore[misc]
    """Writes a function for LLVM."""

    def lower_binop(self, kind: Any, expression: Any, sign: Any) -> Any:
        """numba would first search, slowly, for a special case of each constant operand."""
        signature = self.fndesc.calltypes[expression]
        function = self.context.typing_context.resolve_value_type(sign)
        exact = function.get_call_type(self.context.typing_context, signature.args, {})
        emit = self.context.get_function(function, exact)
        answer = emit(self.builder, self.operands(expression, signature.args))
        return self.context.cast(self.builder, answer, signature.return_type, kind)

    def operands(self, expression: Any, kinds: Any) -> list[Any]:
        names = (expression.lhs.name, expression.rhs.name)
        return [
            self.context.cast(self.builder, self.loadvar(name), self.typeof(name), kind)
            for name, kind in zip(names, kinds, strict=True)
        ]


@cache
def _lowering_by(lower: Any) -> Any:
    members = {"_name": f"pinochle_{lower.__name__}", "lowering_class": lower}
    new_pass = type("Lowering", (typed_passes.NativeLowering,), members)
    return compiler_machinery.register_pass(mutates_CFG=True, analysis_only=False)(new_pass)


class Brief(compiler.CompilerBase):  # type: ignore[misc]
    """The pipeline for our own code."""

    skipped: tuple[Any, ...] = _NEEDLESS
    lower: Any = Lower

    def define_pipelines(self) -> list[Any]:
        pipeline = compiler.DefaultPassBuilder.define_nopython_pipeline(self.state)
        pipeline.passes = [
            (_lowering_by(self.lower) if each is typed_passes.NativeLowering else each, purpose)
            for each, purpose in pipeline.passes
            if each not in self.skipped
        ]
        pipeline.add_pass_after(_QuickerMinAndMax, untyped_passes.FixupArgs)
        pipeline.finalize()
        return [pipeline]


def type_first(function: Any, result_of: Callable[..., Any]) -> None:
    """Give a function's result for some types, to be asked before numba's long list of its own."""

    def generic(_: Any, kinds: Any, keywords: Any) -> Any:
        result = None if keywords else result_of(*kinds)
        return None if result is None else typing.signature(result, *kinds)

    members = {"key": function, "generic": generic, "metadata": {"target": "cpu"}}
    template = type(function.__name__, (templates.AbstractTemplate,), members)
    templates.infer_global(function, types.Function(template))


def define_call(function: Any, generic: Callable[..., Any], emit: Callable[..., Any]) -> None:
    """Let compiled code call a function: `generic` gives a call's types, and `emit` its code."""
    members = {"key": staticmethod(function), "generic": generic}
    template = type(function.__name__, (templates.AbstractTemplate,), members)
    templates.infer_global(function, types.Function(template))
    extending.lower_builtin(function, types.VarArg(types.Any))(emit)


def _quicker(builtin: Callable[..., Any], beats: Any) -> Callable[..., Any]:
    """A stand-in for `min` or `max`. numba compiles its own apart for each list of types."""

    def stand_in() -> None:
        """Only compiled code calls it."""

    def are_numbers(kinds: Any) -> bool:
        return len(kinds) > 1 and all(kind in _REALS for kind in kinds)

    def generic(template: Any, kinds: Any, keywords: Any) -> Any:
        if are_numbers(kinds) and not keywords:
            return typing.signature(template.context.unify_types(*kinds), *kinds)
        return template.context.resolve_function_type(builtin, kinds, keywords)

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        if are_numbers(signature.args):
            return do_minmax(context, builder, signature.args, values, beats)
        numbas = context.typing_context.resolve_value_type(builtin)
        return context.get_function(numbas, signature)(builder, values)

    stand_in.__name__ = builtin.__name__
    define_call(stand_in, generic, emit)
    return stand_in


_QUICKER = {"min": _quicker(min, operator.lt), "max": _quicker(max, operator.gt)}


@compiler_machinery.register_pass(mutates_CFG=False, analysis_only=False)
class _QuickerMinAndMax(compiler_machinery.FunctionPass):  # type: ignore[misc]
    """Puts in the stand-ins, so that numba's `min` and `max` stay as they are for other code."""

    _name = "pinochle_min_and_max"

    def __init__(self) -> None:  # numba declares it abstract
        super().__init__()

    def run_pass(self, state: Any) -> bool:
        for block in state.func_ir.blocks.values():
            for name in (each.value for each in block.find_insts(ir.Assign)):
                if isinstance(name, ir.Global) and (name.value is min or name.value is max):
                    name.value = _QUICKER[name.value.__name__]
        return True
