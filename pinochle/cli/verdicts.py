"""The commands that judge: `compare`, `tips`, `claims` and `league`."""

from typing import Annotated

import typer

import pinochle
from pinochle.cli import options
from pinochle.cli.options import Format, show, text_flag

GamesBesidesFlag = Annotated[
    str | None,
    text_flag(
        "--whole-games", "N", "How many whole games besides. Defaults to a tenth of the deals."
    ),
]
MasterFlag = Annotated[
    str | None, text_flag("--master", "FILE", "Weights from `train`, to judge strong play.")
]


def compare(
    a: Annotated[str, typer.Argument(metavar="A", help="A strategy, such as plain+win-with-tens.")],
    b: Annotated[str, typer.Argument(metavar="B", help="The strategy to measure it over.")],
    against: Annotated[
        str | None, text_flag("--against", "F", "Who plays the other sides. Defaults to B.")
    ] = None,
    game: options.GameFlag = None,
    deals: options.DealsFlag = None,
    precision: Annotated[
        str | None, text_flag("--precision", "P", "Play enough deals for an interval of ±P points.")
    ] = None,
    whole_games: options.WholeGamesFlag = None,
    seed: options.SeedFlag = "0",
    hand: options.HandFlag = None,
    dealer: options.DealerFlag = None,
    upcard: options.UpcardFlag = None,
    plugin: options.PluginFlag = None,
    jobs: options.JobsFlag = None,
    scheduler: options.SchedulerFlag = None,
    as_json: options.JsonFlag = False,
    format: options.FormatFlag = Format.TABLE,
) -> None:
    """Measure strategy A over strategy B, on the same deals."""
    result = pinochle.compare(
        a,
        b,
        against=against,
        game=game,
        deals=deals,
        precision=precision,
        whole_games=whole_games,
        seed=seed,
        hand=hand,
        dealer=dealer,
        upcard=upcard,
        plugin=plugin,
        jobs=jobs,
        scheduler=scheduler,
    )
    show(result, as_json, format)


def tips(
    tip: Annotated[
        str | None,
        typer.Argument(
            metavar="[TIP]", help='A tip\'s name or a "sentence", in depth; or a file of sentences.'
        ),
    ] = None,
    all: Annotated[bool, typer.Option("--all", help="Add the tips that are in no book.")] = False,
    strong: Annotated[
        bool,
        typer.Option("--strong/--no-strong", help="The verdict of strong play: the slow part."),
    ] = True,
    master: MasterFlag = None,
    game: options.GameFlag = None,
    deals: options.DealsFlag = None,
    whole_games: GamesBesidesFlag = None,
    seed: options.SeedFlag = "0",
    plugin: options.PluginFlag = None,
    jobs: options.JobsFlag = None,
    scheduler: options.SchedulerFlag = None,
    as_json: options.JsonFlag = False,
    format: options.FormatFlag = Format.TABLE,
) -> None:
    """Say which published tips to follow, or judge your own."""
    result = pinochle.tips(
        tip,
        all=all,
        strong=strong,
        master=master,
        game=game,
        deals=deals,
        whole_games=whole_games,
        seed=seed,
        plugin=plugin,
        jobs=jobs,
        scheduler=scheduler,
    )
    show(result, as_json, format)


def claims(
    game: options.GameFlag = None,
    deals: options.DealsFlag = None,
    seed: options.SeedFlag = "0",
    jobs: options.JobsFlag = None,
    scheduler: options.SchedulerFlag = None,
    as_json: options.JsonFlag = False,
    format: options.FormatFlag = Format.TABLE,
) -> None:
    """Measure three facts that the two-handed advice asserts."""
    result = pinochle.claims(game=game, deals=deals, seed=seed, jobs=jobs, scheduler=scheduler)
    show(result, as_json, format)


def league(
    strategies: Annotated[
        list[str] | None,
        typer.Argument(metavar="[A B ...]", help="Defaults to random plain book expert."),
    ] = None,
    game: options.GameFlag = None,
    deals: options.DealsFlag = None,
    whole_games: GamesBesidesFlag = None,
    seed: options.SeedFlag = "0",
    plugin: options.PluginFlag = None,
    jobs: options.JobsFlag = None,
    scheduler: options.SchedulerFlag = None,
    as_json: options.JsonFlag = False,
    format: options.FormatFlag = Format.TABLE,
) -> None:
    """Play a round robin, and rate the strategies."""
    result = pinochle.league(
        *strategies or (),
        game=game,
        deals=deals,
        whole_games=whole_games,
        seed=seed,
        plugin=plugin,
        jobs=jobs,
        scheduler=scheduler,
    )
    show(result, as_json, format)
