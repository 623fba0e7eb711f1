"""The engine can stop anywhere, and what it compiles is what was written."""

import os
import subprocess
import sys
from pathlib import Path
from shutil import copytree, ignore_patterns

import numpy as np
import pytest

import pinochle
import pinochle_sim
from pinochle_sim.compiler.consulting import consult_uncompiled
from pinochle_sim.engine.dealing import Dealing
from pinochle_sim.engine.program import Program
from pinochle_sim.engine.table import Table
from pinochle_sim.model.state import REPORTED
from pinochle_sim.play.hands import play
from pinochle_sim.rules.house import GAMES
from pinochle_strategies.loading import load_players


def program_for(game, players):
    rules = pinochle.rules(game)
    return Program(rules, load_players(players, rules))


@pytest.mark.parametrize("game", GAMES)
def test_a_hand_stopped_at_any_decision_and_copied_to_every_lane_ends_the_same(game):
    program, deals = program_for(game, "book,random"), np.arange(1000, 1016)
    [unbroken] = play(program.rules, [program.lineup], Dealing(3), deals)
    table, stops = Table(program.rules).deal(Dealing(3), deals), 0
    for _ in table.decisions(program):
        for lane in range(len(deals)):
            for asked_again in (0, 1):
                copy = table.copy(lane)
                copy.step -= asked_again
                assert (copy.finish(program) == unbroken.cells[:, lane, None]).all()
        stops += 1
    assert stops >= len(program.rules.pack)
    assert (table.cells[REPORTED, : len(deals)] == unbroken.cells).all()


@pytest.mark.parametrize("players", ["book", "plain,random"])
@pytest.mark.parametrize("game", GAMES)
def test_kernels_and_tips_do_the_same_compiled_and_uncompiled(game, players):
    program = program_for(game, players)
    table = Table(program.rules).deal(Dealing(5), range(3))
    while table.step < len(program.script):
        by_hand = table.copy()
        step = table.advance(program)
        by_hand.shared[:] = table.shared  # the step's place in the hand
        for deal in map(by_hand.lane, range(table.lanes)):
            step.kernel(deal)
            for call in program.calls:
                if call.stage in step.stages and deal.choices and call.seats >> deal.turn & 1:
                    deal.now.salt = call.salt
                    consult_uncompiled(call.use, call.stage, deal)
        lanes = slice(table.lanes)
        assert (by_hand.cells[:, lanes] == table.cells[:, lanes]).all(), step


# Two tips of one name in one file, which numba's own cache would take for one another. They pass
# for built-in, since only those are kept on disk.
TIPS = """
from dataclasses import replace
from pinochle import ACES, TENS, helper, lowest, tip

@helper
def wanted():
    return ACES

def make(name):
    if name == "first":
        def same_name(view, cards):
            return cards & wanted()
    else:
        def same_name(view, cards):
            return lowest(cards)
    return replace(tip("play")(same_name), built_in=True)
"""
# A hand of one step, so that there is little to compile: it gives a seat the turn, and asks a tip.
ASK = """
import sys
import pinochle, tips
from pinochle_sim.engine import program
from pinochle_sim.model.script import Stage, Step
from pinochle_sim.engine.table import Table
from pinochle_sim.games.bidding import open_auction
from pinochle_sim.model.strategy import Strategy, Use

program.script_of = lambda rules: (Step(open_auction, (Stage.PLAY,)),)
for name in sys.argv[1:]:
    table, strategy = Table(pinochle.rules()), Strategy(name, (Use(tips.make(name)),))
    table.lane(0).choices = pinochle.SPADES
    table.advance(program.Program(table.rules, [strategy, strategy]))
    print(table.lane(0).turn, *table.lane(0).choices)
"""


@pytest.fixture
def ask(tmp_path):
    """Ask these tips in a fresh process, from a copy of the engine, with a cache of its own."""
    source = Path(pinochle_sim.__file__).parent
    copytree(source, tmp_path / "pinochle_sim", ignore=ignore_patterns("__pycache__"))
    (tmp_path / "tips.py").write_text(TIPS)

    def ask(*names):
        env = os.environ | {"PINOCHLE_CACHE": str(tmp_path / "cache")}
        line = [sys.executable, "-B", "-c", ASK, *names]
        done = subprocess.run(line, cwd=tmp_path, env=env, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout.splitlines(), "Compiling" in done.stderr

    return ask


def edit(path, old, new):
    """Change a file, but not its time, as an edit within the same second would."""
    text, before = path.read_text("utf-8"), path.stat()
    assert old in text
    path.write_text(text.replace(old, new), "utf-8")
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


def test_the_cache_never_serves_other_code_or_old_code(ask, tmp_path):
    assert ask("first") == (["1 AS"], True)
    assert ask("second") == (["1 9S"], True)
    assert ask("first", "second") == (["1 AS", "1 9S"], False)
    edit(tmp_path / "tips.py", "return ACES", "return TENS")
    assert ask("first") == (["1 TS"], True)
    edit(tmp_path / "pinochle_sim/model/seating.py", "small(seat + places)", "seat")
    assert ask("first") == (["0 TS"], True)
