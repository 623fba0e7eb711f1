"""For each built-in tip, positions where it must change the choice, and where it must not.

To add a tip, add one entry. A position is `try_tip`'s keywords: you are seat 0, hands run from
spades to clubs, and the tip is added to plain. `chosen` is what the strategy must then choose.
"""

from dataclasses import dataclass
from typing import Any

import pinochle


@dataclass
class Case:
    why: str
    chosen: str | int | None
    position: dict[str, Any]


def changes(why, chosen, hand, **position):
    return Case(why, chosen, {"hand": hand, **position})


def leaves(why, hand, **position):
    return Case(why, None, {"hand": hand, **position})


def two(**position):
    return {"game": "two-handed", "trump": "H", **position}


def early(**position):
    """While the stock lasts. Only the cards that matter are typed."""
    return two(**{"trick_number": 5} | position)


def three(**position):
    return {"game": "three-handed", **position}


def four(**position):
    return {"game": "partnership", **position}


def tricks(**position):
    return four(trump="H", **position)


def bidding(game, **position):
    """With plain's allowance fixed, so that tuning its default cannot move these positions."""
    allowance = {"three-handed": 14, "double-deck": 36, "partnership": 18}[game]
    return {"game": game, "strategy": f"plain+bid-on-meld:allowance={allowance}", **position}


COUNT = {"parameters": {"per_trick": 2.5, "allowance": 10}}
THREE, FOUR = ({"parameters": {"places": places, "allowance": 2}} for places in (3, 4))
NEEDS_MARRIAGE = pinochle.rules("partnership", marriage_to_name_trump=True)
ONE_BID = pinochle.rules("partnership", one_bid_each=True)
CONCEDING = {"game": "auction", "trump": "S", "bids": "300 pass pass", "stage": "throw-in"}
DOUBLE = {"game": "double-deck", "trump": "H"}
NO_MELD = "ATJ9.TK9.TK9.J9"
THREE_PLACES = "AATKJ.AKJ.AKJ.AATT"
THIRTY_MELD = "AKQJJ.AKQTT.AKQTT.AKJJT"

