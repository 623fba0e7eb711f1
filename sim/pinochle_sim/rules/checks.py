"""Check the values in a rules file, one by one and against each other."""

from collections.abc import Mapping
from itertools import pairwise
from typing import Any

from pinochle_sim.inputs.calls import HIGHEST_BID
from pinochle_sim.inputs.errors import PinochleError, quoted
from pinochle_sim.inputs.names import canonical, look_up
from pinochle_sim.inputs.numbers import whole_number

Allowed = range | tuple[str, ...] | None
"""The numbers that a key takes, or its words, or None for true and false."""

Stakes = tuple[tuple[int, int], ...]
"""Bids, each with the units that it and those up to the next are worth."""

MOST_STAKES, MOST_UNITS = 16, 1_000
KITTIES = {"three-handed": 3, "partnership": 4}  # the one size that leaves equal hands
DOUBLE_PACK_KITTIES = (2, 5)
NINES_IN_THE_PACK = 8


def checked_value(key: str, value: Any, allowed: Allowed) -> int | str | bool:
    if isinstance(allowed, range):
        return whole_number(key, value, allowed[0], allowed[-1])
    if allowed:
        return look_up(f"{key} value", str(value), allowed)
    if canonical(str(value)) not in ("true", "false", "yes", "no"):
        raise PinochleError(f"{key} must be true or false, not {value!r}.")
    return canonical(str(value)) in ("true", "yes")


def checked_stakes(value: Any) -> Stakes:
    """A table of stakes, which is empty for none."""
    if value is None or value is False or canonical(str(value)) == "none":
        return ()
    if not isinstance(value, list | tuple) or not all(
        isinstance(pair, list | tuple) and len(pair) == 2 for pair in value
    ):
        raise PinochleError(
            "stakes must be pairs of a bid and its units, as in [[300, 1], [350, 2]], "
            f"not {quoted(value)}."
        )
    if len(value) > MOST_STAKES:
        raise PinochleError(f"stakes has {len(value)} pairs, and can have at most {MOST_STAKES}.")
    stakes = tuple(
        (
            whole_number("A bid in stakes", bid, 0, HIGHEST_BID),
            whole_number("The number of units in stakes", units, 1, MOST_UNITS),
        )
        for bid, units in value
    )
    for lower, higher in pairwise(stakes):
        if higher[0] <= lower[0] or higher[1] < lower[1]:
            raise PinochleError(
                f"stakes must rise, but {list(higher)} follows {list(lower)}. "
                "Give each bid once, from the lowest, and then its units."
            )
    return stakes


def refuse_contradictions(keys: Mapping[str, Any], seats: int) -> None:
    """Fail if a game cannot be played by these keys, which are all that it takes."""
    _check_bids(keys)
    _check_stakes(keys)
    _check_pack(keys, seats)
    _check_meld(keys)


def _check_bids(keys: Mapping[str, Any]) -> None:
    step = keys.get("bid_step", 1)
    if uneven := [key for key in ("first_bid", "dropped_bid") if keys.get(key, 0) % step]:
        found = " and ".join(f"{key} = {keys[key]}" for key in uneven)
        mends = " and ".join(f"{key} = {max(keys[key] // step, 1) * step}" for key in uneven)
        raise PinochleError(
            f"With bid_step = {step} every bid is a multiple of {step}, which rules out {found}. "
            f"Set {mends}, say, or change bid_step."
        )


def _check_stakes(keys: Mapping[str, Any]) -> None:
    if not (stakes := keys.get("stakes")):
        for key in filter(keys.get, ("double_bete", "spades_double")):
            raise PinochleError(
                f"{key} doubles a payment, and there are none without stakes. "
                f"Add some, as in stakes = [[{keys['first_bid']}, 1]], or set {key} = false."
            )
        return
    lowest_bids = ("first_bid", "dropped_bid") if keys["all_pass"] == "dealer" else ("first_bid",)
    if keys[key := min(lowest_bids, key=keys.__getitem__)] < stakes[0][0]:
        raise PinochleError(
            f"stakes begin at a bid of {stakes[0][0]}, so {key} = {keys[key]} has no worth. "
            f"Begin them at {keys[key]}, or raise {key}."
        )


def _check_pack(keys: Mapping[str, Any], seats: int) -> None:
    game, kitty = keys["game"], keys.get("kitty_cards", 0)
    if keys.get("double_pack"):
        if kitty not in DOUBLE_PACK_KITTIES:
            raise PinochleError(
                f"kitty_cards = {kitty} does not leave equal hands with double_pack. "
                "Set it to 2, for 26 cards each, or to 5, for 25."
            )
        if keys["misdeal_nines"]:
            raise PinochleError("With double_pack there are no nines. Remove misdeal_nines.")
    elif kitty and kitty != KITTIES[game]:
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


def _check_meld(keys: Mapping[str, Any]) -> None:
    if keys.get("run_counts_as_marriage") and keys["meld"]["run_extra_card"]:
        raise PinochleError(
            "run_counts_as_marriage and meld.run_extra_card both score the spare kings and queens "
            "beside a run. Set the first to false, or the second to 0."
        )
    game, pinochle = keys["game"], keys["meld"]["pinochle"]
    if game == "two-handed" and isinstance(pinochle, list) and pinochle[1] < pinochle[0]:
        raise PinochleError(
            f"meld.pinochle = {pinochle} would take points away for a second pinochle in {game}. "
            "Give the total for one, then the total for both, as in [40, 300]."
        )
