"""Calls, names and files as people give them; and commands and tables as they get them."""

import io
import shlex
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, strategies as st
from rich.console import Console, Group

import pinochle
from pinochle_analysis.render.formats import for_a_terminal
from pinochle_analysis.render.shell import command, game_flag
from pinochle_analysis.render.tables import Section
from pinochle_sim.inputs.calls import DASH, PASS, parse_calls, show_calls
from pinochle_sim.inputs.errors import PinochleError
from pinochle_sim.inputs.files import decoded, path_of, read_toml, write_text
from pinochle_sim.inputs.names import look_up


@pytest.mark.parametrize(
    "typed",
    [
        "26 pass 27",
        "26,P,27",
        "26-Pass-27",
        "26–pass–27",
        "26, no bid, 27.",
        [26, None, "27"],
        np.array(["26", "p", "27"]),
    ],
)
def test_calls_are_read_as_people_type_them(typed):
    assert parse_calls(typed, 4) == [26, PASS, 27]


@pytest.mark.parametrize("typed", ["25 pass 26 27 28 - 29", "25-p-26-27-28---29"])
def test_a_dash_is_no_call_where_that_seat_is_out(typed):
    assert parse_calls(typed, 4) == [25, PASS, 26, 27, 28, 29]


@pytest.mark.parametrize(
    ("typed", "complaint"),
    [
        ("25 - 26", r"two readings: a pass \('25 pass 26'\) or no call \('25 26'\)"),
        ("25 pass 26 - 27", "after call 3 .* two readings"),
        ("-25", "Cannot read '-25'"),
        ("25 0", "from 1 to"),
        ([[25]], "must be text"),
        ("25 " * 2001, "at most 2,000"),
        (" " * 50_000, "limit is 40,000"),
        (iter(int, 1), "at most 2,000"),
    ],
    ids=range(8),
)
def test_calls_that_are_unclear_are_refused(typed, complaint):
    with pytest.raises(PinochleError, match=complaint):
        parse_calls(typed, 4)


@given(st.integers(3, 4), st.lists(st.sampled_from([PASS, 1, 1, 5]), max_size=20))
def test_an_auction_reads_back_with_or_without_its_dashes(seats, raises):
    calls, places, out = [], [], set()
    for step in raises:
        if len(out) < seats:
            while len(places) % seats in out:
                places.append(DASH)
            out |= set() if step else {len(places) % seats}
            calls.append(step and max([24, *calls]) + step)
            places.append(calls[-1])
    assert parse_calls(show_calls(calls), seats) == parse_calls(show_calls(places), seats) == calls


@given(st.text() | st.text("250p-–., \n²", max_size=12))
def test_any_text_gives_calls_or_a_clear_error(text):
    try:
        assert all(call >= PASS for call in parse_calls(text, 3))
    except PinochleError as error:
        assert len(str(error).splitlines()) == 1


def test_only_a_near_name_is_suggested_and_otherwise_all_are_listed():
    keys = [f"beat_suit_after_ruff_{letter}" for letter in "abcdefghij"] + ["first_bid"]
    with pytest.raises(PinochleError, match=r"Did you mean 'first_bid'\?$"):
        look_up("key", "frist bid", keys)
    with pytest.raises(PinochleError, match=r"'kitty_size'\. The choices are beat.*first_bid\.$"):
        look_up("key", "kitty_size", keys)


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
)
@pytest.mark.parametrize("comment", ["", "# Chez Mémé’s £5 × ½", "# ====----!!!!", "#🂡 ♠ правила"])
def test_text_is_decoded_however_it_was_saved(encoding, comment):
    text = f'{comment}\ngame="partnership"'.encode(encoding, "replace").decode(encoding)
    assert decoded(text.replace("\n", "\r\n").encode(encoding), "a file") == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_a_windows_byte_does_not_garble_the_utf_8_around_it(encoding):
    data = '[South "María"] ♠'.encode(encoding) + " ; café".encode("cp1252")
    assert decoded(data, "a file") == '[South "María"] ♠ ; café'


@pytest.mark.parametrize(
    ("data", "complaint"),
    [(b"PK\3\4\0\0\0\0", "not a text"), (b" " * 10**6 + b"#", "1 MB"), (b"a." * 10**5, "100 dots")],
    ids=range(3),
)
def test_the_wrong_kind_of_file_is_refused(data, complaint, tmp_path):
    (tmp_path / "a.toml").write_bytes(data)
    with pytest.raises(PinochleError, match=complaint):
        read_toml(tmp_path / "a.toml")


def test_a_file_that_cannot_be_written_gets_one_line(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(PinochleError, match=r"^Cannot write ~nobody-here.x\.toml: No such"):
        write_text(path_of("~nobody-here/x.toml"), "")
    with pytest.raises(PinochleError, match="must be text or a Path, not 8786"):
        path_of(8786)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="No device here is always full")
def test_output_that_cannot_be_written_gets_one_line(command):
    with Path("/dev/full").open("w") as full:
        result = command("rules", stdout=full, stderr=-1, capture_output=False)
    assert (result.returncode, len(result.stderr.splitlines())) == (2, 1)


@given(st.lists(st.text("a-'\" $`\\~;[!é\n", max_size=5)), st.none() | st.integers(10, 40))
def test_a_posix_shell_reads_a_command_back(words, width):
    text = command(words, width=width, windows=False)
    assert shlex.split(text.replace(" \\\n  ", " ")) == ["pinochle", *words]


def test_windows_gets_double_quotes_and_one_line():
    words = ["tips", "--game", "C:\\my rules\\", "--out", "run[1]", "it's"]
    expected = 'pinochle tips --game "C:\\my rules\\\\" --out "run[1]" "it\'s"'
    assert command(words, width=20, windows=True) == expected


def test_a_command_names_the_rules_that_were_used(tmp_path, monkeypatch):
    ours, file = pinochle.rules("partnership", first_bid=20), tmp_path / "ours.toml"
    write_text(file, ours.to_toml())
    monkeypatch.setenv("PINOCHLE_GAME", str(file))
    games = [None, file, ours, "Double Deck", pinochle.rules("double-deck-strict")]
    names = [str(file), str(file), "YOUR-RULES.toml", "double-deck", "double-deck-strict"]
    assert [game_flag(game) for game in games] == [["--game", name] for name in names]


@pytest.mark.parametrize("width", [30, 60, 200])
def test_a_narrow_table_keeps_its_words_whole(width):
    row = ["keep-marriages-together", "+1.25 (+1.01 to +1.49)", "inconclusive", "never-applied"]
    table = Section("", ["Tip", "Effect on the margin", "Added", "Kept"], [row, [*row[:3], "no"]])
    for section in (table, Section("", table.columns[:3], [row[:3]])):
        text = io.StringIO()
        Console(file=text, width=width).print(Group(*for_a_terminal("Tips", [section], width)))
        assert set(" ".join(section.rows[0]).split()) <= set(text.getvalue().split())
        assert max(map(len, text.getvalue().splitlines())) <= width
