"""Whether advice can be believed: of the bids given some chance, how many are made?"""

import numpy as np

from pinochle_analysis.advice.calls import hold_auction
from pinochle_analysis.advice.contracts import contracts
from pinochle_analysis.advice.playouts import PASS, YOU, Playouts, Saved
from pinochle_analysis.advice.position import Position, fitting_deals, with_signals_read
from pinochle_analysis.experiment.statistics import Estimate, Sums
from pinochle_sim.engine.dealing import Dealing
from pinochle_sim.inputs.errors import PinochleError
from pinochle_sim.rules.house import AUCTION_GAMES
from pinochle_sim.rules.loading import Game, load_rules
from pinochle_strategies.loading import StrategyLike, load_strategy

BAND = 0.05  # a chance counts as "about" the one asked for when it is this near


def _true_position(playouts: Playouts, seed: int, number: int) -> tuple[Position, Saved] | None:
    """What you know at your first turn or, on a third of the deals, your second; and the truth."""
    next(playouts.dealt(Dealing(seed), np.array([number])))
    deal, found, turns_left = (
        playouts.table.lane(0),
        None,
        1 + (number // playouts.rules.seats % 3 == 2),
    )
    hand, dealer = tuple(deal.hands[YOU]), deal.dealer
    bids: list[int] = []
    while turns_left:
        before, standing = playouts.save(), deal.bid
        playouts.consider_call()
        if not deal.choices:
            break
        if deal.turn == YOU:
            found, turns_left = (list(bids), before), turns_left - 1
        playouts.make_call()
        bids.append(deal.bid if deal.bid > standing else PASS)
    if not found:
        return None
    # Each hand's advice has a seed of its own, and never the one that dealt the truth.
    dealing = Dealing(seed + 1 + number, hand, dealer)
    calls, truth = found
    position = Position(dealing, hold_auction(playouts, dealer, calls))
    return with_signals_read(playouts, position), truth


def _is_made(playouts: Playouts, truth: Saved, suit: str | None, bid: int) -> bool | None:
    """Make the bid on the true deal, and play it out. None if someone goes higher."""
    playouts.restore(truth)
    playouts.bid_outright(bid)
    if (playouts["bidder"][0], playouts["bid"][0]) != (YOU, bid):
        return None
    playouts.name_trump(suit)
    return bool(playouts.finish().score[YOU, 0] > 0)


def calibration(
    game: Game,
    *,
    hands: int = 2_000,
    deals: int = 1_024,
    chance: float = 0.7,
    assume: StrategyLike = "expert",
    seed: int = 0,
) -> Estimate:
    """The share made of the bids that advice gives about this chance, over random hands.

    Advice sees one seat's cards and the calls before its turn, and plays `deals` deals of its own.
    Each such bid, in any suit, is then made on the true deal, and counts if it wins the auction.
    A hand's bids share their luck, so the hand is the unit of observation.
    """
    rules = load_rules(game)
    if not rules.has_auction:
        raise PinochleError(f"{rules.game} has no bids. Choose from {', '.join(AUCTION_GAMES)}.")
    playouts, sums = Playouts(rules, load_strategy(assume, rules)), Sums()
    for number in range(hands):
        if not (found := _true_position(playouts, seed, number)):
            continue
        position, truth = found
        prospects = contracts(playouts, position, fitting_deals(playouts, position, deals)[0])
        outcomes = [
            _is_made(playouts, truth, contract.suit, bid)
            for contract in prospects.contracts
            for bid, given in zip(prospects.bids, contract.chances(), strict=True)
            if abs(given.value - chance) <= BAND
        ]
        if stood := [made for made in outcomes if made is not None]:
            sums += Sums.of(np.array([sum(stood)]), len(stood))
    if not sums.units:
        raise PinochleError(f"No bid with a chance near {chance:.0%} stood. Use more hands.")
    return sums.share()
