"""Reading and writing text records."""
# ruff: noqa: E501 (a case to a line)

import json
import re
from collections import Counter

import pytest

import pinochle
from pinochle import PinochleError
from pinochle_sim.history.reading import read_hands
from pinochle_sim.history.writing import as_text
from pinochle_sim.play.choices import DECISIONS
from records import AS_WEST_KNEW_IT, TWO_HANDED, WHOLE

TABLES = [
    {"game": "two-handed"},
    {"game": "two-handed", "must_beat": "always", "meld": {"pinochle": [40, 300]}},
    {"game": "three-handed", "marriage_to_name_trump": True, "no_marriage_keeps_meld": True},
    {"game": "three-handed", "misdeal_nines": 4, "all_pass": "redeal", "lead_trump_first": True},
    {"game": "partnership", "beat_suit_after_ruff": True, "first_lead": "left-of-dealer"},
    {"game": "partnership", "kitty_cards": 4, "pass_cards": 2, "marriage_to_name_trump": True},
    "partnership-classic",
    "double-deck-club",
    "auction",
    "three-handed-double",
    {"game": "auction", "one_bid_each": True, "first_bid": 350, "marriage_to_name_trump": True},
    {"game": "partnership", "one_bid_each": True, "defenders_meld": False},
    {"game": "three-handed", "double_pack": True, "kitty_cards": 5, "meld": {"dix": 1}},
]


def story(text, game=None):
    [hand] = read_hands(text, game)
    return hand.history


@pytest.fixture(scope="module")
def played():
    replays = [pinochle.replay("random,plain", game=game, count=6, seed=3) for game in TABLES]
    return [
        (hand, each.rules, read_hands(as_text(hand, each.rules))[0])
        for each in replays
        for hand in each.hands
    ]


def choices_in(hand):
    return Counter(
        (each["kind"], each["seat"], str(each["chosen"]))
        for each in hand["decisions"]
        if each["kind"] != "meld"
    )


def test_every_record_reads_back_as_the_same_hand(played):
    for hand, rules, read in played:
        told = read.history
        assert (told.rules, told.dealer, told.waiting) == (rules, hand["dealer"], None)
        assert list(map(list, told.hands)) == hand["hands"]
        assert read.ending[:2] == (hand["outcome"], tuple(hand["score"]))
        assert choices_in(hand) == Counter(
            (event.kind, event.seat, str(choice))
            for event in told.events
            if event.kind in DECISIONS and event.kind != "meld"
            for choice in event.cards or [event.choice]
        )
        cards = [card for trick in hand["tricks"] for card in trick["cards"]]
        assert cards == [event.choice for event in told.events if event.kind == "play"]
    outcomes = {hand["outcome"] for hand, _, _ in played}
    assert outcomes == {None, "made", "set", "thrown-in", "no-marriage", "void"}


def test_a_line_of_json_is_the_same_hand(played):
    for hand, rules, read in played[::5]:
        assert story(json.dumps(hand), rules) == read.history


def test_a_seats_part_of_a_whole_record_is_its_own_record():
    whole, part = story(WHOLE), story(AS_WEST_KNEW_IT)
    assert whole.before(len(part.events)).seen_by(1) == part.seen_by(1)
    assert part.waiting[:2] == ("play", 1)


def test_the_writer_writes_what_the_forums_do():
    replay = pinochle.replay("book", game="partnership", deal=15)
    assert as_text(replay.hands[0], replay.rules) == WHOLE.partition("\n")[2]
    assert read_hands(WHOLE)[0].ending[:2] == ("set", (-31, 17))


def in_columns(text):
    lines = text.splitlines()
    plays = [event for event in story(text).events if event.kind == "play"]
    rows = [
        {event.seat: event.choice for event in plays[at : at + 4]} for at in range(0, len(plays), 4)
    ]
    rows = [" ".join(row.get(seat, "-") for seat in (2, 3, 0, 1)) for row in rows]
    return "\n".join(lines[: -len(rows)] + rows)


@pytest.mark.parametrize(
    "change",
    [
        in_columns,
        str.lower,
        lambda text: "My hand from Tuesday\n\n" + text.replace("\n", "  \r\n"),
        lambda text: re.sub(r'"(.*)"', r"“\1”", text),
        lambda text: re.sub(r"\b([ATKQJ9])([SHDC])\b", r"\2\1", text),
        lambda text: re.sub(r"\bT([SHDC])\b", r"10\1", text).replace("H ", "♥, "),
        lambda text: re.sub(r"(?m)^(?=[ATKQJ][SHDC] )", "1. ", text) + "*",
        lambda text: text.replace("]\n[", "] [").replace('"N"', '"2"').replace('"S"', "south"),
        lambda text: text.replace("[Trump", '[Event "Club night"]\n{a\nremark}\n[Trump'),
        lambda text: "[code]\n" + text.replace('[Game "partnership"]', "") + "[/code]",
        lambda text: text.replace("ATQ9.A99.AJ9.QQ", "-"),
        lambda text: text.replace(
            "KQ9.ATT.TQ.TKKJ AKJ.KQJ.AKKJ9.9 TJ.KQJ.TQ.AATJ9 ATQ9.A99.AJ9.QQ",
            " ".join(" ".join(hand) for hand in story(WHOLE).hands),
        ),
    ],
)
def test_a_record_is_the_same_however_it_is_typed(change):
    assert story(change(WHOLE)) == story(WHOLE)


