"""The card: it holds what was played, prices each line, and prints on one sheet."""

import re

import pytest

import pinochle
from pinochle import PinochleError
from pinochle_analysis.report.chapters import card_sheet
from pinochle_analysis.report.page import render
from pinochle_sim.rules.house import GAMES
from printing import sheets_of

LINES = [
    "Count your meld. Count 20. Count 2 for each ace.",
    "Name the suit that melds most.",
    "Pass a run card, or else an ace.",
    "Pass back a spare side card below the ten.",
    "Lead a top card.",
    "Never play a trump ten.",
    "When partner's card will hold, follow with a king or ten.",
]
ASKED = {"game": "partnership", "jobs": 1}


def saved(folder, lines, name="ours.txt"):
    (folder / name).write_text("\n".join(lines), "utf-8")
    return folder / name


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    return saved(tmp_path_factory.mktemp("card"), LINES)


@pytest.fixture(scope="module")
def card(file):
    return pinochle.strategy_card(file, deals=10_000, **ASKED)


def test_a_line_is_worth_what_the_file_loses_without_it(card, file):
    assert [line.tip.text for line in card.lines] == LINES
    for place in (0, 4):
        without = saved(file.parent, LINES[:place] + LINES[place + 1 :], "without.txt")
        found = pinochle.compare(file, without, against="book", deals=card.deals, **ASKED)
        assert card.lines[place].worth == found.effect


def test_the_curve_is_of_the_count_and_the_tips_that_are_marked(card, file):
    assert [*card.curve] == [4, 6]
    assert (card.lines[0].lesson, card.first[0].tip.text) == (0, LINES[2])
    marked = [line.tip.text for line in card.lines if line.lesson <= 4]
    four, size = saved(file.parent, marked, "four.txt"), card.deals_with_master
    lost, gap = (
        pinochle.compare("master", each, against="master", deals=size, **ASKED).effect.value
        for each in (four, "plain")
    )
    assert card.curve[4].given_away.value == pytest.approx(lost)
    assert card.curve[4].closed.value == pytest.approx(1 - lost / gap)


def test_a_sentence_stands_in_each_list_where_it_is_played_in_the_files_order(card):
    lists = {each.title: [row[1] for row in each.rows] for each in card.sections() if each.rows}
    assert (lists["Lead"], lists["Follow"]) == (LINES[4:6], LINES[5:])


@pytest.mark.parametrize("game", GAMES)
def test_basics_card_prints_on_one_sheet_with_no_word_of_the_program(browser, game):
    found = pinochle.strategy_card(game=game, deals=1000, jobs=1)
    assert found.has_count == found.rules.has_auction
    page = browser.new_page(viewport={"width": 320, "height": 600})
    page.set_content(render("A card", [], [card_sheet(game, found)]))
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    assert sheets_of(page) == [1, 1]
    text = page.inner_text("main")
    assert all(each.text() in text for line in found.lines for each in line.tip.sentences)
    assert "That will hold: " in text or "will hold" not in text
    assert not re.search(r"pinochle \w+ --|[Ss]eed|`|_", text)


@pytest.mark.long
def test_a_long_card_is_set_smaller_to_fit(browser, tmp_path):
    lines = [
        f"When you hold at least {n} trumps and you are the bidder, {verb} a spare side top card, "
        "or else a counter."
        for n in range(1, 11)
        for verb in ("pass back", "lead", "follow with")
    ]
    out = tmp_path / "card.html"
    pinochle.report(only="card", strategy=saved(tmp_path, lines), deals=1, out=out, **ASKED)
    page = browser.new_page()
    page.goto(out.as_uri())
    assert (page.locator(".tip").count(), sheets_of(page)) == (30, [1, 1])
    assert "too few deals" in page.inner_text("main")


@pytest.mark.parametrize("base", ["book+", "master+"])
def test_a_card_is_refused_for_what_it_could_not_print_whole(base, file):
    with pytest.raises(PinochleError, match="more than sentences"):
        pinochle.strategy_card(f"{base}{file}", **ASKED)
