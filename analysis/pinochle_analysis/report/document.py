"""What a report is made of, before it is HTML. All of its text is plain text."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from matplotlib.figure import Figure

from pinochle_analysis.card.words import Step
from pinochle_analysis.render.chart_style import png
from pinochle_analysis.render.formats import as_csv
from pinochle_analysis.render.tables import Section

LETTERS_ON_A_SHEET, LETTERS_OF_A_ROW = 2500, 30  # a row takes that much room besides its words


@dataclass(frozen=True)
class Picture:
    name: str
    finding: str
    png: bytes

    @classmethod
    def of(cls, name: str, figure: Figure) -> Picture:
        return cls(name, str(figure.get_label()), png(figure))


@dataclass(frozen=True)
class ReportTable:
    """A table for people. Its CSV has the unrounded `figures`, or failing those its cells."""

    name: str
    section: Section
    figures: Sequence[dict[str, Any]] = ()
    folded: bool = True

    def csv(self) -> str:
        columns = [name or "name" for name in self.section.columns]
        cells = [dict(zip(columns, row, strict=True)) for row in self.section.rows]
        return as_csv(self.figures or cells)


@dataclass(frozen=True)
class Ruling:
    """One tip, with what was found and the rule that stood for it."""

    anchor: str
    advice: str
    found: str
    details: Sequence[str]


@dataclass(frozen=True)
class Rulings:
    kind: str
    title: str
    rulings: Sequence[Ruling]


@dataclass(frozen=True)
class Card:
    """The card, as it is printed."""

    lists: Sequence[Section]
    meanings: Sequence[tuple[str, str]]
    finding: str
    curve: Sequence[Step]
    key: str

    @property
    def type_size(self) -> float:
        """The share of the usual size at which it fits one sheet, down to the least legible."""
        tips = (row[1] for each in self.lists for row in each.rows)
        letters = sum(len(text) + LETTERS_OF_A_ROW for text in tips)
        letters += sum(len(meaning) // 2 for _, meaning in self.meanings)
        letters += 3 * LETTERS_OF_A_ROW * len(self.lists)  # a title and a last resort
        return round(min(max((LETTERS_ON_A_SHEET / max(letters, 1)) ** 0.5, 0.7), 1), 2)


@dataclass(frozen=True)
class Part:
    """One question about a game: the answer in words, then the evidence."""

    key: str
    title: str
    source: str = ""
    answer: Sequence[str] = ()
    rulings: Sequence[Rulings] = ()
    pictures: Sequence[Picture] = ()
    tables: Sequence[ReportTable] = ()
    commands: Sequence[str] = ()
    card: Card | None = None
    files: Sequence[ReportTable] = ()  # saved as CSV, and not shown


class Headline(NamedTuple):
    """A main finding, and where in its chapter the evidence is."""

    label: str
    text: str
    anchor: str


@dataclass(frozen=True)
class Chapter:
    """One game, or one stored run. Nothing is ever pooled across chapters."""

    key: str
    title: str
    subtitle: str
    headlines: Sequence[Headline]
    parts: Sequence[Part]

    @property
    def anchors(self) -> set[str]:
        """What can be linked to within it."""
        groups = (group for part in self.parts for group in part.rulings)
        return {*(part.key for part in self.parts), *(r.anchor for g in groups for r in g.rulings)}
