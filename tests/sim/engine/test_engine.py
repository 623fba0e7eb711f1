"""The engine can stop anywhere, and what it compiles is what was written."""

import os
import platform
import subprocess
import sys
from itertools import compress, product

import numpy as np
import pytest

import pinochle
from folders import TESTS
from pinochle_sim.compiler.constants import shape_of
from pinochle_sim.compiler.consulting import consult_uncompiled
from pinochle_sim.compiler.formulas import loop_of
from pinochle_sim.compiler.lanes import Kernel
from pinochle_sim.compiler.loops import step_loop, vector_width
from pinochle_sim.engine.dealing import Dealing
from pinochle_sim.engine.program import Program
from pinochle_sim.engine.shortcuts import rows_needed
from pinochle_sim.engine.stack import Stack
from pinochle_sim.games.scripts import script_of
from pinochle_sim.games.tricks import follow_with_legal_card
from pinochle_sim.model.state import REPORTED, Deal, rows
from pinochle_sim.play.batch import Batch
from pinochle_sim.play.hands import play
from pinochle_sim.rules.house import GAMES
from pinochle_strategies.catalog import all_tips
from pinochle_strategies.loading import load_players


def program_for(game, players):
    rules = pinochle.rules(game)
    return Program(rules, load_players(players, rules))


@pytest.mark.parametrize("game", GAMES)
def test_a_hand_stopped_at_any_decision_and_copied_to_every_lane_ends_the_same(game):
    program, deals = program_for(game, "book,random"), np.arange(1000, 1016)
    [unbroken] = play(program.rules, [program.lineup], Dealing(3), deals)
    *turns, (end, _) = Batch.dealt(program.rules, Dealing(3), deals).turns(program)
    every = np.arange(len(deals)).repeat(9)  # into other lanes, and a second table
    for batch, choices in turns:
        for made in (None, choices[every]):
            assert (
                batch.take(every).play_on(program, made).cells == unbroken.cells[:, every]
            ).all()
    assert len(turns) >= len(program.rules.pack)
    assert (end.hands().cells == unbroken.cells).all()


@pytest.mark.parametrize("players", ["book", "plain,random"])
@pytest.mark.parametrize("game", GAMES)
def test_kernels_and_tips_do_the_same_compiled_and_uncompiled(game, players):
    program = program_for(game, players)
    stack, place = Stack.shuffled(program.rules, Dealing(5), np.arange(3)), 0
    while place < len(program.script):
        by_hand, step = stack.copy(), program.script[place]
        place = stack.run(program, place, count=1)
        by_hand.shared[:] = stack.shared  # the step's place in the hand
        for deal in map(by_hand.deal, range(stack.size)):
            step.kernel(deal)
            for call in program.calls:
                if call.stage in step.stages and deal.choices and call.seats >> deal.turn & 1:
                    deal.now.salt = call.salt
                    consult_uncompiled(call.use, call.stage, deal)
        assert (by_hand[:] == stack[:]).all(), step


@pytest.mark.parametrize(
    ("game", "tip", "asked_at"),
    [
        ("partnership", "cash-aces", {(trick, 0) for trick in range(12)}),
        ("partnership", "draw-trump", {(trick, 0) for trick in range(6)}),
        ("partnership", "feed-partner", {*product(range(12), (1, 2, 3))}),
        ("partnership", "keep-last-trump", {*product(range(12), range(4))}),
        ("two-handed", "spare-meld-cards", {*product(range(12), range(2))}),
        ("two-handed", "cash-singleton-ace", {(trick, 0) for trick in range(12, 24)}),
    ],
)
def test_a_tip_is_asked_only_where_it_can_have_something_to_say(game, tip, asked_at):
    program = program_for(game, "book")
    [call] = (place for place, call in enumerate(program.calls) if call.use.name == tip)
    steps = compress(program.script, program.is_due[:, call])
    assert {(step.trick, step.position) for step in steps} == asked_at


