"""`chance`, against known fractions, every deal of a small pack, and the dealer."""

import json
import operator
import pickle
import random
import re
from collections import Counter
from dataclasses import fields
from fractions import Fraction
from functools import cache
from itertools import combinations
from math import comb, sqrt

import numpy as np
import pytest
from hypothesis import given, strategies as st
from typer.testing import CliRunner

import pinochle
import referee
from pinochle.cli import app
from pinochle_analysis.odds.chance.shares import Share
from pinochle_analysis.odds.counting import deals as counting
from pinochle_sim.cards.names import CARDS
from pinochle_sim.engine.dealing import Dealing
from pinochle_sim.inputs.errors import PinochleError
from pinochle_sim.play.hands import packs
from pinochle_sim.rules.house import MELDS, Rules

FOUR_ACES = "AAAAT.TKQJJ.TKQJJ.TKQJJ"


@pytest.mark.parametrize(
    ("game", "hand", "question", "exact"),
    [
        ("partnership", None, "nines >= 5", "63293/3811606"),
        ("partnership", None, "hearts = 4", "3744717075/17417133617"),
        ("partnership", None, "shape = 4-3-3-2", "4743684000/17417133617"),
        ("three-handed", None, "shortest = 0", "1186262/58251283"),
        ("double-deck", None, "shape = 6-5-5-4", "6771054793121280/44191451777652179"),
        (
            "double-deck",
            None,
            "AS = 1 and AH = 1 and AD = 1 and AC = 1",
            "118099735488/3338479396967",
        ),
        ("partnership", "ATKQ.AK9.AJ.AQ9", "partner.spades >= 3", "99929/183396"),
        (
            "double-deck",
            FOUR_ACES,
            "left.spades >= 3 and right.spades >= 3",
            "3071453778/3430991305",
        ),
        ("three-handed", None, "run >= 1", "8059885364/68328754959"),
        ("three-handed", "ATKQ.ATK9.AKJ9.KQ9", "JS + kitty.JS > 0", "31/176"),
        ("double-deck", None, "nines > 0", "0"),
        (
            "double-deck",
            None,
            "run >= 1 and royal_marriage >= 2",
            "50317842322258773/883829035553043580",
        ),
    ],
)
def test_known_fractions(game, hand, question, exact):
    assert pinochle.chance(question, game=game, hand=hand).exact == Fraction(exact)


def test_somebody_has_all_the_aces_of_a_suit_four_times_as_often_as_i_do():
    anybody = " or ".join(f"{seat}.AS = 4" for seat in ("me", "left", "partner", "right"))
    assert pinochle.chance(anybody, game="double-deck").exact == Fraction(
        4 * comb(20, 4), comb(80, 4)
    )


@pytest.mark.parametrize("trump", ["best", "D", "none"])
def test_meld_has_the_distribution_that_odds_gives_however_it_is_counted(trump):
    asked = {"game": "partnership-classic", "trump": trump, "hand": "AS KS KS JD"}
    points = {row.points: row.exact for row in pinochle.odds(**asked).points}
    for question in ("meld", "meld + spades + hearts + diamonds + clubs"):
        answer = pinochle.chance(question, **asked)
        cards = 12 * (question != "meld")
        assert {value - cards: each.exact for value, each in answer.distribution.items()} == points


SIGNS = {"=": "eq", "!=": "ne", "<": "lt", "<=": "le", ">": "gt", ">=": "ge"}
SETS = {"aces": "A", "tens": "T", "kings": "K", "queens": "Q", "jacks": "J", "nines": "9"}
SETS |= {"counters": "ATK", "spades": "S", "hearts": "H", "diamonds": "D", "clubs": "C"}


