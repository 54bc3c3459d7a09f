import subprocess
import sys

import numpy as np
import pytest

from regretlab.core.errors import InputError
from regretlab.formulas.expressions import parse_expression
from regretlab.formulas.rates import parse_rate
from regretlab.verdicts.gate import gate_failure
from regretlab.verdicts.judging import judge_bound, judge_limit, judge_rate, summarise
from regretlab.verdicts.resampling import ragged

pytestmark = pytest.mark.filterwarnings("error")
SIZES = 2.0 ** np.arange(6, 17)


def table(curve, seeds=1, noise=0.01):
    mean = parse_expression(curve).evaluate({"n": SIZES})
    return mean * np.random.default_rng(0).lognormal(0, noise * (seeds > 1), (seeds, len(SIZES)))


def judge(values, claim, sizes=SIZES, **options):
    rate = parse_rate(claim)
    return judge_rate(sizes, values, rate.formula.evaluate({"n": sizes}), rate.kind, **options)


@pytest.mark.parametrize("seeds", [1, 20])
@pytest.mark.parametrize(
    ("curve", "claim", "verdict"),
    [
        ("sqrt(n) + 50", "Theta(sqrt n)", "tight"),
        ("sqrt(n) - 7", "O(sqrt n)", "tight"),
        ("n^(2/3)", "O(sqrt n)", "violated"),
        ("n^(2/3)", "Omega(sqrt n)", "slack"),
        ("log(n)", "O(sqrt n)", "slack"),
        ("log(n)", "Theta(sqrt n)", "violated"),
        ("log(n)^2", "O(log n)", "violated"),
        ("3", "O(1)", "tight"),
        ("3", "Omega(sqrt n)", "violated"),
        ("5 - 12/sqrt(n)", "Theta(1)", "tight"),
        ("10 + log(n)", "O(1)", "violated"),
        ("1/n", "O(1)", "slack"),
        ("1/sqrt(n)", "Theta(1/sqrt n)", "tight"),
        ("1/sqrt(n) + 0.02", "O(1/sqrt n)", "violated"),
        ("n^-2.5", "O(n^-3)", "violated"),
        ("n^5", "O(n^4)", "violated"),
        ("0", "O(log n)", "vacuous"),
        ("-n", "O(log n)", "vacuous"),
        ("-n", "Omega(log n)", "violated"),
        ("n - 10^5", "O(sqrt n)", "violated"),
        ("sqrt(n) * log(n)", "O~(sqrt n)", "tight"),
        ("sqrt(n) * log(n)^2", "O~(sqrt n)", "tight"),
        ("n^(3/4)", "O~(sqrt n)", "violated"),
        ("log(n)", "O~(sqrt n)", "slack"),
        ("n", "O~(sqrt n)", "violated"),
        ("sqrt(n) + 10^8/n^3", "O(sqrt n)", "tight"),
    ],
)
def test_clear_cases(curve, claim, verdict, seeds):
    assert judge(table(curve, seeds, 0.002), claim).verdict == verdict


@pytest.mark.parametrize("unit", [1e-200, 1e12, 1e200])
def test_units_change_nothing(unit):
    values = table("sqrt(n) + 20", 20, 0.1)
    scaled = judge(unit * values, "O(sqrt n)")
    assert scaled.interval == pytest.approx(judge(values, "O(sqrt n)").interval, abs=1e-6)


def test_a_curve_that_has_converged_is_bounded_though_its_top_has_no_order():
    rng, mean = np.random.default_rng(0), 1.5 - 20 / SIZES
    tables = (mean * rng.lognormal(0, 0.2, (1000, len(SIZES))) for _ in range(20))
    assert [judge(values, "O(1)").verdict for values in tables].count("tight") >= 18


def test_ripples_on_a_deterministic_plateau_are_not_growth():
    values = np.array([[1.01, 0.99, 1, 1.01, 1, 0.99, 1.01, 0.98, 1.01, 0.99, 1.01]])
    assert judge(values, "O(1)").verdict == "tight"
    assert judge(values, "Omega(sqrt n)").verdict == "violated"


def test_doubled_margins_forgive_a_small_excess():
    values = table("n^0.57")
    assert judge(values, "O(sqrt n)").verdict == "violated"
    assert judge(values, "O(sqrt n)", doubled_margins=True).verdict == "tight"


