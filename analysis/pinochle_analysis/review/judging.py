"""Price the options of one turn, and judge the one that was chosen."""

from dataclasses import replace
from functools import reduce

import numpy as np

from pinochle_analysis.advice.stakes import GAME
from pinochle_analysis.experiment.statistics import Estimate
from pinochle_analysis.review.answer import Decision, Option
from pinochle_analysis.review.estimates import shortfall, weighted_mean
from pinochle_analysis.review.options import Plan, pick_of, plan_of, plans_at
from pinochle_analysis.review.tips import tip_for
from pinochle_analysis.review.worlds import Observer
from pinochle_sim.engine.outcomes import Hands
from pinochle_sim.engine.program import Program
from pinochle_sim.games.two_handed import STOCK_TRICKS
from pinochle_sim.play.batch import Batch
from pinochle_sim.play.pricing import Figures, margins
from pinochle_strategies.search.solver import solved

# Smaller losses are not called mistakes: of a hand's trick points, and of the game.
SLIGHT, SLIGHT_IN_A_GAME = 0.02, 0.0025


def judged(observer: Observer, place: int) -> Decision:
    """The decision at one place of the seat's story. At its end, that is the one to make now."""
    story, rules = observer.story.before(place), observer.story.rules
    assert story.waiting
    kind, trick = story.waiting.kind, story.waiting.trick
    is_made = place < len(observer.story.events)
    chosen = plan_of(observer.story.events[place], story.trump) if is_made else None
    is_exact = not rules.has_auction and trick > STOCK_TRICKS
    if is_exact:  # every card is known by now, so one deal is all there is
        batch, weights = observer.dealt(place, 8)[0].take([0]), np.ones(1)
    else:
        batch, weights = observer.worlds(place)
    turn = batch.take([0])
    plans = plans_at(turn, chosen, observer.program, story.trump)
    ends = [(_solved if is_exact else _played)(batch, plan, observer.program) for plan in plans]
    side, score = observer.seat % rules.sides, observer.score
    points = np.stack([margins(hands)[side] for hands in ends], axis=1)
    wins = np.stack([GAME * score.chances(h)[side] for h in ends], axis=1) if score else None

    def mean(figures: Figures, swing: float) -> Estimate:
        value = float(figures[0])
        return Estimate(value, value, value) if is_exact else weighted_mean(figures, weights, swing)

    # With a score, the game is what counts, and points only settle ties.
    worth, swing, unit = (points, rules.trick_points, 1) if wins is None else (wins, GAME, GAME)
    totals = np.einsum("h,ho->o", weights, points if wins is None else wins + points)
    order = np.argsort(-totals, kind="stable").tolist()
    behind = [
        mean(worth[:, order[0]] - worth[:, n], swing * (n != order[0])) for n in range(len(plans))
    ]
    options = tuple(
        Option(
            pick_of(kind, plans[n]),
            mean(points[:, n], rules.trick_points),
            behind[n].scaled(1 / unit),
            None if wins is None else mean(wins[:, n], GAME).scaled(1 / GAME),
        )
        for n in order
    )
    decision = Decision(observer.seat, kind, trick or None, options, is_exact, place)
    if chosen:
        lost = (behind[0] if is_exact else shortfall(worth, weights, 0, swing)).scaled(1 / unit)
        in_points = mean(points[:, order[0]] - points[:, 0], rules.trick_points * (order[0] != 0))
        slight = SLIGHT * rules.trick_points if wins is None else SLIGHT_IN_A_GAME
        decision = replace(
            decision,
            chosen=pick_of(kind, chosen),
            loss=lost if wins is None else in_points,
            game_loss=None if wins is None else lost,
            is_mistake=lost.low > 0 and lost.value >= slight,
        )
        if not decision.is_mistake:
            return decision
    split = order.index(0) if chosen else sum(each.low <= 0 for each in behind)
    ranked = [plans[n] for n in order]
    tip = tip_for(turn, ranked[:split], ranked[split:]) if ranked[split:] else None
    return replace(decision, tip=tip.name, advice=tip.advice) if tip else decision


def _played(batch: Batch, plan: Plan, program: Program) -> Hands:
    """How the hands end after a plan."""
    return reduce(Batch.after, plan[:-1], batch).play_on(program, np.full(len(batch), plan[-1]))


def _solved(turn: Batch, plan: Plan, program: Program) -> Hands:
    """The same for one two-handed end game, with the score that perfect play gives."""
    hands, [lead] = _played(turn, plan, program), solved(turn, 0, plan)
    leads = [lead, -lead] if turn.seat[0] == 0 else [-lead, lead]
    hands.score[:, 0] = (hands.score.sum() + np.array(leads)) // 2
    return hands
