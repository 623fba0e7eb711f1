"""Imports point one way: between packages, between their folders, and between files."""

import ast
from collections import defaultdict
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
BY_STRING = {"import_module", "__import__", "resolve_name"}
# The public names, each loaded on first use from where the stub file says.
MAY_IMPORT_BY_STRING = {"pinochle"}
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


def parts_imported(package):
    """Within each folder, what each of its subfolders and files imports of the others."""
    found = defaultdict(set)
    for name, imported in imports_of(package).items():
        for other in imported & files_of(package).keys():
            mine, theirs = name.split("."), other.split(".")
            shared = sum(mine[:end] == theirs[:end] for end in range(1, len(mine) + 1))
            if shared < min(len(mine), len(theirs)):
                found[".".join(mine[: shared + 1])].add(".".join(theirs[: shared + 1]))
    return found


@pytest.mark.parametrize("package", LAYERS)
def test_no_folders_import_each_other_in_a_circle(package):
    TopologicalSorter(parts_imported(package)).prepare()


@pytest.mark.parametrize(
    ("package", "foundations"),
    [
        ("pinochle_strategies", ["vocabulary", "language", "tips"]),
        ("pinochle_analysis", ["experiment", "render"]),
    ],
)
def test_foundations_import_no_folder_above_them(package, foundations):
    folders = {name.split(".")[1] for name in files_of(package) if name.count(".") > 1}
    for place, folder in enumerate(foundations):
        used = {each.split(".")[1] for each in parts_imported(package)[f"{package}.{folder}"]}
        assert used & folders <= {*foundations[:place]}, folder


def test_no_question_imports_the_report():
    users = importers("pinochle_analysis", "pinochle_analysis.report")
    assert {name.split(".")[1] for name in users} == {"report"}


@pytest.mark.parametrize("package", LAYERS)
def test_nothing_is_imported_by_a_string(package):
    users = {
        name
        for name, tree in files_of(package).items()
        for node in ast.walk(tree)
        if {getattr(node, part, None) for part in ("id", "attr", "name")} & BY_STRING
    }
    assert users <= MAY_IMPORT_BY_STRING


def test_only_the_compiler_knows_numba():
    users = {name for package in LAYERS for name in importers(package, "numba", "llvmlite")}
    assert {name.split(".")[1] for name in users} == {"compiler"}


def test_nothing_above_play_steps_the_engine():
    engine = [f"pinochle_sim.engine.{name}" for name in ("table", "stack", "driver")]
    users = {name for package in LAYERS for name in importers(package, *engine)}
    assert {name for name in users if name.split(".")[1] not in STEPPERS} == set()


def test_the_referee_shares_no_code_with_the_product():
    assert not importers("referee", *LAYERS)
