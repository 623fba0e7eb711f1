"""A table for people."""

import re
from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Section:
    """One table for people, its cells already worded. With no columns it is only text."""

    title: str = ""
    columns: Sequence[str] = ()
    rows: Sequence[Sequence[str]] = ()
    notes: Sequence[str] = ()

    def is_numeric(self, column: int) -> bool:
        """Whether a column holds figures, which read best aligned to the right."""
        cells = [row[column] for row in self.rows if row[column] not in ("", "-")]
        return all(re.match(r"[-+<>]?\d[\d.,]*(?![♠♥♦♣\d])", cell) for cell in cells)
