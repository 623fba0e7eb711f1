"""A position typed as text reaches the tip as it would in play, or is refused with its mend."""

import json
import re
from functools import partial
from types import SimpleNamespace

import numpy as np
import pytest

import pinochle
from pinochle import PinochleError, Stage
from pinochle_sim.cards.sets import Cards, Hand
from pinochle_sim.rules.house import GAMES
from pinochle_strategies.search import sampling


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


def test_calls_and_cards_are_read_as_everywhere_else(view_of):
    position = {"game": "partnership", "hand": "AKQ.AKQ.AKQ.AKQ"}
    for bids in ("25-pass-26", "25, P, 26", [25, None, 26], np.array(["25", "pass", "26"])):
        assert list(view_of("bid", bids=bids, **position).bids) == [0, 25, 0, 26]
    assert view_of("bid", bids="25 pass 26 27 28 - 29", **position).lowest_bid == 30
    view = view_of(trump="H", trick="10 of spades, ♠K", **position)
    assert view.recent_tricks[0][:2] == (Cards.of(["TS"]), Cards.of(["KS"]))


def test_a_tip_is_tried_at_the_stages_that_house_rules_add():
    table = pinochle.rules("partnership", kitty_cards=4, pass_cards=0, throw_in="allowed")
    bury = pinochle.try_tip(
        "bury-for-void", game=table, hand="ATKQJ9.ATKQ.AT.KQ", trump="S", buried="9C 9D"
    )
    assert (bury.stage, bury.kept) == (Stage.BURY, ("KC", "QC"))
    weak = {"hand": "KQJ.KQ9.J9.QJ9", "trump": "S", "bids": "30 pass pass pass"}
    trial = pinochle.try_tip("throw-in-lost-causes", game=table, **weak)
    assert (trial.offered, trial.given, trial.kept) == ((False, True), False, True)
    assert trial.rows()[0]["offered"] == "False True"
    assert re.search(r"with it +throw in\nChosen without it +play on", repr(trial))


SEARCH = "search:samples=32"


def test_search_chooses_as_it_would_in_the_hand_itself():
    """With every card named the end game has one answer, and `expert` sometimes misses it."""
    (hand,) = pinochle.replay([SEARCH, "plain"], deal=1).hands
    plays = [decision for decision in hand["decisions"] if decision["kind"] == "play"]
    cards, differing = [play["chosen"] for play in plays], 0
    for place, play in list(enumerate(plays))[24:]:
        if play["seat"] == 0:
            start = place - place % 2
            position = {"hand": play["holding"], "trump": hand["trump"]}
            position |= {"played": cards[:start], "trick": cards[start:place]}
            searched, listed = (
                pinochle.try_tip("cash-singleton-ace", strategy=name, **position).chosen
                for name in (SEARCH, "expert")
            )
            assert searched == play["chosen"]
            differing += searched != listed
    assert differing


@pytest.mark.parametrize(
    ("tip", "position"),
    [
        ("win-with-tens", {"hand": "TK.AQ9.KQ9.KJ99", "trump": "H", "trick": "QS"}),
        ("win-with-tens", {"hand": "TK.AQ.9.-", "trump": "H", "trick": "QS"}),
        ("meld-in-order", {"hand": "KQ9.KQ9.JJ.AT9", "upcard": "JH", "trick_number": 3}),
        ("cash-aces", {"game": "double-deck", "hand": "AK.Q.J.-", "trump": "H"}),
        ("name-long-suit", {"game": "three-handed", "hand": "ATKQJ.AKQ99.KQJ9.QJJ9"}),
        (
            "pass-what-helps",
            {"game": "partnership", "hand": "AKQ.AKQ.AKQ.AK", "trump": "H", "passed": "9H"},
        ),
        (
            "cash-aces",
            {"game": "three-handed", "hand": "AK.Q.-.-", "trump": "H", "kitty": "9S 9D AS"},
        ),
    ],
)
def test_search_plays_out_whole_hands_that_fit_the_position(tip, position, monkeypatch):
    """However much of the hand is left unnamed, each playout ends with every hand empty."""

    def watch(batch, hands, options, program, samples):
        ends.append(batch.redealt(hands[0], 4).until(program, lambda _: False))
        rising = np.where(options < 0, np.nan, np.arange(options.shape[1]))
        return rising  # the last option is best, and is never its own

    ends = []
    monkeypatch.setattr(sampling, "priced_unseen", watch)
    searched, listed = (pinochle.try_tip(tip, strategy=s, **position) for s in (SEARCH, "expert"))
    assert searched.offered == listed.offered and searched.chosen != listed.chosen
    assert len(ends) == 2 and not any(end.field("hands").any() for end in ends)
    assert "The search dealt" in repr(searched)


def test_a_player_and_a_network_choose_in_a_trial_as_they_do_in_play():
    @pinochle.player(decisions="play")
    def last_card(turn):
        assert turn.plays == [(3, "AC"), (0, "9C"), (1, "JC"), (2, "QC"), (3, "QS")]
        assert turn.calls == [(0, 25), (1, None), (2, None), (3, None)]
        return turn.legal[-1]

    position = {"game": "partnership", "hand": "AK.K.-.-", "trump": "H", "trick": "QS"}
    position |= {"played": "AC 9C JC QC", "bids": "25 pass pass pass"}
    assert pinochle.try_tip("cash-aces", strategy="last-card", **position).chosen == "KS"

    @pinochle.tip("bid")
    def one_more(view, limit):
        return limit + 1

    (hand,) = pinochle.replay("master+one-more", game="partnership", deal=3).hands
    typed = {"game": "partnership", "hand": hand["hands"][0], "dealer": 3}
    trial = pinochle.try_tip(one_more, strategy="master", **typed)
    assert (trial.chosen, trial.kept) == (hand["bids"][0]["bid"] or "pass", trial.given + 1)


PLAYING = {"tip": "cash-aces", "game": "partnership", "hand": "AK.Q.-.-", "trump": "H"}
BIDDING = {"tip": "respect-partner", "game": "partnership", "hand": "AKQ.AKQ.AKQ.AKQ"}
MELDING = {"tip": "meld-in-order", "game": "two-handed", "hand": "KQ.Q.-.-", "trump": "H"}


@pytest.mark.parametrize(
    ("position", "message"),
    [
        (PLAYING | {"trump": None}, "Give it"),
        (PLAYING | {"upcard": "9H"}, "upcard does not apply to partnership"),
        (PLAYING | {"trick": "AS AS"}, "both copies of it are accounted for"),
        (PLAYING | {"trick": "9S 9S JS JS"}, "it is over"),
        (PLAYING | {"played": "9S 9S JS"}, "whole tricks"),
        (PLAYING | {"played": "AC 9D JC JC, AC 9C 9C QC"}, "had to follow suit in clubs"),
        (PLAYING | {"trick_number": 11}, "from 1 to 10"),
        (PLAYING | {"bids": "25 26"}, "leave the auction open"),
        (PLAYING | {"stage": "bid"}, "The choices are play"),
        (PLAYING | {"parameters": {"x": 1}}, "Unknown parameter"),
        (PLAYING | {"totals": 500}, "needs 2 numbers"),
        (PLAYING | {"melds": 5}, "Cards must be text"),
        (PLAYING | {"trick_number": 3, "strategy": "search"}, "whole hand of 10"),
        (BIDDING | {"bids": "25 - 26"}, "two readings"),
        (BIDDING | {"trump": "H"}, "no place at the bid stage"),
        (BIDDING | {"bids": "26 25"}, "lowest bid was 27"),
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
