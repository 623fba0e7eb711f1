"""Run shards on this machine's cores, in order and in flat memory."""

import threading
import warnings
from collections.abc import Callable, Generator, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any, TypeVar

import joblib

from pinochle_sim.engine.cancellation import interruptibly, stoppable

Task = TypeVar("Task")
Answer = TypeVar("Answer")
Delayed = tuple[Callable[..., Any], tuple[Any, ...], dict[str, Any]]

# joblib keeps finished answers until they are collected, so only so many are asked for at a time.
# Jobs idle at the end of a wave, so it is long: less so when there are many, to bound the memory.
TASKS_FOR_A_JOB, FEWEST_FOR_A_JOB, TASKS_IN_A_WAVE = 32, 4, 256


def in_waves(calls: Iterable[Delayed], jobs: int, backend: Any) -> Generator[Any]:
    """Yield each call's answer, in order."""
    size = max(min(TASKS_FOR_A_JOB * jobs, TASKS_IN_A_WAVE), FEWEST_FOR_A_JOB * jobs)
    waiting = iter(calls)
    # The same threads serve every wave: new ones would each be given memory of their own.
    with joblib.Parallel(jobs, backend, return_as="generator", batch_size=1) as parallel:
        while wave := list(islice(waiting, size)):
            answers = parallel(wave)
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
            yield from in_waves(calls, self.jobs, "threading")
        finally:
            stop.set()
