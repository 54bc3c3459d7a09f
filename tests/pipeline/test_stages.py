import json

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from regretlab.core.errors import InputError, PolicyError
from regretlab.pipeline.stages import aggregate, simulate
from regretlab.pipeline.store import draws


def metric(table, algorithm, name):
    rows = table[(table.algorithm == algorithm) & (table.metric == name)]
    return rows.pivot(index="seed", columns="n", values="value")


def test_the_table_is_tidy_and_holds_the_closed_form(toy):
    table = toy.simulate()
    assert list(table.columns) == ["experiment", "algorithm", "n", "seed", "metric", "value"]
    level, world, regret = (metric(table, "good", name) for name in ("level", "world", "regret"))
    assert regret.shape == (12, 9)
    np.testing.assert_allclose(regret, level * np.sqrt(regret.columns) * (1 + 0.1 * world))
    np.testing.assert_allclose(metric(table, "good", "excess[1]"), 4 * regret)


def test_algorithms_and_sizes_share_streams_but_seeds_and_roles_do_not(toy):
    table = toy.simulate()
    streams = [metric(table, "good", name) for name in ("level", "world", "luck")]
    for stream, name in zip(streams, ("level", "world", "luck"), strict=True):
        assert stream.equals(metric(table, "bad", name))
        assert (stream.nunique(axis=1) == 1).all()
    uniforms = np.concatenate([streams[0][16] - 1, streams[1][16], streams[2][16]])
    assert len(set(uniforms.round(12))) == 36
    other = toy.simulate(toy.out.with_name("other"), seed=1)
    assert set(metric(other, "good", "world")[16]).isdisjoint(uniforms)


def test_block_size_changes_no_byte_of_the_table(toy, monkeypatch):
    for stage, rows in ((draws, 20), (simulate, 50), (aggregate, 200)):
        monkeypatch.setattr(stage, "_GROUP_ROWS", rows)
    toy.edit('"luck": policy.luck', '"luck": np.random.rand()', toy.code)
    other = toy.out.with_name("other")
    toy.simulate()
    toy.simulate(other, block_seconds=0.5)
    assert len(list(other.glob("results/runs/toy.growth/good/*"))) == 3
    path = "results/tables/toy.growth.parquet"
    assert (toy.out / path).read_bytes() == (other / path).read_bytes()


def test_another_algorithm_changes_no_number(toy):
    before = toy.simulate()
    toy.edit("      good:", "      first: {use: MODULE.Power, power: 0}\n      good:")
    after = toy.simulate(toy.out.with_name("other"))
    assert after[after.algorithm != "first"].reset_index(drop=True).equals(before)


def test_simulation_reads_the_stored_instances(toy):
    toy.run(until=["generate"])
    path = toy.out / "results/instances/toy.growth/0-11.parquet"
    stored = pq.read_table(path)
    column = stored.schema.get_field_index("drawn.level")
    planted = pa.array([[7.0]] * len(stored), stored.schema.field(column).type)
    pq.write_table(stored.set_column(column, "drawn.level", planted), path)
    assert (metric(toy.simulate(), "good", "level") == 7).all(axis=None)


def test_every_parquet_file_says_what_made_it(toy):
    toy.run()
    paths = list(toy.out.rglob("*.parquet"))
    assert len(paths) == 8
    for path in paths:
        record = json.loads(pq.read_metadata(path).metadata[b"regretlab"])
        assert record["format_version"] == 2
        assert (record["scale"], record["seed"]) == ("default", 0)
        assert (
            "regretlab:pipeline/store/parquet.py" in record["sources"]
            or path.parent.name == "tables"
        )
        assert record["settings"] and record["versions"]["numpy"] == np.__version__


def test_a_true_claim_is_tight_and_its_control_violated(toy):
    rows = toy.judge()
    assert rows[["claim", "role", "verdict", "as_expected"]].to_numpy().tolist() == [
        ["toy.root", "claim", "tight", True],
        ["toy.root", "control", "violated", True],
    ]
    np.testing.assert_allclose(rows.estimate, [0, 0.5], atol=0.01)
    assert rows.loc[0, ["smallest_size", "largest_size", "seeds"]].tolist() == [16, 4096, 12]


