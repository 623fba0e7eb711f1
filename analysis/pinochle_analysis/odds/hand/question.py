"""What `odds` is asked: its flags checked, and turned into a draw."""

from collections import Counter
from dataclasses import dataclass
from math import comb

from pinochle_analysis.odds.counting.draw import Draw
from pinochle_analysis.odds.counting.melds import BEST, NO_TRUMP, read_trump
from pinochle_sim.cards.names import SUIT_NAMES, show_cards
from pinochle_sim.cards.notation import Typed
from pinochle_sim.engine.dealing import read_dealing
from pinochle_sim.inputs.arguments import several
from pinochle_sim.inputs.errors import PinochleError, naming
from pinochle_sim.inputs.numbers import whole_number
from pinochle_sim.rules.hands import parse_cards, parse_hand
from pinochle_sim.rules.house import Rules


@dataclass(frozen=True)
class Question:
    """The hand that the odds are about."""

    rules: Rules
    trump: str
    """S, H, D, C, "best" or "none"."""
    cards: int
    """The size of the final hand."""
    hand: tuple[str, ...] = ()
    lacking: tuple[str, ...] = ()
    partner: bool = False
    upcard: str | None = None

    @property
    def untyped(self) -> int:
        """How many of my dealt cards are not in `hand`."""
        return max(0, self.rules.hand_size - len(self.hand))

    def draw(self) -> Draw:
        """The question as cards held and cards drawn."""
        pool = Counter(self.rules.pack) - Counter(self.hand) - Counter([self.upcard or ""])
        held = Counter(() if self.partner else self.hand)
        size = self.cards - held.total()
        if not self.lacking:
            return Draw(held, pool, size)
        # A draw weighs as many as the ways to choose my untyped cards, none of them lacking:
        # from the cards that partner leaves, or else from among the cards drawn.
        lacking = sum(pool[card] for card in self.lacking)
        others = pool.total() - lacking
        weights = [
            comb(max(0, others - (size - n)) if self.partner else size - n, self.untyped)
            for n in range(min(lacking, size if self.partner else size - self.untyped) + 1)
        ]
        return Draw(held, pool, size, frozenset(self.lacking), weights)

    def why_not_playable(self) -> str | None:
        """What keeps this from being the start of a two-handed hand, if anything."""
        if self.rules.has_auction:
            return f"in {self.rules.game} the cards are melded at once"
        if self.cards != self.rules.hand_size:
            return f"play starts from {self.rules.hand_size} cards, not {self.cards}"
        if self.lacking:
            return "play cannot start from --lacking"
        return "play needs a trump suit" if self.trump == NO_TRUMP else None


def ask(
    rules: Rules,
    trump: str,
    cards: int | str | None,
    hand: Typed | None,
    lacking: Typed | None,
    partner: bool,
    upcard: str | None = None,
) -> Question:
    """Read and check the flags of `odds`."""
    if partner and rules.seats == rules.sides:
        raise PinochleError(
            f"There are no partners in {rules.game}. "
            "Use --game partnership or --game double-deck, or leave out --partner."
        )
    # An empty list is a fair way to say no cards; empty text is more likely a slip.
    with naming("--hand"):
        held = parse_hand(typed, rules) if (typed := several("It", hand)) else ()
    with naming("--lacking"):
        absent = parse_cards(typed, rules) if (typed := several("It", lacking)) else ()
    suit = read_trump(trump)
    turned = None
    if upcard is not None:
        (turned,) = read_dealing(rules, hand=held or None, upcard=upcard).bottom
        if suit not in (BEST, turned[1]):
            raise PinochleError(f"The upcard makes {SUIT_NAMES[turned[1]]} trump. Drop --trump.")
        suit = turned[1]
    absent = tuple(dict.fromkeys(absent))
    size = _size(rules, cards, len(held), bool(absent), partner)
    left = sum(held.count(card) if card in absent else rules.copies for card in set(rules.pack))
    left -= turned is not None and turned not in absent
    if left < rules.hand_size:
        raise PinochleError(
            f"No hand of {rules.hand_size} lacks all of {show_cards(absent)}: only "
            f"{left} cards are left to make it. Name fewer with --lacking."
        )
    if turned and size == len(rules.pack):
        raise PinochleError(f"With the upcard out of the pack, --cards can be {size - 1} at most.")
    return Question(rules, suit, size, held, absent, partner, turned)


def _size(rules: Rules, cards: int | str | None, held: int, lacking: bool, partner: bool) -> int:
    """The size of the final hand."""
    mine = max(held, rules.hand_size) if lacking else held
    if cards is None:
        dealt_in_full = mine >= rules.hand_size and not partner
        return max(held, rules.hand_size + rules.kitty_size) if dealt_in_full else rules.hand_size
    fewest, most = (1, len(rules.pack) - mine) if partner else (max(1, mine), len(rules.pack))
    if lacking:
        # Beyond the cards that ever come to one seat, the count is slow and answers nothing.
        most = rules.tricks + rules.kitty_size + rules.pass_cards
    given = " with --lacking" if lacking else f" with {held} in --hand" if held else ""
    return whole_number(f"--cards, the size of the final hand{given},", cards, fewest, most)
