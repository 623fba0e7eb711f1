"""Rebuild results/ and the README's findings: `make results`.

To try it in seconds, touching neither: `python results/build.py --quick --out /some/folder`.
"""

import argparse
import re
import sys
import time
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import polars as pl
from matplotlib.figure import Figure

import pinochle
from pinochle_analysis.advice.calibration import calibration, optimism
from pinochle_analysis.claims import words as of_claims
from pinochle_analysis.experiment.statistics import flat
from pinochle_analysis.render.chart_style import png
from pinochle_analysis.render.formats import as_markdown, markdown_text
from pinochle_analysis.render.phrases import MARGIN, signed
from pinochle_analysis.render.tables import Section
from pinochle_analysis.report import parts, sentences
from pinochle_analysis.report.card import strategy_card
from pinochle_analysis.report.document import Card, capital
from pinochle_analysis.report.sheet import odds_sheet
from pinochle_analysis.verdicts import words as of_verdicts
from pinochle_analysis.verdicts.strong.judge import load_judge, strong_tallies
from pinochle_analysis.verdicts.strong.verdict import strong_verdicts
from pinochle_analysis.verdicts.strong.words import situations_table
from pinochle_analysis.verdicts.table import with_strong
from pinochle_sim.engine.dealing import Dealing
from pinochle_sim.rules.house import AUCTION_GAMES, GAMES, STANDARD
from pinochle_sim.runner.workers import workers
from pinochle_strategies.catalog import advice_for

HERE = Path(__file__).parent
MARKED = re.compile(r"(?s)(?<=<!-- findings -->).*?(?=<!-- /findings -->)")
SEED = 0  # the experts were tuned, and the masters trained, on others
LADDER = ("random", "plain", "book", "expert", "master")
CHANCE = 0.7  # the advised chance whose calibration is checked


@dataclass(frozen=True)
class Sizes:
    """In deals unless marked. These fit in under ten minutes on two cores."""

    tips: int = 200_000
    league: int = 30_000
    games: int = 10_000  # whole games, of each strategy against the one below it
    claims: int = 100_000
    searched: int = 300
    advised: int = 200  # hands on which advice is asked
    playouts: int = 512  # behind each piece of advice
    solved: int = 400


QUICK = Sizes(500, 100, 20, 300, searched=2, advised=4, playouts=128, solved=2)


@dataclass
class Page:
    """The Markdown, charts and tables so far. Nothing is written until all are made."""

    blocks: list[str] = field(default_factory=list)
    charts: dict[str, bytes] = field(default_factory=dict)
    tables: dict[str, list[dict[str, Any]]] = field(default_factory=lambda: defaultdict(list))
    began: float = field(default_factory=time.monotonic)

    def heading(self, title: str) -> None:
        print(f"{time.monotonic() - self.began:4.0f} s  {title}", file=sys.stderr)
        self.blocks.append(f"## {title}")

    def say(self, *paragraphs: str) -> None:
        self.blocks += map(markdown_text, paragraphs)

    def show(self, *sections: Section) -> None:
        self.blocks += map(as_markdown, sections)

    def fold(self, title: str, sections: Iterable[Section]) -> None:
        inside = map(as_markdown, sections)
        self.blocks += [f"<details><summary>{title}</summary>", *inside, "</details>"]

    def draw(self, **figures: Figure) -> None:
        self.charts |= {name: png(figure) for name, figure in figures.items()}
        self.blocks.append(" ".join(image(f"charts/{n}.png", f) for n, f in figures.items()))

    def keep(self, table: str, game: str, rows: Iterable[dict[str, Any]]) -> None:
        self.tables[table] += [{"game": game} | row for row in rows]

    def commands(self, *lines: str) -> None:
        self.blocks.append("\n".join(["```sh", *lines, "```"]))


def image(path: str, figure: Figure) -> str:
    return f'<img src="{path}" width="400" alt="{figure.get_label()}">'


