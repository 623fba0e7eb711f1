"""Group a scanned record: put calls and tricks under their tags, and the tags into hands."""

import re
from collections.abc import Iterator
from difflib import get_close_matches

from pinochle_sim.history.plays_or_prose import count_plays, is_surely_plays, may_be_plays
from pinochle_sim.history.scanning import Text, scan
from pinochle_sim.history.tags import HEADINGS, TAG_NAMES, WITH_LINES, Tag, first, refusal
from pinochle_sim.inputs.errors import PinochleError, quoted

MOST_TAGS = 100  # that are read, in one hand
_REPEATED = ("Rules", "Passed", "Meld")
_REMARKS = ("note", "comment", "scorer")
_SEAT = r"(?i)[NESW]|north|east|south|west"


def read_tags(text: str) -> Iterator[list[Tag]]:
    """The known tags of each hand. A new hand has begun when one of them comes again."""
    hand: list[Tag] = []
    earlier: list[Tag] = []
    blanks: set[int] = set()  # the places in `hand` that have a blank line before them
    for tag, follows_blank in _known_tags(text):
        blanks |= {len(hand)} if follows_blank else set()
        if tag.name not in _REPEATED and any(each.name == tag.name for each in hand):
            start = _start_of_next_hand(hand, blanks, tag)
            earlier = _filled_in(hand[:start], earlier)
            yield earlier
            hand, blanks = hand[start:], set()
        hand.append(tag)
        if len(hand) > MOST_TAGS:
            raise refusal(tag.line, f"A hand may have at most {MOST_TAGS} tags. Take some out.")
    if hand:
        yield _filled_in(hand, earlier)


def _known_tags(text: str) -> Iterator[tuple[Tag, bool]]:
    """Each known tag, and whether a blank line came before it. Its lines are added as they come."""
    known: Tag | None = None
    unknown: Tag | None = None  # one that has come since
    follows_blank = False
    for token in scan(text):
        if isinstance(token, Tag) and token.name.lower() in TAG_NAMES:
            token.name, known, unknown = TAG_NAMES[token.name.lower()], token, None
            yield token, follows_blank
            follows_blank = False
        elif isinstance(token, Tag):
            _check_not_mistyped(unknown := token)
        elif not token.text:
            follows_blank = True
        elif known and _belongs(token, known, unknown):
            line, words = token
            if known.lines and known.lines[-1][0] == line:  # a note stood in the middle of it
                words = f"{known.lines.pop()[1]} {words}"
            known.lines.append((line, words))
            follows_blank = False
        elif is_surely_plays(token.text) or (unknown and count_plays(token.text) > 1):
            raise _astray(token, unknown)


def _belongs(token: Text, known: Tag, unknown: Tag | None) -> bool:
    """Whether a line is calls or tricks of the last known tag. These go on past a note."""
    if not unknown:
        if known.name not in WITH_LINES:
            raise _astray(token, known)
        return True
    if known.name != "Play" and re.fullmatch(_SEAT, unknown.value) and may_be_plays(token.text):
        raise _astray(token, unknown)  # it was meant as Auction or Play
    is_table = re.search(r"(?i)\Btable$", unknown.name)  # PBN's own, with rows of numbers
    is_open = known.name in WITH_LINES and not is_table
    is_same_line = bool(known.lines) and known.lines[-1][0] == token.line
    return is_open and (is_same_line or may_be_plays(token.text))


def _astray(token: Text, above: Tag | None) -> PinochleError:
    return refusal(
        token.line,
        f"{quoted(token.text)} stands under {above.name[:40] if above else 'no tag'}, but only "
        "Auction and Play have lines under them. Put one of those above it, or start it with % "
        "to make it a comment.",
    )


def _check_not_mistyped(tag: Tag) -> None:
    """An unknown tag is ignored, unless it is a slip for a known one or holds cards or calls."""
    name = tag.name.lower()
    if name in _REMARKS:
        return
    alike = [each for each in TAG_NAMES if each[0] == name[0] and abs(len(each) - len(name)) < 2]
    if alike and (near := get_close_matches(name, alike, 1, 0.8)):
        mend = f"Did you mean {TAG_NAMES[near[0]]}?"
    elif count_plays(tag.value) > 1 and is_surely_plays(tag.value.rpartition(":")[2]):
        mend = "Its cards or calls would be skipped."
    else:
        return
    raise refusal(
        tag.line, f"There is no tag {quoted(tag.name)}. {mend} Rename it, or start it with %."
    )


def _start_of_next_hand(tags: list[Tag], blanks: set[int], repeated: Tag) -> int:
    """Where the tags so far divide, once one is repeated: at the last blank line, if any fits."""
    settled = max(at for at, tag in enumerate(tags) if tag.lines or tag.name == repeated.name)
    start = max((at for at in blanks if at > settled), default=len(tags))
    loose = start  # headings just before that may be the next hand's
    while loose > settled + 1 and tags[loose - 1].name in HEADINGS:
        loose -= 1
    if loose < start and (loose in blanks) == (start in blanks) and first(tags[:loose], "Deal"):
        if tags[loose].name == "Rules" and first(tags[:loose], "Rules"):
            return loose
        raise refusal(
            tags[loose].line,
            f"{tags[loose].name} may belong to the hand above or to the one below. Leave a blank "
            "line only between the two hands.",
        )
    return start


def _filled_in(hand: list[Tag], earlier: list[Tag]) -> list[Tag]:
    """The hand with its Rules as one tag, and with the last hand's value wherever it says #."""
    for tag in hand:
        if tag.value == "#" and tag.name not in ("Passed", "Meld"):
            # A game that is left blank carries on too, and brings its house rules with it.
            same = None if tag.name == "Game" else first(earlier, tag.name)
            tag.value = same.value if same else ""
    rules = [tag for tag in hand if tag.name == "Rules" and first([tag], "Rules")]
    if len(rules) > 1:
        rules[0].value = ", ".join(tag.value.rstrip(", ") for tag in rules)
    return hand
