"""Two-handed Pinochle.

The upcard names trump. For twelve tricks any card may be played, and the winner scores his dix,
may lay one meld, and draws first. Then the melds are picked up and the rules of following apply.
"""

from collections.abc import Iterator

from pinochle_sim.cards.cardsets import ALL_CARDS, NINES, NO_CARDS, either, minus, plus, suits
from pinochle_sim.cards.sets import Cards, Hand, Melds, helper
from pinochle_sim.games.counting import ONE_DIX
from pinochle_sim.games.laying import (
    ALL_MELDS,
    DECLINE,
    NO_COPIES,
    NO_MELDS,
    cards_of,
    double_to_play_for,
    fresh_cards,
    joined,
    lay,
    layable_melds,
    pick_up,
    tally_of,
    turned_up,
    unmade,
    value_of,
)
from pinochle_sim.games.tricks import (
    add_to_one,
    card_played,
    collect_trick,
    dealing,
    follow,
    give_turn,
    last_resort,
    lead,
    note_choice,
    note_trump_lengths,
    trick_play,
    whole_pack,
)
from pinochle_sim.model.script import Stage, Step
from pinochle_sim.model.state import Deal
from pinochle_sim.rules.house import Rules

STOCK_TRICKS = 12
EARLY_TRICKS = 4
TOP_OF_STOCK, UPCARD = 24, 47  # places in the pack


def script(rules: Rules) -> Iterator[Step]:
    yield from dealing(rules)
    yield Step(turn_upcard)
    for trick in range(STOCK_TRICKS):
        yield from stock_trick(trick)
    yield Step(pick_up_melds)
    yield Step(count_trumps)
    for trick in range(STOCK_TRICKS, rules.tricks):
        yield from trick_play(rules, trick)
    yield Step(score_hand)


def stock_trick(trick: int) -> Iterator[Step]:
    yield Step(offer_any_card, (Stage.KEEP, Stage.PLAY), trick, 0, stock_lasts=True)
    yield from card_played(Step(lead_any_card, (), trick, 0, stock_lasts=True))
    yield Step(offer_any_card, (Stage.KEEP, Stage.TAKE, Stage.PLAY), trick, 1, stock_lasts=True)
    yield from card_played(Step(follow_with_any_card, (), trick, 1, stock_lasts=True))
    yield Step(collect_trick, (), trick, stock_lasts=True)
    yield Step(score_dix, (), trick, stock_lasts=True)
    yield Step(offer_melds, (Stage.MELD,), trick, stock_lasts=True)
    yield Step(lay_meld, (), trick, stock_lasts=True)
    yield Step(draw_cards, (), trick, stock_lasts=True)


def turn_upcard(deal: Deal) -> None:
    deal.upcard = deal.pack[UPCARD]
    deal.trump = suits(deal.upcard)
    deal.unplayed = whole_pack(deal.rules)
    deal.bidder, deal.leader = -1, 1 - deal.dealer
    credit_dix(deal, deal.dealer, 1 if deal.upcard & NINES else 0)


@helper
def credit_dix(deal: Deal, seat: int, times: int) -> None:
    add_to_one(deal.meld, seat, times * deal.rules.dix[1])
    add_to_one(deal.tally, seat, times * ONE_DIX)


def offer_any_card(deal: Deal) -> None:
    give_turn(deal, deal.leader ^ deal.now.position)
    deal.choices = deal.hand.once
    look_for_melds(deal)


@helper
def look_for_melds(deal: Deal) -> None:
    """Note what the player whose turn it is could lay, and which cards he might keep for more."""
    deal.ready = layable_melds(deal)
    unscored_dix = fresh_cards(deal) & deal.trump & NINES
    hoped_for = unmade(deal.laid[deal.turn], deal.ready, deal.trump) | double_to_play_for(deal)
    deal.keep = (cards_of(hoped_for, deal.trump) & deal.hand) | unscored_dix


def lead_any_card(deal: Deal) -> None:
    card = last_resort(deal.choices, deal.trump)
    lead(deal, card)
    take_out(deal, card, card)


def follow_with_any_card(deal: Deal) -> None:
    card = last_resort(deal.choices, deal.trump)
    thrown = card & ~deal.beaters
    follow(deal, card)
    take_out(deal, card, thrown)


