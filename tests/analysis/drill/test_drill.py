"""The drill: its positions, and its page in a browser."""

import json

import pytest
from typer.testing import CliRunner

import pinochle
from pinochle import PinochleError
from pinochle.cli import app
from pinochle_analysis.review.card import CARD
from records import WHOLE


@pytest.fixture(scope="module")
def drill(tmp_path_factory):
    page = tmp_path_factory.mktemp("drill") / "drill.html"
    return pinochle.drill(game="partnership", out=page, positions=8, deals=300)


def test_each_position_is_a_clear_one_for_a_tip_of_the_card(drill):
    tips = [decision.tip for _, decision in drill.positions]
    assert len(tips) == 8
    assert {*tips} <= {*pinochle.strategy(CARD, game="partnership").tips}
    assert len({*tips}) >= 4
    for history, decision in drill.positions:
        assert decision.mistakes
        assert decision.yardsticks[CARD].choice not in decision.mistakes
        assert [hand is not None for hand in history.hands].count(True) == 1


def test_your_own_mistakes_are_set_with_the_reviews_figures(tmp_path):
    line = ["drill", "-", "--out", str(tmp_path / "own.html"), "--seat", "E", "--deals", "200"]
    positions = json.loads(CliRunner().invoke(app, [*line, "--json"], WHOLE).stdout)["positions"]
    mistakes = pinochle.review(WHOLE, seat="E", deals=200).mistakes
    assert len(positions) == len(mistakes) > 0
    for position, mistake in zip(positions, mistakes, strict=True):
        [chosen] = (o for o in position["options"] if o["choice"] == mistake.to_dict()["chosen"])
        assert (chosen["right"], chosen["loss"]["value"]) == (False, mistake.loss.value)


def test_a_drill_replaces_only_an_earlier_drill(tmp_path):
    (page := tmp_path / "mine.html").write_text("mine")
    with pytest.raises(PinochleError, match="is not an earlier drill"):
        pinochle.drill(out=page)
    assert page.read_text() == "mine"


def test_the_page_is_worked_by_tapping_and_by_keyboard_on_a_phone(browser, drill):
    page = browser.new_page(viewport={"width": 360, "height": 640}, offline=True, has_touch=True)
    faults, tapped = [], 0
    page.on("pageerror", lambda error: faults.append(error))
    page.goto(drill.path.as_uri())
    for number, (_, decision) in enumerate(drill.positions, 1):
        assert f"Position {number} of 8" in page.inner_text("#progress")
        assert page.locator(".verdict").count() == 0
        if decision.decision == "play":  # tap a wrong card
            card = decision.mistakes[-1]
            page.locator(f".legal[data-card='{card}']").first.tap(position={"x": 4, "y": 8})
            loss = next(each.loss.value for each in decision.options if each.choice == card)
            assert f"That costs {loss:.1f}" in page.inner_text(".verdict.mistake")
            tapped += 1
        else:
            page.keyboard.press("ArrowRight")
            page.keyboard.press("Enter")
        assert page.inner_text(".verdict .tip").startswith("Tip: ")
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        if number == 4:
            page.reload()
        else:
            page.keyboard.press("Enter")
    right = int(page.inner_text("h2").removesuffix(" of 8 right"))
    assert 0 < tapped <= 8 - right
    page.keyboard.press("Enter")
    assert page.inner_text("#progress") == f"Position 1 of {8 - right}"
    assert not faults
