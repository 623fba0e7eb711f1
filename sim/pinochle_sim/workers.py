"""Run shards on this machine's cores, in order and in flat memory."""

from __future__ import annotations

import sys
import threading
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from typing import TypeVar

import joblib

from pinochle_sim.dealing import Count
from pinochle_sim.errors import whole_number
from pinochle_sim.stopping import stoppable

Task = TypeVar("Task")
Answer = TypeVar("Answer")

# joblib keeps finished answers until they are collected, so only so many are asked for at a time.
TASKS_IN_A_WAVE = 24  # for each job


@dataclass(frozen=True)
class Workers:
    """Threads on this machine, since the kernels release the GIL."""

    jobs: int

    def map(self, work: Callable[[Task], Answer], tasks: Iterable[Task]) -> Iterator[Answer]:
        """Yield the answer to each task, in the tasks' order."""
        stop = threading.Event()

        def unless_stopped(task: Task) -> Answer:
            with stoppable(stop):
                return work(task)

        parallel = joblib.Parallel(self.jobs, "threading", return_as="generator", batch_size=1)
        waiting = iter(tasks)
        while wave := list(islice(waiting, TASKS_IN_A_WAVE * self.jobs)):
            answers = parallel(map(joblib.delayed(unless_stopped), wave))
            try:
                for answer in answers:  # noqa: UP028 (`yield from` would close it with a warning)
                    yield answer
            except BaseException:
                stop.set()
                with warnings.catch_warnings(action="ignore"):  # about the cancelled tasks
                    answers.close()
                raise


@contextmanager
def workers(jobs: Count | None = None, scheduler: str | None = None) -> Iterator[Workers]:
    """The workers that --jobs and --scheduler ask for."""
    yield Workers(joblib.cpu_count() if jobs is None else whole_number("--jobs", jobs, 1, 1024))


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
