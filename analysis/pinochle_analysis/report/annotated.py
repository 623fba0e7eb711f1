"""One hand, with the tip behind each card."""

from __future__ import annotations

from collections.abc import Sequence

import polars as pl

from pinochle_analysis.render.phrases import capital, meld_name
from pinochle_analysis.render.tables import Section
from pinochle_analysis.replay.result import replay
from pinochle_analysis.report.document import Part, ReportTable
from pinochle_sim.cards.names import SUIT_NAMES, show_card, show_hand
from pinochle_sim.history.seats import seat_names
from pinochle_sim.inputs.errors import PinochleError
from pinochle_sim.model.strategy import Strategy
from pinochle_sim.play.records import Record
from pinochle_sim.rules.house import Rules
from pinochle_sim.store.folder import RunFolder
from pinochle_sim.store.scanning import read_tables
from pinochle_strategies.recorded import recorded_players

TITLE = "One hand, card by card"
CANDIDATES = 20


def _plays(record: Record) -> list[Record]:
    return [each for each in record["decisions"] if each["kind"] == "play"]


def _tips(record: Record) -> list[str]:
    """Those that chose a card, in the order in which they first did."""
    chosen = (play["tip"] for play in _plays(record) if len(play["offered"]) > 1)
    return [*dict.fromkeys(filter(None, chosen))]


def _deal(record: Record, rules: Rules) -> Section:
    names, sides = seat_names(rules), range(rules.sides)
    rows = [[name, show_hand(cards)] for name, cards in zip(names, record["hands"], strict=True)]
    notes = [f"{names[record['dealer']]} deals."]
    if record.get("bid"):
        notes.append(f"{names[record['bidder']]} has the bid, at {record['bid']}.")
    if record["trump"]:
        notes.append(f"{capital(SUIT_NAMES[record['trump']])} are trump.")
    notes += [
        f"{' and '.join(names[side :: rules.sides])}: {record['meld'][side]} in meld and "
        f"{record['trick_points'][side]} in tricks, scoring {record['score'][side]}."
        for side in sides
    ]
    return Section("The deal, and how it ended", ["Player", "Dealt"], rows, [" ".join(notes)])


def _tricks(record: Record, rules: Rules, tips: Sequence[str]) -> Section:
    """A line for each trick, where a terminal has one for each card."""
    plays, rows = iter(_plays(record)), []
    for number, trick in enumerate(record["tricks"], 1):
        cells = {}
        for _, play in zip(range(rules.seats), plays, strict=False):
            seat, tip = play["seat"], play["tip"]
            why = f"tip {tips.index(tip) + 1}" if tip in tips else "" if tip else "lowest"
            card = "▸" * (seat == trick["leader"]) + show_card(play["chosen"])
            lines = [card, "forced" if len(play["offered"]) == 1 else why]
            if seat == trick["winner"]:
                lines[0] += f" ★{trick['points']}"
                lines += [f"dix, {trick['dix']['points']}"] if trick.get("dix") else []
                if trick.get("meld"):
                    laid = meld_name(trick["meld"]["name"]).lower()
                    lines.append(f"{laid}, {trick['meld_points']}")
            cells[seat] = "\n".join(lines)
        rows.append([str(number), *(cells[seat] for seat in range(rules.seats))])
    note = "▸ leads. ★ wins the trick and its points. Under each card is the tip that chose it."
    return Section("The play", ["#", *seat_names(rules)], rows, [note])


def _tables(record: Record, rules: Rules, players: Sequence[Strategy]) -> list[ReportTable]:
    seated = (each for player in players for each in (player, player.partner or player))
    advice = {use.tip.name: use.tip.advice for player in seated for use in player.uses}
    tips = [name for name in _tips(record) if name in advice]
    used = [[str(number), advice[name]] for number, name in enumerate(tips, 1)]
    return [
        ReportTable("hand-deal", _deal(record, rules), folded=False),
        ReportTable("hand-play", _tricks(record, rules, tips)),
        ReportTable("hand-tips", Section("The tips at work", ["#", "Tip"], used)),
    ]


def fresh_hand(rules: Rules, seed: int, strategy: Strategy) -> Part:
    """Of the first few deals, the one that shows most tips at work."""
    hands = replay([strategy], game=rules, seed=seed, count=CANDIDATES).hands
    record = max(hands, key=lambda each: len(_tips(each)))
    story = (
        f"Everyone plays by the card. Of {CANDIDATES} deals, this one shows the most tips at work. "
        "It illustrates them, and proves nothing."
    )
    return Part("hand", TITLE, "Simulated", [story], tables=_tables(record, rules, [strategy]))


def stored_hand(run: RunFolder) -> Part:
    """A run stores no cards, so its first hand is played again, and must end as it did."""
    record = run.record
    stored = read_tables(run, next(run.shards()))["hands"]
    stored = stored.filter(pl.col("deal") == 0, pl.col("rotation") == 0)
    try:
        players = recorded_players(run)
        [hand] = replay(
            players,
            game=record.table_rules,
            seed=record.seed,
            hand=record.hand or None,
            dealer=record.dealer,
            upcard=next(iter(record.bottom), None),
        ).hands
    except PinochleError:
        why = "it uses tips or players that are not loaded. Give their file with --plugin"
    else:
        if all(hand[key] == stored[key].to_list() for key in ("meld", "trick_points", "score")):
            story = (
                f"The run's first hand, played again, with {record.names[0]} as South. "
                "It ends as it did in the run."
            )
            tables = _tables(hand, record.table_rules, players)
            return Part("hand", TITLE, "From the run", [story], tables=tables)
        why = "the engine or a tip has changed since, and the hand now ends differently"
    return Part("hand", TITLE, answer=[f"No hand of this run can be shown: {why}."])
