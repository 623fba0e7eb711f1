"""What a hand is played for: its margin or, once the score is known, the game."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from pinochle_analysis.advice.auction import YOU
from pinochle_analysis.experiment.statistics import Estimate, Sums
from pinochle_sim.engine.dealing import Dealing
from pinochle_sim.engine.outcomes import Hands
from pinochle_sim.engine.program import Program
from pinochle_sim.inputs.arguments import several, within_limit
from pinochle_sim.inputs.errors import PinochleError, quoted
from pinochle_sim.inputs.numbers import Count, whole_number
from pinochle_sim.model.layout import Cells
from pinochle_sim.play.batch import Mask
from pinochle_sim.play.pricing import Figures, margins
from pinochle_sim.rules.house import Rules
from pinochle_sim.runner.whole_games import HANDS_LEFT, play_games, wins_after
from pinochle_strategies.master.whole_games import Race

TypedScore = str | Iterable[Count] | None
MOST_SCORE = 10_000_000
GAMES_WATCHED = 256  # to learn how fast the totals grow, and how widely they scatter
GAME = 10**6  # a game won, in points: margins then only settle ties, as in a game long decided


@dataclass(frozen=True)
class GameScore:
    """The whole game before this hand."""

    totals: tuple[int, ...]  # by side
    hands_left: int  # the most that it can still last, this one included
    race: Race | None = field(default=None, compare=False, repr=False)

    def rows(self) -> Cells:
        """As a batch takes it."""
        spare = [0] * (HANDS_LEFT - len(self.totals))
        return np.array([*self.totals, *spare, self.hands_left], np.int32)[:, None]

    def played_by(self, program: Program) -> "GameScore":
        """The score, with a model of how the rest of the game goes among these players."""
        return replace(self, race=Race.of(play_games(program, Dealing(), np.arange(GAMES_WATCHED))))

    def chances(self, hands: Hands) -> Figures:
        """Each side's chance of the game after these hands, [side, hand]. See `played_by`."""
        assert self.race
        return self.race.chances(self.rows(), hands)


@dataclass(frozen=True)
class Returns:
    """What some hands brought your side."""

    margin: Figures
    win: Figures | None  # the chance of the game, if its score is known

    @classmethod
    def of(cls, hands: Hands, score: GameScore | None) -> "Returns":
        return cls(margins(hands)[YOU], score.chances(hands)[YOU] if score else None)

    @classmethod
    def joined(cls, parts: Sequence["Returns"]) -> "Returns":
        wins = [each.win for each in parts if each.win is not None]
        margin = np.concatenate([each.margin for each in parts])
        return cls(margin, np.concatenate(wins) if wins else None)

    @property
    def worth(self) -> Figures:
        """What choices are ranked by."""
        return self.margin if self.win is None else self.margin + GAME * self.win

    def among(self, hands: Mask) -> "Returns":
        return Returns(self.margin[hands], None if self.win is None else self.win[hands])

    def __sub__(self, other: "Returns") -> "Returns":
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


def game_keys(score: GameScore | None, win: Estimate | None) -> dict[str, Any]:
    """What the JSON gains when the score is given."""
    if not (score and win):
        return {}
    return {"win": win.as_dict(), "score": list(score.totals), "hands_left": score.hands_left}


def read_score(rules: Rules, typed: TypedScore, hands_left: Count | None) -> GameScore | None:
    """Check the score. A game of so many hands is taken to end with this one, unless told."""
    if typed is None:
        if hands_left is not None:
            raise PinochleError("--hands-left needs the game's score too. Add --score.")
        return None
    text = within_limit("--score", " ".join(map(str, several("--score", typed))), 200)
    words = re.findall(
        r"-?[^\s,;:/()\[\]-]+", re.sub(r"(?<=\d)-| to ", " ", text.replace("−", "-"))
    )
    if len(words) != rules.sides:
        example = ",".join(("120", "95", "-30")[: rules.sides])
        raise PinochleError(
            f"--score needs {rules.sides} numbers, yours first and with no commas inside them, "
            f"as in {example}. It has {len(words)}: {quoted(text)}."
        )
    totals = tuple(whole_number("--score", word, -MOST_SCORE, MOST_SCORE) for word in words)
    if wins_after(rules, 0, np.array(totals, np.int32)[:, None], np.array([-1])).any():
        raise PinochleError(
            f"With a score of {max(totals):,} the game is over: it goes to {rules.game_points:,}. "
            "Check --score, or set game_points."
        )
    if hands_left is None:
        return GameScore(totals, rules.game_hands if rules.game_points else 1)
    return GameScore(totals, whole_number("--hands-left", hands_left, 1, rules.game_hands))
