"""The wording that every complaint about a tip shares."""

import difflib
import linecache
from collections.abc import Iterable
from typing import Any

from pinochle_sim.compiler.inspection import helpers_of, is_ours
from pinochle_sim.inputs.errors import PinochleError
from pinochle_sim.model.script import Stage
from pinochle_sim.model.strategy import Tip

AS_A_SET = (
    "Cards are a set, not a list: count(cards) is how many, holds(cards, wanted) tests for some, "
    "and cards & ACES picks some out."
)
NOT_TEXT = "A tip names cards by sets, not text: HEARTS is a suit, and KINGS & HEARTS is the K♥."


def report(tip: Tip, failure: str, file: str, line: int, hint: str) -> PinochleError:
    source = linecache.getline(file, line).strip()
    quoted = f"\n    {source}" if source else ""
    return PinochleError(f"The tip {tip.name} {failure} ({file}, line {line}):{quoted}\n{hint}")


def users_functions(tip: Tip, stage: Stage) -> list[Any]:
    """A tip's function, then the helpers that its author wrote for it."""
    function, *helpers = helpers_of(tip.functions[stage])
    return [function, *(each for each in helpers if not is_ours(each))]


def answer_wanted(stage: Stage) -> str:
    kinds = {Stage.MELD: "melds", Stage.THROW_IN: "True or False"}
    kind = "a number" if stage.is_numeric else kinds.get(stage, "cards")
    return (
        f"A {stage.value} tip must return {kind} on every path. "
        "Where it has no opinion, return what it was given."
    )


def did_you_mean(name: str, valid: Iterable[str]) -> str:
    spellings = {each.lower(): each for each in valid if not each.startswith("_")}
    nearest = difflib.get_close_matches(name.lower(), spellings, n=1)
    if not nearest:
        return "The names that a tip can use are in docs/writing-tips.md."
    return f"Did you mean {spellings[nearest[0]]}?"
