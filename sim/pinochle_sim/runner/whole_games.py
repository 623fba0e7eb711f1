"""Whole games: hand after hand, until a side reaches the target or the hands run out."""

import numpy as np

from pinochle_sim.engine.dealing import DEALS_PER_GAME, Dealing
from pinochle_sim.engine.outcomes import WHOLE_WIN, Games, Hands, Played, shared_win
from pinochle_sim.engine.program import Program
from pinochle_sim.model.layout import Cells, Numbers
from pinochle_sim.play.hands import play_programs
from pinochle_sim.rules.house import Rules


def wins_after(rules: Rules, hands_played: int, totals: Cells, bidding_side: Cells) -> Cells:
    """Each side's sixths of the win, or all zero for a game that goes on."""
    highest = shared_win(totals)
    wins = highest if hands_played == rules.game_hands else np.zeros_like(totals)
    if rules.game_points:
        is_out = totals >= rules.game_points
        bidder_is_out = is_out & (np.arange(rules.sides)[:, None] == bidding_side)
        wins = np.where((is_out & (highest == WHOLE_WIN)).any(axis=0), highest, wins)
        wins = np.where(bidder_is_out.any(axis=0), bidder_is_out * np.int32(WHOLE_WIN), wins)
    return wins


def play_games(program: Program, dealing: Dealing, games: Numbers) -> Played:
    """Play these games. Those still going play each hand together."""
    rules = program.rules
    totals, wins = np.zeros((2, rules.sides, len(games)), np.int32)
    lengths, trail = np.zeros((2, len(games)), np.int32)
    going, rounds = np.arange(len(games)), list[Hands]()
    while len(going):
        deals = games[going] * DEALS_PER_GAME + len(rounds)
        [hands] = play_programs([program], dealing, deals, totals[:, going])
        rounds.append(hands)
        totals[:, going] += hands.score
        trail[going] = trail[going] * np.int32(1_000_003) + hands.trail
        lengths[going] = len(rounds)
        wins[:, going] = wins_after(rules, len(rounds), totals[:, going], hands.bidding_side)
        going = going[~wins[:, going].any(axis=0)]
    every_deal = np.concatenate([hands.deals for hands in rounds])
    every_hand = Hands(rules, every_deal, np.concatenate([h.cells for h in rounds], axis=1))
    return Played(every_hand, Games(games, lengths, totals, wins, trail))
