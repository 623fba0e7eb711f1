"""Read a line as a tip, and a file as a list of tips."""

import re
from dataclasses import replace
from pathlib import Path

from pinochle_sim.inputs.errors import PinochleError, naming
from pinochle_sim.inputs.files import read_text
from pinochle_sim.inputs.names import canonical, look_up
from pinochle_sim.model.strategy import Tip, Use
from pinochle_sim.rules.house import Rules
from pinochle_strategies.language.grammar import Borrowing, Reader
from pinochle_strategies.language.sentence import Sentence
from pinochle_strategies.language.suggestions import complaint
from pinochle_strategies.language.tips import can_restrict, restricted, tip_of
from pinochle_strategies.language.tokens import plain
from pinochle_strategies.registry import known_tips

MOST_TIPS, MOST_SENTENCES, LONGEST_LINE = 200, 20, 2_000
_BULLET = r"[-+•·◦▪▫●○■□‣⁃>\uf0b7\uf0a7]+|\(?\d{1,3}[.)](?!\d)|#\d{1,3}\b[.):]?|\(?[a-z][.)]\s|o\t"
_OPENING = re.compile(rf"\s*(?:(?:{_BULLET})\s*)*(?:(?P<name>\w[\w' -]{{0,60}}?)\s*:)?")


def _parts(line: str) -> tuple[str, str, int]:
    """A line's name, its sentences, and where they start. Bullets and comments are left out."""
    if len(line) > LONGEST_LINE:
        raise PinochleError(f"A tip may have at most {LONGEST_LINE:,} characters.")
    opening = _OPENING.match(line := plain(line))
    assert opening
    name = canonical((opening["name"] or "").replace("'", ""))
    return name, line[opening.end() :].partition("#")[0], opening.end()


def read_line(line: str, rules: Rules) -> Tip:
    """One tip: any name, and then sentences that mean something under these rules."""
    name, text, indent = _parts(line)
    reader = Reader(text)
    if not (sentences := reader.sentences()):
        raise PinochleError(complaint(reader, rules, indent))
    if len(sentences) > MOST_SENTENCES:
        raise PinochleError(f"A tip may have at most {MOST_SENTENCES} sentences. Split the line.")
    if re.match("(when|if|unless|while|as|from|before|once|after)-", name):
        raise PinochleError("A colon ends the name of a tip. After a condition, put a comma.")
    for each in sentences:
        if isinstance(each, Borrowing):
            return _borrowed(each, rules, is_alone=len(sentences) == 1 and not name)
        if reason := each.meaningless(rules):
            raise PinochleError(reason)
    if name in known_tips():
        raise PinochleError(f"There is a tip called {name} already. Give yours another name.")
    return tip_of(tuple(each for each in sentences if isinstance(each, Sentence)), name)


def _borrowed(sentence: Borrowing, rules: Rules, is_alone: bool) -> Tip:
    tip = known_tips()[look_up("tip", sentence.name, known_tips())]
    if not is_alone:
        raise PinochleError(f'"Use {tip.name}" goes on a line of its own, with no other name.')
    if not tip.fits(rules):
        raise PinochleError(f"The tip {tip.name} is not for {rules.title}.")
    for condition in (*sentence.when, *sum(sentence.unless, ())):
        if not can_restrict(tip, condition, rules):
            raise PinochleError(f'"{condition.text()}" means nothing where {tip.name} is asked.')
    return restricted(Use(tip), sentence.when, sentence.unless).tip


def read_tips(text: str, rules: Rules) -> list[Tip]:
    """A tip for each line that is not blank or a comment."""
    lines = []
    for number, line in enumerate(text.splitlines(), 1):
        with naming(f"line {number}"):
            name, words, _ = _parts(line.partition("#")[0] if len(line) > LONGEST_LINE else line)
        lines += [(number, line[:LONGEST_LINE])] * bool(name or words.strip())
        if len(lines) > MOST_TIPS:
            raise PinochleError(f"A file may have at most {MOST_TIPS} tips.")
    if not lines:
        raise PinochleError('It has no tips. Write one on each line, as in "Lead a side ace."')
    tips: dict[str, Tip] = {}
    for number, line in lines:
        with naming(f"line {number}"):
            tip = read_line(line, rules)
            if tip.name in tips and tip.name != tip.text:
                raise PinochleError(f"An earlier tip is called {tip.name} too. Rename one.")
            tip = replace(tip, name=f"line-{number}") if tip.name in tips else tip
        tips[tip.name] = tip
    return [*tips.values()]


def read_file(path: Path, rules: Rules) -> list[Tip]:
    """The tips in a file of sentences."""
    text = read_text(path)
    with naming(path):
        return read_tips(text, rules)
