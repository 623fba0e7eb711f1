"""Check a draft of the two-handed game."""

from collections import Counter, defaultdict

from pinochle_sim.cards.cardsets import NINES
from pinochle_sim.cards.names import SUIT_NAMES, in_order, show_card, show_cards
from pinochle_sim.cards.notation import looks_like_cards
from pinochle_sim.cards.sets import Cards, Hand, Melds
from pinochle_sim.games import laying, two_handed
from pinochle_sim.games.two_handed import STOCK_TRICKS, TOP_OF_STOCK, UPCARD
from pinochle_sim.history.draft import Moment, of_size, refusal, refuse_any
from pinochle_sim.history.history import YOU, Event, Held
from pinochle_sim.history.tricks import Trick
from pinochle_sim.history.walk import CutShort, Walk, at_line, in_melds
from pinochle_sim.inputs.errors import PinochleError, naming
from pinochle_sim.inputs.names import canonical, look_up
from pinochle_sim.rules.hands import parse_cards

STOCK = UPCARD - TOP_OF_STOCK


class TwoHandedWalk(Walk):
    def follow(self) -> None:
        draft = self.draft
        others = [*draft.calls[:1], draft.kitty, draft.buried, *draft.passed, draft.outcome]
        refuse_any(others, "two-handed has none. Name the game, such as partnership.")
        refuse_any(draft.melds, "two-handed melds follow their tricks, as in AS 9S meld KH QH.")
        self.dixes = [0, 0]  # scored and still held
        # By seat and kind of meld: cards that have served in one, and are sure to be held still.
        self.served = [defaultdict[str, Counter[str]](Counter) for _ in self.names]
        if self.now:
            return self._follow_to(self.now)
        self._turn_up()
        leader = self.deal.leader
        for number in range(1, self.rules.tricks + 1):
            trick = self.play_trick(number, leader, is_free=number <= STOCK_TRICKS)
            if number <= STOCK_TRICKS:
                self._dix(trick, number)
                self._meld(trick, number)
                self._draw(trick, number)
            elif trick.dixes or trick.meld or trick.draws:
                cause = f"No one melds or draws after trick {STOCK_TRICKS}."
                raise refusal(at_line(trick.line), cause)
        return self.run_through(two_handed.score_hand)

    def _turn_up(self) -> None:
        upcard, stock = self.draft.upcard, self.draft.stock
        assert upcard
        [self.upcard] = of_size(upcard, upcard.value, 1)
        self.cards.place([self.upcard], upcard.where, "The upcard is {}")
        self.stock = list(of_size(stock, stock.value, STOCK)) if stock else []
        self.cards.place(self.stock, stock.where if stock else "", "The stock has {}")
        self.fill_last_hand()
        self._make_trump(self.upcard)
        if (trump := self.draft.trump) and trump.value != self.upcard[1]:
            refuse_any([trump], f"the upcard makes {SUIT_NAMES[self.upcard[1]]} trump.")

    def _make_trump(self, upcard: str) -> None:
        self.deal.pack[UPCARD] = Cards.of([upcard])
        self.run_through(two_handed.turn_upcard)
        [self.dix] = self.deal.trump & NINES

    def _follow_to(self, now: Moment) -> None:
        """A moment tells which melds are face up, but not when they were laid or what was drawn."""
        deal, first, is_meld = self.deal, self.draft.first_trick, now.decision == "meld"
        assert self.draft.trump
        self._make_trump(f"A{self.draft.trump.value}")  # an ace scores no dix
        self.events.append(Event("trump", deal.dealer, self.draft.trump.value))
        deal.upcard = Cards.of([now.upcard] if now.upcard else [])
        self.cards.place(deal.upcard if now.trick <= STOCK_TRICKS else (), "upcard", "It is {}")
        self.skip_to(*(("play", first) if self.draft.tricks else (now.decision, now.trick)))
        for number in range(first, now.trick + is_meld):
            self.play_trick(number, deal.leader, is_free=number <= STOCK_TRICKS)
        self.run_up_to(lambda step: (step.decision, step.trick + 1) == (now.decision, now.trick))
        self._lay_face_up(now)
        if is_meld:
            raise CutShort(Event("meld", deal.leader, trick=now.trick))
        self.play_trick(now.trick, deal.leader, is_free=now.trick <= STOCK_TRICKS)

    def _lay_face_up(self, now: Moment) -> None:
        deal, leader, upcard = self.deal, self.deal.leader, self.deal.upcard
        for seat in (1 - leader, leader):  # the leader's last meld is then the last one laid
            deal.leader, deal.last_meld, melds = seat, laying.NO_MELDS, now.face_up.get(seat, ())
            for number, cards in enumerate(melds, 1):
                known = now.hand if seat == YOU and len(cards) > 1 else ()
                deal.hands[seat] = Hand.of(in_melds(*melds[:number], known))
                self._lay(cards)
        deal.upcard = upcard
        if now.just_melded and not deal.last_meld:
            raise PinochleError(f"just_melded needs a meld for seat {leader}, who leads, in melds.")
        deal.last_meld = deal.last_meld if now.just_melded else laying.NO_MELDS
        if now.trick > STOCK_TRICKS:
            two_handed.pick_up_melds(deal)

    def _lay(self, cards: Held) -> None:
        deal, wanted = self.deal, Cards.of(cards)
        if wanted == deal.trump & NINES:
            deal.upcard = wanted  # so that the dix is shown, not exchanged
            return two_handed.score_dix(deal)
        for meld in (Melds.of([name]) for name in self._layable()):
            if laying.cards_of(meld, deal.trump) == wanted:
                deal.choices = Cards(meld.bits)
                return two_handed.lay_meld(deal)
        raise PinochleError(
            f"melds: {show_cards(cards)} is no meld that could be laid then. List each meld "
            'singly, in the order laid, as in melds=["KS QS", "QS JD"].'
        )

    def take_from_table(self, seat: int, card: str) -> None:
        self.dixes[seat] -= self.dixes[seat] > 0 and card == self.dix
        for served in self.served[seat].values():
            served -= Counter([card])

    def _dix(self, trick: Trick, number: int) -> None:
        deal, seat, dix = self.deal, self.deal.leader, self.dix
        self.cards.must_hold(
            seat, [dix] * (self.dixes[seat] + trick.dixes), at_line(trick.line), "scored a dix with"
        )
        new, [upcard] = self.cards.held[seat][dix] - self.dixes[seat], deal.upcard
        gained = (upcard,) if new and upcard != dix else ()
        self.pick_up(seat)
        before = deal.meld[seat]
        self.run_through(two_handed.score_dix)
        self.cards.give_up(seat, [dix] * len(gained), at_line(trick.line), "exchanged")
        self.cards.receive(seat, gained)
        self.dixes[seat] += new - len(gained)
        scored = Event("dix", seat, cards=(dix,) * new, trick=number, gained=gained)
        self.events.append(scored._replace(points=deal.meld[seat] - before))

    def _meld(self, trick: Trick, number: int) -> None:
        deal, seat = self.deal, self.deal.leader
        is_known = self.cards.is_whole[seat]
        with naming(at_line(trick.line)):
            meld = self._named(trick.meld)
        cards = tuple(in_order(laying.cards_of(meld, deal.trump)))
        proved = self._serve(seat, meld, cards)
        self.cards.must_hold(seat, cards if is_known else proved, at_line(trick.line), "melded")
        self.pick_up(seat)
        if meld and not is_known and not meld & self._layable():
            deal.hands[seat] = Hand.of([*deal.hands[seat], *cards])  # one of them must be new
        self.offer("meld")
        ready = deal.ready
        if meld and not meld & ready and is_known:
            rule = "a meld needs a new card, and a card serves only once in each class"
            cause = f"{self.names[seat]} melded {show_cards(cards)}, but {rule}."
            raise refusal(at_line(trick.line), cause)
        ends_here = number == len(self.draft.tricks) and trick.meld is None and not trick.draws
        if ready and ends_here and is_known:
            raise CutShort(Event("meld", seat, trick=number))
        deal.choices, before = Cards(meld.bits), deal.meld[seat]
        self.step()
        laid = Event("meld", seat, next(iter(meld), None), proved, number)
        self.events.append(laid._replace(points=deal.meld[seat] - before))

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
            cause = "Give both draws, the winner's first, as in draw AS 9D."
            raise refusal(at_line(trick.line), cause)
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
                raise refusal(at_line(trick.line), f"{cause} {show_card(due)}.")
            if card and not due:
                self.cards.place([card], at_line(trick.line), f"{self.names[seat]} drew {{}}")
            if not (card := due or card) and seat in known:
                if number == len(self.draft.tricks):
                    raise CutShort(Event("draw", seat, trick=number))
                cause = f"{self.names[seat]}'s draw is not given. End the line like this: draw AS."
                raise refusal(at_line(trick.line), cause)
            cards = (card,) if card else ()
            self.cards.receive(seat, cards)
            drawn = Event("draw", seat, trick=number, hidden=not cards)
            self.events.append(
                drawn._replace(gained=cards) if takes_upcard else drawn._replace(cards=cards)
            )
