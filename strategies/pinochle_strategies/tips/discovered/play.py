"""Advice that is in no book, for play under the rules of following. It comes from studying where
`search` disagrees with `book`."""

from pinochle_sim.cards.cardsets import (
    ACES,
    ALL_CARDS,
    COUNTERS,
    KINGS,
    NO_CARDS,
    TENS,
    below,
    highest,
    length,
    shortest_suits,
    suits,
    suits_of_length,
)
from pinochle_sim.cards.sets import Cards, helper
from pinochle_sim.model.script import Stage
from pinochle_sim.model.seating import seat_after
from pinochle_sim.model.view import View
from pinochle_sim.rules.house import AUCTION_GAMES, PARTNERSHIPS
from pinochle_strategies.helpers import (
    ally_is_winning,
    bosses,
    could_hold,
    is_ally,
    opponents_could_hold,
)
from pinochle_strategies.registry import TWO_HANDED, tip


@helper
def _on_lead(view: View) -> bool:
    return view.leading and not view.stock_lasts


@helper
def _held_behind(view: View, places: int, allies: bool) -> Cards:
    """What the seat so many places on may hold, if it is of this kind and still to play.

    Most of that follows from the shape of the table, so it is settled while compiling.
    """
    seats, seat = view.rules.seats, seat_after(view.seat, places, view.rules)
    is_to_play = view.position < seats - places if places < seats - 1 else view.leading
    is_friend = is_ally(view, seat) if seats == 3 else places == 2
    counts = (places < seats) & is_to_play & (is_friend == allies)
    return could_hold(view, seat) & (ALL_CARDS if counts else NO_CARDS)


@helper
def _ruffs(view: View, held: Cards) -> Cards:
    """The side suits that these cards lack, if there is trump among them."""
    return ~suits(held) & (~view.trump if held & view.trump else NO_CARDS)


@helper
def _ruffed_behind(view: View, allies: bool) -> Cards:
    """The suits that an ally, or an opponent, still to play to this trick would trump."""
    return (
        _ruffs(view, _held_behind(view, 1, allies))
        | _ruffs(view, _held_behind(view, 2, allies))
        | _ruffs(view, _held_behind(view, 3, allies))
    )


@helper
def _will_hold_up(view: View) -> Cards:
    """The cards that no opponent still to play could top in suit, or is known to trump."""
    behind = _held_behind(view, 1, False) | _held_behind(view, 2, False)
    good, ruffed = ~below(behind | _held_behind(view, 3, False)), _ruffed_behind(view, False)
    if view.leading:
        return good & ~ruffed
    if view.led & ruffed:
        return good & view.trump
    return good | (NO_CARDS if view.led & view.trump else view.trump)


@tip(Stage.PLAY)
def cash_sure_winners(view: View, cards: Cards) -> Cards:
    """Lead the side cards that have become good, not only the aces.

    With no stock, lead a side card that no opponent can top, in a suit that none is known to
    trump: a counter if you have one.
    """
    if not _on_lead(view):
        return cards
    good = cards & _will_hold_up(view) & ~view.trump
    return good & COUNTERS or good


@tip(Stage.PLAY, ranges={"most": (1, 10)})
def cash_before_the_ruff(view: View, cards: Cards, most: int = 3) -> Cards:
    """Cash a side winner while its suit is short in your hand, before it is trumped or caught.

    With no stock, lead a side counter that will hold, from a suit of `most` cards or fewer.
    """
    if not _on_lead(view):
        return cards
    short = suits_of_length(view.hand, 1, most)
    return cards & _will_hold_up(view) & COUNTERS & short & ~view.trump


@tip(Stage.PLAY)
def make_them_trump(view: View, cards: Cards) -> Cards:
    """Lead a worthless card of a suit that an opponent must trump.

    With no stock, lead a card below the ten in a suit of which an opponent is known to be out.
    """
    return cards & _ruffed_behind(view, False) & ~(ACES | TENS) if _on_lead(view) else cards


@tip(Stage.PLAY, ranges={"longer_by": (-4, 12)})
def sit_on_your_trump(view: View, cards: Cards, longer_by: int = 12) -> Cards:
    """Lead side suits, and let your trumps win by trumping.

    With no stock, lead no trump.

    Do lead it if you hold `longer_by` more than all the others together, and an opponent may
    still have one.
    """
    if not _on_lead(view):
        return cards
    excess = length(view.hand, view.trump) - length(view.outstanding, view.trump)
    is_worth_drawing = excess >= longer_by and bool(opponents_could_hold(view) & view.trump)
    return cards if is_worth_drawing else cards & ~view.trump


