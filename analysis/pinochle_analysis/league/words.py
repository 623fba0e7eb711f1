"""A league, in words."""

from pinochle_analysis.league.standings import Matrix, Standings
from pinochle_analysis.render.phrases import a_hand, margin_note, signed
from pinochle_analysis.render.tables import Section


def heading(league: Standings) -> str:
    return f"A league at {league.rules.title}"


def tables(league: Standings) -> dict[str, Section]:
    ratings = [
        [name, signed(rating), signed(league.leads.get(name))]
        for name, rating in league.ratings.items()
    ]
    found = {
        "ratings": Section(
            f"Ratings, in {a_hand(league.rules)}",
            ["Strategy", "Rating", "Lead over the next"],
            ratings,
        ),
        "margins": _matrix(
            league, f"Margin in {a_hand(league.rules)}", league.margins, is_share=False
        ),
    }
    if league.games_won:
        found["games_won"] = _matrix(league, "Games won", league.games_won, is_share=True)
    games = f" and {league.whole_games:,} whole games" if league.whole_games else ""
    notes = [
        f"{league.deals:,} deals{games} for each pair, from every side; seed {league.seed}. "
        "Intervals are 95%.",
        "Ratings average 0. Their differences fit the margins as "
        "nearly as can be, so they depend on who else is in the league.",
        margin_note(league.rules),
    ]
    return found | {"notes": Section(notes=notes)}


def _matrix(league: Standings, title: str, matrix: Matrix, is_share: bool) -> Section:
    rows = [
        [name]
        + [
            row[other].text(percent=True) if is_share and other in row else signed(row.get(other))
            for other in league.ratings
        ]
        for name, row in matrix.items()
    ]
    others = "two of the column" if league.rules.sides == 3 else "the column"
    return Section(f"{title}, the row against {others}", ["", *league.ratings], rows)
