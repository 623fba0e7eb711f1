"""Speed beside the release and OpenSpiel's C++. Run it on an otherwise idle machine.

A machine's speed drifts, so the rivals take turns, and each figure is a ratio within one round.
"""

import argparse
import tempfile
import time
from functools import cached_property, partial

import numpy as np
import pyspiel
from versions import ROOT, Version, released

import pinochle
from pinochle_sim.engine.dealing import Dealing
from pinochle_sim.engine.program import Program
from pinochle_sim.games.two_handed import STOCK_TRICKS
from pinochle_sim.play.batch import Batch
from pinochle_sim.rules.house import GAMES
from pinochle_strategies.search.solver import solve

FULL_HANDS = {"three-handed": "ATKQ9.AKQ.AJ9.TQJ9", "double-deck": "AATTKQQJ.AKQJ.ATKJ.TKQJ"}
OH_HELL_PLAYS = 48
PARTS = ("play", "store", "first", "summary", "master", "player", "search", "waits")


def seconds(work, *arguments, **keywords):
    start = time.perf_counter()
    work(*arguments, **keywords)
    return time.perf_counter() - start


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
        self.games, self.rounds, self.scale, self.ours = games, rounds, scale, Version(ROOT)

    @cached_property
    def release(self):
        return released()

    def size(self, full):
        return max(1, round(full * self.scale))

    def peer(self):
        """OpenSpiel's card plays a second."""
        hands = self.size(20_000)
        return OH_HELL_PLAYS * hands / seconds(open_spiel, hands)

    def rate(self, version, players, game, deals, **how):
        """A function that measures card plays a second, for which all is compiled already."""
        rules, deals = pinochle.rules(game), self.size(deals)
        version.simulate(players, game, 2, **how)
        plays = deals * rules.sides * rules.tricks * rules.seats
        return lambda: plays / version.simulate(players, game, deals, **how)

    def play(self):
        columns = ("million a second", "times the release", "times OpenSpiel", "two jobs over one")
        heading("Card plays on one core, book against book", *columns)
        for game in self.games:
            book = partial(self.rate, players="book", game=game, deals=2**19)
            rivals = book(self.ours, jobs=2), book(self.release), book(self.ours), self.peer
            two, release, ours, peer = turn_about(self.rounds, *rivals)
            ratios = spread(ours / release), spread(ours / peer, 0), spread(two / ours, 1)
            row(game, spread(ours / 1e6, 0), *ratios)

    def store(self):
        columns = ("million a second", "times the release", "times OpenSpiel")
        heading("The same, with parquet written", *columns)
        for game in self.games:
            book = partial(self.rate, players="book", game=game, deals=2**19, stored=True)
            rivals = book(self.release), book(self.ours), self.peer
            release, ours, peer = turn_about(self.rounds, *rivals)
            row(game, spread(ours / 1e6, 0), spread(ours / release), spread(ours / peer, 1))

    def first(self):
        columns = ("seconds", "of the release's time", "a later one, seconds")
        heading("The first simulate, of 1,000 deals, with an empty cache", *columns)
        for version in (self.ours, self.release):
            version.command("odds")  # so that Python has its bytecode
        for game in self.games:
            line, later = ("simulate", "--game", game, "--deals", 1000), []

            def first_time(version, line=line, later=later):
                with tempfile.TemporaryDirectory() as cache:
                    taken = version.command(*line, PINOCHLE_CACHE=cache)
                    if version is self.ours:
                        later.append(version.command(*line, PINOCHLE_CACHE=cache))
                return taken

            rivals = (partial(first_time, version) for version in (self.release, self.ours))
            release, ours = turn_about(min(self.rounds, 3), *rivals)
            row(game, spread(ours, 1), spread(ours / release), spread(later, 1))

    def summary(self):
        deals, game = self.size(5_000_000), "partnership"
        heading(f"summary of {2 * deals:,} stored hands", "seconds", "of the release's time")
        with tempfile.TemporaryDirectory() as folder:
            rivals = []
            for name, version in (("release", self.release), ("ours", self.ours)):
                run = f"{folder}/{name}"
                version.command("simulate", "--game", game, "--deals", deals, "--out", run)
                rivals.append(partial(version.command, "summary", run))
            release, ours = turn_about(min(self.rounds, 3), *rivals)
        row(game, spread(ours, 1), spread(ours / release))

    def master(self):
        heading(
            "Card plays on one core, master at every seat", "million a second", "times OpenSpiel"
        )
        for game in self.games:
            rivals = self.rate(self.ours, "master", game, 2**14), self.peer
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
        heading("search at every seat, on one core", "hands a second", "times the release")
        for game in self.games:
            rules = pinochle.rules(game)
            rivals = (self.rate(each, "search", game, 16) for each in (self.release, self.ours))
            release, ours = turn_about(min(self.rounds, 2), *rivals)
            row(game, spread(ours / rules.tricks / rules.seats, 0), spread(ours / release))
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
        for line in lines:
            print(f"{min(self.ours.command(*line.split()) for _ in range(2)):6.1f}  {line}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; by default, all")
    parser.add_argument("--game", action="append", choices=GAMES, help="by default, all")
    parser.add_argument("--rounds", type=int, default=5, help="the slower parts take fewer")
    parser.add_argument("--scale", type=float, default=1, help="a share of the usual sizes")
    options = parser.parse_args()
    if options.rounds < 1 or not {*options.parts} <= {*PARTS}:
        parser.error(f"give at least one round, and parts among {', '.join(PARTS)}")
    bench = Bench(options.game or GAMES, options.rounds, options.scale)
    for part in options.parts or PARTS:
        getattr(bench, part)()
