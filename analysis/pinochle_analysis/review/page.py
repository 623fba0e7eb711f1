"""A review as one HTML page that needs no network."""

from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from pinochle_analysis.review import phrases
from pinochle_analysis.review.decisions import Decision, HandReview, Reviewed
from pinochle_analysis.review.scenes import Scene, scenes
from pinochle_analysis.review.words import MOST_MISTAKES
from pinochle_sim.history.history import History

SIGNATURE = '<meta name="generator" content="Pinochle Lab review">'
"""By this a page is known for an earlier review, which may be replaced."""


def page(review: Reviewed) -> str:
    loader = FileSystemLoader(Path(__file__).parent)
    jinja = Environment(loader=loader, autoescape=True, undefined=StrictUndefined)
    hands = [_hand(hand) for hand in review.hands]
    template = jinja.get_template("page.html")
    return template.render(hands=hands, method=phrases.method(review), signature=Markup(SIGNATURE))


def _hand(hand: HandReview) -> dict[str, Any]:
    history = hand.history
    decisions = {each.place: _decision(hand, each) for each in (*hand.decisions, hand.next) if each}

    def staged(told: History) -> list[Scene]:
        last = len(told.events)
        return [s for s in scenes(told) if not s.pop("is_idle") or s["place"] in (*decisions, last)]

    seen = history.seen_by(hand.seats[0]) if len(hand.seats) == 1 else history
    return {
        "game": history.rules.title,
        "outcome": phrases.outcome(hand),
        "cautions": phrases.cautions(hand),
        "seats": phrases.names(hand),
        "players": hand.written.players,
        "dealer": history.dealer,
        "viewer": hand.seats[0],
        "scenes": staged(seen),
        "open": staged(history) if seen.hands != history.hands else None,
        "decisions": decisions,
        "mistakes": [each.place for each in hand.mistakes[:MOST_MISTAKES]],
        "next": hand.next and hand.next.place,
    }


def _decision(hand: HandReview, decision: Decision) -> dict[str, Any]:
    kind, best = decision.decision, decision.best
    widest = max(option.cost.value for option in decision.options)
    longest = max(widest, 0.05 if decision.options[0].win else 0.1 * hand.history.rules.score_scale)
    options = [
        {"cells": cells, "bar": round(option.cost.value / (longest or 1), 3)}
        | {"chosen": bool(decision.loss) and option.choice == decision.chosen}
        for option, cells in zip(decision.options, phrases.ranking(decision), strict=True)
    ]
    did = (
        f"{phrases.choice(kind, decision.chosen)}; better {phrases.choice(kind, best)}"
        if decision.loss
        else ""
    )
    return {
        "verdict": phrases.verdict(decision) if decision.loss else "now",
        "text": phrases.judgement(decision) if decision.loss else phrases.what_to_do(decision),
        "where": f"{phrases.when(kind, decision.trick)}, {phrases.names(hand)[decision.seat]}",
        "did": did,
        "cost": phrases.cost(decision.cost, decision),
        "tip": decision.cited and decision.cited.advice,
        "best": best if isinstance(best, tuple) else [best] * (kind == "play"),
        "columns": phrases.columns(decision),
        "options": options,
    }
