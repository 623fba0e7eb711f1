"""What a sentence can tell you to do."""

from typing import Any, NamedTuple

from pinochle_sim.cards.sets import small
from pinochle_sim.games.bidding import is_legal_call
from pinochle_sim.games.scoring import stake_up_to
from pinochle_sim.model.formula import Term, Value, operation, term
from pinochle_sim.model.state import PASS_CALL, PLAY_ON, THROW_IN
from pinochle_sim.model.view import View
from pinochle_sim.rules.bids import legal_bid_from, legal_bid_up_to
from pinochle_strategies.helpers import is_within_reason
from pinochle_strategies.vocabulary import needs
from pinochle_strategies.vocabulary.arithmetic import plus
from pinochle_strategies.vocabulary.bidding import LIMIT, PARTNERS_MELD
from pinochle_strategies.vocabulary.meld_jump import jump_to_show
from pinochle_strategies.vocabulary.melds import MELD_WITH_TRUMP
from pinochle_strategies.vocabulary.needs import Moment
from pinochle_strategies.vocabulary.word import Word, define


class Choosing(NamedTuple):
    """Keep some of the choices, which are cards, suits or melds."""

    moments: tuple[Moment, ...]
    among: str = "cards"


class Counting(NamedTuple):
    """Add to the count, or start it afresh."""

    points: Value
    is_afresh: bool = False
    moments: tuple[Moment, ...] = ("count",)


class Calling(NamedTuple):
    """Make a call if it is legal, whatever the count. One of 0 is none."""

    call: Value
    moments: tuple[Moment, ...] = ("call",)


class Jumping(NamedTuple):
    """Go so far beyond the lowest bid, or as far as the count allows."""

    jump: Value
    moments: tuple[Moment, ...] = ("call",)


class Conceding(NamedTuple):
    """Throw the hand in, or play on."""

    choice: Value
    moments: tuple[Moment, ...] = ("throw in",)


def _verb(wording: str, choosing: Choosing, explanation: str, **more: Any) -> Word:
    return define("verb", wording, choosing, explanation, **more)


LEAD = _verb("lead", Choosing(("lead",)), "When you play first", also="lead with | cash")
FOLLOW = _verb(
    "follow with", Choosing(("follow",)), "When a card has been led", also="follow | smear"
)
PLAY = _verb("play", Choosing(("lead", "follow")), "Either")
PASS_BACK = _verb(
    "pass back",
    Choosing(("pass back",)),
    "As bidder, one card at a time",
    also="send/give back | return",
    needs=(needs.PASSING,),
)
PASS = _verb(
    "pass",
    Choosing(("pass",)),
    "To the bidder, one card at a time",
    also="send | pass/send the bidder",
    needs=(needs.PASSING,),
)
BURY = _verb("bury", Choosing(("bury",)), "One card at a time", needs=(needs.KITTY,))
NAME = _verb("name", Choosing(("name",), "suit"), "As trump", also="call", needs=(needs.AUCTION,))
LAY = _verb(
    "lay",
    Choosing(("lay",), "meld"),
    "After winning a trick",
    also="lay down | meld",
    needs=(needs.STOCK,),
)


def _action(wording: str, meaning: Any, explanation: str, **more: Any) -> Word:
    return define("action", wording, meaning, explanation, **{"needs": (needs.AUCTION,)} | more)


_action(
    "count your meld",
    Counting(MELD_WITH_TRUMP, is_afresh=True),
    "Start a count afresh. It is made for each suit that you could name, and the best is your "
    "limit",
)
for _more, _sign, _also in (
    ("", 1, "add/allow"),
    (" more", 1, ""),
    (" less", -1, "subtract/deduct"),
):
    for _each in ("", " for each {countable}"):
        _typed = _each.replace("for each", "[for] each/every/per")
        _action(
            f"count {{number}}{_more}{_each}",
            lambda number, times=1, sign=_sign: Counting(plus(0, times, plus(0, number, sign))),
            f"{'Add to' if _sign > 0 else 'Take from'} the count, or else the base strategy's",
            also=f"count {{number}}{_more}{_typed}"
            + f" | {_also} {{number}}{_typed}" * bool(_also),
        )
