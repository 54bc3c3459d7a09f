"""Offline greedy algorithms made online by Blackwell approachability (Niazadeh et al., 2021)."""

from regretlab.greedy import approachability
from regretlab.greedy.baselines import Balancer, FollowTheLeader, StreeterGolovin, Uniform
from regretlab.greedy.certificates import ProblemCheck, check_problem
from regretlab.greedy.counterexample import Matching, matching
from regretlab.greedy.instances import (
    alternating,
    cut,
    ladder,
    modular,
    needle,
    ranking_ladder,
    rows,
    solo,
    tent,
    twins,
)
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
from regretlab.greedy.policies import BanditGreedy, OnlineGreedy
from regretlab.greedy.problems import EMPTY, Assortment, Cube, Problem, Ranking, Reserves, Subsets
from regretlab.greedy.protocol import BanditPolicy, Policy, Setting
from regretlab.greedy.simulate import History, audited_bandit_trial, bandit_trial, replay, trial
from regretlab.greedy.small_cases import SmallCases, certificate_trial
from regretlab.greedy.worlds import Arrivals, Coins, World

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
    "History",
    "LogitShare",
    "Matching",
    "Objective",
    "OnlineGreedy",
    "Policy",
    "Problem",
    "ProblemCheck",
    "Quadratic",
    "Ranking",
    "ReserveSolution",
    "Reserves",
    "Setting",
    "SmallCases",
    "Solution",
    "StreeterGolovin",
    "Subsets",
    "Tents",
    "Uniform",
    "World",
    "alternating",
    "approachability",
    "audited_bandit_trial",
    "bandit_trial",
    "brute_force",
    "certificate_trial",
    "check_problem",
    "cut",
    "ladder",
    "matching",
    "modular",
    "needle",
    "ranking_ladder",
    "replay",
    "reserves",
    "rows",
    "solo",
    "solve",
    "tent",
    "trial",
    "twins",
]
