"""The table at each turn of a hand, for a page to draw."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from pinochle_analysis.review.phrases import deed, side_names, when
from pinochle_sim.cards.cardsets import suits
from pinochle_sim.cards.names import RANK_NAMES, in_order, show_card, show_cards
from pinochle_sim.cards.sets import Cards, Melds
from pinochle_sim.games.laying import cards_of
from pinochle_sim.games.tricks import beaters_of
from pinochle_sim.history.history import Event, Held, History
from pinochle_sim.history.seats import seat_names
from pinochle_sim.play.choices import DECISIONS

Scene = dict[str, Any]


def scenes(history: History) -> Iterator[Scene]:
    """One for each thing that happens, and a last one. `place` is among the history's events."""
    table = _Table(history)
    for is_meld, run in groupby(enumerate(history.events), lambda each: each[1].kind == "show"):
        if is_meld:  # everyone's is shown at once
            places, shows = zip(*run, strict=True)
            yield table.meld_shown(shows) | {"place": places[0]}
        for place, event in () if is_meld else run:
            if scene := table.after(event):
                yield scene | {"place": place}
    yield table.waiting_for(history.waiting) | {"place": len(history.events)}


class _Table:
    """The cards and the totals, as far as they are known, as one event follows another."""

    def __init__(self, history: History) -> None:
        self.rules, self.names = history.rules, seat_names(history.rules)
        self.held = [Counter(hand) for hand in history.hands]
        self.sizes = [history.hand_size for _ in self.names]
        self.middle = ["" for _ in self.names]  # before each seat: a card or a call
        self.trick: list[Event] = []
        self.meld, self.tricks = [0] * self.rules.sides, [0] * self.rules.sides
        self.upcard, self.stock = history.upcard, 0
        self.trump = history.trump if history.upcard or history.is_ending else None
        self.news: list[str] = []  # what has turned up since the last scene
        self.drawn: dict[int, Held] = {}  # by seats that have not played since
        if history.upcard:
            self.stock = len(self.rules.pack) - sum(self.sizes) - 1
            if history.upcard[0] == "9":
                self.meld[history.dealer] = dix = self.rules.meld_points("dix", 1)
                self.news.append(f"{self.names[history.dealer]} turned up the dix, for {dix}.")

    def after(self, event: Event) -> Scene | None:
        """Apply an event, and give its scene if it has one of its own."""
        name, seat, cards = self.names[event.seat], event.seat, event.cards
        self.meld[seat % self.rules.sides] += event.points
        if event.kind == "play":
            return self._play(event)
        if event.kind == "bid":
            self.middle[seat] = str(event.choice or "Pass")
        elif event.kind == "trump":
            self.trump, self.middle = str(event.choice), [""] * len(self.names)
        elif event.kind in ("bury", "pass"):
            return self._put_away(event)
        elif event.kind == "kitty":
            self._gain(seat, cards, len(cards))
            return self._scene(event, f"{name} finds {show_cards(cards)} in the kitty.", cards)
        elif event.kind == "draw":
            self._draw(event)
        elif event.kind == "dix" and cards:
            return self._dix(event)
        elif event.kind == "meld" and event.choice:
            self.held[seat] |= Counter(cards)
            laid = tuple(in_order(cards_of(Melds.of([str(event.choice)]), self._trumps)))
            said = f"{name} {deed('meld', event.choice)}, {show_cards(laid)}, for {event.points}."
            return self._scene(event, said, laid)
        if event.kind not in DECISIONS:
            return None
        scene = self._scene(event, f"{name} {deed(event.kind, event.choice)}.")
        return scene | {"is_idle": event.kind == "meld"}

    def meld_shown(self, shows: tuple[Event, ...]) -> Scene:
        for event in shows:
            self.held[event.seat] |= Counter(event.cards)
            self.meld[event.seat % self.rules.sides] += event.points
            cards = f"{event.points}: {show_cards(event.cards)}" if event.cards else "nothing"
            self.news.append(f"{self.names[event.seat]} melds {cards}.")
        return self._scene(None, "The meld is shown.") | {"when": "Meld"}

    def waiting_for(self, due: Event | None) -> Scene:
        """The last scene: the end of the hand, or the turn at which the history stops."""
        if not (due and due.kind == "bid") and not self.trick:
            self.middle = [""] * len(self.names)
        if due and due.kind in ("bid", "play"):
            self.middle[due.seat] = "?"
        return self._scene(due, "")

    @property
    def _trumps(self) -> Cards:
        return suits(Cards.of([f"A{self.trump}"]))

    def _gain(self, seat: int, cards: Held, count: int) -> None:
        self.held[seat].update(cards)
        self.sizes[seat] += count

    def _play(self, event: Event) -> Scene:
        if not self.trick:
            self.middle = [""] * len(self.names)
        self.held[event.seat] -= Counter(event.cards)
        self.sizes[event.seat] -= 1
        self.middle[event.seat], result = event.cards[0], ""
        self.trick.append(event)
        if len(self.trick) == len(self.names):
            winner, is_last = self.trick[0], event.trick == self.rules.tricks
            for each in self.trick[1:]:
                beats = Cards.of(each.cards) & beaters_of(Cards.of(winner.cards), self._trumps)
                winner = each if beats else winner
            points = sum(self.rules.card_points[RANK_NAMES[e.cards[0][0]]] for e in self.trick)
            self.tricks[winner.seat % self.rules.sides] += points + self.rules.last_trick * is_last
            last = f", and {self.rules.last_trick} for the last" * is_last
            result = f"{self.names[winner.seat]} wins the trick, with {points} in it{last}."
            self.trick = []
        said = f"{self.names[event.seat]} {deed('play', event.choice)}."
        scene = self._scene(event, said) | {"result": result}
        self.drawn.pop(event.seat, None)
        return scene

    def _put_away(self, event: Event) -> Scene:
        """The scene has the hand as it was, with the cards that go raised."""
        seat, cards, is_burial = event.seat, event.cards, event.kind == "bury"
        count = self.rules.kitty_size if is_burial else self.rules.pass_cards
        unseen = [f"{count - len(cards)} unseen"] * (len(cards) < count)
        named = " and ".join([show_cards(cards)] * bool(cards) + unseen)
        self.held[seat] |= Counter(cards)
        said = f"{self.names[seat]} {'buries' if is_burial else 'passes'} {named}."
        scene = self._scene(event, said, cards)
        self.held[seat] = Counter() if event.hidden else self.held[seat] - Counter(cards)
        self.sizes[seat] -= count
        if not is_burial:
            self._gain(seat ^ 2, cards, count)
        return scene

    def _dix(self, event: Event) -> Scene:
        seat, dixes = event.seat, "a dix" if len(event.cards) == 1 else "two dixes"
        self.held[seat] |= Counter(event.cards)
        if event.gained:
            self.upcard = event.cards[0]
            self.held[seat] += Counter(event.gained)
            self.held[seat] -= Counter([self.upcard])
        taken = "".join(f", and takes the {show_card(card)}" for card in event.gained)
        said = f"{self.names[seat]} shows {dixes}, for {event.points}{taken}."
        return self._scene(event, said, event.gained or event.cards)

    def _draw(self, event: Event) -> None:
        self.drawn[event.seat] = cards = event.cards + event.gained
        self._gain(event.seat, cards, 1)
        self.upcard, self.stock = (None, 0) if event.gained else (self.upcard, self.stock - 1)
        self.news += [f"{self.names[event.seat]} drew {show_cards(cards)}."] * bool(cards)

    def _scene(self, event: Event | None, said: str, raised: Held = ()) -> Scene:
        news, self.news = self.news, []
        hands = zip(self.held, self.sizes, strict=True)
        return {
            "when": when(event.kind, event.trick) if event else "The end",
            "seat": event and event.seat,
            "said": said,
            "news": news,
            "hands": [[*in_order(held.elements()), *"?" * (n - held.total())] for held, n in hands],
            "middle": list(self.middle),
            "raised": raised,
            "drawn": dict(self.drawn),
            "trump": self.trump,
            "upcard": self.upcard,
            "stock": self.stock,
            "totals": list(zip(side_names(self.rules), self.meld, self.tricks, strict=True)),
        }
