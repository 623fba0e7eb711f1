"""Playing a card, and laying a meld, while the two-handed stock lasts."""

from typing import NamedTuple

from pinochle_sim.cards.cardsets import (
    ACES,
    JACKS,
    KINGS,
    NINES,
    NO_CARDS,
    QUEENS,
    TENS,
    above,
    below,
    count,
    first,
    length,
    ranks,
    suits,
)
from pinochle_sim.cards.sets import Cards, Hand, Melds, count_bits, helper
from pinochle_sim.compiler.vectors import Of
from pinochle_sim.games.counting import PAIRS, PINOCHLE_CARDS
from pinochle_sim.games.laying import (
    AROUNDS,
    MARRIAGES,
    PINOCHLE,
    ROYAL_MARRIAGE,
    RUN,
    biggest_value,
    cards_of,
    melds_using,
    melds_within,
)
from pinochle_sim.model.view import View
from pinochle_sim.rules.bids import steps_in
from pinochle_strategies.helpers import holds_dix, unmade_melds
from pinochle_strategies.master.facts.common import Facts, aces_and_tens, rank_of, usual

LEADING, FOLLOWING = 2, 3  # after those of `tricks`


class Known(NamedTuple):
    unseen: Hand
    his: Hand
    reach: Cards  # held, or still to be had
    wanted: Cards  # by a meld not yet made, and still within reach
    fresh: Cards  # not yet face up
    unmade: Melds
    worth: Of  # of the best meld in hand
    run: Of
    pinochle: Of


@helper
def _size(view: View, melds: Melds) -> Of:
    return Of(steps_in(usual(view, biggest_value(melds, view.rules)) + 19, 20), 7)


@helper
def _prospect(view: View, unseen: Hand, reach: Cards, unmade: Melds, cards: Cards) -> Of:
    """0 for no meld or one made, 1 if it is dead, or else what it lacks and how many are out."""
    if not cards or not melds_within(cards, view.trump) & unmade & ~(
        ROYAL_MARRIAGE if count(cards) > 2 else Melds(0)
    ):
        return Of(0, 12)
    missing = cards & ~view.hand
    if missing & ~reach:
        return Of(1, 12)
    lacks, easy = count(missing), count(missing & unseen.twice)
    return Of(
        2 + lacks * (lacks + 1) // 2 + (easy if lacks < 3 else easy // 2) if lacks < 4 else 11, 12
    )


@helper
def _toward(view: View, known: Known, cards: Cards) -> Of:
    return _prospect(view, known.unseen, known.reach, known.unmade, cards)


