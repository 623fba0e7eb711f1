"""`tips`, one tip in depth, the claims, and the comparison of rule sets."""

import io
import json
import shlex
from collections import Counter
from functools import cache

import numpy as np
import pytest
from rich.console import Console
from statsmodels.stats.multitest import multipletests
from typer.testing import CliRunner

import pinochle
from pinochle import PinochleError
from pinochle.cli import app
from pinochle_sim.rules.house import GAMES
from pinochle_strategies.catalog import advice_for

DEALS, WHOLE_GAMES = 2000, 50


@cache
def table(game):
    return pinochle.tips(game=game, deals=DEALS, whole_games=WHOLE_GAMES, strong=False)


def printed_json(*words):
    return json.loads(CliRunner().invoke(app, [*words, "--json"], catch_exceptions=False).stdout)


def at_width(result, width):
    text = io.StringIO()
    Console(file=text, width=width).print(result)
    return text.getvalue()


@pytest.mark.parametrize("game", GAMES)
def test_no_tip_is_never_applied_in_its_own_game(game):
    verdicts = table(game).tips
    assert list(verdicts) == [tip.name for tip in advice_for(game)]
    idle = [
        (name, column)
        for name, each in verdicts.items()
        for column, comparison in each.columns.items()
        if comparison.verdict == "never-applied"
    ]
    assert idle == []


@pytest.mark.parametrize(
    ("game", "tip", "column", "a", "b", "field"),
    [
        ("two-handed", "win-with-tens", "kept", "book", "book~win-with-tens", "book"),
        ("two-handed", "win-with-tens", "added", "plain+win-with-tens", "plain", "plain"),
        (
            "two-handed",
            "shed-jacks",
            "added",
            "plain+spare-meld-cards+shed-jacks",
            "plain+spare-meld-cards",
            "plain",
        ),
        (
            "two-handed",
            "ace handling",
            "kept",
            "book",
            "book~win-with-tens~cash-singleton-ace",
            "book",
        ),
        ("three-handed", "exit-with-queen", "kept", "book+exit-with-queen", "book", "book"),
    ],
)
def test_each_line_is_the_comparison_that_it_names(game, tip, column, a, b, field):
    line = (table(game).tips | table(game).families)[tip].columns[column]
    alone = pinochle.compare(a, b, against=field, game=game, deals=DEALS)
    games = pinochle.compare(a, b, against=field, game=game, whole_games=WHOLE_GAMES)
    assert (line.effect, line.applied, line.games_won) == (
        alone.effect,
        alone.applied,
        games.effect,
    )


def test_a_column_is_corrected_by_holm():
    verdicts = table("two-handed")
    column = [each.kept for each in (verdicts.tips | verdicts.families).values()]
    alone = [pinochle.compare(c.a, c.b, against=c.against, deals=DEALS).p_value for c in column]
    assert [c.p_value for c in column] == pytest.approx(multipletests(alone, method="holm")[1])


def test_a_cooperative_tip_among_three_reports_how_often_the_bidder_is_set():
    def made(player):
        summary = pinochle.simulate(player, game="three-handed", deals=DEALS)
        return summary.figures[player]["bids_made"].value

    change = table("three-handed").tips["feed-partner"].bidder_set["kept"]
    assert change.value == pytest.approx(made("book~feed-partner") - made("book"))
    assert not table("three-handed").tips["cash-aces"].bidder_set
    assert not table("partnership").tips["feed-partner"].bidder_set


def test_disputes_are_played_head_to_head_in_their_own_games():
    assert not table("two-handed").disputes
    assert list(table("double-deck").disputes) == ["name-long-suit", "draw-trump"]
    dispute = table("three-handed").disputes["bid-on-the-kitty"]
    three, four = (f"book+bid-on-the-kitty:places={places}" for places in (3, 4))
    alone = pinochle.compare(three, four, game="three-handed", deals=DEALS)
    assert dispute.comparison.effect == alone.effect