def card_in_markdown(card: Card) -> list[str]:
    lines = []
    for number, rule in enumerate(card.rules, 1):
        advice, words = map(markdown_text, (rule.advice, f"{rule.rule} ({rule.tip})"))
        lines.append(f"{number}. **{advice}** Worth {rule.worth}. {words}")
        lines += [f"    - *{lead}* {markdown_text(text)}" for lead, text in rule.provisos]
    return ["\n".join(lines), markdown_text(" ".join(card.small_print))]


def one_game(page: Page, game: str, sizes: Sizes) -> pinochle.Verdicts:
    page.heading(capital(game))
    rules, flags = STANDARD[game], f"--game {game} --deals {sizes.tips}"
    every, (judge, master) = advice_for(rules, unpublished=True), load_judge(rules, None)
    with workers() as crew:  # one set of playouts serves the card and the published tips
        tallies = strong_tallies(every, rules, Dealing(SEED), master, sizes.tips, crew)
    published = pinochle.tips(game=game, deals=sizes.tips, seed=SEED, strong=False)
    verdicts, of_all = (
        pinochle.Verdicts.of(with_strong(published, judge, tallies)),
        strong_verdicts(tallies),
    )
    part = strategy_card(rules, every, of_all, judge, f"pinochle report --only card {flags}")
    assert part.card
    page.say(f"{capital(rules.title)}.")
    page.blocks += ["### The rules that matter most", *card_in_markdown(part.card)]
    for group in sentences.rulings(verdicts):
        lines = (
            f"- **{markdown_text(each.advice)}** {markdown_text(each.found)} `{each.tip}`"
            for each in group.rulings
        )
        page.blocks += [f"### Published advice: {group.title.lower()}", "\n".join(lines)]
    if verdicts.disputes:
        lines = (f"- `{tip}`: {of_verdicts.dispute(d)}" for tip, d in verdicts.disputes.items())
        page.blocks += ["### Where the authorities disagree", "\n".join(lines)]
    league = pinochle.league(*LADDER, game=game, deals=sizes.league, seed=SEED)
    tips, ladder = pinochle.plot_tips(verdicts, column="strong"), pinochle.plot_league(league)
    page.blocks.append("### The evidence")
    page.draw(**{f"{game}-tips": tips, f"{game}-league": ladder})
    tables = of_verdicts.tables(verdicts)
    figures = [tables[name] for name in tables if name not in ("rulings", "disagreements")]
    page.fold("Every published tip's figures, and its exact rule", figures)
    page.fold("Their situations", [situations_table(of_verdicts.strong_verdicts(verdicts))])
    page.fold("Strong play on every tip, those in no book too", [part.tables[0].section])
    page.fold("The league's tables", league.sections())
    page.keep("tips", game, verdicts.rows())
    page.keep("situations", game, parts.situation_rows(verdicts))
    page.keep("all_tips", game, part.tables[0].figures)
    page.keep("ratings", game, league.rows())
    page.keep("games_won", game, league.to_dict()["games_won"])
    for tip, dispute in verdicts.disputes.items():
        about = {"tip": tip, "advice": dispute.advice, "rival": dispute.rival}
        page.keep("disputes", game, [about | dispute.comparison.rows()[0]])
    page.commands(
        f"pinochle tips {flags}",
        f"pinochle league {' '.join(LADDER)} --game {game} --deals {sizes.league}",
    )
    return verdicts


