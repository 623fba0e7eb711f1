"""Play hands a step at a time, and write down everything that happens."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any, NamedTuple

import numpy as np

from pinochle_sim.cards.names import CARDS, SUITS, in_order
from pinochle_sim.cards.sets import Cards, Melds
from pinochle_sim.engine.dealing import Dealing
from pinochle_sim.engine.outcomes import Hands
from pinochle_sim.engine.program import Program
from pinochle_sim.engine.table import Table
from pinochle_sim.games.bidding import chosen_bid
from pinochle_sim.games.laying import DECLINE, biggest_value, cards_of
from pinochle_sim.games.tricks import last_resort
from pinochle_sim.games.two_handed import TOP_OF_STOCK, UPCARD, chosen_meld, score_dix
from pinochle_sim.model.layout import LANES, Cells
from pinochle_sim.model.script import Stage, Step
from pinochle_sim.model.state import REPORTED, Deal
from pinochle_sim.rules.house import Rules

Record = dict[str, Any]
SUIT_BITS = [Cards.of(card for card in CARDS if card[1] == suit).bits for suit in SUITS]


class _Choice(NamedTuple):
    """One lane's decision, with its sets as bits."""

    seat: int
    offer: int
    left: int  # once the tips have spoken
    trump: int


def record_hands(
    program: Program, dealing: Dealing, deals: Sequence[int], totals: Cells | None = None
) -> list[Record]:
    """The record of each deal, as `replay --json` prints it, but for its rotation."""
    records: list[Record] = []
    for start in range(0, len(deals), LANES):
        batch = slice(start, start + LANES)
        table = Table(program.rules)
        table.deal(dealing, deals[batch], None if totals is None else totals[:, batch])
        lanes = [table.lane(lane) for lane in range(table.lanes)]
        noted = [_as_dealt(*pair, program.rules) for pair in zip(deals[batch], lanes, strict=True)]
        while table.step < len(program.script):
            _record_step(table, program, lanes, noted)
        hands = Hands(program.rules, np.array(deals[batch]), table.cells[REPORTED])
        for lane, record in enumerate(noted):
            _conclude(record, hands, lane)
        records += noted
    return records


def _as_dealt(number: int, deal: Deal, rules: Rules) -> Record:
    pack = [_card(card) for card in list(deal.pack)[: len(rules.pack)]]
    size = rules.hand_size
    hands = [in_order(pack[seat * size :][:size]) for seat in range(rules.seats)]
    record: Record = {"deal": int(number), "dealer": deal.dealer, "trump": None, "hands": hands}
    if not rules.has_auction:
        record |= {"upcard": pack[UPCARD], "stock": pack[TOP_OF_STOCK:UPCARD]}
    else:
        record |= {"bids": [], "bidder": None, "bid": None}
    if rules.kitty_size:
        record |= {"kitty": pack[-rules.kitty_size :], "buried": []}
    if rules.game == "partnership":
        record["passed"] = [[], []]
    return record | {"tricks": [], "decisions": []}


def _record_step(table: Table, program: Program, lanes: list[Deal], noted: list[Record]) -> None:
    step = program.script[table.step]
    if step.decision:
        offers, deciders = _decide(table, program, step)
        # A field is far quicker to read across the lanes than deal by deal.
        seats, choices, trumps = (
            table.field(name)[0].tolist() for name in ("turn", "choices", "trump")
        )
        holdings = table.field("hand").T.tolist()
        for lane in (lane for lane, offer in enumerate(offers) if offer):
            choice = _Choice(seats[lane], offers[lane], choices[lane], trumps[lane])
            decision = _note_decision(noted[lane], lanes[lane], step, choice)
            why = {"tip": deciders[lane], "holding": _listed(*holdings[lane])}
            noted[lane]["decisions"].append(decision | why)
    elif step.kernel is score_dix:
        before = [(deal.meld[deal.leader], deal.upcard) for deal in lanes]
        table.advance(program)
        for deal, record, (meld, upcard) in zip(lanes, noted, before, strict=True):
            gained = _card(upcard) if upcard != deal.upcard else None
            if gained or deal.meld[deal.leader] > meld:
                points = deal.meld[deal.leader] - meld
                record["tricks"][-1]["dix"] = {"points": points, "exchanged_for": gained}
    else:
        table.advance(program)
        if program.script[table.step - 2].decision == "play":
            fields = (table.field(name)[0].tolist() for name in ("trump", "winner", "pot"))
            for record, trump, winner, pot in zip(noted, *fields, strict=False):
                if trump:
                    record["tricks"][-1] |= {"winner": winner, "points": pot}


