"""Keep compiled code in the user's cache folder, where a fault can cost only time.

numba's own cache goes stale when a function that is called changes, and trusts what it reads. Here
a file is named after all that its code was made from, is written whole, and carries a checksum.
"""

import hashlib
import os
import pickle
import sys
import uuid
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import llvmlite
import numba
import platformdirs
from numba.core import serialize
from numba.core.registry import cpu_target

from pinochle_sim.cards import sets
from pinochle_sim.model import layout, state, strategy, view

CHECKSUM_BYTES = hashlib.sha256().digest_size
_said: set[str] = set()


@cache
def _compiler() -> str:
    """A hash of what bears on all compiled code: the compiler, the table's layout, the machine."""
    sources = sorted(Path(__file__).parent.glob("*.py"))
    sources += [Path(sets.__file__), Path(layout.__file__)]
    facts = (
        [source.read_bytes() for source in sources],
        [record.FIELDS for record in (state.Deal, state.TableRules, state.Now)],
        (list(view.View.__annotations__), view.RENAMED),
        (sets.Cards.MEMBERS, strategy.MOST_PARAMETERS),
        (sys.version, numba.__version__, llvmlite.__version__, numba.config.BOUNDSCHECK),
        cpu_target.target_context.codegen().magic_tuple(),
    )
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:16]


def cache_folder() -> Path:
    root = os.environ.get("PINOCHLE_CACHE") or platformdirs.user_cache_dir("pinochle-lab")
    return Path(root, _compiler())


def _checksum(name: str, contents: bytes) -> bytes:
    return hashlib.sha256(f"{_compiler()}/{name}".encode() + contents).digest()


def load(name: str) -> Any:
    """What was kept under this name, or None if it is missing or damaged."""
    with suppress(OSError):
        data = (cache_folder() / name).read_bytes()
        if data[:CHECKSUM_BYTES] == _checksum(name, data[CHECKSUM_BYTES:]):
            return pickle.loads(data[CHECKSUM_BYTES:])
    return None


def keep(name: str, code: Any) -> None:
    """Keep code for later runs, and say the first time whether that can be done."""
    contents, folder = serialize.dumps(code), cache_folder()
    draft = folder / f"{uuid.uuid4().hex}.draft"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(_checksum(name, contents) + contents)
        draft.replace(folder / name)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        # Windows will not replace a file that another process is reading, but then it is there.
        if load(name) is None:
            _say_once(
                "failed",
                f"Compiled code cannot be kept in {folder.parent} ({error.strerror}), so every run "
                "will compile. Set PINOCHLE_CACHE to a folder that can be written.",
            )
    else:
        _say_once("kept", "Compiling for this machine; later runs start at once...")


def _say_once(topic: str, news: str) -> None:
    if topic not in _said:
        _said.add(topic)
        print(news, file=sys.stderr, flush=True)
