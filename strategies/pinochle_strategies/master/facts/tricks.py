"""Playing a card under the rules of following."""

from typing import NamedTuple

from pinochle_sim.cards.cardsets import (
    ACES,
    COUNTERS,
    JACKS,
    NINES,
    NO_CARDS,
    TENS,
    above,
    below,
    count,
    either,
    first,
    highest,
    length,
    suits,
)
from pinochle_sim.cards.sets import Cards, Hand, helper, small
from pinochle_sim.compiler.vectors import Of
from pinochle_sim.model.seating import partner_of, side_of
from pinochle_sim.model.view import View
from pinochle_strategies.helpers import points_needed
from pinochle_strategies.master.facts.common import (
    Facts,
    aces_and_tens,
    kings_and_queens,
    places_to,
    rank_of,
    seats_on,
    usual,
)

LEADING, FOLLOWING = 0, 1


class Other(NamedTuple):
    """Another seat. One that the table lacks holds nothing."""

    known: Hand
    could_hold: Cards
    ruffs: Cards  # the suits that it is out of, while it may have trump
    is_to_play: bool
    played: Hand


class Known(NamedTuple):
    out: Hand
    left: Other
    across: Other  # partner; among three, the player on the right
    right: Other
    role: Of  # where the bidder sits
    winner: Of


@helper
def _other(view: View, places: int, unseen: Cards) -> Other:
    seat = seats_on(view, places)
    known = either(view.shown[seat], view.given) if places == 2 else view.shown[seat]
    could_hold = (unseen & ~view.lacks[seat] | known.once) if seat >= 0 else NO_CARDS
    ruffs = ~(suits(could_hold) | view.trump) if could_hold & view.trump else NO_CARDS
    is_to_play = view.position + places < view.rules.seats
    return Other(known, could_hold, ruffs, is_to_play, view.played[seat])


@helper
def _meld_of(view: View, seat: int) -> int:
    meld = small(view.meld[seat] + view.meld[partner_of(seat, view.rules)])
    return meld if meld >= view.rules.minimum_meld else 0


