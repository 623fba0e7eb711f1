"""`master` under house rules. The courses of practice are cut short, to keep these tests quick."""

import pickle
import shutil
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import pinochle
from masters import FITTED
from pinochle import PinochleError
from pinochle_sim.engine.dealing import Dealing
from pinochle_sim.play.hands import play
from pinochle_sim.store.opening import open_run
from pinochle_strategies.master import fitting, measuring
from pinochle_strategies.master.loading import load_master
from pinochle_strategies.master.nearest import SHIPPED, nearest
from pinochle_strategies.master.similarity import differences, essentials
from pinochle_strategies.master.training import Trainer
from pinochle_strategies.recorded import recorded_players
from stored import assert_same_rows

NO_KITTY = pinochle.rules("three-handed", kitty_cards=0)


class Machine:
    """A cache of weights, and a count of the steps practised."""

    def __init__(self, folder):
        self.folder, self.steps, self.stop_at = folder, 0, None

    def restart(self):
        fitting._fitted.cache_clear()
        self.steps = 0

    def wipe(self):
        for path in self.folder.iterdir():
            path.unlink()
        self.restart()


@pytest.fixture
def machine(tmp_path_factory, monkeypatch):
    machine, practise = Machine(tmp_path_factory.mktemp("weights")), Trainer.practise

    def counted(trainer, *arguments):
        practise(trainer, *arguments)
        machine.steps += 1
        if machine.steps == machine.stop_at:
            raise KeyboardInterrupt

    monkeypatch.setattr(Trainer, "practise", counted)
    monkeypatch.setattr(fitting, "fitted", FITTED)
    monkeypatch.setattr(fitting, "cache_folder", lambda name: machine.folder)
    monkeypatch.setattr(fitting, "COURSES", (range(12), range(12, 16)))
    monkeypatch.setattr(fitting, "DECISIONS_IN_A_ROUND", 100_000)
    monkeypatch.setattr(measuring, "DEALS", 1024)
    machine.restart()
    yield machine
    machine.restart()


@pytest.fixture
def unjudged(monkeypatch):
    """Whatever is practised is taken, with no time spent on measuring it."""
    monkeypatch.setattr(fitting, "no_worse_than", lambda old, new, crew: new)
    monkeypatch.setattr(fitting, "unbeaten", lambda master, crew: [])
    monkeypatch.setattr(fitting, "DECISIONS_IN_A_ROUND", 0)


def digest(rules=NO_KITTY, file=None):
    return load_master(rules, file).network.digest


@pytest.mark.long
def test_with_no_cards_passed_master_beats_expert_and_passes_a_poor_hand(machine, monkeypatch):
    monkeypatch.setattr(fitting, "COURSES", (range(40),))
    rules = pinochle.rules("partnership", pass_cards=0)
    assert pinochle.compare("master", "expert", game=rules, deals=1000).effect.low > 0
    assert pinochle.advise("TJ9.KJ9.TQ9.KJ9", game=rules, deals=256).to_dict()["call"] is None


@pytest.mark.usefixtures("unjudged")
def test_the_weights_are_the_same_with_any_jobs_and_after_ctrl_c(machine):
    pinochle.compare("master", "plain", game=NO_KITTY, deals=2, jobs=1)
    unbroken = digest()
    assert unbroken != nearest(NO_KITTY).moved_to(NO_KITTY).digest
    machine.wipe()
    machine.stop_at = 3
    with pytest.raises(KeyboardInterrupt):
        digest()
    machine.restart()
    pinochle.compare("master", "plain", game=NO_KITTY, deals=2, jobs=3)
    assert (digest(), machine.steps) == (unbroken, 1)


@pytest.mark.usefixtures("unjudged")
def test_two_at_once_practise_only_once_and_a_damaged_cache_is_mended(machine):
    with ThreadPoolExecutor() as pool:
        one, other = pool.map(digest, [NO_KITTY] * 2)
    machine.steps, practised = 0, machine.steps
    machine.restart()
    assert digest(NO_KITTY.changed(game_hands=3, game_points=200)) == one == other
    assert (practised, machine.steps) == (3, 0)
    [file] = machine.folder.glob("*.npz")
    file.write_bytes(file.read_bytes()[:1000])
    machine.restart()
    assert digest() == one


