"""Find rules by name or in a file."""

import os
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from pinochle_sim.inputs.errors import PinochleError, naming
from pinochle_sim.inputs.files import path_of, read_toml
from pinochle_sim.inputs.names import canonical, look_up
from pinochle_sim.rules.house import CARD_POINTS, GAMES, MELD_KEYS, STANDARD, Rules, rules_from_dict

Game = Rules | str | Path | Mapping[str, Any] | None
"""A game's name, a shipped rule set's name, a rules file or its keys, or None for the default."""

RULE_SETS = {path.stem: path for path in sorted(Path(__file__).parent.glob("rule_sets/*.toml"))}


def names_a_file(typed: str | Path) -> bool:
    """Whether a name was meant as a file, even one that is missing."""
    path = Path(typed)
    return isinstance(typed, Path) or path.suffix.lower() == ".toml" or len(path.parts) > 1


def load_rules(game: Game = None) -> Rules:
    """The rules that `--game` names. It defaults to $PINOCHLE_GAME, then two-handed."""
    if isinstance(game, Rules):
        return game
    if game is None:
        with naming("PINOCHLE_GAME"):
            return load_rules(os.environ.get("PINOCHLE_GAME") or "two-handed")
    if isinstance(game, Mapping):
        return _from_keys(game)
    if not isinstance(game, str | os.PathLike):
        raise PinochleError(
            f"The game must be a name such as 'partnership', a rules file or Rules, not {game!r}."
        )
    if game not in GAMES and (names_a_file(game) or os.path.isfile(game)):  # noqa: PTH113
        return _read(path_of(game))
    return included(look_up("game", str(game), [*GAMES, *RULE_SETS]))


@cache
def included(name: str) -> Rules:
    """The rules of a game or of a shipped rule set, by its exact name."""
    return STANDARD[name] if name in STANDARD else _read(RULE_SETS[name])


def _read(path: Path) -> Rules:
    keys = read_toml(path)
    with naming(path):
        return _from_keys(keys)


def _from_keys(keys: Mapping[str, Any]) -> Rules:
    for key in keys:
        name = canonical(str(key)).replace("-", "_")
        if name in (*MELD_KEYS, *CARD_POINTS):
            table = "meld" if name in MELD_KEYS else "card_points"
            raise PinochleError(f"{key} belongs under [{table}]. Write {table}.{name}.")
    return _on_a_rule_set({str(key): keys[key] for key in keys}) or rules_from_dict(keys)


def _on_a_rule_set(keys: dict[str, Any]) -> Rules | None:
    """A file may start from a shipped rule set, just as --game may name one."""
    for key, game in keys.items():
        if canonical(key) == "game" and canonical(str(game)) in RULE_SETS:
            changes = {other: value for other, value in keys.items() if other != key}
            return included(canonical(str(game))).changed(**changes)
    return None
