"""The learned player: its gradients, its training, its files and its strength."""

import io
import pickle
import runpy
import shutil
import signal
import subprocess
import sys
import time
import zipfile
from dataclasses import replace
from functools import partial
from itertools import product
from pathlib import Path

import numpy as np
import pytest

import pinochle
from folders import TESTS
from pinochle import PinochleError
from pinochle_sim.compiler.vectors import ROWS, WIDTH
from pinochle_sim.engine.dealing import Dealing
from pinochle_sim.engine.program import Program
from pinochle_sim.model.script import Stage
from pinochle_sim.play.batch import Batch
from pinochle_sim.play.choices import NO_CHOICE
from pinochle_sim.rules.house import GAMES
from pinochle_sim.rules.loading import RULE_SETS
from pinochle_sim.runner.threads import Workers
from pinochle_strategies.master import files, kernels, measuring
from pinochle_strategies.master.learning import MOST_PACE, OUTPUT_PACE, Learner, Lessons
from pinochle_strategies.master.loading import load_master
from pinochle_strategies.master.nearest import EARLIER, SHIPPED, nearest
from pinochle_strategies.master.network import Master
from pinochle_strategies.master.similarity import differences
from pinochle_strategies.master.training import Plan, Trainer
from pinochle_strategies.master.valuing import valued
from stored import assert_same_rows, small_shards  # noqa: F401

GAME = "three-handed"


def value(weights, rows):
    """The network, restated in NumPy."""
    return np.maximum(weights[rows].sum(axis=0, dtype=float), 0) @ weights[0]


def loss(weights, lesson):
    [shared], [own], [results] = lesson
    errors = results - [value(weights, [*shared, *rows]) for rows in own]
    return np.nansum((errors - np.nanmean(errors)) ** 2) / 2


@pytest.mark.parametrize("third", [0.7, np.nan])
def test_a_step_of_learning_follows_the_gradient_of_the_loss(third):
    learner, rate = Learner(1, 1, np.random.default_rng(0)), 1e-2
    own = np.array([[[4, 5], [5, 6], [7, 8]]], np.uint16)
    lesson = Lessons(np.array([[1, 2, 3]], np.uint16), own, np.array([[1, -2, third]], np.float32))
    before = learner.weights[0, :10].astype(float)
    assert learner.learn(0, lesson, np.arange(1), rate) == pytest.approx(loss(before, lesson), 1e-5)
    slopes = np.zeros_like(before)
    for place in np.ndindex(before.shape):
        nudge = np.zeros_like(before)
        nudge[place] = 1e-7
        slopes[place] = (loss(before + nudge, lesson) - loss(before - nudge, lesson)) / 2e-7
    slopes[0] *= OUTPUT_PACE
    slopes[5] /= 2**0.5  # it is met twice
    assert np.abs(slopes[1:9]).max() > 0.1
    assert (before - learner.weights[0, :10]) / rate == pytest.approx(slopes, abs=1e-5)


def test_a_row_that_few_lessons_meet_moves_faster_and_any_that_is_met_fades():
    learner, count, rate = Learner(1, 1, np.random.default_rng(0)), 400, 1e-3
    own = np.full((count, 3, 1), 4, np.uint16)  # the options are alike, so there is no gradient
    shared = np.array([[1]] * 299 + [[2]] * 100 + [[3]], np.uint16)
    lessons, before = (
        Lessons(shared, own, np.zeros((count, 3), np.float32)),
        learner.weights[0].copy(),
    )
    learner.learn(0, lessons, np.arange(count), rate, fading=1)
    left = (learner.weights[0] / before).mean(axis=1)
    assert left[[2, 3, 5]] == pytest.approx([(1 - 2 * rate) ** 100, 1 - MOST_PACE * rate, 1], 1e-4)


