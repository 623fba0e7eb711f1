"""Say where a line stopped making sense, and which phrases come nearest to what is typed there."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import islice, takewhile

from pinochle_sim.rules.house import Rules
from pinochle_strategies.language.examples import example, shown
from pinochle_strategies.language.grammar import Reader
from pinochle_strategies.language.tokens import ARTICLE, COMMA, STOP
from pinochle_strategies.language.wordings import Wording, wordings_of
from pinochle_strategies.vocabulary.word import WORDS, Word

LOOKS_AHEAD, MOST_SUGGESTED, WIDEST_QUOTE, NEAR = 8, 4, 70, 0.65
_WHOLE = 'End the sentence there, or go on with ", or else" or ", unless".'
_SORTS = {  # what to say where nothing is near: the first of these that was looked for
    "order": 'Say what to do, as in "lead a side ace", "follow with a counter" or "count 2".',
    "countable": 'Say what to count, as in "for each ace".',
    "condition": 'Give a condition, as in "you can win" or "you hold at least 4 trumps".',
    "deed": 'Say what he does, as in "is winning" or "has passed".',
    "noun": 'Name some cards, as in "a side ace" or "your lowest trump".',
    "suit": 'Name a suit, as in "spades" or "your longest suit".',
    "meld": 'Name a meld, as in "a run".',
    "number": "Give a whole number.",
}


def _typed_from(reader: Reader, place: int) -> list[str]:
    """The stems from a place to the end of its clause."""
    stems = takewhile(lambda stem: stem not in (COMMA, STOP, ""), reader.stems[place:])
    return [stem for stem in islice(stems, LOOKS_AHEAD) if stem != ARTICLE]


def _likeness(typed: Sequence[str], wording: Wording, at: int) -> float:
    """How like the rest of a wording the typed words are. What was matched before counts too."""
    rest = [each for each in wording.items[at:] if isinstance(each, str)]
    near = " ".join(typed[: len(wording.items) - at])
    ratio = SequenceMatcher(None, near, " ".join(rest)).ratio() if rest else 0.0
    return ratio + (NEAR + at / 10) * bool(at) + len(rest) * ratio / 100


def _candidates(reader: Reader) -> Iterator[tuple[Wording, int]]:
    """The wordings that broke off where the reading stopped, and those that could start there."""
    at = reader.farthest
    places = {at, at - (reader.stems[at - 1] == ARTICLE), at + (reader.stems[at] == ARTICLE)}
    yield from ((wording, item) for wording, item, place in reader.begun if place in places)
    parts = {part for part, place in reader.found if place in places}
    for word in (each for each in WORDS.get().values() if each.part in parts):
        yield from ((wording, 0) for wording in wordings_of(word))


def _nearest(reader: Reader, rules: Rules) -> list[str]:
    typed, scores = _typed_from(reader, reader.farthest), dict[Word, float]()
    readings = (each for found in reader.found.values() for each in found)
    done = {getattr(said, "word", None) for said, end in readings if end == reader.farthest}
    for wording, at in _candidates(reader):
        if not at or wording.word not in done:
            scores[wording.word] = max(scores.get(wording.word, 0), _likeness(typed, wording, at))
    near = sorted((word for word in scores if scores[word] >= NEAR), key=lambda w: -scores[w])
    fitting = (shown(word) for word in near if example(word, rules))
    return [*dict.fromkeys(islice(fitting, MOST_SUGGESTED))]


def complaint(reader: Reader, rules: Rules, indent: int = 0) -> str:
    """Why a line could not be read. `indent` is how much of the typed line came before it."""
    line, at = reader.line, reader.farthest
    is_cut_short = at >= len(reader.tokens) or reader.stems[at] == STOP
    start = reader.tokens[at].start if at < len(reader.tokens) else len(line.rstrip())
    what = "It stops too soon" if is_cut_short else f'Cannot read "{reader.tokens[at].typed[:40]}"'
    left = max(start - WIDEST_QUOTE * 2 // 3, 0)
    quote = f"\n    {line[left : left + WIDEST_QUOTE].rstrip()}\n    {' ' * (start - left)}^\n"
    nearest = "; ".join(f'"{each}"' for each in _nearest(reader, rules))
    sorts = [hint for part, hint in _SORTS.items() if (part, at) in reader.found]
    sorts = [_WHOLE] if at in reader.ends else sorts or [_SORTS["order"]] * (not nearest)
    hints = [f"The nearest phrases that fit there: {nearest}."] * bool(nearest) + sorts[:1]
    hints.append("pinochle words lists every phrase.")
    return f"{what}, at character {indent + start + 1}:{quote}{' '.join(hints)}"
