"""A review as one HTML page that needs no network."""

from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from pinochle_analysis.review import phrases, words
from pinochle_analysis.review.decisions import Decision, HandReview
from pinochle_analysis.review.reviewing import Reviewed
from pinochle_analysis.review.scenes import Scene, scenes
from pinochle_analysis.review.summary import Summary
from pinochle_sim.history.history import History
from pinochle_sim.history.seats import seat_names

SIGNATURE = '<meta name="generator" content="Pinochle Lab review">'
"""By this a page is known for an earlier review, which may be replaced."""


def rendered(template: Path, signature: str, **contents: Any) -> str:
    """A page from its template, which may include this folder's card table."""
    loader = FileSystemLoader([template.parent, Path(__file__).parent])
    jinja = Environment(loader=loader, autoescape=True, undefined=StrictUndefined)
    return jinja.get_template(template.name).render(signature=Markup(signature), **contents)


def table_of(history: History, viewer: int, players: tuple[str, ...]) -> dict[str, Any]:
    """What `table.js` needs to know of a hand, beside its scenes."""
    seats = seat_names(history.rules)
    dealer = None if history.is_ending else history.dealer
    return {"seats": seats, "players": players, "dealer": dealer, "viewer": viewer}


def page(review: Reviewed) -> str:
    """The page steps through each hand. Of several under the same rules, it opens on a summary."""
    summary = review.summary if len(review.hands) > 1 and review.has_one_table else None
    return rendered(
        Path(__file__).with_name("page.html"),
        SIGNATURE,
        hands=[_hand(hand) for hand in review.hands],
        summary=summary and _summary(review, summary),
        method=phrases.method(review),
    )


def _summary(review: Reviewed, summary: Summary) -> dict[str, Any]:
    habits = [
        {
            "tip": habit.tip.advice,
            "cost": words.cost_of(habit, review),
            "examples": [
                {"hand": hand, "place": decision.place} for hand, decision in habit.examples
            ],
        }
        for habit in summary.habits
    ]
    tables = [vars(section) for section in words.losses(review, summary)]
    return {"tables": tables, "habits": habits, "none": words.NO_HABITS}


def _hand(hand: HandReview) -> dict[str, Any]:
    history, ending = hand.history, hand.written.ending
    decisions = {each.place: _decision(hand, each) for each in hand.turns}

    def staged(told: History) -> list[Scene]:
        found = [s for s in scenes(told) if not s.pop("is_idle", 0) or s["place"] in decisions]
        if ending and ending.score and not history.is_ending:  # by now all the meld is known
            sides = phrases.side_names(history.rules)
            found[-1]["totals"] = list(zip(sides, *ending[2:], ending.score, strict=True))
        return found

    seen = history.seen_by(hand.seats[0]) if len(hand.seats) == 1 else history
    return table_of(history, hand.seats[0], hand.written.players) | {
        "game": history.rules.title,
        "outcome": phrases.outcome(hand),
        "cautions": phrases.cautions(hand),
        "scenes": staged(seen),
        "open": staged(history) if seen.hands != history.hands else None,
        "decisions": decisions,
        "mistakes": [each.place for each in hand.mistakes[: words.MOST_MISTAKES]],
        "next": hand.next and hand.next.place,
    }


def _decision(hand: HandReview, decision: Decision) -> dict[str, Any]:
    kind, best, made = decision.decision, decision.best, decision.made
    is_missed = made is not decision.options[0]  # or else the card is on the trick
    usual = 0.05 if decision.options[0].win else 0.1 * hand.history.rules.score_scale
    longest = max(usual, *(option.cost.value for option in decision.options))
    options = [
        {"cells": cells, "bar": round(option.cost.value / longest, 3), "chosen": option is made}
        for option, cells in zip(decision.options, phrases.ranking(decision), strict=True)
    ]
    did = (
        f"{phrases.names(hand)[decision.seat]} {phrases.deed(kind, decision.chosen)}"
        if made
        else ""
    )
    return {
        "verdict": phrases.verdict(decision) if made else "now",
        "text": phrases.judgement(decision) if made else phrases.what_to_do(decision),
        "reason": phrases.reason(decision, decision.chosen) if made else "",
        "when": phrases.when(kind, decision.trick),
        "did": did,
        "cost": phrases.cost(decision.cost, decision),
        "tip": decision.cited and decision.cited.advice,
        "best": best if isinstance(best, tuple) else [best] * (kind == "play" and is_missed),
        "columns": phrases.columns(decision),
        "key": phrases.key(decision),
        "options": options,
    }
