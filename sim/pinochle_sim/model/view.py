"""What one seat may know. A tip is given this and nothing else."""

from collections.abc import Sequence

from pinochle_sim.cards.cardsets import EMPTY_HAND, NO_CARDS, less, minus
from pinochle_sim.cards.sets import Cards, Hand, Melds, helper, small
from pinochle_sim.model.layout import Several
from pinochle_sim.model.seating import partner_of, side_of
from pinochle_sim.model.state import Deal, TableRules

# A view's own names for the fields of a deal that are open to all, or to the seat whose turn it is.
RENAMED = {"seat": "turn", "ready_melds": "ready", "points_in_trick": "pot"}

Trick = tuple[Cards, Cards, Cards, Cards]


@helper
def _card_in(deal: Deal, trick: int, position: int) -> Cards:
    card = deal.plays[max(trick, 0) * deal.rules.seats + min(position, deal.rules.seats - 1)]
    return card if trick >= 0 and position < deal.rules.seats else NO_CARDS


@helper
def _trick(deal: Deal, ago: int) -> Trick:
    trick = deal.now.trick - ago
    lead, second = _card_in(deal, trick, 0), _card_in(deal, trick, 1)
    return lead, second, _card_in(deal, trick, 2), _card_in(deal, trick, 3)


@helper
def _leader(deal: Deal, ago: int) -> int:
    trick = deal.now.trick - ago
    finished = bool(_card_in(deal, trick, deal.rules.seats - 1))
    return small(deal.leaders[max(trick, 0)] if finished else deal.leader if ago == 0 else -1)


class View:
    """The game as the seat to act sees it."""

    seat: int
    hand: Hand
    dealer: int
    trump: Cards

    leader: int
    led: Cards
    winning_card: Cards
    winner: int
    beaters: Cards
    points_in_trick: int

    played: Sequence[Hand]
    shown: Sequence[Hand]
    lacks: Sequence[Cards]
    leads: Sequence[Cards]
    under_aces: Sequence[Cards]
    meld: Sequence[int]
    tricks: Sequence[int]
    points: Sequence[int]
    totals: Sequence[int]
    hands_left: int

    bid: int
    bidder: int
    lowest_bid: int
    bids: Sequence[int]
    jumps: Sequence[int]
    first_bids: Sequence[int]
    passed: Sequence[bool]
    kitty: Hand

    upcard: Cards
    keep: Cards
    ready_melds: Melds
    last_meld: Melds
    laid: Sequence[Melds]
    thrown_early: Sequence[Cards]

    def __init__(self, deal: Deal) -> None:
        self._deal = deal
        for name in View.__annotations__:
            value = getattr(deal, RENAMED.get(name, name))
            if isinstance(value, Several):
                value = type(value)(value.cells.copy(), value.kind)
            setattr(self, name, value)

    @property
    def rules(self) -> TableRules:
        return self._deal.rules

    @property
    def side(self) -> int:
        return side_of(self.seat, self.rules)

    @property
    def partner(self) -> int:
        return partner_of(self.seat, self.rules)

    @property
    def trick(self) -> int:
        return self._deal.now.trick + 1

    @property
    def position(self) -> int:
        return self._deal.now.position

    @property
    def leading(self) -> bool:
        return self._deal.now.position == 0

    @property
    def last_to_play(self) -> bool:
        return self._deal.now.position == self.rules.seats - 1

    @property
    def recent_tricks(self) -> tuple[Trick, Trick, Trick, Trick]:
        deal = self._deal
        return _trick(deal, 0), _trick(deal, 1), _trick(deal, 2), _trick(deal, 3)

    @property
    def recent_leaders(self) -> tuple[int, int, int, int]:
        deal = self._deal
        return _leader(deal, 0), _leader(deal, 1), _leader(deal, 2), _leader(deal, 3)

    @property
    def stock_lasts(self) -> bool:
        return self._deal.now.stock_lasts

    @property
    def end_game(self) -> bool:
        return not self._deal.now.stock_lasts and not self.rules.has_auction

    @property
    def is_bidder(self) -> bool:
        return self.seat == self.bidder

    @property
    def sure_meld(self) -> int:
        return self._deal.sure_meld[self.seat]

    @property
    def best_meld(self) -> int:
        return self._deal.best_meld[self.seat]

    @property
    def buried(self) -> Hand:
        return self._deal.buried if self.seat == self.bidder else EMPTY_HAND

    @property
    def given(self) -> Hand:
        return less(self._deal.given[self.seat], self.played[self.partner])

    @property
    def received(self) -> Hand:
        return less(self._deal.given[self.partner], self.played[self.seat])

    @property
    def face_up(self) -> Hand:
        copies = self._deal.face_up[self.seat]
        return Hand(copies.first, copies.second, NO_CARDS, NO_CARDS)

    @property
    def outstanding(self) -> Hand:
        others = less(self._deal.unplayed, self.hand)
        has_kitty = self.rules.seats > 2 and self.rules.kitty_size
        return less(others, self.buried) if has_kitty else others

    @property
    def unseen(self) -> Hand:
        cards = minus(self.outstanding, self.upcard)
        if self.rules.seats == 2:
            return less(cards, self.shown[1 - self.seat])
        cards = less(cards, self.shown[(self.seat + 1) & 3])
        return less(less(cards, self.shown[(self.seat + 2) & 3]), self.shown[(self.seat + 3) & 3])
