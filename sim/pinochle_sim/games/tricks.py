"""What all the games share: dealing, following, and winning tricks.

Holding the suit led, play it; otherwise trump; otherwise anything. Among those cards, beat the
winning one if you can, when `must_beat` says so. The highest trump wins, else the highest card of
the suit led, and of equal cards the first.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace

from pinochle_sim.cards.cardsets import (
    ACES,
    ALL_CARDS,
    JACKS,
    KINGS,
    NINES,
    NO_CARDS,
    QUEENS,
    TENS,
    above,
    first,
    length,
    lowest,
    minus,
    plus,
    suits,
)
from pinochle_sim.cards.sets import Cards, Hand, helper, stirred
from pinochle_sim.model.layout import BySeat, Value
from pinochle_sim.model.script import Stage, Step
from pinochle_sim.model.seating import ally_of, seat_after, side_of
from pinochle_sim.model.state import SET, Deal, TableRules
from pinochle_sim.rules.house import MUST_BEAT, Rules

ON_TRUMP_LEADS, ALWAYS = MUST_BEAT.index("trump"), MUST_BEAT.index("always")


def dealing(rules: Rules) -> Iterator[Step]:
    for position in range(rules.hand_size):
        yield Step(deal_a_round, position=position)


def trick_play(rules: Rules, trick: int) -> Iterator[Step]:
    """One trick, under the rules of following."""
    yield Step(offer_leads, (Stage.PLAY,), trick)
    yield from card_played(Step(lead_legal_card, (), trick))
    for position in range(1, rules.seats):
        yield Step(offer_legal_cards, (Stage.TAKE, Stage.PLAY), trick, position)
        yield from card_played(Step(follow_with_legal_card, (), trick, position))
    yield Step(collect_trick, trick=trick)


def card_played(play: Step) -> Iterator[Step]:
    """A card's play, and then the records of it, which not every strategy reads."""
    yield play
    yield replace(play, kernel=note_played, keeps=("played", "plays"))
    yield replace(play, kernel=note_no_longer_shown, keeps=("shown",))
    if play.position == 0:
        yield replace(play, kernel=note_leader, keeps=("leaders", "leads"))
    else:
        yield replace(play, kernel=note_under_ace, keeps=("under_aces",))


def deal_a_round(deal: Deal) -> None:
    deal_a_card(deal, 0)
    deal_a_card(deal, 1)
    deal_a_card(deal, 2)
    deal_a_card(deal, 3)


@helper
def deal_a_card(deal: Deal, seat: int) -> None:
    card = deal.pack[seat * deal.rules.hand_size + deal.now.position]
    deal.hands[seat] = plus(deal.hands[seat], card if seat < deal.rules.seats else NO_CARDS)


@helper
def whole_pack(rules: TableRules) -> Hand:
    extra = rules.pack if rules.copies == 4 else NO_CARDS
    return Hand(rules.pack, rules.pack, extra, extra)


@helper
def card_points(card: Cards, rules: TableRules) -> int:
    """What one card counts in a trick."""
    low = rules.nine * bool(card & NINES) | rules.jack * bool(card & JACKS)
    middle = rules.queen * bool(card & QUEENS) | rules.king * bool(card & KINGS)
    return low | middle | rules.ten * bool(card & TENS) | rules.ace * bool(card & ACES)


@helper
def last_resort(cards: Cards, trump: Cards) -> Cards:
    """What is chosen when the tips leave several: the lowest rank, non-trump first, ♠ ♥ ♦ ♣."""
    low = lowest(cards)
    return first(low & ~trump or low)


@helper
def note_choice(deal: Deal, choice: int) -> None:
    """Fold a choice into the trail, which tells whether two strategies played a deal alike."""
    deal.chosen, deal.trail = choice, stirred(deal.trail + choice)


@helper
def give_turn(deal: Deal, seat: int) -> None:
    deal.turn = seat
    deal.hand = deal.hands[seat]


@helper
def is_played(deal: Deal) -> bool:
    """False once the hand is void, thrown in, or lost for want of a marriage."""
    return deal.outcome <= SET


@helper
def beaters_of(card: Cards, trump: Cards) -> Cards:
    """Every card that would take a trick from this one."""
    return above(card) | (NO_CARDS if card & trump else trump)


@helper
def must_beat(led: Cards, trump: Cards, rules: TableRules) -> bool:
    return (rules.must_beat == ALWAYS) | ((rules.must_beat == ON_TRUMP_LEADS) & bool(led & trump))


@helper
def _following(hand: Cards, suit_led: Cards, trump: Cards, duty: Cards) -> Cards:
    cards = hand & suit_led or hand & trump or hand
    return cards & duty or cards


@helper
def following(hand: Cards, led: Cards, trump: Cards, duty: Cards) -> Cards:
    """The cards that may follow a lead. `duty` is those that the duty to beat calls for."""
    return _following(hand, suits(led), trump, duty)


@helper
def duty_to_beat(deal: Deal) -> Cards:
    in_suit = deal.rules.beat_suit_after_ruff & (deal.rules.must_beat == ALWAYS)
    tops = deal.suit_led & _after(deal.top_of_suit)
    duty = deal.beaters | (tops if in_suit else NO_CARDS)
    return duty if must_beat(deal.suit_led, deal.trump, deal.rules) else NO_CARDS


@helper
def duty_to_lead(deal: Deal) -> Cards:
    must_lead_trump = deal.rules.lead_trump_first & (deal.now.trick == 0)
    return deal.trump & (ALL_CARDS if must_lead_trump else NO_CARDS)


def offer_leads(deal: Deal) -> None:
    give_turn(deal, deal.leader)
    hand = deal.hand.once if is_played(deal) else NO_CARDS
    deal.choices = hand & duty_to_lead(deal) or hand


