"""Learning in games: the price of anarchy, changing populations and pacing (Tardos)."""

from regretlab.games.auctions.instances import (
    Auction,
    FixedRival,
    Needle,
    Profile,
    bluff,
    crossed,
    hog,
)
from regretlab.games.auctions.simulate import (
    Welfare,
    auction_trial,
    bid,
    needle_trial,
    profile_trial,
    score_profile,
)
from regretlab.games.congestion.instances import Braess, Congestion, Pigou, Triangle
from regretlab.games.congestion.simulate import Cost, congestion_trial, route
from regretlab.games.matchings.instances import (
    Cycle,
    Dense,
    Given,
    Ladder,
    Population,
    Script,
    Sparse,
)
from regretlab.games.matchings.layered import LayeredMatching
from regretlab.games.matchings.optimum import OptimalMatching
from regretlab.games.matchings.private import PrivateAllocation
from regretlab.games.matchings.private_audit import Rivals, allocation_audit_trial
from regretlab.games.matchings.private_trials import LargeMarket, private_trial
from regretlab.games.matchings.simulate import (
    Certificate,
    Matchings,
    follow,
    matching_trial,
    welfare_certificate,
)
from regretlab.games.matrix.instances import GAMES, MatrixGame, shadow
from regretlab.games.matrix.offline import (
    CorrelatedEquilibrium,
    correlated_equilibrium,
    correlated_gap,
    nash_gap,
)
from regretlab.games.matrix.policies import Steering
from regretlab.games.matrix.simulate import (
    Counts,
    Play,
    dominated_trial,
    fictitious_play,
    matrix_trial,
    self_play,
)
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
from regretlab.games.sequences.instances import Alternating, Lemons, Recorded, Switch
from regretlab.games.sequences.offline import Switching, best_switching
from regretlab.games.sequences.simulate import History, Score, learn, trial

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
    "Cycle",
    "Dense",
    "FictitiousPlay",
    "FixedAction",
    "FixedRival",
    "FixedShare",
    "Given",
    "Hedge",
    "History",
    "ItemTypes",
    "Ladder",
    "LargeMarket",
    "LayeredMatching",
    "Lemons",
    "Matchings",
    "MatrixGame",
    "Needle",
    "OptimalMatching",
    "Pace",
    "PacingEquilibrium",
    "PacingErrors",
    "PacingHistory",
    "PacingPolicy",
    "PacingSetting",
    "PerturbedLeader",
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
    "Rivals",
    "Score",
    "Script",
    "Setting",
    "Sparse",
    "Steering",
    "Switch",
    "Switching",
    "SymmetricBidders",
    "Triangle",
    "Welfare",
    "allocation_audit_trial",
    "auction_trial",
    "best_switching",
    "bid",
    "bluff",
    "check_pacing",
    "congestion_trial",
    "correlated_equilibrium",
    "correlated_gap",
    "crossed",
    "dominated_trial",
    "fictitious_play",
    "follow",
    "hog",
    "learn",
    "liquid_optimum",
    "matching_trial",
    "matrix_trial",
    "nash_gap",
    "needle_trial",
    "pace",
    "pacing_equilibrium",
    "pacing_trial",
    "private_trial",
    "profile_trial",
    "route",
    "score_profile",
    "self_play",
    "shadow",
    "trial",
    "welfare_certificate",
]
