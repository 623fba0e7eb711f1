"""Fit a master to rules that it was not trained for, and keep the result in the cache.

The budget is a number of rounds, so a machine always fits the same weights, with any number of
cores and however often it is stopped.
"""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path

import filelock

from pinochle_sim.engine.cancellation import interruptibly, stop_if_asked
from pinochle_sim.inputs.cache import cache_folder, report_unusable, say_once
from pinochle_sim.inputs.errors import PinochleError
from pinochle_sim.rules.house import Rules
from pinochle_sim.rules.naming import game_name
from pinochle_sim.runner.threads import Workers
from pinochle_sim.runner.workers import progress, workers
from pinochle_strategies.master import files
from pinochle_strategies.master.measuring import no_worse_than, unbeaten
from pinochle_strategies.master.nearest import starting_point
from pinochle_strategies.master.network import Master
from pinochle_strategies.master.practice import calls_tried
from pinochle_strategies.master.similarity import essentials
from pinochle_strategies.master.training import Plan, Trainer, round_size

METHOD = 2  # raise it when practice changes, so that what is in users' caches is fitted again
# A second course is taken only if the first leaves it unable to beat expert and book.
COURSES = (range(240), range(240, 720))  # of rounds
DECISIONS_IN_A_ROUND = 800_000  # roughly, in its playouts
# House rules change contracts more than card play, which a high rate would only unsettle.
FITTING_RATE, KINDS, TOGETHER = 0.0015, (0.3, 0.6, 0.1), 4


def fitted(start: Master, rules: Rules, origin: str) -> Master:
    """A master that has practised under these rules, and beats expert and book there."""
    # A game's length is the one that it knows, so that all lengths share one fitting.
    worth = max(rules.trick_points, 1) / max(start.rules.trick_points, 1)
    table = essentials(rules).changed(
        game_points=min(round(start.rules.game_points * worth), 10**8),
        game_hands=start.rules.game_hands,
    )
    first = replace(starting_point(start, table), origin=origin)
    return _fitted(first, table, origin)


@lru_cache(maxsize=16)  # masters are equal if their weights are, so the key needs the rest
def _fitted(first: Master, rules: Rules, origin: str) -> Master:
    key = repr((METHOD, first.digest, origin, rules.as_dict())).encode()
    folder = cache_folder("weights")
    path = folder and folder / f"{hashlib.sha256(key).hexdigest()[:24]}.npz"
    master, drafts = _saved(path, first)
    if master.rounds and not drafts:
        return master
    with _locked(path), workers() as crew:
        return _fit(first, path, crew)


def _saved(path: Path | None, first: Master) -> tuple[Master, files.Drafts]:
    """How far an earlier fitting got. If its file is missing or damaged, that is nowhere."""
    with suppress(PinochleError):
        if path:
            return files.load_with_drafts(path)
    return first, {}


def _save(path: Path | None, master: Master, drafts: files.Drafts | None = None) -> None:
    if path:
        try:
            files.save(master, path, drafts)
        except PinochleError:
            report_unusable(path.parent, "a file cannot be written there")


@contextmanager
def _locked(path: Path | None) -> Iterator[None]:
    """Wait for any other command that is making the same file."""
    lock = path and filelock.FileLock(path.with_suffix(".lock"), timeout=0.2)
    while lock and not lock.is_locked:
        try:
            lock.acquire()
        except filelock.Timeout:
            say_once("Waiting for another command, which is fitting master to the same rules...")
            stop_if_asked()
        except OSError:  # then both do the work, and each writes the same file whole
            break
    try:
        yield
    finally:
        if lock:
            lock.release()


def _plan(rules: Rules, calls: float) -> Plan:
    """Size the rounds to take about as long at every table. Each choice tried costs a playout."""
    before_play = calls_tried(calls) + 1 + rules.kitty_cards + 2 * rules.pass_cards
    tried = before_play + 2 if rules.has_auction else 15  # the rest are cards, in some rounds
    playout = rules.tricks * rules.seats + calls / 2
    return Plan(round_size(DECISIONS_IN_A_ROUND / (tried * playout)), TOGETHER, FITTING_RATE, KINDS)


def _fit(first: Master, path: Path | None, crew: Workers) -> Master:
    best, drafts = _saved(path, first)
    if best.rounds and not drafts:
        return best
    name, rules = first.name, first.rules
    say_once(f"Fitting {name} to these rules takes a minute or so; later runs start at once...")
    trainer = interruptibly(partial(Trainer, best, drafts))
    interruptibly(trainer.compile)
    plan = _plan(rules, trainer.calls)
    for course in (each for each in COURSES if each.stop >= best.rounds):
        label = f"Fitting {name}" + (" further" if course.start else "")
        with progress(label, len(course)) as advance:
            advance(trainer.master.rounds - course.start)
            while (played := trainer.master.rounds) < course.stop:
                stop_if_asked()
                trainer.practise(plan, (played - course.start) / len(course), crew)
                _save(path, replace(trainer.master, weights=first.weights), trainer.drafts())
                advance(plan.together)
            best = no_worse_than(first, trainer.master, crew)
            rivals = unbeaten(best, crew)
        if not rivals:
            _save(path, best)
            return best
    raise PinochleError(
        f"{name} has practised on {best.deals:,} deals under these rules, but is not shown to beat "
        f"{' or '.join(rivals)}, so it will not play or judge. Train it for longer with `pinochle "
        f"train --game {game_name(rules)} --start master --out mine.npz`, and use that file."
    )