def test_weights_rounded_to_bytes_keep_their_values_and_can_be_taken_up_again():
    random = np.random.default_rng(1)
    learner, other = Learner(1, 30, random), Learner(1, 30, random)
    learner.is_met[0, :200] = True
    rounded = learner.rounded()
    other.resume(rounded)
    for rows in random.integers(1, 200, (20, 30)):
        exact = 30 * value(learner.weights[0], rows)
        assert rounded.points[0] * value(rounded.weights, rows) == pytest.approx(exact, abs=0.3)
        assert 30 * value(other.weights[0], rows) == pytest.approx(exact, abs=0.3)


@pytest.mark.parametrize("name", [*GAMES, "partnership-classic", "double-deck-club", "auction"])
def test_the_kernels_take_the_choice_that_whole_number_arithmetic_values_most(name):
    rules, stages = pinochle.rules(name), set()
    strategy = load_master(rules)
    master, program = strategy.network, Program(rules, [strategy] * rules.sides)
    assert (master.rules, strategy.uses) == (rules, ())  # so it has learned every decision
    for batch, choices in Batch.dealt(rules, Dealing(3), range(8)).turns(program):
        if batch.over or not batch.has_choice.any():
            continue
        hand = np.flatnonzero(batch.has_choice)[:1]
        turn = batch.take(hand)
        stage, notes = master.stage_for(turn), master.notes(turn)
        [places], [options], [values] = master.weighed(turn, notes)
        note, weights = notes[0], np.zeros((kernels.NETWORKS[stage] * ROWS, WIDTH), np.int8)
        weights[master.weights[stage].rows] = master.weights[stage].weights
        shared = note[kernels.SHARED_ROWS :][: note[kernels.SHARED]]
        for place in places[places != NO_CHOICE]:
            own = note[kernels.OWN_ROWS + kernels.MOST_OWN * place :]
            rows = [*shared, *own[: note[kernels.OWN] + note[kernels.PER_SUIT]]]
            assert 0 < min(rows) <= max(rows) < note[kernels.ROWS_USED] <= ROWS
            exact = value(weights[note[kernels.NETWORK] * ROWS :], rows)
            assert note[kernels.VALUES + place] == exact
        assert choices[hand] == options[values.argmax()]
        stages.add(stage)
    assert stages == {*master.stages}


@pytest.mark.long
def test_a_little_practice_beats_a_beginner():
    rules = pinochle.rules(GAME)
    trainer = Trainer(Master(rules, {}, seed=7))

    def margin():
        learner = pinochle.Strategy("learner", (), network=trainer.master)
        return pinochle.compare(learner, "plain", game=rules, deals=2000).effect

    assert margin().high < 0
    for number in range(1, 60):
        trainer.practise(Plan(512, together=1), number / 60, Workers(1))
    assert margin().low > 0


@pytest.mark.long
def test_training_survives_ctrl_c_and_resumes(tmp_path, monkeypatch):
    file = tmp_path / "mine.npz"
    flags = ["train", "--game", GAME, "--out", file, "--deals", "200", "--jobs", "1", "--json"]
    line = [sys.executable, "-m", "pinochle", *flags, "--minutes", "60"]
    listening = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # a background job is deaf
    process = subprocess.Popen(line, stderr=subprocess.PIPE, text=True, preexec_fn=listening)
    try:
        while not file.exists() and process.poll() is None:
            time.sleep(0.1)
        time.sleep(1)
        process.send_signal(signal.SIGINT)
        assert "the same command resumes" in process.communicate(timeout=60)[1]
    finally:
        process.kill()
    stopped = files.load(file)
    minutes = (stopped.seconds + 0.01) / 60
    monkeypatch.setattr(measuring, "DEALS", 1024)
    answer = pinochle.train(out=file, game=GAME, deals=200, minutes=minutes).to_dict()
    assert answer["minutes"] == pytest.approx(minutes)
    assert answer["deals_practised"] == files.load(file).deals > stopped.deals
    assert list(answer["gains"]) == ["expert", "book", "plain"]
    gain = pinochle.compare(file, "book", game=GAME, deals=200)
    assert answer["gains"]["book"] == gain.to_dict()


