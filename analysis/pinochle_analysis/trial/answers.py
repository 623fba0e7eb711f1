"""What a tip is given and keeps in one position, and what is chosen with it and without."""

from dataclasses import dataclass

from pinochle_sim.history.draft import Draft
from pinochle_sim.history.filling import filled_turn_at, turn_at, with_an_upcard
from pinochle_sim.model.script import Stage
from pinochle_sim.model.state import THROW_IN
from pinochle_sim.model.strategy import Strategy, Tip
from pinochle_sim.play.choices import Choice, in_words, listed
from pinochle_sim.play.uncompiled import watched
from pinochle_strategies.editing import without_tip
from pinochle_strategies.search.sampling import Search

Choices = tuple[Choice, ...] | int


@dataclass(frozen=True)
class Answers:
    tip: str
    stage: Stage
    strategy: str
    offered: Choices
    """The legal cards, suits or melds; or the lowest legal bid."""
    given: Choices | None
    """What the tips before it left for it. None if it is not asked in this position."""
    kept: Choices | None
    """What it left in turn; in bidding and throwing in, what it returned."""
    chosen: Choice
    without: Choice
    """What the same strategy chooses without the tip."""
    position: Draft
    is_searched: bool

    @property
    def changed(self) -> bool:
        """Whether the tip changed the choice."""
        return self.chosen != self.without


def _named(decision: str, choice: Choice) -> Choice:
    return choice if choice is not None else "pass" if decision == "bid" else "no meld"


def _listed(decision: str, choices: int) -> Choices:
    return tuple(_named(decision, each) for each in listed(decision, choices))


def _as_a_tip_has_it(decision: str, cell: int) -> Choices:
    if decision == "throw-in":
        return cell == THROW_IN.bits
    return cell if decision == "bid" else _listed(decision, cell)


def ask_tip(position: Draft, strategy: Strategy, tip: Tip, stage: Stage, luck: int) -> Answers:
    """Put the position to a strategy that has the tip, and to the same without it."""
    if searched := isinstance(strategy.chooser, Search) and not stage.is_numeric:
        position = with_an_upcard(position)
    batch = (filled_turn_at if searched else turn_at)(position, luck)
    decision, (answers, chosen) = batch.decision, watched(batch, strategy)
    _, without = watched(batch, without_tip(strategy, tip))
    own = [each for each in answers if (each.tip, each.stage) == (tip.name, stage)]
    return Answers(
        tip.name,
        stage,
        strategy.name,
        offered=(
            int(batch.lowest_bid[0])
            if decision == "bid"
            else _listed(decision, int(batch.legal[0]))
        ),
        given=_as_a_tip_has_it(decision, own[0].given) if own else None,
        kept=_as_a_tip_has_it(decision, own[0].kept) if own else None,
        chosen=_named(decision, in_words(decision, chosen)),
        without=_named(decision, in_words(decision, without)),
        position=position,
        is_searched=searched,
    )
