"""Find the master that plays under some rules: a shipped one, a file's, or one fitted to them."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import replace
from itertools import chain
from pathlib import Path

from pinochle_sim.inputs.errors import PinochleError
from pinochle_sim.inputs.files import path_of
from pinochle_sim.model.strategy import Strategy
from pinochle_sim.rules.house import Rules
from pinochle_strategies.master import files, fitting
from pinochle_strategies.master.nearest import nearest, shipped_for
from pinochle_strategies.master.network import Master
from pinochle_strategies.master.similarity import differences

_STORED: ContextVar[tuple[Path, ...]] = ContextVar("stored weights", default=())


def load_master(rules: Rules, file: str | Path | None = None) -> Strategy:
    """`master`, or the weights in a file, as a strategy that fits these rules.

    Weights that were trained for other rules are fitted to these first, which takes about a
    minute unless it has been done before.
    """
    master, source = load_weights(rules, file)
    if differences(master.rules, rules):
        origin = f"{source}, fitted"
        fitted = _stored(rules, origin) or fitting.fitted(master, rules, origin)
        master = replace(fitted, name=master.name)
    return Strategy(master.name, (), network=master.moved_to(rules))


def load_weights(rules: Rules, file: str | Path | None) -> tuple[Master, str]:
    """A file's weights as they are, with their hash; or the nearest shipped, with "master"."""
    if file is None:
        return nearest(rules), "master"
    master = files.load(path_of(file))
    if master.rules.game != rules.game:
        raise PinochleError(
            f"{file} was trained for {master.rules.game}, not for {rules.game}. "
            f"Did you mean --game {master.rules.game}?"
        )
    return master, master.digest


@contextmanager
def reusing(stored: Iterable[Path]) -> Iterator[None]:
    """Within the block, a master that was fitted in one of these files is not fitted again."""
    token = _STORED.set(tuple(stored))
    try:
        yield
    finally:
        _STORED.reset(token)


def _stored_masters(game: str) -> Iterator[Master]:
    for path in _STORED.get():
        with suppress(PinochleError):  # a damaged file counts as missing
            if (master := files.load(path)).rules.game == game:
                yield master


def _stored(rules: Rules, origin: str) -> Master | None:
    alike = (each for each in _stored_masters(rules.game) if not differences(each.rules, rules))
    return next((each for each in alike if each.origin == origin), None)


def master_with_digest(digest: str, rules: Rules) -> Master:
    """The weights that a run's record names: shipped ones, or those that are being reused."""
    for master in chain(_stored_masters(rules.game), shipped_for(rules.game)):
        if master.digest == digest:
            return replace(master.moved_to(rules), name="master")
    raise PinochleError(f"The run's file weights/{digest}.npz is missing or damaged.")


def weights_to_store(players: Iterable[Strategy]) -> dict[str, bytes]:
    """The files of the masters among the players, by their hashes. Even shipped ones may change."""
    networks = (each.network for player in players for each in (player, player.partner) if each)
    return {each.digest: files.packed(each) for each in networks if isinstance(each, Master)}
