"""The loop that runs a network on all the lanes, a block of them at a time.

Working out facts is most of a network's cost, and is the same arithmetic in every lane, so it is
done in vectors. Only the adding up of rows is done lane by lane.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from numba import types
from numba.core import cgutils

from pinochle_sim.compiler.intrinsics import FIRST_PARAMETER, SEATS
from pinochle_sim.compiler.lanes import I64, Kernel
from pinochle_sim.compiler.lowered_sets import I32
from pinochle_sim.compiler.lowering import DEAL
from pinochle_sim.compiler.vectors import BLOCK
from pinochle_sim.model.layout import LANES
from pinochle_sim.model.state import Now, TableRules

# A lane's jottings are cells BLOCK apart: so many for the position, and so many for each option.
POSITION_CELLS, OPTION_CELLS, MOST_OPTIONS = 56, 16, 24
_CELLS = types.CPointer(types.int32)
Sizes = tuple[int, int, int]  # how many rows the position picks, and a suit, and an option


class Describer(NamedTuple):
    """What a lane jots down."""

    position: Callable[..., Sizes]  # (deal, cells)
    suit: Callable[..., None]  # (deal, which, cells)
    option: Callable[..., bool]  # (deal, cells, the next option's cells): whether more are left


class Passes(NamedTuple):
    """A network's work on one lane."""

    offer: Callable[..., bool]  # (deal, seats, notes, cells): whether there is anything to weigh
    describers: tuple[Describer, ...]  # one; or one for when the stock lasts, and one for after
    choose: Callable[..., None]  # (deal, weights, notes, sizes, cells, the first option's cells)


class NetworkKernel(Kernel):
    def network(self, passes: Passes) -> Any:
        """The library of a network's loop, whose parameters are two addresses."""
        builder, seats = self.builder, self._setting(SEATS, types.int32)
        self.addresses = [self._setting(FIRST_PARAMETER + each, types.int64) for each in range(2)]
        self.cells = cgutils.alloca_once(builder, I32, POSITION_CELLS * BLOCK)
        self.options = cgutils.alloca_once(builder, I32, MOST_OPTIONS * OPTION_CELLS * BLOCK)
        self.cells.align = self.options.align = 4 * BLOCK
        with cgutils.for_range(builder, I64(LANES // BLOCK)) as block:
            self.first = builder.mul(block.index, I64(BLOCK))
            asking = {types.int32: seats, types.int64: self.addresses[1]}
            with builder.if_then(self._each_lane(passes.offer, [*asking.items()])[1]):
                self._weigh(passes.describers, passes.choose)
        return self._finished(I32(0))

    def _weigh(self, describers: tuple[Describer, ...], choose: Callable[..., None]) -> None:
        builder = self.builder
        if len(describers) > 1:
            stock_lasts = self._shared(TableRules.ROWS + Now.FIELDS["stock_lasts"].row)
            with builder.if_else(builder.icmp_signed("!=", stock_lasts, I32(0))) as branches:
                for branch, describer in zip(branches, describers, strict=True):
                    with branch:
                        self._weigh((describer,), choose)
            return
        sizes = self._each_lane(describers[0].position, [])  # constants, so the sums are unrolled
        with self._loop(4) as suit:  # written out four times, it would be slow to compile
            self._each_lane(describers[0].suit, [(types.int64, suit)])
        with cgutils.for_range(builder, I64(MOST_OPTIONS)) as option:
            cells = builder.gep(
                self.options, [builder.mul(option.index, I64(OPTION_CELLS * BLOCK))], inbounds=True
            )
            with builder.if_then(builder.not_(self._each_lane(describers[0].option, [], cells)[1])):
                option.do_break()
        addresses = [(types.int64, address) for address in self.addresses]
        self._each_lane(choose, [*addresses, sizes], self.options, width=1)

    def _each_lane(
        self, function: Callable[..., Any], given: list[Any], *more: Any, width: int | None = None
    ) -> tuple[Any, Any]:
        """Call a function for each lane of the block. Give the type and value of the last answer,
        or for a truth whether it was true for any."""
        builder, found = self.builder, cgutils.alloca_once(self.builder, I32)
        builder.store(I32(0), found)
        with self._in_vectors(BLOCK, width) as lane:
            cells = [
                (_CELLS, builder.gep(each, [lane], inbounds=True)) for each in (self.cells, *more)
            ]
            deal = DEAL, self._deal(builder.add(self.first, lane))
            kind, answer = self._call(function, *zip(deal, *given, *cells, strict=True))
            if is_truth := isinstance(kind, types.Boolean):
                builder.store(builder.or_(builder.load(found), builder.zext(answer, I32)), found)
            else:
                builder.store(answer, last := cgutils.alloca_once(builder, answer.type))
        if is_truth:
            return kind, builder.icmp_signed("!=", builder.load(found), I32(0))
        return kind, builder.load(last)
