"""Let hands be typed on a command line without quotes, and begin with a void."""

import re
from typing import Any

from typer.core import TyperGroup

from pinochle_sim.cards.notation import looks_like_cards

_CARD_FLAGS = ("--hand", "--holding", "--lacking", "--kitty")


class HandsAllowed(TyperGroup):
    """The `pinochle` command, with every subcommand's cards gathered before its flags are read."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        return super().parse_args(ctx, gather_cards(args))


def gather_cards(args: list[str]) -> list[str]:
    """Join `--hand AS KS` into one value, and keep `-.KQ.J.9` from being read as a flag."""
    gathered: list[str] = []
    flag = ""
    for previous, word in zip(["", *args], args, strict=False):
        if previous in _CARD_FLAGS:
            flag = previous
            gathered.append(word)
        elif flag and _is_cards(word) and not _is_full(flag, gathered[-1]):
            gathered[-1] += "\n" + word
        else:
            flag = next((each for each in _CARD_FLAGS if word.startswith(each + "=")), "")
            gathered.append(" " + word if word.startswith("-") and _is_cards(word) else word)
    return gathered


def _is_cards(word: str) -> bool:
    """Whether a word is cards. A flag such as -h or --stats has card letters, but is not."""
    return looks_like_cards(word) and not re.match(r"-+\w|--$", word)


def _is_full(flag: str, value: str) -> bool:
    """A kitty stops at three cards, since the hand itself may come next."""
    ranks = re.findall("10|[ATKQJ9]", value.removeprefix(flag).upper())
    return flag == "--kitty" and len(ranks) >= 3
