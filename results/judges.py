"""How far do the verdicts of strong play depend on the judge?

    pinochle train --game two-handed --seed 2 --out second.npz
    python results/judges.py two-handed=second.npz [GAME=FILE ...]

It judges every published tip with the shipped master and with the other, and counts how many
verdicts are the same. One is reversed if one judge says to follow and the other to avoid.
"""

import argparse
from collections.abc import Iterator

from pinochle_analysis.experiment.lineups import DEFAULT_DEALS
from pinochle_analysis.verdicts.strong.judge import load_judge, strong_tallies
from pinochle_analysis.verdicts.strong.verdict import strong_verdicts
from pinochle_sim.engine.dealing import Dealing
from pinochle_sim.rules.loading import load_rules
from pinochle_sim.runner.workers import workers
from pinochle_strategies.catalog import advice_for

FOLLOW = {"follow", "follow-except"}


def both_verdicts(game: str, file: str, deals: int) -> Iterator[tuple[str, set[str]]]:
    """Each tip, with its one verdict or its two."""
    rules = load_rules(game)
    tips, masters = advice_for(rules), [load_judge(rules, each) for each in (None, file)]
    with workers() as crew:
        tallies = [strong_tallies(tips, rules, Dealing(), each, deals, crew) for each in masters]
    first, second = map(strong_verdicts, tallies)
    for name in first:
        yield f"{game} {name}", {first[name].verdict, second[name].verdict}


def main() -> None:
    parser = argparse.ArgumentParser(description="Count the verdicts that two masters share.")
    parser.add_argument("judges", nargs="+", metavar="GAME=FILE", help="a second master's weights")
    parser.add_argument(
        "--deals", type=int, default=DEFAULT_DEALS, help="as `pinochle tips` takes it"
    )
    flags = parser.parse_args()
    found: dict[str, set[str]] = {}
    for game, _, file in (each.partition("=") for each in flags.judges):
        found |= both_verdicts(game, file, flags.deals)
    differing = {name: verdicts for name, verdicts in found.items() if len(verdicts) > 1}
    for name, verdicts in differing.items():
        print(f"{name}: {' or '.join(sorted(verdicts))}")
    in_detail = sum(verdicts <= FOLLOW for verdicts in differing.values())
    reversals = sum("avoid" in each and bool(each & FOLLOW) for each in differing.values())
    print(
        f"{len(found) - len(differing)} of {len(found)} verdicts are the same, {in_detail} more "
        f"differ only in whether there is an exception, and {reversals} are reversed."
    )


if __name__ == "__main__":
    main()
