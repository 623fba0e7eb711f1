"""Scores as players type them."""

from itertools import product

import numpy as np
import pytest

from pinochle import PinochleError
from pinochle_sim.inputs.scores import parse_hands_left, parse_score
from pinochle_sim.rules.loading import load_rules
from pinochle_sim.runner.whole_games import wins_after

FOUR, THREE = load_rules("double-deck"), load_rules("three-handed")
NAMES = [["S", "N", "NS", "Ellen Day", "Player 1"], ["W", "E", "EW", "Sam Day", "Player 2"]]


@pytest.mark.parametrize(
    "typed",
    [
        *("95,120", "95, 120", "95-120", "95 – 120", "95—120", "95 to 120", "95/120", "(95, 120)"),
        *(
            "We 95 They 120",
            "them: 120, us: 95",
            "We - 95, They - 120",
            "120 them 95 us",
            "+95 120",
        ),
        *("EW 120 NS 95", "N-S 95 E/W 120", "120 EW, 95 NS", "E 120 95", "９５\u200b 120 points"),
        *("Sam 120, Ellen 95", "Ellen Day 95 Sam Day 120", "Player 2 120 Player 1 95"),
        *([95, 120], ("95", 120.0), np.array([95, 120])),
    ],
    ids=str,
)
def test_a_score_is_the_same_however_it_is_typed(typed):
    assert parse_score(typed, FOUR, NAMES) == (95, 120)


@pytest.mark.parametrize("dash", "-‐‑‒–—−")
def test_any_dash_before_a_number_is_a_minus(dash):
    for typed in ("60 -100", "60,-100", "60--100", "60 - -100", "EW-100 NS 60", "-100 EW 60 NS"):
        assert parse_score(typed.replace("-", dash), FOUR, NAMES) == (60, -100)
    assert parse_score(f"{dash}60{dash}100", FOUR) == (-60, 100)


def test_a_comma_marks_thousands_only_where_the_totals_are_parted_otherwise():
    assert parse_score("1,200 950", FOUR) == parse_score("1,200, 950", FOUR) == (1200, 950)
    assert parse_score("95,120,130", THREE) == parse_score("me 95 them 120 130", THREE)
    assert parse_score("95,120,130", THREE) == (95, 120, 130)


def test_we_is_the_side_of_whoever_typed_it():
    assert parse_score("We 120 They 95", FOUR, we=1) == (95, 120)
    with pytest.raises(PinochleError, match="Cannot tell whose"):
        parse_score("We 120 They 95", FOUR, we=None)


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("120", "needs 2 numbers"),
        ("", "needs 2 numbers"),
        ("1,000", "needs 2 numbers"),
        ("1,200,950", "needs 2 numbers"),
        ("1.5 3", "whole number"),
        ("Nora 140, Wes 20", "'Nora' in the score is no side"),
        ("N 140 S 20", "Cannot tell whose"),
        ("Day 140 Day 20", "Cannot tell whose"),
        ("We-120 They-95", "may or may not be a minus"),
        ("We 120 They - 95", "may or may not be a minus"),
        ("- 25 120", "may or may not be a minus"),
        ("x" * 9_900, "the limit is 300"),
    ],
    ids=lambda text: text[:20],
)
def test_a_score_that_is_not_clear_is_refused(typed, message):
    with pytest.raises(PinochleError, match=message):
        parse_score(typed, FOUR, NAMES)


def test_the_game_is_over_just_when_the_engine_ends_it():
    rules = THREE.changed(game_points=150)
    for totals in product((149, 150, 400), repeat=3):
        if wins_after(rules, 0, np.array(totals, np.int32)[:, None], np.array([-1])).any():
            with pytest.raises(PinochleError, match="the game is over: it goes to 150"):
                parse_score(totals, rules)
        else:
            assert parse_score(totals, rules) == totals


def test_a_game_with_no_target_ends_with_this_hand_unless_told():
    assert [parse_hands_left(typed, FOUR) for typed in (None, "3")] == [1, 3]
    assert parse_hands_left(None, load_rules("partnership")) == 50
