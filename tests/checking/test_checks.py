from itertools import product

import numpy as np
import pandas as pd
import pytest

from regretlab import InputError, check
from regretlab.verdicts.judging import judge_rate

pytestmark = pytest.mark.filterwarnings("error")
SIZES = 2 ** np.arange(6, 15)
VALUES = np.sqrt(SIZES) * np.random.default_rng(0).lognormal(0, 0.02, (12, 9))
ROOT = "O(sqrt(n))"


def long(values=VALUES):
    seeds = np.repeat(np.arange(len(values)), len(SIZES))
    return pd.DataFrame({"n": np.tile(SIZES, len(values)), "seed": seeds, "value": values.ravel()})


def wide(name="seed_{}", values=VALUES):
    return pd.DataFrame({"n": SIZES} | {name.format(seed): row for seed, row in enumerate(values)})


def tracker():
    frame = wide("calm-sun-{} - regret").rename(columns={"n": "Step"})
    extremes = [frame.iloc[:, 1:].add_suffix(suffix) for suffix in ("__MIN", "__MAX")]
    frame = pd.concat([frame, *extremes], axis=1)
    return pd.concat([frame.head(1) * 0, frame])


@pytest.mark.parametrize(
    "table",
    [
        long(),
        long().sample(frac=1, random_state=0),
        long().rename(columns={"n": "T", "seed": "Run", "value": "regret"}),
        long().drop(columns="seed"),
        long().assign(seed=range(108)),
        wide(),
        wide("{}"),
        wide().assign(mean=VALUES.mean(axis=0), std=1),
        tracker(),
        pd.DataFrame(VALUES, columns=SIZES),
    ],
)
def test_every_form_gives_the_verdict_of_the_plain_array(table):
    result, expected = check(table, ROOT), judge_rate(SIZES, VALUES, np.sqrt(SIZES), "O")
    assert (result.verdict, result.seeds) == ("tight", 12)
    assert result.interval == pytest.approx(expected.interval)


def test_groups_and_conditions():
    table = pd.concat([long().assign(algorithm="good"), long(VALUES**2).assign(algorithm="bad")])
    verdicts = {name: each.verdict for name, each in check(table, ROOT, by="algorithm").items()}
    assert verdicts == {"good": "tight", "bad": "violated"}
    result = check(table, ROOT, where=["algorithm=bad", "n>=128"])
    assert (result.verdict, result.sweeps[0].judgement.curve.sizes[0]) == ("violated", 128)
    with pytest.raises(InputError, match="differ in 'algorithm'"):
        check(table, ROOT)


def test_letter_case_and_a_row_of_totals_make_no_groups():
    table = long().assign(algorithm="ucb")
    table.loc[5, "algorithm"] = "UCB"
    table.loc[len(table)] = [np.nan, np.nan, 1e6, "Total"]
    ((name, result),) = check(table, ROOT, by="algorithm").items()
    assert (name, result.interval) == ("ucb", check(long(), ROOT).interval)


@pytest.mark.parametrize("name", ["ucb_seed{}", "ucb-tuned-{} - regret"])
def test_two_algorithms_in_a_wide_table_are_not_taken_for_seeds(name):
    table = wide(name).merge(wide(name.replace("ucb", "greedy"), VALUES**2))
    with pytest.raises(InputError, match="by='series'"):
        check(table, ROOT)
    assert [each.verdict for each in check(table, ROOT, by="series").values()] == [
        "tight",
        "violated",
    ]
    assert check(table, ROOT, value="ucb*").verdict == "tight"


def test_a_gap_leaves_the_mean_of_the_others():
    values = VALUES.copy()
    values[2, 3] = np.nan
    result = check(long(values), ROOT)
    assert result.sweeps[0].judgement.curve.values == pytest.approx(np.nanmean(values, axis=0))
    assert "Set aside 1 row with no value (row 21)." in result.notes


def test_runs_that_log_at_different_steps_are_interpolated():
    steps = np.arange(100, 20_000)
    result = check({"step": steps, "seed": steps % 10, "value": 3.0 * steps}, "Theta(n)")
    curve = result.sweeps[0].judgement.curve
    assert (result.verdict, result.seeds) == ("tight", 10)
    assert curve.values == pytest.approx(3 * curve.sizes)


