"""run.json: what made a stored run, in enough detail to tell any other run from it."""

from __future__ import annotations

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, Field, ValidationError

from pinochle_sim.dealing import Dealing
from pinochle_sim.engine.inspection import fingerprint
from pinochle_sim.errors import PinochleError
from pinochle_sim.rules import Rules, rules_from_dict
from pinochle_sim.tips import Strategy

FORMAT = 1
# Raise this whenever the same seed, rules and built-in tips would give other rows.
ENGINE = 1
FILE_NAME = "run.json"


class RunRecord(BaseModel, frozen=True):
    format: int
    engine: int
    rules: dict[str, Any]
    players: list[dict[str, Any]]
    seed: int
    hand: list[str]
    dealer: int | None
    bottom: list[str]
    unit: Literal["deals", "games"]
    size: int = Field(gt=0)
    shard_size: int = Field(gt=0)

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
        skipped = {"size", "shard_size", "format"}
        stored, asked = (run.model_dump(exclude=skipped) for run in (self, wanted))
        if self.rules["game"] != wanted.rules["game"]:
            stored, asked = {"game": self.rules["game"]}, {"game": wanted.rules["game"]}
        elif self.names != wanted.names:
            stored["players"], asked["players"] = ",".join(self.names), ",".join(wanted.names)
        else:
            for run in (stored, asked):
                run |= {player["name"]: _by_tip(player) for player in run.pop("players")}
        return list(_differences(stored, asked, ""))


def _by_tip(player: dict[str, Any]) -> dict[str, Any]:
    tips = {tip["tip"]: tip["parameters"] | {"code": tip.get("code")} for tip in player["tips"]}
    return {"tips": list(tips), "search": player.get("search"), **tips}


def _differences(stored: Any, asked: Any, path: str) -> Iterator[str]:
    if isinstance(stored, dict) and isinstance(asked, dict):
        for key in (key for key in stored if key in asked):
            yield from _differences(stored[key], asked[key], f"{path}.{key}" if path else key)
    elif stored != asked:
        what = {"engine": "the engine's behaviour version", "bottom": "upcard"}.get(path, path)
        yield f"{what} was {stored} and is now {asked}"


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


def read_record(folder: Path) -> RunRecord:
    """The record of the run in a folder, or an error that says why there is none."""
    path = folder / FILE_NAME
    mend = "Make one with `pinochle simulate --out DIR`."
    try:
        if not folder.is_dir():
            raise PinochleError(f"{folder} is missing, or is not a folder. {mend}")
        if not path.exists():
            state = f"has no {FILE_NAME}" if any(folder.iterdir()) else "is empty"
            raise PinochleError(f"{folder} {state}, so it holds no run. {mend}")
        contents = json.loads(path.read_bytes())
        version = contents.get("format") if isinstance(contents, dict) else None
        if not (isinstance(version, int) and version > FORMAT):
            return RunRecord.model_validate(contents)
    except OSError as error:
        raise PinochleError(f"Cannot read {path}: {error.strerror}.") from None
    except (json.JSONDecodeError, UnicodeError, ValidationError):
        raise PinochleError(
            f"{path} is damaged, or is not the record of a run. Simulate into a new folder."
        ) from None
    raise PinochleError(
        f"{folder} is in format {version}, and this release reads up to format {FORMAT}. "
        "Upgrade pinochle-lab to open it."
    )
