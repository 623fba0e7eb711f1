"""`search`: sample the hidden cards, play each choice out on every sample, and take the best."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from pinochle_sim.cards.cardsets import CLUBS, DIAMONDS, HEARTS, SPADES
from pinochle_sim.cards.sets import Cards
from pinochle_sim.engine.cancellation import stop_if_asked
from pinochle_sim.engine.outcomes import reported_rows
from pinochle_sim.engine.program import Program
from pinochle_sim.engine.table import Table
from pinochle_sim.games.tricks import last_resort
from pinochle_sim.model.layout import LANES
from pinochle_sim.model.state import REPORTED
from pinochle_sim.model.strategy import Strategy
from pinochle_sim.play.redealing import redeal
from pinochle_sim.rules.house import Rules
from pinochle_strategies.search.solver import solve

SAMPLES = {"two-handed": 64, "three-handed": 256, "double-deck": 64, "partnership": 128}
SCORE = reported_rows("score")


class Rehearsal:
    """Tables on which to try choices out, with every seat following one strategy's tips."""

    def __init__(self, rules: Rules, strategy: Strategy) -> None:
        self.program = Program(rules, [replace(strategy, chooser=None)] * rules.sides)
        self.sampled, self.played = Table(rules), Table(rules)

    def sample(self, table: Table, lane: int, batch: int = 0, width: int = LANES) -> Table:
        """One lane's position, with so many deals of the hidden cards repeated across the lanes."""
        self.sampled.take_from(table, lane)
        in_play = self.program.script[table.step - 1].decision == "play"
        redeal(self.sampled, in_play and table.rules.has_auction, batch, width)
        if width < LANES:
            cells = self.sampled.cells
            cells[:, width:LANES] = np.tile(cells[:, :width], (LANES - 1) // width)[
                :, : LANES - width
            ]
        return self.sampled

    def margins(self, table: Table, lane: int, options: list[int], samples: int) -> NDArray[Any]:
        """The mean margin of the seat to act after each option, all on the same samples."""
        sides = table.rules.sides
        side, scores = table.field("turn")[0, lane] % sides, np.zeros((len(options), sides))
        width = min(samples, LANES)
        together = LANES // width  # a small budget leaves room for several options side by side
        for batch, start in enumerate(range(0, samples, LANES)):
            sampled = self.sample(table, lane, batch, width)
            for first in range(0, len(options), together):
                stop_if_asked()
                tried = np.repeat(options[first : first + together], width)
                self.played.take_from(sampled, first_row=REPORTED.start if first else 0)
                self.played.field("choices")[0, : len(tried)] = tried
                outcome = self.played.finish(self.program)[SCORE][:sides, : len(tried)]
                by_option = outcome.reshape(sides, -1, width)[:, :, : samples - start]
                scores[first : first + together] += by_option.sum(axis=2).T
        lead = scores[:, side] * sides - scores.sum(axis=1)
        return np.asarray(lead / (sides - 1) / samples)


def options_in(decision: str | None, offered: int, advised: int, trump: Cards) -> list[int]:
    """Each distinct choice, the tips' own first so that it wins a tie."""
    if decision == "trump":
        options = [suit.bits for suit in (SPADES, HEARTS, DIAMONDS, CLUBS) if suit.bits & offered]
    else:
        options = [1 << bit for bit in range(offered.bit_length()) if offered >> bit & 1]
    if decision in ("bury", "pass", "play"):
        advised = last_resort(Cards(advised), trump).bits
    return sorted(options, key=lambda option: not option & advised)


# A rehearsal lasts as long as the table that it serves, and so stays within one thread.
_rehearsals: WeakKeyDictionary[Table, dict[Strategy, Rehearsal]] = WeakKeyDictionary()


@dataclass(frozen=True)
class Search:
    samples: int

    def choose(self, strategy: Strategy, table: Table, lane: int, offered: int) -> int:
        rehearsals = _rehearsals.setdefault(table, {})
        if strategy not in rehearsals:
            rehearsals[strategy] = Rehearsal(table.rules, strategy)
        rehearsal, deal = rehearsals[strategy], table.lane(lane)
        if not table.rules.has_auction and not deal.now.stock_lasts:
            # By now the cards not seen are the other hand, so there is only one sample.
            stop_if_asked()
            return solve(rehearsal.sample(table, lane, width=1), 0).card.bits
        decision = rehearsal.program.script[table.step - 1].decision
        options = options_in(decision, offered, deal.choices.bits, deal.trump)
        return options[int(rehearsal.margins(table, lane, options, self.samples).argmax())]

    def description(self) -> dict[str, Any]:
        return {"samples": self.samples}


def searching(base: Strategy, rules: Rules, samples: int | None) -> Strategy:
    """A strategy that bids by the base's tips, and assumes that everyone plays by them."""
    name = "search" if samples is None else f"search:samples={samples}"
    return replace(base, name=name, chooser=Search(samples or SAMPLES[rules.game]))
