"""Advice, in tables."""

import math
from collections.abc import Sequence

from pinochle_analysis.advice import words
from pinochle_analysis.advice.answer import Answer, SuitAdvice
from pinochle_analysis.advice.leads import Leads
from pinochle_analysis.advice.limits import Bidding
from pinochle_analysis.experiment.statistics import Estimate
from pinochle_analysis.render.tables import Section
from pinochle_sim.cards.names import SUIT_NAMES, show_card, show_cards
from pinochle_sim.rules.house import Rules

MOST_ROWS = 12


def of_an_auction(advice: Answer) -> list[Section]:
    """The question as it was read, what to do, the figures behind that, and what they assume."""
    verdict, *reasons = words.verdict(advice)
    bids = _bids_to_show(advice)
    return [
        Section(notes=list(words.echo(advice))),
        Section(verdict, notes=reasons),
        _suits(advice),
        _chances(advice, bids),
        *(
            [_limits(advice.bidding, bids, advice.rules)]
            if advice.bidding and advice.bidding.limits
            else []
        ),
        Section("What this assumes", notes=list(words.assumptions(advice))),
    ]


def of_a_lead(advice: Leads) -> list[Section]:
    """The same for the opening lead in two-handed."""
    history, (best, *others) = advice.position.history, advice.leads
    verdict = f"Lead the {show_card(advice.lead)}."
    if close := [str(each.choice) for each in others if each.cost.low <= 0]:
        verdict += f" Too close to tell from it: {show_cards(close)}."
    echo = [
        f"Hand: {show_cards(advice.position.hand)}",
        f"Upcard: {show_card(str(history.upcard))}, so {SUIT_NAMES[advice.trump]} are trump.",
        *words.score_line(history),
    ]
    rows = [
        [show_card(str(each.choice)), each.margin.text(signed=True)]
        + ([each.win.text(percent=True)] if each.win else [])
        + ["-" if each is best else (-each.cost).text(signed=True, percent=bool(each.win))]
        for each in advice.leads
    ]
    columns = ["Lead", "Margin", *["Game won"] * bool(best.win), "Against the best"]
    notes = [
        f"After the lead, both of you play as {advice.assume} does. Every card is led on the "
        f"same {advice.deals:,} deals (seed {advice.seed}), so differences are surer than margins.",
        *words.game_notes(history),
        "Margin is your score less the opponent's. Brackets hold 95% intervals.",
    ]
    assumptions = Section("What this assumes", notes=notes)
    return [Section(notes=echo), Section(verdict, columns, rows), assumptions]


def _short(estimate: Estimate | None, sign: str = "") -> str:
    if estimate is None:
        return "-"
    reach = (estimate.high - estimate.low) / 2
    if math.isinf(reach):
        return f"{estimate.value:{sign}z.1f} ±?"
    return f"{estimate.value:{sign}z.1f} ±{max(reach, 0.1) if reach else 0:.1f}"


def _percent(chance: Estimate) -> str:
    """Rounding widens the interval, and never makes a certainty of a near thing."""
    figure = f"{chance.value:.0%}"
    if 0 < chance.value < 1:
        figure = {"0%": "<1%", "100%": ">99%"}.get(figure, figure)
    return f"{figure} ({math.floor(100 * chance.low)}-{math.ceil(100 * chance.high)})"


def _measure(rules: Rules) -> str:
    return "Units" if rules.stakes else "Margin"


def _name(suit: SuitAdvice) -> str:
    return SUIT_NAMES[suit.trump].title() if suit.trump else "Any"


def _columns(advice: Answer) -> list[SuitAdvice]:
    return [*advice.suits, *([advice.after_kitty] if advice.after_kitty else [])]


def _suits(advice: Answer) -> Section:
    rules, verb = advice.rules, words.verb(advice)
    final = "Side's meld" if rules.seats == 4 else "With kitty"
    away = verb.capitalize() if advice.position.is_putting_away else f"Likely to {verb}"
    table = {
        "Trump": [_name(suit) for suit in _columns(advice)],
        "Meld": [f"{suit.meld:,}" if suit.trump else "-" for suit in _columns(advice)],
        final: [_short(suit.final_meld) for suit in _columns(advice)],
        "Trick points": [_short(suit.trick_points) for suit in _columns(advice)],
        _measure(rules): [_short(suit.margin, "+") for suit in _columns(advice)],
        "Game won": [_percent(suit.win) if suit.win else "-" for suit in _columns(advice)],
        away: [show_cards(suit.discard) if suit.discard else "-" for suit in _columns(advice)],
    }
    if rules.seats < 4 and (advice.position.history.cards("kitty") or not rules.kitty_size):
        del table[final]
    if not advice.position.history.totals:
        del table["Game won"]
    if not any(suit.discard for suit in advice.suits):
        del table[away]
    notes = []
    if advice.after_kitty:
        notes.append(f"Any: the suit that {advice.assume} names once it has seen the kitty.")
    if rules.marriage_to_name_trump:
        notes.append("A suit in which the bidder has no marriage cannot be named: he is set.")
    rows = list(zip(*table.values(), strict=True))
    return Section(f"Each trump, at a bid of {words.focus(advice)}", list(table), rows, notes)


def _bids_to_show(advice: Answer) -> list[int]:
    """The lowest bid, those round the one advised, and a spread of any others still in doubt."""
    bids = list(advice.best.make)
    chances = [max(suit.make[bid].value for suit in _columns(advice)) for bid in bids]
    doubtful = [bid for bid, chance in zip(bids, chances, strict=True) if 0.03 < chance < 0.99]
    place = bids.index(words.focus(advice))
    shown = {bids[0], *bids[max(place - 2, 0) : place + 3]}
    others = [bid for bid in doubtful if bid not in shown]
    stride = len(others) // (MOST_ROWS - len(shown) + 1) + 1
    return sorted({*shown, *others[stride - 1 :: stride]})


def _chances(advice: Answer, bids: Sequence[int]) -> Section:
    suits = _columns(advice)
    rows = [[f"{bid}", *(_percent(suit.make[bid]) for suit in suits)] for bid in bids]
    title = "The chance of making each bid" + (", if no one goes higher" if advice.bidding else "")
    notes = []
    if seldom := [str(bid) for bid in bids if bid in advice.seldom_stand]:
        notes.append(
            f"Someone nearly always goes above {' and '.join(seldom)}, so the chance there is "
            "taken from the deals on which a higher bid would stand."
        )
    return Section(title, ["Bid", *map(_name, suits)], rows, notes)


def _limits(bidding: Bidding, bids: Sequence[int], rules: Rules) -> Section:
    rows = [
        [f"{each.bid}", _percent(each.wins), each.gain.text(signed=True)]
        + ([each.win_gain.text(signed=True, percent=True)] if each.win_gain else [])
        for each in bidding.limits
        if each.bid in bids or len(bidding.limits) <= MOST_ROWS // 2
    ]
    columns = ["Bid" if rules.one_bid_each else "Up to", "You take it"]
    columns.append(f"{_measure(rules)} over passing")
    return Section("How high to go", columns + ["Game over passing"] * bool(bidding.win), rows)
