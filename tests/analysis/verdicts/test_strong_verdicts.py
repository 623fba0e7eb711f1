"""The verdict of strong play, proved on advice whose worth is known beforehand."""

import json
import pickle
import shlex
from collections import Counter

import numpy as np
import pytest
from typer.testing import CliRunner

import pinochle
from pinochle import ACES, SPADES, TENS, PinochleError, any_card, any_suit, ranks
from pinochle.cli import app
from pinochle_analysis.verdicts.strong.judge import load_judge, strong_tallies
from pinochle_analysis.verdicts.strong.measuring import _sums
from pinochle_analysis.verdicts.strong.self_play import SelfPlay
from pinochle_analysis.verdicts.strong.situations import find_situations, in_words
from pinochle_analysis.verdicts.strong.splits import splits_for
from pinochle_analysis.verdicts.strong.verdict import strong_verdicts
from pinochle_sim.engine.dealing import Dealing
from pinochle_sim.engine.program import Program
from pinochle_sim.play.batch import Batch
from pinochle_sim.play.evaluating import evaluate
from pinochle_sim.runner.threads import Workers
from pinochle_strategies.catalog import all_tips, find_tip

ENDORSED = {"follow", "follow-except", "only-when"}
TURNING = 8  # the trick from which the planted tip is wrong


def avoid_some_suit(view, cards):
    """Avoid a suit drawn at random."""
    return cards & ~any_suit(view, cards)


def pick_some_rank(view, cards):
    """Play a rank drawn at random."""
    return cards & ranks(any_card(view, ranks(cards) & SPADES))


def avoid_some_card(view, cards):
    """Avoid a card drawn at random."""
    return cards & ~any_card(view, cards)


def throw_your_tens(view, cards):
    """Give your aces and tens to the opponent."""
    return cards if view.leading else cards & (ACES | TENS) & ~view.beaters


def planted(view, cards):
    """Throw away no ace or ten early, and then do."""
    if view.leading:
        return cards
    thrown = cards & (ACES | TENS) & ~view.beaters
    return cards & ~thrown if view.trick < TURNING else thrown


def tallies_of(game, tips, deals):
    """Users' tips are given as (stages, function), and are forgotten afterwards."""
    rules, before = pinochle.rules(game), dict(all_tips())
    tips = [find_tip(t, rules) if isinstance(t, str) else pinochle.tip(*t[0])(t[1]) for t in tips]
    all_tips().clear()
    all_tips().update(before)
    return strong_tallies(tips, rules, Dealing(), load_judge(rules, None), deals, Workers(1))


@pytest.fixture(scope="module")
def tallies():
    own = avoid_some_suit, pick_some_rank, avoid_some_card, throw_your_tens, planted
    built_in = "keep-kings-queens", "shed-jacks", "meld-in-order"
    return tallies_of("two-handed", [*((["play"], each) for each in own), *built_in], 10_240)


@pytest.fixture(scope="module")
def found(tallies):
    return strong_verdicts(tallies)


@pytest.fixture(scope="module")
def in_an_auction():
    built_in = "bid-on-tricks", "name-long-suit", "keep-meld", "pass-what-helps"
    return tallies_of("partnership", [(["trump", "pass"], avoid_some_suit), *built_in], 10_240)


@pytest.mark.parametrize("placebo", ["avoid-some-suit", "pick-some-rank", "avoid-some-card"])
def test_a_placebo_is_endorsed_nowhere(found, placebo):
    verdict = found[placebo]
    assert verdict.verdict == "no-help"
    assert not verdict.right
    assert verdict.followed.low - 0.005 < verdict.chance.value < verdict.followed.high + 0.005


def test_its_gain_alone_would_have_flattered_a_placebo(found):
    assert found["avoid-some-suit"].gain.low > 0
    assert found["avoid-some-card"].gain.low > 0


def test_a_placebo_for_trump_and_whole_passes_is_endorsed_nowhere(in_an_auction):
    found = strong_verdicts(in_an_auction)
    assert found["avoid-some-suit"].gain.low > 0
    assert found["avoid-some-suit"].verdict not in ENDORSED
    assert found["name-long-suit"].verdict in ENDORSED
    assert found["pass-what-helps"].verdict in ENDORSED
    assert found["bid-on-tricks"].chance == pinochle.Estimate(0.5, 0.5, 0.5)


