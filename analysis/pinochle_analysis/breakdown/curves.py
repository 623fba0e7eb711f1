"""What hands are like at the table: meld points, bids made, and tricks by trump length."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from itertools import count
from typing import Any, Literal, get_args

import numpy as np

from pinochle_analysis.experiment.lineups import add_up
from pinochle_analysis.experiment.statistics import Estimate, Sums
from pinochle_analysis.odds.hand.result import Odds, odds
from pinochle_analysis.runs.result import Summary
from pinochle_analysis.runs.summaries import Array, summed_up, totals_of
from pinochle_sim.engine.dealing import DEALS_PER_GAME, Dealing
from pinochle_sim.engine.outcomes import Played
from pinochle_sim.rules.house import MELDS, Rules
from pinochle_sim.runner.match import Match
from pinochle_sim.runner.threads import Workers
from pinochle_sim.store.folder import RunFolder
from pinochle_sim.store.scanning import read_shard

Curve = Literal["meld_points", "made_by_bid", "made_by_meld", "tricks_by_trumps"]
CURVES: tuple[Curve, ...] = get_args(Curve)
FEWEST_UNITS = 30  # a case seen in fewer deals has no interval worth showing
BANDS = 12  # about this many bands of meld reach the 99th percentile of the hands dealt
UNIT_SHIFT, CASE_SHIFT = 32, 8  # an observation is one number, so that one sort groups them all
MOST_JOBS = 2  # each holds a shard's rows, and together they must stay well under a gigabyte


@dataclass(frozen=True)
class Point:
    """A figure for one case, and how many times that case arose."""

    estimate: Estimate
    cases: int


@dataclass(frozen=True)
class HandFigures:
    """Hands by their kind, over all the players at the table.

    `curves` has `meld_points`, `made_by_bid`, `made_by_meld` and `tricks_by_trumps`, each by its
    case. Meld is in bands `band` points wide, named by their lowest total. A case that arose in
    fewer than 30 deals is left out, and so are void hands.
    """

    summary: Summary
    exact: Odds
    dealt: dict[str, Fraction]
    """The exact chance of being dealt each meld."""
    band: int
    curves: dict[Curve, dict[int, Point]]

    @property
    def rules(self) -> Rules:
        return self.summary.rules


def _observations(
    played: Played, dealing: Dealing, band: int
) -> Iterator[tuple[Curve, Array, Array, Array]]:
    """For each curve, the deal or game, the case and the figure of whatever it observes."""
    hands, rules = played.hands, played.hands.rules
    unit = hands.deals // DEALS_PER_GAME if played.games else hands.deals
    unit = unit - unit.min()
    is_played, counts = hands.is_played, ~hands.is_void
    for seat in [0] if dealing.is_fixed else range(rules.seats):
        meld = hands.seat_meld[seat][counts] // band * band
        yield "meld_points", unit[counts], meld, np.ones_like(meld)
        trumps, tricks = hands.trump_length[seat][is_played], hands.tricks[seat][is_played]
        yield "tricks_by_trumps", unit[is_played], trumps, tricks
    if rules.has_auction:
        studied = hands.bidding_side == 0 if dealing.is_fixed else counts
        made = hands.is_made[studied]
        yield "made_by_bid", unit[studied], hands.bid[studied], made
        meld = hands.meld[hands.bidding_side, np.arange(len(unit))] // band * band
        yield "made_by_meld", unit[studied], meld[studied], made


def _curve_sums(curve: Curve, seen: list[Array]) -> dict[tuple[Any, ...], Sums]:
    """A deal's seats and rotations are not independent, so each deal is added up first."""
    packed = np.sort(np.concatenate(seen))
    starts = np.flatnonzero(np.diff(packed >> CASE_SHIFT, prepend=-1))
    unit, case = packed[starts] >> UNIT_SHIFT, packed[starts] % 2**UNIT_SHIFT >> CASE_SHIFT
    x, y = np.diff(starts, append=len(packed)), np.add.reduceat(packed % 2**CASE_SHIFT, starts)
    found: dict[tuple[Any, ...], Sums] = {}
    if curve == "meld_points":  # a share of all the hands, not of those in the case
        hands = np.bincount(unit, x)
        found[curve, "all"], x = Sums.of(hands[hands > 0], hands[hands > 0]), hands[unit]
    units, *sums = (np.bincount(case, each) for each in (None, x, y, x * x, x * y, y * y, y == 0))
    for number in np.flatnonzero(units).tolist():
        found[curve, number] = Sums(int(units[number]), *(int(each[number]) for each in sums))
    return found


