"""`simulate`, `summary`, `replay` and `load`, as a user meets them."""

import errno
import json
import math
import pickle
import sys
from pathlib import Path

import polars as pl
import pytest
from scipy import stats

import pinochle
from pinochle.cli import main
from pinochle_analysis.experiment import statistics
from pinochle_sim.rules.house import GAMES, MELDS
from stored import assert_same_rows, contents, rows_in, small_shards  # noqa: F401


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Run a command line in this process. Returns its exit code, output and errors."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["pinochle", *arguments])
        with pytest.raises(SystemExit) as ending:
            main()
        return ending.value.code, *capsys.readouterr()

    return run


@pytest.mark.parametrize("game", GAMES)
def test_plain_beats_random_by_a_wide_margin(game):
    plain = pinochle.simulate("plain,random", game=game, deals=5000).figures["plain"]
    assert plain["margin"].low > pinochle.rules(game).trick_points / 10
    assert plain["hands_won"].low > 1 / pinochle.rules(game).sides + 0.1


@pytest.mark.usefixtures("small_shards")
@pytest.mark.parametrize("size", [{"deals": 2000}, {"whole_games": 200}])
def test_one_job_and_two_give_the_same_rows(size, tmp_path):
    flags = {"players": "book,random", "game": "three-handed", **size}
    one, two = (pinochle.simulate(out=tmp_path / str(n), jobs=n, **flags) for n in (1, 2))
    assert_same_rows(tmp_path / "1", tmp_path / "2")
    assert one.figures == two.figures == pinochle.simulate(**flags).figures


def test_rows_do_not_depend_on_the_size_of_a_shard(tmp_path, request):
    pinochle.simulate("random", deals=1000, out=tmp_path / "one")
    request.getfixturevalue("small_shards")
    pinochle.simulate("random", deals=1000, out=tmp_path / "four")
    assert_same_rows(tmp_path / "one", tmp_path / "four")


def by_hand(rows, sides):
    """Each measure for each row of the hands table, null where it does not apply."""
    hand, score = ["deal", "rotation"], pl.col("score").cast(pl.Int64)
    is_best = score == score.max().over(hand)
    return rows["hands"].with_columns(
        hands_won=is_best / is_best.sum().over(hand),
        margin=score - (score.sum().over(hand) - score) / (sides - 1),
        bids_taken=pl.col("bid").is_not_null(),
        bids_made=pl.col("meld") + pl.col("trick_points") >= pl.col("bid"),
    )


@pytest.mark.usefixtures("small_shards")
@pytest.mark.parametrize("unit", ["deal", "game"])
@pytest.mark.parametrize("game", GAMES)
def test_the_summary_agrees_with_figures_worked_out_from_the_parquet(
    game, unit, tmp_path, monkeypatch
):
    monkeypatch.setattr(statistics, "IMAGINED", 0)  # the padding of thin samples has its own tests
    size, sides = {"deal": 700, "game": 70}[unit], pinochle.rules(game).sides
    flag = {"deal": "deals", "game": "whole_games"}[unit]
    printed = pinochle.simulate("book,plain", game=game, out=tmp_path, **{flag: size})
    assert pinochle.summary(tmp_path).to_dict() == printed.to_dict()
    rows = rows_in(tmp_path)
    seats = rows["seats"].select("deal", "rotation", pl.col(MELDS) > 0, side=pl.col("seat") % sides)
    tables = [by_hand(rows, sides), seats.join(rows["hands"], ["deal", "rotation", "side"])]
    if unit == "game":
        tables.append(rows["games"].rename({"win": "games_won", "hands": "game_length"}))
    assert list(printed.figures) == ["book", "plain"]
    for name, figures in printed.figures.items():
        assert {"hands_won", "margin", "score", "pinochle"} <= set(figures)
        for measure, estimate in figures.items():
            table = next(table for table in tables if measure in table.columns)
            seen = table.filter(strategy=name).select(unit, y=pl.col(measure).cast(float))
            mean = seen["y"].mean()
            assert estimate.value == pytest.approx(mean), measure
            # Rows of one deal or game are not independent, so their residuals are summed first.
            residuals = seen.group_by(unit).agg((pl.col("y") - mean).sum())["y"]
            error = math.sqrt((residuals**2).sum() * size / (size - 1)) / seen["y"].count()
            reach, half = stats.t.ppf(0.975, size - 1) * error, (estimate.high - estimate.low) / 2
            if measure in ("margin", "score", "meld", "trick_points", "bid", "game_length"):
                assert half == pytest.approx(reach, abs=1e-9), measure
            elif 0.1 < mean < 0.9:  # shares get Wilson's interval, which is near the plain one
                assert half == pytest.approx(reach, rel=0.05), measure


