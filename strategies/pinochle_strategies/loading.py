"""Turn what a user types for a strategy into one: a name, a name with changes, or a file."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

from pinochle_sim.inputs.arguments import several, within_limit
from pinochle_sim.inputs.errors import PinochleError, naming, quoted
from pinochle_sim.inputs.files import path_of, read_text, read_toml
from pinochle_sim.inputs.names import canonical, known_keys, look_up
from pinochle_sim.inputs.numbers import whole_number
from pinochle_sim.model.strategy import NETWORK_PACE, Strategy, Tip
from pinochle_sim.players.player import Player
from pinochle_sim.rules.house import GAMES, Rules
from pinochle_sim.rules.loading import names_a_file
from pinochle_strategies import catalog
from pinochle_strategies.catalog import all_tips, file_of_tips, find_tip, find_tips, is_a_sentence
from pinochle_strategies.editing import ahead_of, on_top, with_parameters, with_tip, without_tip
from pinochle_strategies.language.reading import read_file
from pinochle_strategies.players import PLAYERS, name_of
from pinochle_strategies.tip_lists import alone, tip_list

StrategyLike = Strategy | str | Path | Callable[[Any], Any]
Players = StrategyLike | Iterable[StrategyLike]
LONGEST_NAME, MOST_CHANGES = 10_000, 200

# A change is +tip or ~tip, and a parameter is :name=value after a tip or after `search`.
_SIGN = re.compile(r"(?<!^)(?:\+|(?<!\+)~)")  # a file may start with ~ for the home folder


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
    if isinstance(typed, Path):
        return _from_file(folder / path_of(typed), rules, within)
    text = within_limit("A strategy's name", typed.strip(), LONGEST_NAME)
    base, *changes = pieces = _pieces(text, folder)
    if any("@" in each and not _is_file(folder, each.lstrip("+")) for each in pieces):
        first, second = (load_strategy(half, rules, within) for half in text.split("@", 1))
        return _with_partner(first, second, rules, f"{first.name}@{second.name}")
    strategy = _base(base.strip(), rules, within, folder)
    for change in changes:
        strategy = _changed(strategy, change[0], change[1:].strip(), rules, folder)
    return strategy


def _pieces(text: str, folder: Path) -> list[str]:
    """A base, and then each change with its sign. A file's own name may hold + or ~."""
    cuts = [0, *(sign.start() for sign in _SIGN.finditer(text)), len(text)]
    if len(cuts) > MOST_CHANGES + 2:
        raise PinochleError(f"A strategy's name may have at most {MOST_CHANGES} changes.")
    pieces, start = list[str](), 0
    while not pieces or start < len(text):
        ends = [cut for cut in cuts if cut > start] or [0]
        files = [end for end in ends if _is_file(folder, text[start + bool(start) : end])]
        end = max(files, default=ends[0])
        pieces.append(text[start:end])
        start = end
    return pieces


def _base(typed: str, rules: Rules, within: tuple[Path, ...], folder: Path) -> Strategy:
    if typed.lower().endswith(".py"):
        raise PinochleError(f"{typed} is a plugin. Load it with --plugin, and play plain+YOUR-TIP.")
    if canonical(typed.split(":")[0]) in {*catalog.DESCRIPTIONS, *PLAYERS.get()}:
        return _built_in(typed, rules)
    if names_a_file(typed) or typed.lower().endswith((".npz", ".txt")) or _is_file(folder, typed):
        return _from_file(folder / path_of(typed), rules, within)
    if is_a_sentence(typed):
        return alone([tip := find_tip(typed, rules)], rules, tip.name)
    return _built_in(typed, rules)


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


def names_in(typed: str) -> list[str]:
    """What commas part. Those within a sentence do not, so one must end with its full stop."""
    names: list[str] = []
    for piece in typed.split(","):
        last = re.split("[+~@]", names[-1])[-1].strip() if names else ""
        is_within = " " in last and is_a_sentence(last) and not re.search(r"\.\w*$", last)
        names[len(names) - is_within :] = [f"{names[-1]},{piece}" if is_within else piece]
    return names


def load_players(players: Players, rules: Rules) -> tuple[Strategy, ...]:
    """A strategy for each side. If too few are named, the last repeats."""
    if isinstance(players, str):
        players = names_in(players)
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
        return (folder / path_of(name.strip())).is_file()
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
    if name == "basic":
        from pinochle_strategies.basic import basic

        return basic(rules)
    return _master(rules) if name == "master" else tip_list(name, rules)


def _changed(strategy: Strategy, sign: str, change: str, rules: Rules, folder: Path) -> Strategy:
    name, *settings = change.split(":")
    if sign == "~":
        own = [each for each in strategy.tips if canonical(each) == canonical(change)]
        tip = strategy.uses[strategy.tips.index(own[0])].tip if own else None
        if not tip and settings and not is_a_sentence(change):
            raise PinochleError(f"A tip that is removed takes no parameters: write ~{name}.")
        return without_tip(strategy, tip or find_tip(change, rules))
    if (path := file_of_tips(change, folder)) or ("=" not in change and is_a_sentence(change)):
        tips = find_tips(change, rules, folder)
        label = f"{strategy.name}+{path.stem if path else tips[0].name}"
        return ahead_of(strategy, tips, rules.game, label)
    tip = find_tip(name, rules)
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


def _holds_sentences(path: Path) -> bool:
    """A strategy file may have any suffix, but it has keys, and no sentence has an = in it."""
    return path.suffix.lower() != ".toml" and not re.search(r"(?m)^[^#\n]*=", read_text(path))


def _from_file(path: Path, rules: Rules, within: tuple[Path, ...]) -> Strategy:
    if _holds_weights(path):
        return _master(rules, path)
    if _holds_sentences(path):
        return alone(read_file(path, rules), rules, path.stem)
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
        listed = names_in(listed) if isinstance(listed, str) else listed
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