def strength(page: Page, sizes: Sizes) -> dict[str, str]:
    """Each strategy against the one below it. Returns master's share of the games against book."""
    page.heading("How much better can one play?")
    rows, won = [], {}
    pairs = ("expert", "book"), ("master", "book"), ("master", "expert")
    for game in GAMES:
        games = pinochle.league(
            *LADDER[2:], game=game, deals=sizes.league, whole_games=sizes.games, seed=SEED
        )
        search = pinochle.compare("search", "expert", game=game, deals=sizes.searched, seed=SEED)
        shares = [games.games_won[one][other] for one, other in pairs]
        won[game] = games.games_won["master"]["book"].text(percent=True)
        margins = signed(games.margins["master"]["expert"]), signed(search.effect)
        rows.append([game, *(share.text(percent=True) for share in shares), *margins])
        for (one, other), share in zip(pairs, shares, strict=True):
            about = {"strategy": one, "against": other, "games": sizes.games}
            page.keep("strength", game, [about | share.as_dict("won")])
        page.keep("search_against_expert", game, search.rows())
    columns = ["Game", *(f"Games that {one} wins from {other}" for one, other in pairs)]
    note = (
        "Margins are in points a hand. In three-handed one player meets two of the other, so a "
        f"third of the games is level. Search is slow, and played only {sizes.searched:,} deals."
    )
    page.show(Section("", [*columns, "Master over expert", "Search over expert"], rows, [note]))
    page.commands(
        f"pinochle league book expert master --game GAME --deals {sizes.league} "
        f"--whole-games {sizes.games}",
        f"pinochle compare search expert --game GAME --deals {sizes.searched}",
    )
    return won


def as_printed(page: Page, sizes: Sizes) -> None:
    page.heading("Do a two-handed book player's verdicts survive the scoring as printed?")
    found = pinochle.compare_rules(
        "two-handed", "two-handed-as-printed", deals=sizes.tips, seed=SEED
    )
    usual, printed = (each.tips for each in found.verdicts)
    pairs = {name: (usual[name].kept, printed[name].kept) for name in usual}
    turned = [n for n, (a, b) in pairs.items() if {a.verdict, b.verdict} == {"helps", "hurts"}]
    keys = "; ".join(f"{key} is {b}, not {a}" for key, (a, b) in found.keys.items())
    moved = ", ".join(
        f"{name} ({pairs[name][0].verdict}, then {pairs[name][1].verdict})"
        for name in found.changed_verdicts
    )
    page.say(
        f"{len(pairs) - len(found.changed_verdicts)} of the {len(pairs)} verdicts are the same, "
        f"and {len(turned) or 'none'} went from helping to hurting or back. "
        + (f"Those that differ: {moved}. " if moved else "")
        + f"As printed, {keys}. Each column is from {sizes.tips:,} deals."
    )
    rows = [[n, *(f"{signed(c.effect)}, {c.verdict}" for c in both)] for n, both in pairs.items()]
    page.show(Section("", ["Points a hand", "Standard scoring", "As printed"], rows))
    page.keep("as_printed", "two-handed", found.verdicts[1].rows())
    page.commands(f"pinochle tips --game two-handed-as-printed --deals {sizes.tips} --no-strong")


def claims(page: Page, sizes: Sizes) -> None:
    page.heading("Three things that the two-handed advice claims")
    found = pinochle.claims(game="two-handed", deals=sizes.claims, seed=SEED)
    page.say(*of_claims.findings(found))
    page.fold("The figures", found.sections())
    page.keep("claims", "two-handed", found.rows())
    page.commands(f"pinochle claims --game two-handed --deals {sizes.claims}")


def end_game(page: Page, sizes: Sizes) -> None:
    page.heading("What is given away against perfect play")
    page.say("In the two-handed end game both hands are known, so the best card can be computed.")
    for players in ("book,plain", "expert,book"):
        found = pinochle.endgame(players=players, game="two-handed", deals=sizes.solved, seed=SEED)
        table, *rest = found.sections()
        page.show(replace(table, title=capital(players.replace(",", " against "))), *rest)
        page.keep("endgame", "two-handed", [{"players": players} | row for row in found.rows()])


