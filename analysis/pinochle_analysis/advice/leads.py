"""The opening lead in the two-handed game: every card, led on the same deals."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from pinochle_analysis.advice.playouts import YOU, Playouts
from pinochle_analysis.experiment.result import Result
from pinochle_analysis.experiment.statistics import Estimate, Sums
from pinochle_analysis.present.tables import Section
from pinochle_sim.cards.names import SUIT_NAMES, show_card, show_cards
from pinochle_sim.cards.sets import Cards
from pinochle_sim.engine.dealing import Dealing
from pinochle_sim.games.counting import count_meld
from pinochle_sim.rules.house import Rules


@dataclass(frozen=True)
class Lead:
    card: str
    margin: Estimate
    against_best: Estimate  # the difference in margin, deal by deal


@dataclass(frozen=True, repr=False)
class LeadAdvice(Result):
    """The opening leads of a two-handed hand, best first."""

    rules: Rules
    hand: tuple[str, ...]
    upcard: str
    leads: tuple[Lead, ...]
    assume: str
    deals: int
    seed: int

    @property
    def trump(self) -> str:
        return self.upcard[1]

    @property
    def lead(self) -> str:
        """The card to lead."""
        return self.leads[0].card

    def heading(self) -> str:
        return f"The opening lead in {self.rules.title}"

    def sections(self) -> list[Section]:
        best, *others = self.leads
        verdict = f"Lead the {show_card(best.card)}."
        if close := [each.card for each in others if each.against_best.high >= 0]:
            verdict += f" Too close to tell from it: {show_cards(close)}."
        echo = [
            f"Hand: {show_cards(self.hand)}",
            f"Upcard: {show_card(self.upcard)}, so {SUIT_NAMES[self.trump]} are trump.",
        ]
        rows = [
            [
                show_card(each.card),
                each.margin.text(signed=True),
                "-" if each is best else each.against_best.text(signed=True),
            ]
            for each in self.leads
        ]
        notes = [
            f"After the lead, both of you play as {self.assume} does. Every card is led on the "
            f"same {self.deals:,} deals (seed {self.seed}), so differences are surer than margins.",
            "Margin is your score less the opponent's. Brackets hold 95% intervals.",
        ]
        return [
            Section(notes=echo),
            Section(verdict, ["Lead", "Margin", "Against the best"], rows),
            Section("What this assumes", notes=notes),
        ]

    def rows(self) -> list[dict[str, Any]]:
        return [
            {"card": each.card, **each.margin.as_dict("margin")}
            | {f"against_best{end}": figure for end, figure in _ends(each.against_best)}
            for each in self.leads
        ]

    def to_dict(self) -> dict[str, Any]:
        meld = sum(each.points for each in count_meld(self.hand, self.trump, self.rules))
        leads = [
            {"card": each.card, **each.margin.as_dict("margin")}
            | {"against_best": each.against_best.as_dict()}
            for each in self.leads
        ]
        return {
            "trump": self.trump,
            "bid": None,
            "suits": [{"trump": self.trump, "meld": meld, "make": []}],
            "lead": self.lead,
            "leads": leads,
            "assume": self.assume,
            "deals": self.deals,
            "seed": self.seed,
        }


def _ends(estimate: Estimate) -> list[tuple[str, float]]:
    return [("", estimate.value), ("_low", estimate.low), ("_high", estimate.high)]


def rank_leads(playouts: Playouts, dealing: Dealing, deals: int) -> LeadAdvice:
    played: dict[str, list[Any]] = {card: [] for card in dealing.hand}
    for _ in playouts.dealt(dealing, np.arange(deals)):
        playouts.offer()
        table = playouts.save()
        for card, leads in played.items():
            playouts.restore(table)
            playouts["choices"][:] = Cards.of([card]).bits
            leads.append(playouts.finish().lead[YOU])
    margins = {card: np.concatenate(leads) for card, leads in played.items()}
    ranked = sorted(margins, key=lambda card: -margins[card].sum())
    best = margins[ranked[0]]
    return LeadAdvice(
        playouts.rules,
        dealing.hand,
        dealing.bottom[0],
        tuple(
            Lead(card, Sums.of(margins[card]).mean(), Sums.of(margins[card] - best).mean())
            for card in ranked
        ),
        playouts.strategy.name,
        deals,
        dealing.seed,
    )
