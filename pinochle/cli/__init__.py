"""The `pinochle` command. Each subcommand calls the function of the same name in `pinochle`."""

import os
import sys

import typer

from pinochle.cli import advise, improve, odds, play, replay, report, review, sentences, verdicts
from pinochle.cli.hands import HandsAllowed
from pinochle.cli.process import prepare_process
from pinochle_sim.inputs.errors import PinochleError

INTERRUPTED = 130  # what typer exits with after Ctrl-C

app = typer.Typer(
    cls=HandsAllowed,
    help="Evaluate Pinochle tips, compute exact meld odds, and make reports.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.command()(play.simulate)
app.command()(play.summary)
app.command()(replay.replay)
app.command()(verdicts.compare)
app.command()(verdicts.tips)
app.command()(sentences.words)
app.command()(sentences.discover)
app.command()(verdicts.claims)
app.command()(verdicts.league)
app.command()(improve.tune)
app.command()(improve.train)
app.command()(improve.endgame)
app.command()(odds.meld)
app.command()(odds.odds)
app.command()(odds.chance)
app.command(cls=advise.CallsAllowed)(advise.advise)
app.command()(review.review)
app.command()(review.drill)
app.command()(report.report)
app.command()(replay.rules)
app.command()(replay.strategies)


def main() -> None:
    """Run a command. Bad input exits 2 with one message."""
    prepare_process()
    try:
        try:
            app(prog_name="pinochle", windows_expand_args=False)  # or run[1] is read as a pattern
        finally:
            sys.stdout.flush()  # so that a full disk is found here, and not as Python exits
    except PinochleError as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(2)
    except BrokenPipeError:  # `| head` has read all that it wants
        os._exit(1)
    except OSError as error:
        what = error.filename or "Cannot write the output"
        print(f"Error: {what}: {error.strerror or error}.", file=sys.stderr, flush=True)
        os._exit(2)  # a tidy exit would try to write it again
    except SystemExit as ending:
        if ending.code == INTERRUPTED:
            sys.stderr.flush()
            os._exit(INTERRUPTED)  # a tidy exit would pull LLVM from under a thread that compiles
        raise
