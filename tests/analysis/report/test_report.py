"""The report: what it says, what it writes, and how it looks in a browser."""

import codecs
import csv
import html
import re
import shlex
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import polars as pl
import pytest
from typer.testing import CliRunner

import pinochle
from folders import ROOT
from pinochle import PinochleError
from pinochle.cli import app
from pinochle_analysis.report import annotated
from pinochle_strategies.catalog import all_tips
from printing import sheets_of

GAME, DEALS = "three-handed", 2000
NAME = "=SUM(1)<script>alert(1)</script>$\\x{$_and_more_than_a_phone_has_room_for"


def text_of(path):
    page = re.sub(r"(?s)<style>.*?</style>|<[^>]*>", "", Path(path).read_text("utf-8"))
    return " ".join(html.unescape(page).replace("−", "-").split())


def store(folder, players="book,plain", **flags):
    pinochle.simulate(players, **{"game": GAME, "deals": 300, "out": folder} | flags)
    return folder


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    out = tmp_path_factory.mktemp("study") / "study.html"
    return pinochle.report(game=["two-handed", GAME], deals=DEALS, seed=5, out=out, jobs=1)


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    folder = tmp_path_factory.mktemp("stored")
    mine = replace(pinochle.strategy("book", game=GAME), name=NAME)
    run = store(folder / "<b>run", [mine, "plain", "random"])
    return pinochle.report(run, out=folder / "stored.html")


def test_a_study_gives_each_tip_the_bottom_line_and_the_figures_of_tips(study):
    page, text = study.path.read_text("utf-8"), text_of(study.path)
    chapter = page.partition(f'id="{GAME}-advice"')[2].partition("</section>")[0]
    groups = dict(re.findall(r'(?s)class="rulings ([\w-]+)">(.*?)</div>', chapter))
    verdicts = pinochle.tips(game=GAME, deals=DEALS, seed=5, whole_games=0)
    for number, each in enumerate(verdicts.to_dict()["tips"], 1):
        assert f'id="{GAME}-tip-{number}"' in groups[each["bottom_line"]]
        assert f"{each['as_printed']['text']} {each['why']}" in text
    assert "each time" not in text and "Here " not in text
    table = pl.read_csv(study.path.with_name("study-files") / f"{GAME}-tips.csv")
    effects = dict(table.filter(kind="tip", column="kept").select("name", "effect").iter_rows())
    assert effects == {name: each.kept.effect.value for name, each in verdicts.tips.items()}


@pytest.mark.long
def test_a_chapter_speaks_only_of_what_its_game_has_and_in_a_players_words(tmp_path):
    report = pinochle.report(game="double-deck", deals=500, out=tmp_path / "page.html", jobs=1)
    text = text_of(report.path)
    assert text.index("How to play") < text.index("Which published tips")
    assert not re.search(r"(?i)kitty|\bbur[yi]|stock|seat \d|rotation", text)
    assert not [name for name in all_tips() if name in text]


def test_every_chart_is_saved_as_png_and_every_table_as_csv(study):
    page = study.path.read_text("utf-8")
    kinds = [path.suffix for path in study.files if path.stat().st_size]
    assert kinds.count(".png") == page.count("<img ") > 10
    tables = (path for path in study.files if path.suffix == ".csv")
    assert all(path.read_bytes().startswith(codecs.BOM_UTF8) for path in tables)
    assert kinds.count(".csv") == page.count("<table>") + 2 * page.count('class="card"') > 10


