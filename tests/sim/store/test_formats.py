"""Runs of every format open, resume and extend.

The runs in `format-1` and `format-2` are never made again: they stand for those that users keep.
"""

import json
import re
import shutil

import pandas as pd
import polars as pl
import pytest
from polars.testing import assert_frame_equal

import pinochle
from folders import TESTS
from pinochle import PinochleError
from pinochle_strategies.catalog import all_tips
from stored import contents, copy_shard, edit_record, rows_in

OWN_TIPS = TESTS / "format-1/tips.py"
# Cards are not stored, so the shuffle is part of the format.
FIRST_HANDS = {
    "three-handed": "AS QS JS 9S AH KH JH TD TD KD 9D AC KC JC 9C",
    "two-handed": "AS QS JS 9S AH KH TD TD KD 9D AC KC",
    "partnership": "AS QS JS 9S AH KH TD TD KD 9D AC KC",
}
RUNS = {
    "format-1/deals": (12, "three-handed"),
    "format-1/games": (3, "two-handed"),
    "format-1/own-tip": (12, "partnership"),
    "format-2/games": (2, "three-handed"),
}


def copied(name, tmp_path):
    return shutil.copytree(TESTS / name, tmp_path / "run")


def flags_of(name, more=0):
    """What makes this run, with so many more deals or games."""
    run = pinochle.load(TESTS / name)
    size = {"deals" if run.games is None else "whole_games": run.size + more}
    own = {"plugin": OWN_TIPS} if "own-tip" in name else {}
    fixed = {"players": run.players, "game": run.rules, "seed": run.seed}
    return fixed | size | own | {"decisions": run.decisions is not None}


@pytest.mark.parametrize("name", RUNS)
def test_a_run_opens_whatever_has_become_of_its_tips(name):
    all_tips().clear()
    rows, run = rows_in(TESTS / name), pinochle.load(TESTS / name, cards=True)
    assert (run.size, run.rules.game, run.seed, run.players[0][:4]) == (*RUNS[name], 7, "book")
    for table in ("hands", "seats", "games", "decisions"):
        if table in rows:
            assert getattr(run, table).collect().select(rows[table].columns).equals(rows[table])
        else:
            assert getattr(run, table) is None
    assert " ".join(run.seats.collect()["cards"][0]) == FIRST_HANDS[run.rules.game]
    mean = rows["hands"].filter(strategy=run.players[0])["score"].mean()
    assert pinochle.summary(run).figures[run.players[0]]["score"].value == pytest.approx(mean)


def test_format_1_is_given_the_bidder_and_the_outcome():
    for _, rows in (
        pinochle.load(TESTS / "format-1/deals").hands.collect().group_by("deal", "rotation")
    ):
        [(side, score)] = rows.drop_nulls("bid").select("side", "score").rows()
        assert (
            rows.select("bidder", "outcome").rows() == [(side, "made" if score > 0 else "set")] * 3
        )


@pytest.mark.long
@pytest.mark.parametrize("name", list(RUNS)[1:])  # the first was made by an earlier `book`
def test_a_run_resumes_and_extends_in_its_own_format(name, tmp_path):
    out, flags = copied(name, tmp_path), flags_of(name, more=9 if "format-1" in name else 1)
    columns = rows_in(out)["hands"].columns
    (out / "seats/00000000.parquet").unlink()
    pinochle.simulate(out=out, **flags_of(name))
    extended, fresh = (pinochle.simulate(out=to, **flags) for to in (out, tmp_path / "fresh"))
    assert extended.to_dict() == fresh.to_dict() == pinochle.summary(out).to_dict()

    hands, expected = (pinochle.load(run).hands for run in (out, tmp_path / "fresh"))
    expected = expected.drop("aces", "first_lead", strict=False)
    unknown = pinochle.load(out).contracts.collect()["aces"].null_count()
    assert unknown == len(hands.drop_nulls("bid").collect())
    if "own-tip" in name:  # format 1 does not say which of the partners bid
        expected = expected.with_columns(bidder=pl.lit(None, pl.Int32))
        assert set(hands.collect()["outcome"]) == {"made", "set", "no-marriage"}
    assert_frame_equal(hands, expected)
    assert_frame_equal(hands.filter(side=1).slice(3, 5), expected.filter(side=1).slice(3, 5))
    assert_frame_equal(rows_in(out)["seats"], rows_in(tmp_path / "fresh")["seats"])
    assert_frame_equal(rows_in(out)["hands"], expected.select(columns).collect())
    assert pd.read_parquet(out / "hands")["strategy"].tolist() == list(hands.collect()["strategy"])


@pytest.mark.parametrize("number", [0, 1])
def test_format_1_knows_a_foreign_shard_by_its_cards(number, tmp_path):
    out = copied("format-1/own-tip", tmp_path)
    copy_shard(TESTS / "format-1/own-tip-other-seed", number, out, number)
    before = contents(out)
    with pytest.raises(PinochleError, match=f"{number}.parquet is not of this run"):
        pinochle.summary(out)
    with pytest.raises(PinochleError, match=f"{number}.parquet is not of this run"):
        pinochle.simulate(out=out, **flags_of("format-1/own-tip", more=1))
    assert contents(out) == before


@pytest.mark.parametrize("name", [name for name in RUNS if "format-1" in name])
@pytest.mark.parametrize("key", ["seed", "dealer", "players", "rules"])
def test_format_1_knows_an_edited_record_by_its_rows(name, key, tmp_path):
    out = copied(name, tmp_path)
    record = json.loads((out / "run.json").read_bytes())
    rules, players = record["rules"] | {"last_trick": 5}, record["players"][::-1]
    edit_record(out, **{key: {"seed": 8, "dealer": 0, "players": players, "rules": rules}[key]})
    with pytest.raises(PinochleError, match="not of this run"):
        pinochle.load(out)


@pytest.mark.parametrize(
    ("changes", "named"),
    [({"throw_in_bonus": 5}, "throw_in_bonus was 0 and is now 5"), ({}, "lead-tens has changed")],
)
def test_format_1_is_not_extended_with_other_rules_or_tips(changes, named, tmp_path):
    out, flags = copied("format-1/own-tip", tmp_path), flags_of("format-1/own-tip", more=1)
    flags["game"] = flags["game"].changed(**changes)
    if not changes:
        flags["plugin"] = tmp_path / "tips.py"
        flags["plugin"].write_text(OWN_TIPS.read_text().replace("TENS", "JACKS"))
    with pytest.raises(PinochleError, match=named):
        pinochle.simulate(out=out, **flags)


def test_the_manual_names_every_column_and_its_example_runs(tmp_path, monkeypatch):
    page = (TESTS.parent / "docs/results-format.md").read_text("utf-8")
    run = pinochle.load(TESTS / "format-2/games", cards=True)
    tables = (run.hands, run.seats, run.games, run.decisions)
    names = {name for table in tables for name in table.collect_schema()}
    names |= set(json.loads((run.path / "run.json").read_bytes()))
    assert not {name for name in names if f"`{name}`" not in page}
    monkeypatch.chdir(tmp_path)
    exec(re.search(r"(?s)```python\n(.*?)```", page)[1], example := {})
    assert example["long_spades"]["dealt_meld_best"].min() >= 0


def test_a_rules_file_and_a_tuned_strategy_of_the_first_release_open_whole():
    assert pinochle.rules(TESTS / "format-1/rules.toml") == pinochle.rules("partnership-classic")
    gain = pinochle.compare(TESTS / "format-1/tuned.toml", "book", game="three-handed", deals=200)
    assert gain.effect.value == pytest.approx(2.265833)