def _sums(
    played: Sequence[Played], names: Sequence[str], dealing: Dealing, band: int
) -> dict[tuple[Any, ...], Sums]:
    seen: dict[Curve, list[Array]] = {}
    for each in played:
        for curve, unit, case, figure in _observations(each, dealing, band):
            packed = unit << UNIT_SHIFT | case << CASE_SHIFT | figure
            seen.setdefault(curve, []).append(packed)
    found: dict[tuple[Any, ...], Sums] = {
        ("summary", *key): sums for key, sums in totals_of(played, names, dealing).items()
    }
    for curve, arrays in seen.items():
        found |= _curve_sums(curve, arrays)
    return found


def _points(curve: Curve, totals: dict[tuple[Any, ...], Sums]) -> dict[int, Point]:
    cases = {key[1]: sums for key, sums in totals.items() if key[0] == curve}
    every, points = cases.pop("all", None), {}
    for case, sums in sorted(cases.items()):
        if sums.units < FEWEST_UNITS:
            continue
        if every:
            others = every.units - sums.units
            whole = replace(sums, units=every.units, x=every.x, xx=every.xx, zeros=others)
            points[case] = Point(whole.share(), int(sums.y))
        else:
            estimate = sums.mean(swing=1) if curve == "tricks_by_trumps" else sums.share()
            points[case] = Point(estimate, int(sums.x))
    return points


def _as_dealt(rules: Rules, dealing: Dealing) -> tuple[Odds, dict[str, Fraction]]:
    """Exact odds before anyone has chosen anything. Hearts stand for any suit named blindly."""
    hand, upcard = dealing.hand or None, next(iter(dealing.bottom), None)
    ask = partial(odds, game=rules, hand=hand, upcard=upcard, cards=rules.hand_size)
    exact = ask(trump="best" if hand or upcard else "H", exact=True)
    laid = None if rules.has_auction else ask(deals=1).simulated  # it allows for the upcard
    dealt = laid.dealt if laid else {meld: exact.chance(meld) for meld in MELDS}
    return exact, {meld: dealt[meld] for meld in MELDS if meld != "dix" or "9S" in rules.pack}


def _band(rules: Rules) -> int:
    widths = (step * 10**power for power in count() for step in (1, 2, 5))
    reach = odds(game=rules, exact=True).percentile(99)
    return int(next(width for width in widths if width * BANDS >= reach))


def _of_folder(folder: RunFolder, band: int, shard: range) -> dict[tuple[Any, ...], Sums]:
    return _sums(read_shard(folder, shard), folder.record.names, folder.record.dealing, band)


def _of_match(match: Match, band: int, shard: range) -> dict[tuple[Any, ...], Sums]:
    return _sums(match.play(shard), match.names, match.dealing, band)


def break_down(source: Match | RunFolder, size: int, crew: Workers) -> HandFigures:
    """Play a match, or read a run, one shard at a time."""
    if isinstance(source, Match):
        source.compile()
        rules, dealing, unit, folder = source.rules, source.dealing, source.unit, None
        names, shard_size = source.names, source.shard_size
        work = partial(_of_match, source, band := _band(rules))
    else:
        record, folder = source.record, str(source.path)
        rules, dealing, unit = record.table_rules, record.dealing, record.unit
        names, shard_size = record.names, record.shard_size
        work = partial(_of_folder, source, band := _band(rules))
    crew = Workers(min(crew.jobs, MOST_JOBS))
    totals = add_up(work, size, shard_size, crew, f"Sorting {rules.game} hands")
    summed = {key[1:]: sums for key, sums in totals.items() if key[0] == "summary"}
    summary = Summary.of(summed_up(summed, rules, names, dealing, size, unit, folder))
    curves = {curve: _points(curve, totals) for curve in CURVES}
    return HandFigures(summary, *_as_dealt(rules, dealing), band, curves)
