"""The commands that count: `meld` and `odds`."""

from typing import Annotated

import typer

import pinochle
from pinochle.cli import options
from pinochle.cli.options import Format, FormatFlag, GameFlag, JsonFlag, show, text_flag


def meld(
    hand: Annotated[
        list[str],
        typer.Argument(metavar="HAND", help='The cards, such as "AS 10S KS QH" or ATK.Q.-.-'),
    ],
    trump: Annotated[
        str | None,
        typer.Option("--trump", metavar="SUIT", help="A suit, or none. Defaults to each in turn."),
    ] = None,
    game: GameFlag = None,
    as_json: JsonFlag = False,
    format: FormatFlag = Format.TABLE,
) -> None:
    """Count a hand, or part of one, meld by meld."""
    show(pinochle.meld(hand, game=game, trump=trump), as_json, format)


def odds(
    trump: Annotated[
        str,
        typer.Option(
            "--trump", metavar="SUIT", help="A suit; best, for the suit that melds most; or none."
        ),
    ] = "best",
    cards: Annotated[
        str | None,
        typer.Option(
            "--cards", metavar="N", help="The size of the final hand. Defaults to the game's."
        ),
    ] = None,
    hand: Annotated[
        str | None,
        typer.Option(
            "--hand",
            metavar="CARDS",
            help="Cards you hold; the rest are drawn. A full three-handed hand takes the kitty.",
        ),
    ] = None,
    holding: Annotated[
        list[str] | None,
        typer.Option(
            "--holding",
            metavar="CARDS",
            help="The chance of holding all these cards. Repeat it for any one of several sets.",
        ),
    ] = None,
    lacking: Annotated[
        list[str] | None,
        typer.Option(
            "--lacking",
            metavar="CARDS",
            help="You were dealt --hand and none of these, and then take the kitty, if any.",
        ),
    ] = None,
    partner: Annotated[
        bool, typer.Option("--partner", help="Ask about partner's hand, given yours.")
    ] = False,
    upcard: options.UpcardFlag = None,
    exact: Annotated[
        bool, typer.Option("--exact", help="Give the exact odds alone, with no simulation.")
    ] = False,
    strategy: Annotated[
        str | None,
        text_flag("--strategy", "A[,B]", "Who plays the simulated hands. Defaults to book."),
    ] = None,
    deals: options.DealsFlag = None,
    seed: Annotated[str | None, text_flag("--seed", "N", "Seeds the simulated deals.")] = None,
    dealer: options.DealerFlag = None,
    plugin: options.PluginFlag = None,
    game: GameFlag = None,
    as_json: JsonFlag = False,
    format: FormatFlag = Format.TABLE,
) -> None:
    """Give the exact odds of every meld, and of meld points.

    For two-handed, also simulate how often each meld is really laid.
    """
    answer = pinochle.odds(
        game=game,
        trump=trump,
        cards=cards,
        hand=hand,
        holding=holding,
        lacking=lacking,
        partner=partner,
        upcard=upcard,
        exact=exact,
        strategy=strategy,
        deals=deals,
        seed=seed,
        dealer=dealer,
        plugin=plugin or None,
    )
    show(answer, as_json, format)