def test_the_command_in_a_report_makes_it_again(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("our rules.toml").write_text(f'game = "{GAME}"\nlast_trick = 3\n')
    first = pinochle.report(game="our rules.toml", deals=300, seed=9, only="trump")
    before, text = first.path.read_bytes(), text_of(first.path)
    assert "House rules: last_trick = 3." in text
    command = re.search(r"pinochle (report .*? --seed \d+)", text)[1]
    first.path.unlink()
    ran = CliRunner().invoke(app, [*shlex.split(command), "--only", "trump"])
    assert ran.output.splitlines()[-1] == f"Report: {first.path}"
    assert first.path.read_bytes() == before


def test_users_text_stays_text(stored):
    page = stored.path.read_text("utf-8")
    assert "<script" not in page
    assert "<b>run" not in page
    assert NAME in text_of(stored.path)
    tables = [path.read_text("utf-8-sig") for path in stored.files if path.suffix == ".csv"]
    cells = {cell for table in tables for row in csv.reader(table.splitlines()) for cell in row}
    assert f"'{NAME}" in cells
    assert not [cell for cell in cells if cell.startswith("=")]


def test_a_stored_run_says_what_it_shows_and_what_needs_a_study(stored):
    text = text_of(stored.path)
    won = pinochle.summary(stored.path.with_name("<b>run")).figures["plain"]["hands_won"]
    assert f"plain: wins {won.text(percent=True)} of its hands" in text
    assert "It ends as it did in the run" in text
    assert f"they take a fresh study: pinochle report --game {GAME}" in text


def test_runs_are_never_pooled(tmp_path):
    runs = store(tmp_path / "a"), store(tmp_path / "b", game=pinochle.rules(GAME, last_trick=9))
    both = pinochle.report(*runs, runs[0], only="league", out=tmp_path / "both.html")
    assert len(both.headlines) == 2
    for run, lines in zip(runs, both.headlines.values(), strict=True):
        margin = pinochle.summary(run).figures["book"]["margin"]
        assert margin.text(signed=True, short=True) in lines[0]


def test_a_hand_that_cannot_be_played_again_is_not_shown(tmp_path, monkeypatch):
    run, out = store(tmp_path / "run"), tmp_path / "report.html"
    with monkeypatch.context() as patch:  # as if a later release played otherwise
        patch.setattr(annotated, "recorded_players", lambda _: ["random"])
        assert "now ends differently" in text_of(pinochle.report(run, only="hand", out=out).path)
    del all_tips()["cash-aces"]
    assert "--plugin" in text_of(pinochle.report(run, only="hand", out=out).path)


@pytest.mark.parametrize(
    ("harm", "named"),
    [
        (shutil.rmtree, "is missing"),
        (lambda run: (shutil.rmtree(run), run.mkdir()), "is empty"),
        (lambda run: next(run.glob("seats/*")).write_bytes(b"PAR1"), "damaged"),
        (lambda run: shutil.rmtree(run / "receipts"), "unfinished"),
    ],
)
def test_a_faulty_run_is_named_and_nothing_is_written(tmp_path, harm, named):
    harm(run := store(tmp_path / "run"))
    with pytest.raises(PinochleError, match=named):
        pinochle.report(run, out=tmp_path / "out" / "report.html")
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ({"only": "ods"}, "Did you mean 'odds'"),
        ({"only": "kitty", "game": "partnership"}, "--game three-handed"),
        ({"out": "report.pdf"}, r"\.html file"),
        ({"deals": 0}, "deals must be from 1"),
    ],
)
def test_bad_flags_are_refused(tmp_path, monkeypatch, flags, message):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(PinochleError, match=message):
        pinochle.report(**flags)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("flags", [{"only": "tips"}, {"seed": 0}, {"game": GAME}])
def test_a_stored_run_takes_no_flag_of_a_study(tmp_path, flags):
    with pytest.raises(PinochleError, match="fresh study"):
        pinochle.report(store(tmp_path / "run"), out=tmp_path / "report.html", **flags)


@pytest.mark.parametrize("theirs", ["page.html", "page-files", "page-files/odds-melds.csv"])
def test_only_an_earlier_report_is_overwritten(tmp_path, theirs):
    path = tmp_path / theirs
    path.parent.mkdir(exist_ok=True)
    path.write_text("mine")
    with pytest.raises(PinochleError, match="Choose another --out"):
        pinochle.report(only="odds", game=GAME, out=tmp_path / "page.html")
    assert [each for each in tmp_path.rglob("*") if each.is_file()] == [path]
    assert path.read_text() == "mine"


