"""Read the hands of a file: text records, or lines of `replay --json`."""

import json
import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, Field, ValidationError

from pinochle_sim.cards.notation import read_sequence
from pinochle_sim.history.checking import Ending
from pinochle_sim.history.from_tags import check_record
from pinochle_sim.history.grouping import read_tags
from pinochle_sim.history.history import History
from pinochle_sim.history.seats import LONGEST_NAME, seat_names
from pinochle_sim.history.tags import Tag, first, on_line, refusal
from pinochle_sim.history.writing import tags_of
from pinochle_sim.inputs.arguments import within_limit
from pinochle_sim.inputs.errors import PinochleError, quoted
from pinochle_sim.inputs.names import look_up
from pinochle_sim.model.layout import ByTrick
from pinochle_sim.rules.house import GAMES, Rules
from pinochle_sim.rules.loading import RULE_SETS, Game, load_rules

MOST_HANDS, LONGEST_RULES = 500, 5_000


@dataclass(frozen=True)
class Written:
    """One hand of a file."""

    history: History
    line: int  # where it starts
    players: tuple[str, ...]  # by seat; empty where no name is given
    in_columns: bool  # its tricks were read with a column for each seat
    ending: Ending | None
    stated_score: tuple[int, ...] | None = None  # as a line of JSON gives it


def read_hands(given: str | Sequence[Mapping[str, Any]], game: Game = None) -> list[Written]:
    """Each hand, checked against its rules. `game` overrides the rules that a record names."""
    chosen = None if game is None else load_rules(game)
    if isinstance(given, str) and not re.match(r'[\s\ufeff\[]*\{\s*"\w+"\s*:', given):
        return list(_from_text(_within_limit(read_tags(given)), chosen))
    lines = _json_lines(given) if isinstance(given, str) else enumerate(given, 1)
    return [_from_json(line, record, chosen) for line, record in _within_limit(lines)]


def _within_limit(found: Iterable[Any]) -> list[Any]:
    """The hands as a list, unless there are none or too many."""
    if not (hands := list(islice(found, MOST_HANDS + 1))):
        raise PinochleError(
            'There is no hand here. A record has tags such as [Deal "S:..."]; to see one, run '
            "pinochle replay --game partnership --record."
        )
    if len(hands) > MOST_HANDS:
        raise PinochleError(f"That is too many hands. Give at most {MOST_HANDS} at a time.")
    return hands


def _from_text(hands: list[list[Tag]], chosen: Rules | None) -> Iterator[Written]:
    named: list[Tag] = []
    for tags in hands:
        named = tags if first(tags, "Game") else named  # a game is named once for all that follow
        rules = _rules_of(tags + named, chosen)
        players = (first(tags, name) for name in seat_names(rules))
        names = tuple(tag.value[:LONGEST_NAME] if tag else "" for tag in players)
        (history, ending, _), in_columns = check_record(tags, rules)
        yield Written(history, tags[0].line, names, in_columns, ending)


def _rules_of(tags: list[Tag], chosen: Rules | None) -> Rules:
    if game := first(tags, "Game"):
        with on_line(game.line):  # never a file's name: a record may be a stranger's
            name = " ".join(re.sub("(?i)pinochle", " ", game.value).split())
            rules = load_rules(look_up("game", name, [*GAMES, *RULE_SETS]))
        if chosen and chosen.game != rules.game:
            cause = f"This is a hand of {rules.game}, not of {chosen.game}. Leave out --game."
            raise refusal(game.line, cause)
    else:
        deal = first(tags, "Deal")
        sizes = (
            [len(re.findall("10|[9JQKTA]", hand)) for hand in deal.value.upper().split()]
            if deal
            else []
        )
        rules = chosen or _by_shape(max(sizes, default=0), bool(first(tags, "Auction")))
    if chosen or not (house := first(tags, "Rules")):
        return chosen or rules
    with on_line(house.line):
        typed = re.sub("[“”„‘’]", "'", within_limit("Rules", house.value, LONGEST_RULES))
        try:
            keys = tomllib.loads(f"keys = {{{typed}}}", parse_float=str)["keys"]
        except (ValueError, RecursionError):
            example = "first_bid = 20, must_beat = 'trump', meld.run = [25, 250]"
            cause = f'Cannot read {quoted(house.value)}. Give each key once: [Rules "{example}"].'
            raise PinochleError(cause) from None
        return rules.changed(**keys)


