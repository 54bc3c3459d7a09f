"""The forms in which researchers save their results."""

import json

import numpy as np
import pandas as pd
import pytest

from regretlab import InputError, check

pytestmark = pytest.mark.filterwarnings("error")
ROOT = "O(sqrt(n))"
SIZES = 2 ** np.arange(6, 15)
VALUES = np.sqrt(SIZES) * np.random.default_rng(0).lognormal(0, 0.02, (12, 9))
RUNS = np.sqrt(np.arange(1, 1025)) * np.random.default_rng(1).lognormal(0, 0.02, (12, 1))
LONG = pd.DataFrame(
    {"n": np.tile(SIZES, 12), "seed": np.repeat(range(12), 9), "value": VALUES.ravel()}
)
BY_SIZE = pd.DataFrame(VALUES, columns=SIZES)
WIDE = BY_SIZE.T.add_prefix("seed_")
SUMMARY = LONG.groupby("n").value.agg(["mean", "std", "count"])
NESTED = LONG[["n", "seed"]].assign(tags=[["a"]] * 108, log=[{"value": x} for x in LONG.value])
LISTS = pd.DataFrame({"seed": range(12), "steps": [SIZES] * 12, "regret": list(VALUES)})


def curve(result):
    return result.sweeps[0].judgement.curve


def in_files(folder, name="run{}.csv"):
    folder.mkdir(exist_ok=True)
    for seed, rows in LONG.groupby("seed"):
        rows[["n", "value"]].to_csv(folder / name.format(seed), index=False)


FORMS = {
    "nested.parquet": NESTED.to_parquet,
    "nested.jsonl": lambda path: NESTED.to_json(path, orient="records", lines=True),
    "lists.parquet": LISTS.to_parquet,
    "index.parquet": WIDE.to_parquet,
    "index.csv": WIDE.to_csv,
    "prefixed.csv": BY_SIZE.add_prefix("t=").to_csv,
    "parameter.csv": BY_SIZE.assign(arms=5).to_csv,
    "plain.csv": lambda path: BY_SIZE.to_csv(path, index=False),
    "mean-row.csv": pd.concat([BY_SIZE, BY_SIZE.agg(["mean"])]).to_csv,
    "r.txt": lambda path: LONG.set_axis(map(str, range(1, 109))).to_csv(
        path, sep=" ", index_label=False, quoting=2
    ),
    "merged.xlsx": LONG.set_index(["seed", "n"]).to_excel,
    "pivot.xlsx": LONG.pivot(index="n", columns="seed").to_excel,
    "names.csv": LONG.rename(columns={"n": "Stop.Val", "seed": "randomSeed"}).to_csv,
    "arrays.npz": lambda path: np.savez(path, T=SIZES, regret=VALUES, arms=5),
    "folder": in_files,
    "summary.csv": SUMMARY.to_csv,
    "summary.xlsx": LONG.groupby("n").agg({"value": ["mean", "var", "count"]}).to_excel,
}


@pytest.mark.parametrize("name", FORMS)
def test_each_form_gives_the_same_means_and_errors(tmp_path, name):
    FORMS[name](tmp_path / name)
    result, expected = check(tmp_path / name, ROOT), curve(check(LONG, ROOT))
    assert (result.verdict, result.seeds) == ("tight", 12)
    assert curve(result).sizes.tolist() == SIZES.tolist()
    assert curve(result).values == pytest.approx(VALUES.mean(axis=0))
    width = curve(result).upper - curve(result).lower
    assert width == pytest.approx(expected.upper - expected.lower, rel=0.2)


def test_a_matrix_is_runs_by_rounds(tmp_path):
    np.save(tmp_path / "runs.npy", RUNS)
    np.savetxt(tmp_path / "runs.txt", RUNS, header="regret of ucb")
    np.savetxt(tmp_path / "runs.csv", RUNS, delimiter=",")
    (tmp_path / "each").mkdir()
    for seed, run in enumerate(RUNS):
        np.savetxt(tmp_path / f"each/{seed}.txt", run)
    for source in (RUNS, RUNS.tolist(), pd.DataFrame(RUNS), *tmp_path.iterdir()):
        result = check(source, ROOT)
        assert (result.verdict, result.seeds, curve(result).sizes[-1]) == ("tight", 12, 1024)
        assert curve(result).values[-1] == pytest.approx(RUNS[:, -1].mean())
    assert check(VALUES, ROOT, sizes=SIZES).interval == check(LONG, ROOT).interval
    assert check(np.r_[[SIZES], VALUES], ROOT, header=True).interval == check(LONG, ROOT).interval
    assert "ends" in check([*RUNS, RUNS[0, :100]], ROOT).warnings[0]


