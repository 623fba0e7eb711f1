"""The strategy card: it says what was measured, most valuable first, on one printed page."""

import re
from dataclasses import replace

import pytest

import pinochle
from pinochle_analysis.report.card import strategy_card
from pinochle_analysis.report.document import Chapter
from pinochle_analysis.report.page import render
from pinochle_analysis.verdicts.strong.judge import load_judge, strong_tallies
from pinochle_analysis.verdicts.strong.verdict import strong_verdicts
from pinochle_sim.engine.dealing import Dealing
from pinochle_sim.rules.house import GAMES
from pinochle_sim.runner.threads import Workers
from pinochle_strategies.catalog import BOOK, advice_for, all_tips
from printing import sheets_of

RULES = pinochle.rules("two-handed")
TIPS = advice_for(RULES, unpublished=True)


@pytest.fixture(scope="module")
def found():
    master = load_judge(RULES, None)[1]
    return strong_verdicts(strong_tallies(TIPS, RULES, Dealing(3), master, 10_000, Workers(1)))


def part_of(found, tips=TIPS, rules=RULES):
    return strategy_card(rules, tips, found, load_judge(rules, None)[0], "pinochle report")


def by_name(part):
    return {rule.tip.removesuffix(", in no book"): rule for rule in part.card.rules}


def test_it_has_the_rules_that_are_worth_most_and_marks_those_in_no_book(found):
    rules = by_name(part_of(found))
    good = [name for name, each in found.items() if each.worth.low > 0 and each.unit != "games"]
    good = [name for name in good if found[name].verdict.startswith(("follow", "only"))]
    assert len(rules) >= 6
    assert [*rules] == sorted(good, key=lambda name: -found[name].worth.value)[: len(rules)]
    new = {name for name, rule in rules.items() if rule.tip.endswith(", in no book")}
    assert new == rules.keys() - {*BOOK} and new


def test_each_rule_carries_its_exceptions_or_the_only_times_to_follow_it(found):
    leads = set()
    for name, rule in by_name(part_of(found)).items():
        only = found[name].verdict == "only-when"
        cases = found[name].right if only else found[name].exceptions
        for (lead, text), case in zip(rule.provisos, cases, strict=True):
            assert text.startswith(f"{case.when}: it {'gains' if only else 'loses'} ")
            assert (lead == "Except") != only
            leads.add(lead)
    assert {"Except", "Only"} <= leads


@pytest.mark.parametrize("game", GAMES)
def test_no_built_in_rule_is_cut_short_or_names_a_parameter(found, game):
    best, rules = found[next(iter(by_name(part_of(found))))], pinochle.rules(game)
    for tip in advice_for(rules, unpublished=True):
        [rule] = part_of({tip.name: best}, [tip], rules).card.rules
        assert rule.advice == tip.advice
        assert not re.search("[…`]", rule.rule), tip.name


def test_fine_print_is_kept_for_house_rules(found):
    best, tip = found[next(iter(by_name(part_of(found))))], all_tips()["save-the-dealer"]
    tip = replace(tip, rule="Bid. But not on Sundays.", fine_print="But not on Sundays.")
    tables = pinochle.rules("partnership"), pinochle.rules("partnership", last_trick=3)
    said = [part_of({tip.name: best}, [tip], rules).card.rules[0].rule for rules in tables]
    assert said == ["Bid.", "Bid. But not on Sundays."]


@pytest.mark.parametrize("more", ["", " And so on, at length." * 100], ids=["as-is", "wordy"])
def test_it_prints_on_one_page(browser, found, more):
    tips = [replace(tip, advice=tip.advice + more, rule=tip.rule + more) for tip in TIPS]
    sheet = Chapter("card", "A card", RULES.title, [], [replace(part_of(found, tips), title="")])
    page = browser.new_page()
    page.set_content(render("A card", [], [sheet], "files"))
    assert page.locator(".card-rules li").count() >= 3
    assert sheets_of(page) == [1, 1]


def test_a_study_too_small_to_settle_a_rule_says_so(tmp_path):
    card = pinochle.report(only="card", game=RULES, deals=1, out=tmp_path / "card.html")
    assert "No rule is settled" in card.path.read_text("utf-8")
