"""Keep compiled code in the user's cache folder, where a fault can cost only time.

numba's own cache goes stale when a function that is called changes, and trusts what it reads. Here
a file is named after all that its code was made from, is written whole, and carries a checksum.
"""

import hashlib
import pickle
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import llvmlite
import numba
from numba.core import serialize
from numba.core.registry import cpu_target

from pinochle_sim.cards import sets
from pinochle_sim.inputs.cache import cache_folder, others_can_write, report_unusable, say_once
from pinochle_sim.inputs.files import write_whole
from pinochle_sim.model import layout, state, strategy, view

CHECKSUM_BYTES = hashlib.sha256().digest_size
# Parts of the names of numba's settings that have no bearing on the code. Any other may have.
_HARMLESS = ("THREAD", "CUDA", "CACHE", "COLOR", "YAML", "WARN")


@cache
def _compiler() -> str:
    """A hash of what bears on all compiled code: the compiler, the table's layout, the machine."""
    sources = sorted(Path(__file__).parent.glob("*.py"))
    sources += [Path(sets.__file__), Path(layout.__file__)]
    facts = (
        [source.read_bytes() for source in sources],
        [record.FIELDS for record in (state.Deal, state.TableRules, state.Now)],
        (list(view.View.__annotations__), view.RENAMED, state.ALWAYS_SEATS),
        (sets.Cards.MEMBERS, strategy.MOST_PARAMETERS),
        (sys.version, numba.__version__, llvmlite.__version__),
        cpu_target.target_context.codegen().magic_tuple(),
    )
    return hashlib.sha256(repr(facts).encode()).hexdigest()


def _numba_settings() -> list[tuple[str, object]]:
    """Such as NUMBA_OPT. They are read each time, since a program can change them as it runs."""
    settings = ((name, value) for name, value in vars(numba.config).items() if name.isupper())
    return sorted(each for each in settings if not any(part in each[0] for part in _HARMLESS))


def code_folder() -> Path | None:
    """Where the code of this compiler, with these settings, is kept; None if nowhere."""
    key = hashlib.sha256(f"{_compiler()}{_numba_settings()}".encode())
    return cache_folder(key.hexdigest()[:16])


def _checksum(file: Path, contents: bytes) -> bytes:
    return hashlib.sha256(f"{file.parent.name}/{file.name}".encode() + contents).digest()


def load(name: str) -> Any:
    """What was kept under this name, or None if it is missing, damaged or open to others."""
    with suppress(OSError):
        if (folder := code_folder()) and not others_can_write(folder / name):
            data = (folder / name).read_bytes()
            if data[:CHECKSUM_BYTES] == _checksum(folder / name, data[CHECKSUM_BYTES:]):
                return pickle.loads(data[CHECKSUM_BYTES:])
    return None


def keep(name: str, code: Any) -> None:
    """Keep code for later runs, and say the first time whether that can be done."""
    if not (folder := code_folder()):
        return
    contents = serialize.dumps(code)
    try:
        write_whole(folder / name, _checksum(folder / name, contents) + contents, mode=0o600)
    except OSError as error:
        # Windows will not replace a file that another process is reading, but then it is there.
        if load(name) is None:
            report_unusable(folder.parent, error.strerror)
    else:
        say_once("Compiling for this machine; later runs start at once...")
