"""What every result has in common: tables that show in a terminal, a notebook or a file."""

from __future__ import annotations

import csv
import html
import io
import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pandas as pd
    import polars as pl
    from rich.console import Console, ConsoleOptions, RenderResult


@dataclass(frozen=True)
class Section:
    """One table for people, its cells already worded. With no columns it is only text."""

    title: str = ""
    columns: Sequence[str] = ()
    rows: Sequence[Sequence[str]] = ()
    notes: Sequence[str] = ()

    def is_numeric(self, column: int) -> bool:
        """Whether a column holds figures, which read best aligned to the right."""
        cells = [row[column] for row in self.rows if row[column] not in ("", "-")]
        return all(re.match(r"[-+<>]?\d[\d.,]*(?![♠♥♦♣\d])", cell) for cell in cells)


class Result(ABC):
    """An answer. Subclasses are dataclasses declared with `repr=False`."""

    @abstractmethod
    def heading(self) -> str:
        """The question answered, naming the game."""

    @abstractmethod
    def sections(self) -> list[Section]:
        """The answer, for people."""

    @abstractmethod
    def rows(self) -> list[dict[str, Any]]:
        """The main table, unrounded."""

    @abstractmethod
    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints."""

    def to_polars(self) -> pl.DataFrame:
        """The main table as a polars frame."""
        import polars as pl

        return pl.DataFrame(self.rows(), infer_schema_length=None)

    def to_pandas(self) -> pd.DataFrame:
        """The main table as a pandas frame."""
        import pandas as pd

        return pd.DataFrame(self.rows())

    def to_csv(self) -> str:
        """The main table as CSV."""
        return as_csv(self.rows())

    def to_markdown(self) -> str:
        """The whole answer as Markdown."""
        parts = [f"## {markdown_text(self.heading())}", *map(as_markdown, self.sections())]
        return "\n\n".join(parts) + "\n"

    def _repr_html_(self) -> str:
        parts = [f"<h3>{html.escape(self.heading())}</h3>", *map(as_html, self.sections())]
        return '<div class="tex2jax_ignore mathjax_ignore">' + "\n".join(parts) + "</div>"

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        from rich import box
        from rich.table import Table
        from rich.text import Text

        # Text() keeps rich from reading a name such as [red] as markup.
        yield Text(self.heading(), style="bold")
        for section in self.sections():
            yield Text()
            if section.title:
                yield Text(section.title, style="bold")
            if section.columns:
                table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 1))
                for index, name in enumerate(section.columns):
                    side: Any = "right" if section.is_numeric(index) else "left"
                    table.add_column(Text(name), justify=side, overflow="fold")
                for row in section.rows:
                    table.add_row(*map(Text, row))
                yield table
            yield from map(Text, section.notes)

    def __repr__(self) -> str:
        from rich.console import Console

        text = io.StringIO()
        Console(file=text, width=120, force_jupyter=False, color_system=None).print(self)
        return "\n".join(line.rstrip() for line in text.getvalue().splitlines())


def as_csv(rows: Sequence[dict[str, Any]]) -> str:
    """CSV in which text stays text: a spreadsheet would run a cell that starts like a formula."""

    def cell(value: object) -> object:
        is_formula = isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@"))
        return f"'{value}" if is_formula else value

    columns = list(dict.fromkeys(name for row in rows for name in row))
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(map(cell, columns))
    writer.writerows([cell(row.get(name)) for name in columns] for row in rows)
    return text.getvalue()


def markdown_text(text: str) -> str:
    """Escape whatever Markdown would not show as typed."""
    return re.sub(r"([\\`*_\[\]<>|$~&])", r"\\\1", text).replace("\n", " ")


def as_markdown(section: Section) -> str:
    """One section as Markdown."""
    parts = [f"### {markdown_text(section.title)}"] if section.title else []
    if section.columns:
        rule = ["---:" if section.is_numeric(i) else "---" for i in range(len(section.columns))]
        lines = [[markdown_text(cell) for cell in row] for row in (section.columns, *section.rows)]
        lines.insert(1, rule)
        parts.append("\n".join(f"| {' | '.join(line)} |" for line in lines))
    return "\n\n".join([*parts, *map(markdown_text, section.notes)])


def as_html(section: Section) -> str:
    """One section as HTML."""
    sides = ["right" if section.is_numeric(i) else "left" for i in range(len(section.columns))]

    def line(tag: str, cells: Sequence[str]) -> str:
        tagged = (
            f'<{tag} style="text-align:{side}">{html.escape(cell)}</{tag}>'
            for side, cell in zip(sides, cells, strict=True)
        )
        return f"<tr>{''.join(tagged)}</tr>"

    parts = [f"<h4>{html.escape(section.title)}</h4>"] if section.title else []
    if section.columns:
        body = "".join(line("td", row) for row in section.rows)
        parts.append(f"<table><thead>{line('th', section.columns)}</thead>{body}</table>")
    return "\n".join([*parts, *(f"<p>{html.escape(note)}</p>" for note in section.notes)])
