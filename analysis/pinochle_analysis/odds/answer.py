"""The result of `odds`."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate, count, groupby
from typing import TYPE_CHECKING, Any

from pinochle_analysis.experiment.result import Result
from pinochle_analysis.odds.question import Question
from pinochle_analysis.present.tables import Section
from pinochle_analysis.present.words import BEST, NO_TRUMP, meld_name, one_in, percent
from pinochle_sim.cards.names import show_cards
from pinochle_sim.inputs.errors import PinochleError
from pinochle_sim.inputs.names import look_up
from pinochle_sim.rules.house import MELDS

if TYPE_CHECKING:
    from pinochle_analysis.odds.laid import LaidOdds

_PERCENTILES = (10, 25, 50, 75, 90, 99)
_MOST_ROWS = 40
_EVEN_BANDS = 20


@dataclass(frozen=True)
class MeldOdds:
    """The chance of holding a meld at least so many times."""

    name: str
    times: int
    exact: Fraction


@dataclass(frozen=True)
class PointsOdds:
    """The chance that the hand melds just so many points."""

    points: int
    exact: Fraction


@dataclass(frozen=True)
class HoldingOdds:
    """The chance that the hand contains at least one of some sets of cards."""

    any_of: tuple[tuple[str, ...], ...]
    exact: Fraction


@dataclass(frozen=True, repr=False)
class Odds(Result):
    """Exact odds for one hand. What cannot happen has no row."""

    question: Question
    melds: tuple[MeldOdds, ...]
    points: tuple[PointsOdds, ...]
    """From the lowest total to the highest."""
    holding: HoldingOdds | None = None
    points_in_hand: int | None = None
    """What the cards given as `hand` meld by themselves, when they are part of the final hand."""
    simulated: LaidOdds | None = None
    """Two-handed: how often each meld is really laid. Everything else is exact."""

    @property
    def cards(self) -> int:
        """The size of the final hand."""
        return self.question.cards

    @property
    def mean(self) -> Fraction:
        """The mean of meld points."""
        return sum((row.points * row.exact for row in self.points), Fraction())

    def chance(self, meld: str, times: int = 1) -> Fraction:
        """The chance of holding a meld at least so many times."""
        name = look_up("meld", meld, MELDS)
        held = (row.exact for row in self.melds if row.name == name and row.times == times)
        return next(held, Fraction(times < 1))

    def at_least(self, points: int) -> Fraction:
        """The chance of melding so many points or more."""
        return sum((row.exact for row in self.points if row.points >= points), Fraction())

    def percentile(self, percentage: float) -> int:
        """The lowest total that this percentage of hands, from 0 to 100, do not exceed."""
        if not 0 <= percentage <= 100:
            raise PinochleError(f"A percentile must be from 0 to 100, not {percentage}.")
        share = Fraction(str(percentage)) / 100
        so_far = zip(self.points, accumulate(row.exact for row in self.points), strict=True)
        return next(row.points for row, chance in so_far if chance >= share)

    def heading(self) -> str:
        kind = "Exact and simulated" if self.simulated else "Exact"
        return f"{kind} odds in {self.question.rules.title}"

    def sections(self) -> list[Section]:
        asked = Section(notes=[self.question.in_words(), *self._caveats()])
        # The holding comes last, where a terminal leaves it on the screen.
        laid = [self.simulated.section()] if self.simulated else []
        return [asked, self._melds(), self._points(), *laid, *self._holding()]

    def rows(self) -> list[dict[str, Any]]:
        def row(
            name: str, times: int | None, points: int | None, exact: Fraction
        ) -> dict[str, Any]:
            figures = {"chance": float(exact), "exact": str(exact)}
            return {"name": name, "times": times, "points": points, **figures}

        return [
            *([row("holding", None, None, self.holding.exact)] if self.holding else []),
            *(row(each.name, each.times, None, each.exact) for each in self.melds),
            *(row("points", None, each.points, each.exact) for each in self.points),
            *(
                {"name": f"simulated_{meld}", "times": 1, **laid.as_dict("chance")}
                for meld, laid in (self.simulated.melds if self.simulated else {}).items()
            ),
        ]

    def to_dict(self) -> dict[str, Any]:
        return {
            "cards": self.cards,
            "melds": [vars(row) | {"exact": str(row.exact)} for row in self.melds],
            "points": [vars(row) | {"exact": str(row.exact)} for row in self.points],
            "mean": str(self.mean),
            **({"holding": {"exact": str(self.holding.exact)}} if self.holding else {}),
            **({"simulated": self.simulated.to_dict()} if self.simulated else {}),
        }

    def _caveats(self) -> Iterator[str]:
        unless = " unless marked simulated" if self.simulated else ""
        yield f"Every figure is exact{unless}: hands are counted, not sampled."
        if not self.question.rules.has_auction:
            yield "The cards are counted at once. In play, melds are built up over twelve draws."
            if self.question.trump == BEST:
                yield "At the table the upcard names trump: give it with --upcard or --trump."

    def _holding(self) -> Iterator[Section]:
        if self.holding:
            cards = ", or ".join(map(show_cards, self.holding.any_of))
            chance = self.holding.exact
            row = [cards, percent(chance), one_in(chance), str(chance)]
            yield Section("Cards asked for", ["Holding", "Chance", "How often", "Exactly"], [row])

    def _melds(self) -> Section:
        if not self.melds:
            return Section("Melds", notes=["No meld is possible."])
        rows = [
            [meld_name(row.name, row.times), percent(row.exact), one_in(row.exact)]
            for row in self.melds
        ]
        notes = []
        if self.question.trump != NO_TRUMP:
            notes.append("Marriages count every king-queen pair, even in trump or in a run.")
        if self.question.trump == BEST:
            notes.append("A meld that needs trump may be in any one suit.")
        return Section("Melds", ["At least", "Chance", "How often"], rows, notes)

    def _points(self) -> Section:
        rows = []
        or_more = Fraction(1)
        bands = self._bands()
        for band in bands:
            low, high = band[0].points, band[-1].points
            chance = sum((row.exact for row in band), Fraction())
            label = f"{low:,}" if low == high else f"{low:,} to {high:,}"
            rows.append([label, percent(chance), percent(or_more), one_in(or_more)])
            or_more -= chance
        marks = ", ".join(f"{each}th {self.percentile(each):,}" for each in _PERCENTILES)
        notes = [f"Mean {float(self.mean):,.2f}. Percentiles: {marks}."]
        if self.points_in_hand is not None and len(self.question.hand) < self.cards:
            notes.append(
                f"The cards typed meld {self.points_in_hand:,} by themselves. The rest add "
                f"{float(self.mean - self.points_in_hand):,.2f} on average, and add something "
                f"{percent(self.at_least(self.points_in_hand + 1))} of the time."
            )
        if len(bands) < len(self.points):
            notes.append(f"--format csv and --json give each of the {len(self.points):,} totals.")
        return Section(
            "Meld points", ["Points", "Chance", "This or more", "How often"], rows, notes
        )

    def _bands(self) -> list[list[PointsOdds]]:
        """The totals, grouped to fit a screen: evenly up to the 99th percentile, then coarsely."""
        if len(self.points) <= _MOST_ROWS:
            return [[row] for row in self.points]
        low, high = self.points[0].points, self.percentile(99)
        widths = (step * 10**power for power in count() for step in (1, 2, 5))
        width: int = next(width for width in widths if high - low <= width * _EVEN_BANDS)

        def band(row: PointsOdds) -> int:
            beyond = row.points // width - high // width
            return beyond.bit_length() if beyond > 0 else beyond

        return [list(rows) for _, rows in groupby(self.points, band)]
