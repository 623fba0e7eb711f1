"""What every strategy must do, whatever it is made of."""

from collections import Counter

import numpy as np
import pytest

import pinochle
import referee
from pinochle_sim.cards.cardsets import count, less
from pinochle_sim.cards.sets import Hand
from pinochle_sim.engine.dealing import Dealing
from pinochle_sim.engine.program import Program
from pinochle_sim.engine.table import Table
from pinochle_sim.games.counting import melded
from pinochle_sim.model.layout import LANES
from pinochle_sim.model.view import View
from pinochle_sim.play.redealing import redeal
from pinochle_sim.rules.house import GAMES
from pinochle_strategies.catalog import DESCRIPTIONS, all_tips

CASES = [(game, name) for game in GAMES for name in DESCRIPTIONS]
SEARCH = "search:samples=16"


def program_for(game, name):
    rules = pinochle.rules(game)
    return Program(
        rules, [pinochle.strategy(SEARCH if name == "search" else name, game=game)] * rules.sides
    )


def other_worlds(table, lane, step):
    """One lane's position with the hidden cards dealt again, and all else hidden changed."""
    worlds = table.copy(lane)
    redeal(worlds, melds_shown=step.decision == "play" and table.rules.has_auction)
    worlds.field("luck")[:] = table.field("luck")[0, lane]
    others = [seat for seat in range(table.rules.seats) if seat != table.lane(lane).turn]
    noise = np.random.default_rng(0).integers(0, 60, LANES)
    for name in ("sure_meld", "best_meld", "value", "trump_length", "tally"):
        worlds.field(name)[others] = noise
    worlds.field("pack")[: table.rules.seats * table.rules.hand_size] = 0
    worlds.field("trail")[:] = noise
    return worlds


def decided(table):
    return np.concatenate([table.field(name) for name in ("choices", "limit", "jump")])


@pytest.mark.parametrize(("game", "name"), CASES)
def test_redealing_the_hidden_cards_never_changes_a_decision(game, name):
    program = program_for(game, name)
    deals = 1 if name == "search" else 6
    table, changed = Table(program.rules).deal(Dealing(5), range(deals)), 0
    for step in table.decisions(program):
        for lane in np.flatnonzero(table.field("choices")[0, :deals]):
            worlds = other_worlds(table, lane, step)
            worlds.step -= 1
            worlds.lanes = 3 if name == "search" else LANES
            next(worlds.decisions(program))
            assert (decided(table)[:, lane] == decided(worlds)[:, : worlds.lanes].T).all()
            changed += (worlds.field("hands")[:, 0] != table.field("hands")[:, lane]).any()
    assert changed >= 15 * deals


@pytest.mark.parametrize(("game", "name"), CASES)
def test_strategy_plays_legally_and_the_same_way_twice(game, name):
    players, deals = (SEARCH, 2) if name == "search" else (name, 16)
    hands = pinochle.replay(players, game=game, count=deals).hands
    for record in hands:
        referee.check_hand(record, referee.rules_for(game))
    assert pinochle.replay(players, game=game, deal=1).hands == hands[1:2]


def seen(view):
    names = [*View.__annotations__, *(k for k, v in vars(View).items() if isinstance(v, property))]
    values = {name: getattr(view, name) for name in names if name != "rules"}
    return {name: list(v) if hasattr(v, "SIZE") else v for name, v in values.items()}


@pytest.mark.parametrize("game", GAMES)
def test_view_is_the_same_whatever_is_hidden(game):
    """This covers every tip there could be, since a tip is given nothing but the view."""
    program = program_for(game, "book")
    table = Table(program.rules).deal(Dealing(6), range(2))
    for step in table.decisions(program):
        for lane in np.flatnonzero(table.field("choices")[0, :2]):
            worlds = other_worlds(table, lane, step)
            assert seen(View(worlds.lane(7))) == seen(View(table.lane(lane)))


def all_cards(deal, step):
    """Every card of the pack, wherever it lies."""
    rules, pack = deal.rules, [next(iter(card), None) for card in deal.pack]
    cards = Counter(card for seat in range(4) for card in (*deal.hands[seat], *deal.played[seat]))
    if step.stock_lasts:
        cards.update([*pack[24 + 2 * step.trick : 47], *deal.upcard])
    if rules.kitty_size:
        cards.update(deal.buried if deal.kitty else pack[45:48])
    return cards


@pytest.mark.parametrize("game", GAMES)
def test_redealt_cards_agree_with_all_that_was_seen(game):
    program = program_for(game, "random")
    table = Table(program.rules).deal(Dealing(7), range(4))
    for step in table.decisions(program):
        for lane in np.flatnonzero(table.field("choices")[0, :4]):
            true, world = table.lane(lane), other_worlds(table, lane, step).lane(0)
            assert all_cards(world, step) == all_cards(true, step)
            assert not world.buried & (pinochle.ACES | true.trump)
            for seat in range(program.rules.seats):
                hand = world.hands[seat]
                assert count(hand) == count(true.hands[seat])
                assert not hand & true.lacks[seat]
                assert not less(true.shown[seat], hand)
                if step.decision == "play" and program.rules.has_auction:
                    dealt = [Hand.of([*d.hands[seat], *d.played[seat]]) for d in (world, true)]
                    assert len({melded(each, true.trump, true.rules) for each in dealt[:2]}) == 1
            assert not less(View(true).given, world.hands[View(true).partner])
            if true.kitty:
                his = [*world.hands[true.bidder], *world.played[true.bidder], *world.buried]
                assert not less(true.kitty & ~(pinochle.ACES | true.trump), Hand.of(his))


def test_unconstrained_cards_are_redealt_evenly():
    program = program_for("partnership", "plain")
    table = Table(program.rules).deal(Dealing(), [0])
    next(table.decisions(program))
    view, held = View(table.lane(0)), []
    card = next(iter(view.outstanding.twice))
    for batch in range(40):
        worlds = table.copy(0)
        redeal(worlds, melds_shown=False, batch=batch)
        held += [list(worlds.lane(lane).hands[view.partner]).count(card) for lane in range(LANES)]
    exact = np.array([24 * 23, 2 * 12 * 24, 12 * 11]) / (36 * 35)
    assert np.bincount(held) / len(held) == pytest.approx(exact, abs=0.03)


def test_every_tip_states_its_advice_and_names_its_parameters():
    for tip in all_tips().values():
        assert tip.advice.endswith(".")
        assert all(f"`{parameter.name}`" in tip.rule for parameter in tip.parameters), tip.name