@pytest.mark.parametrize("game", GAMES)
def test_only_a_figure_that_cannot_vary_has_an_interval_of_no_width(game):
    def certain(players):
        summary = pinochle.simulate(players, game=game, deals=10, seed=33)
        figures = [*summary.figures["book"].items(), *summary.outcomes.items()]
        return {measure for measure, each in figures if not each.low < each.high}

    assert not certain("book,plain")
    assert certain("book") - {"bids_taken"} == {"margin", "hands_won", "trick_points"}


EVERY_ENDING = {"all_pass": "redeal", "throw_in": "allowed", "marriage_to_name_trump": True}


@pytest.mark.usefixtures("small_shards")
@pytest.mark.parametrize("size", [{"deals": 600}, {"whole_games": 6}])
def test_every_ending_is_stored_summed_and_broken_down(size, tmp_path, monkeypatch):
    rules = pinochle.rules("partnership", kitty_cards=4, misdeal_nines=5, **EVERY_ENDING)
    flags = {"players": "plain,random", "game": rules}
    summary = pinochle.simulate(out=tmp_path, **flags, **size)
    rows = rows_in(tmp_path)["hands"]
    shares = dict(rows["outcome"].value_counts(normalize=True).rows())
    assert {each: share.value for each, share in summary.outcomes.items()} == pytest.approx(shares)
    assert len(shares) == 5 and "a void hand counts as a tie" in str(summary)
    mine = rows.filter(strategy="random")
    bids, figures = mine.drop_nulls("bid")["outcome"], summary.figures["random"]
    assert figures["score"].value == pytest.approx(mine["score"].mean())
    assert figures["bids_thrown_in"].value == pytest.approx((bids == "thrown-in").mean())
    assert figures["bids_made"].value == pytest.approx((bids == "made").mean())

    shown = {"count": 60} if "deals" in size else {"whole_game": 1}
    for record in pinochle.replay(**flags, **shown, rotation=1).hands:
        stored = rows.filter(deal=record["deal"], rotation=1)
        for key in ("bidder", "outcome", "trump"):
            assert stored[key].to_list() == [record[key]] * 2
        assert stored["bid"].drop_nulls().to_list() == [record["bid"]] * (record["bid"] is not None)

    monkeypatch.setattr("pinochle_analysis.breakdown.curves.FEWEST_UNITS", 1)
    hands = pickle.loads(pickle.dumps(pinochle.breakdown(tmp_path)))
    assert hands.summary == summary and "Void hands are left out" in str(hands)
    counted = {
        name: sum(each.cases for each in curve.values()) for name, curve in hands.curves.items()
    }
    bid, played = len(rows.drop_nulls("bid")), rows["outcome"].is_in(["made", "set"]).sum() // 2
    assert list(counted.values()) == [4 * bid, bid, bid, 4 * played]


def test_rules_that_void_every_hand_still_have_a_summary_and_a_breakdown():
    rules = pinochle.rules("three-handed", all_pass="redeal", first_bid=9999)
    hands = pinochle.breakdown(players="plain", game=rules, deals=40)
    assert hands.summary.outcomes["void"].value == 1 and not any(hands.curves.values())
    assert "nan" not in str(hands) + str(hands.summary)


@pytest.mark.usefixtures("small_shards")
@pytest.mark.parametrize(
    ("game", "size", "shown"),
    [
        ("two-handed", {"deals": 260}, {"deal": 254, "count": 4}),
        ("three-handed", {"whole_games": 2}, {"whole_game": 1}),
    ],
)
def test_the_decisions_are_those_that_replay_shows(game, size, shown, tmp_path):
    for folder in ("with", "without"):
        pinochle.simulate(game=game, out=tmp_path / folder, decisions=folder == "with", **size)
    run = pinochle.load(tmp_path / "with")
    assert run.hands.collect().equals(rows_in(tmp_path / "without")["hands"])
    rows = run.decisions.collect()
    assert rows.equals(rows.sort("deal", "rotation", "number"))
    for record in pinochle.replay(game=game, rotation=1, **shown).hands:
        stored = rows.filter(deal=record["deal"], rotation=1)
        noted = [(each["seat"], each["kind"], each["tip"]) for each in record["decisions"]]
        assert stored.select("seat", "decision", "tip").rows() == noted
        cards = [card for trick in record["tricks"] for card in trick["cards"]]
        assert stored.filter(decision="play")["choice"].to_list() == cards


@pytest.mark.parametrize(
    "call",
    [
        lambda: pinochle.simulate(out=7),
        lambda: pinochle.simulate(out="run", decisions="no"),
        lambda: pinochle.summary(None),
        lambda: pinochle.load(["run"]),
        lambda: pinochle.load("run", cards="no"),
        lambda: pinochle.breakdown(7),
        lambda: pinochle.breakdown(seed=[]),
    ],
)
def test_an_argument_of_the_wrong_type_is_named(call):
    with pytest.raises(pinochle.PinochleError, match="must be"):
        call()


