"""This checkout and the release, each run in processes of its own."""

import io
import json
import os
import subprocess
import sys
import time
from functools import cached_property
from pathlib import Path
from zipfile import ZipFile

ROOT = Path(__file__).resolve().parents[1]
RELEASE = "73e0d0f"


class Version:
    """The project's sources in one folder. Both use this environment's libraries."""

    def __init__(self, root):
        self.root = root
        folders = (root, root / "sim", root / "strategies", root / "analysis")
        self.environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, folders))}

    def command(self, *words, **environment):
        """Seconds for a whole command, with Python's start."""
        line, start = (
            [sys.executable, "-P", "-m", "pinochle", *map(str, words)],
            time.perf_counter(),
        )
        done = subprocess.run(line, capture_output=True, env=self.environment | environment)
        if done.returncode:
            sys.exit(f"{' '.join(line)} failed in {self.root}:\n{done.stderr.decode()}")
        return time.perf_counter() - start

    def simulate(self, players, game, deals, jobs=1, stored=False):
        """Seconds for the whole of `simulate`, in a process that has already started."""
        request = {"players": players, "game": game, "deals": deals, "jobs": jobs, "stored": stored}
        print(json.dumps(request), file=self._worker.stdin, flush=True)
        return float(self._worker.stdout.readline() or sys.exit(f"{request} failed"))

    @cached_property
    def _worker(self):
        worker = subprocess.Popen(
            [sys.executable, "-P", Path(__file__).with_name("worker.py")],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            env=self.environment | {"POLARS_MAX_THREADS": "1"},
        )
        if Path(worker.stdout.readline().strip()).parent != self.root / "pinochle":
            sys.exit(f"The package that was imported is not the one in {self.root}.")
        return worker


def released():
    """The release, taken out of git the first time."""
    root = ROOT / ".venv" / f"release-{RELEASE}"
    if not root.exists():
        line = ["git", "-C", ROOT, "archive", "--format=zip", RELEASE]
        archive = subprocess.run(line, capture_output=True)
        if archive.returncode:
            sys.exit(f"The release, {RELEASE}, is not in this clone. Run: git fetch --unshallow")
        draft = root.with_suffix(".draft")
        ZipFile(io.BytesIO(archive.stdout)).extractall(draft)
        draft.rename(root)
    return Version(root)
