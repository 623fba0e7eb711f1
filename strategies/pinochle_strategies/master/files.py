"""A weights file: arrays of numbers and a line of JSON in a zip, as NumPy writes them.

It holds no pickle, so reading one runs no code. The zip's checksums show any damage. The file of an
unfinished training also holds a draft of each network, which has no part in how the file plays.
"""

import io
import json
import zipfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from pydantic import BaseModel, Field

from pinochle_sim.compiler.vectors import ROWS, WIDTH
from pinochle_sim.inputs.errors import PinochleError
from pinochle_sim.inputs.files import write_whole, writing
from pinochle_sim.model.script import Stage
from pinochle_sim.rules.house import Rules, rules_from_dict
from pinochle_strategies.master.kernels import NETWORKS
from pinochle_strategies.master.learning import Draft
from pinochle_strategies.master.network import Master, Weights, network_stages

FORMAT = 2  # it names the facts that the rows stand for, as well as the layout of the file
FIRST_PLAY_SCALE = 0.375  # the unit of a draft for card play in format 1, in today's units
LARGEST = 32_000_000  # bytes, unpacked
Drafts = Mapping[Stage, Draft]


class _History(BaseModel):
    seed: int = Field(ge=0)
    seconds: float = Field(ge=0, allow_inf_nan=False)
    rounds: int = Field(ge=0)
    deals: int = Field(ge=0)
    origin: str = ""


def packed(master: Master, drafts: Drafts | None = None) -> bytes:
    """The contents of a file."""
    history = {key: getattr(master, key) for key in _History.model_fields}
    about = json.dumps({"format": FORMAT, "rules": master.rules.as_dict(), **history})
    stages: list[tuple[Stage, Weights | Draft]] = [*master.weights.items(), *(drafts or {}).items()]
    arrays = {
        f"{stage.value}.{part}": array
        for stage, parts in stages
        for part, array in parts._asdict().items()
    }
    write = np.savez if drafts else np.savez_compressed  # drafts hardly shrink, and are saved often
    write(contents := io.BytesIO(), about=np.frombuffer(about.encode(), np.uint8), **arrays)
    return contents.getvalue()


def save(master: Master, path: Path, drafts: Drafts | None = None) -> None:
    """Write a file that appears under its name only once it is whole."""
    with writing(path):
        write_whole(path, packed(master, drafts))


def load(path: Path) -> Master:
    """The master in a file, named after it."""
    return load_with_drafts(path)[0]


def load_with_drafts(path: Path) -> tuple[Master, Drafts]:
    """The master in a file, and the drafts that its training had reached, if it is unfinished."""
    try:
        with zipfile.ZipFile(path) as zipped:
            if sum(member.file_size for member in zipped.infolist()) > LARGEST:
                raise ValueError(LARGEST)
            arrays = {}
            for name in zipped.namelist():
                with zipped.open(name) as member:
                    arrays[name.removesuffix(".npy")] = np.lib.format.read_array(member)
        about = json.loads(arrays["about"].tobytes())
        if about["format"] in (1, FORMAT):
            rules, history = rules_from_dict(about["rules"]), _History.model_validate(about)
            weights = {stage: _weights(stage, arrays) for stage in network_stages(rules)}
            drafts = {at: _draft(at, arrays) for at in weights if f"{at.value}.met" in arrays}
            if about["format"] == 1:
                _migrate(rules, weights, drafts)
            return Master(rules, weights, name=path.stem, **history.model_dump()), drafts
    except OSError as error:
        raise PinochleError(f"Cannot read {path}: {error.strerror or error}.") from None
    except Exception:  # zipfile, zlib, NumPy and json have a dozen ways to say it
        raise PinochleError(
            f"{path} is damaged, or is not a master's weights. Make one with `pinochle train`."
        ) from None
    raise PinochleError(
        f"{path} holds weights in format {about['format']}, and this release reads up to "
        f"{FORMAT}. Upgrade pinochle-lab, or train it again."
    )


def _migrate(rules: Rules, weights: dict[Stage, Weights], drafts: dict[Stage, Draft]) -> None:
    """Bring format 1 up to date. It plays the same cards, and keeps its hash.

    The facts that it lacks come after its own, so their rows are simply zero, and a raise ties with
    the lowest bid. But it valued a card by little more than the trick points, about half its worth.
    """
    play, worth = weights[Stage.PLAY], np.float32(2 if rules.has_auction else 1)
    weights[Stage.PLAY] = play._replace(points=play.points * worth)
    if draft := drafts.get(Stage.PLAY):
        draft.unrounded[draft.met % ROWS > 0] *= worth * FIRST_PLAY_SCALE


def _weights(stage: Stage, arrays: dict[str, Any]) -> Weights:
    weights = Weights(*(arrays[f"{stage.value}.{part}"] for part in Weights._fields))
    count = NETWORKS[stage]
    _check(
        stage,
        weights,
        [("i1", (len(weights.rows), WIDTH)), ("f4", (count,)), ("f4", (count, WIDTH))],
    )
    return weights


def _draft(stage: Stage, arrays: dict[str, Any]) -> Draft:
    draft = Draft(*(arrays[f"{stage.value}.{part}"] for part in Draft._fields))
    _check(stage, draft, [("f4", (len(draft.met), WIDTH))])
    return draft


def _check(stage: Stage, arrays: tuple[Any, ...], wanted: list[object]) -> None:
    """Raise unless the first array numbers a stage's rows, and the rest have the forms wanted."""
    rows, networks = arrays[0], NETWORKS[stage]
    forms = [(array.dtype.str[1:], array.shape) for array in arrays]
    in_order = np.all(np.diff(rows, prepend=-1, append=networks * ROWS) > 0)
    has_outputs = np.count_nonzero(rows % ROWS == 0) == networks
    is_finite = all(np.isfinite(array).all() for array in arrays)
    if forms != [("i4", (len(rows),)), *wanted] or not (in_order and has_outputs and is_finite):
        raise ValueError(stage)
