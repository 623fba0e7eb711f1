"""docs/rules.md states the rules that are played."""

import re

import pinochle
from folders import ROOT
from pinochle_sim.rules.house import GAMES, KEYS, MELDS
from pinochle_sim.rules.loading import RULE_SETS

PAGE = (ROOT / "docs/rules.md").read_text("utf-8")


def row(key, under):
    return re.search(rf"^\| [^|]*`{key}`[^|]* \| (.*) \|$", PAGE.partition(under)[2], re.MULTILINE)[
        1
    ].split(" | ")


def test_every_key_is_listed_with_its_limits_and_defaults():
    for key in KEYS.keys() - {"stakes"}:
        about = KEYS[key]
        allowed = about["allowed"] or ("true", "false")
        is_number = isinstance(allowed, range)
        limits = f"{allowed[0]} to {allowed[-1]:,}" if is_number else ", ".join(allowed)
        defaults = [str(pinochle.rules(game).as_dict().get(key, "-")).lower() for game in GAMES]
        is_alike = defaults[0] == "-" and len({*defaults[1:]}) == 1
        assert row(key, "| Default |") == [limits, defaults[1] if is_alike else ", ".join(defaults)]


def test_every_meld_is_listed_with_its_values():
    for meld in MELDS:
        values = [str(pinochle.rules(game).meld[meld]).strip("()") for game in GAMES[:3]]
        assert row(meld, "### Meld")[2:] == values


def test_every_rule_set_is_listed():
    assert RULE_SETS and all(f"`{name}`" in PAGE for name in RULE_SETS)


def test_the_example_is_a_rules_file(tmp_path):
    (tmp_path / "ours.toml").write_text(re.search(r"```toml\n(.*?)```", PAGE, re.DOTALL)[1])
    assert pinochle.rules(tmp_path / "ours.toml").meld_points("pinochle", 4) == 300
