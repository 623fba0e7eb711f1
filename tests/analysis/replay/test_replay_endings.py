"""A replay gives the true reason for how each hand ended, and no other."""
# ruff: noqa: E501 (a case to a line)

import pytest

import pinochle
from pinochle_analysis.replay.ending_words import game_ending, hand_ending
from pinochle_analysis.replay.played import WholeGame

CLUB = pinochle.rules("double-deck-club")
TABLE = pinochle.rules("partnership")


def test_a_bidder_with_no_marriage_is_not_said_to_lack_meld():
    replay = pinochle.replay("random,plain", game=CLUB, count=200)
    endings = {
        (hand["bidder"], hand["bid"], *hand_ending(CLUB, hand))
        for hand in replay.hands
        if hand["outcome"] == "no-marriage"
    }
    assert endings and CLUB.bidder_minimum_meld
    for seat, bid, *said in endings:
        lost = f"the hand is not played and the bid of {bid} is lost"
        assert said == [f"Seat {seat} has no marriage, so {lost}."]


@pytest.mark.parametrize(
    ("keys", "outcome", "meld", "points", "score", "said"),
    [
        ({"bidder_minimum_meld": 9}, "thrown-in", [8, 0], [0, 0], [-40, 0], "Seat 0 throws in at 40: the side needed 9 in meld to play, and has 8."),
        ({"throw_in": "hopeless", "throw_in_keeps_meld": False, "throw_in_bonus": 5}, "thrown-in", [8, 4], [0, 0], [-40, 5], "Seat 0 throws in at 40: every trick would not be enough. Side 1 scores no meld in a hand that is thrown in. Side 1 scores 5 for the throw-in."),
        ({"bidder_minimum_points": 10}, "set", [40, 0], [9, 16], [-40, 16], "Seat 0 is set at 40. The bidder's side needed 10 in tricks."),
        ({"bid_must_be_exceeded": True}, "set", [31, 0], [9, 16], [-40, 16], "Seat 0 is set at 40. The bid had to be exceeded."),
        ({"save_meld": 5, "trick_saves_meld": True}, "made", [20, 6], [25, 0], [45, 0], "Seat 0 makes 40. Side 1 needed a trick to save its meld."),
        ({"save_meld": 5, "trick_saves_meld": False, "keep_points_when_unsaved": False}, "made", [20, 0], [22, 3], [42, 0], "Seat 0 makes 40. Side 1 takes under 5 in tricks, which counts as 0."),
    ],
)  # fmt: skip
def test_the_rule_that_is_named_is_the_one_that_decided(keys, outcome, meld, points, score, said):
    record = {"bidder": 0, "bid": 40, "outcome": outcome, "decisions": [], "tricks": any(points)}
    record |= {"meld": meld, "trick_points": points, "score": score}
    assert " ".join(hand_ending(TABLE.changed(**keys), record)) == said


def test_a_game_won_from_behind_says_why_and_a_tie_is_shared():
    assert "bidder goes out first" in game_ending(WholeGame(0, (150, 160), (0,)), "ab")
    assert game_ending(WholeGame(0, (9, 9), (0, 1)), "ab").endswith(
        "shared by side 0 (a) and side 1 (b)."
    )


def test_with_stakes_a_replay_says_what_is_paid_and_shows_only_the_bidders_meld():
    hands = pinochle.replay("random", game="auction", count=200).hands
    deal = next(each for each in hands if (each["outcome"], each["trump"]) == ("set", "S"))
    replay = pinochle.replay("random", game="auction", deal=deal["deal"])
    assert deal["bid"] < 350
    assert (
        "He pays 4 units to each opponent: a stake of 1, doubled for spades and again as a double "
        "bete." in replay.to_markdown()
    )
    [meld] = (each for each in replay.sections() if each.title == "Meld")
    assert [row[0] for row in meld.rows] == [str(deal["bidder"])]
