"""How high to go.

The rest of the auction and the hand are played out once for each limit, and once with you passing.
That says whether to bid now. It says little of a bid that the others seldom push you to, so a
higher bid that has not clearly paid there is put to a test of its own: the opponents hold the bid
below it, and you bid or pass.

With one bid each, a limit is bid at once. With stakes, the first bid is chosen too.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

import numpy as np

from pinochle_analysis.advice.contracts import Prospects
from pinochle_analysis.advice.situation import Situation
from pinochle_analysis.beliefs.hidden_cards import fewest_of, likeliest
from pinochle_analysis.beliefs.likelihood import log_would_go_to
from pinochle_analysis.experiment.statistics import Estimate, Sums
from pinochle_analysis.pricing.returns import Returns
from pinochle_sim.cards.cardsets import ALL_CARDS
from pinochle_sim.cards.names import CARDS
from pinochle_sim.cards.sets import Cards
from pinochle_sim.engine.outcomes import Hands
from pinochle_sim.engine.program import Program
from pinochle_sim.games.scoring import units_of
from pinochle_sim.history.history import YOU
from pinochle_sim.model.layout import Numbers
from pinochle_sim.model.script import Stage
from pinochle_sim.model.state import table_rules
from pinochle_sim.model.strategy import Parameter, Tip, Use
from pinochle_sim.model.view import View
from pinochle_sim.play.batch import Batch
from pinochle_sim.play.choices import PASS
from pinochle_sim.play.what_ifs import pushed_to
from pinochle_sim.rules.house import AUCTION_GAMES, Rules
from pinochle_strategies.vocabulary.meld_jump import jump_that_shows_meld

FIRST_LOOK, SECOND_LOOK = 256, 2_048  # deals for the test of a bid, which most pass at once
CLEAR, PLAIN = 2.5, 4  # standard errors: beyond the noise, and so far beyond that one look will do
# Where bidding and passing are too close to call, bid now if the bid is likely to be made. A limit
# is held to more, so that its advice will stand when it is asked for again on other deals.
LIKELY, SAFE = 0.5, 0.65
SLIM = 0.25  # with less of a chance, only a gain whose interval is clear of zero is worth a bid


def _go_up_to(view: View, limit: int, highest: int, standing: int, first: int, suit: int) -> int:
    """Bid up to a limit. After this turn, leave it to partner once the opponents are out."""
    partner_has_it = view.bidder == view.partner and view.passed[1] and view.passed[3]
    yours = 0 if partner_has_it and view.bid > standing else highest
    return yours if view.seat == YOU else limit


def _start_at(view: View, jump: int, highest: int, standing: int, first: int, suit: int) -> int:
    is_now = view.seat == YOU and view.bid == standing and first > 0
    is_now |= view.seat == YOU and view.rules.one_bid_each and view.dealer != YOU
    # A jump to a stake beyond the limit would be cut short, to a bid that risks more for no more.
    is_too_far = view.seat == YOU and view.rules.has_stakes and view.lowest_bid + jump > highest
    return first - view.lowest_bid if is_now else 0 if is_too_far else jump


def _within(view: View, call: int, highest: int, standing: int, first: int, suit: int) -> int:
    """Make a call that a tip dictates only if it is a bid within the limit."""
    return call if view.seat != YOU or 0 < call <= highest else 0


def _name(view: View, offered: Cards, highest: int, standing: int, first: int, suit: int) -> Cards:
    return Cards(suit) if view.seat == YOU else offered


_PLAN = tuple(Parameter(name, 0, 0, 2**24) for name in ("highest", "standing", "first", "suit"))
BIDDING, NAMING = (
    Tip(name, functions, "", "", AUCTION_GAMES, _PLAN, built_in=True)
    for name, functions in (
        ("go-up-to", {Stage.BID: _go_up_to, Stage.JUMP: _start_at, Stage.CALL: _within}),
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


def _going_up_to(
    players: Program, batch: Batch, limit: int, suit: str | None, first: int = 0
) -> Program:
    """The table at which you bid up to a limit and name a suit, and otherwise play as assumed.

    `first` is your bid at this turn, if that is settled.
    """
    strategy, *others = players.lineup
    cards = Cards.of(card for card in CARDS if card[1] == suit) if suit else ALL_CARDS
    plan = (limit, int(batch.field("bid")[0]), first or _showing_meld(players, batch), cards.bits)
    # The first tip to narrow a set prevails, and so does the last to change a number.
    yours = replace(strategy, uses=(Use(NAMING, plan), *strategy.uses, Use(BIDDING, plan)))
    return Program(batch.rules, [yours, *others])


def _showing_meld(players: Program, batch: Batch) -> int:
    """The call by which a network would show your meld now; 0 with none, or out of your turn.

    It may well keep quiet about meld, which would mislead a human partner.
    """
    if not players.lineup[YOU].network or batch.seat[0] != YOU or batch.rules.game != "double-deck":
        return 0
    return int(batch.lowest_bid[0]) + jump_that_shows_meld(batch.view(0))


def _played_up_to(
    players: Program, batch: Batch, suits: Mapping[int, str | None], firsts: Mapping[int, int]
) -> Iterator[tuple[int, Hands]]:
    """The hands with each limit, lowest first. One is played again only if it could differ."""
    hands, last = None, PASS
    for limit, suit in suits.items():
        plan = _going_up_to(players, batch, limit, suit, firsts.get(limit, 0))
        if hands is None or firsts.get(limit) != firsts.get(last):
            hands = batch.play_on(plan)
        else:
            again = (hands.bid >= last) | ((hands.bidder == YOU) & (suit != suits[last]))
            hands = replace(hands, cells=hands.cells.copy())
            hands.cells[:, again] = batch.play_on(plan, hands=np.flatnonzero(again)).cells
        yield (last := limit), hands


def _in_errors(gain: Returns) -> float:
    """A mean gain, in standard errors."""
    sums = Sums.of(gain.worth)
    return sums.ratio / max(sums.standard_error, 1e-9)


def _gain_at(situation: Situation, called: Batch, bid: int, limit: int, suit: str | None) -> float:
    """By how many standard errors it pays to go on to a limit, when an opponent holds the bid just
    below `bid` and nothing else is new."""
    players, scorer = situation.players, situation.scorer
    pushed = pushed_to(called, YOU, bid)
    rival, below = int(pushed.field("bidder")[0]), int(pushed.field("bid")[0])
    willing = log_would_go_to(called, players, rival, below)
    draws = np.random.default_rng(situation.seed).exponential(size=len(called))
    kept = likeliest(willing, draws, 2 * fewest_of(len(called)), len(called))[:SECOND_LOOK]
    bidding, passing = (_going_up_to(players, pushed, each, suit) for each in (limit, PASS))

    def gain(deals: Numbers) -> float:
        with_it, without = (pushed.play_on(each, hands=deals) for each in (bidding, passing))
        return _in_errors(scorer(with_it) - scorer(without))

    first = gain(kept[:FIRST_LOOK])
    return first if first > PLAIN or first < -PLAIN or len(kept) <= FIRST_LOOK else gain(kept)


def _still_pays(situation: Situation, prospects: Prospects, bid: int, aim: int) -> bool:
    """Whether this bid beats passing when it is next to be made, alone or on the way to `aim`."""
    enough = 0 if _chance(prospects, bid) > SAFE else CLEAR
    for limit in dict.fromkeys([max(bid, aim), bid]):
        suit = prospects.suit_at(prospects.bids.index(limit))
        if _gain_at(situation, prospects.called, bid, limit, suit) > enough:
            return True
    return False


def _chance(prospects: Prospects, bid: int) -> float:
    """Of making a bid, with the trump that suits it."""
    rung = prospects.bids.index(bid) if bid in prospects.bids else 0
    contract = prospects.best_at(rung)
    return float(contract.made[rung][contract.stands[rung]].mean())


def _stakes_among(bids: Sequence[int], rules: Rules) -> list[int]:
    """The lowest of some bids, and those at which the stake rises."""
    units = [units_of(bid, table_rules(rules)) for bid in bids]
    return [bids[0], *(bid for bid, (a, b) in zip(bids[1:], pairwise(units), strict=True) if b > a)]


def _firsts_for_stakes(
    situation: Situation, prospects: Prospects, suits: Mapping[int, str | None]
) -> dict[int, int]:
    """For each limit, the bid to make now: the stake that pays best, or the highest below it."""
    players, called, bids = situation.players, prospects.called, [bid for bid in suits if bid]
    stakes = _stakes_among(bids, called.rules)
    likely = max((bid for bid in bids if _chance(prospects, bid) > LIKELY), default=0)

    def worth(first: int) -> float:
        limit = max(first, likely)
        hands = called.play_on(_going_up_to(players, called, limit, suits[limit], first))
        return float(situation.scorer(hands).worth.mean())

    best = max(stakes, key=worth)
    return {bid: max(each for each in stakes if each <= min(bid, best)) for bid in bids}


def how_high(situation: Situation, prospects: Prospects) -> Bidding:
    """Compare every limit with passing, each with the trump that suits it."""
    history, players, called = situation.position.history, situation.players, prospects.called
    rules, swing = history.rules, history.rules.score_scale
    lowest = rules.lowest_bid_after(history.bid)
    rungs = {bid: rung for rung, bid in enumerate(prospects.bids) if bid >= lowest}
    has_rival = not (history.has_passed(1) and history.has_passed(rules.seats - 1))
    is_last = history.dealer == YOU
    is_outright = rules.one_bid_each and not is_last
    has_rival &= not rules.one_bid_each or (is_last and history.to_call != YOU)
    if rules.one_bid_each and history.bidder == YOU:  # you have had your bid
        rungs = {}
    elif rules.stakes and not (has_rival or is_outright):
        rungs = {bid: rungs.get(bid, 0) for bid in _stakes_among([*rungs] or [lowest], rules)}
    elif not (has_rival or is_outright):  # no one can push you, but partner may be shown your meld
        last = max(lowest, _showing_meld(players, called))
        rungs = {bid: rung for bid, rung in ({lowest: 0} | rungs).items() if bid in (lowest, last)}
    suits = {bid: prospects.suit_at(rung) for bid, rung in ({PASS: 0} | rungs).items()}
    firsts = {bid: bid for bid in rungs if is_outright or (rules.stakes and not has_rival)}
    if rules.stakes and has_rival and rungs and history.to_call == YOU:
        firsts = _firsts_for_stakes(situation, prospects, suits)
    returns, limits = dict[int, Returns](), list[Limit]()
    for bid, hands in _played_up_to(players, called, suits, firsts):
        returns[bid] = situation.scorer(hands)
        if not bid:
            passing = returns[bid].mean_margin(swing * (not hands.is_void.all()))
        else:
            gain, wins = returns[bid] - returns[PASS], Sums.of(hands.bidder == YOU).share()
            limits.append(Limit(bid, wins, gain.mean_margin(swing), gain.change()))

    # The best of many limits is partly luck, so one that will probably fail must prove its worth.
    gains = {bid: _in_errors(returns[bid] - returns[PASS]) for bid in rungs}
    aim = max(rungs, key=lambda bid: returns[bid].worth.mean(), default=PASS)
    chance = _chance(prospects, lowest)
    enough = -CLEAR if has_rival and chance > LIKELY else CLEAR
    best, call = None, None
    if gains and (gains[lowest] > (0 if chance > SLIM else 2) or max(gains.values()) > enough):
        best = lowest if has_rival else aim
        for bid in list(rungs)[1:] if has_rival else ():
            is_same_plan = (suits[bid], firsts.get(bid)) == (suits[best], firsts.get(best))
            has_paid = is_same_plan and _in_errors(returns[bid] - returns[best]) > CLEAR
            if not (has_paid or _still_pays(situation, prospects, bid, aim)):
                break
            best = bid
    if best and history.to_call == YOU:
        plan = _going_up_to(players, called, best, suits[best], firsts.get(best, 0))
        call = int(called.take([0]).decide(plan)[0])
    passed, advised = returns[PASS], returns[best or PASS]
    return Bidding(best, call, passing, tuple(limits), passed.chance(), advised.chance())
