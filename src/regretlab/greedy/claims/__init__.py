"""What exists only for a built-in claim: special trials, hard instances and controls."""

from regretlab.greedy.claims.audit import audited_bandit_trial, error_trial
from regretlab.greedy.claims.counterexample import Matching, matching
from regretlab.greedy.claims.defaults import bandit_rival_trial, changing, foil, rival_trial
from regretlab.greedy.claims.instances import alternating, cut, needle, rows, twins
from regretlab.greedy.claims.random_worlds import (
    bent_cut,
    directed_cut,
    readers,
    rivals,
    tastes,
    uneven_experts,
)
from regretlab.greedy.claims.sampling import thompson
from regretlab.greedy.claims.small_cases import SmallCases, certificate_trial

__all__ = [
    "Matching",
    "SmallCases",
    "alternating",
    "audited_bandit_trial",
    "bandit_rival_trial",
    "bent_cut",
    "certificate_trial",
    "changing",
    "cut",
    "directed_cut",
    "error_trial",
    "foil",
    "matching",
    "needle",
    "readers",
    "rival_trial",
    "rivals",
    "rows",
    "tastes",
    "thompson",
    "twins",
    "uneven_experts",
]
