"""Keep track of the cards while a record is checked, when some hands may not be known."""

from collections import Counter
from collections.abc import Iterable

from pinochle_sim.cards.names import in_order, show_card
from pinochle_sim.history.seats import seat_names
from pinochle_sim.history.tags import refusal
from pinochle_sim.rules.house import Rules


class Whereabouts:
    """Which cards each seat is sure to hold, and which the record has not placed yet."""

    def __init__(self, rules: Rules) -> None:
        self.rules, self.names = rules, seat_names(rules)
        self.unplaced = Counter(rules.pack)
        self.held = [Counter[str]() for _ in self.names]
        self.is_whole = [False for _ in self.names]
        # By seat: cards that it must not have, each with the line and the play that say so.
        self._denied: list[dict[str, tuple[int, str]]] = [{} for _ in self.names]

    def place(self, cards: Iterable[str], line: int, deed: str) -> None:
        """Take cards out of those not yet placed. `deed` says where, with {} for the card."""
        for card in cards:
            if not self.unplaced[card]:
                copies = f"{'both' if self.rules.copies == 2 else 'all four'} copies"
                cause = f"{deed.format(show_card(card))}, but {copies} of it are accounted for."
                raise refusal(line, f"{cause} Check for a slip.")
            self.unplaced[card] -= 1

    def must_hold(self, seat: int, cards: Iterable[str], line: int, verb: str) -> None:
        """Check that a seat held these cards, or learn that it did."""
        name, held = self.names[seat], self.held[seat]
        for card in in_order((Counter(cards) - held).elements()):
            if self.is_whole[seat]:
                had = f"held only {held[card]}" if held[card] else "did not hold it"
                raise refusal(line, f"{name} {verb} {show_card(card)}, but {had}.")
            if card in self._denied[seat]:
                earlier, fault = self._denied[seat][card]
                raise refusal(
                    earlier, f"{fault}, and held the {show_card(card)} (see line {line})."
                )
            self.place([card], line, f"{name} {verb} {{}}")
            held[card] += 1

    def must_lack(self, seat: int, cards: Iterable[str], line: int, fault: str) -> None:
        """Check that a seat had none of these cards, now and whenever more of its hand turns up."""
        for card in in_order(cards):
            if self.held[seat][card]:
                raise refusal(line, f"{fault}, and held the {show_card(card)}.")
            self._denied[seat].setdefault(card, (line, fault))

    def give_up(self, seat: int, cards: Iterable[str], line: int, verb: str) -> None:
        self.must_hold(seat, cards, line, verb)
        self.held[seat] -= Counter(cards)

    def receive(self, seat: int, cards: Iterable[str]) -> None:
        self.held[seat].update(cards)
        self._denied[seat].clear()

    def lose_track(self, seat: int) -> None:
        """The seat has parted with cards, and the record does not say which."""
        self.unplaced += self.held[seat]
        self.held[seat], self.is_whole[seat] = Counter(), False
        self._denied[seat].clear()

    def hand(self, seat: int) -> tuple[str, ...]:
        return tuple(in_order(self.held[seat].elements()))
