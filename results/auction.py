"""What Auction players ask: when to concede, what spades change, and what open places are worth."""

from collections.abc import Iterator

import numpy as np
import polars as pl
from pages import Folder, Page

import pinochle
from pinochle_analysis.experiment.statistics import Estimate, Sums, flat
from pinochle_analysis.render.tables import Section
from pinochle_sim.cards.names import SUITS as SUIT_LETTERS
from pinochle_sim.engine.dealing import Dealing
from pinochle_sim.engine.program import Program
from pinochle_sim.model.formula import term
from pinochle_sim.play.batch import Batch
from pinochle_sim.play.choices import PASS
from pinochle_sim.play.evaluating import evaluate
from pinochle_sim.runner.match import shards
from pinochle_strategies.vocabulary.arithmetic import SUITS
from pinochle_strategies.vocabulary.conditions import LIKELY_TRICKS, likely_tricks
from pinochle_strategies.vocabulary.melds import OPEN_PLACES, SURE_MELD, gain_as_trump

GAME, AT_ONCE = "auction", 4096
PLAY_ON, THROW_IN = 0, 1
# Master alone names any suit for a hand that it means to concede, which would hide such hands.
MEANING_TO_PLAY = "master+weigh-length-and-meld+keep-meld"
# Playing wins 1 or pays 2, against paying 1 to concede. In spades it wins 2 or pays 4.
EVEN_CHANCE, EVEN_IN_SPADES = 1 / 3, 1 / 2
FEWEST_TRICKS, MOST_TRICKS, MOST_PLACES = 2, 8, 5  # the rarer hands are pooled with these
PER_TRICK, BAND = 20, 20
BIDS, COUNTS = (300, 350), range(160, 380, BAND)
ENOUGH_HANDS = 30  # to show a figure


def _batches(program: Program, seed: int, deals: range) -> Iterator[Batch]:
    for some in shards(len(deals), AT_ONCE, deals.start):
        yield Batch.dealt(program.rules, Dealing(seed), some)


def _won(batch: Batch, program: Program, choice: int | None = None) -> np.ndarray:
    """The units of the seat to act, after that choice or its own."""
    hands = batch.play_on(program, None if choice is None else np.full(len(batch), choice))
    return hands.score[batch.seat, np.arange(len(batch))]


def contracts(program: Program, seed: int, deals: range) -> pl.DataFrame:
    """Each contract whose bidder could choose, both played out and conceded."""
    frames = []
    for dealt in _batches(program, seed, deals):
        batch = dealt.until(program, lambda each: each.decision == "throw-in")
        batch = batch.take(batch.asked)
        played, bidder = batch.play_on(program, np.full(len(batch), PLAY_ON)), batch.seat
        his = bidder, np.arange(len(batch))
        columns = {
            "tricks": evaluate(batch, [LIKELY_TRICKS])[0].clip(FEWEST_TRICKS, MOST_TRICKS),
            "need": played.bid - played.meld[his] - batch.field("buried_points"),
            "made": played.is_made,
            "spades": played.suit == SUIT_LETTERS.index("S"),
            "concedes": batch.decide(program) == THROW_IN,
            "played": played.score[his],
            "conceded": _won(batch, program, THROW_IN),
        }
        frames.append(pl.DataFrame(columns))
    return pl.concat(frames)