def test_a_file_may_hold_several_hands():
    second = '\n[Score "EW -25 NS 120"]\n' + AS_WEST_KNEW_IT.partition("\n")[2]
    first, other = read_hands(WHOLE + second)
    assert (first.history, other.line, other.history.totals) == (story(WHOLE), 25, (120, -25))


def test_tricks_that_are_legal_both_ways_are_not_guessed_at():
    text = TWO_HANDED.replace("9D QD draw QH", "JD QD draw QH")
    with pytest.raises(PinochleError, match=r'Line 4: .* Add \[Order "played"\]'):
        story(text.replace("JD QD", "JC KC"))
    for order, card in (("played", "KC"), ("columns", "JC")):
        told = story(f'[Order "{order}"]\n' + text.replace("JD QD", "JC KC"))
        assert [e.choice for e in told.events if (e.kind, e.seat) == ("play", 0)][-1] == card


@pytest.mark.parametrize(
    ("text", "old", "new", "message"),
    [
        (WHOLE, "QH AH JH KH", "QH 9H JH KH", "Line 14: East played 9♥ but had to beat the Q♥, and held the A♥."),
        (WHOLE, "AC QC KS 9C", "AC QC KS JH", "Line 12: West played J♥ but had to follow suit in clubs, and held the 9♣."),
        (WHOLE, "AS 9S KS 9C", "AS 9S KS KH", "Line 15: North played K♥ but had to trump, having no spades, and held the 10♣."),
        (WHOLE, "AC QC TS 9D", "AC QC AS 9D", "Line 13: South played A♠, but did not hold it."),
        (WHOLE, "AC QC TS 9D", "AC QC TS", "Line 13: A trick has 4 cards, and this has 3."),
        (WHOLE, "AC QC TS 9D", "AC QC TS 7D", "Line 13: Cannot read '7D'"),
        (WHOLE, "28 29", "28 28", "Line 6: North bid 28, but the lowest bid was 29."),
        (WHOLE, "31 Pass", "31", "Line 8: Trump is given, but the auction is not over: East"),
        (WHOLE, "31 Pass", "31 Pass 32", "Line 7: The calls go on, but the auction is over."),
        (WHOLE, "N:JS JH", "N:AS JH", "Line 10: North passed A♠, but did not hold it."),
        (WHOLE, "N:JS JH", "E:JS JH", "Line 10: East cannot pass here"),
        (WHOLE, "N:JS JH", "N:JS", "Line 10: Passed has 3 cards, but the rules call for 4."),
        (WHOLE, "AJ9.QQ", "AJ9.QA", "Line 3: East was dealt A♣, but both copies"),
        (WHOLE, "AJ9.QQ", "AJ9.Q", "Line 3: East's hand: That is 11 cards"),
        (WHOLE, '[Play "N"]', '[Play "E"]', "Line 11: East leads here, but the lead is North's"),
        (WHOLE, '[Play "N"]', "", "Line 12: 'AC QC KS 9C' stands under Passed"),
        (WHOLE, '"C"]', '"C"', "Line 8: Cannot read"),
        (WHOLE, '"partnership"', '"house.toml"', "Line 2: Unknown game"),
        (WHOLE, "% A", '[Rules "first_bid = 26"] % A', "Line 5: West bid 25, but the lowest bid was 26."),
        (WHOLE, "% A", '[Rules "bidder_minimum_meld = 20"] % A', "Line 12: A trick is played, but North"),
        (WHOLE, "% A", '[Dealer "S"] % A', "Line 4: South dealt, so West calls first."),
        (WHOLE, "% A", "x" * 20_000, "the limit is 10,000"),
        (AS_WEST_KNEW_IT, "AC QC TS", "AC QC TC", "Line 10: South played K♠ but had to follow suit in clubs, and held the 10♣ (see line 11)."),
        (AS_WEST_KNEW_IT, "E:QS JD", "E:QS JD AD", "Line 7: East shows A♦, which is in no meld."),
        (AS_WEST_KNEW_IT, "AC QC TS", "AC 9C TS", "Line 11: East played 9♣, but both copies"),
        (AS_WEST_KNEW_IT, "AC QC TS", "AC KC TS", "Line 7: East had to show all meld, and held K♣ Q♣ too"),
        (TWO_HANDED, "meld KS QS", "meld KC QC", "Line 5: South melded Q♣, but did not hold it."),
        (TWO_HANDED, "meld KS QS", "meld KS QD", "Line 5: K♠ Q♦ is no meld."),
        (TWO_HANDED, " draw KH", "", "Line 5: South's draw is not given."),
        (TWO_HANDED, "QD draw QH", "QD meld KS QS draw QH", "Line 7: South melded K♠ Q♠, but a meld needs a new card"),
        ('{"dealer": 0, "hands": [["AS"], ["ZZ"]]}', "", "", "Line 1: hands.1.0: "),
        ('{"dealer": 0,\n', "", "", "Line 2: This is not valid JSON"),
        ("Dear all,", "", "", "There is no hand here."),
    ],
    ids=lambda text: text[:40],
)  # fmt: skip
def test_a_refusal_names_the_line_the_seat_the_card_and_the_rule(text, old, new, message):
    with pytest.raises(PinochleError, match=re.escape(message)):
        read_hands(text.replace(old, new))
