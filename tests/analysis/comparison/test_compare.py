"""`compare` and `league`: the method's proofs, and agreement with `simulate`'s stored rows."""

import json
import pickle
import tracemalloc

import cloudpickle
import numpy as np
import polars as pl
import pytest
from scipy import stats
from typer.testing import CliRunner

import pinochle
from pinochle import PinochleError, Stage
from pinochle.cli import app
from pinochle_analysis.experiment.lineups import Experiment, default_deals
from pinochle_analysis.experiment.pairing import Differences, Pairing
from pinochle_sim.engine.dealing import Dealing
from pinochle_sim.rules.house import GAMES


def figures(estimate):
    return pytest.approx((estimate.value, estimate.low, estimate.high), abs=1e-5)


def t_interval(observations):
    return (np.mean(observations), *stats.ttest_1samp(observations, 0).confidence_interval())


def stored_margins(folder, player, field, **flags):
    """The first player's mean margin on each deal, worked out from parquet."""
    pinochle.simulate([player, field], out=folder, **flags)
    rows = pinochle.load(folder).hands.collect().with_columns(pl.col("score").cast(pl.Int64))
    sides, score = rows["side"].max() + 1, pl.col("score")
    rows = rows.with_columns(
        margin=score - (score.sum().over("deal", "rotation") - score) / (sides - 1)
    )
    own = rows.filter((pl.col("side") + pl.col("rotation")) % sides == 0)
    return own.group_by("deal").agg(pl.col("margin").mean()).sort("deal")["margin"].to_numpy()


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("size", [{"deals": 500}, {"whole_games": 50}])
def test_a_strategy_against_itself_gives_exactly_zero(game, size):
    result = pinochle.compare("book", "book", against="plain", game=game, **size)
    assert (result.effect, result.verdict) == (pinochle.Estimate(0, 0, 0), "never-applied")
    assert "nan" not in (repr(result) + json.dumps(result.to_dict())).lower()


def test_a_tip_that_narrows_but_changes_no_choice_is_never_applied():
    @pinochle.tip(Stage.PLAY)
    def follow_low(view, cards):
        return cards if view.leading else pinochle.lowest(cards)  # as the last resort would

    result = pinochle.compare("plain+follow-low", "plain", deals=2000)
    assert (result.effect.value, result.applied.value, result.verdict) == (0, 0, "never-applied")
    assert 0 < result.effect.high < 1  # other deals might have differed


@pytest.mark.long
def test_intervals_cover_the_long_run_value_95_times_in_100():
    pair = [pinochle.strategy(name) for name in ("plain+trump-to-meld", "plain")]
    truth = pinochle.compare(*pair, deals=400_000, seed=10**6).effect.value
    effects = [pinochle.compare(*pair, deals=1000, seed=s, jobs=1).effect for s in range(400)]
    covered = sum(each.low <= truth <= each.high for each in effects)
    assert stats.binomtest(covered, 400, 0.95).pvalue > 0.001


def test_a_deliberately_bad_tip_is_caught():
    @pinochle.tip(Stage.TAKE, games="two-handed")
    def throw_counters(view, cards):
        return cards & (pinochle.ACES | pinochle.TENS) & ~view.beaters

    verdict = pinochle.tips(deals=1000).tips["throw-counters"]
    assert (verdict.kept.verdict, verdict.added.verdict) == ("hurts", "hurts")
    assert verdict.kept.games_won.high < 0


@pytest.mark.parametrize(
    "flags",
    [{"game": game} for game in GAMES]
    + [
        {"hand": "AS TS KS QS JS", "dealer": 1, "upcard": "9S"},
        {"game": "three-handed", "dealer": 0},
    ],
)
def test_compare_agrees_with_the_stored_rows(tmp_path, flags):
    flags = flags | {"deals": 1500, "seed": 3}
    a, b = (stored_margins(tmp_path / name, name, "random", **flags) for name in ("book", "plain"))
    result = pinochle.compare("book", "plain", against="random", **flags)
    assert t_interval(a - b) == figures(result.effect)


def test_whole_games_agree_with_the_stored_rows(tmp_path):
    flags = {"game": "three-handed", "whole_games": 600}
    pinochle.simulate("book,plain", out=tmp_path / "run", **flags)
    rows = pinochle.load(tmp_path / "run").games.collect().filter(pl.col("strategy") == "book")
    wins = rows.group_by("game").agg(pl.col("win").cast(pl.Float64).mean())["win"].to_numpy()
    assert t_interval(wins - 1 / 3) == figures(pinochle.compare("book", "plain", **flags).effect)


def test_applied_counts_the_deals_whose_replays_differ():
    def tricks(players, rotation):
        return [h["tricks"] for h in pinochle.replay(players, count=40, rotation=rotation).hands]

    lines = [
        zip(tricks("book~trump-to-meld,book", r), tricks("book", r), strict=True) for r in (0, 1)
    ]
    differ = np.any([[one != other for one, other in line] for line in lines], axis=0)
    assert 0 < differ.mean() < 1
    assert pinochle.compare("book~trump-to-meld", "book", deals=40).applied.value == differ.mean()


def test_precision_is_reached_without_waste_and_can_be_rerun_by_size():
    result = pinochle.compare("book", "plain", precision=1)
    assert 0.85 < result.effect.high - result.effect.value <= 1
    assert pinochle.compare("book", "plain", deals=result.size, jobs=1).effect == result.effect


def test_a_pilot_goes_on_until_a_rare_tip_has_applied_often_enough():
    result = pinochle.compare("book", "book~read-duplicates", precision=100)
    assert round(result.applied.value * result.size) >= 200


