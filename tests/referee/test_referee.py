"""The referee gets known cases right, and rejects a record that has been doctored."""

import pytest

import referee
from referee.rules import SEATS, SIDES
from referee.two_handed import Holding
from scripted import assert_rejected, decisions, random_record

GAMES = list(SEATS)
TWO, THREE, DOUBLE, PARTNERSHIP = (referee.rules_for(game) for game in GAMES)


def test_rule_changes_merge_and_leave_the_defaults_alone():
    rules = referee.rules_for("two-handed", card_points={"jack": 10})
    assert (rules["card_points"]["jack"], rules["card_points"]["ace"]) == (10, 11)
    assert referee.rules_for("two-handed")["card_points"]["jack"] == 2
    with pytest.raises(ValueError, match="first_bid"):
        referee.rules_for("two-handed", first_bid=20)


@pytest.mark.parametrize(
    ("rules", "cards", "trump", "total"),
    [
        (THREE, "AH TH KH QH JH", "H", 15),
        (THREE, "AH TH KH KH QH QH JH", "H", 19),
        (THREE, "AH TH KH QH JH", "S", 2),
        (THREE, "KS KS QS QS JD", "C", 8),
        (THREE, "QS JD KS QS KS", "C", 8),
        (THREE, "AS AS AH AD", "C", 0),
        (THREE, "KS QS KH QH KD QD KC QC", "C", 24),
        (DOUBLE, "QS QS QS JD JD", "C", 30),
        (referee.rules_for("three-handed", meld={"marriage": [2, 30]}), "KS QS KH QH", "C", 4),
    ],
)
def test_a_card_serves_once_in_each_class(rules, cards, trump, total):
    assert referee.count_meld(cards.split(), trump, rules)[0] == total


def test_a_runs_own_pair_is_not_a_royal_marriage():
    _, times = referee.count_meld(["AH", "TH", "KH", "QH", "JH"], "H", THREE)
    assert {name: held for name, held in times.items() if held} == {"run": 1}


@pytest.mark.parametrize(
    ("game", "changes", "trick", "hand", "legal"),
    [
        ("double-deck", {}, "TD TC", "JC AH", "JC"),
        ("double-deck", {}, "TD TC", "JC AC AH", "AC"),
        ("three-handed", {}, "QH", "9H KH AH", "AH KH"),
        ("three-handed", {}, "KH 9C", "JH AH", "AH JH"),
        ("three-handed", {"beat_suit_after_ruff": True}, "KH 9C", "JH AH", "AH"),
        ("three-handed", {}, "KH", "KH JH", "JH KH"),
        ("three-handed", {}, "KH", "AS AS 9D", "9D AS"),
        ("three-handed", {"must_beat": "trump"}, "QH", "9H AH", "9H AH"),
        ("three-handed", {"must_beat": "trump"}, "QC", "9C AC", "AC"),
        ("two-handed", {}, "QC", "9C AC AH", "9C AC"),
    ],
)
def test_following_with_clubs_as_trump(game, changes, trick, hand, legal):
    rules = referee.rules_for(game, **changes)
    assert referee.legal_cards(hand.split(), trick.split(), "C", rules) == legal.split()


@pytest.mark.parametrize(
    ("trick", "position"), [("9H AH AH", 1), ("AH 9C AS", 1), ("9H AS AD", 0), ("KH QH TH", 2)]
)
def test_highest_trump_or_first_highest_of_the_suit_wins(trick, position):
    assert referee.trick_winner(trick.split(), "C") == position


