"""The commands that play many hands, and sum up a stored run."""

import sys
from typing import Annotated

import typer

import pinochle
from pinochle.cli import options
from pinochle.cli.options import Format, show, text_flag


def _how_to_resume(out: str | None) -> str:
    if not out:
        return "Nothing was stored. With --out DIR, a run resumes where it was stopped."
    from pinochle_analysis.render.shell import command

    again = command(sys.argv[1:])
    return f"Any finished shards are kept in {out}. To resume, run the same command:\n  {again}"


def simulate(
    players: options.PlayersFlag = "book,plain",
    game: options.GameFlag = None,
    deals: options.DealsFlag = None,
    whole_games: options.WholeGamesFlag = None,
    out: Annotated[
        str | None, text_flag("--out", "DIR", "Store parquet here; resume or extend its run.")
    ] = None,
    decisions: Annotated[
        bool, typer.Option("--decisions", help="With --out, also store a row for every choice.")
    ] = False,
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
    """Play many deals, and print win rates and meld frequencies."""
    try:
        result = pinochle.simulate(
            players,
            game=game,
            deals=deals,
            whole_games=whole_games,
            out=out,
            decisions=decisions,
            seed=seed,
            hand=hand,
            dealer=dealer,
            upcard=upcard,
            plugin=plugin,
            jobs=jobs,
            scheduler=scheduler,
        )
    except KeyboardInterrupt:
        print(f"\nStopped. {_how_to_resume(out)}", file=sys.stderr)
        raise
    show(result, as_json, format)


def summary(
    folder: Annotated[str, typer.Argument(metavar="DIR", help="A folder written by simulate.")],
    as_json: options.JsonFlag = False,
    format: options.FormatFlag = Format.TABLE,
) -> None:
    """Sum up a stored run."""
    show(pinochle.summary(folder), as_json, format)
