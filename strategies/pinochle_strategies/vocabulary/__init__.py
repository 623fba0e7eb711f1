"""What a player can see and say. Each word is defined once, with its wording beside its meaning.

Importing a module registers its words, and they are listed in that order.
"""

# isort: off
import pinochle_strategies.vocabulary.amounts
import pinochle_strategies.vocabulary.cards
import pinochle_strategies.vocabulary.suits
import pinochle_strategies.vocabulary.melds
import pinochle_strategies.vocabulary.players
import pinochle_strategies.vocabulary.conditions
import pinochle_strategies.vocabulary.bidding
import pinochle_strategies.vocabulary.actions  # noqa: F401
