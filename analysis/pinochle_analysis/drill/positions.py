"""Choose the positions of a drill, and price each as a review would."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

import numpy as np

from pinochle_analysis.beliefs.hidden_cards import Beliefs
from pinochle_analysis.replay.played import play_deals
from pinochle_analysis.review.card import CARD
from pinochle_analysis.review.decisions import Decision
from pinochle_analysis.review.judging import SLIGHT, Judge, yardsticks_for
from pinochle_analysis.review.reviewing import Reviewed, judge_all
from pinochle_sim.engine.cancellation import interruptibly
from pinochle_sim.engine.dealing import Dealing
from pinochle_sim.engine.program import Program
from pinochle_sim.history.history import History
from pinochle_sim.history.reading import read_hands
from pinochle_sim.model.layout import Numbers
from pinochle_sim.play.batch import Batch, Mask
from pinochle_sim.play.choices import NO_CHOICE, PASS, PUTTING_AWAY
from pinochle_sim.play.reasons import reasons
from pinochle_sim.rules.house import Rules
from pinochle_sim.runner.threads import Workers
from pinochle_strategies.master.valuing import valued

DEALS_SEARCHED = 512
TRIES = 4  # turns priced for each position wanted, at most


class Position(NamedTuple):
    history: History  # as the seat saw it, up to its turn
    decision: Decision


@dataclass(frozen=True, repr=False)
class Positions:
    positions: tuple[Position, ...]
    are_your_own: bool
    path: Path


class _Turn(NamedTuple):
    deal: int
    seat: int
    kind: str
    trick: int
    earlier: int  # how many calls the seat has made, if this is one


def own_mistakes(review: Reviewed, wanted: int) -> list[Position]:
    """The dearest mistakes of a review."""
    found = [(hand.history, each) for hand in review.hands for each in hand.mistakes]
    found.sort(key=lambda each: -each[1].made.loss.value if each[1].made else 0)
    return [Position(h.seen_by(d.seat).before(d.place), d) for h, d in found[:wanted]]


def for_the_card(rules: Rules, wanted: int, deals: int, seed: int, crew: Workers) -> list[Position]:
    """Positions from the card's own play, for each of its tips in turn.

    In each, the card's choice is within a trifle of the best, and breaking a tip is a mistake.
    """
    tables, dealing = (
        interruptibly(lambda: yardsticks_for(rules, needs_own_card=True)),
        Dealing(seed),
    )
    card, master = tables[CARD], tables["master"]
    turns = interruptibly(lambda: _promising(card, master, dealing))[: TRIES * wanted]
    found: list[Position] = []
    while turns and len(found) < wanted:
        some, turns = turns[: wanted - len(found)], turns[wanted - len(found) :]
        records = play_deals(card, dealing, 0, [turn.deal for turn in some]).hands
        hands = zip(read_hands(records, rules), some, strict=True)
        beliefs = [
            Beliefs(_up_to(hand.history, turn), turn.seat, master, seed) for hand, turn in hands
        ]
        asked = [(Judge(each, tables, deals), len(each.history.events)) for each in beliefs]
        for each, decision in zip(beliefs, judge_all(asked, crew), strict=True):
            is_right = decision.yardsticks[CARD].loss.value < SLIGHT * rules.score_scale / 2
            found += [Position(each.history, decision)] * bool(is_right and decision.cited)
    return [found[place] for place in np.random.default_rng(seed).permutation(len(found))]


def _up_to(history: History, turn: _Turn) -> History:
    events = enumerate(history.events)
    alike = [
        at for at, e in events if (e.seat, e.kind, e.trick) == (turn.seat, turn.kind, turn.trick)
    ]
    return history.before(alike[turn.earlier])


def _promising(card: Program, master: Program, dealing: Dealing) -> list[_Turn]:
    """Turns at which a tip decides and `master` agrees, taking one for each tip in rotation."""
    by_tip: dict[str, list[_Turn]] = {use.name: [] for use in card.lineup[0].uses}
    for tip, turn in _decided_by_tips(card, master, dealing):
        by_tip[tip].append(turn)
    random = np.random.default_rng(dealing.seed)
    shuffled = [[turns[at] for at in random.permutation(len(turns))] for turns in by_tip.values()]
    return [turn for one_each in zip_longest(*shuffled) for turn in one_each if turn]


def _decided_by_tips(
    card: Program, master: Program, dealing: Dealing
) -> Iterator[tuple[str, _Turn]]:
    rules = card.rules
    for batch, choices in Batch.dealt(rules, dealing, np.arange(DEALS_SEARCHED)).turns(card):
        starts = (0, rules.pass_cards) if batch.decision == "pass" else (0,)
        is_midway = batch.decision in PUTTING_AWAY and batch.position not in starts
        if batch.over or is_midway or not batch.has_choice.any():
            continue
        tips, calls = reasons(batch, card), (batch.calls[:, 0] == batch.seat).sum(axis=0)
        for hand in np.flatnonzero(_is_clear(batch, card, master, choices)).tolist():
            earlier = int(calls[hand]) * (batch.decision == "bid")
            if tips[hand]:
                yield (
                    tips[hand],
                    _Turn(hand, int(batch.seat[hand]), batch.decision, batch.trick, earlier),
                )


def _is_clear(batch: Batch, card: Program, master: Program, choices: Numbers) -> Mask:
    """Whether `master` likes best what the card leaves, and all that it rules out much less."""
    options, values = valued(batch, master.lineup[0])
    if batch.decision == "bid":
        is_left = (options == PASS) == (choices == PASS)[:, None]
    else:
        is_left = batch.narrowed(card)[:, None] >> options.clip(0) & 1 == 1
    ruled_out = np.where(is_left | (options == NO_CHOICE), -np.inf, values).max(axis=1)
    # Of several cards to put away, the next best may well go too.
    gap = 0 if batch.decision in PUTTING_AWAY else SLIGHT * batch.rules.score_scale
    return np.asarray(batch.has_choice & np.isfinite(ruled_out) & (ruled_out < -gap))
