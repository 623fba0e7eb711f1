"""Two-handed advice on aces and trump."""

from pinochle_strategies.language.built_in import say
from pinochle_strategies.registry import TWO_HANDED

say(
    "trump-to-meld",
    "Spend a trump to win the trick when you have a meld to lay.",
    "While the stock lasts, when you have a meld to lay, follow with a spare side winner, or else"
    " a spare winner.",
    games=TWO_HANDED,
    family="trump discipline",
    takes=True,
)


say(
    "trump-to-block",
    "Spend a trump to keep the opponent from melding.",
    "While the stock lasts, when an opponent has just melded, follow with a spare side winner, or"
    " else a spare winner. From trick {from_trick}, while the stock lasts, follow with a spare "
    "side winner, or else a spare winner.",
    games=TWO_HANDED,
    family="trump discipline",
    takes=True,
    from_trick=(11, 1, 13),
)


say(
    "win-with-tens",
    "Win with tens, and save your aces.",
    "While the stock lasts, follow with a spare winning ten of the suit led. While the stock "
    "lasts, never follow with a winning ace that is not a duplicate.",
    games=TWO_HANDED,
    family="ace handling",
    takes=True,
)


say(
    "cash-singleton-ace",
    "In the end game, lead a singleton ace before its twin can catch it.",
    "Once the stock is gone, lead a singleton ace.",
    games=TWO_HANDED,
    family="ace handling",
)


say(
    "save-long-trump",
    "Keep trump: length wins extra tricks, and the last one, in the end game.",
    "While the stock lasts, when you hold at least {least} trumps, never play a trump.",
    games=TWO_HANDED,
    family="trump discipline",
    least=(1, 1, 8),
)
