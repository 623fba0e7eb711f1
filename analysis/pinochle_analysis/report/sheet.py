"""The odds sheet: one page for the club table, on which everything is exact."""

from __future__ import annotations

from collections.abc import Mapping
from fractions import Fraction

from pinochle_analysis.odds.chance.result import chance
from pinochle_analysis.odds.counting.melds import BEST
from pinochle_analysis.odds.hand.result import Odds, odds
from pinochle_analysis.odds.kitty.result import kitty_odds
from pinochle_analysis.odds.kitty.words import tables as kitty_tables
from pinochle_analysis.render.phrases import capital, one_in
from pinochle_analysis.render.tables import Section
from pinochle_analysis.report.document import Chapter, Part, ReportTable
from pinochle_sim.rules.house import Rules

# Each row's meld, how many of it, and trump. Hearts stand for any suit named before the deal.
ROWS = {
    "Run, any suit": ("run", 1, BEST),
    "Run, a given suit": ("run", 1, "H"),
    "Marriage, any suit": ("marriage", 1, BEST),
    "Marriage, a given suit": ("royal_marriage", 1, "H"),
    "Two marriages": ("marriage", 2, BEST),
    "Dix, a given suit": ("dix", 1, "H"),
    "Pinochle": ("pinochle", 1, BEST),
    "Aces around": ("aces_around", 1, BEST),
    "Double pinochle": ("pinochle", 2, BEST),
    "Double aces": ("aces_around", 2, BEST),
    "Double run": ("run", 2, BEST),
}
QUESTIONS = {
    "No aces": "aces = 0",
    "Five or more nines": "nines >= 5",
    "A void suit": "shortest = 0",
    "A suit of seven or more": "longest >= 7",
}
PERCENTILES = {"Half of hands meld at most": 50, "9 in 10 at most": 90, "99 in 100 at most": 99}


def _worded(share: Fraction) -> str:
    """Whichever form is easiest to carry in the head."""
    if not share:
        return "-"
    if share < Fraction(1, 10**6):
        return f"1 in {float(1 / share) / 10**6:,.0f} million"
    return f"{float(share):.1%}" if share >= Fraction(1, 10) else one_in(share)


def _figures(share: Fraction) -> dict[str, object]:
    return {"chance": float(share), "exact": str(share)}


def _melds(games: Mapping[str, Odds]) -> ReportTable:
    rows, figures = {label: [label] for label in ROWS}, []
    for name, best in games.items():
        by_trump = {BEST: best, "H": odds(game=best.question.rules, trump="H", exact=True)}
        for label, (meld, times, trump) in ROWS.items():
            share = by_trump[trump].chance(meld, times)
            rows[label].append(_worded(share))
            figures.append({"game": name, "meld": label, **_figures(share)})
    note = (
        "In the cards first dealt to you, with no other card seen. "
        "Kings, queens and jacks around are each as likely as aces."
    )
    columns = ["", *map(capital, games)]
    section = Section("Your chance of being dealt at least", columns, [*rows.values()], [note])
    return ReportTable("melds", section, figures, folded=False)


def _cards(games: Mapping[str, Rules]) -> ReportTable:
    rows, figures = {label: [label] for label in (*QUESTIONS, "Commonest shape")}, []
    for name, rules in games.items():
        for label, question in QUESTIONS.items():
            share = chance(question, game=rules).exact or Fraction()
            rows[label].append(_worded(share))
            figures.append({"game": name, "question": question, **_figures(share)})
        shape, commonest = next(iter(chance("shape", game=rules).distribution.items()))
        rows["Commonest shape"].append(f"{shape}, {commonest.chance:.0%}")
        figures.append(
            {"game": name, "question": f"shape = {shape}", **_figures(commonest.fraction)}
        )
    section = Section("Your chance of being dealt", ["", *map(capital, games)], [*rows.values()])
    return ReportTable("cards", section, figures, folded=False)


def _points(games: Mapping[str, Odds]) -> ReportTable:
    every = games.values()
    rows = [
        ["Cards dealt", *(f"{e.cards} of {len(e.question.rules.pack)}" for e in every)],
        ["Average meld", *(f"{float(each.mean):,.1f}" for each in every)],
        *([label, *(f"{e.percentile(p):,}" for e in every)] for label, p in PERCENTILES.items()),
    ]
    section = Section("Meld points in your best suit", ["", *map(capital, games)], rows)
    return ReportTable("points", section, folded=False)


def kitty_worth(rules: Rules) -> str:
    before = odds(game=rules, exact=True).mean
    after = odds(game=rules, exact=True, cards=rules.hand_size + rules.kitty_size).mean
    return (
        f"The kitty adds {float(after - before):.1f} points of meld to the average hand, from "
        f"{float(before):.1f} to {float(after):.1f} in the best suit, counted before burying."
    )


def _kitty(games: Mapping[str, Rules]) -> ReportTable:
    kitties = {rules.kitty_size: kitty_odds(game=rules) for rules in games.values()}
    first = next(iter(kitties.values()))
    columns = ["Open places", *(str(row.places) for row in first.places)]
    rows, figures = [], []
    for size, kitty in kitties.items():
        label = "Chance" if len(kitties) == 1 else f"Kitty of {size}"
        rows.append([label, *(f"{float(each.exact):.0%}" for each in kitty.places)])
        figures += [row | {"kitty": size} for row in kitty.rows()]
    notes = [*kitty_tables(first)["places"].notes]
    notes += [f"{kitty_worth(rules)} ({capital(name)}.)" for name, rules in games.items()]
    section = Section("The kitty fills at least one place", columns, rows, notes)
    return ReportTable("kitty", section, figures, folded=False)


def odds_sheet(games: Mapping[str, Rules]) -> Chapter:
    exact = {name: odds(game=rules, exact=True) for name, rules in games.items()}
    with_kitty = {name: rules for name, rules in games.items() if rules.kitty_size}
    tables = [_melds(exact), _cards(games), _points(exact)]
    tables += [_kitty(with_kitty)] if with_kitty else []
    about = "Every figure is exact: the hands are counted, not sampled."
    return Chapter("odds", "Pinochle odds", about, [], [Part("sheet", "The tables", tables=tables)])
