"""`words()`, and what it returns."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pinochle_analysis.render.result import Result
from pinochle_analysis.render.tables import Section
from pinochle_analysis.vocabulary.entries import Entry, entries
from pinochle_analysis.vocabulary.words import as_read, vocabulary
from pinochle_sim.inputs.arguments import of_type
from pinochle_sim.model.strategy import Tip
from pinochle_sim.rules.house import Rules
from pinochle_sim.rules.loading import Game, load_rules
from pinochle_strategies.catalog import all_tips, file_of_tips, find_tips
from pinochle_strategies.language.reading import read_tips
from pinochle_strategies.plugins import Plugins, load_plugins, takes_plugins


@dataclass(frozen=True, repr=False)
class Vocabulary(Result):
    """Every phrase that means something under some rules."""

    rules: Rules
    entries: list[Entry]

    def heading(self) -> str:
        return f"Words for tips in {self.rules.title}"

    def sections(self) -> list[Section]:
        return vocabulary(self.entries)

    def rows(self) -> list[dict[str, Any]]:
        return [each._asdict() for each in self.entries]

    def to_dict(self) -> dict[str, Any]:
        return {"game": self.rules.game, "words": self.rows()}


@dataclass(frozen=True, repr=False)
class Reading(Result):
    """Some `tips`, in the standard wording."""

    rules: Rules
    tips: list[Tip]

    def heading(self) -> str:
        return f"As read for {self.rules.title}"

    def sections(self) -> list[Section]:
        return [as_read(self.tips)]

    def rows(self) -> list[dict[str, Any]]:
        return [{"name": tip.name, "text": tip.text or tip.rule} for tip in self.tips]

    def to_dict(self) -> dict[str, Any]:
        return {"game": self.rules.game, "tips": self.rows()}


@takes_plugins
def words(
    tips: str | Path | None = None, *, game: Game = None, plugin: Plugins = None
) -> Vocabulary | Reading:
    """The game's vocabulary; or how some sentences, or a file of them, are read."""
    rules = load_rules(game)
    load_plugins(plugin)
    if tips is None:
        return Vocabulary(rules, entries([rules]))
    if file_of_tips(tips) or of_type("A tip", tips, str, "a sentence or a file") in all_tips():
        return Reading(rules, find_tips(tips, rules))
    return Reading(rules, read_tips(str(tips), rules))
