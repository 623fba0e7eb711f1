import gc
import os
import shutil
import subprocess
import sys

import pytest
from hypothesis import settings
from playwright.sync_api import sync_playwright

from masters import skip_fitting  # noqa: F401
from pinochle_strategies.catalog import all_tips
from pinochle_strategies.players import PLAYERS
from pinochle_strategies.vocabulary.word import WORDS

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
os.environ.pop("PINOCHLE_GAME", None)
gc.set_threshold(1_000_000)  # compiling and replaying make many objects, and few of them garbage

# The longest files start first, so that the workers end together. The first two compile different
# games, and the rest then find those in the cache.
LONGEST = ("advice", "report", "agreement", "contract", "user_tips", "strength", "review", "master")


def pytest_collection_modifyitems(items):
    places = {f"test_{name}": place for place, name in enumerate(LONGEST)}
    items.sort(key=lambda item: places.get(item.path.stem, len(places)))


@pytest.fixture(autouse=True, scope="module")
def set_survivors_aside():
    """The compiler keeps millions of objects, and some libraries ask for a full collection."""
    gc.collect()
    gc.freeze()


@pytest.fixture(autouse=True)
def forget_users_tips():
    """A tip that one test defines must not turn up in another's listings."""
    before = [(known, dict(known)) for known in (all_tips(), PLAYERS.get(), WORDS.get())]
    yield
    for known, entries in before:
        known.clear()
        known.update(entries)


@pytest.fixture
def command(tmp_path):
    """Run `pinochle ...` in a fresh process, in the test's own folder."""

    def run(*arguments, **options):
        line = [sys.executable, "-P", "-m", "pinochle", *map(str, arguments)]
        options = {"cwd": tmp_path, "capture_output": True, "encoding": "utf-8"} | options
        return subprocess.run(line, check=False, **options)

    return run


@pytest.fixture(scope="module")
def browser():
    names = ("chromium", "chromium-browser", "google-chrome")
    program = next(filter(None, map(shutil.which, names)), None)
    if not program:
        assert os.environ.get("CI") != "true", "CI must have Chromium on its PATH"
        pytest.skip("No Chromium is on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)
