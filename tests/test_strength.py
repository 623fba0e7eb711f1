"""The ladder of strategies, on a seed that tuning never saw."""

import pytest

import pinochle
from pinochle_sim.cards.sets import Cards
from pinochle_sim.engine.dealing import Dealing
from pinochle_sim.engine.table import Table
from pinochle_sim.rules.house import GAMES
from pinochle_strategies.search.sampling import Rehearsal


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


@pytest.mark.parametrize("name", ["plain", "book", "expert"])
def test_no_one_bids_without_the_marriage_that_trump_needs(name):
    rules = pinochle.rules("partnership", marriage_to_name_trump=True)
    hands = pinochle.replay(name, game=rules, count=128).hands
    unplayed = [hand for hand in hands if hand["trump"] is None]
    assert unplayed
    assert not any(call["bid"] for hand in unplayed for call in hand["bids"])
    figures = pinochle.simulate(name, game=rules, deals=128).figures[name]
    assert figures["not_played"].value == len(unplayed) / 128


def test_book_does_not_count_on_a_pass_that_the_table_lacks():
    rules = pinochle.rules("partnership", pass_cards=0)
    assert pinochle.compare("book", "plain", game=rules, deals=4000).effect.low > 0


@pytest.mark.parametrize("samples", [20, 64, 200])
def test_an_options_margin_does_not_depend_on_those_tried_beside_it(samples):
    rules = pinochle.rules("partnership")
    rehearsal = Rehearsal(rules, pinochle.strategy("book", game=rules))
    table = Table(rules).deal(Dealing(), [0])
    next(step for step in table.decisions(rehearsal.program) if step.decision == "play")
    options = [Cards.of([card]).bits for card in table.lane(0).hand.once]
    alone = [rehearsal.margins(table, 0, [option], samples)[0] for option in options]
    assert len(set(alone)) > 2
    assert list(rehearsal.margins(table, 0, options, samples)) == alone
