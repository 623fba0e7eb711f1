"""How the hand plays with each suit as trump, and the chance of making each bid.

A deal is played once for each suit and then scored at every bid. A bid's chance counts only the
deals on which no one would go higher, since being left with it says what the others hold.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from pinochle_analysis.advice.auction import YOU, left_to_you
from pinochle_analysis.advice.discards import best_discard, heats_for
from pinochle_analysis.advice.known import Discard, Known, after_all, with_trump
from pinochle_analysis.advice.stakes import Returns
from pinochle_analysis.experiment.statistics import Estimate, Sums
from pinochle_sim.cards.names import CARDS, SUITS
from pinochle_sim.engine.outcomes import Hands
from pinochle_sim.engine.program import Program
from pinochle_sim.model.layout import LANES, Numbers
from pinochle_sim.play.batch import Batch, Mask
from pinochle_sim.play.contracts import PlayedOut, after_quietly, auction_alone
from pinochle_sim.rules.house import HIGHEST_BID

MOST_BIDS, LOWEST_BIDS = 56, 16  # a longer ladder keeps its lowest bids, and is thinned above them
FEWEST_STANDING = 50
PILOT = 512  # deals played to find how high the ladder should go


@dataclass(frozen=True)
class Contract:
    """The deals played with one trump, or with None for a suit named on seeing the kitty."""

    suit: str | None
    discard: Discard  # searched for, once all the cards to choose from are known
    hands: Hands
    stands: Mask  # [bid, deal]: whether no one would go higher
    made: Mask  # [bid, deal]
    played: Mask  # [bid, deal]
    returns: list[Returns]  # by bid
    thrown_in: list[Returns]  # the same if the bidder gives up, where he may
    fits: bool  # whether the deals also fit the trump that partner named or the cards he passed

    def chances(self) -> list[Estimate]:
        pairs = zip(self.made, self.stands, strict=True)
        chances = [Sums.of(made[stands]).share() for made, stands in pairs]
        return _never_rising(chances, self.stands.sum(axis=1))

    def standing(self, rung: int) -> Returns:
        """What one bid brings on the deals where it stands."""
        return self.returns[rung].among(self.stands[rung])

    def worth(self, rung: int) -> tuple[float, float]:
        """What suits are ranked by: what one bid brings, and then the points taken."""
        taken = self.hands.meld[YOU] + self.hands.trick_points[YOU]
        return float(self.standing(rung).worth.mean()), float(taken.mean())


@dataclass(frozen=True)
class Prospects:
    called: Batch  # the deals, with the calls so far made
    won: Batch  # and with the bid left to your side
    bids: list[int]
    seldom: tuple[int, ...]  # the bids that someone nearly always goes above
    contracts: list[Contract]

    def best_at(self, rung: int) -> Contract:
        return max(self.contracts, key=lambda each: each.worth(rung))


def _never_rising(chances: list[Estimate], deals: Numbers) -> list[Estimate]:
    """Each bid is judged on its own deals, so noise could make a higher one look easier."""
    values = np.array([chance.value for chance in chances])
    if np.all(np.diff(values) <= 0):
        return chances
    from scipy.optimize import isotonic_regression

    pooled = isotonic_regression(values, weights=deals, increasing=False).x.clip(0, 1).tolist()
    return [
        Estimate(value, min(value, chance.low), max(value, chance.high))
        for value, chance in zip(pooled, chances, strict=True)
    ]


def _ladder(program: Program, won: Batch, lowest: int) -> list[int]:
    """The bids worth pricing: from the cheapest contract to one that is all but out of reach."""
    pilot = won.take(np.arange(min(PILOT, len(won))))
    played = [PlayedOut(with_trump(pilot, suit), program).hands for suit in SUITS]
    taken = [each.meld[YOU] + each.trick_points[YOU] for each in played]
    sure, top = np.quantile(taken, [0.01, 0.99], axis=1).max(axis=1)
    bids = [lowest]
    while bids[-1] <= top and (higher := won.rules.lowest_bid_after(bids[-1])) <= HIGHEST_BID:
        bids.append(higher)
    if len(bids) <= MOST_BIDS:
        return bids
    start = min(int(np.searchsorted(bids, sure)), len(bids) - (MOST_BIDS - LOWEST_BIDS))
    spread = np.linspace(max(start, LOWEST_BIDS), len(bids) - 1, MOST_BIDS - LOWEST_BIDS)
    return bids[:LOWEST_BIDS] + [bids[round(place)] for place in spread]


def outright(program: Program, batch: Batch, bid: int) -> tuple[Batch, Mask]:
    """The batch once you have made this bid, with nothing read into its size; and if it stands."""
    batch = after_quietly(batch, bid) if batch.decision == "bid" else batch
    ended = batch.play_on(auction_alone(program))
    return batch, (ended.bidder == YOU) & (ended.bid == bid)


def _stands(program: Program, batch: Batch, wait: int, bids: Sequence[int]) -> Mask:
    """Whether each bid, made when `wait` others have spoken, would win the auction."""
    for _ in range(wait):
        batch = batch.after(batch.decide(program)) if batch.decision == "bid" else batch
    is_yours = batch.asked & (batch.decision == "bid")
    stands, settled = np.zeros((len(bids), len(batch)), np.bool_), np.zeros(len(batch), np.bool_)
    for row, bid in zip(stands, bids, strict=True):
        row[:] = settled
        if not settled.all():
            row[~settled] = outright(program, batch.take(~settled), bid)[1]
        settled = row & is_yours & (batch.lowest_bid <= bid)  # they would pass a higher bid too
    return stands


def _widen(stands: Mask) -> list[int]:
    """Judge a bid that seldom stands on the deals of the next that does. Return their places."""
    seldom = stands.sum(axis=1) < min(FEWEST_STANDING, stands.shape[1] // 16 + 1)
    for rung in np.flatnonzero(seldom)[::-1]:
        stands[rung] = stands[rung + 1] if rung + 1 < len(stands) else True
    return [int(rung) for rung in np.flatnonzero(seldom)]


def _as_partner_did(program: Program, known: Known, won: Batch, suit: str) -> Mask:
    """The deals on which partner would pass you those cards or, as the bidder, name this suit."""
    if not known.received:
        return np.asarray(won.decide(program) == SUITS.index(suit))
    turns = after_all(with_trump(won, suit), known.buried).turns(program)
    passed = np.sort([cards for _, (_, cards) in zip(known.received, turns, strict=False)], axis=0)
    return np.asarray(np.equal(passed.T, sorted(map(CARDS.index, known.received))).all(axis=1))


def _contract(
    program: Program, known: Known, won: Batch, suit: str | None, bids: list[int], stands: Mask
) -> Contract:
    fits, discard = True, Discard()
    if suit and (known.received or known.auction.you_passed):
        fit = _as_partner_did(program, known, won, suit)
        if fits := bool(fit.sum() >= min(LANES, len(won) / 8)):
            won, stands = won.take(fit), stands[:, fit]
    batch = after_all(with_trump(won, suit), (*known.buried, *known.received))
    if known.auction.you_passed:  # partner may bury first
        batch = batch.until(program, lambda each: each.decision == "pass")
    if suit and known.putting_away:
        # The choice is made on some deals and reported on others, or luck would flatter it.
        deals, half = np.arange(len(batch)), -(-len(batch) // LANES) // 2 * LANES
        half = half if len(batch) - half >= LANES // 2 else len(batch) // 2
        choosing = min(sum(length for length, _ in heats_for(program)), half)
        discard = best_discard(program, known, batch.take(deals[: choosing or None]))
        batch, stands = after_all(batch.take(deals[choosing:]), discard), stands[:, choosing:]
    out = PlayedOut(batch, program)
    ends = [(h.is_made, h.is_played, Returns.of(h, known.score)) for h in out.at(bids)]
    made, played, returns = zip(*ends, strict=True)
    may_throw_in = bids if known.rules.throw_in == "allowed" else []
    thrown_in = [Returns.of(hands, known.score) for hands in out.at(may_throw_in, throws_in=True)]
    return Contract(
        suit,
        discard,
        out.hands,
        stands,
        np.array(made),
        np.array(played),
        [*returns],
        thrown_in,
        fits,
    )


def contracts(program: Program, known: Known, deals: Numbers) -> Prospects:
    """The bids that could be left to your side, and how each trump fares at them."""
    cheapest = left_to_you(known.rules, known.auction)
    further = cheapest.calls[len(known.auction.calls) :]
    called = known.called(deals)
    won = after_all(called, (call.bid for call in further))
    bids = _ladder(program, won, cheapest.bid)
    stands = np.ones((len(bids), len(deals)), np.bool_)
    if further:
        wait = next((n for n, call in enumerate(further) if call.seat == YOU), len(further))
        stands = _stands(program, called, wait, bids)
    seldom = tuple(bids[rung] for rung in _widen(stands))
    suits: list[str | None] = [known.trump] if known.trump else [*SUITS]
    if known.rules.kitty_size and not (known.putting_away or known.trump):
        suits.append(None)
    found = [_contract(program, known, won, suit, bids, stands) for suit in suits]
    return Prospects(called, won, bids, seldom, found)
