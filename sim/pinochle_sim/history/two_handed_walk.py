"""Check a record of the two-handed game."""

from collections import Counter, defaultdict

from pinochle_sim.cards.cardsets import NINES
from pinochle_sim.cards.names import in_order, show_card, show_cards
from pinochle_sim.cards.notation import looks_like_cards
from pinochle_sim.cards.sets import Cards, Hand, Melds
from pinochle_sim.games import laying, two_handed
from pinochle_sim.games.two_handed import STOCK_TRICKS, TOP_OF_STOCK, UPCARD
from pinochle_sim.history.opening import cards_in
from pinochle_sim.history.story import Event, Held
from pinochle_sim.history.tags import on_line, refusal
from pinochle_sim.history.tricks import Trick
from pinochle_sim.history.walk import CutShort, Walk
from pinochle_sim.inputs.errors import PinochleError
from pinochle_sim.inputs.names import canonical, look_up
from pinochle_sim.rules.hands import parse_cards

STOCK = UPCARD - TOP_OF_STOCK


class TwoHandedWalk(Walk):
    def follow(self) -> None:
        deal = self.deal
        others = ("Auction", "Kitty", "Buried", "Passed")
        self.refuse_any(others, 'two-handed has none. Name the game, as in [Game "partnership"].')
        self.refuse_any(("Meld",), "two-handed melds follow their tricks, as in AS 9S meld KH QH.")
        self._turn_up()
        self.dixes = [0, 0]  # scored and still held
        # By seat and kind of meld: cards that have served in one, and are sure to be held still.
        self.served = [defaultdict[str, Counter[str]](Counter) for _ in self.names]
        leader = deal.leader
        for number in range(1, self.rules.tricks + 1):
            trick = self.play_trick(number, leader, is_free=number <= STOCK_TRICKS)
            if number <= STOCK_TRICKS:
                self._dix(trick, number)
                self._meld(trick, number)
                self._draw(trick, number)
            elif trick.dixes or trick.meld or trick.draws:
                raise refusal(trick.line, f"No one melds or draws after trick {STOCK_TRICKS}.")
        two_handed.score_hand(deal)

    def _turn_up(self) -> None:
        upcard, stock = self.tag("Upcard"), self.tag("Stock")
        if not upcard:
            raise refusal(self.tags[0].line, 'The upcard is not given. Add [Upcard "QH"], say.')
        [self.upcard] = cards_in(upcard, upcard.value, self.rules, 1)
        self.cards.place([self.upcard], upcard.line, "The upcard is {}")
        self.stock = list(cards_in(stock, stock.value, self.rules, STOCK)) if stock else []
        self.cards.place(self.stock, stock.line if stock else 0, "The stock has {}")
        self.fill_last_hand()
        self.deal.pack[UPCARD] = Cards.of([self.upcard])
        two_handed.turn_upcard(self.deal)
        [self.dix] = self.deal.trump & NINES

    def take_from_table(self, seat: int, card: str) -> None:
        laying.pick_up(self.deal, seat, Cards.of([card]))
        self.dixes[seat] -= self.dixes[seat] > 0 and card == self.dix
        for served in self.served[seat].values():
            served -= Counter([card])

    def _dix(self, trick: Trick, number: int) -> None:
        deal, seat, dix = self.deal, self.deal.leader, self.dix
        self.cards.must_hold(
            seat, [dix] * (self.dixes[seat] + trick.dixes), trick.line, "scored a dix with"
        )
        new, [upcard] = self.cards.held[seat][dix] - self.dixes[seat], deal.upcard
        gained = (upcard,) if new and upcard != dix else ()
        self.pick_up(seat)
        two_handed.score_dix(deal)
        self.cards.give_up(seat, [dix] * len(gained), trick.line, "exchanged")
        self.cards.receive(seat, gained)
        self.dixes[seat] += new - len(gained)
        self.events.append(Event("dix", seat, cards=(dix,) * new, trick=number, gained=gained))

    def _meld(self, trick: Trick, number: int) -> None:
        deal, seat = self.deal, self.deal.leader
        is_known = self.cards.is_whole[seat]
        with on_line(trick.line):
            meld = self._named(trick.meld)
        cards = tuple(in_order(laying.cards_of(meld, deal.trump)))
        proved = self._serve(seat, meld, cards)
        self.cards.must_hold(seat, cards if is_known else proved, trick.line, "melded")
        self.pick_up(seat)
        if meld and not is_known and not meld & self._layable():
            deal.hands[seat] = Hand.of([*deal.hands[seat], *cards])  # one of them must be new
        ready = self._layable()
        if meld and not meld & ready and is_known:
            rule = "a meld needs a new card, and a card serves only once in each class"
            raise refusal(trick.line, f"{self.names[seat]} melded {show_cards(cards)}, but {rule}.")
        ends_here = number == len(self.tricks) and trick.meld is None and not trick.draws
        if ready and ends_here and is_known:
            raise CutShort(Event("meld", seat, trick=number))
        deal.choices = Cards(meld.bits)
        two_handed.lay_meld(deal)
        self.events.append(Event("meld", seat, next(iter(meld), None), proved, number))

    def _layable(self) -> Melds:
        two_handed.offer_melds(self.deal)
        return self.deal.ready

    def _named(self, typed: str | None) -> Melds:
        """A meld, from its cards or its name."""
        every = [Melds.of([name]) for name in laying.melds_within(~Cards(0), self.deal.trump)]
        if typed is None or canonical(typed) in ("none", "nothing", "-"):
            return laying.NO_MELDS
        if not all(map(looks_like_cards, typed.split())):
            names = [name for meld in every for name in meld if " " not in name]
            if canonical(typed).startswith("marriage"):
                raise PinochleError("Write a marriage by its cards, as in meld KH QH.")
            return Melds.of([look_up("meld", typed, names)])
        cards = parse_cards(typed, self.rules)
        for meld in every:
            if tuple(in_order(laying.cards_of(meld, self.deal.trump))) == cards:
                return meld
        raise PinochleError(
            f"{show_cards(cards)} is no meld. Write all the cards of one, even those already face "
            "up. A dix is the word dix alone."
        )

    def _serve(self, seat: int, meld: Melds, cards: Held) -> Held:
        """The cards that a meld proves to be held: a second copy, where the first has served."""
        served, is_marriage = self.served[seat], meld & (laying.MARRIAGES | laying.ROYAL_MARRIAGE)
        kind = "run" if meld & laying.RUN else "marriage" if is_marriage else str(meld)
        served[kind].update(cards)
        served["marriage"] |= served["run"]
        return tuple(card for card in cards for _ in range(served[kind][card]))

    def _draw(self, trick: Trick, number: int) -> None:
        winner, is_last = self.deal.leader, number == STOCK_TRICKS
        drawers, typed = [winner, 1 - winner], list(trick.draws)
        known = [seat for seat in drawers if self.cards.is_whole[seat]]
        if len(typed) == 1 and len(known) == 1:
            typed = [typed[0] if seat in known else None for seat in drawers]
        if len(typed) > 2 or (len(typed) == 1 and not is_last):
            raise refusal(trick.line, "Give both draws, the winner's first, as in draw AS 9D.")
        for seat, card in zip(drawers, [*typed, None, None], strict=False):
            takes_upcard = is_last and seat != winner
            due = (
                next(iter(self.deal.upcard))
                if takes_upcard
                else self.stock.pop(0)
                if self.stock
                else None
            )
            if card and due and card != due:
                cause = f"{self.names[seat]} drew {show_card(card)}, but the next card was"
                raise refusal(trick.line, f"{cause} {show_card(due)}.")
            if card and not due:
                self.cards.place([card], trick.line, f"{self.names[seat]} drew {{}}")
            if not (card := due or card) and seat in known:
                if number == len(self.tricks):
                    raise CutShort(Event("draw", seat, trick=number))
                cause = f"{self.names[seat]}'s draw is not given. End the line like this: draw AS."
                raise refusal(trick.line, cause)
            cards = (card,) if card else ()
            self.cards.receive(seat, cards)
            drawn = Event("draw", seat, trick=number, hidden=not cards)
            self.events.append(
                drawn._replace(gained=cards) if takes_upcard else drawn._replace(cards=cards)
            )
