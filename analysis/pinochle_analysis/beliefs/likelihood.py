"""How likely each hand was to make a choice, if its holder plays much as the assumed strategy does.

Nothing here knows any convention. A call is read by asking the strategy what it would have called.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from pinochle_sim.engine.program import Program
from pinochle_sim.model.layout import Numbers
from pinochle_sim.model.script import Stage
from pinochle_sim.play.batch import Batch, Mask
from pinochle_sim.play.choices import NO_CHOICE, PASS
from pinochle_sim.play.pricing import Figures
from pinochle_sim.play.what_ifs import pushed_to
from pinochle_strategies.master.valuing import valued

# A choice that a network rates worse by this share of a hand's usual score is e times less likely.
CARELESSNESS = dict.fromkeys(("bid", "trump", "throw-in"), 0.08)
CARELESSNESS |= dict.fromkeys(("pass", "bury", "meld", "play"), 0.02)
WITH_NO_BID = CARELESSNESS | {"play": 0.01}  # to make or set, a card matters half as much
STRETCH = 0.01  # so is a call that misses the limit of some tips by this share of the trick points
WHIM = 0.1  # the share of choices that people are taken to make for no reason at all
# How often a hand that would go so high makes a call that its strategy does not have. People jump
# to a round bid to shut others out.
SLIP, SHUT_OUT = 1e-4, 0.05
LONG_JUMP = 5  # steps: a shorter one shuts no one out
ILLEGAL = 1e-9  # stands for 0, where a deal of the hidden cards would not allow the choice


class Reading(NamedTuple):
    """What a call says of each hand."""

    meant: Figures  # the chance that the strategy makes this very call
    log_otherwise: Figures  # the log of the chance that it is made for another reason
    agrees: Mask  # whether the strategy would have bid, or passed, as he did
    short: Numbers  # by how many points the limit of a strategy of tips misses the call

    @property
    def log_chance(self) -> Figures:
        with np.errstate(divide="ignore"):
            return np.asarray(np.logaddexp(np.log(self.meant), self.log_otherwise))


def _chances(batch: Batch, options: Numbers, values: Figures) -> Figures:
    """The chance that a person takes each option, given their values, [hand, option]."""
    is_offered = options != NO_CHOICE
    shares = CARELESSNESS if batch.rules.has_auction else WITH_NO_BID
    scale = shares[batch.decision] * max(batch.rules.score_scale, 1)
    liking = np.exp(np.where(is_offered, values, -np.inf) / scale)
    reasoned = liking / np.maximum(liking.sum(axis=1, keepdims=True), 1)  # the best is liked 1
    at_random = is_offered / np.maximum(is_offered.sum(axis=1, keepdims=True), 1)
    return np.asarray((1 - WHIM) * reasoned + WHIM * at_random)


def _calls(batch: Batch, program: Program) -> tuple[Numbers, Numbers, Figures, Mask]:
    """The strategy's call; the calls that a person might make, with their chances, [hand, call];
    and whether a network has the say. Where tips have it, their call is certain."""
    made, strategy = batch.advised(program), program.by_seat[batch.seat[0]]
    if not strategy.network:
        return made, made[:, None], np.ones((len(batch), 1)), np.zeros(len(batch), np.bool_)
    options, values = strategy.network.valued(batch)
    is_free = options[np.arange(len(batch)), values.argmax(axis=1)] == made
    is_free &= batch.narrowed(program, "call") == 0 if program.asks(Stage.CALL) else True
    chances = np.column_stack([_chances(batch, options, values) * is_free[:, None], ~is_free])
    return made, np.column_stack([options, made]), chances, is_free


def log_would_go_to(batch: Batch, program: Program, seat: int, bid: int) -> Figures:
    """The log of the chance that a seat would go as high as this bid, if it were pushed."""
    return _willingness(pushed_to(batch, seat, bid), program, bid)[0]


def _willingness(batch: Batch, program: Program, call: int) -> tuple[Figures, Numbers]:
    """The log of the chance of any bid, or of a pass; and how far a limit is from agreeing."""
    _, calls, chances, is_free = _calls(batch, program)
    limit = batch.narrowed(program, "limit").astype(np.int64)
    short = np.maximum(call - limit if call else limit + 1 - batch.lowest_bid, 0) * ~is_free
    chance = (chances * (calls > PASS if call else calls == PASS)).sum(axis=1)
    near = -short / (STRETCH * max(batch.rules.trick_points, 1))
    return np.where(is_free, np.log(np.maximum(chance, ILLEGAL)), near), short


def read_call(batch: Batch, program: Program, call: int) -> Reading:
    """What it says of each hand that the seat to speak made this call."""
    rules, seat = batch.rules, int(batch.seat[0])
    made, calls, chances, is_free = _calls(batch, program)
    meant, agrees = (chances * (calls == call)).sum(axis=1), (made > PASS) == (call > PASS)
    is_jump = call > batch.lowest_bid.max()
    if is_free.all() and not is_jump:  # whims explain it with any hand
        return Reading(meant, np.full(len(batch), np.log(ILLEGAL)), agrees, made * 0)
    willing, short = _willingness(pushed_to(batch, seat, call) if is_jump else batch, program, call)
    is_round = call % (10 * rules.bid_step) == 0 or 0 < rules.steps_of_five_from <= call
    steps = (call - batch.field("bid").max()) // rules.bid_step * is_jump
    otherwise = willing + np.log(SHUT_OUT if is_round and steps >= LONG_JUMP else SLIP)
    short = short * (meant == 0)
    return Reading(meant, otherwise, agrees & (short == 0), short)


def log_chance_of(batch: Batch, program: Program, choices: Sequence[int]) -> Figures:
    """The log of the chance of any other choice, or of several cards put away in any order."""
    total, left = np.zeros(len(batch)), np.tile(choices, (len(batch), 1))
    hands, strategy = np.arange(len(batch)), program.by_seat[batch.seat[batch.asked.argmax()]]
    for step in range(len(choices) if batch.has_choice.any() else 0):
        if strategy.network:
            options, values = valued(batch, strategy)
        else:
            options = batch.options()
            values = np.where(options == batch.advised(program)[:, None], 0, -np.inf)
        is_among = (options[:, :, None] == left[:, None, :]).any(axis=2)
        likely = _chances(batch, options, values) * is_among
        total += np.log(np.where(batch.has_choice, np.maximum(likely.sum(axis=1), ILLEGAL), 1))
        if step + 1 < len(choices):
            taken = options[hands, likely.argmax(axis=1)]
            left[hands, (left == taken[:, None]).argmax(axis=1)] = NO_CHOICE
            batch = batch.after(taken)
    return total
