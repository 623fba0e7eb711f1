"""The card in a player's words: its lists, in the order of a hand, and how to use them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from pinochle_analysis.card.measuring import LESSONS, CardFigures, Level, Line
from pinochle_analysis.render.phrases import PLAYERS, a_hand, capital, listed, signed
from pinochle_analysis.render.tables import Section
from pinochle_sim.rules.house import Rules
from pinochle_strategies.vocabulary.cards import CARD, CARD_WORDS, RANK_WORDS, THAT_WILL_HOLD
from pinochle_strategies.vocabulary.conditions import IS_OUT
from pinochle_strategies.vocabulary.needs import Moment
from pinochle_strategies.vocabulary.word import Word

HOW_TO_USE = (
    "Go down each list. Where a tip applies, keep only the choices that it names (or, failing any, "
    "those after “or else”); if that would leave none, skip it."
)
LOWEST = "Last, take the lowest rank: a side card first, in the order ♠♥♦♣."
LISTS: dict[Moment, tuple[str, str]] = {  # each title, and what is done where the tips are silent
    "count": (
        "Count",
        "Apply all that is true, for each suit that you could name. The best total is your limit.",
    ),
    "call": ("Bid", "The first that applies decides. Otherwise bid the minimum, up to your limit."),
    "name": ("Name trump", "Last, name your longest suit."),
    "bury": ("Bury, a card at a time", LOWEST),
    "pass": ("Pass, a card at a time", LOWEST),
    "pass back": ("Pass back, a card at a time", LOWEST),
    "throw in": ("Throw in", "Otherwise play on."),
    "lead": ("Lead", LOWEST),
    "follow": ("Follow", LOWEST),
    "lay": ("Lay meld", "Last, lay your biggest meld."),
}
PLAIN_WORDS = {CARD, *CARD_WORDS.values(), *RANK_WORDS.values()}
UNOBVIOUS = re.compile(
    "will hold|may hold|must trump|long|short|heads|yet meld|within|places"
    "|twin|shown {|not passed|^of {meld"
)


class Step(NamedTuple):
    """A line of the learning curve."""

    label: str
    level: Level
    is_the_cards: bool

    @property
    def share(self) -> str:
        return share(self.level)


def heading(card: CardFigures) -> str:
    return f"How to play {card.rules.title}"


def tables(card: CardFigures) -> dict[str, Section]:
    rows = [
        [label, share(level), level.given_away.text(short=True)] for label, level, _ in curve(card)
    ]
    columns = ["Player", "Gap closed", f"Loses to a master, in {a_hand(card.rules)}"]
    return {
        "how": Section(notes=[HOW_TO_USE, *demands(card.rules)]),
        **lists(card),
        "meanings": Section(notes=[f"{word}: {meaning}" for word, meaning in meanings(card)]),
        "curve": Section("From beginner to master", columns, rows),
        "notes": Section(notes=[key(card), f"Seed {card.seed}."]),
    }


def _stars(line: Line) -> str:
    return "" if line.lesson is None else "★" * sum(line.lesson <= most for most in LESSONS)


def _moments(rules: Rules) -> list[Moment]:
    has = {"bury": rules.kitty_size, "lead": True, "follow": True, "lay": not rules.has_auction}
    has |= dict.fromkeys(["pass", "pass back"], rules.pass_cards)
    has["throw in"] = rules.throw_in == "allowed"
    return [moment for moment in LISTS if has.get(moment, rules.has_auction)]


def lists(card: CardFigures) -> dict[str, Section]:
    """A list for each moment of a hand. A line that speaks at several is priced at the first."""
    found, priced = {}, set[Line]()
    for moment in _moments(card.rules):
        rows = []
        for line in card.lines:
            if said := [each for each in line.tip.sentences if moment in each.effect.moments]:
                worth = "as above" if line in priced else signed(line.worth)
                rows.append([_stars(line), " ".join(each.text() for each in said), worth])
                priced.add(line)
        title, otherwise = LISTS[moment]
        if moment == "call" and "count" not in found:
            otherwise = "The first that applies decides. Otherwise pass."
        if len(rows) < 2:
            otherwise = otherwise.removeprefix("The first that applies decides. ")
        if not rows:  # only the last resort is left
            for opening in ("Last, ", "Otherwise "):
                otherwise = capital(otherwise.removeprefix(opening))
        if rows or moment != "count":
            columns = ["", "Tip", capital(a_hand(card.rules))] if rows else []
            found[moment.replace(" ", "-")] = Section(title, columns, rows, [otherwise])
    return found


def demands(rules: Rules) -> Iterator[str]:
    """What this table's rules ask of a bidder; with no auction, what the stock's end means."""
    if not rules.has_auction:
        yield "Once the stock is gone, no card is needed for meld."
        return
    needs = {
        "a marriage in trump": rules.marriage_to_name_trump,
        f"{rules.bidder_minimum_meld} in meld": rules.bidder_minimum_meld,
        f"{rules.bidder_minimum_points} in tricks": rules.bidder_minimum_points,
        f"meld and tricks that {'exceed' if rules.bid_must_be_exceeded else 'reach'} the bid": True,
    }
    dropped = f"the dealer has it at {rules.dropped_bid}"
    said = {
        f"Bids open at {rules.first_bid}.": True,
        "Each player calls once.": rules.one_bid_each,
        f"If all pass, {dropped if rules.all_pass == 'dealer' else 'the deal is void'}.": True,
        f"The bidder needs {listed([need for need, holds in needs.items() if holds])}.": True,
        f"A side's meld under {rules.minimum_meld} counts nothing.": rules.minimum_meld,
        "The first lead must be a trump.": rules.lead_trump_first,
        f"The tricks hold {rules.trick_points} points.": True,
    }
    yield " ".join(sentence for sentence, holds in said.items() if holds)


def _needs_saying(word: Word) -> bool:
    if word.part in ("suit", "condition", "deed", "qualifier") and not word.is_signal:
        return bool(UNOBVIOUS.search(word.wording))
    is_a_term = word.is_signal or word.part in ("noun", "adjective", "countable")
    return is_a_term and not word.blanks and word not in PLAIN_WORDS and word.wording != "trump"


def meanings(card: CardFigures) -> list[tuple[str, str]]:
    """The terms that the card uses, each with its meaning."""
    sentences = [sentence for line in card.lines for sentence in line.tip.sentences]
    terms = dict[str, str]()
    for phrase in (phrase for each in sentences for phrase in each.phrases()):
        word = phrase.word if phrase.word.explanation else phrase.word.opposite
        if word and _needs_saying(word):
            terms.setdefault(word.explanation, capital(word(*phrase.filling).text()))
    if any("will hold" in each for each in terms):  # a meaning must not lean on a missing one
        terms.setdefault(THAT_WILL_HOLD.explanation, capital(THAT_WILL_HOLD().text()))
    if any(re.search(r"\bout\b(?! of)|you are (longer|shorter)", s.text()) for s in sentences):
        terms[IS_OUT.explanation] = "Out"
    return sorted((term, f"{text[0].lower()}{text[1:]}.") for text, term in terms.items())


def _lesson(card: CardFigures, tips: int) -> str:
    return f"{'the count and ' * card.has_count}{tips} tip{'s' * (tips != 1)}"


def curve(card: CardFigures) -> list[Step]:
    """The card's lessons and the yardsticks, the weakest first."""
    steps = [Step(capital(PLAYERS[name]), each, False) for name, each in card.yardsticks.items()]
    steps += [Step(capital(_lesson(card, n)), each, True) for n, each in card.curve.items()]
    return sorted(steps, key=lambda step: -step.level.given_away.value)


def share(level: Level) -> str:
    """How much of the gap a player closes."""
    if not level.closed:
        return "too few deals"
    return level.closed.text(percent=True, short=True) if level.closed.value else "0%"


def finding(card: CardFigures) -> str:
    """How far the whole card takes a beginner."""
    tips, level = [*card.curve.items()][-1]
    lesson = capital(_lesson(card, tips))
    if not level.closed:
        return f"{lesson}, on too few deals to say how far they take a beginner."
    if level.closed.value < 0:
        return f"{lesson}: on these deals, a beginner does better without the card."
    return (
        f"{lesson} close{'s' * (tips == 1 and not card.has_count)} {share(level)} of the gap "
        f"between a beginner and a master. The published advice closes "
        f"{share(card.yardsticks['book'])}."
    )


def key(card: CardFigures) -> str:
    """What the marks and the figures mean."""
    return (
        f"Learn ★★★ first, then ★★, then ★. Beside each tip are the {a_hand(card.rules)} that you "
        f"lose by leaving it out, in {card.deals:,} deals against book players; tips overlap, so "
        f"these do not add up. The gap is what a beginner loses to a master, in "
        f"{card.deals_with_master:,} deals. Each ± is a 95% interval."
    )
