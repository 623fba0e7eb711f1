"""Follow a draft through the game's own script, uncompiled, and refuse what breaks a rule.

The deal holds only the cards that the draft has placed so far, and each choice is the draft's.
"""

from collections import Counter
from collections.abc import Callable

import numpy as np

from pinochle_sim.cards.cardsets import NO_CARDS, suits
from pinochle_sim.cards.names import SUIT_NAMES, show_card
from pinochle_sim.cards.sets import Cards, Hand
from pinochle_sim.engine.stack import Stack
from pinochle_sim.games import tricks
from pinochle_sim.games.scripts import script_of
from pinochle_sim.history.draft import Draft, Moment, refusal
from pinochle_sim.history.history import YOU, Event, Held
from pinochle_sim.history.ledger import Ledger
from pinochle_sim.history.tricks import Trick
from pinochle_sim.model.script import Step
from pinochle_sim.model.state import Deal
from pinochle_sim.play.batch import Batch
from pinochle_sim.play.choices import from_words
from pinochle_sim.play.uncompiled import run_step


class CutShort(Exception):
    """The draft ends here."""

    def __init__(self, waiting: Event) -> None:
        self.waiting = waiting


def at_line(line: int) -> str:
    """Where a trick is written."""
    return f"Line {line}" if line else "The tricks"


