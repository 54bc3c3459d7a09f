import io
import shutil
import subprocess

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from regretlab.report.means import Mean, Means, as_csv, as_latex, as_markdown
from regretlab.verdicts.ranking import clear_least


@pytest.fixture
def table(toy, regretlab):
    def run(*arguments):
        return regretlab("table", "toy.growth", "--out", toy.out, *arguments)

    def means(*arguments):
        return pd.read_csv(io.StringIO(run(*arguments, "--format", "csv").stdout))

    run.means = means
    return run


def test_means_by_instance_and_grid_agree_with_pandas(toy, table):
    world = "{use: MODULE.World, size: $n}"
    toy.edit(
        f"instance: {world}".replace("MODULE", toy.module), f"instances: {{a: &w {world}, b: *w}}"
    )
    toy.edit("power: 1}", "power: {grid: [0.75, 1]}}")
    runs = toy.simulate().query("metric == 'regret'").fillna({"power": 0.5})
    expected = runs.groupby(["instance", "n", "power"]).value.agg(["mean", "sem"])
    means = table.means("--metric", "regret")
    assert np.allclose(means[["mean", "standard_error"]], expected, rtol=1e-12)
    assert (means.is_best == (means.algorithm == "good")).all()
    largest = table.means("--maximise", "regret", "--size", 16)
    assert largest[largest.is_best].tuning.tolist() == ["power = 1"] * 2

    # Nothing says whether a level should be high, and all algorithms have the same one.
    assert "**" not in table("--metric", "luck").stdout + table("--minimise", "level").stdout
    assert set(table.means().metric) == {"regret", "level", "world", "luck"}
    assert np.allclose(table.means("--metric", "excess[1]")["mean"], 4 * means["mean"])
    assert (table.means("--metric", "seconds")["mean"] > 0).all()
    for arguments, message in [
        (("--metric", "regert"), "did you mean 'regret'"),
        (("--metric", "excess"), "is a vector"),
        (("--size", 17), "has no size 17"),
        (("--minimise", "luck", "--maximise", "luck"), "not both"),
    ]:
        assert message in table(*arguments).stderr


def test_failed_runs_are_counted_and_nothing_beside_them_is_bold(toy, table):
    toy.edit("power: 0.5}", "power: 0.5, fault: model}")
    failed = len(toy.simulate().query("metric == 'failed' and n == 16"))
    text = table("--metric", "regret").stdout
    assert failed and text.count(f"({failed} failed)") == 9 and "**" not in text


def test_results_of_the_first_release_can_be_tabled(regretlab, checkout):
    command = ("table", "olp.parcels", "--out", checkout / "tests/pipeline/release-0.1.0")
    assert "of 20 seeds" in regretlab(*command, "--metric", "regret").stdout
    assert "has no run times" in regretlab(*command, "--metric", "seconds").stderr


def test_the_best_is_found_by_pairs_and_is_rarely_found_among_equals():
    rng = np.random.default_rng(0)
    for runs in rng.normal(size=(200, 2, 8)) + 50 * rng.normal(size=(200, 1, 8)) + [[0], [1]]:
        assert (clear_least(runs) is not None) == (stats.ttest_rel(*runs).pvalue < 0.05)
    assert np.mean([clear_least(each) is not None for each in rng.normal(size=(1000, 4, 9))]) < 0.05
    assert clear_least(np.array([[2.0], [1.0]])) is None
    assert clear_least(np.array([[2.0], [1.0]]), is_exact=True) == 1
    assert clear_least(np.array([[0.1 + 0.2], [0.3]]), is_exact=True) is None


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs LaTeX")
def test_odd_text_stays_text_and_the_latex_compiles(tmp_path):
    odd = "=a|b & \\input{x} 5% $_é\n[c]"
    cells = [(1234.5, 1.26), (-3e-12, 1e-13), (2.0, 0.0), (1e15, np.nan)]
    means = [
        Mean(odd, "mine", odd, size, *cells[size % 4], 9, size % 2, size < 3) for size in range(70)
    ]
    tables = [Means("e_1", odd, "n", 1, part) for part in (means[:4], means)]
    assert "**1,234.5 ± 1.3**" in as_markdown(tables) and r"a\|b" in as_markdown(tables)
    assert set(pd.read_csv(io.StringIO(as_csv(tables))).tuning) == {f"'{odd}"}
    head = r"\documentclass{article}\usepackage{longtable}\begin{document}"
    (tmp_path / "paper.tex").write_text(head + as_latex(tables) + r"\end{document}")
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "paper.tex"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, errors="replace")
    assert result.returncode == 0, result.stdout
