"""Read a question for `chance`. It is only ever parsed, never run.

question  = all ("or" all)*
all       = negated ("and" negated)*
negated   = "not" negated | sum (sign sum)*
sum       = term ("+" term)*
term      = number | shape | [holder "."] name | "(" question ")"
"""

import re
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import pairwise
from typing import NamedTuple, NoReturn

from pinochle_analysis.odds.chance.statements import (
    ME,
    QUANTITIES,
    Compound,
    Quantity,
    Relation,
    Shape,
    Statement,
    Sum,
    holders_in,
    places_in_the_pack,
)
from pinochle_sim.cards.names import SUITS
from pinochle_sim.cards.notation import looks_like_cards, read_cards
from pinochle_sim.inputs.arguments import of_type, within_limit
from pinochle_sim.inputs.errors import PinochleError, quoted
from pinochle_sim.inputs.names import canonical, look_up
from pinochle_sim.inputs.numbers import whole_number
from pinochle_sim.rules.house import STANDARD, Rules

LONGEST_QUESTION, DEEPEST = 2_000, 20

_SIGNS = {sign: sign for sign in ("=", "!=", "<", "<=", ">", ">=")}
_SIGNS |= {"==": "=", "<>": "!=", "≠": "!=", "≤": "<=", "≥": ">="}
_LETTER = r"[\w♠-♧❤◆\ufe0e\ufe0f]"
_WORD = re.compile(
    r"[0-9]+(?: ?- ?[0-9]+)+(?!\w)|[0-9]{1,3}(?:,[0-9]{3})+|[0-9]+\.[0-9]+|[<>=!]+"
    rf"|(?:royal |[a-z]+ (?=arounds?\b))?{_LETTER}+(?:-[a-z]+)*|\S",
    re.IGNORECASE,
)
_EXAMPLE = 'Ask like "aces >= 4 and partner.hearts = 0", or name a quantity alone, like "shape".'


class _Word(NamedTuple):
    text: str  # in lower case, and empty at the end of the question
    place: int


def parse_question(typed: str, rules: Rules, cards: int) -> Statement | Sum:
    """A statement about a deal that gives me `cards`, or a sum whose distribution is wanted."""
    text = of_type("The question", typed, str, 'text, such as "aces >= 4"')
    text = unicodedata.normalize("NFKC", within_limit("The question", text, LONGEST_QUESTION))
    text = "".join(char for char in text if unicodedata.category(char) != "Cf")
    parser = _Parser(re.sub(r"\s", " ", re.sub("[‐-―−]", "-", text)), rules, cards)
    asked = parser.question()
    if parser.next.text:
        parser.refuse(parser.next, f"Expected a comparison, +, and, or or here. {_EXAMPLE}")
    if isinstance(asked, Sum) and not any(isinstance(term, Quantity) for term in asked.terms):
        parser.refuse(parser.words[0], f"That names nothing to count. {_EXAMPLE}")
    return asked