class Questions:
    """Random questions, each with a plain Python function that answers it for one deal."""

    def __init__(self, rules, trump, seed):
        self.rules, self.trump, self.random = rules, trump, random.Random(seed)
        self.seats = {"": [0], "left.": [1], "right.": [rules.seats - 1]}
        self.seats |= {"partner.": [2], "side.": [0, 2]} if rules.seats == 4 else {}
        self.seats |= {"kitty.": [rules.seats]} if rules.kitty_size else {}
        table = rules.as_dict()
        self.melds = cache(lambda hand, suit: referee.count_meld(hand, suit, table))
        self.value = cache(self.value)

    def value(self, name, hands, suit):
        cards = [card for hand in hands for card in hand]
        if name in ("shape", "longest", "shortest"):
            shape = sorted(sum(card[1] == suit for card in cards) for suit in "SHDC")
            return {"shape": shape, "longest": shape[-1], "shortest": shape[0]}[name]
        if name not in ("meld", *MELDS):
            return sum(card == name or bool({*card} & {*SETS.get(name, "")}) for card in cards)
        return sum(self.meld(name, hand, suit) for hand in hands)

    def best(self, function):
        """A sum's largest value, or whether a statement holds, with any suit that may be trump."""
        trumps = {"best": "SHDC", "none": "-"}.get(self.trump, self.trump)
        return lambda deal: max(function(deal, suit) for suit in trumps)

    def meld(self, name, hand, suit):
        if name in ("marriage", "royal_marriage"):
            suits = "SHDC" if name == "marriage" else suit
            return sum(min(hand.count("K" + each), hand.count("Q" + each)) for each in suits)
        points, times = self.melds(hand, suit)
        return points if name == "meld" else times[name]

    def quantity(self, name=None):
        pick = self.random.choice
        kinds = [[*SETS], [*SETS], self.rules.pack, ["longest", "shortest"], MELDS, ["meld"]]
        name, whose = name or pick(pick(kinds)), pick([*self.seats])
        seats = self.seats[whose]
        return whose + name, lambda deal, s: self.value(name, tuple(deal[at] for at in seats), s)

    def sum(self):
        texts, terms = zip(*(self.quantity() for _ in range(self.random.choice([1, 1, 2]))))  # noqa: B905
        return " + ".join(texts), lambda deal, suit: sum(term(deal, suit) for term in terms)

    def statement(self, deals, depth=2):
        """Its numbers are taken from some deal, so that few statements are always false."""
        pick, example = self.random.choice, self.random.choice(deals)
        kind = pick(["and", "or", "not"] * depth + ["number", "number", "sum", "shape"])
        if kind == "not":
            text, holds = self.statement(deals, depth - 1)
            return f"not ({text})", lambda deal, _: not self.best(holds)(deal)
        if kind in ("and", "or"):
            (one, first), (other, second) = (self.statement(deals, depth - 1) for _ in "12")
            join = all if kind == "and" else any
            return f"({one}) {kind} ({other})", lambda *at: join([first(*at), second(*at)])
        text, left = self.quantity("shape") if kind == "shape" else self.sum()
        sign, seen = pick([*SIGNS][: 2 if kind == "shape" else None]), self.best(left)(example)
        typed = "-".join(map(str, seen)) if kind == "shape" else seen
        typed, right = self.sum() if kind == "sum" else (typed, lambda *_: seen)
        if self.random.random() < 0.2:
            text, left, typed, right = typed, right, text, left
        varies = [bool(re.search("meld|run|royal|dix", str(side))) for side in (text, typed)]

        def holds(deal, suit):
            a, b = left(deal, suit), right(deal, suit)
            if sign == "!=" and all(varies):
                return not self.best(lambda *at: left(*at) == right(*at))(deal)
            best = self.best(left)(deal), self.best(right)(deal)
            compare = getattr(operator, SIGNS[sign])
            if all(varies) or sign[0] == "><"[varies[1]]:
                return compare(a, b)
            return compare(*best) and (sign != "=" or a == b)

        return f"{text} {sign} {typed}", holds


def small(game, pack, hand_size, kitty_size):
    shape = {"pack": tuple(pack.split()), "hand_size": hand_size, "kitty_size": kitty_size}
    rules = pinochle.rules(game)
    keys = {each.name: getattr(rules, each.name) for each in fields(rules) if each.init}
    return type("Small", (Rules,), shape)(**keys)


