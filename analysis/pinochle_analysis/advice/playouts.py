"""The engine as advice drives it: stop at a decision, impose a choice, play on, go back."""

from collections.abc import Container, Iterable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass

import numpy as np

from pinochle_sim.cards.sets import Cards
from pinochle_sim.engine.dealing import Dealing
from pinochle_sim.engine.outcomes import Hands
from pinochle_sim.engine.program import Program
from pinochle_sim.engine.table import Table
from pinochle_sim.games.auction_games import score_side
from pinochle_sim.model.layout import LANES, Cells, Numbers
from pinochle_sim.model.seating import partner_of
from pinochle_sim.model.strategy import Strategy
from pinochle_sim.rules.house import HIGHEST_BID, Rules

YOU = 0  # the seat, and the side, that asks
PASS = 0


@dataclass(frozen=True)
class Saved:
    """A table, stopped. Going back to one is far cheaper than making a new table."""

    cells: Cells
    step: int
    lanes: int


class Playouts:
    """One table, with the same strategy in every seat."""

    def __init__(self, rules: Rules, strategy: Strategy) -> None:
        self.rules, self.strategy, self.table = rules, strategy, Table(rules)
        self.program = Program(rules, [strategy] * rules.sides)
        self.partner = partner_of(YOU, self.table.lane(0).rules)
        script = list(enumerate(self.program.script))
        self.first = {step.decision: place for place, step in reversed(script)}
        self.discarding = [place for place, step in script if step.decision in ("bury", "pass")]
        self.scoring = [place for place, step in script if step.kernel is score_side]

    def __getitem__(self, name: str) -> Cells:
        """A field's first row across the lanes: seat 0's, where there is one for each seat."""
        row: Cells = self.table.field(name)[0]
        return row

    def save(self) -> Saved:
        return Saved(self.table.cells.copy(), self.table.step, self.table.lanes)

    def restore(self, saved: Saved) -> None:
        self.table.cells[:] = saved.cells
        self.table.step, self.table.lanes = saved.step, saved.lanes

    def dealt(
        self, dealing: Dealing, deals: Numbers, partners: Sequence[str] = ()
    ) -> Iterator[None]:
        """Stop at the first decision of each tableful of deals. Partner holds `partners`."""
        if partners:
            dealing = Dealing(dealing.seed, dealing.hand, dealing.dealer, tuple(partners))
        for start in range(0, len(deals), LANES):
            pack = self.table.deal(dealing, deals[start : start + LANES]).field("pack")
            if partners:  # a dealing can fix only the pack's ends
                his = self.partner * self.rules.hand_size + np.arange(len(partners))
                last = len(self.rules.pack) - 1 - np.arange(len(partners))
                pack[his], pack[last] = pack[last], pack[his]
            self.run_to(self.first["bid" if self.rules.has_auction else "play"])
            yield

    def run_to(self, step: int) -> None:
        """Let the strategy play on, and stop before this step."""
        part = copy(self.program)
        part.steps = part.steps[:step]
        self.table.finish(part)

    def offer(self) -> Cells:
        """Put the next decision with no tips asked, and return the legal choices."""
        self.table.advance(self.program, tips=0)
        return self["choices"]

    def consider_call(self) -> None:
        """Let the seat to speak settle on its limit and its jump."""
        self.table.advance(self.program)

    def make_call(self, bid: int | None = None, *, signals: bool = True) -> None:
        """Carry out the call considered, or this one. A bid that is too low becomes a pass.

        Unless it `signals`, no one reads anything into the size of a jump.
        """
        jumps = self.table.field("jumps")
        shown = jumps.copy()
        if bid is not None:
            self["limit"][:], self["jump"][:] = bid, HIGHEST_BID
        self.table.advance(self.program)
        self.table.step = self.first["bid"]  # a lane whose auction is over sits out the next turn
        if not signals:
            jumps[:] = shown

    def impose_calls(self, bids: Iterable[int], mute: Container[int] = ()) -> None:
        """Make these calls in turn. Those whose places are in `mute` signal nothing."""
        for place, bid in enumerate(bids):
            self.offer()
            self.make_call(bid, signals=place not in mute)

    def bid_outright(self, bid: int) -> None:
        """Make this bid, with nothing read into its size, and let the auction run its course."""
        self.impose_calls([bid], mute=[0])
        self.run_to(self.first["trump"])

    def name_trump(self, suit: str | None) -> None:
        """With None the strategy chooses. A suit that may not be named leaves the hand unplayed."""
        self.run_to(self.first["trump"])
        if suit:
            choices = self.offer()
            choices &= suit_cards(suit).bits

    def put_away(self, cards: Sequence[str], after: int = 0) -> None:
        """Impose the cards buried or passed, by whichever seat, `after` so many have gone."""
        for step, card in zip(self.discarding[after:], cards, strict=False):
            self.run_to(step)
            choices = self.offer()
            choices &= Cards.of([card]).bits

    def finish(self, program: Program | None = None) -> Hands:
        """Play to the end."""
        cells = self.table.finish(program or self.program)[:, : self.table.lanes]
        return Hands(self.rules, np.arange(self.table.lanes), cells.copy())

    def scored_at(self, bids: Sequence[int]) -> Cells:
        """The finished hands' scores had each bid been the contract, [bid, side, deal]."""
        table = self.table
        scores = np.empty((len(bids), self.rules.sides, table.lanes), np.int32)
        contract, score = self["bid"], table.field("score")[: self.rules.sides, : table.lanes]
        for row, bid in zip(scores, bids, strict=True):
            contract[:], table.step = bid, self.scoring[0]
            table.finish(self.program)
            row[:] = score
        return scores


def suit_cards(suit: str) -> Cards:
    return Cards.of(card for card in Cards.MEMBERS if card[1] == suit)