def test_a_plainly_bad_tip_is_to_be_avoided_and_a_plainly_good_one_followed(found):
    assert found["throw-your-tens"].verdict == "avoid"
    assert found["throw-your-tens"].obeying.low > 10
    assert found["keep-kings-queens"].verdict in ("follow", "follow-except")


def test_a_planted_boundary_is_found(found):
    for situation in found["planted"].situations:
        assert (situation.gain.value < 0) == situation.when.startswith(f"from trick {TURNING}")
    assert found["planted"].right
    assert f"from trick {TURNING}" in [each.when for each in found["planted"].exceptions]


def test_situations_hold_on_deals_that_neither_grew_nor_judged_them(tallies, found):
    study = tallies["planted"].study
    situations = {name: each.situations for name, each in tallies.items()}
    fresh, checked = _sums(study, situations, range(10**6, 10**6 + 512)), 0
    for name, verdict in found.items():
        for place, each in enumerate(verdict.situations):
            if each.finding != "unclear":
                again = fresh[name, ("gain", place)]
                reach = np.hypot(each.gain.high - each.gain.value, 2 * again.standard_error)
                assert abs(again.ratio - each.gain.value) < 2 * reach
                checked += again.ratio * each.gain.value > 0
    assert checked >= 0.9 * sum(len(v.right + v.exceptions) for v in found.values()) > 5


def test_situations_share_out_the_occasions(found):
    for verdict in found.values():
        assert 1 <= len(verdict.situations) <= 5
        shares = [each.share.value for each in verdict.situations]
        gains = [each.gain.value for each in verdict.situations]
        assert (sum(shares), np.dot(shares, gains)) == pytest.approx((1, verdict.gain.value))


def test_a_tree_finds_a_small_exception_beside_larger_differences():
    luck = np.random.default_rng(0)
    trick, trumps, has_meld = (luck.integers(0, most, 9000) for most in (13, 8, 2))
    truths = {f"from trick {n}": trick >= n for n in range(2, 13)}
    truths |= {f"when you hold at least {n} trumps": trumps >= n for n in range(2, 8)}
    truths["when you have a meld to lay"] = has_meld == 1
    rules = pinochle.rules("two-handed")
    every = splits_for(find_tip("save-long-trump", rules), rules, False)
    splits = [split for split in every if in_words(split[:1]) in truths]
    sides = np.array([[yes := truths[in_words(split[:1])], ~yes] for split in splits])
    gains = np.where((trick >= 11) & (has_meld == 1), -3.0, 2 + 10 * trumps)
    situations = find_situations(splits, sides, gains)
    assert "from trick 11, when you have a meld to lay" in map(in_words, situations)


@pytest.mark.parametrize("game", ["two-handed", "three-handed", "partnership"])
def test_one_side_of_each_split_holds_wherever_it_means_anything(game):
    rules = pinochle.rules(game)
    book = Program(rules, [pinochle.strategy("book", game=rules)] * rules.sides)
    tips = {"play": "Follow with an ace.", "bid": "Bid the minimum."}
    for batch, _ in Batch.dealt(rules, Dealing(), range(32)).turns(book):
        if not batch.over and batch.decision in tips and (batch.position or not batch.trick):
            splits = splits_for(find_tip(tips[batch.decision], rules), rules, True)
            truths = evaluate(batch, [each.meaning for split in splits for each in split]) != 0
            assert (truths[::2] != truths[1::2])[:, batch.has_choice].all()


def test_a_gain_is_what_playing_both_lines_by_hand_comes_to(tallies, in_an_auction):
    """One line at a time, with nothing shared between tips or with the hand as played."""
    decisions = Counter()
    for study in (tallies["shed-jacks"].study, in_an_auction["keep-meld"].study):
        walk = SelfPlay(study, range(24))
        for stop in walk:
            if decisions[stop.batch.decision] < 3:
                decisions[stop.batch.decision] += 1
                every = [each for _, each in stop.occasions]
                for each, (gains, _) in zip(every, stop.prices(every), strict=True):
                    margins = []
                    for line in (each.following[:, -1], each.breaking[:, -1]):
                        batch = start = stop.batch.take(each.hands[-1:])
                        for choice in line:
                            assert batch.allows(choice[None]).all()
                            batch = batch.after(choice)
                        score, side = batch.play_on(walk.master).score[:, 0], start.seat[0] % 2
                        margins.append(score[side] - score[1 - side])
                    assert sorted(each.following[:, -1]) != sorted(each.breaking[:, -1])
                    assert gains[-1] == margins[0] - margins[1]
    assert {"bid", "trump", "pass", "play"} <= set(decisions)


