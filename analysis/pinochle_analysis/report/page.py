"""Chapters as one HTML page that needs no network and no script."""

from __future__ import annotations

import base64
import re
from collections.abc import Sequence
from pathlib import Path
from textwrap import wrap

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from pinochle_analysis.report.document import Chapter
from pinochle_analysis.report.files import SIGNATURE


def _words(text: str) -> Markup:
    """Text with its red suits red, and each figure kept on a line with its ±."""
    # A name too long for a phone's column needs somewhere to break.
    pieces = re.sub(r"[^\s-]{14,}", lambda word: "\0".join(wrap(word[0], 7)), text).split("\0")
    safe = "<wbr>".join(map(escape, pieces)).replace(" ±", "\N{NO-BREAK SPACE}±")
    safe = re.sub(r"(?<=[ (])-(?=\d)", "−", safe)
    return Markup(re.sub("[♥♦]", r'<span class="red">\g<0></span>', safe))


def _cell(text: str) -> Markup:
    """A cell's intervals and later lines are small, and can drop below it on a phone."""
    if figure := re.fullmatch(r"([-+]?[\d.,]+%?)\s(\(.*\)|±[\d.,]+)", text):
        value, interval = (part.replace("-", "−") for part in figure.groups())
        return Markup("<span class='figure'>{}</span> <small>{}</small>").format(value, interval)
    first, *rest = text.split("\n")
    return _words(first) + Markup("").join(
        Markup("<small class='line'>{}</small>").format(line) for line in rest
    )


def render(
    title: str,
    chapters: Sequence[Chapter],
    sheets: Sequence[Chapter],
    folder: str = "",
    margin: str = "",
) -> str:
    jinja = Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    jinja.filters |= {"words": _words, "cell": _cell}
    jinja.filters["base64"] = lambda data: base64.b64encode(data).decode()
    return jinja.get_template("page.html").render(
        title=title,
        chapters=chapters,
        sheets=sheets,
        folder=folder,
        margin=margin,
        signature=Markup(SIGNATURE),
    )
