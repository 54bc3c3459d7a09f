"""regretlab search, and a seeded part of its benchmark."""

import runpy
import sys

import pytest

from regretlab.pipeline.engine.outcome import exit_status, selected_rows
from regretlab.pipeline.stages.entry import perform
from regretlab.pipeline.store.work import prepare
from regretlab.pipeline.study.plugins import importing_beside
from regretlab.pipeline.study.settings import read_settings


def run_in_this_process(settings, folder, *_):
    work = prepare(settings, folder)
    for job in work.pending:
        perform(job, folder)
    return exit_status(selected_rows(work.graph.plan, folder))


@pytest.fixture
def search(regretlab, toy, monkeypatch):
    monkeypatch.chdir(toy.folder)
    monkeypatch.setattr("regretlab.cli.searching.run", run_in_this_process)
    return lambda *words: regretlab("search", *words, "--largest", 256, "--out", toy.out)


@pytest.mark.parametrize("family", ["games"])
def test_a_users_policy_is_refuted_with_a_study_that_needs_no_search(search, toy, family):
    toy.code.write_text("from regretlab.games import FictitiousPlay as Mine\n")
    ended = search(family, f"{toy.module}.Mine", "--rate", "O(sqrt(T))")
    assert ended.returncode == 1
    assert ended.stdout.index("Estimated:") < ended.stdout.index("worst instance found")
    settings = read_settings({"study": toy.out / "counterexample.yaml"})
    work = prepare(settings, toy.out)
    assert work.graph.plan.modules == str(toy.folder)
    assert "search" not in {job.stage for job in work.pending}
    assert run_in_this_process(settings, toy.out) == 1


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("game regretlab.games.Hedge --rate O(n)", "did you mean 'games'"),
        ("games regretlab.games.Hedge --rate O(d*n)", "only the size"),
        ("games regretlab.games.Hedge --rate O(n) --value regrets", "did you mean 'regret'"),
        ("games regretlab.games.Hedge --rate O(n) --space action=3", "did you mean 'actions'"),
        ("games regretlab.games.Hedge --rate O(n) --with step=-1", "step must be non-negative"),
        ("games regretlab.olp.Subgradient --rate O(n)", "fails on every instance tried"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_written(search, toy, words, message):
    ended = search(*words.split())
    assert ended.returncode == 2 and message in ended.stderr and not toy.out.exists()


def test_a_file_of_the_users_is_not_replaced(search, toy):
    toy.out.mkdir()
    (toy.out / "search.yaml").write_text("mine")
    assert "not written by" in search("games", "regretlab.games.Hedge", "--rate", "O(n)").stderr
    assert (toy.out / "search.yaml").read_text() == "mine"


@pytest.mark.parametrize(
    ("claim", "verdict"),
    [("false.fixed-step", "violated"), ("true.hedge", "tight")],
    ids="games-{}".format,
)
def test_the_benchmark_reaches_the_worst_case_of_dynamic_programming(
    checkout, tmp_path, monkeypatch, claim, verdict
):
    monkeypatch.setattr(sys, "dont_write_bytecode", sys.dont_write_bytecode)
    benchmark = runpy.run_path(str(checkout / "benchmarks/search.py"))
    with importing_beside(benchmark["STUDY"]):
        result = benchmark["run_claim"](claim, 0, tmp_path)
    assert result.verdict == verdict
    assert 0.9 < result.found / benchmark["KNOWN_WORST"][claim]() < 1 + 1e-9
