"""A table of a game's rules that cannot be changed, since other rules may share it."""

from typing import Any, NoReturn, TypeVar

from pinochle_sim.inputs.errors import PinochleError

Value = TypeVar("Value")


class Frozen(dict[str, Value]):
    """A dict to read. Unlike a mapping proxy, it pickles and is written as JSON."""

    def _refuse(self, *arguments: object, **keywords: object) -> NoReturn:
        raise PinochleError(
            'Rules cannot be changed in place. Make new ones: rules.changed(meld={"run": 25}).'
        )

    __setitem__ = __delitem__ = __ior__ = _refuse
    clear = pop = popitem = setdefault = update = _refuse

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (dict(self),)
