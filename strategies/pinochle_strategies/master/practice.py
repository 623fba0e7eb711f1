"""A round of practice: play some deals, and try other choices at the learner's decisions.

The true deal is a fair sample of what the learner cannot see, so each option is played out on it.
The best one needs no playout of its own: the deal goes on with it.
"""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import chain
from typing import NamedTuple

import numpy as np

from pinochle_sim.engine.dealing import Dealing
from pinochle_sim.engine.program import Program
from pinochle_sim.model.layout import Cells, Numbers
from pinochle_sim.model.script import Stage
from pinochle_sim.model.strategy import Strategy
from pinochle_sim.play.batch import Batch
from pinochle_sim.play.pricing import Figures, Measure
from pinochle_sim.play.what_ifs import with_draws_by_seat
from pinochle_strategies.master.blurring import blur_for, blurred_margins
from pinochle_strategies.master.learning import Lessons
from pinochle_strategies.master.network import Master
from pinochle_strategies.master.picking import Picks
from pinochle_strategies.master.whole_games import Race

CARD_STAGES = (Stage.KEEP, Stage.TAKE, Stage.PLAY)
# One deal's calls all share its luck, so a few from each of many deals teach more than all of few.
SHARE_OF_CALLS_TRIED, MOST_CALLS_TRIED = 0.6, 8
# So that it also learns what to do after a poor choice, on some deals it starts with a few whims.
WHIMSICAL_DEALS, WHIMS = 0.3, 0.15


def calls_tried(calls: float) -> float:
    """At how many of an auction's calls other choices are tried."""
    return min(SHARE_OF_CALLS_TRIED * calls, MOST_CALLS_TRIED)


class Trial(NamedTuple):
    """Lessons that wait for their deals to end, to learn what their first options came to."""

    lessons: Lessons
    hands: Numbers
    sides: Cells
    blur: int


@dataclass(frozen=True)
class Practice:
    """How a round is played."""

    master: Master
    rival: Strategy | None  # at the other sides; None for the learner itself
    partner: Strategy | None  # likewise
    stand_in: Strategy | None  # whose tips play the learner's cards, far more quickly
    calls: float  # in a usual auction
    of_cards: bool  # or else of the auction and the contract, which need far more deals
    race: Race | None = None  # to practise bidding in whole games

    def _program(self) -> Program:
        rules, own = self.master.rules, Strategy("", (), network=self.master)
        if self.stand_in:
            tips = tuple(use for use in self.stand_in.uses if {*use.tip.stages} <= {*CARD_STAGES})
            weights = dict(self.master.weights)
            del weights[Stage.PLAY]
            own = Strategy("", tips, network=replace(self.master, weights=weights))
        others = [self.rival or own] * (rules.sides - 1)
        return Program(rules, [replace(own, partner=self.partner), *others])

    def _is_over(self, batch: Batch) -> bool:
        """Whether nothing is left to practise."""
        if self.race:
            return batch.decision != "bid"
        return batch.over or (batch.decision == "play" and not self.of_cards)

    def _whims_left(self, count: int, random: np.random.Generator) -> Figures:
        """For how many decisions each deal may have whims. It gives no lessons until then."""
        rules = self.master.rules
        decisions = self.calls + (not self.race) * (1 + rules.kitty_size + 2 * rules.pass_cards)
        decisions += self.of_cards * rules.tricks * rules.seats
        return decisions * (1 - random.random(count) / WHIMSICAL_DEALS)

    def _measure(self, blur: int, standing: Cells) -> Measure:
        return partial(self.race.gained, standing) if self.race else partial(blurred_margins, blur)

    def lessons(
        self, dealing: Dealing, deals: Numbers, random: np.random.Generator
    ) -> dict[tuple[Stage, int], Lessons]:
        """By stage and network. The learner takes the first seat, as the deal moves round."""
        master, program, count = self.master, self._program(), len(deals)
        is_own = np.array([each.network is not None for each in program.by_seat])
        no_score = np.zeros((0, count), np.int32)
        standing = self.race.random_standings(count, random) if self.race else no_score
        batch = with_draws_by_seat(Batch.dealt(master.rules, dealing, deals, standing))
        trials, whims_left = defaultdict(list), self._whims_left(count, random)
        while not self._is_over(batch):
            share = calls_tried(self.calls) / max(self.calls, 1) if batch.decision == "bid" else 1
            shares = np.where(whims_left > 0, WHIMS, share) * batch.has_choice * is_own[batch.seat]
            choices, blur = batch.decide(program), blur_for(batch)
            if len(hands := np.flatnonzero(random.random(count) < shares)):
                picks, is_whim = Picks.of(master, batch.take(hands), random), whims_left[hands] > 0
                choices[hands[is_whim]] = picks.choices[is_whim, 1]
                measure = self._measure(blur, standing[:, hands])
                for network, its, lessons in picks.tried(~is_whim, program, measure):
                    sides = batch.seat[hands[its]] % master.rules.sides
                    trial = Trial(lessons, hands[its], sides, blur)
                    trials[master.stage_for(batch), network].append(trial)
            whims_left -= batch.asked
            batch = batch.after(choices)
        ends = batch.play_on(program)
        worth = cache(lambda blur: self._measure(blur, standing)(ends, np.arange(count)))
        for trial in chain(*trials.values()):
            trial.lessons.results[:, 0] += worth(trial.blur)[trial.sides, trial.hands]
        return {
            key: Lessons(*map(np.concatenate, zip(*(each.lessons for each in some), strict=True)))
            for key, some in trials.items()
        }