def test_a_training_that_has_had_its_minutes_says_so(tmp_path):
    file = shutil.copy(SHIPPED[GAME], tmp_path)
    training = pinochle.train(out=file, game=GAME, seed=1000, deals=2)
    assert "Nothing was trained now" in training.to_markdown()


def test_extending_a_training_and_stopping_it_leaves_the_file_no_worse(tmp_path, monkeypatch):
    file, practise = Path(shutil.copy(SHIPPED[GAME], tmp_path)), Trainer.practise

    def stopped(trainer, plan, done, crew):
        practise(trainer, plan._replace(deals=1024, rate=0.02), done, crew)
        raise KeyboardInterrupt

    monkeypatch.setattr(Trainer, "practise", stopped)
    monkeypatch.setattr(measuring, "DEALS", 1024)
    with pytest.raises(KeyboardInterrupt):
        pinochle.train(out=file, game=GAME, seed=1000, minutes=100, jobs=1)
    (master, drafts), finished = files.load_with_drafts(file), files.load(SHIPPED[GAME])
    assert master.digest == finished.digest
    assert master.deals > finished.deals
    assert Trainer(master, drafts).master.digest != Trainer(master).master.digest


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ({"out": "notes.txt"}, "is there already.*notes.txt is damaged, or is not"),
        ({"seed": 77}, r"holds a master trained with seed \d+"),
        ({"game": "partnership"}, "holds a master trained with other rules"),
        ({"start": "mine.npz"}, "did not begin from this --start. Leave out --start"),
        ({"minutes": "nan"}, "must be a number above 0"),
    ],
)
def test_training_overwrites_nothing_else(tmp_path, monkeypatch, flags, message):
    monkeypatch.chdir(tmp_path)
    kept = {"notes.txt": b"mine", "mine.npz": SHIPPED[GAME].read_bytes()}
    for name, data in kept.items():
        (tmp_path / name).write_bytes(data)
    with pytest.raises(PinochleError, match=message):
        pinochle.train(**{"out": "mine.npz", "game": GAME} | flags)
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == kept


def repacked(**changes):
    with np.load(SHIPPED[GAME]) as arrays:
        np.savez(file := io.BytesIO(), **dict(arrays) | changes)
    return file.getvalue()


def bomb(_):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as packed:
        packed.writestr("about.npy", bytes(files.LARGEST + 1))
    return file.getvalue()


class Trap:
    def __reduce__(self):
        return pytest.fail, ("A weights file ran code",)


