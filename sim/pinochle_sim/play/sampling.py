"""The one sampler: deal hidden cards at random, evenly among the deals that keep some bounds.

Each hidden card goes to a slot. A pool is a set of slots, such as a hand, with the fewest and the
most of each card that it can hold, and any meld that it showed. `redealing` takes them from a
table in play, and `history.bounds` from a history.

Rejecting whole deals would almost never finish, so cards are swapped in pairs (Metropolis). A swap
that breaks a bound is now and then let through, since some deals can be reached only so. Only the
steps taken from a deal that fits are counted, which leaves the walk even among those.
"""

import numpy as np
from numpy.typing import NDArray

from pinochle_sim.cards.cardsets import count, less
from pinochle_sim.cards.names import CARDS
from pinochle_sim.cards.sets import Cards, Hand, helper
from pinochle_sim.compiler.compiling import compiled
from pinochle_sim.compiler.intrinsics import lane_of
from pinochle_sim.compiler.signatures import INTEGER, TABLE, array
from pinochle_sim.engine.driver import HALF, random_below, random_bits
from pinochle_sim.games.counting import melded
from pinochle_sim.model.layout import Cells, Numbers
from pinochle_sim.model.state import Deal

ASIDE = 4  # in place of a seat: the stock, a kitty not yet taken, or the buried cards
Odds = NDArray[np.float64]
"""How much likelier each card is to stay with each seat, or ASIDE: [seat, card]."""
KINDS = len(CARDS)
EVEN = np.ones((ASIDE + 1, KINDS))

# A pool's rows, by card. BESIDES is what else was in the hand when it melded.
FEWEST, MOST, BESIDES, HELD, MELD, POOL_ROWS = range(6)
# In the row MELD: the cards shown and the whole hand, as four sets each, and two numbers.
SHOWN, HAND, IS_SHOWN, UNSHOWN = 0, 4, 8, 9
POOLS, DEALT_TO, STAYS_WITH, SLOT_COLUMNS = range(4)  # POOLS has a bit for each that it is in
CARD, FROM_KITTY = 31, 32  # the bits of a card. One from the kitty stays with whom it was dealt to
LENIENCY = 1 / 256  # the chance of letting one more fault through
SETTLING = 4  # swaps for each card before the first deal, which would remember the mending
# Swaps without a deal that fits: before the cards are stirred to leave a dead end, and in all.
STUCK, MOST_REPAIRS = 100_000, 4_000_000


@helper
def _hand(meld: Numbers, at: int) -> Hand:
    return Hand(Cards(meld[at]), Cards(meld[at + 1]), Cards(meld[at + 2]), Cards(meld[at + 3]))


@helper
def _move(pools: Numbers, pool: int, card: int, by: int) -> int:
    """Put a card into a pool or take one out, and return the change in the bounds it breaks."""
    fewer = pools[pool, HELD, card] + min(by, 0)
    pools[pool, HELD, card] += by
    layer = fewer + pools[pool, BESIDES, card]
    if 0 <= layer < 4:
        pools[pool, MELD, HAND + layer] ^= 1 << card
    return by * (int(fewer >= pools[pool, MOST, card]) - int(fewer < pools[pool, FEWEST, card]))


@helper
def _recount_meld(deal: Deal, pools: Numbers, which: int) -> int:
    """The change in how many more cards these pools would have had to show than they did."""
    change, pool = 0, 0
    while which >> pool:
        meld = pools[pool, MELD]
        if which >> pool & 1 and meld[IS_SHOWN]:
            due = melded(_hand(meld, HAND), deal.trump, deal.rules)
            unshown = count(less(due, _hand(meld, SHOWN)))
            change, meld[UNSHOWN] = change + unshown - meld[UNSHOWN], unshown
        pool += 1
    return change


@helper
def _exchange(pools: Numbers, giving: int, taking: int, given: int, taken: int) -> int:
    """Move a card from some pools to others, and a card back; return the change in faults."""
    change, pool, differing = 0, 0, giving ^ taking
    while differing >> pool:
        if differing >> pool & 1:
            by = 1 if giving >> pool & 1 else -1
            change += _move(pools, pool, given, -by) + _move(pools, pool, taken, by)
        pool += 1
    return change


@helper
def _shuffle(cards: Numbers, key: int) -> None:
    """Those from the kitty come first, and stay there."""
    start = 0
    for place in range(len(cards)):
        start += cards[place] >= FROM_KITTY
        if place >= start:
            other = start + random_below(random_bits(np.uint64(key), place), place + 1 - start)
            cards[place], cards[other] = cards[other], cards[place]


