"""A hand's meld as a table."""

from collections.abc import Iterator

from pinochle_analysis.odds.meld.count import HandMeld
from pinochle_analysis.odds.phrases import trump_sentence
from pinochle_analysis.render.phrases import meld_name
from pinochle_analysis.render.tables import Section
from pinochle_sim.cards.names import SUIT_NAMES, SUITS, show_cards
from pinochle_sim.rules.house import MELDS


def heading(count: HandMeld) -> str:
    return f"Meld in {count.rules.title}"


def tables(count: HandMeld) -> dict[str, Section]:
    size = len(count.hand)
    part = f" of the {count.rules.hand_size} dealt" if size < count.rules.hand_size else ""
    echo = f"Hand: {show_cards(count.hand)} ({size} card{'s' * (size > 1)}{part})"
    one_trump = len(count.suits) == 1
    melds = sorted(
        dict.fromkeys(each for suit in count.suits for each in suit.melds),
        key=lambda each: ("run", "run_extra_card", *MELDS).index(each.name),
    )
    rows = [
        [
            meld_name(each.name, each.times),
            show_cards(each.cards),
            *(f"{each.points:,}" if each in suit.melds else "-" for suit in count.suits),
        ]
        for each in melds
    ]
    rows.append(["Total", "", *(f"{suit.total:,}" for suit in count.suits)])
    points = ["Points"] if one_trump else [SUIT_NAMES[suit].title() for suit in SUITS]
    title = trump_sentence(count.best.trump) if one_trump else "Points with each suit as trump"
    table = Section(title.rstrip("."), ["Meld", "Cards", *points], rows, list(_notes(count)))
    return {"hand": Section(notes=[echo]), "melds": table}


def _notes(count: HandMeld) -> Iterator[str]:
    if len(count.suits) > 1:
        best = [SUIT_NAMES[suit.trump] for suit in count.suits if suit.total == count.total]
        names = "any suit" if len(best) == len(SUITS) else " or ".join(best)
        yield f"The most is {count.total:,}, with {names} as trump."
    has_run = any(each.name == "run" for suit in count.suits for each in suit.melds)
    if has_run and not count.rules.run_counts_as_marriage:
        yield "A run includes its marriage."
    if not count.rules.has_auction:
        yield "The cards are counted at once. In play you lay one meld for each trick you win."
    if count.rules.marriage_to_name_trump:
        yield "By these rules the bidder needs a marriage in the suit that he names."
    if any(0 < suit.total < count.rules.minimum_meld for suit in count.suits):
        yield f"By these rules a side's meld under {count.rules.minimum_meld:,} counts as 0."
    if any(suit.total < count.rules.bidder_minimum_meld for suit in count.suits):
        least = count.rules.bidder_minimum_meld
        yield f"By these rules the hand is thrown in if the bidder's side melds under {least:,}."
