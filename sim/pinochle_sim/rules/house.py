"""The four games, and every house rule with its default and its limits."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any

from pinochle_sim.cards.names import CARDS, RANK_NAMES
from pinochle_sim.inputs.errors import PinochleError
from pinochle_sim.inputs.names import canonical, known_keys, look_up
from pinochle_sim.inputs.numbers import whole_number

# With these limits a hand scores under 500,000 either way, so 1,000 hands fit in 32 bits.
MOST_POINTS = 1_000
MOST_MELD = 10_000
HIGHEST_BID = 100_000

MELDS = (
    "run",
    "royal_marriage",
    "marriage",
    "dix",
    "aces_around",
    "kings_around",
    "queens_around",
    "jacks_around",
    "pinochle",
)
CARD_POINTS = tuple(reversed(RANK_NAMES.values()))
MUST_BEAT = ("never", "trump", "always")
AUCTION_GAMES = ("three-handed", "double-deck", "partnership")
GAMES = ("two-handed", *AUCTION_GAMES)

MeldValue = int | tuple[int, ...]


def _key(
    meaning: str,
    default: object,
    allowed: range | tuple[str, ...] | None = None,
    games: tuple[str, ...] = AUCTION_GAMES,
) -> Any:
    return field(default=default, metadata={"meaning": meaning, "allowed": allowed, "games": games})


_SCORES = range(HIGHEST_BID + 1)
_BIDS = range(1, HIGHEST_BID + 1)


@dataclass(frozen=True)
class Rules:
    """A game and its house rules. Make one with `rules()`; change one with `changed()`."""

    game: str
    card_points: Mapping[str, int]
    meld: Mapping[str, MeldValue]
    last_trick: int = _key("Points for the last trick", 1, range(MOST_POINTS + 1), GAMES)
    must_beat: str = _key("When you must beat the winning card", "always", MUST_BEAT, GAMES)
    game_points: int = _key("The score that ends a game; 0 for none", 0, range(10**8 + 1), GAMES)
    game_hands: int = _key("The most hands in a game", 50, range(1, 1001), GAMES)
    beat_suit_after_ruff: bool = _key("Beat the suit led even after it is trumped", False)
    first_bid: int = _key("The lowest opening bid", 25, _BIDS)
    dropped_bid: int = _key("The dealer's bid when all the others pass", 25, _SCORES)
    steps_of_five_from: int = _key("Bids above this go in fives; 0 for never", 0, _SCORES)
    bid_must_be_exceeded: bool = _key("Reaching the bid exactly is not enough", False)
    marriage_to_name_trump: bool = _key("The bidder needs a marriage in trump", False)
    first_lead: str = _key("Who leads to the first trick", "bidder", ("bidder", "left-of-dealer"))
    lead_trump_first: bool = _key("The first lead must be a trump", False)
    minimum_meld: int = _key("A side's meld under this counts as 0", 0, _SCORES)
    bidder_minimum_points: int = _key("Trick points that the bidder needs", 0, _SCORES)
    save_meld: int = _key("Trick points that defenders need to keep their meld", 1, _SCORES)
    keep_points_when_unsaved: bool = _key("Defenders who lose their meld keep their points", True)
    pass_cards: int = _key("Cards passed to the bidder and back", 0, range(5), ("partnership",))

    def __hash__(self) -> int:
        return hash(repr(self))

    @property
    def has_auction(self) -> bool:
        return self.game in AUCTION_GAMES

    @property
    def seats(self) -> int:
        return {"two-handed": 2, "three-handed": 3}.get(self.game, 4)

    @property
    def sides(self) -> int:
        return 3 if self.game == "three-handed" else 2

    @property
    def copies(self) -> int:
        """How many of each card the pack has."""
        return 4 if self.game == "double-deck" else 2

    @property
    def pack(self) -> tuple[str, ...]:
        """Every card of the pack, duplicates included."""
        nines = self.game != "double-deck"
        return tuple(card for card in CARDS if nines or card[0] != "9") * self.copies

    @property
    def hand_size(self) -> int:
        return {"three-handed": 15, "double-deck": 20}.get(self.game, 12)

    @property
    def kitty_size(self) -> int:
        return 3 if self.game == "three-handed" else 0

    @property
    def tricks(self) -> int:
        return (len(self.pack) - self.kitty_size) // self.seats

    @property
    def trick_points(self) -> int:
        """All the trick points in one hand."""
        return self.last_trick + sum(self.card_points[RANK_NAMES[card[0]]] for card in self.pack)

    @property
    def title(self) -> str:
        """The game with its players and pack, as every output for people names it."""
        players = f"{self.seats} players" + (" in 2 partnerships" if self.seats == 4 else "")
        house = "" if self == STANDARD[self.game] else ", house rules"
        return f"{self.game} Pinochle ({players}, {len(self.pack)} cards{house})"

    def meld_points(self, meld: str, times: int) -> int:
        """The total for holding a meld so many times (`marriage`: within one suit)."""
        value = self.meld[meld]
        return value * times if isinstance(value, int) else (0, *value)[times]

    def as_dict(self) -> dict[str, Any]:
        """Every key that this game takes, shaped like a rules file."""
        keys = {key: getattr(self, key) for key in KEYS if self.game in KEYS[key]["games"]}
        meld = {name: v if isinstance(v, int) else list(v) for name, v in self.meld.items()}
        return {"game": self.game, **keys, "card_points": dict(self.card_points), "meld": meld}

    def to_toml(self) -> str:
        """A commented rules file that loads back unchanged."""
        keys = self.as_dict()
        lines = [
            f"# {self.title}",
            "# Change what differs at your table; delete the rest if you like.",
        ]
        lines += [f'game = "{self.game}"', ""]
        for key in (key for key in keys if key in KEYS):
            allowed = KEYS[key]["allowed"] or ("true", "false")
            limits = f"{allowed[0]} to {allowed[-1]:,}" if isinstance(allowed, range) else None
            limits = limits or " | ".join(map(str, allowed))
            lines += [f"# {KEYS[key]['meaning']} ({limits})", f"{key} = {json.dumps(keys[key])}"]
        totals = " A list gives the totals for holding one, two, ..." if self.has_auction else ""
        comments = {
            "card_points": f"# What each card counts in a trick (0 to {MOST_POINTS:,})",
            "meld": f"# What each meld scores (0 to {MOST_MELD:,}).{totals}",
        }
        for table, comment in comments.items():
            lines += ["", comment, f"[{table}]"]
            lines += [f"{key} = {value}" for key, value in keys[table].items()]
        return "\n".join(lines) + "\n"

    def changed(self, **changes: object) -> "Rules":
        """These rules with some keys changed, each checked as it would be in a rules file."""
        checked: dict[str, Any] = {}
        for key, value in known_keys("key", changes, [*KEYS, "card_points", "meld"]).items():
            if key == "card_points":
                checked[key] = dict(self.card_points) | {
                    rank: whole_number(f"card_points.{rank}", points, 0, MOST_POINTS)
                    for rank, points in _table(key, value, CARD_POINTS).items()
                }
            elif key == "meld":
                checked[key] = dict(self.meld) | {
                    meld: self._meld_value(f"meld.{meld}", points)
                    for meld, points in _table(key, value, MELDS).items()
                }
            else:
                checked[key] = self._value(key, value)
        return replace(self, **checked)

    def _value(self, key: str, value: Any) -> object:
        games, allowed = KEYS[key]["games"], KEYS[key]["allowed"]
        if self.game not in games:
            raise PinochleError(
                f"{key} does not apply to {self.game}, only to {', '.join(games)}. Remove it."
            )
        if isinstance(allowed, range):
            return whole_number(key, value, allowed[0], allowed[-1])
        if allowed:
            return look_up(f"{key} value", str(value), allowed)
        if canonical(str(value)) not in ("true", "false", "yes", "no"):
            raise PinochleError(f"{key} must be true or false, not {value!r}.")
        return canonical(str(value)) in ("true", "yes")

    def _meld_value(self, key: str, value: Any) -> MeldValue:
        if not isinstance(value, list | tuple):
            return whole_number(key, value, 0, MOST_MELD)
        if not self.has_auction:
            raise PinochleError(f"{key} must be one number: two-handed lays melds one at a time.")
        if len(value) != self.copies:
            raise PinochleError(
                f"{key} lists {len(value)} totals, but the {self.game} pack has {self.copies} of "
                f"each card. Give {self.copies} totals, or one number for each such meld."
            )
        return tuple(whole_number(key, total, 0, MOST_MELD) for total in value)


KEYS = {each.name: each.metadata for each in fields(Rules) if each.metadata}


def _table(name: str, table: object, valid: tuple[str, ...]) -> dict[str, Any]:
    # In TOML a key added at the end of a file lands in the last table, which is easy to miss.
    for typed in table if isinstance(table, Mapping) else ():
        if canonical(str(typed)).replace("-", "_") in ("game", *KEYS):
            raise PinochleError(f"{typed} stands under [{name}]. Move it above the first [table].")
    return known_keys(f"[{name}] key", table, valid)


def _standard(game: str, points: tuple[int, ...], meld: list[MeldValue], **keys: Any) -> Rules:
    card_points = dict(zip(CARD_POINTS, points, strict=True))
    return Rules(game, card_points, dict(zip(MELDS, meld, strict=True)), **keys)


_COUNTERS = (1, 1, 1, 0, 0, 0)
_SINGLE_DECK: list[MeldValue] = [(15, 150), 4, 2, 1, (10, 100), (8, 80), (6, 60), (4, 40), (4, 30)]
_DOUBLE_DECK: list[MeldValue] = [
    (15, 150, 225, 300),
    4,
    2,
    0,
    (10, 100, 150, 200),
    (8, 80, 120, 160),
    (6, 60, 90, 120),
    (4, 40, 60, 80),
    (4, 30, 60, 90),
]
STANDARD = {
    rules.game: rules
    for rules in (
        _standard(
            "two-handed",
            (11, 10, 4, 3, 2, 0),
            [150, 40, 20, 10, 100, 80, 60, 40, 40],
            last_trick=10,
            must_beat="never",
            game_points=1000,
        ),
        _standard(
            "three-handed",
            _COUNTERS,
            _SINGLE_DECK,
            game_hands=8,
            first_bid=26,
            steps_of_five_from=30,
        ),
        _standard(
            "double-deck",
            _COUNTERS,
            _DOUBLE_DECK,
            last_trick=2,
            game_hands=5,
            first_bid=51,
            dropped_bid=50,
            steps_of_five_from=60,
            save_meld=20,
        ),
        _standard("partnership", _COUNTERS, _SINGLE_DECK, game_points=150, pass_cards=4),
    )
}


def rules_from_dict(keys: Mapping[str, Any]) -> Rules:
    """Rules from the contents of a rules file: a game, and the keys that differ."""
    changes = known_keys("key", keys, ["game", *KEYS, "card_points", "meld"])
    if "game" not in changes:
        raise PinochleError('The game is not named. Begin with a line like game = "double-deck".')
    return STANDARD[look_up("game", str(changes.pop("game")), GAMES)].changed(**changes)
