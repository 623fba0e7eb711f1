"""The commands that explain sentences, and find a strategy of them."""

from typing import Annotated

import typer

import pinochle
from pinochle.cli import options
from pinochle.cli.options import Format, show, text_flag


def words(
    tips: Annotated[
        list[str] | None, typer.Argument(metavar="[SENTENCE or FILE]", help="What to read.")
    ] = None,
    game: options.GameFlag = None,
    plugin: options.PluginFlag = None,
    seed: Annotated[str | None, typer.Option("--seed", hidden=True)] = None,
    jobs: Annotated[str | None, typer.Option("--jobs", hidden=True)] = None,
    as_json: options.JsonFlag = False,
    format: options.FormatFlag = Format.TABLE,
) -> None:
    """List the words that a tip can use, or show how one is read."""
    show(
        pinochle.words(" ".join(tips) if tips else None, game=game, plugin=plugin), as_json, format
    )


def discover(
    out: Annotated[str | None, text_flag("--out", "FILE.txt", "A new file to write it to.")] = None,
    tips: Annotated[str, text_flag("--tips", "N", "At most so many, besides the count.")] = "24",
    game: options.GameFlag = None,
    seed: options.SeedFlag = "0",
    plugin: options.PluginFlag = None,
    jobs: options.JobsFlag = None,
    as_json: options.JsonFlag = False,
    format: options.FormatFlag = Format.TABLE,
) -> None:
    """Find a basic strategy for your rules, in plain sentences."""
    result = pinochle.discover(out=out, tips=tips, game=game, seed=seed, plugin=plugin, jobs=jobs)
    show(result, as_json, format)
