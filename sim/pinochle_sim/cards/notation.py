"""Read cards as players type them. Text that could mean two hands is refused, never guessed at.

Text is first reduced to one letter for each rank and suit. Then every known style is tried on
it, and the styles that fit must agree.
"""

import re
import unicodedata
from collections.abc import Iterable

from pinochle_sim.cards.names import (
    RANK_NAMES,
    RANKS,
    SUIT_NAMES,
    SUIT_SYMBOLS,
    SUITS,
    in_order,
    show_card,
)
from pinochle_sim.cards.styles import RANK, SUIT, as_a_hand, by_named_suits, groupings
from pinochle_sim.inputs.arguments import several, within_limit
from pinochle_sim.inputs.errors import PinochleError, quoted
from pinochle_sim.inputs.names import look_up

Typed = str | Iterable[str]
LONGEST_TEXT = 5_000

_EXAMPLE = 'Write cards like "AS 10S QH" or "S: A 10 H: Q", or all four suits like "AT.Q.-.-".'
_STRANGE = rf"[^{RANKS}{SUITS}\s.,:-]"

# Bridge's PBN, and the forums that follow it, say whose hand it is: "S:AT.KQ.J.9" is South's.
_SEAT = re.compile(r"""(?i)[\s"'\ufeff]*([NESW]|north|east|south|west) *:""")

# N is a nine only just before its suit, as in "n s" or N♠. Elsewhere it may be North.
_NINE = r"(?<![A-Z])N(?= ?[SHDC](?![A-Z:])|[♠-♧]| OF )"

_WORDS = {
    **{name.upper(): rank for rank, name in RANK_NAMES.items()},
    **{name.upper(): suit for suit, name in SUIT_NAMES.items()},
    **{name.upper()[:-1]: suit for suit, name in SUIT_NAMES.items()},
    "VOID": "-",
    "AND": ",",
}
# Unicode's playing cards (🂡) lie sixteen to a suit, in our order of suits.
_PICTURES = {
    chr(0x1F0A0 + 16 * row + column): f" {rank}{suit} "
    for row, suit in enumerate(SUITS)
    for column, rank in ((1, "A"), (9, "9"), (10, "T"), (11, "J"), (13, "Q"), (14, "K"))
}
_SYMBOLS = str.maketrans(
    {
        **{symbol: suit for suit, symbol in SUIT_SYMBOLS.items()},
        **dict(zip("♤♡❤♢◆◇◊⬥⬦♧", "SHHDDDDDDC", strict=True)),
        **_PICTURES,
        **dict.fromkeys("‐‑‒–—―−", "-"),
        **dict.fromkeys("/|;", "."),
        **dict.fromkeys("[](){}\"'`‘’“”\ufe0e\ufe0f", ""),
        **dict.fromkeys("+&", " "),
        "=": ":",
    }
)


def parse_suit(typed: str, *, also: Iterable[str] = ()) -> str:
    """A suit, from its letter, symbol or name; or one of the words in `also`."""
    letter = _letters(str(typed)[:100]).strip()
    if letter in SUIT_NAMES:
        return letter
    choices = {name: suit for suit, name in SUIT_NAMES.items()} | {word: word for word in also}
    return choices[look_up("suit", str(typed), choices)]


def looks_like_cards(typed: str) -> bool:
    """Whether a word is written in this notation, even if it names a card that no pack has."""
    return not re.search(_STRANGE, re.sub(r"X|\d|^(?:OF|IN)$", "", _letters(typed)))


def _as_text(typed: object) -> str:
    parts = several("A list of cards", typed)
    if typed is None or not all(isinstance(part, str) for part in parts):
        raise PinochleError(
            f"Cards must be text or a list of texts, not {quoted(typed)}. {_EXAMPLE}"
        )
    return within_limit("The text of the cards", "\n".join(parts), LONGEST_TEXT)


def _letters(text: str) -> str:
    """Spell every rank and suit as its one letter, and every kind of punctuation one way."""
    text = unicodedata.normalize("NFKC", text).upper().replace("\r\n", "\n").replace("\r", "\n")
    text = "".join(char for char in text if unicodedata.category(char) != "Cf")
    text = text if "9" in text else re.sub(_NINE, "9", text)
    text = re.sub(r"[A-Z]+", lambda word: _WORDS.get(word[0], word[0]), text)
    text = re.sub(r"(?<!\s)\s+(?:OF|IN)\s+", "", text)
    return text.translate(_SYMBOLS).replace("10", "T")