@pytest.mark.parametrize(
    ("check", "verdict", "is_expected"),
    [
        ("rate: O(n^0.75)", "slack", True),
        ("rate: O(n^0.75)\n    attained: true", "slack", False),
        ("rate: O(log(n))", "violated", False),
        ("rate: Theta(sqrt(n))\n    against: n^2", "tight", True),
        ("at_most: 1.1 * good.level * sqrt(n)\n    over: every", "holds", True),
        ("at_most: 1.01 * good.level * sqrt(n)\n    over: every", "violated", False),
        ("at_least: sqrt(n)", "holds", True),
    ],
)
def test_each_kind_of_check_reaches_the_verdict_method(toy, check, verdict, is_expected):
    toy.edit("rate: O(sqrt(n))", check)
    assert toy.judge().loc[0, ["verdict", "as_expected"]].tolist() == [verdict, is_expected]


def test_a_sweep_that_runs_downwards_is_judged_by_its_size(toy):
    toy.edit("from: 16, to: 4096", "from: 4096, to: 16")
    assert toy.judge().verdict.tolist() == ["tight", "violated"]


def test_a_norm_is_taken_of_the_mean_vector(toy):
    regret = toy.judge().curve_values[0]
    toy.edit("value: good.regret", "value: good.excess\n    over: norm")
    np.testing.assert_allclose(toy.judge().curve_values[0], 5 * regret, rtol=0.01)
    toy.edit("over: norm", "over: mean")
    with pytest.raises(InputError, match="over: norm"):
        toy.judge()


def test_differences_are_paired_by_seed(toy):
    toy.edit("value: good.regret", "value: bad.regret / good.regret")
    claim = toy.judge().loc[0]
    np.testing.assert_allclose([claim.curve_lower, claim.curve_upper], [claim.curve_sizes**0.5] * 2)


def test_a_control_that_passes_is_not_as_expected(toy):
    toy.edit("power: 1}", "power: 0.5}")
    assert toy.judge().as_expected.tolist() == [True, False]


def test_failed_runs_are_counted_and_leave_the_claim_undecided(toy):
    toy.edit("power: 0.5", "power: 0.5, fault: model")
    table = toy.simulate()
    failures = 9 * int((metric(table, "bad", "world")[16] < 0.5).sum())
    rows = toy.judge()
    assert failures > 0 and rows.failed_runs.tolist() == [failures, 0]
    assert rows.verdict.tolist() == ["inconclusive", "violated"]
    runs = pd.read_parquet(toy.out / "results/runs/toy.growth/good")
    assert set(runs.failure.dropna()) == {"a price reached zero"}
    toy.run()
    assert (toy.out / "figures/toy.root.png").exists()


def test_a_nan_fails_the_job_and_stores_nothing(toy):
    toy.edit("power: 0.5", "power: 0.5, fault: nan")
    with pytest.raises(PolicyError, match="'regret' is nan"):
        toy.simulate()
    assert not list((toy.out / "results").rglob("good/*"))


def test_checkpoints_of_one_deterministic_run(toy):
    toy.code.write_text(
        "class Clock:\n"
        "    def __init__(self, checkpoints): self.checkpoints = checkpoints\n"
        "    def draw(self, rng): return {}\n"
        "def trial(instance, *_): return {'gap': [n**-0.5 for n in instance.checkpoints]}\n"
    )
    toy.study.write_text("")
    toy.append(
        """
experiments:
  toy.growth:
    trial: MODULE.trial
    sweep: {n: {from: 16, to: 4096, points: 9}}
    along: true
    instance: {use: MODULE.Clock, checkpoints: $checkpoints}
claims:
  toy.root: {statement: It decays., experiment: toy.growth, value: gap, rate: Theta(1/sqrt(n))}
"""
    )
    table = toy.simulate()
    np.testing.assert_allclose(table.value, table.n**-0.5)
    assert toy.judge().verdict.tolist() == ["tight"]


def test_a_random_experiment_without_seeds_is_refused(toy):
    toy.edit("    seeds: 12\n", "")
    with pytest.raises(InputError, match="needs the key 'seeds'"):
        toy.simulate()


def test_one_random_run_decides_nothing_about_a_mean(toy):
    toy.edit("seeds: 12", "seeds: 1")
    toy.edit("rate: O(sqrt(n))", "at_most: 9 * sqrt(n)")
    assert set(toy.judge().verdict) == {"inconclusive"}


def test_a_draw_from_the_global_generator_is_repeatable(toy):
    toy.edit("rng.uniform(1, 2)", "np.random.uniform(1, 2)", toy.code)
    assert toy.simulate().equals(toy.simulate(toy.out.with_name("other")))


def test_a_policy_cannot_change_the_setting_that_scores_it(toy):
    toy.edit("start(None, policy_rng)", "start(drawn, policy_rng)", toy.code)
    toy.edit(
        "        self.power, self",
        "        setting['level'] *= 0\n        self.power, self",
        toy.code,
    )
    assert (metric(toy.simulate(), "good", "level") >= 1).all(axis=None)
