"""House rules that depend on one another."""

import pytest

import pinochle
from pinochle import PinochleError
from pinochle_sim.rules.loading import RULE_SETS
from pinochle_sim.rules.naming import game_name


@pytest.mark.parametrize(
    ("game", "changes", "reason"),
    [
        ("three-handed", {"double_bete": True}, "none without stakes"),
        ("auction", {"stakes": [], "double_bete": False}, "spades_double doubles a payment"),
        ("partnership", {"stakes": [[25, 1]]}, "only to three-handed"),
        ("double-deck", {"double_pack": True}, "only to three-handed"),
        ("two-handed", {"one_bid_each": True}, "does not apply to two-handed"),
        ("three-handed", {"stakes": [[26, 1]]}, "dropped_bid = 25 has no worth"),
        ("auction", {"first_bid": 250}, "first_bid = 250 has no worth"),
        ("auction", {"stakes": [[300, 1], [300, 2]]}, "must rise"),
        ("auction", {"stakes": [[300, 2], [350, 1]]}, "must rise"),
        ("auction", {"stakes": [300, 1]}, "pairs of a bid and its units"),
        ("auction", {"stakes": "300: 1"}, "pairs of a bid and its units"),
        ("auction", {"stakes": [[300, 0]]}, "units in stakes"),
        ("auction", {"stakes": [[bid, 1] for bid in range(17)]}, "at most 16"),
        ("three-handed", {"double_pack": True, "kitty_cards": 3}, "Set it to 2"),
        ("three-handed", {"double_pack": True, "kitty_cards": 0}, "Set it to 2"),
        ("three-handed", {"kitty_cards": 5}, "Set it to 3"),
        ("three-handed", {"double_pack": True, "misdeal_nines": 5}, "no nines"),
        ("three-handed", {"double_pack": True, "meld": {"run": [15, 150]}}, "Give 4 totals"),
        ("three-handed-double", {"double_pack": False}, "Give 2 totals"),
        ("partnership-classic", {"run_counts_as_marriage": True}, "both score the spare kings"),
    ],
)
def test_keys_that_cannot_go_together_are_refused_with_the_reason(game, changes, reason):
    with pytest.raises(PinochleError, match=reason):
        pinochle.rules(game, **changes)


def test_a_double_pack_changes_only_the_defaults_that_depend_on_it():
    single = pinochle.rules("three-handed")
    double = single.changed(double_pack=True)
    assert (double.hand_size, double.kitty_cards, double.trick_points) == (26, 2, 49)
    assert double.meld == pinochle.rules("double-deck").meld
    assert double.changed(kitty_cards=5).hand_size == 25
    assert double.changed(double_pack=False) == single
    assert pinochle.rules("auction", double_pack=True).meld == pinochle.rules("auction").meld


@pytest.mark.parametrize("name", RULE_SETS)
def test_a_rule_set_is_written_whole_and_known_again(name, tmp_path):
    (file := tmp_path / "ours.toml").write_text(pinochle.rules(name).to_toml(), "utf-8")
    assert game_name(pinochle.rules(file)) == name
