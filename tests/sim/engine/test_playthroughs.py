"""Committed replays, which catch any change in how a hand is dealt, played or shown.

When a change is meant, rewrite them with `python tests/test_playthroughs.py`. If the checksums
change, so do stored rows: raise ENGINE in `store/record.py` too.
"""

import zlib

import numpy as np
import pytest

import pinochle
from folders import TESTS
from pinochle_sim.engine.dealing import Dealing
from pinochle_sim.engine.outcomes import reported_rows
from pinochle_sim.rules.house import GAMES
from pinochle_sim.runner.match import Match
from pinochle_sim.store.record import ENGINE

FOLDER = TESTS / "playthroughs"
DERIVED = ("outcome", "bidders_aces", "first_lead")  # from the cards played; checked elsewhere


def playthrough(game):
    rules, lines = pinochle.rules(game), [repr(pinochle.replay(game=game, deal=1)), ""]
    for name in ("random", "plain", "book", "expert"):
        lineup = (pinochle.strategy(name, game=game),) * rules.sides
        [played] = Match(rules, (lineup,), Dealing()).play(range(2000))
        cells = np.delete(played.hands.cells, [reported_rows(row).start for row in DERIVED], axis=0)
        checksum = zlib.crc32(cells.astype("<i4").tobytes())
        lines.append(f"Engine {ENGINE}, 2,000 deals of {name}: {checksum:08x}")
    return "\n".join(lines) + "\n"


@pytest.mark.parametrize("game", GAMES)
def test_game_plays_as_committed(game):
    assert playthrough(game) == (FOLDER / f"{game}.txt").read_text("utf-8")


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for game in GAMES:
        (FOLDER / f"{game}.txt").write_text(playthrough(game), "utf-8")
