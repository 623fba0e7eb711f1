"""Advice on bidding and naming trump."""

import numpy as np

from pinochle_sim.cards.cardsets import (
    ACES,
    CLUBS,
    DIAMONDS,
    HEARTS,
    JACKS,
    KINGS,
    QUEENS,
    SPADES,
    count,
)
from pinochle_sim.cards.sets import Cards, helper, small
from pinochle_sim.games.counting import PINOCHLE_CARDS, gain_as_trump
from pinochle_sim.model.script import Stage
from pinochle_sim.model.view import View
from pinochle_sim.rules.house import PARTNERSHIPS
from pinochle_strategies.helpers import extra_allowance, likely_tricks, nameable_suits, scaled
from pinochle_strategies.language.built_in import say
from pinochle_strategies.registry import tip
from pinochle_strategies.vocabulary.bidding import number_passed
from pinochle_strategies.vocabulary.meld_jump import jump_that_shows_meld, tens_shown_by
from pinochle_strategies.vocabulary.melds import open_place, open_places

FAMILY = "bidding"


@helper
def _worth(view: View, suit: Cards, per_trick: float) -> float:
    worth = gain_as_trump(view.hand, suit, view.rules) + per_trick * likely_tricks(view, suit)
    return worth if suit & nameable_suits(view) else 0.0


@tip(
    Stage.VALUE,
    family=FAMILY,
    ranges={"per_trick": (0.0, 4.0), "allowance": (0, 40)},
    by_game={"per_trick": {"three-handed": 2}, "allowance": {"three-handed": 6, "double-deck": 20}},
)
def bid_on_tricks(view: View, value: int, per_trick: float = 2.5, allowance: int = 16) -> float:
    """Bid up to your meld, plus your likely tricks, plus an allowance for the help to come.

    In the best suit, add to your meld `per_trick` for each ace, each ten behind all its aces and
    each trump beyond a quarter of your hand, and then `allowance`.

    In partnership, allow 2.5 less for each card under four that the table passes, and 6 more for a
    kitty, with 1 on top for each card passed. In double deck, allow 5 more for each card passed.
    Among three with no kitty, allow 9 less.
    """
    each = scaled(view, per_trick)
    best = max(
        max(_worth(view, SPADES, each), _worth(view, HEARTS, each)),
        max(_worth(view, DIAMONDS, each), _worth(view, CLUBS, each)),
    )
    has_pass = view.rules.seats == 4 and view.rules.copies == 2
    short_pass = 2.5 * (4 - view.rules.pass_cards) if has_pass else 0.0
    help_to_come = allowance - short_pass + extra_allowance(view)
    return value or view.sure_meld + best + scaled(view, help_to_come)


@tip(Stage.BID, games="three-handed", family=FAMILY, ranges={"places": (1, 6), "allowance": (0, 8)})
def bid_on_the_kitty(view: View, limit: int, places: int = 3, allowance: int = 2) -> float:
    """Count on the kitty only with three or more places open.

    A place is a card that would complete a run, an around or a pinochle. Take `allowance` points
    off for the kitty's meld; with at least `places` places open, bid on the cheapest being filled.
    """
    rules = view.rules
    aces, kings = open_place(view, ACES), open_place(view, KINGS)
    queens, jacks = open_place(view, QUEENS), open_place(view, JACKS)
    pinochle = open_place(view, PINOCHLE_CARDS)
    gain = small(rules.run[1] - rules.royal_marriage[1])
    gain = min(gain, rules.aces_around[1]) if aces else gain
    gain = min(gain, rules.kings_around[1]) if kings else gain
    gain = min(gain, rules.queens_around[1]) if queens else gain
    gain = min(gain, rules.jacks_around[1]) if jacks else gain
    gain = min(gain, rules.pinochle[1]) if pinochle else gain
    if count(open_places(view)) < places:
        gain = small(0)
    return limit - scaled(view, allowance) + gain if rules.kitty_size else limit


@tip(Stage.BID, games="double-deck", family=FAMILY, ranges={"assumed": (0, 30)})
def signal_meld(view: View, limit: int, assumed: int = 10) -> float:
    """Show your meld with a jump, a step for each ten, and count on what partner has shown.

    With 20 or more meld outside trump, make your first bid a raise of one step for each ten, if
    partner is still in and bids do not yet go in fives. Add what he has shown, less the `assumed`
    meld that you had counted on already.
    """
    tens = tens_shown_by(view, view.partner)
    return limit + (scaled(view, 10 * tens - assumed) if tens else 0.0)


@signal_meld.also(Stage.JUMP)
def _jump_to_show_meld(view: View, jump: int, assumed: int = 10) -> int:
    return max(jump, jump_that_shows_meld(view))


@tip(Stage.BID, games=PARTNERSHIPS, family=FAMILY, ranges={"unless": (0, 60)})
def respect_partner(view: View, limit: int, unless: int = 25) -> int:
    """Don't outbid your partner once the opponents have passed.

    Pass, unless your hand is so big that you would go `unless` points beyond his bid.
    """
    has_won_it = (view.bidder == view.partner) & (number_passed(view) == 2)
    is_huge = limit >= small(np.ceil(view.bid + scaled(view, unless)))
    return small(0 if has_won_it & (not is_huge) else limit)


@tip(Stage.BID, games=PARTNERSHIPS, family=FAMILY, ranges={"stretch": (0, 40)})
def save_the_dealer(view: View, limit: int, stretch: int = 40) -> int:
    """Open the bidding rather than let it be dropped on your partner.

    When partner dealt and would be stuck with it, make the lowest bid, whatever you hold.

    To be exact, that bid must be within `stretch` of your limit.
    """
    is_in_reach = view.lowest_bid <= small(limit + scaled(view, stretch))
    would_be_stuck = (view.bid == 0) & (not view.rules.all_pass_redeals)
    if (view.dealer == view.partner) & would_be_stuck & is_in_reach:
        return max(limit, view.lowest_bid)
    return limit


say(
    "name-long-suit",
    "Name your longest suit.",
    "Name a suit with a run. Name your longest suit.",
    family=FAMILY,
)
