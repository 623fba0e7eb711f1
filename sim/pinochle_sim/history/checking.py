"""The one checker: a draft that keeps the rules becomes a history."""

from collections.abc import Sequence
from typing import NamedTuple

from pinochle_sim.history.auction_walk import AuctionWalk
from pinochle_sim.history.draft import Draft, Given
from pinochle_sim.history.ending_walk import EndingWalk
from pinochle_sim.history.history import YOU, History
from pinochle_sim.history.two_handed_walk import TwoHandedWalk
from pinochle_sim.history.walk import CutShort, Walk
from pinochle_sim.inputs.errors import PinochleError
from pinochle_sim.model.state import OUTCOMES
from pinochle_sim.play.batch import Batch
from pinochle_sim.rules.house import Rules


class Ending(NamedTuple):
    outcome: str | None
    score: tuple[int, ...] | None  # by side; None if it hangs on meld that is not given
    meld: tuple[int, ...]  # by side, as far as it is known
    tricks: tuple[int, ...]  # the points taken in them


class Checked(NamedTuple):
    history: History
    ending: Ending | None  # if the hand is over
    turn: Batch | None  # a draft's moment, with the other hands holding only what they have shown


class Refused(PinochleError):
    """A draft breaks a rule, after so many `events` that keep them."""

    events = 0


def check(draft: Draft) -> Checked:
    """Follow a draft as far as it goes, and refuse it where it breaks a rule."""
    from_the_deal = AuctionWalk if draft.rules.has_auction else TwoHandedWalk
    walk = (EndingWalk if draft.is_ending else from_the_deal)(draft)
    waiting, ending, turn = None, None, None
    try:
        walk.follow()
        deal, sides = walk.deal, draft.rules.sides
        score = tuple(deal.score)[:sides] if walk.knows_score else None
        meld = tuple(sum([*deal.meld][side : draft.rules.seats : sides]) for side in range(sides))
        ending = Ending(OUTCOMES[deal.outcome], score, meld, tuple(deal.points)[:sides])
    except CutShort as cut:
        waiting = cut.waiting
    except PinochleError as error:
        refused = Refused(error.with_flags)
        refused.events = len(walk.events)
        raise refused from None
    if draft.now:
        if not waiting or (waiting.kind, waiting.seat) != (draft.now.decision, YOU):
            raise PinochleError(_why_not_your_turn(walk, draft.now.decision, waiting is None))
        turn = walk.arrive(draft.now)
    cards, score_before = (tuple(walk.hands), walk.upcard), (draft.totals, draft.hands_left)
    history = History(draft.rules, draft.dealer, *cards, *score_before, tuple(walk.events), waiting)
    return Checked(history, ending, turn)


def _why_not_your_turn(walk: Walk, decision: str, is_over: bool) -> str:
    if is_over:
        return "These bids and cards leave the hand void, so nothing more is chosen."
    if decision == "bid" and walk.script[walk.place].decision == "bid":
        return f"After these bids it is seat {walk.deal.turn}'s turn, not yours."
    if decision == "bid":
        return "These bids end the auction. Take off the last call."
    return (
        f"With seat {walk.deal.bidder} as the bidder, you do not get to name trump or throw in, "
        "or to bury or pass so many cards. Check the bidder and the cards."
    )


def auction_of(rules: Rules, dealer: int, calls: Sequence[Given[int]]) -> History:
    """The history of these calls alone."""
    return check(Draft(rules, dealer, ["Someone"] * rules.seats, calls=calls)).history


def dealer_for(rules: Rules, calls: Sequence[Given[int]], bidder: int, has_won: bool) -> int:
    """The dealer who makes it your turn to call. Once the bid is won, he gives it to `bidder`."""
    auction = auction_of(rules, 0, calls)
    if auction.bidder is not None and (has_won or auction.to_call is None):
        return (bidder - auction.bidder) % rules.seats
    return (YOU - (auction.to_call or 0)) % rules.seats


def numbered(calls: Sequence[int], name: str) -> list[Given[int]]:
    """Calls typed in one flag or keyword, each known by its place there."""
    return [Given(call, f"Call {place} of {name}") for place, call in enumerate(calls, 1)]
