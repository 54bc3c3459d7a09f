"""A real scheduler, on one machine."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

HAS_SLURM = sys.platform == "linux" and os.geteuid() == 0 and shutil.which("slurmctld")

# The first trial to run cancels its own job, as pre-emption would.
CANCELLING_HELPER = """
import os, pathlib, subprocess, time

def noise(uniform):
    job = os.environ.get("SLURM_JOB_ID")
    mark = pathlib.Path(__file__).with_name("cancelled")
    if job and not mark.exists():
        try:
            mark.mkdir()
        except FileExistsError:
            return noise(uniform)
        subprocess.run(["scancel", job], check=True)
        time.sleep(60)
    return 1 + 0.1 * uniform
"""


@pytest.mark.skipif(
    not (HAS_SLURM or os.environ.get("CI")), reason="needs root, and SLURM and munge installed"
)
def test_a_run_with_a_cancelled_job_equals_a_local_run(toy):
    toy.helper.write_text(CANCELLING_HELPER)
    # Estimated to be long, so that its blocks are separate jobs; the small one is grouped.
    toy.edit(
        "seeds: 12", "seeds: 12\n    seconds: 1\n  toy.small: {extends: toy.growth, seconds: 0}"
    )
    # This cluster keeps no accounts, and the test should not wait as long as a real run would.
    arguments = ["--profile", "slurm", "--partition", "chosen", "--block-seconds", "200", "--"]
    arguments += ["--slurm-no-account", "--slurm-status-command", "squeue"]
    arguments += ["--slurm-init-seconds-before-status-checks", "2"]
    arguments += ["--seconds-between-status-checks", "2"]
    with tempfile.TemporaryDirectory() as scratch:  # A socket's path must be short.
        script = ["bash", Path(__file__).with_name("slurm.sh"), scratch]
        result = subprocess.run(
            ["timeout", "--signal=KILL", "600", *script, *toy.command(*arguments)],
            capture_output=True,
            text=True,
        )
        assert result.returncode == 0, result.stdout + result.stderr
        finished = (Path(scratch) / "finished.txt").read_text().splitlines()

    jobs = [dict(re.findall(r"(\w+)=(\S*)", line)) for line in finished]
    states = sorted(job["JobState"] for job in jobs)
    assert states == ["CANCELLED"] + ["COMPLETED"] * 5, finished
    assert {job["Partition"] for job in jobs} == {"chosen"}

    local = toy.out.with_name("local")
    toy.run(local)
    for name in ("tables/toy.growth.parquet", "tables/toy.small.parquet", "verdicts.csv"):
        assert (toy.out / "results" / name).read_bytes() == (local / "results" / name).read_bytes()
