"""Write rules as a file that a person can edit."""

import json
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
    lines = [f"# {title}", "# Change what differs at your table; delete the rest if you like."]
    lines += [f'game = "{keys["game"]}"', ""]
    for key in filter(comments.__contains__, keys):
        if isinstance(keys[key], dict):
            lines += ["", f"# {comments[key]}", f"[{key}]"]
            lines += [f"{name} = {value}" for name, value in keys[key].items()]
        else:
            lines += [f"# {comments[key]}", f"{key} = {json.dumps(keys[key])}"]
    return "\n".join(lines) + "\n"
