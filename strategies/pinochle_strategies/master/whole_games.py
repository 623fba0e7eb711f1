"""What a hand's score is worth in a whole game, so that bids can be learned for the win."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from pinochle_sim.engine.outcomes import WHOLE_WIN, Hands, Played
from pinochle_sim.model.layout import Cells, Numbers
from pinochle_sim.play.pricing import Figures
from pinochle_sim.rules.house import Rules
from pinochle_sim.runner.whole_games import HANDS_LEFT, standings, wins_after

LOGISTIC = 1.7  # a logistic curve of this slope is close to the normal one


@dataclass(frozen=True)
class Race:
    """A rough model of the hands still to come, from some games that were played."""

    rules: Rules
    seen: Cells  # how those games stood before each hand but their first
    pace: float  # what a game's leader scores in a hand
    spread: float  # of the difference between two sides' scores in a hand

    @classmethod
    def of(cls, played: Played) -> Race:
        assert played.games
        hands, games, seen = played.hands, played.games, standings(played.hands)
        pace = games.score.max(axis=0).sum() / games.lengths.sum()
        spread = np.std(hands.score[0] - hands.score[1])
        is_begun = seen[:HANDS_LEFT].any(axis=0)
        return cls(
            hands.rules, seen[:, is_begun] if is_begun.any() else seen, max(pace, 1), max(spread, 1)
        )

    def random_standings(self, count: int, random: np.random.Generator) -> Cells:
        return self.seen[:, random.integers(self.seen.shape[1], size=count)]

    def _doubt(self, totals: Cells, hands_left: Cells) -> Figures:
        """How far the rest of the game may move one side against another."""
        to_go = (self.rules.game_points - totals.max(axis=0)) / self.pace + 0.5
        hands = np.minimum(hands_left, to_go) if self.rules.game_points else hands_left
        return np.asarray(self.spread * np.sqrt(np.maximum(hands, 0.5)))

    def chances(self, before: Cells, hands: Hands) -> Figures:
        """Each side's chance of the game after these hands, [side, hand]; exact if they end it."""
        rules = self.rules
        totals, left = before[: rules.sides] + hands.score, before[HANDS_LEFT] - ~hands.is_void
        odds = np.exp(LOGISTIC * (totals - totals.max(axis=0)) / self._doubt(totals, left))
        wins = wins_after(rules, rules.game_hands - left, totals, hands.bidding_side) / WHOLE_WIN
        return np.where(wins.any(axis=0), wins, odds / odds.sum(axis=0))

    def gained(self, before: Cells, hands: Hands, which: Numbers) -> Figures:
        """Those chances, scaled so that their differences are about as large as those of points."""
        sides, before = self.rules.sides, before[:, which]
        slope = LOGISTIC * (sides - 1) / sides**2 / self._doubt(before[:sides], before[HANDS_LEFT])
        return self.chances(before, hands) / slope
