"""What a hand melds, with each trump."""

from dataclasses import dataclass

from pinochle_sim.games.counting import CountedMeld
from pinochle_sim.rules.house import Rules


@dataclass(frozen=True)
class SuitMeld:
    """What a hand melds with one trump: S, H, D, C or "none"."""

    trump: str
    melds: tuple[CountedMeld, ...]

    @property
    def total(self) -> int:
        return sum(each.points for each in self.melds)


@dataclass(frozen=True)
class HandMeld:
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
