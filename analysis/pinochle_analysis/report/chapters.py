"""A chapter from a fresh study of a game, or from a stored run."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from pinochle_analysis.breakdown.curves import break_down
from pinochle_analysis.breakdown.result import Breakdown, breakdown
from pinochle_analysis.breakdown.words import who_played
from pinochle_analysis.card.measuring import YARDSTICKS
from pinochle_analysis.card.result import StrategyCard, strategy_card
from pinochle_analysis.card.words import heading
from pinochle_analysis.claims.result import claims
from pinochle_analysis.league.result import league
from pinochle_analysis.render import shell
from pinochle_analysis.render.phrases import capital
from pinochle_analysis.report import annotated, parts, sentences
from pinochle_analysis.report.document import Chapter, Headline, Part
from pinochle_analysis.verdicts.result import tips
from pinochle_analysis.verdicts.strong.judge import load_judge
from pinochle_sim.inputs.numbers import Count
from pinochle_sim.rules.house import Rules
from pinochle_sim.rules.naming import game_name
from pinochle_sim.runner.workers import workers
from pinochle_sim.store.folder import RunFolder
from pinochle_strategies.loading import load_strategy

NEED_A_STUDY = ("card", "advice", "tips", "claims")
SECTIONS = (
    *NEED_A_STUDY[:3],
    "league",
    "melds",
    "bids",
    "kitty",
    "trump",
    "claims",
    "hand",
    "odds",
)
NEED_MASTER, NEED_A_CARD = {"card", "advice", "tips", "league"}, {"card", "league", "hand"}
ONE_PAGE = {"card", "odds"}
LEAGUE = ("beginner", "book", "expert", "card", "master")
DEALS_FOR_EACH_IN_THE_LEAGUE = 10  # since master is slower than the tips


@dataclass(frozen=True)
class Study:
    """What a fresh study is asked for."""

    deals: int
    seed: int
    plugins: Sequence[str]
    master: str | Path | None
    strategy: str | Path | None
    jobs: int


def sections_of(rules: Rules) -> set[str]:
    """The sections that a game has."""
    lacking = {"claims"} if rules.has_auction else {"bids"}
    return set(SECTIONS) - lacking - (set() if rules.kitty_size else {"kitty"})


def _about_hands(hands: Breakdown | None, rules: Rules, wanted: Collection[str]) -> list[Part]:
    makers = {"melds": parts.melds, "bids": parts.bids, "trump": parts.trump}
    made = [make(hands) for key, make in makers.items() if hands and key in wanted]
    return made + ([parts.kitty(rules)] if "kitty" in wanted else [])


def _in_order(made: list[Part]) -> list[Part]:
    return sorted(made, key=lambda part: (*SECTIONS, "method").index(part.key))


def card_sheet(key: str, card: StrategyCard) -> Chapter:
    """The card alone, to be printed."""
    return Chapter(key, heading(card), "", [sentences.card_headline(card)], [parts.card(card)])


def fresh_chapter(
    key: str, name: str, typed: str, rules: Rules, study: Study, wanted: Collection[str]
) -> Chapter:
    """Play whatever the wanted sections need. `typed` is the game as --game would name it."""
    is_a_sheet = {*wanted} <= ONE_PAGE
    wanted, deals, seed, jobs = sections_of(rules) & {*wanted}, study.deals, study.seed, study.jobs
    game: list[object] = ["--game", typed, "--seed", seed]
    flags = ["--deals", deals, *game, *(w for file in study.plugins for w in ("--plugin", file))]
    flags += [] if study.master is None else ["--master", study.master]
    own = [] if study.strategy is None else ["--strategy", study.strategy]
    made: list[Part] = []
    headlines: list[Headline] = []
    facts, commands = list[str](), [shell.command(["report", *flags, *own])]
    card = load_strategy(study.strategy or "basic", rules) if NEED_A_CARD & wanted else None
    if card and "card" in wanted:
        found = strategy_card(
            card, game=rules, deals=deals, seed=seed, master=study.master, jobs=jobs
        )
        if is_a_sheet:
            return card_sheet(key, found)
        made.append(parts.card(found))
        headlines.append(sentences.card_headline(found))
    if {"advice", "tips"} & wanted:
        verdicts = tips(game=rules, deals=deals, seed=seed, master=study.master, jobs=jobs)
        made += [parts.advice(verdicts)] if "advice" in wanted else []
        made += [parts.tips(verdicts)] if "tips" in wanted else []
        headlines += sentences.tip_headlines(verdicts)
        commands.append(shell.command(["tips", *flags]))
    if card and "league" in wanted:
        players = [load_strategy(each, rules) for each in YARDSTICKS]
        players += [card, load_judge(rules, study.master)]
        names = [replace(each, name=name) for each, name in zip(players, LEAGUE, strict=True)]
        size = -(-deals // DEALS_FOR_EACH_IN_THE_LEAGUE)
        table = league(*names, game=rules, deals=size, seed=seed, jobs=jobs)
        made.append(parts.league(table))
        facts.append(
            f"Each pair in the league had {table.deals:,} deals and {table.whole_games:,} games."
        )
        typed_players = *YARDSTICKS, study.strategy or "basic", study.master or "master"
        commands.append(shell.command(["league", *typed_players, "--deals", size, *game]))
    hands = None
    if {"melds", "bids", "trump"} & wanted:
        hands = breakdown(game=rules, deals=deals, seed=seed, jobs=jobs)
        facts.append(f"The charts of hands are from {deals:,} deals with {who_played(hands)}.")
    made += _about_hands(hands, rules, wanted)
    if "claims" in wanted:
        claimed = claims(game=rules, deals=-(-deals // 10), seed=seed, jobs=jobs)
        made.append(parts.claims(claimed))
        commands.append(shell.command(["claims", "--deals", claimed.deals, *game]))
    if card and "hand" in wanted:
        made.append(annotated.fresh_hand(rules, seed, card))
    made.append(parts.method(rules, facts, commands))
    return Chapter(key, name, capital(rules.title), headlines, _in_order(made))


def _simulate_command(run: RunFolder, game: str) -> str:
    record = run.record
    size = "--whole-games" if record.unit == "games" else "--deals"
    flags = {
        "--game": game,
        "--players": ",".join(record.names),
        size: record.size,
        "--seed": record.seed,
        "--hand": " ".join(record.hand) or None,
        "--dealer": record.dealer,
        "--upcard": next(iter(record.bottom), None),
        "--out": run.path,
    }
    words = (word for flag in flags.items() if flag[1] is not None for word in flag)
    return shell.command(["simulate", *words, *["--decisions"] * record.decisions])


def stored_chapter(
    key: str, run: RunFolder, wanted: Collection[str], jobs: Count | None
) -> Chapter:
    record, rules = run.record, run.record.table_rules
    wanted = sections_of(rules) & {*wanted}
    game = game_name(rules)
    with workers(jobs) as crew:
        hands = Breakdown.of(break_down(run, record.size, crew))
    made = _about_hands(hands, rules, wanted)
    made += [parts.wins(hands.summary)] if "league" in wanted else []
    made += [annotated.stored_hand(run)] if "hand" in wanted else []
    made = _in_order(made)
    if "tips" in wanted:
        why = (
            "This chapter comes from the run, apart from what is marked exact. A verdict on a tip "
            "needs the same deals played with it and without it, and a league needs every pair "
            "to meet. No one run holds those, so they take a fresh study:"
        )
        command = shell.command(["report", "--game", game, "--out", "study.html"])
        made.append(Part("study", "What this run cannot tell you", "", [why], commands=[command]))
    facts = [
        f"{record.size:,} {record.unit}; {record.dealing.describe()}.",
        "Only side 0 is studied."
        if record.dealing.is_fixed
        else "Each was played from every side.",
        "Where a player came from a file or a plugin, name that file in the command.",
    ]
    made.append(parts.method(rules, facts, [_simulate_command(run, game)]))
    about = f"{capital(rules.title)}: {who_played(hands)}, {record.size:,} {record.unit}"
    headlines = list(sentences.run_headlines(hands.summary))
    return Chapter(key, f"Run {run.path}", about, headlines, made)
