"""The history that a record's tags write down."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from pinochle_sim.cards.notation import parse_suit
from pinochle_sim.history.auction import read_auction
from pinochle_sim.history.checking import Checked, Refused, check
from pinochle_sim.history.draft import Draft, Given, of_size, refuse_any
from pinochle_sim.history.history import Held
from pinochle_sim.history.opening import (
    cards_in,
    dealer_in,
    dealt_hands,
    seat_and_rest,
    standing_in,
)
from pinochle_sim.history.seats import parse_seat, seat_names
from pinochle_sim.history.tags import Tag, first, on_line, refusal
from pinochle_sim.history.tricks import read_tricks
from pinochle_sim.inputs.names import look_up
from pinochle_sim.model.state import OUTCOMES
from pinochle_sim.rules.house import Rules

ORDERS = ("played", "columns")
Value = TypeVar("Value")


def check_record(tags: list[Tag], rules: Rules) -> tuple[Checked, bool]:
    """One hand's tags, checked; and whether its tricks had to be read as columns."""
    draft, order = _draft(tags, rules), first(tags, "Order")
    orders = ORDERS if draft.tricks[1:] else ORDERS[:1]
    if order:
        with on_line(order.line):
            orders = (look_up("order of tricks", order.value, ORDERS),)
    readings, faults = [], []
    for in_columns in (order == "columns" for order in orders):
        try:
            readings.append((check(replace(draft, in_columns=in_columns)), in_columns))
        except Refused as fault:
            faults.append(fault)
    if not readings:
        raise max(faults, key=lambda fault: fault.events)  # the reading that got further was meant
    if draft.play and readings[0][0].history != readings[-1][0].history:
        raise refusal(
            draft.play.line,
            "These tricks are legal both in the order played and with a column for each seat, and "
            'the two differ. Add [Order "played"] or [Order "columns"] above Play.',
        )
    return readings[0]


def _draft(tags: list[Tag], rules: Rules) -> Draft:
    def word(name: str, parse: Callable[[str], Value]) -> Given[Value] | None:
        if not (tag := first(tags, name)):
            return None
        with on_line(tag.line):
            return Given(parse(tag.value), name, tag.line)

    def cards(name: str) -> Given[Held] | None:
        if not (tag := first(tags, name)):
            return None
        text = tag.value.rpartition(":")[2] if name == "Buried" else tag.value
        return Given(cards_in(tag, text, rules), name, tag.line)

    def by_seat(name: str) -> list[Given[tuple[int, Held]]]:
        known = (tag for tag in tags if tag.name == name and tag.value not in ("", "?"))
        given = [(tag, *seat_and_rest(tag, rules)) for tag in known]
        return [Given((at, cards_in(tag, text, rules)), name, tag.line) for tag, at, text in given]

    if not (deal := first(tags, "Deal")):
        raise refusal(tags[0].line, 'This hand has no cards. Add [Deal "S:..."], with yours.')
    auction, play = first(tags, "Auction"), first(tags, "Play")
    told = Draft(
        rules,
        0,
        seat_names(rules),
        upcard=cards("Upcard"),
        stock=cards("Stock"),
        kitty=cards("Kitty"),
        trump=word("Trump", parse_suit),
        buried=cards("Buried"),
        passed=by_seat("Passed"),
        melds=by_seat("Meld"),
        outcome=word("Outcome", lambda text: look_up("outcome", text, filter(None, OUTCOMES))),
        play=word("Play", lambda text: parse_seat(text, rules) if text else None),
        tricks=read_tricks(play, rules) if play else [],
    )
    if not auction and (ending := _as_an_ending(told, deal, first(tags, "Score"))):
        return ending
    hands, dealer = Given(dealt_hands(deal, rules), "Deal", deal.line), dealer_in(tags, rules)
    if not (rules.has_auction or first(tags, "Upcard") or first(tags, "Auction")):
        raise refusal(tags[0].line, 'The upcard is not given. Add [Upcard "QH"], say.')
    totals, hands_left = standing_in(tags, rules)
    if auction and not rules.has_auction:
        mend = 'Name the game, as in [Game "partnership"].'
        raise refusal(auction.line, f"Auction is given, but two-handed has none. {mend}")
    calls = [Given(call, "Auction", line) for call, line in read_auction(auction, rules)]
    return replace(
        told, dealer=dealer, hands=hands, totals=totals, hands_left=hands_left, calls=calls
    )


def _as_an_ending(draft: Draft, deal: Tag, score: Tag | None) -> Draft | None:
    """The draft of a record with no auction, if it starts in the middle of the play.

    In two-handed it does if it has no upcard, or if both hands are given and short.
    """
    rules, upcard = draft.rules, draft.upcard
    if not (draft.play and (draft.trump or upcard)):
        return None
    hands = dealt_hands(deal, rules, whole=False)
    sizes = {len(hand or ()) for hand in hands}
    if upcard and (rules.has_auction or len(sizes) > 1 or max(sizes) >= rules.hand_size):
        return None
    if len(sizes := sizes - {0}) != 1 or max(sizes) > rules.hand_size:
        raise refusal(
            deal.line,
            "In a record that starts in the middle of the play, each hand that is given has the "
            f"same number of cards, up to {rules.hand_size}. Give them as they were before a lead.",
        )
    if draft.play.value is None:
        raise refusal(draft.play.line, 'Say who leads, as in [Play "S"].')
    if score:
        raise refusal(score.line, "Score is given, but only the tricks to come are priced.")
    trump = draft.trump
    if upcard:
        [turned] = of_size(upcard, upcard.value, 1)
        trump = trump or Given(turned[1], "Upcard", upcard.line)
        refuse_any([trump] * (trump.value != turned[1]), "the upcard is of another suit.")
    return replace(
        draft,
        hands=Given(hands, "Deal", deal.line),
        trump=trump,
        first_trick=rules.tricks + 1 - max(sizes),
        is_ending=True,
    )
