"""A State plays the engine's own hand, a choice at a time, and a Turn tells what has happened."""

import pickle
import random

import pytest

import pinochle
import referee
from mixes import mix_of_rules
from pinochle import PinochleError
from pinochle_sim.cards.names import show_cards
from pinochle_sim.rules.house import GAMES

OBSERVATION_SIZES = {"two-handed": 389, "three-handed": 517, "double-deck": 641, "partnership": 641}


def states(state, choose):
    yield state
    while not state.over:
        yield (state := state.after(choose(state.turn)))


def first_at(decision, game, **keywords):
    every = states(pinochle.deal(game=game, **keywords), lambda turn: turn.legal[0])
    return next(state for state in every if state.turn.decision == decision)


@pytest.mark.parametrize("game", GAMES)
def test_a_replays_choices_give_its_record_and_each_turn_tells_the_hand_so_far(game):
    (hand,) = pinochle.replay(game=game, deal=7, seed=2).hands
    state, calls, plays = pinochle.deal(7, game=game, seed=2), [], []
    for made in hand["decisions"]:
        kind, seat, chosen = made["kind"], made["seat"], made["chosen"]
        if kind == "bid" or len(made["offered"]) > 1:
            turn = state.turn
            assert (turn.seat, turn.decision, turn.hand) == (seat, kind, made["holding"])
            assert (turn.calls, turn.plays) == (calls, plays)
            assert turn.trump == (None if kind in ("bid", "trump") else hand["trump"])
            assert turn.observation.shape == (OBSERVATION_SIZES[game],)
            assert state.score is None
            if kind == "meld" and chosen:
                [chosen] = (m for m in turn.legal if m and is_the_meld(m, chosen))
            state = state.after(chosen)
        {"bid": calls, "play": plays}.get(kind, []).append((seat, chosen))
        made["tip"] = None
    assert state.over and state.turn is None
    assert (state.record, state.score) == (hand, hand["score"])


def is_the_meld(choice, meld):
    name, _, suit = choice.partition(" ")
    return name == meld["name"] and (not suit or suit[-1] == meld["cards"][0][1])


@pytest.mark.parametrize("game", GAMES)
def test_random_choices_under_any_house_rules_satisfy_the_referee(game):
    for seed in range(4):
        keys, rng = mix_of_rules(game, seed), random.Random(seed)
        start = pinochle.deal(seed, game=pinochle.rules(game, **keys))
        *earlier, last = states(
            start,
            lambda turn, rng=rng: rng.choice(
                turn.legal[:2] if turn.decision == "bid" else turn.legal
            ),
        )
        referee.check_hand(last.record, referee.rules_for(game, **keys))
        assert all(len(state.turn.legal) > 1 for state in earlier)


def test_a_state_never_changes_and_pickles():
    state = first_at("play", "partnership", totals=[90, -25])
    before, legal = state.record, list(state.turn.legal)
    one, other = state.after(legal[0]), state.after(legal[-1])
    assert (one.turn.plays[0][1], other.turn.plays[0][1]) == (legal[0], legal[-1])
    assert state.record == before and state.turn.totals == [90, -25]
    copied = pickle.loads(pickle.dumps(state))
    assert copied.after(legal[0]).record == one.record
    assert (pickle.loads(pickle.dumps(state.turn)).observation == state.turn.observation).all()


def test_changing_a_turn_changes_nothing_in_its_state():
    state = first_at("play", "partnership")
    legal, hand = list(state.turn.legal), list(state.turn.hand)
    state.turn.legal.pop()
    state.turn.hand.clear()
    assert (state.turn.legal, state.turn.hand) == (legal, hand)


def test_any_legal_bid_is_taken_beyond_those_listed():
    state = pinochle.deal(game="double-deck")
    assert state.turn.legal == [None, *range(51, 61)]
    assert state.after(120).turn.legal[:3] == [None, 125, 130]
    for bid in (50, 61, 0, True, 50.5, "-", "51 52"):
        with pytest.raises(PinochleError, match=r"legal choices are \[None, 51, 52"):
            state.after(bid)


def test_a_whole_burial_is_its_cards_one_by_one():
    state = first_at("bury", "three-handed")
    cards = state.turn.legal[2::-1]
    assert state.after(cards).record == state.after(cards[::-1]).record
    assert state.after(cards).record == state.after(cards[0]).after(cards[1]).after(cards[2]).record
    for wrong in (cards[:2], [cards[0]] * 3, "S", None):
        with pytest.raises(PinochleError, match="cannot choose"):
            state.after(wrong)


@pytest.mark.parametrize(
    ("decision", "game", "typed", "choice"),
    [
        ("bid", "partnership", "Pass", None),
        ("bid", "partnership", "30", 30),
        ("trump", "partnership", "spades", "S"),
        ("trump", "partnership", "♥", "H"),
        ("meld", "two-handed", "no meld", None),
    ],
)
def test_a_choice_may_be_typed_in_words(decision, game, typed, choice):
    state = first_at(decision, game)
    assert state.after(typed).record == state.after(choice).record


def test_cards_take_any_usual_spelling():
    state = first_at("pass", "partnership")
    cards = state.turn.hand[:4]
    for typed in (" ".join(cards), show_cards(cards), [card.lower() for card in cards]):
        assert state.after(typed).record == state.after(cards).record
    assert state.after(show_cards(cards[:1])).record == state.after(cards[0]).record
    with pytest.raises(PinochleError, match="cannot choose"):
        (lead := first_at("play", "partnership")).after(" ".join(lead.turn.legal[:2]))


def test_a_finished_hand_takes_no_choice():
    table = pinochle.rules("partnership", all_pass="redeal")
    *_, void = states(pinochle.deal(game=table), lambda turn: None)
    assert (void.score, void.record["outcome"]) == ([0, 0], "void")
    with pytest.raises(PinochleError, match="The hand is over"):
        void.after(None)


def test_an_observation_tells_apart_what_the_seat_can():
    every = [*states(pinochle.deal(game="partnership"), lambda turn: turn.legal[0])][:-1]
    assert len({state.turn.observation.tobytes() for state in every}) == len(every)
    turn = every[-1].turn
    held = turn.observation[11:35]
    assert sorted(turn.hand) == sorted(
        card
        for card, copies in zip(pinochle.Cards.MEMBERS, held, strict=True)
        for _ in range(int(copies))
    )
