"""The notebooks run, and use only what users may."""

import ast
import re

import nbformat
import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook

import pinochle
from folders import ROOT

NOTEBOOKS = sorted((ROOT / "notebooks").glob("*.ipynb"))
each_notebook = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)


def code_cells(notebook):
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def test_there_are_three_notebooks():
    assert len(NOTEBOOKS) == 3


@each_notebook
def test_a_notebook_is_kept_without_outputs_and_uses_only_public_names(path):
    cells = code_cells(nbformat.read(path, 4))
    assert not any(cell.outputs or cell.execution_count for cell in cells)
    code = "\n".join(cell.source for cell in cells)
    assert not re.search(r"pinochle_|\._", code)
    names = set(re.findall(r"\bpinochle\.(\w+)", code))
    for node in ast.walk(ast.parse(code)):
        if isinstance(node, ast.ImportFrom) and node.module == "pinochle":
            names |= {alias.name for alias in node.names}
    assert names <= set(pinochle.__all__)


@pytest.fixture(scope="module")
def executed(tmp_path_factory):
    """Each notebook, run. A kernel is slow to start, so one serves, cleared of names each time."""
    notebooks, every = {path: nbformat.read(path, 4) for path in NOTEBOOKS}, new_notebook()
    for notebook in notebooks.values():
        every.cells += [new_code_cell("%reset -f"), *notebook.cells]
    folder = tmp_path_factory.mktemp("notebooks")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PINOCHLE_NOTEBOOK_DEALS", "500")
        NotebookClient(every, resources={"metadata": {"path": folder}}).execute()
    return notebooks


@pytest.mark.long
@each_notebook
def test_a_notebook_runs_and_shows_its_charts(path, executed):
    charted = [cell for cell in code_cells(executed[path]) if "pinochle.plot_" in cell.source]
    assert charted
    for cell in charted:
        assert sum("image/png" in output.get("data", {}) for output in cell.outputs) == 1