@pytest.mark.parametrize("game", GAMES)
def test_a_playout_reads_no_row_that_is_not_copied_for_it(game):
    program, random = program_for(game, "expert,book"), np.random.default_rng(4)
    *turns, (end, _) = Batch.dealt(program.rules, Dealing(4), range(64)).turns(program)
    for batch, _ in turns:
        stack = batch.stack.copy()
        if batch.decision == "bid":
            stack[rows("value", "value")] = batch._values_by(program)
        others = np.setdiff1d(range(Deal.ROWS), rows_needed(program, batch.place, REPORTED))
        stack.tables[:, others] = random.integers(2**24, size=stack.tables[:, others].shape)
        stack.run(program, batch.place)
        assert len(others) and (stack[REPORTED] == end.hands().cells).all()


def scalar_loops(game, tips):
    """The names of the game's steps, and of these tips, that are not vector code."""
    rules = pinochle.rules(game)
    loops = [(step.kernel.__name__, step_loop(step.kernel, rules)) for step in script_of(rules)]
    asked = {stage for step in script_of(rules) for stage in step.stages}
    for tip in tips:
        loops += [(tip.name, loop_of(tip, stage, rules)) for stage in asked & {*tip.stages}]
    return {name for name, loop in set(loops) if vector_width(loop) < 8}


@pytest.mark.parametrize("game", GAMES)
def test_every_step_and_tip_is_vector_code_unless_it_divides(game):
    tips = [tip for tip in all_tips().values() if game in tip.games]
    assert scalar_loops(game, tips) <= {"give-up-long-shots"}


def test_no_card_is_played_with_the_masked_stores_that_are_slow_on_avx2():
    rules = pinochle.rules("partnership")
    code = Kernel("follow", shape_of(rules)).step(follow_with_legal_card).get_asm_str()
    assert "ret" in code and "maskmov" not in code


@pytest.mark.parametrize("game", ["partnership-classic", "double-deck-club"])
def test_the_loops_that_read_a_houses_rules_are_vector_code_too(game):
    assert not scalar_loops(game, [use.tip for use in pinochle.strategy("book", game=game).uses])


def test_a_house_rule_compiles_only_the_steps_that_read_it_and_only_once():
    def loops(**changes):
        rules = pinochle.rules("partnership", **changes)
        return {step.kernel.__name__: step_loop(step.kernel, rules) for step in script_of(rules)}

    standard, house = loops(), loops(last_trick=2)
    changed = {name for name in standard if standard[name] is not house[name]}
    assert "collect_trick" in changed and not changed & {"bid_or_pass", "follow_with_legal_card"}
    assert loops(last_trick=3) == house


def test_a_users_tip_is_vector_code_unless_it_can_raise():
    @pinochle.tip("play")
    def adds(view, cards):
        return cards & pinochle.ACES if 3 * view.meld[view.seat] - view.trick > 20 else cards

    @pinochle.tip("play")
    def divides(view, cards):
        return cards & pinochle.ACES if 24 % view.meld[view.seat] else cards

    assert scalar_loops("two-handed", [adds, divides]) == {"divides"}


ON_AVX2 = """
import pinochle, test_engine
from pinochle_sim.compiler.loops import step_loop, vector_width
for game in ("two-handed", "partnership"):
    book = pinochle.strategy("book", game=game)
    print(*test_engine.scalar_loops(game, [use.tip for use in book.uses]))
print(vector_width(step_loop(test_engine.script_of(pinochle.rules())[0].kernel, pinochle.rules())))
"""


@pytest.mark.long
@pytest.mark.skipif(platform.machine().lower() not in ("x86_64", "amd64"), reason="needs x86")
def test_the_book_is_vector_code_with_avx2_alone():
    env = os.environ | {"NUMBA_CPU_NAME": "znver3", "NUMBA_CPU_FEATURES": "+avx2"}
    env["PYTHONPATH"] = str(TESTS / "sim" / "engine")
    said = subprocess.check_output([sys.executable, "-c", ON_AVX2], cwd=TESTS, env=env, text=True)
    assert said.split() == ["8"]
