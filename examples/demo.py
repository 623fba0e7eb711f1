"""What `make demo` runs: a basic strategy, a million stored deals of each game, and a report.

One process does it all, so what the games share is compiled once. Another compiles ahead of it.
"""

import sys
from pathlib import Path

import pinochle
from pinochle.cli.process import prepare_process
from pinochle_strategies.compiling_ahead import compiling_ahead

GAMES = ("partnership", "two-handed", "three-handed", "double-deck")

prepare_process()
folder = Path(sys.argv[1])
with compiling_ahead([pinochle.rules(game) for game in GAMES[1:]]):
    print(pinochle.strategy_card(game=GAMES[0]), end="\n\n", flush=True)
    for game in GAMES:
        run = pinochle.simulate("book,plain", game=game, deals="1M", out=folder / game)
        won = run.figures["book"]["hands_won"].text(percent=True)
        print(f"{game}: in a million deals, book wins {won} of its hands. Stored in {run.folder}.")
print("", pinochle.report(out=folder / "report.html"), sep="\n")
