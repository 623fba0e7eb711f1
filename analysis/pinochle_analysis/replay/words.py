"""Hands trick by trick, with the reason for each choice."""

from typing import Any

from pinochle_analysis.render.phrases import meld_name
from pinochle_analysis.render.tables import Section
from pinochle_analysis.replay.ending_words import game_ending, hand_ending
from pinochle_analysis.replay.played import PlayedHands
from pinochle_sim.cards.names import SUIT_NAMES, SUIT_SYMBOLS, show_card, show_cards, show_hand
from pinochle_sim.games.counting import count_meld
from pinochle_sim.play.records import Record, held_for_meld
from pinochle_sim.rules.house import Rules

VALUES = (
    "After a master's name is the value that it put on each choice: the {} that it expected to "
    "lose by it, against its best. Where a tip of the card makes the same choice, that comes first."
)


def _choice_name(kind: str, choice: Any) -> str:
    if kind == "meld":
        suit = (
            SUIT_SYMBOLS[choice["cards"][0][1]] * (choice["name"] == "marriage") if choice else ""
        )
        return suit + meld_name(choice["name"]).lower() if choice else "no meld"
    if kind == "bid":
        return str(choice or "pass")
    if kind == "throw-in":
        return "throw in" if choice else "play on"
    return SUIT_SYMBOLS[choice] if kind == "trump" else show_card(choice)


def _briefly(tip: str | None) -> str | None:
    """A count goes by all its sentences, which are too many to repeat at every call."""
    return "the count" if tip and tip.startswith("Count your meld. Count") else tip


def _reason(decision: Record, rules: Rules) -> str:
    if decision["kind"] != "bid" and len(decision["offered"]) == 1:
        return "forced"
    if values := sorted(decision.get("values", ()), key=lambda each: -each["value"]):
        form = "z.2f" if rules.stakes else "z.1f"
        listed = (
            f"{_choice_name(decision['kind'], each['choice'])} {each['value']:{form}}".replace(
                " ", "\N{NO-BREAK SPACE}"
            )
            for each in values
        )
        figures = f"{decision['tip']}: {', '.join(listed)}"
        return f"{tip} ({figures})" if (tip := _briefly(decision.get("card_tip"))) else figures
    return _briefly(decision["tip"]) or (
        "" if decision["kind"] in ("bid", "throw-in") else "lowest"
    )


def _decisions(record: Record, *kinds: str) -> list[Record]:
    return [decision for decision in record["decisions"] if decision["kind"] in kinds]


def _deal(replay: PlayedHands, record: Record) -> Section:
    rows = [
        [str(seat), replay.players[seat % replay.rules.sides], show_hand(cards)]
        for seat, cards in enumerate(record["hands"])
    ]
    note = f"Seat {record['dealer']} deals."
    if upcard := record.get("upcard"):
        note += f" The upcard is {show_card(upcard)}: {SUIT_NAMES[upcard[1]]} are trump."
        note += " The dealer scores a dix." if upcard[0] == "9" else ""
    title = f"Deal {record['deal']}, rotation {record['rotation']}"
    return Section(title, ["Seat", "Strategy", "Dealt"], rows, [note])


def _action(kind: str, chosen: Any) -> str:
    if kind == "bid":
        return f"bids {chosen}" if chosen else "passes"
    if kind == "throw-in":
        return "throws in" if chosen else "plays on"
    if kind == "trump":
        return f"names {SUIT_NAMES[chosen]}"
    return f"{'buries' if kind == 'bury' else 'passes'} {show_card(chosen)}"


