"""The referee knows how real tables play: each case is worked by hand from the rules' text."""

import pytest

import referee
from referee.rules import RULE_SETS
from referee.scoring import settle_stakes
from scripted import assert_rejected, decisions, random_record

# Seat 0 deals, and is stuck with the bid at 25. With spades as trump and no pass, side 0 shows
# aces around (10) and a marriage (2). Side 1 shows a royal marriage (4), a pinochle (4), two dixes
# (2) and three marriages (6).
HANDS = [
    "AS AH AD AC TS TS TH TH TD TD TC TC",
    "KS QS JD KH KH JS JS 9S 9S 9H 9H 9D",
    "KD QD AS AH AD QS QH QH JH JH JC JC",
    "KD QD KS KC KC AC JD 9D 9C QC QC 9C",
]


def stuck(trump="S", bid=(None,) * 3, throw_in_choices=(), **changes):
    """The record of HANDS under these rules, and the rules."""
    rules = referee.rules_for("partnership", pass_cards=0, **changes)
    script = {"bid": bid, "trump": [trump], "throw-in": throw_in_choices}
    record = random_record(rules, top=" ".join(HANDS), **script)
    referee.check_hand(record, rules)
    return record, rules


def test_the_stacked_hands_meld_as_worked():
    assert stuck()[0]["meld"] == [12, 16]


@pytest.mark.parametrize(
    ("changes", "outcome", "score"),
    [
        ({"throw_in": "hopeless", "dropped_bid": 38}, "thrown-in", [-38, 16]),
        ({"throw_in": "allowed", "dropped_bid": 38}, "thrown-in", [-38, 16]),
        (
            {"throw_in": "hopeless", "dropped_bid": 37, "bid_must_be_exceeded": True},
            "thrown-in",
            [-37, 16],
        ),
        ({"throw_in": "hopeless", "dropped_bid": 26, "minimum_meld": 13}, "thrown-in", [-26, 16]),
        ({"bidder_minimum_meld": 13}, "thrown-in", [-25, 16]),
        ({"bidder_minimum_meld": 13, "throw_in_bonus": 5}, "thrown-in", [-25, 21]),
        ({"bidder_minimum_meld": 13, "minimum_meld": 17}, "thrown-in", [-25, 0]),
        (
            {"bidder_minimum_meld": 13, "throw_in_keeps_meld": False, "throw_in_bonus": 5},
            "thrown-in",
            [-25, 5],
        ),
        ({"marriage_to_name_trump": True, "throw_in_bonus": 5}, "no-marriage", [-25, 0]),
        # With no trump, the royal marriage is a plain one, and the dixes are nothing.
        (
            {"marriage_to_name_trump": True, "no_marriage_keeps_meld": True},
            "no-marriage",
            [-25, 12],
        ),
        ({"misdeal_nines": 5}, "void", [0, 0]),
    ],
)
def test_hands_that_end_unplayed(changes, outcome, score):
    record, _ = stuck(**changes)
    assert (record["outcome"], record["score"], record["tricks"]) == (outcome, score, [])
    assert not decisions(record, "throw-in")


@pytest.mark.parametrize(
    "changes",
    [
        {"throw_in": "hopeless", "dropped_bid": 37},
        {"dropped_bid": 38},
        {"bidder_minimum_meld": 12, "minimum_meld": 13},
        {"misdeal_nines": 6},
    ],
)
def test_hands_just_short_of_those_are_played(changes):
    assert len(stuck(**changes)[0]["tricks"]) == 12


def test_where_it_is_allowed_the_bidder_chooses_whether_to_throw_in():
    thrown, _ = stuck(throw_in="allowed", throw_in_choices=[True])
    played, _ = stuck(throw_in="allowed", throw_in_choices=[False])
    assert (thrown["score"], thrown["trump"], thrown["meld"]) == ([-25, 16], "S", [12, 16])
    assert len(played["tricks"]) == 12
    hopeless_only = referee.rules_for("partnership", pass_cards=0, throw_in="hopeless")
    assert_rejected(thrown, hopeless_only, "trick 1 is missing")


