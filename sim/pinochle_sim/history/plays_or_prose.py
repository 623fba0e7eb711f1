"""Tell cards and calls from prose, so that a record's reader never skips them as a remark."""

import re

from pinochle_sim.cards.notation import looks_like_cards

_RANK, _SUIT = "(?:10|[9JQKTA])", "[SHDC♠-♧]\ufe0f?"
CARD = rf"(?<!\w)(?:{_RANK}-?{_SUIT}|{_SUIT}{_RANK}|[🂡-🃞])(?!\w)"
TRICK_NUMBER = r"(?:trick *#?|#) *\d+\b *[.:)]?|\d+ *[.:)](?= )"
AFTER_A_TRICK = r"\b(dix|meld|draw)(?:s|ed)?\b:?"
"""The words that may follow a two-handed trick."""

_PASS = r"\b(?:pass(?:e[sd])?|p|ap|all pass|no bid)\b"
_OTHER_WORDS = re.compile(rf"(?i){_PASS}|{AFTER_A_TRICK}|\b(?:trick|none)\b|[#*]")
# "As" and "ha" spell cards, but are more often English.
_PLAY = rf"(?!(?-i:[Aa][shd]|[Hh]a)\b){CARD}|(?!p\.){_PASS}"
_OPENING = re.compile(rf"(?i)\W*(?:{_PLAY}|{AFTER_A_TRICK}|(?:trick *)?\d+\b)")


def count_plays(text: str) -> int:
    """How many cards and passes stand in a text, as words of their own."""
    return len(re.findall(f"(?i){_PLAY}", text))


def has_no_prose(text: str) -> bool:
    """Whether the text is all in the notation of cards and calls. A date is too."""
    return looks_like_cards(_OTHER_WORDS.sub(" ", text))


def is_surely_plays(text: str) -> bool:
    """Whether the text is cards or calls, and could hardly be anything else."""
    return count_plays(text) > 0 and has_no_prose(text)


def may_be_plays(text: str) -> bool:
    """Whether the text could be meant as cards or calls, even with a slip in it."""
    return bool(_OPENING.match(text)) or count_plays(text) > 1 or has_no_prose(text)
