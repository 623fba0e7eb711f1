"""Reads the choices out of a record, and holds the record to what the referee makes of them."""

import json
from functools import partial


def require(condition, message):
    # Not `assert`, which `python -O` would remove.
    if not condition:
        raise AssertionError(message)


def plain(choice):
    """A form of a choice that sorts, and in which the order of a meld's cards is lost."""
    if type(choice) is str:
        return choice
    if isinstance(choice, dict):
        return f"{choice['name']} {' '.join(sorted(choice['cards']))}"
    return json.dumps(choice)


def comparable(key, value):
    if key == "buried":
        return sorted(value)
    if key == "passed":
        return [sorted(cards) for cards in value]
    return plain(value) if key == "meld" and isinstance(value, dict) else value


def agree(source, key, right, where=""):
    if key not in source:
        raise AssertionError(f"{where}{key} is missing")
    if source[key] != right and comparable(key, source[key]) != comparable(key, right):
        raise AssertionError(f"{where}{key} is {source[key]!r}, but should be {right!r}")


def check_choice(decision, seat, kind, legal):
    agree(decision, "kind", kind)
    agree(decision, "seat", seat)
    as_text = list if kind == "play" else partial(map, plain)  # cards are text already
    right, offered = sorted(as_text(legal)), sorted(as_text(decision["offered"]))
    if offered != right:
        raise AssertionError(f"offered {offered}, but the legal choices are {right}")
    chosen = decision["chosen"]
    # Only the lowest bid is offered, so the auction judges the one that was made.
    if kind != "bid" and plain(chosen) not in right:
        raise AssertionError(f"illegal {plain(chosen)}, not in {right}")
    return chosen


class Transcript:
    """Stands in for the players: `choose` asks them, and the `note` methods tell them a fact."""

    def __init__(self, record):
        self.record = record
        self.decisions_read = 0
        self.tricks_read = 0

    def choose(self, seat, kind, legal):
        try:
            require(self.decisions_read < len(self.record["decisions"]), "missing")
            chosen = check_choice(self.record["decisions"][self.decisions_read], seat, kind, legal)
        except AssertionError as fault:
            fault.args = (f"decisions[{self.decisions_read}] ({kind} by seat {seat}): {fault}",)
            raise
        self.decisions_read += 1
        return chosen

    def note(self, key, value):
        agree(self.record, key, value)

    def note_trick(self, number, key, value):
        """`number` counts from 1."""
        require(number <= len(self.record["tricks"]), f"trick {number} is missing")
        self.tricks_read = number
        agree(self.record["tricks"][number - 1], key, value, f"trick {number}: ")

    def finish(self):
        for key, read in [("decisions", self.decisions_read), ("tricks", self.tricks_read)]:
            extra = self.record[key][read:]
            require(not extra, f"{key} go on after the hand is over: {extra}")
