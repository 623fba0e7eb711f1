"""The review of a recorded hand: no hindsight, and honest costs."""

import json
import re
import runpy

import numpy as np
import pytest
from typer.testing import CliRunner

import pinochle
from folders import ROOT
from pinochle import PinochleError
from pinochle.cli import app
from pinochle_analysis.pricing.options import ranked
from pinochle_analysis.pricing.returns import Returns
from pinochle_analysis.review.judging import is_clear
from pinochle_sim.history.reading import read_hands
from pinochle_sim.runner.workers import workers
from records import AS_WEST_KNEW_IT, TWO_HANDED, WHOLE

MEASURES = runpy.run_path(str(ROOT / "benchmarks/reviewing.py"))


@pytest.fixture(scope="module")
def north(tmp_path_factory):
    page = tmp_path_factory.mktemp("review") / "hand.html"
    return pinochle.review(WHOLE, seat="N", deals=300, out=page)


def test_every_choice_is_priced_with_the_best_first(north):
    answer = north.to_dict()
    assert (answer["score"], answer["next"]) == ([-31, 17], None)
    kinds = [each["decision"] for each in answer["decisions"]]
    assert kinds[:6] == ["bid", "bid", "bid", "trump", "pass", "play"]
    for each in answer["decisions"]:
        margins, loss = [option["margin"] for option in each["options"]], each["loss"]
        assert margins == sorted(margins, reverse=True)
        assert (each["seat"], each["best"]) == (2, each["options"][0]["choice"])
        assert each["chosen"] in [option["choice"] for option in each["options"]]
        assert 0 <= loss["low"] <= loss["value"] <= loss["high"]
        assert loss["low"] > 0 or not each["mistake"]
        [own] = (option for option in each["options"] if option["choice"] == each["chosen"])
        assert loss["value"] == pytest.approx(margins[0] - own["margin"])  # one figure for it


def test_the_costliest_mistake_leads():
    wild = pinochle.replay("random,expert", game="three-handed")
    costs = [each.loss.value for each in pinochle.review(wild, seat=0, deals=200).mistakes]
    assert len(costs) > 1
    assert costs == sorted(costs, reverse=True)


def test_a_record_cut_short_is_told_what_to_do_next():
    answer = json.loads(
        CliRunner().invoke(app, ["review", "-", "--json", "--deals", "100"], AS_WEST_KNEW_IT).stdout
    )
    now = answer["next"]
    assert (answer["score"], now["seat"], now["decision"], now["trick"]) == (None, 1, "play", 3)
    assert {option["choice"] for option in now["options"]} == {"KH", "QH", "JH"}
    assert not {"chosen", "loss"} & {*now}


def test_cards_that_a_seat_could_not_see_change_nothing_in_its_review():
    so_far = WHOLE[: WHOLE.index("QH AH JH KH")] + "QH AH JH\n"
    # North and South exchange a heart for a diamond that no one has yet shown or played.
    other = so_far.replace("KQ9.ATT.TQ.TKKJ", "KQ9.AT.TTQ.TKKJ").replace("KQJ.TQ.AA", "TKQJ.Q.AA")
    reviews = [
        pinochle.review(text, seat="W", deals=100, jobs=jobs).to_dict()
        for text, jobs in ((so_far, 1), (other, 2), (AS_WEST_KNEW_IT, 2))
    ]
    assert len(reviews[0]["decisions"]) >= 3
    assert reviews[0] == reviews[1] == reviews[2]


def test_what_happens_later_changes_nothing_in_an_earlier_choice(north):
    early = pinochle.review(WHOLE[: WHOLE.index("AS 9S KS 9C")], seat="N", deals=300).decisions
    assert len(early) > 5
    assert early == north.decisions[: len(early)]


def test_the_two_handed_end_game_is_exact_and_perfect_play_loses_nothing():
    hand = pinochle.replay("search:samples=8,random", game="two-handed", deal=1)
    solved = [each for each in pinochle.review(hand, deals=50).decisions if each.is_exact]
    assert min(each.trick for each in solved) == 13
    assert all(each.loss.low == each.loss.high for each in solved)
    lost = [sum(each.loss.value for each in solved if each.seat == seat) for seat in (0, 1)]
    assert lost[0] == 0 < lost[1]


def test_one_seats_two_handed_record_is_reviewed():
    review = pinochle.review(TWO_HANDED, deals=50)
    assert {each.decision for each in review.decisions} == {"play", "meld"}
    assert {each.seat for each in review.decisions} == {0}


