"""The how-to runs as written, and the reference names everything that a tip can use."""

import inspect
import re
import shlex
from pathlib import Path

import pytest
from typer.testing import CliRunner

import pinochle
from folders import ROOT
from pinochle.cli import app
from pinochle_sim.cards.sets import BitSet
from pinochle_sim.compiler.inspection import is_helper
from pinochle_sim.model.state import TableRules
from pinochle_sim.rules.house import GAMES

HOW_TO = (ROOT / "docs/your-own-tip.md").read_text(encoding="utf-8")
REFERENCE = (ROOT / "docs/writing-tips.md").read_text(encoding="utf-8")


def blocks(page, language):
    return re.findall(rf"(?s)```{language}\n(.*?)```", page)


def section(heading):
    return REFERENCE.split(f"\n## {heading}\n")[1].split("\n## ")[0]


def names_under(heading):
    """The names in code quotes in a section's tables."""
    rows = [line for line in section(heading).splitlines() if line.startswith("|")]
    return set(re.findall(r"`(\w+)", "\n".join(rows)))


def test_the_how_to_shows_the_example_and_what_it_really_prints(monkeypatch, capsys):
    monkeypatch.chdir(ROOT / "examples")
    plugin, trial = blocks(HOW_TO, "python")
    assert plugin in Path("my_tips.py").read_text(encoding="utf-8")
    exec(trial, {})
    assert [capsys.readouterr().out] == blocks(HOW_TO, "text")


@pytest.mark.parametrize("line", "".join(blocks(HOW_TO, "sh")).splitlines())
def test_the_how_tos_commands_run(line, monkeypatch):
    monkeypatch.chdir(ROOT / "examples")
    result = CliRunner().invoke(app, shlex.split(line)[1:], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    assert re.search("lead-long-suit|careful_bidder|house rules", result.stdout)


def test_the_references_examples_work(tmp_path):
    (tmp_path / "mine.py").write_text(*blocks(REFERENCE, "python"))
    (tmp_path / "mine.toml").write_text(*blocks(REFERENCE, "toml"))
    position = {"game": "partnership", "hand": "AK9.AK9.KQ9.KQ9", "trump": "H"}
    assert pinochle.try_tip("aces-early", plugin=tmp_path / "mine.py", **position).chosen == "AS"
    assert pinochle.strategy(tmp_path / "mine.toml", game="three-handed").tips[0] == "cash-aces"


def test_the_reference_names_everything_that_a_tip_can_use():
    public = {name: getattr(pinochle, name) for name in pinochle.__all__}
    view = {*pinochle.View.__annotations__, *vars(pinochle.View)}
    wanted = {
        "A tip": inspect.signature(pinochle.tip).parameters,
        "Stages": pinochle.Stage.__members__,
        "Cards": [name for name, value in public.items() if isinstance(value, BitSet)],
        "The view": [name for name in (*view, *TableRules.FIELDS) if not name.startswith("_")],
        "Trying a position": list(inspect.signature(pinochle.try_tip).parameters)[1:],
    }
    for heading, names in wanted.items():
        assert set(names) - names_under(heading) == set()
    helpers = {
        f"{name}({', '.join(inspect.signature(value).parameters)})"
        for name, value in public.items()
        if is_helper(value)
    }
    assert helpers == set(re.findall(r"`(\w+\([\w, ]*\))`", section("Helpers")))


def test_the_players_how_to_seats_a_bot_and_measures_it_against_expert(monkeypatch, capsys):
    monkeypatch.chdir(ROOT / "examples")
    page = (ROOT / "docs/python-players.md").read_text(encoding="utf-8")
    bot, stepping = blocks(page, "python")
    assert bot == Path("my_player.py").read_text(encoding="utf-8")
    lines = "".join(blocks(page, "sh")).splitlines()
    measured, watched = (CliRunner().invoke(app, shlex.split(line)[1:]).stdout for line in lines)
    assert "hurts" in measured
    assert "high-or-low" in watched
    exec(stepping, {})
    assert re.fullmatch(r"\[-?\d+, -?\d+\] (made|set)\n", capsys.readouterr().out)
    for game in GAMES:
        size = len(pinochle.deal(game=game).turn.observation)
        assert re.search(rf"{size} (numbers )?in `{game}`", page)
