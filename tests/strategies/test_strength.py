"""The ladder of strategies, on a seed that tuning never saw.

Each size puts the long-run figure three standard errors or more past what the test asks, so that
it would pass on all but about one seed in a thousand.
"""

import numpy as np
import pytest

import pinochle
from pinochle_sim.engine.dealing import Dealing
from pinochle_sim.engine.program import Program
from pinochle_sim.play.batch import Batch
from pinochle_sim.play.pricing import priced_unseen


@pytest.mark.parametrize(
    ("game", "games"),
    [("two-handed", 2000), ("three-handed", 5000), ("double-deck", 12_000), ("partnership", 2000)],
)
def test_expert_wins_most_whole_games_against_book(game, games):
    figures = pinochle.simulate("expert,book", game=game, whole_games=games, seed=1).figures
    assert figures["expert"]["games_won"].low > (0.42 if game == "three-handed" else 0.60)


@pytest.mark.long
@pytest.mark.parametrize(
    ("game", "deals"),
    [("two-handed", 96), ("three-handed", 96), ("double-deck", 96), ("partnership", 288)],
)
def test_search_beats_expert(game, deals):
    figures = pinochle.simulate("search,expert", game=game, deals=deals, seed=1).figures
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
    program = Program(rules, [pinochle.strategy("book", game=rules)] * rules.sides)
    dealt = Batch.dealt(rules, Dealing(), np.arange(3))
    batch = dealt.until(program, lambda batch: batch.decision == "play")
    hand, options = np.array([0]), batch.options()[:1]
    options = options[:, options[0] >= 0]
    alone = np.hstack([priced_unseen(batch, hand, o[None], program, samples) for o in options.T])
    assert len(set(alone[0])) > 2
    assert np.array_equal(priced_unseen(batch, hand, options, program, samples), alone)
    among = priced_unseen(batch, np.array([2, 0, 1]), batch.options()[[2, 0, 1]], program, samples)
    assert np.array_equal(among[1, : options.size], alone[0])
