"""Peak memory and time at 10 and at 100 million hands. It needs about 2 GB of temporary disk."""

import os
import subprocess
import sys
import tempfile
import time

GAME, SIDES = "partnership", 2


def measure(line):
    start = time.perf_counter()
    words = [sys.executable, "-m", "pinochle", *line.split()]
    process = subprocess.Popen(words, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"pinochle {line} failed")
    megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    return f"{line.split()[0]:10}{time.perf_counter() - start:8.1f} s{megabytes:8.0f} MB"


if __name__ == "__main__":
    measure(f"simulate --game {GAME} --deals 1")
    for hands in (10**7, 10**8):
        print(f"{hands:,} hands of {GAME}")
        with tempfile.TemporaryDirectory() as folder:
            print(measure(f"simulate --game {GAME} --deals {hands // SIDES} --out {folder}/run"))
            print(measure(f"summary {folder}/run"))
            print(measure(f"report {folder}/run --out {folder}/report.html"))
        print(measure(f"compare book plain --game {GAME} --deals {hands // SIDES // 2}"))