def test_a_new_report_removes_the_old_ones_files_and_no_others(tmp_path):
    old = pinochle.report(only="kitty", out=tmp_path / "page.html")
    (note := tmp_path / "page-files" / "note.txt").write_text("mine")
    new = pinochle.report(only="odds", game=GAME, out=old.path)
    assert set(note.parent.glob("[!.]*")) == {note, *new.files}


def test_a_study_too_small_to_chart_says_so(tmp_path):
    small = pinochle.report(game=GAME, deals=1, only="advice,bids", out=tmp_path / "small.html")
    assert "too few hands" in text_of(small.path)
    assert not re.search(r"\b(nan|inf)\b", text_of(small.path))


FAULTS = """() => {
    document.querySelectorAll("details").forEach(each => each.open = true);
    const spills = each => each.getBoundingClientRect().right > innerWidth
        || (each.clientWidth && each.scrollWidth > each.clientWidth + 1);
    const isBlank = each => each.tagName == "IMG" ? !each.naturalWidth || !each.alt
        : each.tagName == "SECTION" && !each.querySelector("p, table, img");
    return [...document.querySelectorAll("html, body *")]
        .filter(each => spills(each) || isBlank(each))
        .map(each => each.tagName + " " + each.textContent.trim().slice(0, 40));
}"""


@pytest.mark.parametrize("width", [320, 1280])
def test_a_page_needs_no_network_and_nothing_spills_sideways(browser, study, stored, width):
    for report in (study, stored):
        page, asked = (
            browser.new_page(viewport={"width": width, "height": 800}, offline=True),
            set(),
        )
        page.on("request", lambda request, asked=asked: asked.add(request.url.partition(":")[0]))
        page.goto(report.path.as_uri())
        assert page.evaluate(FAULTS) == []
        assert asked - {"data"} == {"file"}
        for link in page.locator("a").evaluate_all("all => all.map(a => a.hash)"):
            assert page.locator(link).count() == 1


def test_the_odds_sheet_fits_a_phone_and_prints_on_one_page(browser, tmp_path):
    sheet = pinochle.report(only="odds", out=tmp_path / "odds.html")
    page = browser.new_page(viewport={"width": 360, "height": 800})
    page.goto(sheet.path.as_uri())
    assert page.evaluate(FAULTS) == []
    assert sheets_of(page) == [1, 1]
    games = ("two-handed", GAME, "double-deck", "partnership")
    chances = (pinochle.odds(game=game, exact=True).chance("pinochle") for game in games)
    row = page.locator("tr", has=page.get_by_text("Pinochle", exact=True)).locator("td")
    assert row.all_inner_texts()[1:] == [f"{float(chance):.1%}" for chance in chances]


@pytest.mark.long
def test_the_results_are_rebuilt_and_only_the_readmes_findings_change(browser, tmp_path):
    readme, out = tmp_path / "README.md", tmp_path / "results"
    readme.write_text("Before\n<!-- findings -->stale<!-- /findings -->\nAfter\n")
    build = [sys.executable, ROOT / "results" / "build.py", "--quick", f"--out={out}"]
    subprocess.run(build, check=True)
    again = subprocess.run(
        [*build, f"--readme={readme}", "--resume", "odds"], capture_output=True, check=True
    )
    assert re.findall(rb"(?m)^[\w-]+(?=: \d+ s)", again.stderr) == [b"odds"]
    before, findings, after = re.split("<!-- /?findings -->", readme.read_text("utf-8"))
    assert (before, after) == ("Before\n", "\nAfter\n")
    assert "stale" not in findings
    pages = " ".join(path.read_text("utf-8") for path in out.glob("*.md"))
    linked = re.findall(r'(?:\]\(|src=")([\w/-]+\.\w+)', pages)
    assert {out / name for name in [*linked, "README.md"]} == set(out.rglob("*.*"))
    assert "| Bottom line |" in findings
    assert "results/charts/partnership-card.png" in findings
