"""Whole games: hand after hand, until a side reaches the target or the hands run out."""

import numpy as np

from pinochle_sim.engine.dealing import DEALS_PER_GAME, Dealing
from pinochle_sim.engine.outcomes import WHOLE_WIN, Games, Hands, Played, shared_win
from pinochle_sim.engine.program import Program
from pinochle_sim.model.layout import BySeat, Cells, Numbers
from pinochle_sim.play.hands import Playthrough
from pinochle_sim.rules.house import Rules

HANDS_LEFT = BySeat.SIZE  # a standing is each side's total, then this row


def wins_after(
    rules: Rules, hands_played: Cells | int, totals: Cells, bidding_side: Cells
) -> Cells:
    """Each side's sixths of the win, or all zero for a game that goes on."""
    highest = shared_win(totals)
    wins = np.where(hands_played == rules.game_hands, highest, np.int32(0))
    if rules.game_points:
        is_out = totals >= rules.game_points
        bidder_is_out = is_out & (np.arange(rules.sides)[:, None] == bidding_side)
        wins = np.where((is_out & (highest == WHOLE_WIN)).any(axis=0), highest, wins)
        wins = np.where(bidder_is_out.any(axis=0), bidder_is_out * np.int32(WHOLE_WIN), wins)
    return wins


def _opening_standing(rules: Rules, games: int) -> Cells:
    standing = np.zeros((HANDS_LEFT + 1, games), np.int32)
    standing[HANDS_LEFT] = rules.game_hands
    return standing


def _changes(hands: Hands) -> Cells:
    """What each hand adds to its game's standing. A void one is not among the game's hands."""
    changes = np.zeros((HANDS_LEFT + 1, len(hands.deals)), np.int32)
    changes[: hands.rules.sides] = hands.score
    changes[HANDS_LEFT] -= ~hands.is_void
    return changes


def standings(hands: Hands) -> Cells:
    """How the game stood before each of these hands, which are all those of some whole games.

    The rows are four totals, by side, and the hands left: what a table takes as `totals`.
    """
    order = np.argsort(hands.deals)
    changes = _changes(hands)[:, order]
    so_far = changes.cumsum(axis=1) - changes
    first_of_game = np.arange(len(order)) - hands.deals[order] % DEALS_PER_GAME
    before = _opening_standing(hands.rules, len(order))
    before[:, order] += so_far - so_far[:, first_of_game]
    return before


def play_games(program: Program, dealing: Dealing, games: Numbers) -> Played:
    """Play these games. Those still going play each hand together."""
    rules, playthrough = program.rules, Playthrough([program], dealing)
    totals, wins = np.zeros((2, rules.sides, len(games)), np.int32)
    lengths, trails = np.zeros((2, len(games)), np.int32)
    going, rounds = np.arange(len(games)), list[Hands]()
    standing, trail = _opening_standing(rules, len(games)), np.zeros(len(games), np.int32)
    while len(going):
        [hands] = playthrough.play(games[going] * DEALS_PER_GAME + len(rounds), standing)
        rounds.append(hands)
        standing += _changes(hands)
        trail = trail * np.int32(1_000_003) + hands.trail
        so_far = standing[: rules.sides]
        hands_left = standing[HANDS_LEFT] * (len(rounds) < DEALS_PER_GAME)
        if hands_left.all() and not 0 < rules.game_points <= so_far.max():
            continue
        won = wins_after(rules, rules.game_hands - hands_left, so_far, hands.bidding_side)
        ending = np.flatnonzero(is_over := won.any(axis=0))
        over, kept = going[ending], np.flatnonzero(~is_over)
        totals[:, over], wins[:, over] = so_far.take(ending, 1), won.take(ending, 1)
        lengths[over], trails[over] = len(rounds), trail[ending]
        going, standing, trail = going[kept], standing.take(kept, 1), trail[kept]
    every_deal = np.concatenate([hands.deals for hands in rounds])
    every_hand = Hands(rules, every_deal, np.concatenate([h.cells for h in rounds], axis=1))
    return Played(every_hand, Games(games, lengths, totals, wins, trails))
