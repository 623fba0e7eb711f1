"""Advice, in sentences: the question as it was read, the answer, and what it assumes."""

from collections.abc import Iterator

from pinochle_analysis.advice.answer import Answer
from pinochle_analysis.advice.limits import Bidding
from pinochle_analysis.advice.throwing_in import ThrowIn
from pinochle_sim.cards.names import SUIT_NAMES, show_cards
from pinochle_sim.history.history import YOU, History
from pinochle_sim.rules.house import Rules


def _seat(seat: int, rules: Rules) -> str:
    return {YOU: "you", 1: "left", rules.seats - 1: "right"}.get(seat, "partner")


def verb(advice: Answer) -> str:
    """What you do with the cards that you put away."""
    position, rules = advice.position, advice.rules
    if position.you_passed:
        return "pass"
    if position.received or not rules.kitty_size:
        return "pass back"
    return "bury or pass" if rules.pass_cards and not position.is_putting_away else "bury"


def focus(advice: Answer) -> int:
    """The bid that the figures for each suit are about."""
    return advice.bid or next(iter(advice.best.make))


def score_line(history: History) -> Iterator[str]:
    if history.totals:
        rules, left = history.rules, history.hands_left
        names = ("you", "left", "right") if rules.sides == 3 else ("you", "they")
        totals = ", ".join(f"{name} {n:,}" for name, n in zip(names, history.totals, strict=True))
        ends = [f"at {rules.game_points:,}"] * bool(rules.game_points)
        if left == 1:
            ends = ["with this hand (if not, give --hands-left)"]
        elif left < rules.game_hands or not ends:
            ends.append(f"after this hand and {left - 1} more")
        yield f"Score: {totals}. The game ends {', or '.join(ends)}."


def game_notes(history: History) -> Iterator[str]:
    if history.totals:
        later = " Where it goes on, that is estimated from the totals, which no range allows for."
        yield f"Choices are ranked by the chance of the game.{later * (history.hands_left > 1)}"


def echo(advice: Answer) -> Iterator[str]:
    history, rules = advice.position.history, advice.rules
    yield f"Hand: {show_cards(advice.position.hand)}"
    for name, kind in {"Kitty": "kitty", "Buried": "bury", "Received": "pass"}.items():
        if cards := history.cards(kind):
            yield f"{name}: {show_cards(cards)}"
    yield from score_line(history)
    calls = ", ".join(f"{_seat(seat, rules)} {bid or 'pass'}" for seat, bid in history.calls)
    if history.to_call is None:
        state = f"{_seat(history.bidder or YOU, rules).title()} took it at {history.bid}."
    else:
        state = f"Next to speak: {_seat(history.to_call, rules)}."
    dealer = f"{_seat(history.dealer, rules)} (seat {history.dealer})"
    yield f"Dealer: {dealer}. Calls: {calls or 'none yet'}. {state}"
    for seat, bid, least, most in advice.signals:
        meld = f"{least} to {most}" if most else f"{least} or more"
        yield f"{_seat(seat, rules).title()}'s jump to {bid} shows {meld} meld, not counting trump."


def _headline(advice: Answer) -> str:
    position, best, suit = advice.position, advice.best, SUIT_NAMES[advice.trump]
    discard = f"{verb(advice)} {show_cards(best.discard)}" * bool(
        position.is_putting_away and best.discard
    )
    if position.received or position.you_passed:
        return f"With {suit} as trump, {discard or 'the hand is not played'}."
    if not advice.bidding:
        if advice.rules.stakes and advice.throw_in and advice.throw_in.chance.value == 1:
            return f"Name {suit}, and concede."
        later = ", unless the kitty says otherwise" if advice.after_kitty else ""
        return f"Name {suit}{discard and ' and ' + discard}{later}."
    if advice.bid and advice.rules.one_bid_each and (advice.call or position.history.dealer != YOU):
        return f"Bid {advice.bid}, with {suit} as trump."
    if advice.bid and advice.call:
        higher = f"Go up to {advice.bid}" if advice.bid > advice.call else "Go no higher"
        return f"Bid {advice.call} now. {higher}, with {suit} as trump."
    if advice.bid:
        return f"Bid up to {advice.bid}, with {suit} as trump."
    if position.history.bidder == YOU:
        now = "You have had your bid" if advice.rules.one_bid_each else "Go no higher"
        return f"{now}. If it is left to you, name {suit}."
    return f"Pass. As bidder you would name {suit}."


