"""The auction.

From the dealer's left, each seat bids or passes, and a pass is final. It ends when one bid stands
and all the others have passed. If they all pass without a bid, it is dropped on the dealer.
"""

from collections.abc import Iterator

from pinochle_sim.cards.cardsets import ALL_CARDS, NO_CARDS
from pinochle_sim.cards.sets import helper, small
from pinochle_sim.games.counting import best_gain, meld_without_trump
from pinochle_sim.games.tricks import give_turn, note_choice, whole_pack
from pinochle_sim.model.script import Stage, Step
from pinochle_sim.model.seating import seat_after
from pinochle_sim.model.state import Deal, TableRules
from pinochle_sim.rules.house import HIGHEST_BID, Rules


def auction(rules: Rules) -> Iterator[Step]:
    for seat in range(rules.seats):
        yield Step(pick_up_hand, (Stage.VALUE,), position=seat)
        yield Step(note_value)
    yield Step(open_auction)
    yield Step(offer_bid, (Stage.BID, Stage.JUMP))
    yield Step(bid_or_pass, back=1)
    yield Step(close_auction)


def pick_up_hand(deal: Deal) -> None:
    seat = deal.now.position
    give_turn(deal, seat)
    deal.unplayed = whole_pack(deal.rules)
    deal.sure_meld[seat] = meld_without_trump(deal.hand, deal.rules)
    deal.best_meld[seat] = deal.sure_meld[seat] + best_gain(deal.hand, deal.rules)
    deal.choices, deal.limit = ALL_CARDS, 0
    deal.bidder, deal.lowest_bid = -1, legal_bid_from(deal.rules.first_bid, deal.rules)


def note_value(deal: Deal) -> None:
    deal.value[deal.turn] = deal.limit


def open_auction(deal: Deal) -> None:
    deal.turn = seat_after(deal.dealer, 1, deal.rules)


@helper
def down_to_five(bid: int) -> int:
    return small((bid & 0xFFFFF) // 5 * 5)  # the mask keeps the division in 32 bits


@helper
def legal_bid_from(bid: int, rules: TableRules) -> int:
    """The lowest legal bid that is at least this."""
    return down_to_five(bid + 4) if 0 < rules.steps_of_five_from < bid else bid


@helper
def legal_bid_up_to(bid: int, rules: TableRules) -> int:
    """The highest legal bid that is at most this."""
    in_fives = 0 < rules.steps_of_five_from < bid
    return max(down_to_five(bid), rules.steps_of_five_from) if in_fives else bid


@helper
def auction_is_open(deal: Deal) -> bool:
    return deal.passes < deal.rules.seats - 1


def offer_bid(deal: Deal) -> None:
    give_turn(deal, deal.turn)
    deal.choices = ALL_CARDS if auction_is_open(deal) else NO_CARDS
    deal.lowest_bid = legal_bid_from(max(small(deal.bid + 1), deal.rules.first_bid), deal.rules)
    deal.limit, deal.jump = deal.value[deal.turn], 0


@helper
def chosen_bid(deal: Deal) -> int:
    """The legal bid that a limit and a jump come to, or 0 for a pass."""
    limit = min(deal.limit, HIGHEST_BID)
    wanted = small(min(small(deal.lowest_bid + max(deal.jump, 0)), limit))
    return legal_bid_up_to(wanted, deal.rules) if limit >= deal.lowest_bid else 0


def bid_or_pass(deal: Deal) -> bool:
    seat, speaks = deal.turn, bool(deal.choices)
    bid = small(chosen_bid(deal) * speaks)
    is_first_bid = bid > 0 and deal.bids[seat] == 0
    deal.jumps[seat] += bid - deal.lowest_bid if is_first_bid else 0
    deal.bids[seat] = max(deal.bids[seat], bid)
    is_pass = speaks and bid == 0
    deal.passed[seat] |= is_pass
    deal.passes += is_pass
    deal.bidder = seat if bid else deal.bidder
    deal.bid = max(deal.bid, bid)

    # A lane that has finished must not be marked by the length of its neighbours' auctions.
    trail = deal.trail
    note_choice(deal, bid + 1)
    deal.trail = trail + (deal.trail - trail) * speaks
    deal.calls += speaks
    deal.turn += (next_to_speak(deal) - seat) * speaks
    return auction_is_open(deal)


@helper
def next_to_speak(deal: Deal) -> int:
    seat = seat_after(deal.turn, 1, deal.rules)
    seat = seat_after(seat, deal.passed[seat], deal.rules)
    return seat_after(seat, deal.passed[seat], deal.rules)


def close_auction(deal: Deal) -> None:
    dropped = deal.bid == 0
    deal.bidder = deal.dealer if dropped else deal.bidder
    deal.bid = deal.rules.dropped_bid if dropped else deal.bid
    deal.leader = deal.bidder if deal.rules.bidder_leads else seat_after(deal.dealer, 1, deal.rules)
    deal.lowest_bid = deal.limit = deal.jump = 0
