"""The command that reviews a recorded hand."""

import json
from typing import Annotated

import typer

import pinochle
from pinochle.cli import options
from pinochle.cli.options import Format, show, text_flag


def review(
    file: Annotated[
        str,
        typer.Argument(
            metavar="FILE", help="Text records or lines of replay --json; - for standard input."
        ),
    ],
    seat: Annotated[
        str | None,
        text_flag(
            "--seat", "SEAT", "S, W, N, E or a number. Defaults to each whose cards are given."
        ),
    ] = None,
    player: Annotated[
        str | None,
        text_flag("--player", "NAME", "A person to follow, by the tags South, West, North, East."),
    ] = None,
    out: Annotated[
        str | None,
        text_flag("--out", "PAGE.html", "Also write a page that steps through the hand."),
    ] = None,
    game: Annotated[
        str | None,
        text_flag("--game", "GAME", "The rules, in place of those that the record names."),
    ] = None,
    assume: Annotated[
        str, text_flag("--assume", "STRATEGY", "How everyone is taken to bid and play.")
    ] = "master",
    master: Annotated[
        str | None,
        text_flag("--master", "FILE", "Weights from train, in place of the shipped ones."),
    ] = None,
    deals: Annotated[
        str | None, text_flag("--deals", "N", "How many deals of the hidden cards at each turn.")
    ] = None,
    seed: options.SeedFlag = "0",
    jobs: options.JobsFlag = None,
    plugin: options.PluginFlag = None,
    as_json: options.JsonFlag = False,
    format: options.FormatFlag = Format.TABLE,
) -> None:
    """Price every choice in a recorded hand; if it stops short, say what to do next."""
    result = pinochle.review(
        file,
        seat=seat,
        player=player,
        game=game,
        assume=assume,
        master=master,
        deals=deals,
        seed=seed,
        jobs=jobs,
        out=out,
        plugin=plugin,
    )
    if as_json:
        for hand in result.hands:
            print(json.dumps(hand.to_dict(), allow_nan=False))
    else:
        show(result, as_json, format)
