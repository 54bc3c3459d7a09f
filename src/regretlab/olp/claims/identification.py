"""What the first phase of a bandit with knapsacks finds, and how long it takes."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.random import Generator

from regretlab.core.trials import Drawn, Metrics, reports
from regretlab.olp.bandits.instances import Arms
from regretlab.olp.bandits.protocol import Setting
from regretlab.olp.bandits.simulate import Pulls, Score, play_and_score
from regretlab.olp.certificate import TOLERANCE


@reports(*Score._fields, "explored", "identified")
def identification_trial(
    instance: Arms,
    drawn: Drawn,
    start: Callable[[Setting, Generator], Any],
    world_rng: Generator,
    policy_rng: Generator,
) -> Metrics:
    """Also report the length of the first phase, and whether it found just the optimal arms."""
    policy = start(instance.setting, policy_rng)
    score = play_and_score(Pulls(instance, policy, world_rng), drawn)
    is_right = np.array_equal(policy.is_optimal, drawn["shares"] > TOLERANCE)
    return score._asdict() | {"explored": policy.explored, "identified": float(is_right)}
