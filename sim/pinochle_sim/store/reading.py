"""A stored run, as users read it."""

from __future__ import annotations

from dataclasses import dataclass, replace
from pathlib import Path

import polars as pl

from pinochle_sim.inputs.arguments import of_type
from pinochle_sim.rules.house import Rules
from pinochle_sim.store.contracts import contracts_of
from pinochle_sim.store.folder import RunFolder
from pinochle_sim.store.opening import open_run
from pinochle_sim.store.scanning import scan


@dataclass(frozen=True, repr=False)
class Run:
    """A stored run, checked to be whole. Its tables are lazy polars frames."""

    _folder: RunFolder
    _with_cards: bool = False

    @property
    def path(self) -> Path:
        return self._folder.path

    @property
    def rules(self) -> Rules:
        return self._folder.record.table_rules

    @property
    def players(self) -> list[str]:
        """The strategies' names, by side in rotation 0."""
        return self._folder.record.names

    @property
    def seed(self) -> int:
        return self._folder.record.seed

    @property
    def size(self) -> int:
        """How many deals, or whole games."""
        return self._folder.record.size

    @property
    def hands(self) -> pl.LazyFrame:
        """A row for each deal, rotation and side."""
        return self._scan("hands")

    @property
    def seats(self) -> pl.LazyFrame:
        """A row for each deal, rotation and seat."""
        if not self._with_cards:
            return self._scan("seats")
        from pinochle_sim.store.dealt import with_dealt_cards  # it needs the compiler

        return with_dealt_cards(self._scan("seats"), self.rules, self._folder.record.dealing)

    @property
    def games(self) -> pl.LazyFrame | None:
        """A row for each whole game, rotation and side; None in a run of single deals."""
        return self._scan("games") if "games" in self._folder.record.tables else None

    @property
    def decisions(self) -> pl.LazyFrame | None:
        """A row for each choice; None unless the run was stored with `decisions`."""
        return self._scan("decisions") if self._folder.record.decisions else None

    @property
    def contracts(self) -> pl.LazyFrame:
        """A row for each hand that had a bidder. Rotations with the same players count once."""
        return contracts_of(self.hands, self._scan("seats"), self._folder.record)

    def _scan(self, table: str) -> pl.LazyFrame:
        return scan(self._folder, table, self._folder.shards())

    def __fspath__(self) -> str:
        """So that a run can be given wherever its folder can."""
        return str(self.path)

    def __repr__(self) -> str:
        size = f"{self.size:,} {self._folder.record.unit}"
        return f"<run {self.path}: {self.rules.title}, {', '.join(self.players)}, {size}>"


def load(path: str | Path, *, cards: bool = False) -> Run:
    """Open a stored run.

    With `cards`, its `seats` table gains what each seat was dealt, worked out again from the seed:
    `cards`; the suit lengths `spades`, `hearts`, `diamonds` and `clubs`; `dealt_meld`, with no
    trump; and `dealt_meld_best`, in the suit that melds most.
    """
    with_cards, folder = bool(of_type("cards", cards, int, "True or False")), open_run(path)
    return Run(replace(folder, path=folder.path.absolute()), with_cards)
