"""From a tip's sums to its verdict.

A gain alone flatters any tip that leaves many cards, since the best of many beats the best of a
few. So a tip is right only if master also obeys it more often than chance would.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from statistics import NormalDist
from typing import Any, Literal

import numpy as np

from pinochle_analysis.comparison.effects import Effect
from pinochle_analysis.comparison.significance import ALPHA, rounded_up
from pinochle_analysis.experiment.statistics import ENOUGH, Estimate, Sums, flat, holm
from pinochle_analysis.verdicts.strong.measuring import TipTally
from pinochle_analysis.verdicts.strong.situations import in_words
from pinochle_strategies.language.sentence import Conditions

Grade = Literal["inconclusive", "follow", "follow-except", "only-when", "avoid", "no-help"]
Finding = Literal["right", "wrong", "loses", "unclear"]
SLIGHTEST_LEAN = 0.01  # the pack is not quite symmetric, so a fixed suit may lean a little
VAGUE = 0.01  # of a hand's trick points, or of a game: a gain less sure than this is not settled
VAGUE_LEAN = 0.02  # nor is a lean that is less sure than this
SPARE = 1.2  # on a size that is asked for, since the next sample will differ
TipAndPlace = tuple[str, int | None]


@dataclass(frozen=True)
class Situation:
    """Some of a tip's occasions. It is an exception if following clearly loses there."""

    conditions: Conditions
    share: Estimate
    gain: Estimate
    followed: Estimate
    chance: Estimate
    finding: Finding

    @property
    def when(self) -> str:
        return in_words(self.conditions)

    @property
    def is_exception(self) -> bool:
        return self.finding in ("wrong", "loses")

    def to_dict(self) -> dict[str, Any]:
        shares = {"share": self.share, "followed": self.followed, "chance": self.chance}
        figures = _shares(shares) | {"gain": self.gain.as_dict()}
        return {"when": self.when, **figures, "finding": self.finding}

    def row(self) -> dict[str, Any]:
        names = ("share", "gain", "followed", "chance")
        figures = {k: v for name in names for k, v in flat(name, getattr(self, name)).items()}
        return {"when": self.when, "finding": self.finding, **figures}


@dataclass(frozen=True)
class StrongVerdict:
    """What a strong player should make of a tip. With no occasions, it has no gain or shares.

    Gains are in points. Where `unit` is "games", they are in the chance of winning, and `obeying`
    and `worth` are for a game.
    """

    verdict: Grade
    size: int
    unit: str  # "deals" or "games"
    occasions: Estimate  # for one side in a hand
    gain: Estimate | None  # following less breaking, on one occasion
    followed: Estimate | None
    chance: Estimate | None
    obeying: Estimate  # what always obeying costs master, a hand; a cost is above 0
    worth: Estimate  # of obeying where the verdict says to, over doing so by chance; a hand
    situations: tuple[Situation, ...]
    arose_in: int  # how many of the deals or games had an occasion
    needed: int | None  # the size that should settle an inconclusive verdict

    @property
    def bears_it_out(self) -> bool:
        return self.verdict in ("follow", "follow-except", "only-when")

    @property
    def exceptions(self) -> list[Situation]:
        """The situations in which following clearly loses, the costliest first."""
        found = (each for each in self.situations if each.is_exception)
        return sorted(found, key=lambda each: each.gain.value * each.share.value)

    @property
    def right(self) -> list[Situation]:
        """The situations in which it is clearly right, the most valuable first."""
        found = (each for each in self.situations if each.finding == "right")
        return sorted(found, key=lambda each: -each.gain.value * each.share.value)

    def to_dict(self) -> dict[str, Any]:
        shares = {"occasions": self.occasions, "followed": self.followed, "chance": self.chance}
        return {
            "verdict": self.verdict,
            self.unit: self.size,
            "needed": self.needed,
            **_shares(shares),
            "gain": self.gain and self.gain.as_dict(),
            "obeying": self.obeying.as_dict(),
            "worth": self.worth.as_dict(),
            "situations": [each.to_dict() for each in self.situations],
        }

    def row(self) -> dict[str, Any]:
        names = ("occasions", "gain", "followed", "chance", "obeying", "worth")
        figures = {k: v for name in names for k, v in flat(name, getattr(self, name)).items()}
        return {"strong": self.verdict, **figures}


def _shares(shares: Mapping[str, Estimate | None]) -> dict[str, Any]:
    """Each as a plain number, with its interval beside it."""
    found: dict[str, Any] = {}
    for name, each in shares.items():
        interval = each.as_dict() if each else {"value": None}
        found |= {name: interval.pop("value"), f"{name}_interval": interval or None}
    return found


def _arose_in(tally: TipTally, place: int | None) -> int:
    counted = tally.sums["share", place]
    return counted.units - counted.zeros


