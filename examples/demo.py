"""What `make demo` runs: a basic strategy, a million stored deals of each game, and a report.

One process does it all, so what the games share is compiled once.
"""

import sys
from pathlib import Path

import pinochle

folder = Path(sys.argv[1])
print(pinochle.strategy_card(game="partnership"), end="\n\n", flush=True)
for game in ("two-handed", "three-handed", "double-deck", "partnership"):
    run = pinochle.simulate("book,plain", game=game, deals="1M", out=folder / game)
    won = run.figures["book"]["hands_won"].text(percent=True)
    print(f"{game}: in a million deals, book wins {won} of its hands. Stored in {run.folder}.")
print("", pinochle.report(out=folder / "report.html"), sep="\n")
