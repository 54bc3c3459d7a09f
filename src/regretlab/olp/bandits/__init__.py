"""Bandits with knapsacks (Li, Sun and Ye, as reviewed in Ye's talk of 2023).

Each pull of an arm gives a random reward and a random cost in every resource. Their means, mu and
C, are unknown. Play ends after T pulls, or when some budget might not cover one more.
"""

from regretlab.core.exports import claims_on_demand
from regretlab.olp.bandits.instances import Bernoulli, Recorded
from regretlab.olp.bandits.offline import ConditionNumbers, Mix, best_mix, condition_numbers
from regretlab.olp.bandits.optimistic import Optimistic
from regretlab.olp.bandits.policies import TwoPhase
from regretlab.olp.bandits.protocol import Policy, Setting
from regretlab.olp.bandits.simulate import History, Score, run, trial

__all__ = [
    "Bernoulli",
    "ConditionNumbers",
    "History",
    "Mix",
    "Optimistic",
    "Policy",
    "Recorded",
    "Score",
    "Setting",
    "TwoPhase",
    "best_mix",
    "condition_numbers",
    "run",
    "trial",
]
__getattr__ = claims_on_demand(__name__)
