"""What ifs of an auction game: had partner held these cards, or had the bid been another."""

from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import replace

import numpy as np

from pinochle_sim.cards.names import CARDS
from pinochle_sim.engine.dealing import Dealing
from pinochle_sim.engine.outcomes import Hands
from pinochle_sim.engine.program import Program, bare_program
from pinochle_sim.engine.stack import Stack
from pinochle_sim.games.scoring import pay_stakes, play_on_or_throw_in, score_side
from pinochle_sim.model.layout import Cells, Numbers
from pinochle_sim.model.state import PLAY_ON, REPORTED, THROW_IN, rows
from pinochle_sim.play.batch import Batch
from pinochle_sim.play.choices import members
from pinochle_sim.rules.house import Rules

BID, BIDDER, CHOICES, JUMPS, LOWEST_BID, OUTCOME = (
    rows(name, name) for name in ("bid", "bidder", "choices", "jumps", "lowest_bid", "outcome")
)


def dealt_with(
    rules: Rules, dealing: Dealing, partners: Sequence[str], deals: Numbers, totals: Cells | None
) -> Batch:
    """As `Batch.dealt`, with some cards of seat 0's partner fixed too."""
    bottom = (*partners, *dealing.bottom)  # a dealing can fix only the pack's ends
    stack = Stack.shuffled(rules, replace(dealing, bottom=bottom), deals)
    top = rows("pack", "pack").start
    his = top + 2 * rules.hand_size + np.arange(len(partners))
    last = top + len(rules.pack) - len(dealing.bottom) - 1 - np.arange(len(partners))
    if partners:
        stack.tables[:, [*his, *last]] = stack.tables[:, [*last, *his]]
    return Batch._begun(stack, deals, totals)


def sure_melds(batch: Batch) -> Cells:
    """Each seat's meld as dealt, with no trump, [seat, hand]."""
    return batch.field("sure_meld")


def held(batch: Batch, seat: int) -> Numbers:
    """How many of each card a seat holds, [hand, card]."""
    layers = batch.field("hands").reshape(4, -1, len(batch))[seat]
    return np.asarray(members(layers).sum(axis=0)[:, : len(CARDS)])


def after_quietly(batch: Batch, bid: int) -> Batch:
    """The batch after a call into whose size no one reads anything. Too low a bid is a pass."""
    later = batch.after(bid)
    later.stack[JUMPS] = batch.stack[JUMPS]
    return later


def pushed_to(batch: Batch, bid: int) -> Batch:
    """The same turn, had the opponent before it made this the lowest bid."""
    stack = batch.stack.copy()
    stack[BID], stack[LOWEST_BID] = batch.rules.highest_bid_up_to(bid - 1), bid
    stack[BIDDER] = (batch.seat - 1) % batch.rules.seats
    return replace(batch, stack=stack)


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
