"""Kinds of card: nouns, adjectives, and the qualifiers that follow them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import product
from typing import Any

from pinochle_sim.cards import cardsets
from pinochle_sim.cards.cardsets import (
    ACES,
    ALL_CARDS,
    COUNTERS,
    JACKS,
    KINGS,
    NINES,
    NO_CARDS,
    QUEENS,
    below,
)
from pinochle_sim.cards.names import RANK_NAMES, RANKS, SUIT_NAMES, show_card
from pinochle_sim.cards.sets import Cards, Melds, helper
from pinochle_sim.games.counting import PINOCHLE_CARDS, married, melded
from pinochle_sim.games.laying import ALL_MELDS, AROUNDS, MARRIAGES, PINOCHLE, ROYAL_MARRIAGE, RUN
from pinochle_sim.model.formula import Term, Value, all_of, any_of, operation, opposite, term
from pinochle_sim.model.view import View
from pinochle_strategies import helpers
from pinochle_strategies.vocabulary import needs
from pinochle_strategies.vocabulary.arithmetic import (
    BEATERS,
    CHOICES,
    HAND,
    LED,
    OUT,
    SIDE,
    TRUMP,
    highest_of,
    in_following,
    lowest_of,
    suits_of,
)
from pinochle_strategies.vocabulary.suits import NAMED_SUITS
from pinochle_strategies.vocabulary.word import WORDS, Part, Phrase, Said, Word, define

NOUN_FOR: dict[Word, Word] = {}
"""The noun that says an adjective's "card": a winning card is a winner."""


def _kind(noun: str, adjective: str, cards: Any, explanation: str, **more: Any) -> Word:
    """Add a noun, an adjective, or both. Wordings after a `|` are other ways of saying each."""
    words, parts = [], dict[Part, str]({"noun": noun, "adjective": adjective})
    for part, wordings in parts.items():
        wording, _, also = wordings.partition(" | ")
        if wording:
            words.append(define(part, wording, cards, explanation, also=also, **more))
    if words[1:]:
        NOUN_FOR[words[1]] = words[0]
    return words[0]


HIGHEST = define(
    "extreme",
    "highest",
    highest_of,
    "By rank, of the choices that fit the rest. All that tie are kept",
    also="biggest | largest | high",
)
LOWEST = define("extreme", "lowest", lowest_of, "Likewise", also="smallest | cheapest | low")

CARD = _kind("card | anything", "", ALL_CARDS, "Any card")
RANK_WORDS = {
    rank: _kind(
        f"{name} | {rank}" + " | 10" * (rank == "T"),
        "",
        Cards.of(rank + suit for suit in SUIT_NAMES),
        "A rank",
        needs=(needs.NINE,) * (rank == "9"),
    )
    for rank, name in reversed(RANK_NAMES.items())
}
CARD_WORDS = {
    card: define("noun", show_card(card), Cards.of([card]), "", needs=RANK_WORDS[card[0]].needs)
    for card in Cards.MEMBERS
}
CARD_WORDS["QS"].explanation = "Or any other card, in any usual spelling"
_kind("counter | point card", "", COUNTERS, "An ace, ten or king")
_kind("non-counter | noncounter", "", ~COUNTERS, "A queen, jack or nine")
_kind("pinochle card | leg [of the pinochle]", "", PINOCHLE_CARDS, "The Q♠ or the J♦")
_WITH_TRUMP: dict[str, Any] = {"needs": (needs.NAMED_TRUMP,)}
_kind("run card", "", all_of(TRUMP, ~NINES), "A trump above the nine", **_WITH_TRUMP)
_kind("dix", "", all_of(TRUMP, NINES), "The trump nine", needs=(needs.NAMED_TRUMP, needs.NINE))


@operation
def spare(view: View, trump: Cards) -> Cards:
    if view.rules.seats == 2:
        return ~helpers.needed_now(view) if view.stock_lasts else ALL_CARDS
    return helpers.not_needed_for(view.hand, melded(view.hand, trump, view.rules))


@operation
def duplicates(view: View) -> Cards:
    return view.hand.twice


@operation
def singletons(view: View) -> Cards:
    return cardsets.singletons(view.hand)


@operation
def top_cards(view: View) -> Cards:
    return ~below(view.outstanding)


@operation
def heading_their_suits(view: View) -> Cards:
    return view.hand.once & ~below(view.hand)


@operation
def holding_up(view: View) -> Cards:
    return helpers.will_hold(view)


@operation
def worth_keeping(view: View) -> Cards:
    return view.keep & ~helpers.spare_copies(view)


@operation
def may_yet_meld(view: View) -> Cards:
    cards = helpers.live_meld_cards(view, NO_CARDS) & ~helpers.spare_copies(view)
    return cards | helpers.needed_now(view) if view.stock_lasts else NO_CARDS


@helper
def _if_near(view: View, cards: Cards, most_missing: int) -> Cards:
    return cards if cardsets.count(cards & ~view.hand) <= most_missing else NO_CARDS


