"""Pages of results in Markdown, with their charts and their tables."""

import sys
import time
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import polars as pl
from matplotlib.figure import Figure

from pinochle_analysis.render.chart_style import png
from pinochle_analysis.render.formats import as_markdown, markdown_text
from pinochle_analysis.render.tables import Section


@dataclass
class Page:
    """One Markdown file so far."""

    blocks: list[str]
    charts: dict[str, bytes] = field(default_factory=dict)

    def heading(self, title: str) -> None:
        self.blocks.append(f"## {title}")

    def say(self, *paragraphs: str) -> None:
        self.blocks += map(markdown_text, paragraphs)

    def show(self, *sections: Section) -> None:
        self.blocks += map(as_markdown, sections)

    def fold(self, title: str, sections: Iterable[Section]) -> None:
        inside = map(as_markdown, sections)
        self.blocks += [f"<details><summary>{title}</summary>", *inside, "</details>"]

    def draw(self, name: str, figure: Figure) -> None:
        self.charts[name], alt = png(figure), figure.get_label()
        self.blocks.append(f'<img src="charts/{name}.png" width="400" alt="{alt}">')

    def commands(self, *lines: str) -> None:
        self.blocks.append("\n".join(["```sh", *lines, "```"]))


@dataclass
class Folder:
    """Every page and table. Nothing is written until all are made."""

    pages: dict[str, Page] = field(default_factory=dict)
    tables: dict[str, list[dict[str, Any]]] = field(default_factory=lambda: defaultdict(list))
    began: float = field(default_factory=time.monotonic)

    def page(self, name: str, title: str) -> Page:
        print(f"{time.monotonic() - self.began:4.0f} s  {title}", file=sys.stderr)
        return self.pages.setdefault(name, Page([f"# {title}"]))

    def keep(self, table: str, game: str, rows: Iterable[dict[str, Any]]) -> None:
        self.tables[table] += [{"game": game} | row for row in rows]

    def write(self, path: Path) -> None:
        for kind, suffix in (("charts", "png"), ("tables", "parquet")):
            (path / kind).mkdir(parents=True, exist_ok=True)
            for stale in (path / kind).glob(f"*.{suffix}"):
                stale.unlink()
        for name, rows in self.tables.items():
            table = pl.DataFrame(rows, infer_schema_length=None)
            table.write_parquet(path / "tables" / f"{name}.parquet")
        for name, page in self.pages.items():
            (path / f"{name}.md").write_text("\n\n".join(page.blocks) + "\n", "utf-8")
            for chart, picture in page.charts.items():
                (path / "charts" / f"{chart}.png").write_bytes(picture)
