"""The command that shows hands, and those that list what they can be played with."""

import json
from typing import Annotated

import typer

import pinochle
from pinochle.cli import options
from pinochle.cli.options import Format, show, text_flag
from pinochle_sim.inputs.errors import PinochleError


def replay(
    players: options.PlayersFlag = "book,plain",
    game: options.GameFlag = None,
    deal: Annotated[str | None, text_flag("--deal", "N", "The first deal to show, from 0.")] = None,
    count: Annotated[str, text_flag("--count", "K", "How many deals to show.")] = "1",
    rotation: Annotated[str, text_flag("--rotation", "R", "Move the players round.")] = "0",
    whole_game: Annotated[str | None, text_flag("--whole-game", "G", "Show a whole game.")] = None,
    seed: options.SeedFlag = "0",
    hand: options.HandFlag = None,
    dealer: options.DealerFlag = None,
    upcard: options.UpcardFlag = None,
    plugin: options.PluginFlag = None,
    record: Annotated[
        bool, typer.Option("--record", help="Print text records, for review.")
    ] = False,
    as_json: options.JsonFlag = False,
    format: options.FormatFlag = Format.TABLE,
) -> None:
    """Show hands trick by trick, with the tip behind each choice."""
    if record and as_json:
        raise PinochleError(
            "--record and --json are two ways to print the hands. Give one of them."
        )
    result = pinochle.replay(
        players,
        game=game,
        deal=deal,
        count=count,
        rotation=rotation,
        whole_game=whole_game,
        seed=seed,
        hand=hand,
        dealer=dealer,
        upcard=upcard,
        plugin=plugin,
    )
    if as_json:
        for each in result.hands:
            print(json.dumps(each))
    elif record:
        print(result.to_text(), end="")
    else:
        show(result, as_json, format)


def rules(game: options.GameFlag = None, as_json: options.JsonFlag = False) -> None:
    """Print the rules in force, as a rules file to edit."""
    in_force = pinochle.rules(game)
    print(json.dumps(in_force.as_dict()) if as_json else in_force.to_toml().rstrip())


def strategies(
    game: options.GameFlag = None,
    plugin: options.PluginFlag = None,
    as_json: options.JsonFlag = False,
    format: options.FormatFlag = Format.TABLE,
) -> None:
    """List the strategies and the tips."""
    show(pinochle.strategies(game=game, plugin=plugin), as_json, format)