@pytest.mark.parametrize(
    ("game", "changes", "meld", "points", "score"),
    [
        ("three-handed", {}, [12, 8, 0], [18, 0, 7], [30, 0, 7]),
        ("three-handed", {}, [12, 8, 0], [17, 1, 7], [-30, 9, 7]),
        ("three-handed", {"bid_must_be_exceeded": True}, [12, 0, 0], [18, 0, 7], [-30, 0, 7]),
        ("double-deck", {}, [0, 30], [31, 19], [31, 19]),
        ("double-deck", {}, [0, 30], [30, 20], [30, 50]),
        ("double-deck", {"keep_points_when_unsaved": False}, [0, 30], [31, 19], [31, 0]),
        ("double-deck", {"minimum_meld": 20}, [19, 20], [29, 21], [-30, 41]),
        ("double-deck", {"bidder_minimum_points": 20}, [90, 0], [19, 31], [-30, 31]),
    ],
)
def test_scoring_when_side_zero_bid_thirty(game, changes, meld, points, score):
    assert referee.score_hand(meld, points, 0, 30, referee.rules_for(game, **changes)) == score


def test_bids_go_in_fives_above_the_threshold():
    assert [referee.lowest_bid(bid, DOUBLE) for bid in (None, 59, 60)] == [51, 60, 65]
    assert referee.lowest_bid(60, PARTNERSHIP) == 61
    assert referee.lowest_bid(None, referee.rules_for("double-deck", first_bid=61)) == 65


def test_the_dealer_takes_a_dropped_bid_without_a_turn():
    record = random_record(THREE, bid=[None, None])
    assert (len(record["bids"]), record["bidder"], record["bid"]) == (2, 0, 25)


def test_a_pass_is_final():
    record = random_record(THREE, bid=[None, 26, 27, 35, None])
    assert [call["seat"] for call in record["bids"]] == [1, 2, 0, 2, 0]
    assert (record["bidder"], record["bid"]) == (2, 35)


def test_aces_and_trump_are_buried_only_when_nothing_else_is_left():
    hand = "AS AS TS TS KS KS QS QS JS JS 9S 9S AH AH 9D"
    others = "TH TH KH KH QH QH JH JH 9H 9H TD TD KD KD QD QD JD JD 9D AD AD"
    top = f"{hand} {others} TC TC KC KC QC QC JC JC 9C AC AC 9C"
    record = random_record(THREE, top=top, bid=[None, None], trump=["S"])
    assert [len(decision["offered"]) for decision in decisions(record, "bury")] == [2, 1, 8]


def test_a_bidder_without_a_marriage_is_set_without_play():
    rules = referee.rules_for("partnership", marriage_to_name_trump=True)
    top = "AS AS AH AH AD AD AC AC TS TS TH TH"
    record = random_record(rules, top=top, bid=[None] * 3)
    assert (record["trump"], record["passed"], record["score"]) == (None, [[], []], [-25, 0])
    assert not any(any(row.values()) for row in referee.check_hand(record, rules)["seats"])


def holding_after(cards, *melds):
    """Hearts are trump."""
    holding = Holding(cards.split())
    for name in melds:
        (meld,) = [meld for meld in holding.layable("H") if meld["name"] == name]
        holding.lay(**meld)
    return holding


@pytest.mark.parametrize(
    ("cards", "laid", "layable"),
    [
        ("AH TH KH QH JH", ["royal_marriage"], ["run"]),
        ("AH TH KH QH JH", ["run"], []),
        ("AH TH KH KH QH JH", ["royal_marriage", "run"], []),
        ("AH TH KH KH QH QH JH", ["run"], ["royal_marriage"]),
        ("QS QH QD QC JS JH JD JC", ["queens_around", "jacks_around"], []),
        ("QS QH QD QC JS JH JD JC JD", ["queens_around", "jacks_around"], ["pinochle"]),
        ("KS QS KS", ["marriage"], []),
        ("KS QS KS QS", ["marriage"], ["marriage"]),
    ],
)
def test_a_two_handed_meld_needs_a_new_card_and_a_new_class(cards, laid, layable):
    assert [meld["name"] for meld in holding_after(cards, *laid).layable("H")] == layable


def test_the_lowest_duplicate_is_the_new_card():
    cards = "QS QH QD QC JS JH JD JC QS JD"
    assert holding_after(cards, "queens_around", "jacks_around", "pinochle").in_hand == ["QS"]


