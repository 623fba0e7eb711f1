"""The deals of the hidden cards that fit the calls.

Meld that a bid has shown is taken as a fact. The other calls are held against the strategy that
is assumed, and if too few deals fit them the nearest are used.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np

from pinochle_analysis.advice.auction import PARTNER, YOU
from pinochle_analysis.advice.known import Known
from pinochle_analysis.advice.likelihood import log_likelihood
from pinochle_analysis.advice.signals import Signal, has_meld_shown, signals_in
from pinochle_sim.engine.program import Program
from pinochle_sim.inputs.errors import PinochleError
from pinochle_sim.model.layout import Numbers
from pinochle_sim.model.script import Stage
from pinochle_sim.play.batch import Batch, Mask
from pinochle_sim.play.pricing import Figures

TRIES, CALLS_TRIED = 32, 400  # for each deal wanted, the most deals and calls that are looked at
FEWEST, VERY_FEWEST = 16, 32  # near misses make up one in so many of the deals wanted, or so many
SIFTED, PILOT, RAREST = 400, 2**17, 3  # deals sifted for meld: for each wanted, at first, and found
JUMP_DEALS, RAREST_JUMP = 2_048, 0.01
POINT = 1 << 20  # a point of a seat's limit counts for more than any difference in a jump
AT_ONCE = 1_024  # so many deals stay in the processor's cache


@dataclass(frozen=True)
class Fit:
    """How well the assumed strategy explains the others' calls."""

    tried: int
    matched: int  # the deals on which it would have bid, or passed, as they did
    stretch: int  # the most that the limits are out by, in points in all, on a deal kept
    signals: bool  # whether the deals kept also fit what the sizes of the bids signal


def _in_parts(deals: Numbers) -> list[Numbers]:
    return [deals[start : start + AT_ONCE] for start in range(0, len(deals), AT_ONCE)]


def _showing(known: Known, signals: Sequence[Signal], deals: Numbers) -> Numbers:
    """Those of the deals that are no misdeal, and have the meld that these bids show."""
    if not (signals or known.rules.misdeal_nines) or not len(deals):
        return deals
    kept = []
    for batch in map(known.dealt, _in_parts(deals)):
        kept.append(batch.deals[batch.asked & has_meld_shown(batch, signals)])
    return np.concatenate(kept)