def verdict(advice: Answer) -> Iterator[str]:
    """What to do, and then why."""
    best, bidding, suit, bid = advice.best, advice.bidding, SUIT_NAMES[advice.trump], focus(advice)
    if advice.position.you_passed and not advice.position.trump:
        yield "What to pass depends on the suit that partner names."
    elif best.final_meld is None and bidding and not advice.bid:
        yield f"Pass. With no marriage you could not name {suit}."
    elif best.final_meld is None and not bidding:
        yield "With no marriage to name trump in, the hand would be lost unplayed."
    else:
        yield _headline(advice)
        yield f"The chance of making {bid} in {suit} is {best.make[bid].text(percent=True)}."
        if bidding and bidding.limits:
            yield _against_passing(bidding, advice.rules)
        if advice.throw_in and (advice.bid or not bidding):
            yield from _throwing_in(advice.throw_in, bid, advice.rules)
    if advice.win:
        yield f"Your chance of the game is then {advice.win.text(percent=True)}."


def _against_passing(bidding: Bidding, rules: Rules) -> str:
    gains = {each.bid: each.win_gain or each.gain for each in bidding.limits}
    bid = bidding.best or max(gains, key=lambda bid: gains[bid].value)
    passing = f"scores a margin of {bidding.passing.text(signed=True)}"
    passing = f"is worth {bidding.passing.text(signed=True)} units" if rules.stakes else passing
    if bidding.win_passing:
        passing = f"leaves a chance of {bidding.win_passing.text(percent=True)} of the game"
    gain = gains[bid].text(signed=True, percent=bool(bidding.win_passing))
    close = ", too close to call" if gains[bid].low <= 0 <= gains[bid].high else ""
    going = "bidding" if rules.one_bid_each else "going up to"
    going = going.capitalize() if bidding.best else f"At best, {going}"
    return f"Passing {passing}. {going} {bid} changes that by {gain}{close}."


def _throwing_in(rule: ThrowIn, bid: int, rules: Rules) -> Iterator[str]:
    is_forced = rule.forced.value == rule.chance.value
    measure = "units" if rules.stakes else "margin"
    gain = f" That changes your {measure} by {rule.gain.text(signed=True)}." * (not is_forced)
    if rule.meld is None:
        if rules.throw_in == "allowed":
            yield f"At {bid}, play on after the meld: throwing in gains nothing."
    elif rule.chance.value == 1:
        yield f"At {bid}, {'you must ' * is_forced}throw the hand in after the meld.{gain}"
    else:
        shows = "your side shows" if rules.seats == 4 else "you show"
        yield (
            f"At {bid}, {'you must ' * is_forced}throw in if {shows} {rule.meld} meld or less. "
            f"The chance of that is {rule.chance.text(percent=True)}.{gain}"
        )


def assumptions(advice: Answer) -> Iterator[str]:
    name, fit, position = advice.assume, advice.fit, advice.position
    yield f"The others bid, and everyone plays, as {name} does. Change that with --assume."
    deals = f"The hidden cards were dealt {advice.deals:,} ways (seed {advice.seed})"
    if any(call.seat != YOU for call in position.history.calls):
        deals += (
            f", chosen by how likely they make the calls: {name} would have bid or passed as the "
            f"others did on {fit.matched:,} of {fit.tried:,} deals tried"
        )
    yield deals + "."
    if fit.stretch:
        yield f"The others are taken to be off its limits by up to {fit.stretch}, in all."
    if advice.unread:
        bids = " or ".join(map(str, advice.unread))
        yield f"A jump to {bids} is not read as a signal: {name} would seldom make it."
    if position.you_passed:
        yield "A suit is judged on the deals where partner would name it."
    if position.is_putting_away and advice.best.discard:
        yield f"Every legal set of cards to {verb(advice)} was tried, on other deals than these."
    if advice.bidding and not advice.rules.one_bid_each:
        partner = ", and leave it to partner once the opponents are out" * (advice.rules.seats == 4)
        first = " Your first bid is the stake that pays best." * bool(advice.rules.stakes)
        yield f"Going up to a bid, you raise as {name} would{partner}.{first}"
        yield "Each bid up to your limit beats passing, even when they hold the one below it."
    yield from game_notes(position.history)
    others = "the mean of the others'" if advice.rules.sides > 2 else "the opponents'"
    margin = f"Margin is your side's score less {others}."
    units = "Units are what you win from both opponents together, or pay to them."
    yield f"{units if advice.rules.stakes else margin} Ranges are 95% intervals."