def test_with_redeals_the_dealer_has_a_turn():
    void, _ = stuck(bid=[None] * 4, all_pass="redeal")
    assert [call["seat"] for call in void["bids"]] == [1, 2, 3, 0]
    assert [void[key] for key in ("outcome", "bidder", "bid", "trump")] == ["void", *[None] * 3]
    taken, _ = stuck(bid=[None, None, None, 27], all_pass="redeal")
    assert (len(taken["bids"]), taken["bidder"], taken["bid"]) == (4, 0, 27)


@pytest.mark.parametrize(
    ("changes", "doctored", "message"),
    [
        ({}, {"outcome": "thrown-in"}, "outcome is"),
        ({"dropped_bid": 38}, {"outcome": "made"}, "outcome is 'made'"),
        ({"bidder_minimum_meld": 13}, {"outcome": "set"}, "outcome is 'set'"),
        ({"bidder_minimum_meld": 13}, {"meld": [0, 0]}, "meld is"),
        ({"bidder_minimum_meld": 13}, {"trump": None}, "trump is"),
        ({"bidder_minimum_meld": 13}, {"score": [-25, 0]}, "score is"),
        ({"bidder_minimum_meld": 13}, {"tricks": [{}]}, "after the hand is over"),
        ({"misdeal_nines": 5}, {"bidder": 0}, "bidder is 0"),
        ({"misdeal_nines": 5}, {"bids": [{"seat": 1, "bid": None}]}, "bids is"),
        ({}, {"kitty": ["AS"]}, "do not belong"),
        ({}, {"passed": [["AS"], ["AS"]]}, "do not belong"),
    ],
)
def test_a_doctored_ending_is_rejected(changes, doctored, message):
    record, rules = stuck(**changes)
    assert_rejected(record | doctored, rules, message)


def test_bids_go_in_steps_and_then_in_five_steps():
    rules = referee.rules_for(**RULE_SETS["partnership-classic"]) | {"steps_of_five_from": 300}
    assert [referee.lowest_bid(bid, rules) for bid in (None, 250, 290, 300)] == [250, 260, 300, 350]
    for bid in (255, 310):
        with pytest.raises(AssertionError, match="illegal bid"):
            random_record(rules, bid=[bid])


@pytest.mark.parametrize(("tricks", "score"), [([12, 0], [37, 0]), ([11, 1], [37, 8])])
def test_a_trick_with_no_counter_may_save_meld(tricks, score):
    rules = referee.rules_for("partnership", trick_saves_meld=True)
    assert referee.score_hand([12, 8], [25, 0], 0, 30, rules, tricks) == score


@pytest.mark.parametrize(
    ("cards", "total", "marriages"),
    [
        ("AH TH KH KH QH JH", 19, 0),
        ("AH TH KH KH QH QH JH", 23, 0),
        ("AH TH KH KH QH QH", 8, 2),
        ("AH AH TH TH KH KH QH QH JH JH", 150, 0),
    ],
)
def test_spare_kings_and_queens_score_only_beside_a_run(cards, total, marriages):
    rules = referee.rules_for("partnership", meld={"run_extra_card": 4})
    points, times = referee.count_meld(cards.split(), "H", rules)
    assert (points, times["royal_marriage"]) == (total, marriages)


