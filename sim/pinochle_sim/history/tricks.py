"""The lines under Play: tricks in the order played or in columns, and what follows each."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from pinochle_sim.history.plays_or_prose import AFTER_A_TRICK, CARD, TRICK_NUMBER
from pinochle_sim.history.tags import Tag, on_line, refusal
from pinochle_sim.inputs.errors import PinochleError, quoted
from pinochle_sim.rules.hands import parse_sequence
from pinochle_sim.rules.house import Rules

LONGEST_PLAY = 10_000  # characters in all, less comments

_NUMBER = re.compile(rf"(?i)^(?:{TRICK_NUMBER})")
_DASH = re.compile(r"(?<![^\s,])[-‐-―−]+(?![^\s,])")
_AFTERWARDS = re.compile(f"(?i){AFTER_A_TRICK}")
_DIX_ITSELF = re.compile(rf"(?i)^(?:9.|.9)(?!\w)|\b(?:for|takes?|gets?) {CARD}")
_DIVIDERS = " ,|()"


class Cell(NamedTuple):
    """One seat's place in a trick as written."""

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
    if sum(len(text) for _, text in play.lines) > LONGEST_PLAY:
        cause = f"The tricks run to over {LONGEST_PLAY:,} characters. Put remarks in {{braces}}."
        raise refusal(play.line, cause)
    tricks: list[Trick] = []
    sizes = []
    for line, text in play.lines:
        cards, *afterwards = _AFTERWARDS.split(_NUMBER.sub("", text))
        with on_line(line):
            row = _trick_row(cards, rules)
            sizes += [(line, len(row))] if row else []
            for card in row:
                if not tricks or len(tricks[-1].cells) == rules.seats:
                    tricks.append(Trick([]))
                tricks[-1].cells.append(Cell(card, line))
                tricks[-1].line = line
            for word, rest in zip(afterwards[::2], afterwards[1::2], strict=True):
                played = sum(bool(cell.card) for cell in tricks[-1].cells) if tricks else 0
                if rules.has_auction or played < rules.seats:
                    raise PinochleError(f"{quoted(word)} may only follow a two-handed trick.")
                _add_to_trick(tricks[-1], word.lower(), rest.strip(_DIVIDERS + "?"), rules)
                tricks[-1].line = line
    _check_sizes(sizes, rules.seats)
    while tricks and not any(cell.card for cell in tricks[-1].cells):
        tricks.pop()
    if len(tricks) > rules.tricks:
        raise refusal(tricks[rules.tricks].line, f"The hand is over after {rules.tricks} tricks.")
    return tricks


def _check_sizes(sizes: list[tuple[int, int]], seats: int) -> None:
    """Where tricks have a line each, one that is short must be made up exactly by the next."""
    if all(size != seats for _, size in sizes):
        return
    start, cards = 0, 0
    for line, size in sizes:
        if cards % seats and cards % seats + size > seats:
            raise refusal(start, f"A trick has {seats} cards, and this has {cards}.")
        start, cards = (start, cards + size) if cards % seats else (line, size)


def _trick_row(text: str, rules: Rules) -> list[str | None]:
    """A line's cards. PBN's + holds the place of the next card, and its ? marks a poor one."""
    row = _row(text.rstrip("? ").replace("?", " "), rules)
    if len(row) % rules.seats and "?" in text.rstrip("? "):
        raise PinochleError(
            "A ? may mark a poor card, or stand for one that is not known. Write it with no space "
            "before it, as in AC?, or end the record before the card that you do not know."
        )
    if len(row) == rules.seats - 1 and text.split().count("+") == 1:
        return _row(text.replace("+", "-"), rules)
    return row


def _row(text: str, rules: Rules) -> list[str | None]:
    row: list[str | None] = []
    for piece in _DASH.split(text):
        row += [*parse_sequence(piece.strip(_DIVIDERS + "+"), rules), None]
    return row[:-1]


def _add_to_trick(trick: Trick, word: str, rest: str, rules: Rules) -> None:
    """Note a dix, a meld or the draws."""
    if word == "dix":
        if re.search(f"(?i){CARD}", _DIX_ITSELF.sub("", rest)):
            raise PinochleError(
                f"{quoted(rest)} follows dix. Put meld or draw before it, or start a new line."
            )
        trick.dixes += 1
    elif word == "draw":
        trick.draws += _row(rest, rules)
    elif trick.meld is not None:
        raise PinochleError("Only one meld may be laid after a trick.")
    elif rest:
        trick.meld = rest
