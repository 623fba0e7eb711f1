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
    count,
)
from pinochle_sim.cards.sets import Cards, helper
from pinochle_sim.games.counting import PAIRS, PINOCHLE_CARDS
from pinochle_sim.games.two_handed import STOCK_TRICKS
from pinochle_sim.model.script import Stage
from pinochle_sim.model.view import View
from pinochle_sim.rules.bids import steps_in
from pinochle_strategies.helpers import (
    holds_dix,
    needed_now,
    points_of,
    spare_copies,
    winners,
)
from pinochle_strategies.language.built_in import say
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


say(
    "hoard-trump",
    "Don't spend a trump on a small card for a small meld while there is time.",
    "Before trick 9, when you have a meld of under {worth} to lay and you hold under {plenty} "
    "trumps, never follow with a trump, unless an ace or ten is led.",
    games=TWO_HANDED,
    takes=True,
    worth=(40, 0, 160),
    plenty=(5, 1, 9),
)


say(
    "shut-him-out",
    "At the last chance to meld, keep the lead with a trump that cannot be beaten.",
    "From trick {from_trick}, while the stock lasts, lead a spare top trump.",
    games=TWO_HANDED,
    from_trick=(12, 1, 13),
)


@tip(Stage.PLAY, games=TWO_HANDED, ranges={"until": (1, 12)})
def throw_no_counters(view: View, cards: Cards, until: int = 12) -> Cards:
    """Break up a hoped-for meld before you throw away an ace or a ten.

    Up to trick `until`, lose a trick with a side card below the ten that no meld in hand needs.
    """
    if not view.stock_lasts or view.leading or view.trick > until or winners(view, cards) == cards:
        return cards
    return cards & ~(ACES | TENS | view.trump | needed_now(view))
