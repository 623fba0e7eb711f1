"""Let hands be typed on a command line without quotes, and begin with a void."""

import re
from bisect import bisect_left
from itertools import accumulate, pairwise, takewhile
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
    place = 0
    while place < len(args):
        word, place = args[place], place + 1
        flag = word.partition("=")[0]
        if flag not in _CARD_FLAGS or (word == flag and place == len(args)):
            is_like_a_flag = word.startswith("-") and word != "-"  # which is standard input
            gathered.append(" " + word if is_like_a_flag and _is_cards(word) else word)
            continue
        if word == flag:
            gathered.append(flag)
            word, place = args[place], place + 1
        words = [word, *takewhile(_is_cards, args[place:])]
        if flag == "--kitty":
            words = _kitty(words)
        elif args[0] == "chance" and not _has_an_argument([*gathered, *args[place - 1 :]], words):
            words = words[:-1] or words  # "hearts = 4" looks like cards, but is the question
        gathered.append("\n".join(words))
        place += len(words) - 1
    return gathered


def _is_cards(word: str) -> bool:
    """Whether a word is cards. A flag such as -h or --stats has card letters, but is not."""
    return looks_like_cards(word) and not re.match(r"-+\w|--$", word)


def _has_an_argument(args: list[str], cards: list[str]) -> bool:
    """Whether a word of the command is neither a flag, nor a flag's value, nor these cards."""
    loose = [
        word
        for before, word in pairwise(args)
        if not word.startswith("--")
        and (before == "--json" or not re.fullmatch("--[a-z]+", before))
    ]
    return len(loose) >= len(cards)


def _kitty(words: list[str]) -> list[str]:
    """The words that make a kitty, since the hand itself may come next: 3 and 15, or 4 and 11."""
    ranks = [re.findall("10|[ATKQJ9]", word.removeprefix("--kitty").upper()) for word in words]
    cards = list(accumulate(map(len, ranks)))
    return words[: bisect_left(cards, 4 if cards[-1] in (4, 15) else 3) + 1]
