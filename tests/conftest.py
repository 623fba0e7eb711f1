import os
import subprocess
import sys

import pytest
from hypothesis import settings

from pinochle_strategies.catalog import all_tips

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
os.environ.pop("PINOCHLE_GAME", None)


@pytest.fixture(autouse=True)
def forget_users_tips():
    """A tip that one test defines must not turn up in another's listings."""
    before = dict(all_tips())
    yield
    all_tips().clear()
    all_tips().update(before)


@pytest.fixture
def command(tmp_path):
    """Run `pinochle ...` in a fresh process, in the test's own folder."""

    def run(*arguments, **options):
        line = [sys.executable, "-P", "-m", "pinochle", *map(str, arguments)]
        options = {"cwd": tmp_path, "capture_output": True, "encoding": "utf-8"} | options
        return subprocess.run(line, check=False, **options)

    return run
