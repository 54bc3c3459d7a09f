"""Bugs that were known while the claims were designed."""

from benchmarks.planted import Bug

BUGS = [
    Bug(
        "greedy: no importance weight in the bandit estimate",
        "greedy/stage_games.py",
        "set_single(values, probe, len(values) * reward)",
        "set_single(values, probe, reward)",
    ),
    Bug(
        "greedy: Hedge's step four times too long",
        "greedy/policies.py",
        "step = math.sqrt(8 * math.log(problem.choices)",
        "step = 4 * math.sqrt(8 * math.log(problem.choices)",
    ),
    Bug(
        "greedy: the last item is never probed",
        "greedy/policies.py",
        "int(self.rng.random() * self.problem.probes)",
        "int(self.rng.random() * (self.problem.probes - 1))",
    ),
    Bug(
        "greedy: a stage ignores earlier choices",
        "greedy/objectives/customers.py",
        "self.write_extensions(values, chosen[:stage])",
        "self.write_extensions(values, chosen[:0])",
    ),
    Bug(
        "greedy: exploration of T^(-1/2)",
        "greedy/policies.py",
        "(spread * entropy_rate) ** (1 / 3)",
        "(spread * entropy_rate) ** (1 / 2)",
    ),
]