def every_deal(cards, sizes):
    if not sizes:
        return [()]
    return [
        (tuple(sorted(cards[place] for place in chosen)), *others)
        for chosen in combinations(range(len(cards)), sizes[0])
        for others in every_deal([c for p, c in enumerate(cards) if p not in chosen], sizes[1:])
    ]


@pytest.mark.long
@pytest.mark.parametrize(
    ("rules", "held", "trump"),
    [
        (small("partnership", "KS KS QS QS JD AH 9H KH", 2, 0), (), "best"),
        (small("partnership", "KS QS QS JD AH 9H KH QH TC", 2, 1), ("KS", "AH"), "best"),
        (small("three-handed", "KS QS QS JD JD AH 9H TC", 2, 2), ("QS",), "H"),
        (small("two-handed", "AS TS KS KS QS JS JD AH AD AC 9S", 5, 0), (), "best"),
    ],
)
def test_every_deal_of_a_small_pack_agrees(rules, held, trump):
    sizes = [rules.hand_size - len(held), *[rules.hand_size] * (rules.seats - 1), rules.kitty_size]
    left = [*(Counter(rules.pack) - Counter(held)).elements()]
    deals = Counter((tuple(sorted(held + mine)), *rest) for mine, *rest in every_deal(left, sizes))
    questions, uncertain = Questions(rules, trump, seed=1), 0
    asked = {"game": rules, "hand": held, "trump": trump}
    for _ in range(25):
        text, holds = questions.statement([*deals])
        holds = questions.best(holds)
        share = Fraction(sum(ways for deal, ways in deals.items() if holds(deal)), deals.total())
        answer = pinochle.chance(text, **asked)
        assert answer.exact == share, text
        uncertain += 0 < share < 1
    assert uncertain > 8
    for _ in range(8):
        (text, value), expected = questions.sum(), Counter()
        for deal, ways in deals.items():
            expected[questions.best(value)(deal)] += Fraction(ways, deals.total())
        found = pinochle.chance(text, **asked).distribution
        assert {number: each.exact for number, each in found.items()} == expected, text


@pytest.mark.long
@pytest.mark.parametrize(
    ("rules", "held", "trump"),
    [
        (pinochle.rules("two-handed", meld={"pinochle": [40, 300]}), ("QS", "JD", "JD"), "S"),
        (pinochle.rules("three-handed"), ("AS", "KS"), "best"),
        (pinochle.rules("three-handed", kitty_cards=0), (), "none"),
        (pinochle.rules("partnership", kitty_cards=4), (), "H"),
        (pinochle.rules("double-deck", pass_cards=3), (), "best"),
    ],
)
def test_the_dealer_agrees(rules, held, trump, monkeypatch):
    """A count must lie near the deals, and a simulation must find just what is in them."""
    monkeypatch.setattr(counting, "MOST_WORK", 1_000_000)
    size, ends = 1000, [seat * rules.hand_size for seat in range(1, rules.seats + 1)]
    dealt = np.array(CARDS)[packs(rules, Dealing(5, held), np.arange(size))]
    deals = [[tuple(hand.tolist()) for hand in np.split(pack, ends)] for pack in dealt]
    questions, methods = Questions(rules, trump, seed=2), Counter()
    for _ in range(16):
        text, holds = questions.statement(deals)
        seen = sum(map(questions.best(holds), deals)) / size
        answer = pinochle.chance(text, game=rules, hand=held, trump=trump, deals=size, seed=5)
        spread = sqrt(answer.chance * (1 - answer.chance) / size) + 1 / size
        assert abs(answer.chance - seen) <= (0 if answer.exact is None else 4 * spread), text
        methods[answer.exact is None] += 1
    assert methods[True] > 0 and methods[False] > 5


def test_two_hands_meld_with_one_trump_however_they_are_added():
    added, pooled = (
        pinochle.chance(f"{meld} >= 20", game="partnership", deals=5000).chance
        for meld in ("meld + partner.meld", "side.meld")
    )
    assert added == pooled


