"""Pack work for another machine, users' tips included.

Only source-level things travel. Compiled code lives at addresses that mean nothing to another
process, so a worker compiles, or loads from its own cache, whatever it is sent.
"""

import hashlib
import io
import pickle
import sys
import threading
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType
from typing import Any

import cloudpickle

from pinochle_sim.compiler.inspection import helpers_of
from pinochle_sim.inputs.errors import PinochleError
from pinochle_sim.model.strategy import Tip

PACKAGES = ("pinochle_sim", "pinochle_strategies", "pinochle_analysis")
_LOCK = threading.Lock()  # cloudpickle's list of modules to send by value is global


@cache
def build() -> str:
    """What two machines must share to give the same rows, and to read each other's bytecode."""
    digest = hashlib.sha256()
    for spec in filter(None, map(find_spec, PACKAGES)):
        for path in sorted(Path(str(spec.origin)).parent.rglob("*.py"), key=Path.as_posix):
            digest.update(path.read_text("utf-8").encode())
    return f"build {digest.hexdigest()[:8]} on Python {sys.version_info[0]}.{sys.version_info[1]}"


def _built_in_tip(module: str, name: str) -> Any:
    return getattr(import_module(module), name)


class _Packer(cloudpickle.Pickler):  # type: ignore[misc]
    def __init__(self, file: io.BytesIO) -> None:
        super().__init__(file)
        self.by_value: list[ModuleType] = []

    def reducer_override(self, thing: object) -> Any:
        if isinstance(thing, Tip) and thing.built_in:
            # Tips compare by identity, so a built-in one must arrive as the worker's own.
            function = thing.functions[thing.stages[0]]
            if getattr(sys.modules.get(function.__module__), function.__name__, None) is thing:
                return _built_in_tip, (function.__module__, function.__name__)
        elif isinstance(thing, Tip):
            for function in thing.functions.values():
                for used in helpers_of(function):
                    self._send_by_value(str(used.__module__))
        return super().reducer_override(thing)

    def _send_by_value(self, name: str) -> None:
        """A module that the user imported helpers from may be on no disk but this one."""
        is_ours = name.partition(".")[0] in PACKAGES
        is_listed = name in cloudpickle.list_registry_pickle_by_value()
        if name in sys.modules and not is_ours and not is_listed:
            cloudpickle.register_pickle_by_value(sys.modules[name])
            self.by_value.append(sys.modules[name])


def packed(thing: object) -> bytes:
    """One parcel. A user's tip that turns up twice in it is still one tip when unpacked."""
    file = io.BytesIO()
    packer = _Packer(file)
    with _LOCK:
        try:
            packer.dump(thing)
        except (pickle.PicklingError, TypeError) as error:
            raise PinochleError(
                f"Your tips cannot be sent to the cluster: {error}. Move them and their helpers "
                "to a file of their own."
            ) from None
        finally:
            for module in packer.by_value:
                cloudpickle.unregister_pickle_by_value(module)
    return file.getvalue()


def work_on(parcel: bytes, senders_build: str) -> bytes:
    """On a worker: unpack a function and its task, and pack the answer."""
    if senders_build != build():
        raise PinochleError(
            f"A worker has pinochle-lab {build()}, but this is {senders_build}, so their rows "
            "could differ. Install the same release and Python on both, and restart the workers."
        )
    try:
        work, task = pickle.loads(parcel)
    except ImportError as error:
        raise PinochleError(
            f"Your tips use {error.name}, which a worker lacks. Install it on every worker."
        ) from None
    return packed(work(task))
