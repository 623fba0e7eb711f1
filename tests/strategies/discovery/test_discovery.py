"""Discovery, with little effort; and the cards that are shipped."""

from pathlib import Path

import pytest

import pinochle
from masters import DISCOVERED
from pinochle import PinochleError
from pinochle_sim.rules import loading
from pinochle_sim.rules.house import GAMES
from pinochle_sim.rules.loading import load_rules
from pinochle_strategies import basic
from pinochle_strategies.discovery import discovering
from pinochle_strategies.language.reading import read_tips

RULE_SETS = [path.stem for path in Path(loading.__file__).parent.glob("*/*.toml")]
ASKED = {"game": "three-handed", "tips": 6, "seed": 5}


@pytest.fixture(autouse=True)
def little_effort(monkeypatch):
    for name, value in {"POSITIONS": 1024, "DEALS": 2048, "ROUNDS": 1}.items():
        monkeypatch.setattr(discovering, name, value)


@pytest.mark.long
def test_a_seed_gives_one_card_whatever_the_jobs_and_its_file_plays_as_measured(tmp_path):
    found = pinochle.discover(out=tmp_path / "ours.txt", jobs=1, **ASKED)
    assert pinochle.discover(jobs=2, **ASKED).lines == found.lines
    count, *tips = found.lines
    assert count.startswith("Count your meld.") and 0 < len(tips) <= 6
    played = pinochle.compare(
        "master", found.file, against="master", game="three-handed", seed=5, deals=20_000
    )
    assert played.effect == found.gives_away["found"]
    assert played.effect.high < found.gives_away["plain"].low


def test_no_ones_file_is_replaced(tmp_path):
    (file := tmp_path / "ours.txt").write_text("Lead a side ace.")
    with pytest.raises(PinochleError, match="exists"):
        pinochle.discover(out=file, **ASKED)
    assert file.read_text() == "Lead a side ace."


def test_basic_is_discovered_once_for_a_table_that_has_none(tmp_path, monkeypatch):
    searches = []
    monkeypatch.setattr(basic, "cache_folder", lambda _: tmp_path)
    monkeypatch.setattr(discovering, "discovered", lambda *a: searches.append(a) or ["Lead a ten."])
    table = pinochle.rules("partnership", pass_cards=2, first_bid=27)
    assert "Lead a ten." not in basic.nearest_basic(table).tips
    for rules in (table, table.changed(game_points=200)):
        monkeypatch.setattr(basic, "_basic", DISCOVERED.__wrapped__)  # as in a new process
        assert basic.basic(rules).tips[0] == "Lead a ten."
    assert len(searches) == 1


@pytest.mark.parametrize("game", [*GAMES, *RULE_SETS])
def test_every_included_table_has_a_card_that_a_person_can_learn(game):
    rules = load_rules(game)
    card = basic._at_hand(basic._table(rules))
    lines = [use.tip.text for use in card.uses if not use.tip.built_in]
    lines = [*dict.fromkeys(lines)]
    tips = lines[rules.has_auction :]
    assert len(tips) <= 24 and max(len(tip.split()) for tip in tips) <= 20
    assert len(" ".join(lines).split()) < 400
    assert [tip.text for tip in read_tips("\n".join(lines), rules)] == lines


@pytest.mark.parametrize("game", GAMES)
def test_basic_beats_expert(game):
    assert pinochle.compare("basic", "expert", game=game, deals=8000, jobs=1).effect.low > 0


def test_a_name_that_cannot_be_saved_is_refused_before_the_search(tmp_path, monkeypatch):
    monkeypatch.setattr("pinochle_analysis.discovery.result.discovered", None)
    with pytest.raises(PinochleError, match="Cannot write"):
        pinochle.discover(out=tmp_path / f"{'x' * 300}.txt", **ASKED)
