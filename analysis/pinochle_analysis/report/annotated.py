"""One hand, with the tip behind each card."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import polars as pl

from pinochle_analysis.render import shell
from pinochle_analysis.render.phrases import meld_name
from pinochle_analysis.render.tables import Section
from pinochle_analysis.replay.result import Replay, replay
from pinochle_analysis.replay.words import hand_tables
from pinochle_analysis.report.document import Part, ReportTable
from pinochle_sim.cards.names import show_card
from pinochle_sim.inputs.errors import PinochleError
from pinochle_sim.model.strategy import Strategy, Use
from pinochle_sim.play.records import Record
from pinochle_sim.rules.house import Rules
from pinochle_sim.store.folder import RunFolder
from pinochle_sim.store.scanning import read_tables
from pinochle_strategies.catalog import all_tips, find_tip
from pinochle_strategies.loading import load_strategy

TITLE = "One hand, card by card"
CANDIDATES = 20


def _tips(record: Record) -> list[str]:
    return sorted({each["tip"] for each in record["decisions"] if each["tip"]})


def _tricks(hand: Replay) -> Section:
    """A line for each trick, where a terminal has one for each card."""
    record, seats = hand.hands[0], range(hand.rules.seats)
    plays = (each for each in record["decisions"] if each["kind"] == "play")
    rows = []
    for number, trick in enumerate(record["tricks"], 1):
        cells = {}
        for _, play in zip(seats, plays, strict=False):
            seat = play["seat"]
            why = "forced" if len(play["offered"]) == 1 else play["tip"] or "lowest"
            marks = (
                "▸" * (seat == trick["leader"]),
                f" ★{trick['points']}" * (seat == trick["winner"]),
            )
            lines = [f"{marks[0]}{show_card(play['chosen'])}{marks[1]}", why]
            if seat == trick["winner"] and trick.get("dix"):
                lines.append(f"dix, {trick['dix']['points']}")
            if seat == trick["winner"] and trick.get("meld"):
                lines.append(f"{meld_name(trick['meld']['name']).lower()}, {trick['meld_points']}")
            cells[seat] = "\n".join(lines)
        rows.append([str(number), *(cells[seat] for seat in seats)])
    note = "▸ leads. ★ wins the trick and its points. Under each card is the tip that chose it."
    return Section("The play", ["#", *(f"Seat {seat}" for seat in seats)], rows, [note])


def _part(hand: Replay, source: str, story: str, commands: Sequence[str]) -> Part:
    record, tables = hand.hands[0], []
    for name, section in hand_tables(hand, record).items():
        if name == "play":
            tables.append(
                ReportTable("hand-play", replace(_tricks(hand), title=section.title), hand.rows())
            )
        else:
            tables.append(ReportTable(f"hand-{name}", section, folded=name == "auction"))
    used = [[name, all_tips()[name].advice] for name in _tips(record) if name in all_tips()]
    if used:
        tables.append(
            ReportTable("hand-tips", Section("The tips at work", ["Tip", "Advice"], used))
        )
    return Part("hand", TITLE, source, [story], tables=tables, commands=commands)


def fresh_hand(rules: Rules, seed: int, flags: Sequence[object]) -> Part:
    """Of the first few deals, the one that shows most tips at work."""
    hands = replay("book,plain", game=rules, seed=seed, count=CANDIDATES)
    record = max(hands.hands, key=lambda each: len(_tips(each)))
    story = (
        f"Seat 0 plays by the book, against beginners. Of the first {CANDIDATES} deals, this one "
        "shows the most tips at work. It illustrates them, and proves nothing."
    )
    command = shell.command(["replay", "--players", "book,plain", "--deal", record["deal"], *flags])
    return _part(replace(hands, hands=[record]), "Simulated", story, [command])


def _players(run: RunFolder) -> list[Strategy]:
    """The run's strategies as it recorded them, since their files may have moved or changed."""
    rules = run.record.table_rules
    return [
        load_strategy(player["name"], rules)
        if player.keys() - {"name", "tips"}
        else Strategy(
            player["name"],
            tuple(
                Use(find_tip(use["tip"], rules), tuple(use["parameters"].values()))
                for use in player["tips"]
            ),
        )
        for player in run.record.players
    ]


def stored_hand(run: RunFolder) -> Part:
    """A run stores no cards, so its first hand is played again, and must end as it did."""
    record = run.record
    stored = read_tables(run, next(run.shards()))["hands"]
    stored = stored.filter(pl.col("deal") == 0, pl.col("rotation") == 0)
    try:
        hand = replay(
            _players(run),
            game=record.table_rules,
            seed=record.seed,
            hand=record.hand or None,
            dealer=record.dealer,
            upcard=next(iter(record.bottom), None),
        )
    except PinochleError:
        why = "it uses tips or players that are not loaded. Give their file with --plugin"
    else:
        if all(hand.hands[0][k] == stored[k].to_list() for k in ("meld", "trick_points", "score")):
            story = (
                "The run's first hand, played again from its seed. It ends as it did in the run."
            )
            return _part(hand, "From the run", story, [])
        why = "the engine or a tip has changed since, and the hand now ends differently"
    return Part("hand", TITLE, answer=[f"No hand of this run can be shown: {why}."])
