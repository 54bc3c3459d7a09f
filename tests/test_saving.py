"""Every built-in policy goes on from its file as if nothing had happened.

A file names a policy's classes and attributes, so `saved_layouts.json` is part of its format. Run
this file as a script to write that anew. A change to a released class needs a migration.
"""

import json
import runpy
from collections import deque, namedtuple
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.random import default_rng

import regretlab
from regretlab import InputError, olp, pricing
from regretlab.jit import rounds
from regretlab.jit.native import layout_of
from regretlab.states.encoding import encode
from regretlab.states.files import write_record

HERE = Path(__file__).parent
LAYOUTS = HERE / "saved_layouts.json"
RECORDED = runpy.run_path(str(HERE / "test_recorded_runs.py"))
RUNS = RECORDED["RUNS"]


def run(name, on_start, **options):
    instance, start = (RECORDED["build"](RUNS[name][key]) for key in ("instance", "policy"))
    first, *streams = (default_rng(seed) for seed in range(3))

    def started(*arguments, **keywords):
        on_start(policy := start(*arguments, **keywords))
        return policy

    trial = RECORDED["named"](RUNS[name]["trial"])
    return trial(instance, instance.draw(first), started, *streams, **options)


@pytest.mark.parametrize("name", RUNS)
def test_a_policy_restored_in_mid_run_gives_the_recorded_numbers(name, tmp_path, monkeypatch):
    policies, swaps = [], []

    def swap(world):
        """It runs before each stretch of rounds. The players of a game share one generator."""
        if policies:
            regretlab.save(policies, tmp_path / "saved.json")
            restored = regretlab.restore(tmp_path / "saved.json")
            for policy, twin in zip(policies, restored, strict=True):
                assert type(twin) is type(policy) and layout_of(twin) is layout_of(policy)
                policy.__dict__ = vars(twin)
            swaps.append(world)

    monkeypatch.setattr(rounds, "require_sizes_kept", swap)
    instance = RUNS[name]["instance"].get("population", RUNS[name]["instance"])
    horizon = instance.get("horizon") or instance["steps"]
    found = run(name, policies.append, checkpoints=[7, horizon // 2 + 1, horizon])
    assert len(swaps) >= 3
    for metric, expected in RUNS[name]["metrics"].items():
        assert found[metric][-1] == pytest.approx(expected, rel=1e-9, abs=1e-9), metric


def layouts():
    found = {}

    def note(node):
        if isinstance(node, list) and node[:1] in (["object"], ["record"]):
            found.setdefault(node[1], set()).update(node[2])
        if isinstance(node, list | dict):
            for each in node.values() if isinstance(node, dict) else node:
                note(each)

    def stop(policy):
        note(encode(policy, "policy"))
        raise StopIteration

    for name in RUNS:
        with pytest.raises(StopIteration):
            run(name, stop)
    return {name: " ".join(sorted(found[name])) for name in sorted(found)}


def test_the_classes_and_attributes_in_a_file_are_those_of_the_format():
    assert layouts() == json.loads(LAYOUTS.read_text())


Pair = namedtuple("Pair", "left right")


def double(number):
    return 2 * number


class Mine:
    def __init__(self, setting=None, rng=None):
        self.rng = rng
        self.table = np.asfortranarray(np.arange(12.0).reshape(3, 4))
        self.corner = self.table[::-1, 1:3]
        self.notes = {(1, "a"): [np.float32(0.1), 2**80, -np.inf, b"\0"], None: {3}, "me": self}
        self.recent, self.pair, self.rule = deque([1, 2], maxlen=2), Pair(self.table, 1), double


def test_a_class_of_your_own_keeps_its_types_and_what_it_shares(tmp_path):
    mine, path = Mine(rng=np.random.Generator(np.random.MT19937(5))), tmp_path / "mine.json"
    mine.rng.random(3), mine.rng.spawn(1)
    regretlab.save(mine, path)
    with pytest.raises(InputError, match=r"needs your Mine; pass it, as in restore\(path, Mine\)"):
        regretlab.restore(path)
    twin = regretlab.restore(path, Mine, Pair, double)
    assert path.stat().st_mode & 0o777 == 0o600
    assert twin.notes.pop("me") is twin and mine.notes.pop("me") is mine
    for name in ("notes", "recent", "pair", "corner", "rule"):
        assert repr(getattr(twin, name)) == repr(getattr(mine, name))
    twin.corner[0, 0] = -1
    assert twin.pair.left[2, 1] == -1
    draws = [(each.rng.random(), each.rng.spawn(1)[0].random()) for each in (mine, twin)]
    assert draws[0] == draws[1]


@pytest.mark.parametrize("part", [lambda: 0, partial(double, 1), np.array([None]), iter([])])
def test_what_cannot_be_saved_is_named_and_the_file_is_kept(part, tmp_path):
    regretlab.save(mine := Mine(), path := tmp_path / "mine.json")
    before, mine.extra = path.read_bytes(), [part]
    with pytest.raises(InputError, match=r"cannot save Mine\.extra, which is a"):
        regretlab.save(mine, path)
    assert path.read_bytes() == before and list(tmp_path.iterdir()) == [path]


def test_a_seller_keeps_its_labels(tmp_path):
    seller = olp.StaticPrices(olp.Setting(2, pd.Series({"hours": 18, "steel": 2})), None)
    regretlab.save(seller, tmp_path / "seller.json")
    seller = regretlab.restore(tmp_path / "seller.json")
    assert seller.accept(5, pd.Series({"steel": 1, "hours": 9})) and list(seller.stock) == [9, 1]


def test_only_a_saved_policy_of_the_same_class_is_replaced(tmp_path):
    law, path = pricing.Logistic(), tmp_path / "saved.json"
    pricer = pricing.Pricer(
        epsilon=1, horizon=5, dimension=1, law=law, context_bound=1, weight_bound=1
    )
    regretlab.save(pricer, path)
    assert regretlab.restore(path).price([1]) == pricer.price([1])
    with pytest.raises(InputError, match="holds a Pricer, not a Mine"):
        regretlab.save(Mine(), path)
    regretlab.save(Mine(), path := tmp_path / "mine.json")
    with pytest.raises(InputError, match="holds a Mine, not a pricer"):
        pricer.save(path)
    path.write_text("my notes")
    with pytest.raises(InputError, match="not a saved policy"):
        regretlab.save(Mine(), path)
    with pytest.raises(InputError, match="has been started"):
        regretlab.save(Mine, tmp_path / "class.json")
    assert path.read_text() == "my notes"


@pytest.mark.parametrize(
    ("state", "cause"),
    [
        (["object", "fractions:Fraction", {}], "needs your Fraction"),
        (["definition", "regretlab.olp.planner:np"], "which this regretlab lacks"),
        (["object", "regretlab.olp.planner:Later", {}], "which this regretlab lacks"),
        (["array", "O", [1], True, "C", ""], "is damaged"),
        (["same", 4], "is damaged"),
    ],
)
def test_a_file_names_nothing_but_built_in_parts(state, cause, tmp_path):
    write_record(tmp_path / "odd.json", "Odd", state)
    with pytest.raises(InputError, match=cause):
        regretlab.restore(tmp_path / "odd.json")


if __name__ == "__main__":
    LAYOUTS.write_text(json.dumps(layouts(), indent=0) + "\n")
