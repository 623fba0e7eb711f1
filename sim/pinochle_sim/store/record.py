"""run.json: what made a stored run, in enough detail to tell any other run from it."""

import hashlib
import json
import os
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, Field

from pinochle_sim.engine.dealing import Dealing
from pinochle_sim.inputs.errors import PinochleError
from pinochle_sim.rules.house import Rules, rules_from_dict

FORMAT = 3
# Raise this whenever the same seed, rules and built-in tips would give other rows.
ENGINE = 1
FILE_NAME = "run.json"


def digest(contents: object) -> str:
    """A short hash of anything that JSON can hold, however a file lays it out."""
    return hashlib.sha256(json.dumps(contents, sort_keys=True).encode()).hexdigest()[:16]


class RunRecord(BaseModel, frozen=True):
    format: int = Field(gt=0)
    engine: int
    sample: str
    rules: dict[str, Any]
    players: list[dict[str, Any]]
    seed: int = Field(ge=0, lt=2**63)
    hand: list[str]
    dealer: int | None
    bottom: list[str]
    unit: Literal["deals", "games"]
    size: int = Field(gt=0)
    shard_size: int = Field(gt=0)
    decisions: bool = False

    @cached_property
    def identity(self) -> str:
        """What each receipt names its run by. A run keeps it when it is extended."""
        return digest(self.model_dump(mode="json", exclude={"size"}, exclude_defaults=True))

    @cached_property
    def table_rules(self) -> Rules:
        return rules_from_dict(self.rules)

    @property
    def dealing(self) -> Dealing:
        return Dealing(self.seed, tuple(self.hand), self.dealer, tuple(self.bottom))

    @property
    def names(self) -> list[str]:
        return [player["name"] for player in self.players]

    @property
    def has_sentences(self) -> bool:
        seated = (each for player in self.players for each in (player, player.get("partner")))
        return any("text" in tip for each in seated if each for tip in each["tips"])

    @property
    def tables(self) -> tuple[str, ...]:
        kept = {"games": self.unit == "games", "decisions": self.decisions}
        return ("hands", "seats", *(table for table in kept if kept[table]))

    def differences(self, wanted: "RunRecord") -> list[str]:
        """How another run differs from this one, size apart."""
        skipped = {"size", "shard_size", "format", "sample"}
        # A key that was added to the rules since then stood at its default.
        stored: dict[str, Any]
        asked: dict[str, Any]
        stored, asked = (
            run.model_dump(mode="json", exclude=skipped) | {"rules": run.table_rules.as_dict()}
            for run in (self, wanted)
        )
        plays_alike = self.sample == wanted.sample
        if self.table_rules.game != wanted.table_rules.game:
            stored, asked = {"game": self.table_rules.game}, {"game": wanted.table_rules.game}
        elif self.names != wanted.names:
            stored["players"], asked["players"] = ",".join(self.names), ",".join(wanted.names)
        else:
            # Format 1 hashed code in another way, so its shards are played again to tell.
            with_code = self.format > 1 or not plays_alike
            for run in (stored, asked):
                run["players"] = {each["name"]: _parts(each, with_code) for each in run["players"]}
        found = list(_differences(stored, asked, ""))
        if not found and not plays_alike:
            return ["the engine or a player now plays the same deals differently"]
        return found


def _parts(player: dict[str, Any], with_code: bool = True) -> dict[str, Any]:
    """A player with its tips by name, so that a difference can be named."""
    tips = {
        tip["tip"]: tip["parameters"]
        | {"text": tip.get("text"), "code": tip.get("code") if with_code else None}
        for tip in player["tips"]
    }
    others = {part: player.get(part) for part in ("search", "python", "network")}
    partner = _parts(player["partner"], with_code) if "partner" in player else None
    return {**tips, "tips": list(tips), **others, "partner": partner}


def _differences(stored: Any, asked: Any, path: str) -> Iterator[str]:
    if isinstance(stored, dict) and isinstance(asked, dict):
        for key in (key for key in stored if key in asked):
            yield from _differences(stored[key], asked[key], f"{path}.{key}" if path else key)
    elif stored != asked and path.startswith("players.") and path.endswith(".code"):
        *_, player, part, _ = path.split(".")
        whose = f"the player {player}" if part == "python" else f"the tip {part}"
        yield f"the code of {whose} has changed"
    elif stored != asked:
        what = {"engine": "the engine's behaviour version", "bottom": "upcard"}.get(path, path)
        yield f"{what} was {_in_words(stored)} and is now {_in_words(asked)}"


def _in_words(value: Any) -> str:
    if value is None or value == []:
        return "not set"
    if isinstance(value, bool | dict):
        return "on" if value else "off"
    return " ".join(map(str, value)) if isinstance(value, list) else str(value)


def _checked(record: RunRecord) -> RunRecord:
    """Raise now whatever a record that was edited would raise later."""
    rules = record.table_rules
    record.dealing.pack(rules)
    if len([_parts(player) for player in record.players]) != rules.sides:
        raise ValueError("A run has a player for each side.")
    if record.dealer not in (None, *range(rules.seats)) or not "".join(record.names):
        raise ValueError("A dealer is a seat, and a name is text.")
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
