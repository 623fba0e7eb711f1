"""Spare the tests the minutes that `master` and `basic` take to fit house rules."""

import pytest

from pinochle_strategies import basic
from pinochle_strategies.master import fitting
from pinochle_strategies.master.nearest import starting_point

FITTED, DISCOVERED = fitting.fitted, basic._basic


@pytest.fixture(autouse=True, scope="session")
def skip_fitting():
    """The nearest weights and card play, and may be weak. Another process would still fit."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(fitting, "fitted", lambda start, rules, origin: starting_point(start, rules))
        patch.setattr(basic, "_basic", basic.nearest_basic)
        yield
