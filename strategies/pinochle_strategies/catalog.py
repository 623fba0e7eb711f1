"""The tips that make up `random`, `plain` and `book`. A game takes those that apply to it."""

import os
import re
from difflib import get_close_matches
from pathlib import Path

from pinochle_sim.inputs.errors import PinochleError
from pinochle_sim.inputs.files import path_of
from pinochle_sim.inputs.names import canonical, look_up
from pinochle_sim.model.script import added_stages
from pinochle_sim.model.strategy import Strategy, Tip
from pinochle_sim.rules.house import Rules
from pinochle_sim.rules.loading import load_rules
from pinochle_strategies.language.reading import read_file, read_line
from pinochle_strategies.language.tips import SentenceTip
from pinochle_strategies.registry import KEY_OF_STAGE, known_tips, tip as tip

RANDOM = ("bid-on-a-coin", "name-any-suit", "pick-any-card", "throw-in-on-a-coin", "lay-any-meld")
PLAIN = (
    "bid-on-meld",
    "bid-only-to-play",
    "bid-once-for-all",
    "bid-for-the-stakes",
    "name-most-meld",
    "keep-own-trump",
    "concede-in-time",
    "win-for-a-reason",
    "win-if-you-can",
    "lead-ace-or-low",
    "lay-biggest-meld",
)
BOOK = (
    # Two-handed.
    "shed-jacks",
    "release-dead-kings",
    "read-duplicates",
    "trump-to-meld",
    "trump-to-block",
    "win-with-tens",
    "cash-singleton-ace",
    "save-long-trump",
    "keep-kings-queens",
    "spare-meld-cards",
    "meld-in-order",
    # The auction games.
    "bid-on-tricks",
    "bid-on-the-kitty",
    "respect-partner",
    "signal-meld",
    "save-the-dealer",
    "name-long-suit",
    "keep-meld",
    "bury-for-void",
    "bury-counters",
    "pass-what-helps",
    "cash-aces",
    "draw-trump",
    "feed-partner",
    "starve-opponents",
    "force-trump",
    "keep-last-trump",
)
LAST_RESORTS = ("name-longest-suit", "lay-biggest-meld")  # of a file of sentences alone
RIVALS = (  # published advice that the book disputes, or does not know
    "exit-with-queen",
    "jack-shows-ace",
    "ace-on-ace",
    "defend-with-trump",
    "leave-trump-alone",
    "51-for-aces",
    "sit-on-a-lead",
)
# What `expert` does at a stage that only house rules give its game, as tuned in those that have it.
ADDED_TO_EXPERT = (
    "pass-every-trump",
    "keep-meld",
    "bury-for-void",
    "strip-a-short-suit",
    "pass-back-counters",
    "bury-counters",
    "pass-what-helps",
    "throw-in-lost-causes",
)

DESCRIPTIONS = {
    "random": "Chooses at random among the legal choices",
    "plain": "A sensible beginner who has read no tips",
    "book": "plain, with the published advice",
    "expert": "The best tips, order and parameters that tuning has found",
    "basic": "A count and a few sentences that a person can learn: the card for these rules",
    "master": "A small network that learned every decision by playing",
    "search": "Samples the hidden cards and plays them out; bids as expert does",
}


def all_tips() -> dict[str, Tip]:
    """Every tip by name: the built-in ones, and users' own."""
    return known_tips()


def find_tip(name: str | Tip, game: Rules | str) -> Tip:
    """A tip by its name, or as a line of sentences, checked to fit the rules."""
    rules = load_rules(game)
    if isinstance(name, str) and is_a_sentence(name):
        return read_line(name, rules)
    found = name if isinstance(name, Tip) else all_tips()[look_up("tip", name, all_tips())]
    if found.fits(rules):
        return found
    if isinstance(found, SentenceTip) and not found.built_in:
        raise PinochleError(f"{found.text} {found.meaningless(rules)}")
    mends = [f"Did you mean --game {each}?" for each in found.games or found.meant_for][:1]
    if rules.game in found.meant_for:
        keys = " or ".join(KEY_OF_STAGE[stage] for stage in found.stages if stage in KEY_OF_STAGE)
        needs = found.needs or keys.replace("throw_in", 'throw_in = "allowed"')
        mends = [f"It needs house rules with {needs}.", *mends[: len(found.games)]]
    raise PinochleError(f"The tip {found.name} is not for {rules.game}. {' '.join(mends)}")


def is_a_sentence(typed: str) -> bool:
    """Whether something that stands for a tip is its words, and not its name, however misspelt."""
    if canonical(typed) in all_tips():
        return False
    if re.search(r"[.!]$|[,:]\s", typed.strip()) or canonical(typed) == "pass":
        return True
    is_near = get_close_matches(canonical(typed[:100]), all_tips(), 1, 0.9)
    return len(typed.split()) > 1 and not is_near


def file_of_tips(typed: object, folder: Path = Path()) -> Path | None:
    """The file of sentences that is named, if one is: a .txt, or any file that is no tip's name."""
    if not isinstance(typed, str | Path) or "\0" in str(typed):
        return None
    path = folder / path_of(str(typed).strip())
    is_there = canonical(str(typed)) not in all_tips() and os.path.isfile(path)  # noqa: PTH113 (never raises)
    if is_there and path.suffix.lower() in (".py", ".toml", ".npz"):
        mend = "Load it with --plugin" if path.suffix.lower() == ".py" else "Name it first"
        raise PinochleError(f"{typed} is not a file of sentences. {mend}.")
    return path if is_there or isinstance(typed, Path) or path.suffix.lower() == ".txt" else None


def find_tips(typed: str | Path | Tip, game: Rules | str, folder: Path = Path()) -> list[Tip]:
    """The tips in a file of sentences; or else the one tip, as `find_tip` gives it."""
    if path := file_of_tips(typed, folder):
        return read_file(path, load_rules(game))
    return [find_tip(typed if isinstance(typed, Tip) else str(typed), game)]


def tips_for(game: Rules | str, names: tuple[str, ...]) -> list[Tip]:
    """Those of the named tips that fit the rules."""
    rules = load_rules(game)
    return [all_tips()[name] for name in names if all_tips()[name].fits(rules)]


def tips_added_to(expert: Strategy, rules: Rules) -> list[Tip]:
    """The tips that go on top of `expert`'s own where house rules add a stage."""
    if not (added := added_stages(rules)):
        return []
    tips = tips_for(rules, ADDED_TO_EXPERT)
    return [tip for tip in tips if added & {*tip.stages} or tip.name in expert.tips]


def advice_for(game: Rules | str, unpublished: bool = False) -> list[Tip]:
    """The tips on which a verdict is wanted: the published advice, any other, then users' own."""
    listed = {*BOOK, *RIVALS, *PLAIN, *RANDOM, *LAST_RESORTS}
    others = tuple(
        name
        for name, tip in all_tips().items()
        if name not in listed and (unpublished or not tip.built_in)
    )
    return tips_for(game, BOOK + RIVALS + others)
