"""Speed beside OpenSpiel's C++. Run it on an otherwise idle machine.

A machine's speed drifts, so the rivals take turns, and each figure is a ratio within one round.
"""

import argparse
import os
import shlex
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import numpy as np
import pyspiel

import pinochle
from pinochle.cli.process import prepare_process
from pinochle_sim.engine.dealing import Dealing
from pinochle_sim.engine.program import Program
from pinochle_sim.games.two_handed import STOCK_TRICKS
from pinochle_sim.play.batch import Batch
from pinochle_sim.rules.house import GAMES
from pinochle_strategies.basic import SHIPPED
from pinochle_strategies.search.solver import solve

FULL_HANDS = {"three-handed": "ATKQ9.AKQ.AJ9.TQJ9", "double-deck": "AATTKQQJ.AKQJ.ATKJ.TKQJ"}
OH_HELL_PLAYS = 48
PARTS = ("play", "store", "sentences", "first", "master", "player", "search", "waits")


def seconds(work, *arguments, **keywords):
    start = time.perf_counter()
    work(*arguments, **keywords)
    return time.perf_counter() - start


def command(*words, **environment):
    """Seconds for a whole command, with Python's start."""
    line, start = [sys.executable, "-P", "-m", "pinochle", *map(str, words)], time.perf_counter()
    done = subprocess.run(line, capture_output=True, env=os.environ | environment)
    if done.returncode:
        sys.exit(f"{' '.join(line)} failed:\n{done.stderr.decode()}")
    return time.perf_counter() - start


def simulation(players, game, deals, jobs=1, stored=False):
    """Seconds for `simulate`. Threads that help a single job count, so it is at least CPU time."""
    with tempfile.TemporaryDirectory() as folder:
        out, start = folder if stored else None, time.process_time()
        clock = seconds(pinochle.simulate, players, game=game, deals=deals, jobs=jobs, out=out)
        return max(clock, time.process_time() - start) if jobs == 1 else clock


def full_card(game):
    """The game's basic strategy, made up to 24 sentences with more for following."""
    lines = SHIPPED[game].read_text("utf-8").splitlines()[1:]
    lines += [
        f"From trick {n}, follow with a spare side winner, or else a jack." for n in range(2, 26)
    ]
    return "\n".join(lines[: 24 + pinochle.rules(game).has_auction])


def open_spiel(hands):
    """Play Oh Hell, each whole hand in C++ with random bots."""
    game = pyspiel.load_game("oh_hell", {"players": 4, "num_tricks_fixed": 12})
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(4)]
    for seed in range(hands):
        pyspiel.evaluate_bots(game.new_initial_state(), bots, seed)


def turn_about(rounds, *rivals):
    """Each rival's figure in each round, [rival, round]. The order is reversed every round."""
    figures = np.zeros((len(rivals), rounds))
    for each in range(rounds):
        for place, rival in [*enumerate(rivals)][:: -1 if each % 2 else 1]:
            figures[place, each] = rival()
    return figures


def spread(figures, digits=2):
    """The median of the rounds, and their range."""
    low, middle, high = (f"{each:,.{digits}f}" for each in np.quantile(figures, [0, 0.5, 1]))
    return middle if len(figures) == 1 else f"{middle} ({low} to {high})"


def heading(title, *columns):
    print(f"\n{title}")
    row("", *columns)


def row(name, *cells):
    print(f"{name:14}" + "".join(f"{cell:>27}" for cell in cells), flush=True)


