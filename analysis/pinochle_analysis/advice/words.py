"""Advice, in sentences: the question as it was read, the answer, and what it assumes."""

from collections.abc import Iterator

from pinochle_analysis.advice.answer import Advice
from pinochle_analysis.advice.auction import YOU
from pinochle_analysis.advice.limits import Bidding
from pinochle_analysis.advice.signals import Signal, signals_in
from pinochle_analysis.advice.stakes import GameScore
from pinochle_analysis.advice.throwing_in import ThrowIn
from pinochle_sim.cards.names import SUIT_NAMES, show_cards
from pinochle_sim.rules.house import Rules

ODD_CALLS = 0.002  # calls that a network makes on a smaller share of deals are unlike its own


def _seat(seat: int, rules: Rules) -> str:
    return {YOU: "you", 1: "left", rules.seats - 1: "right"}.get(seat, "partner")


def verb(advice: Advice) -> str:
    """What you do with the cards that you put away."""
    known, rules = advice.position, advice.rules
    if known.auction.you_passed:
        return "pass"
    if known.received or not rules.kitty_size:
        return "pass back"
    return "bury or pass" if rules.pass_cards and not known.putting_away else "bury"


def focus(advice: Advice) -> int:
    """The bid that the figures for each suit are about."""
    return advice.bid or next(iter(advice.best.make))


def score_line(rules: Rules, score: GameScore | None) -> Iterator[str]:
    if score:
        names = ("you", "left", "right") if rules.sides == 3 else ("you", "they")
        totals = ", ".join(f"{name} {n:,}" for name, n in zip(names, score.totals, strict=True))
        ends = [f"at {rules.game_points:,}"] * bool(rules.game_points)
        if score.hands_left == 1:
            ends = ["with this hand (if not, give --hands-left)"]
        elif score.hands_left < rules.game_hands or not ends:
            ends.append(f"after this hand and {score.hands_left - 1} more")
        yield f"Score: {totals}. The game ends {', or '.join(ends)}."


def game_notes(score: GameScore | None) -> Iterator[str]:
    if score:
        later = " Where it goes on, that is estimated from the totals, which no range allows for."
        yield f"Choices are ranked by the chance of the game.{later * (score.hands_left > 1)}"


def _shows(signal: Signal, rules: Rules) -> str:
    meld = f"{signal.least} to {signal.most}" if signal.most else f"{signal.least} or more"
    return f"{_seat(signal.seat, rules).title()}'s jump to {signal.bid} shows {meld} meld"


def echo(advice: Advice) -> Iterator[str]:
    known, rules, auction = advice.position, advice.rules, advice.position.auction
    cards = {"Hand": known.dealing.hand, "Kitty": known.dealing.bottom}
    for name, some in (cards | {"Buried": known.buried, "Received": known.received}).items():
        if some:
            yield f"{name}: {show_cards(some)}"
    yield from score_line(rules, known.score)
    calls = ", ".join(f"{_seat(seat, rules)} {bid or 'pass'}" for seat, bid in auction.calls)
    if auction.turn is None:
        state = f"{_seat(auction.bidder or YOU, rules).title()} took it at {auction.bid}."
    else:
        state = f"Next to speak: {_seat(auction.turn, rules)}."
    dealer = f"{_seat(auction.dealer, rules)} (seat {auction.dealer})"
    yield f"Dealer: {dealer}. Calls: {calls or 'none yet'}. {state}"
    for signal in known.signals:
        yield f"{_shows(signal, rules)}, not counting trump: a step for each ten."


def _headline(advice: Advice) -> str:
    known, best, suit = advice.position, advice.best, SUIT_NAMES[advice.trump]
    discard = f"{verb(advice)} {show_cards(best.discard)}" * bool(
        known.putting_away and best.discard
    )
    if known.received or known.auction.you_passed:
        return f"With {suit} as trump, {discard or 'the hand is not played'}."
    if not advice.bidding:
        later = ", unless the kitty says otherwise" if advice.after_kitty else ""
        return f"Name {suit}{discard and ' and ' + discard}{later}."
    if advice.bid and advice.call:
        higher = f"Go up to {advice.bid}" if advice.bid > advice.call else "Go no higher"
        return f"Bid {advice.call} now. {higher}, with {suit} as trump."
    if advice.bid:
        return f"Bid up to {advice.bid}, with {suit} as trump."
    if known.auction.bidder == YOU:
        return f"Go no higher. If it is left to you, name {suit}."
    return f"Pass. As bidder you would name {suit}."


