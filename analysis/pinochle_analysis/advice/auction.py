"""The auction so far, checked by making its calls on the engine."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from pinochle_sim.engine.dealing import Dealing
from pinochle_sim.inputs.calls import PASS
from pinochle_sim.inputs.errors import PinochleError
from pinochle_sim.play.batch import Batch
from pinochle_sim.rules.house import Rules

YOU, PARTNER = 0, 2  # your seat is your side's number too


class Call(NamedTuple):
    seat: int
    bid: int  # or PASS


@dataclass(frozen=True)
class Auction:
    dealer: int
    calls: tuple[Call, ...]
    turn: int | None  # None once it is over
    bidder: int | None  # who holds the bid, or had it dropped on him
    bid: int
    lowest: int  # the lowest bid that could be made next
    jumps: tuple[int, ...]  # the places of the bids that were higher than they had to be

    @property
    def bids(self) -> list[int]:
        return [call.bid for call in self.calls]

    @property
    def is_over(self) -> bool:
        return self.turn is None

    @property
    def you_passed(self) -> bool:
        return Call(YOU, PASS) in self.calls


def hold_auction(rules: Rules, dealer: int, bids: Sequence[int]) -> Auction:
    """Make the calls in turn, and refuse any that the rules do not allow."""
    any_deal = rules.changed(misdeal_nines=0) if rules.misdeal_nines else rules
    batch = Batch.dealt(any_deal, Dealing(dealer=dealer), [0])
    calls, jumps, standing = list[Call](), list[int](), 0
    for place, bid in enumerate(bids):
        if fault := _fault(rules, bid, standing, batch.decision == "bid"):
            raise PinochleError(f"Call {place + 1} of --bids ({bid or 'pass'}) {fault}")
        if bid > batch.lowest_bid[0]:
            jumps.append(place)
        calls.append(Call(int(batch.seat[0]), bid))
        batch, standing = batch.after(bid), bid or standing
    view, lowest = batch.view(0), rules.lowest_bid_after(standing)
    turn = view.seat if batch.decision == "bid" else None
    bidder = view.bidder if view.bidder >= 0 else None
    return Auction(dealer, tuple(calls), turn, bidder, view.bid, lowest, tuple(jumps))


def _fault(rules: Rules, bid: int, standing: int, is_open: bool) -> str | None:
    lowest = rules.lowest_bid_after(standing)
    if not is_open:
        unbid = "all passed" if rules.all_pass == "redeal" else "it fell to the dealer"
        ending = f"all the others had passed {standing}" if standing else unbid
        return (
            f"comes after the auction ended: {ending}. Take it out. A pass is final, so a seat "
            "that has passed makes no more calls."
        )
    if bid and bid < lowest:
        after = f"after {standing}" if standing else f"in {rules.game}"
        mend = "Check the order of the calls" if standing else "Check --game, or set first_bid"
        return f"is too low: the lowest bid {after} is {lowest}. {mend}."
    if bid and not rules.is_legal_bid(bid):
        below, above = rules.highest_bid_up_to(bid), rules.lowest_bid_after(bid)
        step = "fives" if above - below == 5 else f"steps of {above - below}"
        where = f"above {rules.steps_of_five_from}, " * (above - below > rules.bid_step)
        return f"is not allowed: {where}bids go in {step}. Did you mean {below} or {above}?"
    return None


def read_auction(
    rules: Rules, dealer: int | None, bids: Sequence[int], winner: int | None = None
) -> Auction:
    """The auction so far. `winner` is the seat that is known to have won it.

    With no dealer named, he sits where that makes it your turn, or makes the last bid the winner's.
    """
    auction = hold_auction(rules, dealer or 0, bids)
    if dealer is None:
        if winner is not None and auction.bidder is not None:
            shift = winner - auction.bidder
        else:
            shift = YOU - ((auction.bidder or 0) if auction.turn is None else auction.turn)
        auction = hold_auction(rules, shift % rules.seats, bids)
    while winner is not None and auction.bidder == winner and not auction.is_over:
        auction = hold_auction(rules, auction.dealer, [*auction.bids, PASS])
    return auction


def left_to_you(rules: Rules, auction: Auction) -> Auction:
    """The auction carried on until you have it as cheaply as can be."""
    while not auction.is_over:
        call = auction.lowest if auction.turn == YOU else PASS
        auction = hold_auction(rules, auction.dealer, [*auction.bids, call])
    return auction
