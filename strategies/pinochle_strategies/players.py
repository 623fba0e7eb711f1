"""The `@player` decorator, and every player that it has marked, by name."""

import re
from collections.abc import Callable, Iterable
from contextvars import ContextVar
from typing import Any, overload

from pinochle_sim.inputs.arguments import several, yes_or_no
from pinochle_sim.inputs.errors import PinochleError, quoted
from pinochle_sim.inputs.names import canonical, look_up
from pinochle_sim.play.choices import DECISIONS
from pinochle_sim.players.player import Player
from pinochle_strategies.catalog import DESCRIPTIONS

Function = Callable[[Any], Any]
PLAYERS: ContextVar[dict[str, Player]] = ContextVar("players", default={})  # noqa: B039 (shared on purpose)


def name_of(function: Function) -> str:
    """`high_or_low` is named high-or-low, and a callable object after its class."""
    named = getattr(function, "func", function)  # a functools.partial
    return canonical(getattr(named, "__name__", type(named).__name__).strip("<_>")) or "player"


@overload
def player(function: Function, /, **how: Any) -> Player: ...
@overload
def player(**how: Any) -> Callable[[Function], Player]: ...
def player(  # type: ignore[misc]
    function: Function | None = None,
    /,
    *,
    decisions: str | Iterable[str] | None = None,
    base: object = "plain",
    batched: bool = False,
    name: str | None = None,
) -> Player | Callable[[Function], Player]:
    """Mark a function as a player, named after the function. It is never compiled.

    It takes a `Turn` and returns one of `turn.legal`.

    Args:
        decisions: Those that it makes, of bid, trump, bury, pass, throw-in, play and meld. By
            default, all.
        base: The strategy that makes the others.
        batched: It takes a list of turns, from different hands, and returns a list of choices.
        name: Its name, in place of the function's.
    """
    wanted = {look_up("decision", str(each), DECISIONS) for each in several("decisions", decisions)}
    if decisions is not None and not wanted:
        raise PinochleError('decisions is empty. Name some, as in decisions=["play"].')

    def register(function: Function) -> Player:
        if not callable(function):
            raise PinochleError(
                f"@player marks a function, not {quoted(function)}. Give its settings by name, "
                'as in @player(decisions=["play"]).'
            )
        known = name_of(function) if name is None else canonical(str(name))
        if not re.fullmatch(r"[\w-]+", known):
            raise PinochleError(
                f"A player's name has only letters, digits and hyphens, so not {quoted(name)}."
            )
        if known in DESCRIPTIONS:
            raise PinochleError(f"{known} is a built-in strategy. Give your player another name.")
        makes = tuple(each for each in DECISIONS if each in (wanted or DECISIONS))
        PLAYERS.get()[known] = Player(known, function, makes, base, yes_or_no("batched", batched))
        return PLAYERS.get()[known]

    return register if function is None else register(function)
