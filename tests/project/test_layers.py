"""Imports point one way: between packages, between their folders, and between files."""

import ast
from functools import cache
from graphlib import TopologicalSorter
from importlib.util import find_spec
from pathlib import Path

import pytest

LAYERS = ["pinochle_sim", "pinochle_strategies", "pinochle_analysis", "pinochle"]
SIM_FOLDERS = [
    *("inputs", "cards", "rules", "model", "games", "compiler", "engine"),
    *("play", "history", "players", "runner", "store"),
]
    "inputs cards rules model games compiler engine play history players runner store".split()
)  # noqa: SIM905
STEPPERS = ("engine", "play", "history", "players")


@cache
def files_of(package):
    """Each module's name, with its syntax tree."""
    top = Path(find_spec(package).origin).parent
    return {
        ".".join(path.relative_to(top.parent).with_suffix("").parts).removesuffix(
            ".__init__"
        ): ast.parse(path.read_bytes())
        for path in top.rglob("*.py")
    }


def statements(node):
    for part in ("body", "orelse", "handlers", "finalbody", "cases"):
        for statement in getattr(node, part, ()):
            yield statement
            yield from statements(statement)


@cache
def imports_of(package):
    """What each module imports, at its top, in its functions, or only for type checkers."""
    found = {name: set() for name in files_of(package)}
    for name, tree in files_of(package).items():
        for node in statements(tree):
            if isinstance(node, ast.Import):
                found[name] |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                home = f"{package}.{node.module}" if node.level else node.module
                named = (f"{home}.{alias.name}" for alias in node.names)
                found[name] |= {each if each in found else home for each in named}
    assert any(each.startswith(package) for imported in found.values() for each in imported)
    return found


def importers(package, *wanted):
    """The package's modules that import any of these, or anything within them."""
    return {
        name
        for name, imported in imports_of(package).items()
        if any(f"{each}.".startswith(f"{other}.") for each in imported for other in wanted)
    }


@pytest.mark.parametrize("package", LAYERS[:-1])
def test_no_package_imports_one_above_it(package):
    assert not importers(package, *LAYERS[LAYERS.index(package) + 1 :])


@pytest.mark.parametrize("package", LAYERS)
def test_no_files_import_each_other_in_a_circle(package):
    TopologicalSorter(imports_of(package)).prepare()  # its error lists the circle


def test_each_folder_of_the_simulator_imports_only_those_below_it():
    assert {name.split(".")[1] for name in files_of("pinochle_sim") if "." in name} == {
        *SIM_FOLDERS
    }
    for place, folder in enumerate(SIM_FOLDERS):
        users = {name.split(".")[1] for name in importers("pinochle_sim", f"pinochle_sim.{folder}")}
        assert users <= {*SIM_FOLDERS[place:]}, folder


def test_only_the_compiler_knows_numba():
    users = {name for package in LAYERS for name in importers(package, "numba", "llvmlite")}
    assert {name.split(".")[1] for name in users} == {"compiler"}


def test_nothing_above_play_steps_the_engine():
    engine = [f"pinochle_sim.engine.{name}" for name in ("table", "stack", "driver")]
    users = {name for package in LAYERS for name in importers(package, *engine)}
    assert {name for name in users if name.split(".")[1] not in STEPPERS} == set()


def test_the_referee_shares_no_code_with_the_product():
    assert not importers("referee", *LAYERS)