class Bench:
    def __init__(self, games, rounds, scale):
        self.games, self.rounds, self.scale = games, rounds, scale

    def size(self, full):
        return max(1, round(full * self.scale))

    def peer(self):
        """OpenSpiel's card plays a second."""
        hands = self.size(20_000)
        return OH_HELL_PLAYS * hands / seconds(open_spiel, hands)

    def rate(self, players, game, deals, **how):
        """A function that measures card plays a second, for which all is compiled already."""
        rules, deals = pinochle.rules(game), self.size(deals)
        simulation(players, game, 2, **how)
        plays = deals * rules.sides * rules.tricks * rules.seats
        return lambda: plays / simulation(players, game, deals, **how)

    def play(self):
        columns = ("million a second", "times OpenSpiel", "two jobs over one")
        heading("Card plays on one core, book against book", *columns)
        for game in self.games:
            book = partial(self.rate, "book", game, 2**19)
            two, ours, peer = turn_about(self.rounds, book(jobs=2), book(), self.peer)
            row(game, spread(ours / 1e6, 0), spread(ours / peer, 0), spread(two / ours, 1))

    def store(self):
        heading("The same, with parquet written", "million a second", "times OpenSpiel")
        for game in self.games:
            book = self.rate("book", game, 2**19, stored=True)
            ours, peer = turn_about(self.rounds, book, self.peer)
            row(game, spread(ours / 1e6, 0), spread(ours / peer, 1))

    def sentences(self):
        heading("The same, with 24 typed sentences", "million a second", "times OpenSpiel")
        for game in self.games:
            with tempfile.TemporaryDirectory() as folder:
                (file := Path(folder, "ours.txt")).write_text(full_card(game), "utf-8")
                ours, peer = turn_about(self.rounds, self.rate(str(file), game, 2**19), self.peer)
            row(game, spread(ours / 1e6, 0), spread(ours / peer, 0))

    def first(self):
        heading("simulate of 1,000 deals, in seconds", "with an empty cache", "a later one")
        command("odds")  # so that Python has its bytecode

        def twice(game):
            with tempfile.TemporaryDirectory() as cache:
                line = ("simulate", "--game", game, "--deals", 1000)
                return [command(*line, PINOCHLE_CACHE=cache) for _ in range(2)]

        for game in self.games:
            first, later = np.transpose([twice(game) for _ in range(min(self.rounds, 3))])
            row(game, spread(first, 1), spread(later, 1))

    def master(self):
        heading(
            "Card plays on one core, master at every seat", "million a second", "times OpenSpiel"
        )
        for game in self.games:
            rivals = self.rate("master", game, 2**14), self.peer
            ours, peer = turn_about(min(self.rounds, 3), *rivals)
            row(game, spread(ours / 1e6, 1), spread(ours / peer, 1))

    def player(self):
        heading("A batched Python player that takes its first choice", "decisions a second")
        sizes = []

        @pinochle.player(batched=True)
        def trivial(turns):
            sizes.append(len(turns))
            return [turn.legal[0] for turn in turns]

        def rate(game, deals):
            sizes.clear()
            taken = seconds(pinochle.simulate, trivial, game=game, deals=deals, jobs=1)
            return sum(sizes) / taken

        for game in self.games:
            rate(game, 1)
            [ours] = turn_about(min(self.rounds, 3), partial(rate, game, self.size(1024)))
            row(game, spread(ours, 0))

    def search(self):
        heading("search at every seat, on one core", "hands a second")
        for game in self.games:
            rules = pinochle.rules(game)
            [ours] = turn_about(min(self.rounds, 2), self.rate("search", game, 16))
            row(game, spread(ours / rules.tricks / rules.seats, 0))
        rules = pinochle.rules("two-handed")
        program = Program(rules, [pinochle.strategy("book", game=rules)] * 2)
        batch = Batch.dealt(rules, Dealing(), range(self.size(128)))
        batch = batch.until(program, lambda each: each.trick > STOCK_TRICKS)
        solve(batch, 0)
        times = [1000 * seconds(solve, batch, hand) for hand in range(len(batch))]
        print(f"Solving {len(batch)} end games of twelve tricks: {spread(times, 1)} ms")

    def waits(self):
        print("\nSeconds for a whole command, once compiled")
        lines = ["--help", *(f"odds --game {game}" for game in self.games)]
        lines += [f"odds --game double-deck --partner --hand {FULL_HANDS['double-deck']}"]
        hands = {game: FULL_HANDS[game] for game in self.games if game in FULL_HANDS}
        lines += [f"advise {hand} --game {game}" for game, hand in hands.items()]
        lines += [f"tips 'Lead a side ace.' --game {game}" for game in self.games]
        for line in lines:
            print(f"{min(command(*shlex.split(line)) for _ in range(2)):6.1f}  {line}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; by default, all")
    parser.add_argument("--game", action="append", choices=GAMES, help="by default, all")
    parser.add_argument("--rounds", type=int, default=5, help="the slower parts take fewer")
    parser.add_argument("--scale", type=float, default=1, help="a share of the usual sizes")
    options = parser.parse_args()
    if options.rounds < 1 or not {*options.parts} <= {*PARTS}:
        parser.error(f"give at least one round, and parts among {', '.join(PARTS)}")
    os.environ["POLARS_MAX_THREADS"] = "1"  # read when polars is first imported, by a stored run
    prepare_process()  # as the command does
    bench = Bench(options.game or GAMES, options.rounds, options.scale)
    for part in options.parts or PARTS:
        getattr(bench, part)()