def openings(program: Program, seed: int, deals: range) -> pl.DataFrame:
    """Each dealer to whom both have passed, with what each of BIDS would win him."""
    by_suit = [term(fact, suit) for fact in (gain_as_trump, likely_tricks) for suit in SUITS]
    frames = []
    for batch in _batches(program, seed, deals):
        for _ in range(2):
            batch = batch.take(batch.decide(program) == PASS).after(PASS)
        places, meld, *facts = evaluate(batch, [OPEN_PLACES, SURE_MELD, *by_suit])
        count = meld + (np.array(facts[:4]) + PER_TRICK * np.array(facts[4:])).max(axis=0)
        columns = {"places": places.clip(0, MOST_PLACES), "count": count // BAND * BAND}
        frames.append(pl.DataFrame(columns | {str(bid): _won(batch, program, bid) for bid in BIDS}))
    return pl.concat(frames)


def _mean(figures: pl.Series) -> Estimate:
    return Sums.of(figures.to_numpy()).mean()


def _share(truths: pl.Series) -> Estimate:
    return Sums.of(truths.to_numpy().astype(np.int8)).share()


def _pooled(number: int, least: int, most: int) -> str:
    return f"{number}{' or fewer' * (number == least > 0)}{' or more' * (number == most)}"


def _most_to_play_for(seen: pl.DataFrame, chance: float) -> int:
    """The need, in tens, up to which playing these contracts beat that chance by most."""
    surplus = (pl.col("made") - chance).sum()
    return max(
        range(0, 251, 10), key=lambda n: seen.filter(pl.col("need") <= n).select(surplus).item()
    )


def conceding(folder: Folder, page: Page, seen: pl.DataFrame, fresh: pl.DataFrame) -> None:
    page.heading("When should I concede?")
    page.say(
        "Play on if you will make it more than one time in three: then playing costs less than "
        "the single bete. Take your meld and the points that you buried from your bid, and "
        "concede if you still need more than this. The chance shown is in the last ten points "
        "before that limit, for a bidder who names trump by length and meld, and keeps his meld."
    )
    rows, limits = [], {}
    for (tricks,), some in sorted(seen.partition_by("tricks", as_dict=True).items()):
        rows.append([_pooled(tricks, FEWEST_TRICKS, MOST_TRICKS)])
        for chance in (EVEN_CHANCE, EVEN_IN_SPADES):
            most = limits[tricks, chance] = _most_to_play_for(some, chance)
            made = _share(some.filter(pl.col("need").is_between(most - 9, most))["made"])
            rows[-1] += [str(most), made.text(percent=True)]
            about = {"likely_tricks": tricks, "even_chance": chance, "most_needed": most}
            folder.keep("conceding", GAME, [about | flat("made", made)])
    columns = ["Likely tricks", "Play for up to", "Chance", "In spades, up to", "Chance"]
    page.show(Section("", columns, rows))

    usual = {tricks: most for (tricks, chance), most in limits.items() if chance == EVEN_CHANCE}
    is_too_much = pl.col("need") > pl.col("tricks").replace_strict(usual, default=0)
    saving = pl.col("conceded") - pl.col("played")
    saved = fresh.select(table=saving * is_too_much, master=saving * pl.col("concedes"))
    page.say(
        f"On {len(fresh):,} other contracts, conceding by the first column saved "
        f"{_mean(saved['table']).text()} units a contract over never conceding. Master, which "
        f"weighs all its cards, saved {_mean(saved['master']).text()}, and conceded "
        f"{_share(fresh['concedes']).text(percent=True)} of them."
    )


def spades(page: Page, masters: pl.DataFrame) -> None:
    page.heading("How do spades change that?")
    conceded, played = (masters.filter(concedes=each)["spades"] for each in (True, False))
    page.say(
        "Once spades are named they change nothing here, since they double a concession too. But "
        "you name trump after seeing the kitty, so you can always concede in another suit and "
        "pay singly. Against that, spades win 2 or pay 4, and need an even chance: use the "
        "table's spade column. So too at a table that never doubles a concession.",
        f"Master names spades in {_share(played).text(percent=True)} of the hands that it plays, "
        f"and in {_share(conceded).text(percent=True)} of those that it concedes.",
    )


def _places_needed(gains: dict[int, Estimate]) -> str:
    """The fewest places that show a clear gain, where no more of them show a loss."""
    for places, gain in gains.items():
        if gain.low > 0 and all(gains[more].value > 0 for more in gains if more > places):
            return _pooled(places, 0, places) if places else "any"
    return "no" if gains else "-"


def open_places(folder: Folder, page: Page, hands: pl.DataFrame) -> None:
    page.heading("How many open places justify 300, or 350?")
    page.say(
        f"Count your meld in your best suit, and {PER_TRICK} for each likely trick. An open place "
        "is a card that would complete a run, an around or a pinochle. You deal, both have "
        "passed, and a pass would cost you nothing. These are the places with which a bid "
        "clearly wins, when you concede where master would."
    )
    low, high = (pl.col(str(bid)) for bid in BIDS)
    questions = {"To bid 300": low, "To bid 350": high, "To prefer 350 to 300": high - low}
    needed = {count: [f"{count} to {count + BAND - 10}"] for count in COUNTS}
    tables = []
    for title, gain in questions.items():
        rows = []
        for count in COUNTS:
            gains = {}
            for places in range(MOST_PLACES + 1):
                if len(some := hands.filter(count=count, places=places)) >= ENOUGH_HANDS:
                    gains[places] = _mean(some.select(gain).to_series())
                    about = {"question": title, "count": count, "places": places}
                    folder.keep("open_places", GAME, [about | flat("units", gains[places])])
            needed[count].append(_places_needed(gains))
            shown = {places: each.text(signed=True, short=True) for places, each in gains.items()}
            rows.append([needed[count][0], *(shown.get(n, "-") for n in range(MOST_PLACES + 1))])
        by_places = (_pooled(places, 0, MOST_PLACES) for places in range(MOST_PLACES + 1))
        tables.append(Section(title, ["Your count", *by_places], rows))
    page.show(Section("", ["Your count", *questions], list(needed.values())))
    page.fold("Units gained a hand, by the number of open places", tables)


def auction_page(folder: Folder, deals: int, seed: int) -> None:
    """Each table is from so many deals. The rule for conceding is tried on half as many more."""
    page, rules = folder.page(GAME, "Auction Pinochle"), pinochle.rules(GAME)
    master, playing = (
        Program(rules, [pinochle.strategy(name, game=rules)] * rules.sides)
        for name in ("master", MEANING_TO_PLAY)
    )
    page.blocks.append(
        f"`master` holds all three seats, under [the rules of `{GAME}`](../docs/rules.md#stakes). "
        "A likely trick is an ace, a ten behind both aces, or a trump beyond the fourth. Units "
        "are what the bidder wins from both opponents together. Each ± or bracket is a 95% "
        f"interval, and each table is from {deals:,} deals with seed {seed}."
    )
    seen, fresh = range(deals), range(deals, deals * 3 // 2)
    conceding(folder, page, contracts(playing, seed, seen), contracts(playing, seed, fresh))
    spades(page, contracts(master, seed, fresh))
    open_places(folder, page, openings(master, seed, seen))
