"""Real faults on two SLURM nodes with accounting. Run them with .ci/cluster."""

import contextlib
import os
import re
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

SCRATCH = Path(os.environ["SLURM_SCRATCH"])
PATIENCE = 400

# The first trial on a node that finds `hold` in its output folder says where it is, and waits.
HOLDING_HELPER = """
import os, time

def noise(uniform):
    if "SLURM_JOB_ID" in os.environ and os.path.exists("hold"):
        try:
            os.rmdir("hold")
        except FileNotFoundError:
            return noise(uniform)
        os.symlink("{SLURM_JOB_ID} {SLURMD_NODENAME}".format_map(os.environ), "held")
        while os.path.islink("held"):
            time.sleep(0.2)
        os._exit(1)
    return 1 + 0.1 * uniform
"""
SECOND_EXPERIMENT = "  toy.other: {extends: toy.growth}\nclaims:"


def slurm(*command):
    return subprocess.run(command, check=True, capture_output=True, text=True, timeout=120).stdout


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, "timed out"
        time.sleep(0.2)
    return result


def queued():
    return slurm("squeue", "--noheader", "--states=PENDING,RUNNING,SUSPENDED").splitlines()


class Run:
    """`regretlab reproduce` on the cluster, in the background."""

    def __init__(self, toy, *options, out=None, holds=True, command=None, **popen):
        self.toy, self.out = toy, out or toy.out
        self.out.mkdir()
        if holds:
            (self.out / "hold").mkdir()
        command = command or toy.command(*options, out=self.out)
        self.log = self.out.with_suffix(".log")
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                command, stdout=log, stderr=log, start_new_session=True, **popen
            )

    def held(self):
        """The job and the node of the trial that waits."""
        wait_until(lambda: (self.out / "held").is_symlink() or self.process.poll() is not None)
        assert self.process.poll() is None, self.log.read_text()
        return str((self.out / "held").readlink()).split()

    def ended(self, status):
        with contextlib.suppress(subprocess.TimeoutExpired):
            self.process.wait(PATIENCE)
        assert self.process.returncode == status, self.log.read_text()
        return self.log.read_text()

    def finished(self):
        """What it printed, once it has made the bytes of a local run."""
        said, local = self.ended(0), self.out.with_name("local")
        self.toy.run(local, until=("generate", "simulate", "aggregate"))
        tables = list(local.glob("results/tables/*"))
        assert tables
        for table in tables:
            assert (self.out / table.relative_to(local)).read_bytes() == table.read_bytes()
        return said

    def jobs(self, *columns):
        """Its jobs in the accounts, once those have caught up."""

        def settled():
            form = f"--format=WorkDir,State,{','.join(columns)}"
            lines = slurm("sacct", "-X", "--noheader", "--parsable2", form).splitlines()
            rows = [line.split("|") for line in lines]
            rows = [row[1:] for row in rows if Path(row[0]).is_relative_to(self.out.parent)]
            return all(row[0] not in ("PENDING", "RUNNING") for row in rows) and rows

        return wait_until(settled)


@pytest.fixture
def start(toy, checkout):
    """Start a run. It has the shipped profile, but asks about its jobs each second."""
    toy.helper.write_text(HOLDING_HELPER)
    profile = shutil.copytree(checkout / "workflow/profiles/slurm", toy.folder / "quick")
    toy.edit("status-checks: 10", "status-checks: 1", profile / "config.yaml")
    runs = []

    def started(*options, **details):
        runs.append(Run(toy, "--profile", profile, *options, cwd=toy.folder, **details))
        return runs[-1]

    yield started
    left = queued()
    for run in runs:
        if run.process.poll() is None:
            os.killpg(run.process.pid, signal.SIGKILL)
        (run.out / "held").unlink(missing_ok=True)
    slurm("scancel", "--user=root")
    assert not left


def wrapping(toy, **scripts):
    """An environment in which these commands run a script, with the real one as $real."""
    (folder := toy.folder / "bin").mkdir()
    for name, script in scripts.items():
        (folder / name).write_text(f"#!/bin/sh\nreal={shutil.which(name)}\n{script}\n")
        (folder / name).chmod(0o755)
    return os.environ | {"PATH": f"{folder}:{os.environ['PATH']}"}


@pytest.mark.parametrize(
    ("options", "declared", "words"),
    [
        ("--account nobody", "", "Invalid account or account/partition combination specified"),
        ("--partition nowhere", "", "invalid partition specified: nowhere"),
        ("--partition short", "draw_seconds: 100", "the partition short has MaxTime=00:12:00"),
        ("--partition short", "megabytes: 3000", "the partition short has MaxMemPerNode=4000"),
        ("", "megabytes: 30000", "Requested node configuration is not available"),
    ],
)
def test_a_mistake_is_refused_before_anything_runs(toy, regretlab, options, declared, words):
    toy.edit("seeds: 12", f"seeds: 12\n    {declared}")
    result = regretlab(*toy.command("--profile", "slurm", *options.split())[3:])
    assert result.returncode == 2 and words in result.stderr
    assert "Timing" not in result.stderr and not toy.out.exists()


def test_a_machine_without_slurm_is_refused(toy):
    for name in ("bash", "which"):
        (toy.folder / name).symlink_to(shutil.which(name))
    bare = os.environ | {"PATH": str(toy.folder)}
    result = toy.reproduce("--profile", "slurm", env=bare, timeout=PATIENCE)
    assert result.returncode == 2 and "sbatch: command not found" in result.stderr


