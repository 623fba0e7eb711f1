"""Each core phrase, beside what its words mean in plain Python, on positions from real play."""

from collections import Counter
from functools import cache

import numpy as np
import pytest

from pinochle_sim.cards.names import CARDS
from pinochle_sim.engine.dealing import Dealing
from pinochle_sim.engine.program import Program
from pinochle_sim.model.formula import TRUE, substituted
from pinochle_sim.play.batch import Batch
from pinochle_sim.play.evaluating import evaluate
from pinochle_sim.players.turn import turns_in
from pinochle_sim.rules.loading import load_rules
from pinochle_strategies.language.examples import example
from pinochle_strategies.language.grammar import Reader, phrase
from pinochle_strategies.language.sentence import meaningless
from pinochle_strategies.language.tips import tip_of
from pinochle_strategies.loading import load_strategy
from pinochle_strategies.tip_lists import alone
from pinochle_strategies.vocabulary.arithmetic import AMONG
from pinochle_strategies.vocabulary.word import WORDS

GAMES = ("two-handed", "three-handed", "double-deck", "partnership")
RANKS = "9JQKTA"


def rank(card):
    return RANKS.index(card[0])


class Seen:
    """A turn, worked out from its lists of cards and calls."""

    def __init__(self, turn):
        self.hand, self.trump, self.seat = turn.hand, turn.trump, turn.seat
        self.seats, self.calls, self.legal = turn.rules.seats, turn.calls, turn.legal
        self.dealer = int(turn.view.dealer)
        self.bids = [(seat, bid) for seat, bid in turn.calls if bid]
        self.bidder = int(turn.view.bidder)
        plays = turn.plays
        self.tricks = [plays[at : at + self.seats] for at in range(0, len(plays) + 1, self.seats)]
        self.trick = self.tricks[-1]
        self.led = self.trick[0][1] if self.trick else None
        buried = [*turn.view.buried]
        gone = Counter([*self.hand, *(card for _, card in plays), *buried])
        self.out = [*(Counter(turn.rules.pack) - gone).elements()]
        others = {*range(self.seats)} - {self.seat, self.bidder}
        among_three = others.pop() if self.trump and self.seat != self.bidder else None
        self.partner = {2: None, 3: among_three, 4: (self.seat + 2) % 4}[self.seats]
        self.winner = self.trick[0] if self.trick else None
        for play in self.trick:
            self.winner = play if self.beats(play[1]) else self.winner

    def beats(self, card):
        best = self.winner[1]
        return rank(card) > rank(best) if card[1] == best[1] else card[1] == self.trump

    def length(self, suit, cards=None):
        return sum(card[1] == suit for card in (self.hand if cards is None else cards))

    def side_lengths(self):
        return [n for suit in "SHDC" if suit != self.trump and (n := self.length(suit))]

    def under_my_aces(self):
        return [
            card
            for trick in self.tricks[:-1]
            if trick[0][0] == self.seat and trick[0][1][0] == "A"
            for seat, card in trick
            if seat == self.partner and card[1] == trick[0][1][1]
        ]

    def has_passed(self, seat):
        return (seat, None) in self.calls


