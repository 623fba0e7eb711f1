"""Grow each tip's situations on some deals, and add up its figures on others."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain, product
from typing import Any

import numpy as np

from pinochle_analysis.experiment.lineups import add_up
from pinochle_analysis.experiment.statistics import Sums
from pinochle_analysis.verdicts.strong.self_play import SelfPlay, SelfPlayStudy
from pinochle_analysis.verdicts.strong.situations import find_situations, sorted_into
from pinochle_analysis.verdicts.strong.splits import Split
from pinochle_sim.engine.cancellation import interruptibly
from pinochle_sim.play.batch import Mask
from pinochle_sim.play.pricing import Figures
from pinochle_sim.runner.threads import Workers
from pinochle_strategies.language.sentence import Conditions

DEALS_IN_A_SHARD, GAMES_IN_A_SHARD = 1024, 128
SHARDS_TO_GROW_ON = 4
SAMPLED = 5_000  # of a tip's occasions in each of those shards
FIGURES = ("occasions", "gain", "cost", "followed", "chance", "lean", "worth")
Sample = list[tuple[Mask, Figures]]
"""In parts: the truth of each side of a tip's splits, [split, side, occasion], and the gains."""


@dataclass(frozen=True)
class TipTally:
    """A tip's sums, with the deal or the whole game as the unit."""

    study: SelfPlayStudy
    size: int
    splits: tuple[Split, ...]
    situations: tuple[Conditions, ...]
    sums: Mapping[Any, Sums]
    """By (figure, situation's place), with None for them all; `worth` by a choice of them."""

    @property
    def swing(self) -> float:
        return 1 if self.study.in_games else self.study.rules.score_scale


def shard_size(study: SelfPlayStudy) -> int:
    return GAMES_IN_A_SHARD if study.in_games else DEALS_IN_A_SHARD


def _sample(study: SelfPlayStudy, shard: range) -> dict[str, Sample]:
    """Occasions to grow situations on. Master's own estimate of a gain has no luck in it."""
    found: dict[str, Sample] = defaultdict(list)
    sides = {each.name: [*chain(*each.splits)] for each in study.subjects}
    for stop in SelfPlay(study, shard, chain(*sides.values())):
        unknown = [each for _, each in stop.occasions if each.expected is None]
        prices = iter(stop.prices(unknown) if unknown else ())
        for name, each in stop.occasions:
            gains = next(prices)[0] if each.expected is None else each.expected
            truths = np.array([stop.truths[said] for said in sides[name]], bool)
            found[name].append((truths.reshape(-1, 2, len(stop.batch))[..., each.hands], gains))
    for name, sample in found.items():
        truths, gains = _joined(sample)
        some = np.linspace(0, len(gains) - 1, min(len(gains), SAMPLED)).astype(int)
        found[name] = [(truths[..., some], gains[some])]
    return found


def _joined(sample: Sample) -> tuple[Mask, Figures]:
    truths, gains = zip(*sample, strict=True)
    return np.concatenate(truths, axis=-1), np.concatenate(gains)


def _sums(
    study: SelfPlayStudy, situations: Mapping[str, Sequence[Conditions]], shard: range
) -> dict[tuple[str, Any], Sums]:
    walk, units = SelfPlay(study, shard, chain(*chain(*situations.values()))), len(shard)
    totals = {name: np.zeros((len(FIGURES), len(its) * units)) for name, its in situations.items()}
    for stop in walk:
        prices = stop.prices([each for _, each in stop.occasions])
        for (name, each), (gain, cost) in zip(stop.occasions, prices, strict=True):
            places = sorted_into(situations[name], stop.truths, each.hands)
            cells = walk.units[each.hands] + units * places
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
        each.name: find_situations(each.splits, *_joined(samples[each.name]))
        if each.name in samples
        else ((),)
        for each in study.subjects
    }
    label = f"Following and breaking each tip in {size:,} {unit}"
    sums = add_up(partial(_sums, study, situations), size, shard, crew, label)
    return {
        each.name: TipTally(
            study,
            size,
            each.splits,
            situations[each.name],
            {key: its for (tip, key), its in sums.items() if tip == each.name},
        )
        for each in study.subjects
    }
