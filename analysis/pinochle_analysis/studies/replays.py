"""Show hands trick by trick, with the tip behind each choice."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from pinochle_analysis.experiment.result import Result
from pinochle_analysis.present.tables import Section
from pinochle_analysis.present.words import meld_name
from pinochle_analysis.studies.summaries import makes_bid
from pinochle_sim.cards.names import SUIT_NAMES, show_card, show_cards, show_hand
from pinochle_sim.engine.cancellation import interruptibly
from pinochle_sim.engine.dealing import TypedCards, read_dealing
from pinochle_sim.games.counting import count_meld
from pinochle_sim.inputs.errors import PinochleError
from pinochle_sim.inputs.numbers import Count, whole_number
from pinochle_sim.play.records import Record, record_hands
from pinochle_sim.rules.house import Rules
from pinochle_sim.rules.loading import Game, load_rules
from pinochle_sim.runner.match import Match
from pinochle_sim.runner.whole_games import play_games
from pinochle_strategies.loading import Players, load_players
from pinochle_strategies.plugins import Plugins, load_plugins, takes_plugins

MOST_HANDS = 20_000  # a replay holds every decision in memory, tens of kilobytes for a hand


def _reason(decision: Record) -> str:
    if decision["kind"] != "bid" and len(decision["offered"]) == 1:
        return "forced"
    return str(decision["tip"] or ("" if decision["kind"] == "bid" else "lowest"))


def _decisions(record: Record, *kinds: str) -> list[Record]:
    return [decision for decision in record["decisions"] if decision["kind"] in kinds]


@dataclass(frozen=True, repr=False)
class Replay(Result):
    """Hands as they were played. Each of `hands` is one line of `replay --json`."""

    rules: Rules
    players: tuple[str, ...]  # by side, in this rotation
    hands: list[Record]
    _conditions: str
    _ending: str = ""

    def heading(self) -> str:
        return f"Replay of {self.rules.title}; {self._conditions}"

    def sections(self) -> list[Section]:
        sections = [section for record in self.hands for section in self._hand(record)]
        return [*sections, Section(notes=[self._ending])] if self._ending else sections

    def _hand(self, record: Record) -> Iterator[Section]:
        yield self._deal(record)
        if self.rules.has_auction:
            yield self._auction(record)
        if self.rules.has_auction and record["trump"]:
            yield self._meld(record)
        if record["trump"]:
            yield self._tricks(record)
        yield self._score(record)

    def _deal(self, record: Record) -> Section:
        rows = [
            [str(seat), self.players[seat % self.rules.sides], show_hand(cards)]
            for seat, cards in enumerate(record["hands"])
        ]
        note = f"Seat {record['dealer']} deals."
        if upcard := record.get("upcard"):
            note += f" The upcard is {show_card(upcard)}: {SUIT_NAMES[upcard[1]]} are trump."
            note += " The dealer scores a dix." if upcard[0] == "9" else ""
        title = f"Deal {record['deal']}, rotation {record['rotation']}"
        return Section(title, ["Seat", "Strategy", "Dealt"], rows, [note])

    def _auction(self, record: Record) -> Section:
        def row(decision: Record) -> list[str]:
            kind, chosen = decision["kind"], decision["chosen"]
            if kind == "bid":
                action = f"bids {chosen}" if chosen else "passes"
            elif kind == "trump":
                action = f"names {SUIT_NAMES[chosen]}"
            else:
                action = f"{'buries' if kind == 'bury' else 'passes'} {show_card(chosen)}"
            return [str(decision["seat"]), action, _reason(decision)]

        rows = [row(decision) for decision in _decisions(record, "bid")]
        is_dropped = not any(call["bid"] for call in record["bids"])
        taken = f"{'is stuck with' if is_dropped else 'takes'} the bid at {record['bid']}"
        rows.append([str(record["bidder"]), taken, ""])
        if "kitty" in record:
            rows.append([str(record["bidder"]), f"finds {show_cards(record['kitty'])}", "kitty"])
        rows += map(row, _decisions(record, "trump", "bury", "pass"))
        notes = (
            [] if record["trump"] else ["The bidder has no marriage, so the hand is not played."]
        )
        return Section("Auction", ["Seat", "Does", "Why"], rows, notes)

    def _meld(self, record: Record) -> Section:
        rows = []
        for first in sorted(
            _decisions(record, "play")[: self.rules.seats], key=lambda d: d["seat"]
        ):
            melds = count_meld(first["holding"], record["trump"], self.rules)
            words = ", ".join(f"{meld_name(m.name, m.times).lower()} {m.points}" for m in melds)
            rows.append([str(first["seat"]), str(sum(meld.points for meld in melds)), words])
        return Section("Meld", ["Seat", "Points", "For"], rows)

    def _tricks(self, record: Record) -> Section:
        plays, melds, rows = iter(_decisions(record, "play")), iter(_decisions(record, "meld")), []
        for number, trick in enumerate(record["tricks"], 1):
            for position, play in zip(range(self.rules.seats), plays, strict=False):
                won = f"wins {trick['points']}" if play["seat"] == trick["winner"] else ""
                opening = ["" if position else str(number), str(play["seat"])]
                card = show_card(play["chosen"])
                rows.append([*opening, show_hand(play["holding"]), card, _reason(play), won])
            winner = ["", str(trick["winner"])]
            if dix := trick.get("dix"):
                gain = f", takes {show_card(dix['exchanged_for'])}" if dix["exchanged_for"] else ""
                rows.append([*winner, f"  dix{gain}", "", "", f"melds {dix['points']}"])
            if "meld_points" in trick:
                laid = meld_name(trick["meld"]["name"]).lower() if trick["meld"] else "no meld"
                if laid == "marriage":
                    laid += f" in {SUIT_NAMES[trick['meld']['cards'][0][1]]}"
                points = f"melds {trick['meld_points']}"
                rows.append([*winner, f"  {laid}", "", _reason(next(melds)), points])
        title = f"Play, with {SUIT_NAMES[record['trump']]} as trump"
        return Section(title, ["Trick", "Seat", "Holding", "Plays", "Why", ""], rows)

    def _score(self, record: Record) -> Section:
        rows = [
            [str(side), name, *(str(record[k][side]) for k in ("meld", "trick_points", "score"))]
            for side, name in enumerate(self.players)
        ]
        notes = []
        if self.rules.has_auction:
            side = record["bidder"] % self.rules.sides
            figures = record["bid"], record["score"][side], record["trick_points"][side]
            verb = "makes" if record["trump"] and makes_bid(self.rules, *figures) else "is set at"
            notes.append(f"Seat {record['bidder']} {verb} {record['bid']}.")
            for each, (meld, points) in enumerate(
                zip(record["meld"], record["trick_points"], strict=True)
            ):
                if 0 < meld < self.rules.minimum_meld:
                    notes.append(
                        f"Side {each} melds under {self.rules.minimum_meld}, which counts as 0."
                    )
                elif meld and each != side and points < self.rules.save_meld:
                    notes.append(
                        f"Side {each} needed {self.rules.save_meld} in tricks to save its meld."
                    )
        return Section("Score", ["Side", "Strategy", "Meld", "Trick points", "Score"], rows, notes)

    def rows(self) -> list[dict[str, Any]]:
        def in_words(chosen: Any) -> str:
            return str(chosen["name"] if isinstance(chosen, dict) else chosen or "pass")

        return [
            {"deal": record["deal"], "rotation": record["rotation"]}
            | {key: decision[key] for key in ("seat", "kind", "tip")}
            | {"chosen": in_words(decision["chosen"]), "holding": " ".join(decision["holding"])}
            for record in self.hands
            for decision in record["decisions"]
        ]

    def to_dict(self) -> dict[str, Any]:
        return {"hands": self.hands}


@takes_plugins
def replay(
    players: Players = "book,plain",
    *,
    game: Game = None,
    deal: Count | None = None,
    count: Count = 1,
    rotation: Count = 0,
    whole_game: Count | None = None,
    seed: Count = 0,
    hand: TypedCards | None = None,
    dealer: Count | None = None,
    upcard: str | None = None,
    plugin: Plugins = None,
) -> Replay:
    """Play `count` deals from `deal` on, or one whole game, exactly as `simulate` does."""
    rules = load_rules(game)
    dealing = read_dealing(rules, seed, hand, dealer, upcard)
    turn = whole_number("--rotation", rotation, 0, dealing.rotations(rules) - 1)
    first = whole_number("--deal", 0 if deal is None else deal, 0, 10**16)
    deals = list(range(first, first + whole_number("--count", count, 1, MOST_HANDS)))
    if whole_game is not None and (deal is not None or len(deals) > 1):
        raise PinochleError("--whole-game replaces --deal and --count. Give one or the other.")
    load_plugins(plugin)
    match = Match.in_rotation(rules, load_players(players, rules), dealing, whole_game is not None)
    program, totals, ending = match.compile()[turn], None, ""
    names = tuple(strategy.name for strategy in program.lineup)
    if whole_game is not None:
        number = whole_number("--whole-game", whole_game, 0)
        played = interruptibly(lambda: play_games(program, dealing, np.array([number])))
        assert played.games
        deals, scores = played.hands.deals.tolist(), played.hands.score
        totals = scores.cumsum(axis=1, dtype=np.int32) - scores
        final, wins = played.games.score[:, 0], played.games.win[:, 0]
        winners = " and ".join(f"side {side} ({names[side]})" for side in wins.nonzero()[0])
        ending = f"Game {number} ends {' to '.join(map(str, final))}, won by {winners}."
    records = interruptibly(lambda: record_hands(program, dealing, deals, totals))
    hands = [{"deal": record["deal"], "rotation": turn} | record for record in records]
    return Replay(rules, names, hands, dealing.describe(), ending)
