"""The commands that review recorded hands, and set positions to practise on."""

import json
from typing import Annotated

import typer

import pinochle
from pinochle.cli import options
from pinochle.cli.options import Format, show, text_flag

_RECORDS = "Text records or lines of replay --json; - for standard input."
SeatFlag = Annotated[
    str | None,
    text_flag("--seat", "SEAT", "S, W, N, E or a number. Defaults to each whose cards are given."),
]
PlayerFlag = Annotated[
    str | None,
    text_flag("--player", "NAME", "A person to follow, by the tags South, West, North and East."),
]
DealsFlag = Annotated[
    str | None, text_flag("--deals", "N", "How many deals of the hidden cards at each turn.")
]


def review(
    file: Annotated[str, typer.Argument(metavar="FILE", help=_RECORDS)],
    seat: SeatFlag = None,
    player: PlayerFlag = None,
    summary: Annotated[
        bool, typer.Option("--summary", help="Sum up the losses, and find the dearest habits.")
    ] = False,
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
    deals: DealsFlag = None,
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
        summary=summary,
        game=game,
        assume=assume,
        master=master,
        deals=deals,
        seed=seed,
        jobs=jobs,
        out=out,
        plugin=plugin,
    )
    if as_json and not summary:
        for hand in result.hands:
            print(json.dumps(hand.to_dict(), allow_nan=False))
    else:
        show(result, as_json, format)


def drill(
    out: Annotated[str, text_flag("--out", "PAGE.html", "The page to write.")],
    file: Annotated[
        str | None, typer.Argument(metavar="[RECORDS]", help=f"Your own hands. {_RECORDS}")
    ] = None,
    seat: SeatFlag = None,
    player: PlayerFlag = None,
    game: options.GameFlag = None,
    positions: Annotated[str, text_flag("--positions", "N", "The most positions to set.")] = "20",
    deals: DealsFlag = None,
    seed: options.SeedFlag = "0",
    jobs: options.JobsFlag = None,
    as_json: options.JsonFlag = False,
    format: options.FormatFlag = Format.TABLE,
) -> None:
    """Write a page of positions to practise on: for the card's tips, or from your own mistakes."""
    result = pinochle.drill(
        file,
        out=out,
        seat=seat,
        player=player,
        game=game,
        positions=positions,
        deals=deals,
        seed=seed,
        jobs=jobs,
    )
    show(result, as_json, format)
