"""Follow a record through the game's own steps, uncompiled, and refuse what breaks a rule.

The deal holds only the cards that the record has placed so far.
"""

from collections.abc import Callable

import numpy as np

from pinochle_sim.cards.cardsets import NO_CARDS, suits
from pinochle_sim.cards.names import SUIT_NAMES, show_card
from pinochle_sim.cards.sets import Cards, Hand
from pinochle_sim.games import tricks
from pinochle_sim.history.opening import dealer_in, dealt_hands
from pinochle_sim.history.seats import parse_seat, seat_names
from pinochle_sim.history.story import Event, Held
from pinochle_sim.history.tags import Tag, first, on_line, refusal
from pinochle_sim.history.tricks import Trick, read_tricks
from pinochle_sim.history.whereabouts import Whereabouts
from pinochle_sim.model.state import Deal, Now, table_rules
from pinochle_sim.rules.house import Rules


class CutShort(Exception):
    """The record ends here."""

    def __init__(self, waiting: Event) -> None:
        self.waiting = waiting


class Walk:
    """What the games have in common: the deal, and the tricks."""

    def __init__(self, tags: list[Tag], rules: Rules, in_columns: bool) -> None:
        self.tags, self.rules, self.in_columns = tags, rules, in_columns
        self.names, self.cards = seat_names(rules), Whereabouts(rules)
        self.events: list[Event] = []
        self.upcard: str | None = None
        self.knows_score = True
        cells, now = np.zeros(Deal.ROWS, np.int32), Now(np.zeros(Now.ROWS, np.int32))
        self.deal = Deal(cells, table_rules(rules), now)
        if not (tag := self.tag("Deal")):
            raise refusal(tags[0].line, 'This hand has no cards. Add [Deal "S:..."], with yours.')
        self.hands = dealt_hands(tag, rules)
        for seat, hand in enumerate(self.hands):
            self.cards.must_hold(seat, hand or (), tag.line, "was dealt")
            self.cards.is_whole[seat] = hand is not None
        self.deal.dealer = dealer_in(tags, rules)
        self.play = self.tag("Play")
        self.tricks = read_tricks(self.play, rules) if self.play else []

    def follow(self) -> None:
        """Note each event up to the score, or raise CutShort."""
        raise NotImplementedError

    def tag(self, name: str) -> Tag | None:
        return first(self.tags, name)

    def refuse_any(self, names: tuple[str, ...], cause: str) -> None:
        for tag in filter(None, map(self.tag, names)):
            raise refusal(tag.line, f"{tag.name} is given, but {cause}")

    def fill_last_hand(self) -> None:
        """If only one hand is missing, it is the cards that are left."""
        if self.hands.count(None) == 1 and self.cards.unplaced.total() == self.rules.hand_size:
            seat = self.hands.index(None)
            self.cards.must_hold(seat, list(self.cards.unplaced.elements()), 0, "was dealt")
            self.hands[seat], self.cards.is_whole[seat] = self.cards.hand(seat), True

    def run(self, step: Callable[[Deal], object], position: int = 0) -> None:
        self.deal.now.position = position
        step(self.deal)

    def pick_up(self, seat: int) -> None:
        """Give the deal all that a seat is known to hold."""
        self.deal.hands[seat] = Hand.of(self.cards.held[seat].elements())

    def check_first_lead(self) -> int:
        leader = self.deal.leader
        if self.play and self.play.value:
            with on_line(self.play.line):
                named = parse_seat(self.play.value, self.rules)
            if named != leader:
                who = "the bidder" if self.rules.first_lead == "bidder" else "left of the dealer"
                cause = f"{self.names[named]} leads here, but the lead is {self.names[leader]}'s"
                raise refusal(self.play.line, f"{cause}, as {who}. Check the auction.")
        return leader

    def play_trick(self, number: int, first_leader: int, is_free: bool = False) -> Trick:
        """Play a trick, from 1, and collect it. While it `is_free`, any card may be played."""
        deal, seats = self.deal, self.rules.seats
        trick = self.tricks[number - 1] if number <= len(self.tricks) else Trick([])
        cells = trick.as_played((deal.leader - first_leader) % seats * self.in_columns, seats)
        if cells is None or (len(cells) < seats and number < len(self.tricks)):
            raise refusal(trick.line, f"Trick {number} has a dash where a card is due.")
        deal.now.trick = number - 1
        for position in range(seats):
            deal.now.position, deal.turn = position, (deal.leader + position) % seats
            if position == len(cells):
                raise CutShort(Event("play", deal.turn, trick=number))
            card, line = cells[position]
            self._play(str(card), line, number, is_free)
        tricks.collect_trick(deal)
        return trick

    def _play(self, card: str, line: int, number: int, is_free: bool) -> None:
        deal, seat, played = self.deal, self.deal.turn, Cards.of([card])
        self.cards.give_up(seat, [card], line, "played")
        unled = NO_CARDS if played & deal.trump else tricks.duty_to_lead(deal)
        denied = NO_CARDS if is_free else tricks.denied_by(deal, played) if deal.led else unled
        for cards, duty in self._duties(played) if denied else ():
            fault = f"{self.names[seat]} played {show_card(card)} but had to {duty}"
            self.cards.must_lack(seat, denied & cards, line, fault)
        self.events.append(Event("play", seat, card, (card,), number, tuple(denied)))
        self.take_from_table(seat, card)
        tricks.play_card(deal, played)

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

    def played_by(self, seat: int) -> Held:
        return tuple(e.cards[0] for e in self.events if (e.kind, e.seat) == ("play", seat))
