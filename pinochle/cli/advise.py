"""The command that advises on a real hand."""

import re
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

import pinochle
from pinochle.cli import options
from pinochle.cli.options import Format, show, text_flag

# Further words that belong to a flag's value: calls, single cards or totals.
_RUNS_ON = {
    "--bids": re.compile(r"(?i)((\d++|p|pass|passed|passes|[-–—])[,;]?\s*)+"),
    "--received": (_CARD := re.compile(r"(?i)(10|[ATKQJ9])[SHDC♠♥♦♣],?")),
    "--buried": _CARD,
    "--score": re.compile(r"-?\d+,?"),
}


class CallsAllowed(TyperCommand):
    """Reads `--bids 26 pass 27` and `--received AS KS QS JS` without quotes."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        gathered: list[str] = []
        flag = ""
        for previous, word in zip(["", *args], args, strict=False):
            if flag and _RUNS_ON[flag].fullmatch(word.strip()):
                gathered[-1] += " " + word
            else:
                named = (
                    each for each in _RUNS_ON if previous == each or word.startswith(each + "=")
                )
                flag = next(named, "")
                gathered.append(word)
        return super().parse_args(ctx, gathered)


def advise(
    hand: Annotated[
        list[str],
        typer.Argument(metavar="HAND", help="Your cards as dealt, such as ATKQJ.AQ.J9.KQ9"),
    ],
    game: options.GameFlag = None,
    dealer: Annotated[
        str | None,
        text_flag(
            "--dealer",
            "SEAT",
            "You are seat 0, and seat 1 is on your left. By default it is your turn.",
        ),
    ] = None,
    bids: Annotated[
        list[str] | None,
        text_flag("--bids", "CALLS", 'Every call so far, from the dealer\'s left: "26 pass 27".'),
    ] = None,
    kitty: Annotated[
        str | None, text_flag("--kitty", "CARDS", "The kitty, once it is shown.")
    ] = None,
    upcard: Annotated[str | None, text_flag("--upcard", "CARD", "The two-handed upcard.")] = None,
    trump: Annotated[
        str | None, text_flag("--trump", "SUIT", "The suit named, or the only one to consider.")
    ] = None,
    buried: Annotated[
        str | None, text_flag("--buried", "CARDS", "What you buried, if a pass follows the kitty.")
    ] = None,
    received: Annotated[
        str | None, text_flag("--received", "CARDS", "The cards that partner has passed you.")
    ] = None,
    score: Annotated[
        str | None,
        text_flag("--score", "OURS,THEIRS", "The game's score, to play for the game, not points."),
    ] = None,
    hands_left: Annotated[
        str | None,
        text_flag("--hands-left", "N", "How many hands the game can still last, with this one."),
    ] = None,
    assume: Annotated[
        str, text_flag("--assume", "STRATEGY", "How everyone is taken to bid and play.")
    ] = "master",
    master: Annotated[
        str | None, text_flag("--master", "FILE", "A master from `pinochle train`, to assume.")
    ] = None,
    deals: Annotated[
        str | None, text_flag("--deals", "N", "How many deals of the hidden cards to play.")
    ] = None,
    seed: options.SeedFlag = "0",
    jobs: options.JobsFlag = None,
    plugin: options.PluginFlag = None,
    as_json: options.JsonFlag = False,
    format: options.FormatFlag = Format.TABLE,
) -> None:
    """Say what to bid, name, bury, pass or lead with a hand."""
    advice = pinochle.advise(
        hand,
        game=game,
        dealer=dealer,
        bids=bids,
        kitty=kitty,
        upcard=upcard,
        trump=trump,
        buried=buried,
        received=received,
        score=score,
        hands_left=hands_left,
        assume=assume,
        master=master,
        deals=deals,
        seed=seed,
        jobs=jobs,
        plugin=plugin,
    )
    show(advice, as_json, format)
