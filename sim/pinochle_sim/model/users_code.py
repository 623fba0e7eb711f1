"""Pickle users' functions, whose modules may be on no disk but this one."""

import io
import marshal
import sys
import threading
from types import CodeType, FunctionType, ModuleType
from typing import Any

PACKAGES = ("pinochle", "pinochle_sim", "pinochle_strategies", "pinochle_analysis")
_LOCK = threading.RLock()  # cloudpickle's list of modules to send by value is global


def pickled(thing: object) -> bytes:
    """A pickle that carries the code of users' helpers and of what is in no module."""
    import cloudpickle

    by_value: list[ModuleType] = []

    def has_helpers(module: ModuleType) -> bool:
        return any(
            isinstance(each, FunctionType)
            and hasattr(each, "is_helper")
            and each.__module__ == module.__name__
            for each in vars(module).values()
        )

    class Pickler(cloudpickle.Pickler):  # type: ignore[misc]
        def reducer_override(self, each: object) -> Any:
            if isinstance(each, CodeType):  # or it would lose the name of its file
                return marshal.loads, (marshal.dumps(each),)
            module = sys.modules.get(each.__module__) if isinstance(each, FunctionType) else each
            if isinstance(module, ModuleType) and module.__name__.partition(".")[0] not in PACKAGES:
                is_listed = module.__name__ in cloudpickle.list_registry_pickle_by_value()
                if not is_listed and module.__name__ in sys.modules and has_helpers(module):
                    cloudpickle.register_pickle_by_value(module)
                    by_value.append(module)
            return super().reducer_override(each)

    file = io.BytesIO()
    with _LOCK:
        try:
            Pickler(file).dump(thing)
        finally:
            for module in by_value:
                cloudpickle.unregister_pickle_by_value(module)
    return file.getvalue()