def verdict(advice: Advice) -> Iterator[str]:
    """What to do, and then why."""
    best, bidding, suit, bid = advice.best, advice.bidding, SUIT_NAMES[advice.trump], focus(advice)
    if advice.position.auction.you_passed and not advice.position.trump:
        yield "What to pass depends on the suit that partner names."
    elif best.final_meld is None and bidding and not advice.bid:
        yield f"Pass. With no marriage you could not name {suit}."
    elif best.final_meld is None and not bidding:
        yield "With no marriage to name trump in, the hand would be lost unplayed."
    else:
        yield _headline(advice)
        yield f"The chance of making {bid} in {suit} is {best.make[bid].text(percent=True)}."
        if bidding and bidding.limits:
            yield _against_passing(bidding)
        if advice.throw_in and (advice.bid or not bidding):
            yield from _throwing_in(advice.throw_in, bid, advice.rules)
    if advice.win:
        yield f"Your chance of the game is then {advice.win.text(percent=True)}."


def _against_passing(bidding: Bidding) -> str:
    gains = {each.bid: each.win_gain or each.gain for each in bidding.limits}
    bid = bidding.best or max(gains, key=lambda bid: gains[bid].value)
    passing = f"scores a margin of {bidding.passing.text(signed=True)}"
    if bidding.win_passing:
        passing = f"leaves a chance of {bidding.win_passing.text(percent=True)} of the game"
    gain = gains[bid].text(signed=True, percent=bool(bidding.win_passing))
    close = ", too close to call" if gains[bid].low <= 0 <= gains[bid].high else ""
    going = "Going" if bidding.best else "At best, going"
    return f"Passing {passing}. {going} up to {bid} changes that by {gain}{close}."


def _throwing_in(rule: ThrowIn, bid: int, rules: Rules) -> Iterator[str]:
    is_forced = rule.forced.value == rule.chance.value
    gain = f" That changes your margin by {rule.gain.text(signed=True)}." * (not is_forced)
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


def warnings(advice: Advice) -> Iterator[str]:
    fit, known = advice.fit, advice.position
    few = f"only {fit.matched:,}" if fit.matched else "none"
    odd = f"Take care: {advice.assume} would make these calls on {few} of {fit.tried:,} deals"
    odd += " with the meld shown." if known.signals else "."
    if fit.stretch:
        yield (
            f"{odd} The nearest were used, with limits out by up to {fit.stretch} in all. "
            "The intervals do not allow for that."
        )
    elif advice.is_weighted and fit.matched < ODD_CALLS * fit.tried:
        yield f"{odd} So less is read into them."
    if not fit.signals:
        yield "Take care: few deals fit both the calls and what they signal. The nearest were used."
    for signal in signals_in(advice.rules, known.auction):
        if signal.seat != YOU and signal not in known.signals:
            yield (
                f"Take care: {_shows(signal, advice.rules)}, but your cards"
                f"{' and the other jumps' * bool(known.signals)} all but rule that out. "
                "It is not counted on."
            )
    if unfit := [SUIT_NAMES[str(suit.trump)] for suit in advice.suits if not suit.fits]:
        act = "pass those cards" if known.received else f"name {' or '.join(unfit)}"
        yield f"Take care: {advice.assume} would seldom {act}, so nothing is read into that."
    if advice.caveat:
        yield advice.caveat


def assumptions(advice: Advice) -> Iterator[str]:
    name, fit, known = advice.assume, advice.fit, advice.position
    yield f"The others bid, and everyone plays, as {name} does. Change that with --assume."
    deals = f"The hidden cards were dealt {advice.deals:,} ways (seed {known.dealing.seed})"
    if any(call.seat != YOU for call in known.auction.calls) and not fit.stretch:
        how = (
            "chosen by how likely they make the calls"
            if advice.is_weighted
            else "all fitting the calls"
        )
        deals += (
            f", {how}: {name} would have bid or passed as the others did on "
            f"{fit.matched:,} of {fit.tried:,} deals tried"
        )
    yield deals + "."
    calls = [known.auction.calls[place] for place in known.mute]
    if mute := [str(bid) for seat, bid in calls if seat != YOU or not advice.is_weighted]:
        yield f"A jump to {' or '.join(mute)} is not read as a signal: {name} would seldom make it."
    if known.received or known.auction.you_passed:
        act = "pass those cards" if known.received else "name it"
        yield f"A suit is judged on the deals where partner would {act}."
    if known.putting_away and advice.best.discard:
        yield (
            f"Every legal set of cards to {verb(advice)} was tried. The figures for "
            f"{SUIT_NAMES[advice.trump]} come from {advice.best.deals:,} further deals."
        )
    if advice.bidding:
        partner = ", and leave it to partner once the opponents are out" * (advice.rules.seats == 4)
        yield f"Going up to a bid, you raise as {name} would{partner}."
    yield from game_notes(known.score)
    others = "the mean of the others'" if advice.rules.sides > 2 else "the opponents'"
    yield f"Margin is your side's score less {others}. Ranges are 95% intervals."
