"""Price the options of one turn, and judge the one that was chosen."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from statistics import NormalDist

import numpy as np

from pinochle_analysis.beliefs.hidden_cards import Beliefs
from pinochle_analysis.experiment.statistics import CONFIDENCE, Estimate, Sums, Z
from pinochle_analysis.pricing.discards import RACING, best_discards, deals_for_a_race
from pinochle_analysis.pricing.options import (
    Pick,
    Plan,
    pick_of,
    played,
    ranked,
    solved,
)
from pinochle_analysis.pricing.returns import Returns, Scorer
from pinochle_analysis.review.card import CARD, card_for, in_one_order, plan_by, tip_broken
from pinochle_analysis.review.decisions import Decision
from pinochle_sim.engine.outcomes import Hands
from pinochle_sim.engine.program import Program
from pinochle_sim.games.two_handed import STOCK_TRICKS
from pinochle_sim.history.history import Event, History
from pinochle_sim.model.layout import Cells
from pinochle_sim.play.batch import Batch
from pinochle_sim.play.choices import NO_CHOICE, PUTTING_AWAY, from_words
from pinochle_sim.play.pricing import Figures
from pinochle_sim.play.what_ifs import with_no_points
from pinochle_sim.rules.house import Rules
from pinochle_strategies.loading import load_strategy

# Smaller losses are not called mistakes: of a hand's trick points, and of the game.
SLIGHT, SLIGHT_IN_A_GAME = 0.02, 0.0025
FOLDS = 10
YARDSTICKS = ("plain", CARD, "master")


def yardsticks_for(rules: Rules, needs_own_card: bool = False) -> dict[str, Program]:
    """The strategies whose choices are priced beside a player's, by name.

    To explain a mistake, the nearest card will do. Discovering these rules' own can take minutes.
    """
    return {
        name: card_for(rules)
        if name == CARD and not needs_own_card
        else Program(rules, [load_strategy(name, rules)] * rules.sides)
        for name in YARDSTICKS
    }


def is_clear(cost: Estimate, options: int) -> bool:
    """Whether a loss is beyond the noise, though the best of several looks better than it is."""
    wider = NormalDist().inv_cdf(1 - (1 - CONFIDENCE) / 2 / max(options - 1, 1)) / Z
    return cost.value > wider * (cost.value - cost.low)


@dataclass(frozen=True)
class Judge:
    """Judges the turns of one seat in one hand, on so many deals each."""

    beliefs: Beliefs
    yardsticks: Mapping[str, Program]
    deals: int

    @cached_property
    def _scorer(self) -> Scorer:
        return Scorer(self.beliefs.history, self.beliefs.seat, self.beliefs.players)

    def decision_at(self, place: int) -> Decision:
        """The decision at one place of the history. At its end, that is the one to make now."""
        history, seat, players = self.beliefs.history, self.beliefs.seat, self.beliefs.players
        rules, due = history.rules, history.before(place).waiting
        assert due
        # Once the stock is gone, each of two players knows the other's cards.
        is_open = not rules.has_auction and due.trick > STOCK_TRICKS
        is_open = history.is_open if history.is_ending else is_open
        batch = self.beliefs.sample(1 if is_open else self.deals, place).batch
        batch = with_no_points(batch) if history.is_ending else batch
        turn, trump = batch.take([0]), history.trump
        made = [_plan_of(event, trump) for event in history.events[place : place + 1]]
        usual = {name: plan_by(turn, each, trump) for name, each in self.yardsticks.items()}
        every = (*made, *self._plans(turn, place), *usual.values())
        plans = {pick_of(due.kind, plan): plan for plan in every}
        if is_open:
            hands, is_exact = solved(turn, list(plans.values()), players)
        else:
            hands, is_exact = [played(batch, plan, players) for plan in plans.values()], False
        ends = dict(zip(plans, hands, strict=True))
        returns = {pick: self._scorer(hands) for pick, hands in ends.items()}
        options = {each.choice: each for each in ranked(returns, rules.score_scale, is_open)}
        best, *_ = options.values()
        scale = rules.trick_points if history.is_ending else rules.score_scale
        slight = SLIGHT_IN_A_GAME if best.win else SLIGHT * scale
        mistakes = tuple(
            pick
            for pick, each in options.items()
            if is_clear(each.cost, len(options)) and each.cost.value >= slight
        )
        tips = {pick: tip_broken(turn, self.yardsticks[CARD], plan) for pick, plan in plans.items()}
        side = seat % rules.sides
        decision = Decision(
            seat,
            due.kind,
            due.trick or None,
            tuple(options.values()),
            is_exact,
            place,
            is_lead=due.kind == "play" and turn.position == 0,
            unit="points" if history.is_ending else rules.score_unit,
            luck=0
            if is_open
            else luck_of_the_best(returns, best.choice, pick_of(due.kind, usual["master"])),
            mistakes=mistakes,
            yardsticks={name: options[pick_of(due.kind, plan)] for name, plan in usual.items()},
            broken={pick: tip for pick, tip in tips.items() if tip},
            effects={p: _effects(ends[best.choice], ends[p], side, history) for p in mistakes},
        )
        return replace(decision, made=options[pick_of(due.kind, made[0])]) if made else decision

    def _plans(self, turn: Batch, place: int) -> list[Plan]:
        """The options worth pricing in a batch of one hand."""
        beliefs, players = self.beliefs, self.beliefs.players
        if turn.decision in PUTTING_AWAY:
            racing = beliefs.sample(deals_for_a_race(players, self.deals), place, RACING).batch
            return best_discards(racing, players, self._scorer)
        legal = turn.options()[0].tolist()
        if turn.decision == "bid":
            network, call = players.lineup[0].network, int(turn.advised(players)[0])
            legal += [call, *(network.valued(turn)[0][0].tolist() if network else [])]
        return [(choice,) for choice in legal if choice != NO_CHOICE]


def _plan_of(event: Event, trump: str | None) -> Plan:
    if event.kind in PUTTING_AWAY:
        return in_one_order([from_words(event.kind, card) for card in event.cards], trump)
    return (from_words(event.kind, event.choice),)


def luck_of_the_best(returns: Mapping[Pick, Returns], best: Pick, usual: Pick) -> float:
    """How much of the best option's margin is the luck of having come first on these deals.

    Each tenth of the deals measures the option that the other nine favour. That is the `usual` one
    unless another stands out.
    """
    gains = [each - returns[usual] for each in returns.values()]
    worths, fair = np.array([each.worth for each in gains]), 0.0
    for fold in np.array_split(np.arange(worths.shape[1]), FOLDS):
        others = np.delete(worths, fold, axis=1)
        means, errors = others.mean(axis=1), others.std(axis=1) / np.sqrt(others.shape[1])
        if (stands_out := means > errors).any():
            fair += gains[np.argmax(means * stands_out)].margin[fold].sum()
    return float((returns[best] - returns[usual]).margin.mean() - fair / worths.shape[1])


def _of_the_others(by_side: Cells, side: int) -> Figures:
    return np.asarray(np.delete(by_side, side, axis=0).mean(axis=0))


def _effects(better: Hands, worse: Hands, side: int, history: History) -> dict[str, Estimate]:
    """How the hands differ after the better of two choices, where that is beyond the noise."""

    def figures(hands: Hands) -> dict[str, Figures]:
        others = _of_the_others(hands.meld, side)
        found = {"tricks": hands.trick_points[side], "meld": hands.meld[side], "their meld": others}
        if history.is_ending:
            return {"tricks": found["tricks"].astype(np.float64)}
        found |= {"score": hands.score[side], "their score": _of_the_others(hands.score, side)}
        is_ours = hands.bidding_side == side
        for whose, has_bid in ("our", is_ours), ("their", ~is_ours & (hands.bidder >= 0)):
            found[f"{whose} bid made"] = 100 * (has_bid & hands.is_made)
            found[f"{whose} bid set"] = 100 * (has_bid & ~hands.is_made)
        return {name: np.asarray(each, np.float64) for name, each in found.items()}

    without = figures(worse)
    if len(better.deals) == 1:  # nothing is hidden, so there is no noise
        gain = float(figures(better)["tricks"][0] - without["tricks"][0])
        return {"tricks": Estimate(gain, gain, gain)}
    changes = {
        name: Sums.of(each - without[name]).mean(0) for name, each in figures(better).items()
    }
    return {name: each for name, each in changes.items() if each.low * each.high > 0}
