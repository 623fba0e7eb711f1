"""`chance()`, and what it returns."""

from __future__ import annotations

from fractions import Fraction
from typing import Any

from pinochle_analysis.experiment.statistics import Estimate
from pinochle_analysis.odds.chance import words
from pinochle_analysis.odds.chance.parsing import parse_question
from pinochle_analysis.odds.chance.quantities import DealQuestion
from pinochle_analysis.odds.chance.shares import DealShares, shares_of
from pinochle_analysis.odds.chance.statements import quantities_in
from pinochle_analysis.odds.counting.melds import BEST, read_trump
from pinochle_analysis.render.result import Result
from pinochle_analysis.render.tables import Section
from pinochle_sim.cards.names import SUITS
from pinochle_sim.cards.notation import Typed
from pinochle_sim.engine.dealing import read_dealing
from pinochle_sim.inputs.arguments import several
from pinochle_sim.inputs.errors import PinochleError
from pinochle_sim.inputs.numbers import Count, whole_number
from pinochle_sim.rules.hands import parse_hand
from pinochle_sim.rules.loading import Game, load_rules

DEFAULT_DEALS, MOST_DEALS = 500_000, 100_000_000


class Chance(Result, DealShares):
    """The `chance` of a statement, or the `distribution` of a quantity."""

    def heading(self) -> str:
        return words.heading(self)

    def sections(self) -> list[Section]:
        return list(words.tables(self).values())

    def rows(self) -> list[dict[str, Any]]:
        if self.share:
            return [self.share.as_dict()]
        return [{"value": value, **each.as_dict()} for value, each in self.distribution.items()]

    def to_dict(self) -> dict[str, Any]:
        answer: dict[str, Any] = self.rows()[0] if self.share else {"distribution": self.rows()}
        if isinstance(self.mean, Fraction):
            mean = Estimate(*[float(self.mean)] * 3)
            answer["mean"] = {"exact": str(self.mean), **mean.as_dict()}
        elif self.mean:
            answer["mean"] = {"exact": None, **self.mean.as_dict()}
        return answer | ({"deals": self.deals, "seed": self.seed} if self.deals else {})


def chance(
    question: str,
    *,
    game: Game = None,
    hand: Typed | None = None,
    cards: Count | None = None,
    trump: str = BEST,
    deals: Count | None = None,
    seed: Count = 0,
) -> Chance:
    """The chance of any statement about the cards as dealt, or the distribution of a quantity.

    The answer is an exact fraction wherever the count is in reach, and is otherwise simulated.

    Args:
        question: Such as "nines >= 5", "shape = 6-5-5-4 and partner.aces = 0", or "side.meld".
        game: A game's name, a rules file or rules.
        hand: Cards that you hold: all of your hand, or a part.
        cards: The size of your hand, if not as dealt: 18, say, with a three-handed kitty.
        trump: A suit; "best" for whichever one suit does best for the question; or "none".
        deals: How many deals to simulate, if it comes to that: 500,000 unless told, and at most
            100 million.
        seed: Seeds those deals.

    >>> chance("nines >= 5", game="partnership").exact
    Fraction(63293, 3811606)
    """
    rules = load_rules(game)
    typed, seed = several("--hand", hand), read_dealing(rules, seed).seed
    if cards is None:
        held, cards = read_dealing(rules, hand=typed or None).hand, rules.hand_size
    else:
        held = parse_hand(typed, rules) if typed else ()
        cards = whole_number("--cards", cards, max(len(held), 1), len(rules.pack))
    size = whole_number("--deals", DEFAULT_DEALS if deals is None else deals, 1, MOST_DEALS)
    parsed = parse_question(question, rules, cards)
    asked = DealQuestion(rules, parsed, held, read_trump(trump), cards)
    if (over := sum(draw.size for draw in asked.draws.values()) - asked.pool.total()) > 0:
        raise PinochleError(
            f"Beside the other hands that are named, --cards can be {cards - over} at most."
        )
    if asked.trump not in SUITS and any(q.name == "trumps" for q in quantities_in(asked.asked)):
        raise PinochleError(
            "The question counts trumps, but no suit is named. Add --trump hearts, or ask about "
            "the longest suit."
        )
    return Chance.of(shares_of(asked, size, seed))
