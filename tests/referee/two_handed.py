"""The two-handed game: twelve tricks with melding and drawing, then the end game."""

from dataclasses import dataclass, field

from .following import legal_cards, trick_winner
from .meld import MELD_CLASS, all_melds
from .rules import SUITS, card_points, height, in_suit

TRICKS_WITH_STOCK = 12
TRICKS = 24


@dataclass
class FaceUp:
    """One physical card on the table, with the names of the melds it has served in."""

    card: str
    served: list = field(default_factory=list)

    def may_serve(self, name):
        return all(
            MELD_CLASS[earlier] != MELD_CLASS[name] or (earlier, name) == ("royal_marriage", "run")
            for earlier in self.served
        )


class Holding:
    """One player's cards: those in hand, and those face up in the order they were first laid."""

    def __init__(self, cards):
        self.in_hand = list(cards)
        self.face_up = []

    def cards(self):
        return self.in_hand + [copy.card for copy in self.face_up]

    def play(self, card):
        for position, copy in enumerate(self.face_up):
            if copy.card == card:
                del self.face_up[position]
                return
        self.in_hand.remove(card)

    def copies_for(self, name, cards):
        """The face-up copies to reuse and the new cards to add, or None if it cannot be laid."""
        reused, new = [], []
        for card in cards:
            free = [copy for copy in self.face_up if copy.card == card and copy.may_serve(name)]
            if free:
                reused.append(free[0])
            elif card in self.in_hand:
                new.append(card)
            else:
                return None
        if new:
            return reused, new
        duplicates = [card for card in cards if card in self.in_hand]
        if not duplicates:
            return None
        lowest = min(duplicates, key=lambda card: (height(card), SUITS.index(card[1])))
        return [copy for copy in reused if copy.card != lowest], [lowest]

    def layable(self, trump):
        held = set(self.cards())
        return [
            {"name": name, "cards": list(cards)}
            for name, cards in all_melds(trump)
            if name != "dix" and held.issuperset(cards) and self.copies_for(name, cards)
        ]

    def lay(self, name, cards):
        reused, new = self.copies_for(name, cards)
        for copy in reused:
            copy.served.append(name)
        for card in new:
            self.in_hand.remove(card)
            self.face_up.append(FaceUp(card, [name]))

    def shows_a_pinochle(self):
        return sum("pinochle" in copy.served for copy in self.face_up) == 2

    def show_dixes(self, upcard):
        """Score each dix in hand, exchanging one if he can. Returns how many, and the upcard."""
        dix = "9" + upcard[1]
        # A dix that has scored is face up or exchanged, so those in hand are the unscored ones.
        unscored = self.in_hand.count(dix)
        for _ in range(unscored):
            self.in_hand.remove(dix)
            if upcard == dix:
                self.face_up.append(FaceUp(dix, ["dix"]))
            else:
                self.in_hand.append(upcard)
                upcard = dix
        return unscored, upcard


def meld_worth(name, holding, rules):
    """What a meld scores, asked before it is laid."""
    value = rules["meld"][name]
    if isinstance(value, int):
        return value
    single, double = value
    return double - single if holding.shows_a_pinochle() else single


def play_two_handed(deal, rules, players):
    """Play the hand out, and return its rows of the seats table."""
    holdings = [Holding(cards) for cards in deal["hands"]]
    stock = list(deal["stock"])
    upcard = deal["upcard"]
    trump = upcard[1]
    players.note("trump", trump)
    seats = [dict.fromkeys(["meld", "tricks", "trump_length", *MELD_CLASS], 0) for _ in holdings]
    points = [0, 0]
    if upcard[0] == "9":
        seats[deal["dealer"]]["dix"] += 1

    leader = 1 - deal["dealer"]
    for number in range(1, TRICKS + 1):
        end_game = number > TRICKS_WITH_STOCK
        players.note_trick(number, "leader", leader)
        trick = []
        for seat in (leader, 1 - leader):
            held = holdings[seat].cards()
            legal = legal_cards(held, trick, trump, rules) if end_game else sorted(set(held))
            trick.append(players.choose(seat, "play", legal))
            holdings[seat].play(trick[-1])
        winner = (leader + trick_winner(trick, trump)) % 2
        players.note_trick(number, "cards", trick)
        players.note_trick(number, "winner", winner)
        seats[winner]["tricks"] += 1
        points[winner] += card_points(trick, rules)
        leader = winner

        meld = None
        if not end_game:
            dixes, upcard = holdings[winner].show_dixes(upcard)
            seats[winner]["dix"] += dixes
            if layable := holdings[winner].layable(trump):
                meld = players.choose(winner, "meld", [*layable, None])
            if meld:
                seats[winner]["meld"] += meld_worth(meld["name"], holdings[winner], rules)
                holdings[winner].lay(meld["name"], meld["cards"])
                seats[winner][meld["name"]] += 1
            holdings[winner].in_hand.append(stock.pop(0))
            holdings[1 - winner].in_hand.append(stock.pop(0) if stock else upcard)
        players.note_trick(number, "meld", meld)
        if number == TRICKS_WITH_STOCK:
            for row, holding in zip(seats, holdings, strict=True):
                row["trump_length"] = len(in_suit(holding.cards(), trump))
    points[leader] += rules["last_trick"]

    for row in seats:
        row["meld"] += row["dix"] * rules["meld"]["dix"]
    players.note("outcome", None)
    players.note("meld", [row["meld"] for row in seats])
    players.note("trick_points", points)
    players.note("score", [seats[seat]["meld"] + points[seat] for seat in (0, 1)])
    return seats
