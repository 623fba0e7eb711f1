"""The function behind `pinochle meld`."""

from dataclasses import dataclass
from typing import Any

from pinochle_analysis.odds.melds import BEST, NO_TRUMP, read_trump
from pinochle_analysis.render.result import Result
from pinochle_sim.cards.names import SUITS
from pinochle_sim.cards.notation import Typed
from pinochle_sim.games.counting import CountedMeld, count_meld
from pinochle_sim.rules.hands import parse_hand
from pinochle_sim.rules.house import Rules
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

    _worded_by = "odds.meld_count_words"

    @property
    def best(self) -> SuitMeld:
        """The count with the trump named, or else the first suit that melds most."""
        return max(self.suits, key=lambda suit: suit.total)

    @property
    def total(self) -> int:
        """The meld with the trump named, or else with the best."""
        return self.best.total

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
    named = read_trump(trump)
    suits = (
        SuitMeld(suit, tuple(count_meld(cards, None if suit == NO_TRUMP else suit, rules)))
        for suit in (SUITS if named == BEST else [named])
    )
    return MeldCount(rules, cards, tuple(suits))
