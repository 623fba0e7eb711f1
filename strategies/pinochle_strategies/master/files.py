"""A weights file: arrays of numbers and a line of JSON in a zip, as NumPy writes them.

It holds no pickle, so reading one runs no code. The zip's checksums show any damage.
"""

import json
import os
import zipfile
from pathlib import Path
from typing import Any

import numpy as np
from pydantic import BaseModel, Field

from pinochle_sim.compiler.vectors import ROWS, WIDTH
from pinochle_sim.inputs.errors import PinochleError
from pinochle_sim.inputs.files import writing
from pinochle_sim.model.script import Stage, stages_of
from pinochle_sim.rules.house import rules_from_dict
from pinochle_strategies.master.kernels import NETWORKS
from pinochle_strategies.master.network import Master, Weights

FORMAT = 1  # it names the facts that the rows stand for, as well as the layout of the file
LARGEST = 32_000_000  # bytes, unpacked


class _About(BaseModel):
    format: int
    rules: dict[str, object]
    seed: int = Field(ge=0)
    seconds: float = Field(ge=0, allow_inf_nan=False)
    rounds: int = Field(ge=0)
    deals: int = Field(ge=0)


def save(master: Master, path: Path) -> None:
    """Write a file that appears under its name only once it is whole."""
    about = {key: getattr(master, key) for key in ("seed", "seconds", "rounds", "deals")}
    text = json.dumps({"format": FORMAT, "rules": master.rules.as_dict(), **about})
    arrays = {
        f"{stage.value}.{part}": array
        for stage, weights in master.weights.items()
        for part, array in weights._asdict().items()
    }
    partial = path.with_name(f".{path.name}.{os.getpid()}.partial")
    with writing(path):
        try:
            with partial.open("wb") as file:
                np.savez_compressed(file, about=np.frombuffer(text.encode(), np.uint8), **arrays)
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)


def load(path: Path) -> Master:
    """The master in a file, named after it."""
    try:
        with zipfile.ZipFile(path) as packed:
            if sum(member.file_size for member in packed.infolist()) > LARGEST:
                raise ValueError(LARGEST)
            arrays = {}
            for name in packed.namelist():
                with packed.open(name) as member:
                    arrays[name.removesuffix(".npy")] = np.lib.format.read_array(member)
        about = json.loads(arrays["about"].tobytes())
        if about["format"] == FORMAT:
            return _master(_About.model_validate(about), arrays, path.stem)
    except OSError as error:
        raise PinochleError(f"Cannot read {path}: {error.strerror or error}.") from None
    except Exception:  # zipfile, zlib, NumPy and json have a dozen ways to say it
        raise PinochleError(
            f"{path} is damaged, or is not a master's weights. Make one with `pinochle train`."
        ) from None
    raise PinochleError(
        f"{path} holds weights in format {about['format']}, and this release reads format "
        f"{FORMAT}. Upgrade pinochle-lab, or train it again."
    )


def _master(about: _About, arrays: dict[str, Any], name: str) -> Master:
    rules, weights = rules_from_dict(about.rules), dict[Stage, Weights]()
    for stage in (stage for stage in stages_of(rules) if stage in NETWORKS):
        each = weights[stage] = Weights(
            *(arrays[f"{stage.value}.{part}"] for part in Weights._fields)
        )
        networks, rows = NETWORKS[stage], len(each.rows)
        kinds = [(array.dtype.str[1:], array.shape) for array in each]
        wanted = [
            ("i4", (rows,)),
            ("i1", (rows, WIDTH)),
            ("f4", (networks,)),
            ("f4", (networks, WIDTH)),
        ]
        in_order = np.all(np.diff(each.rows, prepend=-1, append=networks * ROWS) > 0)
        has_outputs = np.count_nonzero(each.rows % ROWS == 0) == networks
        is_finite = np.isfinite(each.points).all() and np.isfinite(each.outputs).all()
        if kinds != wanted or not (in_order and has_outputs and is_finite):
            raise ValueError(stage)
    return Master(rules, weights, about.seed, about.seconds, about.rounds, about.deals, name)
