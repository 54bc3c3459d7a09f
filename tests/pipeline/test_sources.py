"""A result goes stale with whatever its job really read."""

import shutil

import pytest

from regretlab.pipeline.stages.entry import perform
from regretlab.pipeline.store import parquet as store

HERE = "import os, pathlib, sys\nHERE = pathlib.Path(__file__).parent\n"
READERS = {
    "a file that it opens": ("float((HERE / 'one.py').read_text()[-2:])", "one.py"),
    "a file that NumPy opens": ("__import__('numpy').loadtxt(HERE / 'one.txt')", "one.txt"),
    "an import inside the trial": ("__import__('one').ONE", "one.py"),
    "a module behind a link": ("__import__('linked').ONE", "../elsewhere/one.py"),
    "a path that it adds": (
        "sys.path.append(str(HERE / '../elsewhere')) or __import__('far').ONE",
        "../elsewhere/far.py",
    ),
    "a folder that it lists": ("len(list((HERE / '../elsewhere').glob('*')))", "../elsewhere/new"),
}


def simulations(toy, **changes):
    return {why for (stage, _), why in toy.pending(**changes).items() if stage == "simulate"}


def use(toy, expression):
    toy.helper.write_text(f"{HERE}def noise(uniform):\n    return ({expression}) + uniform / 9\n")


@pytest.mark.parametrize("kind", READERS)
def test_a_change_to_whatever_was_read_makes_the_runs_stale(toy, kind):
    expression, changed = READERS[kind]
    elsewhere = toy.folder.with_name("elsewhere")
    elsewhere.mkdir()
    for path in (toy.folder / "one.py", elsewhere / "one.py", elsewhere / "far.py"):
        path.write_text("ONE = 1\n")
    (toy.folder / "one.txt").write_text("1\n")
    (toy.folder / "linked.py").symlink_to(elsewhere / "one.py")
    use(toy, expression)
    toy.simulate()
    shutil.rmtree(toy.out / "results/runs")
    assert simulations(toy) == set()
    (toy.folder / changed).write_text("ONE = 2\n")
    assert toy.pending()["aggregate", "toy.growth"].endswith(" changed")
    assert simulations(toy) == {"new"}


def test_a_file_that_was_missing_counts_when_it_appears(toy):
    toy.helper.write_text(
        f"{HERE}def noise(uniform):\n    try: return float((HERE / 'tuned').read_text())\n"
        "    except OSError: return 1 + uniform / 9\n"
    )
    toy.simulate()
    (toy.folder / "tuned").write_text("2")
    assert simulations(toy) == {"tuned changed"}


def test_what_a_job_writes_itself_is_no_source(toy):
    use(toy, "(HERE / 'notes').write_text(str(uniform)) * 0 + bool((HERE / 'notes').read_text())")
    toy.simulate()
    (toy.folder / "notes").write_text("other")
    assert simulations(toy) == set()


def test_a_run_that_is_made_again_makes_all_that_follows_stale(toy):
    toy.run()
    perform(toy.prepare().graph.job("simulate", "toy.growth/good/0-11"), toy.out)
    assert [stage for stage, _ in toy.pending()] == ["aggregate", "judge", "plot", "report"]


def test_instances_that_are_drawn_differently_make_their_runs_stale(toy, monkeypatch):
    toy.edit("rng.uniform(1, 2)", "rng.uniform(1, 2) + len(np.__version__)", toy.code)
    toy.simulate()
    job = toy.prepare().graph.job("generate", "toy.growth/0-11")
    perform(job, toy.out)
    assert simulations(toy) == set()
    monkeypatch.setattr("numpy.__version__", "another version")
    perform(job, toy.out)
    assert simulations(toy) == {"its inputs changed"}


def test_the_report_names_the_versions_that_made_the_results(toy, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setitem(store.package_versions(), "numpy", "1.2.3")
        toy.run()
    (toy.out / "results/report.html").unlink()
    toy.run()
    assert "numpy 1.2.3, " in (toy.out / "results/report.html").read_text()
