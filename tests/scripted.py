"""Records made by the referee alone, from a stacked pack and scripted choices."""

import random

import pytest

import referee
from referee.rules import SEATS, hand_size


class RandomPlayers:
    """Makes the scripted choices of each kind, then random legal ones, and writes the record."""

    def __init__(self, record, rng, script):
        self.record = record
        self.rng = rng
        self.script = {kind: list(choices) for kind, choices in script.items()}

    def choose(self, seat, kind, legal):
        if self.script.get(kind):
            chosen = self.script[kind].pop(0)
        else:
            chosen = self.rng.choice([*legal, None] if kind == "bid" else legal)
        decision = {"seat": seat, "kind": kind, "offered": legal, "chosen": chosen, "tip": None}
        self.record["decisions"].append(decision)
        return chosen

    def note(self, key, value):
        self.record[key] = value

    def note_trick(self, number, key, value):
        if number > len(self.record["tricks"]):
            self.record["tricks"].append({})
        self.record["tricks"][-1][key] = value


def random_record(rules, deal=0, top="", **script):
    """`top` stacks the pack, which is dealt to each seat in turn, then to the kitty or upcard."""
    game, rng = rules["game"], random.Random(deal)
    pack = referee.pack_for(rules)
    for card in top.split():
        pack.remove(card)
    rng.shuffle(pack)
    pack = top.split() + pack
    seats, size = SEATS[game], hand_size(rules)
    record = {"deal": deal, "rotation": 0, "dealer": deal % seats, "tricks": [], "decisions": []}
    record["hands"] = [pack[seat * size : (seat + 1) * size] for seat in range(seats)]
    rest = pack[seats * size :]
    if game == "two-handed":
        record.update(upcard=rest[0], stock=rest[1:])
    if rules.get("kitty_cards"):
        record.update(kitty=rest)
    referee.play_hand(record, rules, RandomPlayers(record, rng, script))
    return record


def decisions(record, kind):
    return [decision for decision in record["decisions"] if decision["kind"] == kind]


def assert_rejected(record, rules, message):
    with pytest.raises(AssertionError, match=message):
        referee.check_hand(record, rules)