def _decide(table: Table, program: Program, step: Step) -> tuple[list[int], list[str | None]]:
    """Make a decision one tip at a time. Return each lane's offer, and the last tip to tell."""
    start = table.step
    watched = ("choices", "limit", "jump", "lowest_bid")
    choices, limit, jump, lowest = (table.field(name)[0, : table.lanes] for name in watched)

    def state() -> Cells:
        # A bidding tip tells only if it moves the call, not whenever it moves the limit.
        return np.array([choices, np.clip(limit - lowest, -1, np.maximum(jump, 0))])

    def credit(name: str) -> None:
        after = state()
        for lane in (after != before).any(axis=0).nonzero()[0].tolist():
            deciders[lane] = name
        before[:] = after

    table.advance(program, tips=0)
    before, offers = state(), choices.tolist()
    deciders: list[str | None] = [None] * table.lanes
    if step.decision == "bid":
        valuers = [_valuer(program, seat) for seat in range(program.rules.seats)]
        deciders = [valuers[seat] for seat in table.field("turn")[0, : table.lanes].tolist()]
    for place, call in enumerate(program.calls):
        if call.stage in step.stages:
            table.step = start
            table.advance(program, tips=place + 1)
            credit(call.use.tip.name)
    if program.has_chooser and step.decision != "bid":
        table.ask_choosers(program)
        credit("search")
    return offers, deciders


def _valuer(program: Program, seat: int) -> str | None:
    uses = program.lineup[seat % program.rules.sides].in_stage(Stage.VALUE)
    return uses[0].tip.name if uses else None


@cache
def _card(card: Cards) -> str:
    return next(iter(card))


@cache
def _meld(meld: Melds, trump: Cards) -> Record | None:
    if not meld or meld == DECLINE:
        return None
    return {"name": next(iter(meld)).split()[0], "cards": in_order(cards_of(meld, trump))}


@lru_cache(maxsize=2**14)
def _one_suit(*layers: int) -> list[str]:
    return in_order(card for layer in layers for card in Cards(layer))


def _listed(once: int, twice: int = 0, thrice: int = 0, fourfold: int = 0) -> list[str]:
    """A set or a hand in order. Hands seldom recur but their suits do, so those are remembered."""
    cards = []
    for suit in SUIT_BITS:
        cards += _one_suit(once & suit, twice & suit, thrice & suit, fourfold & suit)
    return cards


@lru_cache(maxsize=2**14)
def _chosen_card(left: int, trump: int) -> str:
    return _card(last_resort(Cards(left), Cards(trump)))


def _note_decision(record: Record, deal: Deal, step: Step, choice: _Choice) -> Record:
    """Add what was decided to the record, and return the decision."""
    seat, offer, kind = choice.seat, choice.offer, step.decision
    offered: list[Any]
    chosen: Any
    if kind == "bid":
        offered, chosen = [deal.lowest_bid], chosen_bid(deal) or None
        record["bids"].append({"seat": seat, "bid": chosen})
    elif kind == "trump":
        offered = [suit for suit in SUITS if f"9{suit}" in Cards(offer)]
        chosen = next(suit for suit in SUITS if any(card[1] == suit for card in deal.choices))
    elif kind == "meld":
        offered = [_meld(Melds.of([name]), deal.trump) for name in Melds(offer)]
        chosen = record["tricks"][-1]["meld"] = _meld(chosen_meld(deal), deal.trump)
        record["tricks"][-1]["meld_points"] = biggest_value(chosen_meld(deal), deal.rules)
    else:
        offered, chosen = _listed(offer), _chosen_card(choice.left, choice.trump)
    if kind == "bury":
        record["buried"].append(chosen)
    elif kind == "pass":
        record["passed"][seat == deal.bidder].append(chosen)
    elif kind == "play":
        if step.position == 0:
            melds = {} if "bids" in record else {"meld": None}
            record["tricks"].append({"leader": seat, "cards": [], "winner": None, **melds})
        record["tricks"][-1]["cards"].append(chosen)
    return {"seat": seat, "kind": kind, "offered": offered, "chosen": chosen}


def _conclude(record: Record, hands: Hands, lane: int) -> None:
    suit = hands.suit[lane]
    record["trump"] = SUITS[suit] if suit >= 0 else None
    if hands.rules.has_auction:
        record |= {"bidder": int(hands.bidder[lane]), "bid": int(hands.bid[lane])}
    for name in ("meld", "trick_points", "score"):
        record[name] = getattr(hands, name)[:, lane].tolist()
    record["decisions"] = record.pop("decisions")  # the longest part reads best last
