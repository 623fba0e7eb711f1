"""Let Ctrl-C answer at once. Python interrupts neither worker threads nor compiled code."""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager
from contextvars import copy_context
from typing import TypeVar

Answer = TypeVar("Answer")

_local = threading.local()


class Stopped(Exception):
    """The run that this thread works for has ended."""


@contextmanager
def stoppable(signal: threading.Event | None) -> Iterator[None]:
    """Within this block, `stop_if_asked` heeds the signal."""
    outer, _local.signal = getattr(_local, "signal", None), signal
    try:
        yield
    finally:
        _local.signal = outer


def stop_if_asked() -> None:
    """Long loops call this every few milliseconds."""
    signal = getattr(_local, "signal", None)
    if signal and signal.is_set():
        raise Stopped


def interruptibly(work: Callable[[], Answer]) -> Answer:
    """Do the work on another thread, so that the main one is free to hear Ctrl-C.

    LLVM can hold a thread for seconds, and swallows an interrupt that lands in its callbacks.
    """
    if threading.current_thread() is not threading.main_thread():
        return work()
    answer, stop = Future[Answer](), threading.Event()

    def run() -> None:
        try:
            with stoppable(stop):
                answer.set_result(work())
        except BaseException as error:
            answer.set_exception(error)

    try:
        threading.Thread(target=copy_context().run, args=[run], daemon=True).start()
        while not answer.done():
            wait([answer], timeout=0.1)  # on Windows, a wait without end is deaf to Ctrl-C
    finally:
        stop.set()
    return answer.result()
