"""Advice in an auction game, in words and tables."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from pinochle_analysis.advice.playouts import YOU
from pinochle_analysis.experiment.statistics import Estimate
from pinochle_analysis.present.tables import Section
from pinochle_sim.cards.names import SUIT_NAMES, show_cards
from pinochle_sim.rules.house import Rules

if TYPE_CHECKING:
    from pinochle_analysis.advice.answer import Advice, SuitAdvice
    from pinochle_analysis.advice.limits import Bidding

MOST_ROWS = 12


def _seat(seat: int, rules: Rules) -> str:
    names = {YOU: "you", 1: "left", rules.seats - 1: "right"}
    return names.get(seat, "partner")


def sections(advice: Advice) -> list[Section]:
    verdict, *reasons = _verdict(advice)
    bids = _bids_to_show(advice)
    return [
        Section(notes=list(_echo(advice))),
        Section(verdict, notes=[*reasons, *_warnings(advice)]),
        _suits(advice),
        _chances(advice, bids),
        *([_limits(advice.bidding, bids)] if advice.bidding else []),
        Section("What this assumes", notes=list(_assumptions(advice))),
    ]


def _echo(advice: Advice) -> Iterator[str]:
    position, rules, auction = advice.position, advice.rules, advice.position.auction
    yield f"Hand: {show_cards(position.dealing.hand)}"
    if position.dealing.bottom:
        yield f"Kitty: {show_cards(position.dealing.bottom)}"
    if position.received:
        yield f"Received: {show_cards(position.received)}"
    calls = ", ".join(f"{_seat(seat, rules)} {bid or 'pass'}" for seat, bid in auction.calls)
    if auction.turn is None:
        state = f"{_seat(auction.bidder or YOU, rules).title()} took it at {auction.bid}."
    else:
        state = f"Next to speak: {_seat(auction.turn, rules)}."
    dealer = f"{_seat(auction.dealer, rules)} (seat {auction.dealer})"
    yield f"Dealer: {dealer}. Calls: {calls or 'none yet'}. {state}"


def _knows_the_cards(advice: Advice) -> bool:
    position = advice.position
    return bool(position.dealing.bottom or position.received or position.auction.you_passed)


def _verb(advice: Advice) -> str:
    if advice.position.auction.you_passed:
        return "pass"
    return "bury" if advice.rules.kitty_size else "pass back"


def _focus(advice: Advice) -> int:
    """The bid that the figures for each suit are about."""
    return advice.bid or next(iter(advice.best.make))


def _verdict(advice: Advice) -> Iterator[str]:
    best, bidding, suit, bid = advice.best, advice.bidding, SUIT_NAMES[advice.trump], _focus(advice)
    discard = ""
    if best.discard and _knows_the_cards(advice):
        discard = f"{_verb(advice)} {show_cards(best.discard)}"
    if advice.position.auction.you_passed and not advice.position.trump:
        yield "What to pass depends on the suit that partner names."
        return
    if best.trick_points is None and bidding and not advice.bid:
        yield f"Pass. With no marriage you could not name {suit}."
        return
    if best.trick_points is None:
        yield "With no marriage to name trump in, the hand would be lost unplayed."
        return
    if advice.position.received or advice.position.auction.you_passed:
        yield f"With {suit} as trump, {discard or 'the hand is not played'}."
    elif not bidding:
        later = ", unless the kitty says otherwise" if advice.after_kitty else ""
        yield f"Name {suit}{discard and ' and ' + discard}{later}."
    elif advice.bid:
        yield f"Bid up to {advice.bid}, with {suit} as trump{discard and '; ' + discard}."
    elif advice.position.auction.bidder == YOU:
        yield f"Go no higher. If it is left to you, name {suit}."
    else:
        yield f"Pass. As bidder you would name {suit}{discard and ' and ' + discard}."
    yield f"The chance of making {bid} in {suit} is {best.make[bid].text(percent=True)}."
    if bidding and bidding.limits:
        rival = max(bidding.limits, key=lambda each: (each.bid == advice.bid, each.gain.value))
        close = ", too close to call" if rival.gain.low <= 0 <= rival.gain.high else ""
        going = "Going" if advice.bid else "At best, going"
        yield (
            f"Passing scores a margin of {bidding.passing.text(signed=True)}. {going} up to "
            f"{rival.bid} changes that by {rival.gain.text(signed=True)}{close}."
        )


def _warnings(advice: Advice) -> Iterator[str]:
    fit = advice.fit
    if fit.stretch:
        few = f"only {fit.matched:,}" if fit.matched else "none"
        yield (
            f"Take care: {advice.assume} would make these calls on {few} of "
            f"{fit.tried:,} deals. The nearest were used, with limits out by up to {fit.stretch} "
            "in all. The intervals do not allow for that."
        )
    if not fit.signals:
        yield "Take care: few deals fit both the calls and what they signal. The nearest were used."
    if unfit := [SUIT_NAMES[str(suit.trump)] for suit in advice.suits if not suit.fits]:
        act = "pass those cards" if advice.position.received else f"name {' or '.join(unfit)}"
        yield f"Take care: {advice.assume} would seldom {act}, so nothing is read into that."
    if advice.position.dealing.bottom and advice.bidding:
        yield "With no --bids, this is hindsight: what the hand was worth with this kitty."


def _short(estimate: Estimate | None, sign: str = "") -> str:
    if estimate is None:
        return "-"
    reach = (estimate.high - estimate.low) / 2
    return f"{estimate.value:{sign}z.1f} ±{max(reach, 0.1) if reach else 0:.1f}"


def _percent(chance: Estimate) -> str:
    """Rounding widens the interval, and never makes a certainty of a near thing."""
    figure = f"{chance.value:.0%}"
    if 0 < chance.value < 1:
        figure = {"0%": "<1%", "100%": ">99%"}.get(figure, figure)
    return f"{figure} ({math.floor(100 * chance.low)}-{math.ceil(100 * chance.high)})"


def _name(suit: SuitAdvice) -> str:
    return SUIT_NAMES[suit.trump].title() if suit.trump else "Any"


def _columns(advice: Advice) -> list[SuitAdvice]:
    return [*advice.suits, *([advice.after_kitty] if advice.after_kitty else [])]


def _suits(advice: Advice) -> Section:
    rules, verb = advice.rules, _verb(advice)
    final = "With kitty" if rules.kitty_size else "Side's meld"
    away = verb.capitalize() if _knows_the_cards(advice) else f"Likely to {verb}"
    table = {
        "Trump": [_name(suit) for suit in _columns(advice)],
        "Meld": [f"{suit.meld:,}" if suit.trump else "-" for suit in _columns(advice)],
        final: [_short(suit.final_meld) for suit in _columns(advice)],
        "Trick points": [_short(suit.trick_points) for suit in _columns(advice)],
        "Margin": [_short(suit.margin, "+") for suit in _columns(advice)],
        away: [show_cards(suit.discard) if suit.discard else "-" for suit in _columns(advice)],
    }
    if advice.position.dealing.bottom:
        del table[final]
    if not any(suit.discard for suit in advice.suits):
        del table[away]
    notes = []
    if advice.after_kitty:
        notes.append(f"Any: the suit that {advice.assume} names once it has seen the kitty.")
    if rules.marriage_to_name_trump:
        notes.append("A suit in which the bidder has no marriage cannot be named: he is set.")
    rows = list(zip(*table.values(), strict=True))
    return Section(f"Each trump, at a bid of {_focus(advice)}", list(table), rows, notes)


def _bids_to_show(advice: Advice) -> list[int]:
    """The lowest bid, those round the one advised, and a spread of any others still in doubt."""
    bids = list(advice.best.make)
    chances = [max(suit.make[bid].value for suit in _columns(advice)) for bid in bids]
    doubtful = [bid for bid, chance in zip(bids, chances, strict=True) if 0.03 < chance < 0.99]
    place = bids.index(_focus(advice))
    shown = {bids[0], *bids[max(place - 2, 0) : place + 3]}
    others = [bid for bid in doubtful if bid not in shown]
    stride = len(others) // (MOST_ROWS - len(shown) + 1) + 1
    return sorted({*shown, *others[stride - 1 :: stride]})


def _chances(advice: Advice, bids: Sequence[int]) -> Section:
    suits = _columns(advice)
    rows = [[f"{bid}", *(_percent(suit.make[bid]) for suit in suits)] for bid in bids]
    title = "The chance of making each bid" + (", if no one goes higher" if advice.bidding else "")
    notes = []
    if seldom := [str(bid) for bid in bids if bid in advice.seldom_stand]:
        notes.append(
            f"Someone nearly always goes above {' and '.join(seldom)}, so the chance there is "
            "taken from the deals on which a higher bid would stand."
        )
    return Section(title, ["Bid", *map(_name, suits)], rows, notes)


def _limits(bidding: Bidding, bids: Sequence[int]) -> Section:
    rows = [
        [f"{each.bid}", _percent(each.wins), each.gain.text(signed=True)]
        for each in bidding.limits
        if each.bid in bids
    ]
    return Section("How high to go", ["Up to", "You take it", "Margin over passing"], rows)


def _assumptions(advice: Advice) -> Iterator[str]:
    name, fit = advice.assume, advice.fit
    yield f"The others bid, and everyone plays, as {name} does. Change that with --assume."
    deals = (
        f"The hidden cards were dealt {advice.deals:,} ways (seed {advice.position.dealing.seed})"
    )
    if any(call.seat != YOU for call in advice.position.auction.calls) and not fit.stretch:
        deals += (
            f", all fitting the calls: {name} would have bid or passed as the others did on "
            f"{fit.matched:,} of {fit.tried:,} deals tried"
        )
    yield deals + "."
    position = advice.position
    if mute := [str(position.auction.calls[place].bid) for place in position.mute]:
        yield f"A jump to {' or '.join(mute)} is not read as a signal: {name} would seldom make it."
    if position.received or position.auction.you_passed:
        act = "pass those cards" if position.received else "name it"
        yield f"A suit is judged on the deals where partner would {act}."
    if _knows_the_cards(advice) and advice.best.discard:
        yield (
            f"Every legal set of cards to {_verb(advice)} was tried. The figures for "
            f"{SUIT_NAMES[advice.trump]} come from {advice.best.deals:,} further deals."
        )
    if advice.bidding:
        partner = ", and leave it to partner once the opponents are out" * (advice.rules.seats == 4)
        yield f"Going up to a bid, you raise as {name} would{partner}."
    others = "the mean of the others'" if advice.rules.sides > 2 else "the opponents'"
    yield f"Margin is your side's score less {others}. Ranges are 95% intervals."
