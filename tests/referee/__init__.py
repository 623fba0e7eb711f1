"""A slow, plain second statement of the rules, which checks the hands that the engine plays.

It imports nothing from the product and must stay that way: a mistake in shared code would be made
on both sides and never show. Cards are strings such as "QS" and "TH".
"""

from .auction import lowest_bid
from .following import legal_cards, trick_winner
from .hand import check_hand, play_hand
from .meld import count_meld
from .rules import pack_for, rules_for
from .scoring import score_hand
from .whole_game import check_game, game_result

__all__ = [
    "check_game",
    "check_hand",
    "count_meld",
    "game_result",
    "legal_cards",
    "lowest_bid",
    "pack_for",
    "play_hand",
    "rules_for",
    "score_hand",
    "trick_winner",
]