@tip(Stage.PLAY, ranges={"longer_by": (-14, 8)})
def pull_with_small_trump(view: View, cards: Cards, longer_by: int = 0) -> Cards:
    """When long in trump, draw it with small ones and keep the top for the end.

    With no stock, holding as many trumps as all the others together while an opponent may have
    one, lead your highest trump below the king.

    To be exact, you must hold at least `longer_by` more than they do.
    """
    excess = length(view.hand, view.trump) - length(view.outstanding, view.trump)
    if _on_lead(view) and excess >= longer_by and opponents_could_hold(view) & view.trump:
        return highest(cards & view.trump & ~COUNTERS)
    return cards


@tip(Stage.PLAY, ranges={"most": (1, 10)})
def pull_the_last_trumps(view: View, cards: Cards, most: int = 2) -> Cards:
    """Draw the opponents' last trumps when yours are good.

    With no stock and `most` or fewer trumps out, of which an opponent may have one, lead a trump
    that cannot be beaten if you hold more than are out.
    """
    out = length(view.outstanding, view.trump)
    can_clear = out <= most and length(view.hand, view.trump) > out
    if _on_lead(view) and can_clear and opponents_could_hold(view) & view.trump:
        return bosses(view, cards & view.trump)
    return cards


@tip(Stage.PLAY)
def work_for_a_void(view: View, cards: Cards) -> Cards:
    """Play from your shortest side suit, so as to trump it sooner.

    With no stock and a trump in hand, choose from the shortest side suit left to choose from.
    """
    if view.stock_lasts or not view.hand & view.trump:
        return cards
    return cards & shortest_suits(view.hand & suits(cards) & ~view.trump)


@tip(Stage.PLAY, games=AUCTION_GAMES)
def lead_to_partners_ruff(view: View, cards: Cards) -> Cards:
    """Lead a counter for partner to trump.

    Lead a king or a ten of a suit that an ally is known to trump and no opponent is.
    """
    if not view.leading:
        return cards
    return cards & _ruffed_behind(view, True) & ~_ruffed_behind(view, False) & (KINGS | TENS)


@tip(Stage.PLAY, games=PARTNERSHIPS)
def lead_to_partners_ace(view: View, cards: Cards) -> Cards:
    """Lead a counter to an ace that partner has shown.

    Lead a king or a ten of a side suit whose ace he is known to hold, unless an opponent trumps it.
    """
    aces = (view.shown[view.partner].once | view.given.once) & ACES & ~view.trump
    if not view.leading:
        return cards
    return cards & suits(aces) & ~_ruffed_behind(view, False) & (KINGS | TENS)


@tip(Stage.PLAY)
def bank_doomed_counters(view: View, cards: Cards) -> Cards:
    """When the trick is safely yours, win it with a counter that could not win one later.

    With no stock, win with your highest counter that is not the best of its suit, if no opponent
    behind you could top it in suit or is known to trump.
    """
    if view.stock_lasts or view.leading:
        return cards
    doomed = COUNTERS & below(view.outstanding)
    return highest(cards & view.beaters & _will_hold_up(view) & doomed)


@tip(Stage.PLAY, games=AUCTION_GAMES)
def go_up_to_hold(view: View, cards: Cards) -> Cards:
    """If you are going to beat the trick, beat it with a card that will hold.

    Following a side suit, play a winning card that no opponent behind you can top.
    """
    if view.leading or view.led & view.trump:
        return cards
    return cards & view.beaters & _will_hold_up(view)


@tip(Stage.PLAY, games=AUCTION_GAMES, cooperative=True)
def feed_only_safe_tricks(view: View, cards: Cards) -> Cards:
    """Feed a trick by who will take it, not by who holds it now.

    When you cannot win, put on a counter if an ally's card will hold or an ally behind you will
    trump: a king or a ten, and one that is not the best of its suit if you can. Otherwise put on
    none.
    """
    if view.leading or cards & view.beaters:
        return cards
    holds_up = ally_is_winning(view) and bool(view.winning_card & _will_hold_up(view))
    ruffed = view.led & _ruffed_behind(view, True) & ~_ruffed_behind(view, False)
    if holds_up or (ruffed and not view.winning_card & view.trump):
        return cards & COUNTERS & below(view.outstanding) or cards & (KINGS | TENS)
    return cards & ~COUNTERS


@tip(Stage.PLAY, games=TWO_HANDED)
def catch_bare_counters(view: View, cards: Cards) -> Cards:
    """In the end game, lead a winner in a suit where he must follow with an ace or a ten."""
    if not (view.leading and view.end_game):
        return cards
    his = view.outstanding
    return bosses(view, cards) & suits(his) & ~suits(his & ~(ACES | TENS))


@tip(Stage.PLAY, games=TWO_HANDED)
def keep_ace_over_ten(view: View, cards: Cards) -> Cards:
    """In the end game, don't cash an ace while he still guards a ten under it."""
    if not (view.leading and view.end_game):
        return cards
    his = view.outstanding
    return cards & ~(ACES & suits(his & TENS) & suits(his & ~(ACES | TENS)) & ~view.hand.twice)