def with_signals_read(program: Program, known: Known) -> Known:
    """Read each bid that shows meld, partner's first, if the cards that are left allow it.

    Any other jump is muted if the strategy would seldom make it.
    """
    shown = signals_in(known.rules, known.auction)
    others = sorted((s for s in shown if s.seat != YOU), key=lambda s: s.seat != PARTNER)
    for size in (PILOT // 32, PILOT):
        deals, read = np.arange(size), list[Signal]()
        for signal in others:
            if len(showing := _showing(known, [signal], deals)) >= RAREST:
                deals, read = showing, [*read, signal]
        if read == others:
            break
    known = replace(known, signals=tuple(read))
    unread = {*known.auction.jumps} - {signal.place for signal in read}
    for place in sorted(unread) if _jumps(program) else ():
        made = known.called(np.arange(JUMP_DEALS), place).decide(program)
        if np.mean(made == known.auction.calls[place].bid) < RAREST_JUMP:
            known = replace(known, mute=(*known.mute, place))
    return known


def _jumps(program: Program) -> bool:
    return program.asks(Stage.JUMP) or bool(program.lineup[YOU].network)


def _candidates(known: Known, wanted: int, among: int) -> Iterator[Numbers]:
    """Those of the first deals that have the meld shown, `wanted` at a time."""
    found, end = np.zeros(0, np.int64), -(-among // wanted) * wanted
    for start in range(0, end, size := max(wanted, AT_ONCE)):
        deals = np.arange(start, min(start + size, end))
        found = np.append(found, _showing(known, known.signals, deals))
        while len(found) >= wanted:
            yield found[:wanted]
            found = found[wanted:]
    if len(found):
        yield found


def _others_calls(known: Known, deals: Numbers) -> Iterator[tuple[Batch, int, int, int]]:
    """The deals as each of the others' calls was to be made; with its place, seat and bid."""
    batch = None
    for place, (seat, bid) in enumerate(known.auction.calls):
        batch = known.after_call(batch, place - 1) if batch else known.dealt(deals)
        if seat != YOU:
            yield batch, place, seat, bid


def _misfit(program: Program, known: Known, deals: Numbers) -> Numbers:
    """How far each seat's tips are from making its calls, [seat, deal]; 0 for the very same."""
    misfit = np.zeros((known.rules.seats, len(deals)), np.int64)
    unsized = {*known.mute, *(signal.place for signal in known.signals)}
    for batch, place, seat, bid in _others_calls(known, deals):
        limit = batch.narrowed(program, "limit").astype(np.int64)
        misfit[seat] += POINT * np.maximum(bid - limit if bid else limit + 1 - batch.lowest_bid, 0)
        if bid and place not in unsized:  # the size of a bid may tell something too
            standing = max(known.auction.bids[:place], default=0)
            made = batch.decide(program) if _jumps(program) else None
            if made is None:
                made = np.where(limit < batch.lowest_bid, 0, batch.lowest_bid)
            misfit[seat] += np.abs(np.maximum(made, standing) - bid)
    return misfit


def _likelihood(program: Program, known: Known, deals: Numbers) -> tuple[Figures, Mask]:
    """The log chance of the calls under a network, and whether it would have made them."""
    total, matches = np.zeros(len(deals)), np.ones(len(deals), np.bool_)
    signals = {signal.seat: signal.bid for signal in known.signals}
    for batch, _, seat, bid in _others_calls(known, deals):
        if bid > signals.get(seat, -1):  # who shows his meld and then passes has said no more
            total += log_likelihood(batch, program.lineup[YOU], bid)
            matches &= (batch.decide(program) > 0) == (bid > 0)
    return total, matches


def fitting_deals(program: Program, known: Known, wanted: int) -> tuple[Numbers, Fit]:
    """Up to `wanted` deals that fit the calls, or the nearest when too few do."""
    tries = min(TRIES, CALLS_TRIED // (len(known.auction.calls) + 1))
    few, many = (
        islice(_candidates(known, wanted, among), tries)
        for among in (TRIES * wanted, max(SIFTED * wanted, PILOT))
    )
    if program.lineup[YOU].network:
        deals, fit = _by_likelihood(program, known, many, wanted)
    else:
        deals, fit = _by_limits(program, known, few, wanted)
        is_sound = len(deals) >= _fewest(wanted, wanted) and fit.signals and not fit.stretch
        if known.signals and not is_sound:
            deals, fit = _by_limits(program, known, many, wanted)
    if not len(deals):
        raise PinochleError("With this hand, every deal tried was a misdeal. Check misdeal_nines.")
    return deals, fit


def _fewest(wanted: int, tried: int) -> int:
    return min(max(min(wanted, tried) // FEWEST, VERY_FEWEST), wanted, tried)


def _nearest(distance: Figures | Numbers, wanted: int) -> Numbers:
    """The places of the first deals at the least distance, or at the least that gives enough."""
    enough = np.sort(distance)[: _fewest(wanted, len(distance))].max(initial=0)
    return np.flatnonzero(distance <= enough)[:wanted]


def _by_limits(
    program: Program, known: Known, rounds: Iterator[Numbers], wanted: int
) -> tuple[Numbers, Fit]:
    tried, by_seat = np.zeros(0, np.int64), np.zeros((known.rules.seats, 0), np.int64)
    misfit = tried
    for deals in rounds:
        tried = np.append(tried, deals)
        by_seat = np.hstack(
            [by_seat, *(_misfit(program, known, each) for each in _in_parts(deals))]
        )
        misfit = by_seat.sum(axis=0)
        if misfit.min() < POINT and np.count_nonzero(misfit == misfit.min()) >= wanted:
            break
    matched, kept = int(np.count_nonzero(misfit < POINT)), _nearest(misfit, wanted)
    if misfit[kept].max(initial=0) >= POINT:
        # The nearest would give one who showed meld, and then passed, the worst cards that hold it.
        by_seat[[signal.seat for signal in known.signals]] = 0
        kept = _nearest(by_seat.sum(axis=0), wanted)
    signals = not (program.asks(Stage.JUMP) and np.any(by_seat[:, kept] % POINT))
    return tried[kept], Fit(len(tried), matched, int(misfit[kept].max(initial=0)) // POINT, signals)


def _by_likelihood(
    program: Program, known: Known, rounds: Iterator[Numbers], wanted: int
) -> tuple[Numbers, Fit]:
    """Rejection sampling: a deal is kept with a chance in proportion to its likelihood."""
    tried, total, luck, matched = np.zeros(0, np.int64), np.zeros(0), np.zeros(0), 0
    draws = np.random.default_rng(known.dealing.seed)
    short_by = total
    for deals in rounds:
        tried, luck = np.append(tried, deals), np.append(luck, draws.exponential(size=len(deals)))
        for each in _in_parts(deals):
            more, matches = _likelihood(program, known, each)
            total, matched = np.append(total, more), matched + int(matches.sum())
        short_by = np.maximum(total.max() - total - luck, 0)
        if np.count_nonzero(short_by == 0) >= wanted:
            break
    return tried[_nearest(short_by, wanted)], Fit(len(tried), matched, 0, True)
