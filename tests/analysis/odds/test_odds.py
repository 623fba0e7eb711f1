"""Exact odds, against known fractions and against dealing every possible hand."""

import json
import re
import subprocess
import sys
from collections import Counter
from fractions import Fraction
from functools import cache, partial
from itertools import combinations_with_replacement
from math import comb, prod

import numpy as np
import pytest
from typer.testing import CliRunner

import pinochle
import referee
from pinochle.cli import app
from pinochle_analysis.render.phrases import one_in, percent
from pinochle_sim.inputs.errors import PinochleError
from pinochle_sim.rules.hands import parse_cards
from pinochle_sim.rules.house import MELDS, STANDARD

odds = cache(partial(pinochle.odds, exact=True))

KNOWN = {
    "two-handed": ("803/4324", "105293/3811606", "950065/99101756", "51314059/1339779509"),
    "three-handed": ("889/3243", "372931/5717409", "56853/1905803", "8059885364/68328754959"),
    "double-deck": (
        "503675806/1067961895",
        "24415449315601/116846778893845",
        "8699838708266707/64278475312948624",
        "84535078287940881/176765807110608716",
    ),
}


@pytest.mark.parametrize("game", KNOWN)
def test_known_fractions(game):
    best, named = odds(game=game, trump="best"), odds(game=game, trump="H")
    found = [best.chance("pinochle"), best.chance("aces_around")]
    found += [named.chance("run"), best.chance("run")]
    assert tuple(map(str, found)) == KNOWN[game]


def test_triple_aces_include_suits_with_four():
    assert one_in(odds(game="double-deck").chance("aces_around", 3)) == "1 in 2,720,625"


@pytest.mark.parametrize(("places", "kitties"), [(1, 961), (2, 1802), (3, 2531), (4, 3156)])
def test_the_kitty_fills_open_places(places, kitties):
    wanted = ("JS", "AH", "QD", "KC")[:places]
    asked = odds(game="three-handed", hand="AS TS KS QS", lacking=wanted, holding=wanted)
    assert asked.cards == 18
    assert asked.holding.exact == Fraction(kitties, 5456)
    assert pinochle.kitty_odds().places[places - 1].exact == Fraction(kitties, 5456)


@pytest.mark.parametrize("game", STANDARD)
@pytest.mark.parametrize("trump", ["best", "H", "none"])
def test_a_distribution_sums_to_exactly_one(game, trump):
    points = odds(game=game, trump=trump).points
    assert sum(row.exact for row in points) == 1
    assert all(row.exact > 0 for row in points)
    assert [row.points for row in points] == sorted({row.points for row in points})


@pytest.mark.parametrize(
    "asked",
    [
        {"cards": 20},
        {"cards": 36},  # more than 2**64 hands
        {"hand": "AS TS KS QS", "lacking": "JS AH", "partner": True},
    ],
)
def test_the_mean_agrees_with_the_meld_rows(asked):
    """The two are counted in different ways, and must agree where each pair is worth the same."""
    rules = STANDARD["double-deck"]
    answer = odds(game=rules, trump="none", **asked)

    def step(row):
        if row.name == "marriage":
            return rules.meld_points("marriage", 1)
        return rules.meld_points(row.name, row.times) - rules.meld_points(row.name, row.times - 1)

    assert answer.mean == sum(step(row) * row.exact for row in answer.melds)
    assert sum(row.exact for row in answer.points) == 1


def every_draw(pool, size):
    """Each different draw, with the number of ways to make it."""
    for cards in combinations_with_replacement(pool, size):
        if ways := prod(comb(pool[card], n) for card, n in Counter(cards).items()):
            yield cards, ways


def every_hand(rules, hand, cards, lacking, partner):
    """Deal the rest of my hand, then the kitty or partner's cards, in every possible way."""
    pool = Counter(rules.pack) - Counter(hand)
    allowed = Counter({card: n for card, n in pool.items() if card not in lacking})
    hands = Counter()
    for rest, ways in every_draw(allowed, rules.hand_size - len(hand) if lacking else 0):
        held = () if partner else (*hand, *rest)
        for drawn, more_ways in every_draw(pool - Counter(rest), cards - len(held)):
            hands[tuple(sorted((*held, *drawn)))] += ways * more_ways
    return hands


def times_held(hand, trumps, table):
    """How many of each meld the rows count: unlike the score, they see every pair."""
    most = Counter()
    for trump in trumps:
        times = referee.count_meld(hand, trump, table)[1]
        times["royal_marriage"] = min(hand.count("K" + trump), hand.count("Q" + trump))
        times["marriage"] += times["royal_marriage"]
        most |= Counter({meld: times[meld] for meld in MELDS})
    return most


