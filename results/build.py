"""Rebuild results/ and the README's findings: `make results`. The cards' pictures need Chromium.

Each part is kept as it is finished: `--resume` plays only those that are missing, and any that it
names. To try it quickly, touching neither: `python results/build.py --quick --out /some/folder`.
"""

import argparse
import pickle
import re
import sys
import time
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from auction import auction_page
from pages import BROWSER, Folder, Page

import pinochle
from pinochle_analysis.advice.calibration import calibration, optimism
from pinochle_analysis.card import words as of_card
from pinochle_analysis.claims import words as of_claims
from pinochle_analysis.experiment.lineups import DEFAULT_DEALS
from pinochle_analysis.experiment.statistics import flat
from pinochle_analysis.render.formats import as_markdown, markdown_text
from pinochle_analysis.render.phrases import MARGIN, capital, signed
from pinochle_analysis.render.tables import Section
from pinochle_analysis.report.chapters import DEALS_FOR_EACH_IN_THE_LEAGUE, card_sheet
from pinochle_analysis.report.page import render
from pinochle_analysis.report.sentences import rulings
from pinochle_analysis.report.sheet import odds_sheet
from pinochle_analysis.verdicts import sentences, words as of_verdicts
from pinochle_sim.rules.house import GAMES, STANDARD

HERE = Path(__file__).parent
MARKED = re.compile(r"(?s)(?<=<!-- findings -->).*?(?=<!-- /findings -->)")
SEED = 0  # the experts were tuned, and the masters trained, on others
LADDER = ("plain", "book", "expert", "basic", "master")
PICTURED = "partnership"  # the card on the front pages
CHANCE = 0.7  # the advised chance whose calibration is checked


@dataclass(frozen=True)
class Sizes:
    """In deals unless marked. The cards, tips and leagues get a report's, so that the two agree."""

    tips: int = DEFAULT_DEALS
    league: int = DEFAULT_DEALS // DEALS_FOR_EACH_IN_THE_LEAGUE
    claims: int = 100_000
    searched: int = 300
    advised: int = 200  # hands on which advice is asked
    playouts: int = 512  # behind each piece of advice
    solved: int = 400
    auction: int = 1_000_000


QUICK = Sizes(500, 100, 300, searched=2, advised=4, playouts=128, solved=2, auction=2000)


def card(folder: Folder, page: Page, game: str, sizes: Sizes) -> list[str]:
    """Returns the shares of the gap that the front page shows."""
    found = pinochle.strategy_card(game=game, deals=sizes.tips, seed=SEED)
    page.heading("How to play")
    page.say(of_card.finding(found))
    page.photograph(f"{game}-card", render("", [], [card_sheet(game, found)]), f"The {game} card")
    page.fold("The card as text", found.sections())
    page.commands(f"pinochle report --only card --game {game} --out card.html")
    folder.keep("cards", game, found.rows())
    folder.keep("curves", game, found.curve_rows())
    if game == PICTURED:
        folder.findings["lead"].append([f"In {game} Pinochle:", of_card.finding(found)])
    whole = max(found.curve)
    levels = (*map(found.yardsticks.get, ("book", "expert")), found.curve[min(12, whole)])
    shares = [of_card.share(each) for each in levels if each]
    return [*shares, f"{of_card.share(found.curve[whole])}, with {whole}"]


def tips(folder: Folder, page: Page, game: str, sizes: Sizes) -> None:
    verdicts = pinochle.tips(game=game, deals=sizes.tips, seed=SEED)
    page.heading("Which published tips to follow")
    page.say(of_verdicts.WHAT_IS_MEASURED)
    for group in rulings(verdicts):
        page.blocks.append(f"### {group.title}")
        lines = ((markdown_text(each.advice), markdown_text(each.found)) for each in group.rulings)
        page.blocks.append("\n".join(f"- **{advice}** {found}" for advice, found in lines))
    page.blocks.append("### The evidence")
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
    leading = [*reversed(sentences.headlines(verdicts).values())]
    rows = (
        of_verdicts.bottom_lines(leading, dict.fromkeys(verdicts.tips, "")).rows if leading else []
    )
    for place, (_, line, beginner, book, advice) in enumerate(rows):
        folder.findings["tips"].append([game * (not place), line, advice, beginner, book])


def strength(folder: Folder, page: Page, game: str, sizes: Sizes) -> str:
    """Returns the share of games that the card wins against the book."""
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
    return league.games_won["basic"]["book"].text(percent=True, short=True)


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


def game_page(game: str, folder: Folder, sizes: Sizes) -> None:
    page = folder.page(game, capital(STANDARD[game].title))
    shares = card(folder, page, game, sizes)
    tips(folder, page, game, sizes)
    folder.findings["cards"].append([game, *shares, strength(folder, page, game, sizes)])
    if STANDARD[game].has_auction:
        bidding_advice(folder, page, game, sizes)


def two_handed_page(folder: Folder, sizes: Sizes) -> None:
    page = folder.page("two-handed-studies", "More on the two-handed game")
    for study in (claims, end_game, other_scoring):
        study(folder, page, sizes)


