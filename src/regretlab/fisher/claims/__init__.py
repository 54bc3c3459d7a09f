"""What exists only for a built-in claim: special trials, hard instances and controls."""

from regretlab.fisher.claims.rounding import whole_unit_trial
from regretlab.fisher.claims.slopes import log_coefficient, slope_trial
from regretlab.fisher.claims.static import ExactTwoType, best_static_trial

__all__ = [
    "ExactTwoType",
    "best_static_trial",
    "log_coefficient",
    "slope_trial",
    "whole_unit_trial",
]
