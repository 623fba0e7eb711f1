"""Write the manual's table of words from the vocabulary."""

import re
from pathlib import Path

from pinochle_analysis.render.formats import as_markdown
from pinochle_analysis.vocabulary.entries import entries
from pinochle_analysis.vocabulary.words import at_a_glance
from pinochle_sim.rules.house import GAMES
from pinochle_sim.rules.loading import load_rules

PAGE = Path(__file__).parents[1] / "docs/sentences.md"


def with_todays_words(page: str) -> str:
    table = as_markdown(at_a_glance(entries([*map(load_rules, (*GAMES, "auction"))])))
    return re.sub(
        r"(?s)(?<=<!-- words -->).*(?=<!-- /words -->)", lambda _: f"\n\n{table}\n\n", page
    )


if __name__ == "__main__":
    PAGE.write_text(with_todays_words(PAGE.read_text("utf-8")), "utf-8")
