"""Compare two tables' rules by what matters to the play of a hand."""

from dataclasses import replace
from fractions import Fraction
from functools import cache
from math import gcd
from typing import Any

from pinochle_sim.rules.endings import possible_outcomes
from pinochle_sim.rules.house import MELDS, STANDARD, Rules

NOT_SCORES = ("pass_cards", "kitty_cards", "misdeal_nines")  # every other number is one


def essentials(rules: Rules) -> Rules:
    """Rules whose every hand goes as under these, with all that cannot matter made standard."""
    standard, outcomes = STANDARD[rules.game], possible_outcomes(rules)
    has_nines = any(card[0] == "9" for card in rules.pack)
    card_points = {**rules.card_points, "nine": rules.card_points["nine"] * has_nines}
    least = gcd(rules.last_trick, *card_points.values()) or 1  # trick points come in these
    meld_scores = rules.defenders_meld and not rules.stakes  # for the defenders
    save_meld = standard.save_meld if rules.stakes else rules.save_meld
    is_idle = {
        "game_points": True,
        "game_hands": True,
        "beat_suit_after_ruff": rules.must_beat != "always",
        "throw_in_keeps_meld": "thrown-in" not in outcomes or not meld_scores,
        "throw_in_bonus": "thrown-in" not in outcomes or bool(rules.stakes),
        "no_marriage_keeps_meld": "no-marriage" not in outcomes or not meld_scores,
        "keep_points_when_unsaved": save_meld <= least,
        "trick_saves_meld": save_meld == 0 or bool(rules.stakes),
        "bury_any": not rules.kitty_cards,
    }
    keys: dict[str, Any] = {key: getattr(standard, key) for key in is_idle if is_idle[key]}
    if rules.all_pass == "redeal":
        keys["dropped_bid"] = rules.first_bid
    if rules.has_auction:
        keys["save_meld"] = -(-save_meld // least) * least
    meld = dict(rules.meld)
    for name in MELDS:
        one, times = rules.meld_points(name, 1), range(1, rules.copies + 1)
        if all(rules.meld_points(name, each) == each * one for each in times):
            meld[name] = one
    meld["dix"] = meld["dix"] if has_nines else 0
    return replace(rules, card_points=card_points, meld=meld, **keys)


@cache
def _proportions(rules: Rules) -> dict[str, object]:
    """Every essential key, with scores as shares of a hand's trick points."""

    def share(value: object) -> object:
        if isinstance(value, list):
            return [share(each) for each in value]
        return Fraction(value, max(rules.trick_points, 1)) if type(value) is int else value

    keys = essentials(rules).as_dict()
    del keys["game_points"], keys["game_hands"]
    for table in ("card_points", "meld"):
        keys |= {f"{table}.{name}": value for name, value in keys.pop(table).items()}
    # Stakes that are all twice as high are the same game.
    keys["stakes"] = [[bid, Fraction(units, rules.stakes[0][1])] for bid, units in rules.stakes]
    return {key: value if key in NOT_SCORES else share(value) for key, value in keys.items()}


def differences(one: Rules, other: Rules) -> int:
    """How many rules differ, between two tables of one game, in a way that can matter to a hand.

    There are none if the length of a game differs, or if every score is ten times as large.
    """
    theirs = _proportions(other)
    return sum(value != theirs[key] for key, value in _proportions(one).items())
