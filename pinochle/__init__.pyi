# The public API. A name listed here is kept working in every later release.

from pinochle_analysis.meld_count import MeldCount as MeldCount
from pinochle_analysis.meld_count import meld as meld
from pinochle_analysis.odds import KittyOdds as KittyOdds
from pinochle_analysis.odds import Odds as Odds
from pinochle_analysis.odds import kitty_odds as kitty_odds
from pinochle_analysis.odds import odds as odds
from pinochle_sim.errors import PinochleError as PinochleError
from pinochle_sim.rules import Rules as Rules
