"""Write down everything that happens in some hands, as `replay --json` prints it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import pairwise
from typing import Any

import numpy as np

from pinochle_sim.cards.cardsets import CLUBS, DIAMONDS, HEARTS, SPADES
from pinochle_sim.cards.names import CARDS, RANK_NAMES, SUITS, in_order
from pinochle_sim.cards.sets import Cards, Melds
from pinochle_sim.engine.dealing import Dealing
from pinochle_sim.engine.program import Program
from pinochle_sim.games.laying import cards_of
from pinochle_sim.games.two_handed import TOP_OF_STOCK, UPCARD
from pinochle_sim.model.layout import Cells, Numbers
from pinochle_sim.model.state import OUTCOMES
from pinochle_sim.model.strategy import Network
from pinochle_sim.play.batch import Batch, Mask
from pinochle_sim.play.choices import NO_CHOICE, NO_MELD, in_words, listed, lowest_place
from pinochle_sim.play.hands import batches
from pinochle_sim.play.reasons import reasons

Record = dict[str, Any]
SUIT_BITS = [suit.bits for suit in (SPADES, HEARTS, DIAMONDS, CLUBS)]


def record_hands(
    program: Program,
    dealing: Dealing,
    deals: Sequence[int],
    totals: Cells | None = None,
    card: Program | None = None,
) -> list[Record]:
    """The record of each deal, but for its rotation.

    A network's choice is explained by a tip of the `card`, where that would make the same one.
    """
    return [
        record
        for _, batch in batches(program.rules, dealing, deals, totals)
        for record in records_of(batch, batch.turns(program), program, card)
    ]


def records_of(
    first: Batch,
    turns: Iterable[tuple[Batch, Numbers]],
    program: Program | None = None,
    card: Program | None = None,
) -> list[Record]:
    """The records of hands from their first decision, as far as `turns` goes.

    With the program that played them, each choice has its reason.
    """
    records, last = _as_dealt(first), first
    for (batch, choices), (last, _) in pairwise(turns):
        if not batch.legal.any():
            continue
        _note_decisions(records, batch, choices, program)
        if card:
            _note_card_tips(records, batch, choices, card)
        if batch.decision == "play" and batch.position == batch.rules.seats - 1:
            _note_tricks(records, batch, last)
        elif batch.decision == "meld":
            gained = (last.field("meld") - batch.field("meld")).sum(axis=0).tolist()
            for hand in np.flatnonzero(batch.asked):
                records[hand]["tricks"][-1]["meld_points"] = gained[hand]
    _conclude(records, last)
    return records


def _as_dealt(batch: Batch) -> list[Record]:
    """Each hand's record before anyone has chosen: the cards, the dealer and the game's score."""
    rules, size, records = batch.rules, batch.rules.hand_size, list[Record]()
    packs = lowest_place(batch.field("pack")[: len(rules.pack)]).T.tolist()
    standings = batch.field("totals")[: rules.sides].T.tolist(), batch.field("hands_left").tolist()
    for deal, dealer, places, totals, hands_left in zip(
        batch.deals, batch.field("dealer"), packs, *standings, strict=True
    ):
        pack = [CARDS[place] for place in places]
        hands = [in_order(pack[seat * size :][:size]) for seat in range(rules.seats)]
        record: Record = {"deal": int(deal), "dealer": int(dealer), "trump": None, "hands": hands}
        if not rules.has_auction:
            record |= {"upcard": pack[UPCARD], "stock": pack[TOP_OF_STOCK:UPCARD]}
        else:
            record |= {"bids": [], "bidder": None, "bid": None}
        if rules.kitty_size:
            record |= {"kitty": pack[-rules.kitty_size :], "buried": []}
        if rules.game == "partnership" or rules.pass_cards:
            record["passed"] = [[], []]
        if hands_left or any(totals):
            record |= {"totals": totals, "hands_left": hands_left}
        records.append(record | {"tricks": [], "decisions": []})
    return records


@cache
def _meld(choice: int, trump: int) -> tuple[str, list[str]]:
    meld = Melds(1 << choice)
    return Melds.MEMBERS[choice].split()[0], in_order(cards_of(meld, Cards(trump)))


def _as_json(decision: str, choice: int, trump: int) -> Any:
    """A choice as the JSON gives it: in words, or for a meld its name and its cards."""
    if decision != "meld" or choice == NO_MELD:
        return in_words(decision, choice)
    name, cards = _meld(choice, trump)
    return {"name": name, "cards": list(cards)}


@lru_cache(maxsize=2**14)
def _one_suit(*layers: int) -> list[str]:
    return in_order(card for layer in layers for card in Cards(layer))


def held(once: int, twice: int, thrice: int, fourfold: int) -> list[str]:
    """A hand's cards in order. Hands seldom recur but their suits do, so those are remembered."""
    cards = []
    for suit in SUIT_BITS:
        cards += _one_suit(once & suit, twice & suit, thrice & suit, fourfold & suit)
    return cards


