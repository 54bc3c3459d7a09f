"""After any fault, the same command finishes with the tables of a clean run."""

import contextlib
import os
import random
import resource
import signal
import subprocess
import time

import pandas as pd
import psutil
import pytest

TABLE = "results/tables/toy.growth.parquet"

# While the file `gate` exists, a trial writes down its process and waits.
GATED_HELPER = """
import os, pathlib, time

def noise(uniform):
    gate = pathlib.Path(__file__).with_name("gate")
    if gate.exists():
        gate.with_name(f"{os.getpid()}.pid").touch()
    while gate.exists():
        time.sleep(0.01)
    return 1 + 0.1 * uniform
"""


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "timed out"
        time.sleep(0.005)
    return result


def is_alive(process):
    with contextlib.suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False


@contextlib.contextmanager
def running(toy, *arguments):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(toy.command(*arguments), start_new_session=True, **pipes) as run:
        try:
            yield run
        finally:
            if run.poll() is None:
                os.killpg(run.pid, signal.SIGKILL)


@contextlib.contextmanager
def held_in_a_trial(toy):
    toy.helper.write_text(GATED_HELPER)
    (toy.folder / "gate").touch()
    try:
        with running(toy, "--cores", "1") as run:
            (found,) = wait_until(lambda: list(toy.folder.glob("*.pid")))
            yield run, psutil.Process(int(found.stem))
    finally:
        (toy.folder / "gate").unlink(missing_ok=True)


def assert_recovers(toy):
    result = toy.reproduce()
    assert result.returncode == 0, result.stderr
    clean = toy.out.with_name("clean")
    toy.simulate(clean)
    assert (toy.out / TABLE).read_bytes() == (clean / TABLE).read_bytes()
    assert not list(toy.out.rglob("*.partial"))


@pytest.mark.parametrize("send", [os.killpg, os.kill], ids=["terminal", "process"])
def test_ctrl_c_stops_a_job_that_would_never_end(toy, send):
    with held_in_a_trial(toy) as (run, worker):
        send(run.pid, signal.SIGINT)
        _, errors = run.communicate(timeout=60)
        wait_until(lambda: not is_alive(worker))
    assert run.returncode == 130 and "Traceback" not in errors
    assert_recovers(toy)


def test_a_live_run_keeps_its_lock_and_a_dead_one_leaves_nothing(toy):
    with held_in_a_trial(toy) as (run, worker):
        second = toy.reproduce()
        assert second.returncode == 2 and "another run is using" in second.stderr
        assert run.poll() is None and is_alive(worker)
        run.kill()
        wait_until(lambda: not is_alive(worker))
    assert_recovers(toy)


def test_a_killed_job_fails_the_run(toy):
    with held_in_a_trial(toy) as (run, worker):
        worker.kill()
        (toy.folder / "gate").unlink()
        _, errors = run.communicate(timeout=120)
    assert run.returncode == 2 and "killed" in errors
    assert_recovers(toy)


def test_sigkill_at_twenty_random_moments(toy):
    toy.edit("seeds: 12", "seeds: 150")
    chance = random.Random(0)
    arguments = ("--block-seconds", "0.1")

    def finished():
        return sum(1 for _ in toy.out.glob("results/runs/*/*/*.parquet"))

    def kill_a_job(run):
        for _ in range(1000):
            with contextlib.suppress(psutil.NoSuchProcess, IndexError):
                children = psutil.Process(run.pid).children(recursive=True)
                return chance.choice([each for each in children if not each.children()]).kill()
        raise AssertionError("no job was running")

    for _ in range(5):
        with running(toy, *arguments) as run:
            for victim in ("job", "job", "job", "run"):
                target = finished() + 1
                wait_until(lambda target=target: finished() >= target or run.poll() is not None)
                time.sleep(chance.uniform(0, 0.1))
                assert run.poll() is None
                if victim == "job":
                    kill_a_job(run)
                else:
                    os.killpg(run.pid, signal.SIGKILL)
        for path in toy.out.rglob("*.parquet"):
            assert len(pd.read_parquet(path))
    assert_recovers(toy)


def test_a_full_disk(toy):
    toy.edit("seeds: 12", "seeds: 600")

    def refuse_large_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (40_000, 40_000))

    result = toy.reproduce(preexec_fn=refuse_large_files)
    assert result.returncode == 2 and "File too large" in result.stderr
    assert_recovers(toy)


def test_one_failed_experiment_does_not_stop_the_others(toy):
    broken = """
  toy.raises:
    extends: toy.growth
    algorithms: {good: {use: MODULE.Power, power: 0.5, fault: raise}}
  toy.nan:
    extends: toy.growth
    algorithms: {good: {use: MODULE.Power, power: 0.5, fault: nan}}
  toy.crashes:
    extends: toy.growth
    algorithms: {good: {use: MODULE.Power, power: 0.5, fault: crash}}
claims:
  toy.crashing: {statement: C., experiment: toy.crashes, value: good.regret, rate: O(n)}
  toy.raising: {statement: A., experiment: toy.raises, value: good.regret, rate: O(n)}
  toy.empty: {statement: B., experiment: toy.nan, value: good.regret, rate: O(n)}
"""
    toy.edit("\nclaims:\n", broken)
    result = toy.reproduce()
    assert result.returncode == 2
    assert "ZeroDivisionError: a planted fault (seed 0, sweep point 1)" in result.stderr
    assert "the metric 'regret' is nan" in result.stderr
    assert f"crashed with SIGSEGV (segmentation fault) in {toy.code}, line " in result.stderr
    assert "results/logs/simulate/toy.raises/good/0-11.log" in result.stderr
    rows = pd.read_parquet(toy.out / "results/verdicts.parquet").query("role == 'claim'")
    assert dict(zip(rows.claim, rows.status, strict=True)) == {
        "toy.crashing": "failed",
        "toy.raising": "failed",
        "toy.empty": "failed",
        "toy.root": "current",
    }
    assert "a planted fault" in (toy.out / "results/report.html").read_text()
    toy.edit(", fault: raise", "")
    toy.edit(", fault: nan", "")
    toy.edit(", fault: crash", "")
    assert_recovers(toy)
