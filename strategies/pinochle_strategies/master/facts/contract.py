"""Between trump and the first lead: burying, passing and throwing in."""

from typing import NamedTuple

from pinochle_sim.cards.cardsets import (
    ACES,
    COUNTERS,
    TENS,
    above,
    count,
    length,
    minus,
    ranks,
    suits,
)
from pinochle_sim.cards.sets import Cards, helper, small
from pinochle_sim.compiler.vectors import Of
from pinochle_sim.games.counting import PINOCHLE_CARDS, meld_points
from pinochle_sim.model.view import View
from pinochle_sim.rules.bids import steps_in
from pinochle_strategies.helpers import buried_points, likely_tricks, points_needed
from pinochle_strategies.master.facts.auction import suit_facts
from pinochle_strategies.master.facts.common import (
    Facts,
    arounds,
    leg_in,
    pinochle_legs,
    rank_of,
    seats_on,
    short_of,
    usual,
)

AS_BIDDER, TO_THE_BIDDER = 0, 1


class Known(NamedTuple):
    meld: int
    need: int  # what the bid asks beyond the meld in sight, in the standard game's points
    to_go: Of  # cards still to be put away, after this one


@helper
def situation(view: View) -> tuple[int, Known, Facts]:
    hand, trump, rules = view.hand, view.trump, view.rules
    meld, partners = meld_points(hand, trump, rules), view.meld[view.partner]
    need, (high, low) = usual(view, view.bid - meld - partners), arounds(hand)
    extra = count(hand) - rules.hand_size + (0 if view.is_bidder else rules.pass_cards)
    known = Known(small(meld), need, Of(extra - 1, 4))
    his = view.shown[view.partner]
    theirs = view.meld[seats_on(view, 1)] + view.meld[seats_on(view, rules.seats - 1)]
    return (
        AS_BIDDER if view.is_bidder else TO_THE_BIDDER,
        known,
        (
            (known.to_go, Of(length(hand, trump), 12)),
            Of(need + 5, 60),
            Of(need - 2 * likely_tricks(view, trump) + 20, 50),
            (Of(usual(view, meld) // 2, 30), meld + partners >= rules.minimum_meld),
            (Of(count(hand & ACES), 9), Of(count(hand & COUNTERS & ~ACES), 10)),
            high,
            low,
            (pinochle_legs(hand), leg_in(trump)),
            (
                Of(count(view.given & trump), 4),
                Of(count(view.given & ACES), 4),
                Of(count(view.given & COUNTERS), 4),
            ),
            (Of(length(his, trump), 5), Of(count(his & ACES), 5), Of(usual(view, theirs) // 4, 12)),
        ),
    )


@helper
def suit(view: View, known: Known, suit: Cards) -> tuple[bool, Facts]:
    return bool(suit & view.trump), suit_facts(view, suit)


@helper
def card_option(view: View, known: Known, option: int) -> Facts:
    card, hand, trump = Cards(1 << option), view.hand, view.trump
    suit, rank, is_trump, copies = (
        suits(card),
        rank_of(card),
        bool(card & trump),
        Of(count(hand & card) - 1, 3),
    )
    lost = usual(view, known.meld - meld_points(minus(hand, card), trump, view.rules))
    losers = Of(length(hand & ~ACES, suit), 7)
    return (
        (rank, is_trump, copies, known.to_go, view.given & card),
        (
            Of(lost if lost < 16 else 12 + lost // 4, 24),
            is_trump,
            Of(steps_in(known.need + 5, 5), 8),
        ),
        (is_trump, losers, known.to_go, Of(length(hand & ACES, suit), 3)),
        (rank, is_trump, Of(count(hand & above(card)), 5), Of(count(hand & suit & TENS), 3)),
        (rank, short_of(hand, ranks(card)), copies, view.given & ranks(card)),
        (
            leg_in(card & PINOCHLE_CARDS),
            leg_in(trump),
            pinochle_legs(hand),
            view.given & PINOCHLE_CARDS,
        ),
        (rank, is_trump, Of(count(view.given & suit), 3), hand & suit & ~card, view.kitty & card),
    )


@helper
def throw_in_option(view: View, known: Known, option: int) -> Facts:
    throws_in, need = option == 1, known.need
    tricks, short = likely_tricks(view, view.trump), points_needed(view) - buried_points(view)
    return (
        (throws_in, Of(need, 55)),
        (throws_in, Of(need - 2 * tricks + 20, 50)),
        (throws_in, Of(usual(view, 2 * short), 100)),
        (throws_in, Of(usual(view, short) - 2 * tricks + 20, 50)),
    )
