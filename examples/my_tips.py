"""A plugin: `pinochle compare book+lead-long-suit book --plugin my_tips.py`."""

from pinochle import Cards, Stage, View, count, longest_suits, tip


@tip(Stage.PLAY, games="two-handed", ranges={"least": (2, 8)})
def lead_long_suit(view: View, cards: Cards, least: int = 4) -> Cards:
    """While the stock lasts, lead a card that you can spare from a long side suit."""
    long_suit = longest_suits(view.hand & ~view.trump)
    if view.leading and view.stock_lasts and count(view.hand & long_suit) >= least:
        return cards & long_suit & ~view.keep
    return cards