@helper
def _to_save(view: View, seat: int) -> Facts:
    """What a seat's side must still take to save its meld, and how much is at stake."""
    side = side_of(seat, view.rules)
    need = (
        0 if side == side_of(view.bidder, view.rules) else view.rules.save_meld - view.points[side]
    )
    return Of((usual(view, need) + 1) // 2, 11), Of(usual(view, _meld_of(view, seat) + 7) // 8, 7)


@helper
def _threat(view: View, other: Other) -> Facts:
    trumps = Of(length(other.known, view.trump), 6), other.could_hold & view.trump
    return (
        trumps,
        other.is_to_play,
        other.could_hold & suits(view.led) & view.beaters,
        other.ruffs & view.led,
    )


@helper
def situation(view: View) -> tuple[int, Known, Facts]:
    rules, hand, trump, out, unseen = (
        view.rules,
        view.hand,
        view.trump,
        view.outstanding,
        view.unseen.once,
    )
    left, across, right = _other(view, 1, unseen), _other(view, 2, unseen), _other(view, 3, unseen)
    role, winner = (
        places_to(view, view.bidder),
        places_to(view, -1 if view.leading else view.winner),
    )
    need = points_needed(view) - view.points[side_of(view.bidder, rules)]
    spare = rules.trick_points - view.points[0] - view.points[1] - view.points[2] - need
    trumps, bosses = length(hand, trump), hand & ~below(out)
    tricks_left, position = Of(rules.tricks - view.trick, 20), Of(view.position, 4)
    pot = Of(usual(view, view.points_in_trick) // (1 if rules.has_auction else 4), 4)
    known = Known(out, left, across, right, role, winner)
    return (
        LEADING if view.leading else FOLLOWING,
        known,
        (
            (tricks_left, position),
            (tricks_left, Of(trumps, 9)),
            (role, position, winner),
            (Of(trumps, 10), Of(length(out, trump), 14)),
            (Of(usual(view, need), 26), role),
            (Of(usual(view, spare) + 1, 20), Of(need, 2), role),
            _to_save(view, view.seat),
            _to_save(view, seats_on(view, 1)),
            (pot, rank_of(view.winning_card), view.winning_card & trump, view.led & trump, winner),
            (
                Of(count(out & above(view.winning_card)), 6),
                Of(length(out, suits(view.led)), 8),
                winner,
            ),
            (
                Of(count(bosses & ~trump), 7),
                Of(count(bosses & trump), 5),
                Of(count(hand & COUNTERS & below(out)), 6),
            ),
            _threat(view, left),
            _threat(view, across),
            _threat(view, right),
        ),
    )


@helper
def _holding(other: Other, suit: Cards) -> Of:
    """Whether a seat is out of a suit and can trump or not, may have it, has it, or has its ace."""
    has = 2 + bool(other.known & suit) + bool(other.known & suit & ACES)
    return Of(has if other.could_hold & suit else int(bool(other.ruffs & suit)), 5)


@helper
def suit(view: View, known: Known, suit: Cards) -> tuple[bool, Facts]:
    hand, out = view.hand, known.out
    held, others = length(hand, suit), length(out, suit)
    return bool(suit & view.trump), (
        (aces_and_tens(hand, suit), Of(held, 9)),
        (aces_and_tens(hand, suit), aces_and_tens(out, suit)),
        (kings_and_queens(hand, suit), kings_and_queens(out, suit)),
        (Of(held, 8), Of(others, 15)),
        (_holding(known.left, suit), _holding(known.across, suit), _holding(known.right, suit)),
        (
            Of(length(known.left.known, suit), 4),
            Of(length(known.across.known, suit), 4),
            Of(length(known.right.known, suit), 4),
        ),
    )


@helper
def _beats(other: Other, card: Cards, led: Cards) -> Of:
    """Whether a seat still to play cannot beat a card, may, is known able to, or would trump it."""
    if not other.is_to_play:
        return Of(0, 4)
    higher = above(card)
    if other.ruffs & led and card & led:
        return Of(3, 4)
    follows = bool(card & led) or bool(other.ruffs & led)
    return Of(follows * (bool(other.could_hold & higher) + bool(other.known & higher)), 4)


@helper
def option(view: View, known: Known, option: int) -> Facts:
    card, hand, out = Cards(1 << option), view.hand, known.out
    suit, rank, is_trump = suits(card), rank_of(card), bool(card & view.trump)
    wins = view.leading or bool(card & view.beaters)
    best, led = card if wins else view.winning_card, suits(view.led or card)
    higher, held = count(out & above(card)), length(hand, suit)
    next_out = first(out & above(card)) or highest(suit)
    equals = hand & suit & below(next_out) & ~below(highest(out & below(card)) | suit & NINES)
    behind = (
        _beats(known.left, best, led),
        _beats(known.across, best, led),
        _beats(known.right, best, led),
    )
    tops = view.recent_tricks[1]
    return (
        (rank, is_trump, wins, known.winner, Of(view.position, 4)),
        (rank, is_trump, Of(count(hand & card), 3), Of(count(out & card), 3), Of(higher, 5)),
        (rank, is_trump, Of(held, 8), Of(count(hand & above(card)), 4)),
        (behind, wins, Of(bool(card & COUNTERS) + bool(card & ACES), 3)),
        (
            Of(higher, 4),
            Of(count(out & below(card)), 7),
            Of(count(out & below(card) & COUNTERS), 4),
            is_trump,
        ),
        (rank, is_trump, wins, Of((view.rules.tricks - view.trick + 1) // 2, 10)),
        (rank, is_trump, known.role, card & led, Of(count(equals), 3)),
        (
            Of(count(out & suit & (NINES | JACKS)), 4),
            Of(count(out & suit & ~(ACES | TENS)), 5),
            Of(count(out & suit & TENS), 3),
            rank,
        ),
        (
            Of(length(known.left.played, suit), 4),
            Of(length(known.across.played, suit), 4),
            suit & tops[0],
            view.recent_leaders[1] == view.partner,
            view.shown[view.seat] & card,
        ),
    )
