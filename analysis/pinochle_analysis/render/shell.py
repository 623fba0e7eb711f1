"""Commands that run as pasted, in a POSIX shell or in either of Windows's."""

import os
import re
import shlex
from collections.abc import Iterable

from pinochle_sim.rules.loading import Game
from pinochle_sim.rules.naming import game_name

_BARE = re.compile(r"(--|[\w./+])[\w./:,=+@-]*", re.ASCII)
_SPECIAL_IN_DOUBLE_QUOTES = re.compile(r'[$`\\"!\n“”„]')
_SPECIAL_TO_POWERSHELL = re.compile("[$`“”„]")


def command(
    words: Iterable[object], *, width: int | None = None, windows: bool | None = None
) -> str:
    """`pinochle` and these words, quoted. With `width`, continued over lines that long.

    Windows gets one line, because cmd and PowerShell continue a line differently.
    """
    windows = os.name == "nt" if windows is None else windows
    lines = ["pinochle"]
    pieces: list[str] = []  # a flag stays on one line with its value
    for word in (_quoted(str(word), windows) for word in words):
        if pieces and re.fullmatch(r"--[\w-]+", pieces[-1]) and not word.startswith("--"):
            pieces[-1] += f" {word}"
        else:
            pieces.append(word)
    for word in pieces:
        if windows or width is None or len(f"{lines[-1]} {word} \\") <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(f"  {word}")
    return " \\\n".join(lines)


def game_flag(game: Game) -> list[str]:
    """The words that give a command the same rules as this `game` argument."""
    return ["--game", game_name(game)]


def _quoted(word: str, windows: bool) -> str:
    """Double quotes wherever they will do, since a page is often read on another system."""
    if _BARE.fullmatch(word):
        return word
    if windows and _SPECIAL_TO_POWERSHELL.search(word):
        # No quoting serves both shells here, and PowerShell is the one that Windows opens.
        return "'" + re.sub("['‘’‚‛]", r"\g<0>\g<0>", word) + "'"
    if windows:
        # A backslash escapes only where it comes before a quote, the closing one too.
        return '"' + re.sub(r'(\\+)(?="|$)', r"\1\1", word).replace('"', '""') + '"'
    return shlex.quote(word) if _SPECIAL_IN_DOUBLE_QUOTES.search(word) else f'"{word}"'
