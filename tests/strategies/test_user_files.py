"""Rules files and strategy files: as people save them, and as they get them wrong."""

import codecs
import json

import pytest
from typer.testing import CliRunner

import pinochle
from folders import ROOT
from pinochle import PinochleError
from pinochle.cli import app
from pinochle_sim.rules.house import GAMES
from pinochle_sim.rules.loading import RULE_SETS

EXAMPLES = ROOT / "examples"
PARTNERS = 'game = "partnership"\n'


@pytest.fixture
def saved(tmp_path):
    def save(text, name="mine.toml"):
        path = tmp_path / name
        path.write_bytes(text.encode() if isinstance(text, str) else text)
        return path

    return save


def strategy(typed):
    return pinochle.strategy(typed, game="three-handed")


@pytest.mark.parametrize("game", [*GAMES, *RULE_SETS, str(EXAMPLES / "house_rules.toml")])
def test_printed_rules_load_back_unchanged(game, saved):
    printed = CliRunner().invoke(app, ["rules", "--game", game]).stdout
    assert pinochle.rules(saved(printed)) == pinochle.rules(game)
    again = CliRunner().invoke(app, ["rules", "--game", str(saved(printed)), "--json"]).stdout
    assert json.loads(again) == pinochle.rules(game).as_dict()


def test_shipped_rule_sets_play_as_their_names_say():
    assert pinochle.rules("two-handed-as-printed").trick_points == 304
    assert pinochle.rules("two-handed-classic") == pinochle.rules("two-handed", must_beat="trump")
    duties = {"marriage_to_name_trump": True, "minimum_meld": 20, "bidder_minimum_points": 20}
    assert pinochle.rules("double-deck-strict") == pinochle.rules("double-deck", **duties)
    for game in ("three-handed", "double-deck"):
        printed = pinochle.rules(f"{game}-as-printed")
        assert (printed.meld_points("aces_around", 2), printed.meld_points("pinochle", 2)) == (
            20,
            30,
        )
        assert printed.bid_must_be_exceeded and printed.first_lead == "left-of-dealer"


def test_a_rules_file_may_start_from_a_shipped_set(saved):
    mine = saved('game = "double-deck-strict"\nfirst_bid = 50')
    assert pinochle.rules(mine) == pinochle.rules("double-deck-strict", first_bid=50)


SAVED_AS = {
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "Notepad's UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "big-endian UTF-16": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "Windows accents": lambda text: ("# Chez Mémé\n" + text).encode("cp1252"),
    "capitals": str.upper,
    "hyphens": lambda text: text.replace("_", "-"),
    "underscores": lambda text: text.replace("-", "_"),
    "quoted numbers": lambda text: text.replace("= 20", '= "20"').replace("= 1.5", '= "1.5"'),
    "curly quotes": lambda text: text.replace('"', "”"),
}


