"""Check a draft of one of the auction games."""

from collections import Counter
from typing import Any

from pinochle_sim.cards.cardsets import NO_CARDS, suits
from pinochle_sim.cards.names import SUIT_NAMES, in_order, show_card, show_cards
from pinochle_sim.cards.sets import Cards, Hand
from pinochle_sim.games import auction_games, bidding, scoring
from pinochle_sim.games.counting import melded, nameable
from pinochle_sim.games.tricks import card_points
from pinochle_sim.history.draft import Given, of_size, refusal, refuse_any
from pinochle_sim.history.history import YOU, Event, Held, guarded
from pinochle_sim.history.walk import CutShort, Walk, at_line, face_up
from pinochle_sim.model.state import NO_MARRIAGE, OUTCOMES, THROWN_IN, UNDECIDED, VOID

IN_TURN = ("trump", "buried", "passed", "melds", "outcome", "play")


class AuctionWalk(Walk):
    def follow(self) -> None:
        rules, deal, draft = self.rules, self.deal, self.draft
        refuse_any([draft.upcard, draft.stock], f"{rules.game} has none. Check the game.")
        if not rules.kitty_size:
            refuse_any([draft.kitty, draft.buried], "these rules have no kitty. Check the game.")
        if not rules.pass_cards:
            refuse_any(draft.passed, "these rules have no passing. Check the game.")
        kitty, self.said = self._kitty(), draft.outcome and draft.outcome.value
        self.shown: dict[int, tuple[Held, str]] = {}  # each seat's meld, and where it is given
        self._auction()
        if deal.outcome == VOID:
            return self._end("the hand is void.", "trump", "buried", "passed", "melds", "play")
        self._take(kitty)
        self._trump()
        if deal.outcome == NO_MARRIAGE:
            self._meld()
            return self._end("the bidder has no marriage.", "buried", "passed", "play")
        self._bury()
        self._pass()
        self._meld()
        if self._is_thrown_in():
            deal.outcome = THROWN_IN
            return self._end("the hand is thrown in.")
        self._tricks()
        return self._end("")

    def _given(self, *names: str) -> list[Given[Any]]:
        facts = (getattr(self.draft, name) or () for name in names)
        return [each for fact in facts for each in ([fact] if isinstance(fact, Given) else fact)]

    def _from(self, name: str) -> list[Given[Any]]:
        """What the draft gives from this point of the hand on."""
        return self._given(*IN_TURN[IN_TURN.index(name) :])

    def _stop(self, waiting: Event, later: str, cause: str) -> None:
        refuse_any(self._from(later), cause)
        raise CutShort(waiting)

    def _end(self, cause: str, *impossible: str) -> None:
        refuse_any(self._given(*impossible), cause)
        for side in range(self.rules.sides):
            self.deal.now.position = side
            scoring.score_side(self.deal)
        if self.rules.stakes:
            scoring.pay_stakes(self.deal)
        if self.said not in (None, "made", "set", OUTCOMES[self.deal.outcome]):
            refuse_any([self.draft.outcome], f"by these rules it is {OUTCOMES[self.deal.outcome]}.")

    def _kitty(self) -> Held:
        kitty: Held = ()
        if given := self.draft.kitty:
            kitty = of_size(given, given.value, self.rules.kitty_size)
            self.cards.place(kitty, given.where, "The kitty has {}")
        elif None not in self.hands:
            kitty = tuple(self.cards.unplaced.elements())
            self.cards.unplaced.clear()
        self.fill_last_hand()
        return tuple(in_order(kitty))

    def _auction(self) -> None:
        deal, calls = self.deal, self.draft.calls
        for seat in range(self.rules.seats):
            self.pick_up(seat)
        if self.now:
            buried = self.draft.buried.value if self.draft.buried else ()
            passed = (card for each in self.draft.passed for card in each.value[1])
            deal.hands[YOU] = Hand.of([*self.now.hand, *self.now.played, *buried, *passed])
        self.run_through(bidding.open_auction)
        if self.said == "void" and not calls and self.rules.misdeal_nines and None in self.hands:
            deal.outcome = VOID
        for call in calls:
            if bidding.auction_is_open(deal):
                self._call(call.value, call.where)
            # A dealer who is stuck with the bid is often written as passing too.
            elif call.value or deal.bid or deal.outcome == VOID:
                why = "a hand has too many nines" if deal.outcome == VOID else "the auction is over"
                raise refusal(call.where, f"The calls go on, but {why}. Check the calls before.")
        if bidding.auction_is_open(deal):
            cause = f"the auction is not over: {self.names[deal.turn]} has yet to bid or pass."
            self._stop(Event("bid", deal.turn), "trump", cause)
        self.run_through(bidding.close_auction)

    def _call(self, call: int, where: str) -> None:
        self.offer("bid")
        deal, rules, bid = self.deal, self.rules, f"{self.names[self.deal.turn]} bid {call}"
        if 0 < call < deal.lowest_bid:
            mend = "the order of the calls" if deal.bid else "the game, or set first_bid"
            raise refusal(where, f"{bid}, but the lowest bid was {deal.lowest_bid}. Check {mend}.")
        if call and not rules.is_legal_bid(call):
            below, above = rules.highest_bid_up_to(call), rules.lowest_bid_after(call)
            raise refusal(where, f"{bid}, but bids go from {below} to {above}. Give one of those.")
        self.events.append(Event("bid", deal.turn, call or None))
        deal.limit = deal.jump = call
        self.step()

    def _take(self, kitty: Held) -> None:
        seat = self.deal.bidder
        if kitty:
            self.cards.receive(seat, kitty)
            self.events.append(Event("kitty", seat, cards=kitty))
        elif self.rules.kitty_size and not self.now:
            self._stop(Event("kitty", seat), "trump", "the Kitty, which all saw, is not.")
        for place, card in enumerate(kitty, len(self.rules.pack) - len(kitty)):
            self.deal.pack[place] = Cards.of([card])

    def _trump(self) -> None:
        seat, given = self.deal.bidder, self.draft.trump
        needs_marriage, held = self.rules.marriage_to_name_trump, Cards.of(self.cards.hand(seat))
        may_name = nameable(held, self.deal.rules) if self.cards.is_whole[seat] else None
        if not given:
            is_said = may_name is None and self.said == "no-marriage"
            if not (needs_marriage and (is_said or may_name == NO_CARDS)):
                self._stop(Event("trump", seat), "buried", "Trump is not. Add it.")
            return self.choose("trump", NO_CARDS)
        suit = given.value
        if needs_marriage and not self.now:
            verb = f"named {SUIT_NAMES[suit]}, which takes a marriage with the"
            self.cards.must_hold(seat, [f"K{suit}", f"Q{suit}"], given.where, verb)
        self.events.append(Event("trump", seat, suit))
        return self.choose("trump", suits(Cards.of([f"A{suit}"])))

    def _bury(self) -> None:
        if not self.rules.kitty_size:
            return
        seat, given = self.deal.bidder, self.draft.buried
        cards = self._put_away("bury", seat, given, given.value if given else (), "passed")
        face_up = Cards.of(guarded(next(iter(self.deal.trump))[1]))
        for card in Cards.of(cards) & face_up if given and not self.rules.bury_any else ():
            duty = "bury every other card before an ace or a trump"
            fault = f"{self.names[seat]} buried {show_card(card)} but had to {duty}"
            self.cards.must_lack(seat, ~face_up, given.where if given else "", fault)

    def _pass(self) -> None:
        bidder, passes = self.deal.bidder, {}
        for given in self.draft.passed:
            if (seat := given.value[0]) in passes or seat not in (bidder, bidder ^ 2):
                cause = f"{self.names[bidder ^ 2]} passes once, and then {self.names[bidder]}."
                raise refusal(given.where, f"{self.names[seat]} cannot pass here: {cause}")
            passes[seat] = given
        for seat in (bidder ^ 2, bidder) if self.rules.pass_cards else ():
            cards = passes[seat].value[1] if seat in passes else ()
            later = "passed" if bidder in passes else "melds"
            self.cards.receive(
                seat ^ 2, self._put_away("pass", seat, passes.get(seat), cards, later)
            )
            if self.events[-1].hidden:
                self.cards.lose_track(seat ^ 2)

    def _put_away(
        self, kind: str, seat: int, given: Given[Any] | None, cards: Held, later: str
    ) -> Held:
        """Bury or pass these cards. Any others went unseen, if the draft goes on to `later`."""
        size = self.rules.kitty_size if kind == "bury" else self.rules.pass_cards
        if given:
            of_size(given, cards, min(len(cards), size) if self.now else size)
            self.cards.give_up(seat, cards, given.where, "buried" if kind == "bury" else "passed")
        for card in cards:
            self.choose(kind, Cards.of([card]))
        goes_on = (kind, seat) != (self.now.decision, YOU) if self.now else self._from(later)
        if (unseen := size - len(cards)) and not goes_on:
            raise CutShort(Event(kind, seat))
        for _ in range(unseen):
            self.choose(kind, NO_CARDS)
            self.cards.lose_track(seat)
        self.events.append(Event(kind, seat, cards=tuple(in_order(cards)), hidden=unseen > 0))
        return cards

    def _shows(self, cards: Held) -> Held:
        return tuple(in_order(melded(Hand.of(cards), self.deal.trump, self.deal.rules)))

    def _meld(self) -> None:
        for given in self.draft.melds:
            seat, cards = given.value
            if not auction_games.may_meld(self.deal, seat):
                refuse_any([given], "by these rules only the bidder's side melds. Leave it out.")
            self.shown[seat] = self.shown.get(seat, ((), ""))[0] + cards, given.where
        for seat, (cards, where) in self.shown.items():
            # A card that serves in two melds may have been written twice.
            self.shown[seat] = self._shows(cards), where
            for card in in_order(set(cards) - set(self._shows(cards))):
                cause = f"{self.names[seat]} shows {show_card(card)}, which is in no meld."
                raise refusal(where, cause)
            self.cards.must_hold(seat, self._shows(cards), where, "melded")
        self._check_meld("")
        for seat in range(self.rules.seats):
            self.run_up_to(lambda step: step.kernel is auction_games.show_meld)
            self.pick_up(seat)
            if now := self.now:
                in_sight = face_up(now) | {YOU: now.hand + now.played}
                self.deal.hands[seat] = Hand.of(in_sight.get(seat, ()))
            self.run_through(auction_games.score_meld)
            if not auction_games.may_meld(self.deal, seat):
                continue
            if seat in self.shown or self.cards.is_whole[seat]:
                cards = self._shows(self.cards.hand(seat))
                self.events.append(Event("show", seat, cards=cards, points=self.deal.meld[seat]))
            elif (seat - self.deal.bidder) % self.rules.sides and not self.rules.stakes:
                self.knows_score &= not (self.deal.trump or self.rules.no_marriage_keeps_meld)

    def _check_meld(self, now: str) -> None:
        for seat, (cards, where) in self.shown.items():
            due = self._shows(self.cards.hand(seat) + self.played_by(seat))
            if missed := Counter(due) - Counter(cards):
                held = f"{show_cards(missed.elements())} too" + f" (see {now.lower()})" * bool(now)
                cause = f"{self.names[seat]} had to show all meld, and held {held}."
                raise refusal(where, f"{cause} Add to this Meld, or leave it out.")

    def _is_thrown_in(self) -> bool:
        deal, rules, is_said = self.deal, self.rules, self.said == "thrown-in"
        shows = {event.seat for event in self.events if event.kind == "show"}
        is_known = set(range(deal.bidder % rules.sides, rules.seats, rules.sides)) <= shows
        shown = f" with {scoring.shown_meld(deal, deal.bidder)} in meld" * is_known
        bidder = f"{self.names[deal.bidder]}, who bid {deal.bid}{shown},"
        if self.draft.tricks and (is_said or (is_known and scoring.must_throw_in(deal))):
            cause = "Outcome says thrown-in." if is_said else f"{bidder} had to throw the hand in."
            raise refusal(at_line(self.draft.tricks[0].line), f"A trick is played, but {cause}")
        if scoring.must_throw_in(deal) and (is_known or (is_said and rules.throw_in != "allowed")):
            return True
        if rules.throw_in == "allowed":
            if not is_said and not self.draft.play:
                raise CutShort(Event("throw-in", deal.bidder))
            self.events.append(Event("throw-in", deal.bidder, is_said))
        elif self.said in ("thrown-in", "void", "no-marriage"):
            refuse_any([self.draft.outcome], f"by these rules {bidder} must play on.")
        return is_said

    def _tricks(self) -> None:
        rules, deal, play = self.rules, self.deal, self.draft.play
        self.run_through(scoring.play_on_or_throw_in)
        deal.outcome = UNDECIDED  # it was played, however little meld is known of
        if play and self.now:
            self.skip_to("play", self.draft.first_trick)
        elif play and play.value is not None and play.value != deal.leader:
            who = "the bidder" if rules.first_lead == "bidder" else "left of the dealer"
            cause = (
                f"{self.names[play.value]} leads here, but the lead is {self.names[deal.leader]}"
            )
            raise refusal(play.where, f"{cause}'s, as {who}. Check the auction.")
        leader = deal.leader
        for number in range(self.draft.first_trick, rules.tricks + 1):
            self._check_meld(at_line(self.play_trick(number, leader).line))
        for seat in range(rules.seats):  # the play has shown every hand, and so all the meld
            deal.hands[seat], deal.now.position = Hand.of(self.played_by(seat)), seat
            auction_games.score_meld(deal)
        played = Counter(card for seat in range(rules.seats) for card in self.played_by(seat))
        buried = (Counter(rules.pack) - played).elements()
        deal.buried_points = sum(card_points(Cards.of([card]), deal.rules) for card in buried)
        scoring.count_buried_points(deal)
        self.knows_score = True
