"""A round of practice: play some deals, and try other choices at the learner's decisions.

The true deal is a fair sample of what the learner cannot see, so each option is played out on it.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from pinochle_sim.engine.dealing import Dealing
from pinochle_sim.engine.outcomes import Hands
from pinochle_sim.engine.program import Program
from pinochle_sim.model.layout import Cells, Numbers
from pinochle_sim.model.script import Stage
from pinochle_sim.model.strategy import Strategy
from pinochle_sim.play.batch import Batch, Mask
from pinochle_sim.play.choices import NO_CHOICE
from pinochle_sim.play.pricing import Figures, Measure, margins, priced
from pinochle_strategies.master.kernels import (
    MOST_OWN,
    NETWORK,
    OWN,
    OWN_ROWS,
    PER_SUIT,
    SHARED,
    SHARED_ROWS,
)
from pinochle_strategies.master.learning import TRIED, Lessons
from pinochle_strategies.master.network import Master
from pinochle_strategies.master.whole_games import Race

CARD_STAGES = (Stage.KEEP, Stage.TAKE, Stage.PLAY)
# A bid made or set swamps what one card did, so a card is judged mostly by the trick points.
SCORE_IN_A_CARDS_RESULT = 0.15
# One deal's calls all share its luck, so a few from each of many deals teach more than all of few.
SHARE_OF_CALLS_TRIED, MOST_CALLS_TRIED = 0.35, 8
EXPLORING = 0.03  # of its choices, so that it also learns what to do after a poor one


def calls_tried(calls: float) -> float:
    """At how many of an auction's calls other choices are tried."""
    return min(SHARE_OF_CALLS_TRIED * calls, MOST_CALLS_TRIED)


@dataclass(frozen=True)
class Practice:
    """How a round is played."""

    master: Master
    rival: Strategy | None  # at the other sides; None for the learner itself
    stand_in: Strategy | None  # whose tips play the learner's cards in playouts, far more quickly
    calls: float  # in a usual auction
    of_cards: bool  # or else of the auction and the contract, which need far more deals
    race: Race | None = None  # to practise bidding in whole games

    def _program(self, own: Strategy, side: int) -> Program:
        rules = self.master.rules
        return Program(rules, [own if s == side else self.rival or own for s in range(rules.sides)])

    def lessons(
        self, dealing: Dealing, deals: Numbers, random: np.random.Generator
    ) -> dict[tuple[Stage, int], Lessons]:
        """By stage and network. The learner takes side 0, as the deal moves round."""
        master, rules = self.master, self.master.rules
        own = quick = Strategy("", (), network=master)
        if self.stand_in:
            tips = tuple(use for use in self.stand_in.uses if {*use.tip.stages} <= {*CARD_STAGES})
            rest = dict(master.weights)
            del rest[Stage.PLAY]
            quick = Strategy("", tips, network=replace(master, weights=rest))
        playing, trying = self._program(own, 0), self._program(quick, 0)
        standing = self.race.random_standings(len(deals), random) if self.race else None
        batch, found = Batch.dealt(rules, dealing, deals, standing), defaultdict(list)
        while not batch.over and (batch.decision == "bid" or not self.race):
            if batch.decision == "play" and not self.of_cards:
                break
            is_own = batch.has_choice & ((batch.seat % rules.sides == 0) | (self.rival is None))
            share = calls_tried(self.calls) / max(self.calls, 1) if batch.decision == "bid" else 1
            is_tried = is_own & (random.random(len(batch)) < share)
            choices = batch.decide(playing)
            if is_tried.any():
                tried = batch.take(is_tried)
                measure = self._measure(batch, None if standing is None else standing[:, is_tried])
                others, lessons = _tried(master, tried, trying, measure, random)
                explores = random.random(len(tried)) < EXPLORING
                choices[np.flatnonzero(is_tried)[explores]] = others[explores]
                for network, each in lessons:
                    found[master.stage_for(batch), network].append(each)
            batch = batch.after(choices)
        return {
            key: Lessons(*map(np.concatenate, zip(*each, strict=True)))
            for key, each in found.items()
        }

    def _measure(self, batch: Batch, standing: Cells | None) -> Measure:
        if self.race and standing is not None:
            return partial(self.race.gained, standing)
        return _card_result if batch.decision == "play" and batch.rules.has_auction else margins


def _card_result(hands: Hands, _: Numbers) -> Figures:
    taken, sides = hands.trick_points, hands.rules.sides
    in_tricks = (taken * sides - taken.sum(axis=0)) / (sides - 1)
    if hands.rules.stakes:  # the defenders win and lose together, and only his points count
        is_bidder = np.arange(sides)[:, None] == hands.bidder
        his = (in_tricks * is_bidder).sum(axis=0) / max(hands.rules.trick_points, 1)
        in_tricks = np.where(is_bidder, his, -his) * hands.rules.score_scale
    return np.asarray(in_tricks + SCORE_IN_A_CARDS_RESULT * (margins(hands) - in_tricks))


def _tried(
    master: Master, batch: Batch, program: Program, measure: Measure, random: np.random.Generator
) -> tuple[Numbers, Iterator[tuple[int, Lessons]]]:
    """Try the best choice, the next best and one at random. Return the next best, and lessons."""
    notes = master.notes(batch)
    places, choices, values = master.weighed(batch, notes)
    ranked = np.argsort(-values, axis=1)
    offered, hands = (choices != NO_CHOICE).sum(axis=1), np.arange(len(batch))[:, None]
    third = np.minimum(
        2 + (random.random(len(batch)) * (offered - 2)).astype(np.int64), offered - 1
    )
    picks = np.column_stack([ranked[:, :2], ranked[hands[:, 0], third]])
    options = choices[hands, picks]
    options[offered < TRIED, -1] = NO_CHOICE
    results = priced(batch, options, program, measure).astype(np.float32)
    starts = OWN_ROWS + MOST_OWN * places[hands, picks]

    def lessons(network: int, its: Mask) -> tuple[int, Lessons]:
        sample = notes[its.argmax()]
        shared = notes[its, SHARED_ROWS : SHARED_ROWS + sample[SHARED]]
        own = notes[
            hands[its, None], starts[its, :, None] + np.arange(sample[OWN] + sample[PER_SUIT])
        ]
        return network, Lessons(shared.astype(np.uint16), own.astype(np.uint16), results[its])

    networks = notes[:, NETWORK]
    return options[:, 1], (lessons(n, networks == n) for n in np.unique(networks).tolist())
