"""A typed position as a batch of one hand, reached by running the game's own script uncompiled.

The other hands hold only what they have shown, and each choice before the one in question is
taken from the text.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from pinochle_sim.cards.cardsets import (
    ACES,
    CLUBS,
    DIAMONDS,
    EMPTY_HAND,
    HEARTS,
    JACKS,
    NINES,
    NO_CARDS,
    SPADES,
    TENS,
    count,
    either,
    first,
    plus,
)
from pinochle_sim.cards.names import SUITS, show_card, show_cards
from pinochle_sim.cards.sets import Cards, Hand, Melds
from pinochle_sim.engine.stack import Stack
from pinochle_sim.games import two_handed
from pinochle_sim.games.bidding import chosen_bid
from pinochle_sim.games.laying import NO_MELDS, cards_of
from pinochle_sim.games.scripts import script_of
from pinochle_sim.games.tricks import play_card
from pinochle_sim.history.typed_position import IN_TRICKS, Held, Position
from pinochle_sim.inputs.errors import PinochleError
from pinochle_sim.model.script import Stage, Step
from pinochle_sim.model.state import UNDECIDED
from pinochle_sim.play.batch import Batch
from pinochle_sim.play.uncompiled import run_step

SUIT_SETS = dict(zip(SUITS, (SPADES, HEARTS, DIAMONDS, CLUBS), strict=True))


def batch_at(position: Position) -> Batch:
    """The position, with its choices offered to seat 0."""
    staging = _Staging(position)
    staging.reach()
    if not staging.deal.choices:
        raise PinochleError(f"This hand has nothing to choose at the {position.stage.value} stage.")
    return _batch_of(staging.stack, staging.place - 1, staging.calls)


def _batch_of(stack: Stack, place: int, calls: object) -> Batch:
    stack.tables[:] = stack.tables[:, :, :1].copy()  # spare lanes repeat the last hand
    return Batch(stack, place, np.zeros(1, np.int64), np.array(calls, np.int64).reshape(-1, 2, 1))


def with_an_upcard(position: Position) -> Position:
    """The position, with the lowest trump still out as its upcard if it needs one and has none."""
    rules, stock_lasts = position.rules, position.trick_number <= two_handed.STOCK_TRICKS
    if rules.has_auction or position.upcard or not stock_lasts:
        return position
    if not (trumps := (view := batch_at(position).view(0)).trump & view.unseen):
        raise PinochleError("Every trump is named, but one must be the upcard. Give it as upcard.")
    return replace(position, upcard=next(iter(first(trumps))))


def dealt_out(position: Position) -> Batch:
    """As `batch_at`, with the other hands and any stock dealt from the cards that are not named.

    The other seats meld just what the position says. Cards that are left over are out of play.
    """
    batch, sizes = batch_at(position), _hand_sizes(position)
    if len(position.hand) != sizes[0]:
        raise PinochleError(
            f"To play the position out, your whole hand of {sizes[0]} is needed, and hand has "
            f"{len(position.hand)}."
        )
    deal = batch.stack.deal(0)
    never_melded, seldom_melded = (TENS | NINES) & ~deal.trump, JACKS & ~(deal.trump | DIAMONDS)
    for seat, size in enumerate(sizes[1:], 1):
        held = deal.hands[seat]
        for _ in range(size - count(held)):  # these only tell the redealer the size
            is_left = ~(held.fourfold if position.rules.copies == 4 else held.twice)
            held = plus(held, first(never_melded & is_left or seldom_melded & is_left))
        deal.hands[seat] = held
    if position.tricks_unnamed:
        deal.kitty = Hand.of(())  # or every card that is left over would count as buried
    world = _batch_of(batch.stack, batch.place, batch.calls).redealt(0, 1)
    world.stack.deal(0).luck = position.luck
    return _batch_of(world.stack, batch.place, batch.calls)


def _hand_sizes(position: Position) -> list[int]:
    """How many cards each seat holds, by the rules."""
    rules, size = position.rules, position.rules.hand_size
    if position.stage is Stage.MELD:
        return [size - 1] * rules.seats
    if position.trick_number:
        size = min(size, rules.tricks + 1 - position.trick_number)
        return [size - (seat >= rules.seats - len(position.trick)) for seat in range(rules.seats)]
    sizes = [size] * rules.seats
    if position.stage in (Stage.TRUMP, Stage.BURY):
        sizes[0] += rules.kitty_size - len(position.buried)
    elif position.stage is Stage.PASS:
        sizes[0] += rules.pass_cards * (_bidder(position) == 0) - len(position.passed)
        sizes[2] += size - sizes[0]
    return sizes


def _bidder(position: Position) -> int:
    """Unless told, you are the bidder; but with no extra cards you pass to him."""
    if position.bidder is not None:
        return position.bidder
    held = len(position.hand) + len(position.passed)
    return 2 if position.stage is Stage.PASS and held <= position.rules.hand_size else 0


class _Staging:
    """One deal on its way to a position."""

    def __init__(self, position: Position) -> None:
        self.position, self.rules = position, position.rules
        self.script, self.place = script_of(self.rules), 0
        self.stack, self.calls = Stack.blank(self.rules), list[tuple[int, int]]()
        self.deal = self.stack.deal(0)
        self.trump = SUIT_SETS.get(position.trump or "", NO_CARDS)

    def reach(self) -> Step:
        """Play up to the decision in question, and offer its choices."""
        position, deal = self.position, self.deal
        deal.luck = position.luck
        for side, total in enumerate(position.totals):
            deal.totals[side] = total
        if self.rules.has_auction:
            return self._auction() or self._before_play() or self._tricks()
        deal.dealer = 1 if position.dealer is None else position.dealer
        deal.pack[two_handed.UPCARD] = self.trump & ACES  # names trump and scores no dix
        return self._tricks()

    def run_step(self) -> Step:
        step = self.script[self.place]
        self.place += -step.back if run_step(step, self.deal) else 1
        return step

    def _run_up_to(self, is_there: Callable[[Step], object]) -> Step:
        """Run the steps before the first such one. Decisions on the way choose nothing."""
        while not is_there(self.script[self.place]):
            if self.run_step().decision:
                self.deal.choices = NO_CARDS
        return self.script[self.place]

    def _next_decision(self) -> str | None:
        return self._run_up_to(lambda step: step.decision).decision

    def _offer(self) -> Step:
        """Offer the decision in question, with just the typed cards in hand."""
        hand, shown = Hand.of(self.position.hand), Counter(self.deal.shown[0])
        self.deal.hands[0] = hand
        self.deal.shown[0] = Hand.of((shown & Counter(hand)).elements())
        return self.run_step()

    # The auction games.

    def _dealt_hand(self) -> Hand:
        position = self.position
        mine = [card for seat, card in self._plays() if seat == 0]
        held = Counter([*position.hand, *position.put_aside, *mine])
        return Hand.of(held.elements())

    def _auction(self) -> Step | None:
        position, deal = self.position, self.deal
        deal.dealer = self._dealer()
        deal.hands[0] = self._dealt_hand()
        for place, card in enumerate(position.kitty, len(self.rules.pack) - len(position.kitty)):
            deal.pack[place] = Cards.of([card])
        if position.stage.is_numeric:
            self._call(position.bids or ())
            if self._next_decision() != "bid":
                raise PinochleError("These bids end the auction. Take off the last call.")
            if deal.turn:
                raise PinochleError(f"After these bids it is seat {deal.turn}'s turn, not yours.")
            return self._offer()
        self._call(position.bids or ())
        while self._next_decision() == "bid":
            if position.bids is not None:
                raise PinochleError("These bids leave the auction open. Add the passes.")
            self.run_step()
            deal.limit, deal.jump = deal.lowest_bid * (deal.turn == _bidder(position)), 0
            self.calls.append((deal.turn, deal.limit))
        if position.bidder not in (None, deal.bidder):
            raise PinochleError(f"By these bids seat {deal.bidder} is the bidder.")
        return None

    def _call(self, calls: tuple[int, ...]) -> None:
        for call in calls:
            if self._next_decision() != "bid":
                raise PinochleError("bids goes on after the auction is over.")
            self.run_step()
            self.deal.limit = self.deal.jump = call
            self.calls.append((self.deal.turn, call))
            if chosen_bid(self.deal) != call:
                lowest, fives = self.deal.lowest_bid, self.rules.steps_of_five_from
                steps = f", and bids above {fives} go in fives" if fives else ""
                raise PinochleError(f"{call} is no legal bid: the lowest is {lowest}{steps}.")

    def _dealer(self) -> int:
        """Unless told, whoever makes it your turn to bid, or makes the bidder the one wanted."""
        position, last = self.position, self.rules.seats - 1
        if position.dealer is not None or not position.bids:
            return last if position.dealer is None else position.dealer
        other = _Staging(replace(position, dealer=0))
        other._call(position.bids)
        is_open = other._next_decision() == "bid"
        found, wanted = (other.deal.turn, 0) if is_open else (other.deal.bidder, _bidder(position))
        return (wanted - found) % self.rules.seats

    def _before_play(self) -> Step | None:
        position, deal = self.position, self.deal
        aside: dict[str | None, list[str]] = {
            "bury": [*position.buried],
            "pass": [*position.passed],
        }
        deal.hands[0] = self._dealt_hand()  # the kitty is among the typed cards already
        for seat, melds in position.melds.items():
            deal.hands[seat] = self._together(melds)
        while (decision := self._next_decision()) != "play":
            step = self.run_step()
            if deal.turn == 0 and position.stage in step.stages and not any(aside.values()):
                self.place -= 1
                return self._offer()
            if decision == "trump":
                deal.choices = self.trump
            elif deal.turn == 0 and aside.get(decision):
                deal.choices = Cards.of([aside[decision].pop(0)])
            else:
                deal.choices = NO_CARDS
        if deal.bidder < 0:
            raise PinochleError("These bids leave the hand void, so nothing more is chosen.")
        if any(aside.values()) or position.stage not in IN_TRICKS:
            raise PinochleError(
                f"With seat {deal.bidder} as the bidder, you do not get to name trump or throw in, "
                "or to bury or pass so many cards. Check the bidder and the cards."
            )
        deal.outcome = UNDECIDED  # it was not thrown in, however little the typed cards meld
        return None

    # The tricks.

    def _plays(self) -> Iterator[tuple[int, str]]:
        """Each typed card with its seat. Whoever led a trick won the one before."""
        seats, leader = self.rules.seats, -len(self.position.trick) % self.rules.seats
        led = [(leader, self.position.trick)]
        for trick in reversed(self.position.played):
            deal = Stack.blank(self.rules).deal(0)
            deal.trump = self.trump
            for place, card in enumerate(trick):
                deal.now.position = deal.turn = place
                play_card(deal, Cards.of([card]))
            leader = (leader - deal.winner) % seats
            led.insert(0, (leader, trick))
        return (((first + n) % seats, card) for first, cards in led for n, card in enumerate(cards))

    def _tricks(self) -> Step:
        position, deal, plays = self.position, self.deal, list(self._plays())
        trick, is_meld = position.trick_number - 1, position.stage is Stage.MELD
        self._next_decision()
        deal.upcard = Cards.of([position.upcard] if position.upcard else [])
        deal.leader = plays[0][0] if plays else 0
        goal = ("meld" if is_meld else "play", trick)
        start = ("play", trick + is_meld - len(position.played)) if plays else goal
        self.place = [(step.decision, step.trick) for step in self.script].index(start)
        earlier = len(plays) - len(position.trick)
        self._play(plays[:earlier])
        self._run_up_to(lambda step: (step.decision, step.trick) == goal)
        if not self.rules.has_auction:
            self._lay_melds()
        self._play(plays[earlier:])
        self._next_decision()
        return self._offer()

    def _play(self, plays: list[tuple[int, str]]) -> None:
        for seat, card in plays:
            self._run_up_to(lambda step: step.decision == "play")
            self.run_step()
            if Cards.of([card]) & self.deal.lacks[seat]:
                raise PinochleError(f"Seat {seat} plays {show_card(card)}, having shown none.")
            self.deal.choices = Cards.of([card])
            self.run_step()

    @staticmethod
    def _together(melds: tuple[Held, ...]) -> Hand:
        hand = EMPTY_HAND
        for meld in melds:
            hand = either(hand, Hand.of(meld))
        return hand

    def _lay_melds(self) -> None:
        position, deal, leader = self.position, self.deal, self.deal.leader
        upcard = deal.upcard
        for seat in (1 - leader, leader):  # the leader's last meld is then the last one laid
            deal.leader, deal.last_meld, melds = seat, NO_MELDS, position.melds.get(seat, ())
            for number, cards in enumerate(melds, 1):
                known = position.hand if seat == 0 and len(cards) > 1 else ()
                deal.hands[seat] = self._together((*melds[:number], known))
                self._lay(cards)
        deal.upcard = upcard
        if position.just_melded and not deal.last_meld:
            raise PinochleError(f"just_melded needs a meld for seat {leader}, who leads, in melds.")
        deal.last_meld = deal.last_meld if position.just_melded else NO_MELDS
        if position.trick_number > two_handed.STOCK_TRICKS:
            two_handed.pick_up_melds(deal)

    def _lay(self, cards: Held) -> None:
        deal, wanted = self.deal, Cards.of(cards)
        if wanted == self.trump & NINES:
            deal.upcard = wanted  # so that the dix is shown, not exchanged
            two_handed.score_dix(deal)
            return
        two_handed.offer_melds(deal)
        for meld in (Melds.of([name]) for name in deal.ready):
            if cards_of(meld, self.trump) == wanted:
                deal.choices = Cards(meld.bits)
                two_handed.lay_meld(deal)
                return
        raise PinochleError(
            f"melds: {show_cards(cards)} is no meld that could be laid then. List each meld "
            'singly, in the order laid, as in melds=["KS QS", "QS JD"].'
        )
