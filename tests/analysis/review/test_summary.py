"""Many hands summed up, and one person followed through them."""

import json

import numpy as np
import pytest
from typer.testing import CliRunner

import pinochle
from pinochle import PinochleError
from pinochle.cli import app
from pinochle_analysis.pricing.returns import Returns
from pinochle_analysis.review.card import CARD
from pinochle_analysis.review.judging import luck_of_the_best
from records import WHOLE

HABIT = "When partner is winning, never follow with a counter."


def evening(player, hands):
    """Ellen plays a strategy, and moves one seat on after each hand."""
    records = []
    for deal in range(hands):
        played = pinochle.replay([player, CARD], game="partnership", deal=deal, rotation=deal % 2)
        seat = ("South", "West", "North", "East")[deal % 4]
        lines = (line for line in played.to_text().splitlines() if not line.startswith(f"[{seat}"))
        records.append("\n".join([f'[{seat} "Ellen"]', *lines]))
    return "\n\n".join(records)


@pytest.mark.long
def test_a_planted_habit_is_found():
    review = pinochle.review(
        evening(f"{CARD}+{HABIT}", 20), player="ellen ", summary=True, deals=150
    )
    assert [hand.seats for hand in review.hands] == [(0,), (1,), (2,), (3,)] * 5
    summary = review.summary
    dearest = summary.habits[0]
    assert "partner" in dearest.tip.advice or "your side" in dearest.tip.advice
    for _, decision in dearest.examples:
        assert decision.chosen[0] in "QJ9"
        assert decision.yardsticks[CARD].choice[0] in "ATK"
    assert summary.yardsticks[CARD].excess.value > 0
    printed = review.to_markdown()
    assert "Ellen loses" in printed
    assert dearest.tip.advice in printed
    assert " holds ♠" in printed or " holds ♥" in printed


def test_the_cards_own_player_has_no_habits_and_the_json_adds_up():
    line = ["review", "-", "--player", "Ellen", "--summary", "--json", "--deals", "50"]
    answer = json.loads(CliRunner().invoke(app, line, evening(CARD, 2)).stdout)
    assert (answer["hands"], answer["habits"]) == (2, [])
    kinds = {each["decision"]: each["loss"]["value"] for each in answer["by_decision"]}
    assert {"bid", "follow"} <= {*kinds}
    assert sum(kinds.values()) == pytest.approx(answer["loss"]["value"])
    losses = {each["strategy"]: each["loss"] for each in answer["strategies"]}
    assert [*losses] == ["plain", CARD, "master"]


def test_among_equal_options_a_summary_counts_no_loss():
    seen, left = [], []
    for margins in np.random.default_rng(0).normal(0, 40, (200, 8, 200)):
        returns = {n: Returns(each, None) for n, each in enumerate(margins)}
        best = int(margins.mean(axis=1).argmax())
        seen.append(margins[best].mean() - margins[0].mean())
        left.append(seen[-1] - luck_of_the_best(returns, best, 0))
    assert abs(np.mean(left)) < 0.6 < 3 < np.mean(seen)


@pytest.mark.parametrize(
    ("record", "flags", "message"),
    [
        (f'[South "Sam"]\n{WHOLE}', {"player": "Ellen"}, "The players are 'Sam'"),
        (WHOLE, {"player": "Ellen"}, "Name the seats"),
        (WHOLE, {"player": "Ellen", "seat": "S"}, "Leave one out"),
        (f'{WHOLE}\n[Rules "last_trick = 2"]\n{WHOLE}', {"summary": True}, "do not add up"),
    ],
)
def test_a_summary_that_cannot_be_made_is_refused(record, flags, message):
    with pytest.raises(PinochleError, match=message):
        pinochle.review(record, **flags)
