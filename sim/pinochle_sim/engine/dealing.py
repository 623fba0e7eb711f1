"""Which deals are dealt: a seed, and any cards or dealer that the user has fixed."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from typing import Any

from pinochle_sim.cards.names import show_card, show_cards
from pinochle_sim.inputs.errors import PinochleError
from pinochle_sim.inputs.numbers import Count, whole_number
from pinochle_sim.rules.checks import KITTIES
from pinochle_sim.rules.hands import parse_card, parse_hand
from pinochle_sim.rules.house import Rules

# Hand h of whole game g is deal 1009 * g + h. A game ends when its deals run out, and since
# that is a prime, the first dealer moves on from game to game.
DEALS_PER_GAME = 1009

TypedCards = str | Iterable[str]


@dataclass(frozen=True)
class Dealing:
    """Deal n depends only on this, the pack and n."""

    seed: int = 0
    hand: tuple[str, ...] = ()  # seat 0's cards, or some of them
    dealer: int | None = None
    bottom: tuple[str, ...] = ()  # the pack's last cards: the upcard, or the kitty

    @property
    def is_fixed(self) -> bool:
        """Whether seat 0 is special, so that only side 0 is studied, with no rotation."""
        return bool(self.hand or self.bottom) or self.dealer is not None

    def rotations(self, rules: Rules) -> int:
        return 1 if self.is_fixed else rules.sides

    def pack(self, rules: Rules) -> list[str]:
        """The pack before the shuffle, with the fixed cards at its two ends."""
        free = list(rules.pack)
        for card in (*self.hand, *self.bottom):
            free.remove(card)
        return [*self.hand, *free, *self.bottom]

    def as_dict(self) -> dict[str, Any]:
        return asdict(self) | {"hand": list(self.hand), "bottom": list(self.bottom)}

    def describe(self) -> str:
        """The seed and whatever is fixed, in words."""
        parts = [f"seed {self.seed}"]
        if self.hand:
            parts.append(f"seat 0 holding {show_cards(self.hand)}")
        if self.bottom:
            parts.append(
                f"{'upcard' if len(self.bottom) == 1 else 'kitty'} {show_cards(self.bottom)}"
            )
        if self.dealer is not None:
            parts.append(f"seat {self.dealer} dealing")
        return ", ".join(parts)


def read_dealing(
    rules: Rules,
    seed: Count = 0,
    hand: TypedCards | None = None,
    dealer: Count | None = None,
    upcard: str | None = None,
    kitty: TypedCards | None = None,
) -> Dealing:
    """Check the flags that fix a deal."""
    held = () if hand is None else parse_hand(hand, rules)
    if len(held) > rules.hand_size:
        raise PinochleError(
            f"The hand has {len(held)} cards, but {rules.game} deals each seat {rules.hand_size}."
        )
    bottom: tuple[str, ...] = ()
    if upcard is not None:
        if rules.has_auction:
            raise PinochleError(f"{rules.game} has no upcard. Did you mean --game two-handed?")
        bottom = (parse_card(upcard, rules),)
    if kitty is not None:
        if not rules.kitty_size:
            mend = "Did you mean --game three-handed?"
            if rules.game in KITTIES:
                mend = f"Give it one with kitty_cards = {KITTIES[rules.game]} in a rules file."
            raise PinochleError(f"{rules.game} has no kitty. {mend}")
        bottom = parse_hand(kitty, rules)
        if len(bottom) != rules.kitty_size:
            raise PinochleError(f"The kitty has {rules.kitty_size} cards, not {len(bottom)}.")
    for card in Counter(held + bottom) - Counter(rules.pack):
        raise PinochleError(
            f"The hand and the {'kitty' if kitty else 'upcard'} have more copies of "
            f"{show_card(card)} than the pack's {rules.copies}. Change one of them."
        )
    seat = None if dealer is None else whole_number("--dealer", dealer, 0, rules.seats - 1)
    return Dealing(whole_number("--seed", seed, 0, 2**63 - 1), held, seat, bottom)
