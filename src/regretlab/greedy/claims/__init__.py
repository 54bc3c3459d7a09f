"""What exists only for a built-in claim: special trials, hard instances and controls."""

from regretlab.greedy.claims.audit import audited_bandit_trial
from regretlab.greedy.claims.counterexample import Matching, matching
from regretlab.greedy.claims.instances import alternating, cut, needle, rows, twins
from regretlab.greedy.claims.small_cases import SmallCases, certificate_trial

__all__ = [
    "Matching",
    "SmallCases",
    "alternating",
    "audited_bandit_trial",
    "certificate_trial",
    "cut",
    "matching",
    "needle",
    "rows",
    "twins",
]
