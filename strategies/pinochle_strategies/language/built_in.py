"""Register a built-in tip that is written in sentences."""

from collections.abc import Iterable
from dataclasses import replace

from pinochle_sim.model.strategy import Parameter
from pinochle_strategies.language.grammar import sentences_in
from pinochle_strategies.language.tips import tip_of
from pinochle_strategies.registry import games_for, register


def say(
    name: str,
    advice: str,
    text: str = "",
    *,
    games: str | Iterable[str] | None = None,
    family: str | None = None,
    cooperative: bool = False,
    takes: bool = False,
    **parameters: tuple[int, int, int],
) -> None:
    """Add a tip. `advice` is as a player gives it, and `text` is the sentences that are played.

    One that `takes` says whether to win a trick, and so is asked before those that pick the card.
    A parameter is its default, lowest and highest value, and stands in the text as `{name}`.
    """
    tip = tip_of(sentences_in(text or advice), name, follows_late=not takes)
    playable, meant_for = games_for(tip.stages, games)
    register(
        replace(
            tip,
            advice=advice,
            games=playable,
            meant_for=meant_for,
            parameters=tuple(Parameter(key, *values) for key, values in parameters.items()),
            family=family,
            cooperative=cooperative,
            built_in=True,
            joined=None,
        )
    )