@pytest.mark.parametrize(
    ("table", "options", "cause"),
    [
        (RUNS.T, {}, "transpose"),
        (LONG.to_numpy(), {}, "no header"),
        (np.r_[[SIZES], VALUES], {}, "first row may hold the sizes"),
        (np.c_[range(12), RUNS], {}, "first column"),
        (RUNS, {"sizes": SIZES}, "1,024 distinct entries"),
        (np.ones((2, 2, 2)), {}, "runs x rounds"),
        (SUMMARY, {"value": "count"}, "describes the runs"),
        (SUMMARY.drop(columns="count"), {}, "pass count="),
        (SUMMARY[["count", "std"]], {}, "with value="),
        (LONG.assign(epoch=LONG.n**0.5).rename(columns={"n": "step"}), {}, "size could be"),
        (LONG.assign(seed=LONG.seed.where(LONG.n == 64)), {}, "a value but no 'seed'"),
        (BY_SIZE.assign(arms=[2, 5] * 6), {}, "differ in 'arms'"),
        (LONG.assign(seed=LONG.seed.astype(str).replace("3", "mean")), {}, "'mean' is a statistic"),
    ],
)
def test_a_doubtful_table_is_asked_about(table, options, cause):
    with pytest.raises(InputError, match=cause):
        check(table, ROOT, **options)


def test_files_of_two_algorithms_are_not_pooled(tmp_path):
    in_files(tmp_path, "ucb_{}.csv")
    in_files(tmp_path, "greedy_{}.csv")
    with pytest.raises(InputError, match="by='series'"):
        check(tmp_path, ROOT)
    assert [each.seeds for each in check(tmp_path, ROOT, by="series").values()] == [12, 12]
    (tmp_path / "ucb_3.csv").write_text("n,value\n64,1\n128,oops\n")
    with pytest.raises(InputError, match=r"row 3 of ucb_3\.csv"):
        check(sorted(tmp_path.glob("ucb*")), ROOT)


def test_a_summarys_spread_decides_how_sure_the_verdict_is():
    assert check(SUMMARY.assign(std=SUMMARY["mean"] * 9), ROOT).verdict == "inconclusive"
    assert check(SUMMARY.drop(columns="count"), ROOT, count=5000).seeds == 5000
    assert check(SUMMARY.assign(count=3), ROOT).verdict == "inconclusive"


def test_a_run_that_diverged_leaves_the_verdict_open():
    values = np.where(np.arange(12)[:, None] == 4, np.nan, VALUES)
    long, by_size = LONG.assign(value=values.ravel()), pd.DataFrame(values, columns=SIZES)
    results = [check(form, ROOT) for form in (long, long[["n", "value"]], by_size, by_size.T)]
    for result in (*results, check(values, ROOT, sizes=SIZES, uneven=True)):
        assert result.verdict == "inconclusive" and "biased sample" in result.reason


def test_a_first_run_that_is_short_or_diverged_is_not_taken_for_a_title(tmp_path):
    def verdict(first):
        lines = (" ".join(map(str, run)) for run in (first, *RUNS[:, :300]))
        (tmp_path / "runs.txt").write_text("\n".join(lines))
        return check(tmp_path / "runs.txt", ROOT)

    assert "seed '1' ends" in verdict(RUNS[0, :20]).warnings[0]
    assert verdict([np.nan] * 300).reason.startswith("1 of 13 runs have no values")
    lines = LONG.assign(value=LONG.value.where(LONG.seed > 0)).to_dict("records")
    (tmp_path / "runs.jsonl").write_text("\n".join(map(json.dumps, lines)))
    assert check(tmp_path / "runs.jsonl", ROOT).reason.startswith("1 of 12 runs")


@pytest.mark.parametrize("sign", [1, -1])
def test_the_gap_to_an_optimum(sign):
    table = LONG.assign(value=7 + sign * LONG.value / LONG.n)
    assert check(table, "Theta(1/sqrt(n))", minus=7).verdict == "tight"
    assert check(table, "O(1/n)", minus=7).verdict == "violated"


def test_the_least_value_does_not_make_a_slow_run_pass():
    table = LONG.assign(value=7 + LONG.value / LONG.n)
    assert check(table, "O(1/n)", minus="min").verdict in ("violated", "inconclusive")


def test_a_fixed_variable_is_said_to_be_untested():
    result = check(LONG.assign(m=4), "Theta(sqrt(n)/m^9)")
    assert result.untested == result.as_dict()["untested"] == "m was fixed at 4: not tested"
    assert check(BY_SIZE.assign(m=4), "O(sqrt(m*t))").untested == result.untested