@helper
def _fill(deal: Deal, pools: Numbers, slots: Numbers, cards: Numbers) -> int:
    """Put each card in the pools of its slot, and return the faults."""
    faults = 0
    for pool in range(len(pools)):
        for card in range(KINDS):
            faults += max(pools[pool, FEWEST, card], 0) + max(-pools[pool, MOST, card], 0)
            for layer in range(min(pools[pool, BESIDES, card], 4)):
                pools[pool, MELD, HAND + layer] |= 1 << card
        for place in range(len(cards)):
            if slots[place, POOLS] >> pool & 1:
                faults += _move(pools, pool, cards[place] & CARD, 1)
    return faults + _recount_meld(deal, pools, (1 << len(pools)) - 1)


@helper
def _is_let_through(change: int, luck: float) -> bool:
    for _ in range(abs(change)):
        luck *= 1 / LENIENCY if change > 0 else LENIENCY
    return luck < 1


def _walk(
    cells: Cells,
    shared: Cells,
    pools: Numbers,
    slots: Numbers,
    cards: Numbers,
    odds: Odds,
    key: int,
    swaps: int,
    deals: Numbers,
) -> bool:
    """Fill `deals`, with so many swaps for each card between them. Return whether any fits."""
    deal, size = lane_of(cells, shared, cells, 0), len(cards)  # for its trump and its rules
    _shuffle(cards, key)
    faults, draws, repairs = _fill(deal, pools, slots, cards), size, 0
    for done in range(len(deals)):
        if not swaps:
            _shuffle(cards, int(random_bits(np.uint64(key), size + done) >> np.uint64(1)))
        steps = size * (swaps + SETTLING * (done == 0)) if swaps else 0
        while size and (steps > 0 or faults):
            steps, repairs = steps - (faults == 0), repairs + 1 if faults else 0
            if repairs > MOST_REPAIRS:
                return False
            bits, draws = random_bits(np.uint64(key), draws), draws + 2
            one, other = random_below(bits, size), random_below(bits >> HALF, size)
            is_from_kitty = (cards[one] | cards[other]) & FROM_KITTY
            if is_from_kitty and slots[one, DEALT_TO] != slots[other, DEALT_TO]:
                continue
            given, taken = cards[one] & CARD, cards[other] & CARD
            here, there = slots[one, STAYS_WITH], slots[other, STAYS_WITH]
            luck = random_below(random_bits(np.uint64(key), draws - 1), 1 << 30) / (1 << 30)
            luck *= (
                odds[here, given] * odds[there, taken] / (odds[here, taken] * odds[there, given])
            )
            giving, taking = slots[one, POOLS], slots[other, POOLS]
            change = _exchange(pools, giving, taking, given, taken)
            # Meld is slow to count, and cannot save a swap from a deal that fits.
            counted = giving ^ taking if faults or _is_let_through(change, luck) else 0
            change += _recount_meld(deal, pools, counted)
            if _is_let_through(change, luck) or repairs % STUCK >= STUCK - size:
                cards[one], cards[other], faults = cards[other], cards[one], faults + change
            else:
                _exchange(pools, giving, taking, taken, given)
                _recount_meld(deal, pools, counted)
        for place in range(size):
            deals[done, place] = cards[place] & CARD
    return faults == 0


POOLS_SLOTS_CARDS = tuple(array(np.int64, dimensions) for dimensions in (3, 2, 1))
_WALK = (*TABLE, *POOLS_SLOTS_CARDS, array(np.float64, 2), INTEGER, INTEGER, array(np.int64, 2))


def sample(
    table: tuple[Cells, Cells],
    bounds: tuple[Numbers, Numbers, Numbers],
    count: int,
    key: int,
    swaps: int,
    odds: Odds = EVEN,
) -> Numbers:
    """The card in each slot, [deal, slot], for so many deals; or for none, if none fits.

    `table` gives the trump and the rules, and `bounds` is the pools, the slots and the cards. With
    more `swaps`, one deal is less like the next.
    """
    pools, slots, cards = bounds
    is_bound = (pools[:, FEWEST] > 0) | (pools[:, MOST] < 4) | (pools[:, MELD] > 0)
    swaps *= odds is not EVEN or bool(is_bound.any())  # or else a shuffle will do
    deals = np.empty((count, len(cards)), np.int64)
    fits = compiled(_walk, _WALK)(
        *table, pools.copy(), slots, cards.copy(), odds, key, swaps, deals
    )
    return deals if fits else deals[:0]
