"""`pinochle meld`."""

import json
import random
import subprocess
import sys

import pytest
from typer.testing import CliRunner

import pinochle
import referee
from pinochle.cli import app
from pinochle_sim.rules.house import STANDARD


def command(*args):
    result = CliRunner().invoke(app, ["meld", *args], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


@pytest.mark.parametrize(
    ("hand", "game", "trump", "total"),
    [
        ("AS TS KS QS JS", "three-handed", "S", 15),
        ("AS TS KS KS QS QS JS", "three-handed", "S", 19),
        ("AS TS KS QS JS", "three-handed", "hearts", 2),
        ("AS TS KS QS JS 9S JD", "two-handed", "♠", 200),
        ("AS TS KS QS JS 9S JD", "two-handed", "none", 60),
        ("KQ.KQ.KQ.KQ", "partnership", "C", 24),
        ("QQQ.-.JJJ.-", "double-deck", "H", 60),
        ("AS", "two-handed", "S", 0),
    ],
)
def test_known_hands(hand, game, trump, total):
    assert pinochle.meld(hand, game=game, trump=trump).total == total


@pytest.mark.parametrize("game", STANDARD)
def test_counts_agree_with_the_referee(game):
    rules, deals = STANDARD[game], random.Random(0)
    for _ in range(50):
        hand = deals.sample(rules.pack, rules.hand_size)
        for suit in pinochle.meld(hand, game=game).suits:
            total, times = referee.count_meld(hand, suit.trump, referee.rules_for(game))
            assert suit.total == total
            assert {each.name: each.times for each in suit.melds} == {
                name: held for name, held in times.items() if held
            }


def test_a_runs_extra_kings_and_queens_score_one_by_one():
    text = command("ATKKQQJ.-.-.-", "--game", "partnership-classic", "--trump", "S")
    rows = [" ".join(line.split()) for line in text.splitlines()]
    assert {"2 extra cards with a run K♠ Q♠ 80", "Total 230"} <= set(rows)


def test_json_for_one_trump():
    assert json.loads(command("JS", "QS", "KS", "10S", "AS", "--trump", "S", "--json")) == {
        "hand": ["AS", "TS", "KS", "QS", "JS"],
        "total": 150,
        "melds": [{"name": "run", "times": 1, "points": 150}],
    }


def test_json_for_each_trump_from_a_hand_that_begins_with_a_void():
    answer = json.loads(command("--json", "-.KQ.J.9"))
    assert answer["hand"] == ["KH", "QH", "JD", "9C"]
    totals = [(suit["trump"], suit["total"]) for suit in answer["suits"]]
    assert totals == [("S", 20), ("H", 40), ("D", 20), ("C", 30)]


def test_people_see_the_game_the_hand_and_the_best_suit():
    text = command("-", "KQ", "J", "9", "--game", "partnership")
    assert "partnership Pinochle (4 players" in text
    assert "K♥ Q♥ J♦ 9♣" in text
    assert "The most is 4, with hearts as trump." in text


def test_a_hand_with_no_meld_still_has_a_table():
    assert command("AS", "--trump", "H", "--format", "csv").splitlines() == [
        "trump,name,times,points,cards",
        "H,total,,0,AS",
    ]


def test_a_misspelt_flag_is_not_taken_for_cards():
    result = CliRunner().invoke(app, ["meld", "-.KQ.J.9", "--trmp", "S"])
    assert result.exit_code == 2
    assert "--trump" in result.stderr


def test_a_bad_hand_exits_2_with_one_message():
    run = [sys.executable, "-m", "pinochle", "meld", "QS", "QS", "QS", "--json"]
    result = subprocess.run(run, capture_output=True, encoding="utf-8", check=False)
    assert (result.returncode, result.stdout) == (2, "")
    (message,) = result.stderr.splitlines()
    assert "3 copies of Q♠" in message
