"""The built-in tips. Importing a module registers them, and they are listed in that order."""

# isort: off
import pinochle_strategies.tips.baseline.at_random
import pinochle_strategies.tips.baseline.beginner
import pinochle_strategies.tips.published.bidding
import pinochle_strategies.tips.published.discarding
import pinochle_strategies.tips.discovered.bidding
import pinochle_strategies.tips.discovered.play
import pinochle_strategies.tips.discovered.stock
import pinochle_strategies.tips.discovered.from_master
import pinochle_strategies.tips.published.meld_retention
import pinochle_strategies.tips.published.trick_play
import pinochle_strategies.tips.published.two_handed_play
import pinochle_strategies.tips.published.forums  # noqa: F401
