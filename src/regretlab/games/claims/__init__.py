"""What exists only for a built-in claim: special trials, hard instances and controls."""

from regretlab.games.claims.benchmarks import liquid_benchmark_trial, welfare_benchmark_trial
from regretlab.games.claims.dominated import dominated_trial, shadow
from regretlab.games.claims.lone_bidders import FixedRival, Needle, needle_trial
from regretlab.games.claims.matchings import Cycle, Ladder, Matchings, matching_trial
from regretlab.games.claims.private_audit import Rivals, allocation_audit_trial
from regretlab.games.claims.private_trials import LargeMarket, private_trial
from regretlab.games.claims.profiles import bluff, crossed, hog, profile_trial
from regretlab.games.claims.sequences import Noisy, Reshuffled
from regretlab.games.claims.triangle import Triangle

__all__ = [
    "Cycle",
    "FixedRival",
    "Ladder",
    "LargeMarket",
    "Matchings",
    "Needle",
    "Noisy",
    "Reshuffled",
    "Rivals",
    "Triangle",
    "allocation_audit_trial",
    "bluff",
    "crossed",
    "dominated_trial",
    "hog",
    "liquid_benchmark_trial",
    "matching_trial",
    "needle_trial",
    "private_trial",
    "profile_trial",
    "shadow",
    "welfare_benchmark_trial",
]
