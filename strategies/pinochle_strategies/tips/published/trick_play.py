"""Advice on playing the tricks of the auction games."""

from pinochle_sim.cards.cardsets import (
    ACES,
    COUNTERS,
    KINGS,
    QUEENS,
    TENS,
    below,
    greatest_length,
    highest,
    length,
    suits,
    suits_of_length,
)
from pinochle_sim.cards.sets import Cards, helper
from pinochle_sim.model.script import Stage
from pinochle_sim.model.view import View
from pinochle_sim.rules.house import AUCTION_GAMES
from pinochle_strategies.helpers import ally_is_winning, bosses, opponents_could_hold
from pinochle_strategies.registry import tip

FAMILY = "trick play"


@helper
def _side_aces(view: View, cards: Cards) -> Cards:
    aces = cards & ACES & ~view.trump
    return aces & ~suits(view.hand & ~ACES) or aces


@tip(Stage.PLAY, games=AUCTION_GAMES, family=FAMILY)
def cash_aces(view: View, cards: Cards) -> Cards:
    """Lead your side aces first, a bare ace before all.

    On lead, play a side ace: first one with no lower card of its suit to guard it.
    """
    return _side_aces(view, cards) if view.leading else cards


@tip(Stage.PLAY, games=AUCTION_GAMES, family=FAMILY, ranges={"keep": (0, 6)})
def draw_trump(view: View, cards: Cards, keep: int = 2) -> Cards:
    """As bidder, draw trump early.

    In the first half of the hand, while an opponent may hold trump and you hold more than `keep`,
    lead trump: one that cannot be beaten if you have it.
    """
    if not (view.leading and 2 * view.trick <= view.rules.tricks):
        return cards
    trumps = highest(bosses(view, cards & view.trump)) or cards & view.trump
    may_draw = view.is_bidder & (length(view.hand, view.trump) > keep)
    return trumps if may_draw & bool(opponents_could_hold(view) & view.trump) else cards


@tip(Stage.PLAY, games=AUCTION_GAMES)
def exit_with_queen(view: View, cards: Cards) -> Cards:
    """As bidder, cash your aces, then lead the trump queen.

    On lead as bidder, play your side aces, a bare one first. Then, if you have played no trump
    below the ace yet, lead the trump queen.
    """
    if not (view.leading and view.is_bidder):
        return cards
    has_exited = view.played[view.seat] & view.trump & ~ACES
    return _side_aces(view, cards) or (cards if has_exited else cards & view.trump & QUEENS)


@tip(Stage.PLAY, games=AUCTION_GAMES, family=FAMILY, cooperative=True)
def feed_partner(view: View, cards: Cards) -> Cards:
    """Put a counter on a trick that your side is winning.

    When partner, or your fellow defender, holds the trick, play a king or a ten that does not
    beat him, from a side suit if you may.
    """
    if not ally_is_winning(view):
        return cards
    counters = cards & (KINGS | TENS) & ~view.beaters
    return counters & ~view.trump or counters


@tip(Stage.PLAY, games=AUCTION_GAMES, family=FAMILY, cooperative=True)
def starve_opponents(view: View, cards: Cards) -> Cards:
    """Put no counter on the opponents' tricks.

    When an opponent holds the trick and you cannot beat him, play no counter; a beginner who
    plays low does that anyway. So also lead no counter that a card still out in its suit can beat.
    """
    if view.leading:
        return cards & ~COUNTERS | bosses(view, cards)
    return cards if ally_is_winning(view) else cards & (~COUNTERS | view.beaters)


@tip(Stage.PLAY, games=AUCTION_GAMES, family=FAMILY, ranges={"least": (1, 8)})
def force_trump(view: View, cards: Cards, least: int = 3) -> Cards:
    """Lead your long side suit to make the opponents trump.

    While an opponent may hold trump, lead your longest side suit, if it has `least` cards or more.
    """
    if not view.leading or not opponents_could_hold(view) & view.trump:
        return cards
    side_cards = view.hand & ~view.trump
    most = greatest_length(side_cards)
    return cards & suits_of_length(side_cards, most, most) if most >= least else cards


@tip(Stage.PLAY, games=AUCTION_GAMES, family=FAMILY)
def keep_last_trump(view: View, cards: Cards) -> Cards:
    """Keep a high trump for the last trick.

    Do not play your highest trump, if it is a counter and your only copy, while another will do.
    """
    trumps = view.trump & view.hand
    return cards & ~(trumps & ~below(trumps) & COUNTERS & ~view.hand.twice)