KINDS = {
    "a counter": lambda s, c: c[0] in "ATK",
    "a non-counter": lambda s, c: c[0] in "QJ9",
    "a pinochle card": lambda s, c: c in ("QS", "JD"),
    "the queen of spades": lambda s, c: c == "QS",
    "a side king or queen": lambda s, c: c[0] in "KQ" and c[1] != s.trump,
    "a trump below the ten": lambda s, c: c[0] in "KQJ9" and c[1] == s.trump,
    "a card above the king": lambda s, c: c[0] in "AT",
    "a top card": lambda s, c: not any(o[1] == c[1] and rank(o) > rank(c) for o in s.out),
    "a winner": lambda s, c: s.beats(c),
    "a loser": lambda s, c: not s.beats(c),
    "a singleton": lambda s, c: s.length(c[1]) == 1,
    "a duplicate": lambda s, c: s.hand.count(c) > 1,
    "a card whose twin is out": lambda s, c: c in s.out,
    "a card that matches the card led": lambda s, c: c == s.led,
    "a card of the suit led": lambda s, c: c[1] == s.led[1],
    "a card of your longest suit": lambda s, c: s.length(c[1]) == max(map(s.length, "SHDC")),
    "a card of your longest side suit": lambda s, c: (
        c[1] != s.trump and s.length(c[1]) == max(s.side_lengths())
    ),
    "a card of your shortest side suit": lambda s, c: (
        c[1] != s.trump and s.length(c[1]) == min(s.side_lengths())
    ),
    "a card of a suit with your ace": lambda s, c: f"A{c[1]}" in s.hand,
    "a card of a suit without your ace": lambda s, c: f"A{c[1]}" not in s.hand,
    "a card of a suit with an ace out": lambda s, c: f"A{c[1]}" in s.out,
    "a card of a suit with no ace out": lambda s, c: f"A{c[1]}" not in s.out,
    "a card of a suit of at most 2 cards": lambda s, c: s.length(c[1]) <= 2,
    "a card of a suit of at least 4 cards": lambda s, c: s.length(c[1]) >= 4,
    "a card of a suit where you are longer": lambda s, c: s.length(c[1]) > s.length(c[1], s.out),
    "a card of a suit in which partner played a king under your ace": lambda s, c: (
        f"K{c[1]}" in s.under_my_aces()
    ),
}
IN_PLAY = {
    "you are the bidder": lambda s: s.seat == s.bidder,
    "you are the bidder's partner": lambda s: s.partner == s.bidder,
    "you are defending": lambda s: s.bidder not in (s.seat, s.partner),
    "you play second": lambda s: len(s.trick) == 1,
    "you play last": lambda s: len(s.trick) == s.seats - 1,
    "partner led": lambda s: s.trick[0][0] == s.partner,
    "a side ace is led": lambda s: s.led[0] == "A" and s.led[1] != s.trump,
    "partner is winning": lambda s: s.winner[0] == s.partner,
    "an opponent is winning": lambda s: s.winner[0] != s.partner,
    "you can win": lambda s: any(map(s.beats, s.legal)),
    "you cannot win": lambda s: not any(map(s.beats, s.legal)),
    "you can win in suit": lambda s: any(s.beats(c) and c[1] == s.led[1] for c in s.hand),
    "you are out of the suit led": lambda s: not s.length(s.led[1]),
    "the trick has a counter": lambda s: any(card[0] in "ATK" for _, card in s.trick),
    "the trick has no counter": lambda s: all(card[0] in "QJ9" for _, card in s.trick),
    "you hold no trump": lambda s: not s.length(s.trump),
    "you hold at least 3 trumps": lambda s: s.length(s.trump) >= 3,
    "you hold at most 1 ace": lambda s: sum(card[0] == "A" for card in s.hand) <= 1,
    "a trump ace is out": lambda s: f"A{s.trump}" in s.out,
    "at least 4 trumps are out": lambda s: s.length(s.trump, s.out) >= 4,
    "you hold more trumps than are out": lambda s: s.length(s.trump) > s.length(s.trump, s.out),
    "from trick 5": lambda s: len(s.tricks) >= 5,
    "before trick 5": lambda s: len(s.tricks) < 5,
    "the stock lasts": lambda s: len(s.tricks) <= 12,
    "trump is spades or diamonds": lambda s: s.trump in "SD",
    "you hold a marriage": lambda s: any({f"K{t}", f"Q{t}"} <= {*s.hand} for t in "SHDC"),
    "you hold a run": lambda s: all(r + s.trump in s.hand for r in "ATKQJ"),
    "you hold aces around": lambda s: all(f"A{suit}" in s.hand for suit in "SHDC"),
}
IN_THE_AUCTION = {
    "no one has bid": lambda s: not s.bids,
    "the bid is at least 53": lambda s: bool(s.bids) and s.bids[-1][1] >= 53,
    "both opponents have passed": lambda s: all(
        s.has_passed(seat) for seat in {*range(s.seats)} - {s.seat, s.partner}
    ),
    "you dealt": lambda s: s.dealer == s.seat,
    "partner dealt": lambda s: s.dealer == s.partner,
    "partner has bid": lambda s: s.partner in dict(s.bids),
    "partner has passed": lambda s: s.has_passed(s.partner),
    "partner holds the bid": lambda s: bool(s.bids) and s.bids[-1][0] == s.partner,
    "partner opened 52": lambda s: s.bids[:1] == [(s.partner, 52)],
    "you hold a run": lambda s: any(all(r + t in s.hand for r in "ATKQJ") for t in "SHDC"),
}


@cache
def positions(game):
    rules = load_rules(game)
    program = Program(rules, [load_strategy("book", rules)] * rules.sides)
    found = []
    for batch, _ in Batch.dealt(rules, Dealing(3), range(60)).turns(program):
        if batch.decision in ("bid", "play") and len(some := batch.take(batch.has_choice)):
            moment = "call" if batch.decision == "bid" else "follow" if batch.position else "lead"
            found.append((some, moment, [*map(Seen, turns_in(some, np.arange(len(some))))]))
    return found


def answers(part, text, moments):
    """The phrase's value wherever it means something, with the turn."""
    said = phrase(part, text)
    value = substituted(said.meaning, {AMONG: TRUE})
    for game in GAMES:
        for batch, moment, turns in positions(game):
            if moment in moments and not meaningless(said, [moment], batch.rules):
                yield from zip(evaluate(batch, [value])[0].tolist(), turns, strict=True)


@pytest.mark.parametrize("text", KINDS)
def test_a_kind_of_card_is_what_its_words_say(text):
    pairs = {
        (bool(bits >> CARDS.index(card) & 1), KINDS[text](seen, card))
        for bits, seen in answers("cards", text, ("lead", "follow"))
        for card in seen.hand
    }
    assert pairs == {(True, True), (False, False)}


@pytest.mark.parametrize(
    ("text", "means", "moments"),
    [(text, means, ("lead", "follow")) for text, means in IN_PLAY.items()]
    + [(text, means, ("call",)) for text, means in IN_THE_AUCTION.items()],
    ids=[*IN_PLAY, *IN_THE_AUCTION],
)
def test_a_condition_holds_when_its_words_do(text, means, moments):
    pairs = {(bool(truth), means(seen)) for truth, seen in answers("condition", text, moments)}
    assert pairs == {(True, True), (False, False)}


@pytest.mark.parametrize("game", GAMES)
def test_each_words_example_reads_back_and_plays_in_silence(game, capfd):
    rules = load_rules(game)
    sentences = [s for word in WORDS.get().values() if (s := example(word, rules))]
    assert all(Reader(each.text()).sentences() == [each] for each in sentences)
    for start in range(0, len(sentences), 50):
        tips = dict.fromkeys(tip_of((each,)) for each in sentences[start : start + 50])
        program = Program(rules, [alone([*tips], rules, "all")] * rules.sides)
        assert len(Batch.dealt(rules, Dealing(0), range(8)).play_on(program).deals) == 8
    assert "remark" not in capfd.readouterr().err


def test_every_word_means_something_at_some_table():
    tables = [*map(load_rules, (*GAMES, "auction"))]
    assert not [w.wording for w in WORDS.get().values() if not any(example(w, t) for t in tables)]
