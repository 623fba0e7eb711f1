"""Pages of results in Markdown, with their charts and their tables."""

import shutil
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import polars as pl
from matplotlib.figure import Figure
from playwright.sync_api import sync_playwright

from pinochle_analysis.render.chart_style import png
from pinochle_analysis.render.formats import as_markdown, markdown_text
from pinochle_analysis.render.tables import Section

BROWSERS = ("chromium", "chromium-browser", "google-chrome")
BROWSER = next(filter(None, map(shutil.which, BROWSERS)), None)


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

    def photograph(self, name: str, html: str, alt: str) -> None:
        """A web page as it would be printed."""
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=BROWSER)
            tab = browser.new_page(viewport={"width": 740, "height": 100}, device_scale_factor=1.5)
            tab.emulate_media(media="print")
            tab.set_content(html)
            tab.add_style_tag(content="body { padding: 16px }")
            self.charts[name] = tab.screenshot(full_page=True)
        self.blocks.append(f'<img src="charts/{name}.png" width="640" alt="{alt}">')

    def commands(self, *lines: str) -> None:
        self.blocks.append("\n".join(["```sh", *lines, "```"]))


@dataclass
class Folder:
    """Some pages and tables, and the rows that they give to the front page's tables."""

    pages: dict[str, Page] = field(default_factory=dict)
    tables: dict[str, list[dict[str, Any]]] = field(default_factory=lambda: defaultdict(list))
    findings: dict[str, list[list[str]]] = field(default_factory=lambda: defaultdict(list))

    def page(self, name: str, title: str) -> Page:
        return self.pages.setdefault(name, Page([f"# {title}"]))

    def keep(self, table: str, game: str, rows: Iterable[dict[str, Any]]) -> None:
        self.tables[table] += [{"game": game} | row for row in rows]

    def add(self, other: "Folder") -> None:
        self.pages |= other.pages
        for name, rows in other.tables.items():
            self.tables[name] += rows
        for name, lines in other.findings.items():
            self.findings[name] += lines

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
