"""Typed cards, checked against a game's pack and the size of its hands."""

from collections import Counter

from pinochle_sim.cards.names import show_card, show_cards
from pinochle_sim.cards.notation import Typed, read_cards, read_sequence
from pinochle_sim.inputs.errors import PinochleError
from pinochle_sim.rules.house import STANDARD, Rules
from pinochle_sim.rules.loading import included


def parse_hand(typed: Typed, rules: Rules, *, whole: bool = False) -> tuple[str, ...]:
    """Cards that one seat could hold, in order. With `whole`, exactly a hand as dealt."""
    cards = parse_cards(typed, rules)
    # The bidder buries as many cards as the kitty gave him before any are passed.
    most = rules.hand_size + (0 if whole else max(rules.kitty_size, rules.pass_cards))
    read = f"That is {len(cards)} card{'s' * (len(cards) > 1)} ({show_cards(cards)})"
    if len(cards) > most:
        limit = f"is dealt {most}" if whole else f"never holds more than {most}"
        mend = _other_game(cards) or f"Take out {len(cards) - most}."
        raise PinochleError(f"{read}, but a seat in {rules.game} {limit}. {mend}")
    if whole and len(cards) < most:
        raise PinochleError(
            f"{read}, but a whole {rules.game} hand of {most} is needed. "
            f"Add the other {most - len(cards)}, or check --game."
        )
    return cards


def parse_cards(typed: Typed, rules: Rules) -> tuple[str, ...]:
    """Any number of cards that the pack has, in order."""
    return _in_the_pack(read_cards(typed), rules)


def parse_sequence(typed: Typed, rules: Rules) -> tuple[str, ...]:
    """Cards that the pack has, in the order typed, as of a trick or a stock."""
    return _in_the_pack(read_sequence(typed), rules)


def _in_the_pack(cards: tuple[str, ...], rules: Rules) -> tuple[str, ...]:
    for card, copies in Counter(cards).items():
        if card not in rules.pack:
            mend = _other_game(cards) or "Take it out, or check --game."
            raise PinochleError(
                f"{show_card(card)} is not in the {rules.game} pack, which has no nines. {mend}"
            )
        if copies > rules.copies:
            fits = copies <= 4 and all(each in STANDARD["double-deck"].pack for each in cards)
            game = "three-handed-double" if rules.seats == 3 and len(cards) > 20 else "double-deck"
            mend = f"Did you mean --game {game}?" if fits else "Check for a slip."
            raise PinochleError(
                f"{copies} copies of {show_card(card)}, but the {rules.game} pack has "
                f"{rules.copies}. {mend}"
            )
    return cards


def parse_card(typed: str, rules: Rules) -> str:
    """One card of the pack."""
    cards = parse_cards(typed, rules)
    if len(cards) > 1:
        raise PinochleError(f"Name one card, not {len(cards)} ({show_cards(cards)}).")
    return cards[0]


def _other_game(cards: tuple[str, ...]) -> str:
    """Suggest the game that deals such a hand, since the usual slip is to forget --game."""
    for name in (*STANDARD, "three-handed-double"):
        rules = included(name)
        sizes = (rules.hand_size, rules.hand_size + rules.kitty_size)
        if len(cards) in sizes and Counter(cards) <= Counter(rules.pack):
            return f"Did you mean --game {name}?"
    return ""
