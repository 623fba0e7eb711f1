"""Write a hand of `replay --json` as a text record."""

import json
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from pinochle_sim.cards.names import SUITS, in_order
from pinochle_sim.history.seats import seat_names
from pinochle_sim.history.tags import Tag
from pinochle_sim.rules.house import STANDARD, Rules
from pinochle_sim.rules.naming import UNSAVED, game_name

NOT_PLAYED = ("thrown-in", "no-marriage", "void")
Record = Mapping[str, Any]


def as_text(record: Record, rules: Rules, players: Sequence[str] = ()) -> str:
    """A record that names its own rules. `players` are by side, or by seat."""
    seats = enumerate(seat_names(rules) if players else ())
    named = [Tag(name, players[seat % len(players)]) for seat, name in seats]
    return "".join(f"{tag}\n" for tag in [*_rules(rules), *named, *tags_of(record, rules)])


def _rules(rules: Rules) -> list[Tag]:
    """A shipped rule set by its name; other house rules as the keys that differ, in TOML."""
    if (name := game_name(rules)) != UNSAVED:
        return [Tag("Game", name)]
    usual = _flat(STANDARD[rules.game])
    if rules.double_pack:  # which brings defaults of its own
        usual = _flat(STANDARD[rules.game].changed(double_pack=True)) | {"double_pack": "false"}
    changes = [f"{key} = {value}" for key, value in _flat(rules).items() if value != usual[key]]
    return [Tag("Game", rules.game), Tag("Rules", ", ".join(changes))]


def _flat(rules: Rules) -> dict[str, str]:
    keys = rules.as_dict()
    for table in ("card_points", "meld"):
        keys |= {f"{table}.{key}": value for key, value in keys.pop(table).items()}
    return {key: json.dumps(value).replace('"', "'") for key, value in keys.items()}


def tags_of(record: Record, rules: Rules) -> Iterator[Tag]:
    """The tags for all that happened. A hand that is None is not known."""
    letters = [name[0] for name in seat_names(rules)]
    opener = (record["dealer"] + 1) % rules.seats
    if record.get("totals"):
        yield Tag("Score", " ".join(map(str, record["totals"])))
    if record.get("hands_left"):
        yield Tag("HandsLeft", str(record["hands_left"]))
    yield Tag("Deal", "S:" + " ".join(map(_by_suit, record["hands"])))
    if rules.has_auction:
        yield Tag("Auction", letters[opener], 0, _rounds(record.get("bids") or [], opener, rules))
    elif not record.get("tricks"):
        yield Tag("Dealer", letters[record["dealer"]])
    for name in ("upcard", "stock", "kitty", "trump", "buried"):
        if (value := record.get(name)) and (name != "trump" or rules.has_auction):
            yield Tag(name.title(), value if isinstance(value, str) else " ".join(value))
    for cards, places in zip(record.get("passed") or [], (2, 0), strict=False):
        if cards and record.get("bidder") is not None:
            giver = letters[(record["bidder"] + places) % rules.seats]
            yield Tag("Passed", f"{giver}:{' '.join(cards)}")
    if record.get("outcome") in NOT_PLAYED:
        yield Tag("Outcome", record["outcome"])
    if tricks := record.get("tricks"):
        if _might_be_columns(tricks, rules):
            yield Tag("Order", "played")
        lines = [_trick(trick, trick is tricks[-1], rules) for trick in tricks]
        yield Tag("Play", letters[tricks[0]["leader"]], 0, [(0, line) for line in lines])


def _by_suit(hand: Sequence[str] | None) -> str:
    suits = ("".join(card[0] for card in in_order(hand or ()) if card[1] == suit) for suit in SUITS)
    return ".".join(suits) if hand else "-"


def _rounds(bids: Sequence[Record], opener: int, rules: Rules) -> list[tuple[int, str]]:
    """The auction, a round to a line, with a dash for each seat that is out."""
    words: list[str] = []
    for call in bids:
        words += ["-"] * ((call["seat"] - opener - len(words)) % rules.seats)
        words.append(str(call["bid"] or "Pass"))
    return [(0, " ".join(words[at : at + rules.seats])) for at in range(0, len(words), rules.seats)]


def _trick(trick: Record, is_last: bool, rules: Rules) -> str:
    words = list(trick["cards"])
    if dix := trick.get("dix"):
        words += ["dix"] * (1 + (dix["points"] > rules.meld_points("dix", 1)))
    if trick.get("meld"):
        words += ["meld", *trick["meld"]["cards"]]
    elif is_last and "meld_points" in trick:
        words += ["meld", "none"]
    return " ".join(words)


def _might_be_columns(tricks: Sequence[Record], rules: Rules) -> bool:
    """Whether a reader might take these tricks for a column to a seat, and find that legal too."""
    shifts = [trick["leader"] - tricks[0]["leader"] for trick in tricks]
    cards = [list(enumerate(trick["cards"])) for trick in tricks]
    by_column = Counter(pair for trick in cards for pair in trick)
    by_seat = Counter(
        ((place + shift) % rules.seats, card)
        for trick, shift in zip(cards, shifts, strict=True)
        for place, card in trick
    )
    return any(shifts) and (by_column == by_seat or len(tricks) < rules.tricks)