@pytest.mark.parametrize(
    "damaged",
    [
        lambda data: b"",
        lambda data: data[: len(data) // 2],
        lambda data: data[:5000] + bytes(8) + data[5008:],
        lambda data: pickle.dumps(Trap()),
        lambda data: repacked(about=np.array([Trap()])),
        lambda data: repacked(**{"play.rows": np.load(io.BytesIO(data))["play.rows"] + 2**20}),
        lambda data: repacked(**{"play.points": np.full(4, np.nan, np.float32)}),
        bomb,
    ],
)
def test_damaged_weights_are_refused_by_name(tmp_path, damaged):
    (file := tmp_path / "mine.npz").write_bytes(damaged(SHIPPED[GAME].read_bytes()))
    with pytest.raises(PinochleError, match=r"mine\.npz is damaged"):
        pinochle.strategy(file, game=GAME)


def test_weights_of_another_game_or_format_are_refused_by_name(tmp_path):
    with pytest.raises(PinochleError, match=f"{GAME}.npz was trained for {GAME}, not for two"):
        pinochle.strategy(SHIPPED[GAME], game="two-handed")
    (file := tmp_path / "new.npz").write_bytes(repacked(about=np.frombuffer(b'{"format":3}', "u1")))
    with pytest.raises(PinochleError, match=r"new\.npz holds weights in format 3"):
        pinochle.strategy(file, game=GAME)


def test_weights_of_the_first_format_play_as_they_did():
    file = TESTS / "format-1/weights/few-rows.npz"  # never made again
    margin = pinochle.compare(file, "plain", game=GAME, deals=200).effect.value
    assert margin == pytest.approx(-7.243333)


def test_weights_of_the_first_format_never_make_a_bid_that_they_did_not_learn():
    rules = pinochle.rules("partnership")
    earlier = load_master(rules, EARLIER["partnership"])
    batch = Batch.dealt(rules, Dealing(), range(2048))
    assert batch.decide(Program(rules, [earlier] * 2)).max() == rules.first_bid
    assert valued(batch, earlier)[0].max() == rules.first_bid


def test_weights_of_the_second_format_play_as_they_did():
    file = TESTS / "format-2/weights/few-rows.npz"  # never made again
    margin = pinochle.compare(file, "plain", game="two-handed", deals=200).effect.value
    assert margin == pytest.approx(-26.01)


def test_a_run_that_names_the_earlier_weights_is_extended_with_them(tmp_path):
    out = shutil.copytree(TESTS / "format-2/master", tmp_path / "run")  # never made again
    flags = {"game": "partnership", "deals": 20}
    pinochle.simulate("master,book", out=out, **flags)
    pinochle.simulate([EARLIER["partnership"], "book"], out=tmp_path / "same", **flags)
    assert (
        pinochle.load(out)
        .hands.collect()["score"]
        .equals(pinochle.load(tmp_path / "same").hands.collect()["score"])
    )


def test_a_run_holds_even_the_shipped_weights(tmp_path):
    pinochle.simulate("master,book", game=GAME, deals=2, out=tmp_path)
    [stored] = (tmp_path / "weights").iterdir()
    assert files.load(stored).digest == nearest(pinochle.rules(GAME)).digest


def test_a_training_that_was_stopped_in_the_first_format_resumes():
    master, drafts = files.load_with_drafts(TESTS / "format-1/weights/unfinished.npz")
    resumed = Trainer(master, drafts).drafts()
    assert drafts.keys() == resumed.keys()
    for stage, draft in drafts.items():
        assert np.array_equal(draft.unrounded, resumed[stage].unrounded)


def test_every_included_rule_set_has_weights_and_they_are_small():
    for name in (*GAMES, *RULE_SETS):
        assert not differences(nearest(pinochle.rules(name)).rules, pinochle.rules(name)), name
    assert sum(path.stat().st_size for path in [*SHIPPED.values(), *EARLIER.values()]) < 15e6


@pytest.mark.parametrize(
    ("game", "tip"),
    [
        *product([GAME], ["cash-aces", "bid-on-tricks", "bury-counters", "Lead a trump."]),
        ("auction", "When the next bid is at most 350, bid 350."),
        ("auction", "concede-in-time"),
    ],
)
def test_the_best_value_is_the_choice_made_with_tips_ahead_of_the_network(game, tip):
    rules, overruled = pinochle.rules(game), 0
    strategy = pinochle.strategy(f"master+{tip}", game=rules)
    program = Program(rules, [strategy] * rules.sides)
    for batch, choices in Batch.dealt(rules, Dealing(), range(64)).turns(program):
        if not batch.over and (asked := batch.has_choice).any():
            options, values = valued(batch.take(asked), strategy)
            assert (values[options == choices[asked, None]] == 0).all()
            overruled += np.isinf(values[options != NO_CHOICE]).sum()
    assert overruled


@pytest.mark.usefixtures("small_shards")
def test_master_stores_the_same_rows_with_any_number_of_jobs(tmp_path):
    for jobs in (1, 3):
        out = tmp_path / str(jobs)
        pinochle.simulate("master,book", game=GAME, deals=3000, jobs=jobs, out=out)
    assert_same_rows(tmp_path / "1", tmp_path / "3")


def test_a_run_is_not_extended_with_other_weights(tmp_path):
    master, file = files.load(SHIPPED[GAME]), tmp_path / "mine.npz"
    files.save(master, file)
    pinochle.simulate(file, game=GAME, deals=10, out=tmp_path / "run")
    bids = master.weights[Stage.BID]
    other = {**master.weights, Stage.BID: bids._replace(weights=bids.weights // 2)}
    files.save(replace(master, weights=other), file)
    with pytest.raises(PinochleError, match="mine"):
        pinochle.simulate(file, game=GAME, deals=20, out=tmp_path / "run")


def test_a_replay_shows_the_value_of_each_choice():
    replay = pinochle.replay("master", game=GAME)
    valued = [each for each in replay.hands[0]["decisions"] if each.get("values")]
    assert {each["kind"] for each in valued} == {"bid", "trump", "bury", "play"}
    for each in valued:
        values = {option["choice"]: option["value"] for option in each["values"]}
        assert values[each["chosen"]] == max(values.values()) == 0


def test_near_the_end_of_a_game_master_bids_to_stop_the_leaders():
    rules = pinochle.rules("partnership")
    program = Program(rules, [load_master(rules)] * 2)

    def bids_won(ours, theirs):
        totals = np.tile(np.array([[ours], [theirs]], np.int32), 2000)
        hands = Batch.dealt(rules, Dealing(), range(2000), totals).play_on(program)
        return np.mean(hands.bidding_side == 0)

    near = rules.game_points - 10
    assert bids_won(near - 35, near) > bids_won(0, 0) + 0.1


@pytest.mark.parametrize(
    ("game", "floor"),
    [("two-handed", 55), ("three-handed", 4), ("double-deck", 12), ("partnership", 5)],
)
def test_master_beats_expert(game, floor):
    assert pinochle.compare("master", "expert", game=game, deals=20_000).effect.low > floor


@pytest.mark.parametrize("game", GAMES)
def test_master_beats_the_earlier_weights(game):
    assert pinochle.compare("master", EARLIER[game], game=game, deals=8000).effect.low > 0


def test_master_seldom_gives_the_opponents_a_counter_in_last_seat():
    habits = runpy.run_path(str(TESTS.parent / "benchmarks/strength.py"))["habits"]
    now, before = (
        habits(each, pinochle.rules("partnership"), 1024)["counters given by choice in last seat"]
        for each in ("master", EARLIER["partnership"])
    )
    assert now < 0.4 < 1 < before


@pytest.mark.parametrize(("name", "field"), [*product(GAMES, ["book", "plain"])])
def test_master_does_better_than_expert_against_other_fields(name, field):
    assert pinochle.compare("master", "expert", against=field, game=name, deals=2000).effect.low > 0


@pytest.mark.long
@pytest.mark.parametrize(("name", "rival"), [*product(RULE_SETS, ["expert", "book"])])
def test_under_every_included_rule_set_master_beats_expert_and_book(name, rival):
    assert pinochle.compare("master", rival, game=name, deals=1000).effect.low > 0


@pytest.mark.parametrize("keys", [{"game": "auction"}, {"game": GAME, "one_bid_each": True}])
def test_where_a_bids_size_matters_master_weighs_higher_bids_and_makes_the_best(keys):
    rules = pinochle.rules(**keys)
    strategy = load_master(rules)
    batch = Batch.dealt(rules, Dealing(), range(512))
    options, values = valued(batch, strategy)
    made = batch.decide(Program(rules, [strategy] * 3))
    assert (made == options[np.arange(512), values.argmax(axis=1)]).all()
    bids = set(options[options > 0].tolist())
    assert all(map(rules.is_legal_bid, bids))
    assert bids >= ({300, 350, 400, 450} if rules.stakes else {26, 28, 30, 35, 40})
