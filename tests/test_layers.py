"""Imports point one way."""

import ast
from importlib.util import find_spec
from pathlib import Path

import pytest

LAYERS = ["pinochle_sim", "pinochle_strategies", "pinochle_analysis", "pinochle"]


def imported_by(package):
    """Each package that is imported, anywhere in this one, with a file that does so."""
    found = {}
    for path in Path(find_spec(package).origin).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                found |= {alias.name.partition(".")[0]: path for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                found[package if node.level else node.module.partition(".")[0]] = path
    assert package in found
    return found


@pytest.mark.parametrize("package", LAYERS[:-1])
def test_no_package_imports_one_above_it(package):
    above = LAYERS[LAYERS.index(package) + 1 :]
    assert not {name: path for name, path in imported_by(package).items() if name in above}


def test_the_referee_shares_no_code_with_the_product():
    assert not set(imported_by("referee")) & set(LAYERS)
