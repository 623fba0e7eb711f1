"""Every package that the source imports is declared, and every declared one is imported."""

import ast
import re
import sys
import tomllib

from folders import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
FOLDERS = [
    ROOT / each for each in PROJECT["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
]
IMPORTED_AS = {"dask": "distributed"}


def imports(file):
    for node in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module


def test_the_declared_packages_are_those_that_are_imported():
    files = [file for folder in FOLDERS for file in folder.rglob("*.py")]
    imported = {name.partition(".")[0] for file in files for name in imports(file)}
    imported -= {*sys.stdlib_module_names, *(folder.name for folder in FOLDERS)}
    project = PROJECT["project"]
    lines = project["dependencies"] + project["optional-dependencies"]["dask"]
    declared = {re.match(r"[\w-]+", line)[0] for line in lines}
    assert imported == {IMPORTED_AS.get(name, name) for name in declared}
