"""Advice in an auction game: the result, and how it is put together."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from pinochle_analysis.advice.auction import YOU
from pinochle_analysis.advice.contracts import Contract, Prospects, contracts
from pinochle_analysis.advice.discards import usual_discard
from pinochle_analysis.advice.fitting import Fit, fitting_deals
from pinochle_analysis.advice.known import Known, with_trump
from pinochle_analysis.advice.limits import Bidding, how_high
from pinochle_analysis.advice.stakes import game_keys
from pinochle_analysis.advice.throwing_in import ThrowIn, when_to_throw_in
from pinochle_analysis.experiment.statistics import Estimate, Sums
from pinochle_analysis.render.result import Result
from pinochle_sim.cards.names import in_order
from pinochle_sim.engine.program import Program
from pinochle_sim.games.counting import count_meld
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
    fits: bool  # False if too few deals had partner name this suit, or pass what he did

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
class Advice(Result):
    """What to bid, name, bury or pass.

    `bid` is the highest worth making, or None for a pass. Once you have won, it is your contract.
    """

    _worded_by = "advice.tables"

    rules: Rules
    position: Known
    trump: str
    bid: int | None
    suits: tuple[SuitAdvice, ...]
    after_kitty: SuitAdvice | None
    bidding: Bidding | None  # None once the auction is over
    throw_in: ThrowIn | None  # None where the rules have no throwing in
    assume: str
    caveat: str | None  # if the strategy was trained for other rules
    is_weighted: bool  # whether deals were kept by how likely they made the calls
    deals: int
    fit: Fit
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

    def rows(self) -> list[dict[str, Any]]:
        return [
            {"trump": suit.trump, "meld": suit.meld, "bid": bid, **chance.as_dict("chance")}
            for suit in self.suits
            for bid, chance in suit.make.items()
        ]

    def to_dict(self) -> dict[str, Any]:
        known, bidding = self.position, self.bidding
        return {
            "trump": self.trump,
            "bid": self.bid,
            "call": self.call,
            **game_keys(known.score, self.win),
            "suits": [suit.to_dict() for suit in self.suits],
            "after_kitty": self.after_kitty and self.after_kitty.to_dict(),
            "passing": bidding and bidding.passing.as_dict("margin"),
            "limits": [each.to_dict() for each in (bidding.limits if bidding else ())],
            "throw_in": self.throw_in and self.throw_in.to_dict(),
            "dealer": known.auction.dealer,
            "turn": known.auction.turn,
            "bids": [{"seat": seat, "bid": bid or None} for seat, bid in known.auction.calls],
            "signals": [
                {key: getattr(each, key) for key in ("seat", "bid", "least", "most")}
                for each in known.signals
            ],
            "assume": self.assume,
            "caveat": self.caveat,
            "deals": self.deals,
            "fit": asdict(self.fit),
            "seed": known.dealing.seed,
        }


def _summed_up(
    program: Program, known: Known, prospects: Prospects, contract: Contract, rung: int
) -> SuitAdvice:
    suit, hands, discard = contract.suit, contract.hands, contract.discard
    kept = Counter(known.cards) - Counter((*known.buried, *discard))
    if suit and not known.putting_away:
        some = prospects.won.take(np.arange(len(prospects.won))[:USUAL_DEALS])
        discard = usual_discard(program, known, with_trump(some, suit))
    stands, standing, swing = (
        contract.stands[rung],
        contract.standing(rung),
        known.rules.trick_points,
    )
    named, played = stands & (hands.suit >= 0), stands & contract.played[rung]
    meld_varies = known.rules.seats == 4 or (known.rules.kitty_size > 0 and not known.putting_away)
    return SuitAdvice(
        trump=suit,
        meld=sum(each.points for each in count_meld(kept.elements(), suit, known.rules)),
        final_meld=Sums.of(hands.meld[YOU][named]).mean(swing * meld_varies)
        if named.any()
        else None,
        trick_points=Sums.of(hands.trick_points[YOU][played]).mean(swing) if played.any() else None,
        margin=standing.mean_margin(swing * played.any()),
        win=standing.chance(),
        make=dict(zip(prospects.bids, contract.chances(), strict=True)),
        discard=tuple(in_order(discard)),
        deals=len(stands),
        fits=contract.fits,
    )


def advice_on(program: Program, known: Known, wanted: int, caveat: str | None) -> Advice:
    """The advice, from up to so many deals of the hidden cards."""
    auction, strategy = known.auction, program.lineup[YOU]
    deals, fit = fitting_deals(program, known, wanted)
    prospects = contracts(program, known, deals)
    bidding = None if auction.is_over else how_high(program, known, prospects)
    bid = bidding.best if bidding else auction.bid if auction.bidder == YOU else None
    rung = prospects.bids.index(bid) if bid else 0
    suits = [_summed_up(program, known, prospects, each, rung) for each in prospects.contracts]
    best = max((each for each in prospects.contracts if each.suit), key=lambda c: c.worth(rung))
    return Advice(
        rules=known.rules,
        position=known,
        trump=str(best.suit),
        bid=bid,
        suits=tuple(each for each in suits if each.trump),
        after_kitty=next((each for each in suits if not each.trump), None),
        bidding=bidding,
        throw_in=None if auction.you_passed else when_to_throw_in(best, rung),
        assume=strategy.name,
        caveat=caveat,
        is_weighted=bool(strategy.network),
        deals=len(deals),
        fit=fit,
        seldom_stand=prospects.seldom,
    )
