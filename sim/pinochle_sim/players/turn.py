"""A turn: all that the seat to act may know, and nothing else."""

from __future__ import annotations

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from pinochle_sim.cards.names import CARDS, SUITS, in_order
from pinochle_sim.model.layout import LANES, BySeat, Cells, Numbers
from pinochle_sim.model.state import Deal, Now, TableRules, table_rules
from pinochle_sim.model.view import RENAMED, View
from pinochle_sim.play.batch import NO_SEAT, Batch
from pinochle_sim.play.choices import DECISIONS, Choice, listed, members
from pinochle_sim.play.records import held
from pinochle_sim.rules.bids import legal_bid_from
from pinochle_sim.rules.house import HIGHEST_BID, Rules

BIDS_LISTED = 10
_ROWS = {name: field.rows for name, field in Deal.FIELDS.items()}
# Of a deal's fields a turn keeps these, its own seat's part of the next, and no others.
_OPEN = [RENAMED.get(name, name) for name in View.__annotations__]
_OPEN += ["luck", "calls", "choices", "unplayed", "plays", "leaders", "face_up"]
_OWN = ("sure_meld", "best_meld", "given")


def _rows_seen_by(seat: int) -> Cells:
    """1 for each row that a seat's turn keeps. The buried cards are then for the bidder alone."""
    is_seen = np.zeros(Deal.ROWS, np.int32)
    for name in (*_OPEN, "buried"):
        is_seen[_ROWS[name]] = 1
    for name in _OWN:
        is_seen[_ROWS[name]].reshape(BySeat.SIZE, -1)[seat] = 1
    is_seen[_ROWS["given"]].reshape(BySeat.SIZE, -1)[seat ^ 2] = 1  # partner's came to this seat
    return is_seen


_SEEN_BY = np.array([_rows_seen_by(seat) for seat in range(BySeat.SIZE)])


class Turn:
    """One decision, as the seat that must make it sees the hand."""

    def __init__(
        self,
        rules: Rules,
        decision: str,
        legal: tuple[Choice, ...],
        cells: Cells,
        shared: Cells,
        calls: Numbers,
    ) -> None:
        self.rules = rules
        self.decision = decision
        """bid, trump, bury, pass, throw-in, play or meld."""
        self.legal = list(legal)
        """The choices. In bidding they are None and the lowest bids, but a higher one is taken."""
        self._cells, self._shared, self._calls = cells, shared, calls

    def __copy__(self) -> Turn:
        own = self._cells.copy(), self._shared.copy(), self._calls
        return Turn(self.rules, self.decision, tuple(self.legal), *own)

    def _field(self, name: str) -> Cells:
        return self._cells[_ROWS[name]]

    @property
    def seat(self) -> int:
        return int(self._field("turn")[0])

    @cached_property
    def hand(self) -> list[str]:
        """The cards held now, suit by suit and high to low."""
        return held(*self._field("hand").tolist())

    @property
    def trump(self) -> str | None:
        return next(map(str, listed("trump", int(self._field("trump")[0]))), None)

    @property
    def totals(self) -> list[int]:
        """The whole game's score before this hand, by side."""
        return list(self._field("totals")[: self.rules.sides].tolist())

    @cached_property
    def calls(self) -> list[tuple[int, int | None]]:
        """The auction so far, as (seat, bid), with None for a pass."""
        return [(seat, bid or None) for seat, bid in self._calls.tolist() if seat != NO_SEAT]

    @cached_property
    def plays(self) -> list[tuple[int, str]]:
        """Every card played so far, as (seat, card)."""
        cards, leaders = self._field("plays").tolist(), self._field("leaders").tolist()
        seats = self.rules.seats
        return [
            ((leaders[place // seats] + place) % seats, CARDS[card.bit_length() - 1])
            for place, card in enumerate(cards)
            if card
        ]

    @property
    def received(self) -> list[str]:
        """The cards that partner passed you, and that you still hold."""
        return in_order(self.view.received)

    @cached_property
    def view(self) -> View:
        """What a tip would be given, for use with the helpers that tips have."""
        now = Now(self._shared[TableRules.ROWS :])
        return View(Deal(self._cells, TableRules(self._shared), now))

    @cached_property
    def observation(self) -> NDArray[np.float32]:
        """The turn as one vector, of one size for each game. Seats count from this one.

        It holds: the decision and trump, one-hot; the copies of each of the 24 cards in your hand,
        the kitty, your burial and your pass; the upcard; each seat's card in the last trick and in
        this; each seat's cards played, shown and lacked; the dealer and the bidder, one-hot; each
        seat's bid, pass, meld and tricks; each side's points and total; the bid; the hands left.
        """
        rules, field = self.rules, self._field
        seats = (self.seat + np.arange(rules.seats)) % rules.seats
        sides = seats[: rules.sides] % rules.sides

        def copies(name: str) -> Numbers:
            return np.asarray(members(field(name)).reshape(-1, 4, len(CARDS)).sum(axis=1))

        recent = np.zeros((2, rules.seats, len(CARDS)))
        start = (len(self.plays) // rules.seats - 1) * rules.seats  # of the last finished trick
        for place, (seat, card) in enumerate(self.plays[max(start, 0) :], max(-start, 0)):
            recent[place // rules.seats, (seat - self.seat) % rules.seats, CARDS.index(card)] = 1
        parts = [
            np.equal(DECISIONS, self.decision),
            [self.trump == suit for suit in SUITS],
            *(copies(name) for name in ("hand", "kitty", "buried")),
            copies("given")[self.seat],
            members(field("upcard")),
            recent,
            *(copies(name)[seats] for name in ("played", "shown")),
            members(field("lacks")[seats]),
            *(field(name) == seats for name in ("dealer", "bidder")),
            *(field(name)[seats] for name in ("bids", "passed", "meld", "tricks")),
            *(field(name)[sides] for name in ("points", "totals")),
            *(field(name) for name in ("bid", "hands_left")),
        ]
        return np.concatenate([np.ravel(part) for part in parts]).astype(np.float32)

    def __repr__(self) -> str:
        return f"<turn: seat {self.seat} to {self.decision}, of {', '.join(map(str, self.legal))}>"


def _bids_from(lowest: int, rules: Rules) -> tuple[Choice, ...]:
    bids = [lowest]
    while len(bids) < BIDS_LISTED:
        bids.append(legal_bid_from(bids[-1] + 1, table_rules(rules)))
    return None, *(bid for bid in bids if bid <= HIGHEST_BID)


def turns_in(batch: Batch, hands: Numbers) -> list[Turn]:
    """The turns of some hands, each with a copy of only the cells that its seat may see."""
    true, seat = batch.stack.tables[hands // LANES, :, hands % LANES], batch.seat[hands]
    seen = true * _SEEN_BY[seat]
    seen[:, _ROWS["buried"]] *= true[:, _ROWS["bidder"]] == seat[:, None]

    rules, decision, shared = batch.rules, batch.decision, batch.stack.shared.copy()
    shared.flags.writeable = False  # one copy serves them all
    keys = (batch.lowest_bid if decision == "bid" else batch.legal)[hands].tolist()
    legal = {k: _bids_from(k, rules) if decision == "bid" else listed(decision, k) for k in {*keys}}
    return [
        Turn(rules, decision, legal[key], cells.copy(), shared, calls)
        for key, cells, calls in zip(
            keys, seen, np.moveaxis(batch.calls[..., hands], 2, 0), strict=True
        )
    ]
