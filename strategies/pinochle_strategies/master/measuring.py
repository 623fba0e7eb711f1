"""Check a master against other players, on deals that it has not practised and no one is shown."""

from dataclasses import replace
from functools import partial

import numpy as np

from pinochle_sim.engine.dealing import Dealing
from pinochle_sim.model.strategy import Strategy
from pinochle_sim.play.pricing import Figures, margins
from pinochle_sim.runner.match import Match, shards
from pinochle_sim.runner.threads import Workers
from pinochle_strategies.master.network import Master
from pinochle_strategies.tip_lists import tip_list

DEALS, DEALS_IN_A_SHARD = 2**14, 2**11
# Weights are chosen on some deals, and the choice is tested on others.
DEALS_FOR_CHOOSING, DEALS_FOR_TESTING = 2**61, 2**62
STANDARD_ERRORS = 2  # by which a margin must clear 0
TO_BEAT = ("expert", "book")


def _alone(master: Master) -> Strategy:
    return Strategy("", (), network=master)


def _margins_in(match: Match, deals: range) -> Figures:
    by_side = [margins(each.hands)[side] for side, each in enumerate(match.play(deals))]
    return np.asarray(np.mean(by_side, axis=0))


def _margins(master: Master, field: Strategy, first_deal: int, crew: Workers) -> Figures:
    """Its margin on each deal, played from every side in turn."""
    sides = range(master.rules.sides)
    lineups = tuple(tuple(_alone(master) if s == own else field for s in sides) for own in sides)
    match = Match(master.rules, lineups, Dealing(master.seed))
    deals = shards(DEALS, DEALS_IN_A_SHARD, first_deal + master.rounds * DEALS)
    return np.concatenate([*crew.map(partial(_margins_in, match), deals)])


def _is_clear_gain(gains: Figures) -> bool:
    return bool(gains.mean() > STANDARD_ERRORS * gains.std() / np.sqrt(len(gains)))


def no_worse_than(old: Master, new: Master, crew: Workers) -> Master:
    """`new`, but with `old`'s weights unless its own beat those and do as well against expert."""
    old, expert = replace(new, weights=old.weights), tip_list("expert", new.rules)
    play = partial(_margins, first_deal=DEALS_FOR_CHOOSING, crew=crew)
    beats_old = _is_clear_gain(play(new, _alone(old)))
    return new if beats_old and play(new, expert).mean() >= play(old, expert).mean() else old


def unbeaten(master: Master, crew: Workers) -> list[str]:
    """Those of expert and book that it is not shown to beat."""
    play = partial(_margins, master, first_deal=DEALS_FOR_TESTING, crew=crew)
    return [name for name in TO_BEAT if not _is_clear_gain(play(tip_list(name, master.rules)))]
