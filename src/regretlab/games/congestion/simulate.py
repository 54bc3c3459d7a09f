"""The cost of learners in a congestion game."""

from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from regretlab.core.trials import Drawn, Metrics, reports
from regretlab.games.congestion.instances import Congestion
from regretlab.games.crowd import Crowd, draw_replacements
from regretlab.games.protocol import Setting, Start
from regretlab.jit.rounds import play


class Cost(NamedTuple):
    """Averages per round. On every path of a fixed population, smoothness gives both

    cost <= 5/2 optimum + 3/2 regret,  and  cost <= 4/3 (optimum + granularity + regret).
    """

    cost: float
    optimum: float
    ratio: float
    regret: float
    """Summed over the players, each against its best fixed path during its stay."""
    granularity: float
    """The sum of slope * optimal load. It fades against the optimum as the players get small."""


def route(game: Congestion, policy: Start, rng: Generator | None = None) -> Cost:
    """Start a learner for each player, and play the game."""
    rng = rng or np.random.default_rng()
    return _play_and_score(game, game.draw(rng), policy, rng, rng)


@reports(*Cost._fields)
def congestion_trial(
    instance: Congestion, drawn: Drawn, start: Start, world_rng: Generator, policy_rng: Generator
) -> Metrics:
    """Play for the whole horizon, and report the `Cost`."""
    return _play_and_score(instance, drawn, start, world_rng, policy_rng)._asdict()


def _play_and_score(
    game: Congestion, drawn: Drawn, start: Start, world_rng: Generator, policy_rng: Generator
) -> Cost:
    network, horizon = game.network, game.horizon
    dearest = (network.slopes * network.most_users() + network.offsets).tolist()
    settings = []
    for player, own in network.paths.items():
        worst = max(sum(dearest[resource] for resource in path) for path in own)
        settings.append(Setting(horizon, len(own), -float(worst), 0.0, player))
    replacements = draw_replacements(len(settings), horizon, game.turnover, world_rng)
    crowd = Crowd(network, settings, start, replacements, policy_rng)
    play(crowd, horizon)
    cost, optimum = float(crowd.total) / horizon, float(drawn["optimum"])
    ratio = cost / optimum if optimum else (np.inf if cost else 1.0)
    return Cost(cost, optimum, ratio, crowd.regret() / horizon, float(drawn["granularity"]))
