"""Times `simulate` for each request that it reads. It also runs on the release, so it keeps to
the public names."""

import json
import sys
import tempfile
import time

import pinochle


def seconds(stored=False, **keywords):
    """Threads that help a single job are not free, so its time is at least the processor's."""
    with tempfile.TemporaryDirectory() as folder:
        clock, processor = time.perf_counter(), time.process_time()
        pinochle.simulate(out=folder if stored else None, **keywords)
        clock, processor = time.perf_counter() - clock, time.process_time() - processor
    return max(clock, processor) if keywords["jobs"] == 1 else clock


if __name__ == "__main__":
    print(pinochle.__file__, flush=True)
    for request in sys.stdin:
        print(seconds(**json.loads(request)), flush=True)
