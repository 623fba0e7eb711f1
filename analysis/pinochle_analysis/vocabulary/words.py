"""The vocabulary, and tips as they were read, in tables."""

from collections.abc import Sequence

from pinochle_analysis.render.tables import Section
from pinochle_analysis.vocabulary.entries import Entry
from pinochle_sim.model.strategy import Tip

TITLES = {
    "verb": "Verbs, which take CARDS, a SUIT or a MELD",
    "action": "Other actions",
    "extreme": "CARDS may start with",
    "adjective": "then have adjectives",
    "noun": "then nouns",
    "qualifier": "and then any of these",
    "suit": "SUIT",
    "meld": "MELD",
    "countable": "What a count can have so much for",
    "condition": "Conditions",
    "player": "A condition can also be a PLAYER",
    "deed": "followed by one of these",
    "amount": "AMOUNT",
}
FORM = "A sentence is: [When CONDITIONS,] ACTION [, or else CARDS] [, unless CONDITIONS]."


def vocabulary(entries: Sequence[Entry]) -> list[Section]:
    def row(entry: Entry) -> list[str]:
        return [
            " / ".join(filter(None, [entry.phrase, entry.opposite])),
            entry.meaning,
            entry.example,
        ]

    by_part = {title: [row(e) for e in entries if e.part == part] for part, title in TITLES.items()}
    tables = (
        Section(t, ["Phrase", "Meaning", "Example"], rows) for t, rows in by_part.items() if rows
    )
    return [Section(notes=[FORM]), *tables]


def at_a_glance(entries: Sequence[Entry]) -> Section:
    """Only the phrases, part by part."""
    phrases = ("; ".join(e.phrase for e in entries if e.part == part) for part in TITLES)
    return Section(
        "", ["Part", "Phrases"], [*map(list, zip(TITLES.values(), phrases, strict=True))]
    )


def as_read(tips: Sequence[Tip]) -> Section:
    """One line for each, so that it can be copied into a file."""
    return Section(
        notes=[tip.as_typed if not tip.built_in else tip.text or tip.rule for tip in tips]
    )
