"""Check a draft that starts in the middle of the play, with the cards that are left."""

from pinochle_sim.cards.cardsets import suits
from pinochle_sim.cards.sets import Cards
from pinochle_sim.history.draft import refusal, refuse_any
from pinochle_sim.history.walk import Walk, at_line


class EndingWalk(Walk):
    def follow(self) -> None:
        draft, deal, rules = self.draft, self.deal, self.rules
        past = [draft.stock, draft.kitty, draft.buried, *draft.passed, *draft.melds, draft.outcome]
        lacking = "Auction" if rules.has_auction else "Upcard"
        refuse_any(past, f"with no {lacking} only the tricks count. Give one or the other.")
        assert draft.trump
        deal.trump = suits(Cards.of([f"A{draft.trump.value}"]))
        self.skip_to("play", draft.first_trick)
        self.events[0] = self.events[0]._replace(choice=draft.trump.value)
        for trick in self.tricks_from(rules.tricks + 1):
            raise refusal(at_line(trick.line), "No cards are left for this trick.")
        leader = deal.leader
        for number in range(draft.first_trick, rules.tricks + 1):
            trick = self.play_trick(number, leader)
            if trick.dixes or trick.meld or trick.draws:
                cause = "With no Upcard the stock is gone, so no one melds or draws."
                raise refusal(at_line(trick.line), cause)
        for side in range(rules.sides):
            deal.score[side] = deal.points[side]
