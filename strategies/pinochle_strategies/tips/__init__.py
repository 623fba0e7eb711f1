"""The built-in tips. Importing a module registers those in it."""

from pinochle_strategies.tips import (
    at_random,
    beginner,
    bidding,
    discarding,
    found_bidding,
    found_play,
    found_stock,
    meld_retention,
    trick_play,
    two_handed_play,
)

__all__ = [
    "at_random",
    "beginner",
    "bidding",
    "discarding",
    "found_bidding",
    "found_play",
    "found_stock",
    "meld_retention",
    "trick_play",
    "two_handed_play",
]
