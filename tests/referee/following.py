"""Which cards may be played, and which one wins."""

from functools import cache

from .rules import height, in_suit


def trick_winner(cards, trump):
    """The position of the winning card, the lead being 0."""
    contenders = in_suit(cards, trump) or in_suit(cards, cards[0][1])
    return cards.index(max(contenders, key=height))


@cache
def beats(card, best, trump):
    return trick_winner([best, card], trump) == 1


def legal_cards(hand, trick_so_far, trump, rules):
    """The distinct cards that the rules of following allow, sorted."""
    cards = sorted(set(hand))
    if not trick_so_far:
        return cards
    led = trick_so_far[0][1]
    cards = in_suit(cards, led) or in_suit(cards, trump) or cards

    if rules["must_beat"] == "never" or (rules["must_beat"] == "trump" and led != trump):
        return cards
    if rules.get("beat_suit_after_ruff") and in_suit(cards, led):
        best_of_suit = max(height(card) for card in in_suit(trick_so_far, led))
        return [card for card in cards if height(card) > best_of_suit] or cards
    best = trick_so_far[trick_winner(trick_so_far, trump)]
    winners = [card for card in cards if beats(card, best, trump)]
    return winners or cards
