"""Deal the cards that a seat cannot see again, consistently with all that it has seen.

Another seat's hand must keep the cards that it is known to hold, have none that its play denied,
and meld no more than it showed. The kitty must end up with the bidding side, and no ace or trump
lies buried face down. Rejecting whole deals would almost never finish late in a hand, so a shuffle
is mended by swapping cards. Further swaps that keep it right then walk evenly among such deals.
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
from pinochle_sim.cards.sets import Cards, Hand, helper
from pinochle_sim.compiler.compiling import compiled
from pinochle_sim.compiler.intrinsics import lane_of
from pinochle_sim.compiler.signatures import INTEGER, TABLE, TRUTH, array
from pinochle_sim.engine.driver import HALF, PACK, random_below, random_bits
from pinochle_sim.engine.stack import Stack
from pinochle_sim.games.auction_games import may_meld
from pinochle_sim.games.counting import best_gain, meld_without_trump, melded
from pinochle_sim.games.tricks import card_points
from pinochle_sim.inputs.errors import PinochleError
from pinochle_sim.model.layout import LANES, Cells
from pinochle_sim.model.seating import partner_of
from pinochle_sim.model.state import Deal
from pinochle_sim.model.view import View

# The hidden cards lie in five piles: the seats' hands, and the stock, kitty or buried cards.
ASIDE = 4
# What is noted for each pile: four hands of four cells each, then single cells.
KNOWN, PLAYED, SHOWN, DEALT, DENIED, FAULTS, NOTES = 0, 4, 8, 12, 16, 17, 18
MOST_REPAIRS, ATTEMPTS = 200_000, 16


@helper
def _get(notes: Cells, pile: int, at: int) -> Hand:
    once, twice = Cards(notes[pile, at]), Cards(notes[pile, at + 1])
    return Hand(once, twice, Cards(notes[pile, at + 2]), Cards(notes[pile, at + 3]))


@helper
def _put(notes: Cells, pile: int, at: int, hand: Hand) -> None:
    notes[pile, at], notes[pile, at + 1] = hand.once.bits, hand.twice.bits
    notes[pile, at + 2], notes[pile, at + 3] = hand.thrice.bits, hand.fourfold.bits


@helper
def _together(one: Hand, other: Hand) -> Hand:
    return plus(plus(plus(plus(one, other.once), other.twice), other.thrice), other.fourfold)


@helper
def _take_notes(deal: Deal, notes: Cells, cards: Cells, piles: Cells) -> int:
    """List the hidden cards and the piles that they fill, and return how many there are.

    Of the other hands this reads only what is open to all: their sizes, and their meld.
    """
    view, filled = View(deal), 0
    hidden = minus(view.outstanding, deal.upcard)
    for seat in range(deal.rules.seats):
        known = either(deal.shown[seat], view.given if seat == view.partner else EMPTY_HAND)
        known = deal.hand if seat == deal.turn else known
        hidden = hidden if seat == deal.turn else less(hidden, known)
        _put(notes, seat, KNOWN, known)
        _put(notes, seat, PLAYED, _together(known, deal.played[seat]))
        _put(
            notes,
            seat,
            SHOWN,
            melded(_together(deal.hands[seat], deal.played[seat]), deal.trump, deal.rules),
        )
        notes[seat, DENIED] = deal.lacks[seat].bits
        for _ in range(count(deal.hands[seat]) - count(known)):
            piles[filled] = seat
            filled += 1
    notes[ASIDE, DENIED] = (ACES | deal.trump).bits if deal.kitty else 0
    size = count(hidden)
    for place in range(size):
        piles[place] = piles[place] if place < filled else ASIDE
        cards[place] = first(hidden).bits
        hidden = minus(hidden, first(hidden))
    return size


@helper
def _faults(deal: Deal, notes: Cells, pile: int, melds_shown: bool) -> int:
    """How many cards in a pile contradict what has been seen."""
    dealt = _get(notes, pile, DEALT)
    faults = count(dealt & Cards(notes[pile, DENIED]))
    if melds_shown and pile != ASIDE and may_meld(deal, pile):
        whole_hand = _together(_get(notes, pile, PLAYED), dealt)
        shown, meld = _get(notes, pile, SHOWN), melded(whole_hand, deal.trump, deal.rules)
        faults += count(meld.once & ~shown.once) + count(meld.twice & ~shown.twice)
        if whole_hand.thrice:
            faults += count(meld.thrice & ~shown.thrice) + count(meld.fourfold & ~shown.fourfold)
    return faults


@helper
def _is_denied(notes: Cells, cards: Cells, piles: Cells, one: int, other: int) -> bool:
    """Whether a swap would give a pile a card that it is known to lack."""
    return bool(cards[one] & notes[piles[other], DENIED] | cards[other] & notes[piles[one], DENIED])


@helper
def _kitty_astray(deal: Deal, notes: Cells, melds_shown: bool) -> int:
    """How many of the kitty's cards are neither the bidder's, nor buried, nor passed back."""
    if not deal.kitty or deal.turn == deal.bidder:
        return 0
    astray = less(deal.kitty & ~(ACES | deal.trump), _get(notes, deal.bidder, PLAYED))
    astray = less(less(astray, _get(notes, deal.bidder, DEALT)), _get(notes, ASIDE, DEALT))
    if not (melds_shown and deal.rules.pass_cards):
        return count(astray)
    partner = partner_of(deal.bidder, deal.rules)
    lost = less(less(astray, _get(notes, partner, PLAYED)), _get(notes, partner, DEALT))
    return max(count(lost), count(astray) - deal.rules.pass_cards)


@helper
def _swap(notes: Cells, cards: Cells, piles: Cells, one: int, other: int) -> None:
    given, taken = Cards(cards[one]), Cards(cards[other])
    _put(notes, piles[one], DEALT, plus(minus(_get(notes, piles[one], DEALT), given), taken))
    _put(notes, piles[other], DEALT, plus(minus(_get(notes, piles[other], DEALT), taken), given))
    cards[one], cards[other] = cards[other], cards[one]


@helper
def _points_in(deal: Deal, hand: Hand) -> int:
    points = 0
    while hand:
        points += card_points(first(hand), deal.rules)
        hand = minus(hand, first(hand))
    return points


@helper
def _hand_out(deal: Deal, notes: Cells) -> None:
    view = View(deal)
    for seat in range(deal.rules.seats):
        deal.hands[seat] = _together(_get(notes, seat, KNOWN), _get(notes, seat, DEALT))
        if seat != view.seat and deal.rules.has_auction:
            held = _together(deal.hands[seat], deal.played[seat])
            deal.sure_meld[seat] = meld_without_trump(held, deal.rules)
            deal.best_meld[seat] = deal.sure_meld[seat] + best_gain(held, deal.rules)
        if seat != view.seat and seat != view.partner:
            deal.given[seat] = EMPTY_HAND  # what the opponents passed is not known
    if deal.kitty and not view.is_bidder:
        buried = _get(notes, ASIDE, DEALT)
        deal.buried_points += _points_in(deal, buried) - _points_in(deal, deal.buried)
        deal.buried = buried


def _redeal(
    cells: Cells, shared: Cells, work: Cells, batch: int, melds_shown: bool, lanes: int
) -> bool:
    """Give so many lanes each its own deal. Return whether any deal fits."""
    deal = lane_of(cells, shared, cells, 0)
    notes, cards, piles = work[: ASIDE + 1], work[ASIDE + 1], work[ASIDE + 2]
    size = _take_notes(deal, notes, cards, piles)
    key = random_bits(random_bits(np.uint64(deal.luck), deal.now.step * 4 + deal.turn), batch)
    for place in range(size):
        other = random_below(random_bits(key, place), place + 1)
        cards[place], cards[other] = cards[other], cards[place]
    for place in range(size):
        _put(
            notes, piles[place], DEALT, plus(_get(notes, piles[place], DEALT), Cards(cards[place]))
        )
    faults = astray = _kitty_astray(deal, notes, melds_shown)
    for pile in range(ASIDE + 1):
        notes[pile, FAULTS] = _faults(deal, notes, pile, melds_shown)
        faults += notes[pile, FAULTS]

    draws, lane, until = size, 0, 4 * size
    while lane < lanes:
        bits = random_bits(key, draws)
        draws += 1
        one, other = random_below(bits, size), random_below(bits >> HALF, size)
        if size and piles[one] == piles[other]:
            cards[one], cards[other] = cards[other], cards[one]
        elif size and (faults > 0 or not _is_denied(notes, cards, piles, one, other)):
            _swap(notes, cards, piles, one, other)
            in_one = _faults(deal, notes, piles[one], melds_shown)
            in_other = _faults(deal, notes, piles[other], melds_shown)
            now_astray = _kitty_astray(deal, notes, melds_shown)
            change = in_one - notes[piles[one], FAULTS] + in_other - notes[piles[other], FAULTS]
            change += now_astray - astray
            # While mending, an occasional step back gets out of dead ends.
            if change <= 0 or (faults > 0 and change == 1 and draws % 64 == 0):
                notes[piles[one], FAULTS], notes[piles[other], FAULTS] = in_one, in_other
                faults, astray = faults + change, now_astray
            else:
                _swap(notes, cards, piles, one, other)
        if faults > 0 and draws >= MOST_REPAIRS:
            return False
        if faults > 0:
            until = draws + 4 * size
        elif draws >= until:
            _deal_lane(cells, shared, work, lane, size)
            lane_of(cells, shared, cells, lane).luck = int(bits >> np.uint64(33))
            lane, until = lane + 1, draws + size
    return True


@helper
def _deal_lane(cells: Cells, shared: Cells, work: Cells, lane: int, size: int) -> None:
    deal = lane_of(cells, shared, cells, lane)
    _hand_out(deal, work[: ASIDE + 1])
    if not deal.kitty:
        # The stock or the kitty is at the end of the pack, short of any upcard.
        place = count(deal.rules.pack) * deal.rules.copies - (deal.upcard != NO_CARDS)
        for hidden in range(size):
            if work[ASIDE + 2, hidden] == ASIDE:
                place -= 1
                cells[PACK + place, lane] = work[ASIDE + 1, hidden]


_REDEAL = (*TABLE, array(np.int32, 2), INTEGER, TRUTH, INTEGER)


def room_for(count: int) -> int:
    """The lanes in the tables that so many deals of one position take up."""
    return -(-count // LANES) * LANES


def redeal(stack: Stack, count: int, melds_shown: bool, first_round: int) -> None:
    """Deal the hidden cards `count` ways for each position, which has tables of its own."""
    work = np.empty((ASIDE + 3, max(NOTES, len(stack.rules.pack))), np.int32)
    for number, table in zip(cycle(range(room_for(count) // LANES)), stack.tables):
        lanes = min(count - number * LANES, LANES)
        for attempt in range(ATTEMPTS):  # mending can stall, but seldom from two shuffles running
            work.fill(0)
            key = first_round + number + (attempt << 32)
            if compiled(_redeal, _REDEAL)(table, stack.shared, work, key, melds_shown, lanes):
                break
        else:
            raise PinochleError(
                "No deal of the hidden cards fits all that has been seen. Check the cards."
            )
