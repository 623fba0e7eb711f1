"""The function behind `pinochle meld`."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from pinochle_analysis.experiment.result import Result
from pinochle_analysis.present.tables import Section
from pinochle_analysis.present.words import BEST, NO_TRUMP, meld_name, trump_sentence
from pinochle_sim.cards.names import SUIT_NAMES, SUITS, show_cards
from pinochle_sim.cards.notation import Typed, parse_suit
from pinochle_sim.games.counting import CountedMeld, count_meld
from pinochle_sim.inputs.errors import naming
from pinochle_sim.rules.hands import parse_hand
from pinochle_sim.rules.house import MELDS, Rules
from pinochle_sim.rules.loading import Game, load_rules


@dataclass(frozen=True)
class SuitMeld:
    """What a hand melds with one trump: S, H, D, C or "none"."""

    trump: str
    melds: tuple[CountedMeld, ...]

    @property
    def total(self) -> int:
        return sum(each.points for each in self.melds)


@dataclass(frozen=True, repr=False)
class MeldCount(Result):
    """A hand's meld, for the trump named or else for each suit."""

    rules: Rules
    hand: tuple[str, ...]
    suits: tuple[SuitMeld, ...]

    @property
    def best(self) -> SuitMeld:
        """The count with the trump named, or else the first suit that melds most."""
        return max(self.suits, key=lambda suit: suit.total)

    @property
    def total(self) -> int:
        """The meld with the trump named, or else with the best."""
        return self.best.total

    def heading(self) -> str:
        return f"Meld in {self.rules.title}"

    def sections(self) -> list[Section]:
        size = len(self.hand)
        part = f" of the {self.rules.hand_size} dealt" if size < self.rules.hand_size else ""
        echo = f"Hand: {show_cards(self.hand)} ({size} card{'s' * (size > 1)}{part})"
        one_trump = len(self.suits) == 1
        melds = sorted(
            dict.fromkeys(each for suit in self.suits for each in suit.melds),
            key=lambda each: MELDS.index(each.name),
        )
        rows = [
            [
                meld_name(each.name, each.times),
                show_cards(each.cards),
                *(f"{each.points:,}" if each in suit.melds else "-" for suit in self.suits),
            ]
            for each in melds
        ]
        rows.append(["Total", "", *(f"{suit.total:,}" for suit in self.suits)])
        points = ["Points"] if one_trump else [SUIT_NAMES[suit].title() for suit in SUITS]
        title = trump_sentence(self.best.trump) if one_trump else "Points with each suit as trump"
        table = Section(title.rstrip("."), ["Meld", "Cards", *points], rows, list(self._notes()))
        return [Section(notes=[echo]), table]

    def rows(self) -> list[dict[str, Any]]:
        rows: list[dict[str, Any]] = []
        for suit in self.suits:
            rows += [
                {"trump": suit.trump, **each._asdict(), "cards": " ".join(each.cards)}
                for each in suit.melds
            ]
            total = {"name": "total", "times": None, "points": suit.total}
            rows.append({"trump": suit.trump, **total, "cards": " ".join(self.hand)})
        return rows

    def to_dict(self) -> dict[str, Any]:
        def counted(suit: SuitMeld) -> dict[str, Any]:
            melds = [
                {"name": each.name, "times": each.times, "points": each.points}
                for each in suit.melds
            ]
            return {"total": suit.total, "melds": melds}

        if len(self.suits) == 1:
            return {"hand": list(self.hand), **counted(self.best)}
        suits = [{"trump": suit.trump, **counted(suit)} for suit in self.suits]
        return {"hand": list(self.hand), "suits": suits}

    def _notes(self) -> Iterator[str]:
        if len(self.suits) > 1:
            best = [SUIT_NAMES[suit.trump] for suit in self.suits if suit.total == self.total]
            names = "any suit" if len(best) == len(SUITS) else " or ".join(best)
            yield f"The most is {self.total:,}, with {names} as trump."
        if any(each.name == "run" for suit in self.suits for each in suit.melds):
            yield "A run includes its marriage."
        if not self.rules.has_auction:
            yield "The cards are counted at once. In play you lay one meld for each trick you win."
        if self.rules.marriage_to_name_trump:
            yield "By these rules the bidder needs a marriage in the suit that he names."
        if any(0 < suit.total < self.rules.minimum_meld for suit in self.suits):
            yield f"By these rules a side's meld under {self.rules.minimum_meld:,} counts as 0."


def meld(hand: Typed, *, game: Game = None, trump: str | None = None) -> MeldCount:
    """Count a hand, or part of one, meld by meld.

    Args:
        hand: The cards in any usual spelling, such as "AS 10S KS" or "ATK.QQ.J.9".
        game: A game's name, a rules file or rules.
        trump: A suit, or "none". By default, or with "best", each suit is counted as trump.

    >>> meld("AS TS KS QS JS JD", game="partnership", trump="spades").total
    19
    """
    rules = load_rules(game)
    cards = parse_hand(hand, rules)
    with naming("--trump"):
        named = BEST if trump is None else parse_suit(trump, also=(BEST, NO_TRUMP))
    suits = (
        SuitMeld(suit, tuple(count_meld(cards, None if suit == NO_TRUMP else suit, rules)))
        for suit in (SUITS if named == BEST else [named])
    )
    return MeldCount(rules, cards, tuple(suits))
