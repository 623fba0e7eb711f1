"""Check a record of one of the auction games."""

from collections import Counter

from pinochle_sim.cards.cardsets import suits
from pinochle_sim.cards.names import SUIT_NAMES, in_order, show_card, show_cards
from pinochle_sim.cards.notation import parse_suit
from pinochle_sim.cards.sets import Cards, Hand
from pinochle_sim.games import auction_games, bidding, scoring
from pinochle_sim.games.counting import melded, nameable
from pinochle_sim.games.tricks import card_points
from pinochle_sim.history.opening import cards_in, seat_and_rest
from pinochle_sim.history.story import Event, Held, guarded
from pinochle_sim.history.tags import Tag, on_line, refusal
from pinochle_sim.history.walk import CutShort, Walk
from pinochle_sim.inputs.calls import DASH, MOST_CALLS, read_calls, without_dashes
from pinochle_sim.inputs.errors import PinochleError
from pinochle_sim.inputs.names import look_up
from pinochle_sim.model.state import NO_MARRIAGE, OUTCOMES, THROWN_IN, VOID

IN_TURN = ("Trump", "Buried", "Passed", "Meld", "Outcome", "Play")


class AuctionWalk(Walk):
    def follow(self) -> None:
        rules, deal = self.rules, self.deal
        self.refuse_any(("Upcard", "Stock"), f"{rules.game} has none. Check the game.")
        if not rules.kitty_size:
            self.refuse_any(("Kitty", "Buried"), "these rules have no kitty. Check the game.")
        if not rules.pass_cards:
            self.refuse_any(("Passed",), "these rules have no passing. Check the game.")
        kitty, self.said = self._kitty(), self._outcome()
        self.shown: dict[int, tuple[Held, int]] = {}  # each seat's meld, and the line that gave it
        self._auction()
        if deal.outcome == VOID:
            return self._end("the hand is void.", "Trump", "Buried", "Passed", "Meld", "Play")
        if rules.kitty_size and not kitty:
            self._stop(Event("kitty", deal.bidder), "Trump", "the Kitty, which all saw, is not.")
        if kitty:
            self.cards.receive(deal.bidder, kitty)
            self.events.append(Event("kitty", deal.bidder, cards=kitty))
        self._trump()
        if deal.outcome == NO_MARRIAGE:
            self._meld()
            return self._end("the bidder has no marriage.", "Buried", "Passed", "Play")
        self._bury()
        self._pass()
        self._meld()
        if self._is_thrown_in():
            deal.outcome = THROWN_IN
            return self._end("the hand is thrown in.")
        leader = self.check_first_lead()
        for number in range(1, rules.tricks + 1):
            self._check_meld(self.play_trick(number, leader).line)
        for seat in range(rules.seats):
            deal.hands[seat] = Hand.of(self.played_by(seat))
            self.run(auction_games.show_meld, seat)
        played = Counter(card for seat in range(rules.seats) for card in self.played_by(seat))
        buried = (Counter(rules.pack) - played).elements()
        deal.buried_points = sum(card_points(Cards.of([card]), deal.rules) for card in buried)
        scoring.count_buried_points(deal)
        self.knows_score = True
        return self._end("")

    def _stop(self, waiting: Event, later: str, cause: str) -> None:
        self.refuse_any(IN_TURN[IN_TURN.index(later) :], cause)
        raise CutShort(waiting)

    def _end(self, cause: str, *impossible: str) -> None:
        self.refuse_any(impossible, cause)
        for side in range(self.rules.sides):
            self.run(scoring.score_side, side)
        if self.said not in (None, "made", "set", OUTCOMES[self.deal.outcome]):
            self.refuse_any(("Outcome",), f"by these rules it is {OUTCOMES[self.deal.outcome]}.")

    def _outcome(self) -> str | None:
        if not (tag := self.tag("Outcome")):
            return None
        with on_line(tag.line):
            return look_up("outcome", tag.value, filter(None, OUTCOMES))

    def _kitty(self) -> Held:
        kitty: Held = ()
        if tag := self.tag("Kitty"):
            kitty = cards_in(tag, tag.value, self.rules, self.rules.kitty_size)
            self.cards.place(kitty, tag.line, "The kitty has {}")
        elif None not in self.hands:
            kitty = tuple(self.cards.unplaced.elements())
            self.cards.unplaced.clear()
        self.fill_last_hand()
        return tuple(in_order(kitty))

    def _auction(self) -> None:
        deal, calls = self.deal, self._calls(self.tag("Auction"))
        for seat in range(self.rules.seats):
            self.pick_up(seat)
        deal.bidder = -1
        bidding.open_auction(deal)
        if self.said == "void" and not calls and self.rules.misdeal_nines and None in self.hands:
            deal.outcome = VOID
        for call, line in calls:
            name, lowest = self.names[deal.turn], self.rules.lowest_bid_after(deal.bid)
            if not bidding.auction_is_open(deal):
                nines = (
                    "a hand has too many nines" if deal.outcome == VOID else "the auction is over"
                )
                if call or deal.bid or deal.outcome == VOID:
                    raise refusal(line, f"The calls go on, but {nines}. Check the calls before.")
                continue  # a dealer who is stuck with the bid is often written as passing too
            bidding.offer_bid(deal)
            deal.limit = deal.jump = call
            if call and (call < lowest or not self.rules.is_legal_bid(call)):
                below, above = self.rules.highest_bid_up_to(call), self.rules.lowest_bid_after(call)
                rule = (
                    f"the lowest bid was {lowest}"
                    if call < lowest
                    else f"bids go from {below} to {above}"
                )
                raise refusal(line, f"{name} bid {call}, but {rule}.")
            self.events.append(Event("bid", deal.turn, call or None))
            bidding.bid_or_pass(deal)
        if bidding.auction_is_open(deal):
            cause = f"the auction is not over: {self.names[deal.turn]} has yet to bid or pass."
            self._stop(Event("bid", deal.turn), "Trump", cause)
        bidding.close_auction(deal)

    def _calls(self, tag: Tag | None) -> list[tuple[int, int]]:
        """Each call with its line."""
        words: list[tuple[int, int]] = []
        for line, text in tag.lines if tag else ():
            with on_line(line):
                words += [(word, line) for word in read_calls(text.rstrip("*+? "))]
                if len(words) > MOST_CALLS:
                    raise PinochleError(f"An auction may have at most {MOST_CALLS:,} calls.")
                without_dashes([word for word, _ in words], self.rules.seats)
        return [(word, line) for word, line in words if word != DASH]

    def _trump(self) -> None:
        deal, seat, tag = self.deal, self.deal.bidder, self.tag("Trump")
        needs_marriage, held = self.rules.marriage_to_name_trump, Cards.of(self.cards.hand(seat))
        may_name = nameable(held, deal.rules) if self.cards.is_whole[seat] else None
        if not tag:
            is_said = may_name is None and self.said == "no-marriage"
            if needs_marriage and (is_said or may_name == Cards(0)):
                deal.outcome = NO_MARRIAGE
                return
            self._stop(Event("trump", seat), "Buried", "Trump is not. Add it.")
        assert tag
        with on_line(tag.line):
            suit = parse_suit(tag.value)
        deal.trump = suits(Cards.of([f"A{suit}"]))
        if needs_marriage:
            verb = f"named {SUIT_NAMES[suit]}, which takes a marriage with the"
            self.cards.must_hold(seat, [f"K{suit}", f"Q{suit}"], tag.line, verb)
        self.events.append(Event("trump", seat, suit))

    def _bury(self) -> None:
        seat, tag = self.deal.bidder, self.tag("Buried")
        if tag:
            cards = cards_in(tag, tag.value.rpartition(":")[2], self.rules, self.rules.kitty_size)
            self.cards.give_up(seat, cards, tag.line, "buried")
            face_up = Cards.of(guarded(next(iter(self.deal.trump))[1]))
            for card in Cards.of(cards) & face_up:
                duty = "bury every other card before an ace or a trump"
                fault = f"{self.names[seat]} buried {show_card(card)} but had to {duty}"
                self.cards.must_lack(seat, ~face_up, tag.line, fault)
            self.events.append(Event("bury", seat, cards=tuple(in_order(cards))))
        elif self.rules.kitty_size:
            self._unseen("bury", seat, any(map(self.tag, IN_TURN[2:])))

    def _pass(self) -> None:
        bidder, given = self.deal.bidder, {}
        for tag in (tag for tag in self.tags if tag.name == "Passed" and tag.value):
            seat, text = seat_and_rest(tag, self.rules)
            if seat in given or seat not in (bidder, bidder ^ 2):
                cause = f"{self.names[bidder ^ 2]} passes once, and then {self.names[bidder]}."
                raise refusal(tag.line, f"{self.names[seat]} cannot pass here: {cause}")
            given[seat] = cards_in(tag, text, self.rules, self.rules.pass_cards), tag.line
        for seat in (bidder ^ 2, bidder) if self.rules.pass_cards else ():
            if seat in given:
                cards, line = given[seat]
                self.cards.give_up(seat, cards, line, "passed")
                self.cards.receive(seat ^ 2, cards)
                self.events.append(Event("pass", seat, cards=tuple(in_order(cards))))
            else:
                self._unseen("pass", seat, bidder in given or any(map(self.tag, IN_TURN[3:])))
                self.cards.lose_track(seat ^ 2)

    def _unseen(self, kind: str, seat: int, goes_on: bool) -> None:
        if not goes_on:
            raise CutShort(Event(kind, seat))
        self.cards.lose_track(seat)
        self.events.append(Event(kind, seat, hidden=True))

    def _shows(self, cards: Held) -> Held:
        return tuple(in_order(melded(Hand.of(cards), self.deal.trump, self.deal.rules)))

    def _meld(self) -> None:
        for tag in (tag for tag in self.tags if tag.name == "Meld" and tag.value):
            seat, text = seat_and_rest(tag, self.rules)
            cards = self.shown.get(seat, ((), 0))[0] + cards_in(tag, text, self.rules)
            self.shown[seat] = cards, tag.line
        for seat, (cards, line) in self.shown.items():
            # A card that serves in two melds may have been written twice.
            self.shown[seat] = self._shows(cards), line
            for card in in_order(set(cards) - set(self._shows(cards))):
                raise refusal(
                    line, f"{self.names[seat]} shows {show_card(card)}, which is in no meld."
                )
            self.cards.must_hold(seat, self._shows(cards), line, "melded")
        self._check_meld(0)
        for seat in range(self.rules.seats):
            self.pick_up(seat)
            self.run(auction_games.show_meld, seat)
            if seat in self.shown or self.cards.is_whole[seat]:
                self.events.append(Event("show", seat, cards=self._shows(self.cards.hand(seat))))
            elif (seat - self.deal.bidder) % self.rules.sides:
                self.knows_score &= not (self.deal.trump or self.rules.no_marriage_keeps_meld)

    def _check_meld(self, now: int) -> None:
        for seat, (cards, line) in self.shown.items():
            due = self._shows(self.cards.hand(seat) + self.played_by(seat))
            if missed := Counter(due) - Counter(cards):
                held = f"{show_cards(missed.elements())} too" + f" (see line {now})" * bool(now)
                cause = f"{self.names[seat]} had to show all meld, and held {held}."
                raise refusal(line, f"{cause} Add to this Meld, or leave it out.")

    def _is_thrown_in(self) -> bool:
        deal, rules, is_said = self.deal, self.rules, self.said == "thrown-in"
        shows = {event.seat for event in self.events if event.kind == "show"}
        is_known = set(range(deal.bidder % rules.sides, rules.seats, rules.sides)) <= shows
        shown = f" with {scoring.shown_meld(deal, deal.bidder)} in meld" * is_known
        bidder = f"{self.names[deal.bidder]}, who bid {deal.bid}{shown},"
        if self.tricks and (is_said or (is_known and scoring.must_throw_in(deal))):
            cause = "Outcome says thrown-in." if is_said else f"{bidder} had to throw the hand in."
            raise refusal(self.tricks[0].line, f"A trick is played, but {cause}")
        if scoring.must_throw_in(deal) and (is_known or (is_said and rules.throw_in != "allowed")):
            return True
        if rules.throw_in == "allowed":
            if not is_said and not self.play:
                raise CutShort(Event("throw-in", deal.bidder))
            self.events.append(Event("throw-in", deal.bidder, is_said))
        elif self.said in ("thrown-in", "void", "no-marriage"):
            self.refuse_any(("Outcome",), f"by these rules {bidder} must play on.")
        return is_said
