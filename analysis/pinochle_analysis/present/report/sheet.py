"""The odds sheet: one page for the club table, on which everything is exact."""

from __future__ import annotations

from collections.abc import Mapping
from fractions import Fraction

from pinochle_analysis.odds import Odds, kitty_odds
from pinochle_analysis.odds.melds import BEST
from pinochle_analysis.present.report.document import Chapter, Part, Table, capital
from pinochle_analysis.present.tables import Section
from pinochle_analysis.present.words import one_in
from pinochle_analysis.studies.meld_odds import odds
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
PERCENTILES = {"Half of hands meld at most": 50, "9 in 10 at most": 90, "99 in 100 at most": 99}


def _chance(chance: Fraction) -> str:
    """Whichever form is easiest to carry in the head."""
    if not chance:
        return "-"
    if chance < Fraction(1, 10**6):
        return f"1 in {float(1 / chance) / 10**6:,.0f} million"
    return f"{float(chance):.1%}" if chance >= Fraction(1, 10) else one_in(chance)


def _melds(games: Mapping[str, Odds]) -> Table:
    rows, figures = {label: [label] for label in ROWS}, []
    for name, best in games.items():
        by_trump = {BEST: best, "H": odds(game=best.question.rules, trump="H", exact=True)}
        for label, (meld, times, trump) in ROWS.items():
            chance = by_trump[trump].chance(meld, times)
            rows[label].append(_chance(chance))
            figures.append(
                {"game": name, "meld": label, "chance": float(chance), "exact": str(chance)}
            )
    note = (
        "In the cards dealt to you, before any kitty, pass or draw, and with no upcard seen. "
        "Kings, queens and jacks around are each as likely as aces."
    )
    columns = ["", *map(capital, games)]
    section = Section("Your chance of being dealt at least", columns, [*rows.values()], [note])
    return Table("melds", section, figures, folded=False)


def _points(games: Mapping[str, Odds]) -> Table:
    every = games.values()
    rows = [
        ["Cards dealt", *(f"{e.cards} of {len(e.question.rules.pack)}" for e in every)],
        ["Average meld", *(f"{float(each.mean):,.1f}" for each in every)],
        *([label, *(f"{e.percentile(p):,}" for e in every)] for label, p in PERCENTILES.items()),
    ]
    section = Section("Meld points in your best suit", ["", *map(capital, games)], rows)
    return Table("points", section, folded=False)


def kitty_worth(rules: Rules) -> str:
    before = odds(game=rules, exact=True).mean
    after = odds(game=rules, exact=True, cards=rules.hand_size + rules.kitty_size).mean
    return (
        f"The kitty adds {float(after - before):.1f} points of meld to the average hand, from "
        f"{float(before):.1f} to {float(after):.1f} in the best suit, counted before burying."
    )


def _kitty(games: Mapping[str, Rules]) -> Table:
    kitty = kitty_odds(game=next(iter(games.values())))  # no house rule changes the pack
    columns = ["Open places", *(str(row.places) for row in kitty.places)]
    row = ["Chance", *(f"{float(each.exact):.0%}" for each in kitty.places)]
    notes = [*kitty.sections()[0].notes]
    notes += [f"{kitty_worth(rules)} ({capital(name)}.)" for name, rules in games.items()]
    section = Section("The kitty fills at least one place", columns, [row], notes)
    return Table("kitty", section, kitty.rows(), folded=False)


def odds_sheet(games: Mapping[str, Rules]) -> Chapter:
    exact = {name: odds(game=rules, exact=True) for name, rules in games.items()}
    with_kitty = {name: rules for name, rules in games.items() if rules.kitty_size}
    tables = [_melds(exact), _points(exact), *([_kitty(with_kitty)] if with_kitty else [])]
    about = "Every figure is exact: the hands are counted, not sampled."
    return Chapter("odds", "Pinochle odds", about, [], [Part("sheet", "", tables=tables)])
