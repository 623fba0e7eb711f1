"""Write a strategy as a file that a person can read and follow."""

import json
import textwrap
from collections.abc import Sequence

from pinochle_sim.model.script import Stage, added_stages
from pinochle_sim.model.strategy import Use
from pinochle_sim.rules.house import Rules
from pinochle_sim.rules.loading import load_rules
from pinochle_strategies.registry import GAMES_WITH_STAGE


def _comment(text: str, indent: str = "") -> list[str]:
    start = f"{indent}# "
    return textwrap.wrap(text, 100, initial_indent=start, subsequent_indent=start)


def first_stage(use: Use, game: Rules | str) -> Stage:
    rules = load_rules(game)
    usual = [stage for stage in use.tip.stages if rules.game in GAMES_WITH_STAGE[stage]]
    return next(stage for stage in use.tip.stages if stage in (usual or added_stages(rules)))


def strategy_file(base: str, uses: Sequence[Use], game: Rules | str, notes: Sequence[str]) -> str:
    """The tips stage by stage, each under its advice, and every parameter."""
    lines = [f"# {line}" for note in notes for line in note.splitlines()]
    lines += [f'game = "{load_rules(game).game}"', f'base = "{base}"', "", "tips = ["]
    for stage in Stage:
        if in_stage := [use for use in uses if first_stage(use, game) is stage]:
            lines += [f"    # --- {stage.value} ---"]
        for use in in_stage:
            lines += [*_comment(use.tip.advice, "    "), f"    {json.dumps(use.tip.name)},"]
    lines += ["]", "", "[parameters]"]
    for use in uses:
        name = use.tip.name if use.tip.name.isascii() else json.dumps(use.tip.name)
        for key, value in use.parameters.items():
            lines.append(f"{name}.{key if key.isascii() else json.dumps(key)} = {value}")
    return "\n".join(lines) + "\n"
