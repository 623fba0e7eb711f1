"""Write, in LLVM's own terms, the loop that runs a step or a tip on all the lanes."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import cache
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.registry import cpu_target

from pinochle_sim.compiler.constants import Constants
from pinochle_sim.compiler.inlining import inlined, introduce
from pinochle_sim.compiler.intrinsics import (
    FIRST_PARAMETER,
    KERNEL,
    MOST_SETTINGS,
    SCRATCH_ROWS,
    SEATS,
)
from pinochle_sim.compiler.libraries import Whole
from pinochle_sim.compiler.lowered_sets import I32, struct_of
from pinochle_sim.compiler.lowering import DEAL
from pinochle_sim.model.layout import LANES, STRIDE
from pinochle_sim.model.state import Deal, Now, TableRules

I64 = ir.IntType(64)
_SHARED_CELLS = TableRules.ROWS + Now.ROWS
_TABLE_BYTES = 4 * (Deal.ROWS * STRIDE + LANES)
_ARGUMENT_BYTES = (_TABLE_BYTES, 4 * _SHARED_CELLS, 8 * MOST_SETTINGS, _TABLE_BYTES)
_SCRATCH_BYTES = (4 * SCRATCH_ROWS * LANES,) * 2


@cache
def _has_avx512() -> bool:
    *_, features = cpu_target.target_context.codegen().magic_tuple()
    return "+avx512f" in features


class Kernel:
    """A kernel that is being written."""

    def __init__(self, name: str, constants: Constants) -> None:
        self.context = cpu_target.target_context
        self.context.refresh()
        self.library = Whole(self.context.codegen(), name)
        self.module = self.library.create_ir_module(name)
        function = ir.Function(self.module, KERNEL, name)
        # Told that the arguments do not overlap and can always be read, LLVM can flatten a
        # tip's branches into selections.
        for argument, size in zip(function.args, _ARGUMENT_BYTES + _SCRATCH_BYTES, strict=True):
            argument.add_attribute("noalias")
            argument.add_attribute("noundef")
            argument.attributes.dereferenceable, argument.attributes.align = size, 8
        self.builder = ir.IRBuilder(function.append_basic_block())
        self.table, shared, self.settings, self.pack, self.read, self.written = function.args
        # A copy of what the lanes share dissolves into values that are read before the loop.
        self.shared = self.builder.alloca(I32, _SHARED_CELLS)
        cgutils.raw_memcpy(self.builder, self.shared, shared, I64(_SHARED_CELLS), 4)
        for row, known in constants:
            self.builder.store(I32(known), self.builder.gep(self.shared, [I32(row)]))

    def step(self, function: Callable[[Deal], bool | None]) -> Any:
        """The library of a step's loop, which gives 1 if the step was true for any lane."""
        builder, again = self.builder, cgutils.alloca_once_value(self.builder, I32(0))
        with self._each_deal() as deal:
            kind, answer = self._call(function, (DEAL,), [deal])
            if isinstance(kind, types.Boolean):
                builder.store(builder.or_(builder.load(again), builder.zext(answer, I32)), again)
        return self._finished(builder.load(again))

    def tip(
        self,
        is_asked: Callable[..., bool],
        consult: Callable[..., None],
        are_floats: tuple[bool, ...],
        leads_differ: bool,
    ) -> Any:
        """The library of a tip's loop, which gives 0."""
        builder, seats = self.builder, self._setting(SEATS, types.int32)
        kinds = types.Tuple([types.float64 if each else types.int32 for each in are_floats])
        numbers = [self._setting(*each) for each in enumerate(kinds, FIRST_PARAMETER)]
        parameters = self.context.make_tuple(builder, kinds, numbers)

        def loop() -> None:
            with self._each_deal() as deal:
                _, asked = self._call(is_asked, (DEAL, types.int32), [deal, seats])
                self._call(consult, (DEAL, types.boolean, kinds), [deal, asked, parameters])

        self._leading_or_following(loop, leads_differ)
        return self._finished(I32(0))

    def _leading_or_following(self, loop: Callable[[], None], leads_differ: bool) -> None:
        builder = self.builder
        if leads_differ:  # in each loop, LLVM drops the half of the tip that cannot apply
            position = self._shared(TableRules.ROWS + Now.FIELDS["position"].row)
            with builder.if_else(builder.icmp_signed("==", position, I32(0))) as branches:
                for branch in branches:
                    with branch:
                        loop()
        else:
            loop()

    def _shared(self, row: int) -> Any:
        return self.builder.load(self.builder.gep(self.shared, [I32(row)], inbounds=True))

    def _setting(self, place: int, kind: Any) -> Any:
        number = self.builder.load(self.builder.gep(self.settings, [I32(place)], inbounds=True))
        return self.context.cast(self.builder, number, types.float64, kind)

    @contextmanager
    def _each_deal(self) -> Iterator[Any]:
        with self._in_vectors(LANES) as lane:
            yield self._deal(lane)

    def _deal(self, lane: Any) -> Any:
        cells, pack = (
            self.builder.gep(at, [lane], inbounds=True) for at in (self.table, self.pack)
        )
        return struct_of(self.builder, [cells, self.shared, pack])

    def _in_vectors(self, count: int, width: int | None = None) -> AbstractContextManager[Any]:
        """A loop's index. Unless told, its vectors are as wide as the processor's."""
        # Left to judge, LLVM keeps a loop with many branches scalar, expecting to predict them.
        wide = ["llvm.loop.vectorize.width", I32(width or (16 if _has_avx512() else 8))]
        return self._loop(count, wide, ["llvm.loop.interleave.count", I32(1)])

    @contextmanager
    def _loop(self, count: int, *hints: list[Any]) -> Iterator[Any]:
        """A loop's index. LLVM would write a short one out: slow to compile, and no quicker."""
        with cgutils.for_range(self.builder, I64(count)) as loop:
            yield loop.index
            last = self.builder.block
        hints += (["llvm.loop.unroll.disable"],)
        notes = [self.module.add_metadata(hint) for hint in hints]
        about = ir.MDValue(self.module, [], name=str(len(self.module.metadata)))
        about.operands = (about, *notes)
        last.terminator.set_metadata("llvm.loop", about)

    def _call(self, function: Callable[..., Any], kinds: Any, values: Any) -> tuple[Any, Any]:
        """The type and the value of a function's answer. If it raises, the kernel gives -1."""
        introduce(function)
        result = inlined(function, kinds)
        self.library.add_linking_library(result.library)
        status, answer = self.context.call_internal_no_propagate(
            self.builder, result.fndesc, result.signature, values
        )
        with cgutils.if_unlikely(self.builder, status.is_error):
            self.builder.ret(I32(-1))
        return result.signature.return_type, answer

    def _finished(self, answer: Any) -> Any:
        self.builder.ret(answer)
        self.library.add_ir_module(self.module)
        self.library.finalize()
        return self.library
