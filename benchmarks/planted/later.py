"""Bugs that were written after the claims were fixed, and without reading them."""

from benchmarks.planted import Bug

BUGS = [
    Bug(
        "later: Algorithm 2 never moves the last good's price",
        "fisher/policies.py",
        "self.steps /= math.sqrt(setting.horizon)",
        "self.steps /= math.sqrt(setting.horizon); self.steps[-1] = 0",
    ),
    Bug(
        "later: Algorithm 1 takes all types to be equally likely",
        "fisher/policies.py",
        "self.probabilities * budgets, self.supply",
        "budgets / len(budgets), self.supply",
    ),
    Bug(
        "later: all stages share one random number",
        "greedy/learners.py",
        "distributions[stage], uniforms[stage])",
        "distributions[stage], uniforms[0])",
    ),
    Bug(
        "later: bandit feedback always goes to the first stage",
        "greedy/policies.py",
        "self.learners.update(self.explorer, self.values[:1])",
        "self.learners.update(0, self.values[:1])",
    ),
    Bug(
        "later: the ridge does not add up over the rounds",
        "pricing/policies/leaders.py",
        "self.ridge * self.counter.rounds, self.radius",
        "self.ridge, self.radius",
    ),
    Bug(
        "later: the ridge ignores the dimension",
        "pricing/policies/leaders.py",
        "math.sqrt(setting.dimension / setting.horizon)",
        "math.sqrt(1 / setting.horizon)",
    ),
]
