import pickle
import shlex
import shutil
from importlib import import_module
from itertools import takewhile

import pytest

import pinochle
from pinochle_analysis.experiment.lineups import Experiment
from pinochle_analysis.experiment.pairing import Differences, Pairing
from pinochle_sim.engine.dealing import Dealing
from pinochle_sim.rules.house import GAMES
from pinochle_sim.runner.workers import workers
from pinochle_strategies.catalog import all_tips
from pinochle_strategies.editing import without_tip
from pinochle_strategies.master.nearest import SHIPPED
from pinochle_strategies.saving import strategy_file
from pinochle_strategies.tip_lists import EXPERTS

SMALL = {"game": "two-handed", "deals": 128, "generations": 3}


@pytest.fixture(scope="module")
def tuned(tmp_path_factory):
    return pinochle.tune("plain", out=tmp_path_factory.mktemp("tuned") / "mine.toml", **SMALL)


@pytest.mark.long
def test_tuning_gains_on_a_seed_that_it_never_saw(tuned):
    assert tuned.gain.seed == 1
    assert tuned.gain.effect.low > 10


def test_file_loads_back_as_the_strategy_that_was_measured(tuned):
    assert pinochle.strategy(tuned.file, game="two-handed") == tuned.strategy


@pytest.mark.long
def test_command_in_the_file_makes_the_same_file(tuned, command, tmp_path):
    words = shlex.split(tuned.file.read_text("utf-8").splitlines()[1].removeprefix("#"))
    assert command(*words[1:], "--jobs", 1).returncode == 0
    assert (tmp_path / "mine.toml").read_bytes() == tuned.file.read_bytes()


def test_tune_never_overwrites_a_file_that_it_did_not_write(tmp_path):
    (tmp_path / "mine.toml").write_text('tips = ["shed-jacks"]')
    with pytest.raises(pinochle.PinochleError, match="is not an earlier tuned strategy"):
        pinochle.tune(out=tmp_path / "mine.toml")
    with pytest.raises(pinochle.PinochleError, match="Cannot write in"):
        pinochle.tune(out=tmp_path / "mine.toml" / "mine.toml")
    with pytest.raises(pinochle.PinochleError, match="too slow"):
        pinochle.tune("search")


@pytest.mark.parametrize(("old", "new"), [('"plain"', '"book"'), ("tune.\n", "tune.\n# Mine\n")])
def test_tune_never_overwrites_a_file_that_was_edited_since(tuned, tmp_path, old, new):
    (file := tmp_path / "mine.toml").write_text(edited := tuned.file.read_text().replace(old, new))
    with pytest.raises(pinochle.PinochleError, match="edited since it was tuned"):
        pinochle.tune("plain", out=file, **SMALL)
    assert file.read_text() == edited


def test_a_tuning_pickles(tuned):
    assert pickle.loads(pickle.dumps(tuned)) == tuned


@pytest.fixture
def few_tips(monkeypatch):
    """Tune over two tips, which is quick."""
    pool = {name: all_tips()[name] for name in ("bid-on-tricks", "pass-what-helps")}
    monkeypatch.setattr(import_module("pinochle_analysis.tuning.search"), "all_tips", lambda: pool)


def comments(file):
    lines = file.read_text("utf-8").splitlines()
    return [line.removeprefix("#") for line in takewhile(lambda line: line[0] == "#", lines)]


def test_the_file_names_the_rules_that_were_used(few_tips, tmp_path, monkeypatch):
    flags = {"out": tmp_path / "mine.toml", "deals": 2, "generations": 1}
    monkeypatch.setenv("PINOCHLE_GAME", "partnership-classic")
    assert " --game partnership-classic " in comments(pinochle.tune("plain", **flags).file)[1]

    rules = pinochle.rules("partnership", first_bid=20, meld={"run": [25, 250]})
    _, line, _, *keys = comments(pinochle.tune("plain", game=rules, **flags).file)
    assert " --game YOUR-RULES.toml " in line
    (tmp_path / "rules.toml").write_text("\n".join(keys))
    assert pinochle.rules(tmp_path / "rules.toml") == rules


def test_only_the_first_seat_of_a_partnership_is_tuned(few_tips, tmp_path):
    flags = {"game": "partnership", "deals": 200, "generations": 1}
    tuning = pinochle.tune("plain@book", out=tmp_path / "mine.toml", **flags)
    assert tuning.gain.effect.low > 0
    assert pinochle.strategy(f"{tuning.file}@book", game="partnership") == tuning.strategy


def test_a_weights_file_is_tuned_as_the_base(few_tips, tmp_path):
    flags = {"game": "partnership", "deals": 4, "generations": 1}
    weights = shutil.copy(SHIPPED["partnership"], tmp_path / "weights.npz")
    tuning = pinochle.tune(weights, out=tmp_path / "mine.toml", **flags)
    assert pinochle.strategy(tuning.file, game="partnership") == tuning.strategy


def test_a_python_player_is_tuned_in_the_decisions_that_it_leaves(few_tips, tmp_path):
    @pinochle.player(decisions="trump", batched=True)
    def spades(turns):
        return ["S"] * len(turns)

    flags = {"game": "partnership", "deals": 4, "generations": 1}
    tuning = pinochle.tune(spades, out=tmp_path / "mine.toml", **flags)
    assert tuning.strategy.chooser is spades
    assert pinochle.strategy(tuning.file, game="partnership") == tuning.strategy
    with pytest.raises(pinochle.PinochleError, match="makes every decision"):
        pinochle.tune(lambda turn: turn.legal[0], **flags)


@pytest.mark.parametrize("game", GAMES)
def test_expert_is_what_tuning_leaves(game):
    """Its file is as `tune` writes one, no tip is idle or harmful, and together they beat book."""
    file, rules = EXPERTS / f"{game}.toml", pinochle.rules(game)
    expert, plain = (pinochle.strategy(name, game=game) for name in ("expert", "plain"))
    tips = [use for use in expert.uses if use not in plain.uses]
    mark, line = (each.strip() for each in comments(file))
    assert line.startswith(f"pinochle tune book --game {game} ")
    assert strategy_file("plain", tips, rules, [mark, line]) == file.read_text("utf-8")

    book, experiment = pinochle.strategy("book", game=game), Experiment(rules, Dealing(5))
    pairings = {use.name: Pairing(expert, without_tip(expert, use.tip), book) for use in tips}
    pairings["all"] = Pairing(expert, book, book)
    with workers(1) as crew:
        found = Differences(experiment, pairings).run(2000, crew)
    assert found.pop("all").effect().low > 0
    for name, difference in found.items():
        assert difference.changed, name
        assert difference.sums.ratio > -4 * difference.sums.padded_error(), name
