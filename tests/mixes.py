"""Seeded mixes of every house-rule key, near enough to real tables that each has its effect."""

import random

from referee.rules import DEFAULTS

CHOICES = {
    "game_hands": [1, 2, 3, 6],
    "must_beat": ["never", "trump", "always"],
    "first_lead": ["bidder", "left-of-dealer"],
    "all_pass": ["dealer", "redeal"],
    "throw_in": ["never", "hopeless", "allowed"],
    "misdeal_nines": [0, 4, 5, 6],
    "pass_cards": [0, 1, 2, 3, 4],
}
KITTIES = {"three-handed": [0, 3], "partnership": [0, 4]}


def mix_of_rules(game, seed):
    """A value for every key that the game has."""
    rng, usual = random.Random(f"{game} {seed}"), DEFAULTS[game]
    scale = 1 if game == "two-handed" else rng.choice([1, 1, 10])
    step = rng.choice([1, 2, 5]) if scale == 1 else rng.choice([5, 10])
    bid, points = usual.get("first_bid", 0) * scale, 50 if game == "double-deck" else 25

    def often_zero(most):
        return rng.choice([0, rng.randint(0, most * scale)])

    def worth(value):
        if isinstance(value, list):
            return sorted(map(worth, value)) if rng.random() < 0.8 else worth(value[0])
        return value * scale + rng.choice([0, 0, 1, 3])

    keys = {key: rng.random() < 0.5 for key, value in usual.items() if isinstance(value, bool)}
    keys |= {key: rng.choice(values) for key, values in CHOICES.items()}
    keys |= {
        "card_points": {rank: worth(value) for rank, value in usual["card_points"].items()}
        if rng.random() < 0.2
        else {rank: value * scale for rank, value in usual["card_points"].items()},
        "meld": {name: worth(value) for name, value in usual["meld"].items()},
        "last_trick": often_zero(10 if game == "two-handed" else 2),
        "game_points": often_zero(800 if game == "two-handed" else 4 * points),
        "kitty_cards": rng.choice(KITTIES.get(game, [0])),
        "bid_step": step,
        "first_bid": step * max(round(bid * rng.uniform(0.6, 1.5) / step), 1),
        "dropped_bid": step * round(bid * rng.choice([0, 0.8, 1, 1, 1.3]) / step),
        "steps_of_five_from": rng.choice([0, bid + rng.randint(-3, 12) * scale]),
        "minimum_meld": often_zero(points // 2),
        "bidder_minimum_meld": often_zero(points // 2),
        "bidder_minimum_points": rng.choice([0, often_zero(points + 2)]),
        "save_meld": often_zero(points // 2),
        "throw_in_bonus": often_zero(points),
    }
    if game == "two-handed":
        keys["meld"]["pinochle"] = rng.choice([40, [40, 300], [40, 80], [30, 30]])
    else:
        keys["meld"]["run_extra_card"] = often_zero(4)
    if game == "three-handed":
        keys |= three_handed_keys(keys, rng, scale)
    if keys.get("run_counts_as_marriage"):
        keys["meld"]["run_extra_card"] = 0
    return {key: keys[key] for key in usual}


def three_handed_keys(keys, rng, scale):
    """Stakes or none, and either pack, with the other keys made to fit."""
    lowest = min(keys["first_bid"], keys["dropped_bid"])
    stakes = [[lowest + step * 4 * scale, 1 + step**2] for step in range(rng.randint(1, 16))]
    fitted = {"stakes": stakes}
    if rng.random() < 0.6:
        fitted = {"stakes": [], "double_bete": False, "spades_double": False}
    if keys["double_pack"]:
        meld = {
            name: [*value, 2 * value[1], 3 * value[1]] if isinstance(value, list) else value
            for name, value in keys["meld"].items()
        }
        fitted |= {"kitty_cards": rng.choice([2, 5]), "misdeal_nines": 0, "meld": meld}
    return fitted
