"""What a tip and a strategy are. This package knows no particular one."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Protocol

from pinochle_sim.model.script import Stage

if TYPE_CHECKING:
    from pinochle_sim.engine.table import Table

Number = int | float
MOST_PARAMETERS = 14


@dataclass(frozen=True)
class Parameter:
    """A number that a tip reads. It is data, so changing it costs no recompiling."""

    name: str
    default: Number
    low: Number
    high: Number
    by_game: Mapping[str, Number] = field(default_factory=dict, hash=False)

    def default_in(self, game: str) -> Number:
        return type(self.default)(self.by_game.get(game, self.default))


@dataclass(frozen=True, eq=False)
class Tip:
    """A piece of advice, and the exact rule that stands for it."""

    name: str
    functions: dict[Stage, Callable[..., Any]]
    advice: str
    rule: str
    games: tuple[str, ...]
    parameters: tuple[Parameter, ...] = ()
    family: str | None = None
    cooperative: bool = False  # it helps an ally as much as its user
    built_in: bool = False

    @property
    def stages(self) -> tuple[Stage, ...]:
        return tuple(self.functions)

    def also(self, stage: Stage) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
        """Add the part of this tip that acts at another stage. It takes the same parameters."""

        def add(function: Callable[..., Any]) -> Callable[..., Any]:
            self.functions[stage] = function
            return function

        return add

    def __call__(self, *arguments: Any, **parameters: Number) -> Any:
        """Run the tip uncompiled, as plain Python."""
        return self.functions[self.stages[0]](*arguments, **parameters)

    def __repr__(self) -> str:
        return f"<tip {self.name}>"


@dataclass(frozen=True)
class Use:
    """A tip in a strategy, with a value for each of its parameters."""

    tip: Tip
    values: tuple[Number, ...] = ()

    @property
    def parameters(self) -> dict[str, Number]:
        return {
            each.name: value for each, value in zip(self.tip.parameters, self.values, strict=True)
        }

    @property
    def rule(self) -> str:
        """The tip's exact rule, with the values that it is used with."""
        values = ", ".join(f"`{name}` is {value}" for name, value in self.parameters.items())
        return f"{self.tip.rule} Here {values}." if values else self.tip.rule


class Chooser(Protocol):
    """Decides from outside the compiled loop, once the strategy's tips have had their say."""

    def choose(self, strategy: Strategy, table: Table, lane: int, offered: int) -> int:
        """Return the bits of one of the offered choices."""

    def description(self) -> dict[str, Any]:
        """Whatever affects its choices, for a stored run's record."""


@dataclass(frozen=True)
class Strategy:
    """A list of tips in order of priority."""

    name: str
    uses: tuple[Use, ...]
    chooser: Chooser | None = None

    def in_stage(self, stage: Stage) -> list[Use]:
        return [use for use in self.uses if stage in use.tip.functions]

    @property
    def tips(self) -> list[str]:
        """The names of its tips."""
        return [use.tip.name for use in self.uses]

    def __repr__(self) -> str:
        return f"<strategy {self.name}: {', '.join(self.tips)}>"
