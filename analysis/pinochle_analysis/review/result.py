"""`review()`, and what it returns."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path
from typing import Any

from pinochle_analysis.pricing.options import Pick
from pinochle_analysis.render.files import check_output, save
from pinochle_analysis.render.result import Result
from pinochle_analysis.render.tables import Section
from pinochle_analysis.review import words
from pinochle_analysis.review.decisions import Decision
from pinochle_analysis.review.page import SIGNATURE, page
from pinochle_analysis.review.reviewing import Records, Reviewed, review_records
from pinochle_sim.inputs.arguments import yes_or_no
from pinochle_sim.inputs.numbers import Count
from pinochle_sim.rules.loading import Game
from pinochle_strategies.loading import StrategyLike
from pinochle_strategies.plugins import Plugins, load_plugins, takes_plugins


class Review(Result, Reviewed):
    """Some hands, reviewed. `decisions`, `mistakes`, `next` and `score` are the first one's."""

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

    def heading(self) -> str:
        return words.heading(self)

    def sections(self) -> list[Section]:
        return words.sections(self)

    def to_html(self) -> str:
        """The page that steps through the hands."""
        return page(self)

    def rows(self) -> list[dict[str, Any]]:
        def as_text(decision: Decision, pick: Pick) -> str:
            if pick is None:
                return "pass" if decision.decision == "bid" else "none"
            return " ".join(pick) if isinstance(pick, tuple) else str(pick)

        return [
            {"hand": number, "seat": each.seat, "decision": each.decision, "trick": each.trick}
            | {"chosen": each.loss and as_text(each, each.chosen), "best": as_text(each, each.best)}
            | (each.loss.as_dict("loss") if each.loss else {})
            | ({"game_loss": each.game_loss.value} if each.game_loss else {})
            | {"mistake": each.is_mistake, "tip": each.tip}
            for number, hand in enumerate(self.hands, 1)
            for each in hand.turns
        ]

    def to_dict(self) -> dict[str, Any]:
        """The one hand's line of `review --json`; or for several, those lines under `hands`."""
        lines = [hand.to_dict() for hand in self.hands]
        return lines[0] if len(lines) == 1 else {"hands": lines}


class ReviewSummary(Review):
    """A review that prints as its `summary`."""

    def sections(self) -> list[Section]:
        return words.summary_sections(self)

    def rows(self) -> list[dict[str, Any]]:
        return [
            {"decision": kind, "choices": each.choices, **each.loss.as_dict("loss")}
            for kind, each in self.summary.by_decision.items()
        ]

    def to_dict(self) -> dict[str, Any]:
        return self.summary.to_dict()


@takes_plugins
def review(
    record: Records,
    *,
    seat: str | int | None = None,
    player: str | None = None,
    summary: bool = False,
    game: Game = None,
    assume: StrategyLike = "master",
    master: str | Path | None = None,
    deals: Count | None = None,
    seed: Count = 0,
    jobs: Count | None = None,
    out: str | Path | None = None,
    plugin: Plugins = None,
) -> Review:
    """Price every choice in some recorded hands, each on what its seat could know at the time.

    Args:
        record: A file, "-" for standard input, the text itself, or hands of a replay.
        seat: The one to review, such as "W" or 1. By default, each whose cards are given.
        player: A person to follow from seat to seat, by the tags South, West, North and East.
        summary: Whether to sum the hands up: the loss a hand, its kinds, and the dearest habits.
        game: The rules, in place of those that the record names.
        assume: The strategy by which everyone is taken to bid and play.
        master: A file from `train`, to assume in place of the `master` that is shipped.
        deals: How many deals of the hidden cards to play at each turn.
        out: An HTML page to write, which steps through the hands.
        plugin: Files of your own tips.
    """
    path = None if out is None else _checked(out)
    summary = yes_or_no("summary", summary)
    load_plugins(plugin)
    found = review_records(
        record,
        seat=seat,
        player=player,
        summary=summary,
        game=game,
        assume=assume,
        master=master,
        deals=deals,
        seed=seed,
        jobs=jobs,
    )
    result = (ReviewSummary if summary else Review).of(replace(found, path=path))
    if path:
        save(_checked(path), result.to_html().encode())
    return result


def _checked(out: str | Path) -> Path:
    return check_output(out, SIGNATURE, "review", suffixes=(".html", ".htm"))
