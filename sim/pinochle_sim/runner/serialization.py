"""Pack work for another machine, users' tips included.

Only source-level things travel. Compiled code lives at addresses that mean nothing to another
process, so a worker compiles, or loads from its own cache, whatever it is sent.
"""

import hashlib
import pickle
import sys
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from pinochle_sim.inputs.errors import PinochleError
from pinochle_sim.model.users_code import PACKAGES, pickled


@cache
def build() -> str:
    """What two machines must share to give the same rows, and to read each other's bytecode."""
    digest = hashlib.sha256()
    for spec in filter(None, map(find_spec, PACKAGES)):
        for path in sorted(Path(str(spec.origin)).parent.rglob("*.py"), key=Path.as_posix):
            digest.update(path.read_text("utf-8").encode())
    return f"build {digest.hexdigest()[:8]} on Python {sys.version_info[0]}.{sys.version_info[1]}"


def packed(thing: object) -> bytes:
    """One parcel. A user's tip that turns up twice in it is still one tip when unpacked."""
    try:
        return pickled(thing)
    except (pickle.PicklingError, TypeError) as error:
        raise PinochleError(
            f"Your tips or players cannot be sent to the cluster: {error}. Move them and their "
            "helpers to a file of their own."
        ) from None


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
