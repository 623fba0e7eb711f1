"""How far do the verdicts depend on the judge?

    pinochle train --game two-handed --seed 2 --out second.npz
    python results/judges.py two-handed=second.npz [GAME=FILE ...]

It judges every published tip with the shipped master and with the other, and counts the bottom
lines that are the same. One is reversed if one judge says to follow and the other to ignore.
"""

import argparse
from collections.abc import Iterator

import pinochle
from pinochle_analysis.experiment.lineups import DEFAULT_DEALS

REVERSED = {"follow", "ignore"}


def both_bottom_lines(game: str, file: str, deals: int) -> Iterator[tuple[str, set[str]]]:
    """Each tip, with its one bottom line or its two."""
    first, second = (pinochle.tips(game=game, deals=deals, master=each) for each in (None, file))
    for name in first.tips:
        yield f"{game} {name}", {first.tips[name].bottom_line, second.tips[name].bottom_line}


def main() -> None:
    parser = argparse.ArgumentParser(description="Count the bottom lines that two masters share.")
    parser.add_argument("judges", nargs="+", metavar="GAME=FILE", help="a second master's weights")
    parser.add_argument(
        "--deals", type=int, default=DEFAULT_DEALS, help="as `pinochle tips` takes it"
    )
    flags = parser.parse_args()
    found: dict[str, set[str]] = {}
    for game, _, file in (each.partition("=") for each in flags.judges):
        found |= both_bottom_lines(game, file, flags.deals)
    differing = {name: lines for name, lines in found.items() if len(lines) > 1}
    for name, lines in differing.items():
        print(f"{name}: {' or '.join(sorted(lines))}")
    print(
        f"{len(found) - len(differing)} of {len(found)} bottom lines are the same, and "
        f"{[*differing.values()].count(REVERSED)} are reversed."
    )


if __name__ == "__main__":
    main()
