"""`pinochle review`."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Iterable, Mapping
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path
from typing import Any

from pinochle_analysis.review.answer import SIGNATURE, Decision, HandReview, Review
from pinochle_analysis.review.judging import judged
from pinochle_analysis.review.worlds import Observer
from pinochle_sim.engine.cancellation import interruptibly
from pinochle_sim.engine.program import Program
from pinochle_sim.history.reading import MOST_HANDS, Written, read_hands
from pinochle_sim.history.seats import parse_seat, seat_names
from pinochle_sim.history.tags import on_line
from pinochle_sim.inputs.arguments import several, within_limit
from pinochle_sim.inputs.errors import PinochleError, naming, quoted
from pinochle_sim.inputs.files import LARGEST_FILE, decoded, path_of, read_text, write_text, writing
from pinochle_sim.inputs.numbers import Count, whole_number
from pinochle_sim.play.batch import Batch
from pinochle_sim.play.choices import DECISIONS
from pinochle_sim.rules.loading import Game, load_rules
from pinochle_sim.runner.workers import progress, workers
from pinochle_strategies.master.shipped import master_for, misfit

Records = str | Path | Mapping[str, Any] | Iterable[Mapping[str, Any]]
DEALS, FEWEST_DEALS, MOST_DEALS = 2000, 50, 50_000


def review(
    record: Records,
    *,
    seat: str | int | None = None,
    game: Game = None,
    master: str | Path | None = None,
    deals: Count | None = None,
    seed: Count = 0,
    jobs: Count | None = None,
    out: str | Path | None = None,
) -> Review:
    """Price every choice in some recorded hands, each on what its seat could know at the time.

    Args:
        record: A file, "-" for standard input, the text itself, or hands of a replay.
        seat: The one to review, such as "W" or 1. By default, each whose cards are given.
        game: The rules, in place of those that the record names.
        master: A file of weights from `train`.
        deals: How many deals of the hidden cards to play at each turn.
        out: An HTML page to write, which steps through the hand.
    """
    size = whole_number("--deals", DEALS if deals is None else deals, FEWEST_DEALS, MOST_DEALS)
    start, page = whole_number("--seed", seed, 0, 2**63 - 1), _page(out)
    with workers(jobs) as crew:
        hands = interruptibly(lambda: _read(record, None if game is None else load_rules(game)))
        seats = [_seats(hand, seat) for hand in hands]
        masters = {rules: master_for(rules, master) for rules in {h.story.rules for h in hands}}
        programs = interruptibly(
            lambda: {rules: Program(rules, [each] * rules.sides) for rules, each in masters.items()}
        )

        def prepared(task: tuple[int, int]) -> list[tuple[int, Observer, int]]:
            hand = hands[task[0]]
            observer = Observer.of(hand.story, task[1], programs[hand.story.rules], size, start)
            with on_line(hand.line):
                return [(task[0], observer, place) for place in _turns(observer)]

        asked = [(number, each) for number, some in enumerate(seats) for each in some]
        turns = [turn for some in crew.map(prepared, asked) for turn in some]
        found: list[list[Decision]] = [[] for _ in hands]
        with progress(f"Pricing {len(turns):,} choices", len(turns)) as advance:
            for (number, _, _), decision in zip(
                turns, crew.map(lambda t: judged(*t[1:]), turns), strict=True
            ):
                found[number].append(decision)
                advance(1)
    reviewed = tuple(
        _gathered(hand, some, decisions, misfit(masters[hand.story.rules], hand.story.rules))
        for hand, some, decisions in zip(hands, seats, found, strict=True)
    )
    result = Review(reviewed, size, start)
    if page:
        _page(page)
        with writing(page):
            page.parent.mkdir(parents=True, exist_ok=True)
        write_text(page, result.to_html())
    return replace(result, path=page)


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


def _seats(hand: Written, seat: str | int | None) -> tuple[int, ...]:
    story, names = hand.story, seat_names(hand.story.rules)
    known = tuple(each for each, cards in enumerate(story.hands) if cards)
    with naming("--seat"):
        wanted = known if seat is None else (parse_seat(seat, story.rules),)
    if not known or wanted[0] not in known:
        whose = f"{names[wanted[0]]}'s cards are not" if known else "No one's cards are"
        mend = f", or review {' or '.join(names[each] for each in known)}" if known else ""
        with on_line(hand.line):
            raise PinochleError(f"{whose} given. Add them to Deal{mend}.")
    return wanted


def _turns(observer: Observer) -> list[int]:
    """The places at which the seat had a choice, and the story's end if it has the turn there."""
    story, seat, places = observer.story, observer.seat, []
    gap = story.gap_for(seat)
    end = len(story.events) if gap is None else gap

    def note(batch: Batch, place: int) -> float:
        if story.events[place].seat == seat and batch.has_choice.any():
            places.append(place)
        return 0.0

    observer.dealt(end, 64, witness=note)
    if gap is None and (due := story.waiting) and due.seat == seat and due.kind in DECISIONS:
        places.append(end)
    return sorted(set(places))


def _gathered(
    hand: Written, seats: tuple[int, ...], found: list[Decision], weakness: str | None
) -> HandReview:
    story = hand.story
    made = sorted((each for each in found if each.loss), key=lambda each: each.place)
    gaps = ((seat, story.gap_for(seat)) for seat in seats)
    lacking = tuple((seat, story.events[gap].kind) for seat, gap in gaps if gap is not None)
    due = next((each for each in found if not each.loss), None)
    return HandReview(hand, seats, tuple(made), due, lacking, weakness)


def _page(out: str | Path | None) -> Path | None:
    """Where the page goes. It is checked first, so that nothing is priced in vain."""
    if out is None:
        return None
    page = path_of(out)
    if page.suffix.lower() not in (".html", ".htm"):
        raise PinochleError(
            f"--out must name an HTML file such as hand.html, not {quoted(str(out))}."
        )
    with writing(page), page.open("rb") if page.exists() else nullcontext() as file:
        if file and SIGNATURE.encode() not in file.read(1024):
            raise PinochleError(
                f"{page} exists and is not an earlier review. Move it, or change --out."
            )
    return page