@pytest.mark.parametrize(
    ("game", "changes", "tricks", "exchanges"),
    [
        ("three-handed", {"kitty_cards": 0}, 16, []),
        ("partnership", {"kitty_cards": 4, "pass_cards": 1}, 11, ["bury"] * 4 + ["pass"] * 2),
        ("double-deck", {"pass_cards": 3}, 20, ["pass"] * 6),
    ],
)
def test_kitties_and_passes_in_other_games(game, changes, tricks, exchanges):
    rules, standard = referee.rules_for(game, **changes), referee.rules_for(game)
    record = random_record(rules)
    referee.check_hand(record, rules)
    kinds = [each["kind"] for each in record["decisions"] if each["kind"] in ("bury", "pass")]
    assert (len(record["tricks"]), kinds) == (tricks, exchanges)
    assert sum(record["trick_points"]) == sum(random_record(standard)["trick_points"])
    assert_rejected(record, standard, "lacks|do not belong")


@pytest.mark.parametrize(("pairs", "total"), [(0, 15), (1, 45), (2, 75)])
def test_a_runs_pair_may_count_beside_a_spare_marriage(pairs, total):
    meld = {"royal_marriage": [4, 30, 60, 120]}
    rules = referee.rules_for("double-deck", run_counts_as_marriage=True, meld=meld)
    assert referee.count_meld(("AH TH KH QH JH" + " KH QH" * pairs).split(), "H", rules)[0] == total


@pytest.mark.parametrize(
    ("calls", "bidder", "bid"),
    [([26, 28, None], 2, 28), ([30, None, 35], 0, 35), ([None, None], 0, 25)],
)
def test_with_one_bid_each_the_auction_goes_round_once(calls, bidder, bid):
    record = random_record(referee.rules_for("three-handed", one_bid_each=True), bid=calls)
    assert (len(record["bids"]), record["bidder"], record["bid"]) == (len(calls), bidder, bid)


@pytest.mark.parametrize(
    ("outcome", "bid", "trump", "scores"),
    [
        ("made", 350, "H", [4, -2, -2]),
        ("made", 340, "S", [4, -2, -2]),
        ("thrown-in", 350, "H", [-4, 2, 2]),
        ("thrown-in", 400, "S", [-16, 8, 8]),
        ("set", 350, "H", [-8, 4, 4]),
        ("set", 700, "S", [-96, 48, 48]),
        ("no-marriage", 300, None, [-2, 1, 1]),
    ],
)
def test_stakes_are_paid_by_the_bid_and_doubled(outcome, bid, trump, scores):
    rules = referee.rules_for(**RULE_SETS["auction"])
    assert settle_stakes(outcome, 0, bid, trump, rules) == scores


@pytest.mark.parametrize(("second_lead", "points"), [("AS", 300), ("JD", 80)])
def test_a_double_pinochle_needs_the_first_still_face_up(second_lead, points):
    rules = referee.rules_for("two-handed", meld={"pinochle": [40, 300]})
    dealer = "9S 9S 9D 9D 9C 9C JS JS JC JC TS TS"
    leader = "QS QS JD JD AS AS AD AD TD TD TC TC"
    pinochle = {"name": "pinochle", "cards": ["QS", "JD"]}
    script = {"play": ["AS", "9S", second_lead, "9S"], "meld": [pinochle] * 2 + [None] * 24}
    record = random_record(rules, top=f"{dealer} {leader} AH", **script)
    seat = referee.check_hand(record, rules)["seats"][1]
    assert (seat["pinochle"], seat["meld"] - 10 * seat["dix"]) == (2, points)


def test_a_void_hand_is_not_one_of_the_games_hands():
    rules = referee.rules_for("three-handed", all_pass="redeal", game_hands=2)
    calls = [[26, None, None], [None] * 3, [26, None, None]]
    records = [random_record(rules, deal, bid=bid) for deal, bid in enumerate(calls)]
    result = referee.check_game(records, rules)
    assert (result["deals"], result["hands"]) == (3, 2)
    with pytest.raises(AssertionError, match="too soon"):
        referee.check_game(records[:2], rules)
    assert referee.game_result([0, 5, 0], 1, None, rules, deals=1008) is None
    assert referee.game_result([0, 5, 0], 1, None, rules, deals=1009) == [0, 1, 0]