@pytest.mark.parametrize("way", SAVED_AS)
def test_a_file_reads_the_same_however_it_is_saved(way, saved):
    rules, tips = EXAMPLES / "house_rules.toml", EXAMPLES / "careful_bidder.toml"
    assert pinochle.rules(saved(SAVED_AS[way](rules.read_text()))) == pinochle.rules(rules)
    assert strategy(saved(SAVED_AS[way](tips.read_text()))).uses == strategy(tips).uses


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "game is not named"),
        ('game = "partnershp"', "'partnershp'. Did you mean 'partnership'"),
        (PARTNERS + "last_trik = 1", "'last_trik'. Did you mean 'last_trick'"),
        (PARTNERS + "[meld]\npinocle = 4", "'pinocle'. Did you mean 'pinochle'"),
        (PARTNERS + "run = 15", r"run belongs under \[meld\]"),
        (PARTNERS + "[meld]\nlast_trick = 2", "Move it above"),
        ('game = "two-handed"\nfirst_bid = 3', "first_bid does not apply to two-handed"),
        ('game = "double-deck"\nmeld.run = [15, 150]', "meld.run lists 2 totals.* has 4"),
        (PARTNERS + "pass_cards = 5", "pass_cards must be from 0 to 4"),
        (PARTNERS + "last_trick = -1", "last_trick must be from 0 to 1,000"),
        (PARTNERS + "last_trick = 1.5", "last_trick must be a whole number"),
        (PARTNERS + "game_points = 1.000", "could be 1 or 1000"),
        (PARTNERS + "last_trick = 1\nLast-Trick = 2", "'last_trick' is given twice"),
        (PARTNERS + "last_trick = 1\nlast_trick = 2", "line 3.*last_trick = 2"),
        (PARTNERS + "must_beat = trump", 'line 2.*"quotes"'),
        pytest.param(PARTNERS + "#" * 1_000_000, "over 1 MB", id="huge"),
        (b"PK\x03\x04\0\0", "not a text file"),
    ],
)
def test_a_bad_rules_file_is_named_with_its_fault(text, message, saved):
    with pytest.raises(PinochleError, match=f"mine.toml.*{message}"):
        pinochle.rules(saved(text))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        ('tip = ["cash-aces"]', "'tip'. Did you mean 'tips'"),
        ('tips = ["cash-ace"]', "'cash-ace'. Did you mean 'cash-aces'"),
        ('tips = ["shed-jacks"]', "not for three-handed"),
        ('tips = ["cash-aces", "Cash_Aces"]', "twice"),
        ('base = "bok"', "Did you mean 'book'"),
        ('base = "mine.toml"', "its own base"),
        ('base = "tips.py"', "--plugin"),
        ('base = "book"\n[parameters]\ndraw-trump.kep = 3', "'kep'. Did you mean 'keep'"),
        ('base = "book"\n[parameters]\ndraw-trump.keep = 30', "keep must be from 0 to 6"),
        ("[parameters]\ndraw-trump.keep = 3", "not in use"),
        (PARTNERS, "not for three-handed"),
    ],
)
def test_a_bad_strategy_file_is_named_with_its_fault(text, message, saved):
    with pytest.raises(PinochleError, match=f"mine.toml.*{message}"):
        strategy(saved(text))


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("cash-aces", r"plain\+cash-aces"),
        ("book-cash-aces", "book~cash-aces"),
        ("book+cash-aces", "already"),
        ("plain~cash-aces", "no cash-aces to remove"),
        ("book+draw-trump:keep", "name=value"),
        ("book+draw-trump:keep=1:keep=2", "twice"),
        ("book+bid-on-tricks:per_trick=nan", "from 0.0 to 4.0"),
        ("~no-such-user/mine.toml", "Cannot read"),
    ],
)
def test_a_mistyped_strategy_gets_its_mend(typed, message):
    with pytest.raises(PinochleError, match=message):
        strategy(typed)


def test_a_strategy_file_puts_its_tips_first_with_its_parameters():
    mine = strategy(EXAMPLES / "careful_bidder.toml")
    assert mine.tips == ["cash-aces", "bid-on-tricks", "bid-on-the-kitty", *strategy("plain").tips]
    typed = strategy("plain+bid-on-tricks:per_trick=1.5+bid-on-the-kitty:places=4+cash-aces")
    assert set(mine.uses) == set(typed.uses)
    assert mine.uses[1].parameters["per_trick"] == 1.5


def test_a_base_file_is_found_beside_the_file_that_names_it(saved):
    saved('tips = ["cash-aces"]', "first.toml")
    mine = strategy(saved('base = "first.toml"\ntips = ["draw-trump"]'))
    assert mine.tips[:2] == ["draw-trump", "cash-aces"]


def test_the_largest_values_allowed_do_not_overflow():
    most = pinochle.rules(
        "double-deck",
        card_points=dict.fromkeys(["ace", "ten", "king", "queen", "jack"], 1000),
        meld=dict.fromkeys(pinochle.rules().meld, 10_000),
        last_trick=1000,
        game_hands=1000,
        first_bid=100_000,
        dropped_bid=100_000,
    )
    figures = pinochle.simulate("plain", game=most, whole_games=2).figures["plain"]
    assert figures["trick_points"].value == most.trick_points / 2
    assert figures["game_length"].value == 1000
    assert figures["games_won"].value == 0.5
