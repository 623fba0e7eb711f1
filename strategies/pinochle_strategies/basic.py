"""`basic`: the shipped card for some rules, or else one that is discovered once and kept."""

import hashlib
from contextlib import suppress
from functools import cache
from pathlib import Path

from pinochle_sim.inputs.cache import cache_folder, report_unusable, say_once
from pinochle_sim.inputs.errors import PinochleError
from pinochle_sim.inputs.files import read_text, write_whole
from pinochle_sim.model.strategy import Strategy
from pinochle_sim.rules.house import STANDARD, Rules
from pinochle_sim.rules.loading import included
from pinochle_sim.runner.workers import workers
from pinochle_strategies.language.grammar import sentences_in
from pinochle_strategies.language.reading import read_tips
from pinochle_strategies.language.tips import tip_of
from pinochle_strategies.master.similarity import differences, essentials
from pinochle_strategies.tip_lists import alone
from pinochle_strategies.vocabulary.word import only_built_in_words

SHIPPED = {path.stem: path for path in sorted(Path(__file__).parent.glob("basics/*.txt"))}
METHOD = 1  # raise it when discovery changes, so that what is in users' caches is found again
SEED, MOST_TIPS = 1000, 24


def _table(rules: Rules) -> Rules:
    """Rules whose hands go as under these. A card does not look at the length of a game."""
    standard = STANDARD[rules.game]
    return essentials(rules).changed(
        game_points=standard.game_points, game_hands=standard.game_hands
    )


def _kept_in(table: Rules) -> Path | None:
    key, folder = repr((METHOD, table.as_dict())).encode(), cache_folder("cards")
    return folder and folder / f"{hashlib.sha256(key).hexdigest()[:24]}.txt"


def _at_hand(table: Rules) -> Strategy | None:
    """The card that is shipped for a table, or in the cache. A damaged one counts as missing."""
    shipped = (path for name, path in SHIPPED.items() if _table(included(name)) == table)
    if path := next(shipped, None) or _kept_in(table):
        with suppress(PinochleError):
            return alone(read_tips(read_text(path), table), table, "basic")
    return None


@cache
def _basic(table: Rules) -> Strategy:
    if card := _at_hand(table):
        return card
    from pinochle_strategies.discovery.discovering import discovered

    say_once("Discovering basic for these rules takes a few minutes; later runs start at once...")
    with workers() as crew:
        text = "\n".join(discovered(table, MOST_TIPS, SEED, crew)) + "\n"
    if path := _kept_in(table):
        try:
            write_whole(path, text.encode())
        except OSError as error:
            report_unusable(path.parent, error.strerror)
    return alone(read_tips(text, table), table, "basic")


def basic(rules: Rules) -> Strategy:
    """The basic strategy for these rules."""
    with only_built_in_words():
        return _basic(_table(rules))


def nearest_basic(rules: Rules) -> Strategy:
    """As `basic`, but with no wait: failing that, what fits here of the nearest shipped card."""
    with only_built_in_words():
        if card := _at_hand(_table(rules)):
            return card

    def distance(name: str) -> tuple[bool, int]:
        table = included(name)
        return table.trick_points != rules.trick_points, differences(table, rules)

    path = SHIPPED[min((n for n in SHIPPED if included(n).game == rules.game), key=distance)]
    lines = (line for line in read_text(path).splitlines() if not line.startswith("#"))
    tips = (tip_of(sentences_in(line)) for line in lines)
    return alone([tip for tip in tips if tip.fits(rules)], rules, "basic")
