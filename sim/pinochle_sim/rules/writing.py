"""Write rules as a file that a person can edit."""

from collections.abc import Mapping
from typing import Any

from pinochle_sim.rules.checks import Allowed


def limits_of(allowed: Allowed) -> str:
    """What a key takes, in words."""
    if isinstance(allowed, range):
        return f"{allowed[0]} to {allowed[-1]:,}"
    return " | ".join(allowed or ("true", "false"))


def rules_file(title: str, keys: Mapping[str, Any], comments: Mapping[str, str]) -> str:
    """The keys as TOML, each under its comment. Those that hold tables come last."""
    import tomlkit

    file = tomlkit.document()
    file.add(tomlkit.comment(title))
    file.add(tomlkit.comment("Change what differs at your table; delete the rest if you like."))
    file.add("game", keys["game"]).add(tomlkit.nl())
    for key in filter(comments.__contains__, keys):
        if isinstance(keys[key], dict):
            table = tomlkit.table().add(tomlkit.comment(comments[key]))
            table.update(keys[key])
            file.add(key, table)
        else:
            file.add(tomlkit.comment(comments[key])).add(key, keys[key])
    return tomlkit.dumps(file)
