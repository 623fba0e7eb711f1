"""Speed beside OpenSpiel's C++, and how long a user waits. Run it on an otherwise idle machine."""

import os

os.environ["POLARS_MAX_THREADS"] = "1"  # so that one job is one core

import statistics
import subprocess
import sys
import tempfile
import time

import numpy as np
import pyspiel

import pinochle
from pinochle_sim.engine.dealing import Dealing
from pinochle_sim.engine.program import Program
from pinochle_sim.engine.table import Table
from pinochle_sim.games.two_handed import STOCK_TRICKS
from pinochle_sim.rules.house import GAMES
from pinochle_strategies.search.solver import solve

DEALS, REPEATS = 2**20, 7
FULL_HANDS = {"three-handed": "ATKQ9.AKQ.AJ9.TQJ9", "double-deck": "AATTKQQJ.AKQJ.ATKJ.TKQJ"}


def seconds(work, *arguments, **keywords):
    start = time.perf_counter()
    work(*arguments, **keywords)
    return time.perf_counter() - start


def open_spiel_rate(hands=60_000):
    """Card plays a second in Oh Hell, with the whole hand played in C++ by random bots."""
    game = pyspiel.load_game("oh_hell", {"players": 4, "num_tricks_fixed": 12})
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(4)]

    def play():
        for seed in range(hands):
            pyspiel.evaluate_bots(game.new_initial_state(), bots, seed)

    return 48 * hands / seconds(play)


def our_rate(game, stored=False, jobs=1, deals=DEALS):
    """Card plays a second for the whole of `simulate`: dealing, bidding, meld and the summary."""
    rules = pinochle.rules(game)
    with tempfile.TemporaryDirectory() as folder:
        out = folder if stored else None
        taken = seconds(pinochle.simulate, "book", game=game, deals=deals, out=out, jobs=jobs)
    return deals * rules.sides * rules.tricks * rules.seats / taken


def beside(rates, others, digits):
    """The median rate, and the median and range of its ratio to the other in the same round."""
    ratios = np.quantile(np.divide(rates, others), [0, 0.5, 1])
    low, middle, high = (f"{ratio:.{digits}f}" for ratio in ratios)
    return f"{np.median(rates) / 1e6:.1f}  {middle}x ({low} to {high})"


def throughput():
    print("Million card plays a second, book against book, and as a multiple of OpenSpiel's")
    titles = ("one core", "with parquet", "two jobs, beside one")
    print(f"{'':14}{'OpenSpiel':>10}" + "".join(f"{title:>29}" for title in titles))
    for game in GAMES:
        our_rate(game, stored=True, deals=1000)
        peer, alone, stored, two = [open_spiel_rate()], [], [], []
        for _ in range(REPEATS):
            two.append(our_rate(game, jobs=2))
            alone.append(our_rate(game))
            peer.append(open_spiel_rate())
            stored.append(our_rate(game, stored=True))
            peer.append(open_spiel_rate())
        # A machine's speed drifts, so each rate is set against OpenSpiel's before and after it.
        around = np.convolve(peer, [0.5, 0.5], "valid")
        cells = (
            beside(alone, around[::2], 1),
            beside(stored, around[1::2], 1),
            beside(two, alone, 2),
        )
        print(f"{game:14}{np.median(peer) / 1e6:10.2f}" + "".join(f"{c:>29}" for c in cells))


def thinking():
    print("\nsearch at every seat, in hands a second on one core")
    for game in GAMES:
        pinochle.simulate("search", game=game, deals=1)
        taken = seconds(pinochle.simulate, "search", game=game, deals=64, jobs=1)
        print(f"{game:14}{64 * pinochle.rules(game).sides / taken:10.1f}")
    rules = pinochle.rules("two-handed")
    program = Program(rules, [pinochle.strategy("book", game=rules)] * 2)
    table = Table(rules).deal(Dealing(), range(128))
    next(step for step in table.decisions(program) if step.trick == STOCK_TRICKS)
    times = [1000 * seconds(solve, table, lane) for lane in range(128)]
    median = statistics.median(times)
    print(f"\nSolving twelve tricks: median {median:.1f} ms, longest of 128 {max(times):.0f} ms")


def command(line, **environment):
    words = [sys.executable, "-m", "pinochle", *line.split()]
    return seconds(
        subprocess.run, words, check=True, capture_output=True, env=os.environ | environment
    )


def waits():
    print("\nSeconds for a whole command")
    for game in GAMES:
        with tempfile.TemporaryDirectory() as cache:
            line = f"simulate --game {game} --deals 1000"
            first, later = (command(line, PINOCHLE_CACHE=cache) for _ in range(2))
        print(f"{first:6.1f}  {line}, compiling; then {later:.1f}")
    lines = ["--help", *(f"odds --game {game}" for game in GAMES)]
    lines += [f"odds --game double-deck --partner --hand {FULL_HANDS['double-deck']}"]
    lines += [f"advise {hand} --game {game}" for game, hand in FULL_HANDS.items()]
    for line in lines:
        print(f"{min(command(line), command(line)):6.1f}  {line}")


if __name__ == "__main__":
    parts = {"throughput": throughput, "thinking": thinking, "waits": waits}
    for name in sys.argv[1:] or parts:
        parts[name]()
