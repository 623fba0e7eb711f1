"""The flags that commands share, and the way that a result is printed."""

from __future__ import annotations

import json
import sys
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from pinochle_analysis.render.result import Result


class Format(StrEnum):
    TABLE = "table"
    CSV = "csv"
    MARKDOWN = "markdown"


def text_flag(flag: str, metavar: str, meaning: str) -> object:
    return typer.Option(flag, metavar=metavar, help=meaning)


GameFlag = Annotated[
    str | None,
    text_flag(
        "--game",
        "GAME",
        "two-handed, three-handed, double-deck, partnership, a shipped rule set or a rules file. "
        "Defaults to $PINOCHLE_GAME, then two-handed.",
    ),
]
PlayersFlag = Annotated[
    str, text_flag("--players", "A,B", "One strategy for each side; the last repeats.")
]
DealsFlag = Annotated[
    str | None, text_flag("--deals", "N", "How many deals: 1000000, 1,000,000, 1e6 or 1M.")
]
WholeGamesFlag = Annotated[
    str | None, text_flag("--whole-games", "N", "Play whole games in place of single deals.")
]
SeedFlag = Annotated[str, text_flag("--seed", "N", "The same seed gives the same deals.")]
JobsFlag = Annotated[
    str | None, text_flag("--jobs", "N", "How many cores to use. Defaults to all.")
]
SchedulerFlag = Annotated[
    str | None, text_flag("--scheduler", "ADDRESS", "Run on the Dask cluster at this address.")
]
PluginFlag = Annotated[
    list[str] | None, text_flag("--plugin", "FILE.py", "Load your own tips. May be repeated.")
]
HandFlag = Annotated[
    str | None, text_flag("--hand", "CARDS", "Give seat 0 these cards: a whole hand or a part.")
]
DealerFlag = Annotated[str | None, text_flag("--dealer", "SEAT", "Fix the dealer; you are seat 0.")]
UpcardFlag = Annotated[str | None, text_flag("--upcard", "CARD", "Fix the two-handed upcard.")]
JsonFlag = Annotated[bool, typer.Option("--json", help="Print JSON alone.")]
FormatFlag = Annotated[
    Format, typer.Option("--format", case_sensitive=False, help="How to print the tables.")
]


def show(result: Result, as_json: bool, format: Format) -> None:
    """Print a result on standard output."""
    if as_json:
        print(json.dumps(result.to_dict(), allow_nan=False))
    elif format is Format.CSV:
        print(result.to_csv(), end="")
    elif format is Format.MARKDOWN:
        print(result.to_markdown(), end="")
    elif sys.stdout.isatty():
        from rich.console import Console

        Console().print(result)
    else:
        print(result)
