"""Step through master's hands, stopping wherever a tip has something to say.

One of following and breaking is nearly always master's own choice, which the hand itself plays
out. The other is played out once, however many tips lead to it.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from pinochle_analysis.verdicts import controls
from pinochle_analysis.verdicts.strong.discards import Believer, Discards, set_size
from pinochle_analysis.verdicts.strong.occasions import (
    MasterView,
    Occasions,
    in_calling,
    in_choosing,
    in_keeping,
)
from pinochle_analysis.verdicts.strong.situations import Truths
from pinochle_analysis.verdicts.strong.splits import Split, splits_for
from pinochle_sim.engine.cancellation import stop_if_asked
from pinochle_sim.engine.dealing import DEALS_PER_GAME, Dealing
from pinochle_sim.engine.outcomes import Hands
from pinochle_sim.engine.program import Program
from pinochle_sim.model.layout import Cells, Numbers
from pinochle_sim.model.script import Stage
from pinochle_sim.model.strategy import Strategy, Tip
from pinochle_sim.play.batch import Batch
from pinochle_sim.play.choices import PUTTING_AWAY
from pinochle_sim.play.evaluating import evaluate
from pinochle_sim.play.pricing import Figures, margins
from pinochle_sim.rules.house import Rules
from pinochle_sim.runner.whole_games import play_games, standings
from pinochle_strategies.catalog import find_tip
from pinochle_strategies.editing import use_of
from pinochle_strategies.master.whole_games import Race
from pinochle_strategies.vocabulary.word import Said

CALLS = ("bid", "throw-in")


@dataclass(frozen=True)
class Subject:
    """A tip, with the strategies by which it is asked."""

    name: str
    stages: frozenset[Stage]
    alone: Strategy
    with_tip: Strategy  # `book`, with it and without
    without: Strategy
    first: Strategy | None  # what a believer holds to before it, which `alone` starts with
    splits: tuple[Split, ...]

    @classmethod
    def of(cls, tip: Tip, rules: Rules, in_games: bool) -> Subject:
        book, uses, first = controls.kept([tip], rules), (use_of(tip, rules.game),), None
        if controls.spares_meld(tip):
            first = Strategy("", (use_of(find_tip(controls.KEEP_MELD, rules), rules.game),))
        alone = Strategy(tip.name, first.uses + uses if first else uses)
        stages = frozenset(Stage.BID if stage.is_numeric else stage for stage in tip.stages)
        return cls(tip.name, stages, alone, book.a, book.b, first, splits_for(tip, rules, in_games))


class Programs(NamedTuple):
    """A subject's strategies, compiled."""

    alone: Believer
    with_tip: Program
    without: Program


@dataclass(frozen=True)
class Stop:
    """A decision, with each tip's occasions there."""

    walk: SelfPlay
    batch: Batch
    own: Numbers  # master's line of choices, [step, hand]
    truths: Truths  # in each hand of the batch
    occasions: list[tuple[str, Occasions]]

    def prices(self, wanted: Sequence[Occasions]) -> list[tuple[Figures, Figures]]:
        """For each, what following gains over breaking, and what it costs master to obey."""
        walk, batch = self.walk, self.batch
        lines = [(each.hands, line) for each in wanted for line in (each.following, each.breaking)]
        hands, choices = (np.concatenate(part, axis=-1) for part in zip(*lines, strict=True))
        as_played = walk.results[batch.seat % batch.rules.sides, np.arange(len(batch))]
        prices, differs = as_played[hands], (choices != self.own[:, hands]).any(axis=0)
        if differs.any():
            prices[differs] = self._played_out(hands[differs], choices[:, differs])
        parts = np.split(prices, np.cumsum([len(hands) for hands, _ in lines]))
        return [
            (following - breaking, (as_played[each.hands] - following) * each.broken)
            for each, following, breaking in zip(wanted, parts[::2], parts[1::2], strict=False)
        ]

    def _played_out(self, hands: Numbers, choices: Numbers) -> Figures:
        keys = np.vstack([hands, choices])
        numbered = np.ravel_multi_index(tuple(keys), keys.max(axis=1) + 1)
        _, distinct, places = np.unique(numbered, return_index=True, return_inverse=True)
        hands, choices = hands[distinct], choices[:, distinct]
        batch, picks = self.batch, hands
        if len(choices) > 1:
            batch, picks = batch.take(hands), np.arange(len(hands))
            for cards in choices[:-1]:
                batch = batch.after(cards)
        worth = self.walk.worth(batch.play_on(self.walk.master, choices[-1], picks), hands)
        sides = self.batch.seat[hands] % batch.rules.sides
        return np.asarray(worth[sides[places], places])


