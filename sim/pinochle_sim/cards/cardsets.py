"""Named sets of cards, and the helpers that hide the bit tricks.

A card's bit is 4 * rank + suit, so a rank is one hexadecimal digit and a suit is every fourth bit.
"""

from pinochle_sim.cards.sets import Cards, Hand, count_bits, helper, small

NO_CARDS, ALL_CARDS = Cards(0), Cards(0xFFFFFF)
SPADES, HEARTS, DIAMONDS, CLUBS = (Cards(0x111111 << suit) for suit in range(4))
NINES, JACKS, QUEENS, KINGS, TENS, ACES = (Cards(0xF << 4 * rank) for rank in range(6))
COUNTERS = ACES | TENS | KINGS
QUEEN_OF_SPADES, JACK_OF_DIAMONDS = QUEENS & SPADES, JACKS & DIAMONDS
EMPTY_HAND = Hand.of([])


@helper
def distinct(cards: Cards | Hand) -> Cards:
    """A hand as a set, each card once."""
    return cards.once


@helper
def duplicates(cards: Cards | Hand) -> Cards:
    """The cards held more than once."""
    return cards.twice


@helper
def count(cards: Cards | Hand) -> int:
    """How many cards, counting a hand's duplicates."""
    low = count_bits(cards.once.bits) + count_bits(cards.twice.bits)
    return low + count_bits(cards.thrice.bits) + count_bits(cards.fourfold.bits)


@helper
def length(cards: Cards | Hand, suit: Cards) -> int:
    """How many cards of one suit."""
    # A suit fills every fourth bit, so its four layers interleave and one count serves.
    held = cards & suit
    low = held.once.bits | held.twice.bits << 1
    return count_bits(low | held.thrice.bits << 2 | held.fourfold.bits << 3)


@helper
def _in_suit(one: Cards, other: Cards, suit: int) -> int:
    """Two layers' cards of a suit. The product sums a digit for each rank into the ace's digit."""
    by_rank = (one.bits >> suit & 0x111111) + (other.bits >> suit & 0x111111)
    return small(Cards(by_rank * 0x111111).bits >> 20)


@helper
def lengths(cards: Cards | Hand) -> tuple[int, int, int, int]:
    """The `length` of each suit, in the order ♠ ♥ ♦ ♣, in half the time of four counts."""
    once, twice, thrice, fourfold = cards.once, cards.twice, cards.thrice, cards.fourfold
    return (
        small(_in_suit(once, twice, 0) + _in_suit(thrice, fourfold, 0)),
        small(_in_suit(once, twice, 1) + _in_suit(thrice, fourfold, 1)),
        small(_in_suit(once, twice, 2) + _in_suit(thrice, fourfold, 2)),
        small(_in_suit(once, twice, 3) + _in_suit(thrice, fourfold, 3)),
    )


@helper
def suits_where(spades: bool, hearts: bool, diamonds: bool, clubs: bool) -> Cards:
    """Every card of the suits for which a truth holds."""
    majors = (SPADES if spades else NO_CARDS) | (HEARTS if hearts else NO_CARDS)
    return majors | (DIAMONDS if diamonds else NO_CARDS) | (CLUBS if clubs else NO_CARDS)


@helper
def suits(cards: Cards | Hand) -> Cards:
    """Every card of the suits that these cards are in."""
    folded = cards.once.bits | cards.once.bits >> 12
    return Cards(((folded | folded >> 4 | folded >> 8) & 0xF) * 0x111111)


@helper
def ranks(cards: Cards | Hand) -> Cards:
    """Every card of the ranks that these cards have."""
    folded = cards.once.bits | cards.once.bits >> 2
    return Cards(((folded | folded >> 1) & 0x111111) * 0xF)


@helper
def first(cards: Cards | Hand) -> Cards:
    """One card: the lowest, and of equal ranks the first in the order ♠ ♥ ♦ ♣."""
    return Cards(cards.once.bits & -cards.once.bits)


