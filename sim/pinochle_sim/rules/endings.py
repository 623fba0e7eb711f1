"""The ways in which a hand can end under some rules."""

from pinochle_sim.rules.house import Rules


def possible_outcomes(rules: Rules) -> list[str]:
    """The outcomes that these rules have. The two-handed game has none."""
    is_possible = {
        "made": True,
        "set": True,
        "thrown-in": rules.throw_in != "never" or rules.bidder_minimum_meld > 0,
        "no-marriage": rules.marriage_to_name_trump,
        "void": rules.all_pass == "redeal" or rules.misdeal_nines > 0,
    }
    return [outcome for outcome, can in is_possible.items() if can and rules.has_auction]