def test_a_bid_of_nothing_can_still_be_set():
    rules = pinochle.rules("three-handed", first_bid=9999, dropped_bid=0, bidder_minimum_points=26)
    assert pinochle.simulate("plain", game=rules, deals=50).figures["plain"]["bids_made"].value == 0
    assert "is set at 0" in str(pinochle.replay("plain", game=rules))


def test_a_fixed_hand_studies_side_0_alone(tmp_path):
    flags = {"game": "double-deck", "hand": "AS AH AD AC", "dealer": 2}
    printed = pinochle.simulate(deals=100, out=tmp_path, **flags)
    assert (
        list(printed.figures) == ["book"] and pinochle.summary(tmp_path).figures == printed.figures
    )
    rows = rows_in(tmp_path)
    assert rows["hands"].select("rotation", "dealer").unique().rows() == [(0, 2)]
    assert rows["seats"].filter(seat=0)["aces_around"].min() == 1


@pytest.mark.usefixtures("small_shards")
@pytest.mark.parametrize(
    ("flags", "size", "shown"),
    [
        ({"game": "double-deck", "seed": 4}, {"deals": 300}, {"deal": 250, "count": 10}),
        ({"hand": "QS JD", "upcard": "AH"}, {"deals": 20}, {"count": 10}),
        ({"game": "three-handed"}, {"whole_games": 3}, {"whole_game": 2, "rotation": 2}),
    ],
)
def test_load_adds_the_cards_that_replay_deals(flags, size, shown, tmp_path):
    out = tmp_path / "odd [name]*=1"
    pinochle.simulate(out=out, **flags, **size)
    seats, game = pinochle.load(out, cards=True).seats, flags.get("game")
    assert isinstance(seats, pl.LazyFrame) and "cards" not in pinochle.load(out).seats.collect()
    assert seats.filter(deal=-1).collect().is_empty()
    for record in pinochle.replay(**flags, **shown).hands:
        rows = seats.filter(deal=record["deal"], rotation=record["rotation"]).collect()
        assert rows["cards"].to_list() == record["hands"]
        for suit in ("spades", "hearts", "diamonds", "clubs"):
            lengths = ["".join(cards)[1::2].count(suit[0].upper()) for cards in record["hands"]]
            assert rows[suit].to_list() == lengths
        for cards, sure, best in rows.select("cards", "dealt_meld", "dealt_meld_best").rows():
            totals = [pinochle.meld(cards, game=game, trump=t).total for t in ("none", *"SHDC")]
            assert (sure, best) == (totals[0], max(totals[1:]))


def test_the_commands_print_what_the_functions_return(run):
    code, printed, _ = run("simulate", "--deals", "1e2", "--out", "run", "--json")
    assert code == 0 and json.loads(printed) == pinochle.simulate(deals=100).to_dict()
    assert run("summary", "run", "--json")[1] == printed
    lines = run("replay", "--deal", "5", "--count", "2", "--json")[1].splitlines()
    assert list(map(json.loads, lines)) == pinochle.replay(deal=5, count=2).hands


@pytest.mark.parametrize("game", GAMES)
def test_people_are_told_the_game_and_why_each_card_was_played(game, run):
    title = pinochle.rules(game).title
    summary = run("simulate", "--game", game, "--deals", "1")[1]
    assert title in summary and "1 deal," in summary and "nan" not in summary
    replay = run("replay", "--game", game)[1]
    tips = {each["tip"] for each in pinochle.replay(game=game).hands[0]["decisions"]} - {None}
    assert title in replay and sum(tip in replay for tip in tips) > 3


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("simulate --game tow-handed", "Did you mean 'two-handed'"),
        ("simulate --players bok", "Did you mean 'book'"),
        ("simulate --players plain+shed-jaks", "Did you mean 'shed-jacks'"),
        ("simulate --players book,plain,random", "has 2 sides"),
        ("simulate --deals 0", "--deals must be from 1"),
        ("simulate --deals -5", "--deals must be from 1"),
        ("simulate --deals many", "--deals must be a whole number"),
        ("simulate --whole-games 0", "--whole-games must be from 1"),
        ("simulate --deals 5 --whole-games 5", "Give one of them"),
        ("simulate --whole-games 5 --hand AS", "Use --deals"),
        ("simulate --jobs 0", "--jobs must be from 1"),
        ("simulate --seed -1", "--seed must be from 0"),
        ("replay --count 0", "--count must be from 1"),
        ("replay --deal -1", "--deal must be from 0"),
        ("replay --rotation 2", "--rotation must be from 0 to 1"),
        ("replay --whole-game 1 --deal 1", "one or the other"),
        ("summary nowhere", "nowhere is missing"),
        ("summary ~nobody-at-all/run", "is missing"),
        ("summary .", "is empty"),
    ],
)
def test_bad_input_exits_2_with_one_message_and_writes_nothing(line, named, run, tmp_path):
    code, printed, errors = run(*line.split(), *["--out", "run"] * line.startswith("simulate"))
    assert (code, printed) == (2, "")
    assert named in errors and errors.count("\n") == 1
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("out", "named"),
    [
        ("notes", "holds other files, such as mine.txt"),
        ("notes/mine.txt", "it is a file"),
        ("notes/mine.txt/run", "Cannot write to"),
        ("theirs", "not the record of a run"),
        ("x" * 300, "Cannot write to"),
        ("", "--out is empty"),
    ],
)
def test_a_folder_that_holds_anything_else_is_left_alone(out, named, run, tmp_path):
    for file in (tmp_path / "notes/mine.txt", tmp_path / "theirs/run.json"):
        file.parent.mkdir()
        file.write_text('{"kept": true}')
    before = sorted(tmp_path.rglob("*")), contents(tmp_path)
    code, _, errors = run("simulate", "--deals", "10", "--out", out)
    assert code == 2 and named in errors
    assert (sorted(tmp_path.rglob("*")), contents(tmp_path)) == before


