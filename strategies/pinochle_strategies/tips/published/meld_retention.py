"""Two-handed advice on which cards to keep for meld, and how to lay it."""

from pinochle_sim.cards.cardsets import (
    ACES,
    JACK_OF_DIAMONDS,
    JACKS,
    KINGS,
    NINES,
    NO_CARDS,
    QUEENS,
    count,
    duplicates,
    holds,
)
from pinochle_sim.cards.sets import Cards, Melds
from pinochle_sim.games.counting import PAIRS, PINOCHLE_CARDS
from pinochle_sim.games.laying import PINOCHLE, ROYAL_MARRIAGE, RUN
from pinochle_sim.model.script import Stage
from pinochle_sim.model.view import View
from pinochle_strategies.helpers import live_meld_cards, meld_cards
from pinochle_strategies.language.built_in import say
from pinochle_strategies.registry import TWO_HANDED, tip

FAMILY = "meld retention"


@tip(Stage.KEEP, family=FAMILY)
def shed_jacks(view: View, keep: Cards) -> Cards:
    """Jacks are not worth keeping.

    Strike every jack off the cards worth keeping, bar the J♦ and the trump jack, unless you hold
    jacks around.
    """
    if holds(view.hand, JACKS):
        return keep
    return keep & (~JACKS | JACK_OF_DIAMONDS | view.trump)


@tip(Stage.KEEP, family=FAMILY)
def release_dead_kings(view: View, keep: Cards) -> Cards:
    """Once both kings of a suit are gone, the other kings are worth only their marriages.

    Likewise for any meld: keep a card only for a meld whose cards you hold or may yet get.
    """
    return keep & (live_meld_cards(view, NO_CARDS) | NINES)


@tip(Stage.KEEP, family=FAMILY)
def read_duplicates(view: View, keep: Cards) -> Cards:
    """A good melding card that the opponent throws early is probably a duplicate.

    If he leads or gives up an ace, king, queen, J♦ or run card in tricks 1 to 4, count its twin
    as gone, and stop keeping cards for melds that need it.
    """
    good = ACES | KINGS | QUEENS | JACK_OF_DIAMONDS | (view.trump & ~NINES)
    gone = view.thrown_early[1 - view.seat] & good & ~view.hand
    return keep & (~live_meld_cards(view, NO_CARDS) | live_meld_cards(view, gone))


say(
    "keep-kings-queens",
    "Hold your kings and queens, the Q♠ above all.",
    "While the stock lasts, never play a king or queen that is worth keeping. While the stock "
    "lasts, never play the Q♠ that is worth keeping.",
    games=TWO_HANDED,
    family=FAMILY,
)


say(
    "spare-meld-cards",
    "Part with a melding card only if you can spare it.",
    "While the stock lasts, never play a card that is worth keeping.",
    games=TWO_HANDED,
    family=FAMILY,
)


@tip(Stage.MELD, family=FAMILY, ranges={"until": (1, 12)})
def meld_in_order(view: View, melds: Melds, until: int = 11) -> Melds:
    """Lose no meld by the order in which you lay it.

    Lay the pinochle before a meld that would put the last of its cards down, and the royal
    marriage before the run. After trick `until` there is no time, so lay the biggest.
    """
    if view.trick > until:
        return melds
    if melds & RUN and melds & ROYAL_MARRIAGE and view.trump & ~(PAIRS | NINES) & ~view.face_up:
        return ROYAL_MARRIAGE
    not_down = PINOCHLE_CARDS & ~view.face_up
    has_spare = duplicates(view.hand) & PINOCHLE_CARDS & ~duplicates(view.face_up)
    is_last_card = count(not_down) == 1 and not has_spare
    if melds & PINOCHLE and is_last_card and not_down & meld_cards(view, melds & ~PINOCHLE):
        return PINOCHLE
    return melds
