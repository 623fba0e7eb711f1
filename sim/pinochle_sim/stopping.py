"""Let Ctrl-C reach worker threads, which Python never interrupts."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

_local = threading.local()


class Stopped(Exception):
    """The run that this thread works for has ended."""


@contextmanager
def stoppable(signal: threading.Event | None) -> Iterator[None]:
    """Within this block, `stop_if_asked` heeds the signal."""
    _local.signal = signal
    try:
        yield
    finally:
        _local.signal = None


def stop_if_asked() -> None:
    """Long loops call this every few milliseconds."""
    signal = getattr(_local, "signal", None)
    if signal and signal.is_set():
        raise Stopped
