"""The odds sheet: one page for the club table, on which everything is exact."""

from __future__ import annotations

from collections.abc import Mapping
from fractions import Fraction

from pinochle_analysis.meld_words import meld_name, one_in
from pinochle_analysis.odds import Odds, kitty_odds, odds
from pinochle_analysis.report.document import Chapter, Part, Table, capital
from pinochle_analysis.results import Section
from pinochle_sim.rules import MELDS, Rules

DOUBLES = ("run", "aces_around", "kings_around", "queens_around", "jacks_around", "pinochle")
PERCENTILES = {"Half of hands meld at most": 50, "9 in 10 at most": 90, "99 in 100 at most": 99}


def _chance(chance: Fraction) -> str:
    """Whichever form is easier to carry in the head."""
    if not chance:
        return "-"
    return f"{float(chance):.1%}" if chance >= Fraction(1, 10) else one_in(chance)


def _melds(games: Mapping[str, Odds]) -> Table:
    melds = [(meld, 1) for meld in MELDS] + [(meld, 2) for meld in DOUBLES]
    rows = [
        [meld_name(*meld), *(_chance(each.chance(*meld)) for each in games.values())]
        for meld in melds
    ]
    figures = [
        {"game": name, "meld": meld, "times": times}
        | {"chance": float(each.chance(meld, times)), "exact": str(each.chance(meld, times))}
        for name, each in games.items()
        for meld, times in melds
    ]
    note = (
        "In the cards dealt to you, before any kitty, pass or draw. A meld that needs trump may be "
        "in any one suit, and a marriage is any king and queen of a suit."
    )
    columns = ["", *map(capital, games)]
    section = Section("Your chance of being dealt at least", columns, rows, [note])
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
    notes += [f"{capital(name)}: {kitty_worth(rules)}" for name, rules in games.items()]
    section = Section("The kitty fills at least one place", columns, [row], notes)
    return Table("kitty", section, kitty.rows(), folded=False)


def odds_sheet(games: Mapping[str, Rules]) -> Chapter:
    exact = {name: odds(game=rules, exact=True) for name, rules in games.items()}
    with_kitty = {name: rules for name, rules in games.items() if rules.kitty_size}
    tables = [_melds(exact), _points(exact), *([_kitty(with_kitty)] if with_kitty else [])]
    about = "Every figure is exact: the hands are counted, not sampled."
    return Chapter("odds", "Pinochle odds", about, [], [Part("sheet", "", tables=tables)])
