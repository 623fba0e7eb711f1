"""The two-handed end game, where each player knows the other's cards: `tricks`, and more."""

from pinochle_sim.cards.cardsets import ACES, TENS, above, below, count, length, suits
from pinochle_sim.cards.sets import Cards, Hand, helper, small
from pinochle_sim.compiler.vectors import Of
from pinochle_sim.model.view import View
from pinochle_strategies.master.facts import tricks
from pinochle_strategies.master.facts.common import Facts, rank_of


@helper
def _split(ours: Hand, his: Hand, card: Cards) -> Of:
    """The six ways in which a card's two copies can be ours, his or gone."""
    held = length(ours, card)
    return Of(small(length(his, card) + 3 * (held > 0) + 2 * (held > 1)), 6)


@helper
def _contest(ours: Hand, his: Hand, suit: Cards) -> Facts:
    """Each player's top cards in a suit, and his length."""
    tops = Of(length(ours & ~below(his), suit), 4), Of(length(his & ~below(ours), suit), 4)
    return tops, Of(length(ours, suit), 6), Of(length(his, suit), 6)


@helper
def option(view: View, known: tricks.Known, option: int) -> Facts:
    card, ours, his, trump = Cards(1 << option), view.hand, known.out, view.trump
    suit, rank, is_trump = suits(card), rank_of(card), bool(card & trump)
    held, others = length(ours, suit), length(his, suit)
    honours = _split(ours, his, suit & ACES), _split(ours, his, suit & TENS)
    trumps_ahead = Of(length(ours, trump) - length(his, trump) + 1, 3)
    return tricks.option(view, known, option) + (  # noqa: RUF005 (compiled code cannot unpack)
        (is_trump, _contest(ours, his, suit)),
        (is_trump, _contest(ours, his, trump)),
        (is_trump, honours, Of(held - 1, 5), Of(others, 6)),
        (rank, is_trump, honours, Of(others, 4)),
        (
            rank,
            is_trump,
            Of(count(his & above(card)), 3),
            Of(held - 1, 4),
            Of(others, 5),
            trumps_ahead,
        ),
    )
