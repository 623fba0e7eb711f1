"""The four games, and every house rule with its default and its limits."""

import json
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import Any

from pinochle_sim.cards.names import CARDS, RANK_NAMES
from pinochle_sim.inputs.calls import HIGHEST_BID as HIGHEST_BID
from pinochle_sim.inputs.errors import PinochleError
from pinochle_sim.inputs.names import canonical, known_keys, look_up
from pinochle_sim.inputs.numbers import whole_number
from pinochle_sim.rules.bids import legal_bid_after, legal_bid_up_to
from pinochle_sim.rules.checks import (
    DOUBLE_PACK_KITTIES,
    KITTIES,
    Allowed,
    Stakes,
    checked_stakes,
    checked_value,
    refuse_contradictions,
)
from pinochle_sim.rules.frozen import Frozen
from pinochle_sim.rules.writing import limits_of, rules_file

# With these limits a hand scores under 500,000 either way, so 1,000 hands fit in 32 bits.
MOST_POINTS = 1_000
MOST_MELD = 10_000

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
MELD_KEYS = (*MELDS, "run_extra_card")
CARD_POINTS = tuple(reversed(RANK_NAMES.values()))
MUST_BEAT = ("never", "trump", "always")
THROWING_IN = ("never", "hopeless", "allowed")
PARTNERSHIPS = ("double-deck", "partnership")
AUCTION_GAMES = ("three-handed", *PARTNERSHIPS)
GAMES = ("two-handed", *AUCTION_GAMES)

MeldValue = int | tuple[int, ...]


def _key(
    meaning: str, default: object, allowed: Allowed = None, games: tuple[str, ...] = AUCTION_GAMES
) -> Any:
    return field(default=default, metadata={"meaning": meaning, "allowed": allowed, "games": games})