@pytest.mark.parametrize("game", GAMES)
def test_every_verdict_is_shown_with_its_advice_and_rule(game):
    shown = " ".join(repr(table(game)).split())
    for tip in advice_for(game):
        assert tip.advice in shown
        assert table(game).tips[tip.name].use.rule in shown


def test_tips_json_has_the_promised_keys():
    found = printed_json("tips", "--deals", "1")
    families = {each["family"] for each in found["families"]}
    assert families == {"ace handling", "trump discipline", "meld retention"}
    for line in found["tips"] + found["families"]:
        for result in (line["added"], line["kept"]):
            assert {"effect", "low", "high", "deals", "applied", "verdict"} <= set(result)
            assert set(result["games_won"]) == {"effect", "low", "high"}


@pytest.mark.parametrize(
    ("game", "tip"), [("three-handed", "draw-trump"), ("double-deck-strict", "exit-with-queen")]
)
def test_printed_replay_commands_show_the_swing_that_is_claimed(game, tip):
    study = pinochle.tips(tip, game=game, deals=300, whole_games=0, seed=5, strong=False)
    lines = at_width(study, 60).replace("\\\n", "").splitlines()
    commands = [shlex.split(line)[1:] for line in lines if line.startswith("pinochle replay")]
    assert [np.sign(each.gain) for each in study.examples] == [1, 1, 1, -1, -1, -1]
    for example, *both in zip(study.examples, commands[::2], commands[1::2], strict=True):
        scores = [printed_json(*words)["score"] for words in both]
        margins = [s[example.side] - np.delete(s, example.side).mean() for s in scores]
        assert margins[0] - margins[1] == example.gain


def test_a_study_varies_one_thing_at_a_time():
    study = pinochle.tips("trump-to-block", deals=DEALS, whole_games=0, strong=False)
    headline = table("two-handed").tips["trump-to-block"].kept.effect
    assert study.opponents["book"].effect == study.places["usual"].effect == headline
    assert study.places["last"].effect != headline
    for each in (study.parameters["from_trick"][1], study.opponents["random"]):
        again = pinochle.compare(each.a, each.b, against=each.against, deals=DEALS)
        assert headline != each.effect == again.effect
    assert np.mean([each.value for each in study.splits["Deal"].values()]) == pytest.approx(
        headline.value
    )


def test_a_split_by_trumps_dealt_agrees_with_the_replays():
    gains = []
    for side in (0, 1):
        lines = (
            pinochle.replay([player, "book"], count=60, rotation=side).hands
            for player in ("book", "book~win-with-tens")
        )
        for one, other in zip(*lines, strict=True):
            if sum(card[1] == one["trump"] for card in one["hands"][side]) == 3:
                change = np.subtract(one["score"], other["score"])
                gains.append(change[side] - change[1 - side])
    study = pinochle.tips("win-with-tens", deals=60, whole_games=0, strong=False)
    assert study.splits["Trumps dealt"]["3"].value == pytest.approx(np.mean(gains))


def test_a_tip_outside_the_book_can_be_studied():
    study = pinochle.tips("lay-biggest-meld", deals=300)
    assert (study.verdict.added.a, study.verdict.added.b) == ("plain", "plain~lay-biggest-meld")
    with pytest.raises(PinochleError, match="three-handed"):
        pinochle.tips("bury-counters")


