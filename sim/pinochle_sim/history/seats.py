"""Seats by the points of the compass."""

from pinochle_sim.inputs.errors import PinochleError, quoted
from pinochle_sim.rules.house import Rules

COMPASS = ("South", "West", "North", "East")
LONGEST_NAME = 60  # of a player; the rest is cut off
_SEATED = {2: ("South", "North"), 3: ("South", "West", "East"), 4: COMPASS}


def seat_names(rules: Rules) -> tuple[str, ...]:
    """Each seat's name, from seat 0 and clockwise."""
    return _SEATED[rules.seats]


def parse_seat(typed: object, rules: Rules) -> int:
    """A seat, from its letter, name or number."""
    names = seat_names(rules)
    for seat, name in enumerate(names):
        if str(typed).strip().lower() in (str(seat), name.lower(), name[0].lower()):
            return seat
    raise PinochleError(
        f"{quoted(str(typed))} is no seat in {rules.game}. "
        f"The seats are {', '.join(name[0] for name in names)}, or 0 to {len(names) - 1}."
    )
