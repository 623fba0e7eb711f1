"""Workers: threads here, and a real Dask cluster on 127.0.0.1."""

import json
import logging
import os
import pickle
import socket
import subprocess
import sys
import threading
import time
from itertools import count
from logging.handlers import BufferingHandler

import pytest

import pinochle
from pinochle import PinochleError
from pinochle_sim.engine.cancellation import Stopped, stop_if_asked
from pinochle_sim.runner import serialization as parcels, workers as workers_module
from pinochle_sim.runner.threads import TASKS_FOR_A_JOB
from pinochle_sim.runner.workers import workers
from pinochle_sim.store.writing import RunWriter
from stored import assert_same_rows, small_shards  # noqa: F401

LOOPBACK_ONLY = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
SHARED_HELPER = """
from pinochle import TENS, helper

@helper
def tens_among(cards):
    return cards & TENS
"""
PLUGIN = """
import pinochle
from beside_the_plugin import tens_among

@pinochle.tip("play", ranges={"until": (0, 24)})
def lead_tens(view, cards, until=9):
    return tens_among(cards) if view.leading and view.trick < until else cards
"""
FAULTY = """
import pinochle
@pinochle.tip("play")
def divides(view, cards):
    return cards if 1 / (view.trick - 9) else pinochle.ACES
"""


@pytest.fixture
def start(tmp_path):
    """Start a Dask process, in a folder from which it can see none of the test's files."""
    processes, folder = [], tmp_path / "elsewhere"
    folder.mkdir()

    def start(program, *flags):
        line = [sys.executable, "-m", f"distributed.cli.dask_{program}", *LOOPBACK_ONLY, *flags]
        env = os.environ | {"DASK_TEMPORARY_DIRECTORY": str(folder)}
        processes.append(subprocess.Popen(line, cwd=folder, env=env))
        return processes[-1]

    yield start
    for process in processes:
        process.kill()
        process.wait()


def wait_until(is_so):
    for _ in range(1200):
        if is_so():
            return
        time.sleep(0.1)
    pytest.fail("It never happened.")


def killing(monkeypatch, process):
    """Kill the process once a few shards are written."""
    written, add = count(), RunWriter.add

    def add_and_kill(*arguments):
        if next(written) == 3:
            process.kill()
        add(*arguments)

    monkeypatch.setattr(RunWriter, "add", add_and_kill)


def users_strategies(folder, monkeypatch):
    """One tip from a plugin and one as typed in a notebook. Their files are then deleted."""
    folder.mkdir()
    sources = {"plugin": PLUGIN, "beside_the_plugin": SHARED_HELPER, "imported": SHARED_HELPER}
    for name, source in sources.items():
        (folder / f"{name}.py").write_text(source)
    from_plugin = pinochle.strategy("plain+lead-tens:until=5", plugin=folder / "plugin.py")
    monkeypatch.syspath_prepend(folder)
    cell = PLUGIN.replace("beside_the_plugin", "imported").replace("lead_tens", "typed_in")
    exec(cell, {"__name__": "__main__"})
    for name in sources:
        (folder / f"{name}.py").unlink()
    return [from_plugin, pinochle.strategy("book+typed-in")]


