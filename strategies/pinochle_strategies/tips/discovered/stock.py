"""Two-handed advice that is in no book, for while the stock lasts. It comes from studying where
`search` disagrees with `book`."""

from pinochle_sim.cards.cardsets import (
    ACES,
    JACKS,
    KINGS,
    NINES,
    NO_CARDS,
    QUEENS,
    TENS,
    below,
    count,
    length,
)
from pinochle_sim.cards.sets import Cards, helper
from pinochle_sim.games.counting import PAIRS, PINOCHLE_CARDS
from pinochle_sim.games.two_handed import STOCK_TRICKS
from pinochle_sim.model.script import Stage
from pinochle_sim.model.view import View
from pinochle_sim.rules.bids import steps_in
from pinochle_strategies.helpers import (
    holds_dix,
    meld_in_hand,
    needed_now,
    points_of,
    spare_copies,
    winners,
)
from pinochle_strategies.registry import TWO_HANDED, tip


@helper
def _if_close(view: View, meld: Cards, most_missing: int) -> Cards:
    return meld if count(meld & ~view.hand) <= most_missing else NO_CARDS


@tip(Stage.KEEP, ranges={"draws": (1, 12), "for_marriage": (0, 12)})
def give_up_long_shots(view: View, keep: Cards, draws: int = 4, for_marriage: int = 4) -> Cards:
    """Stop saving for melds that there is no time to fill.

    Save for an around, a run or a pinochle only with `draws` draws left for each missing card
    after the first (for jacks, the first too), and for a side marriage only with `for_marriage`.
    """
    left = STOCK_TRICKS - view.trick
    most = steps_in(left, draws) + 1 if left else 0
    close = _if_close(view, ACES, most) | _if_close(view, KINGS, most)
    close |= _if_close(view, QUEENS, most) | _if_close(view, JACKS, most - 1)
    close |= _if_close(view, view.trump & ~NINES, most) | _if_close(view, PINOCHLE_CARDS, most)
    marriages = PAIRS if left >= for_marriage else PAIRS & view.trump
    return keep & (close | marriages | needed_now(view))


@tip(Stage.TAKE, games=TWO_HANDED, ranges={"worth": (0, 12), "until": (1, 12)})
def duck_cheap_tricks(view: View, cards: Cards, worth: int = 10, until: int = 10) -> Cards:
    """With nothing to meld, don't spend a good card on a cheap trick.

    Up to trick `until`, with no meld or dix to score and a lead that counts less than `worth`,
    win only with a side card that is neither an ace nor worth keeping.
    """
    has_reason = bool(view.ready_melds) or holds_dix(view) or points_of(view, view.led) >= worth
    if not view.stock_lasts or view.trick > until or has_reason:
        return cards
    dear = (view.keep & ~spare_copies(view)) | view.trump | ACES
    return cards & ~(view.beaters & dear)


@tip(Stage.TAKE, games=TWO_HANDED, ranges={"worth": (0, 160), "plenty": (1, 9)})
def hoard_trump(view: View, cards: Cards, worth: int = 40, plenty: int = 5) -> Cards:
    """Don't spend a trump on a small card for a small meld while there is time.

    Before trick 9, with fewer than `plenty` trumps and no meld of `worth` or more, spend a trump
    only on an ace or a ten, even when trump is led.
    """
    is_urgent = view.trick >= 9 or meld_in_hand(view) >= worth
    is_long = length(view.hand, view.trump) >= plenty
    if not view.stock_lasts or is_urgent or is_long or view.led & (ACES | TENS):
        return cards
    return cards & ~view.trump


@tip(Stage.PLAY, games=TWO_HANDED, ranges={"from_trick": (1, 13)})
def shut_him_out(view: View, cards: Cards, from_trick: int = 12) -> Cards:
    """At the last chance to meld, keep the lead with a trump that cannot be beaten.

    From trick `from_trick` until the stock runs out, lead such a trump if no meld needs it.
    """
    if view.stock_lasts and view.leading and view.trick >= from_trick:
        return cards & view.trump & ~below(view.outstanding) & ~needed_now(view)
    return cards


@tip(Stage.PLAY, games=TWO_HANDED, ranges={"until": (1, 12)})
def throw_no_counters(view: View, cards: Cards, until: int = 12) -> Cards:
    """Break up a hoped-for meld before you throw away an ace or a ten.

    Up to trick `until`, lose a trick with a side card below the ten that no meld in hand needs.
    """
    if not view.stock_lasts or view.leading or view.trick > until or winners(view, cards) == cards:
        return cards
    return cards & ~(ACES | TENS | view.trump | needed_now(view))
