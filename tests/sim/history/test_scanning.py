"""A record is read whole or refused: no comment, tag or annotation drops or adds a card or call."""
# ruff: noqa: E501 (a case to a line)

import random
import re
from pathlib import Path

import pytest

import pinochle
from pinochle import PinochleError
from pinochle_sim.history.reading import read_hands
from pinochle_sim.rules.house import GAMES
from records import AS_WEST_KNEW_IT as WEST, TWO_HANDED, WHOLE

REMARKS = ["good lead", "AS KS", "25 pass", "JH?", '[Trump "D"]', "a; b", "50% of", "#2", 'say "no']
WITHIN_A_LINE = [
    *("{%s}", "{%s {so}", "{see\n\n# %s}", "{%s\nand so on\n}"),
    *("!", "!!", "?!", "=1=", "$14 ", "! =2= $3 ", '[Note "1:AS {KS; x"]'),
]
AT_THE_END = [" ; %s {", " ; } %s", " %% %s", " {%s}", " $1", ' [Event "a “b” c"]']
BETWEEN_LINES = [
    *("%% %s", "; %s", "# so %s }", "{%s}", "{\n%s\n}", "-----", "```"),
    *('[Note "2:AC QC"]', '[Board\n"7"]', '[Site "Al’s"]\nWhat a night it was.'),
]


def said(text):
    return [(hand.history, hand.ending, hand.players) for hand in read_hands(text)]


@pytest.fixture(scope="module", params=GAMES)
def good_file(request):
    text = pinochle.replay("random,plain", game=request.param, count=3, seed=5).to_text()
    return text, said(text)


def scattered(text, rng):
    """The text with comments, notes and annotations between its words and its lines."""

    def some(forms, otherwise="", around=""):
        if rng.random() > 0.15:
            return otherwise
        form = rng.choice(forms)
        return around + (form % rng.choice(REMARKS) if "%s" in form else form) + around

    lines = []
    for line in text.splitlines():
        if line and not line.startswith("["):
            line = re.sub(" ", lambda _: some(WITHIN_A_LINE, " ", rng.choice(["", " "])), line)
        lines += [line + some(AT_THE_END), *filter(None, [some(BETWEEN_LINES)])]
    return rng.choice(["\n", "\r\n"]).join(lines)


@pytest.mark.long
def test_comments_notes_and_annotations_change_nothing(good_file):
    text, hands = good_file
    assert len(hands) == 3
    for seed in range(12):
        assert said(scattered(text, random.Random(seed))) == hands, seed


def test_a_stray_mark_or_tag_changes_nothing_or_is_refused(good_file):
    text, hands = good_file
    rng, refused = random.Random(0), 0
    for slip in ["{oops", "{oops", "oops}", '[Tricks "N"]', '[Note "x]', "[", "]", '"', "?"] * 2:
        lines = text.replace("\n\n", "\n{next}\n\n").split("\n")
        lines.insert(rng.randrange(len(lines)), slip)
        try:
            assert said("\n".join(lines)) == hands
        except PinochleError as error:
            refused += str(error).startswith("Line ")
    assert refused >= 6


@pytest.mark.parametrize(
    ("text", "old", "new"),
    [
        (WEST, "AC QC TS", '[Note "x"]\nAC QC TS'),
        (WEST, "AC QC TS", "{a\n# remark}\nAC QC TS"),
        (WEST, "AC QC TS", "# AC QC AS 9D\n#2 was my best trick\nAC QC TS"),
        (WEST, "AC QC KS 9C\nAC QC TS 9D\nQH", "#1 AC QC KS 9C\n#2: AC QC TS 9D\n#3 QH"),
        (WEST, "QH AH JH", "QH AH JH ; JH?"),
        (WEST, "QH AH JH", "QH AH JH; JH"),
        (WEST, "QH AH JH", "QH; AH; JH"),
        (WEST, "QH AH JH", '[Declarer "N"]\nAs good as gold\nQH AH JH +'),
        (WEST, "QH AH JH", 'QH AH JH ?\n[ScoreTable "a;b"]\n1 20'),
        (WEST, "AC QC KS", "AC! QC ? =1= KS?"),
        (WEST, "31 Pass", "31 AP"),
        (WEST, "25 26", "25?{x}26"),
        (WEST, '"S"]\nPass', '"N"]\n- - Pass'),
        (WEST, '[Auction "S"]\n', '[Dealer "E"] [Auction "E"]\n- '),
        (WEST, "[Game", '{"Nice" hand}\n[Game'),
        (TWO_HANDED, "dix meld KS QS draw KH\n", "dix 9H for TH, meld KS QS draw KH {a\nb} "),
    ],
    ids=lambda text: text[:30],
)
def test_pbn_is_read_as_its_plain_form(text, old, new):
    assert old in text and said(text.replace(old, new)) == said(text)


def test_all_pass_ends_the_auction_wherever_it_stands():
    start = WEST.partition("Pass 25")[0]
    for short, long in (
        ("25 AP", "25 p p p"),
        ("AP", "p p p"),
        ("p 25 26 all pass", "p 25 26 p p"),
    ):
        assert said(start + short) == said(start + long)