def plays(hand):
    """Each card of a replayed hand: its trick from 0, that trick, and the decision to play it."""
    decisions = [each for each in hand["decisions"] if each["kind"] == "play"]
    return [(n // 2, hand["tricks"][n // 2], each) for n, each in enumerate(decisions)]


@cache
def claims():
    return pinochle.claims(deals=150)


def test_early_throws_agree_with_the_replays():
    duplicates = []
    for hand in pinochle.replay("plain,book", count=150).hands:
        face_up = Counter()
        for _, trick, play in plays(hand)[:8]:
            card, is_last = play["chosen"], play["seat"] != trick["leader"]
            is_good = (
                card[0] in "AKQ" or card == "JD" or (card[1] == hand["trump"] and card[0] != "9")
            )
            if play["seat"] == 0:
                if is_good and not face_up[card] and not (is_last and trick["winner"] == 0):
                    duplicates.append(play["holding"].count(card) == 2)
                face_up -= Counter([card])
            if is_last and trick["winner"] == 0 and trick["meld"]:
                face_up |= Counter(trick["meld"]["cards"])
    assert claims().duplicates["plain"]["any"]["duplicate"].value == np.mean(duplicates)


def test_a_random_player_throws_duplicates_below_the_base_rate():
    """He picks among distinct cards, so a pair is no likelier than a single card."""
    assert pinochle.claims(deals=1000).duplicates["random"]["any"]["excess"].high < 0


def test_trump_length_agrees_with_the_replays():
    lengths, tricks, last = [], [], []
    for hand in pinochle.replay("book", count=150).hands:
        for _, _, play in plays(hand)[24:26]:
            lengths.append(sum(card[1] == hand["trump"] for card in play["holding"]))
            tricks.append(sum(trick["winner"] == play["seat"] for trick in hand["tricks"][12:]))
            last.append(hand["tricks"][-1]["winner"] == play["seat"])
    has_five = np.equal(lengths, 5)
    assert claims().trump_length[5]["tricks"].value == np.mean(tricks, where=has_five)
    assert claims().trump_length[5]["last_trick"].value == np.mean(last, where=has_five)
    edge, lead = (np.diff(np.reshape(each, (-1, 2))) for each in (lengths, tricks))
    slope = np.linalg.lstsq(edge, lead)[0].item()
    assert claims().each_trump["tricks"].value == pytest.approx(slope)


def test_singleton_aces_agree_with_the_replays():
    lost = {"led": [], "held": []}
    for hand in pinochle.replay("book~cash-singleton-ace,book", count=150).hands:
        lines = {}
        for number, trick, play in plays(hand)[24:]:
            if play["seat"] != 0:
                continue
            suits = Counter(card[1] for card in play["holding"])
            for card in play["holding"] if trick["leader"] == 0 and number < 23 else ():
                if card[0] == "A" and suits[card[1]] == 1:
                    lines.setdefault(card, "led" if play["chosen"] == card else "held")
            if play["chosen"] in lines:
                lost[lines[play["chosen"]]].append(trick["winner"] != 0)
    measured = {line: each.value for line, each in claims().singleton_aces["any"].items()}
    assert measured == {line: np.mean(each) for line, each in lost.items()}


def test_claims_are_two_handed_and_survive_a_single_deal():
    assert printed_json("claims", "--deals", "1")["deals"] == 1
    with pytest.raises(PinochleError, match="two-handed"):
        pinochle.claims(game="partnership")


def test_rule_sets_are_compared_on_the_same_deals():
    strict = pinochle.rules("partnership", bid_must_be_exceeded=True)
    result = pinochle.compare_rules("partnership", strict, deals=DEALS)
    sets = result.figures["bids_set"]
    made = pinochle.simulate("book", game=strict, deals=DEALS).figures["book"]["bids_made"]
    assert result.keys == {"bid_must_be_exceeded": (False, True)}
    assert sets["b"].value == pytest.approx(1 - made.value)
    assert 0 < sets["change"].low < sets["b"].value - sets["a"].value < sets["change"].high
    assert result.verdicts[0].tips["cash-aces"].kept.effect == (
        table("partnership").tips["cash-aces"].kept.effect
    )


def test_a_tip_that_a_rule_idles_changes_its_verdict():
    no_pass = pinochle.rules("partnership", pass_cards=0)
    result = pinochle.compare_rules("partnership", no_pass, deals=500)
    assert "pass-what-helps" in result.changed_verdicts
    assert "never-applied" in repr(result)
    with pytest.raises(PinochleError, match="different games"):
        pinochle.compare_rules("partnership", "double-deck")


def test_all_adds_the_tips_that_are_in_no_book():
    usual, every = (
        pinochle.tips(all=flag, deals=300, whole_games=0, strong=False).tips
        for flag in (False, True)
    )
    assert "shut-him-out" in set(every) - set(usual)
    assert all(each.added.applied.value or each.kept.applied.value for each in every.values())
