"""Advice in an auction game, as a result."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any

from pinochle_analysis.advice import wording
from pinochle_analysis.advice.limits import Bidding
from pinochle_analysis.advice.position import Fit, Position
from pinochle_analysis.experiment.result import Result
from pinochle_analysis.experiment.statistics import Estimate
from pinochle_analysis.present.tables import Section
from pinochle_sim.rules.house import Rules


@dataclass(frozen=True)
class SuitAdvice:
    """One trump. Its means are over the deals on which the bid advised, or the lowest, stands."""

    trump: str | None  # None for a suit that is named on seeing the kitty
    meld: int  # in your own hand
    final_meld: Estimate | None  # your side's, after any kitty or pass; None if never played
    trick_points: Estimate | None
    margin: Estimate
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
            "discard": list(self.discard),
            "deals": self.deals,
        }


@dataclass(frozen=True, repr=False)
class Advice(Result):
    """What to bid, name, bury or pass.

    `bid` is the highest worth making, or None for a pass. Once you have won, it is your contract.
    """

    rules: Rules
    position: Position
    trump: str
    bid: int | None
    suits: tuple[SuitAdvice, ...]
    after_kitty: SuitAdvice | None
    bidding: Bidding | None  # None once the auction is over
    assume: str
    deals: int
    fit: Fit
    seldom_stand: tuple[int, ...]  # bids whose chances come from the deals of a higher one

    @property
    def best(self) -> SuitAdvice:
        """The figures for the trump advised."""
        return next(suit for suit in self.suits if suit.trump == self.trump)

    def heading(self) -> str:
        return f"Advice in {self.rules.title}"

    def sections(self) -> list[Section]:
        return wording.sections(self)

    def rows(self) -> list[dict[str, Any]]:
        return [
            {"trump": suit.trump, "meld": suit.meld, "bid": bid, **chance.as_dict("chance")}
            for suit in self.suits
            for bid, chance in suit.make.items()
        ]

    def to_dict(self) -> dict[str, Any]:
        auction, bidding = self.position.auction, self.bidding
        return {
            "trump": self.trump,
            "bid": self.bid,
            "suits": [suit.to_dict() for suit in self.suits],
            "after_kitty": self.after_kitty and self.after_kitty.to_dict(),
            "passing": bidding and bidding.passing.as_dict("margin"),
            "limits": [
                {"bid": each.bid, **each.gain.as_dict("gain"), "wins": each.wins.as_dict()}
                for each in (bidding.limits if bidding else ())
            ],
            "dealer": auction.dealer,
            "bids": [{"seat": seat, "bid": bid or None} for seat, bid in auction.calls],
            "assume": self.assume,
            "deals": self.deals,
            "fit": asdict(self.fit),
            "seed": self.position.dealing.seed,
        }
