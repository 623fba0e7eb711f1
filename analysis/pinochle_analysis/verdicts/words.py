"""Every tip of a game, in tables."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from pinochle_analysis.comparison.result import Comparison
from pinochle_analysis.comparison.words import advice_section
from pinochle_analysis.render.phrases import a_hand, capital, listed, margin_note, signed
from pinochle_analysis.render.tables import Section
from pinochle_analysis.verdicts import sentences
from pinochle_analysis.verdicts.disputes import Dispute
from pinochle_analysis.verdicts.table import TipTable, TipVerdict

MORE = "See one tip in depth with `pinochle tips TIP`, or add those in no book with --all."
READERS = ("Beginner", "Book player")
WHAT_IS_MEASURED = (
    "Each figure is what that reader gains by playing the tip as it is printed here, over what he "
    "would otherwise do."
)


def heading(table: TipTable) -> str:
    return f"Which tips work at {table.rules.title}"


def tables(table: TipTable) -> dict[str, Section]:
    tips = sentences.best_first(table.tips)
    # A sentence with no name goes by its place.
    labels = {
        name: f"tip {place}" if name == each.tips[0].text else name
        for place, (name, each) in enumerate(table.tips.items(), 1)
    }
    found = {"bottom-line": bottom_lines(tips, labels), "games": games_won(tips, labels)}
    if all(each.tips[0].text and each.tips[0].text in each.tips[0].as_typed for each in tips):
        rows = [[labels[name], each.tips[0].text] for name, each in table.tips.items()]
        found = {"advice": Section("How each line was read", ["Tip", "Read as"], rows), **found}
        return found | special_tables(table) | {"notes": Section(notes=method(table))}
    if table.families:
        rows = [
            [name, *map(figure, each.readers.values()), ", ".join(t.name for t in each.tips)]
            for name, each in table.families.items()
        ]
        title = f"Whole families of tips, with no exceptions, in {a_hand(table.rules)}"
        found["families"] = Section(title, ["Family", *READERS, "Its tips"], rows)
    return found | {
        **special_tables(table),
        "advice": advice_section(each.use for each in tips),
        "notes": Section(notes=[*method(table), MORE]),
    }


def figure(found: Comparison) -> str:
    """For a column of points a hand, in which a tip that reads the score is the odd one out."""
    return signed(found.effect, found.unit == "games") + " of games" * (found.unit == "games")


def bottom_lines(tips: Sequence[TipVerdict], labels: Mapping[str, str]) -> Section:
    """A line for each tip. Without strong play, each figure has its own verdict instead."""
    unit = a_hand(tips[0].kept.rules)
    if not all(each.bottom_line for each in tips):
        rows = [
            [labels[each.name], *(f"{figure(c)}, {c.verdict}" for c in each.readers.values())]
            for each in tips
        ]
        note = "A bottom line needs strong play, which was left out."
        return Section(capital(unit), ["Tip", *READERS], rows, [WHAT_IS_MEASURED, note])

    def what_to_do(verdict: TipVerdict) -> str:
        needs_a_reason = verdict.bottom_line in ("depends", "unsettled")
        why = [sentences.reason(verdict, figures=False)] if needs_a_reason else []
        return " ".join([f"“{sentences.advice(verdict)}”", *why])

    rows = [
        [
            labels[each.name],
            f"{each.bottom_line}",
            *map(figure, each.readers.values()),
            what_to_do(each),
        ]
        for each in tips
    ]
    columns = ["Tip", "Bottom line", *READERS, "As played"]
    return Section(f"The bottom line, in {unit}", columns, rows, [WHAT_IS_MEASURED])


def games_won(tips: Sequence[TipVerdict], labels: Mapping[str, str]) -> Section:
    """How often each tip changed a choice, and the change in games won if any were played."""
    has_games = any(each.kept.games_won for each in tips)
    rows = [
        [
            labels[each.name],
            *(signed(c.games_won, percent=True) for c in each.readers.values() if has_games),
            *(c.applied.text(percent=True, short=True) for c in each.readers.values()),
        ]
        for each in tips
    ]
    measures = ["Games won"] * has_games + ["Applied"]
    columns = [f"{measure}: {reader.lower()}" for measure in measures for reader in READERS]
    title = "Games won, and how often each applied" if has_games else "How often each applied"
    note = "Applied is the share of deals on which the tip changed a choice."
    return Section(title, ["Tip", *columns], rows, [note])


def dispute(found: Dispute) -> str:
    """How a dispute came out, with its figure."""
    result = found.comparison
    if not found.winner:
        ruling = "is not settled" if result.needed else "is too close to matter"
        figure = f"{signed(result.effect)} {a_hand(result.rules)}"
        return f"{capital(found.advice)} against {found.rival} {ruling} ({figure})."
    loser = found.rival if found.winner == found.advice else found.advice
    return f"{capital(found.winner)} beats {loser} by {sentences.amount(result)}."


def special_tables(table: TipTable) -> dict[str, Section]:
    """The measures that only some tips have."""
    found = {}
    if rows := [
        [name, *(signed(each.bidder_set[column], percent=True) for column in each.readers)]
        for name, each in table.tips.items()
        if each.bidder_set
    ]:
        found["cooperative"] = Section(
            "How much more often the bidder is set when all three seats always follow the tip",
            ["Tip", "Among beginners", "Among book players"],
            rows,
            ["A tip that helps the other defender as much as its user shows little in a margin."],
        )
    if table.disputes:
        title = "Disputed advice, head to head among book players"
        found["disputes"] = Section(title, notes=[*map(dispute, table.disputes.values())])
    return found


def method(table: TipTable) -> list[str]:
    games = f" and {table.whole_games:,} whole games" if table.whole_games else ""
    notes = [
        f"{table.deals:,} deals{games}, each from every side; seed {table.seed}. Each ± is a 95% "
        "interval, and verdicts allow for the number of tips tested."
    ]
    strong = (each.strong for each in table.tips.values() if each.strong)
    if sizes := sorted({f"{each.size:,} {each.unit}" for each in strong}):
        notes.append(f"Strong play is {table.judge} in every seat, over {listed(sizes)}.")
    return [*notes, margin_note(table.rules)]
