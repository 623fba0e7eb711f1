"""A tip's bottom line, which must be true for a beginner and a book player as well as a master."""

from collections.abc import Collection
from typing import Literal

from pinochle_analysis.comparison.significance import Verdict
from pinochle_analysis.verdicts.strong.verdict import StrongVerdict

BottomLine = Literal["follow", "depends", "ignore", "unsettled"]


def bottom_line_of(strong: StrongVerdict, readers: Collection[Verdict]) -> BottomLine:
    """From strong play, and the verdicts for each kind of reader on the tip as it is printed."""
    if strong.verdict == "inconclusive":
        return "depends" if "helps" in readers and "hurts" in readers else "unsettled"
    if strong.bears_it_out:
        return "depends" if "hurts" in readers else "follow"
    return "depends" if "helps" in readers else "ignore"
