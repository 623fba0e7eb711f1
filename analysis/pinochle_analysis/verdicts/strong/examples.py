"""Real positions that show a tip's rule and each of its exceptions."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import chain

import numpy as np

from pinochle_analysis.verdicts.strong.measuring import TipTally, shard_size
from pinochle_analysis.verdicts.strong.occasions import Occasions
from pinochle_analysis.verdicts.strong.self_play import SelfPlay
from pinochle_analysis.verdicts.strong.situations import in_words, sorted_into
from pinochle_analysis.verdicts.strong.verdict import Situation, StrongVerdict
from pinochle_sim.cards.names import in_order
from pinochle_sim.engine.dealing import DEALS_PER_GAME
from pinochle_sim.model.layout import Numbers
from pinochle_sim.play.batch import Batch
from pinochle_sim.play.choices import Choice, in_words as choice_in_words

MOST_SHARDS = 4  # to look through, for a situation that is rare


@dataclass(frozen=True)
class Position:
    """One occasion from master's own play, on which following or breaking won by the usual."""

    when: str
    is_exception: bool
    deal: int
    game: int | None  # the whole game, if it was played in one
    seat: int
    decision: str
    trick: int  # from 1, or 0 before the play
    hand: tuple[str, ...]
    trump: str | None
    bid: int  # the highest so far, or 0
    played: tuple[str, ...]  # to this trick
    melds: tuple[str, ...]  # that are ready to lay
    following: tuple[Choice, ...]
    breaking: tuple[Choice, ...]
    gain: float  # following less breaking, on this deal


def _position(
    batch: Batch, found: Occasions, row: int, gain: float, when: str, is_exception: bool, game: bool
) -> Position:
    view, deal = batch.view(found.hands[row]), int(batch.deals[found.hands[row]])

    def line(choices: Numbers) -> tuple[Choice, ...]:
        return tuple(choice_in_words(batch.decision, each) for each in choices[:, row])

    played = view.recent_tricks[0][: batch.position] if batch.decision == "play" else ()
    return Position(
        when=when,
        is_exception=is_exception,
        deal=deal,
        game=deal // DEALS_PER_GAME if game else None,
        seat=view.seat,
        decision=batch.decision,
        trick=batch.trick,
        hand=tuple(in_order(view.hand)),
        trump=next((card[1] for card in view.trump), None),
        bid=view.bid,
        played=tuple(card for each in played for card in each),
        melds=tuple(view.ready_melds),
        following=line(found.following),
        breaking=line(found.breaking),
        gain=gain,
    )


def _worth_showing(verdict: StrongVerdict) -> dict[str, Situation]:
    """The situation that does most to make the rule, and then the exceptions to it."""
    if verdict.verdict == "avoid":
        return {each.when: each for each in verdict.exceptions[:1]}
    return {each.when: each for each in (*verdict.right[:1], *verdict.exceptions)}


def typical_positions(tally: TipTally, verdict: StrongVerdict) -> tuple[Position, ...]:
    """For a tip that was tallied alone: in each situation, the occasion nearest to its mean."""
    wanted, size = _worth_showing(verdict), shard_size(tally.study)
    nearest: dict[str, tuple[float, Position]] = {}
    for start in range(0, min(tally.size, MOST_SHARDS * size), size):
        if len(nearest) == len(wanted):
            break
        shard = range(start, min(start + size, tally.size))
        for stop in SelfPlay(tally.study, shard, chain(*tally.situations)):
            found = [each for _, each in stop.occasions]
            for each, (gains, _) in zip(found, stop.prices(found), strict=True):
                places = sorted_into(tally.situations, stop.truths, each.hands)
                expected = gains if each.expected is None else each.expected
                for place, when in enumerate(map(in_words, tally.situations)):
                    if not (situation := wanted.get(when)):
                        continue
                    mean = situation.gain.value
                    # Master takes the better line itself, so that its replay shows it.
                    agrees = each.followed if mean > 0 else each.broken
                    fits = (places == place) & agrees & (gains * mean > 0)
                    misses = np.where(fits, abs(gains - mean) + abs(expected - mean), np.inf)
                    if misses[row := misses.argmin()] < nearest.get(when, (np.inf,))[0]:
                        is_exception = mean < 0 and verdict.verdict != "avoid"
                        about = when, is_exception, tally.study.in_games
                        shown = _position(stop.batch, each, int(row), float(gains[row]), *about)
                        nearest[when] = misses[row], shown
    return tuple(nearest[when][1] for when in wanted if when in nearest)
