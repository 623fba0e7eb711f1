"""An exact solver for the two-handed end game, in which both hands are known.

It is null-window alpha-beta search that remembers bounds on each position between tricks. A value
is the points that the player to move will take from here on, less those that the other will.
"""

from typing import NamedTuple

import numpy as np

from pinochle_sim.cards.cardsets import NO_CARDS, below, count, first, highest, minus, plus, suits
from pinochle_sim.cards.sets import Cards, Hand, count_bits, helper, stirred
from pinochle_sim.compiler.compiling import compiled
from pinochle_sim.compiler.intrinsics import lane_of
from pinochle_sim.compiler.signatures import INTEGER, TABLE, array
from pinochle_sim.engine.cancellation import stop_if_asked
from pinochle_sim.games.tricks import beaters_of, card_points, following, must_beat
from pinochle_sim.model.layout import LANES, Cells, Numbers
from pinochle_sim.model.state import Deal
from pinochle_sim.play.batch import Batch

# numba cannot cache recursion, so the search keeps a stack. These are the columns of a frame.
MOVER, LED, UNTRIED, TRIED, GAIN, ALPHA, BETA, FLOOR, BEST, BEST_CARD, AT_STAKE, FRAME = range(12)
KEY, LOW, HIGH, FAVOURITE, ENTRY = range(5)  # the columns of a remembered position
# The columns of a player's row: his two masks, then a weight for each card, then its points.
HELD, WEIGHT, POINTS, PLAYER = 0, 2, 26, 50
BOUNDLESS = 1 << 24


@helper
def _held(players: Numbers, seat: int) -> Hand:
    return Hand(Cards(players[seat, HELD]), Cards(players[seat, HELD + 1]), NO_CARDS, NO_CARDS)


@helper
def _hold(players: Numbers, seat: int, hand: Hand) -> None:
    players[seat, HELD], players[seat, HELD + 1] = hand.once.bits, hand.twice.bits


@helper
def _weight(players: Numbers, seat: int, card: Cards) -> int:
    return int(players[seat, WEIGHT + count_bits(card.bits - 1)])


@helper
def _points(players: Numbers, seat: int, card: Cards) -> int:
    return int(players[seat, POINTS + count_bits(card.bits - 1)])


@helper
def _set_up(deal: Deal, players: Numbers) -> None:
    """Weigh the cards as digits of one number, so that the cards gone name a position exactly."""
    weight = 2  # the lowest digit says who leads
    for seat in range(2):
        _hold(players, seat, deal.hands[seat])
        for bit in range(24):
            players[seat, WEIGHT + bit] = weight
            players[seat, POINTS + bit] = card_points(Cards(1 << bit), deal.rules)
            weight *= 1 + count(deal.hands[seat] & Cards(1 << bit))


@helper
def _legal(deal: Deal, hand: Cards, led: Cards) -> Cards:
    if not led:
        return hand
    duty = beaters_of(led, deal.trump) if must_beat(led, deal.trump, deal.rules) else NO_CARDS
    return following(hand, led, deal.trump, duty)


@helper
def _likeliest(cards: Cards, led: Cards, theirs: Cards, trump: Cards) -> Cards:
    """The card to try next. The sooner the best is found, the more of the rest is cut off."""
    if led:
        return first(highest(cards & beaters_of(led, trump)) or cards)
    safe = cards & ~below(theirs) & (suits(theirs) | trump if theirs & trump else cards)
    return first(highest(safe) or cards & ~suits(theirs) & ~trump or cards)


