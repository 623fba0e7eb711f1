"""Fill the other hands of a typed moment, so that a search can play it out."""

from dataclasses import replace

from pinochle_sim.cards.cardsets import DIAMONDS, JACKS, NINES, TENS, count, first, plus
from pinochle_sim.cards.sets import Hand
from pinochle_sim.games.two_handed import STOCK_TRICKS
from pinochle_sim.history.checking import check
from pinochle_sim.history.draft import Draft
from pinochle_sim.history.history import PARTNER, YOU
from pinochle_sim.history.walk import batch_of_one
from pinochle_sim.inputs.errors import PinochleError
from pinochle_sim.play.batch import Batch


def turn_at(draft: Draft, luck: int) -> Batch:
    """A draft's moment, with its choices offered to seat 0. `luck` seeds the tips' draws."""
    turn = check(draft).turn
    assert turn and draft.now
    if not turn.stack.deal(0).choices:
        raise PinochleError(f"This hand has nothing to choose at the {draft.now.decision} stage.")
    return _with_luck(turn, luck)


def _with_luck(turn: Batch, luck: int) -> Batch:
    turn.stack.deal(0).luck = luck
    return batch_of_one(turn.stack, turn.place, turn.calls)


def with_an_upcard(draft: Draft) -> Draft:
    """The draft, with the lowest trump still out as its upcard if it needs one and has none."""
    assert draft.now
    if draft.rules.has_auction or draft.now.upcard or draft.now.trick > STOCK_TRICKS:
        return draft
    if not (trumps := (view := turn_at(draft, 0).view(0)).trump & view.unseen):
        raise PinochleError("Every trump is named, but one must be the upcard. Give it as upcard.")
    return replace(draft, now=replace(draft.now, upcard=next(iter(first(trumps)))))


def filled_turn_at(draft: Draft, luck: int) -> Batch:
    """As `turn_at`, with the other hands and any stock dealt from the cards that are not named.

    The other seats meld just what the moment says. Cards that are left over are out of play.
    """
    turn = turn_at(draft, luck)
    deal, sizes = turn.stack.deal(0), _hand_sizes(turn)
    if (held := count(deal.hands[YOU])) != sizes[YOU]:
        raise PinochleError(
            f"To play the position out, your whole hand of {sizes[YOU]} is needed, and hand has "
            f"{held}."
        )
    never_melded, seldom_melded = (TENS | NINES) & ~deal.trump, JACKS & ~(deal.trump | DIAMONDS)
    for seat, size in enumerate(sizes[1:], 1):
        hand = deal.hands[seat]
        for _ in range(size - count(hand)):  # these only tell the redealer the size
            is_left = ~(hand.fourfold if draft.rules.copies == 4 else hand.twice)
            hand = plus(hand, first(never_melded & is_left or seldom_melded & is_left))
        deal.hands[seat] = hand
    if draft.first_trick > 1:
        deal.kitty = Hand.of(())  # or every card that is left over would count as buried
    return _with_luck(_with_luck(turn, luck).redealt(0, 1), luck)


def _hand_sizes(turn: Batch) -> list[int]:
    """How many cards each seat holds, by the rules."""
    rules, size = turn.rules, turn.rules.hand_size
    if turn.decision == "meld":
        return [size - 1] * rules.seats
    if turn.decision == "play":
        size = min(size, rules.tricks + 1 - turn.trick)
        return [size - (seat >= rules.seats - turn.position) for seat in range(rules.seats)]
    sizes = [size] * rules.seats
    if turn.decision in ("trump", "bury"):
        sizes[YOU] += rules.kitty_size - turn.position
    elif turn.decision == "pass":
        passing_back = turn.position >= rules.pass_cards
        sizes[YOU] += 2 * rules.pass_cards * passing_back - turn.position
        sizes[PARTNER] += size - sizes[YOU]
    return sizes
