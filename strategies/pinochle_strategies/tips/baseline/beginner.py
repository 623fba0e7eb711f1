"""What `plain` does: a sensible beginner who has read no tips."""

from pinochle_sim.cards.cardsets import (
    ACES,
)
from pinochle_sim.cards.sets import Cards, small
from pinochle_sim.games.scoring import stake_up_to
from pinochle_sim.model.chance import any_suit
from pinochle_sim.model.script import Stage
from pinochle_sim.model.view import View
from pinochle_sim.rules.bids import legal_bid_from
from pinochle_strategies.helpers import (
    bid_limit,
    buried_points,
    extra_allowance,
    likely_tricks,
    nameable_suits,
    points_needed,
    scaled,
)
from pinochle_strategies.language.built_in import say
from pinochle_strategies.registry import TWO_HANDED, tip


@tip(
    Stage.VALUE,
    ranges={"allowance": (0, 60)},
    by_game={"allowance": {"double-deck": 36, "partnership": 18}},
)
def bid_on_meld(view: View, value: int, allowance: int = 14) -> float:
    """Bid on your meld plus a flat allowance.

    Bid up to your meld in its best suit, plus `allowance` for tricks and for partner or kitty.
    Among three with no kitty, allow 9 less.
    """
    return value or view.best_meld + scaled(view, allowance + min(extra_allowance(view), 0.0))


@tip(Stage.BID)
def bid_only_to_play(view: View, limit: int) -> int:
    """Where trump needs a marriage, pass with none.

    Where the bidder needs a minimum of meld, pass too unless it is within reach: 1 for each card
    of the kitty, 2 for each that is passed, and 4 from a partner, or 12 in double deck.
    """
    rules = view.rules
    if not (rules.marriage_to_name_trump | (rules.bidder_minimum_meld > 0)):
        return limit
    from_partner = 12 if rules.copies == 4 else 4 * (rules.seats == 4)
    hope = scaled(view, rules.kitty_size + 2 * rules.pass_cards + from_partner)
    is_short = view.best_meld < small(rules.bidder_minimum_meld - hope)
    return limit if nameable_suits(view) and not is_short else 0


@tip(Stage.JUMP, needs="one_bid_each", ranges={"share": (0.0, 1.0)})
def bid_once_for_all(view: View, jump: int, share: float = 0.5) -> float:
    """With only one bid, go halfway to your limit, unless you are the last to call.

    Jump by `share` of the way from the lowest bid to your limit. As dealer, make the lowest bid.
    """
    room = bid_limit(view) - view.lowest_bid if view.seat != view.dealer else 0
    return max(float(jump), share * room)


@tip(Stage.JUMP, needs="stakes", ranges={"spare": (0, 10)})
def bid_for_the_stakes(view: View, jump: int, spare: int = 4) -> int:
    """With plenty in hand, jump to a bid that pays more.

    Jump to the highest step of the stakes that leaves `spare` points of your limit.
    """
    step = stake_up_to(small(bid_limit(view) - scaled(view, spare)), view.rules)
    return max(jump, small(legal_bid_from(step, view.rules) - view.lowest_bid))


@tip(Stage.THROW_IN, needs="double_bete", ranges={"per_trick": (0.0, 4.0), "luck": (0, 25)})
def concede_in_time(view: View, throws_in: bool, per_trick: float = 1.5, luck: int = 4) -> bool:
    """Concede a hand that you would seldom make, rather than pay a double bete.

    Concede if, with the cards that you buried, you need more trick points than `per_trick` for
    each likely trick, plus `luck`.
    """
    at_best = scaled(view, per_trick * likely_tricks(view, view.trump) + luck)
    return throws_in or points_needed(view) - buried_points(view) > at_best


say(
    "name-most-meld",
    "Name the suit that melds most.",
    "Name the suit that melds most. Name your longest suit.",
)


say(
    "keep-own-trump",
    "As bidder, pass back no trump.",
    "Never pass back a trump.",
)


say(
    "win-for-a-reason",
    "While the stock lasts, win in suit for points or to meld, and trump only an ace or a ten.",
    "While the stock lasts, when the trick is worth at least 1, follow with a spare winner of the"
    " suit led. While the stock lasts, when you have a meld to lay, follow with a spare winner of"
    " the suit led. While the stock lasts, when you have a dix to score, follow with a spare "
    "winner of the suit led. While the stock lasts, when an ace or ten is led, follow with a "
    "spare winner. While the stock lasts, never follow with a winner.",
    games=TWO_HANDED,
    takes=True,
)


say(
    "win-if-you-can",
    "With no stock, win whenever you can.",
    "When there is no stock, follow with a winner.",
    takes=True,
)


@tip(Stage.PLAY)
def lead_ace_or_low(view: View, cards: Cards) -> Cards:
    """With no stock, lead from a suit drawn at random: its ace, or else its lowest card."""
    if view.stock_lasts or not view.leading:
        return cards
    suit = cards & any_suit(view, cards)
    return suit & ACES or suit


say(
    "lay-biggest-meld",
    "Lay your biggest meld.",
)


# Not plain's: it is the last resort of a file of sentences.
say("name-longest-suit", "Name your longest suit.")
