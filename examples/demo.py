"""What `make demo` runs: a million deals of each game, stored and summed up, and then a report.

One process does it all, so what the games share is compiled once.
"""

import sys
from pathlib import Path

import pinochle

folder = Path(sys.argv[1])
for game in ("two-handed", "three-handed", "double-deck", "partnership"):
    print(pinochle.simulate("book,plain", game=game, deals="1M", out=folder / game), end="\n\n")
print(pinochle.report(out=folder / "report.html"))
