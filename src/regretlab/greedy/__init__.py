"""Offline greedy algorithms made online by Blackwell approachability (Niazadeh et al., 2021).

In each of T rounds, a learner plays a feasible point and earns an objective's value there, from 0
to 1. With full information it then sees the whole objective. Under bandit feedback it sees only
what it earned.

A problem is a greedy algorithm with N stages. Each stage makes one of m choices, and judges them by
the objective's values at r points, its probes. The algorithm earns at least gamma times the
optimum, OPT. So gamma-regret is gamma OPT less the learner's reward. A stage's error is its regret
in its own game against its best fixed choice.
"""

from regretlab.core.exports import claims_on_demand
from regretlab.greedy import approachability
from regretlab.greedy.baselines import Balancer, FollowTheLeader, StreeterGolovin, Uniform
from regretlab.greedy.certificates import ProblemCheck, check_problem
from regretlab.greedy.instances import ladder, modular, ranking_ladder, solo, tent
from regretlab.greedy.leaders import GuardedLeader
from regretlab.greedy.objectives import (
    Auctions,
    Browsing,
    Coverage,
    FacilityLocation,
    Functions,
    LogitShare,
    Objective,
    Quadratic,
    Tents,
)
from regretlab.greedy.offline import ReserveSolution, Solution, brute_force, reserves, solve
from regretlab.greedy.optimistic import Optimistic
from regretlab.greedy.policies import BanditGreedy, OnlineGreedy
from regretlab.greedy.problems import EMPTY, Assortment, Cube, Problem, Ranking, Reserves, Subsets
from regretlab.greedy.protocol import BanditPolicy, Policy, Setting
from regretlab.greedy.simulate import History, Score, bandit_trial, replay, trial
from regretlab.greedy.spaces import TypeSpace
from regretlab.greedy.worlds import Arrivals, Coins, Sampled, World

__all__ = [
    "EMPTY",
    "Arrivals",
    "Assortment",
    "Auctions",
    "Balancer",
    "BanditGreedy",
    "BanditPolicy",
    "Browsing",
    "Coins",
    "Coverage",
    "Cube",
    "FacilityLocation",
    "FollowTheLeader",
    "Functions",
    "GuardedLeader",
    "History",
    "LogitShare",
    "Objective",
    "OnlineGreedy",
    "Optimistic",
    "Policy",
    "Problem",
    "ProblemCheck",
    "Quadratic",
    "Ranking",
    "ReserveSolution",
    "Reserves",
    "Sampled",
    "Score",
    "Setting",
    "Solution",
    "StreeterGolovin",
    "Subsets",
    "Tents",
    "TypeSpace",
    "Uniform",
    "World",
    "approachability",
    "bandit_trial",
    "brute_force",
    "check_problem",
    "ladder",
    "modular",
    "ranking_ladder",
    "replay",
    "reserves",
    "solo",
    "solve",
    "tent",
    "trial",
]
__getattr__ = claims_on_demand(__name__)
