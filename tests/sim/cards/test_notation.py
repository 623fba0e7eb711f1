"""Hands are read as players type them, and never guessed at."""

import re

import numpy as np
import pytest
from hypothesis import given, settings, strategies as st

from pinochle.cli.hands import gather_cards
from pinochle_sim.cards.names import SUIT_NAMES, SUITS, in_order, show_card, show_cards, show_hand
from pinochle_sim.cards.notation import parse_suit, read_cards, read_sequence
from pinochle_sim.inputs.errors import PinochleError
from pinochle_sim.rules.hands import parse_card, parse_hand, parse_sequence
from pinochle_sim.rules.house import STANDARD

TWO, THREE, DOUBLE, PARTNERSHIP = STANDARD.values()
seeded = settings(derandomize=True, database=None, deadline=None, max_examples=300)


@pytest.mark.parametrize(
    "typed",
    [
        "AS TS KS QH QH JD 9C",
        "as 10s ks qh qh jd 9c",
        "AS,10S,KS, QH,QH,JD,9C",
        "ASTSKS QHQH JD 9C",
        "ASTSKSQHQHJD9C",
        "SA ST SK HQ HQ DJ C9",
        "A♠ 10♠ K♠ Q♥ Q♥ J♦ 9♣",
        "♠ A, 10, K  ♥ Q, Q  ♦ J  ♣ 9",
        "S: ATK H: QQ D: J C: 9",
        "ATK.QQ.J.9",
        '["AS", "10S", "KS", "QH", "QH", "JD", "9C"]',
        ["AS", "10S", "KS", "QH", "QH", "JD", "9C"],
        ["ATK", "QQ", "J", "9"],
        "♠\ufe0f A 10 K\r\n♥\ufe0f Q Q\r\n♦\ufe0f J\r\n♣\ufe0f 9\r\n",
        "\ufeffA♤\u00a010♤\u00a0K♤ Q♡ Q♡ J♢ 9♧",
        "A 10 K\nQ Q\nJ\n9\n",
        "A 10 K, Q Q, J, 9",
        "A10K / QQ / J / 9",
        "Spades: A-10-K; Hearts: Q-Q; Diamonds: J; Clubs: 9",
        "A 10 K♠ Q Q♥ J♦ 9♣",
        "♠ATK QH QH JD 9C",
        "ace of spades, ten of spades, KS, QH, QH, jack of diamonds and 9 of clubs",
        "A 10 K in spades, Q Q in hearts, J in diamonds, 9 in clubs",
        "a s, t s, k s, q h, q h, j d, n c",
        "🂡🂪🂮🂽🂽🃋🃙",
        "AS TS KS QH QH J◆ 9C",
        *(f"{seat}:ATK.QQ.J.9" for seat in ("S", "N", "e", "W", "South")),
        "N: AS TS KS QH QH JD 9C",
        "♠\t♥\t♦\t♣\nATK\tQQ\tJ\t9",
        "♠ ♥ ♦ ♣\nATK QQ J 9",
        "♠       ♥    ♦  ♣\nA 10 K  Q Q  J  9",
        "Spades\tHearts\tClubs\tDiamonds\r\nA\tQ\t9\tJ\r\n10\tQ\t\t\r\nK\r\n",
        "| S | H | D | C |\n|---|---|---|---|\n| A T K | Q Q | J | 9 |",
        "A 10 K\tQ Q\tJ\t9\n",
        np.array(["AS", "10S", "KS", "QH", "QH", "JD", "9C"]),
    ],
)
def test_every_spelling_reads_the_same(typed):
    assert parse_hand(typed, TWO) == ("AS", "TS", "KS", "QH", "QH", "JD", "9C")


@pytest.mark.parametrize(
    "typed",
    ["-.KQ..9", ".KQ.-.9", "— KQ – 9", "\nKQ\n\n9\n", "♠♥KQ♦♣9", "S: - H: KQ C: 9", "-S KQH 9C"],
)
def test_a_void_is_a_dash_or_nothing(typed):
    assert parse_hand(typed, TWO) == ("KH", "QH", "9C")