def _test(
    cells: Cells, shared: Cells, lane: int, players: Numbers, stack: Numbers, memory: Cells
) -> int:
    """A bound on the value, on the far side of the window in the first frame."""
    deal = lane_of(cells, shared, cells, lane)
    _set_up(deal, players)
    depth, gone, value, is_new = 0, 0, 0, True
    while True:
        frame = stack[depth]
        mover, led = frame[MOVER], Cards(frame[LED])
        is_settled, card = False, NO_CARDS
        if not is_new:  # back from trying a card
            tried = Cards(frame[TRIED])
            _hold(players, mover, plus(_held(players, mover), tried))
            gone -= _weight(players, mover, tried)
            value = frame[GAIN] + (value if stack[depth + 1, MOVER] == mover else -value)
            if value > frame[BEST]:
                frame[BEST], frame[BEST_CARD] = value, tried.bits
                frame[ALPHA] = max(frame[ALPHA], value)
        hand, key = _held(players, mover), gone + mover + 1
        entry = memory[stirred(key) & len(memory) - 1]
        if is_new:
            frame[UNTRIED], frame[FLOOR] = _legal(deal, hand.once, led).bits, frame[ALPHA]
            frame[BEST] = -BOUNDLESS if hand else 0
            if frame[AT_STAKE] <= frame[ALPHA] or -frame[AT_STAKE] >= frame[BETA]:
                is_settled = True
                value = frame[AT_STAKE] if frame[AT_STAKE] <= frame[ALPHA] else -frame[AT_STAKE]
            elif depth and not led and entry[KEY] == key:
                card = Cards(entry[FAVOURITE])
                is_settled = (
                    entry[LOW] >= min(frame[BETA], entry[HIGH]) or entry[HIGH] <= frame[ALPHA]
                )
                value = entry[HIGH] if entry[HIGH] <= frame[ALPHA] else entry[LOW]

        if not is_settled and frame[UNTRIED] and frame[ALPHA] < frame[BETA]:
            theirs = _held(players, 1 - mover).once
            card = card or _likeliest(Cards(frame[UNTRIED]), led, theirs, deal.trump)
            _hold(players, mover, minus(hand, card))
            gone += _weight(players, mover, card)
            _try(deal, players, frame, stack[depth + 1], card, is_last=not theirs)
            depth, is_new = depth + 1, True
            continue

        if not is_settled:
            value = frame[BEST]
            if hand and not led:
                _remember(entry, key, frame)
        if depth == 0:
            return value
        depth, is_new = depth - 1, False


@helper
def _try(
    deal: Deal, players: Numbers, frame: Numbers, after: Numbers, card: Cards, is_last: bool
) -> None:
    """Fill in the next frame, for the position after a card."""
    led, wins, gain = Cards(frame[LED]), False, 0
    if led:
        wins = bool(card & beaters_of(led, deal.trump))
        pot = _points(players, 1 - frame[MOVER], led) + _points(players, frame[MOVER], card)
        gain = (pot + deal.rules.last_trick * is_last) * (1 if wins else -1)
    frame[UNTRIED] &= ~card.bits
    frame[TRIED], frame[GAIN] = card.bits, gain
    after[MOVER], after[LED] = frame[MOVER] ^ (not wins), 0 if led else card.bits
    after[AT_STAKE] = frame[AT_STAKE] - abs(gain)
    after[ALPHA] = frame[ALPHA] - gain if wins else gain - frame[BETA]
    after[BETA] = frame[BETA] - gain if wins else gain - frame[ALPHA]


@helper
def _remember(entry: Cells, key: int, frame: Numbers) -> None:
    if entry[KEY] != key:
        entry[KEY], entry[LOW], entry[HIGH] = key, -BOUNDLESS, BOUNDLESS
    if frame[BEST] > frame[FLOOR]:
        entry[LOW] = frame[BEST]
    if frame[BEST] < frame[BETA]:
        entry[HIGH] = frame[BEST]
    entry[FAVOURITE] = frame[BEST_CARD]


_TEST = (*TABLE, INTEGER, array(np.int64, 2), array(np.int64, 2), array(np.int32, 2))


class Solution(NamedTuple):
    value: int
    card: int  # one that attains it


def solve(batch: Batch, hand: int) -> Solution:
    """Perfect play for the seat to act, on the true cards. The value includes any card led."""
    stop_if_asked()
    deal, rules = batch.stack.deal(hand), batch.rules
    table = batch.stack.tables[hand // LANES], batch.stack.shared, hand % LANES
    memory = np.zeros((1 << rules.tricks - deal.now.trick + 3, ENTRY), np.int32)
    players, stack = np.zeros((2, PLAYER), np.int64), np.zeros((26, FRAME), np.int64)
    root, test = stack[0], compiled(_test, _TEST)
    at_stake = rules.trick_points - deal.points[0] - deal.points[1]
    root[MOVER], root[LED], root[AT_STAKE] = deal.turn, deal.led.bits, at_stake
    # Asking only "is it above this?" cuts off far more than asking for the value, so bisect.
    low, high, card = -at_stake - 1, at_stake, first(deal.choices).bits
    while low < high:
        guess = (low + high) // 2
        root[ALPHA], root[BETA], root[BEST_CARD] = guess, guess + 1, card
        bound = test(*table, players, stack, memory)
        if bound > guess:
            low, card = bound, int(root[BEST_CARD])
        else:
            high = bound
    return Solution(low, card.bit_length() - 1)


def perfect_margins(batch: Batch) -> Numbers:
    """Seat 0's margin in each hand of an end game, if both play perfectly from here."""
    scored = batch.field("meld") + batch.field("points")
    to_come = [0 if batch.over else solve(batch, hand).value for hand in range(len(batch))]
    return np.asarray(scored[0] - scored[1] + np.where(batch.seat, -1, 1) * to_come)
