"""The tips that make up `random`, `plain` and `book`. A game takes those that apply to it."""

import pinochle_strategies.tips  # noqa: F401 (importing them registers them)
from pinochle_sim.inputs.errors import PinochleError
from pinochle_sim.inputs.names import look_up
from pinochle_sim.model.strategy import Tip
from pinochle_strategies.registry import known_tips, tip as tip

RANDOM = ("bid-on-a-coin", "name-any-suit", "pick-any-card", "lay-any-meld")
PLAIN = (
    "bid-on-meld",
    "bid-only-to-play",
    "name-most-meld",
    "keep-own-trump",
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
RIVALS = ("exit-with-queen",)  # published advice that disputes the book's

DESCRIPTIONS = {
    "random": "Chooses at random among the legal choices",
    "plain": "A sensible beginner who has read no tips",
    "book": "plain, with the published advice",
    "expert": "The best tips, order and parameters that tuning has found",
    "search": "Samples the hidden cards and plays them out; bids as expert does",
}


def all_tips() -> dict[str, Tip]:
    """Every tip by name: the built-in ones, and users' own."""
    return known_tips()


def find_tip(name: str | Tip, game: str) -> Tip:
    """A tip by name, checked to belong to the game."""
    found = name if isinstance(name, Tip) else all_tips()[look_up("tip", name, all_tips())]
    if game not in found.games:
        raise PinochleError(
            f"The tip {found.name} is not for {game}. Did you mean --game {found.games[0]}?"
        )
    return found


def tips_for(game: str, names: tuple[str, ...]) -> list[Tip]:
    """Those of the named tips that apply to a game."""
    return [all_tips()[name] for name in names if game in all_tips()[name].games]


def advice_for(game: str, unpublished: bool = False) -> list[Tip]:
    """The tips on which a verdict is wanted: the published advice, any other, then users' own."""
    listed = {*BOOK, *RIVALS, *PLAIN, *RANDOM}
    others = tuple(
        name
        for name, tip in all_tips().items()
        if name not in listed and (unpublished or not tip.built_in)
    )
    return tips_for(game, BOOK + RIVALS + others)
