"""Counting a hand's meld all at once. A card serves once in each class."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from pinochle_sim.cards.cardsets import (
    ACES,
    ALL_CARDS,
    CLUBS,
    DIAMONDS,
    HEARTS,
    JACK_OF_DIAMONDS,
    JACKS,
    KINGS,
    NINES,
    NO_CARDS,
    QUEEN_OF_SPADES,
    QUEENS,
    SPADES,
    TENS,
    either,
    holds,
    length,
    ranks,
    suits,
)
from pinochle_sim.cards.names import in_order
from pinochle_sim.cards.sets import Cards, Hand, helper, small
from pinochle_sim.model.layout import ByTimes
from pinochle_sim.model.state import TableRules, table_rules
from pinochle_sim.rules.house import MELDS, Rules

PAIRS = KINGS | QUEENS
PINOCHLE_CARDS = QUEEN_OF_SPADES | JACK_OF_DIAMONDS

# A tally packs how many of each meld a seat has into one number, in the order of MELDS.
# Marriages take four bits, since a double-deck hand can hold ten; the others take three.
TALLY_SHIFTS = (0, 3, 6, 10, 13, 16, 19, 22, 25, 28)
(
    ONE_RUN,
    ONE_ROYAL_MARRIAGE,
    ONE_MARRIAGE,
    ONE_DIX,
    ONE_ACES_AROUND,
    ONE_KINGS_AROUND,
    ONE_QUEENS_AROUND,
    ONE_JACKS_AROUND,
    ONE_PINOCHLE,
) = (1 << shift for shift in TALLY_SHIFTS[:-1])


@helper
def times(hand: Hand, meld: Cards) -> int:
    """How many times over a hand holds all these cards."""
    return _by_times(hand, meld, (1, 2, 3, 4))


@helper
def _worth(hand: Hand, meld: Cards, totals: ByTimes[int]) -> int:
    """What a hand scores for a meld, however many times it holds it."""
    return _by_times(hand, meld, (totals[1], totals[2], totals[3], totals[4]))


@helper
def _by_times(hand: Hand, meld: Cards, figures: tuple[int, int, int, int]) -> int:
    figure = small(figures[0] if holds(hand.once, meld) else 0)
    figure = small(figures[1]) if holds(hand.twice, meld) else figure
    figure = small(figures[2]) if holds(hand.thrice, meld) else figure
    figure = small(figures[3]) if holds(hand.fourfold, meld) else figure
    return figure if meld else small(0)


@helper
def runs(hand: Hand, trump: Cards) -> int:
    return times(hand, trump & ~NINES)


@helper
def _has_extras(hand: Hand, trump: Cards, rules: TableRules) -> bool:
    """Whether the trump kings and queens score card by card, as extras to a run."""
    return (rules.run_extra_card > 0) & bool(trump) & holds(hand.once, trump & ~NINES)


@helper
def run_extra_cards(hand: Hand, trump: Cards, rules: TableRules) -> int:
    extras = length(hand, trump & PAIRS) - 2 * runs(hand, trump)
    return small(extras * _has_extras(hand, trump, rules))


@helper
def royal_marriages(hand: Hand, trump: Cards, rules: TableRules) -> int:
    """A run includes its marriage. At some tables that counts again, beside a spare one."""
    pairs = times(hand, trump & PAIRS)
    spare = small(pairs - runs(hand, trump))
    counted = small(pairs if rules.run_counts_as_marriage & (spare > 0) else spare)
    return small(0 if _has_extras(hand, trump, rules) else counted)


@helper
def meld_without_trump(hand: Hand, rules: TableRules) -> int:
    return (
        _worth(hand, ACES, rules.aces_around)
        + _worth(hand, KINGS, rules.kings_around)
        + _worth(hand, QUEENS, rules.queens_around)
        + _worth(hand, JACKS, rules.jacks_around)
        + _worth(hand, PINOCHLE_CARDS, rules.pinochle)
        + _worth(hand, PAIRS & SPADES, rules.marriage)
        + _worth(hand, PAIRS & HEARTS, rules.marriage)
        + _worth(hand, PAIRS & DIAMONDS, rules.marriage)
        + _worth(hand, PAIRS & CLUBS, rules.marriage)
    )


@helper
def gain_as_trump(hand: Hand, trump: Cards, rules: TableRules) -> int:
    """What a suit adds to the hand's meld by being trump."""
    return small(
        _worth(hand, trump & ~NINES, rules.run)
        + rules.royal_marriage[royal_marriages(hand, trump, rules)]
        + rules.run_extra_card * run_extra_cards(hand, trump, rules)
        + _worth(hand, trump & NINES, rules.dix)
        - _worth(hand, trump & PAIRS, rules.marriage)
    )


