"""Sentences as people type them: read one way, or refused with the place and a way forward."""

import random
import re
from pathlib import Path

import pytest

import pinochle
from pinochle import PinochleError
from pinochle_sim.rules.house import GAMES
from pinochle_sim.rules.loading import load_rules
from pinochle_strategies.language.examples import example
from pinochle_strategies.language.reading import (
    LONGEST_LINE,
    MOST_SENTENCES,
    MOST_TIPS,
    read_file,
    read_line,
    read_tips,
)
from pinochle_strategies.vocabulary.word import WORDS

FOUR = load_rules("partnership")
_, *PARTS = re.split(r"## (.*)\n", Path(__file__).with_name("advice.txt").read_text("utf-8"))
ADVICE = dict(zip(PARTS[::2], PARTS[1::2], strict=True))
FEEDING = "When partner's card will hold, follow with a king or ten."


@pytest.mark.parametrize(
    ("typed", "standard"),
    [
        ("when partner’s card will hold follow with a K or 10", FEEDING),
        ("  3) FOLLOW WITH KINGS OR TENS IF PARTNER'S CARD WILL HOLD!", FEEDING),
        ("• Smear a king or a ten when partner's card will hold.  # ours", FEEDING),
        ("Pass the queen of spades", "Pass the Q♠."),
        ("pass QS", "Pass the Q♠."),
        ("Add two per ace", "Count 2 for each ace."),
        ("Don't lead trump as a defender", "When you are defending, never lead a trump."),
        ("If I have five or more trumps, lead low", None),
        ("before trick eleven never play trumps", "Before trick 11, never play a trump."),
    ],
)
def test_a_sentence_reads_the_same_however_it_is_typed(typed, standard):
    standard = standard or "When you hold at least 5 trumps, lead your lowest card."
    assert read_line(typed, FOUR).text == standard


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("Lead a side ase.", r'(?s)line 2: Cannot read "ase", at character 13.*there: "ace"'),
        ("When partner is wining, pass.", r'(?s)character 17.*there: "is winning"'),
        ("When you hold 5 trumps, lead a trump.", r'there: "at least N"; "at most N"'),
        ("When you can win,", r"(?s)stops too soon.*Say what to do"),
        ("Lead aces first.", "End the sentence there"),
        ("When the stock lasts, lead a nine.", "means nothing in partnership, which has no stock"),
        ("Lead a winner.", "only when you follow"),
        ("Lead an ace. " * (MOST_SENTENCES + 1), f"at most {MOST_SENTENCES} sentences"),
        ("Lead an ace" + " or ten" * LONGEST_LINE, "at most 2,000 characters"),
        ("Lead an ace.\n" * MOST_TIPS, f"at most {MOST_TIPS} tips"),
    ],
    ids=lambda each: each[:30],
)
def test_what_cannot_be_read_is_refused_with_its_place_and_what_would_fit(line, message):
    with pytest.raises(PinochleError, match=message):
        read_tips(f"Lead a trump.\n{line}", FOUR)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_reads_the_same_however_it_is_saved(encoding, tmp_path):
    text = f"# Ours\r\n\r\n1. Pass the Q♠\r\n2.\t{FEEDING}\xa0\r\n"
    (file := tmp_path / "ours.txt").write_bytes(text.encode(encoding))
    assert [tip.text for tip in read_file(file, FOUR)] == ["Pass the Q♠.", FEEDING]


@pytest.mark.parametrize("game", ADVICE)
def test_players_advice_can_be_said_and_played(game, tmp_path):
    (file := tmp_path / "advice.txt").write_text(ADVICE[game], "utf-8")
    assert len(read_file(file, load_rules(game))) == len(ADVICE[game].strip().splitlines())
    found = pinochle.compare(f"book+{file}", "book", game=game, deals=200, jobs=1)
    assert found.effect.value != 0


@pytest.mark.parametrize("game", GAMES)
def test_a_damaged_line_is_refused_or_else_its_standard_wording_reads_back(game):
    rules, chance = load_rules(game), random.Random(game)
    lines = [s.text() for word in WORDS.get().values() if (s := example(word, rules))]
    lines += ADVICE[game].strip().splitlines()
    junk = [*" ".join(lines).split(), *",.:#-{}♠", "unless", "or else", "-1", "9" * 30, "\0", "٣"]
    read = 0
    for _ in range(250):
        words = chance.choice(lines).split()
        at, other = chance.randrange(len(words) + 1), chance.choice(lines).split()
        changes = [[], [chance.choice(junk)], other[chance.randrange(len(other)) :]]
        words[at : at + chance.randrange(3)] = chance.choice(changes)
        try:
            tip = read_line(" ".join(words), rules)
        except PinochleError:
            continue
        again, read = read_line(tip.text, rules), read + 1
        assert (again.text, again.functions) == (tip.text, tip.functions)
    assert read > 20


def test_a_plugins_word_plays_as_the_built_in_one_that_it_copies(tmp_path):
    (plugin := tmp_path / "mine.py").write_text(
        "import pinochle\n"
        "@pinochle.word('noun', 'bullet')\n"
        "def bullet(view):\n"
        "    return pinochle.ACES & ~view.trump\n"
    )
    asked = {"game": "partnership", "deals": 500, "jobs": 1}
    own = pinochle.compare("plain+Lead a bullet.", "plain", plugin=plugin, **asked)
    assert own.effect == pinochle.compare("plain+Lead a side ace.", "plain", **asked).effect
    with pytest.raises(PinochleError, match='Cannot read "bullet"'):
        read_line("Lead a bullet.", FOUR)
