"""What each meld is made of, and the count of a whole hand at once."""

from functools import cache

from .rules import SUITS

MELD_CLASS = {
    "run": "A",
    "royal_marriage": "A",
    "marriage": "A",
    "dix": "A",
    "aces_around": "B",
    "kings_around": "B",
    "queens_around": "B",
    "jacks_around": "B",
    "pinochle": "C",
}


@cache
def all_melds(trump):
    """Every meld as (name, cards). The run comes first, to have first call on its marriage."""
    trump = trump or "-"  # with no trump, the melds that need it ask for cards that do not exist
    return [
        ("run", [rank + trump for rank in "ATKQJ"]),
        ("royal_marriage", ["K" + trump, "Q" + trump]),
        *[("marriage", ["K" + suit, "Q" + suit]) for suit in SUITS if suit != trump],
        ("dix", ["9" + trump]),
        ("aces_around", ["A" + suit for suit in SUITS]),
        ("kings_around", ["K" + suit for suit in SUITS]),
        ("queens_around", ["Q" + suit for suit in SUITS]),
        ("jacks_around", ["J" + suit for suit in SUITS]),
        ("pinochle", ["QS", "JD"]),
    ]


def count_meld(cards, trump, rules):
    """The hand's total, and how many it holds of every meld key, zeros included."""
    unused = {meld_class: list(cards) for meld_class in "ABC"}
    total = 0
    times = dict.fromkeys(MELD_CLASS, 0)
    for name, needed in all_melds(trump):
        pool = unused[MELD_CLASS[name]]
        held = min(map(pool.count, needed))
        for card in needed * held:
            pool.remove(card)
        if name == "run" and held and (extra := rules["meld"].get("run_extra_card")):
            for card in [card for card in pool if card in ("K" + trump, "Q" + trump)]:
                pool.remove(card)
                total += extra
        if name == "royal_marriage" and held and rules.get("run_counts_as_marriage"):
            held += times["run"]
        times[name] += held
        total += worth(rules["meld"][name], held)
    return total, times


def worth(value, held):
    if isinstance(value, int):
        return value * held
    return value[held - 1] if held else 0
