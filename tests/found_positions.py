"""Positions for the tips that are in no book, in the form of tip_positions.py."""

import pinochle
from tip_positions import bidding, changes, early, four, leaves, three, tricks, two

OPPONENT_RUFFS = {"played": "AS 9H JS 9S, 9D JD QD AD"}
PARTNER_RUFFS = {"played": "AS JS 9H 9S, 9D JD AD QD"}
NO_TRUMP_ACES = {"played": "AH AH JH JH, TH 9H 9H QH"}
MAY_THROW_IN = {"game": pinochle.rules("partnership", throw_in="allowed"), "trump": "S"}
RUN = "ATKQJ.K9.T9.TJ9"

# fmt: off
POSITIONS = {
    "give-up-long-shots": [
        changes("no time for kings around", "KC", "-.-.T.K", **early(trick_number=11)),
        leaves("time for the marriage", "-.-.T.K", **early(trick_number=2)),
    ],
    "duck-cheap-tricks": [
        changes("a jack is not worth a king", "9D", "K.-.9.-", trick="JS", **early()),
        leaves("a ten is worth an ace", "A.-.9.-", trick="TS", **early()),
    ],
    "hoard-trump": [
        changes("a marriage can wait", "9S", "KQ9.J.-.-", trick="9C",
                strategy="plain+trump-to-meld", **early()),
        leaves("time is short", "KQ9.J.-.-", trick="9C",
               strategy="plain+trump-to-meld", **early(trick_number=10)),
    ],
    "shut-him-out": [
        changes("the last chance to meld", "AH", "9.A.9.-", **early(trick_number=12)),
        leaves("too early", "9.A.9.-", **early()),
    ],
    "throw-no-counters": [
        changes("the king goes before the ten", "KS", "K.-.T.-", trick="9C",
                strategy="plain+spare-meld-cards", **early()),
        leaves("a marriage in hand stays", "KQ.-.T.-", trick="9C",
               strategy="plain+spare-meld-cards", **early()),
    ],
    "cash-sure-winners": [
        changes("both aces are gone", "TS", "T9.-.J.-", played="AS AS JS JS", **tricks()),
        leaves("an ace is out", "T9.-.J.-", played="AS KS JS JS", **tricks()),
    ],
    "cash-before-the-ruff": [
        changes("the short suit's ace", "AS", "A9.-.AKQJ9.-", **tricks()),
        leaves("only a long suit's", "K9.-.AKQJ9.-", **tricks()),
    ],
    "make-them-trump": [
        changes("he is out of spades", "QS", "Q.-.K.K", **OPPONENT_RUFFS, **tricks()),
        leaves("not with a ten", "T.-.K.K", **OPPONENT_RUFFS, **tricks()),
    ],
    "sit-on-your-trump": [
        changes("the side card first", "9S", "9.AK.-.-", **tricks()),
        leaves("the stock lasts", "K.9.-.-", **early()),
    ],
    "pull-with-small-trump": [
        changes("six trumps against six", "QH", "9.AATKQJ.9.9", **tricks(trick_number=1)),
        leaves("five against seven", "9.ATKQJ.9.9", **tricks(trick_number=1)),
    ],
    "pull-the-last-trumps": [
        changes("one trump is out", "KH", "9.TKK.9.-", **NO_TRUMP_ACES, **tricks()),
        leaves("many are out", "9.AKK.9.-", **tricks()),
    ],
    "work-for-a-void": [
        changes("the singleton", "KD", "J9.Q.K.-", **tricks()),
        leaves("no trump to use", "J9.-.K.-", **tricks()),
    ],
    "lead-to-partners-ruff": [
        changes("partner is out of spades", "KS", "KQ.-.K.K", **PARTNER_RUFFS, **tricks()),
        leaves("an opponent is", "KQ.-.K.K", **OPPONENT_RUFFS, **tricks()),
    ],
    "lead-to-partners-ace": [
        changes("he showed aces around", "KS", "K9.9.-.-", melds={2: ["AS AH AD AC"]}, **tricks()),
        leaves("an opponent did", "K9.9.-.-", melds={1: ["AS AH AD AC"]}, **tricks()),
    ],
    "bank-doomed-counters": [
        changes("last to play", "TS", "TQ.-.-.-", trick="9S JS JS", **tricks()),
        leaves("an ace may be behind", "TQ.-.-.-", trick="9S", **tricks()),
    ],
    "go-up-to-hold": [
        changes("second hand, with the ace", "AS", "AK.-.-.-", trick="QS", **tricks()),
        leaves("last to play", "AK.-.-.-", trick="9S JS QS", **tricks()),
    ],
    "feed-only-safe-tricks": [
        changes("partner's ace will hold", "KS", "K9.9.-.-", trick="AS JS", **tricks()),
        leaves("partner's ten may not", "K9.9.-.-", trick="TS JS", **tricks()),
    ],
    "catch-bare-counters": [
        changes("only a ten is out", "AS", "AAT.-.9.-",
                played="KS KS, QS QS, JS JS, 9S 9S", **two()),
        leaves("he may have a nine", "AAT.-.9.-", played="KS KS, QS QS, JS JS", **two()),
    ],
    "keep-ace-over-ten": [
        changes("a guarded ten is out", "9S", "A9.-.-.-", **two()),
        leaves("the tens are gone", "A9.-.-.-", played="TS TS", **two()),
    ],
    "let-the-dealer-sink": [
        changes("an opponent would be stuck", "pass", "KQ9.KQ.AT9.ATJ9", **bidding("partnership")),
        leaves("a run has points to spare", RUN, **bidding("partnership")),
    ],
    "contest-the-bid": [
        changes("one more than the limit", 26, "KQ9.KQ.AT9.ATJ9", bids="25",
                **bidding("partnership")),
        leaves("not against partner", "KQ9.KQ.AT9.ATJ9", bids="25 pass", **bidding("partnership")),
    ],
    "throw-in-lost-causes": [
        changes("24 points with no tricks", True, "KQJ.KQ9.J9.QJJ9", bids="34 pass pass pass",
                **MAY_THROW_IN),
        leaves("a run needs few", RUN, **MAY_THROW_IN),
    ],
    "weigh-length-and-meld": [
        changes("six cards beat a marriage", "H", "KQ.AATTJJ.TJ.TJ", **four()),
        leaves("but not a run", "ATKQJ.AATTJJ.T.-", **four()),
    ],
    "strip-a-short-suit": [
        changes("from the shortest", "KC", "TQJJ9.AATTKQ.AQJJ9.AK", **three(trump="H")),
        leaves("partner does not", "TQJJ9.AATKQ.-.AK", **four(trump="H")),
    ],
    "pass-back-counters": [
        changes("the king goes back", "KS", "AAKJ9.AATTKQ9.AAJ.A", **tricks()),
        leaves("partner does not", "AAKJ9.AATKQ.A.A", **tricks()),
    ],
    "pass-every-trump": [
        changes("a run card", "KH", "AAKJ9.K9.AAJ.AJ", **tricks()),
        leaves("the bidder does not", "AAKJ9.AATTKQ9.AAJ.A", **tricks()),
    ],
    "lead-trump-to-meld": [
        changes("the marriage must go down", "AH", "KQ9.A.-.-", **early(trick_number=11)),
        leaves("nothing to meld", "K9.A.-.-", **early(trick_number=11)),
    ],
    "throw-queens-first": [
        changes("the nine is kept to duck with", "QS", "KQ9.-.-.-", trick="AS", **tricks()),
        leaves("partner's trick", "KQ9.-.-.-", trick="AS JS", **tricks()),
    ],
    "ruff-with-counters": [
        changes("the ten would be drawn", "TH", "-.T9.J.-", trick="AS", **tricks()),
        leaves("long in trump", "-.TQJ9.J.-", trick="AS", **tricks()),
    ],
    "pass-back-queens": [
        changes("the queen goes back", "QS", "AAQJ9.AATTKQ9.AA9.A", **tricks()),
        leaves("a married one stays", "AAKQ9.AATTKQ9.AAJ.A", **tricks()),
    ],
}
# fmt: on
