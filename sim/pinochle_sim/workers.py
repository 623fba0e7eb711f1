"""Run shards on this machine's cores or on a cluster, in order and in flat memory."""

from __future__ import annotations

import sys
import threading
import warnings
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from importlib.util import find_spec
from itertools import islice
from typing import Any, TypeVar

import joblib

from pinochle_sim.dealing import Count
from pinochle_sim.errors import PinochleError, whole_number
from pinochle_sim.stopping import interruptibly, stoppable

Task = TypeVar("Task")
Answer = TypeVar("Answer")
Call = tuple[Callable[..., Any], tuple[Any, ...], dict[str, Any]]

# joblib keeps finished answers until they are collected, so only so many are asked for at a time.
# Jobs idle at the end of a wave, so it is long: less so when there are many, to bound the memory.
TASKS_FOR_A_JOB, FEWEST_FOR_A_JOB, TASKS_IN_A_WAVE = 32, 4, 256


def in_waves(calls: Iterable[Call], jobs: int, backend: Callable[[], Any]) -> Generator[Any]:
    """Yield each call's answer, in order."""
    size = max(min(TASKS_FOR_A_JOB * jobs, TASKS_IN_A_WAVE), FEWEST_FOR_A_JOB * jobs)
    waiting = iter(calls)
    while wave := list(islice(waiting, size)):
        answers = joblib.Parallel(jobs, backend(), return_as="generator", batch_size=1)(wave)
        try:
            for answer in answers:  # noqa: UP028 (`yield from` would close it with a warning)
                yield answer
        finally:
            with warnings.catch_warnings(action="ignore"):  # about any cancelled tasks
                answers.close()


@dataclass(frozen=True)
class Workers:
    """Threads on this machine, since the kernels release the GIL."""

    jobs: int

    def map(self, work: Callable[[Task], Answer], tasks: Iterable[Task]) -> Iterator[Answer]:
        """Yield the answer to each task, in the tasks' order.

        On a cluster the work and the tasks are copied, so they must hold nothing compiled: send a
        `Match`, not a `Program`.
        """
        stop = threading.Event()

        def unless_stopped(task: Task) -> Answer:
            with stoppable(stop):
                return interruptibly(lambda: work(task))  # a single job runs on the main thread

        calls = map(joblib.delayed(unless_stopped), tasks)
        try:
            yield from in_waves(calls, self.jobs, lambda: "threading")
        finally:
            stop.set()


@contextmanager
def workers(jobs: Count | None = None, scheduler: str | None = None) -> Iterator[Workers]:
    """The workers that --jobs and --scheduler ask for. A cluster uses all the threads it has."""
    cores = joblib.cpu_count() if jobs is None else whole_number("--jobs", jobs, 1, 1024)
    if scheduler is None:
        yield Workers(cores)
        return
    if not scheduler.strip():
        raise PinochleError("--scheduler is empty. Give an address such as tcp://127.0.0.1:8786.")
    if not find_spec("distributed"):
        raise PinochleError(
            "--scheduler needs Dask. Install it with `pip install 'dask[distributed]'`, or install "
            "pinochle-lab with its [dask] extra."
        )
    from pinochle_sim.cluster import cluster

    with cluster(scheduler.strip()) as crew:
        yield crew


@contextmanager
def progress(label: str, total: int) -> Iterator[Callable[[int], None]]:
    """A progress bar on standard error, if that is a terminal. Yields the way to advance it."""
    if not sys.stderr.isatty():
        yield lambda done: None
        return
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(escape(label), total=total)
        yield lambda done: bar.advance(task, done)
