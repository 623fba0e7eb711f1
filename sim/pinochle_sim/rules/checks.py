"""Check the values in a rules file, one by one and against each other."""

from collections.abc import Mapping
from typing import Any

from pinochle_sim.inputs.errors import PinochleError
from pinochle_sim.inputs.names import canonical, look_up
from pinochle_sim.inputs.numbers import whole_number

Allowed = range | tuple[str, ...] | None
"""The numbers that a key takes, or its words, or None for true and false."""

KITTIES = {"three-handed": 3, "partnership": 4}  # the one size that leaves equal hands
NINES_IN_THE_PACK = 8


def checked_value(key: str, value: Any, allowed: Allowed) -> int | str | bool:
    if isinstance(allowed, range):
        return whole_number(key, value, allowed[0], allowed[-1])
    if allowed:
        return look_up(f"{key} value", str(value), allowed)
    if canonical(str(value)) not in ("true", "false", "yes", "no"):
        raise PinochleError(f"{key} must be true or false, not {value!r}.")
    return canonical(str(value)) in ("true", "yes")


def refuse_contradictions(keys: Mapping[str, Any], seats: int) -> None:
    """Fail if a game cannot be played by these keys, which are all that it takes."""
    game, step = keys["game"], keys.get("bid_step", 1)
    if uneven := [key for key in ("first_bid", "dropped_bid") if keys.get(key, 0) % step]:
        found = " and ".join(f"{key} = {keys[key]}" for key in uneven)
        mends = " and ".join(f"{key} = {max(keys[key] // step, 1) * step}" for key in uneven)
        raise PinochleError(
            f"With bid_step = {step} every bid is a multiple of {step}, which rules out {found}. "
            f"Set {mends}, say, or change bid_step."
        )
    kitty = keys.get("kitty_cards", 0)
    if kitty and kitty != KITTIES[game]:
        raise PinochleError(
            f"kitty_cards = {kitty} does not leave equal hands in {game}. "
            f"Set it to {KITTIES[game]}, or to 0 for no kitty."
        )
    sure_nines = -((kitty - NINES_IN_THE_PACK) // seats)  # someone is always dealt so many
    if 0 < keys.get("misdeal_nines", 0) <= sure_nines:
        raise PinochleError(
            f"misdeal_nines = {keys['misdeal_nines']} makes every deal void in {game} with "
            f"kitty_cards = {kitty}. Set it to {sure_nines + 1} or more, or to 0 for no misdeals."
        )
    pinochle = keys["meld"]["pinochle"]
    if game == "two-handed" and isinstance(pinochle, list) and pinochle[1] < pinochle[0]:
        raise PinochleError(
            f"meld.pinochle = {pinochle} would take points away for a second pinochle in {game}. "
            "Give the total for one, then the total for both, as in [40, 300]."
        )
