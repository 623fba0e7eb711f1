"""How a word is shown to a reader, and a sentence that uses it."""

import re

from pinochle_sim.rules.house import Rules
from pinochle_strategies.language.grammar import Reader
from pinochle_strategies.language.sentence import Sentence
from pinochle_strategies.vocabulary.word import BLANK, Word

_IN_CAPITALS = {"number": "N", "kind": "CARDS", "countable": "CARDS", "suits": "SUIT"}
_FILLINGS = {
    **{"number": "2", "amount": "at least 2", "cards": "an ace", "kind": "an ace"},
    **{"countable": "ace", "rank": "ten", "adjective": "spare", "suits": "spades or diamonds"},
    **{"suit": "a suit with your ten", "meld": "a run", "player": "an opponent"},
}
_ORDERS = ["lead a king", "follow with a king", "count 2", "pass", "bury a king", "throw in"]
_CHOOSERS = ("lead", "follow with", "bury", "pass back")
_FRAMES = {
    "verb": ["{} a king", "{} your longest suit", "{} a run"],
    "action": ["{}"],
    "countable": ["count 2 for each {}"],
    "condition": [f"when {{}}, {order}" for order in _ORDERS],
    "player": ["when {} may hold a trump, lead a king", "when {} has passed, pass"],
    "deed": [f"when {who} {{}}, {o}" for who in ("partner", "an opponent") for o in _ORDERS],
    "amount": ["when you hold {} trumps, lead a trump"],
    "extreme": ["lead your {} trump"],
    "noun": [f"{verb} a {{}}" for verb in _CHOOSERS],
    "adjective": [f"{verb} a {{}} king" for verb in _CHOOSERS],
    "qualifier": [f"{verb} a card {{}}" for verb in _CHOOSERS],
    "suit": [f"{verb} a card of {{}}" for verb in _CHOOSERS],
    "meld": ["when you hold {}, lead a trump", "lay {}"],
}


def _plural(wording: str) -> str:
    return re.sub(r"\w+/", "", wording.replace("(s)", "s"))


def shown(word: Word) -> str:
    """A word's standard wording, with its blanks in capitals: "you hold AMOUNT CARDS"."""
    wording = _plural(word.opener or word.wording)
    return BLANK.sub(lambda blank: _IN_CAPITALS.get(blank[1], blank[1].upper()), wording)


def example(word: Word, rules: Rules) -> Sentence | None:
    """A sentence that uses a word under these rules, or None if it means nothing under them."""
    opening = rules.first_bid + rules.bid_step if rules.has_auction else 2
    is_a_bid = word.wording in ("bid {number}", "opened {number}", "did not open {number}")
    fillings = _FILLINGS | {"number": str(opening)} if is_a_bid else _FILLINGS
    phrase = BLANK.sub(lambda blank: fillings[blank[1]], _plural(word.wording))
    for frame in _FRAMES[word.part]:
        for sentence in Reader(frame.format(phrase)).sentences() or ():
            if isinstance(sentence, Sentence) and not sentence.meaningless(rules):
                return sentence
    return None