def test_decisions_need_a_folder(run):
    code, _, errors = run("simulate", "--decisions")
    assert code == 2 and "Add --out" in errors


def test_an_unwritable_folder_is_named(run, monkeypatch):
    def refuse(*_, **__):
        raise PermissionError(errno.EACCES, "Permission denied")

    monkeypatch.setattr(Path, "mkdir", refuse)  # a folder's mode would not stop root
    code, _, errors = run("simulate", "--deals", "10", "--out", "locked")
    assert code == 2 and "Cannot write to locked: Permission denied" in errors


def test_with_a_given_hand_the_melds_are_seat_0s_alone():
    result = pinochle.simulate("plain", game="double-deck", hand="AS AH AD AC", deals=50)
    assert result.figures["plain"]["aces_around"].value == 1


@pytest.mark.parametrize("game", ["three-handed", "double-deck"])
def test_contracts_agree_with_the_replays(game, tmp_path):
    game = pinochle.rules(game, throw_in="allowed", bidder_minimum_meld=30)
    pinochle.simulate("plain", game=game, deals=80, out=tmp_path)
    contracts = pinochle.load(tmp_path).contracts.collect().rows(named=True)
    hands = [h for h in pinochle.replay("plain", game=game, count=80).hands if h["bid"]]
    assert [row["deal"] for row in contracts] == [hand["deal"] for hand in hands]
    for row, hand in zip(contracts, hands, strict=True):
        assert all(row[key] == hand[key] for key in ("bidder", "bid", "trump", "outcome"))
        plays = [each for each in hand["decisions"] if each["kind"] == "play"]
        if not plays:
            assert row["first_lead"] is row["trick_points"] is None
            continue
        held = next(each["holding"] for each in plays if each["seat"] == hand["bidder"])
        assert row["first_lead"] == plays[0]["chosen"]
        assert row["aces"] == sum(card[0] == "A" for card in held)
        assert row["trumps"] == sum(card[1] == hand["trump"] for card in held)
        assert row["meld"] == hand["meld"][hand["bidder"] % len(hand["meld"])]
        assert row["meld"] + row["defenders_meld"] == sum(hand["meld"])
    assert {row["first_lead"] is None for row in contracts} == {True, False}


@pytest.mark.parametrize(("game", "rows"), [("partnership", 20), ("two-handed", 0)])
def test_different_players_give_a_contract_for_each_rotation(game, rows, tmp_path):
    pinochle.simulate("book,plain", game=game, deals=10, out=tmp_path)
    assert len(pinochle.load(tmp_path).contracts.collect()) == rows


def test_a_run_of_sentences_is_extended_and_shown_once_their_file_is_gone(tmp_path):
    file, run, game = tmp_path / "ours.txt", tmp_path / "run", {"game": "partnership"}
    file.write_text("mine: Lead a trump.\nCount 3 more.\nUse cash-aces, unless you are defending.")
    pinochle.simulate([f"book+{file}", file], deals=100, out=run, **game)
    fresh = pinochle.simulate([f"book+{file}", file], deals=200, **game)
    file.write_text(file.read_text().replace("a trump", "a ten"))
    with pytest.raises(pinochle.PinochleError, match=r"was mine: Lead a trump\. and is now"):
        pinochle.simulate([f"book+{file}", file], deals=200, out=run, **game)
    file.unlink()
    extended = pinochle.simulate(pinochle.load(run).players, deals=200, out=run, **game)
    assert extended.figures == fresh.figures
    report = pinochle.report(run, only="hand", out=tmp_path / "report.html")
    assert "It ends as it did in the run" in report.path.read_text("utf-8")