def test_survivors_are_judged_only_on_request():
    table = long().query("seed != 4 or n <= 256")
    result = check(table, ROOT)
    assert result.verdict == "inconclusive"
    assert "seed '4' ends" in result.warnings[0]
    assert check(table, ROOT, uneven=True).verdict == "tight"


def test_an_average_does_not_pass_as_a_total():
    table = long(VALUES / SIZES)
    result = check(table, "O(log(n))")
    assert result.verdict == "inconclusive"
    assert "kind='average'" in result.reason
    assert check(table, "O(log(n))", kind="average").verdict == "violated"
    assert check(table, "O(log(n))", kind="total").verdict == "slack"
    assert "level off" in check(long(VALUES / np.sqrt(SIZES)), ROOT).warnings[0]
    with pytest.raises(InputError, match="this rate falls"):
        check(table, "O(1/sqrt(n))", kind="average")


def test_per_round_values_are_summed():
    rounds = np.arange(1, 5001)
    result = check({"t": rounds, "value": 1 / rounds}, "Theta(log T)", kind="per-round")
    assert result.verdict == "tight"
    assert result.sweeps[0].judgement.curve.values[-1] == pytest.approx(np.log(5000) + 0.5773, 1e-4)


def test_one_run():
    table = long(np.sqrt(SIZES)[None])
    assert check(table, ROOT).verdict == "inconclusive"
    assert check(table, ROOT, deterministic=True).verdict == "tight"
    assert "taken as exact" in check(table.drop(columns="seed"), ROOT).warnings[0]
    with pytest.raises(InputError, match="not deterministic"):
        check(long(), ROOT, deterministic=True)


@pytest.mark.parametrize(
    ("truth", "verdicts"),
    [
        ("(d*T)**0.5 / epsilon", ["tight", "tight", "tight", "tight"]),
        ("d * T**0.5 / epsilon", ["tight", "violated", "tight", "violated"]),
        ("(d*T)**0.5 / epsilon**2", ["tight", "tight", "violated", "violated"]),
    ],
)
def test_several_axes(truth, verdicts):
    levels = 2.0 ** np.arange(6)
    table = pd.DataFrame(product(levels * 64, levels, 4 / levels), columns=["T", "d", "epsilon"])
    result = check(table.assign(value=table.eval(truth)), "O(√(dT)/ε)")
    assert [sweep.axis for sweep in result.sweeps] == ["T", "d", "1/epsilon", "T*d/epsilon"]
    assert [sweep.judgement.verdict for sweep in result.sweeps] == verdicts
    assert result.verdict == verdicts[-1]


def test_an_axis_with_too_few_values_is_not_confirmed():
    table = pd.concat([long(VALUES * d**0.5).assign(d=d) for d in (2, 4)])
    result = check(table, "O(sqrt(d*n))")
    assert result.verdict == "inconclusive"
    assert "along d" in result.reason
    assert {each.verdict for each in check(table, "O(sqrt(d*n))", by="d").values()} == {"tight"}


def test_without_a_rate_the_usual_ones_are_sorted():
    survey = check(long()).survey
    assert survey.fits == ("sqrt(n)",)
    assert {"1", "log(n)", "n^(1/3)", "n^(2/3)", "n"} <= set(survey.excluded)


@pytest.mark.parametrize(
    ("table", "rate", "options", "cause"),
    [
        (long(), "O(sqrt(d*n))", {}, "unknown column 'd'"),
        (long(), ROOT, {"value": "vaule"}, "did you mean 'value'"),
        (long(), ROOT, {"kind": "mean"}, "unknown kind"),
        (long(), ROOT, {"where": "n>1e9"}, "no row"),
        (long().rename(columns={"n": "x"}), ROOT, {}, "with size="),
        (wide("{}").rename(columns={"n": "x"}), ROOT, {}, "with size="),
        (long().assign(T=99), "O(sqrt(T))", {"size": "n"}, "only n varies"),
        (long().assign(value=np.inf), ROOT, {}, "infinite"),
        (pd.concat([long(), long()]), ROOT, {}, "same size and seed"),
    ],
)
def test_errors_name_the_cause(table, rate, options, cause):
    with pytest.raises(InputError, match=cause):
        check(table, rate, **options)
