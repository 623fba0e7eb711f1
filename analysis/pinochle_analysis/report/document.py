"""What a report is made of, before it is HTML. All of its text is plain text."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from matplotlib.figure import Figure

from pinochle_analysis.render.chart_style import png
from pinochle_analysis.render.formats import as_csv
from pinochle_analysis.render.tables import Section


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
class CardRule:
    """A line of a strategy card."""

    advice: str
    worth: str
    rule: str
    tip: str


@dataclass(frozen=True)
class Card:
    rules: Sequence[CardRule]
    myths: Sequence[tuple[str, str]]  # published advice to ignore, and why
    small_print: Sequence[str]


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
