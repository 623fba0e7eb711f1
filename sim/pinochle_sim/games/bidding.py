"""The auction.

From the dealer's left, each seat bids or passes, and a pass is final. It ends when one bid stands
and all the others have passed. If they all pass without a bid, it is dropped on the dealer, or
at some tables he has a turn too, and may leave the hand void. So may a deal with too many nines.
With one bid each, it ends when the dealer has called.
"""

from collections.abc import Iterator

from pinochle_sim.cards.cardsets import ALL_CARDS, NINES, NO_CARDS, count
from pinochle_sim.cards.sets import Cards, helper, small
from pinochle_sim.games.counting import best_gain, meld_without_trump
from pinochle_sim.games.tricks import add_to_one, give_turn, note_choice, whole_pack
from pinochle_sim.inputs.errors import PinochleError
from pinochle_sim.model.script import Stage, Step
from pinochle_sim.model.seating import seat_after
from pinochle_sim.model.state import PASS_CALL, VOID, Deal
from pinochle_sim.rules.bids import bids_up_to, legal_bid_after, legal_bid_from, legal_bid_up_to
from pinochle_sim.rules.house import HIGHEST_BID, MELDS, Rules

LONGEST_AUCTION = 10_000


def auction(rules: Rules) -> Iterator[Step]:
    _refuse_endless(rules)
    for seat in range(rules.seats):
        yield Step(pick_up_hand, (Stage.VALUE,), position=seat)
        yield Step(note_value)
    yield Step(open_auction)
    yield Step(offer_bid, (Stage.BID, Stage.JUMP, Stage.CALL))
    yield Step(bid_or_pass, back=1)
    yield Step(close_auction)


def _refuse_endless(rules: Rules) -> None:
    worth = rules.trick_points + sum(rules.meld_points(meld, 1) for meld in MELDS)
    if (bids := bids_up_to(min(worth, HIGHEST_BID), rules)) > LONGEST_AUCTION:
        raise PinochleError(
            f"One of each meld and all the tricks come to {worth:,} points, which is {bids:,} bids "
            f"from first_bid = {rules.first_bid} with bid_step = {rules.bid_step}. Auctions are "
            f"played only up to {LONGEST_AUCTION:,} such bids. Raise bid_step, or lower the scores."
        )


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
    nines = max(
        max(count(deal.hands[0] & NINES), count(deal.hands[1] & NINES)),
        max(count(deal.hands[2] & NINES), count(deal.hands[3] & NINES)),
    )
    deal.outcome = VOID * (0 < deal.rules.misdeal_nines <= nines)


@helper
def auction_is_open(deal: Deal) -> bool:
    dealer_must_speak = deal.rules.all_pass_redeals & (deal.bid == 0)
    passes_to_end = small(deal.rules.seats - 1 + dealer_must_speak)
    all_have_called = deal.rules.one_bid_each & (deal.calls >= deal.rules.seats)
    return (deal.passes < passes_to_end) & (deal.outcome != VOID) & (not all_have_called)


def offer_bid(deal: Deal) -> None:
    give_turn(deal, deal.turn)
    deal.choices = ALL_CARDS if auction_is_open(deal) else NO_CARDS
    deal.lowest_bid = legal_bid_after(deal.bid, deal.rules)
    deal.limit, deal.jump, deal.call = deal.value[deal.turn], 0, 0


@helper
def is_legal_call(deal: Deal, call: int) -> bool:
    """Whether a number is PASS_CALL, or a bid that may be made now."""
    is_a_bid = (call >= deal.lowest_bid) & (legal_bid_up_to(call, deal.rules) == call)
    return (call == PASS_CALL) | (is_a_bid & (call <= HIGHEST_BID))


@helper
def chosen_bid(deal: Deal) -> int:
    """The bid dictated, or else the one that a limit and a jump come to; 0 for a pass."""
    limit = min(deal.limit, HIGHEST_BID)
    wanted = small(min(small(deal.lowest_bid + max(deal.jump, 0)), limit))
    bid = small(legal_bid_up_to(wanted, deal.rules) if limit >= deal.lowest_bid else 0)
    return max(deal.call, small(0)) if deal.call else bid


def bid_or_pass(deal: Deal) -> bool:
    seat, speaks = deal.turn, bool(deal.choices)
    bid = small(chosen_bid(deal) * speaks)
    is_pass, is_first_bid = speaks & (bid == 0), (bid > 0) & (deal.bids[seat] == 0)
    add_to_one(deal.jumps, seat, small(bid - deal.lowest_bid if is_first_bid else 0))
    add_to_one(deal.first_bids, seat, small(bid if is_first_bid else 0))
    add_to_one(deal.bids, seat, max(small(bid - deal.bids[seat]), small(0)))
    note_pass(deal, is_pass)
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
def note_pass(deal: Deal, is_pass: bool) -> None:
    out = small(deal.seats_out | Cards(is_pass << (deal.turn & 3)).bits)
    deal.passed[0], deal.passed[1] = bool(out & 1), bool(out & 2)
    deal.passed[2], deal.passed[3] = bool(out & 4), bool(out & 8)
    deal.seats_out = out
    deal.passes += is_pass


@helper
def next_to_speak(deal: Deal) -> int:
    twice_round = Cards(deal.seats_out | deal.seats_out << deal.rules.seats)
    next_seat = Cards(2 << (deal.turn & 3))
    skips_one = bool(twice_round & next_seat)
    skips_two = skips_one & bool(twice_round & Cards(next_seat.bits << 1))
    return seat_after(deal.turn, 1 + skips_one + skips_two, deal.rules)


def close_auction(deal: Deal) -> None:
    rules = deal.rules
    is_void = (deal.outcome == VOID) | (deal.passes == rules.seats)
    is_dropped = (deal.bid == 0) & (not is_void)
    deal.outcome = VOID * is_void
    bidder, dealer = deal.bidder, deal.dealer
    deal.bidder = dealer if is_dropped else bidder
    deal.bid += rules.dropped_bid * is_dropped
    bidder_leads = rules.bidder_leads & (not is_void)
    deal.leader = deal.bidder if bidder_leads else seat_after(dealer, 1, rules)
    deal.lowest_bid = deal.limit = deal.jump = 0
