"""The compiled part of `master`: value each choice, and take the best.

A choice's value is one hidden layer: the rows that its facts pick are summed, cut off at zero,
and multiplied by the network's first row. It is all in whole numbers, so every processor agrees.
"""

from collections.abc import Callable
from functools import cache
from math import inf
from typing import Any

import numpy as np

from pinochle_sim.cards.cardsets import (
    NINES,
    NO_CARDS,
    SPADES,
    first,
    suits,
)
from pinochle_sim.cards.sets import Cards, count_bits, helper, small
from pinochle_sim.compiler.constants import shape_of
from pinochle_sim.compiler.consulting import filled_in
from pinochle_sim.compiler.loops import address_of, network_loop
from pinochle_sim.compiler.networks import (
    MOST_OPTIONS,
    OPTION_CELLS,
    POSITION_CELLS,
    Describer,
    Passes,
    Sizes,
)
from pinochle_sim.compiler.signatures import array
from pinochle_sim.compiler.vectors import (
    BLOCK,
    ROWS,
    WIDTH,
    cells_at,
    jot,
    output,
    rows_of,
    widened,
)
from pinochle_sim.model.layout import Cells, Numbers
from pinochle_sim.model.script import Stage
from pinochle_sim.model.state import Deal
from pinochle_sim.model.view import View
from pinochle_sim.play.choices import NO_CHOICE
from pinochle_sim.play.pricing import Figures
from pinochle_sim.rules.house import Rules
from pinochle_strategies.master.facts import auction, contract, end_game, stock, tricks
from pinochle_strategies.master.facts.common import suit_of
from pinochle_strategies.master.raises import (
    FIRST_RAISE,
    LOWEST_BID,
    PASS,
    SHOWING_MELD,
    has_meld_jump,
    raised_bid,
    raises_offered,
)
from pinochle_strategies.vocabulary.meld_jump import jump_that_shows_meld

NETWORKS = {Stage.BID: 1, Stage.TRUMP: 1, Stage.BURY: 1, Stage.PASS: 2, Stage.THROW_IN: 1}
NETWORKS |= {Stage.PLAY: 4, Stage.MELD: 1}
"""How many networks each stage has, for its different situations."""

# A lane's jottings: these cells, and then the rows that all its options share, the suits' last.
NETWORK, SHARED, PER_SUIT, SUIT_RUN, OWN, ROWS_USED, OFFERED, JUMP, LEFT, SHARED_ROWS = range(10)
# Asked to, a kernel leaves a note for each lane: its jottings, the value of each option, and each
# option's own rows, its suit's last. The cell before the notes counts them.
VALUES = POSITION_CELLS
OWN_ROWS, MOST_OWN = VALUES + MOST_OPTIONS, OPTION_CELLS + 5
NOTE = OWN_ROWS + MOST_OPTIONS * MOST_OWN

# Each copy of the templates below has some of these filled in.
situation: Any = None
suit: Any = None
option: Any = None
has_suits = is_bid = False


@helper
def _cell(cells: Cells, place: int) -> int:
    return int(cells[place * BLOCK])


def _offer(deal: Deal, seats: int, notes: int, cells: Cells) -> bool:
    view, jump = View(deal), 0
    offered = deal.choices if deal.trump else deal.choices & NINES  # a card stands for its suit
    if is_bid:
        jump = jump_that_shows_meld(view) if has_meld_jump(view.rules) else 0
        offered = Cards(1 << PASS | 1 << LOWEST_BID | (jump > 0) << SHOWING_MELD)
        is_open = bool(deal.choices) & (deal.limit == 0)  # or a tip that counted has the say
        offered = offered | raises_offered(view) if is_open else NO_CARDS
    is_worth_it = (notes != 0) | (offered != first(offered))
    offered = (
        offered if bool(Cards(seats) & Cards(1 << (view.seat & 3))) & is_worth_it else NO_CARDS
    )
    jot(cells, OFFERED, (small(offered.bits), small(jump), small(offered.bits)))
    return bool(offered) | (notes != 0)


