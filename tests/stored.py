"""What the tests of stored runs share."""

import polars as pl
import pytest
from polars.testing import assert_frame_equal

import pinochle
from pinochle_sim.runner import match

DEALS_IN_A_SHARD = 256  # with two sides


@pytest.fixture
def small_shards(monkeypatch):
    monkeypatch.setattr(match, "HANDS_IN_A_SHARD", 2 * DEALS_IN_A_SHARD)


def rows_in(folder):
    """Every table, read as a user's script would read it: with no help from the product."""
    tables = [name for name in ("hands", "seats", "games") if (folder / name).exists()]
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