@helper
def situation(view: View) -> tuple[int, Known, Facts]:
    hand, trump, unseen, other = view.hand, view.trump, view.unseen, 1 - view.seat
    his, unmade, has_dix, ready = (
        view.shown[other],
        unmade_melds(view),
        holds_dix(view),
        view.ready_melds,
    )
    reach = hand.once | unseen.once
    reach |= view.upcard if reach & trump & NINES else NO_CARDS
    wanted = cards_of(unmade & melds_within(reach, trump), trump)
    fresh = hand.once & ~view.face_up.once | hand.twice & ~view.face_up.twice
    run = _prospect(view, unseen, reach, unmade, trump & ~NINES)
    pinochle = _prospect(view, unseen, reach, unmade, PINOCHLE_CARDS)
    known = Known(unseen, his, reach, wanted, fresh, unmade, _size(view, ready), run, pinochle)
    trick, phase = Of(view.trick - 1, 12), Of((view.trick - 1) // 3 + (view.trick == 12), 5)
    his_hopes = melds_within(his.once | unseen.once | view.upcard, trump) & ~view.laid[other]
    spare = count(hand & ~(wanted | trump | ACES | TENS))
    return (
        LEADING if view.leading else FOLLOWING,
        known,
        (
            (trick, known.worth, has_dix),
            (trick, Of(count_bits(ready.bits), 4), view.last_meld),
            (trick, Of(length(hand, trump), 8)),
            (Of(length(hand, trump), 8), Of(length(his, trump), 4), Of(length(unseen, trump), 8)),
            (rank_of(view.led), view.led & trump, known.worth, view.led & view.played[other].twice),
            (Of(spare, 5), Of(count(hand & (ACES | TENS) & ~trump), 7), phase),
            (
                Of((his_hopes & AROUNDS).bits >> 7, 8),
                his_hopes & PINOCHLE,
                his_hopes & ROYAL_MARRIAGE,
                phase,
            ),
            (
                his_hopes & RUN,
                Of(count(his.once & trump & ~NINES), 5),
                Of(count(unseen.twice & trump & ~NINES), 4),
                phase,
            ),
            (Of(count(his), 9), Of(count_bits((his_hopes & MARRIAGES).bits), 4), phase),
            (rank_of(view.upcard), view.upcard & hand, has_dix, unseen & trump & NINES, phase),
            (run, phase, has_dix and bool(view.upcard & ~hand)),
            (pinochle, phase),
            (_toward(view, known, ACES), phase),
            (_toward(view, known, KINGS), _toward(view, known, QUEENS)),
        ),
    )


@helper
def suit(view: View, known: Known, suit: Cards) -> tuple[bool, Facts]:
    hand, held = view.hand, length(view.hand, suit)
    return bool(suit & view.trump), (
        (aces_and_tens(hand, suit), Of(held, 7)),
        (aces_and_tens(hand, suit), aces_and_tens(known.unseen, suit), known.his & suit & ACES),
        (Of(held, 6), Of(length(known.unseen, suit), 10), Of(length(known.his, suit), 3)),
        (_toward(view, known, suit & PAIRS), Of((view.trick - 1) // 2, 6)),
    )


@helper
def option(view: View, known: Known, option: int) -> Facts:
    card, hand, trump = Cards(1 << option), view.hand, view.trump
    suit, rank, is_trump, wins = (
        suits(card),
        rank_of(card),
        bool(card & trump),
        bool(card & view.beaters),
    )
    trick, phase = Of(view.trick - 1, 12), Of((view.trick - 1) // 3 + (view.trick == 12), 5)
    is_only = not card & hand.twice  # with a duplicate, no meld is hurt
    only = card if is_only else NO_CARDS
    around = _toward(view, known, ranks(only) & (ACES | KINGS | QUEENS | JACKS))
    marriage = _toward(view, known, suit & PAIRS if only & PAIRS else NO_CARDS)
    run = Of(known.run.value if only & trump & ~NINES else 0, 12)
    pinochle = Of(known.pinochle.value if only & PINOCHLE_CARDS else 0, 12)
    still_ready = view.ready_melds & melds_within(hand.once & ~only, trump)
    twin = Of(3 if not is_only else bool(card & known.unseen) + 2 * bool(card & known.his), 4)
    higher = above(card)
    return (
        (rank, is_trump, wins, trick),
        (rank, is_trump, twin, card & view.face_up, card & known.wanted, wins),
        (rank, Of(wins + 2 * bool(view.led & suit), 4), is_trump, rank_of(view.led)),
        (around, rank, twin),
        (around, trick, card & ACES, card & JACKS),
        (marriage, is_trump, phase, twin),
        (run, trick, card & known.unseen),
        (pinochle, phase, twin),
        (known.worth, _size(view, still_ready), wins, phase),
        (
            Of(count(known.unseen & higher), 5),
            Of(count(known.his & higher), 3),
            is_trump,
            _size(view, still_ready),
        ),
        (
            Of(count(known.unseen & higher), 4),
            Of(count(known.his & below(card)), 3),
            is_trump,
            trick,
        ),
        (is_trump, Of(length(hand, suit), 7), card == first(hand & suit), wins, phase),
    )


@helper
def meld_situation(view: View) -> tuple[int, Known, Facts]:
    _, known, facts = situation(view)
    return 0, known, facts


@helper
def meld_option(view: View, known: Known, option: int) -> Facts:
    meld, trump = Melds(1 << option), view.trump
    cards, kind = cards_of(meld, trump), Of(option - 2 if option > 3 else option == 0, 10)
    others = view.ready_melds & ~meld
    # A meld needs a card that is not face up, so laying one can spoil another.
    fresh = (
        known.fresh & ~cards
        | view.hand.twice & ~view.face_up.once
        | known.fresh & view.face_up.once
    )
    spoiled = others & ~melds_using(fresh, trump) | (
        others & ROYAL_MARRIAGE if meld & RUN else Melds(0)
    )
    return (
        (kind, Of(view.trick - 1, 12)),
        (kind, _size(view, spoiled), Of(12 - view.trick, 4)),
        (kind, _size(view, others & ~spoiled), Of(12 - view.trick, 4)),
        (kind, known.run),
        (kind, known.pinochle, cards & PINOCHLE_CARDS),
        (kind, _toward(view, known, KINGS)),
        (kind, _toward(view, known, QUEENS)),
        (kind, Of(count(cards & ~view.face_up), 5), Of(count(cards & trump), 3)),
    )
