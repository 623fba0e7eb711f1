"""Advice on the two-handed opening lead, in words and tables."""

from pinochle_analysis.advice.leads import LeadAdvice
from pinochle_analysis.advice.words import game_notes, score_line
from pinochle_analysis.render.tables import Section
from pinochle_sim.cards.names import SUIT_NAMES, show_card, show_cards


def heading(advice: LeadAdvice) -> str:
    return f"The opening lead in {advice.rules.title}"


def tables(advice: LeadAdvice) -> dict[str, Section]:
    best, *others = advice.leads
    verdict = f"Lead the {show_card(best.card)}."
    if close := [
        each.card for each in others if (each.win_against_best or each.against_best).high >= 0
    ]:
        verdict += f" Too close to tell from it: {show_cards(close)}."
    echo = [
        f"Hand: {show_cards(advice.hand)}",
        f"Upcard: {show_card(advice.upcard)}, so {SUIT_NAMES[advice.trump]} are trump.",
        *score_line(advice.rules, advice.score),
    ]
    rows = []
    for each in advice.leads:
        loss = (each.win_against_best or each.against_best).text(
            signed=True, percent=bool(each.win)
        )
        win = [each.win.text(percent=True)] if each.win else []
        margin = each.margin.text(signed=True)
        rows.append([show_card(each.card), margin, *win, "-" if each is best else loss])
    columns = ["Lead", "Margin", *(["Game won"] if advice.score else []), "Against the best"]
    notes = [
        f"After the lead, both of you play as {advice.assume} does. Every card is led on the "
        f"same {advice.deals:,} deals (seed {advice.seed}), so differences are surer than margins.",
        *game_notes(advice.score),
        "Margin is your score less the opponent's. Brackets hold 95% intervals.",
    ]
    return {
        "question": Section(notes=echo),
        "leads": Section(verdict, columns, rows, [advice.caveat] if advice.caveat else []),
        "assumptions": Section("What this assumes", notes=notes),
    }
