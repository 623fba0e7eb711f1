"""A position typed as text reaches the tip as it would in play, or is refused with its mend."""

import json
from functools import partial
from types import SimpleNamespace

import pytest

import pinochle
from pinochle import PinochleError, Stage
from pinochle_sim.cards.sets import Cards, Hand
from pinochle_sim.rules.house import GAMES


@pytest.fixture
def view_of():
    """The view that a tip is given. It prints, so it is never compiled."""

    def view_of(stage="play", **position):
        views = []

        @partial  # a tip may not call a plain function
        def note(view):
            views.append(SimpleNamespace(**{name: getattr(view, name) for name in dir(view)}))

        @pinochle.tip(stage)
        def spy(view, choices):
            print(end="")
            note(view)
            return choices

        pinochle.try_tip(spy, **position)
        return views[0]

    return view_of


def test_a_trial_shows_what_was_offered_kept_and_chosen():
    trial = pinochle.try_tip("win-with-tens", hand="TK.AQ9.KQ9.KJ99", trump="H", trick="QS")
    assert (trial.kept, trial.chosen, trial.without, trial.changed) == (("TS",), "TS", "KS", True)
    assert len(trial.offered) == 11
    assert "you play after Q♠" in repr(trial) and "10♠" in trial._repr_html_()
    assert json.loads(json.dumps(trial.to_dict()))["kept"] == ["TS"]


def test_the_offer_follows_the_tables_rules():
    position = {"hand": "A9.K.-.-", "trump": "H", "trick": "KS"}
    lax = pinochle.rules("partnership", must_beat="never")
    assert pinochle.try_tip("cash-aces", game="partnership", **position).offered == ("AS",)
    assert pinochle.try_tip("cash-aces", game=lax, **position).offered == ("AS", "9S")


def test_who_played_earlier_cards_follows_from_who_won(view_of):
    view = view_of(game="partnership", hand="K9.K.-.-", trump="H", played="AC 9C 9H JC", trick="QS")
    assert (view.leader, view.trick, view.position) == (3, 10, 1)
    assert view.played[3] == Hand.of(["9H", "QS"]) and view.played[1] == Hand.of(["AC"])
    assert view.lacks[3] == pinochle.CLUBS
    assert list(view.points)[:2] == [0, 1]


def test_face_up_melds_score_and_are_not_laid_again(view_of):
    melds = {0: ["KS QS", "9H"], 1: ["AS AH AD AC"]}
    view = view_of(hand="KQ.9.J.T", upcard="TH", trick_number=6, melds=melds, totals=[500, 20])
    assert list(view.meld)[:2] == [30, 100] and list(view.totals)[:2] == [500, 20]
    assert view.ready_melds == pinochle.PINOCHLE
    assert view.face_up == Hand.of(["KS", "QS", "9H"]) and view.upcard == Cards.of(["TH"])
    assert pinochle.count(view.unseen & pinochle.ACES) == 4


def test_the_dealer_is_whoever_makes_it_your_turn(view_of):
    view = view_of("bid", game="partnership", hand="AKQ.AKQ.AKQ.AKQ", bids="25 pass 28 29 30")
    assert (view.dealer, view.bidder, view.bid, view.lowest_bid) == (1, 2, 30, 31)


@pytest.mark.parametrize("game", GAMES)
def test_a_replayed_decision_typed_as_text_gets_the_same_offer_and_choice(game):
    rules, compared = pinochle.rules(game), 0
    (hand,) = pinochle.replay("book~force-trump" if rules.has_auction else "book", game=game).hands
    plays = [decision for decision in hand["decisions"] if decision["kind"] == "play"]
    cards = [play["chosen"] for play in plays]
    for place, play in enumerate(plays):
        start = place - place % rules.seats
        if play["seat"] or start == place or (not rules.has_auction and place < 24):
            continue  # a lead may be drawn at random
        trial = pinochle.try_tip(
            "win-if-you-can",
            strategy="book",
            game=game,
            hand=play["holding"],
            trump=hand["trump"],
            trick=cards[start:place],
            played=cards[:start],
            **({"bidder": hand["bidder"]} if rules.has_auction else {}),
        )
        assert (set(trial.offered), trial.chosen) == (set(play["offered"]), play["chosen"])
        compared += 1
    assert compared


def test_burying_goes_on_from_the_cards_already_buried():
    position = {"game": "three-handed", "trump": "H", "kitty": "KC QC AH"}
    both = pinochle.try_tip("bury-for-void", hand="ATJ9.AATKQJ9.ATJ9.KQ", buried="9S", **position)
    one = pinochle.try_tip("bury-for-void", hand="ATJ9.AATKQJ9.ATJ.KQ", buried="9S 9D", **position)
    assert (both.stage, both.kept, one.changed) == (Stage.BURY, ("KC", "QC"), False)


PLAYING = {"tip": "cash-aces", "game": "partnership", "hand": "AK.Q.-.-", "trump": "H"}
BIDDING = {"tip": "respect-partner", "game": "partnership", "hand": "AKQ.AKQ.AKQ.AKQ"}
MELDING = {"tip": "meld-in-order", "game": "two-handed", "hand": "KQ.Q.-.-", "trump": "H"}


@pytest.mark.parametrize(
    ("position", "message"),
    [
        (PLAYING | {"trump": None}, "Give it"),
        (PLAYING | {"upcard": "9H"}, "upcard does not apply to partnership"),
        (PLAYING | {"trick": "AS AS"}, "more copies of A♠"),
        (PLAYING | {"trick": "9S 9S JS JS"}, "it is over"),
        (PLAYING | {"played": "9S 9S JS"}, "whole tricks"),
        (PLAYING | {"played": "AC 9D JC JC, AC 9C 9C QC"}, "having shown none"),
        (PLAYING | {"trick_number": 11}, "from 1 to 10"),
        (PLAYING | {"bids": "25 26"}, "leave the auction open"),
        (PLAYING | {"stage": "bid"}, "Did you mean 'play'"),
        (PLAYING | {"parameters": {"x": 1}}, "Unknown parameter"),
        (BIDDING | {"trump": "H"}, "no place at the bid stage"),
        (BIDDING | {"bids": "26 25"}, "lowest is 27"),
        (BIDDING | {"bids": "25 pass pass pass"}, "end the auction"),
        (BIDDING | {"bids": "25", "dealer": 0}, "seat 2's turn"),
        (BIDDING | {"tip": "name-long-suit", "bidder": 1}, "seat 1 as the bidder"),
        (MELDING | {"melds": ["KD QD"]}, "belong in your hand"),
        (MELDING | {"melds": ["KS QH"]}, "no meld that could be laid"),
        (MELDING | {"melds": ["KS QS"]}, "nothing to choose"),
    ],
)
def test_an_impossible_position_is_refused(position, message):
    with pytest.raises(PinochleError, match=message):
        pinochle.try_tip(**position)