@pytest.mark.parametrize(
    ("typed", "one", "other"),
    [
        ("AS K QH", "A♠ K♥ Q♥", "A♠ K♠ Q♥"),
        ("SA KH DQ CJ", "A♠ K♠ Q♦ J♣", "A♠ K♥ Q♦ J♣"),
        ("A K,Q J,9 T,J", "A♠ K♥ Q♥ J♦ 9♦ 10♣ J♣", "A♠ K♠ Q♥ J♥ 10♦ 9♦ J♣"),
        ("S: AT K Q J", "A♠ 10♠ K♠ Q♠ J♠", "A♠ 10♠ K♥ Q♦ J♣"),
        ("S: AH KD QC", "A♠ K♥ Q♦", "A♥ K♦ Q♣"),
        ("A.K.Q.J H", "A♥ K♥ Q♥ J♥", "A♠ K♥ Q♦ J♣"),
        ("♠ ♥ ♦ ♣ A K Q J", "A♣ K♣ Q♣ J♣", "A♠ K♥ Q♦ J♣"),
    ],
)
def test_text_with_two_readings_shows_both(typed, one, other):
    with pytest.raises(PinochleError, match=f"two ways: as {one} or as {other}"):
        parse_hand(typed, TWO)


@pytest.mark.parametrize(
    ("typed", "rules", "complaint"),
    [
        ("QS QS QS", THREE, "3 copies of Q♠, but the three-handed pack has 2. Did you mean --game"),
        ("QS" * 5, DOUBLE, "5 copies of Q♠, but the double-deck pack has 4. Check"),
        ("AS 9H", DOUBLE, "9♥ is not in the double-deck pack"),
        ("AS 7H", TWO, "'7H': a Pinochle pack has no 7"),
        ("AKxx.Q.J.9", TWO, "odds and --hand take part of a hand"),
        ("AH XH KH QH JH", TWO, "If it is a ten, write T"),
        ("S:AT.KQ.J", TWO, "four groups .* not 3"),
        ("A K\tQ\tJ", TWO, "four groups .* not 3"),
        ("♠ ♥ ♦ ♣\nAK Q 9", TWO, "one group under each suit"),
        pytest.param("AS" + " " * 40_000, TWO, "limit is 5,000", id="40,000 spaces"),
        ("N AKQ.J.Q.T", TWO, "Cannot read 'N'"),
        ("NS 9C KS", TWO, "Cannot read 'NS"),
        ("AS joker", TWO, "Cannot read 'joker'"),
        ("AS K", TWO, "'K' is only half of a card"),
        ("SA SK H", TWO, "'H' is only half of a card"),
        ("AKQ J9 T", TWO, "four groups .* not 3"),
        ("", TWO, "No cards"),
        ("-.-.-.-", TWO, "No cards"),
        (["AS", 10], TWO, "must be text"),
        (None, TWO, "must be text"),
        ("ATKQJ.ATKQJ.ATKQJ.-", TWO, "15 cards .* more than 12. Did you mean --game three-handed"),
        ("ATKQJ9.ATKQJ9.ATKQJ9.A", THREE, "19 cards .* more than 18. Take out 1"),
        ("ATKQJ9.ATKQJ9.ATKQJ.-", PARTNERSHIP, "17 cards .* more than 16"),
    ],
)
def test_a_refusal_names_its_cause(typed, rules, complaint):
    with pytest.raises(PinochleError) as refusal:
        parse_hand(typed, rules)
    assert re.search(complaint, str(refusal.value))


def test_an_empty_cell_is_a_void():
    assert parse_hand("A K Q\t\tQ\t", TWO) == ("AS", "KS", "QS", "QD")


def test_four_cards_after_a_lone_s_are_spades():
    assert parse_hand("S: A 10 K Q", TWO) == ("AS", "TS", "KS", "QS")


@pytest.mark.parametrize(
    "typed", ["9c, 10H AS", "C9 TH SA", "9CTHAS", "9♣ ten of hearts ♠A", ["9C", "TH", "AS"]]
)
def test_a_trick_keeps_the_order_in_which_it_was_typed(typed):
    assert parse_sequence(typed, TWO) == ("9C", "TH", "AS")


def test_a_trick_must_name_its_suits():
    with pytest.raises(PinochleError, match="half of a card"):
        parse_sequence("A K Q J", TWO)


@seeded
@given(st.lists(st.sampled_from(TWO.pack), min_size=1, max_size=20))
def test_whatever_is_printed_reads_back(cards):
    for text in (show_cards(cards), show_hand(cards), str(cards)):
        assert read_cards(text) == tuple(in_order(cards))
    assert read_sequence(" ".join(map(show_card, cards))) == tuple(cards)


def test_a_whole_hand_is_just_the_cards_dealt():
    assert len(parse_hand("ATKQJ.ATKQJ.ATKQJ.-", THREE, whole=True)) == 15
    with pytest.raises(PinochleError, match=r"14 cards .* hand of 15 is needed"):
        parse_hand("ATKQJ.ATKQJ.ATKQ.-", THREE, whole=True)
    with pytest.raises(PinochleError, match=r"16 cards .* is dealt 15"):
        parse_hand("ATKQJ.ATKQJ.ATKQJ.A", THREE, whole=True)