# A run worth less than its marriage, trump pairs worth less than plain ones, and totals that fall.
ODD = {
    "run": [1, 0, 70, 3],
    "royal_marriage": [5, 2, 40, 0],
    "marriage": [9, 31, 4, 17],
    "dix": [6, 1, 0, 0],
    "aces_around": [50, 7, 200, 1],
    "kings_around": [0, 13, 13, 2],
    "pinochle": [21, 0, 8, 100],
}


@pytest.mark.parametrize("house", [False, True], ids=["standard", "odd"])
@pytest.mark.parametrize(
    ("game", "hand", "cards", "lacking", "partner", "trump"),
    [
        ("two-handed", "", 2, "", False, "best"),
        ("two-handed", "ATKQ.AK9.AK.K", 12, "", False, "S"),
        ("partnership", "AATTKKQQJ.KQ.J.-", 14, "", False, "best"),
        ("partnership", "AAKQ.AAKQ.AAKQ.AK", 16, "", False, "none"),
        ("three-handed", "AATTKKQQ.KKQQ.JJ.-", 17, "JS AH", False, "best"),
        ("partnership", "AATTKKQQ.KK.J.-", 2, "JS JD QH", True, "H"),
        ("partnership", "AATTKKQ.KK.J.-", 2, "", True, "best"),
        ("partnership-classic", "ATKKQ.ATKQJ.-.-", 12, "", False, "best"),
        ("partnership-classic", "AATTKKQQJ.K.-.-", 12, "", False, "S"),
        ("three-handed-double", "AATTKKKQQQJ.AAKQ.AJJJJ.KQQJ", 26, "", False, "best"),
        ("double-deck", "AATTKKKQQQJ.AKQ.AJJJ.-", 20, "", False, "best"),
        ("double-deck", "AATTKKQQ.AKQ.AKQJJ.KQ", 20, "JS AC", False, "S"),
    ],
)
def test_dealing_every_hand_agrees(game, hand, cards, lacking, partner, trump, house):
    rules = pinochle.rules(game)
    if house:
        meld = {name: v[: rules.copies] if rules.has_auction else v[0] for name, v in ODD.items()}
        rules = rules.changed(meld=meld)
        rules = rules.changed(run_counts_as_marriage=True) if rules.double_pack else rules
    hand, lacking = (parse_cards(text, rules) if text else () for text in (hand, lacking))
    holding = [("JS",), ("QH", "QH"), ("QS", "JD"), ("QH", "AC")]
    table = rules.as_dict()
    trumps = {"best": "SHDC", "none": "-"}.get(trump, trump)

    hands = every_hand(rules, hand, cards, lacking, partner)
    points, melds, found = Counter(), Counter(), 0
    for final, ways in hands.items():
        points[max(referee.count_meld(final, each, table)[0] for each in trumps)] += ways
        for name, held in times_held(final, trumps, table).items():
            melds.update({(name, times): ways for times in range(1, held + 1)})
        found += ways * any(Counter(wanted) <= Counter(final) for wanted in holding)

    answer = pinochle.odds(
        exact=True,
        game=rules,
        trump=trump,
        cards=cards,
        hand=hand,
        holding=holding,
        lacking=lacking,
        partner=partner,
    )
    assert {row.points: row.exact * hands.total() for row in answer.points} == points
    assert {(row.name, row.times): row.exact * hands.total() for row in answer.melds} == melds
    assert answer.holding.exact * hands.total() == found


def test_partner_has_one_of_the_two_copies_that_i_lack():
    asked = odds(game="partnership", hand="AS TS KS QS", lacking="JS", holding="JS", partner=True)
    assert asked.holding.exact == 1 - Fraction(24 * 23, 36 * 35)


def test_a_full_three_handed_hand_draws_the_kitty():
    asked = odds(game="three-handed", hand="ATKQ.ATK9.AKJ9.KQ9", holding="JS")
    assert (asked.cards, asked.holding.exact) == (18, Fraction(31, 176))
    assert asked.points_in_hand == pinochle.meld(asked.question.hand, game="three-handed").total
    assert "You take the kitty" in repr(asked)


def test_the_whole_pack_has_one_total():
    rules = STANDARD["partnership"]
    (row,) = odds(game=rules, cards=48).points
    assert (row.points, row.exact) == (referee.count_meld(rules.pack, "S", rules.as_dict())[0], 1)


def test_a_percentile_is_the_lowest_total_that_covers_its_share():
    one_card = odds(game="two-handed", cards=1)
    assert one_card.at_least(10) == Fraction(1, 6)
    assert [one_card.percentile(each) for each in (0, 83, 84, 100)] == [0, 0, 10, 10]