def test_the_manuals_record_is_read():
    page = (Path(__file__).parents[3] / "docs/records.md").read_text("utf-8")
    record, _ = re.findall(r"(?s)```pbn\n(.*?)```", page)
    assert said(record) == said(TWO_HANDED.replace("9D QD draw QH", ""))


def test_a_name_keeps_its_quotes():
    for name in ("Bob “Ace” Smith", 'Bob "Ace" Smith', "Bob “Ace”", "a {b; c"):
        assert read_hands(f'[South "{name}"] [West “Al”]\n{WEST}')[0].players[:2] == (name, "Al")


def test_house_rules_add_up_and_carry_on_to_the_next_hand():
    one = f'[Rule "first_bid = 20"]\n[Rules “must_beat = ‘trump’”]\n[South "Al"]\n{WEST}'
    hands = read_hands(one + '\n[South "#"]\n' + WEST.replace("partnership", "#"))
    rules = pinochle.rules("partnership", first_bid=20, must_beat="trump")
    assert [(hand.history.rules, hand.players[0]) for hand in hands] == [(rules, "Al")] * 2


@pytest.mark.parametrize(
    ("tags", "totals"),
    [
        ('[South "Ellen"] [West "Sam"] [Score "Ellen 140, Sam 20"]', (140, 20)),
        ('[Score "60 –100"]', (60, -100)),
        ('[Score "95,120"]', (95, 120)),
        ('[Score "We 120 They 95"]', (95, 120)),  # West wrote it
        ('[Score "East-West 120, N/S 95"]', (95, 120)),
    ],
)
def test_a_score_goes_to_the_side_that_it_names(tags, totals):
    assert read_hands(f"{tags}\n{WEST}")[0].history.totals == totals


def test_we_are_whoever_wrote_the_record_unless_we_is_west_and_east():
    south = '[Game "partnership"] [Deal "S:AKJ.KQJ.AKKJ9.9"] [Dealer "E"] [Score "%s"]'
    for score in ("We 120 They 95", "WE 95 NS 120"):
        assert read_hands(south % score)[0].history.totals == (120, 95)


@pytest.mark.parametrize(
    ("text", "old", "new", "message"),
    [
        (WEST, "KS 9C", "KS 9C {good lead", "Line 10: This { is never closed"),
        (WEST, "KS 9C\nAC QC TS 9D\nQH", "KS 9C {good\nAC QC TS 9D\nQH {bad}", "Line 10: This { is never closed"),
        (WEST, "QH AH JH", "QH AH JH {not {this} JH}", "Line 12: This } closes no comment"),
        (WEST, "[Play", "[Tricks", "Line 10: 'AC QC KS 9C' stands under Tricks"),
        (WEST, "[Auction", "[Bids", "stands under Bids"),
        (WEST, "[Game", "AS KS\n[Game", "Line 1: 'AS KS' stands under no tag"),
        (WEST, '[Meld "N', '[Mled "N', "Line 6: There is no tag 'Mled'. Its cards or calls would be skipped"),
        (WEST, "[Game", '[Scores "1 2"] [Game', "Line 1: There is no tag 'Scores'. Did you mean Score?"),
        (WEST, "AC QC TS", '[Note "x"]\nAC QC 7S', "Line 12: Cannot read '7S'"),
        (WEST, "AC QC TS", "# 2 AC QC TS", "Line 11: '# 2 AC QC TS 9D' may be a comment or"),
        (WEST, "QH AH JH", "QH; AH JH", "Line 12: A ; starts a comment"),
        (WEST, "QH AH JH", "QH ? JH", "Line 12: A ? may mark a poor card"),
        (WEST, "25 26", "25 ? 26", "Line 4: Cannot read '?' as a call"),
        (WEST, "31 Pass", "31 AP\n32", "Line 5: The calls go on"),
        (WEST, "[Game", '[Score "400 95"] [Game', "Line 1: With a score of 400 the game is over"),
        (WEST, "[Game", '[HandsLeft "2"] [Game', "Line 1: HandsLeft needs the score"),
        (WHOLE, "% A", '[Score "We 120 They 95"] %', "Line 1: Cannot tell whose each total is"),
        (WEST + '[Score "1 2"]\n' + WEST, "", "", "Line 13: Score may belong to the hand above or"),
        (TWO_HANDED, "dix meld KS", "dix KS", "Line 5: 'KS QS' follows dix"),
        (WEST + ("," * 9_990 + "\n") * 90, "", "", "Line 9: The tricks run to over 10,000"),
        (WEST + '[Meld "N:9C"]\n' * 50_000, "", "", "at most 100 tags"),
        (WEST, "[Game", f'[Score "{"x" * 9_900}"] [Game', "the limit is 300"),
        (WEST + "x\n" * 100_000, "", "", "over 100,000 lines"),
        ('[Deal "S:"]\n' * 501, "", "", "at most 500"),
    ],
    ids=lambda text: text[:30],
)  # fmt: skip
def test_what_cannot_be_read_whole_is_refused_with_its_line(text, old, new, message):
    with pytest.raises(PinochleError, match=re.escape(message)):
        read_hands(text.replace(old, new))
