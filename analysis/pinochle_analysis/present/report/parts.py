"""The parts of a chapter, each made from one result."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from matplotlib.figure import Figure

from pinochle_analysis.odds import kitty_odds
from pinochle_analysis.present import charts
from pinochle_analysis.present.charts.style import TooFew
from pinochle_analysis.present.report import sentences
from pinochle_analysis.present.report.document import Part, Picture, Table
from pinochle_analysis.present.report.sheet import kitty_worth
from pinochle_analysis.present.tables import Section
from pinochle_analysis.studies.breakdown import Breakdown, Curve
from pinochle_analysis.studies.claims import Claims
from pinochle_analysis.studies.league import League
from pinochle_analysis.studies.summaries import Summary
from pinochle_analysis.verdicts.table import Verdicts
from pinochle_sim.rules.house import STANDARD, Rules
from pinochle_strategies.catalog import DESCRIPTIONS

SIMULATED, STORED, EXACT = "Simulated", "From the run", "Exact"
ACE_CASES = {"twin out": "When the opponent has its twin", "twin gone": "When its twin is gone"}


def _numbered(name: str, sections: Sequence[Section]) -> list[Table]:
    tables = [section for section in sections if section.columns]
    return [Table(f"{name}-{number}", section) for number, section in enumerate(tables, 1)]


def advice(verdicts: Verdicts) -> Part:
    answer = [
        "Each tip is judged by what it is worth to a player who follows the rest of the published "
        "advice. Open one to see the exact rule that stood for it."
    ]
    title = "What to do and what to ignore"
    return Part("advice", title, SIMULATED, answer, sentences.rulings(verdicts))


def tips(verdicts: Verdicts) -> Part:
    answer = [
        "Tips overlap, so one that adds little for a book player may do much for a beginner.",
        *(
            f"Disputed ({name}): {sentences.dispute(each)}"
            for name, each in verdicts.disputes.items()
        ),
    ]
    pictures = [
        Picture.of(f"tips-{column}", charts.plot_tips(verdicts, column=column))
        for column in ("kept", "added")
    ]
    tables = _numbered("tips", verdicts.sections())
    for place, column in enumerate(("kept", "added")):
        figures = [row for row in verdicts.rows() if row["column"] == column]
        tables[place] = replace(tables[place], name=f"tips-{column}", figures=figures)
    return Part("tips", "What each tip is worth", SIMULATED, answer, (), pictures, tables)


def league(found: League) -> Part:
    answer = [
        f"The book player {sentences.beats(found, 'book', 'plain')}. "
        f"The expert {sentences.beats(found, 'expert', 'book')}."
    ]
    ratings, margins, won = (each for each in found.sections() if each.columns)
    who = [f"{name}: {DESCRIPTIONS[name]}." for name in found.ratings]
    figures = found.to_dict()
    tables = [
        Table("league-ratings", replace(ratings, notes=who), found.rows(), folded=False),
        Table("league-games-won", won, figures["games_won"]),
        Table("league-margins", margins, figures["margins"]),
    ]
    pictures = [Picture.of("league", charts.plot_league(found))]
    return Part("league", "Who wins", SIMULATED, answer, (), pictures, tables)


def wins(summary: Summary) -> Part:
    table = Table("wins", summary.sections()[0], summary.rows(), folded=False)
    pictures = [Picture.of("wins", charts.plot_wins(summary))]
    return Part("league", "Who wins", STORED, (), (), pictures, [table])


def claims(found: Claims) -> Part:
    answer = []
    throws = [
        f"{thrown['duplicate'].text(percent=True)} of the time from {who}, against "
        f"{thrown['base_rate'].text(percent=True)} for one picked blindly from his hand"
        for name, who in (("book", "a book player"), ("plain", "a beginner"))
        if (thrown := found.duplicates[name].get("twin unseen"))
    ]
    if throws:
        answer.append(
            "A melding card thrown early, whose twin you have not seen, is a duplicate "
            f"{'; and '.join(throws)}."
        )
    if tricks := found.each_trump.get("tricks"):
        answer.append(f"Each extra trump goes with {tricks.text(short=True)} end-game tricks.")
    losses = [
        f"{when}, a singleton ace is lost {aces['held'].text(percent=True)} of the time if held "
        f"back, and {aces['led'].text(percent=True)} if led at once."
        for case, when in ACE_CASES.items()
        if {"held", "led"} <= (aces := found.singleton_aces.get(case, {})).keys()
    ]
    answer += [" ".join(losses)] if losses else []
    tables = _numbered("claims", found.sections())
    return Part("claims", "Three things that the books claim", SIMULATED, answer, tables=tables)


def _of_curves(
    key: str,
    title: str,
    hands: Breakdown,
    answer: str,
    plots: dict[Curve, Callable[[Breakdown], Figure]],
) -> Part:
    pictures, tables, answers = [], [], [answer]
    for curve, plot in plots.items():
        name = curve.replace("_", "-")
        try:
            pictures.append(Picture.of(name, plot(hands)))
        except TooFew:
            answers = [answer, "There are too few hands here to chart. Play more deals."]
        else:
            figures = [row for row in hands.rows() if row["curve"] == curve]
            tables.append(Table(name, hands.curve_section(curve), figures, key != "trump"))
    source = STORED if hands.summary.folder else SIMULATED
    return Part(key, title, source, answers, (), pictures, tables)


def melds(hands: Breakdown) -> Part:
    scored = ", ".join(
        f"{name} scores {figures['meld'].text(short=True)}"
        for name, figures in hands.summary.figures.items()
    )
    whose = ", counting both partners" if hands.rules.seats > hands.rules.sides else ""
    why = "the bidder names trump" if hands.rules.has_auction else "he draws twelve more cards"
    why += " and takes the kitty" * bool(hands.rules.kitty_size)
    why += " and trades cards with his partner" * bool(hands.rules.pass_cards)
    answer = (
        f"One player's cards meld {float(hands.exact.mean):,.1f} points on average as dealt, "
        f"{hands.as_dealt}. "
        f"In play, where {why}, {scored}{whose}."
    )
    part = _of_curves("melds", "Meld", hands, answer, {"meld_points": charts.plot_meld_points})
    return replace(
        part,
        source=f"{EXACT}, and {part.source.lower()}",
        pictures=[Picture.of("melds", charts.plot_melds(hands)), *part.pictures],
        tables=[Table("melds", hands.melds_section(), hands.meld_rows()), *part.tables],
    )


def bids(hands: Breakdown) -> Part:
    answer = "".join(
        f"At an average bid of {figures['bid'].text(short=True)}, {name} makes "
        f"{figures['bids_made'].text(percent=True)}. "
        for name, figures in hands.summary.figures.items()
        if "bid" in figures
    )
    if hands.rules.dropped_bid < hands.rules.first_bid:
        answer += f"A bid of {hands.rules.dropped_bid} was dropped on the dealer. "
    answer += (
        "High bids come from strong hands, so this is not the chance of making a higher bid on "
        "the same cards. For that, ask pinochle advise."
    )
    plots: dict[Curve, Callable[[Breakdown], Figure]] = {
        "made_by_bid": charts.plot_bids,
        "made_by_meld": partial(charts.plot_bids, by="meld"),
    }
    return _of_curves("bids", "How often bids are made", hands, answer, plots)


def trump(hands: Breakdown) -> Part:
    answer = "This describes hands that are long in trump. It is not the effect of saving one."
    plots: dict[Curve, Callable[[Breakdown], Figure]] = {
        "tricks_by_trumps": charts.plot_trump_length
    }
    return _of_curves("trump", "Trump length and tricks", hands, answer, plots)


def kitty(rules: Rules) -> Part:
    found = kitty_odds(game=rules)
    pictures = [Picture.of("kitty", charts.plot_kitty(found))]
    tables = [Table("kitty", found.sections()[0], found.rows(), folded=False)]
    title = "What the kitty is worth"
    return Part("kitty", title, EXACT, [kitty_worth(rules)], (), pictures, tables)


def _keys(rules: Rules) -> dict[str, str]:
    keys = {}
    for key, value in rules.as_dict().items():
        for name, each in value.items() if isinstance(value, dict) else [("", value)]:
            keys[f"{key}.{name}".rstrip(".")] = str(each).lower()
    return keys


def method(rules: Rules, facts: Sequence[str], commands: Sequence[str]) -> Part:
    keys, standard = _keys(rules), _keys(STANDARD[rules.game])
    house = [f"{key} = {value}" for key, value in keys.items() if value != standard[key]]
    answer = [f"House rules: {'; '.join(house)}." if house else "The standard rules.", *facts]
    table = Table("rules", Section("Every rule in force", ["Key", "Value"], [*keys.items()]))
    title = "How to reproduce this"
    return Part("method", title, "", [" ".join(answer)], tables=[table], commands=commands)
