"""What exists only for a built-in claim: special trials, hard instances and controls."""

from regretlab.fisher.claims.defaults import rival_trial, within_stock
from regretlab.fisher.claims.instances import RandomTypes
from regretlab.fisher.claims.recomputed import repricing_trial, rescoring_trial
from regretlab.fisher.claims.rounding import whole_unit_trial
from regretlab.fisher.claims.slopes import log_coefficient, slope_trial
from regretlab.fisher.claims.static import ExactTwoType, best_static_trial

__all__ = [
    "ExactTwoType",
    "RandomTypes",
    "best_static_trial",
    "log_coefficient",
    "repricing_trial",
    "rescoring_trial",
    "rival_trial",
    "slope_trial",
    "whole_unit_trial",
    "within_stock",
]
