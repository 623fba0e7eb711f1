"""Whether what you say of a hand can be so, and leaves you something to decide."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from pinochle_analysis.advice.auction import PARTNER, YOU, Auction, Call, read_auction
from pinochle_analysis.advice.known import Discard, Known, after_all, with_trump
from pinochle_sim.cards.names import SUIT_NAMES, show_card
from pinochle_sim.cards.sets import Cards
from pinochle_sim.engine.dealing import Dealing, TypedCards
from pinochle_sim.games.counting import married
from pinochle_sim.inputs.calls import HIGHEST_BID, PASS
from pinochle_sim.inputs.errors import PinochleError, naming
from pinochle_sim.rules.hands import parse_cards
from pinochle_sim.rules.house import Rules

MOST_CALLS = 100  # each is made on every deal that is tried


def check_lead(dealing: Dealing, calls: Sequence[int], suit: str | None, *cards: object) -> None:
    if calls:
        raise PinochleError("two-handed has no auction. Leave out --bids, or check --game.")
    if any(each is not None for each in cards):
        raise PinochleError("No cards are passed in two-handed. Leave out --received and --buried.")
    if not dealing.bottom:
        raise PinochleError(
            "Advice in two-handed needs the upcard, as in --upcard 9H. "
            "For advice on a bid, name the game, as in --game partnership."
        )
    if suit not in (None, dealing.bottom[0][1]):
        raise PinochleError("In two-handed the upcard names trump. Leave out --trump.")
    if dealing.dealer == YOU:
        raise PinochleError("The dealer does not lead first. If you are on lead, use --dealer 1.")


def read_known(
    rules: Rules,
    dealing: Dealing,
    calls: Sequence[int],
    suit: str | None,
    buried: TypedCards | None,
    received: TypedCards | None,
) -> Known:
    """What you know of a hand of an auction game."""
    if 0 < rules.misdeal_nines <= (nines := sum(card[0] == "9" for card in dealing.hand)):
        raise PinochleError(f"By these rules a hand with {nines} nines is a misdeal. Deal again.")
    if len(calls) > MOST_CALLS:
        raise PinochleError(
            f"--bids has {len(calls):,} calls, and advice takes at most {MOST_CALLS}. Leave out "
            "some rounds in which no one passed."
        )
    passed = _read_received(rules, dealing, received, suit)
    auction = _read_calls(rules, dealing, calls, bool(passed))
    _check_something_is_left(rules, auction)
    dealing = replace(dealing, dealer=auction.dealer)
    known = Known(rules, dealing, auction, suit, received=passed)
    marriages = {card[1] for card in married(Cards.of((*dealing.hand, *dealing.bottom)))}
    if passed and rules.marriage_to_name_trump and suit not in marriages:
        raise PinochleError(
            f"By these rules you need a marriage in {SUIT_NAMES[str(suit)]} to have "
            "named them. Check --trump."
        )
    return replace(known, buried=_read_buried(known, buried))


def _read_calls(rules: Rules, dealing: Dealing, calls: Sequence[int], received: bool) -> Auction:
    if not (dealing.bottom or received):
        return read_auction(rules, dealing.dealer, calls)
    flag = "--received" if received else "--kitty"
    if not calls:
        raise PinochleError(f"{flag} needs the auction too. Add --bids, or just your last bid.")
    auction = read_auction(rules, dealing.dealer, calls, YOU)
    you_are_to_pass = rules.pass_cards and not received and auction.bidder == PARTNER
    if not auction.is_over or not (auction.bidder == YOU or you_are_to_pass):
        raise PinochleError(
            f"{flag} is for the bidder, but these calls do not leave the bid with you (seat 0). "
            "Check --bids and --dealer."
        )
    return auction


def _read_received(
    rules: Rules, dealing: Dealing, received: TypedCards | None, suit: str | None
) -> Discard:
    if received is None:
        return ()
    if not rules.pass_cards:
        raise PinochleError(f"No cards are passed in {rules.title}. Leave out --received.")
    with naming("--received"):
        cards = parse_cards(received, rules)
    if len(cards) != rules.pass_cards:
        raise PinochleError(f"--received needs the {rules.pass_cards} passed, not {len(cards)}.")
    for card in Counter(dealing.hand + dealing.bottom + cards) - Counter(rules.pack):
        raise PinochleError(
            f"The hand{', the kitty' * bool(dealing.bottom)} and --received have more copies of "
            f"{show_card(card)} than the pack's {rules.copies}. Change one of them."
        )
    if suit is None:
        raise PinochleError("Cards are passed after trump is named. Add --trump.")
    return cards


def _read_buried(known: Known, buried: TypedCards | None) -> Discard:
    """The cards buried before a pass, in an order in which the rules offer them."""
    rules, dealing = known.rules, known.dealing
    if not (known.received and rules.kitty_size):
        if buried is not None:
            raise PinochleError("--buried goes with --kitty and --received. Leave it out.")
        return ()
    if buried is None or not dealing.bottom:
        raise PinochleError("The kitty is taken before cards are passed. Add --kitty and --buried.")
    with naming("--buried"):
        cards = parse_cards(buried, rules)
    if len(cards) != rules.kitty_size:
        raise PinochleError(f"--buried needs the {rules.kitty_size} buried, not {len(cards)}.")
    for card in Counter(cards) - Counter(dealing.hand + dealing.bottom):
        raise PinochleError(
            f"Your hand and the kitty lack a {show_card(card)} that is in --buried."
        )
    any_deal = replace(known, rules=rules.changed(misdeal_nines=0)).called(np.arange(1))
    batch = with_trump(any_deal, known.trump)
    left, in_turn = list(cards), list[str]()
    while left:
        if not (allowed := [card for card in left if card in Cards(int(batch.legal[0]))]):
            raise PinochleError(
                f"{show_card(left[0])} cannot be buried: aces and trump go only when nothing else "
                "is left. Check --buried and --trump."
            )
        left.remove(allowed[0])
        batch, in_turn = after_all(batch, allowed[:1]), [*in_turn, allowed[0]]
    return tuple(in_turn)


def _check_something_is_left(rules: Rules, auction: Auction) -> None:
    if auction.lowest > HIGHEST_BID and not auction.is_over:
        raise PinochleError(f"No bid can go above {HIGHEST_BID:,}. Check --bids for a slip.")
    must_pass = rules.pass_cards and auction.is_over and auction.bidder == PARTNER
    if auction.you_passed and not must_pass:
        number = auction.calls.index(Call(YOU, PASS)) + 1
        raise PinochleError(
            f"With seat {auction.dealer} dealing, call {number} of --bids is "
            "your own pass, so you have no more to bid. Calls start at the dealer's left; leave "
            "out --dealer if it is your turn."
        )
