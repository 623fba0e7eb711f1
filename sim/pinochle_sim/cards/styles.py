"""The styles in which cards are typed. Each gives its readings of a text, or none.

The text has one letter for each rank and suit by now, and one mark for each kind of punctuation.
"""

import re
from collections.abc import Iterable
from itertools import groupby

from pinochle_sim.cards.names import CARDS, RANKS, SUITS

RANK, SUIT = f"[{RANKS}]", f"[{SUITS}]"


def _cards(ranks: str, suit: str) -> list[str]:
    return [rank + suit for rank in ranks if rank in RANKS]


def _in_columns(groups: Iterable[str], suits: Iterable[str] = SUITS) -> list[str]:
    return [
        card for ranks, suit in zip(groups, suits, strict=False) for card in _cards(ranks, suit)
    ]


def as_a_hand(letters: str) -> list[list[str]]:
    """Every reading of a hand's text."""
    if not re.search(SUIT, letters):
        return [_in_columns(groups) for groups in groupings(letters) if len(groups) == len(SUITS)]
    header, _, body = letters.lstrip("\n").partition("\n")
    if (
        len(re.findall(SUIT, header)) > 1
        and not re.search(RANK, header)
        and not re.search(SUIT, body)
    ):
        return _under_a_header(header, body)
    readings = by_named_suits(letters)
    # With the suits all in one place, the groups may as well be one to a suit.
    bare, words = re.sub(SUIT, "", letters), letters.split()
    if readings and len(letters) - len(bare) == 1 and bare.count(".") == len(SUITS) - 1:
        readings.append(_in_columns(bare.split(".")))
    if readings and len(words) == 2 * len(SUITS) and sorted(words[:4]) == sorted(SUITS):
        readings.append(_in_columns(words[4:], words[:4]))
    return readings


def groupings(letters: str) -> list[list[str]]:
    """The ways to part text that names no suit, by the strongest divider that it has."""
    lines, text = letters.split("\n"), letters.strip()
    if len(lines) > len(SUITS):
        lines = letters.removesuffix("\n").split("\n")
    cells = [line.split("\t") for line in lines if line]
    if "." in letters:
        return [letters.split(".")]
    if all(len(row) == len(SUITS) for row in cells) and len(cells) in (1, len(SUITS)):
        columns = ["".join(column) for column in zip(*cells, strict=True)]
        return [columns, lines] if len(cells) > 1 else [columns]
    if len(lines) == len(SUITS):
        return [lines]
    if "\n" in text:
        return [[line for line in lines if line.strip()], text.split(",")]
    if "\t" in text:
        return [[cell for cell in text.split("\t") if cell.strip()], text.split(",")]
    # Beside "A, K" a single space is too small a gap to part two suits.
    return [re.split(r"\s{2,}" if re.search(r",\s", text) else r"\s+", text), text.split(",")]


def _under_a_header(header: str, body: str) -> list[list[str]]:
    """A table, as pasted from a spreadsheet: a line of suits, with their ranks beneath them."""
    rows = [line for line in body.split("\n") if re.search(RANK, line)]
    divider = next((each for each in "\t.," if each in header), None)
    suits = [cell.strip(" :") for cell in header.split(divider)]
    suits = suits if divider else re.findall(SUIT, header)
    cards: list[str] = []
    for row in rows:
        cells = row.split(divider)
        wide = re.split(r"\s{2,}", row.strip())
        if divider is None and len(wide) > 1 and re.search(rf"\b{RANK} {RANK}\b", row):
            cells = wide  # "A K" is one suit's cards, where wider gaps part the suits
        # Only a tab keeps an empty cell's place, so only there can the last cells be missing.
        is_short = divider == "\t" and divider in body and len(cells) < len(suits)
        if len(cells) != len(suits) and not is_short:
            return []
        cards += _in_columns(cells, suits)
    return [cards] if set(cards) <= set(CARDS) else []


def by_named_suits(letters: str) -> list[list[str]]:
    """The readings of text that names its suits, before or after their ranks, in its order."""
    text = " ".join(re.sub(r"[.,]", " ", letters).split())
    words = re.sub(r"[:-]", " ", text).split()
    readings = [each for each in (_suits_last(text), _suits_first(text), _mixed(words)) if each]
    if readings and (carried := _suits_carried_on(words)):
        readings.append(carried)
    return readings


def _suits_last(text: str) -> list[str]:
    """AS KS QH, or A K ♠ Q ♥."""
    if ":" in text:
        return []
    without_voids = re.sub(rf"(^| )- ?{SUIT}(?= |$)", "", re.sub(rf"({RANK}) - ", r"\1", text))
    bare = re.sub("[ -]", "", without_voids)
    if not re.fullmatch(f"({RANK}+{SUIT})+", bare):
        return []
    return [card for group in re.findall(f"({RANK}+)({SUIT})", bare) for card in _cards(*group)]


def _suits_first(text: str) -> list[str]:
    """SA SK HQ, or ♠ A K ♥ Q."""
    if not re.match(rf"[ :-]*{SUIT}", text):
        return []
    groups = re.findall(f"({SUIT})([^{SUITS}]*)", text)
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
        elif cards and re.fullmatch(f"{RANK}+", word):
            cards += _cards(word, cards[-1][1])
        else:
            return []
    return cards
