"""Whether advice can be believed: of the bids given some chance, how many are made?"""

from collections.abc import Iterator

import numpy as np

from pinochle_analysis.advice.contracts import contracts, outright
from pinochle_analysis.advice.situation import Position, Situation, with_trump
from pinochle_analysis.beliefs.players import assumed_players
from pinochle_analysis.experiment.statistics import Estimate, Sums
from pinochle_sim.cards.names import CARDS
from pinochle_sim.engine.dealing import Dealing
from pinochle_sim.engine.program import Program
from pinochle_sim.history.from_flags import read_flags
from pinochle_sim.history.history import YOU
from pinochle_sim.inputs.errors import PinochleError
from pinochle_sim.play.batch import Batch
from pinochle_sim.play.pricing import Figures
from pinochle_sim.play.what_ifs import PlayedOut
from pinochle_sim.rules.house import AUCTION_GAMES
from pinochle_sim.rules.loading import Game, load_rules
from pinochle_sim.runner.threads import Workers
from pinochle_strategies.loading import StrategyLike

BAND = 0.05  # a chance counts as "about" the one asked for when it is this near
IN_DOUBT = (0.1, 0.9)
TRUE_DEALS, MOST_PLAYED = 1_024, 128  # dealt round each hand, and played of those with its calls


def _truths(program: Program, dealing: Dealing, turn: int | None) -> tuple[list[int], Batch] | None:
    """The calls before a turn of yours, or those that win you the bid; and deals that had them.

    The strategy bids on true deals. The first to come so far sets the calls, and the others stay
    only while theirs are the same.
    """
    first = Batch.dealt(program.rules, dealing, np.arange(TRUE_DEALS))
    ended = first.until(program, lambda each: each.decision != "bid")
    seats, bids = ended.calls.swapaxes(0, 1)
    before = (seats >= 0) & ((seats == YOU).cumsum(axis=0) < (turn or len(seats) + 1))
    is_there = (seats == YOU).sum(axis=0) >= turn if turn else ended.asked & (ended.seat == YOU)
    if not is_there.any():
        return None
    heard = np.where(before, bids, -1)
    calls = heard[:, is_there.argmax()]
    alike = np.flatnonzero(is_there & (calls == heard.T).all(axis=1))[:MOST_PLAYED]
    truths = first.take(alike)
    for bid in (made := calls[calls >= 0].tolist()):
        truths = truths.after(bid)
    return made, truths


def _tried(
    situation: Situation, truths: Batch, chances: tuple[float, float]
) -> Iterator[tuple[float, int, int]]:
    """For each bid given such a chance: how often it should be made, is made, and stands."""
    program, is_over = situation.players, situation.position.history.to_call is None
    prospects = contracts(situation, situation.beliefs.sample(situation.deals).batch)
    given = {each.suit: each.chances() for each in prospects.contracts}
    for rung, bid in enumerate(prospects.bids[: 1 if is_over else None]):
        suits = [s for s, each in given.items() if chances[0] <= each[rung].value <= chances[1]]
        if not suits:
            continue
        batch, stands = outright(program, truths, bid)
        if stands.any():
            won = batch.take(stands).until(program, lambda each: each.decision != "bid")
            for suit in suits:
                ended = PlayedOut(with_trump(won, suit), program).hands
                yield given[suit][rung].value * len(won), int(ended.is_made.sum()), len(won)


def _trials(
    game: Game,
    hands: int,
    deals: int,
    chances: tuple[float, float],
    won: bool,
    assume: StrategyLike,
    seed: int,
) -> Figures:
    """What `_tried` finds, summed over each hand's bids, [figure, hand]."""
    rules = load_rules(game)
    if not rules.has_auction:
        raise PinochleError(f"{rules.game} has no bids. Choose from {', '.join(AUCTION_GAMES)}.")
    program, found = assumed_players(rules, assume, None), []
    dealt = Batch.dealt(rules, Dealing(seed), np.arange(hands)).holdings()[YOU]
    for number, counts in enumerate(dealt):
        # The truth and the advice each have a seed of their own.
        hand, own = tuple(np.repeat(CARDS, counts).tolist()), 2 * (seed * hands + number)
        dealing = Dealing(own + 1, hand, number % rules.seats)
        turn = None if won else 1 + (number // rules.seats % 3 == 2)
        if heard := _truths(program, dealing, turn):
            calls, truths = heard
            position = Position(read_flags(rules, dealing, bids=[call or None for call in calls]))
            situation = Situation(position, program, deals, own + 2, Workers(1))
            if counted := list(_tried(situation, truths, chances)):
                found.append(np.sum(counted, axis=0))
    if not found:
        low, high = chances
        raise PinochleError(f"No bid rated from {low:.0%} to {high:.0%} stood. Use more hands.")
    return np.array(found).T


def calibration(
    game: Game,
    *,
    hands: int = 200,
    deals: int = 512,
    chance: float = 0.7,
    won: bool = False,
    assume: StrategyLike = "expert",
    seed: int = 0,
) -> Estimate:
    """The share made of the bids that advice gives about this chance, over random hands.

    Advice sees one seat's cards and the calls before its first or second turn; with `won`, a whole
    auction that it has won. It plays `deals` deals of its own. Each such bid, in any suit, is then
    made on true deals that had the same calls, and counts where it wins the auction. A hand's bids
    share their luck, so the hand is the unit of observation.
    """
    _, made, stood = _trials(game, hands, deals, (chance - BAND, chance + BAND), won, assume, seed)
    return Sums.of(made, stood).share()


def optimism(
    game: Game,
    *,
    hands: int = 200,
    deals: int = 512,
    won: bool = False,
    assume: StrategyLike = "expert",
    seed: int = 0,
) -> Estimate:
    """The chance given less the share made, of all bids in doubt. They are tried as above."""
    given, made, stood = _trials(game, hands, deals, IN_DOUBT, won, assume, seed)
    return Sums.of(given - made, stood).mean()