def test_inconclusive_gives_the_order_and_advice():
    judgement = judge(table("sqrt(n)", 10, 0.5)[:, :6], "O(sqrt n)", SIZES[:6])
    assert (judgement.verdict, judgement.decided_by) == ("inconclusive", "ratio")
    assert f"order is about {judgement.order:.2f}" in judgement.reason
    assert judgement.reason.index("try sizes") < judgement.reason.index("seeds")
    assert "rate × log n" in judgement.not_excluded
    assert "Not excluded: " + ", ".join(judgement.not_excluded) in judgement.reason


def test_a_verdict_gives_its_strength_and_its_ground():
    values = table("sqrt(n)", 20, 0.1)
    held, broken = judge(values, "O(sqrt n)"), judge(values, "O(log n)")
    assert (held.decided_by, broken.decided_by) == ("ratio", "ratio")
    assert held.strength >= 10
    assert broken.reason.startswith("Over these sizes")
    assert "over 1,000:1 against" in broken.reason
    assert judge(-values, "O(n)").decided_by == "sign"
    assert judge(values - 1000, "O(log n)").decided_by == "order"
    assert judge(values[:3], "O(n)").decided_by == "data"


def test_the_threshold_decides():
    values = table("sqrt(n)", 20, 0.3)
    strength = judge(values, "Theta(sqrt n)").strength
    assert judge(values, "Theta(sqrt n)", threshold=strength * 0.99).verdict == "tight"
    assert judge(values, "Theta(sqrt n)", threshold=strength * 1.01).verdict == "inconclusive"
    with pytest.raises(InputError, match="above 1"):
        judge(values, "O(n)", threshold=1)


@pytest.mark.parametrize("seeds", [1, 20])
def test_an_order_that_still_falls_refutes_nothing(seeds):
    judgement = judge(table("log(1 + n/8000)", seeds, 0.05), "O(log n)")
    assert (judgement.verdict, judgement.decided_by) == ("inconclusive", "falling")
    assert "still falling" in judgement.reason
    assert "try sizes up to" in judgement.reason


@pytest.mark.parametrize("seeds", [1, 20])
@pytest.mark.parametrize(
    ("curve", "claim"), [("min(n, 1000) + n/500", "O(sqrt n)"), ("1/n + n/10^9", "O(1/sqrt n)")]
)
def test_a_steeper_tail_confirms_nothing(curve, claim, seeds):
    assert judge(table(curve, seeds, 0.002), claim).verdict in ("inconclusive", "violated")


def test_a_level_curve_has_no_interval_at_the_edge_of_a_fit():
    rng = np.random.default_rng(0)
    for claim in ["O(1)", "O(log n)", "Omega(sqrt n)"] * 10:
        judgement = judge(rng.exponential(2, (50, 6)), claim, SIZES[:6])
        assert judgement.verdict != "violated" or claim.startswith("Omega")
        assert judgement.interval[0] != judgement.interval[1]
        assert not {-2, 3.5} & {judgement.order, *judgement.interval}


def test_one_noisy_decaying_curve_is_not_taken_for_a_dip():
    sizes = 1000.0 * np.arange(1, 101)
    for seed in range(10):
        values = np.random.default_rng(seed).lognormal(0, 0.1, (1, 100)) / np.sqrt(sizes)
        judgement = judge(values, "O(1/sqrt n)", sizes)
        assert judgement.verdict in ("tight", "holds") or "noise" in judgement.reason


def test_confirmations_that_may_mislead_carry_a_warning():
    assert "still rises" in judge(table("5 - 12/sqrt(n)"), "O(1)").warnings[0]
    assert "power of a logarithm" in judge(table("log(n)"), "O(log n)").warnings[0]
    assert not judge(table("n^(1/4)"), "O(n^(1/4))").warnings + judge(table("3"), "O(1)").warnings


def test_hidden_logs_take_the_fixed_axes():
    values = table("sqrt(n) * log(n)^2")
    assert judge(values, "O~(sqrt n)").verdict == "tight"
    assert judge(values, "O~(sqrt n)", log_factor=1e30).verdict == "violated"


def test_sizes_may_have_different_numbers_of_seeds():
    rng, counts = np.random.default_rng(0), np.linspace(400, 16, len(SIZES)).astype(int)
    runs = [n**0.5 * rng.lognormal(0, 0.2, count) for n, count in zip(SIZES, counts, strict=True)]
    judgement = judge(ragged(runs), "O(sqrt n)")
    assert (judgement.verdict, judgement.seeds) == ("tight", 16)
    assert judgement.curve.values == pytest.approx([each.mean() for each in runs])
    assert judgement.strength > judge([*zip(*runs, strict=False)], "O(sqrt n)").strength
    assert judge(ragged(runs), "O(n^(1/4))").verdict == "violated"
    assert "10 seeds, not 1" in judge(ragged([*runs[:-1], [1.0]]), "O(n)").reason
    assert "missing" in judge(ragged([*runs[:-1], [np.nan] * 10]), "O(n)").reason
    with pytest.raises(InputError, match="no run at size 65536"):
        judge(ragged([*runs[:-1], []]), "O(n)")
    with pytest.raises(InputError, match="different numbers of seeds"):
        judge_bound(SIZES, ragged(runs), 1)


