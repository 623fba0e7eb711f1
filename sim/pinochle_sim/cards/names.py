"""Cards as people write them: rank then suit, with ten as T."""

from collections.abc import Iterable

RANKS = "9JQKTA"  # low to high
SUITS = "SHDC"
SUIT_NAMES = dict(zip(SUITS, ("spades", "hearts", "diamonds", "clubs"), strict=True))
SUIT_SYMBOLS = dict(zip(SUITS, "♠♥♦♣", strict=True))
RANK_NAMES = dict(zip(RANKS, ("nine", "jack", "queen", "king", "ten", "ace"), strict=True))

# A card's place here is its bit in a set of cards, so the lowest bit is the lowest card.
CARDS = tuple(rank + suit for rank in RANKS for suit in SUITS)
_PLACE_IN_A_HAND = {card: (SUITS.index(card[1]), -RANKS.index(card[0])) for card in CARDS}


def in_order(cards: Iterable[str]) -> list[str]:
    """Sort as a player would: suit by suit, high to low."""
    return sorted(cards, key=_PLACE_IN_A_HAND.__getitem__)


def show_card(card: str) -> str:
    """Write "TS" as 10♠."""
    return card[0].replace("T", "10") + SUIT_SYMBOLS[card[1]]


def show_cards(cards: Iterable[str]) -> str:
    """Write cards in order, as A♠ 10♠ Q♥."""
    return " ".join(show_card(card) for card in in_order(cards)) or "no cards"


def show_hand(cards: Iterable[str]) -> str:
    """Write a hand compactly, as ♠ATK ♥QQ ♣9."""
    held = in_order(cards)
    ranks = {suit: "".join(card[0] for card in held if card[1] == suit) for suit in SUITS}
    return " ".join(SUIT_SYMBOLS[suit] + ranks[suit] for suit in SUITS if ranks[suit])
