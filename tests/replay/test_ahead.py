import multiprocessing
import os
import subprocess
import sys
import time

import numpy as np
import pytest

from regretlab.replay import ahead
from regretlab.replay.problem import Problem


@pytest.fixture
def notes(tmp_path, monkeypatch):
    """Policies that leave a note of their arrivals. The last one never ends."""
    monkeypatch.setattr(ahead, "available_cores", lambda: 2)

    def play(name, order, rng):
        (tmp_path / f"{name}-{len(order)}").touch()
        os.write(2, b"a warning")
        time.sleep(600 * (name == "last"))

    policies = {name: name for name in ("first", "second", "last")}
    return Problem("", "", np.ones(500), np.arange(500), policies, play, own={"mine": "mine"})


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks")
def test_a_fork_tries_the_later_built_in_policies_in_silence_and_ends_with_the_block(
    notes, tmp_path, monkeypatch, capfd
):
    monkeypatch.setattr(ahead, "WRITTEN", ["an entry"])
    with ahead.compiling_ahead(notes, ["first", "mine", "second", "last"]):
        (fork,) = multiprocessing.active_children()
        while fork.is_alive() and not (tmp_path / "last-100").exists():
            time.sleep(0.01)
    assert not fork.is_alive()
    assert {path.name for path in tmp_path.iterdir()} == {"second-100", "last-100"}
    assert capfd.readouterr().err == ""


def test_nothing_forks_if_nothing_had_to_be_compiled(notes, monkeypatch):
    monkeypatch.setattr(ahead, "WRITTEN", [])
    with ahead.compiling_ahead(notes, ["first", "second"]):
        assert multiprocessing.active_children() == []


def test_first_use_says_that_it_compiles_and_gives_the_results_of_later_uses(tmp_path):
    (tmp_path / "orders.csv").write_text("reward,steel\n5,1\n4,2\n3,1\n6,3\n")
    command = [sys.executable, "-m", "regretlab", "replay", "orders", "orders.csv", "--stock=4"]
    options = {"cwd": tmp_path, "env": os.environ | {"REGRETLAB_CACHE": str(tmp_path / "cache")}}
    first, later = (
        subprocess.run([*command, "--policy=subgradient"], capture_output=True, **options)
        for _ in range(2)
    )
    assert (first.stderr.count(b"Compiling"), later.stderr.count(b"Compiling")) == (1, 0)
    assert b"first-come" in first.stdout and first.stdout == later.stdout
