"""Find rules by name or in a file, and write them as a file."""

import os
from pathlib import Path

from pinochle_sim.errors import look_up
from pinochle_sim.rules import GAMES, STANDARD, Rules, rules_from_dict
from pinochle_sim.textfiles import naming, read_toml

Game = Rules | str | Path | None
"""A game's name, a shipped rule set's name, a rules file, or None for the default."""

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
    if game not in GAMES and (names_a_file(game) or os.path.isfile(game)):  # noqa: PTH113
        return _read(Path(game).expanduser())
    name = look_up("game", str(game), [*GAMES, *RULE_SETS])
    return STANDARD[name] if name in STANDARD else _read(RULE_SETS[name])


def _read(path: Path) -> Rules:
    keys = read_toml(path)
    with naming(path):
        return rules_from_dict(keys)
