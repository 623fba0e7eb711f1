"""Write a strategy as a file that a person can read and follow."""

import textwrap
import zlib
from collections.abc import Sequence

import tomlkit

from pinochle_sim.model.script import Stage, added_stages
from pinochle_sim.model.strategy import Use
from pinochle_sim.rules.house import Rules
from pinochle_strategies.registry import GAMES_WITH_STAGE

COMMENT_WIDTH = 94


def first_stage(use: Use, rules: Rules) -> Stage:
    """The stage under which a tip is listed."""
    usual = [stage for stage in use.tip.stages if rules.game in GAMES_WITH_STAGE[stage]]
    return next(stage for stage in use.tip.stages if stage in (usual or added_stages(rules)))


def strategy_file(base: str, uses: Sequence[Use], rules: Rules, notes: Sequence[str]) -> str:
    """The notes, the tips by stage, each under its advice, every parameter, and a checksum."""
    tips, parameters, file = tomlkit.array(), tomlkit.table(), tomlkit.document()
    for stage in Stage:
        if in_stage := [use for use in uses if first_stage(use, rules) is stage]:
            tips.add_line(comment=f"--- {stage.value} ---")
        for use in in_stage:
            for line in textwrap.wrap(use.tip.advice, COMMENT_WIDTH):
                tips.add_line(comment=line)
            tips.add_line(use.tip.as_typed)
    tips.add_line(indent="")
    for use in uses:
        for name, value in use.parameters.items():
            parameters.add(tomlkit.key([use.name, name]), value)
    for line in "\n".join(notes).splitlines():
        file.add(tomlkit.comment(line))
    file.add("game", rules.game).add("base", base).add(tomlkit.nl())
    return _with_checksum(file.add("tips", tips).add("parameters", parameters).as_string())


def _with_checksum(text: str) -> str:
    checksum = zlib.crc32(text.encode("utf-8", "replace"))
    return f"{text}\n# Checksum {checksum:08x}. Once edited, this file is safe from tune.\n"


def is_unedited(text: str) -> bool:
    """Whether a file is just as `strategy_file` wrote it."""
    return text == _with_checksum(text.rpartition("\n# Checksum ")[0])
