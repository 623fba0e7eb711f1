"""Tables in a terminal, a notebook, a Markdown file or a spreadsheet."""

from __future__ import annotations

import csv
import html
import io
import re
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from pinochle_analysis.render.tables import Section

if TYPE_CHECKING:
    from rich.console import RenderResult

_BETWEEN_COLUMNS = 3


def for_a_terminal(heading: str, sections: Iterable[Section], width: int) -> RenderResult:
    """An answer as rich prints it, in a terminal so many columns wide."""
    from rich import box
    from rich.padding import Padding
    from rich.table import Table
    from rich.text import Text

    # Text() keeps rich from reading a name such as [red] as markup.
    yield Text(heading, style="bold")
    for section in sections:
        yield Text()
        if section.title:
            yield Text(section.title, style="bold")
        if section.columns and (widths := _widths(section, width)):
            table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 1))
            for index, name in enumerate(section.columns):
                side: Any = "right" if section.is_numeric(index) else "left"
                table.add_column(Text(name), justify=side, overflow="fold", width=widths[index])
            for row in section.rows:
                table.add_row(*map(Text, row))
            yield table
        elif section.columns:  # too narrow for whole words, so each row becomes a paragraph
            for first, *cells in section.rows:
                yield Text(f"{section.columns[0]}: {first}".removeprefix(": "), style="bold")
                for name, cell in zip(section.columns[1:], cells, strict=True):
                    if cell:
                        yield Padding(Text(f"{name}: {cell}".removeprefix(": ")), (0, 0, 0, 2))
        yield from map(Text, section.notes)


def _widths(section: Section, width: int) -> list[int] | None:
    """Widths that fit the columns in with no word broken, if there are any."""
    from rich.cells import cell_len

    columns = ["\n".join(cells) for cells in zip(section.columns, *section.rows, strict=False)]
    widths = [max(map(cell_len, column.split("\n"))) for column in columns]
    least = [max(map(cell_len, column.split()), default=0) for column in columns]
    room = width - _BETWEEN_COLUMNS * (len(columns) - 1)
    if sum(least) > room:
        return None
    for _ in range(sum(widths) - room):
        loose = (index for index in range(len(widths)) if widths[index] > least[index])
        widths[max(loose, key=widths.__getitem__)] -= 1
    return widths


def plain_text(printable: object) -> str:
    """What rich would print, with no colour."""
    from rich.console import Console

    text = io.StringIO()
    Console(file=text, width=120, force_jupyter=False, color_system=None).print(printable)
    return "\n".join(line.rstrip() for line in text.getvalue().splitlines())


def for_a_notebook(heading: str, sections: Iterable[Section]) -> str:
    """An answer as HTML."""
    parts = [f"<h3>{html.escape(heading)}</h3>", *map(as_html, sections)]
    return '<div class="tex2jax_ignore mathjax_ignore">' + "\n".join(parts) + "</div>"


def markdown_page(heading: str, sections: Iterable[Section]) -> str:
    """An answer as Markdown."""
    return "\n\n".join([f"## {markdown_text(heading)}", *map(as_markdown, sections)]) + "\n"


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
