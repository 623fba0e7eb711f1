"""Play some deals or one whole game, and keep a record of everything that happens."""

from dataclasses import dataclass

import numpy as np

from pinochle_analysis.review.card import card_for
from pinochle_sim.engine.cancellation import interruptibly
from pinochle_sim.engine.dealing import Dealing
from pinochle_sim.engine.program import Program
from pinochle_sim.model.layout import Cells
from pinochle_sim.play.records import Record, record_hands
from pinochle_sim.rules.house import Rules
from pinochle_sim.runner.whole_games import play_games, standings


@dataclass(frozen=True)
class WholeGame:
    """How a game ended."""

    number: int
    score: tuple[int, ...]  # by side
    winners: tuple[int, ...]


@dataclass(frozen=True, repr=False)
class PlayedHands:
    """Hands as they were played. Each of `hands` is one line of `replay --json`."""

    rules: Rules
    players: tuple[str, ...]  # by side, in this rotation
    hands: list[Record]
    dealing: Dealing
    game: WholeGame | None = None


def play_deals(
    program: Program,
    dealing: Dealing,
    rotation: int,
    deals: list[int],
    totals: Cells | None = None,
    game: WholeGame | None = None,
) -> PlayedHands:
    """Play these deals. If they make up a `game`, `totals` is its score before each."""
    has_network = any(each.network for each in program.by_seat)
    card = interruptibly(lambda: card_for(program.rules)) if has_network else None
    records = interruptibly(lambda: record_hands(program, dealing, deals, totals, card))
    hands = [{"deal": record["deal"], "rotation": rotation} | record for record in records]
    players = tuple(each.name for each in program.lineup)
    return PlayedHands(program.rules, players, hands, dealing, game)


def play_whole_game(program: Program, dealing: Dealing, rotation: int, number: int) -> PlayedHands:
    """Play the game of this number, from its first hand to its last."""
    played = interruptibly(lambda: play_games(program, dealing, np.array([number])))
    assert played.games
    winners = played.games.win[:, 0].nonzero()[0].tolist()
    game = WholeGame(number, tuple(played.games.score[:, 0].tolist()), tuple(winners))
    deals = played.hands.deals.tolist()
    return play_deals(program, dealing, rotation, deals, standings(played.hands), game)