def test_one_card():
    assert parse_card("10♥", TWO) == "TH"
    with pytest.raises(PinochleError, match="one card, not 2"):
        parse_card("AS KS", TWO)


@pytest.mark.parametrize("typed", ["H", "h", "♥", "♥\ufe0f", "♡", "❤", "hearts", " Heart "])
def test_a_suit_is_a_letter_a_symbol_or_a_word(typed):
    assert parse_suit(typed) == "H"


def test_a_misspelt_suit_gets_the_nearest():
    with pytest.raises(PinochleError, match="Did you mean 'hearts'"):
        parse_suit("harts")


@st.composite
def spelt_hands(draw):
    """A game, a hand of it, and that hand in one of the styles, with any of its variations."""

    def pick(*choices):
        return draw(st.sampled_from(choices))

    rules = pick(*STANDARD.values())
    cards = draw(st.randoms(use_true_random=True)).sample(
        rules.pack, draw(st.integers(1, rules.hand_size))
    )
    ten = pick("T", "10")
    marks = pick(SUITS, "♠♥♦♣", "♤♡♢♧", tuple(mark + "\ufe0f" for mark in "♠♥♦♣"))
    suits = dict(zip(SUITS, marks, strict=True))
    ranks = {suit: [c[0].replace("T", ten) for c in cards if c[1] == suit] for suit in SUITS}
    gap = pick("", " ", ",", ", ", "\u00a0", "\n")
    within, void = pick("", " ", ", "), pick("", "-")
    names = pick(suits, {suit: f"{name} " for suit, name in SUIT_NAMES.items()})
    colon = pick("", " ", ": ")
    text = pick(
        gap.join(card[0].replace("T", ten) + suits[card[1]] for card in cards),
        gap.join(suits[card[1]] + card[0].replace("T", ten) for card in cards),
        " ".join("".join(held) + suits[suit] for suit, held in ranks.items() if held),
        pick(" ", "\n").join(
            names[suit] + colon + (within.join(held) or void) for suit, held in ranks.items()
        ),
        pick(".", "\n", " / ").join(within.join(held) or void for held in ranks.values()),
        " ".join("".join(held) or "-" for held in ranks.values()),
    )
    return rules, cards, pick(text, text.lower())


@seeded
@given(spelt_hands())
def test_any_hand_in_any_spelling_reads_back(spelt):
    rules, cards, text = spelt
    assert parse_hand(text, rules) == tuple(in_order(cards))


@seeded
@given(st.text() | st.text("ATKQJ9SHDC10x7♠♥ .,:-\n\tN", max_size=12), st.booleans())
def test_any_text_gives_a_hand_or_a_clear_error(text, is_a_trick):
    try:
        cards = (parse_sequence if is_a_trick and re.search(r"\w", text) else parse_hand)(text, TWO)
    except PinochleError as error:
        assert len(str(error).splitlines()) == 1
    else:
        assert cards
        assert all(0 < cards.count(card) <= TWO.pack.count(card) for card in cards)


@pytest.mark.parametrize(
    ("typed", "gathered"),
    [
        ("meld -.KQ.J.9 --json", ["meld", " -.KQ.J.9", "--json"]),
        ("odds --hand -.KQ.J.9", ["odds", "--hand", "-.KQ.J.9"]),
        ("odds --hand AS 7S --cards 9", ["odds", "--hand", "AS\n7S", "--cards", "9"]),
        ("odds --hand=AS KS -h", ["odds", "--hand=AS\nKS", "-h"]),
        ("odds --hand - KQ - 9 --stats", ["odds", "--hand", "-\nKQ\n-\n9", "--stats"]),
        ("compare --hand AS KS book plain", ["compare", "--hand", "AS\nKS", "book", "plain"]),
        ("advise --kitty AS 10S KS QS", ["advise", "--kitty", "AS\n10S\nKS\nQS"]),
        ("advise --kitty AS KS QS AK.AKQ.-.-", ["advise", "--kitty", "AS\nKS\nQS", "AK.AKQ.-.-"]),
        ("chance --hand AS KS hearts=4", ["chance", "--hand", "AS\nKS", "hearts=4"]),
        ("chance --json QS --hand AS KS", ["chance", "--json", "QS", "--hand", "AS\nKS"]),
        ("chance --hand=AS KS QS --trump S", ["chance", "--hand=AS\nKS", "QS", "--trump", "S"]),
        ("chance --hand AS KS --trump S QS", ["chance", "--hand", "AS\nKS", "--trump", "S", "QS"]),
    ],
)
def test_loose_cards_go_to_the_flag_before_them(typed, gathered):
    assert gather_cards(typed.split()) == gathered