def _describe_position(deal: Deal, cells: Cells) -> Sizes:
    view = View(deal)
    network, known, facts = situation(view)
    rows, start = rows_of(facts, 1)
    # A suit's facts have four runs of rows: special or not, and as any suit or as an option's.
    of_a_suit, run = rows_of(suit(view, known, SPADES)[1], 0)
    end = jot(cells, SHARED_ROWS, rows) + 4 * len(of_a_suit)
    own, used = rows_of(option(view, known, 0), start + 4 * run)
    jot(cells, NETWORK, (small(network), small(end - SHARED_ROWS)))
    jot(cells, PER_SUIT, (small(len(of_a_suit) * has_suits), run, small(len(own)), used))
    return len(rows) + 4 * len(of_a_suit), len(of_a_suit) * has_suits, len(own)


def _describe_suit(deal: Deal, which: int, cells: Cells) -> None:
    view = View(deal)
    _, known, facts = situation(view)
    is_special, its_facts = suit(view, known, suit_of(which))
    start, run = rows_of(facts, 1)[1], rows_of(its_facts, 0)[1]
    rows = rows_of(its_facts, small(start + run * is_special))[0]
    jot(cells, SHARED_ROWS + len(facts) + which * len(rows), rows)


def _describe_option(deal: Deal, cells: Cells, own: Cells) -> bool:
    """Options go suit by suit, so that a suit's rows are added up once."""
    view, left = View(deal), Cards(_cell(cells, LEFT))
    _, known, facts = situation(view)
    chosen = first(left & suits(first(suits(left))))
    place = small(count_bits(chosen.bits - 1) & 31)
    start = rows_of(facts, 1)[1] + 4 * rows_of(suit(view, known, SPADES)[1], 0)[1]
    jot(own, jot(own, 0, (place,)), rows_of(option(view, known, place), start)[0])
    jot(cells, LEFT, (small((left & ~chosen).bits),))
    return left != chosen


@helper
def _plus(total: Any, weights: int, cells: Cells, start: int, count: int) -> Any:
    for place in range(start, start + count):
        total += widened(weights, _cell(cells, place))
    return total


@helper
def _best(weights: int, note: int, sizes: Sizes, cells: Cells, options: Cells) -> int:
    """The option with the highest value; of equals, the lowest."""
    weights += _cell(cells, NETWORK) * ROWS * WIDTH
    count, per_suit, own = sizes
    shared = widened(weights, _cell(cells, SHARED_ROWS))
    with_suit = shared = _plus(shared, weights, cells, SHARED_ROWS + 1, count - 1)
    as_options, most, last_suit = 2 * _cell(cells, SUIT_RUN), -(2**62), -1
    for start in range(0, count_bits(_cell(cells, OFFERED)) * OPTION_CELLS, OPTION_CELLS):
        choice = _cell(options, start)
        suit_rows = SHARED_ROWS + count - (4 - (choice & 3)) * per_suit
        if choice & 3 != last_suit:
            with_suit = _plus(shared, weights + as_options * WIDTH, cells, suit_rows, per_suit)
            last_suit = choice & 3
        value = output(weights, _plus(with_suit, weights, options, start + 1, own))
        most = max(most, value * 32 + 31 - choice)
        if note:
            noted, rows = cells_at(note), OWN_ROWS + choice * MOST_OWN
            noted[VALUES + choice] = value
            for each in range(own):
                noted[rows + each] = _cell(options, start + 1 + each)
            for each in range(per_suit):
                noted[rows + own + each] = _cell(cells, suit_rows + each) + as_options
    return 31 - (most & 31)


