"""Explain the compiler's complaints about a tip, and the errors that a tip raises."""

import re
import traceback
from pathlib import Path

from numba.core.errors import NumbaError

from pinochle_sim.compiler.tip_checks.arithmetic import INVERTED_TRUTH
from pinochle_sim.compiler.tip_checks.reports import (
    AS_A_SET,
    NOT_TEXT,
    answer_wanted,
    did_you_mean,
    report,
    users_functions,
)
from pinochle_sim.inputs.errors import PinochleError
from pinochle_sim.model.script import Stage
from pinochle_sim.model.state import TableRules
from pinochle_sim.model.strategy import Tip
from pinochle_sim.model.view import View

NAMES_IN = {"View": [*View.__annotations__, *vars(View)], "Rules": list(TableRules.FIELDS)}
TOO_LARGE = "A whole number in a tip must fit in 64 bits."
_SET = r"(?:Cards|Hand|Melds)"
# What numba's message holds, and what it most often means. The first match wins.
HINTS = (
    (INVERTED_TRUTH, "~ is for sets of cards. For the opposite of a truth, write not."),
    (r"Int value is too large", TOO_LARGE),
    (r"imprecise type: list", "Give the list an item, to show what kind of value it holds."),
    (r"re-entrant|recursi", "A helper cannot call itself. Write a loop."),
    (
        r"Untyped global name '(\w+)'|reflected \w+.* in globals",
        "A constant in a tip must be a number, a set of cards or a tuple of them.",
    ),
    (rf"Unknown attribute '\w+' of type {_SET}", AS_A_SET),
    (r"Unknown attribute 'once' of type", "This helper takes cards, such as view.hand."),
    (r"Unknown attribute '(\w+)' of type", "There is no {0} here. Check its spelling."),
    (
        r"unify[^\n]*(?:Cards[^\n]*Hand|Hand[^\n]*Cards)",
        "This is sometimes a Hand, which has duplicates, and sometimes Cards. Write "
        "cards & view.hand with the cards first, or distinct(view.hand).",
    ),
    (
        rf"Cannot unify (?:bool and {_SET}|{_SET} and bool)",
        "This is sometimes a truth and sometimes cards. Write bool(cards) for whether there are "
        "any, or put the test straight after `if`.",
    ),
    (
        r"Cannot unify (\w+)\S* and (\w+)",
        "This is sometimes {0} and sometimes {1}. Keep to one kind of value.",
    ),
    (r"unify return type", "It returns different kinds of value on different paths. {wanted}"),
    (
        r"(?:>>> \w+\([^\n]*|getiter with parameters \(|iterable[^\n]*)By(?:Seat|Player|Times)",
        "That has a value for each seat. Pick one, as in view.bids[view.seat], or loop with "
        "`for seat in range(view.rules.seats)`.",
    ),
    (rf">>> \w+\([^\n]*{_SET}[^\n]*(?:Literal\[str\]|unicode_type)", NOT_TEXT),
    (
        rf"(?:>>> (?:len|contains|max|min|sum|list|sorted|any|all|\w*getitem)\(|"
        rf"getiter with parameters \(){_SET}",
        AS_A_SET,
    ),
    (
        rf">>> (?:lt|le|gt|ge)\([^\n]*{_SET}",
        "Cards have no < or >. Use count(), above(), below(), highest() or winners().",
    ),
    (
        rf">>> i?(?:add|sub|xor)\({_SET}, {_SET}",
        "Write a | b for the cards in either set, and a & ~b for those in a but not in b.",
    ),
    (
        r">>> (?:i?or_|eq|ne)\([^\n]*Hand",
        "A Hand has duplicates. Make it a set first, with distinct(view.hand).",
    ),
    (r">>> .*Function\(<function (\w+)", "{0} is a helper. Call it, as in {0}(cards)."),
    (rf">>> (?:eq|ne)\({_SET}", "Cards equal only cards. For how many, write count(cards)."),
    (r">>> (?:and|or)_\((.*)\)\n", "& and | join two sets of one kind, not ({0})."),
    (r">>> \w+\([^\n]*(?:list|Dict|set)\b", "A tip cannot do that with a list. Use a tuple."),
    (r"Invalid use of (\w+)\S* with parameters", "That is a value ({0}): leave out the ()."),
    (
        r">>> (\w+?)_?\(([^\n]*)\)\n",
        "{0} cannot take ({1}). What each helper takes is in docs/writing-tips.md.",
    ),
)


def _hint(message: str, stage: Stage) -> str:
    if match := re.search(r"Unknown attribute '(?!once')(\w+)' of type (View|Rules)", message):
        name, owner = match.groups()
        where = "the view" if owner == "View" else "view.rules"
        return f"There is no {name} in {where}. {did_you_mean(name, NAMES_IN[owner])}"
    for pattern, text in HINTS:
        if match := re.search(pattern, message):
            hint = text.format(*match.groups(), wanted=answer_wanted(stage))
            return re.sub(r"\b(?:u?int|float)\d\d\b|Literal(?:\[int\]\(-?\d+\))?", "a number", hint)
    reason = re.split(r"\(step: .*\)\s*", message)[-1].strip().partition("\n")[0]
    return f"A tip works with numbers, tuples, cards and helpers only. The compiler says: {reason}"


def not_compiled(tip: Tip, stage: Stage, error: Exception) -> PinochleError:
    """The compiler's pages about a tip, as a line and a hint."""
    message = re.sub(r"\x1b\[[\d;]*m", "", str(error))
    code = tip.functions[stage].__code__
    codes = [function.__code__ for function in users_functions(tip, stage)]
    files = {Path(each.co_filename).name: each for each in codes}
    # If the tip itself compiled, then what failed is the use of its answer.
    is_the_answer = isinstance(error, NumbaError) and f">>> {code.co_name}(" not in message
    # A call that was sound, to a function that then failed, is not the cause.
    names = "|".join(re.escape(each.co_name) for each in codes)
    message = re.sub(rf"(?s)>>> (?:{names})\((?:(?!>>> ).)*?(?=\(step: )", ">>> ", message)
    # The innermost place comes first, after the chain of calls that led to it.
    for place in re.finditer(r'File "(.+?)", line (\d+)', message):
        if within := files.get(Path(place[1]).name):
            calls = [0, *(m.start() for m in re.finditer(">>> ", message[: place.start()]))]
            hint = _hint(message[calls[-1] : place.start()], stage)
            return report(tip, "does not compile", within.co_filename, int(place[2]), hint)
    hint = answer_wanted(stage) if is_the_answer else _hint(message.split(">>> ")[-1], stage)
    return report(tip, "does not compile", code.co_filename, code.co_firstlineno, hint)


def not_finished(tip: Tip, stage: Stage, error: Exception | None) -> PinochleError:
    """A tip that raised. `error` is what it raised as plain Python, if anything."""
    code = tip.functions[stage].__code__
    files = {each.__code__.co_filename for each in users_functions(tip, stage)}
    frames = traceback.extract_tb(error.__traceback__) if error else []
    if theirs := [frame for frame in frames if frame.filename in files]:
        hint = f"{type(error).__name__}: {error}".rstrip(":. ") + "."
        return report(tip, "raised an error", theirs[-1].filename, theirs[-1].lineno or 0, hint)
    if error:
        failure, hint = "gave an answer of the wrong kind", answer_wanted(stage)
    else:
        failure, hint = (
            "raised an error",
            f"{TOO_LARGE} For a negative power, start from a float: 2.0 ** n.",
        )
    return report(tip, failure, code.co_filename, code.co_firstlineno, hint)
