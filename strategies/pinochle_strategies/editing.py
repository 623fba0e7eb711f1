"""Make one strategy from another: add a tip, remove one, or change a parameter."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from pinochle_sim.inputs.errors import PinochleError
from pinochle_sim.inputs.names import known_keys
from pinochle_sim.inputs.numbers import whole_number
from pinochle_sim.model.formula import TRUE
from pinochle_sim.model.strategy import Number, Parameter, Strategy, Tip, Use
from pinochle_strategies.catalog import BOOK, PLAIN, RANDOM
from pinochle_strategies.language.tips import adds_to_the_bases_count


def use_of(tip: Tip, game: str) -> Use:
    """A tip with its default parameters."""
    return Use(tip, tuple(parameter.default_in(game) for parameter in tip.parameters))


def on_top(base: Strategy, tips: Iterable[Tip], game: str, name: str) -> Strategy:
    """These tips, in this order, ahead of the base's. One that the base has already moves up."""
    in_base = {use.tip.name: use for use in base.uses}
    own = {tip.name: use_of(tip, game) for tip in tips}
    # A tip that moves up keeps the parameters that the base gave it.
    own |= {n: Use(u.tip, in_base[n].values) for n, u in own.items() if n in in_base and u.values}
    rest = [use for use in base.uses if use.tip.name not in own]
    return replace(base, name=name, uses=(*own.values(), *rest))


def ahead_of(base: Strategy, tips: Sequence[Tip], game: str, name: str) -> Strategy:
    """As `on_top`, for typed sentences. "Use TIP, unless ..." limits TIP where it stands."""
    limited = {tip.name: tip for tip in tips if tip.only_when != TRUE and tip.name in base.tips}
    base = replace(base, uses=tuple(Use(limited.get(u.name, u.tip), u.values) for u in base.uses))
    strategy = on_top(base, [tip for tip in tips if tip.name not in limited], game, name)
    if strategy.network and adds_to_the_bases_count(strategy):
        raise PinochleError(
            f"{base.name} bids by a network, and has no count to add to. Start yours afresh with "
            '"Count your meld.", or put these sentences ahead of book or basic.'
        )
    return strategy


def with_tip(strategy: Strategy, tip: Tip, game: str) -> Strategy:
    """Add a tip at the place that it has in `book`, or else at the top of its stage."""
    if tip.name in strategy.tips:
        raise PinochleError(f"{strategy.name} has {tip.name} already. Remove it with ~{tip.name}.")
    place = 0
    if tip.name in BOOK:
        later = {*BOOK[BOOK.index(tip.name) :], *PLAIN, *RANDOM}
        follows = [
            index
            for index, use in enumerate(strategy.uses)
            if use.tip.name in later and set(use.tip.stages) & set(tip.stages)
        ]
        place = min(follows, default=len(strategy.uses))
    uses = (*strategy.uses[:place], use_of(tip, game), *strategy.uses[place:])
    return replace(strategy, name=f"{strategy.name}+{tip.name}", uses=uses)


def without_tip(strategy: Strategy, tip: Tip) -> Strategy:
    if tip.name not in strategy.tips:
        raise PinochleError(
            f"{strategy.name} has no {tip.name} to remove. Add it with +{tip.name}."
        )
    uses = tuple(use for use in strategy.uses if use.tip.name != tip.name)
    return replace(strategy, name=f"{strategy.name}~{tip.name}", uses=uses)


def with_parameters(strategy: Strategy, tip: Tip, values: Mapping[str, object]) -> Strategy:
    """Change some of a tip's parameters, checking each against its range."""
    if tip.name not in strategy.tips:
        raise PinochleError(f"{tip.name} has parameters set, but is not in use. List it in tips.")
    given = known_keys(f"parameter of {tip.name}", values, [each.name for each in tip.parameters])
    old = strategy.uses[strategy.tips.index(tip.name)]
    new = tuple(
        _checked(tip, each, given[each.name]) if each.name in given else value
        for each, value in zip(tip.parameters, old.values, strict=True)
    )
    return replace(strategy, uses=tuple(Use(u.tip, new) if u is old else u for u in strategy.uses))


def _checked(tip: Tip, parameter: Parameter, typed: object) -> Number:
    what = f"{tip.name}.{parameter.name}"
    if isinstance(parameter.default, int):
        return whole_number(what, str(typed), int(parameter.low), int(parameter.high))
    try:
        value = float(str(typed))
    except ValueError:
        value = math.nan
    if not parameter.low <= value <= parameter.high:
        raise PinochleError(
            f"{what} must be a number from {parameter.low} to {parameter.high}, not {typed!r}."
        )
    return value
