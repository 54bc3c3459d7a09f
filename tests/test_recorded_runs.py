"""A short recorded run of every built-in policy, so that no change moves a number unnoticed.

To add a run, or to change one on purpose, write it without `metrics` and run this file as a script.
"""

import inspect
import json
import pkgutil
from functools import partial
from pathlib import Path

import numpy as np
import pytest

RECORD = Path(__file__).with_name("recorded_runs.json")
RUNS = json.loads(RECORD.read_text())
PACKAGES = [
    "choice",
    "fisher",
    "games",
    "greedy",
    "greedy.approachability",
    "olp",
    "olp.bandits",
    "pricing",
]


def named(path):
    return pkgutil.resolve_name(f"regretlab.{path}")


def is_policy(target):
    return list(inspect.signature(target).parameters)[:2] == ["setting", "rng"]


def build(value):
    if not (isinstance(value, dict) and "use" in value):
        return value
    parameters = {name: build(each) for name, each in value.items() if name != "use"}
    filled = partial(named(value["use"]), **parameters)
    return filled if is_policy(filled.func) else filled()


def replayed(run, **options):
    instance = build(run["instance"])
    first, *streams = (np.random.default_rng(seed) for seed in range(3))
    trial = named(run["trial"])
    return trial(instance, instance.draw(first), build(run["policy"]), *streams, **options)


def paths_in(call):
    inner = (paths_in(each) for each in call.values() if isinstance(each, dict))
    return {call["use"]}.union(*inner)


@pytest.mark.parametrize("name", RUNS)
def test_a_recorded_run_gives_its_numbers(name):
    found, expected = replayed(RUNS[name]), RUNS[name]["metrics"]
    assert found.keys() == expected.keys()
    for metric, values in expected.items():
        # Another processor may round a logarithm differently.
        assert np.asarray(found[metric]) == pytest.approx(values, rel=1e-9, abs=1e-9), metric


def test_every_exported_policy_has_a_recorded_run():
    exported = {f"{package}.{name}" for package in PACKAGES for name in named(package).__all__}
    policies = {
        path for path in exported if inspect.isclass(named(path)) and is_policy(named(path))
    }
    recorded = set().union(*(paths_in(run["policy"]) for run in RUNS.values()))
    assert len(policies) > 30 and policies - recorded == set()


if __name__ == "__main__":
    for run in RUNS.values():
        if "metrics" not in run:
            run["metrics"] = {key: np.asarray(each).tolist() for key, each in replayed(run).items()}
    lines = [f"{json.dumps(name)}: {json.dumps(run)}" for name, run in RUNS.items()]
    RECORD.write_text("{\n" + ",\n".join(lines) + "\n}\n")
