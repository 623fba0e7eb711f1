"""numba's passes, less the work that our own kernels do not need."""

import operator
from collections.abc import Callable
from functools import cache, partial
from typing import Any

from numba import extending, types
from numba.core import compiler, compiler_machinery, lowering, typed_passes, typing, untyped_passes
from numba.core.registry import cpu_target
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
        return [pipeline]


def type_first(function: Any, result_of: Callable[..., Any]) -> None:
    """Give a function's result for some types, to be asked before numba's long list of its own."""

    def generic(_: Any, kinds: Any, keywords: Any) -> Any:
        result = None if keywords else result_of(*kinds)
        return None if result is None else typing.signature(result, *kinds)

    members = {"key": function, "generic": generic, "metadata": {"target": "cpu"}}
    template = type(function.__name__, (templates.AbstractTemplate,), members)
    templates.infer_global(function, types.Function(template))


def _common_type(*kinds: Any) -> Any:
    is_pair = len(kinds) == 2 and all(kind in _REALS for kind in kinds)
    return cpu_target.typing_context.unify_types(*kinds) if is_pair else None


def _pick(beats: Any, context: Any, builder: Any, signature: Any, pair: Any) -> Any:
    return do_minmax(context, builder, signature.args, pair, beats)


# numba would compile a function apart for the `min` or `max` of each pair of types.
for _function, _beats in ((min, operator.lt), (max, operator.gt)):
    type_first(_function, _common_type)
    extending.lower_builtin(_function, types.Number, types.Number)(partial(_pick, _beats))
