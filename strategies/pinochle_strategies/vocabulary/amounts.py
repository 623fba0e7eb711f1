"""How much: "at least 3", "fewer than 20"."""

from collections.abc import Callable
from typing import Any, NamedTuple

from pinochle_sim.model.formula import Value, term
from pinochle_strategies.vocabulary.arithmetic import FAR, between, plus
from pinochle_strategies.vocabulary.word import Word, define


class Amount(NamedTuple):
    least: Value
    most: Value


AT_LEAST = define(
    "amount",
    "at least {number}",
    lambda number: Amount(number, FAR),
    "That many, or more",
    also="{number} or more/higher/over | no fewer/less than {number}",
)
AT_MOST = define(
    "amount",
    "at most {number}",
    lambda number: Amount(-FAR, number),
    "That many, or fewer",
    also="{number} or fewer/less/lower/under | no more than {number} | up to {number}",
)
MORE_THAN = define(
    "amount",
    "more than {number}",
    lambda number: Amount(plus(number, 1), FAR),
    "Not that many, but more",
    also="over/above/past {number}",
)
UNDER = define(
    "amount",
    "under {number}",
    lambda number: Amount(-FAR, plus(number, -1)),
    "Not that many, but fewer",
    also="fewer/less than {number} | below {number}",
)
define(
    "amount",
    "exactly {number}",
    lambda number: Amount(number, number),
    "No more and no fewer",
    also="just/only {number}",
)


def define_figure(wording: str, figure: Any, explanation: str, **more: Any) -> Word:
    """Add a condition that compares a number with its blank `{amount}`.

    `figure` is that number, or a function of the other blanks that gives it.
    """
    of: Callable[..., Value] = figure if callable(figure) else lambda: figure

    def meaning(*filling: Any) -> Value:
        [amount] = (each for each in filling if isinstance(each, Amount))
        return term(between, of(*(each for each in filling if each is not amount)), *amount)

    return define("condition", wording, meaning, explanation, figure=of, **more)
