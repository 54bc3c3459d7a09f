"""Several instances, grids, run times and variants."""

import numpy as np
import pandas as pd
import pytest

from regretlab import load_results
from regretlab.core.errors import InputError

SOLE = "    instance: {use: MODULE.World, size: $n}\n"
SEVERAL = """    let: {m: 1}
    instances:
      plain: {use: MODULE.World, size: $n * m}
      mild: {use: MODULE.World, size: $floor(sqrt(n))}
"""
STEEP = "      steep: {instance: {use: MODULE.World, size: $n^2}, seeds: 14}\n    algorithms:"


def with_instances(toy):
    toy.edit(SOLE.replace("MODULE", toy.module), SEVERAL)


def test_the_gravest_instance_decides_and_adding_one_moves_no_number(toy):
    alone = toy.simulate(toy.out.with_name("alone"))
    with_instances(toy)
    rows = toy.judge()
    assert rows[["role", "instance", "verdict"]].to_numpy().tolist() == [
        ["claim", "plain", "tight"],
        ["instance", "plain", "tight"],
        ["instance", "mild", "slack"],
        ["control", "plain", "violated"],
    ]
    toy.edit("    algorithms:", STEEP)
    assert {name.split("/")[0] for stage, name in toy.pending() if stage == "simulate"} == {
        "toy.growth@steep"
    }
    claim = toy.judge().loc[0]
    assert (claim.instance, claim.verdict, claim.seeds) == ("steep", "violated", 14)
    assert claim.setup == "steep: World(size=256 to 16777216); good: Power(power=0.5)"
    table = toy.simulate()
    assert table[table.instance == "plain"][alone.columns].equals(alone)
    toy.edit("tags: [mine]", "instances: [mild]")
    assert toy.judge().verdict[0] == "slack"


def test_a_plain_grid_runs_every_value_and_the_gravest_decides(toy):
    toy.edit("power: 0.5}", "power: {grid: [0.25, $1/2, 0.9]}}")
    table = toy.simulate().query("metric == 'regret' and seed == 0 and n == 16")
    good = table[table.algorithm == "good"]
    assert good.power.tolist() == [0.25, 0.5, 0.9] and table.power.isna().sum() == 1
    np.testing.assert_allclose(good.value / 16**good.power, good.value.iloc[0] / 2)
    claim = toy.judge().loc[0]
    assert (claim.verdict, claim.tuning) == ("violated", "power = 0.9")


def test_the_best_value_is_chosen_at_each_size_on_seeds_of_its_own(toy):
    seen = toy.folder / "seen"
    toy.helper.write_text(
        f"def noise(uniform):\n    print(uniform, file=open({str(seen)!r}, 'a'))\n"
        "    return 1 + 0.1 * uniform\n"
    )
    toy.edit("power: 0.5}", "power: {grid: [0.5, $log2(n) / 15], minimise: regret, seeds: 5}}")
    toy.run(until=["tune"])
    tuned_on = set(np.loadtxt(seen))
    table = toy.simulate().query("algorithm == 'good' and metric == 'world'")
    assert len(tuned_on) == 5 and tuned_on.isdisjoint(table.value)
    np.testing.assert_allclose(table.power, np.minimum(0.5, np.log2(table.n) / 15))
    assert ("tune", "toy.growth/good") not in toy.pending(seeds=30)


def test_run_time_is_a_metric_that_stays_out_of_the_table(toy, monkeypatch):
    # The clock is the test's, and each trial moves it by its size.
    toy.edit(
        "    policy = start", "    np.CLOCK[0] += instance.size / 1e4\n    policy = start", toy.code
    )
    monkeypatch.setattr(np, "CLOCK", [0.0], raising=False)
    monkeypatch.setattr("time.process_time", lambda: np.CLOCK[0])
    toy.edit("good.regret", "good.seconds")
    toy.edit("O(sqrt(n))", "Theta(n)")
    claim = toy.judge().loc[0]
    assert claim.verdict == "tight" and claim.is_timed
    np.testing.assert_allclose(claim.curve_values, claim.curve_sizes / 1e4)
    assert "seconds" not in set(toy.simulate().metric)
    assert len(pd.read_parquet(toy.out / "results/seconds/toy.growth.parquet")) == 2 * 12 * 9


def test_a_variant_is_marked_and_leaves_the_original(toy, regretlab):
    with_instances(toy)
    toy.append("  toy.loose: {extends: toy.root, rate: O(n^0.75)}\n")
    toy.run(select=["mine"])
    toy.run(select=["toy.root"], set=["good.power=0.9"])
    results = load_results(toy.out)
    claims = results.verdicts.query("role == 'claim'")
    assert claims[["claim", "variant", "verdict", "status"]].to_numpy().tolist() == [
        ["toy.root", "", "tight", "current"],
        ["toy.root+good.power=0.9", "good.power=0.9", "violated", "current"],
    ]
    assert toy.pending(select=["toy.root"]) == {}
    assert repr(results).startswith("1 of 1 claim, 0 of 1 variant and 1 of 1 control")
    assert "toy.root --set good.power=0.9" in (toy.out / "results/report.html").read_text()
    assert len(results.figure("toy.root").axes) == 2
    shown = regretlab("show", "toy.root+good.power=0.9", "--out", toy.out).stdout
    assert "good: Power(power=0.9)" in shown and "toy.root+good.power=0.9 on mild: " in shown
    assert toy.judge("toy.loose", select=["toy.loose"]).verdict[0] == "slack"


def test_setting_a_parameter_sets_the_variable_that_labels_it(toy):
    plan = toy.prepare(select=["olp.subgradient"], set=["instance.resources=16"]).graph.plan
    cases = [case for cases in plan.experiments.values() for case in cases]
    assert {(case.points[0]["m"], case.instances[0]["resources"]) for case in cases} == {(16, 16)}


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ("good.power", "write KEY=VALUE"),
        ("god.power=1", "did you mean 'good'"),
        ("good.powr=1", "did you mean 'power'"),
        ("seeds=many", "expected a valid integer"),
        ("let.m=2", "reaches neither"),
    ],
)
def test_a_wrong_change_is_named(toy, change, cause):
    with pytest.raises(InputError, match=cause):
        toy.prepare(set=[change])


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("size: $n * m", "sise: $n", "instances > plain > sise: unknown parameter"),
        ("tags: [mine]", "instances: mlid", "did you mean 'mild'"),
        ("power: 0.5}", "power: {grid: []}}", "power > grid"),
        ("power: 0.5}", "power: {grid: [1, 1]}}", "comes twice"),
        ("power: 0.5}", "power: {grid: [1, half]}}", "expected a valid number"),
        ("power: 0.5}", "power: {grid: [1], minimize: regret}}", "did you mean 'minimise'"),
        ("power: 0.5}", "power: {grid: [1], minimise: regert}}", "did you mean 'regret'"),
        ("    let:", SOLE + "    let:", "not both"),
    ],
)
def test_a_mistake_in_instances_or_grids_is_named(toy, old, new, cause):
    with_instances(toy)
    toy.edit(old, new)
    with pytest.raises(InputError, match=cause):
        toy.prepare()
