"""Advice that is in no book, on bidding, naming trump, burying and passing."""

from pinochle_sim.engine.cardsets import (
    ACES,
    CLUBS,
    DIAMONDS,
    HEARTS,
    KINGS,
    NINES,
    SPADES,
    TENS,
    count,
    length,
    shortest_suits,
    suits,
)
from pinochle_sim.engine.script import Stage
from pinochle_sim.engine.sets import Cards, helper
from pinochle_sim.engine.view import View
from pinochle_sim.games.counting import gain_as_trump
from pinochle_strategies.helpers import is_ally, scaled
from pinochle_strategies.registry import tip
from pinochle_strategies.tips.beginner import UNAVAILABLE, best_of
from pinochle_strategies.tips.bidding import PARTNERSHIPS


@helper
def _strength(view: View, suit: Cards, per_trump: float, near_run: float) -> float:
    """What a suit adds as trump: its meld, its length and its hope of a run."""
    missing = count(suit & ~NINES & ~view.hand)
    hope = near_run if missing == 1 else near_run / 2 if missing == 2 else 0.0
    points = per_trump * length(view.hand, suit) + hope
    return gain_as_trump(view.hand, suit, view.rules) + scaled(view, points)


@tip(
    Stage.VALUE,
    ranges={
        "per_trump": (0.0, 4.0),
        "per_ace": (0.0, 4.0),
        "near_run": (0.0, 14.0),
        "allowance": (-10, 40),
    },
    by_game={"allowance": {"three-handed": 3, "double-deck": 18}, "near_run": {"partnership": 8}},
)
def bid_on_shape(
    view: View,
    value: int,
    per_trump: float = 1.5,
    per_ace: float = 1.5,
    near_run: float = 1.0,
    allowance: int = 9,
) -> float:
    """Value a hand by its trump length and its aces.

    In the best suit, add to your meld `per_trump` for each trump, `per_ace` for each ace,
    `near_run` if one card would make a run (half for two), and then `allowance`.
    """
    best = max(
        max(
            _strength(view, SPADES, per_trump, near_run),
            _strength(view, HEARTS, per_trump, near_run),
        ),
        max(
            _strength(view, DIAMONDS, per_trump, near_run),
            _strength(view, CLUBS, per_trump, near_run),
        ),
    )
    rest = scaled(view, per_ace * count(view.hand & ACES) + allowance)
    return value or view.sure_meld + best + rest


@tip(Stage.BID, ranges={"caution": (0, 15)})
def let_the_dealer_sink(view: View, limit: int, caution: int = 3) -> float:
    """Don't rescue an opponent who is about to be stuck with the bid.

    While no one has bid and an opponent dealt, open only with `caution` points to spare.
    """
    is_stuck = view.bid == 0 and not is_ally(view, view.dealer)
    return limit - (scaled(view, caution) if is_stuck else 0.0)


@tip(Stage.BID, games=PARTNERSHIPS, ranges={"for_bid": (-10, 20), "for_pass": (0, 15)})
def listen_to_partner(view: View, limit: int, for_bid: int = 3, for_pass: int = 2) -> float:
    """Bid more when partner has bid, and less when he has passed without a word.

    Add `for_bid` if he has bid; otherwise take off `for_pass` if he has passed.
    """
    has_bid, has_passed = view.bids[view.partner] > 0, view.passed[view.partner]
    return limit + scaled(view, for_bid * has_bid - for_pass * (has_passed and not has_bid))


@tip(Stage.BID, ranges={"extra": (0, 15)})
def contest_the_bid(view: View, limit: int, extra: int = 2) -> float:
    """Stretch to take the bid from an opponent, since he would make it.

    While an opponent holds the bid, go `extra` points beyond your limit.
    """
    is_theirs = view.bid > 0 and not is_ally(view, view.bidder)
    return limit + (scaled(view, extra) if is_theirs else 0.0)


@helper
def _if_offered(
    view: View, offered: Cards, suit: Cards, per_trump: float, near_run: float
) -> float:
    strength = _strength(view, suit, per_trump, near_run) + length(view.hand & ACES, suit) / 2
    return strength if offered & suit else UNAVAILABLE


@tip(Stage.TRUMP, ranges={"per_trump": (0.0, 8.0), "near_run": (0.0, 14.0)})
def weigh_length_and_meld(
    view: View, offered: Cards, per_trump: float = 2.0, near_run: float = 0.0
) -> Cards:
    """Name trump by length and meld together.

    Count a suit's meld, `per_trump` for each card, a half for each ace, and `near_run` if one
    card would make a run (half for two). Name the highest.
    """
    return best_of(
        _if_offered(view, offered, SPADES, per_trump, near_run),
        _if_offered(view, offered, HEARTS, per_trump, near_run),
        _if_offered(view, offered, DIAMONDS, per_trump, near_run),
        _if_offered(view, offered, CLUBS, per_trump, near_run),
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


@tip(Stage.PASS)
def pass_back_counters(view: View, cards: Cards) -> Cards:
    """As bidder, pass back side tens and kings: partner can drop them on your tricks."""
    return cards & (TENS | KINGS) & ~view.trump if view.is_bidder else cards


@tip(Stage.PASS)
def pass_every_trump(view: View, cards: Cards) -> Cards:
    """Pass the bidder all your trump, run cards first, even if it breaks your own meld."""
    if view.is_bidder:
        return cards
    trump = cards & view.trump
    return trump & ~NINES & ~view.given or trump
