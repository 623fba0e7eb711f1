"""`search`: sample the hidden cards, play each choice out on every sample, and take the best."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

import numpy as np

from pinochle_sim.cards.cardsets import count
from pinochle_sim.engine.program import Program
from pinochle_sim.games.two_handed import STOCK_TRICKS
from pinochle_sim.model.layout import Numbers
from pinochle_sim.model.strategy import SEARCH_PACE, Strategy
from pinochle_sim.play.batch import Batch
from pinochle_sim.play.choices import NO_CHOICE, WORDS
from pinochle_sim.play.pricing import priced_unseen
from pinochle_sim.rules.house import Rules
from pinochle_strategies.search.solver import solve

SAMPLES = {"two-handed": 64, "three-handed": 256, "double-deck": 64, "partnership": 128}


@dataclass(frozen=True)
class Search:
    samples: int
    name = "search"
    decisions = tuple(WORDS)
    pace = SEARCH_PACE

    def choose(self, strategy: Strategy, batch: Batch, hands: Numbers, advised: Numbers) -> Numbers:
        rules = batch.rules
        if not rules.has_auction and batch.trick > STOCK_TRICKS and _all_is_seen(batch, hands[0]):
            return np.array([solve(batch.redealt(hand, 1), 0).card for hand in hands])
        # A user's tip may have changed since it was last compiled.
        is_fixed = all(use.tip.built_in for use in strategy.uses)
        program = (_playouts if is_fixed else _playouts.__wrapped__)(rules, strategy)
        # The strategy's own choice comes first, so that it wins a tie.
        legal = batch.options()[hands]
        options = np.column_stack([advised, np.where(legal == advised[:, None], NO_CHOICE, legal)])
        best = np.nanargmax(priced_unseen(batch, hands, options, program, self.samples), axis=1)
        return np.asarray(options[np.arange(len(hands)), best])

    def description(self) -> dict[str, Any]:
        return {"samples": self.samples}


@lru_cache(maxsize=8)
def _playouts(rules: Rules, strategy: Strategy) -> Program:
    return Program(rules, [replace(strategy, chooser=None, partner=None)] * rules.sides)


def _all_is_seen(batch: Batch, hand: int) -> bool:
    """Whether the cards still out are just the other hand. A typed position may leave more."""
    view = batch.view(hand)
    return count(view.outstanding) <= count(view.hand)


def searching(base: Strategy, game: str, name: str, samples: int | None) -> Strategy:
    """A strategy that bids as the base does, and assumes that everyone plays as it does."""
    return replace(base, name=name, chooser=Search(samples or SAMPLES[game]))
