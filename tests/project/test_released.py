"""The released interface: names, arguments, attributes, commands, flags, JSON keys and play.

`released.json` is what `python tests/test_released.py` wrote at the last release. A later one may
add to it, and may take nothing away.
"""

import dataclasses
import inspect
import json
import zlib
from pathlib import Path

import pytest
import typer

import pinochle
from pinochle.cli import app

FILE = Path(__file__).with_name("released.json")
GAMES = ("two-handed", "three-handed", "double-deck", "partnership")
RECORD_KEYS = (
    "dealer",
    "trump",
    "hands",
    "bids",
    "bidder",
    "bid",
    "buried",
    "passed",
    "meld",
    "score",
)
HAND = "ATKQJ.AQ.J9.KQ9"
SMALL = {"game": "partnership", "deals": 300}
ANSWERS = {
    "simulate": lambda: pinochle.simulate(**SMALL),
    "replay": lambda: pinochle.replay(game="partnership"),
    "replay two-handed": lambda: pinochle.replay(),
    "replay three-handed": lambda: pinochle.replay(game="three-handed"),
    "compare": lambda: pinochle.compare("book", "plain", **SMALL),
    "compare games": lambda: pinochle.compare("book", "plain", game="partnership", whole_games=50),
    "tips": lambda: pinochle.tips(**SMALL),
    "tips TIP": lambda: pinochle.tips("draw-trump", **SMALL),
    "league": lambda: pinochle.league("plain", "book", **SMALL),
    "claims": lambda: pinochle.claims(deals=300),
    "endgame": lambda: pinochle.endgame(deals=2),
    "meld": lambda: pinochle.meld(HAND, game="partnership"),
    "meld --trump": lambda: pinochle.meld(HAND, game="partnership", trump="S"),
    "odds": lambda: pinochle.odds(holding="QS JD", deals=300),
    "advise": lambda: pinochle.advise(HAND, bids="25", assume="book", **SMALL),
    "advise two-handed": lambda: pinochle.advise(HAND, upcard="9H", assume="book", deals=128),
    "strategies": lambda: pinochle.strategies(),
}


def arguments(function):
    """Each argument with its kind, and its place if it can be given by place."""
    return [
        f"{each.name} {each.kind.name}" + (f" {place}" if each.kind < each.KEYWORD_ONLY else "")
        for place, each in enumerate(inspect.signature(function).parameters.values())
    ]


def members(name):
    thing = getattr(pinochle, name)
    if not inspect.isclass(thing):
        return arguments(thing) if callable(thing) else []
    fields = dataclasses.fields(thing) if dataclasses.is_dataclass(thing) else ()
    names = {*dir(thing), *(each.name for each in fields), *inspect.get_annotations(thing)}
    return sorted(each for each in names if not each.startswith("_"))


def flags():
    return {
        name: sorted(flag for each in command.params for flag in each.opts)
        for name, command in typer.main.get_command(app).commands.items()
    }


def keys(value, path=""):
    if isinstance(value, dict):
        return {k for key in value for k in (f"{path}.{key}", *keys(value[key], f"{path}.{key}"))}
    return {k for each in value for k in keys(each, path)} if isinstance(value, list) else set()


def cards_played(game, name):
    hands = pinochle.replay(name, game=game, seed=3, count=2 if name == "search" else 64).hands
    kept = [
        [
            *map(hand.get, RECORD_KEYS),
            [(each["cards"], each.get("meld")) for each in hand["tricks"]],
        ]
        for hand in hands
    ]
    return zlib.crc32(json.dumps(kept, sort_keys=True).encode())


def interface():
    strategies = ("random", "plain", "book", "expert", "search")
    return {
        "names": {name: members(name) for name in pinochle.__all__},
        "commands": flags(),
        "json": {name: sorted(keys(answer().to_dict())) for name, answer in ANSWERS.items()},
        "play": {game: {name: cards_played(game, name) for name in strategies} for game in GAMES},
    }


@pytest.fixture(scope="module")
def released():
    return json.loads(FILE.read_bytes())


def test_every_released_name_keeps_its_arguments_and_attributes(released):
    assert set(released["names"]) <= set(pinochle.__all__)
    lost = {name: set(had) - set(members(name)) for name, had in released["names"].items()}
    assert not {name: each for name, each in lost.items() if each}


def test_every_released_command_keeps_its_flags(released):
    now = flags()
    for command, had in released["commands"].items():
        assert set(had) <= set(now[command]), command


@pytest.mark.parametrize("command", ANSWERS)
def test_every_released_json_key_is_still_printed(released, command):
    assert not set(released["json"][command]) - keys(ANSWERS[command]().to_dict())


@pytest.mark.parametrize("game", GAMES)
def test_released_strategies_play_the_same_cards(released, game):
    had = released["play"][game]
    assert {name: cards_played(game, name) for name in had} == had


if __name__ == "__main__":
    lines = (
        f'"{part}": {{\n'
        + ",\n".join(f"  {json.dumps(key)}: {json.dumps(each)}" for key, each in entries.items())
        + "\n}"
        for part, entries in interface().items()
    )
    FILE.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")
