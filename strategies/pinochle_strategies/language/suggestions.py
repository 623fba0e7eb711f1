"""Say where a line stopped making sense, and which phrases come nearest to what is typed there."""

from collections.abc import Iterator
from difflib import SequenceMatcher

from pinochle_sim.rules.house import Rules
from pinochle_strategies.language.examples import example, shown
from pinochle_strategies.language.grammar import Reader
from pinochle_strategies.language.tokens import ARTICLE, COMMA, STOP
from pinochle_strategies.language.wordings import wordings_of
from pinochle_strategies.vocabulary.word import WORDS, Word

LOOKS_BACK, MOST_SUGGESTED, WIDEST_QUOTE = 6, 4, 70
_LINKS = {
    "order": 'Put a comma and then what to do, or join another condition with "and".',
    "exception": 'End the sentence there, or go on with ", or else" or ", unless".',
}


def _clause(reader: Reader, start: int) -> list[str]:
    """The stems from a place to the end of the clause in which the reading stopped."""
    after = reader.stems[reader.farthest + 1 :]
    length = next(at for at, stem in enumerate(after) if stem in (COMMA, STOP, ""))
    stems = reader.stems[start : reader.farthest + 1 + min(length, LOOKS_BACK)]
    return [stem for stem in stems if stem not in (ARTICLE, COMMA, STOP, "")]


def _likeness(typed: list[str], word: Word) -> float:
    """How much of a word is typed, with a little more for a longer match."""

    def scores() -> Iterator[float]:
        for wording in wordings_of(word):
            stems = [each for each in wording.items if isinstance(each, str)]
            near = " ".join(typed[: len(wording.items)])
            matcher = SequenceMatcher(None, near, " ".join(stems))
            yield matcher.ratio() * (1 + sum(m.size for m in matcher.get_matching_blocks()) / 40)

    return max(scores(), default=0.0)


def _nearest(reader: Reader, rules: Rules) -> list[str]:
    scores: dict[Word, float] = {}
    for (part, start), readings in reader.found.items():
        # What was read whole before the fault is no part of it.
        is_done = any(end <= reader.farthest for _, end in readings)
        if reader.farthest - LOOKS_BACK <= start <= reader.farthest:
            typed = _clause(reader, start)
            for word in (each for each in WORDS.get().values() if each.part == part):
                if word.explanation or word.opposite:
                    done = any(getattr(said, "word", None) is word for said, _ in readings)
                    score = 0 if done else _likeness(typed, word) - 0.3 * is_done
                    scores[word] = max(scores.get(word, 0.0), score)
    fitting = (w for w in sorted(scores, key=lambda w: -scores[w]) if example(w, rules))
    return [
        *dict.fromkeys(shown(word) for word, _ in zip(fitting, range(MOST_SUGGESTED), strict=False))
    ]


def complaint(reader: Reader, rules: Rules, indent: int = 0) -> str:
    """Why a line could not be read. `indent` is how much of the typed line came before it."""
    line, at = reader.line, reader.farthest
    is_cut_short = at >= len(reader.tokens) or reader.stems[at] == STOP
    start = reader.tokens[at].start if at < len(reader.tokens) else len(line.rstrip())
    what = "It stops too soon" if is_cut_short else f'Cannot read "{reader.tokens[at].typed[:40]}"'
    left = max(start - WIDEST_QUOTE * 2 // 3, 0)
    quote = f"\n    {line[left : left + WIDEST_QUOTE].rstrip()}\n    {' ' * (start - left)}^\n"
    nearest = "; ".join(f'"{each}"' for each in _nearest(reader, rules))
    links = [hint for part, hint in _LINKS.items() if (part, at) in reader.found and at > 0]
    hints = [f"The nearest phrases that fit there: {nearest}."] * bool(nearest) + links[-1:]
    hints.append("pinochle words lists every phrase.")
    return f"{what}, at character {indent + start + 1}:{quote}{' '.join(hints)}"