def _auction(replay: PlayedHands, record: Record) -> Section:
    def row(decision: Record) -> list[str]:
        return [
            str(decision["seat"]),
            _action(decision["kind"], decision["chosen"]),
            _reason(decision, replay.rules),
        ]

    rows = [row(decision) for decision in _decisions(record, "bid")]
    if record["outcome"] != "void":
        is_dropped = not any(call["bid"] for call in record["bids"])
        taken = f"{'is stuck with' if is_dropped else 'takes'} the bid at {record['bid']}"
        rows.append([str(record["bidder"]), taken, ""])
        if "kitty" in record:
            rows.append([str(record["bidder"]), f"finds {show_cards(record['kitty'])}", "kitty"])
    rows += map(row, _decisions(record, "trump", "bury", "pass", "throw-in"))
    return Section("Auction", ["Seat", "Does", "Why"], rows)


def _meld(replay: PlayedHands, record: Record) -> Section:
    rows = []
    for seat, cards in enumerate(held_for_meld(record)):
        if not replay.rules.defenders_meld and (seat - record["bidder"]) % replay.rules.sides:
            continue
        melds = count_meld(cards, record["trump"], replay.rules)
        words = ", ".join(f"{meld_name(m.name, m.times).lower()} {m.points}" for m in melds)
        rows.append([str(seat), str(sum(meld.points for meld in melds)), words])
    return Section("Meld", ["Seat", "Points", "For"], rows)


def _tricks(replay: PlayedHands, record: Record) -> Section:
    plays, melds, rows = iter(_decisions(record, "play")), iter(_decisions(record, "meld")), []
    for number, trick in enumerate(record["tricks"], 1):
        for position, play in zip(range(replay.rules.seats), plays, strict=False):
            won = f"wins {trick['points']}" if play["seat"] == trick["winner"] else ""
            opening = ["" if position else str(number), str(play["seat"])]
            card = show_card(play["chosen"])
            rows.append(
                [*opening, show_hand(play["holding"]), card, _reason(play, replay.rules), won]
            )
        winner = ["", str(trick["winner"])]
        if dix := trick.get("dix"):
            gain = f", takes {show_card(dix['exchanged_for'])}" if dix["exchanged_for"] else ""
            rows.append([*winner, f"  dix{gain}", "", "", f"melds {dix['points']}"])
        if "meld_points" in trick:
            laid = meld_name(trick["meld"]["name"]).lower() if trick["meld"] else "no meld"
            if laid == "marriage":
                laid += f" in {SUIT_NAMES[trick['meld']['cards'][0][1]]}"
            points = f"melds {trick['meld_points']}"
            rows.append([*winner, f"  {laid}", "", _reason(next(melds), replay.rules), points])
    title = f"Play, with {SUIT_NAMES[record['trump']]} as trump"
    return Section(title, ["Trick", "Seat", "Holding", "Plays", "Why", ""], rows)


def _score(replay: PlayedHands, record: Record) -> Section:
    rows = [
        [str(side), name, *(str(record[k][side]) for k in ("meld", "trick_points", "score"))]
        for side, name in enumerate(replay.players)
    ]
    notes, unit = hand_ending(replay.rules, record), "Units" if replay.rules.stakes else "Score"
    return Section("Score", ["Side", "Strategy", "Meld", "Trick points", unit], rows, notes)


def hand_tables(replay: PlayedHands, record: Record) -> dict[str, Section]:
    """One hand's deal, auction, meld, play and score, as far as it has them."""
    parts = {
        "deal": (_deal, True),
        "auction": (_auction, record.get("bids")),
        "meld": (_meld, replay.rules.has_auction and record["trump"]),
        "play": (_tricks, record["tricks"]),
        "score": (_score, True),
    }
    return {name: table(replay, record) for name, (table, has_it) in parts.items() if has_it}


def heading(replay: PlayedHands) -> str:
    return f"Replay of {replay.rules.title}; {replay.dealing.describe()}"


def sections(replay: PlayedHands) -> list[Section]:
    """Every hand's tables, and then the notes that are about them all."""
    found = [table for record in replay.hands for table in hand_tables(replay, record).values()]
    if any("values" in decision for record in replay.hands for decision in record["decisions"]):
        found.append(Section(notes=[VALUES.format(replay.rules.score_unit)]))
    if replay.game:
        found.append(Section(notes=[game_ending(replay.game, replay.players)]))
    return found
