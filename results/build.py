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
from pinochle_analysis.advice.calibration import calibration
from pinochle_analysis.present.charts.style import png
from pinochle_analysis.present.formats import as_markdown, markdown_text
from pinochle_analysis.present.report import parts, sentences
from pinochle_analysis.present.report.document import capital
from pinochle_analysis.present.report.sheet import odds_sheet
from pinochle_analysis.present.tables import Section
from pinochle_analysis.verdicts.comparison import MARGIN, signed
from pinochle_sim.rules.house import AUCTION_GAMES, GAMES, STANDARD
from pinochle_strategies.catalog import BOOK, PLAIN, RIVALS

HERE = Path(__file__).parent
MARKED = re.compile(r"(?s)(?<=<!-- findings -->).*?(?=<!-- /findings -->)")
SEED = 0  # the experts were tuned on another
CHANCE = 0.7  # the advised chance whose calibration is checked


@dataclass(frozen=True)
class Sizes:
    """In deals unless marked. These fit in under ten minutes on two cores."""

    tips: int = 400_000
    league: int = 100_000
    games: int = 50_000  # whole games of expert against book
    found: int = 100_000  # for each of the expert's own tips
    claims: int = 100_000
    searched: int = 600
    advised: int = 2_000  # hands on which advice is asked
    playouts: int = 512  # behind each piece of advice
    solved: int = 400


QUICK = Sizes(1_000, 100, 20, 200, 300, searched=2, advised=15, playouts=64, solved=2)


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


def experts_own_tips(page: Page, game: str, sizes: Sizes) -> None:
    uses = pinochle.strategy("expert", game=game).uses
    tips = {use.tip.name: use.tip for use in uses if use.tip.name not in BOOK + PLAIN + RIVALS}
    if not tips:
        page.say("The expert has no tip that is not in the book.")
        return
    gains = {
        name: pinochle.compare("expert", f"expert~{name}", game=game, deals=sizes.found, seed=SEED)
        for name in tips
    }
    best_first = sorted(tips, key=lambda name: -gains[name].effect.value)
    rows = [[n, tips[n].advice, signed(gains[n].effect), gains[n].verdict] for n in best_first]
    note = (
        f"The expert with the tip over the expert without it, on {sizes.found:,} deals that tuning "
        "never saw. Each verdict stands alone, with no correction for their number."
    )
    columns = ["Tip", "Advice", "Points a hand", "Verdict"]
    page.show(Section("The expert's tips that are in no book", columns, rows, [note]))
    rules = [[use.tip.name, use.tip.rule, settings(use.parameters)] for use in uses]
    exact = Section("", ["Tip", "Rule", "Parameters"], [row for row in rules if row[0] in tips])
    page.fold("Their exact rules", [exact])
    for name in best_first:
        about = {"tip": name, "advice": tips[name].advice}
        page.keep("expert_tips", game, [about | gains[name].rows()[0]])


def settings(parameters: dict[str, float]) -> str:
    return ", ".join(f"{name} = {value:g}" for name, value in parameters.items())


def one_game(page: Page, game: str, sizes: Sizes) -> pinochle.Verdicts:
    page.heading(capital(game))
    verdicts = pinochle.tips(game=game, deals=sizes.tips, seed=SEED)
    page.say(f"{capital(verdicts.rules.title)}.")
    for group in sentences.rulings(verdicts):
        lines = (
            f"- **{markdown_text(each.advice)}** {markdown_text(each.found)} `{each.tip}`"
            for each in group.rulings
        )
        page.blocks += [f"### {group.title}", "\n".join(lines)]
    if verdicts.disputes:
        lines = (f"- `{tip}`: {sentences.dispute(d)}" for tip, d in verdicts.disputes.items())
        page.blocks += ["### Where the authorities disagree", "\n".join(lines)]
    league = pinochle.league(game=game, deals=sizes.league, seed=SEED)
    charts = {"tips": pinochle.plot_tips(verdicts), "league": pinochle.plot_league(league)}
    page.blocks.append("### The evidence")
    page.draw(**{f"{game}-{name}": figure for name, figure in charts.items()})
    page.fold("Every tip's figures, and its exact rule", verdicts.sections())
    page.fold("The league's tables", league.sections())
    page.keep("tips", game, verdicts.rows())
    page.keep("ratings", game, league.rows())
    page.keep("games_won", game, league.to_dict()["games_won"])
    for tip, dispute in verdicts.disputes.items():
        about = {"tip": tip, "advice": dispute.advice, "rival": dispute.rival}
        page.keep("disputes", game, [about | dispute.comparison.rows()[0]])
    experts_own_tips(page, game, sizes)
    page.commands(
        f"pinochle tips --game {game} --deals {sizes.tips}",
        f"pinochle league --game {game} --deals {sizes.league}",
        f"pinochle compare expert expert~TIP --game {game} --deals {sizes.found}",
    )
    return verdicts


