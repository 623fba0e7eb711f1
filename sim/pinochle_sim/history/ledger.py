"""Keep track of the cards while a draft is checked, when some hands may not be known."""

from collections import Counter
from collections.abc import Iterable, Sequence

from pinochle_sim.cards.names import in_order, show_card
from pinochle_sim.history.draft import refusal
from pinochle_sim.rules.house import Rules


class Ledger:
    """Which cards each seat is sure to hold, and which the draft has not placed yet."""

    def __init__(self, rules: Rules, names: Sequence[str]) -> None:
        self.rules, self.names = rules, names
        self.unplaced = Counter(rules.pack)
        self.held = [Counter[str]() for _ in self.names]
        self.is_whole = [False for _ in self.names]
        # By seat: cards that it must lack, each with the play that says so, and its line.
        self._denied: list[dict[str, tuple[str, str]]] = [{} for _ in self.names]

    def place(self, cards: Iterable[str], where: str, deed: str) -> None:
        """Take cards out of those not yet placed. `deed` says where, with {} for the card."""
        for card in cards:
            if not self.unplaced[card]:
                copies = f"{'both' if self.rules.copies == 2 else 'all four'} copies"
                cause = f"{deed.format(show_card(card))}, but {copies} of it are accounted for."
                raise refusal(where, f"{cause} Check for a slip.")
            self.unplaced[card] -= 1

    def must_hold(self, seat: int, cards: Iterable[str], where: str, verb: str) -> None:
        """Check that a seat held these cards, or learn that it did."""
        name, held = self.names[seat], self.held[seat]
        for card in in_order((Counter(cards) - held).elements()):
            if self.is_whole[seat]:
                had = f"held only {held[card]}" if held[card] else "did not hold it"
                raise refusal(where, f"{name} {verb} {show_card(card)}, but {had}.")
            if card in self._denied[seat]:
                earlier, fault = self._denied[seat][card]
                raise refusal(
                    earlier, f"{fault}, and held the {show_card(card)} (see {where.lower()})."
                )
            self.place([card], where, f"{name} {verb} {{}}")
            held[card] += 1

    def must_lack(self, seat: int, cards: Iterable[str], where: str, fault: str) -> None:
        """Check that a seat had none of these cards, now and whenever more of its hand turns up."""
        for card in in_order(cards):
            if self.held[seat][card]:
                raise refusal(where, f"{fault}, and held the {show_card(card)}.")
            self._denied[seat].setdefault(card, (where, fault))

    def give_up(self, seat: int, cards: Iterable[str], where: str, verb: str) -> None:
        self.must_hold(seat, cards, where, verb)
        self.held[seat] -= Counter(cards)

    def receive(self, seat: int, cards: Iterable[str]) -> None:
        self.held[seat].update(cards)
        self.forget_denials(seat)

    def forget_denials(self, seat: int) -> None:
        self._denied[seat].clear()

    def lose_track(self, seat: int) -> None:
        """The seat has parted with cards, and the draft does not say which."""
        self.unplaced += self.held[seat]
        self.held[seat], self.is_whole[seat] = Counter(), False
        self.forget_denials(seat)

    def hand(self, seat: int) -> tuple[str, ...]:
        return tuple(in_order(self.held[seat].elements()))