def odds_page(folder: Folder, sizes: Sizes) -> None:
    odds = odds_sheet(STANDARD).parts[0].tables
    folder.page("odds", "Exact odds").show(*(table.section for table in odds))
    folder.tables["odds"] += odds[0].figures


PARTS: dict[str, Callable[[Folder, Sizes], None]] = {
    **{game: partial(game_page, game) for game in GAMES},
    "two-handed-studies": two_handed_page,
    "auction": lambda folder, sizes: auction_page(folder, sizes.auction, SEED),
    "odds": odds_page,
}


def findings(folder: Folder, sizes: Sizes, home: str) -> list[str]:
    """What the README and the front page both lead with. `home` is the way to these pages."""
    [(game, finding)] = folder.findings["lead"]
    columns = ["Gap closed by", "Published advice", "Tuned tips", "Card, up to 12 tips"]
    columns += ["Whole card", "Its wins against the book"]
    cards = Section("", columns, folder.findings["cards"])
    columns = ["Game", "Bottom line", "A published tip", *of_verdicts.READERS]
    return [
        f"**A basic strategy fits on one page.** {game} {finding[0].lower()}{finding[1:]}",
        f'<img src="{home}charts/{PICTURED}-card.png" width="480" alt="The {PICTURED} card">',
        as_markdown(cards),
        "In three-handed one player meets two of the other, so a third of the games is level.",
        "**Not every published tip helps.** Here is what each reader gains by one, as it is "
        f"printed, in points a hand over {sizes.tips:,} deals. Each ± is a 95% interval.",
        as_markdown(Section("", columns, folder.findings["tips"])),
    ]


def front_page(folder: Folder, sizes: Sizes) -> None:
    page = folder.page("README", "Results")
    games = ", ".join(f"[{game}]({game}.md)" for game in GAMES)
    page.blocks += [
        f"Each game's card, every published tip, and the evidence: {games}. See also "
        "[more on the two-handed game](two-handed-studies.md), [Auction Pinochle](auction.md), "
        "[exact odds](odds.md), and [how a bottom line is reached](../docs/verdicts.md).",
        *findings(folder, sizes, ""),
    ]
    page.heading("How to read these pages")
    links = (f"[{name}](tables/{name}.parquet)" for name in sorted(folder.tables))
    page.blocks += [
        "`plain` is a sensible beginner, `book` follows the published advice, `expert` is what "
        "tuning found, `basic` plays by the card, `master` learned by playing itself, and `search` "
        "samples the hidden cards and plays them out. The gap is what `plain` loses to `master` in "
        f"a hand. {MARGIN}",
        f"`make results` writes these pages from runs with seed {SEED}; do not edit them. "
        f"The figures, unrounded, as parquet: {', '.join(links)}.",
    ]


def build(sizes: Sizes, path: Path, kept: Collection[str]) -> str:
    """Write the results, and return the README's findings. Finished parts in `kept` are reused."""
    folder, store = Folder(), path / "runs" / "build"
    store.mkdir(parents=True, exist_ok=True)
    for name in PARTS.keys() - kept:
        (store / name).unlink(missing_ok=True)
    for name, make in PARTS.items():
        if not (file := store / name).exists():
            began, part = time.process_time(), Folder()
            make(part, sizes)
            file.with_suffix(".new").write_bytes(pickle.dumps(part))
            file.with_suffix(".new").replace(file)
            print(f"{name}: {time.process_time() - began:.0f} s of one core", file=sys.stderr)
        folder.add(pickle.loads(file.read_bytes()))
    front_page(folder, sizes)
    folder.write(path)
    blocks = [*findings(folder, sizes, "results/"), "[All the results](results/README.md)."]
    return "\n\n".join(["", *blocks, ""])


def main() -> None:
    parser = argparse.ArgumentParser(description="Rebuild results/ and the README's findings.")
    parser.add_argument("--quick", action="store_true", help="tiny sizes; needs --out")
    parser.add_argument("--out", type=Path, help="write here, and leave the README alone")
    parser.add_argument("--readme", type=Path, help="the file whose findings are rewritten")
    parser.add_argument(
        "--resume", nargs="*", choices=PARTS, help="keep the finished parts, but for any named"
    )
    flags = parser.parse_args()
    if not BROWSER:
        parser.error("The cards' pictures need Chromium on the PATH.")
    if flags.quick and not flags.out:
        parser.error("--quick figures are not fit to publish. Give a scratch folder with --out.")
    page = (flags.out or HERE) / "README.md"
    if page.exists() and not page.read_text("utf-8").startswith("# Results\n"):
        parser.error(f"{page} is not a page of results. Move it, or choose another --out.")
    readme = flags.readme or (None if flags.out else HERE.parent / "README.md")
    if readme and not (readme.is_file() and MARKED.search(readme.read_text("utf-8"))):
        parser.error(f"{readme} needs the lines <!-- findings --> and <!-- /findings -->.")
    kept = () if flags.resume is None else PARTS.keys() - flags.resume
    text = build(QUICK if flags.quick else Sizes(), flags.out or HERE, kept)
    if readme:
        readme.write_text(MARKED.sub(lambda _: text, readme.read_text("utf-8"), 1), "utf-8")
    print(page)


if __name__ == "__main__":
    main()
