"""The verdict of strong play, in a player's words."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import replace

from pinochle_analysis.experiment.statistics import Estimate
from pinochle_analysis.render.phrases import signed
from pinochle_analysis.render.tables import Section
from pinochle_analysis.verdicts.strong.judge import Judge
from pinochle_analysis.verdicts.strong.verdict import Situation, StrongVerdict

GROUPS = {
    "follow": "Follow",
    "follow-except": "Follow, with exceptions",
    "only-when": "Follow only at times",
    "avoid": "Avoid",
    "no-help": "No help",
    "inconclusive": "Not settled by this many deals",
}

FOLLOWED = "Followed (chance)"
BAR = 12  # characters, for the largest gain or loss


def amount(estimate: Estimate, unit: str) -> str:
    """The size of a gain or a loss, as "4.1 ±0.2 points" or "1.3 ±0.4 games in 100"."""
    size = estimate
    if estimate.value < 0:
        size = Estimate(-estimate.value, -estimate.high, -estimate.low)
    if unit == "games":
        return f"{size.scaled(100).text(short=True)} games in 100"
    return f"{size.text(short=True)} points"


def change(estimate: Estimate, unit: str) -> str:
    """As "gains 4.1 ±0.2 points"."""
    return f"{'loses' if estimate.value < 0 else 'gains'} {amount(estimate, unit)}"


def best_first(verdicts: Mapping[str, StrongVerdict]) -> dict[str, StrongVerdict]:
    """By verdict, and within one by how much is at stake."""

    def place(name: str) -> tuple[int, str, float]:
        each = verdicts[name]
        stake = each.obeying if each.verdict == "avoid" else each.worth
        return [*GROUPS].index(each.verdict), each.unit, -stake.value

    return {name: verdicts[name] for name in sorted(verdicts, key=place)}


def _listed(situations: Iterable[Situation], unit: str, link: str) -> str:
    return f"; {link} ".join(f"{each.when} (it {change(each.gain, unit)})" for each in situations)


def ruling(found: StrongVerdict) -> str:
    """What to do about a tip, in a sentence or two."""
    if not (found.gain and found.followed and found.chance):
        return "It never had anything to say."
    unit, each_time = found.unit, f"{change(found.gain, found.unit)} each time"
    match found.verdict:
        case "follow":
            return f"Follow it: it {each_time}."
        case "follow-except":
            return f"Follow it: it {each_time}. But not {_listed(found.exceptions, unit, 'nor')}."
        case "only-when":
            return f"Follow it only {_listed(found.right, unit, 'or')}."
        case "avoid":
            return f"Do not follow it: it {each_time}."
        case "inconclusive":
            return "It came up too seldom to tell."
    if found.gain.low > 0 and found.followed.low <= found.chance.high + 0.01:
        return "It is no help: strong play follows it no more often than chance would."
    return f"It is no clear help: it {each_time}."


def _against_chance(followed: Estimate | None, chance: Estimate | None) -> str:
    return f"{followed.value:.0%} ({chance.value:.0%})" if followed and chance else "-"


def _reach(shares: Iterable[Estimate | None]) -> str:
    sides = (max(each.high - each.value, each.value - each.low) for each in shares if each)
    return f"Shares are good to ±{100 * max(sides, default=0):.1f} or better."


def rulings_table(verdicts: Mapping[str, StrongVerdict], advice: Mapping[str, str]) -> Section:
    rows = [[name, f"“{advice[name]}” {ruling(each)}"] for name, each in verdicts.items()]
    return Section("The verdict of strong play", ["Tip", "What to do"], rows)


def figures_table(verdicts: Mapping[str, StrongVerdict]) -> Section:
    rows = [
        [
            name,
            each.verdict,
            signed(each.gain, each.unit == "games"),
            _against_chance(each.followed, each.chance),
            each.occasions.text(short=True),
            each.obeying.text(percent=each.unit == "games", short=True),
        ]
        for name, each in verdicts.items()
    ]
    columns = ["Tip", "Verdict", "Gain each time", FOLLOWED, "Times a hand", "Cost of obeying"]
    shares = (share for each in verdicts.values() for share in (each.followed, each.chance))
    note = (
        "Gain is master's best way of following the tip, less its best way of breaking it. "
        "Followed is how often its own choice obeys, beside how often a random one would. "
        f"The cost is of always obeying, in points a hand. {_reach(shares)}"
    )
    if any(each.unit == "games" for each in verdicts.values()):
        note += " For a tip that reads the score, gain and cost are in the chance of the game."
    return Section("Strong play, in figures", columns, rows, [note])


def situations_table(verdicts: Mapping[str, StrongVerdict]) -> Section:
    rows = [
        [
            name,
            each.when,
            f"{each.share.value:.0%}",
            signed(each.gain, found.unit == "games"),
            _against_chance(each.followed, each.chance),
            each.finding,
        ]
        for name, found in verdicts.items()
        for each in found.situations
    ]
    columns = ["Tip", "Situation", "Share", "Gain each time", FOLLOWED, "Finding"]
    every = [each for found in verdicts.values() for each in found.situations]
    shares = (share for each in every for share in (each.share, each.followed, each.chance))
    note = f"They were found on other deals than those that measure them. {_reach(shares)}"
    return Section("When it is right", columns, rows, [note])


def situations_chart(found: StrongVerdict) -> Section:
    """One tip's situations, each over a bar in text, so that a terminal has the chart too."""
    table, gains = situations_table({"": found}), [each.gain.value for each in found.situations]
    lengths = [round(BAR * gain / (max(map(abs, gains)) or 1)) for gain in gains]
    left, right = max(0, -min(lengths)), max(0, *lengths)
    rows = [
        [f"{when}\n{'█' * -length:·>{left}}│{'█' * length:·<{right}}", *figures]
        for (_, when, *figures), length in zip(table.rows, lengths, strict=True)
    ]
    return replace(table, columns=table.columns[1:], rows=rows)


def method(judge: Judge, verdicts: Iterable[StrongVerdict]) -> str:
    sizes = " and ".join(sorted({f"{each.size:,} {each.unit}" for each in verdicts}))
    return (
        f"Strong play is {judge.name} in every seat, over {sizes}. Its verdicts allow for the "
        "number of tips and situations."
    )
