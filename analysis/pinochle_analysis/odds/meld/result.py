"""`meld()`, and what it returns."""

from typing import Any

from pinochle_analysis.odds.counting.melds import BEST, NO_TRUMP, read_trump
from pinochle_analysis.odds.meld import words
from pinochle_analysis.odds.meld.count import HandMeld, SuitMeld
from pinochle_analysis.render.result import Result
from pinochle_analysis.render.tables import Section
from pinochle_sim.cards.names import SUITS
from pinochle_sim.cards.notation import Typed
from pinochle_sim.games.counting import count_meld
from pinochle_sim.rules.hands import parse_hand
from pinochle_sim.rules.loading import Game, load_rules


class MeldCount(Result, HandMeld):
    """A hand's meld: its `total`, and the count for each of the `suits`."""

    def heading(self) -> str:
        return words.heading(self)

    def sections(self) -> list[Section]:
        return list(words.tables(self).values())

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