def test_memory_does_not_grow_with_the_deals():
    def peak(deals):
        tracemalloc.start()
        pinochle.compare("plain+shed-jacks", "plain", deals=deals, jobs=1)
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    pinochle.compare("plain+shed-jacks", "plain", deals=10)
    assert peak(400_000) < 1.1 * peak(70_000)


def test_work_is_copied_without_its_compiled_programs():
    book, plain = pinochle.strategy("book"), pinochle.strategy("plain")
    work = Differences(Experiment(pinochle.rules(), Dealing()), {0: Pairing(book, plain, plain)})
    assert len(work.experiment.compile()) == 3  # plain against plain serves both sides
    assert cloudpickle.loads(cloudpickle.dumps(work)).experiment._programs == []


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ({"precision": 1, "deals": 10}, "Give one"),
        ({"precision": 1, "whole_games": 10}, "Give one"),
        ({"precision": "nan"}, "above 0"),
        ({"precision": "fine"}, "above 0"),
        ({"precision": 0}, "above 0"),
        ({"precision": [1]}, "above 0"),
        ({"precision": 10**400}, "above 0"),
        ({"scheduler": 8786}, "address"),
        ({"against": 3}, "A strategy is"),
        ({"precision": 1e-300}, "wider interval"),
        ({"whole_games": 5, "dealer": 0}, "whole games"),
        ({"against": "bok"}, "Did you mean 'book'"),
    ],
)
def test_bad_flags_name_the_mend(flags, message):
    with pytest.raises(PinochleError, match=message):
        pinochle.compare("book", "plain", **flags)


@pytest.mark.parametrize(("flag", "unit"), [("--deals", "deals"), ("--whole-games", "games")])
@pytest.mark.parametrize("size", [1, 300])
def test_json_has_the_promised_keys(flag, unit, size):
    printed = CliRunner().invoke(app, ["compare", "book", "plain", flag, str(size), "--json"])
    found = json.loads(printed.stdout)
    assert {"effect", "low", "high", "applied"} <= set(found)
    assert (found[unit], found["verdict"]) == (size, "helps" if size > 1 else "inconclusive")


@pytest.mark.parametrize("game", ["two-handed", "three-handed"])
def test_ratings_are_the_least_squares_fit_deal_by_deal(tmp_path, game):
    names, flags = ["book", "plain", "random"], {"game": game, "deals": 600}
    league = pinochle.league(*reversed(names), **flags)
    margins = {
        (a, b): stored_margins(tmp_path / f"{a}-{b}", a, b, **flags)
        for a in names
        for b in names
        if a != b
    }
    design = [[(name == a) - (name == b) for name in names] for a, b in margins]
    ratings = np.linalg.pinv(design) @ np.array(list(margins.values()))
    assert list(league.ratings) == names
    for name, by_deal in zip(names, ratings, strict=True):
        assert t_interval(by_deal) == figures(league.ratings[name])
    for (a, b), by_deal in margins.items():
        assert t_interval(by_deal) == figures(league.margins[a][b])
    assert t_interval(ratings[0] - ratings[1]) == figures(league.leads["book"])
    summary = pinochle.simulate("book,plain", game=game, whole_games=60)
    assert league.games_won["book"]["plain"] == summary.figures["book"]["games_won"]


def test_a_league_with_search_is_small_unless_told(monkeypatch):
    monkeypatch.setattr("pinochle_analysis.experiment.lineups.SEARCHED_DEALS", 20)
    league = pinochle.league(["random", "search:samples=4"], game="partnership")
    assert (league.deals, league.whole_games) == (20, 2)
    assert list(league.ratings) == ["search:samples=4", "random"]


def last_card(turn):
    return turn.legal[-1] if turn.decision != "bid" else None


class FirstCard:
    def __call__(self, turn):
        return turn.legal[0]


def test_functions_and_callable_objects_are_strategies():
    flags = {"game": "partnership", "deals": 12}
    league = pinochle.league(last_card, [FirstCard(), "book@plain"], **flags)
    assert set(league.ratings) == {"last-card", "firstcard", "book@plain"}
    result = pinochle.compare("book@plain", last_card, **flags)
    assert result.effect.value == league.margins["book@plain"]["last-card"].value != 0
    assert pickle.loads(pickle.dumps((league, result))) == (league, result)


def test_a_partnership_is_compared_seat_by_seat():
    flags = {"game": "partnership", "deals": 3000}
    same = pinochle.compare("book@book", "book", against="plain", **flags)
    assert same.effect == pinochle.Estimate(0, 0, 0)
    one, both = (
        pinochle.compare("book", without, against="plain", **flags)
        for without in ("book@book~pass-what-helps", "book~pass-what-helps")
    )
    assert 0 < one.effect.low < one.effect.high < both.effect.low
    assert "pass-what-helps" in one.sections()[2].rows[0]


def test_default_sizes_suit_the_slowest_player():
    names = ["book", last_card, "search", "book@search"]
    sizes = [default_deals(100_000, [pinochle.strategy(n, game="partnership")]) for n in names]
    assert sizes == [100_000, 2000, 300, 300]


def test_league_json_lists_ratings_best_first():
    printed = CliRunner().invoke(app, ["league", "random", "book", "--deals", "200", "--json"])
    best, worst = json.loads(printed.stdout)["ratings"]
    assert (best["strategy"], best["rating"]) == ("book", -worst["rating"])
    assert 0 < best["low"] < best["high"]


@pytest.mark.parametrize(("names", "message"), [(["book"], "from 2"), (["book,BOOK"], "twice")])
def test_a_league_needs_different_strategies(names, message):
    with pytest.raises(PinochleError, match=message):
        pinochle.league(*names)
