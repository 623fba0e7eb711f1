"""The workers that --jobs and --scheduler ask for, and the bar that shows their progress."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.util import find_spec

import joblib

from pinochle_sim.inputs.arguments import JOBS
from pinochle_sim.inputs.errors import PinochleError, quoted
from pinochle_sim.inputs.numbers import Count, whole_number
from pinochle_sim.runner.threads import Workers


def cores(jobs: Count | None) -> int:
    """How many of this machine's cores --jobs allows."""
    jobs = JOBS.get() if jobs is None else jobs
    return int(joblib.cpu_count()) if jobs is None else whole_number("--jobs", jobs, 1, 1024)


@contextmanager
def workers(jobs: Count | None = None, scheduler: str | None = None) -> Iterator[Workers]:
    """The workers that --jobs and --scheduler ask for. A cluster uses all the threads it has."""
    here = Workers(cores(jobs))
    if scheduler is None:
        yield here
        return
    if not isinstance(scheduler, str) or not scheduler.strip():
        raise PinochleError(
            f"--scheduler takes an address such as tcp://127.0.0.1:8786, not {quoted(scheduler)}."
        )
    if not find_spec("distributed"):
        raise PinochleError(
            "--scheduler needs Dask. Install it with `pip install 'dask[distributed]'`, or install "
            "pinochle-lab with its [dask] extra."
        )
    from pinochle_sim.runner.cluster import cluster

    with cluster(scheduler.strip()) as remote:
        yield remote


@contextmanager
def progress(label: str, total: int) -> Iterator[Callable[[int], None]]:
    """A progress bar on standard error, if that is a terminal. Yields the way to advance it."""
    if not (sys.stderr and sys.stderr.isatty()):
        yield lambda done: None
        return
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(escape(label), total=total)
        yield lambda done: bar.advance(task, done)