class _Parser:
    def __init__(self, text: str, rules: Rules, cards: int) -> None:
        self.text, self.rules, self.cards, self.read, self.depth = text, rules, cards, 0, 0
        self.words = [_Word(word[0].lower(), word.start()) for word in _WORD.finditer(text)]
        self.words.append(_Word("", len(text)))

    @property
    def next(self) -> _Word:
        return self.words[min(self.read, len(self.words) - 1)]

    def take(self) -> _Word:
        word, self.read = self.next, self.read + 1
        return word

    def skip(self, text: str) -> bool:
        return self.next.text == text and bool(self.take())

    def refuse(self, word: _Word, why: str) -> NoReturn:
        rest = self.text[word.place :]
        rest = rest if len(rest) <= 30 else rest[:27] + "..."
        where = f"character {word.place + 1} of the question ({quoted(rest)})"
        raise PinochleError(f"At {where if word.text else 'the end of the question'}: {why}")

    @contextmanager
    def reading(self, word: _Word) -> Iterator[None]:
        try:
            yield
        except PinochleError as error:
            self.refuse(word, str(error))

    def deeper(self, word: _Word, read: Callable[[], Statement | Sum]) -> Statement | Sum:
        if self.depth == DEEPEST:
            self.refuse(word, f"Brackets and not may go {DEEPEST} deep at most.")
        self.depth += 1
        inside = read()
        self.depth -= 1
        return inside

    def question(self) -> Statement | Sum:
        return self.joined("or", lambda: self.joined("and", self.negated))

    def joined(self, word: str, read: Callable[[], Statement | Sum]) -> Statement | Sum:
        parts = [(self.next, read())]
        while self.skip(word):
            parts.append((self.next, read()))
        if len(parts) == 1:
            return parts[0][1]
        return Compound(word, tuple(self.statement(*part) for part in parts))

    def statement(self, start: _Word, part: Statement | Sum) -> Statement:
        if isinstance(part, Sum):
            self.refuse(start, 'And, or and not take comparisons. Write it like "run >= 1".')
        return part

    def negated(self) -> Statement | Sum:
        if self.skip("not"):
            start = self.next
            return Compound("not", (self.statement(start, self.deeper(start, self.negated)),))
        sums, signs = [(self.next, self.sum())], []
        while self.next.text in _SIGNS:
            signs.append(self.take())
            sums.append((self.next, self.sum()))
        if not signs:
            return sums[0][1]
        sides = pairwise(self.countable(*each) for each in sums)
        chain = tuple(self.relation(sign, *pair) for sign, pair in zip(signs, sides, strict=True))
        return chain[0] if len(chain) == 1 else Compound("and", chain)

    def countable(self, start: _Word, part: Statement | Sum) -> Sum:
        if not isinstance(part, Sum):
            self.refuse(start, "A comparison cannot be added or compared. Join it with and or or.")
        return part

    def relation(self, word: _Word, left: Sum, right: Sum) -> Relation:
        sign = _SIGNS[word.text]
        if left.is_a_shape or right.is_a_shape:
            if sign not in ("=", "!=") or left.is_a_shape != right.is_a_shape:
                self.refuse(word, 'A shape takes = or != and four lengths: "shape = 4-3-3-2".')
            sizes = [self.cards_in(side.terms[0]) for side in (left, right)]
            if sizes[0] != sizes[1]:
                self.refuse(word, "One shape has {} cards, and the other {}.".format(*sizes))
        return Relation(left, sign, right)

    def cards_in(self, shape: Quantity | Shape | int) -> int:
        if isinstance(shape, Quantity):
            hands = holders_in(self.rules)[shape.whose]
            return sum(
                self.cards if h == ME else len(places_in_the_pack(self.rules, h)) for h in hands
            )
        return sum(shape.lengths) if isinstance(shape, Shape) else shape

    def sum(self) -> Statement | Sum:
        parts = [(self.next, self.term())]
        while self.skip("+"):
            parts.append((self.next, self.term()))
        if len(parts) == 1:
            return parts[0][1]
        sums = [self.countable(*part) for part in parts]
        for (start, _), each in zip(parts, sums, strict=True):
            if each.is_a_shape:
                self.refuse(start, "A shape cannot be added. For both partners', ask side.shape.")
        return Sum(tuple(term for each in sums for term in each.terms))

    def term(self) -> Statement | Sum:
        word = self.take()
        if word.text == "(":
            inside = self.deeper(word, self.question)
            if not self.skip(")"):
                self.refuse(self.next, f"The bracket at character {word.place + 1} is not closed.")
            return inside
        whose = ME
        if self.skip("."):
            with self.reading(word):
                whose = _holder(word.text, self.rules)
            word = self.take()
        elif word.text in ("my", *holders_in(self.rules)):
            self.refuse(word, f"Put a dot and a quantity after a seat: {word.text}.aces.")
        elif re.fullmatch("[0-9][0-9,. -]*", word.text):
            with self.reading(word):
                return Sum((_number(word.text),))
        with self.reading(word):
            return Sum((Quantity(_name(word.text), whose),))


def _number(word: str) -> Shape | int:
    numbers = [whole_number("A number", each, 0, 10**9) for each in word.split("-")]
    if len(numbers) not in (1, len(SUITS)):
        raise PinochleError("A shape has four lengths, with 0 for a void: 6-4-2-0.")
    return numbers[0] if len(numbers) == 1 else Shape(tuple(sorted(numbers, reverse=True)))


def _holder(word: str, rules: Rules) -> str:
    word, holders = ME if word == "my" else word, holders_in(rules)
    if word not in holders and any(word in holders_in(game) for game in STANDARD.values()):
        raise PinochleError(
            f"There is no {word!r} in {rules.game} by these rules. "
            f"Ask about {', '.join(holders)}, or check --game."
        )
    return look_up("seat", word, holders)


def _name(word: str) -> str:
    """The quantity or the card that a word names, in the singular or the plural."""
    if not re.match(_LETTER, word) or word in ("and", "or", "not"):
        raise PinochleError(f"Expected a quantity or a number. {_EXAMPLE}")
    spelt = canonical(word).replace("-", "_")
    for name in (spelt, spelt + "s", spelt.removesuffix("s"), spelt.removesuffix("es")):
        if name in QUANTITIES:
            return name
    if looks_like_cards(word) and (len(word) <= 4 or not word.isalpha()):
        cards = read_cards(word)
        if len(cards) > 1:
            raise PinochleError('Name one card at a time, as in "QS >= 1 and JD >= 1".')
        return cards[0]
    return look_up("quantity", word, QUANTITIES)
