"""The manual's examples run, and its links lead somewhere."""

import re
import runpy
import shlex
from pathlib import Path

import pytest
import typer
from typer.testing import CliRunner

from folders import ROOT
from pinochle.cli import app

PAGES = {path.stem: path for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]}
SIZED = {"tips", "report", "advise", "review", "odds"}


def text(page):
    return PAGES[page].read_text("utf-8")


def blocks(page, language):
    return re.findall(rf"(?s)```{language}\n(.*?)```", text(page))


def commands(page):
    """The words of each command, and the file that its output goes to, if any."""
    for line in "".join(blocks(page, "sh")).splitlines():
        if line.startswith("pinochle "):
            words, _, file = line.partition(" > ")
            yield shlex.split(words, comments=True)[1:], "".join(file.split()[:1])


@pytest.mark.parametrize("page", ["README", "odds", "advice", "sentences"])
def test_a_players_commands_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("ours.txt").write_text(*blocks("sentences", "text"), "utf-8")
    for words, file in commands(page):
        is_exact = words[0] == "odds" and "double-deck" in words
        smaller = ["--deals", "128"] if words[0] in SIZED and not is_exact else []
        smaller += ["--positions", "2"] * (words[0] == "drill")
        result = CliRunner().invoke(app, words + smaller, catch_exceptions=False)
        assert result.exit_code == 0 and result.stdout, (words, result.output)
        if file:
            Path(file).write_text(result.stdout, "utf-8")


@pytest.mark.parametrize("page", ["README", "odds", "advice", "reports"])
def test_a_players_python_runs(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    [code] = blocks(page, "python")
    exec(code, {})


@pytest.mark.parametrize("page", PAGES)
def test_every_command_shown_has_the_flags_shown(page):
    group = typer.main.get_command(app)
    for (name, *words), _ in commands(page):
        known = {flag for each in group.get_command(None, name).params for flag in each.opts}
        assert {word for word in words if word.startswith("--")} <= known


@pytest.mark.parametrize("page", PAGES)
def test_every_link_leads_to_a_file_and_a_heading(page):
    for link, heading in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text(page)):
        target = PAGES[page].parent / (link or PAGES[page].name)
        assert target.exists()
        if heading:
            titles = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8").lower())
            assert heading in [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in titles]


def test_the_table_of_words_is_the_vocabulary():
    rewrite = runpy.run_path(ROOT / "results/manual.py")["with_todays_words"]
    assert rewrite(text("sentences")) == text("sentences"), "Run python results/manual.py"


def test_the_readme_lists_every_page():
    assert {*re.findall(r"docs/([\w-]+)\.md", text("README"))} == PAGES.keys() - {"README"}
