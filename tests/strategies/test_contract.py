"""What every strategy must do, whatever it is made of."""

import pickle
from collections import Counter

import numpy as np
import pytest

import pinochle
import referee
from pinochle_sim.cards.cardsets import count, less
from pinochle_sim.cards.names import CARDS
from pinochle_sim.cards.sets import Hand
from pinochle_sim.engine.dealing import Dealing
from pinochle_sim.engine.program import Program
from pinochle_sim.games.counting import melded
from pinochle_sim.games.scripts import script_of
from pinochle_sim.model.state import rows
from pinochle_sim.model.view import View
from pinochle_sim.play.batch import Batch
from pinochle_sim.players.turn import turns_in
from pinochle_sim.rules.house import GAMES
from pinochle_strategies.catalog import DESCRIPTIONS, all_tips
from pinochle_strategies.loading import load_players

CASES = [(game, name) for game in GAMES for name in DESCRIPTIONS]
SEARCH = "search:samples=16"
# A kitty, a pass and the choice to throw in, all at one table.
EVERY_STAGE = {"game": "partnership", "kitty_cards": 4, "throw_in": "allowed"}
TABLES = [*({"game": game} for game in (*GAMES, "auction", "three-handed-double")), EVERY_STAGE]


def decisions(table, name, seed, deals):
    """Each decision in some hands, as a batch of one, with the program that plays them."""
    rules = pinochle.rules(**table)
    program = Program(rules, load_players(SEARCH if name == "search" else name, rules))
    for batch, choices in Batch.dealt(rules, Dealing(seed), range(deals)).turns(program):
        for hand in np.flatnonzero(batch.asked):
            yield batch.take([hand]), choices[hand], program


def other_worlds(true, count):
    """A position with the hidden cards dealt again, and all else that is hidden changed."""
    worlds, rules = true.redealt(0, count), true.rules
    others = np.arange(4)[:, None] != true.seat[0]
    noise = np.random.default_rng(0).integers(0, 60, count)
    for name in ("sure_meld", "best_meld", "value", "trump_length", "tally"):
        worlds.stack[rows(name, name)] = np.where(others, noise, worlds.field(name))
    dealt = rows("pack", "pack").start
    worlds.stack[dealt : dealt + rules.seats * rules.hand_size] = 0
    worlds.stack[rows("trail", "trail")] = noise
    worlds.stack[rows("luck", "luck")] = true.field("luck")
    return worlds


@pytest.mark.parametrize(("game", "name"), CASES)
def test_redealing_the_hidden_cards_never_changes_a_decision(game, name):
    (deals, count), changed = (1, 2) if name == "search" else (3, 128), 0
    for true, choice, program in decisions({"game": game}, name, 5, deals):
        worlds = other_worlds(true, count)
        assert (worlds.decide(program) == choice).all()
        changed += (worlds.field("hands") != true.field("hands")).any()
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


@pytest.mark.parametrize("table", TABLES, ids=str)
def test_a_view_and_a_turn_are_the_same_whatever_is_hidden(table):
    """This covers every tip and player there could be, since they are given nothing else."""
    made, sizes = set(), set()
    for true, _, _ in decisions(table, "book", 6, 2):
        world = other_worlds(true, 1)
        [turn], [other] = (turns_in(each, np.array([0])) for each in (true, world))
        assert pickle.dumps(vars(turn) | {"rules": 0}) == pickle.dumps(vars(other) | {"rules": 0})
        assert (turn.observation == other.observation).all()
        assert seen(world.view(0)) == seen(true.view(0)) == seen(turn.view)
        made.add(turn.decision)
        sizes.add(turn.observation.shape)
    assert len(sizes) == 1
    assert made == {step.decision for step in script_of(true.rules)} - {None}


def all_cards(deal, decision):
    """Every card of the pack, wherever it lies."""
    rules, pack = deal.rules, [next(iter(card), None) for card in deal.pack]
    cards = Counter(card for seat in range(4) for card in (*deal.hands[seat], *deal.played[seat]))
    if deal.now.stock_lasts:
        cards.update([*pack[24 + 2 * deal.now.trick : 47], *deal.upcard])
    if rules.kitty_size:
        cards.update(pack[45:48] if decision == "bid" else deal.buried)
    return cards


@pytest.mark.parametrize("game", GAMES)
def test_redealt_cards_agree_with_all_that_was_seen(game):
    for batch, _, _ in decisions({"game": game}, "random", 7, 3):
        true, world = batch.stack.deal(0), other_worlds(batch, 1).stack.deal(0)
        assert all_cards(world, batch.decision) == all_cards(true, batch.decision)
        assert not world.buried & (pinochle.ACES | true.trump)
        for seat in range(batch.rules.seats):
            hand = world.hands[seat]
            assert count(hand) == count(true.hands[seat])
            assert not hand & true.lacks[seat]
            assert not less(true.shown[seat], hand)
            if batch.decision == "play" and batch.rules.has_auction:
                dealt = [Hand.of([*d.hands[seat], *d.played[seat]]) for d in (world, true)]
                assert len({melded(each, true.trump, true.rules) for each in dealt}) == 1
        assert not less(View(true).given, world.hands[View(true).partner])
        if true.kitty:
            his = [*world.hands[true.bidder], *world.played[true.bidder], *world.buried]
            assert not less(true.kitty & ~(pinochle.ACES | true.trump), Hand.of(his))


def test_where_defenders_show_no_meld_the_redeals_say_nothing_of_it():
    true = next(at for at, _, _ in decisions({"game": "auction"}, "random", 7, 9) if at.trick)
    worlds, defender = true.redealt(0, 256), (true.seat[0] + 1) % 3
    hands = [worlds.stack.deal(each).hands[defender] for each in range(256)]
    assert len({melded(hand, true.view(0).trump, true.view(0).rules) for hand in hands}) > 10


def test_unconstrained_cards_are_redealt_evenly():
    batch = Batch.dealt(pinochle.rules("partnership"), Dealing(), [0])
    view = batch.view(0)
    card = CARDS.index(next(iter(view.outstanding.twice)))
    hands = batch.redealt(0, 5000).field("hands").reshape(4, 4, -1)
    held = (hands[view.partner] >> card & 1).sum(axis=0)
    exact = np.array([24 * 23, 2 * 12 * 24, 12 * 11]) / (36 * 35)
    assert np.bincount(held) / len(held) == pytest.approx(exact, abs=0.03)


def test_every_tip_states_its_advice_and_names_its_parameters():
    for tip in all_tips().values():
        assert tip.advice.endswith(".")
        assert all(f"`{parameter.name}`" in tip.rule for parameter in tip.parameters), tip.name
