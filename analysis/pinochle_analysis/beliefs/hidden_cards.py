"""The one model of the hidden cards: deal them at random, and keep the deals that explain the play.

A deal is kept with a chance in proportion to how likely it makes the others' choices, so those that
are kept all count alike. If too few are, the next likeliest make up the number.
"""

import zlib
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import NamedTuple

import numpy as np

from pinochle_analysis.beliefs.likelihood import log_chance_of, read_call
from pinochle_sim.cards.names import CARDS
from pinochle_sim.engine.program import Program
from pinochle_sim.history.bounds import Bounds, counts
from pinochle_sim.history.history import Event, History
from pinochle_sim.history.replaying import dealt, replay
from pinochle_sim.inputs.errors import PinochleError
from pinochle_sim.model.layout import Numbers
from pinochle_sim.model.strategy import Use
from pinochle_sim.play.batch import Batch
from pinochle_sim.play.choices import DECISIONS, PUTTING_AWAY, from_words
from pinochle_sim.play.pricing import Figures
from pinochle_sim.play.sampling import ASIDE, EVEN, Odds
from pinochle_strategies.master.raises import size_matters

AT_ONCE = 2_048
# Deals tried for each one wanted: when choices of cards are weighed, and at most when only calls
# are. A long auction gets fewer, so that no more than CALLS_TRIED calls are weighed for each.
TRIES_IN_PLAY, TRIES, CALLS_TRIED = 2, 48, 160
FEWEST, VERY_FEWEST = 16, 32  # keep at least one in so many of the deals wanted, and so many
SURE = 0.8  # deals that are likelier than this share of all the likelihood are always kept
MOST_MISFITS = 20_000  # further deals to try when the rules would have ended most of them sooner
JUMP_DEALS, RAREST_JUMP = 32_768, 3  # a jump is read only if it is found on so many of those deals
# Deals sifted for the meld that jumps show: for each one wanted, at least, and found for each.
SIFTED, FEWEST_SIFTED, SPARE_SIFTED = 100, 2**16, 4
FITTINGS, ODDS_DEALS = 3, 1_000
SMOOTHING = 0.05  # in cards: added to each count, so that no odds are extreme


class Signal(NamedTuple):
    """A jump that the assumed strategy makes only with meld, counted with no trump."""

    seat: int
    bid: int
    least: int
    most: int | None  # None if it is often made with more


@dataclass(frozen=True)
class Fit:
    """How well the assumed strategy explains the others' calls."""

    tried: int
    matched: int  # the deals on which it would have bid, or passed, as they did
    stretch: int  # the most that its limits are out by, in points in all, on a deal kept
    signals: bool  # whether it would have made the jumps that were read, on most deals kept


class Sample(NamedTuple):
    batch: Batch
    fit: Fit


# What is found out about each deal. UNFIT is 1 if the rules would have ended it sooner.
LOG_CHANCE, DISAGREES, SHORT, UNMEANT, UNFIT, FINDINGS = range(6)


def likeliest(log_chances: Figures, draws: Figures, fewest: int, most: int) -> Numbers:
    """The places of the deals to keep, given an exponential draw for each."""
    priority = log_chances + draws
    enough = min(max(_accepted(log_chances, draws), fewest), most)
    return np.sort(np.argsort(-priority, kind="stable")[:enough])


def _accepted(log_chances: Figures, draws: Figures) -> int:
    """How many deals rejection sampling keeps."""
    chances = np.exp(log_chances - log_chances.max())
    sure = np.quantile(log_chances, SURE, weights=chances, method="inverted_cdf")
    return int(np.count_nonzero(log_chances + draws >= sure))