@helper
def meld_points(hand: Hand, trump: Cards, rules: TableRules) -> int:
    return meld_without_trump(hand, rules) + gain_as_trump(hand, trump, rules)


@helper
def best_gain(hand: Hand, rules: TableRules) -> int:
    """The most that any suit adds by being trump."""
    return max(
        max(gain_as_trump(hand, SPADES, rules), gain_as_trump(hand, HEARTS, rules)),
        max(gain_as_trump(hand, DIAMONDS, rules), gain_as_trump(hand, CLUBS, rules)),
    )


@helper
def tally(hand: Hand, trump: Cards, rules: TableRules) -> int:
    marriages = times(hand, PAIRS & SPADES) + times(hand, PAIRS & HEARTS)
    marriages += times(hand, PAIRS & DIAMONDS) + times(hand, PAIRS & CLUBS)
    return (
        ONE_RUN * runs(hand, trump)
        + ONE_ROYAL_MARRIAGE * royal_marriages(hand, trump, rules)
        + ONE_MARRIAGE * (marriages - times(hand, PAIRS & trump))
        + ONE_DIX * times(hand, trump & NINES)
        + ONE_ACES_AROUND * times(hand, ACES)
        + ONE_KINGS_AROUND * times(hand, KINGS)
        + ONE_QUEENS_AROUND * times(hand, QUEENS)
        + ONE_JACKS_AROUND * times(hand, JACKS)
        + ONE_PINOCHLE * times(hand, PINOCHLE_CARDS)
    )


@helper
def married(cards: Cards) -> Cards:
    """The kings and queens that have their partners among these cards."""
    queens = (cards & QUEENS).bits & (cards & KINGS).bits >> 4
    return Cards(queens | queens << 4)


@helper
def nameable(cards: Cards, rules: TableRules) -> Cards:
    """The suits that a bidder with these cards may name as trump."""
    return suits(married(cards)) if rules.marriage_to_name_trump else ALL_CARDS


@helper
def whole(cards: Cards, meld: Cards) -> Cards:
    """The meld's cards, if they are all here."""
    return meld if holds(cards, meld) else NO_CARDS


@helper
def in_arounds(cards: Cards) -> Cards:
    return ~ranks(~cards) & ~(TENS | NINES)


@helper
def in_melds(cards: Cards, trump: Cards) -> Cards:
    class_a = married(cards) | whole(cards, trump & ~NINES) | (cards & trump & NINES)
    return class_a | in_arounds(cards) | whole(cards, PINOCHLE_CARDS)


@helper
def melded(hand: Hand, trump: Cards, rules: TableRules) -> Hand:
    """The cards that a player shows for his meld."""
    whole_melds = Hand(
        in_melds(hand.once, trump),
        in_melds(hand.twice, trump),
        in_melds(hand.thrice, trump),
        in_melds(hand.fourfold, trump),
    )
    extras = trump & PAIRS if _has_extras(hand, trump, rules) else NO_CARDS
    return either(whole_melds, hand & extras)


class CountedMeld(NamedTuple):
    name: str
    times: int
    points: int
    cards: tuple[str, ...]


def tally_mask(place: int) -> int:
    """The mask for one meld's count, once the tally is shifted down to it."""
    return (1 << TALLY_SHIFTS[place + 1] - TALLY_SHIFTS[place]) - 1


def count_meld(cards: Iterable[str], trump: str | None, rules: Rules) -> list[CountedMeld]:
    """A hand's meld, meld by meld, counted by the kernels' own code."""
    hand = Hand.of(cards)
    suit = Cards.of(card for card in Cards.MEMBERS if card[1] == trump)
    side_pairs = [PAIRS & each for each in (SPADES, HEARTS, DIAMONDS, CLUBS) if each != suit]
    shapes = [[suit & ~NINES], [suit & PAIRS], side_pairs, [suit & NINES]]
    shapes += [[shape] for shape in (ACES, KINGS, QUEENS, JACKS, PINOCHLE_CARDS)]
    values, counted = table_rules(rules), []
    for name, forms in zip(MELDS, shapes, strict=True):
        held = [times(hand, form) for form in forms]
        if name == "royal_marriage":
            held = [royal_marriages(hand, suit, values)]
        if any(held):
            points = sum(getattr(values, name)[n] for n in held)
            shown = [card for form, n in zip(forms, held, strict=True) for card in [*form] * n]
            counted.append(CountedMeld(name, sum(held), points, tuple(in_order(shown))))
        if name == "run" and (extras := run_extra_cards(hand, suit, values)):
            spare = Counter(hand & suit & PAIRS) - Counter([*suit] * sum(held))
            points, shown = extras * values.run_extra_card, in_order(spare.elements())
            counted.append(CountedMeld("run_extra_card", extras, points, tuple(shown)))
    return counted
