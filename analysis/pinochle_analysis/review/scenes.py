"""The table at each turn of a hand, for the page to draw."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from pinochle_analysis.review.phrases import action, by_side, when
from pinochle_sim.cards.names import RANK_NAMES, in_order, show_card, show_cards
from pinochle_sim.history.seats import seat_names
from pinochle_sim.history.story import Event, Story
from pinochle_sim.play.choices import DECISIONS, PUTTING_AWAY

Scene = dict[str, Any]
_DOES = {"pass": "passes", "bury": "buries"}


def scenes(story: Story) -> Iterator[Scene]:
    """One for each thing that happens, with the hands as they were just before it; and the last."""
    stage = _Stage(story)
    for place, event in enumerate(story.events):
        stage.prepare(event)
        if said := stage.narration(event):
            yield stage.scene(event, said) | {"place": place}
        stage.apply(event)
    if story.waiting:
        stage.prepare(story.waiting, is_made=False)
    yield stage.scene(story.waiting, "") | {"place": len(story.events)}


class _Stage:
    def __init__(self, story: Story) -> None:
        self.story, self.names, seats = story, seat_names(story.rules), range(story.rules.seats)
        self.held = [Counter(hand) for hand in story.hands]  # as far as they are known
        self.sizes = [story.rules.hand_size for _ in seats]
        self.middle = ["" for _ in seats]  # before each seat: a card or a call
        self.trick, self.upcard, self.taken = 0, story.upcard, [0] * story.rules.sides
        self.pot: int | None = None  # the points in a trick not yet collected
        self.trump = story.upcard and story.upcard[1]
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
            is_whole = not event.hidden or len(event.cards) == self.story.rules.kitty_size > 0
            return f"{name} {_DOES[event.kind]} {show_cards(event.cards) if is_whole else unseen}."
        if event.kind not in DECISIONS:
            return ""
        verb, _, rest = action(event.kind, event.choice).partition(" ")
        return f"{name} {_DOES.get(verb, verb + 's')} {rest}".strip() + "."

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
            "taken": f"In tricks: {by_side(self.story.rules, self.taken)}."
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
        rules = self.story.rules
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
