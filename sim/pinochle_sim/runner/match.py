"""A match: lineups that each play the same deals, or the same whole games, shard by shard."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from pinochle_sim.engine.cancellation import interruptibly
from pinochle_sim.engine.dealing import DEALS_PER_GAME, Dealing
from pinochle_sim.engine.outcomes import Played
from pinochle_sim.engine.program import Program
from pinochle_sim.inputs.errors import PinochleError
from pinochle_sim.inputs.numbers import Count, whole_number
from pinochle_sim.model.strategy import NETWORK_PACE
from pinochle_sim.play.hands import Lineup, play_programs, rotated
from pinochle_sim.rules.endings import possible_outcomes
from pinochle_sim.rules.house import Rules
from pinochle_sim.runner.ahead import with_help
from pinochle_sim.runner.whole_games import play_games

HANDS_IN_A_SHARD = 2**17
FEWEST_HANDS_IN_A_SHARD = 64


@dataclass(frozen=True)
class Match:
    rules: Rules
    lineups: tuple[Lineup, ...]
    dealing: Dealing
    whole_games: bool = False
    _programs: list[Program] = field(default_factory=list, init=False, compare=False, repr=False)

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_programs": []}  # they hold addresses in this process

    def __post_init__(self) -> None:
        if self.whole_games and self.dealing.is_fixed:
            raise PinochleError(
                "--hand, --dealer and --upcard fix one deal, so they cannot be used with whole "
                "games. Use --deals."
            )

    @classmethod
    def in_rotation(
        cls, rules: Rules, players: Lineup, dealing: Dealing, whole_games: bool = False
    ) -> Match:
        """Each deal played once for each side, with the players moved round."""
        lineups = (rotated(players, turn) for turn in range(dealing.rotations(rules)))
        return cls(rules, tuple(lineups), dealing, whole_games)

    @property
    def names(self) -> list[str]:
        """The first lineup's players, by side."""
        return [strategy.name for strategy in self.lineups[0]]

    @property
    def unit(self) -> str:
        return "games" if self.whole_games else "deals"

    @property
    def pace(self) -> int:
        """Roughly how many hands the slowest player plays in a second."""
        return min(strategy.pace for lineup in self.lineups for strategy in lineup)

    @property
    def is_slow(self) -> bool:
        """Whether a player decides from outside the compiled loop, by searching or in Python."""
        return self.pace < NETWORK_PACE

    @property
    def shard_size(self) -> int:
        """Enough for a second's work at most, in a few megabytes."""
        return self.shard_of(HANDS_IN_A_SHARD)

    def shard_of(self, most_hands: int) -> int:
        """How many deals or games make a shard of about so many hands; fewer for slow players."""
        in_a_second = 1 << (self.pace.bit_length() - 1)  # rounded down to a power of two
        hands = min(most_hands, HANDS_IN_A_SHARD, max(in_a_second, FEWEST_HANDS_IN_A_SHARD))
        if self.whole_games:
            # Void hands do not count, so they can make a game as long as it has deals.
            has_void = "void" in possible_outcomes(self.rules)
            hands = 4 * hands // max(self.rules.game_hands, DEALS_PER_GAME // 4 if has_void else 16)
        return max(1, hands >> (len(self.lineups) - 1).bit_length())

    def compile(self) -> list[Program]:
        """Compile the lineups, so that a faulty tip is reported before anything is written."""
        if not self._programs:
            with with_help(self.rules, self.lineups[0]):
                self._programs[:] = interruptibly(
                    lambda: [Program(self.rules, lineup) for lineup in self.lineups]
                )
        return self._programs

    def play(self, shard: range) -> list[Played]:
        """What each lineup makes of these deals or games."""
        programs, numbers = self.compile(), np.arange(shard.start, shard.stop)
        if self.whole_games:
            return [play_games(program, self.dealing, numbers) for program in programs]
        return [Played(hands) for hands in play_programs(programs, self.dealing, numbers)]


def shards(size: int, shard_size: int, start: int = 0) -> Iterator[range]:
    """Split the numbers from `start` up to `start + size` into shards."""
    stop = start + size
    return (range(first, min(first + shard_size, stop)) for first in range(start, stop, shard_size))


def read_size(deals: Count | None, whole_games: Count | None, default: int) -> tuple[int, bool]:
    """The size that --deals or --whole-games asks for, and whether it counts whole games."""
    if whole_games is None:
        return whole_number("--deals", default if deals is None else deals), False
    if deals is not None:
        raise PinochleError("--whole-games replaces --deals. Give one of them.")
    return whole_number("--whole-games", whole_games), True