def test_a_roundhouse_is_a_marriage_in_each_suit():
    spelt = " and ".join(f"{rank}{suit} >= 1" for rank in "KQ" for suit in "SHDC")
    both = [pinochle.chance(each, game="double-deck").exact for each in ("roundhouse > 0", spelt)]
    assert both[0] == both[1] > 0
    assert "of your roundhouses?" in str(pinochle.chance("roundhouse", game="partnership"))


@pytest.mark.parametrize(("cards", "hand"), [(18, None), (5, "AS"), (18, "ATKQ.ATK9.AKJ9.KQ99")])
def test_a_hand_of_another_size_has_the_odds_that_odds_gives(cards, hand):
    asked = {"game": "three-handed", "cards": cards, "hand": hand}
    assert pinochle.chance("run >= 1", **asked).exact == pinochle.odds(**asked).chance("run")


def test_a_hand_of_another_size_is_dealt_apart_from_the_others_that_are_named(monkeypatch):
    asked = {"game": "partnership", "cards": 30, "hand": "AS", "deals": 4000}
    exact = pinochle.chance("aces + partner.aces = 8", **asked).exact
    assert exact == Fraction(comb(41, 7), comb(47, 7))
    monkeypatch.setattr(counting, "MOST_WORK", 0)
    dealt = pinochle.chance("aces >= 5 and aces + partner.aces = 8", **asked)
    monkeypatch.undo()
    assert dealt.exact is None
    assert dealt.low < pinochle.chance("aces >= 5 and side.aces = 8", **asked).exact < dealt.high
    with pytest.raises(PinochleError, match="--cards can be 24 at most"):
        pinochle.chance("opponents.aces", **asked)


def test_too_many_deals_are_refused_at_once():
    with pytest.raises(PinochleError, match="to 100,000,000"):
        pinochle.chance("side.meld", game="partnership", deals=10**12)


def test_a_chart_replaces_only_an_earlier_chart(tmp_path):
    photo, chart = tmp_path / "photo.png", tmp_path / "chart.png"
    photo.write_bytes(b"\x89PNG of the club")
    with pytest.raises(PinochleError, match="is not an earlier chart"):
        run("QS", "--chart", str(photo))
    assert photo.read_bytes() == b"\x89PNG of the club"
    run("QS", "--chart", str(chart))
    earlier = chart.read_bytes()
    run("nines", "--chart", str(chart))
    assert chart.read_bytes() != earlier


def test_an_event_that_was_never_seen_is_not_called_impossible():
    answer = pinochle.chance("side.meld >= 900", game="double-deck", deals=1000)
    assert (answer.exact, answer.chance, answer.low) == (None, 0, 0)
    assert answer.high == pytest.approx(1 - 0.025 ** (1 / 1000))
    assert all(
        words in repr(answer) for words in ("simulated", "never seen", "rarer than 1 in 272")
    )


@pytest.mark.parametrize("truth", [0.0005, 0.003, 0.02, 0.5])
def test_an_interval_covers_95_percent_of_the_time_however_rare_the_event(truth):
    shares = {hits: Share.of(Fraction(hits, 200), 200) for hits in range(201)}
    covered = [hits for hits, share in shares.items() if share.low <= truth <= share.high]
    assert sum(comb(200, k) * truth**k * (1 - truth) ** (200 - k) for k in covered) >= 0.95


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("ACES≥2 AND Not q♠\ufe0f == 0", "aces >= 2 and QS != 0"),
        ("2 <= my.ace <= 3", "aces = 2 or aces = 3"),
        ("(10h + left . TH) <> 1", "TH + right.TH != 1"),
        ("Aces Around > 0 or royal-marriages > 1", "aces_around > 0 or royal_marriage > 1"),
        ("shape = 2 – 3 – 4 – 3", "shape=4-3-3-2"),
        ("aces = 0 or tens = 0 and kings = 0", "aces = 0 or (tens = 0 and kings = 0)"),
        ("trumps < 1,000 and trumps > 3", "diamonds > 3"),
    ],
)
def test_a_question_is_read_as_people_type_it(typed, plain):
    assert pinochle.chance(typed, trump="D").exact == pinochle.chance(plain, trump="D").exact > 0


