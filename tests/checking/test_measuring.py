import json
import math
import pickle
import threading

import matplotlib as mpl
import numpy as np
import pytest
from matplotlib.figure import Figure

import regretlab
from regretlab import InputError

LOCK = threading.Lock()


def walk(size, seed):
    """The distance of a simple random walk from its start. Its mean tends to sqrt(2 n / pi)."""
    return abs(2 * np.random.default_rng(seed).binomial(size, 0.5) - size)


def measure(f=walk, rate="Theta(sqrt(n))", **options):
    return regretlab.measure(f, rate, progress=False, **options)


@pytest.fixture(scope="module")
def result():
    return measure()


def test_the_table_holds_every_run(result):
    assert (result.verdict, result.ending) == ("tight", "settled")
    table = result.table
    assert table.groupby("n").size().to_dict() == result.design
    assert table.seed.is_unique
    assert all(walk(n, seed) == value for n, seed, value in table[::97].itertuples(index=False))
    assert np.allclose(result.means["mean"], table.groupby("n").value.mean())
    assert regretlab.check(table, result.claim, uneven=True).verdict == "tight"
    assert json.loads(json.dumps(result.as_dict()))["ending"] == "settled"
    assert pickle.loads(pickle.dumps(result)).table.equals(table)


def test_a_false_claim_is_refuted_on_four_further_sizes():
    result = measure(rate="O(log T)")
    assert result.verdict == "violated"
    assert result.table["T"].max() >= 64 * 2**12


def test_with_no_rate_it_says_what_fits():
    assert measure(lambda n, _: 5 + n**0.75, None, deterministic=True).survey.fits == ("n^(3/4)",)


def test_a_declared_cost_gives_the_same_result_on_any_cores():
    def noisy(size, seed):
        return np.random.default_rng(seed).exponential(size**0.5)

    options = {"f": noisy, "cost": lambda n: n, "budget": 2e6, "seed": 3}
    one, two = measure(**options), measure(cores=2, **options)
    assert one.table.equals(two.table)
    assert (one.reason, one.spent, one.ending) == (two.reason, one.table.n.sum(), "budget")
    assert one.spent <= 2e6
    assert "budget" in one.warnings[-1]
    assert not set(one.table.seed) & set(measure(**options | {"seed": 4}).table.seed)


def test_no_size_exceeds_the_cap():
    result = measure(rate="O(1)", start=10, largest=5000)
    assert (max(result.design), result.ending) == (2560, "limit")


@pytest.mark.parametrize(("last", "verdict"), [(0, "inconclusive"), (2**15, "violated")])
def test_ctrl_c_keeps_the_runs(last, verdict):
    def interrupted(size, seed):
        if size > last:
            raise KeyboardInterrupt
        return walk(size, seed)

    result = measure(interrupted, "O(1)")
    assert (result.verdict, result.ending) == (verdict, "interrupted")
    assert max(result.design, default=0) == last
    assert "interrupted" in str(result)


def test_an_error_keeps_the_runs_before_it():
    with pytest.raises(InputError, match=r"f\(1024, \d+\) raised ZeroDivisionError") as caught:
        measure(lambda n, seed: float(walk(n, seed)) / (1024 - n))
    assert caught.value.table.n.max() == 512


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"f": lambda n, seed: math.nan}, r"f\(64, \d+\) returned nan"),
        ({"f": lambda n, seed: None}, "returned None"),
        ({"f": lambda n, seed: np.ones(n)}, r"array of shape \(64,\)"),
        ({"f": lambda n: n}, "raised TypeError"),
        ({"f": lambda n, seed: walk(n, 0)}, "ignores its seed.*deterministic=True"),
        ({"f": lambda n, seed: np.random.default_rng().random()}, "ignores its seed.*default_rng"),
        ({"deterministic": True}, "walk is not deterministic"),
        ({"f": lambda n, seed, lock=LOCK: n, "cores": 2}, "another process"),
        ({"f": 3}, "must be a function"),
        ({"rate": "O(sqrt(d*T))"}, "only one size varies"),
        ({"rate": "O(log(log(n)))", "start": 1}, "undefined at size 1; change start"),
        ({"largest": 1000}, "at least 6 sizes"),
        ({"budget": 0}, "budget"),
        ({"cost": 1}, "function of the size"),
        ({"cost": lambda n: -1}, r"cost\(64\)"),
    ],
)
def test_mistakes_are_named(options, message):
    with pytest.raises(InputError, match=message):
        measure(**options)


def test_progress_goes_to_standard_error(capsys):
    regretlab.measure(walk, "O(n)", largest=4096)
    shown = capsys.readouterr()
    assert "of the budget" in shown.err
    assert not shown.out


def test_a_plot_uses_the_given_axes_and_leaves_the_style_alone(result):
    sizes = 2.0 ** np.arange(6, 15)
    checked = regretlab.check({"n": sizes, "value": 3 * sizes}, "O(n)")
    before, axes = dict(mpl.rcParams), Figure().add_subplot()
    assert result.plot(axes) is checked.plot(axes, label="$x^$") is axes
    assert dict(mpl.rcParams) == before
    first, _, second, _ = axes.lines
    assert np.array_equal(first.get_ydata(), result.means["mean"])
    assert np.array_equal(second.get_ydata(), checked.table.value)
    assert first.get_color() != second.get_color()
    assert second.get_label() == r"\$x^\$"


def test_a_result_prints_briefly_and_its_text_stays_text():
    sizes = 2.0 ** np.arange(6, 15)
    result = regretlab.check({"n": sizes, "<b>\x1b": sizes}, "O(n)", value="<b>\x1b")
    assert repr(result).startswith("O(n): tight\n")
    assert len(repr(result).splitlines()) < 8
    assert "\x1b" not in repr(result)
    assert "<b>" not in result._repr_html_()
