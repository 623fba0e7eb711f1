"""Each built-in tip does what its advice says, on the positions in the two tables."""

import pytest

import found_positions
import pinochle
import tip_positions
from pinochle_strategies.catalog import RANDOM, all_tips

POSITIONS = tip_positions.POSITIONS | found_positions.POSITIONS
BUILT_IN = [name for name, tip in all_tips().items() if tip.built_in and name not in RANDOM]
SEEDS = range(4)  # plain leads from a suit drawn at random


def cases(must_change):
    return [
        pytest.param(tip, case, id=f"{tip}: {case.why}")
        for tip, listed in POSITIONS.items()
        for case in listed
        if (case.chosen is not None) == must_change
    ]


@pytest.mark.parametrize("tip", BUILT_IN)
def test_every_tip_has_both_kinds_of_position(tip):
    assert {case.chosen is None for case in POSITIONS.get(tip, [])} == {True, False}


@pytest.mark.parametrize(("tip", "case"), cases(must_change=True))
def test_a_tip_changes_the_choice_where_its_advice_applies(tip, case):
    for seed in range(20):
        trial = pinochle.try_tip(tip, seed=seed, **case.position)
        assert trial.chosen == case.chosen, trial
        if trial.changed:
            return
    pytest.fail(f"plain does that anyway:\n{trial}")


@pytest.mark.parametrize(("tip", "case"), cases(must_change=False))
def test_a_tip_leaves_the_choice_alone_elsewhere(tip, case):
    for seed in SEEDS:
        trial = pinochle.try_tip(tip, seed=seed, **case.position)
        assert not trial.changed, trial
        if case.position.get("trick") or trial.stage is not pinochle.Stage.PLAY:
            return  # nothing is drawn at random
