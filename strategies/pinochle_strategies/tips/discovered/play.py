"""Advice that is in no book, for play under the rules of following. It comes from studying where
`search` disagrees with `book`."""

from pinochle_sim.rules.house import AUCTION_GAMES, PARTNERSHIPS
from pinochle_strategies.language.built_in import say
from pinochle_strategies.registry import TWO_HANDED

say(
    "cash-sure-winners",
    "Lead the side cards that have become good, not only the aces.",
    "When there is no stock, lead a side counter that will hold, or else a side card that will "
    "hold.",
)


say(
    "cash-before-the-ruff",
    "Cash a side winner while its suit is short in your hand, before it is trumped or caught.",
    "When there is no stock, lead a side counter that will hold and of a suit of at most {most} "
    "cards.",
    most=(3, 1, 10),
)


say(
    "make-them-trump",
    "Lead a worthless card of a suit that an opponent must trump.",
    "When there is no stock, lead a card below the ten of a suit that an opponent must trump.",
)


say(
    "sit-on-your-trump",
    "Lead side suits, and let your trumps win by trumping.",
    "When there is no stock, never lead a trump, unless you hold at least {longer_by} more trumps"
    " than are out and an opponent may hold a trump.",
    longer_by=(12, -4, 12),
)


say(
    "pull-with-small-trump",
    "When long in trump, draw it with small ones and keep the top for the end.",
    "When there is no stock and you hold at least {longer_by} more trumps than are out and an "
    "opponent may hold a trump, lead your highest trump below the king.",
    longer_by=(0, -14, 8),
)


say(
    "pull-the-last-trumps",
    "Draw the opponents' last trumps when yours are good.",
    "When there is no stock and at most {most} trumps are out and you hold more trumps than are "
    "out and an opponent may hold a trump, lead a top trump.",
    most=(2, 1, 10),
)


say(
    "work-for-a-void",
    "Play from your shortest side suit, so as to trump it sooner.",
    "When there is no stock and you hold a trump, play from the shortest side suit left.",
)


say(
    "lead-to-partners-ruff",
    "Lead a counter for partner to trump.",
    "Lead a king or ten of a suit that partner must trump and that is not of a suit that an "
    "opponent must trump.",
    games=AUCTION_GAMES,
)


say(
    "lead-to-partners-ace",
    "Lead a counter to an ace that partner has shown.",
    "Lead a side king or ten of a suit in which partner is known to hold an ace and that is not "
    "of a suit that an opponent must trump.",
    games=PARTNERSHIPS,
)


say(
    "bank-doomed-counters",
    "When the trick is safely yours, win it with a counter that could not win one later.",
    "When there is no stock, follow with your highest winning counter that will hold and that is "
    "not a top card.",
)


say(
    "go-up-to-hold",
    "If you are going to beat the trick, beat it with a card that will hold.",
    "When no trump is led, follow with a winner that will hold.",
    games=AUCTION_GAMES,
)


say(
    "feed-only-safe-tricks",
    "Feed a trick by who will take it, not by who holds it now.",
    "When you cannot win and partner's card will hold, follow with a counter that is not a top "
    "card, or else a king or ten. When you cannot win and partner plays after you and partner "
    "must trump and no opponent behind you must trump and no trump is winning, follow with a "
    "counter that is not a top card, or else a king or ten. When you cannot win, never follow "
    "with a counter, unless partner's card will hold, or unless partner plays after you and "
    "partner must trump and no opponent behind you must trump and no trump is winning.",
    games=AUCTION_GAMES,
    cooperative=True,
)


say(
    "catch-bare-counters",
    "In the end game, lead a winner in a suit where he must follow with an ace or a ten.",
    "Once the stock is gone, lead a top card of a suit with an ace or ten out and of a suit with "
    "no king, queen, jack or nine out.",
    games=TWO_HANDED,
)


say(
    "keep-ace-over-ten",
    "In the end game, don't cash an ace while he still guards a ten under it.",
    "Once the stock is gone, never lead an ace of a suit with a ten out and of a suit with a "
    "king, queen, jack or nine out and that is not a duplicate.",
    games=TWO_HANDED,
)
