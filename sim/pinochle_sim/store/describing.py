"""Write down a match as the record of a run."""

import hashlib
from dataclasses import replace
from typing import Any

import numpy as np

from pinochle_sim.compiler.inspection import fingerprint, is_ours
from pinochle_sim.engine.cancellation import interruptibly
from pinochle_sim.model.formula import functions_in
from pinochle_sim.model.strategy import Strategy
from pinochle_sim.players.player import Player
from pinochle_sim.runner.match import Match
from pinochle_sim.store.record import ENGINE, FORMAT, RunRecord

SAMPLED_DEALS = 1024
HANDS_WITH_DECISIONS = 2048  # in a shard; each has dozens of rows with lists of cards


def record_of(match: Match, size: int, decisions: bool) -> RunRecord:
    """The record of a new run of so many deals or games."""
    return RunRecord(
        format=FORMAT,
        engine=ENGINE,
        sample=interruptibly(lambda: _sample(match)),
        rules=match.rules.as_dict(),
        players=[_expanded(strategy) for strategy in match.lineups[0]],
        unit="games" if match.whole_games else "deals",
        size=size,
        shard_size=match.shard_of(HANDS_WITH_DECISIONS) if decisions else match.shard_size,
        decisions=decisions,
        **match.dealing.as_dict(),
    )


def _sample(match: Match) -> str:
    """A hash of how the first deals end. It shows a change that no version number announced."""
    digest, deals = hashlib.sha256(), range(1 if match.is_slow else SAMPLED_DEALS)
    for played in replace(match, whole_games=False).play(deals):
        hands = played.hands
        for figures in (hands.suit, hands.bid, hands.seat_meld, hands.tricks, hands.score):
            digest.update(np.ascontiguousarray(figures, "<i4").tobytes())
    return digest.hexdigest()[:16]


def _expanded(strategy: Strategy) -> dict[str, Any]:
    """A strategy as its tips and parameters, with a hash of any user's code."""
    tips: list[dict[str, Any]] = []
    for use in strategy.uses:
        tips.append({"tip": use.tip.name, "parameters": use.parameters})
        if use.tip.as_typed != use.name or use.name == use.tip.text:
            tips[-1]["text"] = use.tip.as_typed
        words = (
            (at, word) for at, each in use.tip.formulas.items() for word in functions_in(each.value)
        )
        if parts := [
            *use.tip.users_code.items(),
            *(each for each in words if not is_ours(each[1])),
        ]:
            tips[-1]["code"] = " ".join(f"{at.value}:{fingerprint(code)}" for at, code in parts)
    player: dict[str, Any] = {"name": strategy.name, "tips": tips}
    if chooser := strategy.chooser:
        player["python" if isinstance(chooser, Player) else "search"] = chooser.description()
    if strategy.network:
        player["network"] = strategy.network.description()
    if strategy.partner:
        player["partner"] = _expanded(strategy.partner)
    return player
