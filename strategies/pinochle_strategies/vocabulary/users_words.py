"""The `@word` decorator, by which a plugin adds to the vocabulary."""

import inspect
import re
from collections.abc import Callable
from types import FunctionType
from typing import Any

from pinochle_sim.cards.sets import helper
from pinochle_sim.inputs.errors import PinochleError, quoted
from pinochle_sim.inputs.names import look_up
from pinochle_sim.model.formula import FALSE, TRUE, Term, choose, term
from pinochle_strategies.vocabulary.suits import with_
from pinochle_strategies.vocabulary.word import WORDS, define

_MEANINGS: dict[str, Callable[[Term], Any]] = {
    "condition": lambda answer: term(choose, answer, TRUE, FALSE),
    "noun": lambda cards: cards,
    "adjective": lambda cards: cards,
    "qualifier": lambda cards: cards,
    "suit": lambda cards: with_(cards, TRUE),
    "countable": lambda number: number,
}


def word(part: str, wording: str) -> Callable[[Any], Any]:
    """Mark a function of the view as a word that sentences can use. Its docstring explains it.

    A "condition" returns a truth, and a "countable" a whole number. A "noun", an "adjective", a
    "qualifier" or a "suit" returns cards.
    """
    known: Any = look_up("part of a sentence", part, _MEANINGS)
    if not isinstance(wording, str) or not re.fullmatch(r"[^\W\d_][\w' -]{1,80}", wording):
        raise PinochleError(
            f"A word has only letters, digits and spaces, so not {quoted(wording)}."
        )
    wording = " ".join(wording.lower().split())
    if (other := WORDS.get().get((known, wording))) and other.built_in:
        raise PinochleError(f'"{wording}" is a built-in word. Word yours otherwise.')

    def mark(function: Any) -> Any:
        if not isinstance(function, FunctionType) or function.__code__.co_argcount != 1:
            raise PinochleError("@word goes above a plain `def` that takes only the view.")
        explanation = " ".join((inspect.getdoc(function) or "Your own").split()).rstrip(".")
        meaning = _MEANINGS[known](Term(helper(function)))
        define(known, wording, meaning, explanation, built_in=False)
        return function

    return mark
