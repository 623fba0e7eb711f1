"""Play a history again, on many deals of the cards that it hides."""

from collections.abc import Callable, Collection, Iterable

import numpy as np

from pinochle_sim.cards.names import CARDS
from pinochle_sim.history.bounds import Bounds, Slot
from pinochle_sim.history.history import Event, History, guarded
from pinochle_sim.model.layout import BySeat, Cells, Numbers
from pinochle_sim.play.batch import Batch, Mask
from pinochle_sim.play.choices import DECISIONS, PUTTING_AWAY, from_words
from pinochle_sim.play.sampling import ASIDE
from pinochle_sim.play.what_ifs import after_unread_bid, at_a_lead

UNASKED = (("meld", None), ("throw-in", True))  # what may happen with no one asked
Watcher = Callable[[Batch, int], object]
"""Is shown the hands before each decision, with its place among the events."""


def standing(history: History) -> Cells:
    """The game's score as a batch takes it."""
    spare = [0] * (BySeat.SIZE - len(history.totals))
    return np.array([*history.totals, *spare, history.hands_left], np.int32)[:, None]


def dealt(bounds: Bounds, deals: Numbers) -> Batch:
    """Deals from `Bounds.sample`, before their first decision."""
    history = bounds.history
    # Each deal's luck follows from its cards, so that it is the same whenever it is dealt.
    luck = deals @ np.cumprod(np.full(deals.shape[1], 1_000_003)) % (2**31 - 1)
    if history.is_ending:
        [start, *_], trump = history.events, str(history.trump)
        hands = _hands(bounds, deals)
        return at_a_lead(history.rules, hands, trump, start.seat, luck, history.is_open)
    packs = _packs(bounds, deals)
    return Batch.from_packs(history.rules, packs, history.dealer, luck, standing(history))


def replay(
    bounds: Bounds,
    deals: Numbers,
    watch: Watcher = lambda batch, place: None,
    unread: Collection[int] = (),
) -> tuple[Batch, Mask]:
    """The deals at the history's end, and whether the rules let each come so far.

    No player reads anything into the size of the bids whose places are `unread`.
    """
    history, batch = bounds.history, dealt(bounds, deals)
    fits = np.ones(len(deals), np.bool_)
    for place, event in enumerate(history.events):
        if event.kind not in DECISIONS:
            continue
        if batch.decision != event.kind:
            return batch, np.zeros_like(fits)
        watch(batch, place)
        for choices in _choices(event, bounds, deals):
            is_legal = batch.asked if event.kind == "bid" else batch.allows(choices)
            fits &= is_legal | (~batch.asked & ((event.kind, event.choice) in UNASKED))
            batch = after_unread_bid(batch, choices[0]) if place in unread else batch.after(choices)
    if (due := history.waiting) and due.kind == "bid":
        fits &= batch.asked
    elif due and due.kind in DECISIONS and due.kind != "trump" and history.hands[due.seat]:
        fits &= batch.asked & (batch.decision == due.kind)
    return batch, fits


def _choices(event: Event, bounds: Bounds, deals: Numbers) -> Numbers:
    """An event's choices, [step, hand]."""
    if event.hidden:
        sent = Slot(event.seat, ASIDE if event.kind == "bury" else event.seat ^ 2)
        cards = deals[:, [slot == sent for slot in bounds.slots]]
    elif event.kind in PUTTING_AWAY:
        cards = np.tile([CARDS.index(card) for card in event.cards], (len(deals), 1))
    else:
        return np.full((1, len(deals)), from_words(event.kind, event.choice))
    return in_burying_order(cards, bounds.history.trump).T


def in_burying_order(cards: Numbers, trump: str | None) -> Numbers:
    """Each row of cards with its aces and trump last, since only then may they be buried."""
    is_guarded = np.isin(CARDS, guarded(trump))
    return np.take_along_axis(cards, np.argsort(is_guarded[cards], 1, kind="stable"), 1)


def _seen(cards: Iterable[str], deals: Numbers) -> Numbers:
    return np.tile(np.array([CARDS.index(card) for card in cards], np.int64), (len(deals), 1))


def _hidden(bounds: Bounds, deals: Numbers, dealt_to: int, drawn: int = 0) -> Numbers:
    return deals[:, [(slot.dealt_to, slot.drawn) == (dealt_to, drawn) for slot in bounds.slots]]


def _hands(bounds: Bounds, deals: Numbers) -> list[Numbers]:
    """The cards that each seat starts with, [hand, card]."""
    hands = enumerate(bounds.history.hands)
    held = (_seen(hand, deals) if hand else _hidden(bounds, deals, seat) for seat, hand in hands)
    return [_less(cards, bounds.kitty * (seat == bounds.bidder)) for seat, cards in enumerate(held)]


def _packs(bounds: Bounds, deals: Numbers) -> Numbers:
    """The packs that give each slot its card, [hand, place]."""
    columns, upcard = _hands(bounds, deals), bounds.history.upcard
    for event in bounds.history.events:
        if event.kind in ("kitty", "draw") and not event.gained:
            unseen = _hidden(bounds, deals, event.seat, event.trick)
            columns.append(unseen if event.hidden else _seen(event.cards, deals))
    columns += [_hidden(bounds, deals, ASIDE), _seen([upcard] if upcard else [], deals)]
    return np.concatenate(columns, axis=1)


def _less(hands: Numbers, cards: tuple[str, ...]) -> Numbers:
    for card in cards:
        is_kept = np.arange(hands.shape[1]) != (hands == CARDS.index(card)).argmax(axis=1)[:, None]
        hands = hands[is_kept].reshape(len(hands), -1)
    return hands
