"""What all the games share: dealing, following, and winning tricks.

Holding the suit led, play it; otherwise trump; otherwise anything. Among those cards, beat the
winning one if you can, when `must_beat` says so. The highest trump wins, else the highest card of
the suit led, and of equal cards the first.
"""

from collections.abc import Callable, Iterator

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
from pinochle_sim.model.layout import BySeat
from pinochle_sim.model.script import Stage, Step
from pinochle_sim.model.seating import seat_after, side_of
from pinochle_sim.model.state import SET, Deal, TableRules
from pinochle_sim.rules.house import MUST_BEAT, Rules

ON_TRUMP_LEADS, ALWAYS = MUST_BEAT.index("trump"), MUST_BEAT.index("always")


def dealing(rules: Rules) -> Iterator[Step]:
    for position in range(rules.hand_size):
        yield Step(deal_a_round, position=position)


def trick_play(rules: Rules, trick: int) -> Iterator[Step]:
    """One trick, under the rules of following."""
    for position in range(rules.seats):
        stages = (Stage.TAKE, Stage.PLAY) if position else (Stage.PLAY,)
        yield Step(offer_legal_cards, stages, trick, position)
        yield Step(play_legal_card, (), trick, position)
    yield Step(collect_trick, trick=trick)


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
    return rules.must_beat == ALWAYS or (rules.must_beat == ON_TRUMP_LEADS and bool(led & trump))


@helper
def following(hand: Cards, led: Cards, trump: Cards, duty: Cards) -> Cards:
    """The cards that may follow a lead. `duty` is those that the duty to beat calls for."""
    cards = hand & suits(led) or hand & trump or hand
    return cards & duty or cards


@helper
def duty_to_beat(deal: Deal) -> Cards:
    in_suit = deal.rules.beat_suit_after_ruff and deal.rules.must_beat == ALWAYS
    duty = deal.beaters | (above(deal.top_of_suit) if in_suit else NO_CARDS)
    return duty if must_beat(deal.led, deal.trump, deal.rules) else NO_CARDS


@helper
def must_lead_trump(deal: Deal) -> bool:
    return deal.rules.lead_trump_first and deal.now.trick == 0


def offer_legal_cards(deal: Deal) -> None:
    give_turn(deal, seat_after(deal.leader, deal.now.position, deal.rules))
    hand = deal.hand.once if is_played(deal) else NO_CARDS
    if deal.now.position > 0:
        cards = following(hand, deal.led, deal.trump, duty_to_beat(deal))
    else:
        cards = hand & (deal.trump if must_lead_trump(deal) else ALL_CARDS) or hand
    deal.choices = cards


def play_legal_card(deal: Deal) -> None:
    card = last_resort(deal.choices, deal.trump)
    deal.lacks[deal.turn] |= denied_by(deal, card)
    play_card(deal, card)


@helper
def denied_by(deal: Deal, card: Cards) -> Cards:
    """The cards that a player cannot hold, or the rules would have made him play one instead."""
    if deal.now.position == 0:
        return deal.trump if must_lead_trump(deal) and not card & deal.trump else NO_CARDS
    suit, duty = suits(deal.led), duty_to_beat(deal)
    void = NO_CARDS if card & suit else suit | (NO_CARDS if card & deal.trump else deal.trump)
    return void | (NO_CARDS if card & duty else duty & suits(card))


@helper
def play_card(deal: Deal, card: Cards) -> None:
    # Before the lead, nothing is led or winning, so the card played fills every role.
    seat, led, top, best = deal.turn, deal.led, deal.top_of_suit, deal.winning_card
    wins = card & deal.beaters or (NO_CARDS if led else card)
    deal.led = led or card
    deal.top_of_suit = card & above(top) or top or card
    deal.winning_card = wins or best
    deal.winner += (seat - deal.winner) * bool(wins)
    deal.beaters = beaters_of(wins or best, deal.trump)
    deal.pot += card_points(card, deal.rules)

    # Field by field: seat by seat, the vector code runs out of registers.
    change_one(deal.hands, seat, minus, card)
    change_one(deal.shown, seat, minus, card)
    change_one(deal.played, seat, plus, card)
    deal.unplayed = minus(deal.unplayed, card)
    deal.plays[deal.now.trick * deal.rules.seats + deal.now.position] = card
    note_choice(deal, card.bits)


@helper
def change_one(
    hands: BySeat[Hand], seat: int, change: Callable[[Hand, Cards], Hand], card: Cards
) -> None:
    # Lanes differ in their seat, so changing all four hands is quicker than picking one.
    hands[0] = change(hands[0], card if seat == 0 else NO_CARDS)
    hands[1] = change(hands[1], card if seat == 1 else NO_CARDS)
    hands[2] = change(hands[2], card if seat == 2 else NO_CARDS)
    hands[3] = change(hands[3], card if seat == 3 else NO_CARDS)


def collect_trick(deal: Deal) -> None:
    bonus = deal.rules.last_trick if deal.now.trick == deal.rules.tricks - 1 else 0
    deal.points[side_of(deal.winner, deal.rules)] += deal.pot + bonus if is_played(deal) else 0
    deal.tricks[deal.winner] += is_played(deal)
    deal.leaders[deal.now.trick] = deal.leader
    deal.leader = deal.winner
    deal.pot = 0
    deal.led = deal.top_of_suit = deal.winning_card = deal.beaters = NO_CARDS


@helper
def note_trump_lengths(deal: Deal) -> None:
    deal.trump_length[0] = length(deal.hands[0], deal.trump)
    deal.trump_length[1] = length(deal.hands[1], deal.trump)
    deal.trump_length[2] = length(deal.hands[2], deal.trump)
    deal.trump_length[3] = length(deal.hands[3], deal.trump)