@helper
def above(cards: Cards | Hand) -> Cards:
    """Every card that outranks one of these in its own suit."""
    spread = Cards(cards.once.bits | cards.once.bits << 4)
    spread = Cards(spread.bits | spread.bits << 8)
    return Cards(spread.bits << 4 | spread.bits << 8)


@helper
def below(cards: Cards | Hand) -> Cards:
    """Every card that one of these outranks in its own suit."""
    spread = cards.once.bits >> 4 | cards.once.bits >> 8
    return Cards(spread | spread >> 8 | spread >> 16)


@helper
def lowest(cards: Cards | Hand) -> Cards:
    """The cards of the lowest rank among these."""
    return cards.once & ranks(first(cards))


@helper
def highest(cards: Cards | Hand) -> Cards:
    """The cards of the highest rank among these."""
    return cards.once & ~below(ranks(cards))


@helper
def singletons(cards: Cards | Hand) -> Cards:
    """The cards that are alone in their suits."""
    return cards.once & ~(cards.twice | above(cards) | below(cards))


@helper
def suits_of_length(cards: Cards | Hand, least: int, most: int) -> Cards:
    """Every card of the suits in which there are from `least` to `most` of these cards."""
    s, h, d, c = lengths(cards)
    enough = suits_where(s >= least, h >= least, d >= least, c >= least)
    return enough & suits_where(s <= most, h <= most, d <= most, c <= most)


@helper
def greatest_length(cards: Cards | Hand) -> int:
    s, h, d, c = lengths(cards)
    return max(max(s, h), max(d, c))


@helper
def longest_suits(cards: Cards | Hand) -> Cards:
    """Every card of the suit, or the suits, in which these cards are most."""
    (s, h, d, c), most = lengths(cards), max(greatest_length(cards), small(1))
    return suits_where(s == most, h == most, d == most, c == most)


@helper
def shortest_suits(cards: Cards | Hand) -> Cards:
    """Every card of the suit, or the suits, in which these cards are fewest, voids apart."""
    (s, h, d, c), void = lengths(cards), small(99)
    fewest = min(min(s or void, h or void), min(d or void, c or void))
    return suits_where(s == fewest, h == fewest, d == fewest, c == fewest)


@helper
def holds(cards: Cards | Hand, wanted: Cards) -> bool:
    """Whether all the wanted cards are among these."""
    return not wanted & ~cards.once


@helper
def plus(hand: Hand, cards: Cards) -> Hand:
    """A hand with one more of each of these cards."""
    return Hand(
        hand.once | cards,
        hand.twice | (hand.once & cards),
        hand.thrice | (hand.twice & cards),
        hand.fourfold | (hand.thrice & cards),
    )


@helper
def minus(hand: Hand, cards: Cards) -> Hand:
    """A hand with one fewer of each of these cards, where it has any."""
    return Hand(
        (hand.once & ~cards) | hand.twice,
        (hand.twice & ~cards) | hand.thrice,
        (hand.thrice & ~cards) | hand.fourfold,
        hand.fourfold & ~cards,
    )


@helper
def less(hand: Hand, taken: Hand) -> Hand:
    """What is left of a hand when another is taken out of it."""
    # So many copies are left if the hand goes that many layers beyond the last that is taken.
    none, one, two, three = ~taken.once, ~taken.twice, ~taken.thrice, ~taken.fourfold
    return Hand(
        (hand.once & none) | (hand.twice & one) | (hand.thrice & two) | (hand.fourfold & three),
        (hand.twice & none) | (hand.thrice & one) | (hand.fourfold & two),
        (hand.thrice & none) | (hand.fourfold & one),
        hand.fourfold & none,
    )


@helper
def either(one: Hand, other: Hand) -> Hand:
    """Each card as many times as the hand that has more of it."""
    return Hand(
        one.once | other.once,
        one.twice | other.twice,
        one.thrice | other.thrice,
        one.fourfold | other.fourfold,
    )
