"""What exists only for a built-in claim: special trials, hard instances and controls."""

from regretlab.olp.claims.best_online import (
    best_online_trial,
    best_online_value,
    mean_hindsight_value,
)
from regretlab.olp.claims.identification import identification_trial
from regretlab.olp.claims.instances import Bundles, Hypercube, PackingList, ThreeValue
from regretlab.olp.claims.knapsacks import Adverts, Thompson, loss_trial, random_arms
from regretlab.olp.claims.recomputed import mix_trial, optimum_trial

__all__ = [
    "Adverts",
    "Bundles",
    "Hypercube",
    "PackingList",
    "Thompson",
    "ThreeValue",
    "best_online_trial",
    "best_online_value",
    "identification_trial",
    "loss_trial",
    "mean_hindsight_value",
    "mix_trial",
    "optimum_trial",
    "random_arms",
]
