"""Compile helpers, once for each list of types, as code for LLVM to inline."""

import inspect
from collections.abc import Callable
from functools import cache, partial
from typing import Any

from numba import types
from numba.core import cgutils, compiler, errors
from numba.core.registry import cpu_target
from numba.core.typing import templates

from pinochle_sim.compiler.inspection import helpers_of, is_ours
from pinochle_sim.compiler.libraries import Part
from pinochle_sim.compiler.passes import Brief, define_call
from pinochle_sim.compiler.tip_checks.arithmetic import Careful


@cache
def _attempt(function: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
    """The compiled helper, or the error: numba asks again after a failure, at every depth."""
    flags, context = compiler.Flags(), cpu_target.target_context
    flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
    flags.forceinline, flags.fastmath, flags.error_model = True, False, "python"
    # Users' code may build lists, and must raise rather than read past the end of an array.
    flags.nrt = flags.boundscheck = not is_ours(function)
    library = Part(context.codegen(), function.__name__)
    library.has_users_code = not is_ours(function)
    pipeline = Brief if is_ours(function) else Careful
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
    if result.library.can_fail or isinstance(result.signature.return_type, types.Optional):
        return context.call_internal(builder, result.fndesc, result.signature, values)
    # numba's own call looks for an error, which takes more code than most helpers have.
    callee = context.declare_function(builder.module, result.fndesc)
    answer = cgutils.alloca_once(builder, callee.args[0].type.pointee)
    given = context.get_arg_packer(signature.args).as_arguments(builder, values)
    builder.call(callee, [answer, callee.args[1].type(None), *given])
    return context.get_returned_value(builder, result.signature.return_type, builder.load(answer))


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

    define_call(function, generic, partial(call, function))