def test_the_copy_laid_first_is_played_first():
    holding = holding_after("KS QS KS QS JD", "marriage", "pinochle", "marriage")
    holding.play("QS")
    assert [copy.served for copy in holding.face_up if copy.card == "QS"] == [["marriage"]]


def test_one_dix_is_exchanged_and_the_other_kept():
    holding = Holding(["9H", "9H"])
    assert holding.show_dixes("AH") == (2, "9H")
    assert holding.cards() == ["AH", "9H"]
    assert holding.show_dixes("9H") == (0, "9H")


@pytest.mark.parametrize(
    ("laid", "points"), [(["royal_marriage", "run"], 190), (["run"], 150)], ids=["both", "run"]
)
def test_a_nine_turned_up_and_a_run_with_or_after_its_marriage(laid, points):
    dealer = "9S 9S 9D 9D 9C 9C JS JS JC JC TS TS"
    leader = "AH TH KH QH JH AS AS AD AD TD TD TC"
    cards = {"royal_marriage": ["KH", "QH"], "run": ["AH", "TH", "KH", "QH", "JH"]}
    melds = [{"name": name, "cards": cards[name]} for name in laid] + [None] * 24
    plays = ["AS", "9S", "AS", "9S"]
    record = random_record(TWO, top=f"{dealer} {leader} 9H 9H", play=plays, meld=melds)
    seats = referee.check_hand(record, TWO)["seats"]
    assert record["meld"] == [10, points + 10]
    assert [row["dix"] for row in seats] == [1, 1]
    assert (seats[1]["run"], seats[1]["royal_marriage"]) == (1, len(laid) - 1)


@pytest.mark.parametrize(("game", "points"), list(zip(GAMES, [250, 25, 50, 25], strict=True)))
def test_legal_play_is_accepted_and_takes_every_point(game, points):
    rules = referee.rules_for(game)
    for deal in range(20):
        record = random_record(rules, deal)
        seats = referee.check_hand(record, rules)["seats"]
        assert sum(record["trick_points"]) == points
        assert sum(row["tricks"] for row in seats) == len(record["tricks"])
        assert sum(row["meld"] for row in seats) == sum(record["meld"])


def test_the_order_of_an_offer_and_of_a_melds_cards_is_free():
    record = random_record(TWO)
    for decision in record["decisions"]:
        decision["offered"] = decision["offered"][::-1]
    melded = next(trick for trick in record["tricks"] if trick["meld"])
    melded["meld"] = melded["meld"] | {"cards": melded["meld"]["cards"][::-1]}
    referee.check_hand(record, TWO)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(
    ("doctor", "message"),
    [
        (lambda record: record["hands"][0].pop(), "wrong sizes"),
        (lambda record: record["hands"][0].__setitem__(0, "2C"), "not a whole pack"),
        (lambda record: record.update(trump=None), "trump is None"),
        (lambda record: record["tricks"][3].update(winner=9), "trick 4: winner"),
        (lambda record: record["tricks"][3].update(leader=9), "trick 4: leader"),
        (lambda record: record["tricks"][3]["cards"].pop(), "trick 4: cards"),
        (lambda record: record["tricks"].pop(), "trick .* is missing"),
        (lambda record: record["tricks"].append({}), "after the hand is over"),
        (lambda record: record["decisions"].pop(), "missing"),
        (lambda record: record["decisions"].append({}), "after the hand is over"),
        (lambda record: record["decisions"][0].update(seat=9), "seat is 9"),
        (lambda record: record["decisions"][0]["offered"].pop(), "legal choices"),
        (lambda record: record["decisions"][-1]["offered"].append("2C"), "legal choices"),
        (lambda record: record["decisions"][-1]["offered"].__imul__(2), "legal choices"),
        (lambda record: record.update(kitty=[], stock=[]), "do not belong"),
    ],
)
def test_a_doctored_record_is_rejected(game, doctor, message):
    rules = referee.rules_for(game)
    record = random_record(rules)
    doctor(record)
    assert_rejected(record, rules, message)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("key", ["meld", "trick_points", "score"])
