"""Report a tip that does not compile, or that raises, in one plain message."""

import linecache
import re
import traceback
from collections.abc import Iterator
from contextlib import contextmanager

from pinochle_sim.engine.inspection import helpers_of
from pinochle_sim.engine.script import Stage
from pinochle_sim.errors import PinochleError
from pinochle_sim.tips import Tip

# What numba's message holds, and what it most often means. The first match wins.
HINTS = (
    (r"name '(\w+)' is not defined", "{0} is not defined. Import it, or check its spelling."),
    (
        r"Untyped global name '(\w+)'.*?<class 'function'>",
        "{0} is a plain function. Mark it with @helper.",
    ),
    (
        r"Untyped global name '(\w+)'",
        "{0} cannot be used in a tip, which works with numbers, tuples, cards and helpers.",
    ),
    (
        r"Unknown attribute '(\w+)' of type (View|Rules)",
        "The {1} has no {0}. Its names are listed in docs/writing-tips.md.",
    ),
    (r"Unknown attribute '(\w+)' of type", "There is no {0} here. Check its spelling."),
    (
        r"Cannot unify (\S+?)(?:\(.*?\))? and (\S+?)(?:\(.*?\))? for",
        "One value is sometimes {0} and sometimes {1}. Keep to one kind; bool(cards) is a truth.",
    ),
    (
        r"Can't unify return type",
        "It returns different kinds of value on different paths. Keep to one kind.",
    ),
    (r"(?:setattr|setitem)", "A tip may read the view, but not change it."),
    (
        r">>> (?:getiter|len|contains)\(",
        "Cards are a set: use &, |, ~ and helpers such as count().",
    ),
    (r">>> (\w+)\((.*?)\)\n", "{0} cannot be applied to ({1})."),
)


def _answer_wanted(stage: Stage) -> str:
    kind = "a number" if stage.is_numeric else "melds" if stage is Stage.MELD else "cards"
    return f"A {stage.value} tip must return {kind} on every path; if in doubt, what it was given."


def _report(tip: Tip, failure: str, file: str, line: int, hint: str) -> PinochleError:
    source = linecache.getline(file, line).strip()
    quoted = f"\n    {source}" if source else ""
    return PinochleError(f"The tip {tip.name} {failure} ({file}, line {line}):{quoted}\n{hint}")


def _users_files(tip: Tip, stage: Stage) -> set[str]:
    theirs = (f for f in helpers_of(tip.functions[stage]) if "pinochle_sim" not in f.__module__)
    return {function.__code__.co_filename for function in theirs}


@contextmanager
def explained(tip: Tip, stage: Stage) -> Iterator[None]:
    """Turn the compiler's pages about a user's tip into a line and a hint."""
    try:
        yield
    except Exception as error:
        if tip.built_in:
            raise
        message = re.sub(r"\x1b\[[\d;]*m", "", str(error))
        places = re.findall(r'File "(.+?)", line (\d+)', message)
        code, hint = tip.functions[stage].__code__, _answer_wanted(stage)
        file, line = code.co_filename, code.co_firstlineno
        # numba shortens paths, and names the innermost place first.
        theirs = [
            (path, int(number))
            for shown, number in places
            for path in _users_files(tip, stage)
            if path.endswith(re.sub(r"^(\.\.[/\\])+", "", shown))
        ]
        if theirs:
            file, line = theirs[0]
            hints = (
                text.format(*match.groups())
                for pattern, text in HINTS
                if (match := re.search(pattern, message, re.DOTALL))
            )
            hint = next(hints, "A tip works with numbers, tuples, cards and helpers only.")
        raise _report(tip, "does not compile", file, line, hint) from None


def raised(tip: Tip, stage: Stage, error: Exception | None) -> PinochleError:
    """The message for a tip that raised. `error` is what it raised when run again uncompiled."""
    code = tip.functions[stage].__code__
    file, line, hint = code.co_filename, code.co_firstlineno, "It fails only when compiled."
    if error:
        hint = f"{type(error).__name__}: {error}".rstrip(": ") + "."
        for frame in traceback.extract_tb(error.__traceback__):
            if frame.filename in _users_files(tip, stage):
                file, line = frame.filename, frame.lineno or line
    return _report(tip, "raised an error", file, line, f"{hint} The run was stopped.")
