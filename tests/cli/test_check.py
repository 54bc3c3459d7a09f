import json

import pandas as pd
import pytest
import typer
from typer.testing import CliRunner

from regretlab.cli.check import check

SIZES = [2**power for power in range(6, 15)]


@pytest.fixture
def run(tmp_path):
    rows = [(name, n, n**power) for name, power in (("$root", 0.5), ("line", 1)) for n in SIZES]
    path = tmp_path / "runs.csv"
    pd.DataFrame(rows, columns=["algorithm", "n", "value"]).to_csv(path, index=False)
    app = typer.Typer()
    app.command()(check)
    return lambda *arguments: CliRunner().invoke(app, [str(path), *map(str, arguments)])


@pytest.mark.parametrize(
    ("rate", "status", "verdict"),
    [("O(n)", 0, "tight"), ("O(√n)", 1, "violated"), ("O(n/sqrt(log(n)))", 3, "inconclusive")],
)
def test_exit_status_and_report(run, rate, status, verdict):
    result = run("--rate", rate, "--where", "algorithm=line")
    assert result.exit_code == status
    assert result.stdout.startswith(f"{rate}: {verdict}\n")
    assert "Kept 9 of 18 rows" in result.stdout


def test_json_is_strict_and_has_an_entry_for_each_group(run):
    groups = json.loads(run("--rate", "O(sqrt(n))", "--by", "algorithm", "--json").stdout)
    assert [(each["group"], each["verdict"]) for each in groups] == [
        ("$root", "tight"),
        ("line", "violated"),
    ]
    short = run("--rate", "O(n)", "--where", "algorithm=line", "--where", "n<200", "--json")
    assert json.loads(short.stdout)["interval"] == [None, None]


def test_without_a_rate(run):
    assert "$root: The data fit sqrt(n)" in run("--by", "algorithm").stdout


def test_a_plot_replaces_only_its_own_kind(run, tmp_path):
    figure, other = tmp_path / "figure.svg", tmp_path / "other.svg"
    run("--rate", "O(sqrt(n))", "--by", "algorithm", "--plot", figure)
    assert "line: VIOLATED" in figure.read_text()
    other.write_text("mine")
    assert "did not write it" in str(run("--by", "algorithm", "--plot", other).exception)
    assert other.read_text() == "mine"
