"""Verdicts on tips that are typed as sentences, and the bottom line that leads them."""

import json
import shlex
from types import SimpleNamespace

import numpy as np
import pytest
from typer.testing import CliRunner

import pinochle
from pinochle.cli import app
from pinochle_analysis.verdicts.bottom_line import bottom_line_of
from pinochle_analysis.verdicts.exceptions import _whole

SMALL = {"game": "partnership", "deals": 4000, "whole_games": 0, "jobs": 1}
SIGNAL = (
    "jack-signal: When partner led and a side ace is led, follow with a jack of the suit led. "
    "Lead a card of a suit in which partner played a jack under your ace."
)


@pytest.mark.parametrize(
    ("strong", "readers", "line"),
    [
        ("follow", ("helps", "negligible"), "follow"),
        ("follow", ("hurts", "helps"), "depends"),
        ("avoid", ("hurts", "inconclusive"), "ignore"),
        ("no-help", ("helps", "hurts"), "depends"),
        ("inconclusive", ("helps", "helps"), "unsettled"),
    ],
)
def test_a_bottom_line_is_true_for_each_reader(strong, readers, line):
    found = SimpleNamespace(verdict=strong, bears_it_out=strong == "follow")
    assert bottom_line_of(found, readers) == line


def test_two_halves_of_an_exception_are_one():
    halves = [("trumps", "short"), ("long", "trumps"), ("no trumps", "short")]
    opposites = {"short": "long", "long": "short", "trumps": "no trumps", "no trumps": "trumps"}
    assert _whole(halves[1], halves, opposites) == ("trumps",)
    assert _whole(halves[2], halves[1:], opposites) == halves[2]


def test_a_sentence_is_read_back_first_and_its_commands_play_it():
    study = pinochle.tips("when partner's card will hold follow with a K or 10", **SMALL)
    read = "When partner's card will hold, follow with a king or ten."
    assert study.sections()[0].notes == [f"Read as: {read}"]
    assert study.verdict.bottom_line == "follow"
    example = study.examples[0]
    commands = (shlex.split(each)[1:] for each in (example.with_tip, example.without_tip))
    hands = [json.loads(CliRunner().invoke(app, [*words, "--json"]).stdout) for words in commands]
    change = np.subtract(*(hand["score"] for hand in hands))
    assert change[example.side] - change[1 - example.side] == example.gain


def test_each_line_of_a_file_gets_a_verdict(tmp_path):
    lines = ["Follow with a counter, unless partner is winning.", "mine: Lead a side ace.", SIGNAL]
    (file := tmp_path / "ours.txt").write_text("\n".join(lines))
    verdicts = pinochle.tips(str(file), **SMALL)
    assert [row[0] for row in verdicts.sections()[0].rows] == ["tip 1", "mine", "jack-signal"]
    assert verdicts.tips[lines[0]].kept.verdict == "hurts"
    alone = pinochle.compare("plain+Lead a side ace.", "plain", game="partnership", deals=4000)
    assert verdicts.tips["mine"].added.effect == alone.effect


def test_a_signal_is_judged_between_strong_partners_who_both_keep_to_it():
    strong = pinochle.tips(SIGNAL, **SMALL).verdict.strong
    both = pinochle.compare(f"master+{SIGNAL}", "master", game="partnership", deals=400)
    assert (strong.worth, strong.situations) == (both.effect, ())


def test_a_sentence_about_the_score_is_judged_in_whole_games():
    study = pinochle.tips("When you trail by at least 20, pass.", **SMALL | {"deals": 500})
    assert {study.verdict.kept.unit, study.verdict.strong.unit} == {"games"}
