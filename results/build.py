"""Rebuild results/ and the README's findings: `make results`.

To try it in seconds, touching neither: `python results/build.py --quick --out /some/folder`.
"""

import argparse
import re
from dataclasses import dataclass, replace
from pathlib import Path

from auction import auction_page
from pages import Folder, Page

import pinochle
from pinochle_analysis.advice.calibration import calibration, optimism
from pinochle_analysis.claims import words as of_claims
from pinochle_analysis.experiment.statistics import flat
from pinochle_analysis.render.formats import as_markdown, markdown_text
from pinochle_analysis.render.phrases import MARGIN, capital, signed
from pinochle_analysis.render.tables import Section
from pinochle_analysis.report.chapters import DEALS_FOR_EACH_IN_THE_LEAGUE
from pinochle_analysis.report.making import STUDY_DEALS
from pinochle_analysis.report.sentences import rulings
from pinochle_analysis.report.sheet import odds_sheet
from pinochle_analysis.verdicts import sentences, words as of_verdicts
from pinochle_sim.rules.house import GAMES, STANDARD

HERE = Path(__file__).parent
MARKED = re.compile(r"(?s)(?<=<!-- findings -->).*?(?=<!-- /findings -->)")
SEED = 0  # the experts were tuned, and the masters trained, on others
LADDER = ("random", "plain", "book", "expert", "master")
CHANCE = 0.7  # the advised chance whose calibration is checked


@dataclass(frozen=True)
class Sizes:
    """In deals unless marked. Tips and the league get a report's, so that the two agree."""

    tips: int = STUDY_DEALS
    league: int = STUDY_DEALS // DEALS_FOR_EACH_IN_THE_LEAGUE
    claims: int = 100_000
    searched: int = 300
    advised: int = 200  # hands on which advice is asked
    playouts: int = 512  # behind each piece of advice
    solved: int = 400
    auction: int = 1_000_000


QUICK = Sizes(500, 100, 300, searched=2, advised=4, playouts=128, solved=2, auction=2000)


def tips(folder: Folder, page: Page, game: str, sizes: Sizes) -> pinochle.Verdicts:
    verdicts = pinochle.tips(game=game, deals=sizes.tips, seed=SEED)
    page.say(f"{capital(STANDARD[game].title)}. {of_verdicts.WHAT_IS_MEASURED}")
    for group in rulings(verdicts):
        page.heading(group.title)
        lines = ((markdown_text(each.advice), markdown_text(each.found)) for each in group.rulings)
        page.blocks.append("\n".join(f"- **{advice}** {found}" for advice, found in lines))
    page.heading("The evidence")
    page.draw(f"{game}-tips", pinochle.plot_tips(verdicts, column="bottom-line"))
    page.show(*of_verdicts.special_tables(verdicts).values())
    tables = of_verdicts.tables(verdicts)
    page.fold("Each tip's name and exact rule", [tables["advice"]])
    page.say(*of_verdicts.method(verdicts))
    page.commands(f"pinochle tips --game {game} --deals {sizes.tips}")
    folder.keep("tips", game, verdicts.rows())
    folder.keep("situations", game, verdicts.situation_rows())
    for tip, dispute in verdicts.disputes.items():
        about = {"tip": tip, "advice": dispute.advice, "rival": dispute.rival}
        folder.keep("disputes", game, [about | dispute.comparison.rows()[0]])
    return verdicts


def strength(folder: Folder, page: Page, game: str, sizes: Sizes) -> pinochle.League:
    page.heading("How much better can one play?")
    league = pinochle.league(*LADDER, game=game, deals=sizes.league, seed=SEED)
    search = pinochle.compare("search", "expert", game=game, deals=sizes.searched, seed=SEED)
    page.draw(f"{game}-league", pinochle.plot_league(league))
    page.fold("The league's tables", league.sections())
    page.say(
        f"Search is slow, and played only {sizes.searched:,} deals. Against expert it comes to "
        f"{signed(search.effect)} points a hand."
    )
    page.commands(
        f"pinochle league {' '.join(LADDER)} --game {game} --deals {sizes.league}",
        f"pinochle compare search expert --game {game} --deals {sizes.searched}",
    )
    folder.keep("ratings", game, league.rows())
    folder.keep("games_won", game, league.to_dict()["games_won"])
    folder.keep("search_against_expert", game, search.rows())
    return league