def _growth_needed(tally: TipTally, gain_is_clear: bool, lean_is_clear: bool) -> float:
    """How many times the deals it takes to tell whether a tip is right: 1 or less, if no more."""
    if not (arose := _arose_in(tally, None)):
        return ENOUGH
    gain, lean = tally.sums["gain", None].mean(tally.swing), tally.sums["lean", None].mean(1)
    if arose < ENOUGH:
        return SPARE * ENOUGH / arose
    if gain.high < 0 or lean.high < SLIGHTEST_LEAN + VAGUE_LEAN:  # it cannot be right by much
        return 1
    too_wide = max(
        (gain.high - gain.value) / (VAGUE * tally.swing) * (not gain_is_clear),
        (lean.high - lean.value) / VAGUE_LEAN * (not lean_is_clear),
    )
    return SPARE * too_wide**2 if too_wide > 1 else 1


def _clear_signs(tallies: Mapping[str, TipTally], figure: str) -> dict[TipAndPlace, int]:
    """+1 or -1 where a figure is clearly off zero, after Holm's correction; otherwise 0."""
    tested: dict[TipAndPlace, tuple[float, float]] = {}
    for name, tally in tallies.items():
        swing, slightest = (tally.swing, 0) if figure == "gain" else (1, SLIGHTEST_LEAN)
        for place in (None, *range(len(tally.situations))):
            if _arose_in(tally, place) >= ENOUGH:
                sums = tally.sums[figure, place]
                errors = max(abs(sums.ratio) - slightest, 0) / sums.padded_error(swing)
                tested[name, place] = np.sign(sums.ratio), 2 * NormalDist().cdf(-errors)
    corrected = holm([p_value for _, p_value in tested.values()])
    return {
        key: int(tested[key][0]) * (p < ALPHA) for key, p in zip(tested, corrected, strict=True)
    }


def _finding(gain: int, lean: int) -> Finding:
    if gain < 0:
        return "wrong" if lean < 0 else "loses"
    return "right" if gain > 0 and lean > 0 else "unclear"


def _share(sums: Sums) -> Estimate:
    """Where `chance` is a half by definition, it has no interval."""
    return sums.share(certain=sums.ratio == 0.5 and sums.standard_error == 0)


def _verdict(
    name: str, tally: TipTally, gains: dict[TipAndPlace, int], leans: dict[TipAndPlace, int]
) -> StrongVerdict:
    sums, swing = tally.sums, tally.swing

    def figures(place: int | None) -> tuple[Estimate, Estimate, Estimate, Finding]:
        followed, chance = sums["followed", place].share(), _share(sums["chance", place])
        lean = leans.get((name, place), 0)
        lean *= lean == np.sign(followed.value - chance.value)
        finding = _finding(gains.get((name, place), 0), lean)
        return sums["gain", place].mean(swing), followed, chance, finding

    is_only = len(tally.situations) == 1
    situations = {
        place: Situation(each, sums["share", place].share(is_only), *figures(place))
        for place, each in enumerate(tally.situations)
        if sums["share", place].y
    }
    gain, followed, chance, overall = figures(None) if situations else (None, None, None, None)
    findings = {place: each.finding for place, each in situations.items()}
    grade: Grade = "no-help"
    growth = _growth_needed(tally, bool(gains.get((name, None))), bool(leans.get((name, None))))
    if _arose_in(tally, None) < ENOUGH:
        grade = "inconclusive"
    elif overall == "right":
        grade = "follow-except" if {"wrong", "loses"} & {*findings.values()} else "follow"
    elif "right" in findings.values():
        grade = "only-when"
    elif overall == "wrong":
        grade = "avoid"
    elif growth > 1:
        grade = "inconclusive"

    counting = {"only-when": ("right",), "follow-except": ("right", "unclear")}.get(grade)
    places = range(len(tally.situations))
    counted = tuple(not counting or findings.get(place) in counting for place in places)
    return StrongVerdict(
        verdict=grade,
        size=tally.size,
        unit="games" if tally.study.in_games else "deals",
        occasions=sums["occasions", None].mean(1),
        gain=gain,
        followed=followed,
        chance=chance,
        obeying=sums["cost", None].mean(swing),
        worth=sums["worth", counted].mean(swing),
        situations=tuple(situations.values()),
        arose_in=_arose_in(tally, None),
        needed=rounded_up(tally.size * growth) if grade == "inconclusive" else None,
    )


def strong_verdicts(tallies: Mapping[str, TipTally]) -> dict[str, StrongVerdict]:
    """A verdict on each tip, corrected for the number of tips and situations."""
    gains, leans = _clear_signs(tallies, "gain"), _clear_signs(tallies, "lean")
    return {name: _verdict(name, tally, gains, leans) for name, tally in tallies.items()}


def signal_verdict(found: Effect) -> StrongVerdict:
    """From two strong partners who keep to a signal, over two who do not."""
    grades: dict[str, Grade] = {"helps": "follow", "hurts": "avoid", "negligible": "no-help"}
    grade, gain = grades.get(found.verdict, "inconclusive"), found.effect
    return StrongVerdict(
        verdict=grade,
        size=found.size,
        unit=found.unit,
        occasions=found.applied,
        gain=None,
        followed=None,
        chance=None,
        obeying=Estimate(-gain.value, -gain.high, -gain.low),
        worth=gain,
        situations=(),
        arose_in=round(found.applied.value * found.size),
        needed=(found.needed or ENOUGH * found.size) if grade == "inconclusive" else None,
    )
