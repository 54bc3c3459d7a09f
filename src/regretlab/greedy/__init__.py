"""Offline greedy algorithms made online by Blackwell approachability (Niazadeh et al., 2021)."""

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
from regretlab.greedy.worlds import Arrivals, Coins, World

__all__ = [
    "EMPTY",
    "Arrivals",
    "Assortment",
    "Auctions",
    "BanditGreedy",
    "BanditPolicy",
    "Browsing",
    "Coins",
    "Coverage",
    "Cube",
    "FacilityLocation",
    "Functions",
    "History",
    "LogitShare",
    "Objective",
    "OnlineGreedy",
    "Policy",
    "Problem",
    "Quadratic",
    "Ranking",
    "ReserveSolution",
    "Reserves",
    "Setting",
    "Solution",
    "Subsets",
    "Tents",
    "World",
    "alternating",
    "audited_bandit_trial",
    "bandit_trial",
    "brute_force",
    "cut",
    "ladder",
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
