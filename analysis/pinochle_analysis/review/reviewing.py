"""Read some records, find each turn of the seats under review, and judge them all."""

from __future__ import annotations

import os
import re
import sys
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from pinochle_analysis.beliefs.hidden_cards import Beliefs
from pinochle_analysis.beliefs.players import assumed_players
from pinochle_analysis.review.decisions import Decision, HandReview
from pinochle_analysis.review.judging import Judge, yardsticks_for
from pinochle_analysis.review.summary import Summary, summed_up
from pinochle_sim.engine.cancellation import interruptibly
from pinochle_sim.history.reading import MOST_HANDS, Written, read_hands
from pinochle_sim.history.seats import parse_seat, seat_names
from pinochle_sim.history.tags import on_line
from pinochle_sim.inputs.arguments import several, within_limit
from pinochle_sim.inputs.errors import PinochleError, naming, quoted
from pinochle_sim.inputs.files import LARGEST_FILE, decoded, path_of, read_text
from pinochle_sim.inputs.numbers import Count, whole_number
from pinochle_sim.rules.house import Rules
from pinochle_sim.rules.loading import Game, load_rules
from pinochle_sim.runner.threads import Workers
from pinochle_sim.runner.workers import progress, workers
from pinochle_strategies.loading import StrategyLike

Records = str | Path | Mapping[str, Any] | Iterable[Mapping[str, Any]]
DEALS, FEWEST_DEALS, MOST_DEALS = 1_000, 50, 50_000


@dataclass(frozen=True, repr=False)
class Reviewed:
    """Some hands, reviewed."""

    hands: tuple[HandReview, ...]
    player: str | None  # as the records spell him, if one was followed
    assume: str
    deals: int
    seed: int
    path: Path | None = None
    """The page, if one was written."""

    @property
    def has_one_table(self) -> bool:
        return len({hand.history.rules for hand in self.hands}) == 1

    @cached_property
    def summary(self) -> Summary:
        """The loss a hand, its kinds, and the dearest habits."""
        _check_one_table(hand.written for hand in self.hands)
        return summed_up(self.hands)


def _check_one_table(hands: Iterable[Written]) -> None:
    first, *others = hands
    for hand in (hand for hand in others if hand.history.rules != first.history.rules):
        raise PinochleError(
            f"Line {hand.line}: This hand has other rules than the one at line {first.line}, so "
            "their points do not add up. Sum up each table's hands by themselves."
        )


def read_size(deals: Count | None, seed: Count, tables: Iterable[Rules]) -> tuple[int, int]:
    """The deals for each turn, and the seed. With a stock to draw from, luck needs more deals."""
    usual = DEALS if any(rules.has_auction for rules in tables) else 2 * DEALS
    size = whole_number("--deals", usual if deals is None else deals, FEWEST_DEALS, MOST_DEALS)
    return size, whole_number("--seed", seed, 0, 2**63 - 1)


def review_records(
    record: Records,
    *,
    seat: str | int | None,
    player: str | None,
    game: Game,
    assume: StrategyLike = "master",
    master: str | Path | None = None,
    summary: bool = False,
    deals: Count | None,
    seed: Count,
    jobs: Count | None,
) -> Reviewed:
    """Judge every choice of a seat, of a player, or else of each seat whose cards are given."""
    with workers(jobs) as crew:
        every = interruptibly(lambda: _read(record, None if game is None else load_rules(game)))
        hands, name = _whose(every, seat, player)
        size, start = read_size(deals, seed, (hand.history.rules for hand, _ in hands))
        if summary:
            _check_one_table(hand for hand, _ in hands)
        tables = interruptibly(
            lambda: {
                rules: (assumed_players(rules, assume, master), yardsticks_for(rules, summary))
                for rules in {hand.history.rules for hand, _ in hands}
            }
        )

        def turns(task: tuple[int, int]) -> list[tuple[int, Judge, int]]:
            number, seat = task
            hand = hands[number][0]
            players, yardsticks = tables[hand.history.rules]
            judge = Judge(Beliefs(hand.history, seat, players, start), yardsticks, size)
            with on_line(hand.line):
                return [(number, judge, place) for place in judge.beliefs.turns()]

        asked = [(number, seat) for number, (_, seats) in enumerate(hands) for seat in seats]
        tasks = [turn for some in crew.map(turns, asked) for turn in some]
        found: list[list[Decision]] = [[] for _ in hands]
        for task, decision in zip(tasks, judge_all([t[1:] for t in tasks], crew), strict=True):
            found[task[0]].append(decision)
    reviewed = tuple(_gathered(*hand, some) for hand, some in zip(hands, found, strict=True))
    assumed = next(iter(tables.values()))[0].lineup[0].name
    return Reviewed(reviewed, name, assumed, size, start)


