"""What every result has in common: it prints, shows in a notebook, and converts to a table."""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import fields
from typing import TYPE_CHECKING, Any, Self

from pinochle_analysis.render import formats
from pinochle_analysis.render.tables import Section

if TYPE_CHECKING:
    import pandas as pd
    import polars as pl
    from rich.console import Console, ConsoleOptions


class Result(ABC):
    """An answer. A subclass lists this first, then the dataclass of its figures."""

    @classmethod
    def of(cls, figures: Any) -> Self:
        """The result that holds these figures, an instance of the dataclass that it extends."""
        return cls(**{each.name: getattr(figures, each.name) for each in fields(figures)})

    @abstractmethod
    def rows(self) -> list[dict[str, Any]]:
        """The main table, unrounded."""

    @abstractmethod
    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints."""

    @abstractmethod
    def heading(self) -> str:
        """The question answered, naming the game."""

    @abstractmethod
    def sections(self) -> list[Section]:
        """The answer, for people."""

    def to_polars(self) -> pl.DataFrame:
        """The main table as a polars frame."""
        import polars as pl

        return pl.DataFrame(self.rows(), infer_schema_length=None)

    def to_pandas(self) -> pd.DataFrame:
        """The main table as a pandas frame."""
        import pandas as pd

        return pd.DataFrame(self.rows())

    def to_csv(self) -> str:
        """The main table as CSV."""
        return formats.as_csv(self.rows())

    def to_markdown(self) -> str:
        """The whole answer as Markdown."""
        return formats.markdown_page(self.heading(), self.sections())

    def _repr_html_(self) -> str:
        return formats.for_a_notebook(self.heading(), self.sections())

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> Any:
        return formats.for_a_terminal(self.heading(), self.sections(), options.max_width)

    def __repr__(self) -> str:
        return formats.plain_text(self)
