"""The ladder of strategies, on a seed that tuning never saw."""

import pytest

import pinochle
from pinochle_sim.rules import GAMES


@pytest.mark.parametrize("game", GAMES)
def test_expert_wins_most_whole_games_against_book(game):
    figures = pinochle.simulate("expert,book", game=game, whole_games=4000, seed=1).figures
    assert figures["expert"]["games_won"].low > (0.42 if game == "three-handed" else 0.60)


@pytest.mark.parametrize("game", GAMES)
def test_search_beats_expert(game):
    figures = pinochle.simulate("search,expert", game=game, deals=96, seed=1).figures
    assert figures["search"]["margin"].low > 0


def test_search_takes_its_budget_as_a_parameter():
    assert pinochle.strategy("search:samples=500").chooser.samples == 500
    with pytest.raises(pinochle.PinochleError, match="Did you mean 'samples'"):
        pinochle.strategy("search:sample=500")