def bidding_advice(folder: Folder, page: Page, game: str, sizes: Sizes) -> None:
    page.heading("Can the bidding advice be believed?")
    made = calibration(game, hands=sizes.advised, deals=sizes.playouts, chance=CHANCE, seed=SEED)
    excess = optimism(game, hands=sizes.advised, deals=sizes.playouts, won=True, seed=SEED)
    page.say(
        f"On {sizes.advised:,} random hands, every bid to which pinochle advise gave a chance of "
        f"about {CHANCE:.0%} was tried on true deals that had the same calls, and "
        f"{made.text(percent=True)} were made. Once the auction is won, the chance given less the "
        f"share made is {excess.text(signed=True, percent=True)}, over all bids rated 10% to 90%."
    )
    about = {"hands": sizes.advised, "advised": CHANCE}
    folder.keep("calibration", game, [about | made.as_dict("made") | flat("optimism", excess)])


def claims(folder: Folder, page: Page, sizes: Sizes) -> None:
    page.heading("Three things that the advice claims")
    found = pinochle.claims(game="two-handed", deals=sizes.claims, seed=SEED)
    page.say(*of_claims.findings(found))
    page.fold("The figures", found.sections())
    page.commands(f"pinochle claims --game two-handed --deals {sizes.claims}")
    folder.keep("claims", "two-handed", found.rows())


def end_game(folder: Folder, page: Page, sizes: Sizes) -> None:
    page.heading("What is given away against perfect play")
    page.say("In the end game both hands are known, so the best card can be computed.")
    for players in ("book,plain", "expert,book"):
        found = pinochle.endgame(players=players, game="two-handed", deals=sizes.solved, seed=SEED)
        table, *rest = found.sections()
        page.show(replace(table, title=capital(players.replace(",", " against "))), *rest)
        folder.keep("endgame", "two-handed", [{"players": players} | row for row in found.rows()])


def other_scoring(folder: Folder, page: Page, sizes: Sizes) -> None:
    page.heading("Do the tips survive the scoring as printed?")
    found = pinochle.compare_rules(
        "two-handed", "two-handed-as-printed", deals=sizes.tips, seed=SEED
    )
    usual, printed = (each.tips for each in found.verdicts)
    pairs = {name: (usual[name].kept, printed[name].kept) for name in usual}
    turned = [n for n, (a, b) in pairs.items() if {a.verdict, b.verdict} == {"helps", "hurts"}]
    keys = "; ".join(f"{key} is {b}, not {a}" for key, (a, b) in found.keys.items())
    page.say(
        f"As printed, {keys}. For a book player who makes no exceptions, "
        f"{len(pairs) - len(found.changed_verdicts)} of the {len(pairs)} verdicts are the same, "
        f"and {len(turned) or 'none'} went from helping to hurting or back."
    )
    rows = [[n, *(f"{signed(c.effect)}, {c.verdict}" for c in both)] for n, both in pairs.items()]
    page.show(Section("", ["Points a hand", "Standard scoring", "As printed"], rows))
    page.commands(f"pinochle tips --game two-handed-as-printed --deals {sizes.tips} --no-strong")
    folder.keep("as_printed", "two-handed", found.verdicts[1].rows())


def findings(verdicts: dict[str, pinochle.Verdicts], sizes: Sizes) -> str:
    """The tips that a report of each game leads with."""
    rows = []
    for game, table in verdicts.items():
        leading = of_verdicts.bottom_lines([*sentences.headlines(table).values()])
        rows += [
            [game * (not place), line, advice, beginner, book]
            for place, (_, line, beginner, book, advice) in enumerate(leading.rows)
        ]
    note = (
        "Figures are the points a hand that each reader gains by playing the tip as it is printed "
        f"here, with 95% intervals, over {sizes.tips:,} deals."
    )
    columns = ["Game", "Bottom line", "A published tip", *of_verdicts.READERS]
    return as_markdown(Section("", columns, rows, [note]))