def fewest_of(wanted: int) -> int:
    """The fewest deals that will do, when hardly any explain the calls."""
    return min(max(wanted // FEWEST, VERY_FEWEST), wanted)


class Beliefs:
    """What one seat can infer at any point of a hand. It holds only what that seat saw."""

    def __init__(self, history: History, seat: int, players: Program, seed: int) -> None:
        self.history, self.seat = history.seen_by(seat), seat
        self.players, self.seed = players, seed
        events = enumerate(self.history.events)
        self._unseen = [at for at, event in events if event.hidden and event.kind in PUTTING_AWAY]

    def sample(self, wanted: int, place: int | None = None, stream: int = 0) -> Sample:
        """Up to so many deals, as they stand just before an event or else at the history's end.

        Each `stream` gives other deals.
        """
        place = len(self.history.events) if place is None else place
        bounds, random = Bounds(self.history.before(place)), self.random(place, stream)
        # After cards are put away unseen, `_odds` stands for all that came before.
        start = max((at + 1 for at in self._unseen if at < place), default=0)
        events = dict(enumerate(bounds.history.events))
        others = [at for at, e in events.items() if at >= start and self._is_anothers_choice(e)]
        calls = [at for at in others if events[at].kind == "bid"]
        tries = max(min(TRIES, CALLS_TRIED // (len(calls) + 1)), TRIES_IN_PLAY)
        drawn = self._drawn(bounds, wanted, random, self._odds if start else EVEN)
        melded = {event.seat for event in events.values() if event.kind == "show"}
        shown = (signal for at, signal in self._signals.items() if at in calls)
        if signals := [signal for signal in shown if signal.seat not in melded]:
            drawn = iter(self._sifted(bounds, wanted, random, signals) or drawn)

        def kept(
            rounds: Iterator[Numbers], places: list[int], tries: int, fewest: int, most: int
        ) -> tuple[Numbers, Fit]:
            return self._kept(bounds, rounds, places, tries * wanted, (fewest, most), random)

        if others == calls:
            deals, fit = kept(drawn, calls, tries, fewest_of(wanted), wanted)
        elif calls and self._bids_by_tips:  # tips' calls may rule out most hands
            some, fit = kept(drawn, calls, tries, fewest_of(wanted), TRIES_IN_PLAY * wanted)
            size = max(len(some) // TRIES_IN_PLAY, fewest_of(wanted))
            deals, _ = kept(iter([some]), others[len(calls) :], TRIES_IN_PLAY, size, wanted)
        else:
            deals, fit = kept(drawn, others, TRIES_IN_PLAY, -(-wanted // 2), wanted)
        return Sample(replay(bounds, deals, unread=self.unread)[0], fit)

    def turns(self) -> list[int]:
        """The places at which the seat had a choice, and the history's end if it has the turn.

        They stop at any burial or pass that it saw and the history leaves out.
        """
        history, gap, places = self.history, self.history.gap_for(self.seat), set[int]()
        end = len(history.events) if gap is None else gap

        def note(batch: Batch, place: int) -> None:
            if history.events[place].seat == self.seat and batch.has_choice.any():
                places.add(place)

        bounds, random = Bounds(history.before(end)), self.random(end)
        deals, _ = self._kept(bounds, self._drawn(bounds, 64, random, EVEN), [], 1, (1, 8), random)
        replay(bounds, deals, note)
        due = history.waiting if gap is None else None
        is_due = due and due.seat == self.seat and due.kind in DECISIONS
        return sorted(places) + [end] * bool(is_due)

    def random(self, place: int, stream: int = 0) -> np.random.Generator:
        """Draws that depend on nothing that the seat had not seen by this place."""
        others = [event for event in self.history.events[:place] if event.seat != self.seat]
        seen = zlib.crc32(repr((self.history.hands, others)).encode())
        return np.random.default_rng([self.seed, stream, seen])

    def _is_anothers_choice(self, event: Event) -> bool:
        return event.kind in DECISIONS and event.seat != self.seat

    @cached_property
    def _bids_by_tips(self) -> bool:
        asked = self.players.calls
        return any(each.stage.is_numeric and isinstance(each.use, Use) for each in asked)

    def _sifted(
        self, bounds: Bounds, wanted: int, random: np.random.Generator, signals: list[Signal]
    ) -> list[Numbers]:
        """Rounds of deals with the meld that some jumps show, which few deals at random have.

        If hardly any have it all, the signals are given up one by one, partner's last.
        """
        signals = sorted(signals, key=lambda each: each.seat != self.seat ^ 2)
        found: list[list[Numbers]] = [[] for _ in signals]  # by how many signals they have
        rounds = self._drawn(bounds, AT_ONCE, random, EVEN)
        for deals in islice(rounds, max(SIFTED * wanted, FEWEST_SIFTED) // AT_ONCE):
            melds, fits = dealt(bounds, deals).field("sure_meld"), np.ones(len(deals), np.bool_)
            for (seat, _, least, most), kept in zip(signals, found, strict=True):
                fits &= (least <= melds[seat]) & (melds[seat] <= (most or np.inf))
                kept += list(deals[fits][: max(SPARE_SIFTED * wanted - len(kept), 0)])
            if len(found[-1]) >= SPARE_SIFTED * wanted:
                break
        enough = next((kept for kept in found[::-1] if len(kept) >= VERY_FEWEST), [])
        return [np.array(enough[at : at + AT_ONCE]) for at in range(0, len(enough), AT_ONCE)]

    def _drawn(
        self, bounds: Bounds, wanted: int, random: np.random.Generator, odds: Odds
    ) -> Iterator[Numbers]:
        """Round after round of deals that keep the rules. There are none if no deal does."""
        while len(deals := bounds.sample(min(TRIES_IN_PLAY * wanted, AT_ONCE), random, odds)):
            yield deals

    def _kept(
        self,
        bounds: Bounds,
        rounds: Iterator[Numbers],
        places: Collection[int],
        most_tried: int,
        sizes: tuple[int, int],
        random: np.random.Generator,
    ) -> tuple[Numbers, Fit]:
        """Between two sizes, the deals that best explain the choices at some places."""
        found, draws, misfits = np.zeros((FINDINGS, 0)), np.zeros(0), 0
        leading, leaders = np.zeros(0, np.int64), np.zeros((0, len(bounds.slots)), np.int64)
        for deals in rounds:
            more = self._weighed(bounds, deals, places)
            fits = more[UNFIT] == 0
            leading = np.append(leading, len(draws) + np.arange(fits.sum()))
            found, misfits = np.hstack([found, more[:, fits]]), misfits + int((~fits).sum())
            draws = np.append(draws, random.exponential(size=fits.sum()))
            # Only the deals that can still be kept are stored.
            best = np.sort(np.argsort(-(found[LOG_CHANCE, leading] + draws[leading]))[: sizes[1]])
            leading, leaders = leading[best], np.vstack([leaders, deals[fits]])[best]
            # A few misfits are not worth another round.
            is_enough = len(draws) and _accepted(found[LOG_CHANCE], draws) >= sizes[1]
            if is_enough or len(draws) >= 0.8 * most_tried or misfits >= MOST_MISFITS:
                break
        if not len(draws):
            raise PinochleError(
                "No deal of the other cards agrees with all that was seen. "
                "Check the cards and the meld, and give any that are left out."
            )
        is_kept = np.isin(leading, likeliest(found[LOG_CHANCE], draws, *sizes))
        kept, matched = found[:, leading[is_kept]], int((found[DISAGREES] == 0).sum())
        is_meant = bool(np.median(kept[UNMEANT]) == 0)
        return leaders[is_kept], Fit(len(draws), matched, int(kept[SHORT].max()), is_meant)

    def _weighed(self, bounds: Bounds, deals: Numbers, places: Collection[int]) -> Figures:
        """What the choices at some places say of each deal, [finding, deal]."""
        found = np.zeros((FINDINGS, len(deals)))

        def weigh(batch: Batch, place: int) -> None:
            if place not in places:
                return
            event = self.history.events[place]
            if event.kind != "bid":
                made = event.cards if event.kind in PUTTING_AWAY else [event.choice]
                choices = [from_words(event.kind, each) for each in made]
                found[LOG_CHANCE] += log_chance_of(batch, self.players, choices)
                return
            call = read_call(batch, self.players, from_words("bid", event.choice))
            found[LOG_CHANCE] += call.log_otherwise if place in self.unread else call.log_chance
            found[DISAGREES] += ~call.agrees
            found[SHORT] += call.short
            found[UNMEANT] += (call.meant == 0) * (self._jumps.get(place) is not None)

        found[UNFIT] = ~replay(bounds, deals, weigh, self.unread)[1]
        return found

    @cached_property
    def _jumps(self) -> dict[int, Numbers | None]:
        """For each jump, by its place, the melds of some hands with which the strategy makes it.

        It is None if the jump is more likely made for another reason, such as to shut others out.
        """
        jumps, lowest = dict[int, Numbers | None](), self.history.rules.lowest_bid_after(0)
        for place, (_, bid) in enumerate(self.history.calls):
            if bid > lowest:
                jumps[place] = self._melds_behind(place, [at for at in jumps if jumps[at] is None])
            lowest = self.history.rules.lowest_bid_after(bid) if bid else lowest
        return jumps

    def _melds_behind(self, place: int, unread: list[int]) -> Numbers | None:
        (seat, bid), bounds = self.history.calls[place], Bounds(self.history.before(place))
        melds, meant, otherwise, random = list[int](), 0.0, 0.0, self.random(place)
        for _ in range(JUMP_DEALS // AT_ONCE):
            batch, fits = replay(bounds, bounds.sample(AT_ONCE, random, EVEN), unread=unread)
            call = read_call(batch, self.players, bid)
            melds += batch.field("sure_meld")[seat, fits & (call.meant > 0)].tolist()
            meant, otherwise = (
                meant + call.meant.sum(),
                otherwise + np.exp(call.log_otherwise).sum(),
            )
            ever_jumps = (batch.advised(self.players) > batch.lowest_bid).any()
            if len(melds) >= VERY_FEWEST or seat == self.seat or not ever_jumps:
                break
        return np.array(melds) if len(melds) >= RAREST_JUMP and meant > otherwise else None

    @cached_property
    def unread(self) -> list[int]:
        """The places of the jumps into whose size no one reads anything."""
        return [place for place, melds in self._jumps.items() if melds is None]

    @property
    def signals(self) -> list[Signal]:
        """The others' jumps that turn out to show meld, to the nearest ten."""
        return list(self._signals.values())

    @cached_property
    def _signals(self) -> dict[int, Signal]:
        rules, found = self.history.rules, {}
        ten = max(round(10 * rules.trick_points / rules.usual_trick_points), 1)
        for place, melds in () if size_matters(rules) else self._jumps.items():
            seat, bid = self.history.calls[place]
            if melds is not None and seat != self.seat and (least := int(melds.min()) // ten * ten):
                is_open = np.mean(melds >= least + ten) > 0.2
                found[place] = Signal(seat, bid, least, None if is_open else least + ten - 1)
        return found

    @cached_property
    def _odds(self) -> Odds:
        """Where cards tend to lie after the calls and an unseen burial or pass.

        Hardly any deal at random explains a whole pass, so weighing would not do. The strategy
        makes it on deals that explain the calls, and these odds are fitted to where cards end up.
        """
        rules, start, end = self.history.rules, self._unseen[0], self._unseen[-1] + 1
        batch = self.sample(ODDS_DEALS, start).batch
        for event in self.history.events[start:end]:
            for _ in range(rules.kitty_size if event.kind == "bury" else rules.pass_cards):
                batch = batch.after(batch.advised(self.players))
        wanted = batch.holdings().mean(axis=1)
        wanted = np.vstack([wanted, counts(rules.pack) - wanted.sum(axis=0)])
        bounds, odds, random = Bounds(self.history.before(end)), EVEN, self.random(end)
        stays = np.array([slot.stays_with for slot in bounds.slots])
        for _ in range(FITTINGS):
            deals = bounds.sample(ODDS_DEALS, random, odds)
            found = np.bincount((stays * len(CARDS) + deals).ravel(), minlength=odds.size)
            mean = found.reshape(ASIDE + 1, -1) / max(len(deals), 1)
            odds = odds * (wanted + SMOOTHING) / (mean + SMOOTHING)
        return odds
