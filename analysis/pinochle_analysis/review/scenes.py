"""The table at each turn of a hand, for the page to draw."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from pinochle_analysis.review.phrases import by_side, contract, deed, when
from pinochle_sim.cards.names import (
    RANK_NAMES,
    SUIT_NAMES,
    in_order,
    show_card,
    show_cards,
    show_hand,
)
from pinochle_sim.history.history import Event, History
from pinochle_sim.history.seats import seat_names
from pinochle_sim.play.choices import DECISIONS, PUTTING_AWAY

Scene = dict[str, Any]
_DOES = {"pass": "passes", "bury": "buries"}


def scenes(history: History) -> Iterator[Scene]:
    """One for each thing that happens, with the hands as they were just before it; and the last."""
    stage = _Stage(history)
    for place, event in enumerate(history.events):
        stage.prepare(event)
        if said := stage.narration(event):
            yield stage.scene(event, said) | {"place": place}
        stage.apply(event)
    if history.waiting:
        stage.prepare(history.waiting, is_made=False)
    yield stage.scene(history.waiting, "") | {"place": len(history.events)}


def position(history: History, seat: int, place: int) -> str:
    """A seat's cards just before an event, with the calls or the trick that it faces."""
    seen, names = history.seen_by(seat).before(place), seat_names(history.rules)
    *_, scene = scenes(seen)
    assert seen.waiting
    said = [f"{names[seat]} holds {show_hand(scene['hands'][seat].split())}."]
    if seen.waiting.kind == "bid":
        calls = ", ".join(f"{names[each]} {bid or 'pass'}" for each, bid in seen.calls)
        said.append(f"Calls: {calls}." if calls else "No one has called.")
    else:
        said.append(f"{contract(seen) or f'{SUIT_NAMES[str(seen.trump)].title()} are trump'}.")
    if seen.waiting.kind == "play":
        cards = (e for e in seen.events if (e.kind, e.trick) == ("play", seen.waiting.trick))
        trick = ", ".join(f"{names[each.seat]} {show_card(each.cards[0])}" for each in cards)
        said.append(f"The trick so far: {trick}." if trick else f"{names[seat]} is on lead.")
    return " ".join(said)


class _Stage:
    def __init__(self, history: History) -> None:
        self.history, self.names, seats = (
            history,
            seat_names(history.rules),
            range(history.rules.seats),
        )
        self.held = [Counter(hand) for hand in history.hands]  # as far as they are known
        self.sizes = [history.hand_size for _ in seats]
        self.middle = ["" for _ in seats]  # before each seat: a card or a call
        self.trick, self.upcard, self.taken = 0, history.upcard, [0] * history.rules.sides
        self.pot: int | None = None  # the points in a trick not yet collected
        self.trump = history.trump if history.upcard or history.is_ending else None
        self.news: list[str] = []  # what has turned up since the last scene

    def prepare(self, event: Event, is_made: bool = True) -> None:
        if self.trick and (
            event.kind == "dix" or (event.kind == "play" and event.trick != self.trick)
        ):
            self._collect(event.seat)  # whoever acts next has won the trick
        if event.kind in ("trump", "play") and self.trick != (event.trick or None):
            self.middle, self.trick = [""] * len(self.middle), event.trick
        if event.kind in ("bid", "play"):
            call = str(event.choice or "Pass") if is_made else "?"
            self.middle[event.seat] = call
        if event.kind == "trump" and is_made:
            self.trump = str(event.choice)

    def _collect(self, winner: int) -> None:
        if self.pot is not None:
            self.taken[winner % len(self.taken)] += self.pot
            self.news.append(f"{self.names[winner]} won trick {self.trick}.")
        self.pot = None

    def narration(self, event: Event) -> str:
        """What the seat does; nothing for what needs no scene of its own."""
        name = self.names[event.seat]
        if event.kind in PUTTING_AWAY:
            unseen = "unseen" if not event.cards else f"{show_cards(event.cards)} and others"
            is_whole = not event.hidden or len(event.cards) == self.history.rules.kitty_size > 0
            return f"{name} {_DOES[event.kind]} {show_cards(event.cards) if is_whole else unseen}."
        if event.kind not in DECISIONS:
            return ""
        return f"{name} {deed(event.kind, event.choice)}."

    def scene(self, event: Event | None, said: str) -> Scene:
        news, self.news = self.news, []
        hands = [
            " ".join([*in_order(held.elements()), *["?"] * (size - held.total())])
            for held, size in zip(self.held, self.sizes, strict=True)
        ]
        return {
            "when": "The end"
            if not event
            else when(event.kind, event.trick)
            if event.kind in DECISIONS
            else "So far",
            "seat": event and event.seat,
            "said": said,
            "news": " ".join(news),
            "taken": f"In tricks: {by_side(self.history.rules, self.taken)}."
            * bool(event and any(self.taken)),
            "hands": hands,
            "middle": list(self.middle) if event else [""] * len(hands),
            "chosen": list(event.cards) if event else [],
            "trump": self.trump,
            "upcard": self.upcard,
            "is_idle": bool(event and event.kind == "meld" and not event.choice),
        }

    def apply(self, event: Event) -> None:
        seat, cards, name = event.seat, Counter(event.cards), self.names[event.seat]
        rules = self.history.rules
        if event.kind in ("show", "meld", "dix"):
            self.held[seat] |= cards
        if event.kind == "show":
            self.news.append(f"{name} melded {show_cards(event.cards) if cards else 'nothing'}.")
        elif event.kind == "dix" and cards:
            taken = "".join(f" and took the {show_card(card)}" for card in event.gained)
            self.news.append(
                f"{name} scored {'a dix' if cards.total() == 1 else 'two dixes'}{taken}."
            )
            if event.gained:
                self.upcard = event.cards[0]
                self.held[seat] += Counter(event.gained)
                self.held[seat] -= Counter([self.upcard])
        elif event.kind in ("kitty", "draw"):
            gained = event.cards + event.gained
            self.held[seat].update(gained)
            self.sizes[seat] += len(gained) or 1
            self.upcard = None if event.gained else self.upcard
            verb = "found" if event.kind == "kitty" else "drew"
            self.news += [f"{name} {verb} {show_cards(gained)}."] * bool(gained)
        elif event.kind in ("play", *PUTTING_AWAY):
            count = {"play": 1, "bury": rules.kitty_size, "pass": rules.pass_cards}[event.kind]
            self.held[seat] = Counter() if event.hidden else self.held[seat] - cards
            self.sizes[seat] -= count
            if event.kind == "play":
                self.pot = (self.pot or 0) + rules.card_points[RANK_NAMES[event.cards[0][0]]]
            if event.kind == "pass":
                self.held[seat ^ 2] += cards
                self.sizes[seat ^ 2] += count
