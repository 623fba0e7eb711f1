"""Advice that is in no book. It comes from studying where `master` disagrees with `expert`."""

from pinochle_sim.cards.cardsets import (
    COUNTERS,
    KINGS,
    QUEENS,
    TENS,
    highest,
    length,
    suits,
)
from pinochle_sim.cards.sets import Cards
from pinochle_sim.model.script import Stage
from pinochle_sim.model.view import View
from pinochle_sim.rules.house import AUCTION_GAMES
from pinochle_strategies.helpers import ally_is_winning, needed_now, spare_cards, winners
from pinochle_strategies.registry import TWO_HANDED, tip


@tip(Stage.PLAY, games=TWO_HANDED, ranges={"from_trick": (1, 12)})
def lead_trump_to_meld(view: View, cards: Cards, from_trick: int = 11) -> Cards:
    """Late in the stock, lead a trump to get your meld down.

    From trick `from_trick`, with a meld in hand, lead a trump that the meld does not need.
    """
    is_time = view.stock_lasts and view.leading and view.trick >= from_trick
    return cards & view.trump & ~needed_now(view) if is_time and view.ready_melds else cards


@tip(Stage.PLAY, games=AUCTION_GAMES)
def throw_queens_first(view: View, cards: Cards) -> Cards:
    """Give the opponents your queen before your jack: a low card lets you duck later.

    When an opponent holds a trick in a side suit that you cannot beat, follow with your highest
    card that is no counter.
    """
    if view.leading or winners(view, cards) or ally_is_winning(view):
        return cards
    return highest(cards & suits(view.led) & ~COUNTERS & ~view.trump)


@tip(Stage.PLAY, ranges={"most": (1, 10)})
def ruff_with_counters(view: View, cards: Cards, most: int = 3) -> Cards:
    """When short in trump, trump in with a counter, before it is drawn.

    With no stock and `most` trumps or fewer, trump a side suit with a ten, or else with a king.
    """
    if view.stock_lasts or view.leading or view.led & view.trump:
        return cards
    ruffs = winners(view, cards) & view.trump
    return (ruffs & TENS or ruffs & KINGS) if length(view.hand, view.trump) <= most else cards


@tip(Stage.PASS)
def pass_back_queens(view: View, cards: Cards) -> Cards:
    """As bidder, pass back spare queens: partner may marry them.

    Pass back the side queens that your own meld does not need.
    """
    return cards & QUEENS & spare_cards(view) & ~view.trump if view.is_bidder else cards
