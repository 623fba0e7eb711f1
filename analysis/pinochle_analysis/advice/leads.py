"""The opening lead in the two-handed game: every card, led on the same deals."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from pinochle_analysis.advice.auction import YOU
from pinochle_analysis.advice.stakes import GameScore, Returns, game_keys
from pinochle_analysis.experiment.statistics import Estimate, flat
from pinochle_analysis.render.result import Result
from pinochle_sim.cards.names import CARDS
from pinochle_sim.engine.dealing import Dealing
from pinochle_sim.engine.program import Program
from pinochle_sim.games.counting import count_meld
from pinochle_sim.play.batch import Batch
from pinochle_sim.rules.house import Rules

AT_ONCE = 2_048


@dataclass(frozen=True)
class Lead:
    card: str
    margin: Estimate
    against_best: Estimate  # the difference in margin, deal by deal
    win: Estimate | None  # the chance of the game, if its score is known
    win_against_best: Estimate | None


@dataclass(frozen=True, repr=False)
class LeadAdvice(Result):
    """The opening leads of a two-handed hand, best first."""

    _worded_by = "advice.lead_words"

    rules: Rules
    hand: tuple[str, ...]
    upcard: str
    leads: tuple[Lead, ...]
    assume: str
    deals: int
    seed: int
    score: GameScore | None
    caveat: str | None  # if the strategy was trained for other rules

    @property
    def trump(self) -> str:
        return self.upcard[1]

    @property
    def lead(self) -> str:
        """The card to lead."""
        return self.leads[0].card

    @property
    def win(self) -> Estimate | None:
        """The chance of the game after that lead, if the score was given."""
        return self.leads[0].win

    def rows(self) -> list[dict[str, Any]]:
        return [
            {"card": each.card, **each.margin.as_dict("margin")}
            | flat("against_best", each.against_best)
            | (flat("win", each.win) if each.win else {})
            for each in self.leads
        ]

    def to_dict(self) -> dict[str, Any]:
        meld = sum(each.points for each in count_meld(self.hand, self.trump, self.rules))
        leads = [
            {"card": each.card, **each.margin.as_dict("margin")}
            | {"against_best": each.against_best.as_dict()}
            | ({"win": each.win.as_dict()} if each.win else {})
            for each in self.leads
        ]
        return {
            "trump": self.trump,
            "bid": None,
            "call": None,
            "suits": [{"trump": self.trump, "meld": meld, "make": []}],
            "lead": self.lead,
            "leads": leads,
            **game_keys(self.score, self.win),
            "assume": self.assume,
            "caveat": self.caveat,
            "deals": self.deals,
            "seed": self.seed,
        }


def rank_leads(
    program: Program, dealing: Dealing, score: GameScore | None, deals: int, caveat: str | None
) -> LeadAdvice:
    rules, parts = program.rules, {card: list[Returns]() for card in dealing.hand}
    for some in np.split(np.arange(deals), range(AT_ONCE, deals, AT_ONCE)):
        batch = Batch.dealt(rules, dealing, some, score.rows() if score else None)
        for card, found in parts.items():
            hands = batch.play_on(program, np.full(len(some), CARDS.index(card)))
            found.append(Returns.of(hands, score))
    returns = {card: Returns.joined(found) for card, found in parts.items()}
    ranked = sorted(returns, key=lambda card: -returns[card].worth.sum())

    def lead(card: str) -> Lead:
        own, loss = returns[card], returns[card] - returns[ranked[0]]
        is_best, swing = card == ranked[0], rules.trick_points
        against = loss.mean_margin(0 if is_best else swing)
        return Lead(card, own.mean_margin(swing), against, own.chance(), loss.change(is_best))

    leads, name = tuple(map(lead, ranked)), program.lineup[YOU].name
    upcard = dealing.bottom[0]
    return LeadAdvice(rules, dealing.hand, upcard, leads, name, deals, dealing.seed, score, caveat)
