"""Grow each tip's situations on some deals, and add up its figures on others."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import product
from typing import Any

import numpy as np

from pinochle_analysis.experiment.lineups import add_up
from pinochle_analysis.experiment.statistics import Sums
from pinochle_analysis.verdicts.strong.facts import FactValues
from pinochle_analysis.verdicts.strong.self_play import SelfPlay, SelfPlayStudy
from pinochle_analysis.verdicts.strong.situations import Conditions, grown, sorted_into
from pinochle_sim.engine.cancellation import interruptibly
from pinochle_sim.play.pricing import Figures
from pinochle_sim.runner.threads import Workers

DEALS_IN_A_SHARD, GAMES_IN_A_SHARD = 1024, 128
SHARDS_TO_GROW_ON = 4
SAMPLED = 5_000  # of a tip's occasions in each of those shards
FIGURES = ("occasions", "gain", "cost", "followed", "chance", "lean", "worth")
Sample = list[tuple[FactValues, Figures]]


@dataclass(frozen=True)
class TipTally:
    """A tip's sums, with the deal or the whole game as the unit."""

    study: SelfPlayStudy
    size: int
    situations: tuple[Conditions, ...]
    sums: Mapping[Any, Sums]
    """By (figure, situation's place), with None for them all; `worth` by a choice of them."""

    @property
    def swing(self) -> float:
        return 1 if self.study.in_games else self.study.rules.score_scale


def shard_size(study: SelfPlayStudy) -> int:
    return GAMES_IN_A_SHARD if study.in_games else DEALS_IN_A_SHARD


def _joined(sample: Sample) -> tuple[FactValues, Figures]:
    """Of a tip that acts at several kinds of decision, the facts that they have in common."""
    names = [name for name in sample[0][0] if all(name in facts for facts, _ in sample)]
    facts = {name: np.concatenate([each[name] for each, _ in sample]) for name in names}
    return facts, np.concatenate([gains for _, gains in sample])


def _sample(study: SelfPlayStudy, shard: range) -> dict[str, Sample]:
    """Occasions to grow situations on. Master's own estimate of a gain has no luck in it."""
    found: dict[str, Sample] = defaultdict(list)
    for stop in SelfPlay(study, shard):
        unknown = [each for _, each in stop.occasions if each.expected is None]
        prices = iter(stop.prices(unknown) if unknown else ())
        for name, each in stop.occasions:
            gains = next(prices)[0] if each.expected is None else each.expected
            found[name].append((stop.facts_of(each), gains))
    for name, sample in found.items():
        facts, gains = _joined(sample)
        some = np.linspace(0, len(gains) - 1, min(len(gains), SAMPLED)).astype(int)
        found[name] = [({fact: each[some] for fact, each in facts.items()}, gains[some])]
    return found


def _sums(
    study: SelfPlayStudy, situations: Mapping[str, Sequence[Conditions]], shard: range
) -> dict[tuple[str, Any], Sums]:
    walk, units = SelfPlay(study, shard), len(shard)
    totals = {name: np.zeros((len(FIGURES), len(its) * units)) for name, its in situations.items()}
    for stop in walk:
        prices = stop.prices([each for _, each in stop.occasions])
        for (name, each), (gain, cost) in zip(stop.occasions, prices, strict=True):
            cells = walk.units[each.hands]
            if named := {part.fact for situation in situations[name] for part in situation}:
                cells += units * sorted_into(situations[name], stop.facts_of(each, named))
            worth = gain * (1 - each.chance)
            figures = 1.0, gain, cost, each.followed, each.chance, each.lean, worth
            for row, figure in zip(totals[name], figures, strict=True):
                np.add.at(row, cells, np.asarray(figure, np.float64))
    hands = np.bincount(walk.units, minlength=units) * study.rules.sides
    return {
        (name, key): sums
        for name, rows in totals.items()
        for key, sums in _by_unit(rows.reshape(len(FIGURES), -1, units), hands, study).items()
    }


def _by_unit(totals: Figures, hands: Any, study: SelfPlayStudy) -> dict[Any, Sums]:
    """Sums of one tip's totals, [figure, situation, unit]."""
    figures, sides = dict(zip(FIGURES, totals, strict=True)), study.rules.sides
    every = figures["occasions"].sum(axis=0)
    found: dict[Any, Sums] = {
        ("occasions", None): Sums.of(every, hands),
        ("cost", None): Sums.of(figures["cost"].sum(axis=0), sides),
    }
    places = range(totals.shape[1])
    for place in (None, *places):
        own = totals.sum(axis=1) if place is None else totals[:, place]
        found["share", place] = Sums.of(own[0], every)
        for name in ("gain", "followed", "chance", "lean"):
            found[name, place] = Sums.of(own[FIGURES.index(name)], own[0])
    # Which situations count is known only at the end, and their figures are not independent.
    for chosen in product((False, True), repeat=len(places)):
        found["worth", chosen] = Sums.of(figures["worth"][[*chosen]].sum(axis=0), sides)
    return found


def tally_tips(study: SelfPlayStudy, size: int, crew: Workers) -> dict[str, TipTally]:
    """Measure on deals or games 0 to `size`, having grown the situations on the next ones."""
    interruptibly(lambda: (study.program(study.master), study.compile()))
    shard, unit = shard_size(study), "games" if study.in_games else "deals"
    growing = min(size, SHARDS_TO_GROW_ON * shard)
    samples = add_up(partial(_sample, study), growing, shard, crew, "Finding situations", size)
    situations = {
        each.name: grown(*_joined(samples[each.name])) if each.name in samples else ((),)
        for each in study.subjects
    }
    label = f"Following and breaking each tip in {size:,} {unit}"
    sums = add_up(partial(_sums, study, situations), size, shard, crew, label)
    return {
        name: TipTally(
            study, size, its, {k: each for (tip, k), each in sums.items() if tip == name}
        )
        for name, its in situations.items()
    }
