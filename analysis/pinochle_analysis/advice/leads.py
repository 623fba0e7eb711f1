"""The opening lead in the two-handed game: every card, led on the same deals."""

from dataclasses import dataclass

from pinochle_analysis.advice.situation import Position, Situation
from pinochle_analysis.experiment.statistics import Estimate
from pinochle_analysis.pricing.options import Option, Pick, played, ranked
from pinochle_analysis.pricing.returns import Returns
from pinochle_sim.cards.names import CARDS
from pinochle_sim.rules.house import Rules

AT_ONCE = 8_192


@dataclass(frozen=True, repr=False)
class Leads:
    rules: Rules
    position: Position
    leads: tuple[Option, ...]  # best first
    assume: str
    deals: int
    seed: int

    @property
    def trump(self) -> str:
        return str(self.position.history.trump)

    @property
    def lead(self) -> str:
        """The card to lead."""
        return str(self.leads[0].choice)

    @property
    def win(self) -> Estimate | None:
        """The chance of the game after that lead, if the score was given."""
        return self.leads[0].win


def rank_leads(situation: Situation) -> Leads:
    """Every card in your hand as the first lead."""
    players, deals, scorer = situation.players, situation.deals, situation.scorer
    cards = sorted({*situation.position.hand}, key=CARDS.index)

    def led(start: int) -> list[Returns]:
        batch = situation.beliefs.sample(min(deals - start, AT_ONCE), stream=start).batch
        return [scorer(played(batch, (CARDS.index(card),), players)) for card in cards]

    by_card = zip(*situation.crew.map(led, range(0, deals, AT_ONCE)), strict=True)
    returns = dict[Pick, Returns](zip(cards, map(Returns.joined, by_card), strict=True))
    leads, name = tuple(ranked(returns, players.rules.score_scale)), players.lineup[0].name
    return Leads(players.rules, situation.position, leads, name, deals, situation.seed)
