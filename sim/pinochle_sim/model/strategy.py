"""What a tip and a strategy are. This package knows no particular one."""

from __future__ import annotations

import pickle
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from pinochle_sim.model.formula import TRUE, Formula, Value
from pinochle_sim.model.layout import Numbers
from pinochle_sim.model.script import Stage, added_stages
from pinochle_sim.model.users_code import pickled
from pinochle_sim.rules.house import Rules

Number = int | float
MOST_PARAMETERS = 14
TIPS_PACE, NETWORK_PACE, PYTHON_PACE, SEARCH_PACE = 1_000_000, 40_000, 1_000, 25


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
    games: tuple[str, ...]  # those that have a use for it under their standard rules
    parameters: tuple[Parameter, ...] = ()
    family: str | None = None
    needs: str = ""  # a house rule without which it has no use
    cooperative: bool = False  # it helps an ally as much as its user
    built_in: bool = False
    meant_for: tuple[str, ...] = ()  # those that do once a house rule gives them its stage
    fine_print: str = ""  # the end of the rule, if only house rules or other parameters need it
    text: str = ""  # its sentences in the standard wording, if they are all that there is to it
    only_when: Value = TRUE  # elsewhere its functions are not heeded
    is_signal: bool = False  # it pays only with a partner who keeps to it too
    found_by: Callable[[], Tip] | None = None  # gives a built-in tip again, in any process
    joined: Callable[[tuple[Use, ...]], tuple[Use, ...]] | None = None
    """Rewrites a strategy's list of tips, where several must be played as one, as in a count."""

    @property
    def formulas(self) -> dict[Stage, Formula]:
        """Its parts that are data."""
        return {stage: each for stage, each in self.functions.items() if isinstance(each, Formula)}

    @property
    def users_code(self) -> dict[Stage, Callable[..., Any]]:
        """Its parts that a user wrote in Python."""
        parts = {} if self.built_in else self.functions
        return {stage: each for stage, each in parts.items() if not isinstance(each, Formula)}

    @property
    def stages(self) -> tuple[Stage, ...]:
        return tuple(self.functions)

    @property
    def as_typed(self) -> str:
        """What to type for it: its line of sentences, or else its name."""
        if not self.text or (self.built_in and self.only_when == TRUE):
            return self.name
        is_named = self.only_when == TRUE and self.name != self.text
        return f"{self.name}: {self.text}" if is_named else self.text

    def fits(self, rules: Rules) -> bool:
        """Whether a strategy may use it under these rules."""
        if self.needs:
            return bool(getattr(rules, self.needs))
        gains_stage = not added_stages(rules).isdisjoint(self.stages)
        return rules.game in self.games or (rules.game in self.meant_for and gains_stage)

    def also(self, stage: Stage) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
        """Add the part of this tip that acts at another stage. It takes the same parameters."""

        def add(function: Callable[..., Any]) -> Callable[..., Any]:
            self.functions[stage] = function
            return function

        return add

    def __call__(self, *arguments: Any, **parameters: Number) -> Any:
        """Run the tip uncompiled, as plain Python."""
        return self.functions[self.stages[0]](*arguments, **parameters)

    def __reduce_ex__(self, protocol: Any) -> Any:
        """Tips compare by identity, so a built-in one is pickled by its name."""
        if self.found_by and self.found_by() is self:
            return self.found_by, ()
        return _tip_from, (type(self), pickled(vars(self)))

    def __repr__(self) -> str:
        return f"<tip {self.name}>"


def _tip_from(kind: type[Tip], fields: bytes) -> Tip:
    return kind(**pickle.loads(fields))


@dataclass(frozen=True)
class Use:
    """A tip in a strategy, with a value for each of its parameters."""

    tip: Tip
    values: tuple[Number, ...] = ()

    @property
    def name(self) -> str:
        return self.tip.name

    @property
    def parameters(self) -> dict[str, Number]:
        return {
            each.name: value for each, value in zip(self.tip.parameters, self.values, strict=True)
        }

    @property
    def rule(self) -> str:
        """The tip's exact rule, with the values that it is used with."""
        rule, unnamed = self.tip.rule, []
        for name, value in self.parameters.items():
            unnamed += [f"`{name}` is {value}"] * (f"`{name}`" not in rule)
            rule = rule.replace(f"`{name}`", f"{value:g}")
        return f"{rule} Here {', '.join(unnamed)}." if unnamed else rule


class Chooser(Protocol):
    """Decides from outside the compiled loop, once the strategy's tips have had their say."""

    @property
    def name(self) -> str: ...
    @property
    def decisions(self) -> tuple[str, ...]: ...
    @property
    def pace(self) -> int: ...

    def choose(self, strategy: Strategy, batch: Any, hands: Numbers, advised: Numbers) -> Numbers:
        """A legal choice for these hands of a `Batch`. Further rows go on burying or passing."""

    def description(self) -> dict[str, Any]:
        """Whatever affects its choices, for a stored run's record."""


class Network(Protocol):
    """Decides inside the compiled loop, among the choices that the strategy's tips have left."""

    @property
    def name(self) -> str: ...
    @property
    def stages(self) -> tuple[Stage, ...]: ...

    def kernel(self, stage: Stage) -> tuple[int, ...]:
        """The address of its kernel for one stage, and then that kernel's parameters."""

    def valued(self, batch: Any) -> tuple[Numbers, NDArray[np.float64]]:
        """The choices that it weighs in a `Batch`, and their values in points, [hand, option]."""

    def description(self) -> dict[str, Any]:
        """Whatever affects its choices, for a stored run's record."""


@dataclass(frozen=True)
class Strategy:
    """A list of tips in order of priority, and whatever else has a say in one side's choices."""

    name: str
    uses: tuple[Use, ...]
    chooser: Chooser | None = None
    network: Network | None = None
    partner: Strategy | None = None  # for the side's second seat, if it plays otherwise

    def in_stage(self, stage: Stage) -> list[Use]:
        return [use for use in self.as_played if stage in use.tip.functions]

    @property
    def as_played(self) -> tuple[Use, ...]:
        """Its tips, with those joined that are played as one."""
        uses = self.uses
        for joined in dict.fromkeys(use.tip.joined for use in uses):
            uses = joined(uses) if joined else uses
        return uses

    def consulted(self) -> dict[Stage, list[Use | Network]]:
        """In order. Tips narrow the cards that a network picks from, and adjust what it bids."""
        found: dict[Stage, list[Use | Network]] = {stage: [] for stage in Stage}
        for use in self.as_played:
            for stage in use.tip.functions:
                found[stage].append(use)
        if self.network:
            for stage in self.network.stages:
                found[stage].insert(0 if stage.is_numeric else len(found[stage]), self.network)
        return found

    @property
    def tips(self) -> list[str]:
        """The names of its tips."""
        return [use.tip.name for use in self.uses]

    @property
    def pace(self) -> int:
        """Roughly how many hands it plays in a second, for sizing a job."""
        own = self.chooser.pace if self.chooser else NETWORK_PACE if self.network else TIPS_PACE
        return min(own, self.partner.pace) if self.partner else own

    def __repr__(self) -> str:
        return f"<strategy {self.name}: {', '.join(self.tips)}>"