@pytest.mark.parametrize(
    ("question", "complaint"),
    [
        ("aces > 1 and nins > 2", "character 14 .* Did you mean 'nines'"),
        ("lfet.aces", "Did you mean 'left'"),
        ("partner.aces > 1", "no 'partner' in two-handed"),
        ("kitty.aces", "no 'kitty' in two-handed"),
        ("left's aces", "Put a dot"),
        ("aces >", "At the end"),
        ("(aces > 1", "bracket at character 1 is not closed"),
        ("aces and tens > 1", "take comparisons"),
        ("aces - 1 > 2", "character 6"),
        ("aces > 1.5", "whole number"),
        ("shape = 4-3-3-3", "12 cards, and the other 13"),
        ("shape = 6-6", "four lengths"),
        ("shape > 4-3-3-2", "takes = or !="),
        ("shape + 1", "cannot be added"),
        ("7S = 1", "has no 7"),
        ("trumps > 3", "no suit is named"),
        ("5", "nothing to count"),
        ("__import__('os').getcwd()", "Unknown quantity '__import__'"),
        ("(" * 21 + "aces" + ")" * 21, "20 deep"),
        ("not " * 400 + "aces > 1", "20 deep"),
        ("aces + " * 300 + "1", "limit is 2,000"),
        (["aces"], "must be text"),
    ],
)
def test_a_mistake_is_refused_with_its_place(question, complaint):
    with pytest.raises(PinochleError, match=complaint):
        pinochle.chance(question)


WORDS = "aces QS shape longest run left . ( ) + = != < and or not 0 3 4-3-3-2 99-0-0-0 - ♠ ²"


@given(st.text() | st.lists(st.sampled_from(WORDS.split()), max_size=7).map(" ".join))
def test_any_text_gives_an_answer_or_a_clear_error(text):
    try:
        assert "What is the" in repr(pinochle.chance(text))
    except PinochleError as error:
        assert len(str(error).splitlines()) == 1


def run(*words):
    result = CliRunner().invoke(app, ["chance", *words], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def test_people_are_told_the_question_and_then_the_answer():
    text = run("--game", "partnership", "--hand", "ATKQ.AK9.AJ.AQ9", "partner.spades >= 3")
    parts = ["4 players", "You hold A♠", "partner holds at least 3 spades?", "54.49%", "1 in 1.84"]
    assert sorted(parts, key=text.index) == parts


def test_json_has_a_fraction_only_where_the_answer_is_exact():
    exact = json.loads(run("QS >= 2", "--json"))
    assert exact == {"exact": "11/188"} | dict.fromkeys(("chance", "low", "high"), 11 / 188)
    rough = json.loads(run("side.meld >= 20", "--game", "double-deck", "--deals", "2k", "--json"))
    assert rough["exact"] is None and rough["low"] < rough["chance"] < rough["high"]


def test_a_quantity_alone_gives_a_table_a_frame_and_a_chart(tmp_path):
    answer = pickle.loads(pickle.dumps(pinochle.chance("QS")))
    assert answer.to_polars()["exact"].to_list() == ["105/188", "18/47", "11/188"]
    assert answer.mean == Fraction(1, 2)
    bars = pinochle.plot_chance(answer).axes[0].patches
    assert [bar.get_height() for bar in bars] == [105 / 188, 18 / 47, 11 / 188]
    assert "4-3-3-2" in run("shape", "--chart", str(tmp_path / "shapes.png"))
    assert (tmp_path / "shapes.png").read_bytes().startswith(b"\x89PNG")
    with pytest.raises(PinochleError, match="a quantity alone"):
        pinochle.plot_chance(pinochle.chance("QS > 0"))
