"""The compiled loops that shuffle, run a program, and gather outcomes."""

import numpy as np
from numpy.typing import NDArray

from pinochle_sim.cards.sets import helper
from pinochle_sim.compiler.intrinsics import SALT, call_kernel, scratch_rows
from pinochle_sim.compiler.signatures import TABLE, array
from pinochle_sim.engine.program import (
    ADDRESS,
    BACK,
    END_OF_TIPS,
    FIRST_TIP,
    KERNEL,
    NUMBER,
    POSITION,
    STOCK_LASTS,
    TRICK,
)
from pinochle_sim.model.layout import LANES, STRIDE, Cells, Numbers
from pinochle_sim.model.state import REPORTED, Deal, Now, TableRules

Settings = NDArray[np.float64]
Bits = NDArray[np.uint64]

PACK, LUCK, DEALER, TOTALS = (Deal.FIELDS[f].row for f in ("pack", "luck", "dealer", "totals"))
FIRST_REPORTED, REPORTED_ROWS = REPORTED.start, REPORTED.stop - REPORTED.start
NOW_STEP, NOW_TRICK, NOW_POSITION, NOW_STOCK_LASTS, NOW_SALT = (
    TableRules.ROWS + field.row for field in Now.FIELDS.values()
)
# A dealing is these four numbers, then the pack, with any fixed cards in their places.
SEED, FIXED_DEALER, FIRST_FREE, FREE_CARDS, DEALING_HEADER = range(5)
SEATS = TableRules.FIELDS["seats"].row
ALL = -1  # as a count of steps

GOLDEN, MIX_1, MIX_2 = map(np.uint64, (0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB))
LOW_HALF, HALF = np.uint64(0xFFFFFFFF), np.uint64(32)


@helper
def random_bits(key: np.uint64, counter: int) -> np.uint64:
    """The nth output of SplitMix64 (Steele, Lea and Flood, 2014), which needs no state."""
    bits = key + np.uint64(counter + 1) * GOLDEN
    bits = (bits ^ bits >> np.uint64(30)) * MIX_1
    bits = (bits ^ bits >> np.uint64(27)) * MIX_2
    return bits ^ bits >> np.uint64(31)


@helper
def random_below(bits: np.uint64, limit: int) -> int:
    """32 random bits as a number from 0 up to the limit, uniform to one part in 50 million."""
    # With both known to be 32 bits wide, the vector product is three times as quick.
    return int(np.int64((bits & LOW_HALF) * (np.uint64(limit) & LOW_HALF) >> HALF))


@helper
def shuffle(cells: Cells, shared: Cells, dealing: Numbers, deals: Numbers, scratch: Bits) -> None:
    """Give each lane its deal's pack, dealer and luck. Spare lanes repeat the last deal."""
    pack, start = dealing[DEALING_HEADER:], dealing[FIRST_FREE]
    for_cards = random_bits(np.uint64(dealing[SEED]), 0)
    for_luck = random_bits(np.uint64(dealing[SEED]), 1)
    keys, places, free = scratch[0], scratch[1:], cells[PACK + start :]
    for lane in range(LANES):
        deal = deals[min(lane, len(deals) - 1)]
        keys[lane] = random_bits(for_cards, deal)
        cells[LUCK, lane] = random_bits(for_luck, deal) >> np.uint64(33)
        in_turn = np.uint64(deal) % np.uint64(shared[SEATS])
        cells[DEALER, lane] = dealing[FIXED_DEALER] if dealing[FIXED_DEALER] >= 0 else int(in_turn)
    for place in range(len(pack)):
        card = 1 << pack[place]
        for lane in range(LANES):
            cells[PACK + place, lane] = card
    # Fisher-Yates from the inside out; one draw of 64 bits places two cards. A place is counted
    # on from the first row, while that can be vector code.
    for place in range(dealing[FREE_CARDS]):
        if place % 2 == 0:
            for lane in range(LANES):
                bits = random_bits(keys[lane], place // 2)
                places[0, lane] = random_below(bits, place + 1) * STRIDE + lane
                places[1, lane] = random_below(bits >> HALF, place + 2) * STRIDE + lane
        card, last, first, other = 1 << pack[start + place], free[place], free[0], places[place % 2]
        for lane in range(0, LANES, 4):  # lane by lane, each load would wait for the last store
            a, b, c, d = other[lane], other[lane + 1], other[lane + 2], other[lane + 3]
            moved = first[a], first[b], first[c], first[d]
            last[lane], last[lane + 1], last[lane + 2], last[lane + 3] = moved
            first[a] = first[b] = first[c] = first[d] = card


def room_to_shuffle() -> Bits:
    return np.zeros((3, LANES), np.uint64)


@helper
def clear(cells: Cells, rows: Numbers) -> None:
    for row in rows:
        for lane in range(LANES):
            cells[row, lane] = 0


@helper
def run(
    cells: Cells,
    shared: Cells,
    steps: Numbers,
    tips: Numbers,
    settings: Settings,
    step: int,
    count: int,
) -> int:
    """Run so many steps, or fewer to the end. Return the next step, or -1 - c if call c raised."""
    scratch = scratch_rows()
    while step < len(steps) and count:
        row, count = steps[step], count - 1
        shared[NOW_STEP], shared[NOW_TRICK] = row[NUMBER], row[TRICK]
        shared[NOW_POSITION], shared[NOW_STOCK_LASTS] = row[POSITION], row[STOCK_LASTS]
        step += -row[BACK] if call_kernel(row[ADDRESS], cells, shared, settings, scratch) else 1
        for tip in range(row[FIRST_TIP], row[END_OF_TIPS]):
            own = settings[tips[tip]]
            address, shared[NOW_SALT] = int(own[KERNEL]), own[SALT]
            if address and call_kernel(address, cells, shared, own, scratch):
                return -1 - int(tips[tip])
    return step


def play_deals(
    cells: Cells,
    shared: Cells,
    dealing: Numbers,
    deals: Numbers,
    scratch: Bits,
    steps: Numbers,
    rows_in_use: Numbers,
    tips: Numbers,
    settings: Settings,
    totals: Cells,
    outcomes: Cells,
) -> int:
    """Play each deal with each lineup's tips. Return the lineup whose tip raised, or -1."""
    for start in range(0, len(deals), LANES):
        lanes = min(LANES, len(deals) - start)
        shuffle(cells, shared, dealing, deals[start:], scratch)
        for side in range(len(totals)):
            for lane in range(LANES):
                cells[TOTALS + side, lane] = totals[side, start + min(lane, lanes - 1)]
        for lineup in range(len(tips)):
            clear(cells, rows_in_use)
            if run(cells, shared, steps[lineup], tips[lineup], settings[lineup], 0, ALL) < 0:
                return lineup
            for row in range(REPORTED_ROWS):
                source, target = cells[FIRST_REPORTED + row], outcomes[lineup, row, start:]
                for lane in range(lanes):
                    target[lane] = source[lane]
    return -1


_DEALS = (array(np.int64, 1), array(np.int64, 1), array(np.uint64, 2))
SHUFFLE = (*TABLE, *_DEALS)
_LINEUPS = (array(np.int64, 2), array(np.float64, 3))
PLAY_DEALS = (
    *SHUFFLE,
    array(np.int64, 3),
    array(np.int64, 1),
    *_LINEUPS,
    array(np.int32, 2),
    array(np.int32, 3),
)
