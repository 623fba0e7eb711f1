"""Printed commands."""

import pytest

from pinochle_analysis.render.shell import command


@pytest.mark.parametrize(
    ("word", "quoted"),
    [
        ("$5 a game", "'$5 a game'"),
        ("Bob’s $1", "'Bob’’s $1'"),
        ("it's `ours`", "'it''s `ours`'"),
        ("the “club”", "'the “club”'"),
    ],
)
def test_powershell_gets_single_quotes_where_it_would_read_into_double_ones(word, quoted):
    assert command([word], windows=True) == f"pinochle {quoted}"
