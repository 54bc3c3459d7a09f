"""Learning in games: the price of anarchy, changing populations and pacing (Tardos).

In each of T rounds a learner offers a mixed strategy x over its d actions. Then it sees the utility
u that each action would have earned. G is its total, and U_k that of the best sequence of actions
with at most k changes. Bounds and steps are for utilities scaled to [0, 1]. A bound that has eps is
for the step ln(1 + eps).

In pacing, each bidder scales its values by a multiplier alpha, and has rho to spend per round.
"""

from regretlab.core.exports import claims_on_demand
from regretlab.games.auctions.instances import Auction, Profile
from regretlab.games.auctions.simulate import Welfare, auction_trial, bid, score_profile
from regretlab.games.congestion.instances import Braess, Congestion, Pigou
from regretlab.games.congestion.simulate import Cost, congestion_trial, route
from regretlab.games.matchings.instances import Dense, Given, Population, Script, Sparse
from regretlab.games.matchings.layered import LayeredMatching
from regretlab.games.matchings.optimum import OptimalMatching
from regretlab.games.matchings.private import PrivateAllocation
from regretlab.games.matchings.simulate import Certificate, follow, welfare_certificate
from regretlab.games.matrix.instances import GAMES, MatrixGame
from regretlab.games.matrix.offline import (
    CorrelatedEquilibrium,
    correlated_equilibrium,
    correlated_gap,
    nash_gap,
)
from regretlab.games.matrix.policies import Steering
from regretlab.games.matrix.simulate import Counts, Play, fictitious_play, matrix_trial, self_play
from regretlab.games.pacing.checker import PacingErrors, check_pacing
from regretlab.games.pacing.instances import ItemTypes, RandomItemTypes, SymmetricBidders
from regretlab.games.pacing.offline import PacingEquilibrium, liquid_optimum, pacing_equilibrium
from regretlab.games.pacing.policies import AdaptivePacing, Pace
from regretlab.games.pacing.protocol import PacingPolicy, PacingSetting
from regretlab.games.pacing.simulate import PacingHistory, pace, pacing_trial
from regretlab.games.policies.leaders import FictitiousPlay, PerturbedLeader
from regretlab.games.policies.regrets import RegretMatching
from regretlab.games.policies.scripted import FixedAction
from regretlab.games.policies.weights import FixedShare, Hedge, RestartedHedge
from regretlab.games.protocol import Policy, Setting
from regretlab.games.sequences.instances import Alternating, Lemons, Recorded, Sampled, Switch
from regretlab.games.sequences.offline import Switching, best_switching
from regretlab.games.sequences.phases import Phases
from regretlab.games.sequences.simulate import History, Score, learn, trial
from regretlab.games.spaces import PhaseSpace

__all__ = [
    "GAMES",
    "AdaptivePacing",
    "Alternating",
    "Auction",
    "Braess",
    "Certificate",
    "Congestion",
    "CorrelatedEquilibrium",
    "Cost",
    "Counts",
    "Dense",
    "FictitiousPlay",
    "FixedAction",
    "FixedShare",
    "Given",
    "Hedge",
    "History",
    "ItemTypes",
    "LayeredMatching",
    "Lemons",
    "MatrixGame",
    "OptimalMatching",
    "Pace",
    "PacingEquilibrium",
    "PacingErrors",
    "PacingHistory",
    "PacingPolicy",
    "PacingSetting",
    "PerturbedLeader",
    "PhaseSpace",
    "Phases",
    "Pigou",
    "Play",
    "Policy",
    "Population",
    "PrivateAllocation",
    "Profile",
    "RandomItemTypes",
    "Recorded",
    "RegretMatching",
    "RestartedHedge",
    "Sampled",
    "Score",
    "Script",
    "Setting",
    "Sparse",
    "Steering",
    "Switch",
    "Switching",
    "SymmetricBidders",
    "Welfare",
    "auction_trial",
    "best_switching",
    "bid",
    "check_pacing",
    "congestion_trial",
    "correlated_equilibrium",
    "correlated_gap",
    "fictitious_play",
    "follow",
    "learn",
    "liquid_optimum",
    "matrix_trial",
    "nash_gap",
    "pace",
    "pacing_equilibrium",
    "pacing_trial",
    "route",
    "score_profile",
    "self_play",
    "trial",
    "welfare_certificate",
]
__getattr__ = claims_on_demand(__name__)
