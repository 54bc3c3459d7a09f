"""What exists only for a built-in claim: special trials, hard instances and controls."""

from regretlab.choice.claims import controls, model_trials
from regretlab.choice.claims.averaging import averaging_trial
from regretlab.choice.claims.benchmarks import benchmark_trial
from regretlab.choice.claims.instances import Needle, Pennies, nested_example

__all__ = [
    "Needle",
    "Pennies",
    "averaging_trial",
    "benchmark_trial",
    "controls",
    "model_trials",
    "nested_example",
]
