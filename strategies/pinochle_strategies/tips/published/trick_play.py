"""Advice on playing the tricks of the auction games."""

from pinochle_sim.rules.house import AUCTION_GAMES
from pinochle_strategies.language.built_in import say

FAMILY = "trick play"


say(
    "cash-aces",
    "Lead your side aces first, a bare ace before all.",
    "Lead a bare side ace, or else a side ace.",
    games=AUCTION_GAMES,
    family=FAMILY,
)


say(
    "draw-trump",
    "As bidder, draw trump early.",
    "In the first half of the hand, when you are the bidder and you hold more than {keep} trumps "
    "and an opponent may hold a trump, lead your highest top trump, or else a trump.",
    games=AUCTION_GAMES,
    family=FAMILY,
    keep=(2, 0, 6),
)


say(
    "exit-with-queen",
    "As bidder, cash your aces, then lead the trump queen.",
    "When you are the bidder, lead a bare side ace, or else a side ace. When you are the bidder "
    "and you have played no trump below the ace, lead a trump queen.",
    games=AUCTION_GAMES,
)


say(
    "feed-partner",
    "Put a counter on a trick that your side is winning.",
    "When partner is winning, follow with a side losing king or ten, or else a losing king or ten.",
    games=AUCTION_GAMES,
    family=FAMILY,
    cooperative=True,
)


say(
    "starve-opponents",
    "Put no counter on the opponents' tricks.",
    "Lead a non-counter or top card. When an opponent is winning, follow with a non-counter or "
    "winner.",
    games=AUCTION_GAMES,
    family=FAMILY,
    cooperative=True,
)


say(
    "force-trump",
    "Lead your long side suit to make the opponents trump.",
    "When an opponent may hold a trump and your longest side suit has at least {least} cards, "
    "lead from your longest side suit.",
    games=AUCTION_GAMES,
    family=FAMILY,
    least=(3, 1, 8),
)


say(
    "keep-last-trump",
    "Keep a high trump for the last trick.",
    "Never play a trump counter that heads your suit and that is not a duplicate.",
    games=AUCTION_GAMES,
    family=FAMILY,
)
