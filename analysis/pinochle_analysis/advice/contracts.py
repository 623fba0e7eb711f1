"""How the hand plays with each suit as trump, and the chance of making each bid.

A deal is played once for each suit and then scored at every bid. With stakes it is played again at
each bid, since the bidder then buries any meld that he does not need. A bid's chance counts only
the deals on which no one would go higher, since being left with it says what the others hold.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from pinochle_analysis.advice.situation import Situation, after_all, with_trump
from pinochle_analysis.beliefs.hidden_cards import fewest_of, likeliest
from pinochle_analysis.beliefs.likelihood import log_chance_of
from pinochle_analysis.experiment.statistics import Estimate, Sums
from pinochle_analysis.pricing.discards import RACING, best_discards, deals_for_a_race
from pinochle_analysis.pricing.returns import Returns
from pinochle_sim.cards.names import CARDS, SUITS
from pinochle_sim.engine.outcomes import Hands
from pinochle_sim.engine.program import Program
from pinochle_sim.history.checking import auction_of, numbered
from pinochle_sim.history.history import YOU, Held, History
from pinochle_sim.model.layout import Numbers
from pinochle_sim.play.batch import Batch, Mask
from pinochle_sim.play.choices import PASS
from pinochle_sim.play.what_ifs import PlayedOut, after_unread_bid, auction_alone, with_contract
from pinochle_sim.rules.house import HIGHEST_BID
from pinochle_strategies.tip_lists import tip_list

# A longer ladder keeps its lowest bids and those in doubt, with a few between them.
MOST_BIDS, LOWEST_BIDS, BIDS_BETWEEN = 56, 12, 4
FEWEST_STANDING = 50
PILOT = 512  # deals played to find how high the ladder should go


@dataclass(frozen=True)
class Contract:
    """The deals played with one trump, or with None for a suit named on seeing the kitty."""

    suit: str | None
    discard: Held  # searched for, once all the cards to choose from are known
    hands: list[Hands]  # by bid
    stands: Mask  # [bid, deal]: whether no one would go higher
    made: Mask  # [bid, deal]
    played: Mask  # [bid, deal]
    returns: list[Returns]  # by bid
    thrown_in: list[Returns]  # the same if the bidder gives up, where he may

    def chances(self) -> list[Estimate]:
        pairs = zip(self.made, self.stands, strict=True)
        chances = [Sums.of(made[stands]).share() for made, stands in pairs]
        return _never_rising(chances, self.stands.sum(axis=1))

    def standing(self, rung: int) -> Returns:
        """What one bid brings on the deals where it stands."""
        return self.returns[rung].among(self.stands[rung])

    def worth(self, rung: int) -> tuple[float, float]:
        """What suits are ranked by: what one bid brings, and then the points taken."""
        hands, worth = self.hands[rung], self.standing(rung).worth
        if hands.rules.stakes and self.thrown_in:
            conceded = self.thrown_in[rung].among(self.stands[rung]).worth
            if not self.discard:  # a hand that the kitty fails is conceded in another suit
                worth = np.maximum(worth - conceded, 0)
            elif conceded.mean() > worth.mean():
                worth = conceded
        return float(worth.mean()), float(np.mean(hands.meld[YOU] + hands.trick_points[YOU]))


@dataclass(frozen=True)
class Prospects:
    called: Batch  # the deals, with the calls so far made
    won: Batch  # and with the bid left to your side
    bids: list[int]
    seldom: tuple[int, ...]  # the bids that someone nearly always goes above
    contracts: list[Contract]

    def best_at(self, rung: int) -> Contract:
        return max(self.contracts, key=lambda each: each.worth(rung))

    def suit_at(self, rung: int) -> str | None:
        """The suit to plan on. With stakes it waits for any kitty, since spades cut both ways."""
        waits = self.won.rules.stakes and self.contracts[-1].suit is None
        return None if waits else self.best_at(rung).suit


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
    pilot, rules = won.take(np.arange(min(PILOT, len(won)))), won.rules
    if rules.stakes:  # expert shows all that a hand can take, however little is needed
        program = Program(rules, [tip_list("expert", rules)] * rules.sides)
    played = [PlayedOut(with_trump(pilot, suit), program).hands for suit in SUITS]
    taken = [each.meld[YOU] + each.trick_points[YOU] for each in played]
    sure, top = np.quantile(taken, [0.01, 0.99], axis=1).max(axis=1)
    bids = [lowest]
    while bids[-1] <= top and (higher := rules.lowest_bid_after(bids[-1])) <= HIGHEST_BID:
        bids.append(higher)
    if len(bids) <= MOST_BIDS:
        return bids
    # A limit can be short of the sure bid by what the hand would take in defence.
    start, last = int(np.searchsorted(bids, sure - rules.trick_points)), len(bids) - 1
    start = max(min(start, len(bids) - (MOST_BIDS - LOWEST_BIDS)), LOWEST_BIDS)
    between = np.linspace(LOWEST_BIDS, start, BIDS_BETWEEN, endpoint=False)
    spread = np.linspace(start, last, MOST_BIDS - LOWEST_BIDS - BIDS_BETWEEN)
    return sorted({*bids[:LOWEST_BIDS], *(bids[round(place)] for place in (*between, *spread))})


def outright(program: Program, batch: Batch, bid: int) -> tuple[Batch, Mask]:
    """The batch once you have made this bid, with nothing read into its size; and if it stands."""
    batch = after_unread_bid(batch, bid) if batch.decision == "bid" else batch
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


def _named(situation: Situation, won: Batch, suit: str | None) -> tuple[Batch, Numbers]:
    """The deals with this suit as trump, and their places in `won`.

    If partner is the bidder, they are those on which he would name it, and he has buried.
    """
    if not (suit and situation.position.you_passed):
        return with_trump(won, suit), np.arange(len(won))
    chances = log_chance_of(won, situation.players, [SUITS.index(suit)])
    draws = np.random.default_rng(situation.seed).exponential(size=len(won))
    kept = likeliest(chances, draws, fewest_of(len(won)), len(won))
    named = with_trump(won.take(kept), suit)
    return named.until(situation.players, lambda each: each.decision == "pass"), kept


def _contract(
    situation: Situation,
    won: Batch,
    racing: Batch | None,
    suit: str | None,
    bids: list[int],
    stands: Mask,
) -> Contract:
    players, scorer = situation.players, situation.scorer
    batch, kept = _named(situation, won, suit)
    found = best_discards(_named(situation, racing, suit)[0], players, scorer) if racing else []
    discard = found[0] if found else ()
    batch, rules = after_all(batch, discard), won.rules
    plays, ends, thrown_in = [], [], list[Returns]()
    for some in [[bid] for bid in bids] if rules.stakes else [bids]:
        out = PlayedOut(with_contract(batch, some[0]) if rules.stakes else batch, players)
        plays += [out.hands] * len(some)
        ends += [(hands.is_made, hands.is_played, scorer(hands)) for hands in out.at(some)]
        if rules.throw_in == "allowed":
            thrown_in += map(scorer, out.at(some, throws_in=True))
    made, played, returns = zip(*ends, strict=True)
    return Contract(
        suit,
        tuple(CARDS[card] for card in discard),
        plays,
        stands[:, kept],
        np.array(made),
        np.array(played),
        [*returns],
        thrown_in,
    )


def _left_to_you(history: History) -> History:
    """The auction, carried on until you have it as cheaply as can be."""
    while history.to_call is not None:
        call = history.rules.lowest_bid_after(history.bid) if history.to_call == YOU else PASS
        calls = numbered([*(each.bid for each in history.calls), call], "--bids")
        history = auction_of(history.rules, history.dealer, calls)
    return history


def contracts(situation: Situation, called: Batch) -> Prospects:
    """The bids that could be left to your side on these deals, and how each trump fares at them."""
    position, players, racing = situation.position, situation.players, None
    cheapest = _left_to_you(position.history)
    further = cheapest.calls[len(position.history.calls) :]
    won = after_all(called, (call.bid for call in further))
    bids = _ladder(players, won, cheapest.bid)
    stands = np.ones((len(bids), len(called)), np.bool_)
    if further:
        wait = next((n for n, call in enumerate(further) if call.seat == YOU), len(further))
        stands = _stands(players, called, wait, bids)
    seldom = tuple(bids[rung] for rung in _widen(stands))
    suits: list[str | None] = [position.trump] if position.trump else [*SUITS]
    if position.is_putting_away:
        size = deals_for_a_race(players, situation.deals) * len(SUITS) ** position.you_passed
        racing = situation.beliefs.sample(size, stream=RACING).batch
    elif won.rules.kitty_size and not position.trump:
        suits.append(None)
    found = situation.crew.map(lambda s: _contract(situation, won, racing, s, bids, stands), suits)
    return Prospects(called, won, bids, seldom, list(found))
