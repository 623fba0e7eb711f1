"""What a record says before anyone chooses: the cards, the dealer and the game's score."""

import re
from collections.abc import Sequence
from itertools import permutations

from pinochle_sim.cards.names import in_order
from pinochle_sim.cards.notation import read_sequence
from pinochle_sim.history.auction import first_caller
from pinochle_sim.history.history import Held
from pinochle_sim.history.seats import LONGEST_NAME, parse_seat, seat_names
from pinochle_sim.history.tags import Tag, first, on_line, refusal
from pinochle_sim.inputs.errors import PinochleError, naming
from pinochle_sim.inputs.scores import parse_hands_left, parse_score
from pinochle_sim.rules.hands import parse_hand, parse_sequence
from pinochle_sim.rules.house import Rules


def seat_and_rest(tag: Tag, rules: Rules) -> tuple[int, str]:
    """The two halves of a value such as "N:KH QH"."""
    seat, colon, rest = tag.value.partition(":")
    with on_line(tag.line):
        if not colon:
            raise PinochleError(f'{tag.name} must begin with a seat, as in [{tag.name} "S:..."].')
        return parse_seat(seat, rules), rest.strip()


def cards_in(tag: Tag, text: str, rules: Rules, size: int | None = None) -> Held:
    """A tag's cards, in the order typed; none for a dash. `size` is how many there must be."""
    with on_line(tag.line):
        if re.fullmatch(r"(?i)[-‐-―−0]*|none", text):
            cards: Held = ()
        else:
            by_suit = re.fullmatch(r"([^.\s]*\.){3}[^.\s]*", text)
            cards = parse_hand(text, rules) if by_suit else parse_sequence(text, rules)
        if size not in (None, len(cards)):
            raise PinochleError(
                f"{tag.name} has {len(cards)} cards, but the rules call for {size}."
            )
    return cards


def dealt_hands(tag: Tag, rules: Rules, whole: bool = True) -> list[Held | None]:
    """Each seat's cards, or None where they are not known. In an ending they are not `whole`."""
    start, text = seat_and_rest(tag, rules)
    hands: list[Held | None] = [None] * rules.seats
    with on_line(tag.line):
        if len(typed := _each_hand(text, rules)) > rules.seats:
            raise PinochleError(
                f"Deal has {len(typed)} hands, but {rules.game} has {rules.seats}. Check the game."
            )
        for seat, cards in ((each % rules.seats, cards) for each, cards in enumerate(typed, start)):
            with naming(f"{seat_names(rules)[seat]}'s hand"):
                hands[seat] = None if cards is None else parse_hand(cards, rules, whole=whole)
    return hands


def _each_hand(text: str, rules: Rules) -> Sequence[str | None]:
    words = [None if re.fullmatch("[-‐-―−?]+", word) else word for word in text.split()]
    if all(word is None or word.count(".") >= 3 for word in words):
        return words
    hands: list[str | None] = []
    # Hands spelt card by card, or suit by suit, are told apart by their size.
    for piece in re.split(r"(?<![^\s])(?<![:♠♥♦♣] )[-‐-―−]+(?!\S)", text):
        cards = read_sequence(piece) if re.search("(?i)[SHDC]|[^ -~]", piece) else None
        if cards is None:
            hands += [piece] if piece.strip() else []
        else:
            size = len(cards) if len(cards) % rules.hand_size else rules.hand_size
            hands += [
                " ".join(in_order(cards[at : at + size])) for at in range(0, len(cards), size or 1)
            ]
        hands.append(None)
    return hands[:-1]


def dealer_in(tags: list[Tag], rules: Rules) -> int:
    """Named, or else on the right of whoever calls first or makes the first two-handed lead."""
    named, opener = first(tags, "Dealer"), first(tags, "Auction" if rules.has_auction else "Play")
    dealers = []
    for tag, places in ((named, 0), (opener, -1)):
        if tag and tag.value and tag.name == "Auction":
            dealers.append((first_caller(tag, rules) + places) % rules.seats)
        elif tag and tag.value:
            with on_line(tag.line):
                dealers.append((parse_seat(tag.value, rules) + places) % rules.seats)
    if not dealers:
        raise refusal(tags[0].line, 'The record does not say who dealt. Add [Dealer "S"], say.')
    if opener and len(set(dealers)) > 1:
        dealer, left = (seat_names(rules)[(dealers[0] + n) % rules.seats] for n in (0, 1))
        verb = "calls" if rules.has_auction else "leads"
        raise refusal(opener.line, f"{dealer} dealt, so {left} {verb} first. Change one of them.")
    return dealers[0]


def standing_in(tags: list[Tag], rules: Rules) -> tuple[tuple[int, ...], int]:
    """The game's score before this hand, by side, and the most hands that it can still last."""
    score, left = first(tags, "Score"), first(tags, "HandsLeft")
    if not score:
        if left:
            raise refusal(left.line, 'HandsLeft needs the score too. Add [Score "0 0"], say.')
        return (), 0
    names, writer = _names_by_side(tags, rules), _writers_side(tags, rules)
    with on_line(score.line):
        totals = parse_score(score.value, rules, names, writer)
    with on_line((left or score).line):
        return totals, parse_hands_left(left.value if left else None, rules, "HandsLeft")


def _names_by_side(tags: list[Tag], rules: Rules) -> list[list[str]]:
    """What a score may call each side: North, N, NS, or a player's name."""
    sides = [seat_names(rules)[side :: rules.sides] for side in range(rules.sides)]
    return [
        [*seats, *(seat[0] for seat in seats)]
        + ["".join(seat[:size] for seat in pair) for pair in permutations(seats) for size in (1, 5)]
        + [tag.value[:LONGEST_NAME] for tag in tags if tag.name in seats]
        for seats in sides
    ]


def _writers_side(tags: list[Tag], rules: Rules) -> int | None:
    """Who "we" are: the only side whose cards are given, if there is just one."""
    hands = dealt_hands(deal, rules) if (deal := first(tags, "Deal")) else []
    sides = {seat % rules.sides for seat, hand in enumerate(hands) if hand}
    return sides.pop() if len(sides) == 1 else None