@pytest.mark.usefixtures("unjudged")
def test_a_file_that_was_trained_for_other_rules_is_fitted_and_left_as_it_was(machine, tmp_path):
    file = shutil.copy(SHIPPED["three-handed"], tmp_path / "mine.npz")
    assert load_master(NO_KITTY, file).name == "mine"
    assert machine.steps
    assert file.read_bytes() == SHIPPED["three-handed"].read_bytes()


@pytest.mark.long
def test_a_master_that_cannot_beat_expert_practises_more_and_is_then_refused(machine, monkeypatch):
    monkeypatch.setattr(fitting, "DECISIONS_IN_A_ROUND", 0)
    monkeypatch.setattr(measuring, "DEALS", 64)
    rules = pinochle.rules("two-handed")
    nothing = {table: dict.fromkeys(getattr(rules, table), 0) for table in ("card_points", "meld")}
    for steps in (4, 0):  # the second time, there is no wait
        machine.restart()
        with pytest.raises(
            PinochleError, match=r"not shown to beat expert or book.*pinochle train"
        ):
            load_master(rules.changed(last_trick=0, **nothing))
        assert machine.steps == steps


@pytest.mark.usefixtures("unjudged")
def test_a_stored_run_is_extended_and_replayed_on_a_machine_that_never_fitted(machine, tmp_path):
    flags = {"players": "master+cash-aces,book", "game": NO_KITTY}
    pinochle.simulate(**flags, deals=20, out=tmp_path / "whole")
    pinochle.simulate(**flags, deals=10, out=tmp_path / "run")
    assert [path.stem for path in tmp_path.glob("run/weights/*")] == [digest()]
    master = load_master(NO_KITTY)
    assert pickle.loads(pickle.dumps(master)) == master  # as it travels to a cluster
    machine.wipe()
    pinochle.simulate(**flags, deals=20, out=tmp_path / "run")
    assert_same_rows(tmp_path / "run", tmp_path / "whole")
    assert recorded_players(open_run(tmp_path / "run"))[0].network == master.network
    assert machine.steps == 0


def times_ten(rules):
    keys = rules.as_dict()
    scores = [
        "last_trick",
        "first_bid",
        "dropped_bid",
        "steps_of_five_from",
        "save_meld",
        "bid_step",
    ]
    changes = {key: 10 * keys[key] for key in scores if key in keys}
    for table in ("card_points", "meld"):
        changes[table] = {name: np.multiply(10, v).tolist() for name, v in keys[table].items()}
    return rules.changed(**changes)


def scores(rules):
    book = pinochle.strategy("book", game=rules)
    return play(rules, [[book] * rules.sides], Dealing(), np.arange(500))[0].score


def test_with_every_score_times_ten_there_is_no_wait(machine):
    rules = pinochle.rules("partnership")
    tens = times_ten(rules).changed(save_meld=1)
    assert pinochle.compare("master", "expert", game=tens, deals=1000).effect.low > 80
    for small, large in zip(
        *(load_master(r).network.weights.values() for r in (rules, tens)), strict=True
    ):
        assert large.points == pytest.approx(10 * small.points)
    assert machine.steps == 0


def test_only_rules_that_change_no_hand_are_set_aside():
    standard = pinochle.rules("double-deck")
    idle = {"game_points": 500, "throw_in_bonus": 9, "no_marriage_keeps_meld": True}
    rules = standard.changed(
        **idle, card_points={"nine": 3}, meld={"dix": 5, "marriage": [2, 4, 6, 8]}
    )
    assert essentials(rules) == standard
    assert np.array_equal(scores(rules), scores(standard))
    for key, value in {"throw_in": "hopeless", "marriage_to_name_trump": True}.items():
        assert differences(rules.changed(**{key: value}), standard.changed(**{key: value})) == 1
    assert differences(times_ten(standard).changed(bid_step=1), standard) == 1
