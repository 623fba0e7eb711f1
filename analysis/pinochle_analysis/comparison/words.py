"""One strategy over another, in words."""

from collections.abc import Iterable

from pinochle_analysis.comparison.effects import Effect
from pinochle_analysis.experiment.statistics import ENOUGH
from pinochle_analysis.render.phrases import a_hand, capital, margin_note
from pinochle_analysis.render.tables import Section
from pinochle_sim.model.strategy import Use

MOST_TIPS_QUOTED = 3


def heading(result: Effect) -> str:
    return f"{result.a} over {result.b}, against {result.against}, at {result.rules.title}"


def tables(result: Effect) -> dict[str, Section]:
    unit, is_games = result.unit, result.unit == "games"
    rows = [
        [
            "Games won" if is_games else capital(a_hand(result.rules)),
            result.effect.text(signed=True, percent=is_games),
        ],
        [f"{unit.title()} played differently", result.applied.text(percent=True)],
    ]
    if where := result.where_applied:
        rows.append([f"Effect on those {unit}", where.text(signed=True, percent=is_games)])
    found = {
        "effect": Section("", ["", "Estimate (95% interval)"], rows),
        "verdict": Section(notes=[_verdict(result)]),
    }
    if 0 < len(result.uses) <= MOST_TIPS_QUOTED:
        found["advice"] = advice_section(result.uses)
    seats = "only side 0 is studied" if result.dealing.is_fixed else "each from every side"
    played = f"{result.size:,} {unit}, {seats}; {result.dealing.describe()}."
    return found | {
        "notes": Section(notes=[played] if is_games else [played, margin_note(result.rules)])
    }


def _verdict(result: Effect) -> str:
    words = f"Verdict: {result.verdict}."
    if result.needed:
        words += f" About {result.needed:,} {result.unit} should settle it."
    if result.differing < ENOUGH and result.effect.low < result.effect.high:
        words += (
            f" The result differed in {result.differing or 'none'} of the {result.unit}, so the "
            "interval allows for differences not yet seen."
        )
    return words


def advice_section(uses: Iterable[Use]) -> Section:
    """The advice and the rule that stood for it, without which a verdict means little."""
    rows = [
        [
            use.tip.name,
            use.rule if use.tip.rule == use.tip.advice else f"{use.tip.advice} Rule: {use.rule}",
        ]
        for use in uses
    ]
    return Section("What was tested", ["Tip", "The advice, and its exact rule"], rows)
