"""Read cards as players type them. Text that could mean two hands is refused, never guessed at.

Text is first reduced to one letter for each rank and suit. Then every known style is tried on
it, and the styles that fit must agree.
"""

import re
import unicodedata
from collections.abc import Iterable
from itertools import groupby

from pinochle_sim.cards.names import (
    RANK_NAMES,
    RANKS,
    SUIT_NAMES,
    SUIT_SYMBOLS,
    SUITS,
    in_order,
    show_card,
)
from pinochle_sim.inputs.arguments import several, within_limit
from pinochle_sim.inputs.errors import PinochleError, quoted
from pinochle_sim.inputs.names import look_up

Typed = str | Iterable[str]
LONGEST_TEXT = 5_000

_EXAMPLE = 'Write cards like "AS 10S QH" or "S: A 10 H: Q", or all four suits like "AT.Q.-.-".'
_R, _S = f"[{RANKS}]", f"[{SUITS}]"
_STRANGE = rf"[^{RANKS}{SUITS}\s.,:-]"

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
        **dict(zip("♤♡❤♢♧", "SHHDC", strict=True)),
        **_PICTURES,
        **dict.fromkeys("‐‑‒–—―−", "-"),
        **dict.fromkeys("/|;", "."),
        **dict.fromkeys("[](){}\"'`‘’“”\ufe0e\ufe0f", ""),
        **dict.fromkeys("\t+&", " "),
        "=": ":",
    }
)


def parse_suit(typed: str, *, also: Iterable[str] = ()) -> str:
    """A suit, from its letter, symbol or name; or one of the words in `also`."""
    letter = _letters(str(typed)).strip()
    if letter in SUIT_NAMES:
        return letter
    choices = {name: suit for suit, name in SUIT_NAMES.items()} | {word: word for word in also}
    return choices[look_up("suit", str(typed), choices)]


def looks_like_cards(typed: str) -> bool:
    """Whether a word is written in this notation, even if it names a card that no pack has."""
    return not re.search(_STRANGE, re.sub(r"X|\d|^OF$", "", _letters(typed)))


def _as_text(typed: object) -> str:
    parts = several("A list of cards", typed)
    if typed is None or not all(isinstance(part, str) for part in parts):
        raise PinochleError(
            f"Cards must be text or a list of texts, not {quoted(typed)}. {_EXAMPLE}"
        )
    return within_limit("The text of the cards", "\n".join(parts), LONGEST_TEXT)


def _letters(text: str) -> str:
    """Spell every rank and suit as its one letter, and every kind of punctuation one way."""
    text = unicodedata.normalize("NFKC", text).upper().replace("\r\n", "\n")
    text = "".join(char for char in text if unicodedata.category(char) != "Cf")
    text = re.sub(r"[A-Z]+", lambda word: _WORDS.get(word[0], word[0]), text)
    text = re.sub(r"(?<!\s)\s+OF\s+", "", text)
    return text.translate(_SYMBOLS).replace("10", "T")


def read_cards(typed: Typed) -> tuple[str, ...]:
    """The cards that a text names, sorted as in a hand."""
    text = _as_text(typed)
    letters = _checked_letters(text)
    style = _by_named_suits if re.search(_S, letters) else _by_position
    return _only_reading(map(in_order, style(letters, quoted(text))), text)


def read_sequence(typed: Typed) -> tuple[str, ...]:
    """The cards of a trick or a stock, in the order typed. Blank text names none."""
    text = _as_text(typed)
    if not _letters(text).strip():
        return ()
    letters = _checked_letters(text)
    words = re.findall(r"[^\s.,]+", letters)
    if all(re.fullmatch(f"{_R}{_S}|{_S}{_R}", word) for word in words):
        return tuple(word if word[0] in RANKS else word[::-1] for word in words)
    return _only_reading(_by_named_suits(letters, quoted(text)), text)


def _checked_letters(text: str) -> str:
    letters = _letters(text)
    if re.search(_STRANGE, letters):
        raise PinochleError(_stranger(text))
    if not re.search(_R, letters):
        raise PinochleError(f"No cards are named in {quoted(text)}. {_EXAMPLE}")
    return letters