_MELD_JUMP: dict[str, Any] = {"needs": (needs.MELD_JUMP,), "is_signal": True}
_action(
    "count the meld that partner has shown",
    Counting(PARTNERS_MELD),
    "Ten for each step of his first bid, from 20 up",
    also="count/add partner's [shown] meld | count/add what partner has shown",
    reads_the_auction=True,
    **_MELD_JUMP,
)


@operation
def first_call(view: View, earlier: int, applies: bool, call: int) -> int:
    """The first legal call of a sentence that applies decides."""
    return call if applies & (earlier == 0) & is_legal_call(view._deal, call) else earlier


@operation
def minimum_bid(view: View) -> int:
    return small(view.lowest_bid * is_within_reason(view))


@operation
def raised_by(view: View, steps: int) -> int:
    highest = view.bid or small(view.lowest_bid - view.rules.bid_step)
    bid = small(highest + min(steps, small(10_000)) * view.rules.bid_step)
    return small(max(bid, small(0)) * is_within_reason(view))


@operation
def bid_up_to(view: View, limit: int) -> int:
    return max(legal_bid_up_to(limit, view.rules), small(0))


@operation
def halfway_to(view: View, limit: int) -> int:
    halfway = bid_up_to(view, small(small(view.lowest_bid + limit) >> 1))
    return small(halfway if limit >= view.lowest_bid else 0)


@operation
def stake_within(view: View, limit: int) -> int:
    stake = stake_up_to(limit, view.rules)
    return small(legal_bid_from(stake, view.rules) if stake else 0)


@operation
def meld_jump(view: View, more: int) -> int:
    return jump_to_show(view, small(view.sure_meld + more))


@operation
def bid_that_jumps(view: View, jump: int) -> int:
    return small(view.lowest_bid + jump if jump else 0)


_action("pass", Calling(PASS_CALL), "Whatever the count", also="never bid | stay out")
_action(
    "bid the minimum",
    Calling(Term(minimum_bid)),
    "Whatever the count, until the bid is beyond any hand's reach",
    also="open [at/with] the minimum | make the lowest/minimum bid | bid | open",
)
_action(
    "bid {number}",
    lambda bid: Calling(bid if isinstance(bid, int) and bid > 0 else 0),
    "If it is legal",
    also="say/call {number}",
)
_action(
    "raise by {number}",
    lambda steps: Calling(term(raised_by, steps)),
    "So many steps over the highest bid, if that is legal. With no bid, one step is the minimum",
    also="raise/jump [by] {number} [steps]",
)
_action(
    "bid your count",
    Calling(term(bid_up_to, LIMIT)),
    "Go to your limit at once",
    also="bid your limit",
)
_action(
    "bid halfway to your count",
    Calling(term(halfway_to, LIMIT)),
    "From the lowest bid, rounded down",
    also="bid halfway to your limit",
)
_action(
    "bid the highest stake that leaves {number} to spare",
    lambda spare: Calling(term(stake_within, plus(LIMIT, spare, -1))),
    "The highest bid at which the stakes rise that is so far under your limit, if it is legal",
    needs=(needs.STAKES,),
)
_action(
    "show your meld",
    Calling(term(bid_that_jumps, term(meld_jump, 0))),
    "With 20 or more before trump is named, raise by one for each ten, or open at 50 plus that. "
    "It is for your first bid, while partner is in, and goes no further than bids go by ones",
    **_MELD_JUMP,
)
_action(
    "show your meld plus {number} for each {countable}",
    lambda number, times: Calling(term(bid_that_jumps, term(meld_jump, plus(0, times, number)))),
    "Likewise, as if you had that much",
    **_MELD_JUMP,
)
_action(
    "show your meld within your count",
    Jumping(term(meld_jump, 0)),
    "Likewise, but no higher than your limit",
    **_MELD_JUMP,
)
_CONCEDING: dict[str, Any] = {"needs": (needs.CONCEDING,)}
_action(
    "throw in",
    Conceding(THROW_IN.bits),
    "As bidder, after the meld",
    also="concede | throw the hand in",
    **_CONCEDING,
)
_action(
    "play on",
    Conceding(PLAY_ON.bits),
    "Whatever a later tip says",
    also="never concede | never throw in | do not concede | do not throw in",
    **_CONCEDING,
)
