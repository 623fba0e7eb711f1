"""The commands that count: `meld`, `odds` and `chance`."""

from typing import Annotated

import typer

import pinochle
from pinochle.cli import options
from pinochle.cli.options import Format, FormatFlag, GameFlag, JsonFlag, show, text_flag

CHART_MARK = "Pinochle Lab chance"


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
            help="Cards you hold; the rest are drawn. A full hand takes the kitty, if any.",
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


def chance(
    question: Annotated[
        list[str],
        typer.Argument(metavar="QUESTION", help='In quotes, such as "nines >= 5" or "shape".'),
    ],
    hand: Annotated[
        str | None, text_flag("--hand", "CARDS", "Cards you hold: a whole hand or a part.")
    ] = None,
    cards: Annotated[
        str | None, text_flag("--cards", "N", "The size of your hand. Defaults to the game's.")
    ] = None,
    trump: Annotated[
        str, text_flag("--trump", "SUIT", "A suit; best, for the suit that melds most; or none.")
    ] = "best",
    deals: Annotated[
        str | None, text_flag("--deals", "N", "How many to simulate, if it cannot be counted.")
    ] = None,
    seed: options.SeedFlag = "0",
    chart: Annotated[
        str | None, text_flag("--chart", "FILE.png", "Also draw a quantity's distribution.")
    ] = None,
    game: GameFlag = None,
    as_json: JsonFlag = False,
    format: FormatFlag = Format.TABLE,
) -> None:
    """Give the chance of any statement about the cards as dealt.

    Compare quantities with = != < <= > >=, add them with +, and join comparisons with and, or,
    not and brackets. A quantity alone gives its distribution.

    \b
    Cards:   aces ... nines, counters, spades ... clubs, trumps, QS
    Suits:   longest, shortest, shape (as in shape = 4-3-3-2)
    Meld:    meld, run, marriage, aces_around, pinochle, roundhouse, ...
    Whose:   yours, or partner. left. right. side. opponents. kitty.
    """
    from pinochle_analysis.render.files import check_output, save

    path = None
    if chart is not None:
        path = check_output(chart, CHART_MARK, "chart", flag="--chart", suffixes=(".png",))
    answer = pinochle.chance(
        " ".join(question), game=game, hand=hand, cards=cards, trump=trump, deals=deals, seed=seed
    )
    if path:
        from pinochle_analysis.render.chart_style import png

        save(path, png(pinochle.plot_chance(answer), CHART_MARK))
    show(answer, as_json, format)
