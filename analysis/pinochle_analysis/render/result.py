"""What every result has in common.

A result holds numbers. It names the module of `present` that words it, and that module is loaded
only when someone looks at the result, so no study imports `present`.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from importlib import import_module
from typing import TYPE_CHECKING, Any, ClassVar

if TYPE_CHECKING:
    import pandas as pd
    import polars as pl
    from rich.console import Console, ConsoleOptions


def _present(module: str) -> Any:
    return import_module(f"pinochle_analysis.{module}")


class Result(ABC):
    """An answer. Subclasses are dataclasses declared with `repr=False`."""

    _worded_by: ClassVar[str]
    """A module of `present` with `heading(result)`, and `tables(result)`: its sections by name."""

    @abstractmethod
    def rows(self) -> list[dict[str, Any]]:
        """The main table, unrounded."""

    @abstractmethod
    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints."""

    @property
    def _wording(self) -> Any:
        return _present(self._worded_by)

    def heading(self) -> str:
        """The question answered, naming the game."""
        return str(self._wording.heading(self))

    def sections(self) -> list[Any]:
        """The answer, for people."""
        return list(self._wording.tables(self).values())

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
        return str(_present("render.formats").as_csv(self.rows()))

    def to_markdown(self) -> str:
        """The whole answer as Markdown."""
        return str(_present("render.formats").markdown_page(self.heading(), self.sections()))

    def _repr_html_(self) -> str:
        return str(_present("render.formats").for_a_notebook(self.heading(), self.sections()))

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> Any:
        formats = _present("render.formats")
        return formats.for_a_terminal(self.heading(), self.sections(), options.max_width)

    def __repr__(self) -> str:
        return str(_present("render.formats").plain_text(self))
