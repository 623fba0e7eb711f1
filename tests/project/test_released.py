"""What the last release's manual shows keeps working: names, flags, JSON keys and play.

`released.json` lists it. A release adds what its manual newly shows, and takes nothing away.
"""

import dataclasses
import inspect
import json
import zlib
from functools import cache
from operator import attrgetter
from pathlib import Path

import pytest
import typer

import pinochle
from pinochle.cli import app
from pinochle_sim.model.state import TableRules

RELEASED = json.loads(Path(__file__).with_name("released.json").read_bytes())
RECORD_KEYS = "dealer trump hands bids bidder bid buried passed meld score"
HAND = "ATKQJ.AQ.J9.KQ9"
SMALL = {"game": "partnership", "deals": 300}
ADVICE = {"assume": "book", **SMALL}
QUESTIONS = {
    "advise": lambda: pinochle.advise(HAND, bids="25", **ADVICE),
    "advise --score": lambda: pinochle.advise(HAND, bids="25", score="60,90", **ADVICE),
    "advise two-handed": lambda: pinochle.advise(HAND, upcard="9H", assume="book", deals=128),
    "chance": lambda: pinochle.chance("aces = 0"),
    "chance QUANTITY": lambda: pinochle.chance("longest"),
    "compare": lambda: pinochle.compare("book", "plain", **SMALL),
    "deal": lambda: pinochle.deal(7, game="partnership"),
    "meld": lambda: pinochle.meld(HAND, game="partnership"),
    "odds": lambda: pinochle.odds(holding="QS JD", deals=300),
    "review": lambda: pinochle.review(
        json.dumps(pinochle.replay(game="partnership").hands[0]), game="partnership", deals=50
    ),
    "tips TIP": lambda: pinochle.tips("draw-trump", whole_games=0, **SMALL),
    "try_tip": lambda: pinochle.try_tip("win-with-tens", hand=HAND, trump="hearts"),
}


@cache
def answer(question):
    return QUESTIONS[question]()


def arguments(function):
    """The places that take an argument, and the keywords."""
    every = inspect.signature(function).parameters.values()
    places = [place for place, each in enumerate(every) if each.kind < each.KEYWORD_ONLY]
    return {*places, *(each.name for each in every)}


def members(kind):
    fields = dataclasses.fields(kind) if dataclasses.is_dataclass(kind) else ()
    return {*dir(kind), *(each.name for each in fields), *inspect.get_annotations(kind)}


def keys(value, path=""):
    if isinstance(value, dict):
        return {k for key in value for k in (f"{path}.{key}", *keys(value[key], f"{path}.{key}"))}
    return {k for each in value for k in keys(each, path)} if isinstance(value, list) else set()


def cards_played(game, name):
    kept = [
        [
            *map(hand.get, RECORD_KEYS.split()),
            [(each["cards"], each.get("meld")) for each in hand["tricks"]],
        ]
        for hand in pinochle.replay(name, game=game, seed=3, count=64).hands
    ]
    return zlib.crc32(json.dumps(kept, sort_keys=True).encode())


def test_every_released_name_keeps_its_arguments_and_members():
    assert set(RELEASED["names"]) <= set(pinochle.__all__)
    for name, had in RELEASED["names"].items():
        thing = getattr(pinochle, name)
        if had:
            assert set(had) <= (members if inspect.isclass(thing) else arguments)(thing), name


def test_tips_can_read_every_released_rule():
    assert set(RELEASED["view"]["rules"]) <= {*TableRules.FIELDS, *dir(TableRules)}


def test_every_released_command_keeps_its_flags():
    commands = typer.main.get_command(app).commands
    for name, had in RELEASED["commands"].items():
        assert set(had) <= {flag for each in commands[name].params for flag in each.opts}, name


@pytest.mark.parametrize("question", RELEASED["attributes"])
def test_every_released_answer_keeps_its_attributes(question):
    attrgetter(*RELEASED["attributes"][question])(answer(question))  # raises for a lost one


@pytest.mark.parametrize("question", RELEASED["json"])
def test_every_released_json_key_is_still_printed(question):
    assert not set(RELEASED["json"][question]) - keys(answer(question).to_dict())


@pytest.mark.parametrize("game", RELEASED["play"])
def test_released_strategies_play_the_same_cards(game):
    had = RELEASED["play"][game]
    assert {name: cards_played(game, name) for name in had} == had
