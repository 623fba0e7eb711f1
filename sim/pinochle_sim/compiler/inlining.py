"""Compile helpers, once for each list of types, as code for LLVM to inline."""

import inspect
from collections.abc import Callable
from functools import cache
from typing import Any

from numba import extending, types
from numba.core import compiler, errors, typed_passes, untyped_passes
from numba.core.registry import cpu_target
from numba.core.typing import templates

from pinochle_sim.compiler.inspection import helpers_of, is_ours
from pinochle_sim.compiler.libraries import Part

# For closures, `with`, arrays' arithmetic and the like, none of which our kernels use.
_NEEDLESS = (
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
    typed_passes.NopythonRewrites,
    typed_passes.NoPythonSupportedFeatureValidation,
    typed_passes.DumpParforDiagnostics,
)


class Brief(compiler.CompilerBase):  # type: ignore[misc]
    """numba's passes, less those that our own code does not need."""

    def define_pipelines(self) -> list[Any]:
        pipeline = compiler.DefaultPassBuilder.define_nopython_pipeline(self.state)
        pipeline.passes = [each for each in pipeline.passes if each[0] not in _NEEDLESS]
        return [pipeline]


@cache
def _attempt(function: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
    """The compiled helper, or the error: numba asks again after a failure, at every depth."""
    flags, context = compiler.Flags(), cpu_target.target_context
    flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
    flags.forceinline, flags.fastmath, flags.error_model = True, False, "python"
    # Users' code may build lists, and must raise rather than read past the end of an array.
    flags.nrt = flags.boundscheck = not is_ours(function)
    library = Part(context.codegen(), function.__name__)
    pipeline = Brief if is_ours(function) else compiler.Compiler
    try:
        return compiler.compile_extra(
            context.typing_context, context, function, arguments, None, flags, {}, library, pipeline
        )
    except errors.TypingError as error:
        return error


def inlined(function: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
    """numba's result of compiling a helper for arguments of these types."""
    result = _attempt(function, arguments)
    if isinstance(result, Exception):
        raise result
    return result


def call(
    function: Callable[..., Any], context: Any, builder: Any, signature: Any, values: Any
) -> Any:
    """Emit a call to a helper."""
    result = inlined(function, signature.args)
    context.add_linking_libs([result.library])
    return context.call_internal(builder, result.fndesc, result.signature, values)


def introduce(function: Callable[..., Any]) -> None:
    """Let compiled code call every helper that this function reaches."""
    for each in helpers_of(function)[1:]:
        _introduce(each)


@cache
def _introduce(function: Callable[..., Any]) -> None:
    parameters = inspect.signature(function)

    def generic(_: Any, arguments: Any, keywords: Any) -> Any:
        folded = templates.fold_arguments(
            parameters,
            arguments,
            keywords,
            lambda _, __, given: given,
            lambda _, __, default: types.Omitted(default),
            lambda _, __, rest: types.StarArgTuple(rest),
        )
        return inlined(function, folded).signature.replace(pysig=parameters)

    members = {"key": staticmethod(function), "generic": generic}
    template = type(function.__name__, (templates.AbstractTemplate,), members)
    templates.infer_global(function, types.Function(template))
    extending.lower_builtin(function, types.VarArg(types.Any))(
        lambda *arguments: call(function, *arguments)
    )
