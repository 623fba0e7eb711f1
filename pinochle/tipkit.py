"""The names for writing tips, and no others. Each is in `pinochle` too."""

from pinochle_sim.cards.cardsets import (
    ACES as ACES,
    ALL_CARDS as ALL_CARDS,
    CLUBS as CLUBS,
    COUNTERS as COUNTERS,
    DIAMONDS as DIAMONDS,
    HEARTS as HEARTS,
    JACK_OF_DIAMONDS as JACK_OF_DIAMONDS,
    JACKS as JACKS,
    KINGS as KINGS,
    NINES as NINES,
    NO_CARDS as NO_CARDS,
    QUEEN_OF_SPADES as QUEEN_OF_SPADES,
    QUEENS as QUEENS,
    SPADES as SPADES,
    TENS as TENS,
    above as above,
    below as below,
    count as count,
    distinct as distinct,
    duplicates as duplicates,
    highest as highest,
    holds as holds,
    length as length,
    longest_suits as longest_suits,
    lowest as lowest,
    ranks as ranks,
    shortest_suits as shortest_suits,
    singletons as singletons,
    suits as suits,
    suits_of_length as suits_of_length,
)
from pinochle_sim.cards.sets import Cards as Cards, Hand as Hand, Melds as Melds, helper as helper
from pinochle_sim.games.laying import (
    ACES_AROUND as ACES_AROUND,
    DECLINE as DECLINE,
    JACKS_AROUND as JACKS_AROUND,
    KINGS_AROUND as KINGS_AROUND,
    MARRIAGES as MARRIAGES,
    PINOCHLE as PINOCHLE,
    QUEENS_AROUND as QUEENS_AROUND,
    ROYAL_MARRIAGE as ROYAL_MARRIAGE,
    RUN as RUN,
)
from pinochle_sim.model.chance import any_card as any_card, any_suit as any_suit, roll as roll
from pinochle_sim.model.script import Stage as Stage
from pinochle_sim.model.view import View as View
from pinochle_strategies.catalog import tip as tip
from pinochle_strategies.helpers import (
    ally_is_winning as ally_is_winning,
    bosses as bosses,
    could_hold as could_hold,
    holds_dix as holds_dix,
    is_ally as is_ally,
    likely_tricks as likely_tricks,
    live_melds as live_melds,
    meld_cards as meld_cards,
    meld_with as meld_with,
    melded_cards as melded_cards,
    melds_in as melds_in,
    needed_now as needed_now,
    opponents_could_hold as opponents_could_hold,
    points_of as points_of,
    spare_cards as spare_cards,
    unmade_melds as unmade_melds,
    winners as winners,
)
from pinochle_strategies.vocabulary.users_words import word as word
