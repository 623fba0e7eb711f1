"""Advice from players' forums and programs, which `book` does not follow."""

from pinochle_sim.model.script import Stage
from pinochle_sim.model.view import View
from pinochle_sim.rules.house import AUCTION_GAMES, PARTNERSHIPS
from pinochle_strategies.helpers import scaled
from pinochle_strategies.language.built_in import say
from pinochle_strategies.registry import tip

# From "The 2 basic signals", on the forum of powerpinochle.com.
say(
    "jack-shows-ace",
    "Drop a jack under partner's ace to show an ace of that suit, and lead to his jacks.",
    "When partner led and a side ace is led, follow with a jack of the suit led and of a suit with "
    "your ace, or else a card that is not a jack. When you hold no side ace, lead a card of a "
    "suit in which partner played a jack under your ace.",
    games="double-deck",
    cooperative=True,
)

# From "Advanced Pinochle defense tricks", at danongames.wordpress.com.
say(
    "ace-on-ace",
    "Drop your ace on your fellow defender's to show the ten, and lead again when he does.",
    "When partner led and an ace is led, follow with a card that matches the card led and of a "
    "suit with your ten. Lead a card of a suit in which partner played an ace under your ace.",
    games="three-handed",
    cooperative=True,
)

# From "Basic Defense #1", on the forum of powerpinochle.com.
say(
    "defend-with-trump",
    "As a defender, lead trump once the bidding side has cashed its aces.",
    "When you are defending and the bidder has led a side ace and the bidder has shown no side ace "
    "and the bidder's partner has shown no side ace and the bidder's partner may hold a trump, "
    "lead a trump.",
    games=PARTNERSHIPS,
    cooperative=True,
)

# The rule of several programs. The notes of Slippedup42/pinochle discuss it.
say(
    "leave-trump-alone",
    "As a defender, leave trump for the bidder to lead.",
    "When you are defending, never lead a trump.",
    games=AUCTION_GAMES,
    cooperative=True,
)

# From "Advanced Double Deck Pinochle Bidding and Gameplay", at angelfire.com/ego2/afavorite.
say(
    "51-for-aces",
    "As the first to speak, say 51 only with aces around.",
    "When no one has bid and you hold aces around and your meld outside trump is under 20, bid 51. "
    "When no one has bid and the next bid is exactly 51 and your meld outside trump is under 20, "
    "pass. When partner opened 51, count {worth} more.",
    games="double-deck",
    cooperative=True,
    worth=(10, 0, 20),
)


# Slippedup42/pinochle is one of the programs that bid by the score.
@tip(Stage.BID, games=PARTNERSHIPS, ranges={"less": (0, 10)})
def sit_on_a_lead(view: View, limit: int, less: int = 3) -> float:
    """Bid more carefully when you are well ahead, and near the end of the game.

    With at least 7 tenths of the game against at most half, bid `less` points less.
    """
    game, ours, theirs = view.rules.game_points, view.totals[view.side], view.totals[view.side ^ 1]
    return limit - scaled(view, less) if 10 * ours >= 7 * game and 2 * theirs <= game else limit
