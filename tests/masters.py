"""Spare the tests the minute that `master` takes to fit itself to house rules."""

import pytest

from pinochle_strategies.master import fitting
from pinochle_strategies.master.nearest import starting_point

FITTED = fitting.fitted


@pytest.fixture(autouse=True, scope="session")
def skip_fitting():
    """The nearest weights play unpractised, and may be weak. Another process would still fit."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(fitting, "fitted", lambda start, rules, origin: starting_point(start, rules))
        yield
