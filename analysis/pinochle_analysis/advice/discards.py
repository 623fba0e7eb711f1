"""What to bury or pass: every legal choice races on common deals, and the losers drop out."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from pinochle_analysis.advice.calls import left_to_you
from pinochle_analysis.advice.playouts import YOU, Playouts, Saved
from pinochle_analysis.advice.position import Position
from pinochle_sim.cards.names import in_order
from pinochle_sim.cards.sets import Cards

Discard = tuple[str, ...]
HEATS = ((1, 24), (4, 6), (16, 1))  # tablefuls of deals played, and how many choices go on


def legal_discards(
    playouts: Playouts, table: Saved, suit: str, received: Discard, size: int
) -> list[Discard]:
    """Every distinct set of cards that the engine lets you put away, in an order that it allows."""
    found: list[Discard] = [()]
    for _ in range(size):
        longer: dict[Discard, Discard] = {}
        for cards in found:
            playouts.restore(table)
            playouts.name_trump(suit)
            playouts.put_away((*received, *cards))
            playouts.run_to(playouts.discarding[len(received) + len(cards)])
            for card in Cards(playouts.offer()[0]):
                longer.setdefault(tuple(sorted((*cards, card))), (*cards, card))
        found = list(longer.values())
    return found


def best_discard(
    playouts: Playouts, tables: Sequence[Saved], suit: str, received: Discard
) -> Discard:
    """The cards that leave your side the best margin; none if the suit cannot be named."""
    size = playouts.rules.kitty_size or playouts.rules.pass_cards
    racing = legal_discards(playouts, tables[0], suit, received, size)
    totals: Counter[Discard] = Counter()
    start = 0
    for length, survivors in HEATS:
        for table in tables[start : start + length]:
            playouts.restore(table)
            playouts.name_trump(suit)
            playouts.put_away(received)
            named = playouts.save()
            for cards in racing:
                playouts.restore(named)
                playouts.put_away(cards, after=len(received))
                totals[cards] += int(playouts.finish().lead[YOU].sum())
        racing = sorted(racing, key=lambda cards: -totals[cards])[:survivors]
        start += length
    return racing[0] if racing else ()


def usual_discard(playouts: Playouts, position: Position, table: Saved, suit: str) -> Discard:
    """The cards of your hand that the strategy puts away more often than not."""
    if not playouts.discarding:
        return ()
    hand, auction = position.dealing.hand, position.auction
    ending = left_to_you(playouts, auction).bids[len(auction.calls) :]
    playouts.restore(table)
    playouts.impose_calls(ending)
    playouts.name_trump(suit)
    playouts.run_to(playouts.first["play"])
    played = np.flatnonzero(playouts["trump"][: table.lanes]).tolist()
    gone: Counter[tuple[str, int]] = Counter()
    for lane in played:
        for card, copies in (Counter(hand) - Counter(playouts.table.lane(lane).hands[YOU])).items():
            gone.update((card, copy) for copy in range(copies))
    return tuple(in_order(card for (card, _), times in gone.items() if 2 * times > len(played)))