def read_cards(typed: Typed) -> tuple[str, ...]:
    """The cards that a text names, sorted as in a hand."""
    text = _as_text(typed)
    seat = _SEAT.match(text)
    if not seat:
        letters = _checked_letters(text)
        readings = as_a_hand(letters)
    else:
        rest = re.sub(r"^ *\r?\n", "", text[seat.end() :])
        letters = _checked_letters(rest)
        readings = as_a_hand(letters)
        is_dotted = re.search(r"\.(?!\s|$)", rest) and not re.search(SUIT, letters)
        if seat[1] in "Ss" and not is_dotted:  # the S may stand for spades after all
            is_a_list = re.fullmatch(rf"\s*{RANK}([\s,]+{RANK})*\s*", letters)
            letters = "S:" + letters
            readings = as_a_hand(letters) + ([] if is_a_list else readings)
    return _only_reading([in_order(reading) for reading in readings], letters, text)


def read_sequence(typed: Typed) -> tuple[str, ...]:
    """The cards of a trick or a stock, in the order typed. Blank text names none."""
    text = _as_text(typed)
    if not _letters(text).strip():
        return ()
    letters = _checked_letters(text)
    words = re.findall(r"[^\s.,]+", letters)
    if all(re.fullmatch(f"{RANK}{SUIT}|{SUIT}{RANK}", word) for word in words):
        return tuple(word if word[0] in RANKS else word[::-1] for word in words)
    return _only_reading(by_named_suits(letters), letters, text, in_a_hand=False)


def _checked_letters(text: str) -> str:
    letters = _letters(text)
    if re.search(_STRANGE, letters):
        raise PinochleError(_stranger(text))
    if not re.search(RANK, letters):
        raise PinochleError(f"No cards are named in {quoted(text)}. {_EXAMPLE}")
    return letters


def _only_reading(
    readings: list[list[str]], letters: str, text: str, in_a_hand: bool = True
) -> tuple[str, ...]:
    if not readings and in_a_hand and not re.search(SUIT, letters):
        raise PinochleError(
            f"{quoted(text)} names no suits, so it needs four groups (spades, hearts, diamonds, "
            f"clubs; - for a void), not {max(map(len, groupings(letters)))}. {_EXAMPLE}"
        )
    if not readings:
        words = re.findall(r"\w+", letters)
        lone = [word for word in words if not (re.search(RANK, word) and re.search(SUIT, word))]
        cause = f"{quoted(lone[-1])} is only half of a card" if lone else "they do not pair up"
        if re.match(rf"\s*{SUIT}\W*{SUIT}[^{RANKS}]*\n", letters):
            cause = "a row needs one group under each suit, with - for a void"
        raise PinochleError(f"Cannot match ranks with suits in {quoted(text)}: {cause}. {_EXAMPLE}")
    first, *others = dict.fromkeys(map(tuple, readings))
    if others:
        shown = (" ".join(map(show_card, reading)) for reading in (first, *others))
        raise PinochleError(
            f"{quoted(text)} can be read two ways: as {' or as '.join(shown)}. "
            "Type the one that you mean, with a suit after every card."
        )
    return first


def _stranger(text: str) -> str:
    """Say which word has no place in a hand, and why."""
    words = [word for word in re.split(r"[\s,]+", text) if word.upper() not in ("OF", "IN")]
    word = next((word for word in words if re.search(_STRANGE, _letters(word))), text)
    if looks_like_cards(word) and "X" in _letters(word):
        return (
            f"The x in {quoted(word)} names no card. If it is a ten, write T or 10. If it is a "
            "card that you do not know, leave it out: odds and --hand take part of a hand."
        )
    if looks_like_cards(word) and (number := re.search(r"[0-8]\d*", _letters(word))):
        return (
            f"Cannot read {quoted(word)}: a Pinochle pack has no {number[0]}. "
            "The ranks are A, 10 (or T), K, Q, J and 9."
        )
    return f"Cannot read {quoted(word)} as cards. {_EXAMPLE}"
