"""Play a shard, and make a parquet table with a row for every choice in it."""

import io

import numpy as np
import polars as pl

from pinochle_sim.engine.dealing import DEALS_PER_GAME
from pinochle_sim.engine.outcomes import Played
from pinochle_sim.engine.program import Program
from pinochle_sim.inputs.errors import PinochleError
from pinochle_sim.play.decisions import decision_rows
from pinochle_sim.runner.match import Match
from pinochle_sim.runner.whole_games import play_games, standings


def played_with_decisions(match: Match, shard: range) -> tuple[list[Played], bytes]:
    """The shard by rotation, and its decisions as parquet."""
    numbers = np.arange(shard.start, shard.stop)
    rotations = [_play_rotation(match, program, numbers) for program in match.compile()]
    rows = pl.concat(
        own.insert_column(1, pl.lit(rotation, pl.Int32).alias("rotation"))
        for rotation, (own, _) in enumerate(rotations)
    )
    if match.whole_games:
        rows.insert_column(0, (pl.col("deal") // DEALS_PER_GAME).alias("game"))
    file = io.BytesIO()
    rows.sort("deal", "rotation", "number").write_parquet(
        file, statistics=False, row_group_size=2**14
    )
    return [played for _, played in rotations], file.getvalue()


def _play_rotation(
    match: Match, program: Program, numbers: np.ndarray
) -> tuple[pl.DataFrame, Played]:
    if not match.whole_games:
        rows, hands = decision_rows(program, match.dealing, numbers)
        return rows, Played(hands)
    # Only playing a game shows which hands it has, and the score before each.
    played = play_games(program, match.dealing, numbers)
    rows, hands = decision_rows(program, match.dealing, played.hands.deals, standings(played.hands))
    if not np.array_equal(hands.trail, played.hands.trail):
        raise PinochleError(
            "With --decisions a whole game is played twice, and a player chose differently the "
            "second time. Let its choice depend on the turn alone, or use --deals."
        )
    return rows, played
