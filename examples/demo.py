"""What `make demo` runs: a basic strategy, a report, and a million stored deals of each game.

One process does it all, so what the games share is compiled once. Another compiles ahead of it.
"""

import sys
from pathlib import Path

import pinochle
from pinochle.cli.process import prepare_process
from pinochle_strategies.compiling_ahead import compiling_ahead

GAMES = ("partnership", "two-handed", "three-handed", "double-deck")
DEALS = 20_000  # a fifth of what `pinochle report` studies

prepare_process()
folder = Path(sys.argv[1])
with compiling_ahead([pinochle.rules(game) for game in GAMES]):
    print(pinochle.strategy_card(game=GAMES[0], deals=DEALS), end="\n\n", flush=True)
    report = pinochle.report(game=GAMES, deals=DEALS, out=folder / "report.html")
for game in GAMES:
    run = pinochle.simulate("book,plain", game=game, deals="1M", out=folder / game)
    won = run.figures["book"]["hands_won"].text(percent=True)
    print(f"{game}: in a million deals, book wins {won} of its hands. Stored in {run.folder}.")
print("", report, sep="\n")
print(f"This was a quick study, of {DEALS:,} deals. `pinochle report` makes a full one.")
