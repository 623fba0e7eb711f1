"""Settings of the whole process. The command owns its process; the library never changes these."""

import atexit
import gc
import io
import os
import sys


def prepare_process() -> None:
    """Make the standard streams safe to print to, and memory quicker to use."""
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:  # closed, or under pythonw
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: PTH123, SIM115
        elif isinstance(stream, io.TextIOWrapper):  # Windows' pipes default to no suit symbols
            stream.reconfigure(encoding="utf-8", errors="replace")
    # The compiler makes millions of lasting objects. Sweeping them takes a fifth of a first run.
    gc.set_threshold(100_000)
    # The sweep at exit takes a fifth of a short command, but closes the files that a plugin left.
    if not any(word.startswith("--plugin") for word in sys.argv):
        atexit.register(gc.freeze)
    # glibc gives freed memory back beyond twice the largest block that it has seen freed, up to
    # 32 MiB (mallopt(3)). Without this one, fresh pages take an eighth of a search's time.
    bytes(2**25 - 2**16)
