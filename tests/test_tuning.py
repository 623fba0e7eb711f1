import shlex

import pytest

import pinochle
from pinochle_sim.rules.house import GAMES
from pinochle_strategies.loading import EXPERTS

SMALL = {"game": "two-handed", "deals": 128, "generations": 3}


@pytest.fixture(scope="module")
def tuned(tmp_path_factory):
    return pinochle.tune("plain", out=tmp_path_factory.mktemp("tuned") / "mine.toml", **SMALL)


def test_tuning_gains_on_a_seed_that_it_never_saw(tuned):
    assert tuned.gain.seed == 1
    assert tuned.gain.effect.low > 10


def test_file_loads_back_as_the_strategy_that_was_measured(tuned):
    assert pinochle.strategy(tuned.file, game="two-handed") == tuned.strategy


def test_command_in_the_file_makes_the_same_file(tuned, command, tmp_path):
    words = shlex.split(tuned.file.read_text("utf-8").splitlines()[1].removeprefix("#"))
    assert command(*words[1:], "--jobs", 1).returncode == 0
    assert (tmp_path / "mine.toml").read_bytes() == tuned.file.read_bytes()


def test_tune_never_overwrites_a_file_that_it_did_not_write(tmp_path):
    (tmp_path / "mine.toml").write_text('tips = ["shed-jacks"]')
    with pytest.raises(pinochle.PinochleError, match="did not write it"):
        pinochle.tune(out=tmp_path / "mine.toml")
    with pytest.raises(pinochle.PinochleError, match="folder that exists"):
        pinochle.tune(out=tmp_path / "missing" / "mine.toml")
    with pytest.raises(pinochle.PinochleError, match="too slow"):
        pinochle.tune("search")


@pytest.mark.parametrize("game", GAMES)
def test_expert_ships_with_the_command_that_made_it(game):
    text = (EXPERTS / f"{game}.toml").read_text("utf-8")
    assert f"# pinochle tune book --game {game} " in text
