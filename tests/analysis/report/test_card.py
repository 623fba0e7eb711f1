"""The strategy card: it says what was measured, most valuable first, on one printed page."""

from dataclasses import replace

import pytest

import pinochle
from pinochle_analysis.report.card import strategy_card
from pinochle_analysis.report.document import Chapter
from pinochle_analysis.report.page import render
from pinochle_analysis.verdicts.sentences import exact_rule
from pinochle_sim.rules.house import GAMES
from pinochle_strategies.catalog import BOOK, advice_for, all_tips
from pinochle_strategies.editing import use_of
from printing import sheets_of

RULES = pinochle.rules("two-handed")


@pytest.fixture(scope="module")
def table():
    return pinochle.tips(game=RULES, all=True, deals=10_000, whole_games=0, seed=3, jobs=1)


def test_it_has_the_tips_to_follow_as_they_were_played_and_marks_those_in_no_book(table):
    rules = strategy_card(table, "").card.rules
    names = [rule.tip.removesuffix(", in no book") for rule in rules]
    found = {each["tip"]: each for each in table.to_dict()["tips"]}
    assert len(rules) >= 5
    assert {found[name]["bottom_line"] for name in names} == {"follow"}
    assert [rule.advice for rule in rules] == [found[n]["as_printed"]["text"] for n in names]
    is_new = [rule.tip.endswith(", in no book") for rule in rules]
    assert is_new == [name not in BOOK for name in names] and any(is_new)


@pytest.mark.parametrize("game", GAMES)
def test_no_rule_names_a_parameter(game):
    for tip in advice_for(game, unpublished=True):
        assert "`" not in exact_rule(use_of(tip, game), pinochle.rules(game)), tip.name


def test_fine_print_is_kept_for_house_rules():
    tip = all_tips()["save-the-dealer"]
    tip = replace(tip, rule="Bid. But not on Sundays.", fine_print="But not on Sundays.")
    tables = pinochle.rules("partnership"), pinochle.rules("partnership", last_trick=3)
    said = [exact_rule(use_of(tip, "partnership"), rules) for rules in tables]
    assert said == ["Bid.", "Bid. But not on Sundays."]


@pytest.mark.parametrize("more", ["", " And so on, at length." * 100], ids=["as-is", "wordy"])
def test_it_prints_on_one_page(browser, table, more):
    def wordy(verdict):
        [tip] = verdict.tips
        return replace(
            verdict, tips=(replace(tip, advice=tip.advice + more, rule=tip.rule + more),)
        )

    part = strategy_card(replace(table, tips={n: wordy(v) for n, v in table.tips.items()}), "")
    sheet = Chapter("card", "A card", RULES.title, [], [replace(part, title="")])
    page = browser.new_page()
    page.set_content(render("A card", [], [sheet], "files"))
    assert page.locator(".card-rules li").count() >= 3
    assert sheets_of(page) == [1, 1]


def test_a_study_too_small_to_settle_a_rule_says_so(tmp_path):
    card = pinochle.report(only="card", game=RULES, deals=1, out=tmp_path / "card.html")
    assert "No rule is settled" in card.path.read_text("utf-8")
