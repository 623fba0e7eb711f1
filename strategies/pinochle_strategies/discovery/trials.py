"""Let paired play decide: which draft is best, and which tips and words do nothing."""

from collections.abc import Sequence

from pinochle_sim.model.strategy import Strategy
from pinochle_strategies.discovery.contests import Contest, Gain
from pinochle_strategies.discovery.drafts import Draft, Line
from pinochle_strategies.discovery.searching import simpler

CLEAR = 2.0  # standard errors


class Trials:
    """Plays drafts against `master` and against `book`, for up to so many deals each.

    Against master alone, a card would learn to exploit it.
    """

    def __init__(self, contest: Contest, master: Strategy, book: Strategy, deals: int) -> None:
        self.contest, self.fields, self.deals = contest, (master, book), deals

    def better(self, draft: Draft, rivals: list[Draft], costs: list[float]) -> list[Draft]:
        """Those rivals that beat a draft by more than they cost; the best first."""
        strategies = [each.strategy() for each in rivals]
        places = self.contest.best(draft.strategy(), strategies, self.fields, self.deals, costs)
        return [rivals[at] for at in places]

    def worths(
        self, draft: Draft, tips: list[Line], fields: Sequence[Strategy] = (), times: int = 1
    ) -> list[Gain]:
        """What a draft would lose without each of some tips, on so many times the usual deals."""
        losses = self.contest.gains(
            draft.strategy(),
            [draft.without(*each).strategy() for each in tips],
            fields or self.fields,
            times * self.deals,
            lambda gain, _: gain.at_most(5) <= 0,
        )
        return [Gain(-each.mean, each.error) for each in losses]

    def without_idle_words(self, draft: Draft, tips: list[Line]) -> Draft:
        """Leave out each word of these tips that play does not show to matter."""
        shorter = [(asked, rule, less) for asked, rule in tips for less in simpler(asked, rule)]
        gains = self.contest.gains(
            draft.strategy(),
            [draft.with_rule(*each).strategy() for each in shorter],
            self.fields,
            2 * self.deals,
            lambda gain, _: gain.at_most(3) <= 0 or gain.at_least(3) >= 0,
        )
        idle = sorted((-gain.mean, at) for at, gain in enumerate(gains) if gain.at_most(1) >= 0)
        if not idle:
            return draft
        # A tip may seem idle only because its neighbour does its work, so each list changes once.
        again = list[Line]()
        for question, rule, less in (shorter[at] for _, at in idle):
            if all(question is not changed for changed, _ in again):
                draft = draft.with_rule(question, rule, less)
            again += [(question, rule), (question, less)]
        return self.without_idle_words(draft, [each for each in draft.tips if each in again])

    def proved(self, draft: Draft) -> Draft:
        """Only the tips that clearly pay: against master, and against book too."""
        tips = draft.tips
        while tips:
            worths = zip(
                tips, *(self.worths(draft, tips, [f], 3) for f in self.fields), strict=True
            )
            sure = {tip: min(each.at_least(CLEAR) for each in its) for tip, *its in worths}
            doubtful = sorted((each for each in tips if sure[each] <= 0), key=sure.__getitem__)
            # Two tips may each seem idle beside the other, so they go one at a time.
            draft, tips = draft.without(*doubtful[0]) if doubtful else draft, doubtful[1:]
        return draft
