"""`replay()`, and what it returns."""

from typing import Any

from pinochle_analysis.render.result import Result
from pinochle_analysis.render.tables import Section
from pinochle_analysis.replay import words
from pinochle_analysis.replay.played import PlayedHands, play_deals, play_whole_game
from pinochle_sim.engine.dealing import TypedCards, read_dealing
from pinochle_sim.history.writing import as_text
from pinochle_sim.inputs.errors import PinochleError
from pinochle_sim.inputs.numbers import Count, whole_number
from pinochle_sim.rules.loading import Game, load_rules
from pinochle_sim.runner.match import Match
from pinochle_strategies.loading import Players, load_players
from pinochle_strategies.plugins import Plugins, load_plugins, takes_plugins

MOST_HANDS = 20_000  # a replay holds every decision in memory, tens of kilobytes for a hand


class Replay(Result, PlayedHands):
    """Hands as they were played. Each of `hands` is one line of `replay --json`."""

    def heading(self) -> str:
        return words.heading(self)

    def sections(self) -> list[Section]:
        return words.sections(self)

    def to_text(self) -> str:
        """The hands as text records, which `review` reads."""
        return "\n".join(as_text(hand, self.rules, self.players) for hand in self.hands)

    def rows(self) -> list[dict[str, Any]]:
        def in_words(chosen: Any) -> str:
            if isinstance(chosen, bool):
                return "throw in" if chosen else "play on"
            return str(chosen["name"] if isinstance(chosen, dict) else chosen or "pass")

        return [
            {"deal": record["deal"], "rotation": record["rotation"]}
            | {key: decision[key] for key in ("seat", "kind", "tip")}
            | {"chosen": in_words(decision["chosen"]), "holding": " ".join(decision["holding"])}
            for record in self.hands
            for decision in record["decisions"]
        ]

    def to_dict(self) -> dict[str, Any]:
        return {"hands": self.hands}


@takes_plugins
def replay(
    players: Players = "book,plain",
    *,
    game: Game = None,
    deal: Count | None = None,
    count: Count = 1,
    rotation: Count = 0,
    whole_game: Count | None = None,
    seed: Count = 0,
    hand: TypedCards | None = None,
    dealer: Count | None = None,
    upcard: str | None = None,
    plugin: Plugins = None,
) -> Replay:
    """Play `count` deals from `deal` on, or one whole game, exactly as `simulate` does."""
    rules = load_rules(game)
    dealing = read_dealing(rules, seed, hand, dealer, upcard)
    turn = whole_number("--rotation", rotation, 0, dealing.rotations(rules) - 1)
    first = whole_number("--deal", 0 if deal is None else deal, 0, 10**16)
    deals = list(range(first, first + whole_number("--count", count, 1, MOST_HANDS)))
    if whole_game is not None and (deal is not None or len(deals) > 1):
        raise PinochleError("--whole-game replaces --deal and --count. Give one or the other.")
    load_plugins(plugin)
    match = Match.in_rotation(rules, load_players(players, rules), dealing, whole_game is not None)
    program = match.compile()[turn]
    if whole_game is None:
        return Replay.of(play_deals(program, dealing, turn, deals))
    number = whole_number("--whole-game", whole_game, 0)
    return Replay.of(play_whole_game(program, dealing, turn, number))
