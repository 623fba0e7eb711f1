"""The compiled part of `master`: value each choice, and take the best.

A choice's value is one hidden layer: the rows that its facts pick are summed, cut off at zero,
and multiplied by the network's first row. It is all in whole numbers, so every processor agrees.
"""

from collections.abc import Callable
from functools import cache
from typing import Any

from pinochle_sim.cards.cardsets import NINES, SPADES
from pinochle_sim.cards.sets import Cards, count_bits, helper, small
from pinochle_sim.compiler.consulting import filled_in
from pinochle_sim.compiler.loops import address_of, network_loop, shape_of
from pinochle_sim.compiler.vectors import ROWS, WIDTH, cells_at, output, rows_of, summed
from pinochle_sim.model.script import Stage
from pinochle_sim.model.state import Deal
from pinochle_sim.model.view import View
from pinochle_sim.rules.house import Rules
from pinochle_strategies.master.facts import auction, contract, stock, tricks
from pinochle_strategies.master.facts.common import suit_of
from pinochle_strategies.tips.published.bidding import jump_that_shows_meld

NETWORKS = {Stage.BID: 1, Stage.TRUMP: 1, Stage.BURY: 1, Stage.PASS: 2, Stage.THROW_IN: 1}
NETWORKS |= {Stage.PLAY: 4, Stage.MELD: 1}
"""How many networks each stage has, for its different situations."""

# Asked to, a kernel leaves a note for each lane: these cells, the value of each option, the rows
# that all the options share, and each option's own. The cell before the notes counts them.
NETWORK, SHARED, OWN, ROWS_USED, OFFERED, JUMP, VALUES = range(7)
MOST_OPTIONS, MOST_SHARED, MOST_OWN = 24, 40, 20
SHARED_ROWS = VALUES + MOST_OPTIONS
OWN_ROWS = SHARED_ROWS + MOST_SHARED
NOTE = OWN_ROWS + MOST_OPTIONS * MOST_OWN
PASS, LOWEST_BID, SHOWING_MELD = range(3)

# Each copy of the templates below has these filled in.
situation: Any = None
suit: Any = None
option: Any = None
has_suits = False
best_of: Any = None


@helper
def _note_rows(note: int, place: int, rows: tuple[int, ...]) -> int:
    if note:
        for each in range(len(rows)):
            cells_at(note)[place + each] = rows[each]
    return place + len(rows)


def _best(view: View, offered: int, weights: int, note: int) -> int:
    """The option with the highest value; of equals, the first."""
    network, known, facts = situation(view)
    weights += network * ROWS * WIDTH
    rows, start = rows_of(facts, 1)
    shared, noted = summed(weights, rows), _note_rows(note, SHARED_ROWS, rows)

    # A suit's facts have four runs of rows: as any suit or as the option's, special or not.
    suits = (
        suit(view, known, suit_of(0)),
        suit(view, known, suit_of(1)),
        suit(view, known, suit_of(2)),
        suit(view, known, suit_of(3)),
    )
    size = rows_of(suits[0][1], 0)[1]
    for is_special, of_suit in suits:
        suit_rows = rows_of(of_suit, start + size * is_special)[0]
        shared += summed(weights, suit_rows)
        noted = _note_rows(note, noted, suit_rows)

    best, most = 0, -(2**31)
    for place in range(4 if has_suits else 1):
        left = offered & SPADES.bits << place if has_suits else offered
        if not left:
            continue
        suit_rows = rows_of(suits[place][1], start + size * (2 + suits[place][0]))[0]
        with_suit = shared + summed(weights, suit_rows) if has_suits else shared
        while left:
            choice = count_bits((left & -left) - 1)
            left &= left - 1
            own_rows, end = rows_of(option(view, known, choice), start + 4 * size)
            value = output(weights, with_suit + summed(weights, own_rows))
            if value > most or (value == most and choice < best):
                best, most = choice, value
            if note:
                first = OWN_ROWS + choice * MOST_OWN
                last = _note_rows(note, first, own_rows)
                last = _note_rows(note, last, suit_rows) if has_suits else last
                cells = cells_at(note)
                cells[VALUES + choice], cells[OWN], cells[ROWS_USED] = value, last - first, end
                cells[NETWORK], cells[SHARED], cells[OFFERED] = (
                    network,
                    noted - SHARED_ROWS,
                    offered,
                )
    return best