def lead_legal_card(deal: Deal) -> None:
    card, duty = last_resort(deal.choices, deal.trump), duty_to_lead(deal)
    note_lack(deal, NO_CARDS if card & duty else duty)
    deal.first_lead = deal.first_lead or card
    lead(deal, card)


def offer_legal_cards(deal: Deal) -> None:
    give_turn(deal, seat_after(deal.leader, deal.now.position, deal.rules))
    hand = deal.hand.once if is_played(deal) else NO_CARDS
    deal.choices = _following(hand, deal.suit_led, deal.trump, duty_to_beat(deal))


def follow_with_legal_card(deal: Deal) -> None:
    card = first(deal.choices)  # the last resort, since trumps are never offered with other cards
    note_lack(deal, denied_by(deal, card))
    follow(deal, card)


@helper
def denied_by(deal: Deal, card: Cards) -> Cards:
    """The cards that a follower cannot hold, or the rules would have made him play one instead."""
    suit, trump, duty = deal.suit_led, deal.trump, duty_to_beat(deal)
    unbeaten = NO_CARDS if card & duty else duty
    return suit & unbeaten if card & suit else suit | (trump & unbeaten if card & trump else trump)


@helper
def note_lack(deal: Deal, cards: Cards) -> None:
    change_one(deal.lacks, deal.turn, union, cards)


@helper
def union(cards: Cards, more: Cards) -> Cards:
    return cards | more


@helper
def _after(card: Cards) -> Cards:
    """Every card later in the pack's order. Of its own suit, those are the higher ones."""
    return Cards(-2 * card.bits)


@helper
def lead(deal: Deal, card: Cards) -> None:
    suit = suits(card)
    deal.led = deal.top_of_suit = deal.winning_card = card
    deal.suit_led, deal.winner = suit, deal.turn
    deal.beaters = (suit & _after(card)) | (deal.trump & ~suit)
    deal.pot = card_points(card, deal.rules)
    _part_with(deal, card)


@helper
def follow(deal: Deal, card: Cards) -> None:
    trump, in_suit, later = deal.trump, card & deal.suit_led, _after(card)
    wins = ALL_CARDS if card & deal.beaters else NO_CARDS
    deal.top_of_suit = Cards(max(deal.top_of_suit.bits, in_suit.bits))
    deal.winning_card = (card & wins) | (deal.winning_card & ~wins)
    deal.winner += (deal.turn - deal.winner) * bool(wins)
    # Whatever wins now must beat this card too.
    deal.beaters &= trump & later if card & trump else trump | later if in_suit else ALL_CARDS
    deal.pot += card_points(card, deal.rules)
    _part_with(deal, card)


@helper
def play_card(deal: Deal, card: Cards) -> None:
    """Lead a card or follow with it, whichever is due."""
    if deal.led:
        follow(deal, card)
    else:
        lead(deal, card)


@helper
def _part_with(deal: Deal, card: Cards) -> None:
    deal.hands[deal.turn] = minus(deal.hand, card)
    deal.unplayed = minus(deal.unplayed, card)
    note_choice(deal, card.bits)


def note_played(deal: Deal) -> None:
    change_one(deal.played, deal.turn, plus, Cards(deal.chosen))
    deal.plays[deal.now.trick * deal.rules.seats + deal.now.position] = Cards(deal.chosen)


def note_leader(deal: Deal) -> None:
    deal.leaders[deal.now.trick] = deal.leader
    change_one(deal.leads, deal.leader, union, deal.led)


def note_under_ace(deal: Deal) -> None:
    is_allys = deal.turn == ally_of(deal.leader, deal.bidder, deal.rules)
    card = Cards(deal.chosen) & deal.suit_led if is_allys & bool(deal.led & ACES) else NO_CARDS
    change_one(deal.under_aces, deal.leader, union, card)


def note_no_longer_shown(deal: Deal) -> None:
    change_one(deal.shown, deal.turn, minus, Cards(deal.chosen))


@helper
def change_one(
    hands: BySeat[Value], seat: int, change: Callable[[Value, Cards], Value], card: Cards
) -> None:
    # Lanes differ in their seat, so changing all four hands is quicker than picking one.
    hands[0] = change(hands[0], card if seat == 0 else NO_CARDS)
    hands[1] = change(hands[1], card if seat == 1 else NO_CARDS)
    hands[2] = change(hands[2], card if seat == 2 else NO_CARDS)
    hands[3] = change(hands[3], card if seat == 3 else NO_CARDS)


@helper
def add_to_one(figures: BySeat[int], seat: int, amount: int) -> None:
    figures[0] += amount * (seat == 0)
    figures[1] += amount * (seat == 1)
    figures[2] += amount * (seat == 2)
    figures[3] += amount * (seat == 3)


def collect_trick(deal: Deal) -> None:
    bonus = deal.rules.last_trick if deal.now.trick == deal.rules.tricks - 1 else 0
    add_to_one(deal.points, side_of(deal.winner, deal.rules), (deal.pot + bonus) * is_played(deal))
    add_to_one(deal.tricks, deal.winner, is_played(deal))
    deal.leader = deal.winner
    deal.pot = 0
    deal.led = deal.winning_card = deal.beaters = NO_CARDS


@helper
def note_trump_lengths(deal: Deal) -> None:
    deal.trump_length[0] = length(deal.hands[0], deal.trump)
    deal.trump_length[1] = length(deal.hands[1], deal.trump)
    deal.trump_length[2] = length(deal.hands[2], deal.trump)
    deal.trump_length[3] = length(deal.hands[3], deal.trump)
