"""run.json: what made a stored run, in enough detail to tell any other run from it."""

from __future__ import annotations

import hashlib
import json
import os
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal

import numpy as np
from pydantic import BaseModel, Field

from pinochle_sim.compiler.inspection import fingerprint
from pinochle_sim.engine.cancellation import interruptibly
from pinochle_sim.engine.dealing import Dealing
from pinochle_sim.inputs.errors import PinochleError
from pinochle_sim.model.strategy import Strategy
from pinochle_sim.rules.house import Rules, rules_from_dict
from pinochle_sim.runner.match import Match

FORMAT = 1
# Raise this whenever the same seed, rules and built-in tips would give other rows.
ENGINE = 1
FILE_NAME = "run.json"
SAMPLED_DEALS = 1024


class RunRecord(BaseModel, frozen=True):
    format: int = Field(gt=0)
    engine: int
    sample: str
    rules: dict[str, Any]
    players: list[dict[str, Any]]
    seed: int
    hand: list[str]
    dealer: int | None
    bottom: list[str]
    unit: Literal["deals", "games"]
    size: int = Field(gt=0)
    shard_size: int = Field(gt=0)

    @classmethod
    def of(cls, match: Match, size: int) -> RunRecord:
        return cls(
            format=FORMAT,
            engine=ENGINE,
            sample=interruptibly(lambda: _sample(match)),
            rules=match.rules.as_dict(),
            players=[expanded(strategy) for strategy in match.lineups[0]],
            unit="games" if match.whole_games else "deals",
            size=size,
            shard_size=match.shard_size,
            **match.dealing.as_dict(),
        )

    @property
    def table_rules(self) -> Rules:
        return rules_from_dict(self.rules)

    @property
    def dealing(self) -> Dealing:
        return Dealing(self.seed, tuple(self.hand), self.dealer, tuple(self.bottom))

    @property
    def names(self) -> list[str]:
        return [player["name"] for player in self.players]

    @property
    def tables(self) -> tuple[str, ...]:
        return ("hands", "seats", "games") if self.unit == "games" else ("hands", "seats")

    def differences(self, wanted: RunRecord) -> list[str]:
        """How another run differs from this one, size apart."""
        skipped = {"size", "shard_size", "format", "sample"}
        stored, asked = (run.model_dump(mode="json", exclude=skipped) for run in (self, wanted))
        if self.rules["game"] != wanted.rules["game"]:
            stored, asked = {"game": self.rules["game"]}, {"game": wanted.rules["game"]}
        elif self.names != wanted.names:
            stored["players"], asked["players"] = ",".join(self.names), ",".join(wanted.names)
        else:
            for run in (stored, asked):
                run["players"] = {player["name"]: _by_tip(player) for player in run["players"]}
        found = list(_differences(stored, asked, ""))
        if not found and self.sample != wanted.sample:
            return ["the engine or a tip now plays the same deals differently"]
        return found


def _sample(match: Match) -> str:
    """A hash of how the first deals end. It shows a change that no version number announced."""
    digest = hashlib.sha256()
    for played in replace(match, whole_games=False).play(
        range(1 if match.is_slow else SAMPLED_DEALS)
    ):
        hands = played.hands
        for figures in (hands.suit, hands.bid, hands.seat_meld, hands.tricks, hands.score):
            digest.update(np.ascontiguousarray(figures, "<i4").tobytes())
    return digest.hexdigest()[:16]


def _by_tip(player: dict[str, Any]) -> dict[str, Any]:
    tips = {tip["tip"]: tip["parameters"] | {"code": tip.get("code")} for tip in player["tips"]}
    return {"tips": list(tips), "search": player.get("search"), **tips}


def _differences(stored: Any, asked: Any, path: str) -> Iterator[str]:
    if isinstance(stored, dict) and isinstance(asked, dict):
        for key in (key for key in stored if key in asked):
            yield from _differences(stored[key], asked[key], f"{path}.{key}" if path else key)
    elif stored != asked and path.startswith("players.") and path.endswith(".code"):
        yield f"the code of the tip {path.split('.')[-2]} has changed"
    elif stored != asked:
        what = {"engine": "the engine's behaviour version", "bottom": "upcard"}.get(path, path)
        yield f"{what} was {_in_words(stored)} and is now {_in_words(asked)}"


def _in_words(value: Any) -> str:
    if value is None or value == []:
        return "not set"
    return " ".join(map(str, value)) if isinstance(value, list) else str(value)


def expanded(strategy: Strategy) -> dict[str, Any]:
    """A strategy as its tips and parameters, with a hash of any user's code."""
    tips: list[dict[str, Any]] = []
    for use in strategy.uses:
        tips.append({"tip": use.tip.name, "parameters": use.parameters})
        if not use.tip.built_in:
            parts = use.tip.functions.items()
            tips[-1]["code"] = " ".join(f"{at.value}:{fingerprint(code)}" for at, code in parts)
    search = {"search": strategy.chooser.description()} if strategy.chooser else {}
    return {"name": strategy.name, "tips": tips, **search}


def _checked(record: RunRecord) -> RunRecord:
    """Raise now whatever a record that was edited would raise later."""
    rules = record.table_rules
    record.dealing.pack(rules)
    if len([_by_tip(player) for player in record.players]) != rules.sides or not record.names:
        raise ValueError("A run has a player for each side.")
    return record


def read_record(folder: Path) -> RunRecord:
    """The record of the run in a folder, or an error that says why there is none."""
    path = folder / FILE_NAME
    mend = "Make one with `pinochle simulate --out DIR`."
    if not os.path.isdir(folder):  # noqa: PTH112 (Path's raises on a name that is too long)
        raise PinochleError(f"{folder} is missing, or is not a folder. {mend}")
    try:
        contents = json.loads(path.read_bytes())
        version = contents.get("format") if isinstance(contents, dict) else None
        if not (isinstance(version, int) and version > FORMAT):
            return _checked(RunRecord.model_validate(contents))
    except FileNotFoundError:
        state = f"has no {FILE_NAME}" if any(folder.iterdir()) else "is empty"
        raise PinochleError(f"{folder} {state}, so it holds no run. {mend}") from None
    except OSError as error:
        raise PinochleError(f"Cannot read {path}: {error.strerror}.") from None
    except (ValueError, LookupError, TypeError, RecursionError):
        raise PinochleError(
            f"{path} is damaged, or is not the record of a run. Simulate into a new folder."
        ) from None
    raise PinochleError(
        f"{folder} is in format {version}, and this release reads up to format {FORMAT}. "
        "Upgrade pinochle-lab to open it."
    )
