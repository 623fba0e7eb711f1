"""The commands that measure play against the best: `tune` and `endgame`."""

from typing import Annotated

import typer

import pinochle
from pinochle.cli import options
from pinochle.cli.options import Format, show, text_flag


def tune(
    strategy: Annotated[str, typer.Argument(help="The strategy to start from.")],
    out: Annotated[str, text_flag("--out", "FILE", "The strategy file to write.")],
    against: Annotated[
        str | None, text_flag("--against", "F", "The field. Defaults to the strategy itself.")
    ] = None,
    game: options.GameFlag = None,
    deals: Annotated[str, text_flag("--deals", "N", "Deals for each trial.")] = "4000",
    generations: Annotated[str, text_flag("--generations", "N", "How long to search.")] = "100",
    seed: options.SeedFlag = "0",
    plugin: options.PluginFlag = None,
    jobs: options.JobsFlag = None,
    as_json: options.JsonFlag = False,
    format: options.FormatFlag = Format.TABLE,
) -> None:
    """Search for better tips, order and parameters."""
    result = pinochle.tune(
        strategy,
        out=out,
        against=against,
        game=game,
        deals=deals,
        generations=generations,
        seed=seed,
        plugin=plugin,
        jobs=jobs,
    )
    show(result, as_json, format)


def endgame(
    players: options.PlayersFlag = "book,plain",
    game: options.GameFlag = None,
    deals: Annotated[str, text_flag("--deals", "N", "How many deals to solve.")] = "500",
    seed: options.SeedFlag = "0",
    plugin: options.PluginFlag = None,
    jobs: options.JobsFlag = None,
    as_json: options.JsonFlag = False,
    format: options.FormatFlag = Format.TABLE,
) -> None:
    """Measure two-handed end games against perfect play."""
    result = pinochle.endgame(players, game=game, deals=deals, seed=seed, plugin=plugin, jobs=jobs)
    show(result, as_json, format)
