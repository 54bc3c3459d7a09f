"""The rounds of a game with vector payoffs, and the distance that is left."""

from functools import partial

import numpy as np
from numpy.random import Generator

from regretlab.core.errors import PolicyError
from regretlab.core.trials import Checkpoints, Drawn, Metrics, measure_along, reports
from regretlab.greedy.approachability.instances import Opponent
from regretlab.greedy.approachability.policies import Approacher
from regretlab.greedy.approachability.protocol import Policy, Start
from regretlab.jit.actions import handed, require_vector
from regretlab.jit.compiling import compiled
from regretlab.jit.rounds import play
from regretlab.jit.vectors import add_scaled


@compiled
class VectorRounds:
    """One player against one opponent."""

    def __init__(self, opponent: Opponent, policy: Policy, rng: Generator) -> None:
        self.opponent = opponent
        self.policy = policy
        self.rng = rng
        self.payoff = np.zeros(opponent.target.dimension)
        self.total = np.zeros_like(self.payoff)

    def play_round(self, round_index: int) -> None:
        payoffs = self.opponent.payoffs
        mix = self.policy.mix()
        require_vector(mix, len(payoffs))
        reply = self.opponent.reply(round_index, self.rng)
        self.payoff.fill(0.0)
        mass = 0.0
        for action in range(len(payoffs)):
            if mix[action] < 0:
                raise PolicyError("it gave an action a negative probability")
            mass += mix[action]
            add_scaled(self.payoff, mix[action], payoffs[action, reply])
        if abs(mass - 1) > 1e-6:
            raise PolicyError("its probabilities do not sum to 1")
        add_scaled(self.total, 1.0, self.payoff)
        self.policy.learn(handed(self.policy, self.payoff))


@reports("distance", "guarantee", "separation")
def trial(
    instance: Opponent,
    drawn: Drawn,
    start: Start,
    world_rng: Generator,
    policy_rng: Generator,
    checkpoints: Checkpoints = None,
) -> Metrics:
    """Report the average payoff's distance from the target, and what an `Approacher` certifies."""
    policy = start(instance.setting, policy_rng)
    rounds = VectorRounds(instance, policy, world_rng)

    def measure(played: int) -> Metrics:
        metrics = {"distance": instance.target.distance(rounds.total / played)}
        if isinstance(policy, Approacher):
            # Hedge's bound on the sum is (1 + t / T) / 2 of that at the horizon.
            guarantee = policy.guarantee * ((instance.horizon / played + 1) / 2)
            metrics |= {"guarantee": guarantee, "separation": policy.separation}
        return metrics

    return measure_along(checkpoints, instance.horizon, partial(play, rounds), measure)