def test_a_measured_request_beyond_the_limit_is_refused(toy, start):
    # No `seconds` says that the draws take three minutes.
    toy.edit(
        "    def draw(self, rng):",
        "    def draw(self, rng):\n        __import__('time').sleep(0.05)",
        toy.code,
    )
    toy.edit("seeds: 12", "seeds: 400")
    said = start("--partition", "short", "--block-seconds", "600").ended(2)
    assert "MaxTime=00:12:00" in said.splitlines()[-1]
    assert not (toy.out / "results/plan.json").exists()


def test_blocks_spread_over_both_nodes_within_their_requests(toy, start):
    toy.edit("seconds: 0.01", "seconds: 1\n    draw_seconds: 0.9")
    toy.edit("claims:", SECOND_EXPERIMENT.replace("}", ", seconds: 0, draw_seconds: 0}"))
    run = start("--account", "lab", "--partition", "spare", "--block-seconds", "60", holds=False)
    run.finished()
    jobs = run.jobs("Account", "Partition", "NCPUS", "NodeList", "JobID", "ReqMem")
    # Two blocks of draws, four of runs and a table; and the small experiment as one job.
    assert [job[:4] for job in jobs] == [["COMPLETED", "lab", "spare", "1"]] * 8
    assert {job[4] for job in jobs} == {"n1", "n2"}
    for *_, number, requested in jobs:
        used = slurm("sacct", "-Pn", "--noconvert", "--format=MaxRSS", "--jobs", number).split()
        assert sum(map(float, used)) / 2**20 < float(requested.removesuffix("M")) < 2000


# The controller fails twice, and later forgets each job as it ends.
FORGETFUL = """
for call in 1 2; do mkdir "$0.$call" 2> /dev/null && echo "Socket timed out" >&2 && exit 1; done
$real "$@" | grep -E "PENDING|RUNNING|COMPLETING" || true
"""


@pytest.mark.parametrize(
    ("scripts", "words"),
    [
        ({}, "ended as CANCELLED"),
        ({"squeue": FORGETFUL}, "SLURM does not answer"),
        ({"squeue": FORGETFUL, "sacct": "exit 1", "sacctmgr": "exit 1"}, "has no record of job"),
    ],
    ids=["squeue", "sacct", "neither"],
)
def test_a_cancelled_job_is_submitted_again(toy, start, scripts, words):
    run = start("--account", "lab", env=wrapping(toy, **scripts))
    slurm("scancel", run.held()[0])
    assert words in run.finished()
    first, second = run.jobs("Timelimit")
    assert first[0].startswith("CANCELLED by") and second == ["COMPLETED", first[1]]


def test_a_pre_empted_job_is_submitted_again(start):
    run = start("--partition", "spare")
    slurm("sbatch", "--nodelist", run.held()[1], "--exclusive", "-o", os.devnull, "--wrap", "true")
    assert "ended as PREEMPTED" in run.finished()


def test_a_time_out_gets_more_time_or_else_the_real_cause(toy, start):
    runs = start(), start("--partition", "short", out=toy.out.with_name("limited"))
    for run in runs:
        slurm("scontrol", "update", f"JobId={run.held()[0]}", "EndTime=now+2")
    assert "ended as TIMEOUT" in runs[0].finished()
    error = next(line for line in runs[1].ended(2).splitlines() if line.startswith("error:"))
    # SLURM's reason depends on which of its schedulers has seen the job last.
    assert re.search("ended as TIMEOUT.*Partition(TimeLimit|Config)", error)


def test_a_submit_limit_is_waited_out_by_snakemake_itself(toy, start, checkout):
    toy.edit("claims:", SECOND_EXPERIMENT)
    command = [sys.executable, "-m", "snakemake", "--snakefile", checkout / "Snakefile"]
    command += ["--directory", toy.out, "--profile", "quick", "--retries", "0"]
    command += ["--config", f"study={toy.study}", "account=rationed"]
    said = start(command=command, holds=False).finished()
    assert "Timing 4 algorithms" in said and "for now: AssocMaxSubmitJobLimit" in said


def test_a_fault_of_the_plug_in_is_its_only_cause(toy, start):
    toy.edit("power: 1}", "power: 1, fault: raise}")
    said = start("--", "--retries", "0", holds=False).ended(2)
    # The group ran its jobs on the one core that it was given.
    (log,) = toy.out.glob(".snakemake/slurm_logs/*/*.log")
    assert "Execute 1 jobs" in log.read_text() and "Execute 2 jobs" not in log.read_text()
    (error,) = [line for line in said.splitlines() if line.startswith("error:")]
    assert "toy.growth/bad/0-11 failed: ZeroDivisionError: a planted fault" in error


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM], ids=["SIGINT", "SIGTERM"])
def test_an_interrupted_run_leaves_nothing_in_the_queue(start, number):
    run = start()
    run.held()
    assert queued()
    run.process.send_signal(number)
    assert "Traceback" not in run.ended(130) and not queued()


# It comes last, since it leaves one node.
def test_the_jobs_of_a_dead_node_go_to_the_other(start):
    run = start()
    node = run.held()[1]
    os.kill(int((SCRATCH / f"{node}.pid").read_text()), signal.SIGKILL)
    assert "ended as NODE_FAIL" in run.finished()
    (_, first), (state, second) = run.jobs("NodeList")
    assert first == node != second and state == "COMPLETED"
