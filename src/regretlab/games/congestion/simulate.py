"""The cost of learners in a congestion game."""

from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from regretlab.core.trials import Checkpoints, Drawn, Metrics, measure_along, reports
from regretlab.games.congestion.instances import Congestion
from regretlab.games.crowd import Crowd, draw_replacements
from regretlab.games.protocol import Setting, Start
from regretlab.jit.rounds import play


class Cost(NamedTuple):
    """The result of a congestion game, as averages per round.

    In every run of a fixed population, smoothness gives both

        cost <= 5/2 optimum + 3/2 regret,   cost <= 4/3 (optimum + granularity + regret)
    """

    cost: float
    optimum: float
    ratio: float
    """The cost over the optimum."""
    regret: float
    """The players' summed regrets, each against its best fixed path during its stay."""
    granularity: float
    """The sum of slope * optimal load. It fades against the optimum as the players get small."""

    @property
    def score(self) -> "Cost":
        """This record itself, so that it can be read like other runs' results."""
        return self


def route(game: Congestion, policy: Start, rng: Generator | None = None) -> Cost:
    """Start the learner `policy` for each player, and play the congestion `game`."""
    rng = rng or np.random.default_rng()
    drawn, crowd = game.draw(rng), _crowd(game, policy, rng, rng)
    play(crowd, game.horizon)
    return _cost(crowd, drawn, game.horizon)


@reports(*Cost._fields)
def congestion_trial(
    instance: Congestion,
    drawn: Drawn,
    start: Start,
    world_rng: Generator,
    policy_rng: Generator,
    checkpoints: Checkpoints = None,
) -> Metrics:
    """Play for the whole horizon, and report the `Cost`."""
    crowd = _crowd(instance, start, world_rng, policy_rng)
    return measure_along(
        checkpoints,
        instance.horizon,
        partial(play, crowd),
        lambda rounds: _cost(crowd, drawn, rounds)._asdict(),
    )


def _crowd(game: Congestion, start: Start, world_rng: Generator, policy_rng: Generator) -> Crowd:
    network, horizon = game.network, game.horizon
    dearest = (network.slopes * network.most_users() + network.offsets).tolist()
    settings = []
    for player, own in network.paths.items():
        worst = max(sum(dearest[resource] for resource in path) for path in own)
        settings.append(Setting(horizon, len(own), -float(worst), 0.0, player))
    replacements = draw_replacements(len(settings), horizon, game.turnover, world_rng)
    return Crowd(network, settings, start, replacements, policy_rng)


def _cost(crowd: Crowd, drawn: Drawn, rounds: int) -> Cost:
    cost, optimum = float(crowd.total) / rounds, float(drawn["optimum"])
    ratio = cost / optimum if optimum else (np.inf if cost else 1.0)
    return Cost(cost, optimum, ratio, crowd.regret() / rounds, float(drawn["granularity"]))
