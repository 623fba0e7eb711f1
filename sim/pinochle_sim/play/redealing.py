"""Deal again, in the middle of a hand, the cards that the seat to act cannot see.

Another seat's hand must keep the cards that it is known to hold, have none that its play denied,
and meld no more than it showed. The kitty must end up with the bidding side, and no ace or trump
lies buried face down.
"""

from itertools import cycle

import numpy as np

from pinochle_sim.cards.cardsets import (
    ACES,
    EMPTY_HAND,
    NO_CARDS,
    count,
    either,
    first,
    less,
    minus,
    plus,
)
from pinochle_sim.cards.sets import Cards, Hand, count_bits, helper
from pinochle_sim.compiler.compiling import compiled
from pinochle_sim.compiler.intrinsics import lane_of
from pinochle_sim.compiler.signatures import INTEGER, TABLE, TRUTH, array
from pinochle_sim.engine.driver import PACK, random_bits
from pinochle_sim.engine.stack import Stack
from pinochle_sim.games.auction_games import may_meld
from pinochle_sim.games.counting import best_gain, meld_without_trump, melded
from pinochle_sim.games.tricks import card_points
from pinochle_sim.inputs.errors import PinochleError
from pinochle_sim.model.layout import LANES, Cells, Numbers
from pinochle_sim.model.seating import partner_of
from pinochle_sim.model.state import Deal
from pinochle_sim.model.view import View
from pinochle_sim.play.sampling import (
    ASIDE,
    BESIDES,
    DEALT_TO,
    FROM_KITTY,
    IS_SHOWN,
    KINDS,
    MELD,
    MOST,
    POOL_ROWS,
    POOLS,
    POOLS_SLOTS_CARDS,
    SHOWN,
    SLOT_COLUMNS,
    STAYS_WITH,
    sample,
)

SWAPS = 1  # for each card. A search wants many deals more than it wants them unlike


@helper
def _together(one: Hand, other: Hand) -> Hand:
    return plus(plus(plus(plus(one, other.once), other.twice), other.thrice), other.fourfold)


@helper
def _known(deal: Deal, seat: int) -> Hand:
    """What the seat to act knows a seat to hold."""
    view = View(deal)
    known = either(deal.shown[seat], view.given if seat == view.partner else EMPTY_HAND)
    return deal.hand if seat == deal.turn else known


@helper
def _list(hand: Hand, cards: Numbers, start: int, mark: int) -> None:
    for place in range(start, start + count(hand)):
        cards[place] = count_bits(first(hand).bits - 1) + mark
        hand = minus(hand, first(hand))


@helper
def _bound(pool: Numbers, denied: Cards, besides: Hand) -> None:
    for card in range(KINDS):
        pool[MOST, card] = 0 if denied & Cards(1 << card) else 4
        pool[BESIDES, card] = count(besides & Cards(1 << card))


def _describe(
    cells: Cells, shared: Cells, melds_shown: bool, pools: Numbers, slots: Numbers, cards: Numbers
) -> tuple[int, int]:
    """Set out the sampler's bounds, with a pool for each seat. Return its slots' count, and a key.

    Of the other hands this reads only what is open to all: their sizes, and their meld.
    """
    deal = lane_of(cells, shared, cells, 0)
    hidden, rules, bidder = minus(View(deal).outstanding, deal.upcard), deal.rules, deal.bidder
    astray = deal.kitty & ~(ACES | deal.trump) if deal.turn != bidder else EMPTY_HAND
    passed_to = partner_of(bidder, rules) if melds_shown and rules.pass_cards else -1
    sizes = pools[ASIDE, MELD]  # room to count in, since what lies aside melds nothing
    for seat in range(rules.seats):
        known = _known(deal, seat)
        hidden = hidden if seat == deal.turn else less(hidden, known)
        sizes[seat] = count(deal.hands[seat]) - count(known)
        besides = _together(known, deal.played[seat])
        astray = less(astray, besides) if (seat == bidder) | (seat == passed_to) else astray
        _bound(pools[seat], deal.lacks[seat], besides)
        if melds_shown and seat != deal.turn and may_meld(deal, seat):
            meld = pools[seat, MELD]
            shown = melded(_together(deal.hands[seat], deal.played[seat]), deal.trump, rules)
            meld[SHOWN], meld[SHOWN + 1] = shown.once.bits, shown.twice.bits
            meld[SHOWN + 2], meld[SHOWN + 3] = shown.thrice.bits, shown.fourfold.bits
            meld[IS_SHOWN] = 1
    _bound(pools[ASIDE], ACES | deal.trump if deal.kitty else NO_CARDS, EMPTY_HAND)
    sizes[ASIDE] = count(hidden) - sizes[0] - sizes[1] - sizes[2] - sizes[3]

    # The kitty's cards start in the first slots, which must be those that they can have reached.
    astray, place = less(astray, less(astray, hidden)), 0
    _list(astray, cards, 0, FROM_KITTY)
    _list(less(hidden, astray), cards, count(astray), 0)
    for is_reached in (True, False):
        for pile in range(ASIDE + 1):
            is_the_bidders = (pile == bidder) | (pile == ASIDE)
            reach = sizes[pile] if is_the_bidders else rules.pass_cards * (pile == passed_to)
            for each in range(sizes[pile]):
                if (each < reach) == is_reached:
                    slots[place, POOLS], slots[place, STAYS_WITH] = 1 << pile, pile
                    slots[place, DEALT_TO], place = is_reached, place + 1
    sizes[: ASIDE + 1] = 0
    key = random_bits(np.uint64(deal.luck), deal.now.step * 4 + deal.turn)
    return count(hidden), int(key >> np.uint64(2))