@pytest.mark.long
@pytest.mark.usefixtures("small_shards")
def test_a_cluster_gives_the_rows_of_a_local_run_whatever_dies(start, tmp_path, monkeypatch):
    """One test for a cluster's whole life, since each takes seconds to start."""
    from pinochle_sim.runner import cluster

    notice = tmp_path / "scheduler.json"
    scheduler = start("scheduler", "--port", "0", "--scheduler-file", str(notice))
    players = users_strategies(tmp_path / "mine", monkeypatch)

    def simulate(folder, **flags):
        return pinochle.simulate(players, deals=12_000, out=tmp_path / folder, **flags)

    local = simulate("local")
    wait_until(lambda: notice.exists() and notice.read_text().rstrip().endswith("}"))
    address = json.loads(notice.read_text())["address"]
    with monkeypatch.context() as patch, pytest.raises(PinochleError, match="has no workers"):
        patch.setattr(cluster, "SECONDS_FOR_A_WORKER", 0.2)
        simulate("nobody", scheduler=address)

    crew = [start("worker", address, "--no-nanny", "--nthreads", "1") for _ in range(2)]
    monkeypatch.setattr(cluster, "SECONDS_FOR_A_WORKER", 120)
    with workers(scheduler=address) as remote:
        remote.client.wait_for_workers(2, timeout=120)
        places = remote.map(lambda _: time.sleep(0.1) or os.getpid(), range(8))
        assert set(places) <= {worker.pid for worker in crew}
    assert simulate("whole", scheduler=address).figures == local.figures
    assert_same_rows(tmp_path / "whole", tmp_path / "local")

    (sentences := tmp_path / "ours.txt").write_text(
        "Lead a side ace.\nBefore trick 5, use shed-jacks."
    )
    for command, arguments in [
        (pinochle.compare, players),
        (pinochle.tips, [use.tip for use in players[0].uses if not use.tip.built_in]),
        (pinochle.tips, ["While the stock lasts, lead a spare jack."]),
        (pinochle.league, [[*players, "plain", f"book+{sentences}"]]),
    ]:
        here, there = (command(*arguments, deals=600, scheduler=to) for to in (None, address))
        assert here.to_dict() == there.to_dict()

    bot = pinochle.player(decisions=["play"])(lambda turn: turn.legal[-1])
    for folder, to in (("bot here", None), ("bot there", address)):
        pinochle.simulate(
            [bot, "book"], deals=5, decisions=True, out=tmp_path / folder, scheduler=to
        )
    assert_same_rows(tmp_path / "bot there", tmp_path / "bot here")

    with monkeypatch.context() as patch:
        killing(patch, crew[0])
        simulate("worker killed", scheduler=address)
    assert crew[0].wait(timeout=60) != 0
    assert_same_rows(tmp_path / "worker killed", tmp_path / "local")

    (tmp_path / "faulty.py").write_text(FAULTY)
    with pytest.raises(PinochleError, match=r"raised an error \(.*faulty\.py, line 5\)"):
        pinochle.simulate(
            "plain+divides", plugin=tmp_path / "faulty.py", deals=9, scheduler=address
        )

    with workers(scheduler=address) as remote:
        assert list(remote.map(lambda _: os.getpid(), [0])) == [crew[1].pid]
        with pytest.raises(ZeroDivisionError):
            list(remote.map(lambda number: 1 / number, [1, 0]))
        with monkeypatch.context() as patch, pytest.raises(PinochleError, match="same release"):
            patch.setattr(cluster, "build", lambda: "another build")
            list(remote.map(abs, [1]))
        # To the cluster, a function from this file is one from a package that it lacks.
        with monkeypatch.context() as patch, pytest.raises(PinochleError, match="cannot run this"):
            patch.setattr(cluster, "work_on", killing)
            list(remote.map(abs, [1]))

    logged = BufferingHandler(capacity=1000)
    monkeypatch.setattr(logging.getLogger("distributed"), "handlers", [logged])
    with monkeypatch.context() as patch, pytest.raises(PinochleError, match="was lost"):
        killing(patch, scheduler)
        simulate("scheduler killed", scheduler=address)
    assert not logged.buffer
    simulate("scheduler killed")
    assert_same_rows(tmp_path / "scheduler killed", tmp_path / "local")


def test_a_scheduler_that_does_not_answer_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr("pinochle_sim.runner.cluster.SECONDS_TO_CONNECT", 0.3)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))  # ours, and not listening
        address = f"tcp://127.0.0.1:{closed.getsockname()[1]}"
        with pytest.raises(PinochleError, match=f"Cannot reach a Dask scheduler at {address}"):
            pinochle.simulate(deals=10, scheduler=address, out=tmp_path / "run")
    assert not list(tmp_path.iterdir())


def test_a_scheduler_needs_an_address_and_dask(monkeypatch):
    monkeypatch.setattr(workers_module, "find_spec", lambda name: None)
    with pytest.raises(PinochleError, match=r"takes an address .* not ''"):
        pinochle.simulate(scheduler=" ")
    with pytest.raises(PinochleError, match=r"needs Dask.*pip install"):
        pinochle.simulate(scheduler="tcp://127.0.0.1:0")


def test_tips_keep_their_identity_in_a_parcel():
    @pinochle.tip("play")
    def mine(view, cards):
        return cards

    book, own = pinochle.strategy("book"), pinochle.strategy("plain+mine")
    sent_book, one, other = pickle.loads(parcels.packed([book, own, own.uses[0].tip]))
    assert sent_book == book
    assert one.uses[0].tip is other is not mine


@pytest.mark.parametrize("jobs", [1, 3])
def test_answers_come_in_order_and_tasks_are_drawn_only_as_needed(jobs):
    tasks = count()
    with workers(jobs) as crew:
        answers = crew.map(lambda task: task * task, tasks)
        assert [next(answers) for _ in range(200)] == [task * task for task in range(200)]
        answers.close()
    assert next(tasks) <= 200 + TASKS_FOR_A_JOB * jobs


def test_a_failure_stops_the_tasks_that_are_running():
    began, stopped = threading.Event(), threading.Event()

    def work(fails):
        if fails:
            began.wait(60)
            raise PinochleError("bad tip")
        began.set()
        try:
            wait_until(stop_if_asked)
        except Stopped:
            stopped.set()

    with workers(2) as crew, pytest.raises(PinochleError, match="bad tip"):
        list(crew.map(work, [False, True]))
    assert stopped.wait(60)
