"""What a history says of the cards that it hides, as bounds for the sampler.

Every hidden card has a slot, which says where it was dealt and where it stayed. A pool is a set of
slots: a hand as it was played, say, or all that a two-handed player had drawn by some trick.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from pinochle_sim.cards.names import CARDS
from pinochle_sim.cards.sets import Cards
from pinochle_sim.engine.cancellation import stop_if_asked
from pinochle_sim.engine.stack import Stack
from pinochle_sim.history.history import Event, History, guarded
from pinochle_sim.model.layout import Numbers
from pinochle_sim.play import sampling
from pinochle_sim.play.sampling import ASIDE, Odds

SWAPS, AT_ONCE = 4, 1_024  # for each card, between two deals; and deals between looks for Ctrl-C


class Slot(NamedTuple):
    dealt_to: int
    stays_with: int  # after any hidden burial and pass; cards passed openly are counted apart
    drawn: int = 0  # after which trick


def counts(cards: Iterable[str]) -> Numbers:
    """How many there are of each card."""
    return np.bincount([CARDS.index(card) for card in cards], minlength=len(CARDS)).astype(np.int64)


@dataclass
class Pool:
    slots: list[int]
    change: Numbers = field(default_factory=lambda: counts(()))  # cards since gained, less lost
    fewest: Numbers = field(default_factory=lambda: counts(()))
    most: Numbers = field(default_factory=lambda: counts(CARDS * 4))
    shown: Numbers | None = None  # all its meld
    change_when_shown: Numbers = field(default_factory=lambda: counts(()))

    def holds(self, cards: Iterable[str]) -> None:
        self.fewest = np.maximum(self.fewest, counts(cards) - self.change)

    def lacks(self, cards: Iterable[str], beyond: int = 0) -> None:
        limit = np.where(counts(cards), beyond - self.change, self.most)
        self.most = np.minimum(self.most, limit)

    def loses(self, cards: Iterable[str]) -> None:
        self.holds(cards)
        self.change = self.change - counts(cards)

    def gains(self, cards: Iterable[str]) -> None:
        self.change = self.change + counts(cards)


class Bounds:
    """The slots, pools and hidden cards of a history that one seat saw."""

    def __init__(self, history: History) -> None:
        self.history, self.rules = history, history.rules
        self.others = [seat for seat, hand in enumerate(history.hands) if hand is None]
        self.slots = [Slot(s, s) for s in self.others for _ in range(history.hand_size)]
        self.pools: list[Pool] = []
        self.kitty: tuple[str, ...] = ()
        """Cards that were seen to go to another seat. They start in its first slots."""
        self.bidder = next((e.seat for e in history.events if e.kind in ("kitty", "trump")), -1)
        seen = Counter(card for hand in history.hands for card in hand or ())
        seen.update([history.upcard] if history.upcard else [])
        seen.update(
            c
            for e in history.events
            if e.kind in ("kitty", "draw") and not e.gained
            for c in e.cards
        )
        self.cards = list((Counter(self.rules.pack) - seen).elements())
        if self.rules.has_auction or history.is_ending:
            self._auction_game()
        else:
            self._two_handed()
        self.slots += [Slot(ASIDE, ASIDE)] * (len(self.cards) + len(self.kitty) - len(self.slots))

    def sample(self, count: int, random: np.random.Generator, odds: Odds) -> Numbers:
        """The card in each slot, [deal, slot], for so many deals; or for none, if none fits."""
        kitty = [CARDS.index(card) + sampling.FROM_KITTY for card in self.kitty]
        cards = np.array([*kitty, *map(CARDS.index, self.cards)], np.int64)
        slots = np.array([(0, slot.dealt_to, slot.stays_with) for slot in self.slots], np.int64)
        slots = slots.reshape(-1, sampling.SLOT_COLUMNS)  # there are none if every card is known
        pools = np.zeros((len(self.pools), sampling.POOL_ROWS, len(CARDS)), np.int64)
        for place, (pool, rows) in enumerate(zip(self.pools, pools, strict=True)):
            slots[pool.slots, sampling.POOLS] |= 1 << place
            rows[: sampling.HELD] = pool.fewest, pool.most, pool.change_when_shown
            if pool.shown is not None:
                layers = (pool.shown > np.arange(4)[:, None]) @ (1 << np.arange(len(CARDS)))
                rows[sampling.MELD, sampling.SHOWN :][:4] = layers
                rows[sampling.MELD, sampling.IS_SHOWN] = True
        stack, parts = Stack.empty(self.rules, 1), list[Numbers]()
        stack.deal(0).trump = Cards.of(card for card in CARDS if card[1] == self.history.trump)
        table, bounds = (stack.tables[0], stack.shared), (pools, slots, cards)
        for start in range(0, count, AT_ONCE):
            stop_if_asked()
            some, key = min(count - start, AT_ONCE), int(random.integers(2**63))
            parts.append(sampling.sample(table, bounds, some, key, SWAPS, odds))
            if not len(parts[-1]):
                break
        return np.concatenate(parts)

    def _pool(self, **wanted: int) -> Pool:
        """A new pool, of the slots with these fields."""
        fitting = (wanted.items() <= slot._asdict().items() for slot in self.slots)
        self.pools.append(Pool([place for place, fits in enumerate(fitting) if fits]))
        return self.pools[-1]

    def _auction_game(self) -> None:
        events = [event for event in self.history.events if event.kind != "bid"]
        for event in (event for event in events if event.seat in self.others):
            if event.kind == "kitty":
                self.kitty = event.cards
                self.slots[:0] = [Slot(event.seat, event.seat)] * len(event.cards)
            elif event.hidden:
                self._send_away(event)
        hands = {seat: self._pool(stays_with=seat) for seat in self.others}
        for event in events:
            if event.kind == "pass" and (taker := event.seat ^ 2) in hands:
                hands[taker].gains(event.cards)
            if event.seat not in hands:
                continue
            hand = hands[event.seat]
            if event.kind == "trump" and self.rules.marriage_to_name_trump:
                self._pool(dealt_to=event.seat).holds([f"K{event.choice}", f"Q{event.choice}"])
            elif event.kind == "bury":
                self._burial(event)
            elif event.kind == "show":
                hand.holds(event.cards)
                hand.shown, hand.change_when_shown = counts(event.cards), hand.change
            elif event.kind in ("pass", "play"):
                hand.loses(event.cards)
                hand.lacks(event.denied)

    def _send_away(self, event: Event) -> None:
        """Cards passed unseen all stay: any that came back may as well have been dealt there."""
        is_burial = event.kind == "bury"
        for _ in range(self.rules.kitty_size if is_burial else self.rules.pass_cards):
            place = self.slots.index(Slot(event.seat, event.seat))
            self.slots[place] = Slot(event.seat, ASIDE if is_burial else event.seat ^ 2)

    def _burial(self, event: Event) -> None:
        buried = self._pool(dealt_to=event.seat, stays_with=ASIDE)
        buried.loses(event.cards)
        buried.lacks(guarded(self.history.trump))
        if event.cards and not self.rules.bury_any:  # he had nothing else left to bury
            kept = self._pool(dealt_to=event.seat)
            kept.slots = [place for place in kept.slots if place not in buried.slots]
            kept.lacks(set(CARDS) - set(guarded(self.history.trump)))

    def _two_handed(self) -> None:
        [seat], dix, scored = self.others, f"9{self.history.trump}", 0
        hand = self._pool(stays_with=seat)
        for event in (event for event in self.history.events if event.seat == seat):
            if event.kind == "play":
                hand.loses(event.cards)
                hand.lacks(event.denied)
                scored -= scored > 0 and event.choice == dix
            elif event.kind == "dix":
                scored += len(event.cards)
                hand.holds([dix] * scored)
                hand.lacks([dix], beyond=scored)
                hand.loses([dix] * len(event.gained))
                scored -= len(event.gained)
            elif event.kind == "meld":
                hand.holds(event.cards)
            elif event.hidden:
                self.slots.append(Slot(seat, seat, event.trick))
                hand, change = self._pool(stays_with=seat), hand.change
                hand.change = change
            hand.gains(event.gained)