def advice(page: Page, sizes: Sizes) -> None:
    page.heading("Can the bidding advice be believed?")
    rows = []
    for game in AUCTION_GAMES:
        made = calibration(
            game, hands=sizes.advised, deals=sizes.playouts, chance=CHANCE, seed=SEED
        )
        excess = optimism(game, hands=sizes.advised, deals=sizes.playouts, won=True, seed=SEED)
        rows.append([game, made.text(percent=True), excess.text(signed=True, percent=True)])
        about = {"hands": sizes.advised, "advised": CHANCE}
        page.keep("calibration", game, [about | made.as_dict("made") | flat("optimism", excess)])
    page.say(
        f"On {sizes.advised:,} random hands of each game, every bid to which pinochle advise gave "
        f"a chance of about {CHANCE:.0%} was tried on true deals that had the same calls, with "
        "master in every seat. For auctions already won, the last column is the chance given less "
        "the share made, over all bids rated 10% to 90%; 0 is perfect."
    )
    page.show(Section("", ["Game", "Bids made", "Optimism, once the auction is won"], rows))


def exact_odds(page: Page) -> None:
    page.heading("Exact odds")
    tables = odds_sheet(STANDARD).parts[0].tables
    page.show(*(table.section for table in tables))
    page.tables["odds"] += tables[0].figures


def headlines(verdicts: dict[str, pinochle.Verdicts], won: dict[str, str]) -> str:
    """One finding with its exception, and then a line for each game."""
    found = {game: dict(sentences.tip_headlines(each)) for game, each in verdicts.items()}
    first = [
        f"**{capital(game)}:** {markdown_text(found[game]['Mostly'])}"
        for game in found
        if "Mostly" in found[game]
    ]
    rows = [
        [
            game,
            each.get("Do", "-"),
            each.get("Ignore", "-"),
            won[game] + ", against two" * (verdicts[game].rules.sides == 3),
        ]
        for game, each in found.items()
    ]
    columns = ["Game", "A published tip to follow", "One to ignore", "Master's wins against book"]
    note = "As judged by master, the strongest player here, with 95% intervals."
    return "\n\n".join([*first[:1], as_markdown(Section("", columns, rows, [note]))])


def write(folder: Path, page: Page, opening: Sequence[str]) -> None:
    for kind, suffix in (("charts", "png"), ("tables", "parquet")):
        (folder / kind).mkdir(parents=True, exist_ok=True)
        for stale in (folder / kind).glob(f"*.{suffix}"):
            stale.unlink()
    for name, picture in page.charts.items():
        (folder / "charts" / f"{name}.png").write_bytes(picture)
    for name, rows in page.tables.items():
        table = pl.DataFrame(rows, infer_schema_length=None)
        table.write_parquet(folder / "tables" / f"{name}.parquet")
    (folder / "README.md").write_text("\n\n".join([*opening, *page.blocks]) + "\n", "utf-8")


def build(sizes: Sizes, folder: Path) -> str:
    """Write the results, and return the README's findings."""
    page = Page()
    verdicts = {game: one_game(page, game, sizes) for game in GAMES}
    findings = headlines(verdicts, strength(page, sizes))
    for section in (as_printed, claims, end_game, advice):
        section(page, sizes)
    exact_odds(page)
    links = (f"[{name}](tables/{name}.parquet)" for name in sorted(page.tables))
    page.heading("Tables")
    page.blocks.append(f"Unrounded, as parquet: {', '.join(links)}.")
    about = (
        f"`make results` writes this page from runs with seed {SEED}; do not edit it. `plain` is "
        "a sensible beginner, `book` follows the published advice, `expert` is what tuning found, "
        "`master` learned by playing itself, and `search` samples the hidden cards and plays them "
        f"out. {MARGIN} Each ± or bracket is a 95% interval. "
        "See [how a verdict is reached](../docs/verdicts.md)."
    )
    write(folder, page, ["# Results", findings, about])
    chart = pinochle.plot_tips(verdicts[GAMES[0]], column="strong")
    picture = image(f"results/charts/{GAMES[0]}-tips.png", chart)
    return f"\n\n{findings} [All the results](results/README.md).\n\n{picture}\n\n"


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
