"""The auction so far: read as players type it, and checked by making the calls on the engine."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from pinochle_analysis.advice.playouts import PASS, YOU, Playouts
from pinochle_sim.engine.dealing import Dealing
from pinochle_sim.games.bidding import auction_is_open, legal_bid_from, legal_bid_up_to
from pinochle_sim.inputs.errors import PinochleError
from pinochle_sim.inputs.numbers import whole_number
from pinochle_sim.rules.house import HIGHEST_BID

TypedBids = str | int | Iterable[str | int | None] | None
"""Calls in order, as "26 pass 28" or [26, None, 28]."""

PASSES = ("pass", "passed", "passes", "p", "-")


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


def parse_bids(typed: TypedBids) -> list[int]:
    """The calls as numbers, with PASS for a pass."""
    if typed is None:
        return []
    parts = typed if isinstance(typed, Iterable) and not isinstance(typed, str) else [typed]
    text = " ".join("pass" if part is None else str(part) for part in parts)
    text = re.sub("[‐-―−]", "-", unicodedata.normalize("NFKC", text).lower())
    text = re.sub(r"\bno[ -]bid\b", "pass", text)
    bids = []
    for word in re.split(r"[\s,;/|\[\]\"']+|(?<=\w)-(?=\w)|\.$", text):
        if word in PASSES:
            bids.append(PASS)
        elif word.isdecimal():
            bids.append(whole_number("A bid", word, 1, HIGHEST_BID))
        elif word:
            raise PinochleError(
                f"Cannot read {word!r} in --bids. Give each call in turn, from the dealer's left, "
                'as a number or pass: --bids "26 pass 27".'
            )
    return bids


def hold_auction(playouts: Playouts, dealer: int, bids: Sequence[int]) -> Auction:
    """Make the calls in turn, and refuse any that the rules do not allow."""
    next(playouts.dealt(Dealing(dealer=dealer), np.zeros(1, np.int64)))
    deal, calls, jumps = playouts.table.lane(0), list[Call](), list[int]()
    for number, bid in enumerate(bids, 1):
        playouts.offer()
        call = f"Call {number} of --bids ({bid or 'pass'})"
        if not auction_is_open(deal):
            ending = f"all the others had passed {deal.bid}"
            ending = ending if deal.bid else "all the others passed, so it fell to the dealer"
            raise PinochleError(
                f"{call} comes after the auction ended: {ending}. Take it out. A pass is final, "
                "so a seat that has passed makes no more calls."
            )
        if bid and bid < deal.lowest_bid:
            after = f"after {deal.bid}" if deal.bid else f"in {playouts.rules.game}"
            mend = "Check the order of the calls" if deal.bid else "Check --game, or set first_bid"
            raise PinochleError(
                f"{call} is too low: the lowest bid {after} is {deal.lowest_bid}. {mend}."
            )
        if bid != legal_bid_from(bid, deal.rules):
            near = (legal_bid_up_to(bid, deal.rules), legal_bid_from(bid, deal.rules))
            raise PinochleError(
                f"{call} is not allowed: above {deal.rules.steps_of_five_from}, bids go in fives. "
                f"Did you mean {' or '.join(str(b) for b in near if b >= deal.lowest_bid)}?"
            )
        if bid > deal.lowest_bid:
            jumps.append(len(calls))
        calls.append(Call(deal.turn, bid))
        playouts.make_call(bid)
    playouts.offer()
    turn, lowest = deal.turn if auction_is_open(deal) else None, deal.lowest_bid
    if turn is None:
        playouts.run_to(playouts.first["trump"])
    bidder = deal.bidder if deal.bidder >= 0 else None
    return Auction(dealer, tuple(calls), turn, bidder, deal.bid, lowest, tuple(jumps))


def read_auction(
    playouts: Playouts, dealer: int | None, bids: Sequence[int], winner: int | None = None
) -> Auction:
    """The auction so far. `winner` is the seat that is known to have won it.

    With no dealer named, he sits where that makes it your turn, or makes the last bid the winner's.
    """
    auction = hold_auction(playouts, dealer or 0, bids)
    if dealer is None:
        if winner is not None and auction.bidder is not None:
            shift = winner - auction.bidder
        else:
            shift = YOU - ((auction.bidder or 0) if auction.turn is None else auction.turn)
        auction = hold_auction(playouts, shift % playouts.rules.seats, bids)
    while winner is not None and auction.bidder == winner and not auction.is_over:
        auction = hold_auction(playouts, auction.dealer, [*auction.bids, PASS])
    return auction


def left_to_you(playouts: Playouts, auction: Auction) -> Auction:
    """The auction carried on until you have it as cheaply as can be."""
    while not auction.is_over:
        call = auction.lowest if auction.turn == YOU else PASS
        auction = hold_auction(playouts, auction.dealer, [*auction.bids, call])
    return auction