def printed(*words):
    return CliRunner().invoke(app, [*map(str, words)], catch_exceptions=False).stdout


@pytest.fixture(scope="module")
def study():
    return pinochle.tips("save-long-trump", deals=20_000, whole_games=0, seed=2, jobs=1)


def test_each_position_is_in_the_replay_that_is_named(study):
    strong, positions = study.verdict.strong, study.to_dict()["positions"]
    assert [each["when"] for each in positions] == [
        each.when for each in (strong.right[0], *strong.exceptions)
    ]
    for each in positions:
        hand = json.loads(printed(*shlex.split(each["replay"])[1:], "--json"))
        trick = hand["tricks"][each["trick"] - 1]
        [card] = each["breaking" if each["is_exception"] else "following"]
        assert trick["cards"][: len(each["played"]) + 1] == [*each["played"], card]
        assert (card[1] == hand["trump"]) == each["is_exception"] == (each["gain"] < 0)
        assert each["replay"] in repr(study)


def test_an_exception_is_played_as_it_is_printed(study):
    [line] = study.to_dict()["tips"]
    printed = line["as_printed"]
    assert printed["typed"].startswith("Use save-long-trump, unless ")
    for exception in printed["typed"].partition("unless ")[2].rstrip(".").split(", or unless "):
        assert f"Not when {exception}." in printed["text"]
    assert printed["kept"]["a"] == f"book+{printed['typed']}"
    for column in ("kept", "added"):
        a, b, field = (printed[column][key] for key in ("a", "b", "against"))
        again = pinochle.compare(a, b, against=field, deals=20_000, seed=2, jobs=1)
        assert again.effect.value == printed[column]["effect"] != line[column]["effect"]


def test_a_study_pickles_and_gives_the_bottom_line(study):
    assert repr(pickle.loads(pickle.dumps(study))) == repr(study)
    assert f"The bottom line: {study.verdict.bottom_line}" in repr(study)


def test_the_json_has_the_promised_keys_and_leaving_strong_play_out_changes_nothing_else():
    words = "tips", "--deals", 300, "--whole-games", 0, "--json"
    whole, quick = json.loads(printed(*words)), json.loads(printed(*words, "--no-strong"))
    for line, other in zip(whole["tips"], quick["tips"], strict=True):
        strong = line["strong"]
        assert (line["kept"], line["added"]) == (other["kept"], other["added"])
        assert (other["strong"], other["bottom_line"]) == (None, None)
        assert strong["verdict"] == "inconclusive"
        assert set(strong["obeying"]) == {"value", "low", "high"}
        assert {"occasions", "followed", "chance", "gain"} <= set(strong)
        for each in strong["situations"]:
            assert {"when", "share", "followed", "chance", "gain"} <= set(each)


def test_a_tip_that_reads_the_score_is_judged_in_whole_games_in_every_column():
    @pinochle.tip("bid", games="three-handed")
    def sink_when_ahead(view, limit):
        """When you are ahead, bid anything."""
        return 200 if view.totals[view.side] > view.totals[(view.side + 1) % 3] else limit

    study = pinochle.tips("sink-when-ahead", game="three-handed", deals=12_000, whole_games=400)
    verdict = study.verdict
    assert [each.unit for each in (verdict.strong, verdict.kept, verdict.added)] == ["games"] * 3
    assert (verdict.kept.verdict, verdict.strong.verdict) == ("hurts", "avoid")
    assert -1 < verdict.strong.gain.value < 0
    assert "--whole-game" in repr(study)


def test_a_throw_in_tip_is_judged():
    @pinochle.tip("throw-in")
    def give_up(view, throws_in):
        """Always throw in."""
        return True

    house = pinochle.rules("partnership", throw_in="allowed", last_trick=3)
    study = pinochle.tips("give-up", game=house, deals=5000, whole_games=0)
    assert study.verdict.strong.gain.high < 0


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"tip": ["win-with-tens"]}, "one tip"),
        ({"tip": 7}, "one tip"),
        ({"master": "no-such-file.npz"}, "no-such-file"),
        ({"master": "a.npz", "strong": False}, "left out"),
    ],
)
def test_bad_arguments_are_refused(arguments, message):
    with pytest.raises(PinochleError, match=message):
        pinochle.tips(**arguments)
