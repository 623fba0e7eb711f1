"""What the tests of stored runs share."""

import json
import shutil

import polars as pl
import pytest
from polars.testing import assert_frame_equal

import pinochle
from pinochle_sim.runner import match

TABLES = ("hands", "seats", "games", "decisions")
DEALS_IN_A_SHARD = 256  # with two sides


@pytest.fixture
def small_shards(monkeypatch):
    monkeypatch.setattr(match, "HANDS_IN_A_SHARD", 2 * DEALS_IN_A_SHARD)


def rows_in(folder):
    """Every table, read as a user's script would read it: with no help from the product."""
    tables = [name for name in TABLES if (folder / name).exists()]
    return {name: pl.read_parquet(folder / name / "*.parquet") for name in tables}


def assert_same_rows(folder, other):
    assert pinochle.load(folder).size == pinochle.load(other).size
    ours, theirs = rows_in(folder), rows_in(other)
    assert ours.keys() == theirs.keys()
    for name in ours:
        assert_frame_equal(ours[name], theirs[name])


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != ".lock")
    return {path.relative_to(folder): path.read_bytes() for path in files}


def edit_record(folder, **changes):
    path = folder / "run.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | changes))


def copy_shard(source, number, target, place):
    """A shard's files and its receipt."""
    for path in list(source.glob(f"*/{number:08}.*")):
        shutil.copy(path, target / path.parent.name / f"{place:08}{path.suffix}")
