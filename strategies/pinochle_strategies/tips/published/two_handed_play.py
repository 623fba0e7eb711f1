"""Two-handed advice on aces and trump."""

from pinochle_sim.cards.cardsets import ACES, TENS, duplicates, length, singletons, suits
from pinochle_sim.cards.sets import Cards, helper
from pinochle_sim.model.script import Stage
from pinochle_sim.model.view import View
from pinochle_strategies.helpers import needed_now, winners
from pinochle_strategies.registry import TWO_HANDED, tip


@helper
def _trump_if_needed(view: View, cards: Cards) -> Cards:
    """The winning trumps that no meld in hand needs, unless a side suit's own card would win."""
    winning = winners(view, cards) & ~needed_now(view)
    return winning & ~view.trump or winning


@tip(Stage.TAKE, games=TWO_HANDED, family="trump discipline")
def trump_to_meld(view: View, cards: Cards) -> Cards:
    """Spend a trump to win the trick when you have a meld to lay.

    With a meld in hand, win the trick: in suit if you can, and otherwise with a trump that the
    meld does not need.
    """
    return _trump_if_needed(view, cards) if view.stock_lasts and view.ready_melds else cards


@tip(Stage.TAKE, games=TWO_HANDED, family="trump discipline", ranges={"from_trick": (1, 13)})
def trump_to_block(view: View, cards: Cards, from_trick: int = 11) -> Cards:
    """Spend a trump to keep the opponent from melding.

    When he melded on the last trick, or from trick `from_trick` until the stock runs out, win the
    trick: in suit if you can, and otherwise with a trump that no meld in your hand needs.
    """
    if view.stock_lasts and (view.last_meld or view.trick >= from_trick):
        return _trump_if_needed(view, cards)
    return cards


@tip(Stage.TAKE, games=TWO_HANDED, family="ace handling")
def win_with_tens(view: View, cards: Cards) -> Cards:
    """Win with tens, and save your aces.

    While the stock lasts, win with a ten when one wins in suit and no meld in hand needs it.
    Never win with an ace, unless you hold both copies.
    """
    if not view.stock_lasts:
        return cards
    winning = winners(view, cards)
    ten = winning & suits(view.led) & TENS & ~needed_now(view)
    return ten or cards & ~(winning & ACES & ~duplicates(view.hand))


@tip(Stage.PLAY, games=TWO_HANDED, family="ace handling")
def cash_singleton_ace(view: View, cards: Cards) -> Cards:
    """In the end game, lead a singleton ace before its twin can catch it.

    On lead in the end game, lead an ace that is alone in its suit.
    """
    if view.leading and view.end_game:
        return cards & ACES & singletons(view.hand)
    return cards


@tip(Stage.PLAY, games=TWO_HANDED, family="trump discipline", ranges={"least": (1, 8)})
def save_long_trump(view: View, cards: Cards, least: int = 1) -> Cards:
    """Keep trump: length wins extra tricks, and the last one, in the end game.

    While the stock lasts, lead or throw no trump if another card will do.

    This needs a trump length of `least` or more.
    """
    is_long = length(view.hand, view.trump) >= least
    return cards & ~view.trump if view.stock_lasts and is_long else cards
