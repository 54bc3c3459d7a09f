"""The default seller against its rival, when goods that do not exist count for nothing."""

import numpy as np
from numpy.random import Generator

from regretlab.core.trials import Drawn, Metrics, reports
from regretlab.fisher.instances import Market
from regretlab.fisher.policies import RevealedPreference
from regretlab.fisher.protocol import Policy, Start
from regretlab.fisher.simulate import Sales, play_and_score


def within_stock(market: Market, drawn: Drawn, policy: Policy) -> tuple[float, float]:
    """Regret once each oversold good is scaled back, and the largest share that was oversold.

    That flatters a seller who oversells, since no purchase can be undone. Utilities are linear.
    """
    arrivals, optimum = market.arrivals(drawn), float(drawn["optimum"])
    sales = Sales(arrivals, policy, record=True)
    score = play_and_score(sales, market.setting, optimum, drawn["prices"])
    excess = score.violation / np.asarray(market.setting.capacities)
    utilities = (arrivals.utilities[arrivals.rows] * sales.past_bundles / (1 + excess)).sum(axis=1)
    welfare = (arrivals.budgets[arrivals.rows] * np.log(utilities)).sum()
    return optimum - float(welfare), float(excess.max())


@reports("regret", "oversold", "behind_revealed")
def rival_trial(
    instance: Market, drawn: Drawn, start: Start, world_rng: Generator, policy_rng: Generator
) -> Metrics:
    """The two results of `within_stock`, and that regret less the one of `RevealedPreference`."""
    regret, oversold = within_stock(instance, drawn, start(instance.setting, policy_rng))
    rival, _ = within_stock(instance, drawn, RevealedPreference(instance.setting, policy_rng))
    return {"regret": regret, "oversold": oversold, "behind_revealed": regret - rival}
