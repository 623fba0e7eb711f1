"""Records that start in the middle of the play."""

import pytest

import pinochle
from pinochle import PinochleError
from pinochle_sim.cards.notation import read_sequence

ENDING = '[Game "partnership"] [Deal "S:A.K.-.9 T.A.9.- -.T9.A.- K.-.T.A"] [Trump "C"] [Play "S"]\n'


def best_margin(state, side, tricks):
    """Over the last tricks, by plain minimax on a whole hand's `State`."""
    if state.over:
        last = state.record["tricks"][-tricks:]
        taken = [*last, last[-1] | {"points": state.rules.last_trick}]
        return sum(each["points"] * (1 if each["winner"] % 2 == side else -1) for each in taken)
    values = [best_margin(state.after(card), side, tricks) for card in state.turn.legal]
    return (max if state.turn.seat % 2 == side else min)(values)


def played_until(state, is_there):
    while not is_there(state):
        state = state.after(state.turn.legal[0])
    return state


@pytest.mark.long
@pytest.mark.parametrize(
    ("game", "left"), [("two-handed", 4), ("partnership", 3), ("double-deck", 3)]
)
@pytest.mark.parametrize("deal", [1, 2])
def test_an_open_ending_is_priced_as_plain_minimax_prices_it(game, left, deal):
    rules = pinochle.rules(game)
    first = rules.tricks - left + 1
    state = played_until(pinochle.deal(deal, game=game), lambda s: len(s.turn.hand) == left)
    whole = played_until(state, lambda s: s.over).record
    last = whole["decisions"][-left * rules.seats :][: rules.seats]
    hands, leader = " ".join(by_suit(each["holding"]) for each in last), state.turn.seat
    record = f'[Game "{game}"] [Deal "{leader}:{hands}"] [Trump "{whole["trump"]}"]'
    due = pinochle.review(f'{record} [Play "{leader}"]').next
    assert (due.is_exact, due.trick) == (True, first)
    assert {each.choice: (each.margin.low, each.margin.high) for each in due.options} == {
        card: (best_margin(state.after(card), leader % 2, left),) * 2 for card in state.turn.legal
    }


def by_suit(cards):
    return ".".join("".join(card[0] for card in cards if card[1] == suit) for suit in "SHDC")


def test_the_play_of_an_ending_is_judged_on_the_tricks_still_to_come():
    review = pinochle.review(ENDING + "AS TS 9H KS\nKH AH TH AC\nTD 9C 9D AD")
    assert review.score == (6, 4)
    assert "Points in these tricks: North–South 6, East–West 4." in review.to_markdown()
    [second_lead] = (each for each in review.decisions if (each.trick, each.seat) == (11, 0))
    assert all(abs(each.margin.value) <= 7 for each in second_lead.options)


@pytest.mark.parametrize("game", ["two-handed", "three-handed", "partnership"])
def test_with_only_your_cards_the_others_are_dealt_at_random(game):
    record = f'[Game "{game}"] [Deal "S:AS 9S AH 9C"] [Trump "S"] [Play "S"]'
    due = pinochle.review(record, deals=200).next
    assert {each.choice for each in due.options} == {*read_sequence("AS 9S AH 9C")}
    assert not due.is_exact
    assert all(each.margin.low < each.margin.high for each in due.options)


def test_an_ending_too_long_to_solve_says_so():
    hands = " ".join(map(by_suit, pinochle.replay(game="partnership").hands[0]["hands"]))
    review = pinochle.review(f'[Game "partnership"] [Deal "S:{hands}"] [Trump "S"] [Play "S"]')
    assert not review.next.is_exact
    assert "too many cards are left to solve" in review.to_markdown()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("A.K.-.9", "A.K.-.-", "same number of cards"),
        ("\n", "\nAS 9D", "West played 9♦ but had to follow suit"),
        ("\n", "\nAS TS 9H KS\nKH AH TH AC\nTD 9C 9D AD\nJS JS QS QS", "Line 5: No cards are left"),
        ("[Trump", '[Meld "S:9C"] [Trump', "Meld is given, but with no Auction"),
        ("[Trump", '[Score "10 20"] [Trump', "only the tricks to come"),
        ("K.-.T.A", "AA.-.T.-", "both copies"),
    ],
)
def test_an_ending_that_cannot_be_is_refused(old, new, message):
    with pytest.raises(PinochleError, match=message):
        pinochle.review(ENDING.replace(old, new))
