import pinochle

RANKS = "9JQKTA"


@pinochle.player(decisions=["play"], base="book")
def high_or_low(turn: pinochle.Turn) -> str:
    """Lead your highest card, and follow with your lowest."""
    pick = max if turn.view.leading else min
    return pick(turn.legal, key=lambda card: RANKS.index(card[0]))
