from functools import cache

import pytest

import pinochle
import referee
from pinochle_sim.cards.names import CARDS
from pinochle_sim.engine.dealing import Dealing
from pinochle_sim.engine.program import Program
from pinochle_sim.play.batch import Batch
from pinochle_strategies.search.solver import solve

RANK_NAMES = dict(zip("ATKQJ9", ("ace", "ten", "king", "queen", "jack", "nine"), strict=True))


def brute_force(rules, trump):
    """The value of each card to its player, by trying every line under the referee's rules."""

    @cache
    def after(card, mine, theirs, led):
        rest = list(mine)
        rest.remove(card)
        if led is None:
            return -best(theirs, tuple(rest), card)
        points = sum(rules["card_points"][RANK_NAMES[each[0]]] for each in (led, card))
        points += 0 if rest else rules["last_trick"]
        if referee.trick_winner([led, card], trump) == 1:
            return points + best(tuple(rest), theirs, None)
        return -points - best(theirs, tuple(rest), None)

    def best(mine, theirs, led):
        legal = referee.legal_cards(list(mine), [led] if led else [], trump, rules) if mine else []
        return max((after(card, mine, theirs, led) for card in legal), default=0)

    return best, after


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"must_beat": "trump"},
        {"must_beat": "always", "last_trick": 0, "card_points": {"nine": 7}},
    ],
)
def test_solver_agrees_with_brute_force_on_the_last_six_tricks(changes):
    rules, solved = pinochle.rules("two-handed", **changes), 0
    program = Program(rules, [pinochle.strategy("random")] * 2)
    for batch, _ in Batch.dealt(rules, Dealing(3), range(20)).turns(program):
        for hand in range(20) if batch.trick > 18 else ():
            deal = batch.stack.deal(hand)
            trump, led = next(iter(deal.trump))[1], next(iter(deal.led), None)
            best, after = brute_force(referee.rules_for("two-handed", **changes), trump)
            position = tuple(deal.hand), tuple(deal.hands[1 - deal.turn]), led
            value, card = solve(batch, hand)
            assert value == best(*position) == after(CARDS[card], *position)
            solved += 1
    assert solved == 20 * 12


def test_search_gives_nothing_away_in_the_end_game_and_plain_does():
    found = pinochle.endgame("search:samples=8,plain", deals=6)
    assert found.per_hand["search:samples=8", "all"].value == 0
    by_tip = [each.value for (name, _), each in found.per_hand.items() if name == "plain"]
    assert by_tip[0] > 10
    assert by_tip[0] == pytest.approx(sum(by_tip[1:]))


def test_only_two_handed_has_an_end_game_to_solve():
    with pytest.raises(pinochle.PinochleError, match="--game two-handed"):
        pinochle.endgame(game="partnership")
