"""The charts, and the breakdown of hands that several of them draw."""

import subprocess
import sys
from dataclasses import replace
from itertools import combinations

import matplotlib
import polars as pl
import pytest
from matplotlib.text import Text

import pinochle
from pinochle import PinochleError

GAME, DEALS = "three-handed", 1500
AWKWARD = r"$\nonsense{$ and a name that goes on for much longer than any axis has room for"


@pytest.fixture(scope="module")
def players():
    return [replace(pinochle.strategy("book", game=GAME), name=AWKWARD), "plain", "random"]


@pytest.fixture(scope="module")
def run(tmp_path_factory, players):
    folder = tmp_path_factory.mktemp("run")
    pinochle.simulate(players, game=GAME, deals=DEALS, out=folder)
    return folder


@pytest.fixture(scope="module")
def hands(run):
    return pinochle.breakdown(run)


def clustered(rows, unit):
    """The mean of y and its standard error, with all of a unit's rows as one observation."""
    mean = rows["y"].mean()
    residuals = rows.group_by(unit).agg((pl.col("y") - mean).sum())["y"]
    units = len(residuals)
    return mean, ((residuals**2).sum() * units / (units - 1)) ** 0.5 / len(rows)


def assert_agrees(estimate, rows, unit="deal"):
    mean, error = clustered(rows, unit)
    assert estimate.value == pytest.approx(mean)
    assert (estimate.high - estimate.low) / 2 == pytest.approx(1.96 * error, rel=0.02)


def test_a_stored_run_breaks_down_as_the_same_deals_played_afresh(hands, players):
    fresh = pinochle.breakdown(players=players, game=GAME, deals=DEALS)
    assert fresh.rows() == hands.rows()
    assert fresh.summary.figures == hands.summary.figures


def test_curves_agree_with_the_stored_rows_and_take_the_deal_as_the_unit(run, hands):
    stored = pinochle.load(run)
    seats, bidders = stored.seats.collect(), stored.hands.drop_nulls("bid").collect()
    bidders = bidders.with_columns(y=pl.col("score") > 0)
    in_band = pl.col("meld").is_between(2 * hands.band, 3 * hands.band - 1)
    expected = {
        ("tricks_by_trumps", 4): seats.filter(trump_length=4).with_columns(y="tricks"),
        ("meld_points", 2 * hands.band): seats.with_columns(y=in_band),
        ("made_by_bid", 26): bidders.filter(bid=26),
        ("made_by_meld", 2 * hands.band): bidders.filter(in_band),
    }
    for (curve, case), rows in expected.items():
        assert_agrees(hands.curves[curve][case].estimate, rows.cast({"y": pl.Float64}))


def test_in_a_run_of_whole_games_the_game_is_the_unit(tmp_path):
    pinochle.simulate("book", game=GAME, whole_games=200, out=tmp_path)
    rows = pinochle.load(tmp_path).seats.filter(trump_length=4).with_columns(y="tricks").collect()
    point = pinochle.breakdown(tmp_path).curves["tricks_by_trumps"][4]
    assert_agrees(point.estimate, rows, "game")
    assert point.cases == len(rows)


def drawn_texts(figure):
    """Every text that is really drawn, with its box."""
    drawn, draw = {}, Text.draw

    def noting(text, renderer):
        draw(text, renderer)
        if text.get_visible() and text.get_text():
            drawn[id(text)] = text.get_text(), text.get_window_extent(renderer)

    with pytest.MonkeyPatch.context() as patch:
        figure.canvas.draw()  # settles the layout
        patch.setattr(Text, "draw", noting)
        figure.canvas.draw()
    return list(drawn.values())


@pytest.mark.long
def test_no_label_is_clipped_or_overlaps_another_whatever_the_names(hands, players):
    before = dict(matplotlib.rcParams)
    verdicts = pinochle.tips(game=GAME, deals=500, whole_games=0)
    figures = [
        pinochle.plot_tips(verdicts),
        pinochle.plot_tips({AWKWARD: pinochle.compare("book", "plain", game=GAME, deals=1)}),
        pinochle.plot_league(pinochle.league(*players, "book", game=GAME, deals=200)),
        pinochle.plot_wins(hands.summary),
        pinochle.plot_melds(hands),
        pinochle.plot_meld_points(hands),
        pinochle.plot_bids(hands),
        pinochle.plot_bids(hands, by="meld"),
        pinochle.plot_trump_length(hands),
        pinochle.plot_kitty(pinochle.kitty_odds()),
    ]
    for figure in figures:
        texts = drawn_texts(figure)
        assert len(texts) > 4
        for words, box in texts:
            assert all(figure.bbox.contains(*corner) for corner in box.corners()), words
        for (one, box), (other, its_box) in combinations(texts, 2):
            assert not box.padded(-1).overlaps(its_box.padded(-1)), (one, other)
    assert dict(matplotlib.rcParams) == before


def test_a_forest_plot_draws_each_tip_at_its_own_effect():
    verdicts = pinochle.tips(game=GAME, deals=500, whole_games=0)
    (axes,) = pinochle.plot_tips(verdicts, column="added").axes
    names = [label.get_text() for label in axes.get_yticklabels()]
    marks = [line for line in axes.lines if not line.get_label().startswith("_")]
    drawn = {names[int(row)]: value for line in marks for value, row in line.get_xydata()}
    assert drawn == {name: each.added.effect.value for name, each in verdicts.tips.items()}


def test_charts_never_import_pyplot():
    code = (
        "import sys, pinochle; pinochle.plot_kitty(pinochle.kitty_odds())._repr_png_(); "
        "sys.exit('matplotlib.pyplot' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_a_chart_with_nothing_to_show_is_refused():
    with pytest.raises(PinochleError, match="too few"):
        pinochle.plot_trump_length(pinochle.breakdown(game=GAME, deals=3))
    with pytest.raises(PinochleError, match="has no bids"):
        pinochle.plot_bids(pinochle.breakdown(game="two-handed", deals=3))
    with pytest.raises(PinochleError, match="one or more"):
        pinochle.plot_tips({})
