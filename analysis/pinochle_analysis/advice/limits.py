"""How high to go: the rest of the auction and the hand, played out once for each limit."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from pinochle_analysis.advice.auction import YOU
from pinochle_analysis.advice.contracts import Prospects
from pinochle_analysis.advice.known import Known
from pinochle_analysis.advice.signals import bid_that_shows
from pinochle_analysis.advice.stakes import Returns
from pinochle_analysis.experiment.statistics import Estimate, Sums, critical_value
from pinochle_sim.cards.cardsets import ALL_CARDS
from pinochle_sim.cards.names import CARDS
from pinochle_sim.cards.sets import Cards
from pinochle_sim.engine.outcomes import Hands
from pinochle_sim.engine.program import Program
from pinochle_sim.games.counting import count_meld
from pinochle_sim.inputs.calls import PASS
from pinochle_sim.model.script import Stage
from pinochle_sim.model.strategy import Parameter, Tip, Use
from pinochle_sim.model.view import View
from pinochle_sim.play.batch import Batch
from pinochle_sim.play.pricing import Figures
from pinochle_sim.rules.house import AUCTION_GAMES


def _go_up_to(view: View, limit: int, highest: int, standing: int, first: int, suit: int) -> int:
    """Bid up to a limit. After this turn, leave it to partner once the opponents are out."""
    partner_has_it = view.bidder == view.partner and view.passed[1] and view.passed[3]
    yours = 0 if partner_has_it and view.bid > standing else highest
    return yours if view.seat == YOU else limit


def _start_at(view: View, jump: int, highest: int, standing: int, first: int, suit: int) -> int:
    is_now = view.seat == YOU and view.bid == standing and first > 0
    return first - view.lowest_bid if is_now else jump


def _name(view: View, offered: Cards, highest: int, standing: int, first: int, suit: int) -> Cards:
    return Cards(suit) if view.seat == YOU else offered


_PLAN = tuple(Parameter(name, 0, 0, 2**24) for name in ("highest", "standing", "first", "suit"))
BIDDING, NAMING = (
    Tip(name, functions, "", "", AUCTION_GAMES, _PLAN, built_in=True)
    for name, functions in (
        ("go-up-to", {Stage.BID: _go_up_to, Stage.JUMP: _start_at}),
        ("name-this-suit", {Stage.TRUMP: _name}),
    )
)


@dataclass(frozen=True)
class Limit:
    """What comes of being ready to go up to a bid."""

    bid: int
    wins: Estimate  # the share of auctions that end with you as the bidder
    gain: Estimate  # in margin, over passing, on the same deals
    win_gain: Estimate | None  # the same in the chance of the game, if its score is known

    def to_dict(self) -> dict[str, Any]:
        figures = {"bid": self.bid, **self.gain.as_dict("gain"), "wins": self.wins.as_dict()}
        return figures | ({"win_gain": self.win_gain.as_dict()} if self.win_gain else {})


@dataclass(frozen=True)
class Bidding:
    best: int | None
    call: int | None  # the bid to make now, if it is your turn
    passing: Estimate  # the margin
    limits: tuple[Limit, ...]
    win_passing: Estimate | None  # the chance of the game
    win: Estimate | None  # and with the best limit


def _going_up_to(program: Program, known: Known, limit: int, suit: str | None) -> Program:
    """The program in which you bid up to a limit and name a suit, and otherwise play as assumed."""
    rules, (strategy, *others) = known.rules, program.lineup
    meld = sum(each.points for each in count_meld(known.dealing.hand, None, rules))
    # A network's jump would tell a human partner of meld that is not there.
    first = bid_that_shows(rules, known.auction, meld) if strategy.network else None
    cards = Cards.of(card for card in CARDS if card[1] == suit) if suit else ALL_CARDS
    plan = (limit, known.auction.bid, first or 0, cards.bits)
    # The first tip to narrow a set prevails, and so does the last to change a number.
    yours = replace(strategy, uses=(Use(NAMING, plan), *strategy.uses, Use(BIDDING, plan)))
    return Program(rules, [yours, *others])


def _played_up_to(
    program: Program, known: Known, batch: Batch, suits: Mapping[int, str | None]
) -> Iterator[tuple[int, Hands]]:
    """The hands with each limit, lowest first. One is played again only if it could differ."""
    hands, last = None, PASS
    for limit, suit in suits.items():
        plan = _going_up_to(program, known, limit, suit)
        if hands is None:
            hands = batch.play_on(plan)
        else:
            again = (hands.bid >= last) | ((hands.bidder == YOU) & (suit != suits[last]))
            hands = replace(hands, cells=hands.cells.copy())
            hands.cells[:, again] = batch.play_on(plan, hands=np.flatnonzero(again)).cells
        yield (last := limit), hands


def how_high(program: Program, known: Known, prospects: Prospects) -> Bidding:
    """Compare every limit with passing, each with the trump that suits it."""
    auction, swing = known.auction, known.rules.trick_points
    rungs = {bid: rung for rung, bid in enumerate(prospects.bids) if bid >= auction.lowest}
    if auction.bids.count(PASS) == known.rules.seats - 1:  # no one is left to push you higher
        rungs = {auction.lowest: 0}
    best_at = {bid: prospects.best_at(rung) for bid, rung in ({PASS: 0} | rungs).items()}
    suits = {bid: contract.suit for bid, contract in best_at.items()}
    returns, limits, pays_outright = dict[int, Returns](), list[Limit](), set[int]()
    for bid, hands in _played_up_to(program, known, prospects.called, suits):
        returns[bid] = Returns.of(hands, known.score)
        if not bid:
            passing = returns[bid].mean_margin(swing * (not hands.is_void.all()))
        else:
            gain, wins = returns[bid] - returns[PASS], Sums.of(hands.bidder == YOU).share()
            limits.append(Limit(bid, wins, gain.mean_margin(swing), gain.change()))
            stands = best_at[bid].stands[rungs[bid]]
            if best_at[bid].worth(rungs[bid])[0] > returns[PASS].worth[stands].mean():
                pays_outright.add(bid)

    worths = {bid: each.worth for bid, each in returns.items()}
    best, call = _highest(worths, pays_outright), None
    if best and best not in pays_outright and best_at[best].chances()[rungs[best]].value < 0.5:
        # Bidding only to push the others up has to prove its worth.
        best = best if any(_range(worths[bid] - worths[PASS])[0] > 0 for bid in rungs) else None
    if best and auction.turn == YOU:
        plan = _going_up_to(program, known, best, suits[best])
        call = int(prospects.called.take([0]).decide(plan)[0])
    passed, advised = returns[PASS], returns[best or PASS]
    return Bidding(best, call, passing, tuple(limits), passed.chance(), advised.chance())


def _range(differences: Figures) -> tuple[float, float]:
    """The 95% interval by the spread as seen. It settles near ties, and is not reported."""
    sums = Sums.of(differences)
    reach = critical_value(sums.units) * sums.standard_error
    return sums.ratio - reach, sums.ratio + reach


def _highest(worths: Mapping[int, Figures], pays_outright: set[int]) -> int | None:
    """The highest bid worth making, from what each limit brings, deal by deal.

    Above where the others drop out all limits score alike, and the best of them is a matter of
    luck. So start from the lowest that is as good as the best, and go higher only while being
    left with the bid would beat passing.
    """
    best = max(worths, key=lambda bid: worths[bid].mean())
    if best == PASS:
        return None
    sound = [
        bid
        for bid, worth in worths.items()
        if worth.mean() > worths[PASS].mean() and _range(worth - worths[best])[1] >= 0
    ]
    highest = sound[0]
    for bid in (bid for bid in worths if bid > sound[0]):
        if bid not in pays_outright or (bid > best and bid not in sound):
            break
        highest = bid if bid in sound else highest
    return highest