def _by_shape(hand_size: int, has_auction: bool) -> Rules:
    """With no game named, the default; or another, if only that one deals such hands."""
    default = load_rules()
    if has_auction and hand_size in (25, 26) and not default.double_pack:
        return load_rules("three-handed-double").changed(kitty_cards=80 - 3 * hand_size)
    games = {15: "three-handed", 20: "double-deck", 12: "partnership"} if has_auction else {}
    game = games.get(hand_size, default.game) if has_auction else "two-handed"
    return default if game == default.game or hand_size not in (12, 15, 20) else load_rules(game)


def _json_lines(text: str) -> Iterator[tuple[int, Any]]:
    decoder, place, line = json.JSONDecoder(), 0, 1
    while found := re.compile(r"[^\s\ufeff]").search(text, place):
        line += text.count("\n", place, found.start())
        try:
            value, place = decoder.raw_decode(text, found.start())
        except (ValueError, RecursionError) as error:
            cause = f"This is not valid JSON: {getattr(error, 'msg', 'it is too big or too deep')}."
            mend = "Give whole lines of replay's JSON."
            raise refusal(getattr(error, "lineno", line), f"{cause} {mend}") from None
        yield from ((line, each) for each in (value if isinstance(value, list) else [value]))
        line += text.count("\n", found.start(), place)


def _one_card(typed: str) -> str:
    if len(cards := read_sequence(typed)) != 1:
        raise PinochleError(f"{quoted(typed)} is not one card")
    return cards[0]


_Card = Annotated[str, AfterValidator(_one_card)]
_Cards = Annotated[list[_Card], Field(max_length=ByTrick.SIZE)]
_Seat = Annotated[int, Field(ge=0, le=3)]


class _Call(BaseModel):
    seat: _Seat
    bid: int | None


class _Meld(BaseModel):
    cards: _Cards


class _Dix(BaseModel):
    points: int


class _Trick(BaseModel):
    leader: _Seat
    cards: _Cards
    meld: _Meld | None = None
    meld_points: int = 0
    dix: _Dix | None = None


class _Hand(BaseModel):
    """What is read of a line of `replay --json`."""

    dealer: _Seat
    hands: Annotated[list[_Cards | None], Field(min_length=2, max_length=4)]
    totals: list[int] | None = None
    hands_left: int | None = None
    upcard: _Card | None = None
    stock: _Cards | None = None
    bids: list[_Call] | None = None
    bidder: _Seat | None = None
    kitty: _Cards | None = None
    trump: str | None = None
    buried: _Cards | None = None
    passed: list[_Cards] | None = None
    outcome: str | None = None
    tricks: Annotated[list[_Trick], Field(max_length=ByTrick.SIZE)] = []
    score: list[int] | None = None


def _from_json(line: int, given: object, chosen: Rules | None) -> Written:
    try:
        record = _Hand.model_validate(given).model_dump(exclude_unset=True)
    except ValidationError as error:
        fault = error.errors()[0]
        where = ".".join(map(str, fault["loc"])) or "the hand"
        raise refusal(line, f"{where}: {fault['msg']}. Give a line of replay's JSON.") from None
    hands = record["hands"]
    game = {2: "two-handed", 3: "three-handed"}.get(len(hands), "partnership")
    game = "double-deck" if any(len(hand or ()) == 20 for hand in hands) else game
    rules = chosen or (load_rules() if load_rules().game == game else load_rules(game))
    if not chosen and (size := max(len(hand or ()) for hand in hands)) > 20 and len(hands) == 3:
        rules = _by_shape(size, has_auction=True)
    seats = [record["dealer"], *(trick["leader"] for trick in record.get("tricks", []))]
    if rules.game != game:
        raise refusal(line, f"This is a hand of {game}, not of {rules.game}. Leave out --game.")
    if max(seats) >= rules.seats:
        raise refusal(line, f"There is no seat {max(seats)} in {game}. Seats count from 0.")
    if not record.get("tricks"):  # a `State` may stand in the middle of a burial or a pass
        record["buried"] = _if_whole(record.get("buried"), rules.kitty_size)
        record["passed"] = [
            _if_whole(each, rules.pass_cards) for each in record.get("passed") or []
        ]
    tags = [
        replace(tag, line=line, lines=[(line, text) for _, text in tag.lines])
        for tag in [Tag("Order", "played"), *tags_of(record, rules)]
    ]
    try:
        (history, ending, _), _ = check_record(tags, rules)
    except PinochleError as error:
        mend = "" if chosen else " If it was played under house rules, name them with --game."
        raise PinochleError(f"{error}{mend}") from None
    return Written(
        history, line, ("",) * rules.seats, False, ending, tuple(record.get("score") or ()) or None
    )


def _if_whole(cards: list[str] | None, size: int) -> list[str]:
    return cards if cards and len(cards) >= size else []
