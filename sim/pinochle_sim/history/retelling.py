"""Play a story again on many deals of the cards that it hides."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pinochle_sim.cards.names import CARDS
from pinochle_sim.history.bounds import ASIDE, Bounds, Slot
from pinochle_sim.history.fitting import Odds, fitting_deals
from pinochle_sim.history.story import Event, Story, guarded
from pinochle_sim.model.layout import Numbers
from pinochle_sim.play.batch import Batch, Mask
from pinochle_sim.play.choices import DECISIONS, PUTTING_AWAY, from_words, members

EVEN = np.ones((ASIDE + 1, len(CARDS)))
UNASKED = (("meld", None), ("throw-in", True))  # what may happen with no one asked
Witness = Callable[[Batch, int], NDArray[Any] | float]
"""Given the hands and the place of the event that they are about to see, a figure for each."""
Sieve = Callable[[Batch], Mask]
"""Given hands before their first decision, those to keep."""
SIFTINGS, SIFTED = 32, 2_048  # the most rounds of deals that a sieve is given, and the least size


def retold(
    story: Story,
    size: int,
    random: np.random.Generator,
    odds: Odds = EVEN,
    witness: Witness = lambda batch, place: 0.0,
    sieve: Sieve | None = None,
) -> tuple[Batch | None, NDArray[np.float64]]:
    """Hands that agree with all of one seat's story and stand at its end, and the witness's sums.

    There are `size` of them, less any that the rules would have ended sooner; None if none fits.
    A sieve that keeps few may leave fewer still.
    """
    bounds = Bounds(story)
    if sieve:
        deals = _sifted(bounds, size, random, odds, sieve)
    else:
        deals = fitting_deals(bounds, size, random, odds)
    sums, fits = np.zeros(len(deals)), np.ones(len(deals), np.bool_)
    if not len(deals):
        return None, sums
    totals = np.zeros((5, 1), np.int32)
    totals[: len(story.totals)] = np.array(story.totals, np.int32)[:, None]
    totals[-1] = story.hands_left
    batch = Batch.from_packs(story.rules, _packs(bounds, deals), story.dealer, 0, totals)
    for place, event in enumerate(story.events):
        if event.kind not in DECISIONS:
            continue
        if batch.decision != event.kind:
            return None, sums[:0]
        sums += witness(batch, place)
        for choices in _choices(event, bounds, deals):
            fits &= batch.allows(choices) | (~batch.asked & ((event.kind, event.choice) in UNASKED))
            batch = batch.after(choices)
    if story.waiting and story.waiting.kind in DECISIONS and story.hands[story.waiting.seat]:
        fits &= batch.asked & (batch.decision == story.waiting.kind)
    if not fits.any():
        return None, sums[:0]
    return batch if fits.all() else batch.take(fits), sums[fits]


def _sifted(
    bounds: Bounds, size: int, random: np.random.Generator, odds: Odds, sieve: Sieve
) -> Numbers:
    kept: list[Numbers] = []
    while len(kept) < SIFTINGS and sum(map(len, kept)) < size:
        deals = fitting_deals(bounds, max(size, SIFTED), random, odds)
        if not len(deals):
            return deals
        dealt = Batch.from_packs(bounds.rules, _packs(bounds, deals), bounds.story.dealer)
        kept.append(deals[sieve(dealt)])
    return np.concatenate(kept)[:size]


def _choices(event: Event, bounds: Bounds, deals: Numbers) -> Numbers:
    """An event's choices, [step, hand]."""
    if event.hidden:
        sent = Slot(event.seat, ASIDE if event.kind == "bury" else event.seat ^ 2)
        cards = deals[:, [slot == sent for slot in bounds.slots]]
    elif event.kind in PUTTING_AWAY:
        cards = np.tile([CARDS.index(card) for card in event.cards], (len(deals), 1))
    else:
        return np.full((1, len(deals)), from_words(event.kind, event.choice))
    return in_burying_order(cards, bounds.story.trump).T


def in_burying_order(cards: Numbers, trump: str | None) -> Numbers:
    """Each row of cards with its aces and trump last, since only then may they be buried."""
    is_guarded = np.isin(CARDS, guarded(trump))
    return np.take_along_axis(cards, np.argsort(is_guarded[cards], 1, kind="stable"), 1)


def _packs(bounds: Bounds, deals: Numbers) -> Numbers:
    """The packs that give each slot its card, [hand, place]."""
    story, rules, columns = bounds.story, bounds.rules, []

    def seen(cards: Any) -> Numbers:
        places = np.array([CARDS.index(card) for card in cards], np.int64)
        return np.tile(places, (len(deals), 1))

    def hidden(dealt_to: int, drawn: int = 0) -> Numbers:
        return deals[:, [(s.dealt_to, s.drawn) == (dealt_to, drawn) for s in bounds.slots]]

    for seat, hand in enumerate(story.hands):
        cards = hidden(seat) if hand is None else seen(hand)
        columns.append(_less(cards, bounds.kitty if seat == bounds.bidder else ()))
    for event in story.events:
        if event.kind in ("kitty", "draw") and not event.gained:
            columns.append(hidden(event.seat, event.trick) if event.hidden else seen(event.cards))
    columns += [hidden(ASIDE), seen([] if rules.has_auction else [story.upcard])]
    return np.concatenate(columns, axis=1)


def _less(hands: Numbers, cards: tuple[str, ...]) -> Numbers:
    for card in cards:
        is_kept = np.arange(hands.shape[1]) != (hands == CARDS.index(card)).argmax(axis=1)[:, None]
        hands = hands[is_kept].reshape(len(hands), -1)
    return hands


def holdings(batch: Batch) -> Numbers:
    """How many of each card each seat holds, [seat, hand, card]."""
    layers = members(batch.field("hands")).reshape(-1, 4, len(batch), len(CARDS))
    return np.asarray(layers.sum(axis=1))
