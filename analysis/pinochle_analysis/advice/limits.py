"""How high to go: the rest of the auction and the hand, played out once for each limit."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from pinochle_analysis.advice.contracts import Prospects
from pinochle_analysis.advice.playouts import PASS, YOU, Playouts, Saved, suit_cards
from pinochle_analysis.advice.position import Position
from pinochle_analysis.experiment.statistics import Estimate, Sums
from pinochle_sim.cards.cardsets import ALL_CARDS
from pinochle_sim.cards.sets import Cards
from pinochle_sim.engine.program import Program
from pinochle_sim.model.script import Stage
from pinochle_sim.model.strategy import Parameter, Tip, Use
from pinochle_sim.model.view import View
from pinochle_sim.rules.house import AUCTION_GAMES, HIGHEST_BID


def _go_up_to(view: View, limit: int, highest: int, standing: int) -> int:
    """Bid up to a limit. After this turn, leave it to partner once the opponents are out."""
    partner_has_it = view.bidder == view.partner and view.passed[1] and view.passed[3]
    yours = 0 if partner_has_it and view.bid > standing else highest
    return yours if view.seat == YOU else limit


def _name_this_suit(view: View, offered: Cards, suit: int) -> Cards:
    return Cards(suit) if view.seat == YOU else offered


def _unlisted(
    name: str, stage: Stage, function: Callable[..., object], most: int, *parameters: str
) -> Tip:
    ranges = tuple(Parameter(each, 0, 0, most) for each in parameters)
    return Tip(name, {stage: function}, "", "", AUCTION_GAMES, ranges, built_in=True)


GO_UP_TO = _unlisted("go-up-to", Stage.BID, _go_up_to, HIGHEST_BID, "highest", "standing")
NAME_THIS_SUIT = _unlisted("name-this-suit", Stage.TRUMP, _name_this_suit, ALL_CARDS.bits, "suit")


@dataclass(frozen=True)
class Limit:
    """What comes of being ready to go up to a bid."""

    bid: int
    wins: Estimate  # the share of auctions that end with you as the bidder
    gain: Estimate  # in margin, over passing, on the same deals


@dataclass(frozen=True)
class Bidding:
    best: int | None
    passing: Estimate  # the margin
    limits: tuple[Limit, ...]


def _play_up_to(
    playouts: Playouts, position: Position, tables: Sequence[Saved], limit: int, suit: str | None
) -> tuple[NDArray[np.float64], NDArray[np.bool_]]:
    """Each deal's margin, and whether you were the bidder."""
    rules, strategy = playouts.rules, playouts.strategy
    naming = Use(NAME_THIS_SUIT, ((suit_cards(suit) if suit else ALL_CARDS).bits,))
    bidding = Use(GO_UP_TO, (limit, position.auction.bid))
    # The first tip to narrow a set prevails, and so does the last to change a number.
    yours = replace(strategy, uses=(naming, *strategy.uses, bidding))
    program = Program(rules, [yours, *[strategy] * (rules.sides - 1)])
    leads, bidders = [], []
    for table in tables:
        playouts.restore(table)
        hands = playouts.finish(program)
        leads.append(hands.lead[YOU])
        bidders.append(hands.bidder == YOU)
    return np.concatenate(leads) / (rules.sides - 1), np.concatenate(bidders)


def how_high(playouts: Playouts, position: Position, prospects: Prospects) -> Bidding:
    """Compare every limit with passing, each with the trump that suits it."""
    tables, bids = prospects.tables, prospects.bids
    best_at = [prospects.best_at(rung) for rung in range(len(bids))]
    passing, _ = _play_up_to(playouts, position, tables, PASS, best_at[0].suit)
    limits, margins, pays_outright = [], {PASS: passing}, set()
    for rung, (bid, contract) in enumerate(zip(bids, best_at, strict=True)):
        if bid >= position.auction.lowest:
            margins[bid], wins = _play_up_to(playouts, position, tables, bid, contract.suit)
            limits.append(Limit(bid, Sums.of(wins).share(), Sums.of(margins[bid] - passing).mean()))
            stands = contract.stands[rung]  # the last deals: a burial is chosen on the first
            if contract.worth(rung)[0] > passing[-len(stands) :][stands].mean():
                pays_outright.add(bid)

    best = _highest(margins, pays_outright)
    if best:
        rung = bids.index(best)
        is_a_push = best_at[rung].chances()[rung].value < 0.5 and best not in pays_outright
        # Bidding only to push the others up has to prove its worth.
        best = None if is_a_push and all(each.gain.low <= 0 for each in limits) else best
    return Bidding(best, Sums.of(passing).mean(), tuple(limits))


def _highest(margins: Mapping[int, NDArray[np.float64]], pays_outright: set[int]) -> int | None:
    """The highest bid worth making, from each limit's margins, deal by deal.

    Above where the others drop out all limits score alike, and the best of them is a matter of
    luck. So start from the lowest that is as good as the best, and go higher only while being
    left with the bid would beat passing.
    """
    best = max(margins, key=lambda bid: margins[bid].mean())
    if best == PASS:
        return None
    sound = [
        bid
        for bid, margin in margins.items()
        if margin.mean() > margins[PASS].mean() and Sums.of(margin - margins[best]).mean().high >= 0
    ]
    highest = sound[0]
    for bid in (bid for bid in margins if bid > sound[0]):
        if bid not in pays_outright or (bid > best and bid not in sound):
            break
        highest = bid if bid in sound else highest
    return highest
