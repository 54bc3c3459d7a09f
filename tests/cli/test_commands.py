import html
import json
import os
import re
import shlex
import shutil
import subprocess
import sys

import pytest


def test_help_imports_nothing_heavy():
    code = "import sys, regretlab.cli; print({'numpy', 'pydantic', 'rich'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


def test_list_shows_the_headline_claims(regretlab):
    listed = json.loads(regretlab("list", "headline", "--json").stdout)
    assert {item["family"] for item in listed} == {"fisher", "greedy", "pricing"}
    assert all(item["rate"] and (item["source"] or item["origin"] == "ours") for item in listed)
    assert "O(sqrt(d))" in regretlab("list", "pricing.private-dimension").stdout


def test_bad_input_is_one_line_and_status_two(regretlab, tmp_path):
    result = regretlab("reproduce", "headlin", "--out", tmp_path / "out")
    assert result.returncode == 2 and not (tmp_path / "out").exists()
    assert result.stderr == (
        "error: unknown claim, family or tag 'headlin'; did you mean 'headline'?\n"
    )


def test_a_dry_run_gives_jobs_and_costs_and_writes_nothing(regretlab, toy):
    result = regretlab("reproduce", "--study", toy.study, "--out", toy.out, "--dry-run")
    assert result.returncode == 0 and not toy.out.exists()
    assert all(word in result.stdout for word in ("7 jobs", "CPU time", "memory", "disk"))


@pytest.mark.parametrize(
    ("old", "new", "scale", "status"),
    [
        ("", "", "default", 0),
        ("O(sqrt(n))", "O(log(n))", "default", 1),
        ("power: 1}", "power: 0.5}", "default", 1),
        ("power: 0.5", "power: 0.5, fault: model", "default", 3),
        ("O(sqrt(n))", "O(log(n))", "smoke", 0),
    ],
)
def test_exit_status(regretlab, toy, old, new, scale, status):
    toy.edit(old, new)
    toy.run(scale=scale)
    result = regretlab("reproduce", "--study", toy.study, "--out", toy.out, "--scale", scale)
    assert result.returncode == status


def test_figures_need_only_the_tables_and_verdicts(regretlab, toy):
    toy.append(
        "figures:\n  toy.both:\n    statement: Both.\n    experiment: toy.growth\n"
        "    panels: [{label: regret, curves: {good: good.regret, bad: bad.regret}}]\n"
    )
    toy.run()
    copy = toy.out.with_name("copy")
    shutil.copytree(toy.out / "results/tables", copy / "results/tables")
    shutil.copy(toy.out / "results/verdicts.parquet", copy / "results")
    toy.code.unlink()
    where = ("--study", toy.study, "--out", copy)
    assert regretlab("figures", *where).returncode == 0
    for name in ("figures/toy.root.png", "figures/toy.both.png"):
        assert (copy / name).read_bytes() == (toy.out / name).read_bytes()
    for kind in ("pdf", "svg"):
        versions = []
        for _ in range(2):
            assert regretlab("figures", "toy.both", *where, "--format", kind).returncode == 0
            versions.append((copy / f"figures/toy.both.{kind}").read_bytes())
        assert versions[0] == versions[1]
    assert b"/FontFile2" in (copy / "figures/toy.both.pdf").read_bytes()
    assert "unknown font" in regretlab("figures", *where, "--font", "Nonesuch").stderr


def test_figures_without_results_says_what_to_run(regretlab, tmp_path):
    result = regretlab("figures", "--out", tmp_path)
    assert result.returncode == 2 and "regretlab reproduce" in result.stderr
    assert not list(tmp_path.iterdir())


def test_compare(regretlab, toy):
    def compare_after(name, *options, **changes):
        other = toy.out.with_name(name)
        toy.run(other, **changes)
        result = regretlab("compare", toy.out, other, *options)
        return result.returncode, result.stdout

    toy.run()
    status, text = compare_after("blocks", block_seconds=0.3)
    assert status == 0 and "1,296 values and 2 verdicts" in text and "identical" in text
    status, text = compare_after("seed", seed=1)
    assert status == 1 and "root seed: 0 against 1" in text
    toy.edit("power: 1}", "power: 1.0000001}")
    assert compare_after("near", "--tolerance", "1e-5")[0] == 0
    status, text = compare_after("near")
    assert status == 1 and "324 of 1,296 values differ" in text and "algorithms differ" in text
    toy.edit("power: 1.0000001}", "power: 0.5}")
    assert "toy.root, control: violated against tight" in compare_after("control")[1]
    assert regretlab("compare", toy.out, toy.folder).returncode == 2


def test_an_unexpected_error_is_status_two(regretlab, monkeypatch):
    monkeypatch.setattr("regretlab.pipeline.study.starters.json_schema", lambda: 1 / 0)
    result = regretlab("schema")
    assert result.returncode == 2 and "ZeroDivisionError" in result.stderr


def test_an_output_that_is_ascii_or_closed_is_never_status_one():
    command = [sys.executable, "-m", "regretlab", "list"]
    ascii_only = os.environ | {"PYTHONIOENCODING": "ascii"}
    assert subprocess.run(command, env=ascii_only, capture_output=True).returncode == 0
    reading, writing = os.pipe()
    os.close(reading)
    assert subprocess.run(command, stdout=writing, stderr=subprocess.PIPE).returncode != 1
    os.close(writing)


def test_a_fixed_variable_is_not_tested_wherever_the_verdict_is_shown(regretlab, toy):
    toy.edit("    seeds: 12", "    let: {m: 4}\n    seeds: 12")
    toy.edit("O(sqrt(n))", "Theta(sqrt(n) / m^9)")
    toy.run()
    where = ("--study", toy.study, "--out", toy.out)
    regretlab("figures", *where, "--format", "svg")
    pages = ["figures/README.md", "figures/toy.root.svg", "results/report.html"]
    pages += ["results/verdicts.csv", "results/verdicts.tex"]
    shown = [(toy.out / page).read_text() for page in pages]
    for text in [*shown, regretlab("reproduce", *where).stdout]:
        assert "m was fixed at 4: not tested" in text


def test_the_reports_command_works_from_where_the_run_was_started(regretlab, toy, monkeypatch):
    monkeypatch.chdir(toy.folder.parent)
    toy.run()
    page = html.unescape((toy.out / "results/report.html").read_text())
    command = shlex.split(re.search("<code>regretlab (.*)</code>", page)[1])
    result = regretlab(*command)
    assert result.returncode == 0 and "Nothing to run" in result.stdout