def front_page(folder: Folder, table: str, leagues: dict[str, pinochle.League]) -> None:
    page = folder.page("README", "Results")
    games = ", ".join(f"[{game}]({game}.md)" for game in GAMES)
    page.blocks += [
        table,
        f"Every published tip, and the evidence: {games}. See also "
        "[more on the two-handed game](two-handed-studies.md), [Auction Pinochle](auction.md), "
        "[exact odds](odds.md), and "
        "[how a bottom line is reached](../docs/verdicts.md).",
    ]
    page.heading("How much better can one play?")
    pairs = ("book", "plain"), ("expert", "book"), ("master", "book")
    rows = [
        [game, *(league.games_won[one][other].text(percent=True) for one, other in pairs)]
        for game, league in leagues.items()
    ]
    note = "In three-handed one player meets two of the other, so a third of the games is level."
    page.show(Section("", ["Games won by", *map(" against ".join, pairs)], rows, [note]))
    page.heading("How to read these pages")
    links = (f"[{name}](tables/{name}.parquet)" for name in sorted(folder.tables))
    page.blocks += [
        "`plain` is a sensible beginner, `book` follows the published advice, `expert` is what "
        "tuning found, `master` learned by playing itself, and `search` samples the hidden cards "
        f"and plays them out. {MARGIN} Each ± or bracket is a 95% interval.",
        f"`make results` writes these pages from runs with seed {SEED}; do not edit them. "
        f"The figures, unrounded, as parquet: {', '.join(links)}.",
    ]


def build(sizes: Sizes, path: Path) -> str:
    """Write the results, and return the README's findings."""
    folder, verdicts, leagues = Folder(), {}, {}
    for game in GAMES:
        page = folder.page(game, capital(game))
        verdicts[game] = tips(folder, page, game, sizes)
        leagues[game] = strength(folder, page, game, sizes)
        if STANDARD[game].has_auction:
            bidding_advice(folder, page, game, sizes)
    page = folder.page("two-handed-studies", "More on the two-handed game")
    for study in (claims, end_game, other_scoring):
        study(folder, page, sizes)
    auction_page(folder, sizes.auction, SEED)
    odds = odds_sheet(STANDARD).parts[0].tables
    folder.page("odds", "Exact odds").show(*(table.section for table in odds))
    folder.tables["odds"] += odds[0].figures
    table = findings(verdicts, sizes)
    front_page(folder, table, leagues)
    folder.write(path)
    return f"\n\n{table} [All the results](results/README.md).\n\n"


def main() -> None:
    parser = argparse.ArgumentParser(description="Rebuild results/ and the README's findings.")
    parser.add_argument("--quick", action="store_true", help="tiny sizes; needs --out")
    parser.add_argument("--out", type=Path, help="write here, and leave the README alone")
    parser.add_argument("--readme", type=Path, help="the file whose findings are rewritten")
    flags = parser.parse_args()
    if flags.quick and not flags.out:
        parser.error("--quick figures are not fit to publish. Give a scratch folder with --out.")
    page = (flags.out or HERE) / "README.md"
    if page.exists() and not page.read_text("utf-8").startswith("# Results\n"):
        parser.error(f"{page} is not a page of results. Move it, or choose another --out.")
    readme = flags.readme or (None if flags.out else HERE.parent / "README.md")
    if readme and not (readme.is_file() and MARKED.search(readme.read_text("utf-8"))):
        parser.error(f"{readme} needs the lines <!-- findings --> and <!-- /findings -->.")
    findings = build(QUICK if flags.quick else Sizes(), flags.out or HERE)
    if readme:
        readme.write_text(MARKED.sub(lambda _: findings, readme.read_text("utf-8"), 1), "utf-8")
    print(page)


if __name__ == "__main__":
    main()
