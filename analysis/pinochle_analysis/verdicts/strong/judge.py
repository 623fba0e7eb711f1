"""Choose the master who judges tips, and size his study."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from pinochle_analysis.verdicts.controls import reads_the_score
from pinochle_analysis.verdicts.strong.measuring import TipTally, tally_tips
from pinochle_analysis.verdicts.strong.self_play import SelfPlayStudy, Subject
from pinochle_sim.engine.cancellation import interruptibly
from pinochle_sim.engine.dealing import Dealing
from pinochle_sim.engine.program import Program
from pinochle_sim.inputs.files import path_of
from pinochle_sim.model.strategy import Strategy, Tip
from pinochle_sim.rules.house import Rules
from pinochle_sim.runner.threads import Workers
from pinochle_sim.runner.whole_games import play_games
from pinochle_strategies.master.loading import load_master
from pinochle_strategies.master.whole_games import Race

# A deal is played out some hundred times, and a whole game has about ten deals.
DEALS_FOR_EACH = {"deals": 10, "games": 50}
GAMES_FOR_THE_PACE = 256


def load_judge(rules: Rules, file: str | Path | None) -> Strategy:
    """The master in a file, or else the usual one, under the name that `--players` takes."""
    return replace(load_master(rules, file), name="master" if file is None else str(path_of(file)))


def _race(rules: Rules, dealing: Dealing, master: Strategy) -> Race:
    program = Program(rules, [master] * rules.sides)
    return Race.of(play_games(program, dealing, np.arange(GAMES_FOR_THE_PACE)))


def strong_tallies(
    tips: Sequence[Tip], rules: Rules, dealing: Dealing, master: Strategy, deals: int, crew: Workers
) -> dict[str, TipTally]:
    """Each tip's sums, from a study in proportion to `deals`. None depends on the other tips."""
    tallies: dict[str, TipTally] = {}
    for in_games, each in ((False, DEALS_FOR_EACH["deals"]), (True, DEALS_FOR_EACH["games"])):
        subjects = [
            Subject.of(tip, rules, in_games) for tip in tips if reads_the_score(tip) == in_games
        ]
        if subjects:
            race = interruptibly(lambda: _race(rules, dealing, master)) if in_games else None
            study = SelfPlayStudy(rules, dealing, master, tuple(subjects), race)
            tallies |= tally_tips(study, -(-deals // each), crew)
    return {tip.name: tallies[tip.name] for tip in tips}