def judge_all(turns: Sequence[tuple[Judge, int]], crew: Workers) -> list[Decision]:
    """Each judge's decision at a place, with a progress bar."""
    found = []
    with progress(f"Pricing {len(turns):,} choices", len(turns)) as advance:
        for decision in crew.map(lambda turn: turn[0].decision_at(turn[1]), turns):
            found.append(decision)
            advance(1)
    return found


def _gathered(hand: Written, seats: tuple[int, ...], found: list[Decision]) -> HandReview:
    made = sorted((each for each in found if each.made), key=lambda each: each.place)
    return HandReview(hand, seats, tuple(made), next((d for d in found if not d.made), None))


def _read(record: Records, game: Game) -> list[Written]:
    if isinstance(record, str) and re.search(r'\n|^\s*(\[ *\w+ *"|\[?\{)', record):
        return read_hands(within_limit("The record", record, LARGEST_FILE), game)
    if isinstance(record, str) and record == "-":
        if not sys.stdin:
            raise PinochleError("Standard input is closed. Name a file.")
        return read_hands(decoded(sys.stdin.buffer.read(LARGEST_FILE + 1), "The input"), game)
    if isinstance(record, str | os.PathLike):
        text = read_text(path := path_of(record))
        with naming(path):
            return read_hands(text, game)
    if hasattr(record, "hands") and hasattr(record, "rules"):  # a replay knows its rules
        return read_hands(record.hands, game or record.rules)
    records = several("A review", record, MOST_HANDS)
    if not records or not all(isinstance(each, Mapping) for each in records):
        raise PinochleError(
            f"A record is a file, its text or a replay's hand, not {quoted(record)}."
        )
    return read_hands(records, game)


def _whose(
    hands: list[Written], seat: str | int | None, player: str | None
) -> tuple[list[tuple[Written, tuple[int, ...]]], str | None]:
    """The hands to review, each with its seats; and the player's name as the records have it."""
    if player is None:
        with naming("--seat"):
            named = [None if seat is None else [parse_seat(seat, h.history.rules)] for h in hands]
        return [(hand, _with_cards(hand, at)) for hand, at in zip(hands, named, strict=True)], None
    if seat is not None:
        raise PinochleError("--player and --seat each say whom to review. Leave one out.")
    names = {_plain(name): name for hand in hands for name in hand.players if name}
    if not isinstance(player, str) or _plain(player) not in names:
        there = f"The players are {', '.join(map(quoted, list(names.values())[:12]))}."
        mend = there if names else 'Name the seats, as in [South "Ellen"], or use --seat.'
        raise PinochleError(f"No hand has a player called {quoted(player)}. {mend}")
    his = [[at for at, n in enumerate(h.players) if _plain(n) == _plain(player)] for h in hands]
    found = [(hand, _with_cards(hand, at)) for hand, at in zip(hands, his, strict=True) if at]
    return found, names[_plain(player)]


def _plain(name: str) -> str:
    """A name, whatever its case, its spacing, its quotation marks or the coding of its accents."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    return " ".join(re.sub("[\"'‘’“”]", "", folded).split())


def _with_cards(hand: Written, wanted: list[int] | None) -> tuple[int, ...]:
    """The seats wanted, if their cards are given; by default, all whose cards are."""
    names = seat_names(hand.history.rules)
    known = [seat for seat, cards in enumerate(hand.history.hands) if cards]
    if seats := tuple(seat for seat in known if wanted is None or seat in wanted):
        return seats
    whose = f"{names[wanted[0]]}'s cards are not" if known and wanted else "No one's cards are"
    mend = f", or review {' or '.join(names[each] for each in known)}" if known else ""
    with on_line(hand.line):
        raise PinochleError(f"{whose} given. Add them to Deal{mend}.")