@operation
def near_melds(view: View, kinds: Melds, most_missing: int) -> Cards:
    """The cards that some live melds need, of those melds that lack no more than so many."""
    live = kinds & helpers.live_melds(view)
    arounds = _if_near(view, ACES, most_missing) | _if_near(view, KINGS, most_missing)
    arounds |= _if_near(view, QUEENS, most_missing) | _if_near(view, JACKS, most_missing)
    cards = helpers.meld_cards(view, live & AROUNDS) & arounds
    cards |= _if_near(view, helpers.meld_cards(view, live & RUN), most_missing)
    cards |= _if_near(view, helpers.meld_cards(view, live & PINOCHLE), most_missing)
    pairs = ALL_CARDS if most_missing > 0 else married(view.hand.once)
    cards |= helpers.meld_cards(view, live & (MARRIAGES | ROYAL_MARRIAGE)) & pairs
    dix = view.trump & NINES & ~view.face_up if kinds == ALL_MELDS else NO_CARDS
    return (cards & ~helpers.spare_copies(view)) | dix if view.stock_lasts else NO_CARDS


@operation
def face_up(view: View) -> Cards:
    return view.shown[view.seat].once


@operation
def passed_on(view: View) -> Cards:
    return view.given.once


@operation
def received(view: View) -> Cards:
    return view.received.once


TOP, WILL_HOLD, SPARE = Term(top_cards), Term(holding_up), term(spare, TRUMP)
_FOLLOWING: dict[str, Any] = {"needs": (needs.FOLLOWING,)}

# Adjectives are printed in this order, and the last that has a noun stands in for "card".
_kind(
    "",
    "spare",
    SPARE,
    "Losing it breaks no meld or dix that you could lay from your hand",
    **_WITH_TRUMP,
)
_kind(
    "",
    "melded | shown",
    Term(face_up),
    "You have shown it, as in a meld",
    needs=(needs.SHOWN_MELD,),
)
_kind(
    "",
    "bare | unguarded",
    opposite(term(suits_of, HAND, ~ACES)),
    "You hold only aces in its suit",
)
_kind(
    "",
    "dead",
    opposite(Term(may_yet_meld)),
    "No new meld can need it: the other cards are gone, you have made it, or it is a second copy",
    needs=(needs.STOCK,),
)
_kind(
    "",
    "idle",
    opposite(term(near_melds, ALL_MELDS, 1)),
    "It is dead, or each meld that could need it lacks two cards or more. An unscored dix is not",
    needs=(needs.STOCK,),
)
_kind("", "side | non trump | off suit | plain", SIDE, "Not a trump", **_WITH_TRUMP)
_kind("duplicate", "duplicate | doubled", Term(duplicates), "You hold it more than once")
_kind("singleton", "singleton | lone", Term(singletons), "Alone in its suit in your hand")
_kind("winner", "winning", BEATERS, "It would beat the card now winning", **_FOLLOWING)
_kind("loser", "losing", in_following(opposite(BEATERS)), "It would not", **_FOLLOWING)
_kind("top card | boss", "top | boss", TOP, "No higher card of its suit is out")
_kind("trump", "trump", TRUMP, "In a count, of the suit being counted", **_WITH_TRUMP)
for _suit, _name in SUIT_NAMES.items():
    _kind(_name[:-1], _name[:-1], Cards.of(rank + _suit for rank in RANKS), "A card of that suit")


def _qualifier(wording: str, cards: Any, explanation: str, **more: Any) -> Word:
    return define("qualifier", wording, cards, explanation, **more)


def _ranks(rank: int, is_above: bool) -> Cards:
    return (cardsets.above if is_above else below)(Cards(rank))


