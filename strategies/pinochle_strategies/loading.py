"""Turn what a user types for a strategy into one: a name, a name with changes, or a file."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

from pinochle_sim.inputs.arguments import several, within_limit
from pinochle_sim.inputs.errors import PinochleError, naming, quoted
from pinochle_sim.inputs.files import path_of, read_toml
from pinochle_sim.inputs.names import canonical, known_keys, look_up
from pinochle_sim.inputs.numbers import whole_number
from pinochle_sim.model.strategy import NETWORK_PACE, Strategy, Tip
from pinochle_sim.players.player import Player
from pinochle_sim.rules.house import GAMES, Rules
from pinochle_sim.rules.loading import names_a_file
from pinochle_strategies import catalog
from pinochle_strategies.catalog import all_tips, find_tip
from pinochle_strategies.editing import on_top, with_parameters, with_tip, without_tip
from pinochle_strategies.players import PLAYERS, name_of

StrategyLike = Strategy | str | Path | Callable[[Any], Any]
Players = StrategyLike | Iterable[StrategyLike]
EXPERTS = Path(__file__).parent / "experts"
LONGEST_NAME = 10_000

# A change is +tip or ~tip, and a parameter is :name=value after a tip or after `search`.
_CHANGE = re.compile(r"([+~])([^+~]*)")


def load_strategy(typed: StrategyLike, rules: Rules, within: tuple[Path, ...] = ()) -> Strategy:
    """A strategy, as `--players` names it. `within` is the files whose base is being loaded."""
    if isinstance(typed, Strategy):
        for use in typed.uses:
            find_tip(use.tip, rules)
        return _with_partner(typed, typed.partner, rules, typed.name) if typed.partner else typed
    if isinstance(typed, Tip):
        raise PinochleError(f'{typed.name} is a tip. A strategy with it is "plain+{typed.name}".')
    if callable(typed):
        return _seated(typed if isinstance(typed, Player) else Player(name_of(typed), typed), rules)
    if not isinstance(typed, str | Path):
        raise PinochleError(
            f"A strategy is a name, a file or a function that takes a turn, not {quoted(typed)}."
        )
    folder = within[-1].parent if within else Path()
    text = within_limit("A strategy's name", str(typed).strip(), LONGEST_NAME)
    if (
        isinstance(typed, str)
        and not _is_file(folder, _CHANGE.sub("", text))
        and not _is_file(folder, text)
        and "@" in text
    ):
        first, second = (load_strategy(half, rules, within) for half in text.split("@", 1))
        return _with_partner(first, second, rules, f"{first.name}@{second.name}")
    # A file's own name may hold + or ~, so changes begin only after its suffix.
    parts = re.fullmatch(r"(?is)(.*\.(?:toml|npz))([+~].*)?", text) or re.fullmatch(
        r"(?s)([^+~]*)(.*)", text
    )
    assert parts
    base, changes = parts[1].strip(), parts[2] or ""
    if base.lower().endswith(".py"):
        raise PinochleError(f"{base} is a plugin. Load it with --plugin, and play plain+YOUR-TIP.")
    is_built_in = canonical(base.split(":")[0]) in {*catalog.DESCRIPTIONS, *PLAYERS.get()}
    if isinstance(typed, Path) or (not is_built_in and _is_file(folder, text)):
        base, changes = text, ""
    if (
        isinstance(typed, Path)
        or (names_a_file(base) and not is_built_in)
        or (base.lower().endswith(".npz") and not is_built_in)
        or (not is_built_in and _is_file(folder, base))
    ):
        strategy = _from_file(folder / path_of(base), rules, within)
    else:
        strategy = _built_in(base, rules)
    for sign, change in _CHANGE.findall(changes):
        strategy = _changed(strategy, sign, change, rules)
    return strategy


def _with_partner(first: Strategy, second: StrategyLike, rules: Rules, name: str) -> Strategy:
    if rules.seats == rules.sides:
        raise PinochleError(
            f"{name} is a partnership, but {rules.game} has none. Did you mean --game partnership?"
        )
    partner = load_strategy(second, rules)
    if partner.partner or first.partner not in (None, partner):
        raise PinochleError(f"{name} seats more than two. Write one strategy on each side of @.")
    return replace(first, name=name, partner=partner)


def _seated(player: Player, rules: Rules) -> Strategy:
    """A Python player, with its base to make the decisions that it does not."""
    is_a_player = (
        callable(player.base) or canonical(re.split("[+~@]", str(player.base))[0]) in PLAYERS.get()
    )
    if is_a_player or (base := load_strategy(player.base, rules)).chooser or base.partner:
        raise PinochleError(
            f"The base of {player.name} must be one compiled strategy, such as book or master."
        )
    return replace(base, name=player.name, chooser=player)


def load_players(players: Players, rules: Rules) -> tuple[Strategy, ...]:
    """A strategy for each side. If too few are named, the last repeats."""
    if isinstance(players, str):
        players = players.split(",")
    typed = [players] if callable(players) else several("--players", players)
    if not 1 <= len(typed) <= rules.sides:
        raise PinochleError(
            f"--players names {len(typed)} strategies, but {rules.game} has {rules.sides} sides. "
            "Name one for each side; partners play the same one, unless you write A@B."
        )
    loaded = distinctly_named([load_strategy(each, rules) for each in typed])
    return (*loaded, *loaded[-1:] * (rules.sides - len(loaded)))


def distinctly_named(strategies: list[Strategy]) -> list[Strategy]:
    """Number any different strategies that share a name, so that results never pool them."""
    named = []
    for strategy in strategies:
        rivals = list(dict.fromkeys(each for each in strategies if each.name == strategy.name))
        number = rivals.index(strategy) + 1
        named.append(
            replace(strategy, name=f"{strategy.name} ({number})") if number > 1 else strategy
        )
    return named


def _is_file(folder: Path, name: str) -> bool:
    try:
        return (folder / name).is_file()
    except (OSError, ValueError):
        return False


def _settings(typed: list[str]) -> dict[str, str]:
    if not all("=" in each for each in typed):
        raise PinochleError(f"Write a parameter as :name=value, not :{':'.join(typed)}.")
    settings = {name: value for name, _, value in (each.partition("=") for each in typed)}
    if len(settings) < len(typed):
        raise PinochleError(f"A parameter is given twice in :{':'.join(typed)}. Keep one.")
    return settings


def _built_in(typed: str, rules: Rules) -> Strategy:
    name, *settings = typed.split(":")
    base, _, rest = canonical(name).partition("-")
    if canonical(name) in PLAYERS.get() and not settings:
        return _seated(PLAYERS.get()[canonical(name)], rules)
    if canonical(name) in all_tips().keys() - catalog.DESCRIPTIONS.keys():
        raise PinochleError(f"{name} is a tip, not a strategy. Did you mean plain+{name}?")
    if base in catalog.DESCRIPTIONS and rest in all_tips():
        raise PinochleError(f"A tip is removed with ~, not -. Did you mean {base}~{rest}?")
    name = look_up("strategy", name, [*catalog.DESCRIPTIONS, *PLAYERS.get()])
    valid = ["samples", "playouts"] if name == "search" else []
    given = known_keys(f"parameter of {name}", _settings(settings), valid)
    if name == "expert":
        tuned = _from_file(EXPERTS / f"{rules.game}.toml", rules, ())
        return on_top(tuned, catalog.tips_added_to(tuned, rules), rules.game, name)
    if name == "search":
        from pinochle_strategies.search.sampling import searching

        samples = (
            whole_number("samples", given["samples"], 1, 10**6) if "samples" in given else None
        )
        playouts = load_strategy(given.get("playouts", "expert"), rules)
        if playouts.pace < NETWORK_PACE or playouts.partner:
            raise PinochleError(
                f"{playouts.name} cannot play search's playouts. Try playouts=master."
            )
        label = (
            "search"
            + f":samples={samples}" * bool(samples)
            + f":playouts={playouts.name}" * ("playouts" in given)
        )
        return searching(playouts, rules.game, label, samples)
    if name == "master":
        return _master(rules)
    tips = {"random": catalog.RANDOM, "plain": catalog.PLAIN, "book": catalog.BOOK + catalog.PLAIN}
    return on_top(Strategy(name, ()), catalog.tips_for(rules, tips[name]), rules.game, name)


def _changed(strategy: Strategy, sign: str, change: str, rules: Rules) -> Strategy:
    name, *settings = change.split(":")
    tip = find_tip(name, rules)
    if sign == "~":
        if settings:
            raise PinochleError(f"A tip that is removed takes no parameters: write ~{tip.name}.")
        return without_tip(strategy, tip)
    if not settings:
        return with_tip(strategy, tip, rules.game)
    label = ":".join([f"{strategy.name}+{tip.name}", *settings])
    if tip.name not in strategy.tips:
        strategy = with_tip(strategy, tip, rules.game)
    return replace(with_parameters(strategy, tip, _settings(settings)), name=label)


def _master(rules: Rules, file: Path | None = None) -> Strategy:
    from pinochle_strategies.master.loading import load_master

    return load_master(rules, file)


def _holds_weights(path: Path) -> bool:
    """Whether a file is meant as weights, even damaged ones, and not as a list of tips."""
    try:
        with path.open("rb") as file:
            return file.read(4) == b"PK\3\4" or path.suffix.lower() == ".npz"
    except (OSError, ValueError):
        return False


def _from_file(path: Path, rules: Rules, within: tuple[Path, ...]) -> Strategy:
    if _holds_weights(path):
        return _master(rules, path)
    contents = read_toml(path)
    with naming(path):
        if path.resolve() in within:
            raise PinochleError("It is its own base. Base it on a built-in strategy such as plain.")
        if not contents:
            raise PinochleError('It is empty. List some tips, as in tips = ["cash-aces"].')
        keys = known_keys("key", contents, ["game", "base", "tips", "parameters"])
        if look_up("game", str(keys.get("game", rules.game)), GAMES) != rules.game:
            raise PinochleError(f"It is not for {rules.game}. Did you mean --game {keys['game']}?")
        base = load_strategy(str(keys.get("base", "plain")), rules, (*within, path.resolve()))
        listed = keys.get("tips", [])
        listed = listed.split(",") if isinstance(listed, str) else listed
        if not isinstance(listed, list):
            raise PinochleError('tips must be a list, as in tips = ["cash-aces", "draw-trump"].')
        tips = [find_tip(str(name), rules) for name in listed]
        if twice := [tip.name for tip in tips if tips.count(tip) > 1]:
            raise PinochleError(f"tips lists {twice[0]} twice. Keep one.")
        strategy = on_top(base, tips, rules.game, path.stem)
        for name, values in _by_tip(keys.get("parameters", {})).items():
            strategy = with_parameters(strategy, find_tip(name, rules), values)
        return strategy


def _by_tip(parameters: object) -> dict[str, dict[str, object]]:
    """Group parameters by tip, whether they are written tip.name = 4 or "tip.name" = 4."""
    if not isinstance(parameters, dict):
        raise PinochleError("parameters must be a table: put [parameters] on a line of its own.")
    grouped: dict[str, dict[str, object]] = {}
    for key, value in parameters.items():
        tip, dot, name = key.partition(".")
        if canonical(key) in ("game", "base", "tips"):
            raise PinochleError(f"{key} stands under [parameters]. Move it above that line.")
        if not dot and not isinstance(value, dict):
            raise PinochleError(f"Write {key} with its tip, as in bid-on-the-kitty.places = 4.")
        given = grouped.setdefault(canonical(tip), {})
        for each, number in ({name: value} if dot else value).items():
            if each in given:
                raise PinochleError(f"{tip}.{each} is given twice. Keep one.")
            given[each] = number
    return grouped
