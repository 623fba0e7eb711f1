"""What played hands bring a side: its margin and, given the score, its chance of the game."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from pinochle_analysis.experiment.statistics import Estimate, Sums
from pinochle_sim.engine.dealing import Dealing
from pinochle_sim.engine.outcomes import Hands
from pinochle_sim.engine.program import Program
from pinochle_sim.history.history import History
from pinochle_sim.history.replaying import standing
from pinochle_sim.play.batch import Mask
from pinochle_sim.play.pricing import Figures, margins
from pinochle_sim.runner.whole_games import play_games
from pinochle_strategies.master.whole_games import Race

GAMES_WATCHED = 256  # to learn how fast the totals grow, and how widely they scatter
GAME = 10**6  # a game won, in points: margins then only settle ties, as in a game long decided


@dataclass(frozen=True)
class Returns:
    """What some hands brought one side."""

    margin: Figures
    win: Figures | None  # the chance of the game, if its score is known

    @classmethod
    def joined(cls, parts: Sequence[Returns]) -> Returns:
        wins = [each.win for each in parts if each.win is not None]
        margin = np.concatenate([each.margin for each in parts])
        return cls(margin, np.concatenate(wins) if wins else None)

    @property
    def worth(self) -> Figures:
        """What choices are ranked by."""
        return self.margin if self.win is None else self.margin + GAME * self.win

    def among(self, hands: Mask) -> Returns:
        return Returns(self.margin[hands], None if self.win is None else self.win[hands])

    def __sub__(self, other: Returns) -> Returns:
        win = None if self.win is None or other.win is None else self.win - other.win
        return Returns(self.margin - other.margin, win)

    def mean_margin(self, swing: float) -> Estimate:
        return Sums.of(self.margin).mean(swing)

    def chance(self) -> Estimate | None:
        """Of winning the game."""
        return None if self.win is None else Sums.of(self.win).share()

    def change(self, certain: bool = False) -> Estimate | None:
        """The mean of a difference in the chance of the game."""
        if self.win is None:
            return None
        return Sums.of(GAME * self.win).mean(0 if certain else GAME).scaled(1 / GAME)


class Scorer:
    """Turns played hands into one seat's returns, given the game's score in a history."""

    def __init__(self, history: History, seat: int, players: Program) -> None:
        self._side, self._standing = seat % history.rules.sides, standing(history)
        self._only_tricks_count = history.is_ending
        games = np.arange(GAMES_WATCHED)
        self._race = Race.of(play_games(players, Dealing(), games)) if history.totals else None

    def __call__(self, hands: Hands) -> Returns:
        if self._only_tricks_count:
            hands.score[:] = hands.trick_points
        win = self._race.chances(self._standing, hands)[self._side] if self._race else None
        return Returns(margins(hands)[self._side], win)