@pytest.mark.parametrize(
    ("chance", "words"),
    [
        (Fraction(0), ("0%", "never")),
        (Fraction(1), ("100%", "always")),
        (Fraction(31, 176), ("17.61%", "1 in 5.68")),
        (Fraction(1, 762_321), ("0.00013%", "1 in 762,321")),
        (Fraction(1, 5 * 10**12), ("<0.000001%", "1 in 5.0 trillion")),
        (Fraction(999_999, 10**6), ("99.99990%", "almost always")),
    ],
)
def test_rounding_never_makes_a_chance_look_certain_or_impossible(chance, words):
    assert (percent(chance), one_in(chance)) == words


@pytest.mark.parametrize(
    ("asked", "complaint"),
    [
        ({"partner": True}, "no partners in two-handed"),
        ({"cards": 0}, "from 1 to 48"),
        ({"cards": 49}, "from 1 to 48"),
        ({"cards": 1, "hand": "AS KS"}, "from 2 to 48"),
        ({"cards": 5, "lacking": "AS"}, "with --lacking, must be from 12 to 24"),
        ({"game": "partnership", "partner": True, "hand": "AS", "cards": 48}, "from 1 to 47"),
        ({"trump": "bets"}, "--trump: .* Did you mean 'best'"),
        ({"holding": "QS QS QS"}, "--holding: 3 copies"),
        ({"holding": ["QS"] * 300}, "--holding takes at most 100"),
        ({"exact": "no"}, "--exact must be True or False"),
        ({"holding": 5}, "--holding: Cards must be text"),
        ({"hand": ""}, "--hand: No cards"),
        ({"lacking": "ATKQJ.ATKQJ.ATKQJ.ATKQJ"}, "only 8 cards are left"),
    ],
)
def test_an_impossible_question_is_refused(asked, complaint):
    with pytest.raises(PinochleError) as refusal:
        pinochle.odds(**{"game": "two-handed"} | asked)
    assert re.search(complaint, str(refusal.value))


def test_cards_may_come_in_arrays():
    cards = {"hand": ["AS", "KS"], "lacking": ["9H", "9D"], "holding": ["QS JD", "TS"]}
    arrays = {name: np.array(each) for name, each in cards.items()}
    assert pinochle.odds(**arrays) == pinochle.odds(**cards)


def test_the_kitty_is_that_of_the_house_rules():
    for rules in (pinochle.rules("partnership"), pinochle.rules("three-handed", kitty_cards=0)):
        with pytest.raises(PinochleError, match=f"no kitty in {rules.game}"):
            pinochle.kitty_odds(game=rules)
        assert odds(game=rules, hand=rules.pack[: rules.hand_size]).cards == rules.hand_size
    four = pinochle.rules("partnership", kitty_cards=4)
    asked = odds(game=four, hand="ATKQ.AK9.AJ.AQ", holding="JS")
    assert (asked.cards, asked.holding.exact) == (15, 1 - Fraction(33 * 32, 37 * 36))
    assert pinochle.kitty_odds(game=four).places[0].exact == asked.holding.exact


def test_a_two_handed_double_pinochle_has_its_own_total():
    rules = pinochle.rules("two-handed", meld={"pinochle": [40, 300]})
    answer = odds(game=rules, hand="QS QS JD", cards=4, trump="none")
    assert answer.at_least(300) == answer.chance("pinochle", 2) == Fraction(1, 45)
    assert pinochle.meld("QS QS JD JD", game=rules).total == 300


def command(line):
    result = CliRunner().invoke(app, ["odds", *line.split()], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def test_json_leaves_out_what_cannot_happen():
    assert json.loads(command("--game two-handed --cards 1 --trump S --json")) == {
        "cards": 1,
        "melds": [{"name": "dix", "times": 1, "exact": "1/24"}],
        "points": [{"points": 0, "exact": "23/24"}, {"points": 10, "exact": "1/24"}],
        "mean": "5/12",
    }


def test_cards_in_one_holding_are_all_needed_but_any_holding_will_do():
    def holding(flags):
        return json.loads(command(f"--game two-handed --json {flags}"))["holding"]["exact"]

    assert holding("--holding QS JD") == "803/4324"
    assert Fraction(holding("--holding QS --holding JD")) == 1 - Fraction(
        comb(44, 12), comb(48, 12)
    )
    assert holding("--hand -.KQ.J.9 --holding -.K.-.-") == "1"


def test_people_are_told_the_question_and_that_the_answer_is_exact():
    text = command("--game three-handed --hand AS TS KS QS --lacking JS --holding JS")
    for words in ("3 players", "A♠ 10♠ K♠ Q♠ and no J♠", "kitty", "exact", "17.61%", "31/176"):
        assert words in text


def test_odds_load_no_slow_library():
    script = (
        "import sys, pinochle.cli; pinochle.odds(game='two-handed', exact=True);"
        "print(*{'numba', 'polars', 'scipy', 'pandas'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == ""
