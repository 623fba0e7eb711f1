# The public API. A name listed here is kept working in every later release.

from pinochle import tipkit as tipkit
from pinochle.tipkit import *  # noqa: F403
from pinochle_analysis.advice.result import (
    Advice as Advice,
    LeadAdvice as LeadAdvice,
    advise as advise,
)
from pinochle_analysis.breakdown.charts import (
    plot_bids as plot_bids,
    plot_meld_points as plot_meld_points,
    plot_melds as plot_melds,
    plot_trump_length as plot_trump_length,
)
from pinochle_analysis.breakdown.result import Breakdown as Breakdown, breakdown as breakdown
from pinochle_analysis.card.result import (
    StrategyCard as StrategyCard,
    strategy_card as strategy_card,
)
from pinochle_analysis.claims.result import Claims as Claims, claims as claims
from pinochle_analysis.comparison.result import Comparison as Comparison, compare as compare
from pinochle_analysis.discovery.result import Discovery as Discovery, discover as discover
from pinochle_analysis.drill.result import Drill as Drill, drill as drill
from pinochle_analysis.endgame.result import EndGame as EndGame, endgame as endgame
from pinochle_analysis.experiment.statistics import Estimate as Estimate
from pinochle_analysis.league.charts import plot_league as plot_league
from pinochle_analysis.league.result import League as League, league as league
from pinochle_analysis.listings.result import (
    Strategies as Strategies,
    rules as rules,
    strategies as strategies,
    strategy as strategy,
)
from pinochle_analysis.odds.chance.charts import plot_chance as plot_chance
from pinochle_analysis.odds.chance.result import Chance as Chance, chance as chance
from pinochle_analysis.odds.hand.result import Odds as Odds, odds as odds
from pinochle_analysis.odds.kitty.charts import plot_kitty as plot_kitty
from pinochle_analysis.odds.kitty.result import KittyOdds as KittyOdds, kitty_odds as kitty_odds
from pinochle_analysis.odds.meld.result import MeldCount as MeldCount, meld as meld
from pinochle_analysis.replay.result import Replay as Replay, replay as replay
from pinochle_analysis.report.making import Report as Report, report as report
from pinochle_analysis.review.result import (
    Review as Review,
    ReviewSummary as ReviewSummary,
    review as review,
)
from pinochle_analysis.rule_changes.result import (
    RuleComparison as RuleComparison,
    compare_rules as compare_rules,
)
from pinochle_analysis.runs.charts import plot_wins as plot_wins
from pinochle_analysis.runs.result import (
    Summary as Summary,
    simulate as simulate,
    summary as summary,
)
from pinochle_analysis.training.result import Training as Training, train as train
from pinochle_analysis.trial.result import Trial as Trial, try_tip as try_tip
from pinochle_analysis.tuning.result import Tuning as Tuning, tune as tune
from pinochle_analysis.verdicts.charts.tips import plot_tips as plot_tips
from pinochle_analysis.verdicts.result import (
    TipStudy as TipStudy,
    Verdicts as Verdicts,
    tips as tips,
)
from pinochle_analysis.vocabulary.result import (
    Reading as Reading,
    Vocabulary as Vocabulary,
    words as words,
)
from pinochle_sim.inputs.errors import PinochleError as PinochleError
from pinochle_sim.model.strategy import Strategy as Strategy, Tip as Tip
from pinochle_sim.players.player import Player as Player
from pinochle_sim.players.state import State as State, deal as deal
from pinochle_sim.players.turn import Turn as Turn
from pinochle_sim.rules.house import Rules as Rules
from pinochle_sim.store.reading import Run as Run, load as load
from pinochle_strategies.players import player as player
