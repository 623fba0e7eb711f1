"""The parts of a chapter, each made from one result."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial

from matplotlib.figure import Figure

from pinochle_analysis.breakdown import words as of_hands
from pinochle_analysis.breakdown.charts import (
    plot_bids,
    plot_meld_points,
    plot_melds,
    plot_trump_length,
)
from pinochle_analysis.breakdown.curves import Curve
from pinochle_analysis.breakdown.result import Breakdown
from pinochle_analysis.card import words as of_card
from pinochle_analysis.card.result import StrategyCard
from pinochle_analysis.claims import words as of_claims
from pinochle_analysis.claims.result import Claims
from pinochle_analysis.league import words as of_league
from pinochle_analysis.league.charts import plot_league
from pinochle_analysis.league.result import League
from pinochle_analysis.odds.kitty import words as of_kitty
from pinochle_analysis.odds.kitty.charts import plot_kitty
from pinochle_analysis.odds.kitty.result import kitty_odds
from pinochle_analysis.render.chart_style import TooFew
from pinochle_analysis.render.phrases import a_hand
from pinochle_analysis.render.tables import Section
from pinochle_analysis.report import sentences
from pinochle_analysis.report.document import Card, Part, Picture, ReportTable
from pinochle_analysis.report.sheet import kitty_worth
from pinochle_analysis.rule_changes.changes import by_key, differing_keys
from pinochle_analysis.runs import words as summaries
from pinochle_analysis.runs.charts import plot_wins
from pinochle_analysis.runs.result import Summary
from pinochle_analysis.verdicts import words as of_verdicts
from pinochle_analysis.verdicts.charts.tips import plot_tips
from pinochle_analysis.verdicts.result import Verdicts
from pinochle_analysis.verdicts.sentences import advice as advice_of, best_first
from pinochle_sim.rules.house import STANDARD, Rules

SIMULATED, STORED, EXACT = "Simulated", "From the run", "Exact"


def _named(part: str, sections: Mapping[str, Section]) -> dict[str, ReportTable]:
    return {
        name: ReportTable(f"{part}-{name}", each) for name, each in sections.items() if each.columns
    }


def card(found: StrategyCard) -> Part:
    lists = [*of_card.lists(found).values()]
    meanings, finding = of_card.meanings(found), of_card.finding(found)
    printed = Card(lists, meanings, finding, of_card.curve(found), of_card.key(found))
    files = [
        ReportTable("card", Section(), found.rows()),
        ReportTable("card-curve", Section(), found.curve_rows()),
    ]
    answer = [of_card.HOW_TO_USE, *of_card.demands(found.rules)]
    return Part("card", "How to play", SIMULATED, answer, card=printed, files=files)


def advice(verdicts: Verdicts) -> Part:
    answer = (
        "Each figure is what that reader gains by playing the tip as it is printed here, with any "
        "exceptions. Open a tip to see the exact rule that stood for it."
    )
    return Part(
        "advice", "Which published tips to follow", SIMULATED, [answer], sentences.rulings(verdicts)
    )


def tips(verdicts: Verdicts) -> Part:
    answer = ["Tips overlap, so one that adds little for a book player may do much for a beginner."]
    if verdicts.disputes:
        rulings = map(of_verdicts.dispute, verdicts.disputes.values())
        answer.append(
            " ".join(["Where the books disagree, their advice was played head to head.", *rulings])
        )
    rows = [
        [
            advice_of(each),
            f"{each.bottom_line}",
            *map(of_verdicts.figure, each.readers.values()),
        ]
        for each in best_first(verdicts.tips)
    ]
    section = Section(
        f"The figures, in {a_hand(verdicts.rules)}",
        ["Tip", "Bottom line", *of_verdicts.READERS],
        rows,
    )
    table = ReportTable("tips", section, verdicts.rows())
    pictures = [Picture.of("tips", plot_tips(verdicts, column="bottom-line"))]
    return Part("tips", "What each tip is worth", SIMULATED, answer, (), pictures, [table])


def league(found: League) -> Part:
    answer = [
        f"A book player {sentences.beats(found, 'book', 'beginner')}. "
        f"One who plays by the card {sentences.beats(found, 'card', 'book')}. "
        f"A master {sentences.beats(found, 'master', 'card')}."
    ]
    answer += ["Among three, a third of the games is level."] * (found.rules.sides == 3)
    sections = of_league.tables(found)
    figures = found.to_dict()
    tables = [
        ReportTable("league-ratings", sections["ratings"], found.rows(), folded=False),
        ReportTable("league-games-won", sections["games_won"], figures["games_won"]),
        ReportTable("league-margins", sections["margins"], figures["margins"]),
    ]
    pictures = [Picture.of("league", plot_league(found))]
    return Part("league", "Who wins", SIMULATED, answer, (), pictures, tables)


def wins(summary: Summary) -> Part:
    tables = [
        ReportTable("wins", summaries.tables(summary)["results"], summary.rows(), folded=False)
    ]
    pictures = [Picture.of("wins", plot_wins(summary))]
    return Part("league", "Who wins", STORED, (), (), pictures, tables)


def claims(found: Claims) -> Part:
    answer, tables = (
        of_claims.findings(found),
        [*_named("claims", of_claims.tables(found)).values()],
    )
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
            tables.append(
                ReportTable(name, of_hands.curve_table(hands, curve), figures, key != "trump")
            )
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
        f"{of_hands.as_dealt(hands)}. "
        f"In play, where {why}, {scored}{whose}."
    )
    part = _of_curves("melds", "Meld", hands, answer, {"meld_points": plot_meld_points})
    return replace(
        part,
        source=f"{EXACT}, and {part.source.lower()}",
        pictures=[Picture.of("melds", plot_melds(hands)), *part.pictures],
        tables=[ReportTable("melds", of_hands.melds_table(hands), hands.meld_rows()), *part.tables],
    )


def bids(hands: Breakdown) -> Part:
    answer = "".join(
        f"At an average bid of {figures['bid'].text(short=True)}, {name} makes "
        f"{figures['bids_made'].text(percent=True)}. "
        for name, figures in hands.summary.figures.items()
        if "bid" in figures
    )
    if hands.rules.dropped_bid < hands.rules.first_bid and hands.rules.all_pass == "dealer":
        answer += f"A bid of {hands.rules.dropped_bid} was dropped on the dealer. "
    answer += (
        "High bids come from strong hands, so this is not the chance of making a higher bid on "
        "the same cards. For that, ask pinochle advise."
    )
    plots: dict[Curve, Callable[[Breakdown], Figure]] = {
        "made_by_bid": plot_bids,
        "made_by_meld": partial(plot_bids, by="meld"),
    }
    part = _of_curves("bids", "How often bids are made", hands, answer, plots)
    if endings := summaries.tables(hands.summary).get("endings"):
        return replace(part, tables=[ReportTable("endings", endings, folded=False), *part.tables])
    return part


def trump(hands: Breakdown) -> Part:
    answer = "This describes hands that are long in trump. It is not the effect of saving one."
    plots: dict[Curve, Callable[[Breakdown], Figure]] = {"tricks_by_trumps": plot_trump_length}
    return _of_curves("trump", "Trump length and tricks", hands, answer, plots)


def kitty(rules: Rules) -> Part:
    found = kitty_odds(game=rules)
    pictures = [Picture.of("kitty", plot_kitty(found))]
    tables = [ReportTable("kitty", of_kitty.tables(found)["places"], found.rows(), folded=False)]
    title = "What the kitty is worth"
    return Part("kitty", title, EXACT, [kitty_worth(rules)], (), pictures, tables)


def method(rules: Rules, facts: Sequence[str], commands: Sequence[str]) -> Part:
    keys = {key: str(value).lower() for key, value in by_key(rules).items()}
    house = [f"{key} = {keys[key]}" for key in differing_keys(STANDARD[rules.game], rules)]
    answer = [f"House rules: {'; '.join(house)}." if house else "The standard rules.", *facts]
    return Part("method", "How to reproduce this", "", [" ".join(answer)], commands=commands)
