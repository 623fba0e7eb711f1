"""Win rates, margins and meld frequencies, summed shard by shard."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pinochle_analysis.experiment.statistics import Estimate, Sums
from pinochle_sim.engine.dealing import DEALS_PER_GAME, Dealing
from pinochle_sim.engine.outcomes import WHOLE_WIN, Hands, Played, shared_win
from pinochle_sim.games.counting import TALLY_SHIFTS, tally_mask
from pinochle_sim.model.state import OUTCOMES
from pinochle_sim.rules.endings import possible_outcomes
from pinochle_sim.rules.house import MELDS, Rules

Array = NDArray[Any]
Totals = dict[tuple[str, str], Sums]  # by strategy and measure
Observation = tuple[int, str, Array, Any]

MEASURES = (
    "games_won",
    "game_length",
    "hands_won",
    "margin",
    "score",
    "meld",
    "trick_points",
    "bids_taken",
    "bid",
    "bids_made",
    "bids_thrown_in",
    "not_played",
    "void",
)
MEANS = {"game_length", "margin", "score", "meld", "trick_points", "bid"}  # the rest are shares
MELD_BITS = {meld: tally_mask(at) << TALLY_SHIFTS[at] for at, meld in enumerate(MELDS)}
ENDINGS = "how hands end:"  # with an outcome, a measure of the whole table


def _observations(hands: Hands, only_seat_0: bool) -> Iterator[Observation]:
    """For each side and measure, a numerator for each hand and its denominator."""
    rules, outcomes = hands.rules, possible_outcomes(hands.rules)
    wins, lead, meld, bidder = shared_win(hands.score), hands.lead, hands.meld, hands.bidding_side
    ends = {each: _ones(hands.outcome == OUTCOMES.index(each)) for each in outcomes}
    for outcome, is_so in ends.items():
        yield 0, ENDINGS + outcome, is_so, 1
    for side in range(1 if only_seat_0 else rules.sides):
        yield side, "hands_won", wins[side], WHOLE_WIN
        yield side, "margin", lead[side], rules.sides - 1
        yield side, "score", hands.score[side], 1
        yield side, "meld", meld[side], 1
        yield side, "trick_points", hands.trick_points[side], 1
        if rules.has_auction:
            has_bid = _ones(bidder == side)
            yield side, "bids_taken", has_bid, 1
            yield side, "bid", hands.bid * has_bid, has_bid
            yield side, "bids_made", ends["made"] & has_bid, has_bid
        if "thrown-in" in ends:
            yield side, "bids_thrown_in", ends["thrown-in"] & has_bid, has_bid
        if "no-marriage" in ends:
            yield side, "not_played", ends["no-marriage"], 1
        if "void" in ends:
            yield side, "void", ends["void"], 1
        for tally in hands.tally[side : 1 if only_seat_0 else None : rules.sides]:
            for name, bits in MELD_BITS.items():
                yield side, name, _ones(tally & bits != 0), 1


def _ones(truths: Array) -> Array:
    return truths.view(np.int8)


def _by_game(game: Array, by_hand: Array | int) -> Array:
    return np.bincount(game, np.broadcast_to(by_hand, game.shape))


def totals_of(played: Sequence[Played], names: Sequence[str], dealing: Dealing) -> Totals:
    """One shard's sums. A deal's rotations are not independent, so they are added up first."""
    tops: dict[tuple[str, str], Any] = defaultdict(int)
    bottoms: dict[tuple[str, str], Any] = defaultdict(int)
    for rotation, each in enumerate(played):
        sides = [0] if dealing.is_fixed else range(len(names))
        seen: Iterable[Observation] = _observations(each.hands, dealing.is_fixed)
        if games := each.games:
            game = each.hands.deals // DEALS_PER_GAME - games.games[0]
            seen = [
                *((side, name, _by_game(game, y), _by_game(game, x)) for side, name, y, x in seen),
                *((side, "games_won", games.win[side], WHOLE_WIN) for side in sides),
                *((side, "game_length", games.lengths, 1) for side in sides),
            ]
        for side, measure, y, x in seen:
            name = names[(side + rotation) % len(names)]
            key = "" if measure.startswith(ENDINGS) else name, measure
            tops[key] += y
            bottoms[key] += x
    return {key: Sums.of(tops[key], bottoms[key]) for key in tops}


def added(shards: Iterable[Totals]) -> Totals:
    totals: Totals = defaultdict(Sums)
    for shard in shards:
        for key, sums in shard.items():
            totals[key] += sums
    return dict(totals)


def _constants(rules: Rules, is_mirror: bool) -> set[str]:
    """The measures that no deal could move. In a mirror match one strategy plays every side."""
    outcomes = set(possible_outcomes(rules))
    is_constant = {
        "margin": is_mirror,
        "hands_won": is_mirror,
        "games_won": is_mirror,
        "bids_taken": is_mirror and "void" not in outcomes,
        "trick_points": is_mirror and outcomes <= {"made", "set"},
        "game_length": not rules.game_points and "void" not in outcomes,
    }
    return {measure for measure, is_so in is_constant.items() if is_so}


def _estimate(measure: str, sums: Sums, rules: Rules, is_constant: bool) -> Estimate:
    if measure not in MEANS:
        return sums.share(certain=is_constant, step=WHOLE_WIN if measure.endswith("_won") else 1)
    if is_constant:
        return sums.mean(0)
    # Like players differ on few deals, and any figure may happen to show no spread.
    swings = {"game_length": 1, "margin": rules.score_scale, "score": rules.score_scale}
    swing = swings.get(measure, max(rules.trick_points, 1))
    return sums.mean(swing if measure == "margin" or not sums.standard_error else None)


@dataclass(frozen=True)
class RunFigures:
    """How each strategy did. `figures[strategy][measure]` is an estimate with its interval.

    `outcomes` has the share of all hands that end each way. A void hand counts among the hands, as
    a tie in which nobody bids, melds or scores.
    """

    rules: Rules
    players: tuple[str, ...]
    size: int
    unit: str  # "deals" or "games"
    figures: dict[str, dict[str, Estimate]]
    dealing: Dealing
    folder: str | None = None
    outcomes: dict[str, Estimate] = field(default_factory=dict)

    @property
    def seed(self) -> int:
        return self.dealing.seed


def summed_up(
    totals: Totals,
    rules: Rules,
    names: Sequence[str],
    dealing: Dealing,
    size: int,
    unit: str,
    folder: str | None,
) -> RunFigures:
    """Put an interval on each of a run's totals."""
    figures: dict[str, dict[str, Estimate]] = defaultdict(dict)
    melds = [meld for meld in MELDS if meld != "dix" or "9S" in rules.pack]
    constants = _constants(rules, len(set(names)) == 1 and not dealing.is_fixed)
    for name in dict.fromkeys(names):
        for measure in (*MEASURES, *melds):
            if (sums := totals.get((name, measure))) and sums.x:
                figures[name][measure] = _estimate(measure, sums, rules, measure in constants)
    outcomes = {each: totals["", ENDINGS + each].share() for each in possible_outcomes(rules)}
    return RunFigures(rules, tuple(names), size, unit, dict(figures), dealing, folder, outcomes)
