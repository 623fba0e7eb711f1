"""The cards that make each meld."""

from pinochle_sim.cards.names import SUITS

TRUMP_MELDS = ("run", "royal_marriage", "dix")
AROUNDS = {"aces_around": "A", "kings_around": "K", "queens_around": "Q", "jacks_around": "J"}
_IN_ONE_SUIT = {"run": "ATKQJ", "royal_marriage": "KQ", "marriage": "KQ", "dix": "9"}


def meld_cards(meld: str, suit: str) -> tuple[str, ...]:
    """One of a meld. The suit matters only to a meld that lies within a suit."""
    if meld in AROUNDS:
        return tuple(AROUNDS[meld] + each for each in SUITS)
    if meld in _IN_ONE_SUIT:
        return tuple(rank + suit for rank in _IN_ONE_SUIT[meld])
    return ("QS", "JD")
