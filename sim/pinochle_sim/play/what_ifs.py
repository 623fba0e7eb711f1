"""What ifs: had the bid been another, or had the hand begun in the middle of the play."""

from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from dataclasses import replace

import numpy as np

from pinochle_sim.cards.names import CARDS
from pinochle_sim.cards.sets import Cards
from pinochle_sim.engine.outcomes import Hands
from pinochle_sim.engine.program import Program, bare_program
from pinochle_sim.engine.stack import Stack
from pinochle_sim.games.scoring import pay_stakes, play_on_or_throw_in, score_side
from pinochle_sim.games.scripts import script_of
from pinochle_sim.model.layout import BySeat, Numbers
from pinochle_sim.model.state import PLAY_ON, REPORTED, THROW_IN, rows
from pinochle_sim.play.batch import Batch
from pinochle_sim.rules.house import Rules

BID, BIDDER, BIDS, TURN, JUMPS, CHOICES, OUTCOME = (
    rows(name, name) for name in ("bid", "bidder", "bids", "turn", "jumps", "choices", "outcome")
)


def after_unread_bid(batch: Batch, bid: int) -> Batch:
    """The batch after a call into whose size no one reads anything. Too low a bid is a pass."""
    later = batch.after(bid)
    later.stack[JUMPS] = batch.stack[JUMPS]
    return later


def with_contract(batch: Batch, bid: int) -> Batch:
    """The batch, had its auction been won at this bid."""
    stack = batch.stack.copy()
    stack[BID] = bid
    return replace(batch, stack=stack)


def pushed_to(batch: Batch, seat: int, bid: int) -> Batch:
    """The auction, were it this seat's turn with an opponent holding the bid just below this one.

    All the hands must have had the same calls. An opponent who is still in is preferred.
    """
    rules, stack, passed = batch.rules, batch.stack.copy(), batch.field("passed")[:, 0]
    stack[TURN] = seat
    if (below := rules.highest_bid_up_to(bid - 1)) > batch.field("bid").max():
        holder, opponents = batch.field("bidder")[0], ((seat + n) % rules.seats for n in (-1, 1))
        rival = min(opponents, key=lambda each: (passed[each], each != holder))
        stack[BID], stack[BIDDER] = below, rival
        stack[slice(BIDS.start + rival, BIDS.start + rival + 1)] = below
    stack.run(bare_program(rules), batch.place, 1)
    return replace(batch, stack=stack)


def at_a_lead(
    rules: Rules, hands: Sequence[Numbers], trump: str, leader: int, luck: Numbers, is_open: bool
) -> Batch:
    """Hands that start in the middle of the play, from each seat's cards, [hand, card].

    Every other card is gone. If the hands are open, everyone knows them. So that a strategy
    plays for the tricks, the leader is taken to need half the points that are left.
    """
    (size, left), layers = hands[0].shape, np.arange(4)[:, None, None]
    stack, bits = Stack.blank(rules, size), 1 << np.arange(len(CARDS))
    held = np.zeros((BySeat.SIZE, size, len(CARDS)), np.int64)
    for seat, cards in enumerate(hands):
        np.add.at(held[seat], (np.arange(size)[:, None], cards), 1)
    fields = {
        "hands": ((held[:, None] > layers) @ bits).reshape(-1, size),
        "unplayed": (held.sum(axis=0) > layers) @ bits,
        "trump": Cards.of(card for card in CARDS if card[1] == trump).bits,
        "leader": leader,
        "bidder": leader if rules.has_auction else -1,
        "bid": rules.trick_points * left // rules.tricks // 2 * rules.has_auction,
        "luck": luck,
    }
    for name, cells in (fields | {"shown": fields["hands"] * is_open}).items():
        stack[rows(name, name)] = cells
    steps = [(step.decision, rules.tricks - step.trick) for step in script_of(rules)]
    stack.run(bare_program(rules), place := steps.index(("play", left)), 1)
    return Batch(stack, place, np.arange(size), np.zeros((0, 2, size), np.int64))


def with_no_points(batch: Batch) -> Batch:
    """The batch, had the tricks so far counted for nothing."""
    stack = batch.stack.copy()
    stack[rows("points", "points")] = 0
    return replace(batch, stack=stack)


def with_draws_by_seat(batch: Batch) -> Batch:
    """The batch, were each seat to draw its own cards from the stock, whoever won the tricks."""
    stack = batch.stack.copy()
    stack[rows("draws_by_seat", "draws_by_seat")] = True
    return replace(batch, stack=stack)


def rescored(hands: Hands, trick_points: Iterable[Numbers]) -> Iterator[Hands]:
    """How an auction game's hands end with each of these in turn for their points, [side, hand]."""
    program, stack = bare_program(hands.rules), Stack.empty(hands.rules, len(hands.deals))
    scoring = [step.kernel for step in program.script].index(score_side)
    stack[REPORTED], first = hands.cells, rows("points", "points").start
    for points in trick_points:
        stack[first : first + len(points)] = points
        stack.run(program, scoring)
        yield replace(hands, cells=stack[REPORTED])


def auction_alone(program: Program) -> Program:
    """The program, ending once the bidder and the bid are settled."""
    return program.up_to([step.decision for step in program.script].index("trump"))


class PlayedOut:
    """Hands played to the end, which can be scored again as if the contract had been another."""

    def __init__(self, batch: Batch, program: Program) -> None:
        """The bidder throws in only where the rules make him."""
        if program.rules.throw_in == "allowed":
            batch = batch.until(program, lambda each: each.decision == "throw-in").after(0)
        self._stack = batch.stack.copy()
        self._stack.run(program, batch.place)
        self.hands = Hands(batch.rules, batch.deals, self._stack[REPORTED])

    def at(self, bids: Sequence[int], throws_in: bool = False) -> Iterator[Hands]:
        """How they end at each of these bids, none of them lower than the one played."""
        stack, scoring = self._stack, copy(bare_program(self.hands.rules))
        ending = (play_on_or_throw_in, score_side, pay_stakes)
        scoring.steps = scoring.steps[[step.kernel in ending for step in scoring.script]]
        for bid in bids:
            stack[BID], stack[OUTCOME] = bid, self.hands.outcome
            stack[CHOICES] = (THROW_IN if throws_in else PLAY_ON).bits
            stack.run(scoring, 0)
            yield replace(self.hands, cells=stack[REPORTED])
