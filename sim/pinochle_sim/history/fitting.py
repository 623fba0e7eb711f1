"""Deal a story's hidden cards at random, evenly among the deals that keep its bounds.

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
from pinochle_sim.engine.cancellation import stop_if_asked
from pinochle_sim.engine.driver import HALF, random_below, random_bits
from pinochle_sim.engine.stack import Stack
from pinochle_sim.games.counting import melded
from pinochle_sim.history.bounds import Bounds
from pinochle_sim.model.layout import Cells, Numbers
from pinochle_sim.model.state import Deal, TableRules

Odds = NDArray[np.float64]
"""How much likelier each card is to stay with each seat, or ASIDE: [seat, card]."""

# A pool's rows. In LAYERS are its hand and its shown meld as four sets each, and two numbers.
HELD, FEWEST, MOST, CHANGE, LAYERS = range(5)
HAND, SHOWN, IS_SHOWN, UNSHOWN = 0, 4, 8, 9
POOLS, DEALT_TO, STAYS_WITH = range(3)  # a slot's columns
CARD, FROM_KITTY = 31, 32  # the bits of a card
LENIENCY = 1 / 256  # the chance of letting one more fault through
SWAPS_FOR_A_CARD = 4  # between one deal and the next
MOST_REPAIRS = 2_000_000
AT_ONCE = 1024


@helper
def _hand(layers: Numbers, at: int) -> Hand:
    once, twice = Cards(layers[at]), Cards(layers[at + 1])
    return Hand(once, twice, Cards(layers[at + 2]), Cards(layers[at + 3]))


@helper
def _change(pools: Numbers, pool: int, card: int, by: int) -> int:
    """Put a card into a pool or take one out, and return the change in its faults."""
    fewer = pools[pool, HELD, card] + min(by, 0)
    pools[pool, HELD, card] += by
    layer = fewer + pools[pool, CHANGE, card]
    if 0 <= layer < 4:
        pools[pool, LAYERS, HAND + layer] ^= 1 << card
    return by * (int(fewer >= pools[pool, MOST, card]) - int(fewer < pools[pool, FEWEST, card]))


@helper
def _unshown(layers: Numbers, trump: Cards, rules: TableRules) -> int:
    """How many cards the pool would have had to show, beyond those that were."""
    return count(less(melded(_hand(layers, HAND), trump, rules), _hand(layers, SHOWN)))


@helper
def _exchange(
    deal: Deal, pools: Numbers, slots: Numbers, one: int, other: int, given: int, taken: int
) -> int:
    """Move a card from one slot to another and a card back; return the change in faults."""
    change, pool, differing = 0, 0, slots[one, POOLS] ^ slots[other, POOLS]
    while differing >> pool:
        if differing >> pool & 1:
            by = 1 if slots[one, POOLS] >> pool & 1 else -1
            change += _change(pools, pool, given, -by) + _change(pools, pool, taken, by)
            layers = pools[pool, LAYERS]
            if layers[IS_SHOWN]:
                unshown = _unshown(layers, deal.trump, deal.rules)
                change += unshown - layers[UNSHOWN]
                layers[UNSHOWN] = unshown
        pool += 1
    return change


def _walk(
    cells: Cells,
    shared: Cells,
    pools: Numbers,
    slots: Numbers,
    cards: Numbers,
    odds: Odds,
    faults: int,
    key: int,
    deals: Numbers,
) -> int:
    """Fill `deals`, and return how many fit before the mending was given up."""
    deal = lane_of(cells, shared, cells, 0)  # for its trump and its rules
    size, draws, steps, repairs, done = len(cards), 0, 0, 0, 0
    while done < len(deals) and repairs < MOST_REPAIRS:
        bits, luck = random_bits(np.uint64(key), draws), random_bits(np.uint64(key), draws + 1)
        one, other = random_below(bits, size), random_below(bits >> HALF, size)
        draws, steps, repairs = draws + 2, steps + (faults == 0), repairs + 1 if faults else 0
        given, taken = cards[one] & CARD, cards[other] & CARD
        is_from_kitty = (cards[one] | cards[other]) & FROM_KITTY
        if not is_from_kitty or slots[one, DEALT_TO] == slots[other, DEALT_TO]:
            here, there = slots[one, STAYS_WITH], slots[other, STAYS_WITH]
            change = _exchange(deal, pools, slots, one, other, given, taken)
            chance = (
                odds[here, taken] * odds[there, given] / (odds[here, given] * odds[there, taken])
            )
            for _ in range(abs(change)):
                chance *= LENIENCY if change > 0 else 1 / LENIENCY
            if random_below(luck, 1 << 30) < chance * (1 << 30):
                cards[one], cards[other], faults = cards[other], cards[one], faults + change
            else:
                _exchange(deal, pools, slots, one, other, taken, given)
        if faults == 0 and steps >= SWAPS_FOR_A_CARD * size:
            for place in range(size):
                deals[done, place] = cards[place] & CARD
            done, steps = done + 1, 0
    return done


_NUMBERS = [array(np.int64, dimensions) for dimensions in (3, 2, 1)]
_WALK = (*TABLE, *_NUMBERS, array(np.float64, 2), INTEGER, INTEGER, array(np.int64, 2))


def fitting_deals(bounds: Bounds, size: int, random: np.random.Generator, odds: Odds) -> Numbers:
    """The card in each slot, [deal, slot], for so many deals; or for none, if none fits."""
    kitty = [CARDS.index(card) + FROM_KITTY for card in bounds.kitty]
    hidden = random.permutation([CARDS.index(card) for card in bounds.cards])
    cards = np.array([*kitty, *hidden], np.int64)
    slots = np.array([(0, slot.dealt_to, slot.stays_with) for slot in bounds.slots], np.int64)
    table = Stack.empty(bounds.rules, 1)
    table.deal(0).trump = trump = Cards.of(card for card in CARDS if card[1] == bounds.story.trump)
    pools, faults = np.zeros((len(bounds.pools), LAYERS + 1, len(CARDS)), np.int64), 0
    for place, (pool, rows) in enumerate(zip(bounds.pools, pools, strict=True)):
        slots[pool.slots, POOLS] |= 1 << place
        held = np.bincount(cards[pool.slots] & CARD, minlength=len(CARDS))
        rows[:LAYERS] = held, pool.fewest, pool.most, pool.change_when_shown
        faults += np.maximum(pool.fewest - held, 0).sum() + np.maximum(held - pool.most, 0).sum()
        if pool.shown is not None:
            layers = rows[LAYERS]
            layers[:IS_SHOWN] = *_layers(held + pool.change_when_shown), *_layers(pool.shown)
            unshown = _unshown(layers, trump, table.deal(0).rules)
            layers[IS_SHOWN], layers[UNSHOWN], faults = True, unshown, faults + unshown
    deals, walk = np.zeros((size + 2, len(cards)), np.int64), compiled(_walk, _WALK)
    for start in range(0, len(deals), AT_ONCE):
        stop_if_asked()
        some, key = deals[start : start + AT_ONCE], random.integers(2**63)
        found = walk(table.tables[0], table.shared, pools, slots, cards, odds, faults, key, some)
        if found < len(some):
            return deals[:0]
        faults = 0
    return deals[2:]  # the first ones remember the mending


def _layers(held: Numbers) -> list[int]:
    return [int((held > layer) @ (1 << np.arange(len(CARDS)))) for layer in range(4)]
