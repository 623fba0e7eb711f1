"""One tip in depth, in words."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from pinochle_analysis.comparison.result import Comparison
from pinochle_analysis.render import shell
from pinochle_analysis.render.phrases import a_hand, capital, meld_name, signed
from pinochle_analysis.render.tables import Section
from pinochle_analysis.verdicts import sentences, words as verdicts
from pinochle_analysis.verdicts.depth.variants import Variants
from pinochle_analysis.verdicts.strong import words as strong
from pinochle_analysis.verdicts.strong.examples import Position
from pinochle_analysis.verdicts.table import TipVerdict
from pinochle_sim.cards.names import SUIT_NAMES, show_card, show_cards, show_hand
from pinochle_sim.engine.dealing import DEALS_PER_GAME
from pinochle_sim.play.choices import Choice


def heading(study: Variants) -> str:
    name = "Your tip" if study.tip.name == study.tip.text else study.tip.name
    return f"{name} at {study.rules.title}"


def tables(study: Variants, width: int | None = None) -> dict[str, Section]:
    """With a `width`, commands are continued over lines so long."""
    verdict = study.verdict
    bare = ", with no exceptions" * verdict.has_exceptions
    found = {
        "advice": _as_read(study),
        "bottom-line": _bottom_line(verdict),
        **_strong_tables(study, width),
        **verdicts.special_tables(study.table),
        "opponents": _compared(
            f"For a book player{bare}, against each kind of opponent", "Opponent", study.opponents
        ),
        "places": _compared(f"By its place among the book's tips{bare}", "Place", study.places),
    }
    for name, default in study.verdict.use.parameters.items():
        tried = study.parameters[name].items()
        values = {f"{value:g}{' (default)' * (value == default)}": each for value, each in tried}
        found[f"parameter-{name}"] = _compared(f"With other values of {name}{bare}", name, values)
    if splits := [
        [fact, case, signed(effect)]
        for fact, cases in study.splits.items()
        for case, effect in cases.items()
    ]:
        found["splits"] = Section(
            f"By what was dealt{bare}", ["Fact", "Case", capital(a_hand(study.rules))], splits
        )
    for number, each in enumerate(study.examples, 1):
        found[f"example-{number}"] = Section(
            f"Deal {each.deal}, side {each.side}: {each.gain:+g}. With, and without",
            notes=[shell.command(words, width=width) for words in each.replays],
        )
    return found | {"notes": Section(notes=verdicts.method(study.table))}


def _compared(title: str, label: str, named: Mapping[str, Comparison]) -> Section:
    in_games = any(each.unit == "games" for each in named.values())
    rows = [
        [name, signed(each.effect, in_games), each.applied.text(percent=True, short=True)]
        for name, each in named.items()
    ]
    unit = "Games won" if in_games else capital(a_hand(next(iter(named.values())).rules))
    return Section(title, [label, unit, "Applied"], rows)


def _as_read(study: Variants) -> Section:
    use = study.verdict.use
    if use.tip.rule == use.tip.advice:
        return Section(notes=[f"Read as: {use.rule}"])
    return Section(notes=[f"“{use.tip.advice}”", f"Read as: {use.rule}"])


def _bottom_line(verdict: TipVerdict) -> Section:
    rows = [
        [
            capital(sentences.READERS[column]),
            signed(each.effect, each.unit == "games"),
            each.applied.text(percent=True, short=True),
            signed(each.where_applied, each.unit == "games"),
            signed(each.games_won, percent=True),
        ]
        for column, each in verdict.readers.items()
    ]
    unit = verdict.kept.unit
    columns = [
        "For",
        capital(a_hand(verdict.kept.rules)),
        f"Applied, of {unit}",
        f"In those {unit}",
        "Games won",
    ]
    if unit == "games" or not verdict.kept.games_won:
        rows = [row[:-1] for row in rows]
        columns = ["For", "Games won" if unit == "games" else columns[1], *columns[2:-1]]
    is_amended = sentences.advice(verdict) != verdict.tips[0].advice
    notes = [f"As played: “{sentences.advice(verdict)}”"] * is_amended + [sentences.reason(verdict)]
    title = f"The bottom line: {verdict.bottom_line}" if verdict.strong else "What it is worth"
    return Section(title, columns, rows, notes)


def _strong_tables(study: Variants, width: int | None) -> dict[str, Section]:
    if not (found := study.verdict.strong):
        return {}
    unit = study.rules.score_unit
    named = {"strong": Section("Strong play", notes=strong.finding(found, unit))}
    if found.situations:
        named["situations"] = strong.situations_table(found, unit)
    for number, each in enumerate(study.positions, 1):
        title = f"{'An exception' if each.is_exception else 'The rule'}: {each.when}"
        notes = [position(each, unit), replay_of(study, each, width)]
        named[f"position-{number}"] = Section(title, notes=notes)
    return named


def _meld(name: str) -> str:
    meld, _, suit = name.partition(" ")
    return f"the {meld_name(meld).lower()}" + (f" in {SUIT_NAMES[suit]}" if suit else "")


def _line(decision: str, choices: Sequence[Choice]) -> str:
    choice = choices[0]
    match decision:
        case "bid":
            return f"bid {choice}" if choice else "pass"
        case "trump":
            return f"name {SUIT_NAMES[str(choice)]}"
        case "throw-in":
            return "throw in" if choice else "play on"
        case "meld":
            return f"lay {_meld(str(choice)) if choice else 'no meld'}"
    return f"{decision} {show_cards(map(str, choices))}"


def position(shown: Position, unit: str) -> str:
    """An occasion, as its player saw it, and how each line ended."""
    where = f"Deal {shown.deal}"
    if shown.game is not None:
        where = f"Game {shown.game}, hand {shown.deal % DEALS_PER_GAME + 1} (deal {shown.deal})"
    where += f", trick {shown.trick}" * bool(shown.trick)
    facts = [f"{where}: seat {shown.seat} holds {show_hand(shown.hand)}"]
    facts += [f"{SUIT_NAMES[shown.trump]} are trump"] if shown.trump else []
    if shown.bid or shown.decision == "bid":
        facts.append(f"the bid is {shown.bid}" if shown.bid else "no one has bid")
    if shown.decision == "play":
        cards = " ".join(map(show_card, shown.played))
        facts.append(f"the trick so far is {cards}" if cards else "he leads")
    facts += [f"he could lay {' or '.join(map(_meld, shown.melds))}"] if shown.melds else []
    better, worse = (_line(shown.decision, each) for each in (shown.following, shown.breaking))
    does, other = "follows", "break"
    if shown.gain < 0:
        better, worse, does, other = worse, better, "breaks", "follow"
    size = abs(shown.gain)
    unit = unit.removesuffix("s") if size == 1 else unit
    by = f"{size:g} {unit}" if shown.game is None else f"{size:.1%} in the chance of the game"
    return (
        f"{'; '.join(facts)}. Master {does} the tip, and chooses to {better}. The best way to "
        f"{other} it is to {worse}, which on this deal ends {by} worse."
    )


def replay_of(study: Variants, shown: Position, width: int | None = None) -> str:
    """The command that plays an occasion's hand again."""
    assert study.table.judge
    which = ["--deal", shown.deal] if shown.game is None else ["--whole-game", shown.game]
    words = ["replay", *study.flags, "--players", study.table.judge, *which]
    return shell.command(words, width=width)