# fmt: off
POSITIONS = {
    # What plain does.
    "bid-on-meld": [
        changes("a run is worth a bid", 25, "ATKQJ.K9.T9.TJ9", **bidding("partnership")),
        leaves("no meld, no bid", NO_MELD, **bidding("partnership")),
    ],
    "bid-only-to-play": [
        changes("aces, but no marriage", "pass", "AT9.AT9.AT9.AT9", game=NEEDS_MARRIAGE),
        leaves("a marriage", "AKQ.AT9.AT9.AT9", game=NEEDS_MARRIAGE),
        leaves("the standard rules need none", "AT9.AT9.AT9.AT9", **four()),
    ],
    "bid-once-for-all": [
        changes("halfway from 25 to 33", 29, "ATKQJ.K9.T9.TJ9", dealer=3, game=ONE_BID),
        leaves("the dealer calls last", "ATKQJ.K9.T9.TJ9", bids="25 pass pass", game=ONE_BID),
    ],
    "bid-for-the-stakes": [
        changes("a limit of 430", 350, "ATKQJ.AKQ.AKQ.AT99", dealer=2, game="auction"),
        leaves("a limit of 330", "ATKQJ.TKQ.TKQ.TT99", dealer=2, game="auction"),
    ],
    "concede-in-time": [
        changes("240 needed, with two tricks", True, "KQJJ9.KQ99.TT9.TJ9", **CONCEDING),
        leaves("a run and aces", "ATKQJ.AKQ.AKQ.AT99", **CONCEDING),
    ],
    "name-most-meld": [
        changes("the run beats a longer suit", "H", "AATT99.ATKQJ.9.-", **four()),
        leaves("the first suit melds most", "ATKQJ.AATT99.9.-", **four()),
    ],
    "name-longest-suit": [
        changes("length beats the run", "D", "ATKQJ.9.AATT99.-", **four()),
        leaves("the longest melds most", "AATKQJ9.9.AT99.-", **four()),
    ],
    "keep-own-trump": [
        changes("the dix stays", "JS", "AATTJ.AATTKQ9.AAT.A", **tricks()),
        leaves("partner may pass trump", "AATTJ.ATKQ9.AT.-", **tricks()),
    ],
    "win-for-a-reason": [
        changes("a king counts", "TS", "T9.J.9.-", trick="KS", **early()),
        changes("a ten is worth a trump", "JH", "9.J.9.-", trick="TC", **early()),
        leaves("a nine is not worth a trump", "9.J.9.-", trick="9C", **early()),
    ],
    "win-if-you-can": [
        changes("the end game", "TS", "T9.J.9.-", trick="KS", **two()),
        leaves("the stock lasts", "T9.J.9.-", trick="9S", **early()),
    ],
    "lead-ace-or-low": [
        changes("the ace of its suit", "AS", "AK9.-.-.-", **two()),
        leaves("the stock lasts", "AK9.-.-.-", **early()),
    ],
    "lay-biggest-meld": [
        changes("aces before a marriage", "aces_around", "AKQ.A.A.A", **two()),
        leaves("only one meld", "AKQ.A.A.9", **two()),
    ],
    # The book, two-handed.
    "shed-jacks": [
        changes("a side jack goes", "JC", "K.-.-.TJ", **early()),
        leaves("jacks around stay", "J.J.J.TJ", **early()),
        leaves("the J♦ and the trump jack stay", "-.J.J.T", **early()),
    ],
    "release-dead-kings": [
        changes("no kings around, no marriage", "KC", "-.-.T.K",
                played="KS KS, QC QC", **early()),
        leaves("the marriage is alive", "-.-.T.K", played="KS KS, QC 9C", **early()),
    ],
    "read-duplicates": [
        changes("he threw K♠ and Q♣", "KC", "-.-.T.K",
                played="TS KS, TC QC", **early(trick_number=3)),
        leaves("too late to tell", "-.-.T.K", played="TS KS, TC QC", **early(trick_number=9)),
        leaves("you threw them yourself", "-.-.T.K",
               played="KS 9S, QC 9C", **early(trick_number=3)),
    ],
    "trump-to-meld": [
        changes("a marriage to lay", "JH", "KQ9.J.-.-", trick="9C", **early()),
        leaves("nothing to lay", "K9.J.-.-", trick="9C", **early()),
        leaves("the meld needs the trumps", "9.KQ.-.-", trick="9C", **early()),
    ],
    "trump-to-block": [
        changes("he has just melded", "JH", "9.J.-.-", trick="9C",
                melds={1: ["KD QD"]}, just_melded=True, **early()),
        changes("the stock is running out", "JH", "9.J.-.-", trick="9C", **early(trick_number=11)),
        leaves("he melded long ago", "9.J.-.-", trick="9C", melds={1: ["KD QD"]}, **early()),
    ],
    "win-with-tens": [
        changes("the ten, not the king", "TS", "TK.-.9.-", trick="QS", **early()),
        changes("a lone ace is saved", "9D", "A.-.9.-", trick="KS", **early()),
        leaves("one of two aces may win", "AA.-.9.-", trick="KS", **early()),
    ],
    "cash-singleton-ace": [
        changes("a bare ace", "AS", "A.J9.K9.-", **two()),
        leaves("a guarded ace", "A9.J9.K9.-", **two()),
        leaves("the stock lasts", "A.J9.K9.-", **early()),
    ],
    "save-long-trump": [
        changes("a side king before a trump jack", "KS", "K.J.-.-", **early()),
        leaves("the end game", "K.J.-.-", **two()),
    ],
    "keep-kings-queens": [
        changes("a ten before a queen", "TD", "-.-.T.Q", **early()),
        changes("the Q♠ above all", "KC", "Q.-.-.K", **early()),
        leaves("a duplicate may go", "-.-.T.QQ", **early()),
    ],
    "spare-meld-cards": [
        changes("the J♦ may make a pinochle", "TC", "-.-.J.T", **early()),
        leaves("a duplicate may go", "-.-.JJ.T", **early()),
    ],
    "meld-in-order": [
        changes("the marriage before the run", "royal_marriage", "-.ATKQJ.-.-", **two()),
        changes("the pinochle before the last of its cards is down", "pinochle", "QJ.QJ.QJ.QJ",
                melds=["JS JH JD JC"], **early()),
        leaves("no time for both", "-.ATKQJ.-.-", **two(trick_number=12)),
    ],
    # The book, in the auction games.
    "bid-on-tricks": [
        changes("tricks without meld", 25, "AATTK9.AAT.AA.9", **bidding("partnership", **COUNT)),
        changes("meld without tricks", "pass", "KQJ.KQ9.KQ9.TJ9",
                **bidding("partnership", **COUNT)),
        leaves("neither", NO_MELD, **bidding("partnership", **COUNT)),
    ],
    "bid-on-the-kitty": [
        changes("places are open", 26, THREE_PLACES, **bidding("three-handed", **THREE)),
        changes("one place is not enough", "pass", "TKQ.AATTK.TTK.TTKJ",
                **bidding("three-handed", **THREE)),
        leaves("too few places", THREE_PLACES, **bidding("three-handed", **FOUR)),
    ],
    "respect-partner": [
        leaves("a double run", "AATTKKQQJJ.A.A.-", bids="pass 25 pass", **bidding("partnership")),
        changes("both opponents are out", "pass", "ATKQJ.A9.A9.AJ9",
                bids="pass 25 pass", **bidding("partnership")),
        leaves("an opponent is still in", "ATKQJ.A9.A9.AJ9", bids="25 26 pass",
               **bidding("partnership")),
    ],
    "signal-meld": [
        changes("a jump shows meld", 52, THIRTY_MELD, stage="jump", **bidding("double-deck")),
        changes("partner showed thirty", 54, "AATTJ.TTKKJ.TTKKK.TTQQJ",
                bids="53 pass", **bidding("double-deck")),
        leaves("partner has passed", THIRTY_MELD, stage="jump", bids="pass pass",
               **bidding("double-deck")),
    ],
    "save-the-dealer": [
        changes("partner dealt", 25, NO_MELD, bids="pass", **bidding("partnership")),
        leaves("an opponent dealt", NO_MELD, **bidding("partnership")),
    ],
    "name-long-suit": [
        changes("length before meld", "S", "AATT99.TKKQQ.9.-", **four()),
        leaves("a run is not given up", "AATT99.ATKQJ.9.-", **four()),
        leaves("meld settles a tie", "AATT9.ATKQ9.9.9", **four()),
    ],
    "keep-meld": [
        changes("the pinochle is not buried", "KC", "AAQ.AATTKKQQJJ9.AAJ.K", **three(trump="H")),
        changes("nor passed", "KC", "AAQ.-.AAJ.AAK", **tricks()),
        leaves("a nine melds nothing", "AAQ.AATTKKQQJJ9.AAJ.9", **three(trump="H")),
    ],
    "bury-for-void": [
        changes("a singleton goes", "KC", "ATJ99.AATKQJ9.ATKJ9.K", **three(trump="H")),
        leaves("an ace keeps every suit open", "ATJ99.ATKQJ9.ATKJ9.AK", **three(trump="H")),
    ],
    "bury-counters": [
        changes("an unguarded ten", "TC", "AJ99.AATKQJ9.AQJ9.TJ9", **three(trump="H")),
        leaves("a ten behind both aces", "AJ99.ATKQJ9.AQJ9.AAT9", **three(trump="H")),
    ],
    "pass-what-helps": [
        changes("trump first", "TH", "AQ9.TJ.AJ9.KQJ9", **tricks()),
        changes("then a pinochle leg", "JD", "-.AK9.J.AKQJ9",
                **four(trump="S")),
        changes("but aces when clubs are trump", "AH", "Q9.AK9.J9.-", **four(trump="C")),
        leaves("nothing that helps", "KJ9.-.KQ9.KQJ9", **tricks()),
    ],
    "cash-aces": [
        changes("the bare ace first", "AD", "A9.A9.A.K9", **tricks()),
        leaves("no side ace", "K9.A9.Q.K9", **tricks()),
    ],
    "draw-trump": [
        changes("the bidder's top trump", "AH", "AK9.ATKQ9.K9.J9", **tricks()),
        leaves("a defender", "AK9.ATKQ9.K9.J9", bidder=1, **tricks(trick_number=1)),
        leaves("too few trumps", "AKQJ9.AT.KQ9.J9", **tricks()),
    ],
    "exit-with-queen": [
        changes("no aces left to cash", "QH", "KJ9.ATKQ9.K9.J9", **tricks()),
        changes("aces first", "AS", "AJ9.ATKQ9.K9.J9", **tricks()),
        leaves("a defender", "KJ9.ATKQ9.K9.J9", bidder=1, **tricks()),
    ],
    "feed-partner": [
        changes("partner's ace", "KS", "K9.9.-.-", trick="JS AS 9S", **tricks()),
        changes("a fellow defender's ace", "KS", "K9.9.-.-", trick="JS AS",
                bidder=1, **three(trump="H")),
        leaves("an opponent's ace", "K9.9.-.-", trick="AS JS 9S", **tricks()),
    ],
    "starve-opponents": [
        changes("no king led into the ace", "QD", "K.-.Q.-", **tricks()),
        leaves("partner's trick", "K.-.Q.-", trick="JC AC 9C", **tricks()),
    ],
    "force-trump": [
        changes("the long side suit", "9D", "K.9.KQJ9.J", **tricks()),
        leaves("the opponents have shown no trump", "K.9.KQJ9.J",
               played="AC 9S JC JS", **tricks()),
    ],
    "keep-last-trump": [
        changes("the trump ace waits", "9H", "-.A9.-.-", **tricks()),
        leaves("a jack is no high trump", "-.J9.-.-", **tricks()),
    ],
    # From forums and programs.
    "jack-shows-ace": [
        changes("no ace, so no jack", "QS", "QJ.J.-.-", trick="AS JS", **DOUBLE),
        changes("partner's jack", "KS", "K.J.J.J", played="AS QS JS QS", **DOUBLE),
        leaves("an ace behind the jack", "AQJ.J.-.-", trick="AS JS", **DOUBLE),
    ],
    "ace-on-ace": [
        changes("the ten is behind it", "AS", "AT9.9.-.-", trick="AS", bidder=1,
                **three(trump="H")),
        leaves("no ten", "AK9.9.-.-", trick="AS", bidder=1, **three(trump="H")),
    ],
    "defend-with-trump": [
        changes("the bidder cashed an ace", "9H", "9.9.9.9", bidder=3,
                played="AS 9S JS QS, KC AC JC QC", **tricks()),
        leaves("the bidder", "9.9.9.9", **tricks()),
    ],
    "leave-trump-alone": [
        changes("a defender", "KS", "K.A9.-.-", bidder=1, **tricks()),
        leaves("the bidder", "K.A9.-.-", **tricks()),
    ],
    "51-for-aces": [
        changes("no aces around", "pass", "AATTKQJ.AATTK.TTKK.TTKK", dealer=3,
                **bidding("double-deck")),
        leaves("someone has bid", "AATTKQJ.AATTK.TTKK.TTKK", bids="51", **bidding("double-deck")),
    ],
    "sit-on-a-lead": [
        changes("well ahead", "pass", "KQ9.KQ9.KQ9.KT9", totals=[110, 60],
                bids="32", **bidding("partnership") | {"dealer": 2}),
        leaves("level", "KQ9.KQ9.KQJ.TT9", totals=[110, 110], **bidding("partnership")),
    ],
}
# fmt: on
