"""The figures of advice in an auction game, and how they are put together.

Where the game goes on after this hand, its chance is estimated from the totals alone. When more
than 56 bids are within reach, the higher ones are taken at intervals.
"""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from pinochle_analysis.advice.contracts import Contract, Prospects, contracts
from pinochle_analysis.advice.limits import Bidding, how_high
from pinochle_analysis.advice.situation import Position, Situation, with_trump
from pinochle_analysis.advice.throwing_in import ThrowIn, when_to_throw_in
from pinochle_analysis.beliefs.hidden_cards import Fit, Signal
from pinochle_analysis.experiment.statistics import Estimate, Sums
from pinochle_sim.cards.names import CARDS, in_order
from pinochle_sim.games.counting import count_meld
from pinochle_sim.history.bounds import counts
from pinochle_sim.history.history import YOU, Held
from pinochle_sim.play.batch import Batch
from pinochle_sim.play.choices import PUTTING_AWAY
from pinochle_sim.play.what_ifs import with_contract
from pinochle_sim.rules.house import Rules

USUAL_DEALS = 128  # those on which the strategy's own burial or pass is watched


@dataclass(frozen=True)
class SuitAdvice:
    """One trump. Its means are over the deals on which the bid advised, or the lowest, stands."""

    trump: str | None  # None for a suit that is named on seeing the kitty
    meld: int  # in your own hand
    final_meld: Estimate | None  # your side's, after any kitty or pass; None if never named
    trick_points: Estimate | None  # None if never played
    margin: Estimate
    win: Estimate | None  # the chance of the game, if its score is known
    make: Mapping[int, Estimate]  # the chance of making each bid
    discard: tuple[str, ...]  # to bury or pass; until all your cards are known, the likely ones
    deals: int  # those behind these figures

    def to_dict(self) -> dict[str, Any]:
        return {
            "trump": self.trump,
            "meld": self.meld,
            "make": [{"bid": bid, **each.as_dict("chance")} for bid, each in self.make.items()],
            "final_meld": self.final_meld and self.final_meld.as_dict(),
            "trick_points": self.trick_points and self.trick_points.as_dict(),
            "margin": self.margin.as_dict(),
            **({"win": self.win.as_dict()} if self.win else {}),
            "discard": list(self.discard),
            "deals": self.deals,
        }


@dataclass(frozen=True, repr=False)
class Answer:
    rules: Rules
    position: Position
    trump: str
    bid: int | None  # the highest worth making, or None for a pass; once won, your contract
    suits: tuple[SuitAdvice, ...]
    after_kitty: SuitAdvice | None
    bidding: Bidding | None  # None once the auction is over
    throw_in: ThrowIn | None  # None where the rules have no throwing in
    assume: str
    deals: int
    seed: int
    fit: Fit
    signals: tuple[Signal, ...]
    unread: tuple[int, ...]  # the others' jumps into whose size nothing is read
    seldom_stand: tuple[int, ...]  # bids whose chances come from the deals of a higher one

    @property
    def best(self) -> SuitAdvice:
        """The figures for the trump advised."""
        return next(suit for suit in self.suits if suit.trump == self.trump)

    @property
    def call(self) -> int | None:
        """The bid to make now. None for a pass, and when it is not your turn."""
        return self.bidding.call if self.bidding else None

    @property
    def win(self) -> Estimate | None:
        """The chance of the game if you follow the advice, given its score."""
        return self.bidding.win if self.bidding else (self.after_kitty or self.best).win


def _usual_discard(situation: Situation, named: Batch) -> Held:
    """The cards of your hand that the strategy puts away more often than not."""
    if named.decision not in PUTTING_AWAY or not named.asked.any():
        return ()
    asked = named.take(named.asked)
    later = asked.until(situation.players, lambda each: each.decision not in PUTTING_AWAY)
    gone = counts(situation.position.hand) - later.holdings()[YOU]
    copies = np.sort(gone, axis=0)[(len(later) - 1) // 2].clip(0)
    return tuple(np.repeat(CARDS, copies).tolist())


def _summed_up(
    situation: Situation, prospects: Prospects, contract: Contract, rung: int
) -> SuitAdvice:
    position, rules = situation.position, situation.players.rules
    suit, hands, discard = contract.suit, contract.hands[rung], contract.discard
    kept = Counter(position.cards) - Counter((*position.history.cards("bury"), *discard))
    if suit and not position.is_putting_away:
        some = prospects.won.take(np.arange(len(prospects.won))[:USUAL_DEALS])
        some = with_contract(some, prospects.bids[rung]) if rules.stakes else some
        discard = _usual_discard(situation, with_trump(some, suit))
    stands, standing, swing = contract.stands[rung], contract.standing(rung), rules.trick_points
    named, played = stands & (hands.suit >= 0), stands & contract.played[rung]
    meld_varies = rules.seats == 4 or (rules.kitty_size > 0 and not position.is_putting_away)
    return SuitAdvice(
        trump=suit,
        meld=sum(each.points for each in count_meld(kept.elements(), suit, rules)),
        final_meld=Sums.of(hands.meld[YOU][named]).mean(swing * meld_varies)
        if named.any()
        else None,
        trick_points=Sums.of(hands.trick_points[YOU][played]).mean(swing) if played.any() else None,
        margin=standing.mean_margin(rules.score_scale * played.any()),
        win=standing.chance(),
        make=dict(zip(prospects.bids, contract.chances(), strict=True)),
        discard=tuple(in_order(discard)),
        deals=len(stands),
    )


def advice_on(situation: Situation) -> Answer:
    """What to do in a position of an auction game."""
    position, beliefs = situation.position, situation.beliefs
    history, (called, fit) = position.history, beliefs.sample(situation.deals)
    prospects = contracts(situation, called)
    bidding = None if history.to_call is None else how_high(situation, prospects)
    bid = bidding.best if bidding else history.bid if history.bidder == YOU else None
    rung = prospects.bids.index(bid) if bid in prospects.bids else 0
    suits = [_summed_up(situation, prospects, each, rung) for each in prospects.contracts]
    best = max((each for each in prospects.contracts if each.suit), key=lambda c: c.worth(rung))
    jumps = (history.calls[place] for place in beliefs.unread)
    return Answer(
        rules=history.rules,
        position=position,
        trump=str(best.suit),
        bid=bid,
        suits=tuple(each for each in suits if each.trump),
        after_kitty=next((each for each in suits if not each.trump), None),
        bidding=bidding,
        throw_in=None if position.you_passed else when_to_throw_in(best, rung),
        assume=situation.players.lineup[YOU].name,
        deals=len(called),
        seed=situation.seed,
        fit=fit,
        signals=tuple(beliefs.signals),
        unread=tuple(bid for seat, bid in jumps if seat != YOU),
        seldom_stand=prospects.seldom,
    )
