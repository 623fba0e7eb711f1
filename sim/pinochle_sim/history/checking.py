"""Check a hand's tags against the rules, and make a story of them."""

from typing import NamedTuple

from pinochle_sim.history.auction_walk import AuctionWalk
from pinochle_sim.history.opening import standing_in
from pinochle_sim.history.story import Story
from pinochle_sim.history.tags import Tag, first, on_line, refusal
from pinochle_sim.history.two_handed_walk import TwoHandedWalk
from pinochle_sim.history.walk import CutShort, Walk
from pinochle_sim.inputs.errors import PinochleError
from pinochle_sim.inputs.names import look_up
from pinochle_sim.model.state import OUTCOMES
from pinochle_sim.rules.house import Rules

ORDERS = ("played", "columns")


class Ending(NamedTuple):
    outcome: str | None
    score: tuple[int, ...] | None  # by side; None if it hangs on meld that is not given


def story_of(tags: list[Tag], rules: Rules) -> tuple[Story, Ending | None, bool]:
    """The story, how it ends if it does, and whether its tricks had to be read as columns."""
    orders: tuple[str, ...] = ORDERS
    if order := first(tags, "Order"):
        with on_line(order.line):
            orders = (look_up("order of tricks", order.value, ORDERS),)
    readings, faults = [], []
    for in_columns in (order == "columns" for order in orders):
        walk = (AuctionWalk if rules.has_auction else TwoHandedWalk)(tags, rules, in_columns)
        try:
            readings.append((*_followed(walk), in_columns))
        except PinochleError as error:
            faults.append((len(walk.events), error))
    if not readings:
        raise max(faults, key=lambda fault: fault[0])[1]  # the reading that got further was meant
    if readings[0][0] != readings[-1][0]:
        assert walk.play
        raise refusal(
            walk.play.line,
            "These tricks are legal both in the order played and with a column for each seat, and "
            'the two differ. Add [Order "played"] or [Order "columns"] above Play.',
        )
    return readings[0]


def _followed(walk: Walk) -> tuple[Story, Ending | None]:
    rules, deal, waiting, ending = walk.rules, walk.deal, None, None
    standing = standing_in(walk.tags, rules)
    try:
        walk.follow()
        score = tuple(deal.score)[: rules.sides] if walk.knows_score else None
        ending = Ending(OUTCOMES[deal.outcome], score)
    except CutShort as cut:
        waiting = cut.waiting
    hands, events = tuple(walk.hands), tuple(walk.events)
    return Story(rules, deal.dealer, hands, walk.upcard, *standing, events, waiting), ending
