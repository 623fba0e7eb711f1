"""Run shards on a Dask cluster, through joblib's backend. It needs the `dask` extra."""

from __future__ import annotations

import logging
import pickle
import warnings
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, Future
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from typing import Any

import distributed
from joblib import delayed
from joblib._dask import DaskDistributedBackend

from pinochle_sim.inputs.errors import PinochleError
from pinochle_sim.runner.serialization import build, packed, work_on
from pinochle_sim.runner.threads import Answer, Task, Workers, in_waves

SECONDS_TO_CONNECT = 4
SECONDS_FOR_A_WORKER = 10


class _Backend(DaskDistributedBackend):  # type: ignore[misc]
    """joblib's backend, which by itself waits for ever on a task that Dask has given up."""

    def effective_n_jobs(self, n_jobs: int) -> int:
        return max(n_jobs, 2)  # given one job, joblib would do the work on this machine

    def submit(self, func: Any, callback: Any = None) -> Any:
        def report_failure(done: Future[Any]) -> None:
            if error := done.exception():
                callback(_given_up(error))

        if self.client.status != "running":
            raise _lost()
        future = super().submit(func, callback)
        future.add_done_callback(report_failure)
        return future

    def retrieve_result_callback(self, out: Any) -> Any:
        if isinstance(out, CancelledError):
            raise _lost()
        return super().retrieve_result_callback(out)


def _lost() -> PinochleError:
    return PinochleError(
        "The connection to the Dask scheduler was lost. Run the same command once it is back."
    )


def _given_up(error: BaseException) -> PinochleError:
    if isinstance(error, distributed.KilledWorker):
        return PinochleError(
            "One worker after another died on the same shard. See the workers' logs, and give "
            "them more memory or fewer threads."
        )
    cause = str(error).strip().partition("\n")[0] or type(error).__name__
    return PinochleError(
        f"The cluster cannot run this work ({cause}). "
        "Install the same pinochle-lab[dask] on the scheduler and on every worker."
    )


@dataclass(frozen=True)
class Cluster(Workers):
    """`jobs` is how many threads the cluster had at the start."""

    client: Any

    def map(self, work: Callable[[Task], Answer], tasks: Iterable[Task]) -> Iterator[Answer]:
        parcels = (packed((work, task)) for task in tasks)
        calls = (delayed(work_on)(parcel, build()) for parcel in parcels)
        with closing(in_waves(calls, self.jobs, _Backend(client=self.client))) as answers:
            for answer in answers:
                yield pickle.loads(answer)


@contextmanager
def _quietly() -> Iterator[None]:
    """Dask logs a traceback for failures that are reported here in a sentence."""
    loggers = [logging.getLogger(name) for name in ("distributed", "distributed.client")]
    levels = {logger: logger.level for logger in loggers}  # Dask gives each a level of its own
    for logger in loggers:
        logger.setLevel(logging.CRITICAL)
    try:
        yield
    finally:
        for logger, level in levels.items():
            logger.setLevel(level)


def _connect(address: str) -> Any:
    try:
        # What must match is checked with each parcel, so Dask's list of versions is only noise.
        with warnings.catch_warnings(action="ignore"):
            return distributed.Client(address, timeout=SECONDS_TO_CONNECT, set_as_default=False)
    except Exception as error:  # Dask has an error for each way in which an address can be wrong
        cause = "nothing answers there" if isinstance(error, OSError) else str(error)
        raise PinochleError(
            f"Cannot reach a Dask scheduler at {address}: {cause}. Start one with `dask scheduler` "
            "and give the address that it prints, such as tcp://127.0.0.1:8786."
        ) from None


@contextmanager
def cluster(address: str) -> Iterator[Cluster]:
    """The workers of the scheduler at this address."""
    with _quietly():
        client = _connect(address)
        try:
            try:
                client.wait_for_workers(1, timeout=SECONDS_FOR_A_WORKER)
            except TimeoutError:
                raise PinochleError(
                    f"The scheduler at {address} has no workers. Start some with "
                    f"`dask worker {address}`."
                ) from None
            yield Cluster(max(sum(client.nthreads().values()), 1), client)
        finally:
            with suppress(OSError):
                client.close(timeout=SECONDS_TO_CONNECT)
