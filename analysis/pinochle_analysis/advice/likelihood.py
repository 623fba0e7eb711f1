"""How likely a person was to make a choice, judging by what `master` thinks of it."""

import numpy as np

from pinochle_sim.model.layout import Numbers
from pinochle_sim.model.strategy import Strategy
from pinochle_sim.play.batch import Batch
from pinochle_sim.play.choices import NO_CHOICE, PASS
from pinochle_sim.play.contracts import pushed_to
from pinochle_sim.play.pricing import Figures
from pinochle_strategies.master.valuing import valued

# A choice that is worse by this share of a hand's trick points is e times less likely.
CARELESSNESS = {
    "bid": 0.08,
    "trump": 0.08,
    "throw-in": 0.08,
    "pass": 0.02,
    "play": 0.01,
    "bury": 0.02,
    "meld": 0.02,
}
WHIM = 0.1  # the share of choices that people are taken to make for no reason at all
ILLEGAL = 1e-9  # stands for 0, where a deal of the hidden cards would not allow the choice


def chances(batch: Batch, master: Strategy) -> tuple[Numbers, Figures]:
    """The options, and the chance that a person takes each, [hand, option]."""
    options, values = valued(batch, master)
    is_offered = options != NO_CHOICE
    scale = CARELESSNESS[batch.decision] * max(batch.rules.trick_points, 1)
    liking = np.exp(np.where(is_offered, values, -np.inf) / scale)
    reasoned = liking / np.maximum(liking.sum(axis=1, keepdims=True), 1)  # the best is liked 1
    at_random = is_offered / np.maximum(is_offered.sum(axis=1, keepdims=True), 1)
    return options, (1 - WHIM) * reasoned + WHIM * at_random


def log_likelihood(batch: Batch, master: Strategy, choice: int) -> Figures:
    """The log of the chance of a choice in each hand; 0 where there was none to make.

    A bid's size tells only that the hand would go so high if it were pushed.
    """
    if not batch.has_choice.any():
        return np.zeros(len(batch))
    is_bid = batch.decision == "bid" and choice != PASS
    if is_bid and choice > batch.lowest_bid.max():
        batch = pushed_to(batch, choice)
    options, likely = chances(batch, master)
    is_alike = options > PASS if is_bid else options == choice
    chance = np.maximum((likely * is_alike).sum(axis=1), ILLEGAL)
    return np.asarray(np.log(np.where(batch.has_choice, chance, 1)))


def log_likelihood_of_all(batch: Batch, master: Strategy, cards: list[int]) -> Figures:
    """The same for cards put away together, whose order tells nothing."""
    total, left = np.zeros(len(batch)), np.tile(cards, (len(batch), 1))
    for _ in cards:
        options, likely = chances(batch, master)
        likely = likely * (options[:, :, None] == left[:, None, :]).any(axis=2)
        total += np.log(np.maximum(likely.sum(axis=1), ILLEGAL))
        taken = options[np.arange(len(batch)), likely.argmax(axis=1)]
        left[np.arange(len(batch)), (left == taken[:, None]).argmax(axis=1)] = NO_CHOICE
        batch = batch.after(taken)
    return total
