"""Advice that is in no book, on bidding, naming trump, burying, passing and throwing in."""

from pinochle_sim.cards.cardsets import (
    ACES,
    CLUBS,
    DIAMONDS,
    HEARTS,
    SPADES,
    length,
    shortest_suits,
    suits,
)
from pinochle_sim.cards.sets import Cards, helper
from pinochle_sim.games.counting import gain_as_trump
from pinochle_sim.model.script import Stage
from pinochle_sim.model.view import View
from pinochle_strategies.helpers import is_ally, likely_tricks, points_needed, scaled
from pinochle_strategies.language.built_in import say
from pinochle_strategies.registry import tip
from pinochle_strategies.vocabulary.arithmetic import FAR, best_of


@tip(Stage.BID, ranges={"caution": (0, 15)})
def let_the_dealer_sink(view: View, limit: int, caution: int = 3) -> float:
    """Don't rescue an opponent who is about to be stuck with the bid.

    While no one has bid and an opponent dealt, open only with `caution` points to spare.
    """
    is_stuck = view.bid == 0 and not is_ally(view, view.dealer) and not view.rules.all_pass_redeals
    return limit - (scaled(view, caution) if is_stuck else 0.0)


@tip(Stage.BID, ranges={"extra": (0, 15)})
def contest_the_bid(view: View, limit: int, extra: int = 2) -> float:
    """Stretch to take the bid from an opponent, since he would make it.

    While an opponent holds the bid, go `extra` points beyond your limit.
    """
    is_theirs = view.bid > 0 and not is_ally(view, view.bidder)
    return limit + (scaled(view, extra) if is_theirs else 0.0)


@helper
def _strength(view: View, offered: Cards, suit: Cards, per_trump: float) -> float:
    cards = per_trump * length(view.hand, suit) + length(view.hand & ACES, suit) / 2
    strength = gain_as_trump(view.hand, suit, view.rules) + scaled(view, cards)
    return strength if offered & suit else -FAR


@tip(Stage.TRUMP, ranges={"per_trump": (0.0, 8.0)})
def weigh_length_and_meld(view: View, offered: Cards, per_trump: float = 2.0) -> Cards:
    """Name trump by length and meld together.

    Count a suit's meld, `per_trump` for each card and a half for each ace. Name the highest.
    """
    return best_of(
        _strength(view, offered, SPADES, per_trump),
        _strength(view, offered, HEARTS, per_trump),
        _strength(view, offered, DIAMONDS, per_trump),
        _strength(view, offered, CLUBS, per_trump),
    )


@tip(Stage.BURY, Stage.PASS)
def strip_a_short_suit(view: View, cards: Cards) -> Cards:
    """As bidder, bury or pass from your shortest side suit, even if you cannot empty it.

    Aces stay, and do not count towards a suit's length.
    """
    if not view.is_bidder:
        return cards
    losers = ~(ACES | view.trump)
    return cards & losers & shortest_suits(view.hand & losers & suits(cards & losers))


say(
    "pass-back-counters",
    "As bidder, pass back side tens and kings: partner can drop them on your tricks.",
    "Pass back a side ten or king.",
)


say(
    "pass-every-trump",
    "Pass the bidder all your trump, run cards first, even if it breaks your own meld.",
    "Pass a run card that you have not passed, or else a trump.",
)


@tip(
    Stage.THROW_IN,
    ranges={"per_trick": (0.0, 4.0), "luck": (0, 40)},
    by_game={"luck": {"three-handed": 8, "double-deck": 28}},
)
def throw_in_lost_causes(
    view: View, throws_in: bool, per_trick: float = 1.5, luck: int = 10
) -> bool:
    """Throw in a hand that luck could hardly save, rather than give the opponents their tricks.

    Throw in if you need more trick points than `per_trick` for each likely trick, plus `luck`,
    unless the bonus for that is more than those would leave the opponents. With stakes, only a
    double bete is a reason to.
    """
    rules = view.rules
    at_best = scaled(view, per_trick * likely_tricks(view, view.trump) + luck)
    is_cheaper = rules.throw_in_bonus * (rules.sides - 1) <= rules.trick_points - at_best
    is_cheaper = rules.double_bete if rules.has_stakes else is_cheaper
    return throws_in or (points_needed(view) > at_best and is_cheaper)