@helper
def _next_note(notes: int) -> int:
    """The address of this lane's note, or 0 if none is wanted."""
    if not notes:
        return 0
    count = cells_at(notes)[0]
    cells_at(notes)[0] = count + 1
    note = notes + 4 * (1 + count * NOTE)
    cells_at(note)[OFFERED] = 0
    return note


def _choose(deal: Deal, is_asked: bool, addresses: tuple[float, float]) -> None:
    note = _next_note(int(addresses[1]))
    offered = deal.choices.bits if deal.trump else (deal.choices & NINES).bits  # a card for a suit
    if is_asked and (note or offered & offered - 1):
        best = Cards(1 << best_of(View(deal), offered, int(addresses[0]), note))
        deal.choices = best


def _bid(deal: Deal, is_asked: bool, addresses: tuple[float, float]) -> None:
    note = _next_note(int(addresses[1]))
    if is_asked and not deal.limit:  # a tip that valued the hand has the say
        view = View(deal)
        jump = max(jump_that_shows_meld(view), 0) if view.rules.copies == 4 else 0
        offered = 1 << PASS | 1 << LOWEST_BID | (jump > 0) << SHOWING_MELD
        call = best_of(view, offered, int(addresses[0]), note)
        # Whatever the weights, an auction must end.
        out_of_reach = view.rules.first_bid + view.best_meld + 2 * view.rules.trick_points
        call = PASS if deal.lowest_bid > out_of_reach else call
        deal.jump = jump * (call == SHOWING_MELD)
        deal.limit = small((deal.lowest_bid + deal.jump) * (call != PASS))
        if note:
            cells_at(note)[JUMP] = jump


def _valuing(*facts: Callable[..., Any], has_suits: bool = True) -> Any:
    names = dict(zip(("situation", "suit", "option"), facts, strict=True))
    return filled_in(_best, has_suits=has_suits, **names)


_best_in_tricks = _valuing(tricks.situation, tricks.suit, tricks.option)
_best_with_stock = _valuing(stock.situation, stock.suit, stock.option)
_best_to_put_away = _valuing(contract.situation, contract.suit, contract.card_option)


@helper
def _best_card(view: View, offered: int, weights: int, note: int) -> int:
    best_card = (
        _best_with_stock(view, offered, weights, note)
        if view.stock_lasts
        else _best_in_tricks(view, offered, weights, note)
    )
    return int(best_card)


_BEST = {
    Stage.BID: _valuing(auction.bid_situation, auction.suit, auction.bid_option, has_suits=False),
    Stage.TRUMP: _valuing(auction.trump_situation, auction.suit, auction.trump_option),
    Stage.BURY: _best_to_put_away,
    Stage.PASS: _best_to_put_away,
    Stage.THROW_IN: _valuing(
        contract.situation, contract.suit, contract.throw_in_option, has_suits=False
    ),
    Stage.PLAY: _best_card,
    Stage.MELD: _valuing(stock.meld_situation, stock.suit, stock.meld_option, has_suits=False),
}


@cache
def _consulting(stage: Stage, has_auction: bool) -> Any:
    best_of = _best_in_tricks if stage is Stage.PLAY and has_auction else _BEST[stage]
    return filled_in(_bid if stage is Stage.BID else _choose, best_of=best_of)


def kernel_for(stage: Stage, rules: Rules) -> int:
    """The address of a stage's kernel. Its parameters are those of the weights and of any notes."""
    return address_of(network_loop(_consulting(stage, rules.has_auction), shape_of(rules)))
