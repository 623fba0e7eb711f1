"""How strong and how natural `master` is, beside other weights.

python benchmarks/strength.py [GAME[=FILE] ...]

The yardstick is the first weights that were shipped. A FILE stands in for the shipped weights.
"""

import argparse
from collections import Counter

import numpy as np

import pinochle
from pinochle.cli.process import prepare_process
from pinochle_sim.cards.cardsets import ACES, COUNTERS, KINGS, QUEENS
from pinochle_sim.engine.dealing import Dealing
from pinochle_sim.engine.program import Program
from pinochle_sim.play.batch import Batch
from pinochle_sim.rules.house import GAMES
from pinochle_strategies.master.nearest import EARLIER

FIELDS = ("book", "expert", "basic")


def oddities(batch, choices):
    """Which hands' choices a player might frown at, by name."""
    rules, field, card = batch.rules, batch.field, 1 << np.clip(choices, 0, 23)
    if batch.decision == "bid":
        bids, hand = choices > 0, field("hand")[0]
        yield "jump bids", choices > batch.lowest_bid
        if rules.seats == 4:
            over_partner = bids & (field("bidder") == batch.seat ^ 2)
            yield "bids against partner alone", over_partner & (field("passes") == 2)
        has_marriage = (hand & KINGS.bits) >> 4 & hand & QUEENS.bits
        yield "first bids with no marriage", bids & (has_marriage == 0) & (own(batch, "bids") == 0)
    elif batch.decision == "pass" and batch.position >= rules.pass_cards:
        for name, cards in {"trumps": field("trump"), "aces": ACES.bits}.items():
            yield f"{name} passed back by choice", (card & cards > 0) & (batch.legal & ~cards > 0)
    elif batch.decision == "play" and rules.has_auction and batch.position == rules.seats - 1:
        is_ally = field("winner") == batch.seat ^ 2
        if rules.seats == 3:
            is_ally = (field("winner") != field("bidder")) & (batch.seat != field("bidder"))
        is_given = (card & COUNTERS.bits & ~field("beaters") > 0) & ~is_ally
        yield "counters given by choice in last seat", is_given & (batch.legal & ~COUNTERS.bits > 0)


def own(batch, name):
    return batch.field(name)[batch.seat, np.arange(len(batch))]


def habits(player, rules, deals):
    """How many times a hand, at a table of this player."""
    program = Program(rules, [pinochle.strategy(player, game=rules)] * rules.sides)
    counts = Counter()
    for batch, choices in Batch.dealt(rules, Dealing(), range(deals)).turns(program):
        for name, is_odd in oddities(batch, choices):
            counts[name] += np.count_nonzero(is_odd & batch.asked) / deals
    return counts


def measure(game, file, deals):
    rules, ours, first = pinochle.rules(game), file or "master", str(EARLIER[game])

    def gain(label, one, other, deals, **how):
        effect = pinochle.compare(one, other, game=rules, deals=deals, **how).effect
        print(f"  {label:44}{effect.text(signed=True)}", flush=True)

    print(f"{game}: gains on the first weights, in points a hand, with 95% intervals")
    gain("against them", ours, first, 4 * deals)
    for field in FIELDS:
        gain(f"against {field}", ours, first, deals, against=field)
        if rules.seats == 4:
            gain(
                f"as {field}'s partner", f"{ours}@{field}", f"{first}@{field}", deals, against=field
            )
    before = habits(first, rules, 4096)
    for name, times in habits(ours, rules, 4096).items():
        print(f"  {name:44}{times:.2f} a hand, from {before[name]:.2f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", metavar="GAME[=FILE]", default=GAMES)
    parser.add_argument("--deals", type=int, default=50_000, help="four times as many head to head")
    options = parser.parse_args()
    prepare_process()
    for game, _, file in (each.partition("=") for each in options.games):
        measure(game, file, options.deals)
