import threading
import time
from functools import partial

from pinochle_sim.runner.ahead import in_another_process
from pinochle_sim.runner.threads import TASKS_FOR_A_JOB, Workers


def test_a_long_run_starts_no_more_threads_than_it_has_jobs():
    threads = Workers(2).map(lambda _: threading.current_thread(), range(10 * TASKS_FOR_A_JOB))
    assert len({*threads}) <= 2


def test_only_one_other_process_compiles_at_a_time():
    waiting = [partial(time.sleep, 60)]
    with in_another_process(waiting) as first:
        with in_another_process(waiting) as second:
            assert second is first
        assert first.poll() is None
    assert first.poll() is not None