def test_a_score_makes_the_game_what_counts():
    [bid, *_] = pinochle.review('[Score "120 140"]\n' + AS_WEST_KNEW_IT, deals=100).decisions
    assert bid.game_loss is not None
    assert all(0 < option.win.value < 1 for option in bid.options)


def test_house_rules_travel_in_a_record_and_throwing_in_is_priced(tmp_path):
    (file := tmp_path / "ours.toml").write_text('game = "three-handed"\nthrow_in = "allowed"\n')
    record = CliRunner().invoke(app, ["replay", "--game", str(file), "--record"]).stdout
    review = pinochle.review(record, deals=50)
    [choice] = [each for each in review.decisions if each.decision == "throw-in"]
    assert {option.choice for option in choice.options} == {False, True}


def test_stronger_players_lose_less_at_the_same_turns():
    wild = pinochle.replay("random,master", game="three-handed", count=4)
    summary = pinochle.review(wild, seat=0, deals=100).summary
    master, plain = (summary.yardsticks[name].loss.value for name in ("master", "plain"))
    assert master < plain < summary.loss.value


def test_planted_blunders_are_found():
    with workers(2) as crew:
        found = MEASURES["blunders_found"](pinochle.rules("partnership"), 12, 500, crew)
    assert len(found) >= 5
    assert np.mean(found) >= 0.8


@pytest.mark.long
def test_weights_predict_the_hidden_cards_better():
    with workers(2) as crew:
        errors = MEASURES["errors"](pinochle.rules("three-handed"), "master", 30, 300, crew)
    assert MEASURES["gain_from_weights"](errors).low > 0


def test_among_equal_options_noise_is_seldom_called_a_loss():
    def is_called_a_loss(margins):
        options = ranked({n: Returns(each, None) for n, each in enumerate(margins)}, 25)
        return is_clear(next(each for each in options if each.choice == 0).loss, len(options))

    samples = np.random.default_rng(0).normal(0, 10, (300, 8, 400))
    assert np.mean([is_called_a_loss(margins) for margins in samples]) <= 0.05
    assert is_called_a_loss(samples[0] - 5 * np.eye(8)[0, :, None])


def test_a_review_overwrites_only_an_earlier_review(north, tmp_path):
    (page := tmp_path / "mine.html").write_text("mine")
    with pytest.raises(PinochleError, match="is not an earlier review"):
        pinochle.review(AS_WEST_KNEW_IT, out=page)
    assert page.read_text() == "mine"
    page.write_bytes(north.path.read_bytes())
    assert pinochle.review(AS_WEST_KNEW_IT, deals=50, out=page).to_html() == page.read_text("utf-8")


def test_a_seat_whose_cards_are_unknown_is_refused():
    with pytest.raises(PinochleError, match=r"East's cards are not given.*review West"):
        pinochle.review(AS_WEST_KNEW_IT, seat="E")


def test_the_manuals_records_are_reviewed():
    pages = ((ROOT / "docs" / name).read_text("utf-8") for name in ("review.md", "records.md"))
    records = re.findall(r"(?s)```pbn\n(.*?)```", "".join(pages))
    assert len(records) >= 2
    assert all(pinochle.review(record, deals=50).hands[0].turns for record in records)


def test_the_terminal_gives_each_mistake_its_position_and_a_reason():
    review = pinochle.review(
        pinochle.replay("random,expert", game="partnership"), seat=0, deals=300
    )
    shown = [each for each in review.sections() if each.title.startswith("Mistake")]
    assert len(shown) == min(len(review.mistakes), 5) > 0
    for section in shown:
        position, cost, *_ = section.notes
        assert re.match(r"South holds [♠♥♦♣].*(Calls|called|bid \d+|stuck)", position)
        assert re.match(r"This cost [\d.]+ ±[\d.]+ points. Better: .*\. That way ", cost)


@pytest.mark.parametrize("game", ["two-handed", "three-handed", "partnership"])
def test_a_history_knows_what_a_seat_holds_at_each_turn(game):
    [hand] = pinochle.replay(game=game, deal=3).hands
    [history] = (each.history for each in read_hands([hand], game))
    places = (at for at, event in enumerate(history.events) if event.kind == "play")
    plays = (each for each in hand["decisions"] if each["kind"] == "play")
    for place, play in zip(places, plays, strict=True):
        assert sorted(history.before(place).holding(play["seat"])) == sorted(play["holding"])
