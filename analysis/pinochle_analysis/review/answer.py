"""What a review finds."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar

from pinochle_analysis.experiment.statistics import Estimate
from pinochle_analysis.render.result import Result, _present
from pinochle_sim.history.reading import Written
from pinochle_sim.play.choices import Choice

SIGNATURE = '<meta name="generator" content="Pinochle Lab review">'
"""By this a page is known for an earlier review, which may be replaced."""
Pick = Choice | tuple[str, ...]
"""A choice in words; a whole burial or pass is its cards."""


def _plain(pick: Pick) -> Any:
    return list(pick) if isinstance(pick, tuple) else pick


@dataclass(frozen=True)
class Option:
    choice: Pick
    margin: Estimate
    """The side's score for the hand, less the mean of the others'."""
    behind: Estimate
    """How far it is behind the best option on the same deals: in points, or chance of the game."""
    win: Estimate | None = None
    """The chance of the game, when its score is given."""

    def to_dict(self) -> dict[str, Any]:
        game = {"win": self.win.as_dict()} if self.win else {}
        return {"choice": _plain(self.choice), **self.margin.as_dict("margin"), **game}


@dataclass(frozen=True)
class Decision:
    """A turn with its options, best first. The one still to be made has no `chosen` or `loss`."""

    seat: int
    decision: str
    trick: int | None
    options: tuple[Option, ...]
    is_exact: bool
    place: int  # among the story's events
    chosen: Pick = None
    loss: Estimate | None = None
    """In points, against the best option."""
    game_loss: Estimate | None = None
    """In chance of the game, when its score is given. Choices are then judged by this."""
    is_mistake: bool = False
    """The loss is beyond the noise, and large enough to matter."""
    tip: str | None = None
    advice: str | None = None

    @property
    def best(self) -> Pick:
        return self.options[0].choice

    @property
    def cost(self) -> Estimate:
        """The loss that the choice is judged by."""
        return self.game_loss or self.loss or Estimate(0, 0, 0)

    def to_dict(self) -> dict[str, Any]:
        keys: dict[str, Any] = {"seat": self.seat, "decision": self.decision, "trick": self.trick}
        if self.loss:
            keys |= {"chosen": _plain(self.chosen), "loss": self.loss.as_dict()}
            keys |= {"game_loss": self.game_loss.as_dict()} if self.game_loss else {}
            keys |= {"mistake": self.is_mistake}
        keys |= {"best": _plain(self.best), "tip": self.tip, "exact": self.is_exact}
        return keys | {"options": [option.to_dict() for option in self.options]}


@dataclass(frozen=True)
class HandReview:
    """One hand's decisions, in the order made. Turns with one legal choice are left out."""

    written: Written
    seats: tuple[int, ...]
    decisions: tuple[Decision, ...]
    next: Decision | None
    """What to do now, if the record stops at the turn of a seat under review."""
    lacking: tuple[tuple[int, str], ...] = ()
    """Seats whose review stops at a `bury` or a `pass` that they saw and the record leaves out."""
    misfit: str | None = None
    """Why `master` may be weak under this hand's rules."""

    @property
    def score(self) -> tuple[int, ...] | None:
        """By side, once the hand is over."""
        return self.written.ending and self.written.ending.score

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


@dataclass(frozen=True, repr=False)
class Review(Result):
    """Some hands, reviewed. `decisions`, `mistakes`, `next` and `score` are the first one's."""

    hands: tuple[HandReview, ...]
    deals: int
    seed: int
    path: Path | None = None
    """The page, if one was written."""
    _worded_by: ClassVar[str] = "review.words"

    @property
    def decisions(self) -> tuple[Decision, ...]:
        return self.hands[0].decisions

    @property
    def mistakes(self) -> list[Decision]:
        return self.hands[0].mistakes

    @property
    def next(self) -> Decision | None:
        return self.hands[0].next

    @property
    def score(self) -> tuple[int, ...] | None:
        return self.hands[0].score

    def to_html(self) -> str:
        """The page that steps through the hands."""
        return str(_present("review.page").page(self))

    def rows(self) -> list[dict[str, Any]]:
        def as_text(decision: Decision, pick: Pick) -> str:
            none = "pass" if decision.decision == "bid" else "none"
            return (
                " ".join(pick) if isinstance(pick, tuple) else none if pick is None else str(pick)
            )

        return [
            {"hand": number, "seat": each.seat, "decision": each.decision, "trick": each.trick}
            | {"chosen": each.loss and as_text(each, each.chosen), "best": as_text(each, each.best)}
            | (each.loss.as_dict("loss") if each.loss else {})
            | ({"game_loss": each.game_loss.value} if each.game_loss else {})
            | {"mistake": each.is_mistake, "tip": each.tip}
            for number, hand in enumerate(self.hands, 1)
            for each in filter(None, [*hand.decisions, hand.next])
        ]

    def to_dict(self) -> dict[str, Any]:
        """The one hand's line of `review --json`; or for several, those lines under `hands`."""
        lines = [hand.to_dict() for hand in self.hands]
        return lines[0] if len(lines) == 1 else {"hands": lines}