def strength(page: Page, sizes: Sizes) -> dict[str, str]:
    """Expert against book, and search against expert. Returns the expert's share of the games."""
    page.heading("How much better can one play?")
    rows, won = [], {}
    for game in GAMES:
        games = pinochle.league(
            "expert", "book", game=game, deals=sizes.league, whole_games=sizes.games, seed=SEED
        )
        search = pinochle.compare("search", "expert", game=game, deals=sizes.searched, seed=SEED)
        share, margin = games.games_won["expert"]["book"], games.margins["expert"]["book"]
        won[game] = share.text(percent=True)
        rows.append([game, won[game], signed(margin), f"{signed(search.effect)}, {search.verdict}"])
        page.keep("expert_against_book", game, [{"games": sizes.games} | share.as_dict("won")])
        page.keep("search_against_expert", game, search.rows())
    columns = ["Game", "Expert's games won against book", "Expert's margin", "Search over expert"]
    note = (
        "Margins are in points a hand. In three-handed the expert meets two book players, so a "
        f"third of the games is level. Search is slow, and played only {sizes.searched:,} deals."
    )
    page.show(Section("", columns, rows, [note]))
    page.commands(
        f"pinochle league expert book --game GAME --deals {sizes.league} "
        f"--whole-games {sizes.games}",
        f"pinochle compare search expert --game GAME --deals {sizes.searched}",
    )
    return won


def as_printed(page: Page, sizes: Sizes) -> None:
    page.heading("Do the two-handed verdicts survive the scoring as printed?")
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
    page.commands(f"pinochle tips --game two-handed-as-printed --deals {sizes.tips}")


def claims(page: Page, sizes: Sizes) -> None:
    page.heading("Three things that the two-handed advice claims")
    found = pinochle.claims(game="two-handed", deals=sizes.claims, seed=SEED)
    page.say(*parts.claims(found).answer)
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
    made = {
        game: calibration(game, hands=sizes.advised, deals=sizes.playouts, chance=CHANCE, seed=SEED)
        for game in AUCTION_GAMES
    }
    page.say(
        f"On {sizes.advised:,} random hands of each game, every bid to which pinochle advise gave "
        f"a chance of about {CHANCE:.0%} was tried on the true deal, with experts in every seat."
    )
    rows = [[game, share.text(percent=True)] for game, share in made.items()]
    page.show(Section("", ["Game", "Bids made"], rows))
    for game, share in made.items():
        about = {"hands": sizes.advised, "advised": CHANCE}
        page.keep("calibration", game, [about | share.as_dict("made")])


def exact_odds(page: Page) -> None:
    page.heading("Exact odds")
    tables = odds_sheet(STANDARD).parts[0].tables
    page.show(*(table.section for table in tables))
    page.tables["odds"] += tables[0].figures


def headlines(verdicts: dict[str, pinochle.Verdicts], won: dict[str, str]) -> str:
    rows = []
    for game, each in verdicts.items():
        found = dict(sentences.tip_headlines(each))
        level = ", against two" * (each.rules.sides == 3)
        rows.append([game, found.get("Do", "-"), found.get("Ignore", "-"), won[game] + level])
    columns = ["Game", "Best published tip", "One to ignore", "Games that expert wins from book"]
    deals = verdicts[GAMES[0]].deals
    note = f"For a player who follows the other tips. {deals:,} deals a tip; 95% intervals."
    return as_markdown(Section("", columns, rows, [note]))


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
        f"and `search` samples the hidden cards and plays them out. {MARGIN} Each ± or bracket is "
        "a 95% interval. See [how a verdict is reached](../docs/verdicts.md)."
    )
    write(folder, page, ["# Results", findings, about])
    chart = image(f"results/charts/{GAMES[0]}-tips.png", pinochle.plot_tips(verdicts[GAMES[0]]))
    return f"\n\n{chart}\n\n{findings} [All the results](results/README.md).\n\n"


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