def test_a_total_off_by_one_is_rejected(game, key):
    rules = referee.rules_for(game)
    record = random_record(rules)
    record[key][1] += 1
    assert_rejected(record, rules, f"{key} is")


def test_a_revoke_is_rejected():
    record = random_record(THREE)
    follow = decisions(record, "play")[1]
    later = [play["chosen"] for play in decisions(record, "play") if play["seat"] == follow["seat"]]
    follow["chosen"] = next(card for card in later if card not in follow["offered"])
    record["tricks"][0]["cards"][1] = follow["chosen"]
    assert_rejected(record, THREE, "illegal")


@pytest.mark.parametrize("bid", [25, 26, 33, 27.5])
def test_an_illegal_raise_is_rejected(bid):
    record = random_record(THREE, bid=[26, 27])
    record["decisions"][1]["chosen"] = record["bids"][1]["bid"] = bid
    assert_rejected(record, THREE, "illegal bid")


@pytest.mark.parametrize(
    ("rules", "key", "value"),
    [
        (THREE, "bids", []),
        (THREE, "bidder", 9),
        (THREE, "bid", 1),
        (THREE, "buried", ["AS", "AH", "AD"]),
        (PARTNERSHIP, "passed", [[], []]),
    ],
)
def test_the_record_must_match_its_decisions(rules, key, value):
    assert_rejected(random_record(rules) | {key: value}, rules, f"{key} is")


def test_a_meld_left_off_its_trick_is_rejected():
    record = random_record(TWO)
    next(trick for trick in record["tricks"] if trick["meld"])["meld"] = None
    assert_rejected(record, TWO, "meld is None")


@pytest.mark.parametrize(
    "changes", [{"must_beat": "never"}, {"first_lead": "left-of-dealer"}, {"pass_cards": 3}]
)
def test_play_under_other_house_rules_is_rejected(changes):
    record = random_record(referee.rules_for("partnership", **changes), bid=[None] * 3)
    assert_rejected(record, PARTNERSHIP, "should be|legal choices")


def test_the_first_lead_may_have_to_be_a_trump():
    rules = referee.rules_for("double-deck", lead_trump_first=True)
    record = random_record(rules)
    assert {card[1] for card in decisions(record, "play")[0]["offered"]} == {record["trump"]}


@pytest.mark.parametrize(
    ("rules", "totals", "hands", "bidding_side", "win"),
    [
        (PARTNERSHIP, [149, 20], 5, 0, None),
        (PARTNERSHIP, [150, 20], 5, 1, [1, 0]),
        (PARTNERSHIP, [170, 150], 5, 1, [0, 1]),
        (TWO, [1000, 1000], 5, None, None),
        (TWO, [1000, 1000], 50, None, [0.5, 0.5]),
        (THREE, [90, 10, 90], 7, 0, None),
        (THREE, [90, 10, 90], 8, 0, [0.5, 0, 0.5]),
    ],
)
def test_a_game_ends_on_its_target_or_its_last_hand(rules, totals, hands, bidding_side, win):
    assert referee.game_result(totals, hands, bidding_side, rules) == win


@pytest.mark.parametrize("game", GAMES)
def test_a_game_must_end_exactly_when_it_should(game):
    rules = referee.rules_for(game, game_points=0, game_hands=3)
    records = [random_record(rules, deal) for deal in range(4)]
    totals = [sum(record["score"][side] for record in records[:3]) for side in range(SIDES[game])]
    result = referee.check_game(records[:3], rules)
    assert (result["hands"], result["score"], sum(result["win"])) == (3, totals, 1)
    for wrong, message in [
        (records[:2], "too soon"),
        (records, "should have ended"),
        ([records[0]] * 3, "dealer is"),
    ]:
        with pytest.raises(AssertionError, match=message):
            referee.check_game(wrong, rules)
