"""Play each option out on the same deals, and rank them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from pinochle_analysis.experiment.statistics import Estimate
from pinochle_analysis.pricing.returns import Returns
from pinochle_sim.cards.names import CARDS, in_order
from pinochle_sim.engine.outcomes import Hands
from pinochle_sim.engine.program import Program
from pinochle_sim.play.batch import Batch
from pinochle_sim.play.choices import PUTTING_AWAY, Choice, in_words
from pinochle_sim.play.pricing import play_out
from pinochle_strategies.search.open_cards import best_points
from pinochle_strategies.search.solver import perfect_margins

Plan = tuple[int, ...]
"""One choice, or every card of a burial or a pass, as a batch takes them."""
Pick = Choice | tuple[str, ...]
"""A plan in words."""


def pick_of(decision: str, plan: Plan) -> Pick:
    if decision in PUTTING_AWAY:
        return tuple(in_order(CARDS[card] for card in plan))
    return in_words(decision, plan[0])


def as_json(pick: Pick) -> Any:
    return list(pick) if isinstance(pick, tuple) else pick


@dataclass(frozen=True)
class Option:
    """A choice, what it leads to, and how far it is behind the best on the same deals."""

    choice: Pick
    margin: Estimate
    """The side's score for the hand, less the mean of the others'."""
    loss: Estimate
    win: Estimate | None
    """The chance of the game, when its score is given."""
    game_loss: Estimate | None

    @property
    def cost(self) -> Estimate:
        """The loss that it is judged by."""
        return self.game_loss or self.loss

    def figures(self) -> dict[str, Any]:
        """For JSON."""
        return self.margin.as_dict("margin") | ({"win": self.win.as_dict()} if self.win else {})


def played(batch: Batch, plan: Plan, players: Program) -> Hands:
    """How the hands end after a plan."""
    plans = np.repeat(np.array(plan)[:, None], len(batch), axis=1)
    return play_out(batch, np.arange(len(batch)), plans, players)


def solved(turn: Batch, plans: Sequence[Plan], players: Program) -> tuple[list[Hands], bool]:
    """How one hand whose cards are all known ends after each card, if all play their best; and
    whether that is exact. Only the trick points and the score are those of best play."""
    ends, cards = [played(turn, plan, players) for plan in plans], [card for [card] in plans]
    after, is_exact = turn.take([0] * len(cards)).after(cards), True
    if turn.rules.has_auction:
        points, is_exact = best_points(after, players)
    else:
        lead = perfect_margins(after) - np.subtract(*after.field("meld")[:2])
        points = (ends[0].trick_points.sum() + np.array([lead, -lead])) // 2
    for hands, taken in zip(ends, points.T, strict=True):
        hands.score[:, 0] += taken - hands.trick_points[:, 0]
        hands.trick_points[:, 0] = taken
    return ends, is_exact


def ranked(returns: Mapping[Pick, Returns], swing: int, is_sure: bool = False) -> list[Option]:
    """The options, best first; of equals, the first given.

    `swing` is a hand's usual score. Figures that are sure come from no sample.
    """
    order = sorted(returns, key=lambda pick: -returns[pick].worth.sum())

    def option(pick: Pick) -> Option:
        own, loss, is_best = returns[pick], returns[order[0]] - returns[pick], pick == order[0]
        figures = own.mean_margin(swing), loss.mean_margin(0 if is_best else swing)
        game = own.chance(), loss.change(is_best)
        if is_sure:
            figures = _exactly(figures[0]), _exactly(figures[1])
            game = game[0] and _exactly(game[0]), game[1] and _exactly(game[1])
        return Option(pick, *figures, *game)

    return [option(pick) for pick in order]


def _exactly(estimate: Estimate) -> Estimate:
    return Estimate(estimate.value, estimate.value, estimate.value)
