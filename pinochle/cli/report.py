"""The `report` command."""

from typing import Annotated

import typer

import pinochle
from pinochle.cli import options
from pinochle.cli.options import Format, show, text_flag
from pinochle.cli.verdicts import MasterFlag


def report(
    runs: Annotated[
        list[str] | None,
        typer.Argument(metavar="[DIR...]", help="Stored runs. With none, a fresh study is played."),
    ] = None,
    out: Annotated[
        str,
        text_flag(
            "--out",
            "FILE.html",
            "The page. Charts and tables go in FILE-files. Only an earlier report is replaced.",
        ),
    ] = "report.html",
    only: Annotated[
        list[str] | None,
        text_flag(
            "--only",
            "SECTION",
            "advice, tips, league, melds, bids, kitty, trump, claims or hand; or for one printed "
            "page, card (how to play) or odds. May be repeated.",
        ),
    ] = None,
    game: Annotated[
        list[str] | None,
        text_flag(
            "--game", "GAME", "A game or a rules file. May be repeated. Defaults to all four."
        ),
    ] = None,
    deals: options.DealsFlag = None,
    seed: Annotated[
        str | None, text_flag("--seed", "N", "The same seed gives the same deals. Defaults to 0.")
    ] = None,
    strategy: Annotated[
        str | None,
        text_flag("--strategy", "FILE.txt", "Sentences for the card. Defaults to basic."),
    ] = None,
    master: MasterFlag = None,
    plugin: options.PluginFlag = None,
    jobs: options.JobsFlag = None,
    as_json: options.JsonFlag = False,
) -> None:
    """Write a report to pass around, as one HTML file."""
    result = pinochle.report(
        *runs or (),
        out=out,
        only=only,
        game=game,
        deals=deals,
        seed=seed,
        strategy=strategy,
        master=master,
        plugin=plugin,
        jobs=jobs,
    )
    show(result, as_json, Format.TABLE)
