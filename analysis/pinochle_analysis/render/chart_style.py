"""The one look that charts share. They are narrow, so that their text is legible on a phone."""

from __future__ import annotations

import io
import math
import textwrap
import warnings
from collections.abc import Sequence
from typing import Any, TypeVar

from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.textpath import text_to_path

from pinochle_analysis.experiment.statistics import Estimate
from pinochle_sim.inputs.errors import PinochleError

Charted = TypeVar("Charted")

# From Okabe and Ito's palette. Shape or position always repeats what a colour says.
BLUE, VERMILION, GREEN, PURPLE, SKY = "#0072B2", "#D55E00", "#009E73", "#CC79A7", "#A9D3EE"
INK, MUTED, GRID = "#1d2327", "#5b666d", "#e3e7ea"
SERIES = ((BLUE, "o"), (VERMILION, "s"), (GREEN, "^"))

WIDTH, EDGE, ROW = 5.0, 0.08, 0.27  # inches
TITLE, TEXT, SMALL = 12, 10, 9.5  # points
LEADING = 1.3
DPI = 200
LONGEST_LABEL = 26
BLANK = {"fc": "white", "lw": 0, "pad": 1}  # behind a label that lies over the grid


class TooFew(PinochleError):
    """There is nothing to draw."""


class Chart(Figure):
    """A figure that shows in a notebook without pyplot. Its label is its finding."""

    def _repr_png_(self) -> tuple[bytes, dict[str, int]]:
        return png(self), {"width": round(self.get_figwidth() * 110)}


def result_of(maker: str, given: object, kind: type[Charted]) -> Charted:
    """What a chart was given, if it is the kind of result that the chart draws."""
    if not isinstance(given, kind):
        raise PinochleError(
            f"This chart draws what {maker} returns, not a {type(given).__name__}. "
            "Call that first, and give the chart its result."
        )
    return given


def png(figure: Figure, mark: str | None = None) -> bytes:
    """A figure as a PNG file, which names `mark` as the software that made it."""
    file = io.BytesIO()
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # a user's name, in another script
        figure.savefig(file, format="png", dpi=DPI, facecolor="white", metadata={"Software": mark})
    return file.getvalue()


def _wrapped(text: str, font: FontProperties) -> list[str]:
    def fits(line: str) -> bool:
        with warnings.catch_warnings(action="ignore"):
            points = text_to_path.get_text_width_height_descent(line, font, False)[0]
        return points <= (WIDTH - 3 * EDGE) * 72

    for characters in range(round(720 / font.get_size()), 10, -3):
        lines = textwrap.wrap(text, characters, break_on_hyphens=False)
        if all(map(fits, lines)):
            break
    return lines


def canvas(finding: str, about: str, height: float) -> tuple[Figure, Axes]:
    """A figure headed by what it shows, with axes `height` inches high, their labels included."""
    fonts = FontProperties(size=TITLE, weight="bold"), FontProperties(size=SMALL)
    blocks = [_wrapped(text, font) for text, font in zip((finding, about), fonts, strict=True)]
    heights = [
        len(lines) * font.get_size() * LEADING / 72 + EDGE
        for lines, font in zip(blocks, fonts, strict=True)
    ]
    whole = EDGE + sum(heights) + height
    layout = ConstrainedLayoutEngine(w_pad=EDGE, h_pad=EDGE / 2, rect=(0, 0, 1, height / whole))
    figure = Chart((WIDTH, whole), facecolor="white", layout=layout, label=finding)
    FigureCanvasAgg(figure)
    tops = EDGE, EDGE + heights[0]
    for lines, font, colour, top in zip(blocks, fonts, (INK, MUTED), tops, strict=True):
        look: dict[str, Any] = {"fontproperties": font, "color": colour, "linespacing": LEADING}
        place = EDGE / WIDTH, 1 - top / whole
        figure.text(*place, "\n".join(lines), va="top", parse_math=False, **look)
    axes = figure.add_subplot(facecolor="white", axisbelow=True)
    axes.spines[["top", "right", "left"]].set_visible(False)
    axes.spines["bottom"].set_color(MUTED)
    axes.tick_params(length=0, pad=5, labelsize=TEXT, labelcolor=INK)
    for axis in (axes.xaxis, axes.yaxis):
        axis.label.set(size=TEXT, color=MUTED)
    return figure, axes


def short(name: str, most: int = LONGEST_LABEL) -> str:
    """A name cut in the middle, since its two ends tell most."""
    name = " ".join(name.split())
    return name if len(name) <= most else f"{name[: most // 2]}…{name[1 - most // 2 :]}"


def name_rows(axes: Axes, names: Sequence[str]) -> None:
    """One row for each name, the first at the top."""
    axes.set_yticks(range(len(names)), [short(name) for name in names], parse_math=False)
    axes.set_ylim(len(names) - 0.4, -0.6)


def figures_beside(axes: Axes, figures: Sequence[str]) -> None:
    """A column of figures to the right of the rows."""
    for row, text in enumerate(figures):
        axes.annotate(
            text.replace("-", "−"),
            (1, row),
            (6, 0),
            xycoords=axes.get_yaxis_transform(),
            textcoords="offset points",
            va="center",
            size=SMALL,
            color=INK,
        )


def reaches(estimates: Sequence[Estimate]) -> list[list[float]]:
    """How far each interval goes either way, as `errorbar` wants it."""
    sides = [e.value - e.low for e in estimates], [e.high - e.value for e in estimates]
    return [[max(reach, 0) if math.isfinite(reach) else 0 for reach in side] for side in sides]


def legend(figure: Figure, columns: int) -> None:
    key = figure.legend(
        loc="outside lower center",
        ncols=columns,
        frameon=False,
        fontsize=SMALL,
        labelcolor=INK,
        handletextpad=0.4,
        columnspacing=1.2,
    )
    for text in key.get_texts():
        text.set_parse_math(False)
