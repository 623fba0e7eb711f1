"""The `@tip` decorator, and the list of every tip that it has marked."""

import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextvars import ContextVar
from dataclasses import replace
from functools import partial
from types import FunctionType
from typing import Any

from pinochle_sim.inputs.arguments import several
from pinochle_sim.inputs.errors import PinochleError
from pinochle_sim.inputs.names import canonical, known_keys, look_up
from pinochle_sim.model.script import Stage, stages_of
from pinochle_sim.model.strategy import MOST_PARAMETERS, Number, Parameter, Tip
from pinochle_sim.rules.house import GAMES, KEYS, STANDARD

# Built-in tips, and those of the user's own script or notebook, last as long as the process.
TIPS: ContextVar[dict[str, Tip]] = ContextVar("tips", default={})  # noqa: B039 (shared on purpose)
TWO_HANDED = ("two-handed",)
GAMES_WITH_STAGE = {
    stage: tuple(game for game in GAMES if stage in stages_of(STANDARD[game])) for stage in Stage
}
# The house rule that gives a game a stage.
KEY_OF_STAGE = {Stage.BURY: "kitty_cards", Stage.PASS: "pass_cards", Stage.THROW_IN: "throw_in"}


def tip(
    *stages: Stage | str | Iterable[Stage | str],
    games: str | Iterable[str] | None = None,
    family: str | None = None,
    ranges: Mapping[str, tuple[Number, Number]] | None = None,
    by_game: Mapping[str, Mapping[str, Number]] | None = None,
    cooperative: bool = False,
    needs: str = "",
) -> Callable[[Callable[..., Any]], Tip]:
    """Mark a function as a tip, asked at these stages and named after the function.

    It takes the view and the choices (a number in bidding, a truth in throwing in), and returns
    those it prefers.
    The first paragraph of its docstring is the advice; the rest is the exact rule. Any further
    arguments are its parameters: each needs a default, and its lowest and highest value in
    `ranges`. `by_game` gives a parameter another default in some games. `needs` names a house rule,
    such as "stakes", without which the tip has no use.
    """
    given = [stage for each in stages for stage in several("@tip", each)]
    if not given or any(map(callable, given)):
        raise PinochleError("@tip needs the stage at which the tip is asked: @tip(Stage.PLAY).")
    names = [stage.value if isinstance(stage, Stage) else str(stage) for stage in given]
    asked = [Stage(look_up("stage", name, [each.value for each in Stage])) for name in names]
    playable, meant_for = games_for(asked, games)
    if needs:
        needs = look_up("key", needs, KEYS)
        named = [*playable, *meant_for]
        playable, meant_for = (), tuple(game for game in KEYS[needs]["games"] if game in named)

    def mark(function: Callable[..., Any]) -> Tip:
        if not isinstance(function, FunctionType) or not function.__name__.isidentifier():
            raise PinochleError("@tip goes directly above a plain `def`, with no other decorator.")
        name, known = canonical(function.__name__), known_tips()
        built_in = str(function.__module__).startswith("pinochle_strategies.")
        if not built_in and name in known and known[name].built_in:
            raise PinochleError(f"{name} is a built-in tip. Give yours another name.")
        if not playable and not meant_for:
            raise PinochleError(f"The tip {name} is for a stage that its games do not have.")
        advice, _, rule = (inspect.getdoc(function) or name).partition("\n\n")
        fine_print = rule.partition("\n\n")[2] if built_in else ""
        made = Tip(
            name=name,
            functions=dict.fromkeys(asked, function),
            advice=" ".join(advice.split()),
            rule=" ".join((rule or advice).split()),
            games=playable,
            parameters=_parameters(name, function, ranges or {}, by_game or {}),
            family=family,
            needs=needs,
            cooperative=cooperative,
            built_in=built_in,
            meant_for=meant_for,
            fine_print=" ".join(fine_print.split()),
        )
        return register(made)

    return mark


def games_for(
    stages: Sequence[Stage], games: str | Iterable[str] | None
) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The games that have one of these stages, and those to which a house rule can give one."""
    wanted = GAMES if games is None else several("games", games)
    wanted = [look_up("game", game, GAMES) for game in wanted]
    playable = tuple(g for g in wanted if any(g in GAMES_WITH_STAGE[stage] for stage in stages))
    keys = [KEYS[KEY_OF_STAGE[stage]] for stage in stages if stage in KEY_OF_STAGE]
    return playable, tuple(game for game in wanted if any(game in key["games"] for key in keys))


def register(tip: Tip) -> Tip:
    """Make a tip known by its name."""
    if tip.built_in:
        tip = replace(tip, found_by=partial(_built_in, tip.name))
    known_tips()[tip.name] = tip
    return tip


def _built_in(name: str) -> Tip:
    return known_tips()[name]


def _parameters(
    name: str,
    function: FunctionType,
    ranges: Mapping[str, tuple[Number, Number]],
    by_game: Mapping[str, Mapping[str, Number]],
) -> tuple[Parameter, ...]:
    arguments = list(inspect.signature(function).parameters.values())
    if not 2 <= len(arguments) <= 2 + MOST_PARAMETERS:
        raise PinochleError(
            f"The tip {name} must take the view and the choices, as in (view, cards), "
            f"and at most {MOST_PARAMETERS} parameters."
        )
    if any(each.kind in (each.VAR_POSITIONAL, each.VAR_KEYWORD) for each in arguments):
        raise PinochleError(f"The tip {name} must name each parameter: it cannot take * or **.")
    defaults = {argument.name: argument.default for argument in arguments[2:]}
    ranges = {look_up(f"parameter of {name}", key, defaults): ranges[key] for key in ranges}
    by_game = {look_up(f"parameter of {name}", key, defaults): by_game[key] for key in by_game}
    parameters = []
    for key, default in defaults.items():
        limits = ranges.get(key)
        numbers = [default, *limits] if isinstance(limits, tuple | list) else []
        if len(numbers) != 3 or any(type(number) not in (int, float) for number in numbers):
            raise PinochleError(
                f"The parameter {key} of {name} needs a number as its default, and a range: "
                f'@tip(..., ranges={{"{key}": (0, 10)}}).'
            )
        low, high = ranges[key]
        others = known_keys("game", by_game.get(key, {}), GAMES)
        if not -1e9 <= low <= high <= 1e9:
            raise PinochleError(f"The range of {name}.{key} must rise, and stay within ±1e9.")
        for value in (default, *others.values()):
            if not low <= value <= high:
                raise PinochleError(f"{name}.{key} defaults to {value}, outside {low} to {high}.")
        kind = float if float in map(type, [*numbers, *others.values()]) else int
        parameters.append(Parameter(key, kind(default), low, high, others))
    return tuple(parameters)


def known_tips() -> dict[str, Tip]:
    """Every tip that has been marked, by name."""
    return TIPS.get()
