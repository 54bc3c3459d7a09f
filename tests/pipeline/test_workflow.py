"""The real DAG, through both commands."""

import os
import shutil
import subprocess
import sys

import pandas as pd

import regretlab as library

TABLE = "results/tables/toy.growth.parquet"


def test_every_built_in_claim_runs_at_smoke_scale(tmp_path):
    command = [sys.executable, "-m", "regretlab", "reproduce", "--scale", "smoke"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    verdicts = library.load_results(tmp_path).verdicts
    claims = set(verdicts.claim)
    assert {"fisher.adaptive-regret", "greedy.assortment-bandit", "pricing.private-joint"} <= claims
    assert verdicts.as_expected.all() and not verdicts.failed_runs.any()
    assert claims <= {path.stem for path in tmp_path.glob("figures/*.png")}


def test_both_commands_give_the_same_bytes_and_see_the_same_edits(toy, checkout):
    first = toy.reproduce("--cores", "1")
    assert first.returncode == 0, first.stderr
    assert "tight" in first.stdout and "figures/toy.root.png" in first.stdout
    assert "7 of 7 jobs done" in first.stderr

    other = toy.out.with_name("other")
    snakemake = [sys.executable, "-m", "snakemake", "--cores", "all", "--directory", other]
    snakemake += ["--config", f"study={toy.study}", "block_seconds=0.5"]
    ended = subprocess.run(snakemake, cwd=checkout, check=True, capture_output=True, text=True)
    assert ended.stderr.endswith("; 0 claims not as expected.\n")
    for name in (TABLE, "figures/toy.root.png", "results/verdicts.csv"):
        assert (other / name).read_bytes() == (toy.out / name).read_bytes()
    assert "Nothing to run" in toy.reproduce(out=other).stdout

    # Without Snakemake's records, an edit to a helper still reaches the verdicts.
    before = pd.read_parquet(other / "results/verdicts.parquet").curve_values[0]
    shutil.rmtree(other / ".snakemake")
    toy.edit("return 1 + 0.1", "return 2 + 0.2", toy.helper)
    subprocess.run(snakemake, cwd=checkout, check=True, capture_output=True)
    assert (pd.read_parquet(other / "results/verdicts.parquet").curve_values[0] == 2 * before).all()
    assert toy.pending(out=other) == {}


def test_more_seeds_and_a_damaged_table_through_the_dag(toy):
    toy.run(block_seconds=0.55)
    block = toy.out / "results/runs/toy.growth/good/0-5.parquet"
    written = block.stat().st_mtime_ns
    toy.edit("seeds: 12", "seeds: 18")
    (toy.out / TABLE).write_bytes(b"PAR1")
    result = toy.reproduce("--block-seconds", "0.55")
    assert result.returncode == 0, result.stderr
    assert "aggregate toy.growth: its file is damaged" in result.stdout
    assert block.stat().st_mtime_ns == written
    assert library.load_results(toy.out).verdicts.seeds.tolist() == [18, 18]


def test_deleted_instances_repeat_no_finished_run(toy):
    toy.run()
    shutil.rmtree(toy.out / "results/instances")
    assert toy.pending() == {}
    finished = toy.out / "results/runs/toy.growth/good/0-11.parquet"
    written = finished.stat().st_mtime_ns
    toy.edit("power: 1}", "power: 0.9}")
    result = toy.reproduce()
    assert result.returncode == 0, result.stderr
    assert finished.stat().st_mtime_ns == written and "6 of 6 jobs done" in result.stderr
    assert library.load_results(toy.out).tables["toy.growth"].equals(toy.simulate(toy.folder))


def test_forced_runs_reach_the_verdict_on_one_core_with_short_logs(toy):
    toy.helper.write_text(
        "import os\ndef noise(uniform):\n    print('chatter' * 9000)\n"
        "    return (1 + 0.1 * uniform) * float(os.environ.get('FACTOR', 1))\n"
    )
    toy.run()
    before = library.load_results(toy.out).verdicts.curve_values[0]
    options = ("--", "--forcerun", "simulate", "--cores", "1")
    result = toy.reproduce(*options, env=os.environ | {"FACTOR": "2"})
    assert result.returncode == 0 and "Provided cores: 1 " in result.stderr, result.stderr
    assert (library.load_results(toy.out).verdicts.curve_values[0] == 2 * before).all()
    log = (toy.out / "results/logs/simulate/toy.growth/good/0-11.log").read_text()
    assert len(log) < 1_001_000 and "left out" in log and "CPU seconds" in log.splitlines()[-1]