@pytest.mark.parametrize("claim", ["O(log n)", "O(log log (3*n))", "O(2^n)"])
def test_awkward_formulas_get_a_verdict(claim):
    sizes = 2.0 ** np.arange(10)
    judgement = judge(sizes * table("1", 20)[:, :10], claim, sizes)
    assert judgement.verdict == ("slack" if claim == "O(2^n)" else "violated")


def test_rare_events_are_not_called_vacuous():
    values = np.zeros((100, len(SIZES)))
    values[0] = SIZES
    assert "rare" in judge(values, "O(log n)").reason


@pytest.mark.parametrize("seeds", [2, 3])
def test_below_the_gate_there_is_a_curve_but_no_verdict(seeds):
    sizes, values = SIZES[:3], table("sqrt(n)", seeds)[:, :3]
    for judgement in (
        judge(values, "O(sqrt n)", sizes),
        judge(values[..., None], "O(sqrt n)", sizes, over="norm"),
        judge_bound(sizes, values, 100),
        judge_limit(sizes, values, 1, 0.1),
    ):
        assert judgement.verdict == "inconclusive"
        assert judgement.curve.values == pytest.approx(np.sqrt(sizes), rel=0.05)


def test_the_gate():
    assert gate_failure(SIZES[:6], 10) is gate_failure(SIZES[:5], None, short_range=True) is None
    assert "6 sizes" in gate_failure(SIZES[:5], 10)
    assert "30x" in gate_failure(range(1, 10), None)
    assert "10 seeds" in gate_failure(SIZES, 9)


def test_a_norm_is_reported_on_the_plain_scale():
    vectors = table("sqrt(n)", 20)[..., None] * [3, -4]
    judgement = judge(vectors, "O(n^(1/4))", over="norm")
    assert judgement.verdict == "violated"
    assert (judgement.order, judgement.estimate) == pytest.approx((0.5, 0.25), abs=0.01)
    assert summarise(SIZES, vectors, "norm").values == pytest.approx(5 * SIZES**0.5, rel=0.01)
    assert judge_bound(SIZES, vectors, 5.2 * SIZES**0.5, over="norm").verdict == "holds"
    assert judge_bound(SIZES, vectors, 4.8 * SIZES**0.5, over="norm").verdict == "violated"


def test_one_run_breaks_a_bound_on_every_run():
    values, bounds = np.ones((50, 1)), np.ones((50, 1))
    assert judge_bound([0], values + 1e-12, bounds, over="every").verdict == "holds"
    bounds[7] = 0.99
    judgement = judge_bound([0], values, bounds, over="every")
    assert (judgement.verdict, judgement.curve.claimed) == ("violated", [0.99])
    assert judge_bound([0], values, bounds, side="at_least", over="every").verdict == "holds"


@pytest.mark.parametrize(
    ("curve", "verdict"),
    [("1 + 3/sqrt(n)", "holds"), ("1.2 + 3/n", "violated"), ("1 + 9/log(n)", "inconclusive")],
)
def test_limits(curve, verdict):
    assert judge_limit(SIZES, table(curve), 1, 0.05).verdict == verdict


def test_bad_tables():
    values = table("n", 10)
    with pytest.raises(InputError, match="must increase"):
        judge_rate(SIZES[::-1], values, SIZES, "O")
    with pytest.raises(InputError, match="seeds x 11 sizes"):
        judge_rate(SIZES, values.T, SIZES, "O")
    values[3, 1] = np.nan
    assert "missing or infinite at size 128" in judge(values, "O(n)").reason


def test_judging_imports_only_numpy():
    code = "import sys, regretlab.verdicts.judging; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"scipy", "pandas", "numba", "matplotlib"} & set(modules)


def test_a_slope_that_an_offset_has_bent_does_not_confirm_what_the_order_doubts():
    sizes = np.array([1.0, 2, 3, 5, 10])
    noise = np.random.default_rng(0).normal(0, 900, (10, 5))
    values = np.array([202_000, 220_000, 238_500, 272_000, 338_500]) + noise
    assert judge(values, "O(sqrt n)", sizes, short_range=True).verdict == "inconclusive"
