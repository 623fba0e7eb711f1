"""The lines under Play: tricks in the order played or in columns, and what follows each."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from pinochle_sim.history.tags import Tag, on_line, refusal
from pinochle_sim.inputs.errors import PinochleError, quoted
from pinochle_sim.rules.hands import parse_sequence
from pinochle_sim.rules.house import Rules

_NUMBER = re.compile(r"(?i)^(?:trick *\d+ *[.:)]?|\d+ *[.:)](?= ))")
_DASH = re.compile(r"(?<![^\s,])[-‐-―−]+(?![^\s,])")
_AFTERWARDS = re.compile(r"(?i)[\s,;|(]*\b(dix|meld|draw)(?:s|ed)?\b:?")


class Cell(NamedTuple):
    card: str | None  # None for a dash
    line: int


@dataclass
class Trick:
    """A trick as written. In the two-handed game a dix, a meld and the draws may follow it."""

    cells: list[Cell]
    dixes: int = 0
    meld: str | None = None
    draws: list[str | None] = field(default_factory=list)
    line: int = 0  # of the last thing written

    def as_played(self, column: int | None, seats: int) -> list[Cell] | None:
        """Its cards from the lead on, given the leader's column; None if a dash is in the way."""
        has_columns = len(self.cells) == seats or any(not cell.card for cell in self.cells)
        cells = self.cells + [Cell(None, self.line)] * (seats - len(self.cells))
        start = column if column and has_columns else 0
        cells = (cells[start:] + cells[:start])[: sum(bool(cell.card) for cell in cells)]
        return cells if all(cell.card for cell in cells) else None


def read_tricks(play: Tag, rules: Rules) -> list[Trick]:
    """The tricks, of which the last may be unfinished."""
    tricks: list[Trick] = []
    counts = {}
    for line, text in play.lines:
        cards, *afterwards = _AFTERWARDS.split(_NUMBER.sub("", text).rstrip("*? "))
        with on_line(line):
            row = _row(cards, rules)
            counts[line] = len(row)
            for card in row:
                if not tricks or len(tricks[-1].cells) == rules.seats:
                    tricks.append(Trick([]))
                tricks[-1].cells.append(Cell(card, line))
                tricks[-1].line = line
            for word, rest in zip(afterwards[::2], afterwards[1::2], strict=True):
                if rules.has_auction or not tricks or len(tricks[-1].cells) < rules.seats:
                    raise PinochleError(f"{quoted(word)} may only follow a two-handed trick.")
                _note(tricks[-1], word.lower(), rest.strip(" ,;|()"), rules)
                tricks[-1].line = line
    lines = [line for line, count in counts.items() if count]
    for line in lines[:-1] if rules.seats in counts.values() else []:
        if counts[line] % rules.seats:
            raise refusal(line, f"A trick has {rules.seats} cards, and this has {counts[line]}.")
    while tricks and not any(cell.card for cell in tricks[-1].cells):
        tricks.pop()
    if len(tricks) > rules.tricks:
        raise refusal(tricks[rules.tricks].line, f"The hand is over after {rules.tricks} tricks.")
    return tricks


def _row(text: str, rules: Rules) -> list[str | None]:
    row: list[str | None] = []
    for piece in _DASH.split(text):
        row += [*parse_sequence(piece.strip(" ,;|"), rules), None]
    return row[:-1]


def _note(trick: Trick, word: str, rest: str, rules: Rules) -> None:
    if word == "dix":
        trick.dixes += 1
    elif word == "draw":
        trick.draws += _row(rest, rules)
    elif trick.meld is not None:
        raise PinochleError("Only one meld may be laid after a trick.")
    elif rest:
        trick.meld = rest