_SCORES = range(HIGHEST_BID + 1)
_WITHOUT_NINES = tuple(card for card in CARDS if card[0] != "9")
_BIDS = range(1, HIGHEST_BID + 1)
_SINGLE = tuple(KITTIES)  # the auction games that are played with one deck
_THREE = ("three-handed",)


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
    steps_of_five_from: int = _key(
        "Bids above this go five steps at a time; 0 for never", 0, _SCORES
    )
    bid_must_be_exceeded: bool = _key("Reaching the bid exactly is not enough", False)
    marriage_to_name_trump: bool = _key("The bidder needs a marriage in trump", False)
    first_lead: str = _key("Who leads to the first trick", "bidder", ("bidder", "left-of-dealer"))
    lead_trump_first: bool = _key("The first lead must be a trump", False)
    minimum_meld: int = _key("A side's meld under this counts as 0", 0, _SCORES)
    bidder_minimum_points: int = _key("Trick points that the bidder needs", 0, _SCORES)
    save_meld: int = _key("Trick points that defenders need to keep their meld", 1, _SCORES)
    keep_points_when_unsaved: bool = _key("Defenders who lose their meld keep their points", True)
    pass_cards: int = _key("Cards passed to the bidder and back", 0, range(5), PARTNERSHIPS)
    kitty_cards: int = _key("Cards in the kitty; the hands must be equal", 0, range(6), _SINGLE)
    bid_step: int = _key("Every bid is a multiple of this", 1, range(1, MOST_POINTS + 1))
    all_pass: str = _key("If no one bids: stuck with it, or void", "dealer", ("dealer", "redeal"))
    misdeal_nines: int = _key("So many nines void the deal; 0 for never", 0, range(9), _SINGLE)
    throw_in: str = _key("When the bidder gives up after the meld", "never", THROWING_IN)
    bidder_minimum_meld: int = _key("With less meld the bidder's side throws in", 0, _SCORES)
    throw_in_keeps_meld: bool = _key("Defenders score their meld when it is thrown in", True)
    throw_in_bonus: int = _key("What else they score then", 0, _SCORES)
    no_marriage_keeps_meld: bool = _key("Defenders meld when the bidder has no marriage", False)
    trick_saves_meld: bool = _key("Any trick saves the defenders' meld", False)
    one_bid_each: bool = _key("Each seat calls once, and the highest bid wins", False)
    bury_any: bool = _key("The bidder may bury aces and trump, and shows them", False)
    defenders_meld: bool = _key("Defenders show and score meld", True)
    run_counts_as_marriage: bool = _key("Beside a spare royal marriage, a run's counts too", False)
    double_pack: bool = _key("Play with the 80 cards of double deck", False, None, _THREE)
    stakes: Stakes = _key("Play for units, by the bid", (), None, _THREE)  # noqa: RUF009
    double_bete: bool = _key("A bidder who plays and is set pays twice", False, None, _THREE)
    spades_double: bool = _key("Payments double when spades are trump", False, None, _THREE)

    def __post_init__(self) -> None:
        for table in ("card_points", "meld"):
            object.__setattr__(self, table, Frozen(getattr(self, table)))

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        """Kept, as rules key many caches. Unlike `hash`, it stays true in another process."""
        return zlib.crc32(json.dumps(self.as_dict(), sort_keys=True).encode())

    @cached_property
    def has_auction(self) -> bool:
        return self.game in AUCTION_GAMES

    @cached_property
    def seats(self) -> int:
        return {"two-handed": 2, "three-handed": 3}.get(self.game, 4)

    @cached_property
    def sides(self) -> int:
        return 3 if self.game == "three-handed" else 2

    @property
    def copies(self) -> int:
        """How many of each card the pack has."""
        return 4 if self.game == "double-deck" or self.double_pack else 2

    @property
    def pack(self) -> tuple[str, ...]:
        """Every card of the pack, duplicates included."""
        return (_WITHOUT_NINES if self.copies == 4 else CARDS) * self.copies

    @property
    def hand_size(self) -> int:
        return self.tricks if self.has_auction else 12

    @property
    def kitty_size(self) -> int:
        return self.kitty_cards

    @cached_property
    def tricks(self) -> int:
        return ((80 if self.copies == 4 else 48) - self.kitty_size) // self.seats

    @cached_property
    def trick_points(self) -> int:
        """All the trick points in one hand."""
        return self.last_trick + sum(self.card_points[RANK_NAMES[card[0]]] for card in self.pack)

    @property
    def usual_trick_points(self) -> int:
        """Those of the standard game with this pack. Tips count in its points."""
        return STANDARD["double-deck" if self.double_pack else self.game].trick_points

    @property
    def score_unit(self) -> str:
        """What a score counts: "points", or with stakes "units"."""
        return "units" if self.stakes else "points"

    @property
    def score_scale(self) -> int:
        """The size of a hand's scores: its trick points, or five of the lowest stake."""
        return 5 * self.stakes[0][1] if self.stakes else max(self.trick_points, 1)

    @property
    def title(self) -> str:
        """The game with its players and pack, as every output for people names it."""
        players = f"{self.seats} players" + (" in 2 partnerships" if self.seats == 4 else "")
        house = "" if self == STANDARD[self.game] else ", house rules"
        house = ", for stakes" if self.stakes else house
        return f"{self.game} Pinochle ({players}, {len(self.pack)} cards{house})"

    def meld_points(self, meld: str, times: int) -> int:
        """The total for holding a meld so many times (`marriage`: within one suit)."""
        value = self.meld[meld]
        return value * times if isinstance(value, int) else (0, *value)[times]

    def lowest_bid_after(self, bid: int) -> int:
        """The lowest bid that may follow this one, or open the auction after 0."""
        return legal_bid_after(bid, self)

    def highest_bid_up_to(self, limit: int) -> int:
        """The highest legal bid that is at most this, or 0 if there is none."""
        bid = legal_bid_up_to(min(limit, HIGHEST_BID), self)
        return bid if bid >= self.first_bid else 0

    def is_legal_bid(self, bid: int) -> bool:
        """Whether this number may be bid, if nothing higher has been."""
        return 0 < bid == self.highest_bid_up_to(bid)

    def as_dict(self) -> dict[str, Any]:
        """Every key that this game takes, shaped like a rules file."""
        keys = {key: getattr(self, key) for key in KEYS if self.game in KEYS[key]["games"]}
        if "stakes" in keys:
            keys["stakes"] = [list(pair) for pair in self.stakes]
        meld = {name: v if isinstance(v, int) else list(v) for name, v in self.meld.items()}
        return {"game": self.game, **keys, "card_points": dict(self.card_points), "meld": meld}

    def to_toml(self) -> str:
        """A commented rules file that loads back unchanged."""
        comments = {k: f"{v['meaning']} ({limits_of(v['allowed'])})" for k, v in KEYS.items()}
        comments["stakes"] = f"{KEYS['stakes']['meaning']} (as in [[300, 1], [350, 2]], or [])"
        lists = "A list" if self.has_auction else "For the pinochle, a list"
        comments["card_points"] = f"What each card counts in a trick (0 to {MOST_POINTS:,})"
        comments["meld"] = (
            f"What each meld scores (0 to {MOST_MELD:,}). "
            f"{lists} gives the totals for holding one, two, ..."
        )
        return rules_file(self.title, self.as_dict(), comments)

    def changed(self, **changes: object) -> "Rules":
        """These rules with some keys changed, each checked as it would be in a rules file."""
        checked: dict[str, Any] = {}
        changes = known_keys("key", changes, [*KEYS, "card_points", "meld"])
        base = self._with_pack(changes.pop("double_pack")) if "double_pack" in changes else self
        for key, value in changes.items():
            if key == "card_points":
                checked[key] = dict(self.card_points) | {
                    rank: whole_number(f"card_points.{rank}", points, 0, MOST_POINTS)
                    for rank, points in _table(key, value, CARD_POINTS).items()
                }
            elif key == "meld":
                checked[key] = dict(base.meld) | {
                    meld: base._meld_value(meld, points)
                    for meld, points in _table(key, value, MELD_KEYS).items()
                }
            else:
                self._refuse_outside(KEYS[key]["games"], key)
                checked[key] = (
                    checked_stakes(value)
                    if key == "stakes"
                    else checked_value(key, value, KEYS[key]["allowed"])
                )
        changed = replace(base, **checked)
        for meld, points in changed.meld.items():  # a list may have been meant for the other pack
            changed._meld_value(meld, points)
        refuse_contradictions(changed.as_dict(), self.seats)
        return changed

    def _with_pack(self, double_pack: object) -> "Rules":
        """A change of pack changes the kitty and the melds too, if they stood at their defaults."""
        self._refuse_outside(_THREE, "double_pack")
        if checked_value("double_pack", double_pack, None) == self.double_pack:
            return self
        single, kitty = STANDARD[self.game], DOUBLE_PACK_KITTIES[0]
        double = replace(single, meld=STANDARD["double-deck"].meld, kitty_cards=kitty)
        old, new = (double, single) if self.double_pack else (single, double)
        kitty = new.kitty_cards if self.kitty_cards == old.kitty_cards else self.kitty_cards
        own = {name: points for name, points in self.meld.items() if points != old.meld[name]}
        meld = {**new.meld, **own}
        return replace(self, double_pack=not self.double_pack, kitty_cards=kitty, meld=meld)

    def _refuse_outside(self, games: tuple[str, ...], key: str) -> None:
        if self.game not in games:
            raise PinochleError(
                f"{key} does not apply to {self.game}, only to {', '.join(games)}. Remove it."
            )

    def _meld_value(self, meld: str, value: Any) -> MeldValue:
        key = f"meld.{meld}"
        self._refuse_outside(GAMES if meld in MELDS else AUCTION_GAMES, key)
        if not isinstance(value, list | tuple):
            return whole_number(key, value, 0, MOST_MELD)
        if meld not in MELDS:
            raise PinochleError(f"{key} must be one number, which each such card scores.")
        if not self.has_auction and meld != "pinochle":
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
    extras = {"run_extra_card": 0} if game in AUCTION_GAMES else {}
    return Rules(game, card_points, dict(zip(MELDS, meld, strict=True)) | extras, **keys)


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
            kitty_cards=3,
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
