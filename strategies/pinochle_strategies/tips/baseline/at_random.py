"""What `random` does."""

from pinochle_sim.cards.sets import Cards, Melds
from pinochle_sim.games.laying import ALL_MELDS
from pinochle_sim.model.chance import any_card, any_suit, roll
from pinochle_sim.model.script import Stage
from pinochle_sim.model.view import View
from pinochle_strategies.registry import tip


@tip(Stage.BID)
def bid_on_a_coin(view: View, limit: int) -> int:
    """Pass or make the lowest bid, on a coin toss."""
    return limit or view.lowest_bid * roll(view, 2)


@tip(Stage.TRUMP)
def name_any_suit(view: View, suits: Cards) -> Cards:
    """Name a suit at random."""
    return any_suit(view, suits)


@tip(Stage.BURY, Stage.PASS, Stage.PLAY)
def pick_any_card(view: View, cards: Cards) -> Cards:
    """Bury, pass or play a card at random, duplicates counting once."""
    return any_card(view, cards)


@tip(Stage.THROW_IN)
def throw_in_on_a_coin(view: View, throws_in: bool) -> bool:
    """Throw the hand in or play on, on a coin toss."""
    return throws_in or roll(view, 2) == 1


@tip(Stage.MELD)
def lay_any_meld(view: View, melds: Melds) -> Melds:
    """Lay a meld at random."""
    return Melds(any_card(view, Cards((melds & ALL_MELDS).bits)).bits)
