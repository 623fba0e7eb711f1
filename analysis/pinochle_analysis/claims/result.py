"""`claims`: three facts that the two-handed advice asserts, measured."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial
from typing import Any

from pinochle_analysis.claims import watching
from pinochle_analysis.claims.watching import Film
from pinochle_analysis.experiment.lineups import SMALLEST_SHARD, add_up
from pinochle_analysis.experiment.statistics import Estimate, Sums
from pinochle_analysis.render.result import Result
from pinochle_analysis.verdicts.controls import OPPONENTS
from pinochle_sim.engine.dealing import Dealing, read_dealing
from pinochle_sim.engine.program import Program
from pinochle_sim.inputs.errors import PinochleError
from pinochle_sim.inputs.numbers import Count, whole_number
from pinochle_sim.model.strategy import Strategy
from pinochle_sim.rules.house import Rules
from pinochle_sim.rules.loading import Game, load_rules
from pinochle_sim.runner.match import Match
from pinochle_sim.runner.workers import workers
from pinochle_strategies.loading import load_strategy

CLAIM_DEALS = 50_000
HOLDER = "book~cash-singleton-ace"  # leads a singleton ace only when he happens on its suit
Figures = dict[str, Estimate]
MEANS = ("excess", "tricks")  # the other measures are shares


@dataclass(frozen=True, repr=False)
class Claims(Result):
    """The three claims. A case that never arose is left out.

    `duplicates[thrower]["any" or "twin unseen"]` has `duplicate`, `base_rate` and `excess`.
    `trump_length[trumps]` and `each_trump` have `tricks` and `last_trick`.
    `singleton_aces["any", "twin out" or "twin gone"]` has the share lost when `led` and `held`.
    """

    _worded_by = "claims.words"

    rules: Rules
    deals: int
    seed: int
    duplicates: dict[str, dict[str, Figures]]
    trump_length: dict[int, Figures]
    each_trump: Figures
    singleton_aces: dict[str, Figures]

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


def _watch(
    rules: Rules, dealing: Dealing, players: dict[str, Strategy], deals: range
) -> dict[tuple[Any, ...], Sums]:
    """Each player has seat 0 against book. The deal alternates, so one seat sees both roles."""
    found: dict[tuple[Any, ...], Sums] = {}
    for name, player in players.items():
        film = Film.of(Program(rules, [player, players["book"]]), dealing, deals)
        count = watching.singleton_aces if name == HOLDER else watching.early_throws
        found |= {(name, *key): sums for key, sums in count(film, 0)}
        if name == "book":
            found |= {("trumps", *key): sums for key, sums in watching.long_trump(film)}
    return found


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
    players = {name: load_strategy(name, rules) for name in (*OPPONENTS, HOLDER)}
    with workers(jobs, scheduler) as crew:
        Match(rules, tuple([each, players["book"]] for each in players.values()), dealing).compile()
        work = partial(_watch, rules, dealing, players)
        totals = add_up(work, size, SMALLEST_SHARD, crew, f"Watching {size:,} deals")
    found: dict[str, dict[Any, Figures]] = {name: {} for name in (*players, "trumps")}
    for (group, case, measure), sums in totals.items():
        if sums.x:
            is_mean = measure in MEANS or case == "each trump"
            found[group].setdefault(case, {})[measure] = sums.mean(1) if is_mean else sums.share()
    each_trump = found["trumps"].pop("each trump", {})
    duplicates = {name: found[name] for name in OPPONENTS}
    return Claims(rules, size, dealing.seed, duplicates, found["trumps"], each_trump, found[HOLDER])