@helper
def _next_note(notes: int, cells: Cells) -> int:
    """Copy a lane's jottings to its note. Give that note's address, or 0 if none is wanted."""
    if not notes:
        return 0
    note = notes + 4 * (1 + cells_at(notes)[0] * NOTE)
    cells_at(notes)[0] += 1
    for place in range(POSITION_CELLS):
        cells_at(note)[place] = _cell(cells, place)
    return int(note)


def _choose(
    deal: Deal, weights: int, notes: int, sizes: Sizes, cells: Cells, options: Cells
) -> None:
    note = _next_note(notes, cells)
    if not _cell(cells, OFFERED):
        return
    best = _best(weights, note, sizes, cells, options)
    if is_bid:
        # Whatever the weights, an auction must end.
        out_of_reach = deal.rules.first_bid + View(deal).best_meld + 2 * deal.rules.trick_points
        bids = best != PASS and deal.lowest_bid <= out_of_reach
        deal.jump = _cell(cells, JUMP) * (best == SHOWING_MELD)
        if best >= FIRST_RAISE:
            deal.jump = raised_bid(deal.lowest_bid, best, deal.rules) - deal.lowest_bid
        deal.limit = (deal.lowest_bid + deal.jump) * bids
    else:
        deal.choices = Cards(1 << best)


def read_notes(notes: Cells, points: Figures, places: Numbers, values: Figures) -> None:
    """List each lane's options, lowest first, with their values in points below the best."""
    for lane in range(len(notes)):
        note, listed, most = notes[lane], 0, -inf
        left = Cards(note[OFFERED])
        while left:
            place = count_bits(first(left).bits - 1)
            value = note[VALUES + place] * points[note[NETWORK]]
            places[lane, listed], values[lane, listed] = place, value
            left, listed, most = left & ~first(left), listed + 1, max(most, value)
        for each in range(places.shape[1]):
            places[lane, each] = places[lane, each] if each < listed else NO_CHOICE
            values[lane, each] = values[lane, each] - most if each < listed else -inf


READ_NOTES = array(np.int32, 2), array(np.float64, 1), array(np.int64, 2), array(np.float64, 2)


def _describer(*facts: Callable[..., Any], has_suits: bool = True) -> Describer:
    names = dict(zip(("situation", "suit", "option"), facts, strict=True))
    templates = _describe_position, _describe_suit, _describe_option
    return Describer(*(filled_in(each, has_suits=has_suits, **names) for each in templates))


_PUTTING_AWAY = _describer(contract.situation, contract.suit, contract.card_option)
_TWO_HANDED_PLAY = (
    _describer(stock.situation, stock.suit, stock.option),
    _describer(tricks.situation, tricks.suit, end_game.option),
)
_DESCRIBERS = {
    Stage.BID: _describer(auction.bid_situation, auction.suit, auction.bid_option, has_suits=False),
    Stage.TRUMP: _describer(auction.trump_situation, auction.suit, auction.trump_option),
    Stage.BURY: _PUTTING_AWAY,
    Stage.PASS: _PUTTING_AWAY,
    Stage.THROW_IN: _describer(
        contract.situation, contract.suit, contract.throw_in_option, has_suits=False
    ),
    Stage.PLAY: _describer(tricks.situation, tricks.suit, tricks.option),
    Stage.MELD: _describer(stock.meld_situation, stock.suit, stock.meld_option, has_suits=False),
}


@cache
def _ends(**flags: bool) -> list[Callable[..., Any]]:
    return [filled_in(end, **flags) for end in (_offer, _choose)]


def kernel_for(stage: Stage, rules: Rules) -> int:
    """The address of a stage's kernel. Its parameters are those of the weights and of any notes."""
    offer, choose = _ends(is_bid=stage is Stage.BID)
    has_stock = stage is Stage.PLAY and not rules.has_auction
    passes = Passes(offer, _TWO_HANDED_PLAY if has_stock else (_DESCRIBERS[stage],), choose)
    return address_of(network_loop(passes, shape_of(rules)))