_qualifier(
    "below the {rank:bare}",
    lambda rank: _ranks(rank, False),
    "Of a lower rank",
    also="under {rank} | lower than {rank}",
)
_qualifier(
    "above the {rank:bare}",
    lambda rank: _ranks(rank, True),
    "Of a higher rank",
    also="over {rank} | higher than {rank}",
)
OF_SUIT = _qualifier("of {suit}", lambda suit: suit, "In that suit", also="in/from {suit}")
THAT_WILL_HOLD = _qualifier(
    "that will hold",
    WILL_HOLD,
    "No opponent still to play can beat it. Go by the cards played, not by the meld shown, and "
    "expect him to follow suit unless he is known to be out of it",
    needs=(needs.ON_A_TRICK,),
)
_qualifier(
    "that may not hold",
    opposite(WILL_HOLD),
    "One of them may beat it",
    also="that will/might not hold | that can/may/might be beaten/caught",
    needs=(needs.ON_A_TRICK,),
)
_qualifier(
    "that heads your suit",
    Term(heading_their_suits),
    "You hold nothing higher in its suit",
    also="that heads its suit",
)
_qualifier(
    "whose twin is out", OUT, "A copy of it is out", also="whose twin/duplicate is still out"
)
_qualifier("whose twin is gone", opposite(OUT), "No copy of it is out", also="with no twin out")
_qualifier(
    "that matches the card led",
    LED,
    "Its twin was led",
    also="that is the twin of the card led | like the card led",
    **_FOLLOWING,
)
_qualifier(
    "that is worth keeping",
    Term(worth_keeping),
    "It is part of a meld that you have not made, and no keep tip has given that up. A spare "
    "copy is not",
    also="worth keeping",
    needs=(needs.STOCK,),
)
_qualifier(
    "that is not worth keeping",
    opposite(Term(worth_keeping)),
    "Any other card",
    also="not worth keeping",
    needs=(needs.STOCK,),
)
_qualifier(
    "that may yet meld",
    Term(may_yet_meld),
    "It is part of a new meld whose cards you hold or may still draw. A spare copy is not",
    also="that may/can/could [still] meld",
    needs=(needs.STOCK,),
)
_qualifier("that cannot meld", opposite(Term(may_yet_meld)), "Any other card", needs=(needs.STOCK,))
_PASSED: dict[str, Any] = {"needs": (needs.PASSING, needs.CONTRACT)}
_qualifier("that you have passed", Term(passed_on), "You have passed partner its twin", **_PASSED)
_qualifier(
    "that you have not passed",
    opposite(Term(passed_on)),
    "You have not passed partner its twin",
    **_PASSED,
)
_qualifier("that you were passed", Term(received), "Partner passed you one like it", **_PASSED)
_qualifier(
    "that is not {kind}",
    opposite,
    "Any card but those",
    also="other than {kind} | except {kind}",
)
_qualifier("that is not {adjective}", opposite, "Likewise")
_qualifier(
    "that is not of {suit}",
    opposite,
    "In any other suit",
    also="[that is] not of/in/from {suit} | outside {suit}",
)


@dataclass(frozen=True)
class Kind(Said):
    """Some cards, as a sentence names them: all parts must hold, with any one of the nouns."""

    nouns: tuple[Word, ...]
    adjectives: tuple[Word, ...] = ()
    qualifiers: tuple[Phrase, ...] = ()
    extreme: Word | None = None

    @property
    def meaning(self) -> Value:
        others = [each() for each in self.adjectives] + [*self.qualifiers]
        nouns = any_of(*(each().meaning for each in self.nouns))
        cards = all_of(nouns, *(each.meaning for each in others))
        return term(self.extreme.meaning, CHOICES, cards) if self.extreme else cards

    def pieces(self) -> Iterator[Said]:
        words = (*filter(None, [self.extreme]), *self.adjectives, *self.nouns)
        return iter((*map(Phrase, words), *self.qualifiers))

    def text(self, form: str = "") -> str:
        suit = self.qualifiers[0].filling if self.qualifiers else ()
        if form == "from" and self == Kind((CARD,), qualifiers=(OF_SUIT(*suit),)):
            return f"from {suit[0].text()}"
        nouns = [_plural(each) if form == "plural" else each.wording for each in self.nouns]
        listed = " or ".join([", ".join(nouns[:-1]), nouns[-1]] if nouns[1:] else nouns)
        before = [each.wording for each in (self.extreme, *self.adjectives) if each]
        text = " ".join([*before, listed])
        for place, qualifier in enumerate(self.qualifiers):
            said = qualifier.text()
            needs_and = place and not self.qualifiers[place - 1].text().startswith(
                ("below", "above")
            )
            text += " and" * bool(needs_and) + f" {_agreeing(said, form)}"
        if form in ("bare", "plural"):
            return text
        if self.extreme or form == "your":
            return f"your {text}"
        is_named = self.nouns[0] in CARD_WORDS.values()
        return f"{'the' if is_named else 'an' if text[0] in 'aeiou' else 'a'} {text}"


def kind_of(
    nouns: Iterable[Word],
    adjectives: Iterable[Word] = (),
    qualifiers: Iterable[Phrase] = (),
    extreme: Word | None = None,
) -> Kind:
    """Some cards in their standard form, so that "a winning card" and "a winner" are the same."""
    nouns, phrases = [*dict.fromkeys(nouns)], [*dict.fromkeys(qualifiers)]
    order = [*WORDS.get().values()]
    words = sorted({*adjectives}, key=order.index)
    if nouns == [CARD] and words and words[-1] in NOUN_FOR:
        nouns = [NOUN_FOR[words.pop()]]
    ranks = [rank for rank, word in RANK_WORDS.items() if nouns == [word]]
    for rank, suit in product(ranks, SUIT_NAMES):
        if (of_suit := OF_SUIT(NAMED_SUITS[suit]())) in phrases and nouns == [RANK_WORDS[rank]]:
            nouns = [CARD_WORDS[rank + suit]]
            phrases.remove(of_suit)
    return Kind(tuple(nouns), tuple(words), tuple(phrases), extreme)


def _plural(noun: Word) -> str:
    return noun.wording + "s" * (noun not in CARD_WORDS.values() and noun.wording != "dix")


def _agreeing(qualifier: str, form: str) -> str:
    for one, many in (("is", "are"), ("heads", "head"), ("matches", "match")):
        if form == "plural" and qualifier.startswith(f"that {one} "):
            return qualifier.replace(one, many, 1)
    return qualifier
