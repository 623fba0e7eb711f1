"""What a review finds."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from pinochle_analysis.experiment.statistics import Estimate
from pinochle_analysis.pricing.options import Option, Pick, as_json
from pinochle_analysis.review.card import CARD
from pinochle_sim.history.history import History
from pinochle_sim.history.reading import Written
from pinochle_sim.model.strategy import Tip


@dataclass(frozen=True)
class Decision:
    """A turn with its options, best first. The one still to be made has no `chosen` or `loss`."""

    seat: int
    decision: str
    trick: int | None
    options: tuple[Option, ...]
    is_exact: bool
    place: int  # among the history's events
    is_lead: bool
    unit: str  # of its margins and losses: points, or units of a stake
    luck: float  # by which the best option, and so every loss, looks larger than it is
    mistakes: tuple[Pick, ...]  # the options whose loss is beyond the noise, and enough to matter
    yardsticks: Mapping[str, Option]  # what some strategies would choose, by their names
    broken: Mapping[Pick, Tip]  # the tip of the card that rules each option out, if one does
    effects: Mapping[Pick, Mapping[str, Estimate]]  # for each mistake, what the best does otherwise
    made: Option | None = None

    @property
    def best(self) -> Pick:
        return self.options[0].choice

    @property
    def chosen(self) -> Pick:
        return self.made.choice if self.made else None

    @property
    def loss(self) -> Estimate | None:
        """In points, against the best option."""
        return (self.made.loss if self.made.game_loss else self.cost) if self.made else None

    @property
    def game_loss(self) -> Estimate | None:
        """In chance of the game, when its score is given. Choices are then judged by this."""
        return self.cost if self.made and self.made.game_loss else None

    @property
    def cost(self) -> Estimate:
        """The loss that the choice is judged by. None gains on the best, so it stops at 0."""
        cost = (self.made or self.options[0]).cost
        return replace(cost, value=max(cost.value, 0), low=max(cost.low, 0))

    @property
    def is_mistake(self) -> bool:
        return self.made is not None and self.chosen in self.mistakes

    def tip_against(self, pick: Pick) -> Tip | None:
        """The card's tip against a mistake, if following the card would have avoided one."""
        is_sound = self.yardsticks[CARD].choice not in self.mistakes
        return self.broken.get(pick) if is_sound and pick in self.mistakes else None

    @property
    def cited(self) -> Tip | None:
        """The tip against the choice made; for one still to be made, against the worst."""
        picks = [self.chosen] if self.made else self.mistakes[::-1]
        return next(filter(None, map(self.tip_against, picks)), None)

    @property
    def tip(self) -> str | None:
        """That tip's name."""
        return self.cited.name if self.cited else None

    def to_dict(self) -> dict[str, Any]:
        keys: dict[str, Any] = {"seat": self.seat, "decision": self.decision, "trick": self.trick}
        if self.loss:
            keys |= {"chosen": as_json(self.chosen), "loss": self.loss.as_dict()}
            keys |= {"game_loss": self.game_loss.as_dict()} if self.game_loss else {}
            keys |= {"mistake": self.is_mistake}
        keys |= {"best": as_json(self.best), "tip": self.tip, "exact": self.is_exact}
        return keys | {
            "options": [{"choice": as_json(o.choice)} | o.figures() for o in self.options]
        }


@dataclass(frozen=True)
class HandReview:
    """One hand's decisions, in the order made. Turns with one legal choice are left out."""

    written: Written
    seats: tuple[int, ...]
    decisions: tuple[Decision, ...]
    next: Decision | None
    """What to do now, if the record stops at the turn of a seat under review."""

    @property
    def history(self) -> History:
        return self.written.history

    @property
    def score(self) -> tuple[int, ...] | None:
        """By side, once the hand is over."""
        return self.written.ending and self.written.ending.score

    @property
    def turns(self) -> list[Decision]:
        """The decisions, with any that is still to be made."""
        return [*self.decisions, *filter(None, [self.next])]

    @property
    def mistakes(self) -> list[Decision]:
        """The costliest first."""
        found = (decision for decision in self.decisions if decision.is_mistake)
        return sorted(found, key=lambda decision: -decision.cost.value)

    def to_dict(self) -> dict[str, Any]:
        """A line of `review --json`."""
        return {
            "score": self.score and list(self.score),
            "decisions": [decision.to_dict() for decision in self.decisions],
            "next": self.next and self.next.to_dict(),
        }
