"""How far a discovered strategy is from `master`, beside the built-in ones."""

from dataclasses import dataclass
from pathlib import Path

from pinochle_analysis.experiment.lineups import Experiment
from pinochle_analysis.experiment.pairing import Differences, Pairing
from pinochle_analysis.experiment.statistics import Estimate
from pinochle_sim.engine.dealing import Dealing
from pinochle_sim.model.strategy import Strategy
from pinochle_sim.rules.house import Rules
from pinochle_sim.runner.threads import Workers
from pinochle_strategies.loading import load_strategy

DEALS = 20_000


@dataclass(frozen=True)
class Discovered:
    """A strategy of sentences, and what it and some others give away to `master` in a hand."""

    rules: Rules
    seed: int
    lines: list[str]
    strategy: Strategy
    gives_away: dict[str, Estimate]
    file: Path | None

    def gap_closed(self, name: str) -> float:
        """The share of the gap from `plain` to `master`."""
        return 1 - self.gives_away[name].value / self.gives_away["plain"].value


def gaps(found: Strategy, rules: Rules, seed: int, crew: Workers) -> dict[str, Estimate]:
    """On the seed's first deals, which discovery never sees."""
    players = {name: load_strategy(name, rules) for name in ("plain", "book", "expert")}
    master = load_strategy("master", rules)
    pairings = {
        n: Pairing(master, each, master) for n, each in (players | {"found": found}).items()
    }
    measured = Differences(Experiment(rules, Dealing(seed)), pairings).run(DEALS, crew)
    return {name: each.effect() for name, each in measured.items()}
