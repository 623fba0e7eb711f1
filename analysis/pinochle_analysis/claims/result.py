"""`claims()`, and what it returns."""

from __future__ import annotations

from typing import Any

from pinochle_analysis.claims import words
from pinochle_analysis.claims.rates import HOLDER, ClaimRates, measure_claims
from pinochle_analysis.render.result import Result
from pinochle_analysis.render.tables import Section
from pinochle_sim.engine.dealing import read_dealing
from pinochle_sim.inputs.errors import PinochleError
from pinochle_sim.inputs.numbers import Count, whole_number
from pinochle_sim.rules.loading import Game, load_rules
from pinochle_sim.runner.workers import workers

CLAIM_DEALS = 50_000


class Claims(Result, ClaimRates):
    """The three claims: `duplicates`, `trump_length` and `singleton_aces`."""

    def heading(self) -> str:
        return words.heading(self)

    def sections(self) -> list[Section]:
        return list(words.tables(self).values())

    def rows(self) -> list[dict[str, Any]]:
        groups = [
            ("duplicates", thrower, case, figures)
            for thrower, cases in self.duplicates.items()
            for case, figures in cases.items()
        ]
        groups += [("trump_length", "book", str(n), each) for n, each in self.trump_length.items()]
        groups += [("trump_length", "book", "each trump", self.each_trump)]
        groups += [("singleton_aces", HOLDER, *each) for each in self.singleton_aces.items()]
        return [
            {"claim": claim, "strategy": strategy, "case": case, "measure": name} | each.as_dict()
            for claim, strategy, case, figures in groups
            for name, each in figures.items()
        ]

    def to_dict(self) -> dict[str, Any]:
        about = {"game": self.rules.game, "seed": self.seed, "deals": self.deals}
        return about | {"claims": self.rows()}


def claims(
    *,
    game: Game = None,
    deals: Count | None = None,
    seed: Count = 0,
    jobs: Count | None = None,
    scheduler: str | None = None,
) -> Claims:
    """Measure the two-handed claims about early throws, long trump and singleton aces."""
    rules = load_rules(game)
    if rules.has_auction:
        raise PinochleError(f"The claims are not about {rules.game}. Use --game two-handed.")
    dealing = read_dealing(rules, seed)
    size = whole_number("--deals", CLAIM_DEALS if deals is None else deals)
    with workers(jobs, scheduler) as crew:
        return Claims.of(measure_claims(rules, dealing, size, crew))