@dataclass(frozen=True)
class SelfPlayStudy:
    """Tips to be judged by one master, in single deals or in whole games."""

    rules: Rules
    dealing: Dealing
    master: Strategy
    subjects: tuple[Subject, ...]
    race: Race | None  # in whole games: what a score is worth
    _programs: dict[str, Programs] = field(default_factory=dict, init=False, compare=False)

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_programs": {}}  # they hold addresses in this process

    @property
    def in_games(self) -> bool:
        return self.race is not None

    def program(self, strategy: Strategy) -> Program:
        return Program(self.rules, [strategy] * self.rules.sides)

    def compile(self) -> dict[str, Programs]:
        """Each tip's programs. A faulty tip is reported."""
        if not self._programs:
            program = cache(self.program)
            compiled = {
                each.name: Programs(
                    Believer(program(each.alone), program(each.first) if each.first else None),
                    program(each.with_tip),
                    program(each.without),
                )
                for each in self.subjects
            }
            self._programs.update(compiled)
        return self._programs


class SelfPlay:
    """Master's own hands in a shard of deals, or of whole games.

    Each stop says where the `conditions` hold.
    """

    def __init__(self, study: SelfPlayStudy, shard: range, conditions: Iterable[Said] = ()) -> None:
        self._conditions = {each: each.meaning for each in dict.fromkeys(conditions)}
        self.study, self.master = study, study.program(study.master)
        self._luck = study.dealing.seed, shard.start
        self._programs = study.compile()
        deals = np.arange(shard.start, shard.stop)
        self._standings: Cells | None = None
        if study.in_games:
            hands = play_games(self.master, study.dealing, deals).hands
            deals, self._standings = hands.deals, standings(hands)
        self.units = (deals // DEALS_PER_GAME if study.in_games else deals) - shard.start
        """Each hand's deal or game, from 0."""
        self._start = Batch.dealt(study.rules, study.dealing, deals, self._standings)
        self.results = self.worth(self._start.play_on(self.master), np.arange(len(deals)))

    def worth(self, played: Hands, hands: Numbers) -> Figures:
        """Each side's margin in these hands, or in whole games its chance of winning after them."""
        if not self.study.race or self._standings is None:
            return margins(played)
        return self.study.race.chances(self._standings[:, hands], played)

    def __iter__(self) -> Iterator[Stop]:
        batch = self._start
        while not batch.over:
            stop_if_asked()
            view = MasterView(batch, self.master)
            subjects = [each for each in self.study.subjects if each.stages & {*batch.stages}]
            if subjects and batch.has_choice.any():
                own, found = self._occasions(view, subjects)
                if met := [(name, each) for name, each in found if each and len(each.hands)]:
                    truths = evaluate(batch, [*self._conditions.values()]) != 0
                    yield Stop(
                        self, batch, own, dict(zip(self._conditions, truths, strict=True)), met
                    )
            batch = batch.after(view.own)

    def _occasions(
        self, view: MasterView, subjects: Sequence[Subject]
    ) -> tuple[Numbers, list[tuple[str, Occasions | None]]]:
        batch, found = view.batch, list[tuple[str, Occasions | None]]()
        if batch.decision in PUTTING_AWAY:
            if batch.position % set_size(batch):
                return view.own[None], []
            # Its draws must not depend on which other tips are being judged.
            sets = Discards.at(view, np.random.default_rng([*self._luck, batch.place]))
            return sets.own, [
                (s.name, sets.occasions(self._programs[s.name].alone)) for s in subjects
            ]
        for subject in subjects:
            alone, with_tip, without = self._programs[subject.name]
            asked = subject.stages & {*batch.stages}
            if batch.decision in CALLS:
                found.append((subject.name, in_calling(view, with_tip, without)))
            elif asked - {Stage.KEEP}:
                found.append((subject.name, in_choosing(view, alone.with_tip)))
            if Stage.KEEP in asked:
                found.append((subject.name, in_keeping(view, alone.with_tip)))
        return view.own[None], found