def _only_reading(readings: Iterable[list[str]], text: str) -> tuple[str, ...]:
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
    words = [word for word in re.split(r"[\s,]+", text) if word.upper() != "OF"]
    word = next((word for word in words if re.search(_STRANGE, _letters(word))), text)
    if looks_like_cards(word) and "X" in _letters(word):
        return (
            f"The x in {quoted(word)} names no card. Name every card, or leave out those that "
            "you do not know: odds and --hand take part of a hand."
        )
    if looks_like_cards(word) and (number := re.search(r"[0-8]\d*", _letters(word))):
        return (
            f"Cannot read {quoted(word)}: a Pinochle pack has no {number[0]}. "
            "The ranks are A, 10 (or T), K, Q, J and 9."
        )
    return f"Cannot read {quoted(word)} as cards. {_EXAMPLE}"


def _cards(ranks: str, suit: str) -> list[str]:
    return [rank + suit for rank in ranks if rank in RANKS]


def _by_position(letters: str, typed: str) -> list[list[str]]:
    """The readings of text that names no suit: four groups, from spades to clubs."""
    lines = letters.split("\n")
    if len(lines) > len(SUITS):
        lines = letters.removesuffix("\n").split("\n")
    if "." in letters:
        splits = [letters.split(".")]
    elif len(lines) == len(SUITS):
        splits = [lines]
    else:
        text = letters.strip()
        # Beside "A, K" a single space is too small a gap to part two suits.
        gap = r"\s{2,}" if re.search(r",\s", text) else r"\s+"
        splits = [re.split(gap, text), text.split(",")]
        if "\n" in text:
            splits.append(re.split(r"\s*\n\s*", text))
    readings = [
        [card for ranks, suit in zip(groups, SUITS, strict=True) for card in _cards(ranks, suit)]
        for groups in splits
        if len(groups) == len(SUITS)
    ]
    if not readings:
        raise PinochleError(
            f"{typed} names no suits, so it needs four groups (spades, hearts, "
            f"diamonds, clubs; - for a void), not {max(map(len, splits))}. {_EXAMPLE}"
        )
    return readings


def _by_named_suits(letters: str, typed: str) -> list[list[str]]:
    """The readings of text that names its suits, before or after their ranks."""
    text = " ".join(re.sub(r"[.,]", " ", letters).split())
    words = re.sub(r"[:-]", " ", text).split()
    readings = [each for each in (_suits_last(text), _suits_first(text), _mixed(words)) if each]
    if not readings:
        lone = [word for word in words if not (re.search(_R, word) and re.search(_S, word))]
        cause = f"{quoted(lone[-1])} is only half of a card" if lone else "they do not pair up"
        raise PinochleError(f"Cannot match ranks with suits in {typed}: {cause}. {_EXAMPLE}")
    if carried := _suits_carried_on(words):
        readings.append(carried)
    return readings


def _suits_last(text: str) -> list[str]:
    """AS KS QH, or A K ♠ Q ♥."""
    if ":" in text:
        return []
    without_voids = re.sub(rf"(^| )- ?{_S}(?= |$)", "", re.sub(rf"({_R}) - ", r"\1", text))
    bare = re.sub("[ -]", "", without_voids)
    if not re.fullmatch(f"({_R}+{_S})+", bare):
        return []
    return [card for group in re.findall(f"({_R}+)({_S})", bare) for card in _cards(*group)]


def _suits_first(text: str) -> list[str]:
    """SA SK HQ, or ♠ A K ♥ Q."""
    if not re.match(rf"[ :-]*{_S}", text):
        return []
    groups = re.findall(f"({_S})([^{SUITS}]*)", text)
    each_once = sorted(suit for suit, _ in groups) == sorted(SUITS)
    # A suit with nothing after it is more often a card without its rank than a void.
    if not each_once and not all(ranks.strip() for _, ranks in groups):
        return []
    return [card for suit, ranks in groups for card in _cards(ranks, suit)]


def _mixed(words: list[str]) -> list[str]:
    """♠ A K JD 9C: whole words with the suit last, among others with the suit first."""
    stretches: list[list[str]] = []
    for is_last, stretch in groupby(words, key=lambda word: bool(_suits_last(word))):
        stretches.append((_suits_last if is_last else _suits_first)(" ".join(stretch)))
    cards = [card for stretch in stretches for card in stretch]
    return cards if any(map(_suits_last, words)) and all(stretches) else []


def _suits_carried_on(words: list[str]) -> list[str]:
    """AS K QH, if the king is meant as a spade. Never accepted alone: it only raises a doubt."""
    cards: list[str] = []
    for word in words:
        if last := _suits_last(word):
            cards += last
        elif cards and re.fullmatch(f"{_R}+", word):
            cards += _cards(word, cards[-1][1])
        else:
            return []
    return cards