def _note_decisions(
    records: list[Record], batch: Batch, choices: Numbers, program: Program | None
) -> None:
    """Add to each record the choice that its seat makes now, with what was offered and why."""
    kind, hands, leads = batch.decision, np.flatnonzero(batch.asked), batch.position == 0
    why = reasons(batch, program)[hands].tolist() if program else [None] * len(hands)
    offers = batch.lowest_bid if kind == "bid" else batch.legal
    columns = np.array([batch.seat, offers, batch.field("trump"), choices])[:, hands].tolist()
    holdings = map(held, *batch.field("hand")[:, hands].tolist())
    for hand, tip, holding, seat, offer, trump, choice in zip(
        hands.tolist(), why, holdings, *columns, strict=True
    ):
        record, chosen = records[hand], _as_json(kind, choice, trump)
        if kind == "bid":
            offered: list[Any] = [offer]
            record["bids"].append({"seat": seat, "bid": chosen})
        elif kind == "meld":
            offered = [_as_json(kind, n, trump) for n in range(NO_MELD + 1) if offer >> n & 1]
            record["tricks"][-1]["meld"] = chosen
        else:
            offered = [*listed(kind, offer)]
        if kind == "play":
            if leads:
                melds = {} if "bids" in record else {"meld": None}
                record["tricks"].append({"leader": seat, "cards": [], "winner": None, **melds})
            record["tricks"][-1]["cards"].append(chosen)
        elif kind == "bury":
            record["buried"].append(chosen)
        elif kind == "pass":
            record["passed"][batch.position >= batch.rules.pass_cards].append(chosen)
        record["decisions"].append(
            {
                "seat": seat,
                "kind": kind,
                "offered": offered,
                "chosen": chosen,
                "tip": tip,
                "holding": holding,
            }
        )
    for network, seats in program.networks(batch.place) if program else ():
        _note_values(records, batch, network, batch.has_choice & (seats >> batch.seat & 1 == 1))


def _note_card_tips(records: list[Record], batch: Batch, choices: Numbers, card: Program) -> None:
    texts = {use.name: use.tip.advice for use in card.lineup[0].uses}
    tips, agrees = reasons(batch, card), batch.advised(card) == choices
    for hand in np.flatnonzero(batch.has_choice).tolist():
        if "values" in (decision := records[hand]["decisions"][-1]):
            decision["card_tip"] = texts.get(tips[hand]) if agrees[hand] else None


def _note_values(records: list[Record], batch: Batch, network: Network, is_its: Mask) -> None:
    """Add to the decisions just noted what a network made of each choice."""
    if not is_its.any():
        return
    options, values = (each.tolist() for each in network.valued(batch))
    trumps = batch.field("trump").tolist()
    for hand in np.flatnonzero(is_its).tolist():
        records[hand]["decisions"][-1]["values"] = [
            {"choice": _as_json(batch.decision, option, trumps[hand]), "value": round(value, 2)}
            for option, value in zip(options[hand], values[hand], strict=True)
            if option != NO_CHOICE
        ]


def _note_tricks(records: list[Record], before: Batch, after: Batch) -> None:
    """What the last card of a trick brought: the trick, and perhaps a dix."""
    worth = {card: before.rules.card_points[RANK_NAMES[card[0]]] for card in CARDS}
    winners = after.field("leader").tolist()
    dixes = (after.field("meld") - before.field("meld")).sum(axis=0).tolist()
    upcards = before.field("upcard")
    is_exchanged = ((upcards != after.field("upcard")) & (after.decision == "meld")).tolist()
    for hand in np.flatnonzero(before.asked).tolist():
        trick = records[hand]["tricks"][-1]
        points = sum(map(worth.__getitem__, trick["cards"]))
        trick |= {"winner": winners[hand], "points": points}
        if dixes[hand] or is_exchanged[hand]:
            gained = CARDS[int(upcards[hand]).bit_length() - 1] if is_exchanged[hand] else None
            trick["dix"] = {"points": dixes[hand], "exchanged_for": gained}


def _conclude(records: list[Record], batch: Batch) -> None:
    """Add what is settled. Until a hand is over it has no outcome and no score."""
    hands = batch.hands()
    by_side = {name: getattr(hands, name).T.tolist() for name in ("meld", "trick_points", "score")}
    suits, bidders, bids = hands.suit.tolist(), hands.bidder.tolist(), hands.bid.tolist()
    for hand, record in enumerate(records):
        record["trump"] = SUITS[suits[hand]] if suits[hand] >= 0 else None
        if bidders[hand] >= 0 and batch.decision != "bid":
            record |= {"bidder": bidders[hand], "bid": bids[hand]}
        record |= {name: figures[hand] if batch.over else None for name, figures in by_side.items()}
        record["outcome"] = OUTCOMES[hands.outcome[hand]] if batch.over else None
        record["decisions"] = record.pop("decisions")  # the longest part reads best last


def held_for_meld(record: Record) -> list[list[str]]:
    """Each seat's cards when an auction game's melds are shown, after any kitty and pass."""
    hands, bidder = [Counter(cards) for cards in record["hands"]], record["bidder"]
    hands[bidder] += Counter(record.get("kitty", ()))
    hands[bidder] -= Counter(record.get("buried", ()))
    for taker, cards in zip((bidder, bidder ^ 2), record.get("passed", ()), strict=False):
        hands[taker] += Counter(cards)
        hands[taker ^ 2] -= Counter(cards)
    return [in_order(hand.elements()) for hand in hands]