@helper
def _dealt_to(pile: int, slots: Numbers, cards: Numbers) -> Hand:
    hand = EMPTY_HAND
    for place in range(len(cards)):
        hand = plus(hand, Cards((slots[place, STAYS_WITH] == pile) << cards[place]))
    return hand


@helper
def _points_in(deal: Deal, hand: Hand) -> int:
    points = 0
    while hand:
        points += card_points(first(hand), deal.rules)
        hand = minus(hand, first(hand))
    return points


def _hand_out(cells: Cells, shared: Cells, slots: Numbers, deals: Numbers, key: int) -> None:
    """Give each lane one of the deals, and luck of its own."""
    for lane in range(len(deals)):
        deal, cards = lane_of(cells, shared, cells, lane), deals[lane]
        view = View(deal)
        for seat in range(deal.rules.seats):
            if seat != view.seat:
                deal.hands[seat] = _together(_known(deal, seat), _dealt_to(seat, slots, cards))
            if seat != view.seat and deal.rules.has_auction:
                held = _together(deal.hands[seat], deal.played[seat])
                deal.sure_meld[seat] = meld_without_trump(held, deal.rules)
                deal.best_meld[seat] = deal.sure_meld[seat] + best_gain(held, deal.rules)
            if seat != view.seat and seat != view.partner:
                deal.given[seat] = EMPTY_HAND  # what the opponents passed is not known
        if deal.kitty and not view.is_bidder:
            buried = _dealt_to(ASIDE, slots, cards)
            deal.buried_points += _points_in(deal, buried) - _points_in(deal, deal.buried)
            deal.buried = buried
        # The stock, or a kitty not yet taken, is at the end of the pack, short of any upcard.
        place = count(deal.rules.pack) * deal.rules.copies - (deal.upcard != NO_CARDS)
        for slot in range(0 if deal.kitty else len(cards)):
            if slots[slot, STAYS_WITH] == ASIDE:
                place -= 1
                cells[PACK + place, lane] = 1 << cards[slot]
        deal.luck = int(random_bits(np.uint64(key + 1), lane) >> np.uint64(33))


_DESCRIBE = (*TABLE, TRUTH, *POOLS_SLOTS_CARDS)
_HAND_OUT = (*TABLE, array(np.int64, 2), array(np.int64, 2), INTEGER)


def room_for(count: int) -> int:
    """The lanes in the tables that so many deals of one position take up."""
    return -(-count // LANES) * LANES


def redeal(stack: Stack, count: int, melds_shown: bool, first_round: int) -> None:
    """Deal the hidden cards `count` ways for each position, which has tables of its own."""
    slots = np.empty((len(stack.rules.pack), SLOT_COLUMNS), np.int64)
    cards = np.empty(len(slots), np.int64)
    for number, cells in zip(cycle(range(room_for(count) // LANES)), stack.tables):
        table, pools = (cells, stack.shared), np.zeros((ASIDE + 1, POOL_ROWS, KINDS), np.int64)
        size, key = compiled(_describe, _DESCRIBE)(*table, melds_shown, pools, slots, cards)
        key += 2 * (first_round + number)
        lanes = min(count - number * LANES, LANES)
        if not len(deals := sample(table, (pools, slots, cards[:size]), lanes, key, SWAPS)):
            raise PinochleError(
                "No deal of the hidden cards fits all that has been seen. Check the cards."
            )
        compiled(_hand_out, _HAND_OUT)(*table, slots, deals, key)
