"""Deals of what one seat could not see, weighted by how well they explain the others' choices."""

import zlib
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from pinochle_analysis.advice.auction import hold_auction
from pinochle_analysis.advice.likelihood import log_likelihood, log_likelihood_of_all
from pinochle_analysis.advice.signals import Signal, has_meld_shown, signals_in
from pinochle_analysis.advice.stakes import GameScore
from pinochle_analysis.review.estimates import weights_from
from pinochle_sim.cards.names import CARDS
from pinochle_sim.engine.program import Program
from pinochle_sim.history.bounds import ASIDE, Bounds, counts
from pinochle_sim.history.fitting import Odds, fitting_deals
from pinochle_sim.history.retelling import EVEN, Witness, holdings, retold
from pinochle_sim.history.seats import seat_names
from pinochle_sim.history.story import Story
from pinochle_sim.inputs.errors import PinochleError
from pinochle_sim.play.batch import Batch
from pinochle_sim.play.choices import PUTTING_AWAY, from_words
from pinochle_sim.play.pricing import Figures

MOST_TRIES = 20_000  # deals to try when the rules would have ended most of them sooner
FEWEST_SHOWING = 32  # with fewer deals than this, the meld that jumps show is not counted on
FITTINGS = 3
SMOOTHING = 0.05  # in cards: added to each count, so that no odds are extreme


@dataclass(frozen=True)
class Observer:
    """A seat, with the story as it saw it. Nothing else is here to leak."""

    story: Story
    seat: int
    program: Program  # of `master`, on every side
    deals: int
    seed: int

    @classmethod
    def of(cls, story: Story, seat: int, program: Program, deals: int, seed: int) -> "Observer":
        return cls(story.seen_by(seat), seat, program, deals, seed)

    @cached_property
    def _unseen(self) -> list[int]:
        """The places of the burial and the passes that the seat did not see."""
        events = enumerate(self.story.events)
        return [place for place, event in events if event.hidden and event.kind in PUTTING_AWAY]

    @cached_property
    def score(self) -> GameScore | None:
        """The whole game's, if the record gives it."""
        totals, left = self.story.totals, self.story.hands_left
        return GameScore(totals, left).played_by(self.program) if totals else None

    @cached_property
    def signals(self) -> dict[int, Signal]:
        """The others' bids that show meld, by their places in the story."""
        story = self.story
        places = [place for place, event in enumerate(story.events) if event.kind == "bid"]
        if not places:
            return {}
        bids = [from_words("bid", story.events[place].choice) for place in places]
        shown = signals_in(story.rules, hold_auction(story.rules, story.dealer, bids))
        return {places[each.place]: each for each in shown if each.seat != self.seat}

    def _random(self, place: int) -> np.random.Generator:
        known = self.story.hands, self.story.events[:place]
        return np.random.default_rng([self.seed, zlib.crc32(repr(known).encode())])

    def dealt(
        self, place: int, size: int, odds: Odds = EVEN, witness: Witness = lambda batch, at: 0.0
    ) -> tuple[Batch, Figures]:
        """About so many hands that stand just before an event, and the witness's sums."""
        story, random = self.story.before(place), self._random(place)
        batch, sums = retold(story, size, random, odds, witness)
        if len(sums) < size / 2:
            tries = min(size * size // (len(sums) + 1), max(size, MOST_TRIES))
            batch, sums = retold(story, tries, random, odds, witness)
        if batch is None:
            name = seat_names(story.rules)[self.seat]
            raise PinochleError(
                f"No deal of the other cards agrees with all that {name} saw. "
                "Check the cards and the meld, and give any that are left out."
            )
        return batch, sums

    def worlds(self, place: int) -> tuple[Batch, Figures]:
        """Hands that stand just before an event, and the weight of each."""
        unseen = [at for at in self._unseen if at < place]
        master, start = self.program.lineup[0], max(unseen, default=-1) + 1

        def likelihood(batch: Batch, at: int) -> Figures | float:
            event = self.story.events[at]
            if event.seat == self.seat or at < start or at in self.signals:
                return 0.0
            if event.kind in PUTTING_AWAY:
                return log_likelihood_of_all(batch, master, [*map(CARDS.index, event.cards)])
            return log_likelihood(batch, master, from_words(event.kind, event.choice))

        story, odds = self.story.before(place), self.odds if unseen else EVEN
        melded = {event.seat for event in story.events if event.kind == "show"}
        signals = [s for at, s in self.signals.items() if at < place and s.seat not in melded]
        signals.sort(key=lambda each: each.seat != self.seat ^ 2)  # partner's is given up last
        while signals:
            sieve = partial(has_meld_shown, signals=signals)
            batch, sums = retold(story, self.deals, self._random(place), odds, likelihood, sieve)
            if batch and len(batch) >= FEWEST_SHOWING:
                return batch, weights_from(sums)
            signals.pop()
        batch, sums = self.dealt(place, self.deals, odds, likelihood)
        return batch, weights_from(sums)

    @cached_property
    def odds(self) -> Odds:
        """Where cards tend to lie after the calls and an unseen burial or pass.

        Hardly any deal at random explains a whole pass, so weights would not do. `master` makes
        it on deals weighted by the calls, and these odds are fitted to where the cards end up.
        """
        rules, start, end = self.story.rules, self._unseen[0], self._unseen[-1] + 1
        batch, shares = self.worlds(start)
        for event in self.story.events[start:end]:
            for _ in range(rules.kitty_size if event.kind == "bury" else rules.pass_cards):
                batch = batch.after(batch.advised(self.program))
        wanted = np.einsum("shc,h->sc", holdings(batch), shares)
        wanted = np.vstack([wanted, counts(rules.pack) - wanted.sum(axis=0)])
        bounds, odds, random = Bounds(self.story.before(end)), EVEN, self._random(end)
        stays = np.array([slot.stays_with for slot in bounds.slots])
        for _ in range(FITTINGS):
            deals = fitting_deals(bounds, self.deals, random, odds)
            found = np.bincount((stays * len(CARDS) + deals).ravel(), minlength=odds.size)
            mean = found.reshape(ASIDE + 1, -1) / max(len(deals), 1)
            odds = odds * (wanted + SMOOTHING) / (mean + SMOOTHING)
        return odds