class Walk:
    """What the games have in common: the script, the deal, and the tricks."""

    def __init__(self, draft: Draft) -> None:
        self.draft, self.rules, self.now = draft, draft.rules, draft.now
        self.names = draft.names[: self.rules.seats]
        self.cards, self.events = Ledger(self.rules, self.names), list[Event]()
        self.upcard: str | None = None
        self.knows_score = True
        self.script, self.stack = script_of(self.rules), Stack.blank(self.rules)
        self.place = len([*tricks.dealing(self.rules)])  # there is no pack to deal from
        self.deal = self.stack.deal(0)
        self.deal.dealer, self.deal.hands_left = draft.dealer, draft.hands_left
        for side, total in enumerate(draft.totals):
            self.deal.totals[side] = total
        self.hands = list(draft.hands.value if draft.hands else [None] * self.rules.seats)
        for seat, hand in enumerate(self.hands):
            if hand and draft.hands:
                self.cards.must_hold(seat, hand, draft.hands.where, "was dealt")
                self.cards.is_whole[seat] = True

    def follow(self) -> None:
        """Note each event up to the score, or raise CutShort."""
        raise NotImplementedError

    # The script.

    def step(self) -> None:
        step = self.script[self.place]
        self.place += -step.back if run_step(step, self.deal) else 1

    def run_up_to(self, is_there: Callable[[Step], object]) -> None:
        """Run the steps before the first such one. Decisions on the way choose nothing."""
        while not is_there(step := self.script[self.place]):
            self.step()
            if step.decision:
                self.deal.choices = NO_CARDS

    def run_through(self, kernel: Callable[[Deal], object]) -> None:
        self.run_up_to(lambda step: step.kernel is kernel)
        self.step()

    def offer(self, decision: str) -> None:
        self.run_up_to(lambda step: step.decision == decision)
        self.step()

    def choose(self, decision: str, choice: Cards) -> None:
        self.offer(decision)
        self.deal.choices = choice
        self.step()

    # The cards.

    def fill_last_hand(self) -> None:
        """If only one hand is missing, it is the cards that are left."""
        if self.hands.count(None) == 1 and self.cards.unplaced.total() == self.rules.hand_size:
            seat = self.hands.index(None)
            self.cards.must_hold(seat, list(self.cards.unplaced.elements()), "", "was dealt")
            self.hands[seat], self.cards.is_whole[seat] = self.cards.hand(seat), True

    def pick_up(self, seat: int) -> None:
        """Give the deal all that a seat is known to hold."""
        self.deal.hands[seat] = Hand.of(self.cards.held[seat].elements())

    def played_by(self, seat: int) -> Held:
        return tuple(e.cards[0] for e in self.events if (e.kind, e.seat) == ("play", seat))

    # A moment.

    def skip_to(self, decision: str, trick: int) -> None:
        """Go straight to a trick whose past is not known."""
        steps = [(step.decision, step.trick + 1) for step in self.script]
        assert self.draft.play and self.draft.play.value is not None
        self.place, self.deal.leader = steps.index((decision, trick)), self.draft.play.value
        self.events.append(Event("skip", self.deal.leader, trick=trick))

    def arrive(self, now: Moment) -> Batch:
        """The moment's decision, offered to just the cards that it names."""
        for seat, held in (face_up(now) | {YOU: now.hand}).items():
            self.cards.forget_denials(seat)  # a position may be made up to try one point
            self.cards.must_hold(seat, held, "melds" if seat else "hand", "holds")
            self.events.append(Event("hold", seat, cards=held, trick=now.trick))
        self.run_up_to(lambda step: step.decision == now.decision)
        shown = Counter(self.deal.shown[YOU]) & Counter(now.hand)
        self.deal.hands[YOU], self.deal.shown[YOU] = Hand.of(now.hand), Hand.of(shown.elements())
        self.step()
        calls = [(e.seat, from_words("bid", e.choice)) for e in self.events if e.kind == "bid"]
        return batch_of_one(self.stack, self.place - 1, calls)

    # The tricks.

    def play_trick(self, number: int, first_leader: int, is_free: bool = False) -> Trick:
        """Play a trick, from 1, and collect it. While it `is_free`, any card may be played."""
        deal, seats, later = self.deal, self.rules.seats, self.tricks_from(number)
        trick = later[0] if later else Trick([])
        column = (deal.leader - first_leader) % seats * self.draft.in_columns
        cells = trick.as_played(column, seats)
        if cells is None or (len(cells) < seats and later[1:]):
            raise refusal(at_line(trick.line), f"Trick {number} has a dash where a card is due.")
        for position in range(seats):
            if position == len(cells):
                raise CutShort(Event("play", (deal.leader + position) % seats, trick=number))
            self._play(str(cells[position].card), at_line(cells[position].line), number, is_free)
        self.run_through(tricks.collect_trick)
        return trick

    def tricks_from(self, number: int) -> list[Trick]:
        """The draft's tricks from this one on."""
        return list(self.draft.tricks[number - self.draft.first_trick :])

    def _play(self, card: str, where: str, number: int, is_free: bool) -> None:
        self.offer("play")
        deal, seat, played = self.deal, self.deal.turn, Cards.of([card])
        self.cards.give_up(seat, [card], where, "played")
        unled = NO_CARDS if played & deal.trump else tricks.duty_to_lead(deal)
        denied = NO_CARDS if is_free else tricks.denied_by(deal, played) if deal.led else unled
        for cards, duty in self._duties(played) if denied else ():
            fault = f"{self.names[seat]} played {show_card(card)} but had to {duty}"
            self.cards.must_lack(seat, denied & cards, where, fault)
        self.events.append(Event("play", seat, card, (card,), number, tuple(denied)))
        self.take_from_table(seat, card)
        deal.choices = played
        self.step()

    def take_from_table(self, seat: int, card: str) -> None:
        """A two-handed card may have been face up."""

    def _duties(self, played: Cards) -> list[tuple[Cards, str]]:
        """The duties that a card may have shirked, each with the cards that would have met it."""
        deal = self.deal
        if not deal.led:
            return [(deal.trump, "lead trump")]
        [led], [winning], [top] = deal.led, deal.winning_card, deal.top_of_suit
        to_beat = top if played & suits(deal.led) else winning
        return [
            (suits(deal.led) & ~suits(played), f"follow suit in {SUIT_NAMES[led[1]]}"),
            (deal.trump & ~suits(played), f"trump, having no {SUIT_NAMES[led[1]]}"),
            (suits(played), f"beat the {show_card(to_beat)}"),
        ]


def in_melds(*melds: Held) -> Held:
    """The fewest cards that make all these melds, since a card may serve in several."""
    cards = Counter[str]()
    for meld in melds:
        cards |= Counter(meld)
    return tuple(cards.elements())


def face_up(now: Moment) -> dict[int, Held]:
    return {seat: in_melds(*melds) for seat, melds in now.face_up.items()}


def batch_of_one(stack: Stack, place: int, calls: object) -> Batch:
    stack.tables[:] = stack.tables[:, :, :1].copy()  # spare lanes repeat the last hand
    return Batch(stack, place, np.zeros(1, np.int64), np.array(calls, np.int64).reshape(-1, 2, 1))
