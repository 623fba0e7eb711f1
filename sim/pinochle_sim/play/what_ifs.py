"""What ifs of an auction game: had the bid been another."""

from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import replace

from pinochle_sim.engine.outcomes import Hands
from pinochle_sim.engine.program import Program, bare_program
from pinochle_sim.games.scoring import pay_stakes, play_on_or_throw_in, score_side
from pinochle_sim.model.state import PLAY_ON, REPORTED, THROW_IN, rows
from pinochle_sim.play.batch import Batch

BID, BIDDER, BIDS, TURN, JUMPS, CHOICES, OUTCOME = (
    rows(name, name) for name in ("bid", "bidder", "bids", "turn", "jumps", "choices", "outcome")
)


def after_unread_bid(batch: Batch, bid: int) -> Batch:
    """The batch after a call into whose size no one reads anything. Too low a bid is a pass."""
    later = batch.after(bid)
    later.stack[JUMPS] = batch.stack[JUMPS]
    return later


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
