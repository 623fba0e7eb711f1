"""Exact odds in words and tables."""

from collections.abc import Iterator

from pinochle_analysis.odds.counting.melds import BEST, NO_TRUMP
from pinochle_analysis.odds.hand.figures import HandOdds, HoldingOdds, LaidOdds
from pinochle_analysis.odds.hand.question import Question
from pinochle_analysis.odds.phrases import bands, misdeals_note, trump_sentence
from pinochle_analysis.render.phrases import meld_name, one_in, percent
from pinochle_analysis.render.tables import Section
from pinochle_sim.cards.names import SUIT_NAMES, show_card, show_cards

_PERCENTILES = (10, 25, 50, 75, 90, 99)


def heading(odds: HandOdds) -> str:
    kind = "Exact and simulated" if odds.simulated else "Exact"
    return f"{kind} odds in {odds.question.rules.title}"


def tables(odds: HandOdds) -> dict[str, Section]:
    return {
        "question": Section(notes=[_in_words(odds.question), *_caveats(odds)]),
        "melds": _melds(odds),
        "points": _points(odds),
        **({"laid": _laid(odds.simulated)} if odds.simulated else {}),
        # The holding comes last, where a terminal leaves it on the screen.
        **({"holding": _holding(odds.holding)} if odds.holding else {}),
    }


def _in_words(question: Question) -> str:
    """The question as a player would put it."""
    turned = f"The upcard is {show_card(question.upcard)}. " if question.upcard else ""
    return f"{turned}{_situation(question)} {trump_sentence(question.trump)}"


def _situation(question: Question) -> str:
    rules, hand, lacking = question.rules, question.hand, question.lacking
    cards = "1 card" if question.cards == 1 else f"{question.cards} cards"
    mine = f"You hold {show_cards(hand)}"
    if lacking:
        other = "other " if set(lacking) & set(hand) else ""
        none = f"no {other}{' or '.join(show_cards(lacking).split())}"
        typed = f"{show_cards(hand)} and " if hand else ""
        mine = f"Your {max(rules.hand_size, len(hand))} cards include {typed}{none}"
    if question.partner:
        given = f"{mine}. " if hand or lacking else ""
        return f"{given}What is in your partner's {cards}?"
    if not hand and not lacking:
        return f"What is in a hand of {cards}, dealt at random?"
    more = question.cards - len(hand) - (question.untyped if lacking else 0)
    if more == 0:
        return f"{mine}{'' if lacking else ' and draw nothing'}. What is in your {cards}?"
    if more == rules.kitty_size and question.cards == rules.hand_size + more:
        return f"{mine}. You take the kitty. What is in your {cards} before burying?"
    return f"{mine}. You get {more} more at random. What is in your {cards}?"


def _caveats(odds: HandOdds) -> Iterator[str]:
    unless = " unless marked simulated" if odds.simulated else ""
    yield f"Every figure is exact{unless}: hands are counted, not sampled."
    yield from misdeals_note(odds.question.rules)
    if not odds.question.rules.has_auction:
        yield "The cards are counted at once. In play, melds are built up over twelve draws."
        if odds.question.trump == BEST:
            yield "At the table the upcard names trump: give it with --upcard or --trump."


def _holding(holding: HoldingOdds) -> Section:
    cards, chance = ", or ".join(map(show_cards, holding.any_of)), holding.exact
    row = [cards, percent(chance), one_in(chance), str(chance)]
    return Section("Cards asked for", ["Holding", "Chance", "How often", "Exactly"], [row])


def _laid(laid: LaidOdds) -> Section:
    rows = [
        [meld_name(meld), percent(laid.dealt[meld]), chance.text(percent=True)]
        for meld, chance in laid.melds.items()
    ]
    suit = f", a turned-up {SUIT_NAMES[laid.turned_up][:-1]}" if laid.turned_up else ""
    notes = [
        f"Mean meld laid: {laid.mean}. Brackets hold 95% intervals.",
        f"Simulated: {laid.strategy} against {laid.against}, {laid.deals:,} deals; "
        f"{laid.dealing.describe()}{suit}.",
        "In both columns the upcard names trump. Laid marriages are in side suits, a run's "
        "own pair is no royal marriage, and the dix includes the dealer's.",
    ]
    columns = ["At least once", "Dealt (exact)", "Laid (simulated)"]
    return Section("Melds really laid", columns, rows, notes)


def _melds(odds: HandOdds) -> Section:
    if not odds.melds:
        return Section("Melds", notes=["No meld is possible."])
    rows = [
        [meld_name(row.name, row.times), percent(row.exact), one_in(row.exact)]
        for row in odds.melds
    ]
    notes = []
    if odds.question.trump != NO_TRUMP:
        notes.append("Marriages count every king-queen pair, even in trump or in a run.")
    if odds.question.trump == BEST:
        notes.append("A meld that needs trump may be in any one suit.")
    return Section("Melds", ["At least", "Chance", "How often"], rows, notes)


def _points(odds: HandOdds) -> Section:
    rows = [
        [label, percent(chance), percent(or_more), one_in(or_more)]
        for label, chance, or_more in bands({row.points: row.exact for row in odds.points})
    ]
    marks = ", ".join(f"{each}th {odds.percentile(each):,}" for each in _PERCENTILES)
    notes = [f"Mean {float(odds.mean):,.2f}. Percentiles: {marks}."]
    if odds.points_in_hand is not None and len(odds.question.hand) < odds.cards:
        notes.append(
            f"The cards typed meld {odds.points_in_hand:,} by themselves. The rest add "
            f"{float(odds.mean - odds.points_in_hand):,.2f} on average, and add something "
            f"{percent(odds.at_least(odds.points_in_hand + 1))} of the time."
        )
    if len(rows) < len(odds.points):
        notes.append(f"--format csv and --json give each of the {len(odds.points):,} totals.")
    return Section("Meld points", ["Points", "Chance", "This or more", "How often"], rows, notes)