@helper
def take_out(deal: Deal, card: Cards, thrown: Cards) -> None:
    """Take a card from the hand or the table. It is `thrown` unless it is played to win."""
    seat, is_early = deal.turn, deal.now.trick < EARLY_TRICKS
    thrown &= ~deal.face_up[seat].first & (ALL_CARDS if is_early else NO_CARDS)
    deal.thrown_early[0] |= thrown if seat == 0 else NO_CARDS
    deal.thrown_early[1] |= NO_CARDS if seat == 0 else thrown
    pick_up(deal, 0, card if seat == 0 else NO_CARDS)
    pick_up(deal, 1, NO_CARDS if seat == 0 else card)


def score_dix(deal: Deal) -> None:
    """The winner exchanges one dix for a higher upcard, and shows any other."""
    seat, dix = deal.leader, deal.trump & NINES
    give_turn(deal, seat)
    unscored = fresh_cards(deal) & dix
    holds_two = bool(deal.hand.twice & dix & ~deal.face_up[seat].first)
    credit_dix(deal, seat, bool(unscored) + holds_two)

    exchanged = unscored if deal.upcard != dix else NO_CARDS
    gained = deal.upcard if exchanged else NO_CARDS
    deal.upcard = exchanged or deal.upcard
    deal.hand = plus(minus(deal.hand, exchanged), gained)
    deal.hands[seat] = deal.hand
    deal.shown[seat] = plus(deal.shown[seat], gained)
    # One nine is the upcard by now, so at most one is left to show.
    face_up = deal.face_up[seat]
    deal.face_up[seat] = joined(face_up, turned_up(face_up, fresh_cards(deal) & dix))


def offer_melds(deal: Deal) -> None:
    give_turn(deal, deal.leader)
    look_for_melds(deal)
    deal.choices = Cards((deal.ready | DECLINE).bits) if deal.ready else NO_CARDS


@helper
def chosen_meld(deal: Deal) -> Melds:
    return Melds(deal.choices.bits & -deal.choices.bits) & ALL_MELDS


def lay_meld(deal: Deal) -> None:
    seat, meld = deal.turn, chosen_meld(deal)
    add_to_one(deal.meld, seat, value_of(deal, meld))
    add_to_one(deal.tally, seat, tally_of(meld))
    lay(deal, meld)
    deal.laid[0] |= meld if seat == 0 else NO_MELDS
    deal.laid[1] |= NO_MELDS if seat == 0 else meld
    deal.last_meld = meld
    show_table(deal, 0)
    show_table(deal, 1)
    note_choice(deal, meld.bits)


@helper
def show_table(deal: Deal, seat: int) -> None:
    face_up = deal.face_up[seat]
    deal.shown[seat] = either(
        deal.shown[seat], Hand(face_up.first, face_up.second, NO_CARDS, NO_CARDS)
    )


def draw_cards(deal: Deal) -> None:
    """The winner draws first. At the last draw he shows it, and the loser takes the upcard.

    The stock is shuffled, so it is the same game if each seat has cards of its own to come. Then
    two ways of playing a deal get the same draws, and far less luck comes between them.
    """
    is_last = deal.now.trick == STOCK_TRICKS - 1
    top = deal.pack[TOP_OF_STOCK + 2 * deal.now.trick]
    upcard, next_card = deal.upcard, deal.pack[TOP_OF_STOCK + 2 * deal.now.trick + 1]
    second = upcard if is_last else next_card
    top_to_seat_one = deal.leader & (is_last | (not deal.draws_by_seat))
    draw(deal, 0, second if top_to_seat_one else top, is_last)
    draw(deal, 1, top if top_to_seat_one else second, is_last)


@helper
def draw(deal: Deal, seat: int, card: Cards, is_seen: bool) -> None:
    deal.hands[seat] = plus(deal.hands[seat], card)
    deal.shown[seat] = plus(deal.shown[seat], card if is_seen else NO_CARDS)


def pick_up_melds(deal: Deal) -> None:
    deal.face_up[0] = deal.face_up[1] = NO_COPIES
    deal.upcard = deal.keep = NO_CARDS
    deal.ready = deal.last_meld = NO_MELDS


def count_trumps(deal: Deal) -> None:
    note_trump_lengths(deal)


def score_hand(deal: Deal) -> None:
    deal.score[0] = deal.meld[0] + deal.points[0]
    deal.score[1] = deal.meld[1] + deal.points[1]
