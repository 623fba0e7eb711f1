"""Random draws for tips, keyed by the seed, the deal, the seat, the decision and the tip."""

from pinochle_sim.cards.cardsets import NINES, count, first, suits
from pinochle_sim.cards.sets import Cards, count_bits, helper, stirred
from pinochle_sim.model.view import View


@helper
def roll(view: View, sides: int) -> int:
    """A whole number from 0 up to `sides` (at most 256). A tip gets one roll a decision."""
    deal = view._deal
    decision = (deal.calls << 12) + (deal.now.step << 2) + view.seat
    bits = stirred(deal.luck + decision * 0x9E3779B9 + deal.now.salt)
    return (bits & 0xFFFFFF) * sides >> 24 & 0xFF


@helper
def nth_bit(bits: int, n: int) -> int:
    """The nth lowest set bit, from 0, by halving."""
    shift = 0
    for half in (16, 8, 4, 2, 1):
        shift += half if count_bits(bits & (1 << shift + half) - 1) <= n else 0
    return bits & 1 << shift


@helper
def any_card(view: View, cards: Cards) -> Cards:
    """One of these cards, at random."""
    return Cards(nth_bit(cards.bits, roll(view, count(cards))))


@helper
def any_suit(view: View, cards: Cards) -> Cards:
    """Every card of one of these cards' suits, drawn at random."""
    left = suits(cards) & NINES  # one card stands for each suit
    skipped = roll(view, count(left))
    left &= ~first(left) if skipped > 0 else left
    left &= ~first(left) if skipped > 1 else left
    left &= ~first(left) if skipped > 2 else left
    return suits(first(left))
