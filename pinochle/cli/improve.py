"""The commands that make play better, or measure it against the best."""

from typing import Annotated

import typer

import pinochle
from pinochle.cli import options
from pinochle.cli.options import Format, show, text_flag
from pinochle_sim.inputs.cache import say_once
from pinochle_sim.inputs.files import path_of


def tune(
    strategy: Annotated[str, typer.Argument(help="The strategy to start from.")],
    out: Annotated[str, text_flag("--out", "FILE", "The strategy file to write.")],
    against: Annotated[
        str | None, text_flag("--against", "F", "The field. Defaults to the strategy itself.")
    ] = None,
    game: options.GameFlag = None,
    deals: Annotated[
        str | None, text_flag("--deals", "N", "Deals for each trial: 4000, or 1000 with master.")
    ] = None,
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


def train(
    out: Annotated[
        str, text_flag("--out", "FILE", "The weights file; resume or extend its training.")
    ],
    game: options.GameFlag = None,
    minutes: Annotated[str, text_flag("--minutes", "M", "How long to train in all.")] = "5",
    start: Annotated[
        str | None, text_flag("--start", "FILE", "Learn on from master, or from a weights file.")
    ] = None,
    deals: Annotated[str, text_flag("--deals", "N", "Fresh deals to measure it on.")] = "20000",
    seed: options.SeedFlag = "0",
    jobs: options.JobsFlag = None,
    as_json: options.JsonFlag = False,
    format: options.FormatFlag = Format.TABLE,
) -> None:
    """Train a master for your table's rules."""
    try:
        result = pinochle.train(
            out=out, game=game, minutes=minutes, start=start, deals=deals, seed=seed, jobs=jobs
        )
    except KeyboardInterrupt:
        if path_of(out).exists():
            say_once(f"\nStopped. What was learned is in {out}; the same command resumes.")
        raise
    show(result, as_json, format)
