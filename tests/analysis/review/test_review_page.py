"""The review's page: what its scenes tell, and how it behaves in a browser."""

import pytest

import pinochle
from pinochle_analysis.review.scenes import scenes
from pinochle_sim.cards.names import show_cards
from pinochle_sim.history.reading import read_hands
from records import WHOLE

NAME = "</script><img src=x onerror=alert(1)>"


@pytest.mark.parametrize("game", ["two-handed", "three-handed", "double-deck", "partnership"])
def test_the_scenes_tell_every_trick_meld_and_dix_and_keep_the_totals(game):
    for hand in pinochle.replay("expert", game=game, count=6).hands:
        [written] = read_hands([hand], game)
        told = list(scenes(written.history.seen_by(0)))
        winners = [scene["result"].split()[0] for scene in told if scene.get("result")]
        names = {2: "South North", 3: "South West East", 4: "South West North East"}
        seats = names[len(hand["hands"])].split()
        assert winners == [seats[trick["winner"]] for trick in hand["tricks"]]
        assert [meld for _, meld, _ in told[-1]["totals"]] == hand["meld"]
        assert [*written.ending.tricks] == hand["trick_points"]
        said = [scene["said"] for scene in told]
        assert sum(" dix" in each for each in said) == sum(
            bool(t.get("dix")) for t in hand["tricks"]
        )
        laid = [show_cards(t["meld"]["cards"]) for t in hand["tricks"] if t.get("meld")]
        assert laid == [each.split(", ")[1] for each in said if " lays the " in each]


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    folder = tmp_path_factory.mktemp("review")
    two = pinochle.replay("plain", game="two-handed", count=2)
    return {
        "north": pinochle.review(
            f'[North "{NAME}"]\n{WHOLE}', seat="N", deals=300, out=folder / "north.html"
        ),
        "two": pinochle.review(two, seat=0, deals=50, assume="book", out=folder / "two.html"),
    }


@pytest.fixture
def opened(browser, pages):
    """Open a page with no network. Nothing else may be asked for, and no script may fail."""
    asked, faults = set(), []

    def open_page(name, width, height):
        page = browser.new_page(viewport={"width": width, "height": height}, offline=True)
        page.on("request", lambda request: asked.add(request.url.partition(":")[0]))
        page.on("pageerror", lambda error: faults.append(error))
        page.goto(pages[name].path.as_uri())
        return page

    yield open_page
    assert (asked - {"data"}, faults) == ({"file"}, [])


STEPS = """() => {
    const steps = [], count = (query) => document.querySelectorAll(query).length;
    for (document.querySelector("#first").click(); ; document.querySelector("#on").click()) {
        steps.push({
            text: document.querySelector("#turn").innerText,
            rankings: count(".ranking"), drawn: count(".card.drawn"), stock: count(".stock"),
            own: count(".seat.bottom .card") + count(".middle .bottom .card"),
            width: document.documentElement.scrollWidth,
        });
        if (document.querySelector("#on").disabled) return steps;
    }
}"""


@pytest.mark.parametrize("width", [360, 1280])
def test_the_page_steps_through_the_hand_and_keeps_its_place(opened, pages, width):
    page = opened("north", width, 800)
    assert page.locator("#turn .mistake").count() == 1
    assert NAME in page.inner_text("#felt")
    assert page.locator("img").count() == 0
    steps = page.evaluate(STEPS)
    assert sum(step["rankings"] for step in steps) == len(pages["north"].decisions)
    assert max(step["width"] for step in steps) <= width
    assert "wins the trick" in steps[-2]["text"]
    assert "North–South\t5\t15\t−31" in steps[-1]["text"]
    # A card is in the hand or on the trick, and never in both.
    assert next(step for step in steps if "North plays" in step["text"])["own"] == 12
    page.keyboard.press("ArrowLeft")
    page.click("#back")
    page.reload()
    assert page.inner_text("#turn") == steps[-3]["text"]
    page.keyboard.press("ArrowRight")
    assert page.inner_text("#turn") == steps[-2]["text"]


@pytest.mark.parametrize(("width", "height"), [(375, 553), (390, 720), (1366, 650)])
def test_a_tapped_mistake_is_in_view_with_the_hand_and_the_buttons(opened, width, height):
    page = opened("north", width, height)
    page.locator("#mistakes button").last.click()
    hand, verdict, on = (
        page.locator(q).bounding_box() for q in (".seat.bottom", ".verdict b", "#on")
    )
    assert on["y"] + on["height"] <= height
    assert all(0 <= each["y"] <= on["y"] - each["height"] for each in (hand, verdict))


def test_several_hands_open_on_their_summary_and_two_handed_shows_its_stock(opened, pages):
    page = opened("two", 360, 640)
    assert f"South loses {pages['two'].summary.loss.value:.1f}" in page.inner_text("#summary")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.locator("#summary .costly").first.click()
    assert page.locator("#turn .mistake").is_visible()
    steps = page.evaluate(STEPS)
    assert (steps[0]["stock"], steps[-1]["stock"]) == (1, 0)
    assert sum(bool(step["drawn"]) for step in steps) >= 10
