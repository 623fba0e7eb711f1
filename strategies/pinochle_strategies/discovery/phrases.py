"""The phrases that discovery builds sentences from, for each kind of decision.

They are every word of the vocabulary that has no blank, a plugin's too, and the fillings of the
others that a player could keep in mind at the table.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import Any

from pinochle_sim.games.two_handed import STOCK_TRICKS
from pinochle_sim.model.formula import TRUE, Value, parts_of
from pinochle_sim.model.script import stages_of
from pinochle_sim.rules.house import Rules
from pinochle_strategies.language.formulas import WHEN_ASKED
from pinochle_strategies.language.grammar import phrase
from pinochle_strategies.language.sentence import meaningless
from pinochle_strategies.vocabulary.arithmetic import CHOICES
from pinochle_strategies.vocabulary.cards import CARD, CARD_WORDS, OF_SUIT, Kind
from pinochle_strategies.vocabulary.needs import Moment
from pinochle_strategies.vocabulary.word import WORDS, Said

# They mean little to a person, or repeat another word, or need a tip that a card does not have.
_LEFT_OUT = {
    *("there is no stock", "that is worth keeping", "that is not worth keeping", "card"),
    *("you are leading", "you are following", "trump", "your longest suit", "your shortest suit"),
    *("the suit that counts most", "the suit that melds most", "spade", "heart", "diamond", "club"),
    *("spades", "hearts", "diamonds", "clubs", "that cannot meld"),
    *("it is the first trick", "it is the last trick"),
}
_NOUNS = """trump; Q♠; J♦; ace or ten; king or ten; king or queen; queen or jack; jack or nine;
    trump or ace; trump or pinochle card; ace or pinochle card; king, queen or jack; ace or nine"""
_ADJECTIVES = "trump"
_QUALIFIERS = """below the [ace/ten/king]; above the [nine/jack];
    that is not a [duplicate/top card/singleton/pinochle card]; that is not [spare/melded];
    [of/that is not in] [a run/a marriage/an around/a pinochle];
    of a suit [with/without] your [ace/ten/top card/king/counter];
    of a suit with [a/no] [ace/ten/counter/card/non-counter] out;
    of a suit of at [most/least] [2/3/4/5/6] cards; of a suit with at least 2 [aces/top cards];
    of a suit with at most [1/2/3/4/6] cards out; of a suit with at least [2/3/4/6/8/10] cards out;
    of a suit that [an opponent/no opponent/partner/the bidder/both opponents] must trump;
    of a suit that [an opponent/no opponent/partner] [is out of/has led];
    of a suit in which [partner/an opponent/the player on your left] has shown an ace;
    of a suit in which [partner/no opponent] may hold an ace;
    of a suit in which an opponent has shown a card;
    of a suit with no [king, queen, jack or nine/jack or nine] out;
    of a suit with at least 2 [aces/tens] out;
    that is not within [0/1/2] cards of [an around/a run/a pinochle/a marriage/aces around];
    that is not within 2 cards of a meld"""
_SUITS = """your longest suit; the suit that [counts/melds] most; spades; diamonds;
    a suit with [a run/your ace/a marriage/at least 2 aces]; a suit of at least [4/5/6/7/8] cards"""
_MELDS = """a [run/royal marriage/side marriage/marriage/pinochle]; an around; your biggest meld;
    [aces/kings/queens/jacks] around"""
_CONDITIONS = """you [are the bidder/are not the bidder/are the bidder's partner/are defending];
    you are not defending; [you/partner/an opponent] dealt; you did not deal;
    [partner/an opponent] [is winning/led]; [partner/the bidder] [plays after you/must trump];
    [an opponent behind you/no opponent behind you] [must trump/may hold a winner/may hold a trump];
    [an opponent/no opponent/partner/the bidder] may hold a trump; partner can hold no trump;
    partner may hold a winner; the bidder [plays next/is winning/led/has already played];
    [a/no] [trump/ace/counter/side ace/ace or ten/top card/side card] is led;
    [a/no] trump is winning; the trick has [a/no] counter;
    you hold [a/no] [trump/top trump/trump ace/side ace/side top card];
    you hold at [least/most] [1/2/3/4/5/6/7/8] trumps; you hold at [least/most] [1/2/3/4] aces;
    at [least/most] [1/2/3/4/5/6/8/10] trumps are out; [a/no] trump [ace/counter] is out;
    you hold at least [2/3] top trumps; you hold [a/no] [spare winner/spare side winner/spare nine];
    you have [a/no] meld to lay; you have a meld of [at least/under] [40/60] to lay;
    you have a [run/royal marriage/pinochle] to lay; an opponent has just melded;
    you [hold/lack] a [marriage/run/pinochle]; trump is [spades or diamonds/hearts or clubs/spades];
    [partner/no one/an opponent] has [bid/passed]; both opponents have passed; partner has not bid;
    [partner/an opponent] holds the bid; you have [played/led] no trump; you have not bid;
    you have at [least/most] [2/3/4/5/6/7] likely tricks;
    you hold [a/no] [dead/idle] [card/side card/winner];
    an opponent has shown [a/no] [trump/card]; you hold at least [2/3/4] dead cards"""
_STOCK = ("while the stock lasts", "once the stock is gone")
_LAST_RESORTS = {"name": ("suit", "your longest suit"), "lay": ("meld", "your biggest meld")}
_VERBS = {"follow": "follow with"}


def spelt_out(listing: str) -> Iterator[str]:
    """The phrases between semicolons, once for each way of choosing from their [brackets]."""
    for each in " ".join(listing.split()).split("; "):
        parts = each.replace("]", "[").split("[")
        yield from map("".join, product(*(part.split("/") for part in parts)))


def _usable(phrases: Iterable[Said], moment: Moment, rules: Rules) -> list[Said]:
    return [each for each in dict.fromkeys(phrases) if not meaningless(each, [moment], rules)]


def _words(part: str) -> Iterator[Said]:
    """The vocabulary's words of one part that stand alone, and do not depend on earlier tips."""
    for word in WORDS.get().values():
        if word.part == part and not (word.blanks or word.is_signal or word.wording in _LEFT_OUT):
            is_apart = word not in CARD_WORDS.values() and CHOICES not in parts_of(word().meaning)
            yield from [word()] * is_apart


def _kinds() -> Iterator[Kind]:
    nouns: Any = _words("noun")
    adjectives: list[Any] = [*_words("adjective"), phrase("adjective", _ADJECTIVES)]
    # "A winner" is "a winning card", which can go with any other noun.
    alike = {each.meaning for each in adjectives}
    yield from (Kind((CARD,), (each.word,)) for each in adjectives)
    for kind in (
        *(Kind((n.word,)) for n in nouns),
        *(phrase("kind", n) for n in spelt_out(_NOUNS)),
    ):
        yield from [kind] * (kind.meaning not in alike)
    qualifiers: list[Any] = [*_words("qualifier"), *map(OF_SUIT, _words("suit"))]
    qualifiers += [phrase("qualifier", each) for each in spelt_out(_QUALIFIERS)]
    yield from (Kind((CARD,), (), (each,)) for each in qualifiers)


def _conditions(moment: Moment, rules: Rules) -> Iterator[Said]:
    yield from _words("condition")
    typed = [*spelt_out(_CONDITIONS)]
    tricks = (n for n in range(2, rules.tricks) if rules.has_auction or n != STOCK_TRICKS + 1)
    typed += [f"{at} trick {n}" for n in tricks for at in ("from", "before")]
    if moment == "throw in":
        points = range(0, rules.trick_points, max(rules.trick_points // 25, 1))
        typed += [f"the bidder needs at least {each} points" for each in points]
    if moment == "call":
        # Not "the bid is at least N", by which a card would pass with a double run.
        reach = (rules.trick_points * fifths // 5 for fifths in range(2, 10))
        typed += [f"the next bid is at least {each} above your meld" for each in reach]
    yield from (phrase("condition", each) for each in typed)


@dataclass(frozen=True, eq=False)
class Question:
    """A kind of decision, which has its own list of tips on the card."""

    moment: Moment
    rules: Rules

    @cached_property
    def verb(self) -> Any:
        """None where the action is all there is to say, as in a call."""
        has_none = self.moment in ("call", "throw in")
        return None if has_none else phrase("verb", _VERBS.get(self.moment, self.moment))

    @property
    def is_of_cards(self) -> bool:
        return bool(self.verb and self.verb.meaning.among == "cards")

    @cached_property
    def options(self) -> list[Said]:
        """What a sentence can choose. Kinds of card can be put together."""
        if self.is_of_cards:
            return _usable(_kinds(), self.moment, self.rules)
        part, listing = {
            "name": ("suit", _SUITS),
            "lay": ("meld", _MELDS),
            "call": ("action", "pass; bid the minimum"),
            "throw in": ("action", "throw in"),
        }[self.moment]
        return _usable((phrase(part, each) for each in spelt_out(listing)), self.moment, self.rules)

    @cached_property
    def conditions(self) -> list[Said]:
        return conditions_at(self.moment, self.rules)

    @property
    def phases(self) -> list[int]:
        """The rows of the conditions that part a two-handed hand, as if it were two games."""
        if self.rules.has_auction or not self.is_of_cards:
            return []
        first = 1 + len(self.options)
        return [first + self.conditions.index(phrase("condition", each)) for each in _STOCK]

    @property
    def last_resort(self) -> int:
        """The row of what any file of sentences takes when it has said its all; or 0."""
        said = _LAST_RESORTS.get(self.moment)
        return 1 + self.options.index(phrase(*said)) if said else 0

    def values(self) -> list[Value]:
        """The rows of its table: every card, then the options, then the conditions."""
        options: list[Value] = [each.meaning for each in self.options]
        if self.moment == "lay":
            options = [each.meaning.kinds for each in self.options]
        elif not self.verb:  # the first bit is for leaving it to the count, or for playing on
            options = [2 << place for place in range(len(options))]
        return [TRUE, *options, *(each.meaning for each in self.conditions)]


def conditions_at(moment: Moment, rules: Rules) -> list[Said]:
    """The conditions that mean something at a moment."""
    return _usable(_conditions(moment, rules), moment, rules)


def questions(rules: Rules) -> list[Question]:
    """The kinds of decision that a hand has, in its order."""
    return [
        Question(at, rules) for at, (stage, _) in WHEN_ASKED.items() if stage in stages_of(rules)
    ]
